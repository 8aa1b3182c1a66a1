#![doc = include_str!("library.md")]

#[doc = include_str!("near.md")]
pub mod near {}

#[doc = include_str!("partial.md")]
pub mod partial {}

#[doc = include_str!("../README.md")]
pub mod readme {}

#[doc = include_str!("../crates/query/README.md")]
pub mod query_readme {}

#[doc = include_str!("../crates/solver/README.md")]
pub mod solver_readme {}

#[doc = include_str!("../crates/notation/README.md")]
pub mod notation_readme {}

#[doc = include_str!("labels.md")]
pub mod labels {}
