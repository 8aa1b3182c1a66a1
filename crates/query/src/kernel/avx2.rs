//! The kernels for x86-64 with AVX2.

use std::arch::x86_64::*;

use super::batch::{self, Vector};
use super::locator::Locator;
use super::places::{Entries, LANES, Places};
use crate::Board;
use crate::order::{FACTORIAL, MAX_CELLS};

/// Every pair of places, counted from the end of the order: the earlier place of each pair in the
/// first row, the later in the second. The 28 pairs of the last eight places come first.
pub const PAIRS: [[u8; 64]; 2] = {
    let mut pairs = [[0; 64]; 2];
    let (mut pair, mut earlier) = (0, 1);
    while earlier < MAX_CELLS as u8 - 1 {
        let mut later = 0;
        while later < earlier {
            (pairs[0][pair], pairs[1][pair]) = (earlier, later);
            pair += 1;
            later += 1;
        }
        earlier += 1;
    }
    pairs
};

/// What each byte of a mask of inverted [`PAIRS`] adds to the rank: k! for a pair whose earlier
/// place is k from the end.
static WEIGHTS: [[u32; 256]; 7] = {
    let mut weights = [[0; 256]; 7];
    let mut entry = 0usize;
    while entry < 7 * 256 {
        let (byte, mask) = (entry / 256, entry % 256);
        if mask > 0 {
            let earlier = PAIRS[0][8 * byte + mask.trailing_zeros() as usize];
            weights[byte][mask] = weights[byte][mask & (mask - 1)] + FACTORIAL[earlier as usize];
        }
        entry += 1;
    }
    weights
};

/// The rank and the inversions of one board: one compare finds 32 inverted pairs at once.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub fn rank(locator: &Locator, board: &Board) -> (u32, u32) {
    let backward = twice(&locator.backward[board.blank() % 16]);
    let tiles = _mm256_shuffle_epi8(twice(board.padded()), backward);
    // Places beyond the order hold zero, which is greater than nothing.
    let order = _mm256_shuffle_epi8(twice(&locator.symmetry.label), tiles);
    let inverted = |half: usize| {
        let side =
            |side: usize| _mm256_shuffle_epi8(order, load(&PAIRS[side].as_chunks::<32>().0[half]));
        _mm256_movemask_epi8(_mm256_cmpgt_epi8(side(0), side(1))) as u32
    };
    let weigh = |mask: u32, weights: &[[u32; 256]]| -> u32 {
        (0..weights.len())
            .map(|byte| weights[byte][(mask >> (8 * byte)) as usize % 256])
            .sum()
    };
    let low = inverted(0);
    let (mut rank, mut inversions) = (weigh(low, &WEIGHTS[..4]), low.count_ones());
    if locator.shape.cells() > 9 {
        let high = inverted(1);
        rank += weigh(high, &WEIGHTS[4..]);
        inversions += high.count_ones();
    }
    (rank, inversions)
}

#[target_feature(enable = "avx2")]
pub fn place(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    // SAFETY: this function runs only with AVX2.
    unsafe { batch::place::<__m256i>(locator, block, places) }
}

/// [`Entries::starting_at`] for eight indices.
#[inline]
#[target_feature(enable = "avx2")]
pub fn words(entries: Entries<'_>, indices: __m256i) -> __m256i {
    let last = entries.payload.len().checked_sub(4);
    let last = last.and_then(|last| i32::try_from(last).ok());
    let last = _mm256_set1_epi32(last.expect("a complete table has 16 bytes to 180 MB"));
    let bit = _mm256_mullo_epi32(indices, _mm256_set1_epi32(entries.bits as i32));
    let offset = _mm256_min_epu32(_mm256_srli_epi32::<3>(bit), last);
    // SAFETY: each offset is at most `last`, so its four bytes lie within the payload.
    let words = unsafe { _mm256_i32gather_epi32::<1>(entries.payload.as_ptr().cast(), offset) };
    _mm256_srlv_epi32(words, _mm256_and_si256(bit, _mm256_set1_epi32(7)))
}

#[target_feature(enable = "avx2")]
pub fn gather(entries: Entries<'_>, places: &Places, out: &mut [i8; LANES]) {
    let splat = |value: u32| _mm256_set1_epi32(value as i32);
    let eight = |group: usize| {
        let words = words(entries, load(&places.index.as_chunks::<8>().0[group]));
        _mm256_and_si256(words, splat((1 << entries.bits) - 1))
    };
    let packed = _mm256_packus_epi16(
        _mm256_packus_epi32(eight(0), eight(1)),
        _mm256_packus_epi32(eight(2), eight(3)),
    );
    // Packing works within halves, which leaves the groups of four interleaved.
    let ordered = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    let scaled = _mm256_sllv_epi32(ordered, splat(entries.scale));
    // SAFETY: `out` is 32 bytes long.
    unsafe { _mm256_or_si256(scaled, load(&places.low)).store(out.as_mut_ptr().cast()) }
}

/// The same 16 bytes in both halves.
#[inline]
#[target_feature(enable = "avx2")]
pub fn twice(bytes: &[u8; 16]) -> __m256i {
    // SAFETY: `bytes` is 16 bytes long, and the load needs no alignment.
    _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn load<T: Into<i64>, const N: usize>(integers: &[T; N]) -> __m256i {
    const { assert!(size_of::<[T; N]>() == 32) };
    // SAFETY: the array is 32 bytes of plain integers, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(integers.as_ptr().cast()) }
}

// Each body is an intrinsic or two, whose requirements are those that the trait states.
#[allow(unsafe_op_in_unsafe_fn)]
impl Vector for __m256i {
    const BYTES: usize = 32;

    #[inline(always)]
    unsafe fn load_halves(at: *const u8, stride: usize) -> Self {
        _mm256_loadu2_m128i(at.add(stride).cast(), at.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        _mm256_storeu_si256(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        _mm256_set1_epi8(byte as i8)
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self) -> (Self, Self) {
        (
            _mm256_unpacklo_epi8(self, other),
            _mm256_unpackhi_epi8(self, other),
        )
    }

    #[inline(always)]
    unsafe fn lookup(self, table: &[u8; 16]) -> Self {
        _mm256_shuffle_epi8(twice(table), self)
    }

    #[inline(always)]
    unsafe fn eq(self, other: Self) -> Self {
        _mm256_cmpeq_epi8(self, other)
    }

    #[inline(always)]
    unsafe fn gt(self, other: Self) -> Self {
        _mm256_cmpgt_epi8(self, other)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        _mm256_min_epu8(self, other)
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm256_add_epi8(self, other)
    }

    #[inline(always)]
    unsafe fn sub(self, other: Self) -> Self {
        _mm256_sub_epi8(self, other)
    }

    #[inline(always)]
    unsafe fn times(self, factor: u8) -> Self {
        _mm256_mullo_epi16(self, _mm256_set1_epi16(factor.into()))
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        _mm256_and_si256(self, other)
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm256_or_si256(self, other)
    }

    #[inline(always)]
    unsafe fn select(self, yes: Self, no: Self) -> Self {
        _mm256_blendv_epi8(no, yes, self)
    }

    #[inline(always)]
    unsafe fn all(self) -> bool {
        _mm256_movemask_epi8(self) == -1
    }
}
