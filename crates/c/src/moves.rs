//! Moves as C holds them.

use std::ffi::c_char;

/// The blank going one or more cells in a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// 'D', 'L', 'R' or 'U'.
    pub direction: c_char,
    /// How many tiles slide: always 1 in the single metric.
    pub tiles: u8,
}

impl From<tilebase::Move> for Move {
    #[inline]
    fn from(step: tilebase::Move) -> Move {
        Move {
            direction: step.direction().letter() as c_char,
            tiles: step.tiles() as u8,
        }
    }
}
