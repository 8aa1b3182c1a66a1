//! Which error each failure becomes, and its way out in the package's terms.

use std::fmt::Display;

use tilebase::__private::Setting;
use tilebase::{Board, ErrorKind, Remedy};
use tilebase_notation::MoveStyle;
use tilebase_solver::Error as SolverError;
use tilebase_solver::records::{self, Record};

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error(Box<Details>);

struct Details {
    class: &'static str,
    message: String,
    /// The properties that the class adds.
    fields: Option<Record>,
}

impl Error {
    pub fn new(class: &'static str, message: String, fields: Option<Record>) -> Error {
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
        let (lower_bound, best) = match &error {
            SolverError::Limit {
                lower_bound, best, ..
            } => (lower_bound, best.as_ref()),
            SolverError::Beyond { lower_bound } => (lower_bound, None),
            _ => return error.into(),
        };
        let fields = records::limit(board, *lower_bound, best, style);
        Error::new("LimitError", error.worded(worded), Some(fields))
    }

    /// Says where bad input was found.
    pub fn at(mut self, place: &str) -> Error {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    pub fn into_record(self) -> Record {
        let Details {
            class,
            message,
            fields,
        } = *self.0;
        Record::new()
            .with("name", class)
            .with("message", message)
            .with("fields", fields)
    }
}

/// A remedy in terms of options.
pub fn worded(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Regenerate => "fetch or generate it again".into(),
        Remedy::Upgrade => "upgrade tilebase-puzzle".into(),
        _ => remedy.naming(option),
    })
}

fn option(setting: Setting) -> &'static str {
    match setting {
        Setting::Goal => "the option goal",
        Setting::GoalFirst => "{ goal: \"first\" }",
        Setting::GoalLast => "{ goal: \"last\" }",
        Setting::Shape => "the option shape",
        Setting::Pairs => "the reading option pairs",
        Setting::Positions => "the reading option positions",
        Setting::Header => "the reading option header",
        Setting::BoardField => "the reading option boardField",
        Setting::GoalField => "the reading option goalField",
        Setting::Timeout => "timeout, which is in seconds, or make it Infinity",
        Setting::MaxNodes => "maxNodes",
        // The package reads no files, and grades one answer at a time.
        Setting::MovesField | Setting::Encoding | Setting::Tables => "the command",
    }
}

impl From<tilebase::Error> for Error {
    fn from(error: tilebase::Error) -> Error {
        SolverError::Query(error).into()
    }
}

impl From<tilebase_notation::Error> for Error {
    fn from(error: tilebase_notation::Error) -> Error {
        SolverError::Notation(error).into()
    }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Error {
        let class = match error.kind() {
            ErrorKind::BadTable | ErrorKind::WrongTable => "TableError",
            _ => "Error",
        };
        Error::new(class, error.worded(worded), None)
    }
}
