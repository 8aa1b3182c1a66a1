//! Builds [`tilebase`] tables, writes them safely, and proves them.
//!
//! ```
//! use tilebase::{Goal, Metric, Table};
//! use tilebase_generator::{Control, Spec};
//!
//! let goal = Goal::Last.board("2x3".parse()?)?;
//! let generated = Spec::new(&goal, Metric::Single)?.generate(&Control::new())?;
//! let table = Table::from_bytes(generated.into_bytes(), &goal)?;
//! assert_eq!(table.distance(&"412/503".parse()?)?, Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To put a table on disk, pass it to `Folder::write`. A table is the same bytes on every
//! machine and with any number of threads.
//!
//! # Features
//!
//! `os`, on by default, adds `Folder` and threads. Turn it off for wasm32-unknown-unknown.

mod alike;
mod bfs;
mod control;
mod error;
#[cfg(feature = "os")]
mod folder;
mod memory;
mod pack;
mod patterns;
mod proof;
mod shuffle;
mod source;
mod spec;
mod workers;

pub use control::{Control, Progress, Task};
pub use error::Error;
#[cfg(feature = "os")]
pub use folder::Folder;
pub use patterns::drawing::Partition;
pub use proof::verify;
pub use spec::{Generated, Spec, complete_table};

/// What the solver needs to read pattern databases and tables of alike tiles. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::alike::{Alike, Colouring, PackedRanks};
    pub use crate::memory::{Zeroed, has_room};
    pub use crate::patterns::{Lookups, Part, Parts, Patterns};
    pub use crate::proof::verify_file;
    pub use crate::source::Source;
}
