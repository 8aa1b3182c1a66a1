//! The bytes of the three 3x3 tables in the single metric. Use them through
//! `tilebase::Table::builtin`.
//!
//! `tilebase generate --all --force --tables tables` writes the files anew.
#![no_std]
