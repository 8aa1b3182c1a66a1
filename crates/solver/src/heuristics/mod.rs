//! Estimates of the moves that remain: the built-in ones, and a user's own.

pub(crate) mod built_in;
pub(crate) mod estimate;
pub(crate) mod euclidean;
pub(crate) mod homes;
#[cfg(feature = "os")]
pub(crate) mod program;
mod walking;
