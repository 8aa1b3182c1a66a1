//! Skipping boards that a search has just been through, by ways too long for the pruning to know.
//!
//! A board is skipped if it was expanded before with at least as many moves left. Boards of one depth
//! are expanded in the alphabetical order of their paths, so the earlier path was shorter, or as long
//! and alphabetically earlier. The first optimal solution therefore passes no skipped board.

use tilebase::__private::prefetch;
use tilebase_generator::__private::Zeroed;

/// A search of fewer boards than this meets too few again to pay for a table.
const FEWEST: usize = 1 << 12;
/// 16 MB a thread.
const MOST: usize = 1 << 20;
/// The bytes of an entry.
const ENTRY: usize = size_of::<Key>();
/// The table has an entry for about so many boards that have been expanded.
const BOARDS_AN_ENTRY: usize = 4;

/// A whole board of up to 25 cells: five bits for each but the last, which the others imply.
#[derive(Clone, Copy)]
pub struct Key(u128);

impl Key {
    const BITS: u32 = 5 * 24;
    /// A 1 in the bits of each cell.
    const CELLS: [u128; 32] = {
        let (mut ones, mut cell) = ([0; 32], 0);
        while cell < 24 {
            ones[cell] = 1 << (5 * cell);
            cell += 1;
        }
        ones
    };

    pub fn new(cells: &[u8; 32]) -> Key {
        Key(cells
            .iter()
            .zip(Key::CELLS)
            .map(|(&tile, one)| u128::from(tile) * one)
            .sum())
    }

    /// After `tile` has changed places with the blank between these cells.
    #[inline(always)]
    pub fn moved(self, tile: u8, from: u8, to: u8) -> Key {
        let ones = Key::CELLS[usize::from(from % 32)] | Key::CELLS[usize::from(to % 32)];
        Key(self.0 ^ (ones * u128::from(tile)))
    }
}

/// The latest board of each hash, with half of the moves that it had left above its key. Those have
/// one parity for any one board.
#[derive(Default)]
pub struct Seen {
    entries: Zeroed,
    expanded: usize,
}

impl Seen {
    /// Counts boards that are about to be expanded, and starts a larger table when that pays.
    #[inline]
    pub fn grow(&mut self, boards: usize) {
        self.expanded = self.expanded.saturating_add(boards);
        let larger = (4 * self.len()).max(FEWEST);
        if larger <= MOST
            && self.expanded >= BOARDS_AN_ENTRY * larger
            && let Ok(entries) = Zeroed::new(ENTRY * larger)
        {
            self.entries = entries;
        }
    }

    /// Until it has, every board is admitted.
    #[inline(always)]
    pub fn has_table(&self) -> bool {
        self.len() > 0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.entries, ENTRY * self.place(key));
    }

    /// Whether the board is to be expanded, which is then remembered.
    #[inline(always)]
    pub fn admit(&mut self, key: Key, left: u16) -> bool {
        let place = self.place(key);
        let Some(entry) = self.entries.as_chunks_mut::<ENTRY>().0.get_mut(place) else {
            return true;
        };
        let (old, new) = (
            u128::from_le_bytes(*entry),
            key.0 | u128::from(left / 2) << Key::BITS,
        );
        let is_new = ((old ^ new) << (128 - Key::BITS) != 0) | (old < new);
        *entry = if is_new { new } else { old }.to_le_bytes();
        is_new
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = ((key.0 >> 64) as u64).wrapping_mul(ODD).rotate_left(32) ^ key.0 as u64;
        (mixed.wrapping_mul(ODD) >> (64 - MOST.ilog2())) as usize & self.len().saturating_sub(1)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.entries.len() / ENTRY
    }
}
