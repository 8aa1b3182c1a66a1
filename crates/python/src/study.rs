//! Estimating and grading.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::Answer;
use tilebase_notation::{ReadOptions, read_answer};
use tilebase_solver::{Heuristic, Verdict};

use crate::board::{Board, rows};
use crate::error::Result;
use crate::fields::{Fields, fields};
use crate::solver::Solver;
use crate::tables;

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
pub fn grade<'py>(
    py: Python<'py>,
    solver: &Solver,
    board: &Board,
    answer: &str,
    moves: &str,
) -> Result<Fields<'py>> {
    let style = solver.style(moves)?;
    let shape = board.0.shape();
    let reading = py.detach(|| read_answer(answer, style, shape, &ReadOptions::default()));
    // An unreadable answer is graded as one without moves, for the sake of the distance.
    let played = (reading.as_ref()).map_or(&Answer::Unsolvable, |reading| reading.answer());
    let grade = solver.run(py, |solver| solver.grade(&board.0, played));
    let mut grade = grade.map_err(|error| error.with_answer(&board.0, style))?;
    let (verdict, reason) = match reading {
        Ok(reading) => {
            grade.read = Some(reading);
            (grade.verdict, grade.to_string())
        }
        Err(error) => (Verdict::Unreadable, error.with_keywords().to_string()),
    };
    let distance = grade.distance.map_or(-1, i64::from);
    fields!(py, grade => lower_bound, upper_bound, length, extra, first_wasted, illegal_move, other_convention;
        verdict: verdict.to_string(),
        reason: reason,
        read: grade.read.as_ref().map(ToString::to_string),
        ends_at: grade.ends_at.as_ref().map(rows),
        distance: grade.lower_bound.is_none().then_some(distance),
    )
}
