//! Drawing boards.

use std::ffi::c_int;
use std::ptr::NonNull;

use tilebase::Board;
use tilebase_solver::random_boards;

use super::{Solver, timed};
use crate::pointer::{array, non_null};
use crate::status::{Failure, Status, guard};

/// Fills `boards`, which has room for `boards_len` tiles, with distinct boards back
/// to back. They are uniform among the solvable ones, and never the goal itself.
///
/// They are those of `tilebase scramble` with the same seed and count, on every
/// platform and in every release.
///
/// Thread-safe. It uses no table, and starts no thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_random_boards(
    solver: *const Solver,
    seed: u64,
    boards: *mut u8,
    boards_len: usize,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let Solver(solver) = non_null(solver, "solver")?.as_ref();
        let boards = array(boards, boards_len, "boards")?;
        let count = count_of(boards, solver.goal())?;
        for (row, board) in random_boards(solver.goal(), count, seed)?.enumerate() {
            put(boards, row, &board);
        }
        Ok(())
    })
}

/// Fills `boards` likewise with boards that are `nearest` to `furthest` moves from
/// the goal, both included. Unless `distances` is null, it gets the exact distance of
/// each. If there are too few such boards, that is TILEBASE_INVALID_INPUT.
///
/// They are those of `tilebase scramble --distance` with the same seed and count. Up
/// to 12 cells they are uniform, and the same in every release. Larger ones are found
/// by search, which gives TILEBASE_TIMEOUT after `timeout` seconds on one board.
///
/// Thread-safe. It may build a table, and start threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_scramble(
    solver: *const Solver,
    nearest: c_int,
    furthest: c_int,
    seed: u64,
    timeout: f64,
    boards: *mut u8,
    boards_len: usize,
    distances: *mut c_int,
) -> Status {
    // SAFETY: the caller vouches for the pointers, and for a distance for each board.
    guard(|| unsafe {
        let solver = timed(solver, timeout)?;
        let boards = array(boards, boards_len, "boards")?;
        let count = count_of(boards, solver.goal())?;
        if !(0..=furthest).contains(&nearest) {
            return Err(Failure::invalid(format!(
                "`nearest` must be from 0 to `furthest`, but they are {nearest} and {furthest}"
            )));
        }
        let scrambles = solver.scramble(nearest as u32..=furthest as u32, count, seed)?;
        for (row, scramble) in scrambles.iter().enumerate() {
            put(boards, row, &scramble.board);
            if !distances.is_null() {
                distances.add(row).write(scramble.distance as c_int);
            }
        }
        Ok(())
    })
}

/// How many boards fill `boards` exactly.
fn count_of(boards: NonNull<[u8]>, goal: &Board) -> Result<usize, Failure> {
    let (len, shape) = (boards.len(), goal.shape());
    if len % shape.cells() != 0 {
        return Err(Failure::invalid(format!(
            "`boards` has room for {len} tiles, which is not a whole number of {shape} boards"
        )));
    }
    Ok(len / shape.cells())
}

unsafe fn put(boards: NonNull<[u8]>, row: usize, board: &Board) {
    let tiles = board.cells();
    assert!((row + 1) * tiles.len() <= boards.len());
    // SAFETY: the caller vouches for the buffer, and the row is within it.
    unsafe {
        let start = boards.cast::<u8>().add(row * tiles.len());
        start.copy_from_nonoverlapping(NonNull::from(tiles).cast(), tiles.len());
    }
}
