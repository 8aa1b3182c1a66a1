//! From a user's board to its place in the table, by the fastest code that this processor runs.
//!
//! `scalar` is the reference. Every other kernel must give what it gives, and runs the same tests.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod batch;
#[cfg(target_arch = "x86_64")]
mod eight;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

#[cfg(target_arch = "x86_64")]
pub(crate) use self::eight::Eight;
use crate::index::{Index, MAX_CELLS, Node};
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
}

/// A variant exists only on a processor that can run it.
#[derive(Clone, Copy, Debug)]
enum Isa {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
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
    shape: Shape,
    /// For each of the user's blank cells, the user's cells in canonical order, from the last tile
    /// backward; then `0x80`, for which a byte shuffle gives zero.
    backward: [[u8; 16]; 16],
    isa: Isa,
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

    /// The canonical twin of a board of the goal's shape, or `None` if it is unsolvable.
    #[inline]
    pub fn node(&self, board: &Board) -> Option<Node> {
        let order = match self.isa {
            // SAFETY: `Isa::Avx2` proves that the processor has AVX2 and POPCNT.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe { avx2::rank(self, board) },
            _ => scalar::rank(self, board.padded(), board.blank()),
        };
        let (node, solvable) = self.judge(order, board.blank());
        solvable.then_some(node)
    }

    /// The node for an order and the user's blank cell, and whether it is solvable.
    #[inline]
    fn judge(&self, (rank, inversions): (u32, u32), blank: usize) -> (Node, bool) {
        let blank = self.symmetry.cell[blank % 16] % 16;
        (
            Node { rank, blank },
            inversions % 2 == self.index.parity(blank.into()),
        )
    }

    /// Finds the [`LANES`] boards that start `block`, which is [`block_len`] long. Returns false,
    /// with nonsense in `places`, if any is not a valid board.
    #[inline]
    pub fn place(&self, block: &[u8], places: &mut Places) -> bool {
        match self.isa {
            Isa::Scalar => scalar::place(self, block, places),
            // SAFETY: `Isa::Avx2` proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe { avx2::place(self, block, places) },
            // SAFETY: `Isa::Neon` proves that the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            Isa::Neon => unsafe { neon::place(self, block, places) },
        }
    }

    /// The distances at `places`, from entries of `bits` bits that are to be shifted by `scale`.
    #[inline]
    pub fn gather(&self, entries: Entries<'_>, places: &Places, out: &mut [i8; LANES]) {
        match self.isa {
            // SAFETY: `Isa::Avx2` proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe { avx2::gather(entries, places, out) },
            _ => scalar::gather(entries, places, out),
        }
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

/// Asks for the cache line of `bytes[offset]`, where the processor has a way to.
#[inline]
pub fn prefetch(bytes: &[u8], offset: usize) {
    let address = bytes.as_ptr().wrapping_add(offset);
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: a prefetch of any address is harmless, and changes no register or memory.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
