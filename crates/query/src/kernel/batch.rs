//! The batch kernel, written once for every vector type.
//!
//! The rows are transposed so that a vector holds one cell of many boards. From there on each
//! step of the scalar code is one instruction for all of them.

use super::locator::Locator;
use super::places::{LANES, Places, block_len};

/// A vector of bytes, made of 16-byte halves that shuffles and zips treat apart.
///
/// # Safety
///
/// Every method needs the processor features of the implementing type.
pub trait Vector: Copy {
    const BYTES: usize;

    /// Loads 16 bytes at `at` into the first half, and at `at + stride` into a second, if any.
    /// Both must be readable.
    unsafe fn load_halves(at: *const u8, stride: usize) -> Self;
    /// Stores `BYTES` bytes, which must be writable.
    unsafe fn store(self, to: *mut u8);
    unsafe fn splat(byte: u8) -> Self;
    /// Interleaves the low eight bytes of both, and the high eight.
    unsafe fn zip(self, other: Self) -> (Self, Self);
    /// `table[byte]` for each byte below 16.
    unsafe fn lookup(self, table: &[u8; 16]) -> Self;
    /// -1 where the bytes are equal, else 0.
    unsafe fn eq(self, other: Self) -> Self;
    /// -1 where `self` is greater as a signed byte, else 0.
    unsafe fn gt(self, other: Self) -> Self;
    /// The lesser, as unsigned bytes.
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    /// The product, where none overflows a byte.
    unsafe fn times(self, factor: u8) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    /// `yes` where `self` is -1, `no` where it is 0.
    unsafe fn select(self, yes: Self, no: Self) -> Self;
    /// Whether every byte is -1, given that each is -1 or 0.
    unsafe fn all(self) -> bool;
}

/// As [`Locator::place`].
///
/// # Safety
///
/// The processor must have the features of `V`.
#[inline(always)]
pub unsafe fn place<V: Vector>(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    // SAFETY: the caller's promise is passed on.
    unsafe {
        match locator.shape.cells() {
            9 => place_cells::<V, 9>(locator, block, places),
            12 => place_cells::<V, 12>(locator, block, places),
            10 => place_cells::<V, 10>(locator, block, places),
            8 => place_cells::<V, 8>(locator, block, places),
            _ => super::scalar::place(locator, block, places),
        }
    }
}

/// The bit of each tile, in two bytes. The blank is tracked apart, so 3x3 needs only the first.
const TILE_BITS: [[u8; 16]; 2] = [
    [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64],
];

#[inline(always)]
unsafe fn place_cells<V: Vector, const N: usize>(
    locator: &Locator,
    block: &[u8],
    places: &mut Places,
) -> bool {
    assert!(block.len() >= block_len(N));
    let (mut half_rank, mut odd) = ([[0u8; LANES]; 4], [0u8; LANES]);
    let mut valid = true;
    for first in (0..LANES).step_by(V::BYTES) {
        // SAFETY: the caller vouches for the features. The last load starts at row `LANES - 1`,
        // and the assertion leaves 16 bytes there. Each store fills lanes `first..first + BYTES`
        // of an array of `LANES`, a multiple of `BYTES`.
        unsafe {
            let cells = canonical::<V, N>(locator, block.as_ptr().add(first * N));
            let digest = digest(locator, cells);
            valid &= digest.valid;
            digest.low.store(places.low.as_mut_ptr().add(first).cast());
            digest.blank.store(places.blank.as_mut_ptr().add(first));
            digest.odd.store(odd.as_mut_ptr().add(first));
            for (to, part) in half_rank.iter_mut().zip(&digest.half_rank) {
                part.store(to.as_mut_ptr().add(first));
            }
        }
    }
    // The compiler vectorizes this loop.
    for (lane, odd) in odd.into_iter().enumerate() {
        let part = |part: usize| u32::from(half_rank[part][lane]);
        let half = part(3) * 181_440 + part(2) * 2520 + part(1) * 60 + part(0);
        places.index[lane] = half * N as u32 + u32::from(places.blank[lane]);
        places.rank[lane] = half * 2 + u32::from(odd);
    }
    valid
}

/// What a vector of rows comes to.
pub struct Digest<V> {
    /// Whether all are boards. If not, the rest is nonsense.
    pub valid: bool,
    /// The half rank in four mixed-radix bytes, whose weights are 1, 60, 2520 and 181,440.
    pub half_rank: [V; 4],
    /// The bit of the rank that its half leaves out.
    pub odd: V,
    pub blank: V,
    /// As [`Places::low`].
    pub low: V,
}

/// The canonical cells of the `V::BYTES` rows of N cells at `rows`. A byte that is no tile
/// becomes 15, which is none either.
///
/// # Safety
///
/// The processor must have the features of `V`, and 16 bytes must be readable at each row.
#[inline(always)]
pub unsafe fn canonical<V: Vector, const N: usize>(locator: &Locator, rows: *const u8) -> [V; N] {
    // SAFETY: the caller vouches for the features and for the bytes.
    unsafe {
        let columns = transpose::<V, N>(rows);
        let mut cells = columns;
        for (cell, &source) in cells.iter_mut().zip(&locator.symmetry.source) {
            let column = columns[usize::from(source).min(N - 1)];
            *cell = column.min(V::splat(15)).lookup(&locator.symmetry.label);
        }
        cells
    }
}

/// Validates and ranks [`canonical`] cells.
///
/// # Safety
///
/// The processor must have the features of `V`.
#[inline(always)]
pub unsafe fn digest<V: Vector, const N: usize>(locator: &Locator, mut cells: [V; N]) -> Digest<V> {
    // SAFETY: the caller vouches for the features.
    unsafe {
        let zero = V::splat(0);
        // Close the blank's gap: from the blank on, each place takes the next cell.
        let (mut past_blank, mut blank, mut tile_bits) = (zero, V::splat(N as u8 - 1), [zero; 2]);
        for place in 0..N - 1 {
            past_blank = past_blank.or(cells[place].eq(zero));
            blank = blank.add(past_blank);
            cells[place] = past_blank.select(cells[place + 1], cells[place]);
            tile_bits[0] = tile_bits[0].or(cells[place].lookup(&TILE_BITS[0]));
            tile_bits[1] = tile_bits[1].or(cells[place].lookup(&TILE_BITS[1]));
        }

        // A row is a board if it has a blank, and the other N - 1 cells hold all the tiles. In
        // 3x3 a number above 8 has no bit in the first byte, and so leaves a tile missing.
        let all_tiles = ((1u16 << (N - 1)) - 1).to_le_bytes();
        let mut valid = past_blank.or(cells[N - 1].eq(zero));
        valid = valid.and(tile_bits[0].eq(V::splat(all_tiles[0])));
        if N > 9 {
            valid = valid.and(tile_bits[1].eq(V::splat(all_tiles[1])));
        }

        // `digits[k]` has the weight k!.
        let mut digits = [zero; 11];
        let mut parity = blank.lookup(&locator.index.parity);
        for place in 0..N - 2 {
            let k = N - 2 - place;
            for later in place + 1..N - 1 {
                digits[k] = digits[k].sub(cells[place].gt(cells[later]));
            }
            parity = parity.add(digits[k]);
        }
        let one = V::splat(1);
        Digest {
            valid: valid.all(),
            half_rank: [
                digits[4].times(12).add(digits[3].times(3)).add(digits[2]),
                digits[6].times(6).add(digits[5]),
                digits[8].times(8).add(digits[7]),
                digits[10].times(10).add(digits[9]),
            ],
            odd: digits[1],
            blank,
            low: blank.lookup(&locator.low).or(parity.and(one).eq(one)),
        }
    }
}

/// The N columns of the `V::BYTES` rows of N bytes at `rows`, where 16 bytes can be read at each.
#[inline(always)]
unsafe fn transpose<V: Vector, const N: usize>(rows: *const u8) -> [V; N] {
    // SAFETY: the caller vouches for the features and for the bytes.
    unsafe {
        let mut vectors = [V::splat(0); 16];
        for (row, vector) in vectors.iter_mut().enumerate() {
            *vector = V::load_halves(rows.add(row * N), 16 * N);
        }
        // A round of zips rotates the eight bits of (row, column) by one; four swap the two.
        let vectors = zip_round(zip_round(zip_round(zip_round(vectors))));
        let mut columns = [vectors[0]; N];
        columns.copy_from_slice(&vectors[..N]);
        columns
    }
}

#[inline(always)]
unsafe fn zip_round<V: Vector>(from: [V; 16]) -> [V; 16] {
    let mut to = from;
    for pair in 0..8 {
        // SAFETY: the caller vouches for the features.
        (to[2 * pair], to[2 * pair + 1]) = unsafe { from[pair].zip(from[pair + 8]) };
    }
    to
}
