//! Auditing a heuristic.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase_solver::Audit;
use tilebase_solver::records::{self, Shown};

use crate::arguments;
use crate::array::Array;
use crate::board::Board;
use crate::error::Result;
use crate::heuristic::{Given, tables_for, value, values};
use crate::records::Fields;

/// The GIL is taken once for this many boards: each turn may wait for a busy thread.
const BOARDS_A_TURN: usize = 256;
const BOARDS_AN_ARRAY: usize = 1 << 14;

/// If `vectorized`, the function takes boards as bytes, back to back, and gives a list.
#[pyfunction]
pub fn audit(
    heuristic: &Bound<'_, PyAny>,
    vectorized: bool,
    goal: &Board,
    cells: Option<&Bound<'_, PyAny>>,
    sampling: (Bound<'_, PyAny>, Bound<'_, PyAny>),
    timeout: Option<f64>,
    tables: (Option<PathBuf>, Option<Bound<'_, PyAny>>),
) -> Result<Fields> {
    let py = heuristic.py();
    let given = Given::read(heuristic)?;
    let mut audit = Audit::new(&goal.0, &tables_for(&given, tables)?)
        .sample(arguments::whole("sample", &sampling.0)?)
        .seed(arguments::whole("seed", &sampling.1)?)
        .timeout(arguments::timeout(timeout)?);
    if let Some(cells) = cells {
        audit = audit.boards(Array::with(cells, goal.0.shape(), |array| array.boards())?);
    }
    let report = py.detach(|| match &given {
        Given::BuiltIn(heuristic) => Ok(audit.heuristic(*heuristic)?),
        Given::Function(function) if vectorized => audit.in_blocks(BOARDS_AN_ARRAY, |boards| {
            let cells: Vec<u8> = boards
                .iter()
                .flat_map(|board| board.cells())
                .copied()
                .collect();
            values(function, &cells)
        }),
        Given::Function(function) => audit.in_blocks(BOARDS_A_TURN, |boards| {
            Python::attach(|py| {
                boards
                    .iter()
                    .map(|at| value(function.bind(py), at))
                    .collect()
            })
        }),
    })?;
    Ok(Fields(records::audit(&report, Shown::Always)))
}
