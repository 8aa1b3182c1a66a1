//! Boards, goals and moves from JavaScript's text, arrays and objects.

use tilebase::{Answer, Board, Goal, Shape, Target};
use tilebase_notation::{MoveStyle, Question, ReadOptions, board_from_cells};
use tilebase_solver::Goals;

use crate::arguments::{Argument, Arguments, Kind};
use crate::error::{Error, Result};
use crate::host::{self, Message};
use crate::text;

/// The board, and its goal, which may be partial.
pub fn problem(arguments: &Arguments) -> Result<(Board, Target)> {
    let (goals, board, text) = read(arguments)?;
    if let Some(warning) = text.as_ref().and_then(Question::overruled_goal) {
        host::send(Message::Advice, warning.cause());
    }
    let given = goals.for_board(text.as_ref().map_or(Ok(None), Question::goal))?;
    let goal = Goals::resolve_for(given, &board)?;
    Ok((board, goal))
}

/// The board, where its goal does not matter.
pub fn board(arguments: &Arguments) -> Result<Board> {
    let (goals, board, _) = read(arguments)?;
    goals.check_labels(&board)?;
    Ok(board)
}

/// The goal that names a table, which may be partial.
#[cfg(feature = "full")]
pub fn for_table(arguments: &Arguments) -> Result<Target> {
    let shape = arguments.shape()?;
    Ok(goals(arguments, shape)?.for_table(shape)?)
}

/// A goal that comes with no board, and may be partial or have labels.
pub fn target(arguments: &Arguments) -> Result<Target> {
    let shape = arguments.shape()?;
    Ok(goals(arguments, shape)?.target(shape)?)
}

/// The same as one board in numbers.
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
        Kind::List if goal.text().contains('?') => text::goal(goal.text(), &options),
        _ => match question(goal, &options) {
            Ok((board, _)) => Ok(Goal::Board(board)),
            Err(_) if goal.kind == Kind::List && cfg!(feature = "full") => {
                text::goal(goal.text(), &options)
            }
            Err(error) => Err(error),
        },
    };
    goal.map(Goals::asked).map_err(|error| error.at("goal"))
}

pub fn moves(moves: &Argument, style: MoveStyle, board: &Board) -> Result<Answer> {
    text::moves(moves.text(), style, board)
}

fn read(arguments: &Arguments) -> Result<(Goals, Board, Option<Question>)> {
    Goals::read_with_board(
        arguments.shape()?,
        |shape| goals(arguments, shape),
        |options| question(arguments.required("$board")?, options),
    )
}

/// The board, and all that its text says if it is text.
fn question(board: &Argument, options: &ReadOptions) -> Result<(Board, Option<Question>)> {
    match board.kind {
        Kind::Text | Kind::Object => text::question(board.text(), options),
        Kind::List if options.has_labels() => Ok((text::list(board.text(), options)?, None)),
        Kind::List => Ok((from_list(board, options)?, None)),
        _ => Err(board.is_not("an array of tiles or of rows, or text")),
    }
}

/// An array of integers and `null` is taken as it stands. One that holds anything else is read as text.
fn from_list(list: &Argument, options: &ReadOptions) -> Result<Board> {
    let cell = |item: &str| {
        if item == "null" {
            Some(None)
        } else {
            item.parse().ok().map(Some)
        }
    };
    let cells = |items: &str| {
        items
            .split_terminator(',')
            .map(cell)
            .collect::<Option<Vec<_>>>()
    };
    let inside = |open, close| list.text().strip_prefix(open)?.strip_suffix(close);
    if let Some(cells) = inside("[", "]").and_then(cells) {
        return Ok(board_from_cells(&cells, None, options)?);
    }
    let rows = inside("[[", "]]").and_then(|rows| rows.split("],[").map(cells).collect());
    let Some(rows): Option<Vec<Vec<Option<i64>>>> = rows else {
        return text::list(list.text(), options);
    };
    let cols = rows[0].len();
    match rows.iter().position(|row| row.len() != cols) {
        None => Ok(board_from_cells(&rows.concat(), Some(cols), options)?),
        Some(row) => Err(Error::invalid(format_args!(
            "the rows differ in length: row 1 has {cols} tiles, and row {} has {}",
            row + 1,
            rows[row].len()
        ))),
    }
}
