//! The 8-puzzle's own AVX2 paths. With the shape and the entry width fixed, a lookup is some
//! thirty instructions, and a batch needs no stop between its blocks.

use std::arch::x86_64::*;
use std::sync::Arc;

use super::avx2::{PAIRS, load, twice};
use super::batch::{Vector, digest};
use super::locator::{Isa, LANES, Locator, block_len};
use crate::file::TableFile;
use crate::order::FACTORIAL;
use crate::{Board, Metric, Shape};

/// The bytes of 181,440 entries of four bits.
const ENTRIES_LEN: usize = 90_720;
/// Adding this twice adds nothing, so it sums to the parity.
const ODD: u32 = 1 << 31;

/// What each byte of a mask of inverted [`PAIRS`] adds to the index, and [`ODD`] for each pair.
/// All 28 together add `9 × 20,159`.
static WEIGHTS: [[u32; 256]; 4] = {
    let mut weights = [[0u32; 256]; 4];
    let mut entry = 0usize;
    while entry < 4 * 256 {
        let (byte, mask) = (entry / 256, entry % 256);
        if mask > 0 {
            let earlier = PAIRS[0][8 * byte + mask.trailing_zeros() as usize] as usize;
            let weight = if earlier < 8 {
                FACTORIAL[earlier] / 2 * 9 + ODD
            } else {
                0
            };
            weights[byte][mask] = weights[byte][mask & (mask - 1)].wrapping_add(weight);
        }
        entry += 1;
    }
    weights
};

/// What depends on where the user's blank is.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Blank {
    /// [`PAIRS`], as the user's cells.
    pairs: [[u8; 32]; 2],
    label: [u8; 32],
    /// The canonical blank, plus [`ODD`] if the solvable orders are odd.
    start: u32,
    low: u32,
}

/// A 3x3 table in the single metric, on a processor that has AVX2.
pub struct Eight {
    blanks: [Blank; 9],
    /// At least [`ENTRIES_LEN`] + 4 checked bytes of `_file`, which never move or change.
    entries: *const u8,
    _file: Arc<TableFile>,
}

// SAFETY: the pointer is only read, and it borrows from a `TableFile`, which is `Send` and `Sync`.
unsafe impl Send for Eight {}
// SAFETY: as for `Send`.
unsafe impl Sync for Eight {}

impl Eight {
    pub fn new(locator: &Locator, file: &Arc<TableFile>) -> Option<Eight> {
        let header = file.header();
        let fits =
            (locator.shape.cells(), header.metric, header.entry_bits) == (9, Metric::Single, 4);
        if !(fits && matches!(locator.isa, Isa::Avx2) && file.is_checked()) {
            return None;
        }
        let blank = |cell: usize| {
            let canonical = usize::from(locator.symmetry.cell[cell]);
            Blank {
                pairs: PAIRS.map(|side| {
                    std::array::from_fn(|pair| locator.backward[cell][usize::from(side[pair])])
                }),
                label: std::array::from_fn(|tile| locator.symmetry.label[tile % 16]),
                start: canonical as u32 + locator.index.parity(canonical) * ODD,
                low: locator.low[canonical].into(),
            }
        };
        Some(Eight {
            blanks: std::array::from_fn(blank),
            entries: file.payload().get(..ENTRIES_LEN + 4)?.as_ptr(),
            _file: Arc::clone(file),
        })
    }

    /// The distance of a board, negative if it is unsolvable; or `None` if it is not 3x3.
    #[inline]
    pub fn distance(&self, board: &Board) -> Option<i32> {
        let is_3x3 = board.shape() == Shape::EIGHT;
        // SAFETY: a 3x3 board has its blank below 9, and an `Eight` exists only with AVX2.
        is_3x3.then(|| unsafe {
            look_up(
                self.blanks.get_unchecked(board.blank()),
                self.entries,
                board.padded(),
            )
        })
    }

    /// Answers whole blocks of rows up to the first that is short or has a bad row, and returns the
    /// number of rows answered.
    pub fn distances(&self, locator: &Locator, cells: &[u8], out: &mut [i8]) -> usize {
        // SAFETY: an `Eight` exists only with AVX2.
        unsafe { self.blocks(locator, cells, out) }
    }

    /// Each block's entries are read during the next block's arithmetic, which keeps both the load
    /// and the vector units busy.
    #[target_feature(enable = "avx2")]
    fn blocks(&self, locator: &Locator, cells: &[u8], out: &mut [i8]) -> usize {
        let block = |number: usize| place(locator, cells.get(number * LANES * 9..)?.first_chunk()?);
        let (mut next, mut done) = (block(0), 0);
        for out in out.as_chunks_mut::<LANES>().0 {
            let Some(placed) = next else { break };
            done += 1;
            next = block(done);
            self.read(&placed, out);
        }
        done * LANES
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn read(&self, placed: &Placed, out: &mut [i8; LANES]) {
        // SAFETY: `place` makes offsets only of valid boards, and those are below `ENTRIES_LEN`.
        let bytes = |quarter: usize| unsafe {
            let words = _mm256_i32gather_epi32::<1>(self.entries.cast(), placed.offsets[quarter]);
            _mm256_and_si256(words, _mm256_set1_epi32(0xff))
        };
        let bytes = _mm256_packus_epi16(
            _mm256_packus_epi32(bytes(0), bytes(1)),
            _mm256_packus_epi32(bytes(2), bytes(3)),
        );
        // SAFETY: this function runs only with AVX2, and `out` is 32 bytes long.
        unsafe {
            let doubled = placed
                .is_high
                .select(_mm256_srli_epi16::<3>(bytes), bytes.add(bytes));
            doubled
                .and(Vector::splat(0x1e))
                .or(placed.low)
                .store(out.as_mut_ptr().cast());
        }
    }
}

/// # Safety
///
/// `entries` must be those of an [`Eight`].
#[target_feature(enable = "avx2")]
unsafe fn look_up(blank: &Blank, entries: *const u8, cells: &[u8; 16]) -> i32 {
    let tiles = _mm256_shuffle_epi8(load(&blank.label), twice(cells));
    let (earlier, later) = (
        _mm256_shuffle_epi8(tiles, load(&blank.pairs[0])),
        _mm256_shuffle_epi8(tiles, load(&blank.pairs[1])),
    );
    let inverted = _mm256_movemask_epi8(_mm256_cmpgt_epi8(earlier, later)) as u32;
    let weight = |byte: usize| WEIGHTS[byte][(inverted >> (8 * byte)) as usize % 256];
    let sum = blank
        .start
        .wrapping_add(weight(0))
        .wrapping_add(weight(1))
        .wrapping_add(weight(2))
        .wrapping_add(weight(3));
    // SAFETY: without `ODD` the sum is at most 9 × 20,159 + 8, and half of that is below
    // `ENTRIES_LEN`.
    let byte = unsafe { *entries.add((sum & !ODD) as usize / 2) };
    ((u32::from(byte) * 2) >> (sum % 2 * 4) & 0x1e | blank.low | sum & ODD) as i32
}

/// A block of valid boards.
struct Placed {
    /// The byte of each entry, in the order that unpacking makes and packing undoes.
    offsets: [__m256i; 4],
    /// -1 where the entry is the high half of its byte.
    is_high: __m256i,
    low: __m256i,
}

#[inline]
#[target_feature(enable = "avx2")]
fn place(locator: &Locator, block: &[u8; block_len(9)]) -> Option<Placed> {
    // SAFETY: this function runs only with AVX2, and `block` is as long as `digest` needs.
    unsafe {
        let digest = digest::<__m256i, 9>(locator, block.as_ptr());
        if !digest.valid {
            return None;
        }
        // index = 9 × (2520 × top + 60 × middle + last) + blank, in two multiply-adds. Halving
        // it leaves `last + blank` to decide the half of the byte.
        let [last, middle, top, _] = digest.half_rank;
        let (tail, head) = (digest.blank.zip(last), middle.zip(top));
        let sum = |bytes, weights| _mm256_maddubs_epi16(bytes, _mm256_set1_epi16(weights));
        let pairs = |tail, head| (sum(tail, 9 << 8 | 1), sum(head, 42 << 8 | 1));
        let (first, second) = (pairs(tail.0, head.0), pairs(tail.1, head.1));
        let offset = |pair| {
            _mm256_srli_epi32::<1>(_mm256_madd_epi16(pair, _mm256_set1_epi32(540 << 16 | 1)))
        };
        let one = Vector::splat(1);
        Some(Placed {
            offsets: [
                offset(_mm256_unpacklo_epi16(first.0, first.1)),
                offset(_mm256_unpackhi_epi16(first.0, first.1)),
                offset(_mm256_unpacklo_epi16(second.0, second.1)),
                offset(_mm256_unpackhi_epi16(second.0, second.1)),
            ],
            is_high: Vector::eq(last.add(digest.blank).and(one), one),
            low: digest.low,
        })
    }
}
