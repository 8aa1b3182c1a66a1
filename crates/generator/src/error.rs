//! What can go wrong in building, writing or proving a table.

use std::io;
use std::path::PathBuf;

use tilebase::{Metric, Shape, Target};

/// An error of the generator.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No table exists for this shape and metric.
    #[error(
        "there is no table for {shape} in the {metric} metric: {}",
        Error::SHAPES
    )]
    #[non_exhaustive]
    Unsupported {
        /// The shape that was asked for.
        shape: Shape,
        /// The metric that was asked for.
        metric: Metric,
    },
    /// A partial goal has no table of its own.
    #[error("there is no table for the goal {goal} on {}: {reason}", goal.shape())]
    #[non_exhaustive]
    NoTableForGoal {
        /// The goal that was asked for.
        goal: Target,
        /// Why not, and what answers for it instead.
        reason: String,
    },
    /// Partitions are malformed, do not suit the goal or are too large, for the reason given.
    #[error("{0}")]
    Partition(String),
    /// The system refused the memory to build a table.
    #[error(
        "building the table needs {} MB of memory, which the system refused; \
         allow more, or copy the table from a machine that has it",
        needed.div_ceil(1_000_000)
    )]
    #[non_exhaustive]
    Memory {
        /// The most bytes that building it takes.
        needed: u64,
    },
    /// The progress callback said to stop.
    #[error("cancelled")]
    Cancelled,
    /// A file or folder could not be written.
    #[error("{}: cannot write: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A table is unreadable, damaged or wrong.
    #[error(transparent)]
    Table(#[from] tilebase::Error),
}

impl Error {
    const SHAPES: &str = "2x2, 2x3, 2x4, 2x5, 2x6, 3x3, 3x4 and their transposes have complete tables \
        in both metrics, shapes of 13 to 25 cells have pattern databases in the single metric, \
        and 4x4 has a table for the multi metric";
}
