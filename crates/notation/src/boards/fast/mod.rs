//! The fast path: records that are laid out like one that the general path has just read.
//!
//! The text from one board's `Rest` to the next is a period. If the reader's state is the same at
//! both ends, the same text with the tiles in another order, and other values in the fields that do
//! not matter, can only be another board. A plan reads such records without allocating. Anything
//! else stops the run and is left to the general path, so a plan accepts and never refuses.

mod layout;
mod steps;

pub(crate) use steps::{Example, Plan};
