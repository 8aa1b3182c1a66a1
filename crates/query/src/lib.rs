//! Exact distances and optimal solutions for sliding-tile puzzles, looked up in a table.
//!
//! ```
//! use tilebase::{Board, Table};
//!
//! let goal: Board = "012/345/678".parse()?;
//! let table = Table::builtin(&goal)?;              // any 3x3 goal; no file, no set-up
//! let board: Board = "312/475/680".parse()?;
//! assert_eq!(table.distance(&board)?, Some(4));    // None: unsolvable
//! assert_eq!(table.solve(&board)?.map(|s| s.len()), Some(4));
//! # let cells = [board.cells(), &[0, 2, 1, 3, 4, 5, 6, 7, 8]].concat();
//! # let mut out = [0; 2];
//! table.distances(&cells, &mut out)?;              // &[u8], boards back to back -> &mut [i8], -1: unsolvable
//! # assert_eq!(out, [4, -1]);
//! # Ok::<(), tilebase::Error>(())
//! ```
//!
//! A [`Board`] lists its tiles row by row, with 0 for the blank. A [`Move`] names where the
//! **blank** goes. A [`Table`] answers for one goal. The 3x3 tables are built in; those of other
//! shapes up to 12 cells are files, which `tilebase generate` or the `tilebase-generator` crate
//! writes.
//!
//! # Features
//!
//! `mmap`, on by default, adds `Table::map`.

mod board;
mod descent;
mod downhill;
mod endings;
mod error;
mod fan;
mod file;
mod format;
mod goal;
mod index;
mod kernel;
mod labels;
mod level;
mod lookup;
mod moves;
mod order;
mod outline;
mod position;
mod remedy;
mod replay;
mod shape;
mod steps;
mod symmetry;
mod table;
mod target;
mod walk;

pub use board::Board;
pub use error::{Error, ErrorKind};
pub use goal::Goal;
pub use labels::Labels;
pub use moves::{Answer, Direction, Metric, Move, MoveSet, Solution};
pub use outline::Outline;
pub use position::Position;
pub use remedy::Remedy;
pub use replay::Replay;
pub use shape::Shape;
pub use table::Table;
pub use target::Target;
pub use walk::Solutions;

/// What the other tilebase crates need of the index and the format. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::file::TableFile;
    pub use crate::format::{Header, Kind};
    pub use crate::kernel::prefetch;
    pub use crate::order::{Jump, Order, Rotation};
    pub use crate::remedy::Setting;
    pub use crate::symmetry::Class;
}
