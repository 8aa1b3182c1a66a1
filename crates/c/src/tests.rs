//! What needs no C compiler. `tests/*.c` try the header and the built libraries.

use std::ffi::{CStr, c_char};
use std::ptr;

use crate::moves::Move;
use crate::pointer::non_null;
use crate::status::Status::*;
use crate::status::{guard, tilebase_last_error};
use crate::table::*;

const LAST: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const TWO_AWAY: [u8; 9] = [1, 2, 3, 4, 0, 5, 7, 8, 6];

fn last_error() -> String {
    // SAFETY: it is a C string until this thread fails again.
    let text = unsafe { CStr::from_ptr(tilebase_last_error()) };
    text.to_string_lossy().into_owned()
}

#[test]
fn a_solution_is_written_whole_or_not_at_all() {
    let step = |direction: u8, tiles| Move {
        direction: direction as c_char,
        tiles,
    };
    let (mut table, mut moves, mut count) = (ptr::null_mut(), [step(0, 0); 3], 0);
    // SAFETY: every pointer is to a live local that is long enough.
    unsafe {
        let opened = tilebase_open_builtin(LAST.as_ptr(), 3, 3, &mut table);
        assert_eq!(opened, TILEBASE_OK);
        let mut solve = |capacity| {
            let (board, buffer) = (TWO_AWAY.as_ptr(), moves.as_mut_ptr());
            let status = tilebase_solve(table, board, 9, buffer, capacity, &mut count);
            (status, count, moves)
        };
        assert_eq!(solve(1), (TILEBASE_BUFFER_TOO_SMALL, 2, [step(0, 0); 3]));
        let solution = [step(b'R', 1), step(b'D', 1), step(0, 0)];
        assert_eq!(solve(2), (TILEBASE_OK, 2, solution));
        tilebase_close(table);
    }
}

#[test]
fn a_failed_open_leaves_null_and_names_the_file() {
    let mut table = ptr::dangling_mut();
    let path = c"no-such-folder/3x3.tbl".as_ptr();
    // SAFETY: every pointer is to a live local that is long enough.
    let status = unsafe { tilebase_open_file(path, LAST.as_ptr(), 3, 3, &mut table) };
    assert_eq!((status, table), (TILEBASE_IO, ptr::null_mut()));
    assert!(last_error().starts_with("no-such-folder/3x3.tbl: "));
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("a bug")), TILEBASE_INTERNAL);
    assert_eq!(last_error(), "internal error in tilebase");
}

#[test]
fn each_thread_has_its_own_last_error() {
    guard(|| non_null(ptr::null::<u8>(), "goal").map(drop));
    assert_eq!(std::thread::spawn(last_error).join().unwrap(), "");
    assert_eq!(last_error(), "`goal` is null");
}

#[test]
fn the_advice_for_a_shape_without_a_built_in_table_can_be_followed() {
    let advice = |rows: u8, cols: u8| {
        let (goal, mut table) = (Vec::from_iter(0..rows * cols), ptr::null_mut());
        // SAFETY: every pointer is to a live local that is long enough.
        let status =
            unsafe { tilebase_open_builtin(goal.as_ptr(), rows.into(), cols.into(), &mut table) };
        assert_eq!(status, TILEBASE_WRONG_TABLE);
        last_error()
    };
    assert!(advice(3, 4).contains("run: tilebase generate --shape 3x4 --goal first, and open"));
    assert!(advice(4, 4).contains("; search with tilebase_open_solver"));
    assert!(!advice(4, 4).contains("generate"));
}

#[cfg(feature = "solver")]
#[test]
fn a_solver_gives_a_solution_that_the_caller_frees() {
    use crate::solver::search::{tilebase_free_solution, tilebase_search};
    use crate::solver::{TILEBASE_SINGLE, tilebase_close_solver, tilebase_open_solver};

    let goal = Vec::from_iter((1..36).chain([0]));
    let board = Vec::from_iter((1..34).chain([0, 34, 35]));
    let (mut solver, mut solution) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: every pointer is to a live local that is long enough, or is the library's own.
    unsafe {
        let (folder, goal) = (ptr::null(), goal.as_ptr());
        let opened = tilebase_open_solver(folder, goal, 6, 6, TILEBASE_SINGLE, 1, &mut solver);
        assert_eq!(opened, TILEBASE_OK);
        let searched = tilebase_search(solver, board.as_ptr(), 36, 60.0, &mut solution);
        assert_eq!(searched, TILEBASE_OK);
        tilebase_close_solver(solver);
        assert_eq!(((*solution).length, (*solution).lower_bound), (2, 2));
        let right = Move::from(tilebase::Move::from(tilebase::Direction::Right));
        assert_eq!(*(*solution).moves.cast::<[Move; 2]>(), [right; 2]);
        tilebase_free_solution(solution);
    }
}
