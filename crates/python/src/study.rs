//! Searching, grading and auditing. Each gives the fields of a Python result class, by name.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tilebase::{Answer, Metric};
use tilebase_notation::parse_answer;
use tilebase_solver::{Audit, AuditReport, Heuristic, Outcome, Search, Verdict};

use crate::arguments::{self, shown};
use crate::board::{Board, rows};
use crate::error::{self, Error, Result};
use crate::solver::{Solver, spell};
use crate::tables;

type Fields<'py> = Bound<'py, PyDict>;

/// A dict of the named fields of `$record`, and then of other values.
macro_rules! fields {
    ($py:expr, $record:expr => $($field:ident),*; $($name:ident: $value:expr),* $(,)?) => {{
        let fields = PyDict::new($py);
        $(fields.set_item(stringify!($field), $record.$field)?;)*
        $(fields.set_item(stringify!($name), $value)?;)*
        Ok(fields)
    }};
}

#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    heuristic: &str,
    tables: Option<PathBuf>,
) -> Result<i64> {
    let (board, goal) = (&problem.0.0, &problem.1.0);
    let (heuristic, tables): (Heuristic, _) = (heuristic.parse()?, tables::open(tables));
    if !board.can_reach(goal) {
        return Ok(-1);
    }
    Ok(py
        .detach(|| heuristic.estimate(goal, &tables)?.of(board))?
        .into())
}

#[pyfunction]
pub fn search<'py>(
    py: Python<'py>,
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    algorithm: &str,
    heuristic: &str,
    max_nodes: Option<&Bound<'_, PyAny>>,
    moves: &str,
    tables: Option<PathBuf>,
) -> Result<Fields<'py>> {
    let (board, goal) = (&*problem.0, &*problem.1);
    let style = arguments::style(moves, Metric::Single)?;
    let mut search = Search::new(&goal.0, &tables::open(tables))
        .algorithm(algorithm.parse()?)
        .heuristic(heuristic.parse()?);
    if let Some(max_nodes) = max_nodes {
        search = search.max_nodes(arguments::whole("max_nodes", max_nodes)?);
    }
    let report = py.detach(|| search.run(&board.0))?;
    let solution = match &report.outcome {
        Outcome::Solved(solution) => Some(solution),
        Outcome::Unsolvable => None,
        Outcome::Limit { lower_bound } => return Err(error::limit(*lower_bound).into()),
    };
    fields!(py, report => expanded, generated, max_frontier;
        distance: solution.map_or(-1, |solution| solution.len() as i64),
        moves: solution.map(|solution| spell(board, solution, style)),
        seconds: report.time.as_secs_f64(),
    )
}

#[pyfunction]
pub fn grade<'py>(
    py: Python<'py>,
    solver: &Solver,
    board: &Board,
    answer: &str,
    moves: &str,
) -> Result<Fields<'py>> {
    let style = solver.style(moves)?;
    let answer = parse_answer(answer, style, board.0.shape());
    // An unreadable answer is graded as one without moves, for the sake of the distance.
    let played = answer.as_ref().unwrap_or(&Answer::Unsolvable);
    let grade = solver.run(py, |solver| solver.grade(&board.0, played));
    let grade = grade.map_err(|error| error.with_answer(&board.0, style))?;
    let (verdict, reason) = match answer {
        Ok(_) => (grade.verdict, grade.to_string()),
        Err(error) => (Verdict::Unreadable, error.with_keywords().to_string()),
    };
    let distance = grade.distance.map_or(-1, i64::from);
    fields!(py, grade => lower_bound, upper_bound, length, extra, first_wasted, illegal_move, other_convention;
        verdict: verdict.to_string(),
        reason: reason,
        ends_at: grade.ends_at.as_ref().map(rows),
        distance: grade.lower_bound.is_none().then_some(distance),
    )
}

#[pyfunction]
pub fn audit<'py>(
    heuristic: &Bound<'py, PyAny>,
    goal: &Board,
    sample: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    tables: Option<PathBuf>,
) -> Result<Fields<'py>> {
    let py = heuristic.py();
    let audit = Audit::new(&goal.0, &tables::open(tables))
        .sample(arguments::whole("sample", sample)?)
        .seed(arguments::whole("seed", seed)?);
    let report = if let Ok(name) = heuristic.extract::<&str>() {
        let heuristic = name.parse()?;
        py.detach(|| audit.heuristic(heuristic))?
    } else if heuristic.is_callable() {
        // The GIL is taken once for a block of boards: each turn may wait for a busy thread.
        let function = heuristic.as_unbound();
        let values = |boards: &[tilebase::Board]| {
            Python::attach(|py| boards.iter().map(|b| value(function.bind(py), b)).collect())
        };
        py.detach(|| audit.in_blocks::<Error>(values))?
    } else {
        return Err(Error::invalid(format_args!(
            "{} is not a heuristic: give a function, or the name of a built-in one",
            shown(heuristic)
        )));
    };
    Ok(audit_fields(py, &report)?)
}

fn value(heuristic: &Bound<'_, PyAny>, board: &tilebase::Board) -> Result<f64> {
    let value = heuristic.call1((PyTuple::new(heuristic.py(), board.cells())?,))?;
    value.extract().map_err(|_| {
        let value = shown(&value);
        Error::invalid(format_args!(
            "the heuristic gave {value} for {board}, which is not a number"
        ))
    })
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
        overestimates: overestimates.collect::<PyResult<Vec<_>>>()?,
        inconsistencies: inconsistencies.collect::<PyResult<Vec<_>>>()?,
        depths: depths.collect::<PyResult<Vec<_>>>()?,
    )
}
