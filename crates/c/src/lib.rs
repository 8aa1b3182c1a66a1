//! The C library. The comments on its public items become `include/tilebase.h`.
//!
//! Every function has the same contract: a pointer is null, or valid for the length given; an
//! output overlaps no input; a table or a solver is open. Outputs may be uninitialized, so they
//! are written through raw pointers.
// The whole crate is a foreign interface, and the contract above is its safety section.
#![allow(unsafe_code, clippy::missing_safety_doc)]

// The header has the functions in this order.
pub mod status;

pub mod table;

pub mod solvable;

#[cfg(feature = "solver")]
pub mod solver;

mod moves;
mod pointer;
#[cfg(test)]
mod tests;
