//! Which error each failure becomes, and its way out in the package's terms.

use std::fmt::Display;

use tilebase::{Board, ErrorKind, Remedy};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::Error as SolverError;

use crate::json::{Json, Written, object};

pub type Result<T> = std::result::Result<T, Error>;

/// The reader's flags, and the options that stand for them. Of two that start alike, the longer is first.
const OPTIONS: [(&str, &str); 9] = [
    ("--shape", "the option shape"),
    ("--goal-field", "goalField to readBoards"),
    ("--goal", "the option goal"),
    ("--board-field", "boardField to readBoards"),
    ("--header no", "{ header: false }"),
    ("--header yes or no", "the option header to readBoards"),
    ("--positions", "{ positions: true } to readBoards"),
    ("--pairs:", "pairs:"),
    ("--pairs", "{ pairs: true } to readBoards"),
];

pub struct Error(Box<Details>);

struct Details {
    class: &'static str,
    message: String,
    /// The properties that the class adds.
    fields: Option<Written>,
}

impl Error {
    pub fn new(class: &'static str, message: String, fields: Option<Written>) -> Error {
        Error(Box::new(Details {
            class,
            message,
            fields,
        }))
    }

    pub fn invalid(cause: impl Display) -> Error {
        Error::new("Error", cause.to_string(), None)
    }

    /// A failure of the work on `board`. A timeout has its best solution, in `style`.
    pub fn on(board: &Board, style: MoveStyle, error: SolverError) -> Error {
        let SolverError::Limit {
            lower_bound, best, ..
        } = &error
        else {
            return error.into();
        };
        let fields = object(&[
            ("lowerBound", lower_bound),
            ("upperBound", &best.as_ref().map(|best| best.len())),
            (
                "moves",
                &best.as_ref().map(|best| format_moves(board, best, style)),
            ),
        ]);
        Error::new("LimitError", error.worded(worded), Some(fields))
    }

    /// Says where bad input was found.
    pub fn at(mut self, place: &str) -> Error {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }
}

fn worded(remedy: &Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::RaiseTimeout => "raise timeout, which is in seconds, or make it Infinity",
        Remedy::LowerMaxNodes => "lower maxNodes, or use the algorithm idastar",
        Remedy::Regenerate => "fetch or generate it again",
        Remedy::Upgrade => "upgrade tilebase",
        _ => return None,
    };
    Some(words.to_owned())
}

/// A message of the reader, naming options in place of flags.
pub fn with_options(message: &dyn Display) -> String {
    (OPTIONS.iter()).fold(message.to_string(), |message, (flag, option)| {
        message.replace(flag, option)
    })
}

impl Json for Error {
    fn write(&self, out: &mut String) {
        let Details {
            class,
            message,
            fields,
        } = &*self.0;
        object(&[("name", class), ("message", message), ("fields", fields)]).write(out);
    }
}

impl From<tilebase::Error> for Error {
    fn from(error: tilebase::Error) -> Error {
        SolverError::Query(error).into()
    }
}

impl From<tilebase_notation::Error> for Error {
    fn from(error: tilebase_notation::Error) -> Error {
        Error::invalid(with_options(&error))
    }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Error {
        let class = match &error {
            SolverError::Query(error) if error.kind() != ErrorKind::InvalidInput => "TableError",
            _ => "Error",
        };
        Error::new(class, error.worded(worded), None)
    }
}
