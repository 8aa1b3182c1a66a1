//! `tilebase._native`: conversions between Python's values and the solver's, and nothing else.
//!
//! The public functions, with their defaults and documentation, are in `python/tilebase`.

mod advice;
mod arguments;
mod array;
mod audit;
mod batch;
mod board;
mod episodes;
mod error;
mod heuristic;
mod interrupt;
mod log;
mod reading;
mod records;
mod search;
mod solver;
mod study;
mod table;
mod tables;

// A fork must never find a lock held, and only the GIL ensures that: see `tables`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::audit::audit;
    #[pymodule_export]
    use crate::batch::{best_moves, distances, heuristic, read_batch_target, read_rows, step};
    #[pymodule_export]
    use crate::board::{
        Board, Target, read_board, read_goal, read_lone_target, read_problem, read_target,
    };
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::reading::read_boards;
    #[pymodule_export]
    use crate::search::{expanded_range, search};
    #[pymodule_export]
    use crate::solver::{Solver, apply, generate, picture};
    #[pymodule_export]
    use crate::study::{estimate, grade};
    #[pymodule_export]
    use crate::table::Table;

    /// Runs the `tilebase` command.
    #[pyo3::pyfunction]
    fn command(arguments: Vec<std::ffi::OsString>) -> u8 {
        tilebase_cli::run(&arguments)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const TIMEOUT: f64 = tilebase_solver::Solver::DEFAULT_TIMEOUT.as_secs_f64();
    #[pymodule_export]
    const EFFORT: u8 = tilebase_solver::Effort::DEFAULT.get();
    #[pymodule_export]
    const SAMPLE: usize = tilebase_solver::Audit::DEFAULT_SAMPLE;
}
