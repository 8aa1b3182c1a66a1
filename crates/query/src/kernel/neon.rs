//! The kernel for 64-bit Arm.

use std::arch::aarch64::*;

use super::batch::{self, Vector};
use super::locator::Locator;
use super::places::Places;

#[target_feature(enable = "neon")]
pub fn place(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    // SAFETY: this function runs only with NEON.
    unsafe { batch::place::<uint8x16_t>(locator, block, places) }
}

// Each body is an intrinsic or two, whose requirements are those that the trait states.
#[allow(unsafe_op_in_unsafe_fn)]
impl Vector for uint8x16_t {
    const BYTES: usize = 16;

    #[inline(always)]
    unsafe fn load_halves(at: *const u8, _stride: usize) -> Self {
        vld1q_u8(at)
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        vst1q_u8(to, self);
    }

    #[inline(always)]
    unsafe fn splat(byte: u8) -> Self {
        vdupq_n_u8(byte)
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self) -> (Self, Self) {
        (vzip1q_u8(self, other), vzip2q_u8(self, other))
    }

    #[inline(always)]
    unsafe fn lookup(self, table: &[u8; 16]) -> Self {
        vqtbl1q_u8(vld1q_u8(table.as_ptr()), self)
    }

    #[inline(always)]
    unsafe fn eq(self, other: Self) -> Self {
        vceqq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn gt(self, other: Self) -> Self {
        vcgtq_s8(vreinterpretq_s8_u8(self), vreinterpretq_s8_u8(other))
    }

    #[inline(always)]
    unsafe fn min(self, other: Self) -> Self {
        vminq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        vaddq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn sub(self, other: Self) -> Self {
        vsubq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn times(self, factor: u8) -> Self {
        vmulq_u8(self, vdupq_n_u8(factor))
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        vandq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        vorrq_u8(self, other)
    }

    #[inline(always)]
    unsafe fn select(self, yes: Self, no: Self) -> Self {
        vbslq_u8(self, yes, no)
    }

    #[inline(always)]
    unsafe fn all(self) -> bool {
        vminvq_u8(self) == u8::MAX
    }
}
