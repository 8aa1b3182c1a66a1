//! The best directions of eight boards at a time, with AVX2. `downhill` has the plain twin.

use std::arch::x86_64::*;

use super::avx2::{load, words};
use super::places::{Entries, LANES, Places};
use crate::fan::{Fan, MOST_ACROSS};
use crate::order::CHANGES;

/// A word for each blank cell.
type ByBlank = [u32; 16];

/// In the word of a move, the low bit of each byte: its directions, as a `[bool; 4]` holds them.
const DIRECTIONS: u32 = 0x0101_0101;

/// One move along the column.
struct Upright {
    /// The halves of its jump's reciprocal.
    reciprocal: [ByBlank; 2],
    /// Its jump's values, and above them the start of its changes.
    run: ByBlank,
    /// Its word, with the blank's next cell from bit 1, and on top whether it goes on.
    word: ByBlank,
}

/// The fans of a table, laid out for vectors. To have one proves that the processor has AVX2.
pub(crate) struct Fans<const UPRIGHT: usize> {
    upright: [Upright; UPRIGHT],
    /// The word of each move along the row, with the place of its entry from bit 1.
    across: [ByBlank; MOST_ACROSS],
    col: ByBlank,
    cells: u32,
}

impl<const UPRIGHT: usize> Fans<UPRIGHT> {
    /// The processor must have AVX2.
    pub(super) unsafe fn new(fans: &[Fan; 16], cells: usize) -> Self {
        let each = |word: &dyn Fn(&Fan) -> u32| fans.each_ref().map(word);
        let word = |bit: u8, number: u8| {
            let directions = [1, 2, 4, 8].map(|own| u8::from(bit == own));
            u32::from_le_bytes(directions) | u32::from(number) << 1
        };
        let upright = |number: usize| {
            let jump = |fan: &Fan| fan.upright[number].step.jump;
            Upright {
                reciprocal: [0, 32].map(|low| each(&|fan| (jump(fan).reciprocal >> low) as u32)),
                run: each(&|fan| jump(fan).values | jump(fan).start << 16),
                word: each(&|fan| {
                    let own = fan.upright[number];
                    word(own.bit, own.step.to) | u32::from(own.goes_on) << 31
                }),
            }
        };
        Fans {
            upright: std::array::from_fn(upright),
            across: std::array::from_fn(|at| each(&|fan| word(fan.across[at].1, fan.across[at].0))),
            col: each(&|fan| fan.col.into()),
            cells: cells as u32,
        }
    }

    /// Finds the index of each board's neighbours in the column.
    pub fn jump(&self, places: &Places, indices: &mut [[u32; LANES]; UPRIGHT]) {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { self.jump_all(places, indices) }
    }

    /// Writes the best directions, and gives a bit for each solvable board that has none.
    pub fn compare(
        &self,
        entries: Entries<'_>,
        places: &Places,
        indices: &[[u32; LANES]; UPRIGHT],
        out: &mut [[bool; 4]; LANES],
    ) -> u32 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { self.compare_all(entries, places, indices, out) }
    }

    #[target_feature(enable = "avx2")]
    fn jump_all(&self, places: &Places, indices: &mut [[u32; LANES]; UPRIGHT]) {
        for group in 0..LANES / 8 {
            let (blank, start) = (blanks(places, group), eight(&places.rank, group));
            let mut rank = start;
            for (upright, indices) in self.upright.iter().zip(&mut *indices) {
                let (word, run) = (pick(&upright.word, blank), pick(&upright.run, blank));
                rank = select(word, rank, start);
                // The top half of the fraction of `Jump::apply`, rounded up. That errs by less
                // than 1 / places!, which is the least that could change the digits.
                let low = high_product(pick(&upright.reciprocal[0], blank), rank);
                let high = _mm256_mullo_epi32(pick(&upright.reciprocal[1], blank), rank);
                let fraction = _mm256_add_epi32(_mm256_add_epi32(low, splat(1)), high);
                let digits = high_product(fraction, _mm256_and_si256(run, splat(0xffff)));
                let at = _mm256_add_epi32(_mm256_srli_epi32::<16>(run), digits);
                let at = _mm256_min_epu32(at, splat(CHANGES.len() as u32 - 1));
                // SAFETY: each of `at` is at most the last place of `CHANGES`.
                let change = unsafe { _mm256_i32gather_epi32::<4>(CHANGES.as_ptr().cast(), at) };
                rank = _mm256_add_epi32(rank, change);
                let first = _mm256_mullo_epi32(_mm256_srli_epi32::<1>(rank), splat(self.cells));
                let index = _mm256_add_epi32(first, number(word));
                let indices = &mut indices.as_chunks_mut::<8>().0[group];
                // SAFETY: `indices` is 32 bytes of plain integers.
                unsafe { _mm256_storeu_si256(indices.as_mut_ptr().cast(), index) };
            }
        }
    }

    #[target_feature(enable = "avx2")]
    fn compare_all(
        &self,
        entries: Entries<'_>,
        places: &Places,
        indices: &[[u32; LANES]; UPRIGHT],
        out: &mut [[bool; 4]; LANES],
    ) -> u32 {
        let entry = |bits| _mm256_and_si256(bits, splat((1 << entries.bits) - 1));
        let mut stuck = 0;
        for (group, out) in out.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let blank = blanks(places, group);
            let col = pick(&self.col, blank);
            let row = words(entries, _mm256_sub_epi32(eight(&places.index, group), col));
            let own = entry(_mm256_srlv_epi32(
                row,
                _mm256_mullo_epi16(col, splat(entries.bits)),
            ));
            let low = i64::from_le_bytes(places.low.as_chunks().0[group].map(i8::cast_unsigned));
            let low = _mm256_cvtepi8_epi32(_mm_cvtsi64_si128(low));
            let distance = _mm256_or_si256(_mm256_sllv_epi32(own, splat(entries.scale)), low);
            // Below zero for the goal and for an unsolvable board, so no entry matches.
            let nearer =
                _mm256_srav_epi32(_mm256_sub_epi32(distance, splat(1)), splat(entries.scale));
            let mut best = splat(0);
            let mut consider = |word, bits| {
                let is_nearer = _mm256_cmpeq_epi32(entry(bits), nearer);
                best = _mm256_or_si256(best, _mm256_and_si256(word, is_nearer));
            };
            for across in &self.across {
                let word = pick(across, blank);
                consider(word, _mm256_srlv_epi32(row, number(word)));
            }
            for (upright, indices) in self.upright.iter().zip(indices) {
                consider(
                    pick(&upright.word, blank),
                    words(entries, eight(indices, group)),
                );
            }
            let best = _mm256_and_si256(best, splat(DIRECTIONS));
            // SAFETY: `out` is 32 bytes long, and each byte of `best` is 0 or 1, as a `bool` is.
            unsafe { _mm256_storeu_si256(out.as_mut_ptr().cast(), best) };
            let is_stuck = _mm256_andnot_si256(distance, _mm256_cmpeq_epi32(best, splat(0)));
            stuck |= (_mm256_movemask_ps(_mm256_castsi256_ps(is_stuck)) as u32) << (8 * group);
        }
        stuck
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u32) -> __m256i {
    _mm256_set1_epi32(value as i32)
}

#[inline]
#[target_feature(enable = "avx2")]
fn eight(words: &[u32], group: usize) -> __m256i {
    load(&words.as_chunks::<8>().0[group])
}

#[inline]
#[target_feature(enable = "avx2")]
fn blanks(places: &Places, group: usize) -> __m256i {
    let bytes = i64::from_le_bytes(places.blank.as_chunks().0[group]);
    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes))
}

/// The number in each word of a move.
#[inline]
#[target_feature(enable = "avx2")]
fn number(word: __m256i) -> __m256i {
    _mm256_and_si256(_mm256_srli_epi32::<1>(word), splat(0x7f))
}

/// `yes` in the lanes whose `top` bit is set, and `no` in the others.
#[inline]
#[target_feature(enable = "avx2")]
fn select(top: __m256i, yes: __m256i, no: __m256i) -> __m256i {
    _mm256_blendv_epi8(no, yes, _mm256_srai_epi32::<31>(top))
}

#[inline]
#[target_feature(enable = "avx2")]
fn pick(table: &ByBlank, blank: __m256i) -> __m256i {
    let half = |half| _mm256_permutevar8x32_epi32(eight(table, half), blank);
    select(_mm256_slli_epi32::<28>(blank), half(1), half(0))
}

/// The top 32 bits of each product.
#[inline]
#[target_feature(enable = "avx2")]
fn high_product(a: __m256i, b: __m256i) -> __m256i {
    let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(a, b));
    let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
    _mm256_blend_epi32::<0b1010_1010>(even, odd)
}
