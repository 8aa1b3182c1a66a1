//! Lookups in a table of every board.

use std::ffi::{c_char, c_int};
use std::ptr::{self, NonNull};

use tilebase::Board;

use crate::moves::Move;
use crate::pointer::{self, array, non_null};
use crate::status::{Failure, Status, guard};

/// A buffer of this many moves holds any solution from a table, and any list of
/// best moves.
pub const TILEBASE_MAX_MOVES: usize = 128;

/// The exact distance of every board from one goal.
pub struct Table(tilebase::Table);

/// Opens the built-in table for any 3x3 goal, in the single metric. `goal` has
/// `rows * cols` tiles. On failure `*table` is set to null.
///
/// Thread-safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_open_builtin(
    goal: *const u8,
    rows: usize,
    cols: usize,
    table: *mut *mut Table,
) -> Status {
    let builtin = |goal: &Board| Ok(tilebase::Table::builtin(goal)?);
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe { open(goal, rows, cols, table, builtin) })
}

/// Maps a file from `tilebase generate`, whose metric it takes. `goal` has
/// `rows * cols` tiles. On failure `*table` is set to null.
///
/// Nothing may write to the file or truncate it until the table is closed.
/// Deleting it, or generating it again, is safe, though Windows may refuse.
///
/// Thread-safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_open_file(
    path: *const c_char,
    goal: *const u8,
    rows: usize,
    cols: usize,
    table: *mut *mut Table,
) -> Status {
    // SAFETY: the caller vouches for the path, and that the file does not change.
    let map =
        |goal: &Board| Ok(unsafe { tilebase::Table::map(pointer::path(path, "path")?, goal) }?);
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe { open(goal, rows, cols, table, map) })
}

/// Frees a table. Like `free`, it does nothing with null.
///
/// No other thread may be using the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_close(table: *mut Table) {
    if !table.is_null() {
        // SAFETY: an open table is a box that `open` leaked, and the caller gives it up.
        drop(unsafe { Box::from_raw(table) });
    }
}

/// Sets `*distance` to the fewest moves from a board of `board_len` tiles to the
/// goal, or to -1 if it is unsolvable.
///
/// Thread-safe. It allocates only on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_distance(
    table: *const Table,
    board: *const u8,
    board_len: usize,
    distance: *mut c_int,
) -> Status {
    guard(|| {
        // SAFETY: the caller vouches for the pointers.
        let (table, board) = unsafe { query(table, board, board_len) }?;
        let found = table.distance(&board)?.map_or(-1, |moves| moves as c_int);
        // SAFETY: likewise.
        unsafe { non_null(distance, "distance")?.write(found) };
        Ok(())
    })
}

/// Writes the distances of `count` boards, -1 for an unsolvable one. `boards` has
/// them back to back, `boards_len` tiles in all, and must not overlap `distances`.
/// An array of length 0 may be null.
///
/// A bad board fails the call: the message names its row, from 0, and the
/// contents of `distances` mean nothing.
///
/// Thread-safe. It allocates only on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_distances(
    table: *const Table,
    boards: *const u8,
    boards_len: usize,
    distances: *mut i8,
    count: usize,
) -> Status {
    guard(|| {
        let table = non_null(table, "table")?;
        let boards = array(boards, boards_len, "boards")?;
        let mut distances = array(distances, count, "distances")?;
        // SAFETY: the caller vouches for the pointers, and the output is initialized before it
        // becomes a slice.
        unsafe {
            distances.cast::<i8>().write_bytes(0, count);
            Ok((table.as_ref().0).distances(boards.as_ref(), distances.as_mut())?)
        }
    })
}

/// Writes every move that starts an optimal solution, in the order D, L, R, U,
/// and sets `*count` to their number: 0 at the goal and for an unsolvable board.
///
/// If more than `capacity` are found, it sets `*count`, writes no move and
/// returns TILEBASE_BUFFER_TOO_SMALL. `moves` may be null if `capacity` is 0.
///
/// Thread-safe. It allocates only on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_best_moves(
    table: *const Table,
    board: *const u8,
    board_len: usize,
    moves: *mut Move,
    capacity: usize,
    count: *mut c_int,
) -> Status {
    guard(|| {
        let (moves, count) = (array(moves, capacity, "moves")?, non_null(count, "count")?);
        // SAFETY: the caller vouches for the pointers.
        unsafe {
            let (table, board) = query(table, board, board_len)?;
            let best = table.best_moves(&board)?;
            count.write(best.len() as c_int);
            fill(moves, best.iter())
        }
    })
}

/// Writes the alphabetically first optimal solution, and sets `*count` to its
/// number of moves, or to -1 if the board is unsolvable.
///
/// If it is longer than `capacity`, it sets `*count`, writes no move and returns
/// TILEBASE_BUFFER_TOO_SMALL. `moves` may be null if `capacity` is 0.
///
/// Thread-safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_solve(
    table: *const Table,
    board: *const u8,
    board_len: usize,
    moves: *mut Move,
    capacity: usize,
    count: *mut c_int,
) -> Status {
    guard(|| {
        let (moves, count) = (array(moves, capacity, "moves")?, non_null(count, "count")?);
        // SAFETY: the caller vouches for the pointers.
        unsafe {
            let (table, board) = query(table, board, board_len)?;
            let solution = table.solve(&board)?;
            count.write(solution.as_ref().map_or(-1, |steps| steps.len() as c_int));
            fill(moves, solution.iter().flatten().copied())
        }
    })
}

unsafe fn open(
    goal: *const u8,
    rows: usize,
    cols: usize,
    table: *mut *mut Table,
    source: impl FnOnce(&Board) -> Result<tilebase::Table, Failure>,
) -> Result<(), Failure> {
    let table = non_null(table, "table")?;
    // SAFETY: the caller vouches for the pointers, and for `rows * cols` tiles.
    unsafe {
        table.write(ptr::null_mut());
        let goal = pointer::goal(goal, rows, cols)?;
        let opened = source(&goal)?;
        // The first 3x3 solution allocates what later ones share, and a query must keep nothing.
        if goal.cells().len() == 9 {
            let _ = opened.solve(&goal);
        }
        table.write(Box::into_raw(Box::new(Table(opened))));
    }
    Ok(())
}

/// The table and the board that a query is about.
#[inline]
unsafe fn query<'a>(
    table: *const Table,
    board: *const u8,
    board_len: usize,
) -> Result<(&'a tilebase::Table, Board), Failure> {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let Table(table) = non_null(table, "table")?.as_ref();
        Ok((table, pointer::board(board, board_len, table.goal())?))
    }
}

/// Writes all of `moves` or none, so that half a solution is never mistaken for a whole one.
unsafe fn fill(
    buffer: NonNull<[Move]>,
    moves: impl Iterator<Item = tilebase::Move> + Clone,
) -> Result<(), Failure> {
    let (needed, capacity) = (moves.clone().count(), buffer.len());
    if needed > capacity {
        let cause = format!("`moves` has room for {capacity}, but needs room for {needed}");
        return Err(Failure(Status::TILEBASE_BUFFER_TOO_SMALL, cause));
    }
    for (position, step) in moves.enumerate() {
        // SAFETY: the caller vouches for the buffer, and `position` is below its length.
        unsafe { buffer.cast().add(position).write(Move::from(step)) };
    }
    Ok(())
}
