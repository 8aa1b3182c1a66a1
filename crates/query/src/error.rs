//! The one error type of the crate.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Remedy;

/// What went wrong, in the broad terms that a program can act on. All tilebase crates use these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, shape or other argument is not valid, or does not fit the table.
    InvalidInput,
    /// The table is sound, but does not serve this goal; or no such table exists.
    WrongTable,
    /// The bytes are damaged, not a table, or in a format newer than this crate.
    BadTable,
    /// The file could not be opened or read.
    Io,
    /// The text has no board or no field where one is needed.
    NotFound,
    /// The text ends while a bracket or a quote is open.
    CutShort,
    /// The text is longer than a stated limit.
    TooLong,
    /// No goal was given, and none can be assumed.
    NoGoal,
    /// A search reached its limit of time or of nodes.
    Limit,
    /// The system refused memory.
    Memory,
    /// The progress callback said to stop.
    Cancelled,
}

/// An error. Its message names the place, the cause and, where there is one, the remedy.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    path: Option<PathBuf>,
    row: Option<usize>,
    remedy: Option<Remedy>,
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The table file at fault, if the error concerns one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The first bad row of a batch, counted from 0.
    pub fn row(&self) -> Option<usize> {
        self.0.row
    }

    /// The message without its remedy: the place and the cause.
    pub fn cause(&self) -> String {
        let path = self.path().map(|path| format!("{}: ", path.display()));
        let row = self.row().map(|row| format!("row {row}: "));
        path.into_iter().chain(row).collect::<String>() + &self.0.cause
    }

    /// The way out, if it takes more than mending the input that the cause names.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy.clone()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error(Box::new(Details {
            kind,
            cause: cause.to_string(),
            path: None,
            row: None,
            remedy: None,
        }))
    }

    #[cold]
    pub(crate) fn input(cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidInput, cause)
    }

    #[cold]
    pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
        let cause = format_args!("the table is damaged: {cause}");
        Error::new(ErrorKind::BadTable, cause).advising(Remedy::Regenerate)
    }

    pub(crate) fn advising(mut self, remedy: Remedy) -> Error {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn in_file(mut self, path: Option<&Path>) -> Error {
        self.0.path = path.map(Path::to_owned);
        self
    }

    pub(crate) fn in_row(mut self, row: usize) -> Error {
        self.0.row = Some(row);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause())?;
        (self.0.remedy.iter()).try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for Error {}
