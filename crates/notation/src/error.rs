//! The one error type of the crate.

use std::fmt;

/// Text that could not be read. It prints as `name:line: cause`, and the cause gives the way out.
///
/// ```
/// use tilebase_notation::{BoardReader, ReadOptions};
///
/// let mut reader = BoardReader::new(&b"\n312455680\n"[..], "boards.txt", &ReadOptions::default());
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "boards.txt:2: tile 5 appears twice and 7 is missing");
/// assert_eq!(error.line(), Some(2));
/// assert!(!error.is_fatal());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    name: Option<Box<str>>,
    line: Option<u64>,
    cause: String,
    fatal: bool,
}

impl Error {
    /// The line where the bad board or row starts, from 1. Text parsed on its own has none.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The message without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether reading cannot go on: the input failed, is binary, passed a limit or held no board.
    ///
    /// Any other error stands for one bad board or row, and the reader resumes at the next.
    pub fn is_fatal(&self) -> bool {
        self.fatal
    }

    /// The same error, naming keyword arguments (`shape=`) in place of flags (`--shape`).
    #[must_use]
    pub fn with_keywords(mut self) -> Error {
        for (flag, keyword) in [
            ("--shape ", "shape="),
            ("--shape", "shape="),
            ("--header no", "header=False"),
        ] {
            self.cause = self.cause.replace(flag, keyword);
        }
        self
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error {
            name: None,
            line: None,
            cause: cause.to_string(),
            fatal: false,
        }
    }

    pub(crate) fn fatal(cause: impl fmt::Display) -> Error {
        Error {
            fatal: true,
            ..Error::new(cause)
        }
    }

    pub(crate) fn at(mut self, line: u64) -> Error {
        self.line = Some(line);
        self
    }

    pub(crate) fn named(mut self, name: &str) -> Error {
        self.name = Some(name.into());
        self
    }
}

impl From<tilebase::Error> for Error {
    fn from(error: tilebase::Error) -> Error {
        Error::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.line) {
            (Some(name), Some(line)) => write!(f, "{name}:{line}: ")?,
            (Some(name), None) => write!(f, "{name}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Users' text for a message: in quotes, escaped, and cut short.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
