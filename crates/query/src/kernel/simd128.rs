//! The kernel for WebAssembly with SIMD. The tests of the JavaScript package run it.

use std::arch::wasm32::*;

use super::batch::{self, Vector};
use super::locator::Locator;
use super::places::Places;

pub fn place(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    // SAFETY: this module is compiled only with `simd128`.
    unsafe { batch::place::<v128>(locator, block, places) }
}

// Each body is an intrinsic or two, whose requirements are those that the trait states.
#[allow(unsafe_op_in_unsafe_fn)]
impl Vector for v128 {
    const BYTES: usize = 16;

    #[inline(always)]
    unsafe fn load_halves(at: *const u8, _stride: usize) -> Self {
        v128_load(at.cast())
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        v128_store(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        u8x16_splat(byte)
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self) -> (Self, Self) {
        (
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(self, other),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                self, other,
            ),
        )
    }

    #[inline(always)]
    unsafe fn lookup(self, table: &[u8; 16]) -> Self {
        u8x16_swizzle(v128_load(table.as_ptr().cast()), self)
    }

    #[inline(always)]
    unsafe fn eq(self, other: Self) -> Self {
        u8x16_eq(self, other)
    }

    #[inline(always)]
    unsafe fn gt(self, other: Self) -> Self {
        i8x16_gt(self, other)
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        u8x16_min(self, other)
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        u8x16_add(self, other)
    }

    #[inline(always)]
    unsafe fn sub(self, other: Self) -> Self {
        u8x16_sub(self, other)
    }

    #[inline(always)]
    unsafe fn times(self, factor: u8) -> Self {
        // No product overflows its byte, so two can be multiplied as one.
        u16x8_mul(self, u16x8_splat(factor.into()))
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        v128_and(self, other)
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        v128_or(self, other)
    }

    #[inline(always)]
    unsafe fn select(self, yes: Self, no: Self) -> Self {
        v128_bitselect(yes, no, self)
    }

    #[inline(always)]
    unsafe fn all(self) -> bool {
        u8x16_all_true(self)
    }
}
