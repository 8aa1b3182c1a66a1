//! Scanning a table for the boards at one distance.

use std::sync::Arc;

use crate::Board;
use crate::lookup::Lookup;

/// The boards at one distance, in index order. The table must have been checked whole.
pub(crate) struct Level {
    table: Arc<Lookup>,
    distance: u32,
    /// The next group of eight entries to scan. A group is a whole number of bytes.
    group: u32,
    /// The top bit of each entry of the group before it that matched and has not been taken.
    matches: u64,
}

impl Level {
    pub fn new(table: Arc<Lookup>, distance: u32) -> Level {
        Level {
            table,
            distance,
            group: 0,
            matches: 0,
        }
    }
}

impl Iterator for Level {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.nth(0)
    }

    fn nth(&mut self, mut skip: usize) -> Option<Board> {
        let (entries, locator) = (self.table.entries(), &self.table.locator);
        let (bits, count) = (entries.bits, locator.index.entries());
        let wanted = self.distance >> entries.scale;
        if wanted >> bits != 0 {
            return None;
        }
        let cells = self.table.goal.shape().cells() as u32;
        let ones = (0..8).fold(0u64, |ones, entry| ones | 1 << (entry * bits));
        let tops = ones << (bits - 1);
        loop {
            while self.matches == 0 {
                if self.group * 8 >= count {
                    return None;
                }
                let word = entries.payload[(self.group * bits) as usize..].first_chunk()?;
                // An entry that matches is zero here. Adding all ones to an entry's low bits
                // carries into its top bit unless they are zero.
                let difference = u64::from_le_bytes(*word) ^ (ones * u64::from(wanted));
                let rest = tops - ones;
                self.matches = !(((difference & rest) + rest) | difference) & tops;
                self.group += 1;
            }
            let index = (self.group - 1) * 8 + self.matches.trailing_zeros() / bits;
            self.matches &= self.matches - 1;
            let low = u32::from(locator.low[(index % cells) as usize]);
            if index < count && wanted << entries.scale | low == self.distance {
                if skip == 0 {
                    return Some(locator.symmetry.restore(&locator.index.board(index)));
                }
                skip -= 1;
            }
        }
    }
}
