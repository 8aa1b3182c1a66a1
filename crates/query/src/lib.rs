//! Exact distances and optimal solutions for sliding-tile puzzles.

mod board;
mod error;
mod goal;
mod moves;
mod shape;

pub use board::Board;
pub use error::{Error, ErrorKind};
pub use goal::Goal;
pub use moves::{Answer, Direction, Metric, Move, MoveSet, Solution};
pub use shape::Shape;
