//! The one error type of the crate.

use std::fmt;
use std::path::{Path, PathBuf};

/// What went wrong, in the broad terms that a program can act on.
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

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error(Box::new(Details {
            kind,
            cause: cause.to_string(),
            path: None,
            row: None,
        }))
    }

    #[cold]
    pub(crate) fn input(cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidInput, cause)
    }

    #[cold]
    pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
        Error::new(
            ErrorKind::BadTable,
            format_args!("the table is damaged: {cause}; delete it and generate it again"),
        )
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
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(row) = self.row() {
            write!(f, "row {row}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}
