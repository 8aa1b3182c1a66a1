//! Records as Python's dicts and lists.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tilebase::Board;
use tilebase_solver::records::{Record, Value};

/// A board on its way to Python, where it is a list of rows.
#[derive(Clone)]
pub struct Rows(Board);

pub fn rows(board: &Board) -> Rows {
    Rows(board.clone())
}

impl<'py> IntoPyObject<'py> for Rows {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        object(py, Value::rows(&self.0))
    }
}

/// A record on its way to Python.
pub struct Fields(pub Record);

impl<'py> IntoPyObject<'py> for Fields {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for field in self.0.0 {
            // `from` is a keyword of Python.
            let name = if field.name == "from" {
                "from_"
            } else {
                field.name
            };
            dict.set_item(name, object(py, field.value)?)?;
        }
        Ok(dict)
    }
}

fn object(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::Null | Value::Unsolvable => Ok(py.None().into_bound(py)),
        Value::Bool(value) => value.into_bound_py_any(py),
        Value::Int(value) => value.into_bound_py_any(py),
        Value::Float(value) | Value::Number(value) => value.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Board(board) => Rows(board).into_bound_py_any(py),
        Value::List(items) => {
            let items = items.into_iter().map(|item| object(py, item));
            PyList::new(py, items.collect::<PyResult<Vec<_>>>()?).map(Bound::into_any)
        }
        Value::Record(record) => Fields(record).into_bound_py_any(py),
    }
}
