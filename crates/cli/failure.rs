//! How a run ends: its exit status, and what stops it early.

use std::fmt::Display;
use std::io::{self, Write};

use tilebase::Remedy;

use crate::{printable, progress};

/// The exit status. Of several, a run ends with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    /// A negative verdict, or a search that hit its limit.
    Negative = 1,
    /// Bad usage, bad input, or a file that cannot be used.
    Error = 2,
}

/// What stops a command.
#[derive(Debug)]
pub enum Failure {
    Message(Status, String),
    /// Whoever read the output has gone, as `head` does. That is no fault.
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure::Message(Status::Error, message.to_string())
    }
}

/// A bare I/O error is one of standard output. Others get their file's name where they arise.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<tilebase::Error> for Failure {
    fn from(error: tilebase::Error) -> Failure {
        tilebase_solver::Error::from(error).into()
    }
}

impl From<tilebase_notation::Error> for Failure {
    fn from(error: tilebase_notation::Error) -> Failure {
        Failure::new(error)
    }
}

impl From<tilebase_solver::Error> for Failure {
    fn from(error: tilebase_solver::Error) -> Failure {
        use tilebase_solver::Error::{Limit, Unreached};
        let status = match error {
            Limit { .. } | Unreached { .. } => Status::Negative,
            _ => Status::Error,
        };
        Failure::Message(status, error.worded(advice))
    }
}

/// A remedy in terms of flags, where it has any.
pub fn advice(remedy: &Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::NameFolder => "name a folder with --tables or TILEBASE_TABLES",
        Remedy::RaiseTimeout => "raise --timeout",
        Remedy::LowerMaxNodes => "lower --max-nodes, or use --algorithm idastar",
        _ => return None,
    };
    Some(words.to_owned())
}

/// Writes a line to standard error. Unlike `eprintln!` it does not panic if that is closed.
pub fn tell(message: impl Display) {
    progress::clear();
    let message = printable::message(&message.to_string());
    let _ = io::stderr().write_all(format!("tilebase: {message}\n").as_bytes());
}
