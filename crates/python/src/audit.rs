//! Auditing a heuristic.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilebase_solver::{Audit, AuditReport};

use crate::board::{Board, read_for, rows};
use crate::error::{Error, Result};
use crate::fields::{Fields, fields};
use crate::guide::{Guide, value};
use crate::{arguments, tables};

/// The GIL is taken once for this many boards: each turn may wait for a busy thread.
const BOARDS_A_TURN: usize = 256;
const BOARDS_AN_ARRAY: usize = 1 << 14;

/// If `vectorized`, the function takes boards as bytes, back to back, and gives a list.
#[pyfunction]
pub fn audit<'py>(
    heuristic: &Bound<'py, PyAny>,
    vectorized: bool,
    goal: &Board,
    boards: Option<Vec<Bound<'_, PyAny>>>,
    sampling: (Bound<'_, PyAny>, Bound<'_, PyAny>),
    timeout: Option<f64>,
    tables: Option<PathBuf>,
) -> Result<Fields<'py>> {
    let py = heuristic.py();
    let mut audit = Audit::new(&goal.0, &tables::open(tables))
        .sample(arguments::whole("sample", &sampling.0)?)
        .seed(arguments::whole("seed", &sampling.1)?)
        .timeout(arguments::timeout(timeout)?);
    if let Some(boards) = boards {
        let target = goal.0.clone().into();
        let read = |(index, board)| {
            read_for(board, &target).map_err(|error| error.at(format_args!("boards[{index}]")))
        };
        let boards = boards.iter().enumerate().map(read);
        audit = audit.boards(boards.collect::<Result<Vec<_>>>()?);
    }
    let guide = Guide::read(heuristic)?;
    let report = py.detach(|| match &guide {
        Guide::BuiltIn(heuristic) => Ok(audit.heuristic(*heuristic)?),
        Guide::Function(function) if vectorized => audit.in_blocks(BOARDS_AN_ARRAY, |boards| {
            let cells: Vec<u8> = boards
                .iter()
                .flat_map(|board| board.cells())
                .copied()
                .collect();
            let values =
                |py: Python<'_>| function.call1(py, (PyBytes::new(py, &cells),))?.extract(py);
            Python::attach(values).map_err(Error::Python)
        }),
        Guide::Function(function) => audit.in_blocks(BOARDS_A_TURN, |boards| {
            Python::attach(|py| {
                boards
                    .iter()
                    .map(|at| value(function.bind(py), at))
                    .collect()
            })
        }),
    })?;
    Ok(audit_fields(py, &report)?)
}

fn audit_fields<'py>(py: Python<'py>, report: &AuditReport) -> PyResult<Fields<'py>> {
    let overestimates = (report.overestimates.iter())
        .map(|fault| fields!(py, fault => h, distance; board: rows(&fault.board)));
    let inconsistencies = report.inconsistencies.iter().map(|fault| {
        fields!(py, fault => h, distance, neighbour_h;
            board: rows(&fault.board),
            neighbour: rows(&fault.neighbour),
        )
    });
    let depths = (report.depths.iter()).map(
        |depth| fields!(py, depth => distance, boards, overestimated, mean_h, mean_manhattan;),
    );
    fields!(py, report => admissible, consistent, boards, overestimated, inconsistent, goal_h, seed;
        sampled: !report.is_complete,
        overestimates: overestimates.collect::<PyResult<Vec<_>>>()?,
        inconsistencies: inconsistencies.collect::<PyResult<Vec<_>>>()?,
        depths: depths.collect::<PyResult<Vec<_>>>()?,
    )
}
