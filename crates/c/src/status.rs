//! How a failure reaches C: a status, and a message kept for the thread.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use tilebase::{ErrorKind, Remedy};

/// How a call ended. Later releases may add failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(non_camel_case_types)]
pub enum Status {
    /// The call gave its answer.
    TILEBASE_OK = 0,
    /// An argument is not valid, does not fit the goal, or asks for the impossible.
    TILEBASE_INVALID_INPUT = 1,
    /// The table does not serve this goal, or none is built in for it.
    TILEBASE_WRONG_TABLE = 2,
    /// The file is damaged, not a table, or newer than this library.
    TILEBASE_BAD_TABLE = 3,
    /// The file could not be opened or read.
    TILEBASE_IO = 4,
    /// A pointer is null.
    TILEBASE_NULL_POINTER = 5,
    /// The moves do not fit the buffer.
    TILEBASE_BUFFER_TOO_SMALL = 6,
    /// A bug in tilebase.
    TILEBASE_INTERNAL = 7,
    /// A solver ran out of time.
    TILEBASE_TIMEOUT = 8,
    /// The system refused the memory to build a table.
    TILEBASE_NO_MEMORY = 9,
}

use Status::*;

const MESSAGES: [(Status, &CStr); 10] = [
    (TILEBASE_OK, c"no error"),
    (TILEBASE_INVALID_INPUT, c"invalid input"),
    (TILEBASE_WRONG_TABLE, c"the table does not serve this goal"),
    (TILEBASE_BAD_TABLE, c"not a sound table"),
    (TILEBASE_IO, c"the file could not be read"),
    (TILEBASE_NULL_POINTER, c"null pointer"),
    (TILEBASE_BUFFER_TOO_SMALL, c"the buffer is too small"),
    (TILEBASE_INTERNAL, c"internal error in tilebase"),
    (TILEBASE_TIMEOUT, c"out of time"),
    (TILEBASE_NO_MEMORY, c"out of memory"),
];

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// A short, static description of any status.
///
/// Thread-safe.
// It takes an `int` because a Rust enum with an unlisted value is undefined behaviour.
#[unsafe(no_mangle)]
pub extern "C" fn tilebase_status_message(status: c_int) -> *const c_char {
    let known = MESSAGES.iter().find(|(known, _)| *known as c_int == status);
    known.map_or(c"unknown status", |(_, text)| text).as_ptr()
}

/// The place and the cause of this thread's latest failure, in UTF-8, such as
/// "row 2: tile 5 appears twice and 7 is missing"; "" if there has been none.
///
/// Thread-safe. The text lives until this thread fails again or ends.
#[unsafe(no_mangle)]
pub extern "C" fn tilebase_last_error() -> *const c_char {
    // The slot is gone in an `atexit` handler or a thread's destructors.
    let text = LAST_ERROR.try_with(|text| text.borrow().as_ptr());
    text.unwrap_or(c"".as_ptr())
}

pub(crate) struct Failure(pub Status, pub String);

impl Failure {
    pub fn invalid(cause: String) -> Failure {
        Failure(TILEBASE_INVALID_INPUT, cause)
    }
}

impl From<tilebase::Error> for Failure {
    #[cold]
    fn from(error: tilebase::Error) -> Failure {
        let status = match error.kind() {
            ErrorKind::InvalidInput => TILEBASE_INVALID_INPUT,
            ErrorKind::WrongTable => TILEBASE_WRONG_TABLE,
            ErrorKind::BadTable => TILEBASE_BAD_TABLE,
            ErrorKind::Io => TILEBASE_IO,
            _ => TILEBASE_INTERNAL,
        };
        let advice = match error.remedy() {
            Some(Remedy::Generate(goal, metric)) => {
                let command = tilebase::Table::command(&goal, metric);
                format!("run: {command}, and open the file that it writes")
            }
            Some(Remedy::Search) if cfg!(feature = "solver") => {
                "search with tilebase_open_solver".to_owned()
            }
            Some(Remedy::Search) => {
                "search with tilebase_open_solver, which this lookup-only build lacks".to_owned()
            }
            _ => return Failure(status, error.to_string()),
        };
        Failure(status, format!("{}; {advice}", error.cause()))
    }
}

#[cfg(feature = "solver")]
impl From<tilebase_solver::Error> for Failure {
    #[cold]
    fn from(error: tilebase_solver::Error) -> Failure {
        if let tilebase_solver::Error::Query(error) = error {
            return error.into();
        }
        let status = match error.kind() {
            ErrorKind::Limit => TILEBASE_TIMEOUT,
            ErrorKind::Memory => TILEBASE_NO_MEMORY,
            ErrorKind::InvalidInput => TILEBASE_INVALID_INPUT,
            // A solver may always generate, needs no folder, and is never cancelled.
            _ => TILEBASE_INTERNAL,
        };
        Failure(status, error.to_string())
    }
}

/// Runs the body of a C function, so that neither an error nor a panic leaves it.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    // A table never changes, and a solver only gains whole tables: a panic leaves neither torn.
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return TILEBASE_OK,
        Ok(Err(failure)) => failure,
        Err(_) => Failure(TILEBASE_INTERNAL, "internal error in tilebase".into()),
    };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    let _ = LAST_ERROR.try_with(|text| text.replace(message));
    status
}
