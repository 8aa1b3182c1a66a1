//! What can go wrong in answering.

use std::path::PathBuf;
use std::{fmt, io};

use tilebase::Remedy;

/// What the cause of [`Error::Heuristic`] says of a program that was silent for too long.
pub(crate) const SILENT: &str = "timed out: it printed no line";

/// An error of the solver. Its message names the place, the cause and the way out.
///
/// A program with flags or buttons of its own can say the way out in those terms:
///
/// ```
/// use std::time::Duration;
/// use tilebase::{Goal, Metric, Remedy};
/// use tilebase_solver::{Solver, Tables};
///
/// let goal = Goal::Last.board("5x5".parse()?)?;
/// let solver = Solver::new(&goal, Metric::Single, &Tables::new())?.timeout(Duration::ZERO);
/// let error = solver.scramble(90..=90, 1, 0).unwrap_err();
/// let message = error.worded(|remedy| match remedy {
///     Remedy::RaiseTimeout => Some("choose a longer wait in Settings".to_owned()),
///     _ => None,
/// });
/// assert_eq!(
///     message,
///     "found no board at distance 90 within the timeout; choose a longer wait in Settings"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A board does not fit, or a table is unreadable, damaged or for other goals.
    Query(tilebase::Error),
    /// The shape has no such table, or the table could not be built or written.
    Generator(tilebase_generator::Error),
    /// The request cannot be met on any host, for the reason given.
    Impossible(String),
    /// A table is missing, and generating was turned off.
    #[non_exhaustive]
    Missing {
        /// The table's file name.
        name: String,
        /// The shell command that generates it.
        command: String,
    },
    /// There is no folder for tables: none was named, and the user has no cache folder.
    NoFolder,
    /// The tables folder could not be read.
    #[non_exhaustive]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A search reached its limit before it found the answer.
    #[non_exhaustive]
    Limit {
        /// No solution is shorter than this. It is not the distance.
        lower_bound: u32,
        /// The shortest solution known, which is not proved optimal. A query about one board gives
        /// one; grading gives the answer itself.
        best: Option<tilebase::Solution>,
    },
    /// A textbook search was refused the memory for more nodes.
    #[non_exhaustive]
    TooManyNodes {
        /// The nodes that it held.
        nodes: u64,
    },
    /// A scramble ran out of time before it found a board so far from the goal.
    #[non_exhaustive]
    Unreached {
        /// The distance that was sought.
        distance: u32,
    },
    /// One of the moves that were given cannot be made.
    #[non_exhaustive]
    IllegalMove {
        /// Which, from 1.
        number: usize,
        /// Why not, with the board that it was tried on.
        cause: String,
    },
    /// The moves that were given as a solution do not reach the goal.
    #[non_exhaustive]
    Unfinished {
        /// The board that they reach.
        end: tilebase::Board,
    },
    /// A user's heuristic did not give a finite number for each board, for the reason given.
    Heuristic(String),
    /// The progress callback said to stop.
    Cancelled,
}

impl Error {
    /// The message without its remedy: the place and the cause.
    pub fn cause(&self) -> String {
        match self {
            Error::Query(error) => error.cause(),
            Error::Generator(error) => error.to_string(),
            Error::Impossible(cause) | Error::Heuristic(cause) => cause.clone(),
            Error::Missing { name, .. } => format!("the table {name} has not been generated"),
            Error::NoFolder => "there is no folder for tables".to_owned(),
            Error::Folder { path, cause } => {
                format!("{}: cannot read the folder: {cause}", path.display())
            }
            Error::Limit { lower_bound, .. } => format!(
                "the search reached its limit; a solution needs at least {lower_bound} moves"
            ),
            Error::TooManyNodes { nodes } => {
                format!("there is no memory for more than {nodes} nodes")
            }
            Error::Unreached { distance } => {
                format!("found no board at distance {distance} within the timeout")
            }
            Error::IllegalMove { number, cause } => format!("move {number} is illegal: {cause}"),
            Error::Unfinished { end } => format!("the moves end at {end}, which is not the goal"),
            Error::Cancelled => "cancelled".to_owned(),
        }
    }

    /// The way out, if it takes more than mending the request that the cause names.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Query(error) => error.remedy(),
            Error::Missing { command, .. } => Some(Remedy::Generate(command.clone())),
            Error::NoFolder | Error::Folder { .. } => Some(Remedy::NameFolder),
            Error::Generator(tilebase_generator::Error::Write { .. }) => Some(Remedy::NameFolder),
            Error::Limit { .. } | Error::Unreached { .. } => Some(Remedy::RaiseTimeout),
            Error::Heuristic(cause) if cause.contains(SILENT) => Some(Remedy::RaiseTimeout),
            Error::TooManyNodes { .. } => Some(Remedy::LowerMaxNodes),
            _ => None,
        }
    }

    /// The whole message, with the remedy as `word` puts it. Where that gives `None`, the remedy
    /// keeps its own words.
    pub fn worded(&self, word: impl FnOnce(&Remedy) -> Option<String>) -> String {
        let mut message = self.cause();
        if let Some(remedy) = self.remedy() {
            let advice = word(&remedy).unwrap_or_else(|| remedy.to_string());
            // What a program printed last is quoted on lines of its own, below the advice.
            let quote = matches!(self, Error::Heuristic(_)).then(|| message.find('\n'));
            let end = quote.flatten().unwrap_or(message.len());
            message.insert_str(end, &format!("; {advice}"));
        }
        message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

impl std::error::Error for Error {}

impl From<tilebase::Error> for Error {
    fn from(error: tilebase::Error) -> Error {
        Error::Query(error)
    }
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
