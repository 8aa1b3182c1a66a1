//! Opening a solver, which answers on any shape.

pub mod scramble;
pub mod search;

use std::ffi::{c_char, c_int};
use std::num::NonZeroUsize;
use std::ptr;

use tilebase::Metric;
use tilebase_solver::{Control, Tables, timeout_of};

use crate::pointer::{self, non_null};
use crate::status::{Failure, Status, guard};

/// The metric in which a move slides one tile.
pub const TILEBASE_SINGLE: c_int = 0;
/// The metric in which a move slides any number of tiles of one row or column.
pub const TILEBASE_MULTI: c_int = 1;

/// Scrambles and solutions for one goal of any shape.
pub struct Solver(tilebase_solver::Solver);

/// Opens a solver for `goal`, which has `rows * cols` tiles, in the metric
/// TILEBASE_SINGLE or TILEBASE_MULTI. On failure `*solver` is set to null.
///
/// Opening is instant. A table is mapped or built by the first call that needs it,
/// and building does not count toward that call's timeout.
///
/// `folder` is where tables are found and saved, as by the command's `--tables`; one
/// that cannot be saved serves from memory. Nothing may write into a table there, or
/// truncate it, until the solver is closed. With null, tables stay in memory and no
/// file is written. TILEBASE_TABLES and TILEBASE_GOAL are never read.
///
/// A call works on at most `threads` threads: 0 is all cores, and 1 starts none.
/// None is kept between calls. Every function of a solver allocates.
///
/// Thread-safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_open_solver(
    folder: *const c_char,
    goal: *const u8,
    rows: usize,
    cols: usize,
    metric: c_int,
    threads: c_int,
    solver: *mut *mut Solver,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let solver = non_null(solver, "solver")?;
        solver.write(ptr::null_mut());
        let goal = pointer::goal(goal, rows, cols)?;
        let tables = tables_in(folder)?.control(control_of(threads)?);
        let opened = tilebase_solver::Solver::new(&goal, metric_of(metric)?, &tables)?;
        solver.write(Box::into_raw(Box::new(Solver(opened))));
        Ok(())
    })
}

/// Frees a solver and its tables, but not its solutions. It does nothing with null.
///
/// No other thread may be using the solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_close_solver(solver: *mut Solver) {
    if !solver.is_null() {
        // SAFETY: an open solver is a box that was leaked above, and the caller gives it up.
        drop(unsafe { Box::from_raw(solver) });
    }
}

/// A solver for one call, which shares the tables of the open one.
unsafe fn timed(solver: *const Solver, seconds: f64) -> Result<tilebase_solver::Solver, Failure> {
    // SAFETY: the caller vouches for the pointer.
    let Solver(solver) = unsafe { non_null(solver, "solver")?.as_ref() };
    let cause = || format!("`timeout` must be a number of seconds above 0, not {seconds}");
    let timeout = timeout_of(seconds).ok_or_else(|| Failure::invalid(cause()))?;
    Ok(solver.clone().timeout(timeout))
}

unsafe fn tables_in(folder: *const c_char) -> Result<Tables, Failure> {
    if folder.is_null() {
        return Ok(Tables::in_memory());
    }
    // SAFETY: the caller vouches for the pointer.
    let folder = unsafe { pointer::path(folder, "folder") }?;
    if folder.as_os_str().is_empty() {
        let cause = "`folder` is empty: name one, or pass null to keep tables in memory";
        return Err(Failure::invalid(cause.into()));
    }
    Ok(Tables::in_folder(folder))
}

fn control_of(threads: c_int) -> Result<Control, Failure> {
    match usize::try_from(threads).map(NonZeroUsize::new) {
        Ok(Some(threads)) => Ok(Control::new().threads(threads)),
        Ok(None) => Ok(Control::new()),
        Err(_) => Err(Failure::invalid(format!("`threads` cannot be {threads}"))),
    }
}

fn metric_of(metric: c_int) -> Result<Metric, Failure> {
    match metric {
        TILEBASE_SINGLE => Ok(Metric::Single),
        TILEBASE_MULTI => Ok(Metric::Multi),
        _ => Err(Failure::invalid(format!(
            "`metric` must be TILEBASE_SINGLE or TILEBASE_MULTI, not {metric}"
        ))),
    }
}
