//! A heuristic as an argument: a name, or a function.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use tilebase::Board;
use tilebase_solver::{Heuristic, Tables};

use crate::arguments::shown;
use crate::error::{Error, Result};
use crate::{arguments, tables};

pub enum Given {
    BuiltIn(Heuristic),
    Function(Py<PyAny>),
}

impl Given {
    pub fn read(heuristic: &Bound<'_, PyAny>) -> Result<Given> {
        if let Ok(name) = heuristic.extract::<&str>() {
            Ok(Given::BuiltIn(name.parse()?))
        } else if heuristic.is_callable() {
            Ok(Given::Function(heuristic.clone().unbind()))
        } else {
            Err(Error::invalid(format_args!(
                "{} is not a heuristic: give a function, or the name of a built-in one",
                shown(heuristic)
            )))
        }
    }
}

/// Calls a user's function with the board as a flat tuple.
pub fn value(function: &Bound<'_, PyAny>, board: &Board) -> Result<f64> {
    let value = function.call1((PyTuple::new(function.py(), board.cells())?,))?;
    value.extract().map_err(|_| {
        let value = shown(&value);
        Error::invalid(format_args!(
            "the heuristic gave {value} for {board}, which is not a number"
        ))
    })
}

/// Calls a function that takes boards as bytes, back to back, and gives a list.
pub fn values(function: &Py<PyAny>, cells: &[u8]) -> Result<Vec<f64>> {
    let call = |py: Python<'_>| function.call1(py, (PyBytes::new(py, cells),))?.extract(py);
    Python::attach(call).map_err(Error::Python)
}

/// The tables in a folder, with any partitions that are given for the heuristic `patterns`.
pub fn tables_for(
    given: &Given,
    (folder, partition): (Option<PathBuf>, Option<Bound<'_, PyAny>>),
) -> Result<Tables> {
    if partition.is_some() && !matches!(given, Given::BuiltIn(Heuristic::Patterns)) {
        return Err(Error::invalid(
            "partition is for the heuristic \"patterns\"",
        ));
    }
    Ok(tables::open(folder).partitions(arguments::partitions(partition.as_ref())?))
}
