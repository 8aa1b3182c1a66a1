//! What every kernel is given, and what it fills in.

use crate::index::{Index, Node};
use crate::order::MAX_CELLS;
use crate::symmetry::Symmetry;
use crate::{Board, Metric, Shape};

/// How many boards a kernel takes at a time.
pub(crate) const LANES: usize = 32;
/// A block of rows, and enough bytes after it to load 16 at its last row.
pub(crate) const fn block_len(cells: usize) -> usize {
    (LANES - 1) * cells + 16
}

/// The places of a block of boards.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Places {
    /// The index of each board, or of its solvable twin.
    pub index: [u32; LANES],
    /// What to OR into the scaled entry: the distance's low bit, or -1 if unsolvable.
    pub low: [i8; LANES],
    /// The rank of each board's order, and its canonical blank.
    pub rank: [u32; LANES],
    pub blank: [u8; LANES],
}

/// A variant exists only on a processor that can run it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Isa {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Isa {
    fn detect() -> Isa {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            return Isa::Avx2;
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Isa::Neon;
        }
        // WebAssembly cannot ask: a host without SIMD refuses the whole module.
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if cfg!(target_feature = "simd128") {
            return Isa::Simd128;
        }
        Isa::Scalar
    }
}

/// Finds the boards of one goal in its table.
#[derive(Clone, Debug)]
pub(crate) struct Locator {
    pub symmetry: Symmetry,
    pub index: Index,
    /// For each canonical blank, the bit of the distance that entries leave out.
    pub low: [u8; 16],
    pub(super) shape: Shape,
    /// For each of the user's blank cells, the user's cells in canonical order, from the last tile
    /// backward; then `0x80`, for which a byte shuffle gives zero.
    pub(super) backward: [[u8; 16]; 16],
    pub(super) isa: Isa,
}

impl Locator {
    /// The locator for a goal of at most [`MAX_CELLS`] cells.
    pub fn new(goal: &Board, metric: Metric) -> Locator {
        let cells = goal.shape().cells();
        assert!(cells <= MAX_CELLS);
        let symmetry = Symmetry::new(goal);
        let index = Index::new(symmetry.class());
        let mut backward = [[0x80; 16]; 16];
        for (blank, order) in (0..).zip(&mut backward[..cells]) {
            let sources = symmetry.source[..cells]
                .iter()
                .rev()
                .filter(|&&cell| cell != blank);
            order
                .iter_mut()
                .zip(sources)
                .for_each(|(slot, &cell)| *slot = cell);
        }
        Locator {
            low: if metric == Metric::Single {
                index.odd
            } else {
                [0; 16]
            },
            symmetry,
            index,
            shape: goal.shape(),
            backward,
            isa: Isa::detect(),
        }
    }

    pub fn into_scalar(self) -> Locator {
        Locator {
            isa: Isa::Scalar,
            ..self
        }
    }

    /// The node for an order and the user's blank cell, and whether it is solvable.
    #[inline]
    pub(super) fn judge(&self, (rank, inversions): (u32, u32), blank: usize) -> (Node, bool) {
        let blank = self.symmetry.cell[blank % 16] % 16;
        (
            Node { rank, blank },
            inversions % 2 == self.index.parity(blank.into()),
        )
    }
}

/// The packed entries of a complete table.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    pub payload: &'a [u8],
    pub bits: u32,
    /// An entry is the distance shifted right by this much.
    pub scale: u32,
}

impl Entries<'_> {
    /// Whether the entries outgrow the nearer caches, so that it pays to ask for them early.
    pub fn is_large(self) -> bool {
        self.payload.len() > 1 << 18
    }

    /// The bits of an entry and of at least the two after it. The payload is padded for that.
    #[inline]
    pub fn starting_at(self, index: u32) -> u32 {
        let bytes = self.payload[self.offset(index)..][..4].try_into();
        u32::from_le_bytes(bytes.unwrap_or_default()) >> (index * self.bits % 8)
    }

    /// The first of the two bytes that hold an entry.
    #[inline]
    pub fn offset(self, index: u32) -> usize {
        (index * self.bits / 8) as usize
    }

    #[inline]
    pub fn get(self, index: u32) -> u32 {
        let (at, bit) = (self.offset(index), index * self.bits);
        let bytes = &self.payload[at..at + 2];
        u32::from(u16::from_le_bytes([bytes[0], bytes[1]])) >> (bit % 8) & ((1 << self.bits) - 1)
    }
}
