//! Solving a 3x3 board without a branch that depends on it.
//!
//! The general walk tries a row's exits in turn, and the processor mispredicts which one it takes.
//! Here all are worked out at once, and one is selected. A *place* on the way is one number:
//!
//! ```text
//! bits   63..59     58..56           53..49       48..32          31..0
//!        its fork   the exit taken   moves left   Lehmer digits   the first bit of its entry
//! ```
//!
//! A vertical move changes three digits, which alone decide how, so one lookup updates them and
//! the entry's position together. No optimal exit leads straight back, and if all others fail the
//! last must do: that leaves one entry to read from an outer row, and four from the middle.
//!
//! The last moves come from [`Endings`], which owe nothing to the table. So even in a table that
//! lies, what a walk returns reaches the goal in the moves that were promised.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use crate::endings::Endings;
use crate::index::Node;
use crate::lookup::Lookup;
use crate::order::{FACTORIAL, Rotation};
use crate::{Direction, Move};

const FORK: u32 = 59;
const EXIT: u32 = 56;
const LEFT: u32 = 49;
/// Where the digit of weight `k!` starts, and at 8 where the digits end.
const DIGIT: [u32; 9] = [32, 32, 33, 35, 37, 40, 43, 46, LEFT];

/// The place of a rank, with the blank in cell 0.
#[inline]
const fn place(rank: u32) -> u64 {
    let (mut place, mut k) = ((rank / 2 * 9 * 4) as u64, 1);
    while k < 8 {
        place |= ((rank / FACTORIAL[k] % (k as u32 + 1)) as u64) << DIGIT[k];
        k += 1;
    }
    place
}

/// Where the changes to the digits `k`, `k + 1` and `k + 2` start in a row of [`CHANGES`].
const START: [usize; 7] = {
    let (mut start, mut k) = ([0; 7], 0);
    while k < 6 {
        start[k + 1] = start[k] + (1 << (DIGIT[k + 3] - DIGIT[k]));
        k += 1;
    }
    start
};

/// What each [`Rotation`] adds to a place, wrapping, by the bits of its three digits.
static CHANGES: [[u64; START[6]]; 2] = {
    let (mut changes, mut k) = ([[0; START[6]]; 2], 0);
    while k < 6 {
        let mut rank = 0;
        while rank < FACTORIAL[k + 3] {
            let at = START[k] + (place(rank) >> DIGIT[k]) as usize;
            let down = Rotation::LastToFront.apply(rank, k + 3, 3);
            let up = Rotation::FirstToBack.apply(rank, k + 3, 3);
            changes[0][at] = place(down).wrapping_sub(place(rank));
            changes[1][at] = place(up).wrapping_sub(place(rank));
            rank += FACTORIAL[k];
        }
        k += 1;
    }
    changes
};

/// One of [`Row::exits`](crate::steps::Row::exits), as a change of place.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// For the digits in `place >> shift & mask`.
    changes: &'static [u64],
    /// What the exit adds whatever the digits: the next fork, its number and length, the blank's move.
    fixed: u64,
    mask: u32,
    shift: u8,
    /// By how much it lowers the entry, if it is optimal.
    fall: u8,
}

/// The exits that may be optimal from a blank cell, in alphabetical order.
#[repr(align(256))]
struct Fork {
    exits: [Exit; 6],
    count: usize,
    moves: [[Move; 3]; 6],
}

impl Fork {
    /// The exits from `blank` but for one to the cell `back`.
    fn new(table: &Lookup, blank: usize, back: Option<usize>) -> Fork {
        let mut fork = Fork {
            exits: Default::default(),
            count: 0,
            moves: [[Direction::Down.into(); 3]; 6],
        };
        for exit in table.steps.rows[blank].exits() {
            let to = usize::from(exit.step.to);
            let (changes, k, next) = match to > blank {
                _ if back == Some(to) => continue,
                true => (&CHANGES[0], 8 - to, 12 + to),
                false => (&CHANGES[1], 5 - to, 9 + to),
            };
            let gained = (next as u64) << FORK | (fork.count as u64) << EXIT | (4 * to as u64);
            fork.exits[fork.count] = Exit {
                changes: &changes[START[k]..START[k + 1]],
                fixed: gained - (u64::from(exit.len) << LEFT | (4 * blank as u64)),
                mask: (START[k + 1] - START[k] - 1) as u32,
                shift: DIGIT[k] as u8,
                fall: (exit.len + table.locator.low[to]) / 2,
            };
            fork.moves[fork.count] = exit.moves;
            fork.count += 1;
        }
        fork
    }

    /// The place after the first of N exits that lowers `entry` by its fall.
    #[inline(always)]
    fn choose<const N: usize>(&self, words: &[[u8; 4]], place: u64, entry: u32) -> u64 {
        let after = |exit: &Exit| {
            let digits = (place >> exit.shift) as u32 & exit.mask;
            let next = (place % (1 << EXIT)).wrapping_add(exit.fixed);
            next.wrapping_add(exit.changes[digits as usize])
        };
        let mut chosen = after(&self.exits[N - 1]);
        for exit in self.exits[..N - 1].iter().rev() {
            let next = after(exit);
            let bit = next as u32;
            let found = u32::from_le_bytes(words[bit as usize / 32]) >> (bit % 32) & 15;
            chosen =
                select_unpredictable(found == entry.wrapping_sub(exit.fall.into()), next, chosen);
        }
        chosen
    }
}

/// What serves every goal with its blank in one cell, whatever its tiles.
pub(crate) struct Descent {
    /// One for each cell that the blank starts in, then for each of the six that it reaches by going
    /// up, then by going down.
    forks: Box<[Fork]>,
    endings: Endings,
}

impl Descent {
    /// The descent through a table, if it is the 8-puzzle's. WebAssembly does without, since a page
    /// would wait longer for [`CHANGES`] than it gained.
    #[inline]
    pub fn of(table: &Lookup) -> Option<&'static Descent> {
        static BY_BLANK: [OnceLock<Descent>; 9] = [const { OnceLock::new() }; 9];
        let fits = table.file.header().is_eight() && table.file.is_checked();
        (fits && !cfg!(target_family = "wasm"))
            .then(|| BY_BLANK[table.goal.blank()].get_or_init(|| Descent::new(table)))
    }

    fn new(table: &Lookup) -> Descent {
        let starts = (0..9).map(|blank| Fork::new(table, blank, None));
        let ups = (0..6).map(|blank| Fork::new(table, blank, Some(blank + 3)));
        let downs = (3..9).map(|blank| Fork::new(table, blank, Some(blank - 3)));
        Descent {
            forks: starts.chain(ups).chain(downs).collect(),
            endings: Endings::new(&table.steps, &table.locator.index),
        }
    }

    /// The first optimal solution, or `None` if the entries of `payload` do not lead to the goal.
    pub fn solve(&self, payload: &[u8], node: Node, distance: u32) -> Option<Vec<Move>> {
        // An entry holds a distance of up to 31, and the last exit may overshoot the endings by two.
        let mut moves = vec![Move::from(Direction::Down); 31 + 2];
        let (words, mut fork) = (payload.as_chunks().0, &self.forks[usize::from(node.blank)]);
        let mut place =
            place(node.rank) + 4 * u64::from(node.blank) + (u64::from(distance) << LEFT);
        let (distance, mut left) = (distance as usize, distance as usize);
        while left > Endings::LONGEST {
            // Forks of two and of five exits alternate, so this branch is predicted.
            let entry = left as u32 / 2;
            place = match fork.count {
                2 => fork.choose::<2>(words, place, entry),
                5 => fork.choose::<5>(words, place, entry),
                3 => fork.choose::<3>(words, place, entry),
                _ => fork.choose::<6>(words, place, entry),
            };
            let taken = &fork.moves[(place >> EXIT) as usize % 8];
            moves[distance - left..][..3].copy_from_slice(taken);
            (fork, left) = (
                &self.forks[(place >> FORK) as usize],
                (place >> LEFT) as usize % 32,
            );
        }
        let ending = self.endings.of(place as u32 / 4, left)?;
        moves[distance - left..][..Endings::LONGEST].copy_from_slice(ending);
        moves.truncate(distance);
        Some(moves)
    }
}
