//! The bytes of the three 3x3 tables in the single metric. Use them through
//! `tilebase::Table::builtin`.
//!
//! `tilebase generate --all --force --tables tables` writes the files anew.
#![no_std]

/// For goals with the blank in a corner.
pub static CORNER: &[u8] = include_bytes!("3x3-single-0.tbl");
/// For goals with the blank on an edge.
pub static EDGE: &[u8] = include_bytes!("3x3-single-1.tbl");
/// For goals with the blank in the centre.
pub static CENTRE: &[u8] = include_bytes!("3x3-single-4.tbl");
