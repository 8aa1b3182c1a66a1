//! Additive pattern databases: which there are, where an entry lies, how they are built, and how
//! they are read.

mod build;
pub mod drawing;
mod entries;
mod layout;
mod lookups;
pub mod partitions;
mod probe;
mod slide;
mod slots;
#[cfg(test)]
mod tests;

pub use self::build::{generate, memory};
pub use self::layout::{Layout, distinct};
pub use self::lookups::Lookups;
pub use self::probe::{Parts, Patterns};
pub use self::slide::Part;
