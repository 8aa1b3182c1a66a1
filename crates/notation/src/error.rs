//! The one error type of the crate.

use std::fmt;

use crate::OtherFields;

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
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    name: Option<Box<str>>,
    line: Option<u64>,
    cause: String,
    fatal: bool,
    others: Option<OtherFields>,
}

/// Flags, and what stands for them in Python. Of two that start alike, the longer is first.
const KEYWORDS: [(&str, &str); 8] = [
    ("--shape ", "shape="),
    ("--shape", "shape="),
    ("--header no", "header=False"),
    ("--pairs", "pairs=True"),
    ("--positions", "positions=True"),
    ("--board-field", "board_field="),
    ("--goal-field", "goal_field="),
    ("--goal", "goal="),
];

impl Error {
    /// The line where the bad board or row starts, from 1. Text parsed on its own has none.
    pub fn line(&self) -> Option<u64> {
        self.details.line
    }

    /// The message without the place.
    pub fn cause(&self) -> &str {
        &self.details.cause
    }

    /// Whether reading cannot go on: the input failed, is binary, passed a limit, held no board,
    /// or stated a goal too late.
    ///
    /// Any other error stands for one bad board or row, and the reader resumes at the next.
    pub fn is_fatal(&self) -> bool {
        self.details.fatal
    }

    /// The other fields of the bad row, under [`keep_fields`](crate::ReadOptions::keep_fields).
    pub fn other_fields(&self) -> Option<&OtherFields> {
        self.details.others.as_ref()
    }

    /// The same error, naming keyword arguments (`shape=`) in place of flags (`--shape`).
    #[must_use]
    pub fn with_keywords(mut self) -> Error {
        for (flag, keyword) in KEYWORDS {
            self.details.cause = self.details.cause.replace(flag, keyword);
        }
        self
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        let details = Box::new(Details {
            cause: cause.to_string(),
            ..Details::default()
        });
        Error { details }
    }

    pub(crate) fn fatal(cause: impl fmt::Display) -> Error {
        let mut error = Error::new(cause);
        error.details.fatal = true;
        error
    }

    /// The error for one row that has `self` as a part, such as its `goal`.
    pub(crate) fn in_part(&self, part: &str) -> Error {
        Error::new(format_args!("{part}: {}", self.cause()))
    }

    pub(crate) fn at(mut self, line: u64) -> Error {
        self.details.line = Some(line);
        self
    }

    pub(crate) fn named(mut self, name: &str) -> Error {
        self.details.name = Some(name.into());
        self
    }

    pub(crate) fn beside(mut self, others: Option<OtherFields>) -> Error {
        self.details.others = others;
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
        match (&self.details.name, self.details.line) {
            (Some(name), Some(line)) => write!(f, "{name}:{line}: ")?,
            (Some(name), None) => write!(f, "{name}: ")?,
            (None, _) => {}
        }
        f.write_str(self.cause())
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
