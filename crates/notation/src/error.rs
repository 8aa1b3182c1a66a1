//! The one error type of the crate.

use std::fmt;

use tilebase::{ErrorKind, Remedy};

use crate::OtherFields;

/// Text that could not be read. It prints as `name:line: cause; remedy`.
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

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    name: Option<Box<str>>,
    line: Option<u64>,
    cause: String,
    remedy: Option<Remedy>,
    is_fatal: bool,
    others: Option<OtherFields>,
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.details.kind
    }

    /// The line where the bad board or row starts, from 1. Text parsed on its own has none.
    pub fn line(&self) -> Option<u64> {
        self.details.line
    }

    /// The message without its place and its remedy.
    pub fn cause(&self) -> &str {
        &self.details.cause
    }

    /// The way out, if it takes more than mending the text that the cause names.
    pub fn remedy(&self) -> Option<Remedy> {
        self.details.remedy.clone()
    }

    /// The whole message, with the remedy as `word` puts it. Where that gives `None`, the remedy
    /// keeps its own words.
    pub fn worded(&self, word: impl FnOnce(&Remedy) -> Option<String>) -> String {
        let Some(remedy) = &self.details.remedy else {
            return self.placed_cause();
        };
        let advice = word(remedy).unwrap_or_else(|| remedy.to_string());
        format!("{}; {advice}", self.placed_cause())
    }

    /// The message without its remedy.
    #[doc(hidden)]
    pub fn placed_cause(&self) -> String {
        match (&self.details.name, self.details.line) {
            (Some(name), Some(line)) => format!("{name}:{line}: {}", self.cause()),
            (Some(name), None) => format!("{name}: {}", self.cause()),
            (None, _) => self.cause().to_owned(),
        }
    }

    /// Whether reading cannot go on: the input failed, is binary, passed a limit, held no board,
    /// or stated a goal too late.
    ///
    /// Any other error stands for one bad board or row, and the reader resumes at the next.
    pub fn is_fatal(&self) -> bool {
        self.details.is_fatal
    }

    /// The other fields of the bad row, under [`keep_fields`](crate::ReadOptions::keep_fields).
    pub fn other_fields(&self) -> Option<&OtherFields> {
        self.details.others.as_ref()
    }

    /// The same error for one row, without its place.
    #[doc(hidden)]
    #[must_use]
    pub fn unplaced(mut self) -> Error {
        (self.details.name, self.details.line) = (None, None);
        (self.details.is_fatal, self.details.others) = (false, None);
        self
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error::of(ErrorKind::InvalidInput, cause)
    }

    pub(crate) fn of(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        let details = Box::new(Details {
            kind,
            name: None,
            line: None,
            cause: cause.to_string(),
            remedy: None,
            is_fatal: false,
            others: None,
        });
        Error { details }
    }

    pub(crate) fn fatal(cause: impl fmt::Display) -> Error {
        Error::new(cause).into_fatal()
    }

    pub(crate) fn into_fatal(mut self) -> Error {
        self.details.is_fatal = true;
        self
    }

    pub(crate) fn advising(mut self, remedy: Remedy) -> Error {
        self.details.remedy = Some(remedy);
        self
    }

    /// The error for one row that has `self` as a part, such as its `goal`.
    pub(crate) fn in_part(&self, part: &str) -> Error {
        let mut error = self.clone().unplaced();
        error.details.cause = format!("{part}: {}", self.cause());
        error
    }

    /// Adds the likely reason to the cause.
    pub(crate) fn adding(mut self, reason: &str) -> Error {
        self.details.cause = format!("{}; {reason}", self.cause());
        self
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
        f.write_str(&self.worded(|_| None))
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
