//! What can go wrong in answering.

/// An error of the solver. Its message names the place, the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board does not fit, or a table is unreadable, damaged or for other goals.
    #[error(transparent)]
    Query(#[from] tilebase::Error),
    /// The shape has no such table, or the table could not be written.
    #[error(transparent)]
    Generator(tilebase_generator::Error),
    /// The request cannot be met, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// A table is missing, and generating was turned off.
    #[error("the table {name} has not been generated; run: {command}")]
    #[non_exhaustive]
    Missing {
        /// The table's file name.
        name: String,
        /// The shell command that generates it.
        command: String,
    },
    /// A search reached its limit before it found the answer.
    #[error("the search reached its limit; a solution needs at least {lower_bound} moves")]
    #[non_exhaustive]
    Limit {
        /// No solution is shorter than this. It is not the distance.
        lower_bound: u32,
    },
    /// A scramble ran out of time before it found a board so far from the goal.
    #[error(
        "found no board at distance {distance} within the timeout; allow more time, or ask for less"
    )]
    #[non_exhaustive]
    Unreached {
        /// The distance that was sought.
        distance: u32,
    },
    /// The heuristic under audit did not give a finite number for each board, for the reason given.
    #[error("{0}")]
    Heuristic(String),
    /// The progress callback said to stop.
    #[error("cancelled")]
    Cancelled,
}

impl From<tilebase_generator::Error> for Error {
    fn from(error: tilebase_generator::Error) -> Error {
        match error {
            tilebase_generator::Error::Table(error) => Error::Query(error),
            tilebase_generator::Error::Cancelled => Error::Cancelled,
            error => Error::Generator(error),
        }
    }
}
