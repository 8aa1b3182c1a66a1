//! What every kernel is given.

use super::octal::Octal;
use crate::index::{Index, Node};
use crate::order::MAX_CELLS;
use crate::symmetry::Symmetry;
use crate::{Board, Metric, Shape};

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
    /// For 3x3 without SIMD.
    pub(super) octal: Option<Box<Octal>>,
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
        let locator = Locator {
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
            octal: None,
        };
        match locator.isa {
            Isa::Scalar => locator.into_scalar(),
            #[allow(unreachable_patterns, reason = "some processors have no other")]
            _ => locator,
        }
    }

    pub fn into_scalar(self) -> Locator {
        let octal = || Octal::new(&self.symmetry, &self.index, &self.low);
        Locator {
            isa: Isa::Scalar,
            octal: (self.shape == Shape::EIGHT).then(octal),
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
