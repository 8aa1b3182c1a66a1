//! Estimating and grading.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase_notation::ReadOptions;
use tilebase_solver::{Heuristic, records};

use crate::board::Board;
use crate::error::Result;
use crate::records::Fields;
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
pub fn grade(
    py: Python<'_>,
    solver: &Solver,
    board: &Board,
    answer: Option<&str>,
    moves: &str,
    steps: bool,
    stages: Option<&str>,
) -> Result<Fields> {
    let staging = stages.map(str::parse).transpose()?;
    let (style, options) = (solver.style(moves)?, ReadOptions::default());
    let grade = solver.run(py, |solver| {
        solver.grade_text(&board.0, answer, style, &options)
    });
    let grade = grade.map_err(|error| error.with_answer(&board.0, style))?;
    let review = match steps || staging.is_some() {
        true => solver.run(py, |solver| solver.review_graded(&board.0, &grade, staging))?,
        false => None,
    };
    Ok(Fields(
        records::grade(&grade, grade.to_string()).and(records::review(review.as_ref(), style)),
    ))
}
