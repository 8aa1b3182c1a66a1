//! Solves boards.
