//! The rows of a file of answers.

use std::ffi::OsStr;
use std::rc::Rc;

use tilebase_notation::{Error, OtherFields, ReadOptions, RecordReader, Submission};

use crate::failure::{Failure, worded};
use crate::input::source::open_sheet;

pub struct Row {
    pub file: Rc<str>,
    pub submission: Result<Submission, Error>,
    /// Whether the input may pause after it.
    pub is_last_for_now: bool,
}

impl Row {
    pub fn line(&self) -> Option<u64> {
        self.submission
            .as_ref()
            .map_or_else(Error::line, |submission| Some(submission.line()))
    }

    pub fn others(&self) -> Option<&OtherFields> {
        self.submission.as_ref().ok().map(Submission::others)
    }

    /// The text of another field. A name in another case will do where none is exact.
    pub fn field(&self, name: &str) -> Option<&str> {
        let others = self.others()?;
        let exact = others.names().position(|own| own == name);
        let at = exact.or_else(|| {
            others
                .names()
                .position(|own| own.eq_ignore_ascii_case(name))
        })?;
        Some(others.texts().nth(at).unwrap_or_default())
    }

    /// Checks that the other fields can be printed as they were meant.
    pub fn check_encoding(&self) -> Result<(), Failure> {
        let checked = self.others().map_or(Ok(()), OtherFields::check_encoding);
        checked.map_err(|error| Failure::new(format_args!("{}: {}", self.place(), worded(error))))
    }

    /// The file and the line.
    pub fn place(&self) -> String {
        match self.line() {
            Some(line) => [&self.file, ":", itoa::Buffer::new().format(line)].concat(),
            None => self.file.to_string(),
        }
    }
}

/// What reading a file brings.
pub enum Event {
    Row(Row),
    Warning(Error),
    /// The rest of the file cannot be used.
    Failure(Failure),
}

impl Event {
    pub fn row(&self) -> Option<&Row> {
        match self {
            Event::Row(row) => Some(row),
            _ => None,
        }
    }
}

pub fn events(
    input: &OsStr,
    sheet: Option<&str>,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Event>> {
    let (source, file): (_, Rc<str>) = match open_sheet(input, sheet) {
        Ok((source, name)) => (source, name.into()),
        Err(failure) => return Box::new(std::iter::once(Event::Failure(failure))),
    };
    let mut reader = RecordReader::new(source, &file, options);
    let mut warnings = Vec::new().into_iter();
    let mut has_ended = false;
    Box::new(std::iter::from_fn(move || {
        loop {
            if warnings.len() == 0 {
                warnings = reader.take_warnings().into_iter();
            }
            if let Some(warning) = warnings.next() {
                return Some(Event::Warning(warning));
            }
            match reader.next() {
                Some(Err(error)) if error.is_fatal() => return Some(Event::Failure(error.into())),
                Some(submission) => {
                    let (file, is_last_for_now) = (Rc::clone(&file), reader.may_wait());
                    return Some(Event::Row(Row {
                        file,
                        submission,
                        is_last_for_now,
                    }));
                }
                None if has_ended => return None,
                None => has_ended = true,
            }
        }
    }))
}
