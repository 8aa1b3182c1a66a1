//! The functions that need no table.

use tilebase::Goal;
use tilebase_notation::format_moves;
use tilebase_solver::records::{self, Value};
use tilebase_solver::{BestMove, Check, apply_reversed, play};

use crate::arguments::Arguments;
use crate::error::Result;
use crate::host::Reply;
use crate::problem::{self, problem};

pub fn is_solvable(arguments: &mut Arguments) -> Result<Reply> {
    let (board, goal) = problem(arguments)?;
    Ok(Reply::of(goal.can_be_met_from(&board)))
}

pub fn check(arguments: &mut Arguments) -> Result<Reply> {
    let (board, goal) = problem(arguments)?;
    Ok(Reply::of(records::check(&Check::for_target(
        &board, &goal,
    )?)))
}

pub fn legal_moves(arguments: &mut Arguments) -> Result<Reply> {
    let (board, style) = (problem::board(arguments)?, arguments.style()?);
    let moves = BestMove::legal(&board, arguments.metric()?);
    let moves = moves
        .iter()
        .map(|step| records::best_move(&board, step, style));
    Ok(Reply::of(Value::list(moves)))
}

pub fn apply(arguments: &mut Arguments) -> Result<Reply> {
    let board = match arguments.get("$board") {
        Some(_) => problem::board(arguments)?,
        None => problem::target(arguments)?.look()?.clone(),
    };
    let moves = problem::moves(arguments.required("$sequence")?, arguments.style()?, &board)?;
    Ok(Reply::of(if arguments.is_set("reverse")? {
        apply_reversed(&board, &moves)?
    } else {
        tilebase_solver::apply(&board, &moves)?
    }))
}

pub fn spell(arguments: &mut Arguments) -> Result<Reply> {
    let board = problem::board(arguments)?;
    let moves = problem::moves(
        arguments.required("$sequence")?,
        arguments.named("from")?,
        &board,
    )?;
    let replay = play(&board, &moves)?;
    Ok(Reply::of(format_moves(
        &board,
        replay.played(),
        arguments.style()?,
    )))
}

pub fn format(arguments: &mut Arguments) -> Result<Reply> {
    Ok(Reply::of(problem::board(arguments)?.to_string()))
}

pub fn goal_board(arguments: &mut Arguments) -> Result<Reply> {
    Ok(Reply::of(problem::target(arguments)?.look()?))
}

pub fn goal_name(arguments: &mut Arguments) -> Result<Reply> {
    let name = Goal::name_of(&problem::board(arguments)?);
    Ok(Reply::of(name.map(|name| name.to_string())))
}
