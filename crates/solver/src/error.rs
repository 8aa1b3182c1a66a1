//! What can go wrong in answering.

use std::path::PathBuf;
use std::{fmt, io};

use tilebase::{ErrorKind, Metric, Remedy, Shape, Target};
use tilebase_generator::Error as Building;

use crate::Bounds;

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
    /// Some text could not be read.
    Notation(tilebase_notation::Error),
    /// No goal was given for a board other than 3x3, which alone has a default one.
    #[non_exhaustive]
    NoGoal {
        /// The shape of the board.
        shape: Shape,
        /// Whether the input has several boards, so that its goals may be among them.
        may_be_pairs: bool,
    },
    /// The request cannot be met on any host, for the reason given.
    Impossible(String),
    /// A table is missing, and generating was turned off.
    #[non_exhaustive]
    Missing {
        /// The table's file name.
        name: String,
        /// A goal that it serves.
        goal: Target,
        /// Its metric.
        metric: Metric,
        /// Whether it holds the databases of [partitions](crate::Tables::partitions) that were given.
        has_own_partitions: bool,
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
    /// The board is further than [the most](crate::Solver::distance_at_most) that was asked about.
    Beyond {
        /// No solution is shorter than this, which is above that most.
        lower_bound: u32,
    },
    /// A textbook search was refused the memory for more nodes.
    #[non_exhaustive]
    TooManyNodes {
        /// The nodes that it held.
        nodes: u64,
    },
    /// The system refused the memory to tell so many scrambles apart.
    #[non_exhaustive]
    TooManyBoards {
        /// The boards that were asked for.
        count: usize,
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
    /// The program of a user's heuristic printed nothing for too long.
    #[non_exhaustive]
    Silent {
        /// Which program, and how far it had come.
        cause: String,
        /// The last that it wrote to standard error, on lines of their own.
        last_words: String,
    },
    /// The progress callback said to stop.
    Cancelled,
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Error::Query(error) => error.kind(),
            Error::Notation(error) => error.kind(),
            Error::NoGoal { .. } => ErrorKind::NoGoal,
            Error::Missing { .. } => ErrorKind::WrongTable,
            Error::NoFolder | Error::Folder { .. } | Error::Generator(Building::Write { .. }) => {
                ErrorKind::Io
            }
            Error::Limit { .. } | Error::Beyond { .. } | Error::Unreached { .. } => {
                ErrorKind::Limit
            }
            Error::TooManyNodes { .. }
            | Error::TooManyBoards { .. }
            | Error::Generator(Building::Memory { .. }) => ErrorKind::Memory,
            Error::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::InvalidInput,
        }
    }

    /// The same error for an input of at least so many boards.
    #[doc(hidden)]
    #[must_use]
    pub fn among(self, boards: usize) -> Error {
        match self {
            Error::NoGoal { shape, .. } => Error::NoGoal {
                shape,
                may_be_pairs: boards > 1,
            },
            error => error,
        }
    }

    /// What a search had proved when it reached its limit.
    pub fn bounds(&self) -> Option<Bounds> {
        let (lower, best) = match self {
            Error::Limit { lower_bound, best } => (*lower_bound, best.as_ref()),
            Error::Beyond { lower_bound } => (*lower_bound, None),
            _ => return None,
        };
        let upper = best.map(|best| best.len() as u32);
        Some(Bounds { lower, upper })
    }

    /// The message without its remedy: the place and the cause.
    pub fn cause(&self) -> String {
        match self {
            Error::Query(error) => error.cause(),
            Error::Generator(error) => error.to_string(),
            Error::Notation(error) => error.placed_cause(),
            Error::NoGoal { shape, .. } => {
                format!("no goal was given, and two goals are in common use for {shape} puzzles")
            }
            Error::TooManyBoards { count } => {
                format!("there is no memory to draw {count} distinct boards; ask for fewer")
            }
            Error::Impossible(cause) | Error::Heuristic(cause) | Error::Silent { cause, .. } => {
                cause.clone()
            }
            Error::Missing { name, .. } => format!("the table {name} has not been generated"),
            Error::NoFolder => "there is no folder for tables".to_owned(),
            Error::Folder { path, cause } => {
                format!("{}: cannot read the folder: {cause}", path.display())
            }
            Error::Limit { lower_bound, .. } | Error::Beyond { lower_bound } => format!(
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
            Error::Notation(error) => error.remedy(),
            &Error::NoGoal {
                shape,
                may_be_pairs,
            } => Some(Remedy::ChooseGoal {
                shape,
                may_be_pairs,
            }),
            Error::Missing {
                has_own_partitions: true,
                ..
            } => Some(Remedy::GeneratePartitions),
            Error::Missing { goal, metric, .. } => Some(Remedy::Generate(goal.clone(), *metric)),
            Error::NoFolder | Error::Folder { .. } => Some(Remedy::NameFolder),
            Error::Generator(Building::Write { .. }) => Some(Remedy::NameFolder),
            Error::Limit { .. } | Error::Unreached { .. } | Error::Silent { .. } => {
                Some(Remedy::RaiseTimeout)
            }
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
            message = format!("{message}; {advice}");
        }
        if let Error::Silent { last_words, .. } = self {
            message += last_words;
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

impl From<tilebase_notation::Error> for Error {
    fn from(error: tilebase_notation::Error) -> Error {
        Error::Notation(error)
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
