//! Near-optimal solutions.

use tilebase_solver::{Bounded, Effort, Error as SolverError};

use crate::answers::Question;
use crate::arguments::Arguments;
use crate::boards::describe;
use crate::error::{Error, Result};
use crate::host::Reply;
use crate::json::{Field, Written, object};
use crate::problem;

pub fn solve(arguments: &Arguments) -> Result<Reply> {
    let question = Question::new(arguments)?;
    let found = plan(&question, arguments)?;
    Ok(Reply::of(
        &found.map(|found| fields(&question, Some(&found), &[])),
    ))
}

pub fn hint(arguments: &Arguments) -> Result<Reply> {
    let question = Question::new(arguments)?;
    let found = plan(&question, arguments)?;
    let next = found
        .as_ref()
        .and_then(|found| found.next_move(&question.board));
    let next = next.map(|next| describe(&question.board, &next, question.style, &[]));
    Ok(Reply::of(&fields(
        &question,
        found.as_ref(),
        &[("nextMove", &next)],
    )))
}

fn plan(question: &Question, arguments: &Arguments) -> Result<Option<Bounded>> {
    const WANTED: &str = "an integer from 1 to 9";
    let effort = match arguments.get("effort") {
        Some(effort) => Effort::new(effort.plain(WANTED)?).ok_or_else(|| effort.is_not(WANTED))?,
        None => Effort::default(),
    };
    let Some(from) = arguments.get("from") else {
        return question.ask(|solver, board| solver.solve_near(board, effort));
    };
    let from =
        problem::moves(from, question.style, &question.board).map_err(|error| error.at("from"))?;
    match question.solver.shorten(&question.board, &from, effort) {
        Err(error @ (SolverError::IllegalMove { .. } | SolverError::Unfinished { .. })) => {
            Err(Error::from(error).at("from"))
        }
        found => Ok(Some(found?)),
    }
}

fn fields(question: &Question, found: Option<&Bounded>, more: &[Field<'_>]) -> Written {
    let fields: [Field<'_>; _] = [
        ("moves", &found.map(|found| question.spelt(&found.moves))),
        ("length", &found.map(Bounded::length)),
        ("lowerBound", &found.map(|found| found.lower_bound)),
        (
            "distance",
            &found.map_or(Some(-1), |found| found.distance().map(i64::from)),
        ),
    ];
    object(&[&fields, more].concat())
}
