//! Batches of 3x3 boards, with no stop between their blocks.

use std::arch::x86_64::*;

use super::Eight;
use crate::Direction;
use crate::kernel::avx2::load;
use crate::kernel::batch::{Digest, Vector, canonical, digest};
use crate::kernel::{LANES, Locator, block_len, prefetch};

/// The bytes of a block's rows.
const ROWS_LEN: usize = 9 * LANES;
/// Rows are asked for so early. The processor's own reading ahead leaves a wait of a tenth.
const TURNS_AHEAD: usize = 4;
const CACHE_LINE: usize = 64;

/// For each cell, the one on its left and the one on its right; itself at an edge.
const LEFT: [u8; 16] = [0, 0, 1, 3, 3, 4, 6, 6, 7, 0, 0, 0, 0, 0, 0, 0];
const RIGHT: [u8; 16] = [1, 2, 2, 4, 5, 5, 7, 8, 8, 0, 0, 0, 0, 0, 0, 0];

impl Eight {
    /// Answers whole blocks of rows up to the first that is short or has a bad row, and returns the
    /// number of rows answered.
    pub fn distances(&self, locator: &Locator, cells: &[u8], out: &mut [i8]) -> usize {
        // SAFETY: an `Eight` exists only with AVX2.
        unsafe { self.blocks(locator, cells, out) }
    }

    /// As [`Eight::distances`]. It also stops at a block in which the table leads nowhere.
    pub fn best_directions(&self, locator: &Locator, cells: &[u8], out: &mut [[bool; 4]]) -> usize {
        let blocks = (out.as_chunks_mut().0.iter_mut().enumerate()).map_while(|(number, out)| {
            // SAFETY: an `Eight` exists only with AVX2.
            unsafe { self.directions(locator, block(cells, number)?, out) }
        });
        blocks.count() * LANES
    }

    /// A block is placed, its bytes are fetched a turn later and decoded a turn after that, so
    /// nothing waits for a store. A turn is more than the processor sees at once; the loads overlap
    /// the arithmetic only because they stand in the middle of it.
    #[target_feature(enable = "avx2")]
    fn blocks(&self, locator: &Locator, cells: &[u8], out: &mut [i8]) -> usize {
        let (out, _) = out.as_chunks_mut::<LANES>();
        let (mut placed, mut bytes) = ([Placed::new(); 4], [[0; LANES]; 2]);
        let (mut turn, mut end) = (0, out.len());
        while turn < end + 2 {
            for line in (0..ROWS_LEN).step_by(CACHE_LINE) {
                prefetch(cells, (turn + TURNS_AHEAD) * ROWS_LEN + line);
            }
            let (last, fetched) = (&placed[turn.wrapping_sub(1) % 4], &mut bytes[turn % 2]);
            if let Some(rows) = block(cells, turn).filter(|_| turn < end) {
                let columns = columns(locator, rows);
                self.fetch(last, fetched);
                // SAFETY: this function runs only with AVX2.
                match unsafe { digest(locator, columns) } {
                    digest if digest.valid => placed[turn % 4] = Placed::of(&digest),
                    _ => end = turn,
                }
            } else {
                self.fetch(last, fetched);
                end = end.min(turn);
            }
            if let Some(out) = out[..end].get_mut(turn.wrapping_sub(2)) {
                let distances = placed[(turn - 2) % 4].decode(&bytes[(turn - 1) % 2]);
                // SAFETY: this function runs only with AVX2, and `out` is 32 bytes long.
                unsafe { distances.store(out.as_mut_ptr().cast()) };
            }
            turn += 1;
        }
        end * LANES
    }

    /// A move is best if it lowers the distance. One off the edge leaves the board as it is.
    #[target_feature(enable = "avx2")]
    fn directions(
        &self,
        locator: &Locator,
        rows: &Block,
        out: &mut [[bool; 4]; LANES],
    ) -> Option<()> {
        let cells = columns(locator, rows);
        // SAFETY: this function runs only with AVX2, and `out` is 128 bytes, which get 0 or 1.
        unsafe {
            let (zero, one): (__m256i, _) = (Vector::splat(0), Vector::splat(1));
            let own = digest(locator, cells);
            own.valid.then_some(())?;
            let along_row = |to: &[u8; 16]| {
                let blank = own.blank.lookup(to);
                // An unsolvable board stays so.
                let low = own.low.and(zero.gt(own.low)).or(blank.lookup(&locator.low));
                Placed::of(&Digest { blank, low, ..own })
            };
            let (mut down, mut up) = (cells, cells);
            for (above, below) in (0..6).zip(3..) {
                let goes_down = Vector::eq(cells[above], zero);
                down[above] = goes_down.select(cells[below], down[above]);
                down[below] = goes_down.select(zero, down[below]);
                let goes_up = Vector::eq(cells[below], zero);
                up[below] = goes_up.select(cells[above], up[below]);
                up[above] = goes_up.select(zero, up[above]);
            }
            // In the order of `Direction::ALL`, then the board itself.
            let placed = [
                Placed::of(&digest(locator, down)),
                along_row(&LEFT),
                along_row(&RIGHT),
                Placed::of(&digest(locator, up)),
                Placed::of(&own),
            ];
            let mut bytes = [[0; LANES]; 5];
            for (placed, bytes) in placed.iter().zip(&mut bytes) {
                self.fetch(placed, bytes);
            }
            let distance = |which: usize| placed[which].decode(&bytes[which]);
            let (here, mut best) = (distance(4), [zero; 4]);
            for (best, direction) in best.iter_mut().zip(Direction::ALL) {
                let there = distance(locator.symmetry.direction(direction) as usize);
                *best = Vector::eq(there.add(one), here).and(one);
            }

            let [last, middle, top, _] = own.half_rank;
            let home = Vector::splat(locator.symmetry.class().blank() as u8);
            let is_goal = Vector::eq(last.or(middle).or(top).or(own.blank.sub(home)), zero);
            let leads_on = best[0].or(best[1]).or(best[2]).or(best[3]).gt(zero);
            (leads_on.or(is_goal).or(zero.gt(here)).all()).then_some(())?;

            // The four flags of a board go side by side.
            let (first, second) = (best[0].zip(best[2]), best[1].zip(best[3]));
            let (low, high) = (first.0.zip(second.0), first.1.zip(second.1));
            store_quads(out.as_mut_ptr().cast(), [low.0, low.1, high.0, high.1]);
        }
        Some(())
    }

    /// The bytes that hold the entries. AMD's gather instruction is slower than these loads.
    #[inline]
    fn fetch(&self, placed: &Placed, bytes: &mut [i8; LANES]) {
        for (byte, &offset) in bytes.iter_mut().zip(&placed.offsets) {
            // SAFETY: an offset is 0 or that of a valid board, and so is below `ENTRIES_LEN`.
            *byte = unsafe { *self.entries.add(offset as usize) } as i8;
        }
    }
}

type Block = [u8; block_len(9)];

#[inline]
fn block(cells: &[u8], number: usize) -> Option<&Block> {
    cells.get(number * ROWS_LEN..)?.first_chunk()
}

#[inline]
#[target_feature(enable = "avx2")]
fn columns(locator: &Locator, rows: &Block) -> [__m256i; 9] {
    // SAFETY: this function runs only with AVX2, and a block has 16 bytes at its last row.
    unsafe { canonical(locator, rows.as_ptr()) }
}

/// Stores four bytes for each lane, from the order in which two rounds of zips leave them.
///
/// # Safety
///
/// 128 bytes must be writable at `to`.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn store_quads(to: *mut __m128i, quads: [__m256i; 4]) {
    for (quad, vector) in quads.into_iter().enumerate() {
        // SAFETY: the caller vouches for the bytes.
        unsafe { _mm256_storeu2_m128i(to.add(quad + 4), to.add(quad), vector) };
    }
}

/// Where the entries of a block of valid boards are.
#[derive(Clone, Copy)]
struct Placed {
    /// The byte of each entry.
    offsets: [u32; LANES],
    /// -1 where the entry is the high half of its byte.
    is_high: __m256i,
    low: __m256i,
}

impl Placed {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new() -> Placed {
        Placed {
            offsets: [0; LANES],
            is_high: _mm256_setzero_si256(),
            low: _mm256_setzero_si256(),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn of(digest: &Digest<__m256i>) -> Placed {
        // SAFETY: this function runs only with AVX2, and the stores fill `offsets`.
        unsafe {
            // index = 9 × (2520 × top + 60 × middle + last) + blank, in two multiply-adds. Halving
            // it leaves `last + blank` to decide the half of the byte.
            let [last, middle, top, _] = digest.half_rank;
            let (tail, head) = (digest.blank.zip(last), middle.zip(top));
            let sum = |bytes, weights| _mm256_maddubs_epi16(bytes, _mm256_set1_epi16(weights));
            let pairs = |tail, head| (sum(tail, 9 << 8 | 1), sum(head, 42 << 8 | 1));
            let (first, second) = (pairs(tail.0, head.0), pairs(tail.1, head.1));
            let quads = [
                _mm256_unpacklo_epi16(first.0, first.1),
                _mm256_unpackhi_epi16(first.0, first.1),
                _mm256_unpacklo_epi16(second.0, second.1),
                _mm256_unpackhi_epi16(second.0, second.1),
            ];
            let mut offsets = [0; LANES];
            store_quads(
                offsets.as_mut_ptr().cast(),
                quads.map(|pair| {
                    _mm256_srli_epi32::<1>(_mm256_madd_epi16(
                        pair,
                        _mm256_set1_epi32(540 << 16 | 1),
                    ))
                }),
            );
            let one = Vector::splat(1);
            Placed {
                offsets,
                is_high: Vector::eq(last.add(digest.blank).and(one), one),
                low: digest.low,
            }
        }
    }

    /// The distances, from the bytes that hold the entries.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn decode(&self, bytes: &[i8; LANES]) -> __m256i {
        let bytes = load(bytes);
        // SAFETY: this function runs only with AVX2.
        unsafe {
            let doubled = (self.is_high).select(_mm256_srli_epi16::<3>(bytes), bytes.add(bytes));
            doubled.and(Vector::splat(0x1e)).or(self.low)
        }
    }
}
