//! Boards as a graph search stores them by the million.

use tilebase::Board;

/// A board in a fixed number of bytes.
pub trait Key: Copy + Eq {
    fn new(board: &Board) -> Self;

    fn tile(&self, cell: u8) -> u8;

    /// The cells row by row, and then zeros.
    fn unpacked(&self) -> impl AsRef<[u8]>;

    /// The board after the tile in cell `from` slides into `blank`.
    fn slid(&self, from: u8, blank: u8) -> Self;

    /// A hash whose top bits are the best.
    fn hash(&self) -> u64;
}

/// 2^64 over the golden ratio: the multiplier of Fibonacci hashing.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Up to 16 cells, four bits each.
impl Key for u64 {
    #[inline]
    fn tile(&self, cell: u8) -> u8 {
        (self >> (cell % 16 * 4)) as u8 % 16
    }

    #[inline]
    fn unpacked(&self) -> impl AsRef<[u8]> {
        std::array::from_fn::<u8, 16, _>(|cell| self.tile(cell as u8))
    }

    fn new(board: &Board) -> u64 {
        (board.cells().iter().rev()).fold(0, |key, &tile| key << 4 | u64::from(tile))
    }

    #[inline]
    fn slid(&self, from: u8, blank: u8) -> u64 {
        let tile = u64::from(self.tile(from));
        self ^ tile << (from % 16 * 4) ^ tile << (blank % 16 * 4)
    }

    #[inline]
    fn hash(&self) -> u64 {
        (self ^ self >> 29).wrapping_mul(SPREAD)
    }
}

impl<const N: usize> Key for [u8; N] {
    #[inline]
    fn tile(&self, cell: u8) -> u8 {
        self[usize::from(cell) % N]
    }

    #[inline]
    fn unpacked(&self) -> impl AsRef<[u8]> {
        self
    }

    fn new(board: &Board) -> [u8; N] {
        let mut key = [0; N];
        key[..board.cells().len()].copy_from_slice(board.cells());
        key
    }

    #[inline]
    fn slid(&self, from: u8, blank: u8) -> [u8; N] {
        let mut key = *self;
        key.swap(from.into(), blank.into());
        key
    }

    #[inline]
    fn hash(&self) -> u64 {
        let words = self.as_chunks().0.iter();
        words.fold(0, |hash, &word| (hash ^ u64::from_le_bytes(word)).hash())
    }
}
