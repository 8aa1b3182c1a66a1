//! Builds tables.
