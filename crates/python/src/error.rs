//! Which exception each failure becomes.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use tilebase::{Board, ErrorKind};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::Error as SolverError;

use crate::{advice, interrupt, tables};

pyo3::import_exception!(tilebase._errors, LimitError);
pyo3::import_exception!(tilebase._errors, TableError);

pub type Result<T> = std::result::Result<T, Error>;

/// A failure. It can be made without the GIL.
pub enum Error {
    Invalid(String),
    Solver(SolverError),
    Python(PyErr),
}

impl Error {
    pub fn invalid(cause: impl Display) -> Error {
        Error::Invalid(cause.to_string())
    }

    /// Gives a timeout on `board` its best solution, in `style`.
    pub fn with_best(self, board: &Board, style: MoveStyle) -> Error {
        self.limit(board, style, false)
    }

    /// The same for a timeout in grading, whose best solution is the answer.
    pub fn with_answer(self, board: &Board, style: MoveStyle) -> Error {
        self.limit(board, style, true)
    }

    fn limit(self, board: &Board, style: MoveStyle, is_answer: bool) -> Error {
        let Error::Solver(SolverError::Limit {
            lower_bound,
            best: Some(best),
            ..
        }) = self
        else {
            return self;
        };
        let moves = format_moves(board, &best, style);
        Error::Python(LimitError::new_err((
            lower_bound,
            best.len(),
            moves,
            is_answer,
        )))
    }

    /// Says where bad input was found.
    pub fn at(self, place: impl Display) -> Error {
        match self {
            Error::Invalid(cause) => Error::Invalid(format!("{place}: {cause}")),
            other => other,
        }
    }
}

impl From<tilebase::Error> for Error {
    fn from(error: tilebase::Error) -> Error {
        match error.kind() {
            ErrorKind::InvalidInput => Error::invalid(error),
            _ => Error::Solver(error.into()),
        }
    }
}

impl From<tilebase_notation::Error> for Error {
    fn from(error: tilebase_notation::Error) -> Error {
        let is_for_files = ["--pairs", "--positions", "--header", "-field"]
            .iter()
            .any(|flag| error.cause().contains(flag));
        let place = if is_for_files {
            " (a keyword of tilebase.read_boards)"
        } else {
            ""
        };
        Error::invalid(format_args!("{}{place}", error.with_keywords()))
    }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Error {
        match error {
            SolverError::Query(error) => error.into(),
            error => Error::Solver(error),
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Error {
        Error::Python(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        let error = match error {
            Error::Invalid(cause) => return PyValueError::new_err(cause),
            Error::Python(error) => return error,
            Error::Solver(error) => error,
        };
        let message = error.worded(advice::worded);
        match error {
            SolverError::Query(_)
            | SolverError::Generator(tilebase_generator::Error::Write { .. }) => {
                // The remedy is a new file, which the next call must see.
                tables::close_all();
                TableError::new_err(message)
            }
            SolverError::Generator(tilebase_generator::Error::Memory { .. }) => {
                PyMemoryError::new_err(message)
            }
            SolverError::Limit { lower_bound, .. } => LimitError::new_err(lower_bound),
            SolverError::Unreached { .. } => PyTimeoutError::new_err(message),
            SolverError::Cancelled => interrupt::cause(),
            _ => PyValueError::new_err(message),
        }
    }
}
