//! The functions that a table or a search answers.

use std::ops::RangeInclusive;

use tilebase::{Board, Metric};
use tilebase_solver::records::{self, Value};
use tilebase_solver::{BestMove, Error as SolverError, random_boards_for};

use crate::arguments::{Argument, Arguments};
use crate::asking::Asking;
use crate::error::{Error, Result};
use crate::host::Reply;
use crate::problem;
use crate::solvers::{Need, Solver, solver};

pub fn distance(arguments: &mut Arguments) -> Result<Reply> {
    let at_most = arguments.whole("atMost")?.unwrap_or(u32::MAX);
    let distance =
        Asking::new(arguments)?.ask(|solver, board| solver.distance_at_most(board, at_most))?;
    Ok(Reply::of(Value::distance(distance)))
}

pub fn solve(arguments: &mut Arguments) -> Result<Reply> {
    if is_near(arguments)? {
        #[cfg(feature = "full")]
        return crate::near::solve(arguments);
    }
    let asking = Asking::new(arguments)?;
    let solution = asking.ask(Solver::solve)?;
    Ok(Reply::of(solution.map(|moves| asking.spelt(&moves))))
}

pub fn solutions(arguments: &mut Arguments) -> Result<Reply> {
    let (asking, limit) = (Asking::new(arguments)?, arguments.whole("limit")?);
    let all = asking.ask(|solver, board| solver.solutions(board, limit.unwrap_or(usize::MAX)))?;
    Ok(Reply::of(Value::list(
        all.iter().map(|moves| asking.spelt(moves)),
    )))
}

pub fn hint(arguments: &mut Arguments) -> Result<Reply> {
    if is_near(arguments)? {
        #[cfg(feature = "full")]
        return crate::near::hint(arguments);
    }
    let asking = Asking::new(arguments)?;
    let hint = asking.ask(Solver::hint)?;
    Ok(Reply::of(records::hint(
        &asking.board,
        hint.as_ref(),
        asking.style,
    )))
}

pub fn explore(arguments: &mut Arguments) -> Result<Reply> {
    let (asking, metric) = (Asking::new(arguments)?, arguments.metric()?);
    let (board, hint) = (&asking.board, asking.ask(Solver::hint)?);
    let mut moves: Vec<(Option<u32>, BestMove)> = Vec::new();
    for legal in BestMove::legal(board, metric) {
        let distance = match (&hint, board.moved(legal.step)) {
            (Some(hint), _) if metric == Metric::Single && !asking.is_partial => {
                Some(hint.distance_after(legal.step))
            }
            (Some(_), Some(next)) => {
                let distance = asking.solver.distance(&next);
                distance.map_err(|error| match error {
                    // Its bounds are those of another board.
                    SolverError::Limit { .. } => {
                        Error::invalid(error).at(&format!("after {}", legal.step))
                    }
                    error => error.into(),
                })?
            }
            _ => None,
        };
        let place = moves.partition_point(|&(other, _)| other <= distance);
        moves.insert(place, (distance, legal));
    }
    let moves = moves.iter().map(|(distance, legal)| {
        records::best_move(board, legal, asking.style).and(records::distance(*distance))
    });
    let record = records::distance(hint.map(|hint| hint.distance));
    Ok(Reply::of(record.with("moves", Value::list(moves))))
}

pub fn scramble(arguments: &mut Arguments) -> Result<Reply> {
    let (goal, count) = (problem::target(arguments)?, arguments.whole("count")?);
    let seed = arguments.whole("seed")?;
    let need = if seed.is_some() {
        Need::Table
    } else {
        Need::Answers
    };
    let seed = seed.or(arguments.whole("$entropy")?).unwrap_or_default();
    arguments.metric()?;
    let boards: Vec<Board> = match arguments.get("distance").map(range).transpose()? {
        None => random_boards_for(&goal, count.unwrap_or(1), seed)?.collect(),
        Some(range) => {
            let drawn =
                solver(&goal, arguments, need)?.scramble(range, count.unwrap_or(1), seed)?;
            let labels = goal.example().labels();
            drawn
                .into_iter()
                .map(|drawn| drawn.board.with_labels(labels))
                .collect()
        }
    };
    Ok(match count {
        Some(_) => Reply::of(Value::list(boards)),
        None => Reply::of(&boards[0]),
    })
}

fn range(distance: &Argument) -> Result<RangeInclusive<u32>> {
    match distance.integers().as_deref() {
        Some(&[least, most]) if least <= most => Ok(least..=most),
        _ => (distance.plain("a number of moves, or [least, most]")).map(|moves| moves..=moves),
    }
}

pub fn distances(arguments: &mut Arguments) -> Result<Reply> {
    let (cells, goal) = (arguments.bytes(), problem::goal(arguments)?);
    let (shape, count) = (goal.shape(), cells.len());
    if !count.is_multiple_of(shape.cells()) {
        return Err(Error::invalid(format_args!(
            "{count} cells are not a whole number of {shape} boards"
        )));
    }
    let solver = solver(&goal.into(), arguments, Need::Table)?;
    let Some(table) = solver.table()? else {
        return Err(Error::invalid(format_args!(
            "distances takes boards of up to 12 cells; call distance for each {shape} board"
        )));
    };
    let mut distances = vec![0; count / shape.cells()];
    table.distances(&cells, &mut distances)?;
    Ok(Reply::Array(distances))
}

fn is_near(arguments: &Arguments) -> Result<bool> {
    let is_near = arguments.is_set("near")?;
    if !is_near && arguments.get("effort").or(arguments.get("from")).is_some() {
        return Err(Error::invalid("effort and from need { near: true }"));
    }
    let has_stages = arguments.get("stages").is_some();
    if is_near && has_stages {
        return Err(Error::invalid("choose either near or stages"));
    } else if (is_near || has_stages) && !cfg!(feature = "full") {
        return Err(Error::invalid(
            "tilebase-puzzle/light has no near-optimal search and no stages: import tilebase-puzzle",
        ));
    }
    Ok(is_near || has_stages)
}
