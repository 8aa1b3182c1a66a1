#![doc = include_str!("library.md")]

#[doc = include_str!("near.md")]
pub mod near {}

#[doc = include_str!("partial.md")]
pub mod partial {}

#[doc = include_str!("../README.md")]
pub mod readme {}
