//! Scanning a table for the boards at one distance.

use std::sync::Arc;

use crate::Board;
use crate::kernel::Entries;
use crate::lookup::Lookup;
use crate::order::MAX_CELLS;

/// The groups in a stretch of a census. Half of them are scanned to find a board by its number.
const STRETCH: u32 = 256;

/// The boards at one distance, in index order. The table must have been checked whole.
pub(crate) struct Level {
    table: Arc<Lookup>,
    distance: u32,
    sieve: Sieve,
    /// The next group of eight entries to scan. A group is a whole number of bytes.
    group: u32,
    /// The top bit of each entry of the group before it that matched and has not been taken.
    matches: u64,
}

/// Finds one distance among eight entries at a time.
struct Sieve {
    /// The wanted entry, eight times.
    wanted: u64,
    /// All but the top bit of each entry.
    lower: u64,
    /// The top bits of the entries whose blanks allow the distance, by the group's number modulo
    /// the cells.
    tops: [u64; MAX_CELLS],
    cells: u32,
    count: u32,
}

impl Sieve {
    fn new(table: &Lookup, distance: u32) -> Sieve {
        let Entries { bits, scale, .. } = table.entries();
        let (wanted, cells) = (distance >> scale, table.goal.shape().cells() as u32);
        let ones = (0..8).fold(0u64, |ones, entry| ones | 1 << (entry * bits));
        let (mut tops, mut blanks) = (
            [0; MAX_CELLS],
            table.locator.low[..cells as usize].iter().cycle(),
        );
        for tops in &mut tops[..cells as usize] {
            for (entry, &low) in (1..=8).zip(&mut blanks) {
                let is_allowed =
                    wanted >> bits == 0 && wanted << scale | u32::from(low) == distance;
                *tops |= u64::from(is_allowed) << (entry * bits - 1);
            }
        }
        Sieve {
            wanted: ones.wrapping_mul(wanted.into()),
            lower: (ones << (bits - 1)) - ones,
            tops,
            cells,
            count: table.locator.index.entries(),
        }
    }

    /// For each group from `first` on, the top bits of the entries that match.
    #[inline]
    fn sift<'a>(&'a self, entries: Entries<'a>, first: u32) -> impl Iterator<Item = u64> + 'a {
        let mut phase = first % self.cells;
        (first..self.count.div_ceil(8)).map(move |group| {
            let bytes = entries.payload[(group * entries.bits) as usize..].first_chunk();
            // An entry that matches is zero here. Adding all ones to an entry's low bits carries
            // into its top bit unless they are zero.
            let difference =
                bytes.map_or(!self.wanted, |bytes| u64::from_le_bytes(*bytes)) ^ self.wanted;
            let found = !(((difference & self.lower) + self.lower) | difference)
                & self.tops[phase as usize];
            phase = if phase + 1 == self.cells {
                0
            } else {
                phase + 1
            };
            // Only 2x2 ends within a group.
            match self.count - group * 8 {
                left @ ..8 => found & ((1 << (left * entries.bits)) - 1),
                _ => found,
            }
        })
    }
}

impl Level {
    pub fn new(table: Arc<Lookup>, distance: u32) -> Level {
        Level {
            sieve: Sieve::new(&table, distance),
            table,
            distance,
            group: 0,
            matches: 0,
        }
    }

    /// What [`Iterator::nth`] gives at the start, by way of the level's census.
    pub fn numbered(mut self, number: u64) -> Option<Board> {
        let (kept, number) = (
            self.table.censuses.get(self.distance as usize)?,
            u32::try_from(number).ok()?,
        );
        // It is made outside the lock, which a fork must never find held.
        let census = kept.get().unwrap_or_else(|| {
            let census = self.census();
            kept.get_or_init(|| census)
        });
        let stretch = census.partition_point(|&before| before <= number) - 1;
        let skip = number - census[stretch];
        self.group = stretch as u32 * STRETCH;
        self.nth(skip as usize)
    }

    /// How many boards come before each stretch.
    fn census(&self) -> Box<[u32]> {
        let mut total = 0;
        let before = |first: u32| {
            let groups = self
                .sieve
                .sift(self.table.entries(), first)
                .take(STRETCH as usize);
            let within: u32 = groups.map(u64::count_ones).sum();
            total += within;
            total - within
        };
        (0..self.sieve.count.div_ceil(8))
            .step_by(STRETCH as usize)
            .map(before)
            .collect()
    }
}

impl Iterator for Level {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.nth(0)
    }

    fn nth(&mut self, mut skip: usize) -> Option<Board> {
        let (entries, locator) = (self.table.entries(), &self.table.locator);
        let mut groups = self.sieve.sift(entries, self.group);
        while self.matches.count_ones() as usize <= skip {
            skip -= std::mem::take(&mut self.matches).count_ones() as usize;
            while self.matches == 0 {
                self.matches = groups.next()?;
                self.group += 1;
            }
        }
        (0..skip).for_each(|_| self.matches &= self.matches - 1);
        let index = (self.group - 1) * 8 + self.matches.trailing_zeros() / entries.bits;
        self.matches &= self.matches - 1;
        Some(locator.symmetry.restore(&locator.index.board(index)))
    }
}
