//! Boards, goals and moves from JavaScript's text, arrays and objects.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilebase::{Answer, Board, Goal, Shape};
use tilebase_notation::{MoveStyle, ReadOptions, board_from_integers};
use tilebase_solver::{Goals, UsualGoal};

use crate::arguments::{Argument, Arguments, Kind, integers};
use crate::error::{Error, Result};
use crate::host::{self, Message};
use crate::text::{self, Stated};

/// The board, and its goal. Either of them, or `shape`, may tell the shape.
pub fn problem(arguments: &Arguments) -> Result<(Board, Board)> {
    let (board, goal) = given(arguments)?;
    if goal.is_none() {
        suggest_usual_goal(&board);
    }
    let goal = goal.unwrap_or_default().board(board.shape())?;
    Ok((board, goal))
}

/// The board, where its goal does not matter.
pub fn board(arguments: &Arguments) -> Result<Board> {
    Ok(given(arguments)?.0)
}

/// A goal that comes with no board.
pub fn goal(arguments: &Arguments) -> Result<Board> {
    let shape = arguments.shape()?;
    Ok(goals(arguments, shape)?.board(shape)?)
}

pub fn goals(arguments: &Arguments, shape: Option<Shape>) -> Result<Goals> {
    let Some(goal) = arguments.get("goal").or(arguments.get("$goal")) else {
        return Ok(Goals::default());
    };
    let options = ReadOptions::default().shape(shape);
    let goal = match goal.kind {
        Kind::Text => text::goal(goal.text(), &options),
        _ => question(goal, &options).map(|(board, _)| Goal::Board(board)),
    };
    goal.map(Goals::asked).map_err(|error| error.at("goal"))
}

pub fn moves(moves: &Argument, style: MoveStyle, board: &Board) -> Result<Answer> {
    text::moves(moves.text(), style, board.shape())
}

/// The board, and the goal that was asked for or else its own.
fn given(arguments: &Arguments) -> Result<(Board, Option<Goal>)> {
    let shape = arguments.shape()?;
    let asked = goals(arguments, shape);
    let options = ReadOptions::default()
        .shape(shape)
        .goal_shape(asked.as_ref().ok().and_then(Goals::shape))
        .goal_is_settled(arguments.get("goal").is_some());
    let (board, own) = question(arguments.required("$board")?, &options)?;
    // A flat goal takes the shape of the board.
    let asked = asked.or_else(|_| goals(arguments, Some(board.shape())))?;
    let own = if asked.is_asked() { None } else { own? };
    Ok((board, asked.given(own.as_ref()).cloned()))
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

fn suggest_usual_goal(board: &Board) {
    // Among many boards, one is near the usual goal by chance, and looking takes time.
    static BOARDS_SEEN: AtomicUsize = AtomicUsize::new(0);
    if BOARDS_SEEN.load(Relaxed) < 1000 {
        BOARDS_SEEN.fetch_add(1, Relaxed);
        if let Some(reason) = UsualGoal::of(board) {
            let advice = format!("{board}: {reason}: pass {{ goal: \"last\" }}");
            host::send(Message::Advice, advice);
        }
    }
}
