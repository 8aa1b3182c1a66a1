//! Depths as the search records them, in bit planes, and their packing into a payload.

use tilebase::__private::Header;

use crate::memory::{Refused, Zeroed};
use crate::workers::Workers;

/// The most bits that an entry needs.
pub const PLANES: usize = 6;

/// What is known of the boards with one blank cell. Each chunk is a bitset of the boards seen,
/// then one for each bit of their entries.
pub struct Record {
    bytes: Zeroed,
    chunk: usize,
}

impl Record {
    pub fn new(chunk: usize, chunks: usize) -> Result<Record, Refused> {
        Ok(Record {
            bytes: Zeroed::new(chunk * (1 + PLANES) * chunks)?,
            chunk,
        })
    }

    /// Marks the board of rank 0 as seen, with the entry 0.
    pub fn mark_first(&mut self) {
        self.bytes[0] = 1;
    }

    /// The seen set and the planes of each chunk.
    pub fn chunks_mut(&mut self) -> impl Iterator<Item = (&mut [u8], &mut [u8])> {
        self.bytes
            .chunks_mut(self.chunk * (1 + PLANES))
            .map(|bytes| bytes.split_at_mut(self.chunk))
    }

    fn plane(&self, chunk: usize, bit: usize) -> &[[u8; 8]] {
        self.bytes[(chunk * (1 + PLANES) + 1 + bit) * self.chunk..][..self.chunk]
            .as_chunks()
            .0
    }
}

/// Packs the entries of `ranks` half ranks, `bits` bits each.
///
/// The entries of one half rank lie side by side: a row of `cells × bits` bits, one from each plane
/// of each record. So a word from every plane, transposed, is 64 finished rows.
pub fn pack(
    records: &[Record],
    ranks: usize,
    bits: usize,
    workers: &Workers,
) -> Result<Zeroed, Refused> {
    let row = records.len() * bits;
    let words = records[0].chunk / 8;
    let mut payload = Zeroed::new(Header::padded((ranks * row) as u64))?;
    let chunks = payload
        .as_chunks_mut()
        .0
        .chunks_mut(words * row)
        .take(ranks.div_ceil(64 * words));
    workers.map(chunks.enumerate(), |(chunk, out)| {
        let planes: Vec<_> = records
            .iter()
            .flat_map(|record| (0..bits).map(move |bit| record.plane(chunk, bit)))
            .collect();
        for (word, out) in out.chunks_mut(row).take(words).enumerate() {
            let mut packed = [0u64; 12 * PLANES + 1];
            for (part, planes) in planes.chunks(64).enumerate() {
                let mut matrix = [0; 64];
                matrix
                    .iter_mut()
                    .zip(planes)
                    .for_each(|(to, plane)| *to = u64::from_le_bytes(plane[word]));
                transpose(&mut matrix);
                for (rank, value) in matrix.into_iter().enumerate() {
                    let at = rank * row + part * 64;
                    let shifted = u128::from(value) << (at % 64);
                    packed[at / 64] |= shifted as u64;
                    packed[at / 64 + 1] |= (shifted >> 64) as u64;
                }
            }
            out.iter_mut()
                .zip(packed)
                .for_each(|(out, word)| *out = word.to_le_bytes());
        }
    });
    Ok(payload)
}

/// Transposes a 64 × 64 bit matrix: it swaps the off-diagonal quarters of the whole, then those of
/// each quarter, and so on down.
fn transpose(matrix: &mut [u64; 64]) {
    fn swap_quarters<const SIDE: usize>(matrix: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for square in matrix.chunks_exact_mut(2 * SIDE) {
            let (top, bottom) = square.split_at_mut(SIDE);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let difference = (*top >> SIDE ^ *bottom) & mask;
                *top ^= difference << SIDE;
                *bottom ^= difference;
            }
        }
    }
    swap_quarters::<32>(matrix);
    swap_quarters::<16>(matrix);
    swap_quarters::<8>(matrix);
    swap_quarters::<4>(matrix);
    swap_quarters::<2>(matrix);
    swap_quarters::<1>(matrix);
}
