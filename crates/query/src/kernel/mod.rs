//! From a user's board to its place in the table, by the fastest code that this processor runs.
//!
//! `scalar` is the reference. Every other kernel must give what it gives, and runs the same tests.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod batch;
#[cfg(target_arch = "x86_64")]
mod eight;
#[cfg(target_arch = "x86_64")]
mod fans;
mod locator;
#[cfg(target_arch = "aarch64")]
mod neon;
mod octal;
mod places;
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

#[cfg(target_arch = "x86_64")]
pub(crate) use self::eight::Eight;
use self::locator::Isa;
pub(crate) use self::locator::Locator;
pub(crate) use self::places::{Entries, LANES, Places, block_len};
use crate::Board;
use crate::index::Node;

impl Locator {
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

    /// Finds the [`LANES`] boards that start `block`, which is [`block_len`] long. Returns false,
    /// with nonsense in `places`, if any is not a valid board.
    #[inline]
    pub fn place(&self, block: &[u8], places: &mut Places) -> bool {
        match self.isa {
            Isa::Scalar => match &self.octal {
                Some(octal) => octal.place(block, places),
                None => scalar::place(self, block, places),
            },
            // SAFETY: `Isa::Avx2` proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe { avx2::place(self, block, places) },
            // SAFETY: `Isa::Neon` proves that the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            Isa::Neon => unsafe { neon::place(self, block, places) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Isa::Simd128 => simd128::place(self, block, places),
        }
    }

    /// The fans for the vector kernel, if this locator uses AVX2.
    #[cfg(target_arch = "x86_64")]
    pub fn fans<const UPRIGHT: usize>(
        &self,
        plain: &[crate::fan::Fan; 16],
    ) -> Option<fans::Fans<UPRIGHT>> {
        // SAFETY: `Isa::Avx2` proves that the processor has AVX2.
        matches!(self.isa, Isa::Avx2).then(|| unsafe { fans::Fans::new(plain, self.shape.cells()) })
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
