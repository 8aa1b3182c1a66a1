//! `tilebase._native`: conversions between Python's values and the solver's, and nothing else.
//!
//! The public functions, with their defaults and documentation, are in `python/tilebase`.

mod arguments;
mod board;
mod error;
mod interrupt;
mod solver;
mod study;
mod table;
mod tables;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{Board, read_goal, read_problem};
    #[pymodule_export]
    use crate::solver::{Solver, picture};
    #[pymodule_export]
    use crate::study::{audit, grade, search};
    #[pymodule_export]
    use crate::table::Table;
    #[pymodule_export]
    use crate::tables::generate;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
