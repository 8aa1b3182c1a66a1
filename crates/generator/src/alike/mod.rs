//! Tables in which tiles are alike: which tiles those are, where an entry lies, how the entries are
//! built, and how they are read.

mod build;
mod colouring;
mod probe;
mod ranks;
mod slides;

pub use self::build::{generate, memory};
pub use self::colouring::Colouring;
pub use self::probe::Alike;
pub use self::ranks::PackedRanks;
