//! Boards, goals and moves from JavaScript's text, arrays and objects.

use tilebase::{Answer, Board, Goal, Shape, Target};
use tilebase_notation::{MoveStyle, ReadOptions, board_from_integers};
use tilebase_solver::{Goals, UsualGoal};

use crate::arguments::{Argument, Arguments, Kind, integers};
use crate::error::{Error, Result};
use crate::host::{self, Message};
use crate::text::{self, Stated};

/// The board, and its goal, which may be partial.
pub fn problem(arguments: &Arguments) -> Result<(Board, Target)> {
    let (board, goal) = given(arguments)?;
    if goal.is_none()
        && let Some(reason) = UsualGoal::once(&board)
    {
        let advice = format!("{board}: {reason}: pass {{ goal: \"last\" }}");
        host::send(Message::Advice, advice);
    }
    let goal = goal.unwrap_or_default().target(board.shape())?;
    Ok((board, goal))
}

/// The board, where its goal does not matter.
pub fn board(arguments: &Arguments) -> Result<Board> {
    Ok(given(arguments)?.0)
}

/// A goal that comes with no board, and may be partial.
pub fn target(arguments: &Arguments) -> Result<Target> {
    let shape = arguments.shape()?;
    Ok(goals(arguments, shape)?.target(shape)?)
}

/// The same, where it must be one board.
pub fn goal(arguments: &Arguments) -> Result<Board> {
    Ok(target(arguments)?.board()?.clone())
}

pub fn goals(arguments: &Arguments, shape: Option<Shape>) -> Result<Goals> {
    let Some(goal) = arguments.get("goal").or(arguments.get("$goal")) else {
        return Ok(Goals::default());
    };
    let options = ReadOptions::default().shape(shape);
    let goal = match goal.kind {
        Kind::Text => text::goal(goal.text(), &options),
        Kind::List if goal.text().contains('?') => text::goal(goal.text(), &options),
        _ => question(goal, &options).map(|(board, _)| Goal::Board(board)),
    };
    goal.map(Goals::asked).map_err(|error| error.at("goal"))
}

pub fn moves(moves: &Argument, style: MoveStyle, board: &Board) -> Result<Answer> {
    text::moves(moves.text(), style, board.shape())
}

/// The board, and the goal that was asked for or else its own.
fn given(arguments: &Arguments) -> Result<(Board, Option<Goal>)> {
    Goals::read_with_board(
        arguments.shape()?,
        arguments.get("goal").is_some(),
        |shape| goals(arguments, shape),
        |options| question(arguments.required("$board")?, options),
    )
}

fn question(board: &Argument, options: &ReadOptions) -> Result<(Board, Stated)> {
    match board.kind {
        Kind::Text | Kind::Object => text::question(board.text(), options),
        Kind::List => Ok((from_list(board, options)?, Ok(None))),
        _ => Err(board.is_not("an array of tiles or of rows, or text")),
    }
}

/// Integers are taken as they stand, and `null` is 0. An array that holds anything else is read as text.
fn from_list(list: &Argument, options: &ReadOptions) -> Result<Board> {
    let json = list.text().replace("null", "0");
    let inside = |open, close| json.strip_prefix(open)?.strip_suffix(close);
    if let Some(tiles) = inside("[", "]").and_then(integers::<i64>) {
        return Ok(board_from_integers(&tiles, None, options)?);
    }
    let rows = inside("[[", "]]").and_then(|rows| rows.split("],[").map(integers).collect());
    let Some(rows): Option<Vec<Vec<i64>>> = rows else {
        return text::list(list.text(), options);
    };
    let cols = rows[0].len();
    match rows.iter().position(|row| row.len() != cols) {
        None => Ok(board_from_integers(&rows.concat(), Some(cols), options)?),
        Some(row) => Err(Error::invalid(format_args!(
            "the rows differ in length: row 1 has {cols} tiles, and row {} has {}",
            row + 1,
            rows[row].len()
        ))),
    }
}
