//! Additive pattern databases: where an entry lies, how they are built, and how they are read.

mod build;
mod layout;
mod probe;

pub use self::build::{generate, memory};
pub use self::layout::Layout;
pub use self::probe::{Parts, Patterns, Probe};
