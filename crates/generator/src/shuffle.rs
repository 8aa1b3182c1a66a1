//! Moving a whole set of tile orders at once.
//!
//! A set is a bitset over ranks. A move rotates a run of places, which changes only the run's
//! Lehmer digits. So all ranks that agree down to the run's last digit move together, as one block
//! of `(places after the run)!` bits.
//!
//! Take the 24 orders of four tiles, and a move that swaps the first two: a run of 2, with 2 places
//! after it. `0 1 2 3` and `0 1 3 2` have the ranks 0 and 1, and become `1 0 2 3` and `1 0 3 2`,
//! which have 6 and 7. The tail is carried along unread, so the set moves in 12 blocks of 2! bits:
//!
//! ```text
//! the run     01  02  03  10  12  13  20  21  23  30  31  32
//! from rank    0   2   4   6   8  10  12  14  16  18  20  22
//! to rank      6  12  18   0  14  20   2   8  22   4  10  16
//! ```
//!
//! With a fifth tile in front, the same 12 distances serve each of the five stretches of 24 ranks,
//! so a shuffle keeps one period. With a longer tail the blocks grow: at 6 places one is 720 bits,
//! and moves by ORing 90 bytes. That is [`Shuffle::Pieces`]; smaller ones are [`Shuffle::Words`]
//! or [`Shuffle::Bits`].

use tilebase::__private::{Order, Rotation};

/// The rotation of `run` places that start `places` from the end of the order.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub places: usize,
    pub run: usize,
    pub rotation: Rotation,
}

impl Run {
    fn apply(self, rank: u32) -> u32 {
        self.rotation.apply(rank, self.places, self.run)
    }

    fn inverse(self) -> Run {
        let rotation = match self.rotation {
            Rotation::LastToFront => Rotation::FirstToBack,
            Rotation::FirstToBack => Rotation::LastToFront,
        };
        Run { rotation, ..self }
    }
}

/// The half ranks of five places. A block of them starts on a nibble, so one load holds it.
const WORD_BLOCK: usize = 60;

/// What a move does to a set.
pub enum Shuffle {
    /// Large blocks move in pieces of `len` bytes. `sources` repeats, and says for each piece how
    /// many bytes away it comes from.
    Pieces { len: usize, sources: Vec<i32> },
    /// Blocks of [`WORD_BLOCK`] bits move as words. `changes` repeats, and says how many bits far
    /// each goes, wrapping.
    Words { changes: Vec<u16> },
    /// Small blocks move a bit at a time. `changes` repeats, and says how far each bit goes,
    /// wrapping.
    Bits { changes: Vec<u16> },
}

impl Shuffle {
    /// The shuffle for sets that have a bit for every `ranks_per_bit` ranks, and that are pulled
    /// `span` bytes at a time.
    pub fn new(run: Run, ranks_per_bit: u32, span: usize) -> Shuffle {
        let block = Order::count(run.places - run.run);
        let starts = (0..Order::count(run.places)).step_by(block as usize);
        let bits = (block / ranks_per_bit) as usize;
        let distance =
            |run: Run, rank: u32| (run.apply(rank) as i32 - rank as i32) / ranks_per_bit as i32;
        if bits >= 64 && bits.is_multiple_of(8) {
            let len = span.min(bits / 8);
            let pieces =
                |rank| std::iter::repeat_n(distance(run.inverse(), rank) / 8, bits / 8 / len);
            let sources = starts.flat_map(pieces).collect();
            Shuffle::Pieces { len, sources }
        } else if bits == WORD_BLOCK {
            let changes = starts.map(|rank| distance(run, rank) as u16).collect();
            Shuffle::Words { changes }
        } else {
            let mut period = Vec::new();
            starts.for_each(|rank| period.resize(period.len() + bits, distance(run, rank) as u16));
            Shuffle::bits(period)
        }
    }

    /// The shuffle for sets with a bit for every two ranks, when the run reaches into the last two
    /// places. Which of its two ranks a bit stands for then matters: the one whose last `span`
    /// digits have a sum of this `parity`.
    pub fn at_the_end(run: Run, span: usize, parity: u32) -> Shuffle {
        let orders = Order::count(run.places);
        let mut periods = [0, 1].map(|parity| {
            let ranks = (0..orders)
                .filter(|&rank| Order::unrank(rank, run.places).inversions % 2 == parity);
            ranks
                .map(|rank| (run.apply(rank) / 2).wrapping_sub(rank / 2) as u16)
                .collect::<Vec<_>>()
        });
        // More digits in front repeat the two periods, in turn.
        for radix in run.places + 1..=span {
            periods = [0, 1].map(|parity| {
                let stretches = (0..radix).map(|digit| &periods[(parity + digit) % 2][..]);
                stretches.collect::<Vec<_>>().concat()
            });
        }
        Shuffle::bits(std::mem::take(&mut periods[parity as usize]))
    }

    /// Repeats one period of changes until it fills whole words.
    fn bits(mut changes: Vec<u16>) -> Shuffle {
        while !changes.len().is_multiple_of(64) {
            changes.extend_from_within(..);
        }
        Shuffle::Bits { changes }
    }

    /// Adds to `target`, the part of a set that starts at byte `offset`, what the move brings
    /// there from the whole set `source`.
    pub fn pull(&self, source: &[u8], offset: usize, target: &mut [u8]) {
        match self {
            Shuffle::Pieces { len, sources } => {
                let first = offset / len % sources.len();
                let distances = sources[first..].iter().chain(sources.iter().cycle());
                for ((piece, at), &distance) in target
                    .chunks_exact_mut(*len)
                    .zip((offset..).step_by(*len))
                    .zip(distances)
                {
                    unite(piece, &source[at.wrapping_add_signed(distance as isize)..]);
                }
            }
            Shuffle::Words { changes } => {
                let word =
                    |bytes: &[u8]| u64::from_le_bytes(bytes[..8].try_into().unwrap_or_default());
                let blocks = (0..target.len() * 8 / WORD_BLOCK).map(|block| block * WORD_BLOCK);
                for (from, change) in blocks.zip(changes.iter().cycle()) {
                    let block =
                        (word(&source[offset + from / 8..]) >> (from % 8)) % (1 << WORD_BLOCK);
                    let to = usize::from((from as u16).wrapping_add(*change));
                    let target = &mut target[to / 8..][..8];
                    target.copy_from_slice(&(word(target) | block << (to % 8)).to_le_bytes());
                }
            }
            Shuffle::Bits { changes } => {
                let (words, _) = source[offset..][..target.len()].as_chunks();
                let (periods, mut next) = (changes.as_chunks::<64>().0, 0);
                for (number, word) in words.iter().enumerate() {
                    let changes = &periods[next];
                    next = if next + 1 == periods.len() {
                        0
                    } else {
                        next + 1
                    };
                    let mut word = u64::from_le_bytes(*word);
                    while word != 0 {
                        let bit = word.trailing_zeros() as usize;
                        word &= word - 1;
                        let to = ((number * 64 + bit) as u16).wrapping_add(changes[bit]);
                        target[usize::from(to / 8)] |= 1 << (to % 8);
                    }
                }
            }
        }
    }
}

/// Adds the start of `source` to `target`.
#[inline]
pub fn unite(target: &mut [u8], source: &[u8]) {
    let source = &source[..target.len()];
    target
        .iter_mut()
        .zip(source)
        .for_each(|(target, source)| *target |= source);
}

/// Leaves in `reached` only what is new, adds that to `seen`, and counts it.
pub fn keep_new(reached: &mut [u8], seen: &mut [u8]) -> u64 {
    let mut count = 0;
    for (reached, seen) in reached
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(seen.as_chunks_mut().0)
    {
        let (now, before) = (u64::from_le_bytes(*reached), u64::from_le_bytes(*seen));
        (*reached, *seen) = ((now & !before).to_le_bytes(), (now | before).to_le_bytes());
        count += u64::from((now & !before).count_ones());
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_holds() {
        let run = Run {
            places: 4,
            run: 2,
            rotation: Rotation::LastToFront,
        };
        let shuffle = Shuffle::new(run, 1, 16);
        let to = [6, 12, 18, 0, 14, 20, 2, 8, 22, 4, 10, 16];
        for (from, to) in (0..).step_by(2).zip(to) {
            for stretch in (0..120).step_by(24) {
                let mut moved = [0; 16];
                shuffle.pull(&(0b11u128 << (stretch + from)).to_le_bytes(), 0, &mut moved);
                assert_eq!(u128::from_le_bytes(moved), 0b11 << (stretch + to));
            }
        }
    }
}
