//! Who answers for a goal: the solver's front door, or in the light entry a bare table.

#[cfg(feature = "full")]
mod full;
#[cfg(not(feature = "full"))]
mod light;

#[cfg(feature = "full")]
pub use self::full::{Solver, hand_over, solver, store, tables, timeout};
#[cfg(not(feature = "full"))]
pub use self::light::{Solver, solver};

/// What is wanted of a solver.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Answers, which a search gives as well as a table.
    Answers,
    /// The complete table, where the shape has one.
    Table,
}
