//! How a run ends: its exit status, and what stops it early.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use tilebase::__private::Setting;
use tilebase::{Remedy, Table};
use tilebase_solver::Error;

use crate::output::{printable, progress};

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
    Library(Error),
    Message(String),
    /// Whoever read the output has gone, as `head` does. That is no fault.
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure::Message(message.to_string())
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
        Failure::Library(error.into())
    }
}

impl From<tilebase_notation::Error> for Failure {
    fn from(error: tilebase_notation::Error) -> Failure {
        Failure::Library(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Library(error)
    }
}

/// The message of an error that concerns no table, with its remedy in terms of flags.
pub fn worded(error: impl Into<Error>) -> String {
    error.into().worded(|remedy| Some(advice(remedy, None)))
}

/// A remedy in terms of flags. `folder` is that of the tables, if the user has named one.
pub fn advice(remedy: &Remedy, folder: Option<&Path>) -> String {
    let Remedy::Generate(goal, metric) = remedy else {
        return remedy.naming(flag);
    };
    let folder = folder.map(|folder| format!(" --tables {}", quoted(folder)));
    format!(
        "run: {}{}",
        Table::command(goal, *metric),
        folder.unwrap_or_default()
    )
}

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Goal => "--goal",
        Setting::GoalFirst => "--goal first",
        Setting::GoalLast => "--goal last",
        Setting::Shape => "--shape",
        Setting::Pairs => "--pairs",
        Setting::Positions => "--positions",
        Setting::Header => "--header yes or no",
        Setting::BoardField => "--board-field",
        Setting::GoalField => "--goal-field",
        Setting::MovesField => "--moves-field",
        Setting::Encoding => "--encoding",
        Setting::Tables => "--tables or TILEBASE_TABLES",
        Setting::Timeout => "--timeout",
        Setting::MaxNodes => "--max-nodes",
    }
}

/// A folder as one word of a shell command.
fn quoted(folder: &Path) -> String {
    // `./` keeps a name that starts with a dash from being read as a flag.
    let path = Path::new(".").join(folder);
    let path = path.to_string_lossy();
    // Windows' shells know only double quotes, which no path there can hold.
    match shlex::try_quote(&path) {
        Ok(quoted) if !cfg!(windows) => quoted.into_owned(),
        _ => format!("\"{}\"", path.trim_end_matches('\\')),
    }
}

/// Writes a line to standard error. Unlike `eprintln!` it does not panic if that is closed.
pub fn tell(message: impl Display) {
    progress::clear();
    let message = printable::message(&message.to_string());
    let _ = io::stderr().write_all(format!("tilebase: {message}\n").as_bytes());
}
