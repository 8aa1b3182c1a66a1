//! Solvability, which needs neither a table nor a solver.

use std::ffi::c_int;

use crate::pointer::{self, non_null};
use crate::status::{Status, guard};

/// Sets `*solvable` to 1 if moves can turn a board of `board_len` tiles into `goal`,
/// which has `rows * cols`, and otherwise to 0. It takes any shape, and no table.
///
/// Thread-safe. Up to 16 cells it allocates only on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_is_solvable(
    goal: *const u8,
    rows: usize,
    cols: usize,
    board: *const u8,
    board_len: usize,
    solvable: *mut c_int,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let goal = pointer::goal(goal, rows, cols)?;
        let board = pointer::board(board, board_len, &goal)?;
        non_null(solvable, "solvable")?.write(board.can_reach(&goal).into());
        Ok(())
    })
}
