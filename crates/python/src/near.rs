//! Near-optimal solutions, and playing moves.

use pyo3::prelude::*;
use tilebase::Answer;
use tilebase_notation::{MoveStyle, parse_answer};
use tilebase_solver::{Effort, Error as SolverError, apply_reversed};

use crate::arguments::shown;
use crate::board::{Board, Rows, rows};
use crate::error::{Error, Result};
use crate::solver::{BestMove, Solver, Spelt, describe, spell};

/// The moves, their number, the lower bound, the distance if it is proved, and the first move.
type Found = (Spelt, u32, u32, Option<u32>, Option<BestMove>);

#[pyfunction]
pub fn solve_near(
    py: Python<'_>,
    solver: &Solver,
    board: &Board,
    effort: &Bound<'_, PyAny>,
    start: Option<&str>,
    moves: &str,
) -> Result<Option<Found>> {
    let style = solver.style(moves)?;
    let effort = (effort.extract().ok().and_then(Effort::new)).ok_or_else(|| {
        let effort = shown(effort);
        Error::invalid(format_args!(
            "effort must be an integer from 1 to 9, not {effort}"
        ))
    })?;
    let from = start.map(|text| read(text, style, board).map_err(|error| error.at("from_")));
    let found = match from.transpose()? {
        None => solver.run(py, |solver| solver.solve_near(&board.0, effort))?,
        Some(from) => {
            let found = solver.run(py, |solver| solver.shorten(&board.0, &from, effort));
            Some(found.map_err(blame_from)?)
        }
    };
    Ok(found.map(|found| {
        let next = found
            .next_move(&board.0)
            .map(|next| describe(board, &next, style));
        let spelt = spell(board, &found.moves, style);
        (
            spelt,
            found.length(),
            found.lower_bound,
            found.distance(),
            next,
        )
    }))
}

#[pyfunction]
pub fn apply(board: &Board, sequence: &str, moves: &str, reverse: bool) -> Result<Rows> {
    let sequence = read(sequence, moves.parse()?, board)?;
    let play = if reverse {
        apply_reversed
    } else {
        tilebase_solver::apply
    };
    Ok(rows(&play(&board.0, &sequence)?))
}

fn read(text: &str, style: MoveStyle, board: &Board) -> Result<Answer> {
    Ok(parse_answer(text, style, board.0.shape())?)
}

fn blame_from(error: Error) -> Error {
    match error {
        Error::Solver(
            error @ (SolverError::IllegalMove { .. } | SolverError::Unfinished { .. }),
        ) => Error::invalid(error).at("from_"),
        error => error,
    }
}
