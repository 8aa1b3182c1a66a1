//! The backward breadth-first search that fills a table of alike tiles.
//!
//! State `rank × cells + blank` is a bit of a bitset. A horizontal move keeps the string, so it is
//! a shift of 64 states at once. A vertical move rotates a row's length of the string, and changes
//! the rank by what those places add to it. A slide of several tiles rotates runs that do not
//! overlap, so its changes add up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilebase::__private::{Class, Header, Kind};
use tilebase::Metric;

use super::colouring::{Colouring, ENTRY_BITS};
use super::ranks::{Cursor, Ranks};
use crate::memory::{Refused, Zeroed, has_room};
use crate::workers::Workers;
use crate::{Control, Error, Task};

/// The words of a bitset that a thread takes at a time.
const CHUNK: usize = 1 << 12;
/// The words between two reports of progress.
const ROUND: usize = CHUNK << 8;
/// A row can reach this many bits past either end of a word.
const MARGIN: usize = 16;
/// The states that are gathered before any is marked, so that their waits for memory overlap.
const BATCH: usize = 1 << 10;

struct Search {
    ranks: Ranks,
    cells: usize,
    cols: usize,
    /// The most tiles that a move slides.
    reach: usize,
    /// For a word that starts in each column: of its bits and margins, those not in column 0.
    inner: Vec<u128>,
    /// Every state that has been reached, on this level or before.
    reached: Vec<AtomicU64>,
}

/// The most bytes that [`generate`] holds at once: three bitsets and the entries.
pub fn memory(colouring: &Colouring) -> u64 {
    colouring.states().div_ceil(8) * (3 + u64::from(ENTRY_BITS))
}

/// The colouring must be canonical.
pub fn generate(
    colouring: &Colouring,
    metric: Metric,
    control: &Control,
) -> Result<(Header, Zeroed), Error> {
    let (shape, states, needed) = (colouring.shape(), colouring.states(), memory(colouring));
    if !colouring.has_table() {
        return Err(Error::Unsupported { shape, metric });
    } else if !has_room(needed as usize) {
        return Err(Error::Memory { needed });
    }
    let workers = Workers::new(control, states, needed);
    let zeroed = |len| Zeroed::new(len).map_err(|Refused| Error::Memory { needed });
    let search = Search::new(colouring, metric);
    let words = search.reached.len();
    let (mut seen, mut frontier) = (zeroed(8 * words)?, zeroed(8 * words)?);
    let mut payload = zeroed(Header::padded(states * u64::from(ENTRY_BITS)))?;

    let (mut histogram, mut done) = (Vec::new(), 0);
    loop {
        let chunks = (search.reached.chunks(CHUNK))
            .zip(
                seen.chunks_mut(8 * CHUNK)
                    .zip(frontier.chunks_mut(8 * CHUNK)),
            )
            .zip(payload.chunks_mut(16 * CHUNK));
        let residue = histogram.len() as u128 % 3;
        let counts = workers.map(chunks, |((reached, (seen, frontier)), entries)| {
            settle(reached, seen, frontier, entries, residue)
        });
        let count: u64 = counts.iter().sum();
        assert!(count > 0, "with two tiles alike every state is reachable");
        histogram.push(count);
        done += count;
        if done == states {
            break;
        }
        let frontier = frontier.as_chunks().0;
        for round in (0..words).step_by(ROUND) {
            let firsts = (round..words.min(round + ROUND)).step_by(CHUNK);
            workers.map(firsts.filter(|first| counts[first / CHUNK] > 0), |first| {
                search.expand(first, &frontier[first..words.min(first + CHUNK)]);
            });
            control.report(Task::Generate, done, states)?;
        }
    }
    control.report(Task::Generate, states, states)?;
    let header = Header {
        kind: Kind::Alike(colouring.colours().to_vec()),
        class: Class::new(shape, colouring.first_blank()),
        metric,
        entry_bits: ENTRY_BITS,
        entries: states,
        payload_len: payload.len(),
        histogram,
    };
    Ok((header, payload))
}

/// Makes the states that are newly reached the frontier, gives them their entries, and counts them.
fn settle(
    reached: &[AtomicU64],
    seen: &mut [u8],
    frontier: &mut [u8],
    entries: &mut [u8],
    residue: u128,
) -> u64 {
    let sets = (seen.as_chunks_mut().0.iter_mut()).zip(frontier.as_chunks_mut().0);
    let mut count = 0;
    for ((reached, (seen, frontier)), entries) in
        reached.iter().zip(sets).zip(entries.as_chunks_mut().0)
    {
        let reached = reached.load(Relaxed);
        let new = reached & !u64::from_le_bytes(*seen);
        *frontier = new.to_le_bytes();
        if new != 0 {
            *seen = reached.to_le_bytes();
            *entries = (u128::from_le_bytes(*entries) | (spread(new) * residue)).to_le_bytes();
            count += u64::from(new.count_ones());
        }
    }
    count
}

/// Moves bit `i` to bit `2i`.
fn spread(word: u64) -> u128 {
    [32, 16, 8, 4, 2, 1].iter().fold(word.into(), |bits, by| {
        (bits | bits << by) & (u128::MAX / ((1 << by) + 1))
    })
}

impl Search {
    /// Starts with the goals reached.
    fn new(colouring: &Colouring, metric: Metric) -> Search {
        let (shape, colours) = (colouring.shape(), colouring.colours());
        let cols = shape.cols();
        let inner = |first: usize| {
            let is_inner = |bit: &usize| (first + bit) % cols != MARGIN % cols;
            (0..128).filter(is_inner).map(|bit| 1u128 << bit).sum()
        };
        let search = Search {
            ranks: Ranks::new(colouring),
            cells: shape.cells(),
            cols,
            reach: match metric {
                Metric::Single => 1,
                Metric::Multi => shape.rows() - 1,
            },
            inner: (0..cols).map(inner).collect(),
            reached: Vec::from_iter((0..colouring.states().div_ceil(64)).map(|_| 0.into())),
        };
        for blank in (0..colours.len()).filter(|&cell| colours[cell] == 0) {
            let string = colours[..blank].iter().chain(&colours[blank + 1..]);
            let state = search.ranks.rank(string.copied()) as usize * search.cells + blank;
            search.mark(state / 64, 1 << (state % 64));
        }
        search
    }

    /// Reaches the neighbours of the states in `frontier`, which starts at word `first`.
    fn expand(&self, first: usize, frontier: &[[u8; 8]]) {
        let (cells, cols) = (self.cells, self.cols);
        let mut cursor = Cursor::new(&self.ranks);
        let (mut rank, mut base) = (0, 0);
        let mut batch = Vec::with_capacity(2 * BATCH);
        for (word, bits) in (first..).zip(frontier) {
            let mut bits = u64::from_le_bytes(*bits);
            if bits != 0 {
                self.slide_across(word, bits);
            }
            while bits != 0 {
                let state = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if state >= base + cells {
                    rank = state as u32 / cells as u32;
                    base = rank as usize * cells;
                    cursor.seek(rank);
                }
                let (mut next, mut blank) = (rank, state - base);
                for _ in 0..self.reach {
                    if blank + cols >= cells {
                        break;
                    }
                    next = next.wrapping_add(cursor.last_to_front(blank, cols));
                    blank += cols;
                    batch.push(next * cells as u32 + blank as u32);
                }
                let (mut next, mut blank) = (rank, state - base);
                for _ in 0..self.reach {
                    if blank < cols {
                        break;
                    }
                    blank -= cols;
                    next = next.wrapping_add(cursor.first_to_back(blank, cols));
                    batch.push(next * cells as u32 + blank as u32);
                }
            }
            if batch.len() >= BATCH {
                self.mark_all(&mut batch);
            }
        }
        self.mark_all(&mut batch);
    }

    fn slide_across(&self, word: usize, bits: u64) {
        let inner = self.inner[64 * word % self.cols];
        let mut row = u128::from(bits) << MARGIN;
        for _ in 0..self.reach.min(self.cols - 1) {
            row |= (row << 1 & inner) | (row & inner) >> 1;
        }
        self.mark(word, (row >> MARGIN) as u64);
        self.mark(word.wrapping_sub(1), (row as u64) << (64 - MARGIN));
        self.mark(word + 1, (row >> (64 + MARGIN)) as u64);
    }

    /// Empties `batch`. An atomic write waits for memory alone, so plain reads go first: they bring
    /// the words in together, and leave few states to write.
    fn mark_all(&self, batch: &mut Vec<u32>) {
        let mut new = 0;
        for at in 0..batch.len() {
            let state = batch[at];
            batch[new] = state;
            new += (!self.reached[state as usize / 64].load(Relaxed) >> (state % 64) & 1) as usize;
        }
        for &state in &batch[..new] {
            self.mark(state as usize / 64, 1 << (state % 64));
        }
        batch.clear();
    }

    #[inline]
    fn mark(&self, word: usize, bits: u64) {
        if bits != 0 {
            self.reached[word].fetch_or(bits, Relaxed);
        }
    }
}
