//! Which exception each failure becomes.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilebase::{Board, ErrorKind};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Error as SolverError, records};

use crate::records::Fields;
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
            lower_bound, best, ..
        }) = self
        else {
            return self;
        };
        let record = records::limit(board, lower_bound, best.as_ref(), style);
        let fields = Fields(record.with("answer_solves", is_answer));
        let raise = |py: Python<'_>| {
            let error = py
                .get_type::<LimitError>()
                .call((), Some(&fields.into_pyobject(py)?))?;
            Ok(PyErr::from_value(error))
        };
        Error::Python(Python::attach(raise).unwrap_or_else(|failure| failure))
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
        SolverError::from(error).into()
    }
}

impl From<tilebase_notation::Error> for Error {
    fn from(error: tilebase_notation::Error) -> Error {
        SolverError::from(error).into()
    }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Error {
        use ErrorKind::{BadTable, Cancelled, Io, Limit, Memory, WrongTable};
        match error.kind() {
            BadTable | Cancelled | Io | Limit | Memory | WrongTable => Error::Solver(error),
            _ => Error::Invalid(error.worded(advice::worded)),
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
        match (error.kind(), error.bounds()) {
            (_, Some(bounds)) => LimitError::new_err(bounds.lower),
            (ErrorKind::Limit, None) => PyTimeoutError::new_err(message),
            (ErrorKind::Memory, _) => PyMemoryError::new_err(message),
            (ErrorKind::Cancelled, _) => interrupt::cause(),
            _ => {
                // The remedy is a new file, which the next call must see.
                tables::close_all();
                TableError::new_err(message)
            }
        }
    }
}
