//! The 8-puzzle's own AVX2 paths. With the shape and the entry width fixed, a lookup is some
//! thirty instructions.

mod blocks;

use std::arch::x86_64::*;
use std::sync::Arc;

use super::avx2::{PAIRS, load, twice};
use super::locator::{Isa, Locator};
use crate::Board;
use crate::file::TableFile;
use crate::order::FACTORIAL;

/// The bytes of 181,440 entries of four bits.
const ENTRIES_LEN: usize = 90_720;

/// What each of the [`PAIRS`] adds to the half rank if it is inverted, as two factors: one for each
/// pair, and one that eight share, which also turns half ranks into bits of the table. All 28 pairs
/// together add 20,159.
static WEIGHTS: ([u8; 32], [i64; 4]) = {
    let (mut own, mut shared, mut pair) = ([0; 32], [0; 4], 0);
    while pair < 28 {
        let unit = [1, 12, 360, 360][pair / 8];
        own[pair] = (FACTORIAL[PAIRS[0][pair] as usize] / 2 / unit) as u8;
        shared[pair / 8] = unit as i64 * 9 * 4;
        pair += 1;
    }
    (own, shared)
};

/// What depends on where the user's blank is.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Blank {
    /// [`PAIRS`], as the user's cells.
    pairs: [[u8; 32]; 2],
    /// The first bit of the entry of half rank 0.
    start: u32,
    /// The parity of the inversions of the solvable orders.
    parity: u32,
    low: u32,
}

/// A 3x3 table in the single metric, on a processor that has AVX2.
pub struct Eight {
    blanks: [Blank; 9],
    label: [u8; 16],
    /// At least [`ENTRIES_LEN`] checked bytes of `_file`, which never move or change.
    entries: *const u8,
    _file: Arc<TableFile>,
}

// SAFETY: the pointer is only read, and it borrows from a `TableFile`, which is `Send` and `Sync`.
unsafe impl Send for Eight {}
// SAFETY: as for `Send`.
unsafe impl Sync for Eight {}

impl Eight {
    pub fn new(locator: &Locator, file: &Arc<TableFile>) -> Option<Eight> {
        if !(file.header().is_eight() && matches!(locator.isa, Isa::Avx2) && file.is_checked()) {
            return None;
        }
        let blank = |cell: usize| {
            let canonical = usize::from(locator.symmetry.cell[cell]);
            Blank {
                pairs: PAIRS.map(|side| {
                    std::array::from_fn(|pair| locator.backward[cell][usize::from(side[pair])])
                }),
                start: 4 * canonical as u32,
                parity: locator.index.parity(canonical),
                low: locator.low[canonical].into(),
            }
        };
        Some(Eight {
            blanks: std::array::from_fn(blank),
            label: locator.symmetry.label,
            entries: file.payload().get(..ENTRIES_LEN)?.as_ptr(),
            _file: Arc::clone(file),
        })
    }

    /// The distance of a board, -1 if it is unsolvable; or `None` if it is not 3x3.
    #[inline]
    pub fn distance(&self, board: &Board) -> Option<i32> {
        // As an array, the shape takes one comparison.
        if [board.shape().rows() as u8, board.shape().cols() as u8] != [3, 3] {
            return None;
        }
        // SAFETY: a 3x3 board has its blank below 9, and an `Eight` exists only with AVX2.
        Some(unsafe { self.look_up(self.blanks.get_unchecked(board.blank()), board.padded()) })
    }

    /// The sum stays in vectors: integer instructions that wait for it would fill the processor's
    /// queue, and keep it from starting on the next board.
    #[target_feature(enable = "avx2,popcnt")]
    fn look_up(&self, blank: &Blank, cells: &[u8; 16]) -> i32 {
        let tiles = _mm256_shuffle_epi8(twice(&self.label), twice(cells));
        let inverted = _mm256_cmpgt_epi8(
            _mm256_shuffle_epi8(tiles, load(&blank.pairs[0])),
            _mm256_shuffle_epi8(tiles, load(&blank.pairs[1])),
        );
        if (_mm256_movemask_epi8(inverted).count_ones() ^ blank.parity) % 2 == 1 {
            return -1;
        }
        let sums = _mm256_sad_epu8(
            _mm256_and_si256(inverted, load(&WEIGHTS.0)),
            _mm256_setzero_si256(),
        );
        let sums = _mm256_madd_epi16(sums, load(&WEIGHTS.1));
        let sums = _mm_add_epi32(
            _mm256_castsi256_si128(sums),
            _mm256_extracti128_si256::<1>(sums),
        );
        let sums = _mm_add_epi32(sums, _mm_shuffle_epi32::<0b1110>(sums));
        let bit = _mm_cvtsi128_si32(sums) as u32 + blank.start;
        // SAFETY: the half rank is at most 20,159 and the blank 8, so the entry is one of the
        // 181,440, which fill whole words.
        let word = unsafe {
            self.entries
                .cast::<u32>()
                .add(bit as usize / 32)
                .read_unaligned()
        };
        ((word >> (bit % 32) & 15) * 2 + blank.low) as i32
    }
}
