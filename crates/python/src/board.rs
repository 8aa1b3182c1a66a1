//! Boards and goals from Python's text, lists and arrays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyMapping, PySequence, PyString, PyTuple};
use tilebase::{ErrorKind, Goal, Shape};
use tilebase_notation::{
    Question, ReadOptions, board_from_integers, parse_board, parse_goal, parse_question,
};
use tilebase_solver::Goals;

use crate::arguments::{self, shown};
use crate::error::{Error, Result};
use crate::log;
use crate::records::{Rows, rows};

const MOST_CELLS: usize = 256;

/// A board that has been read.
#[pyclass(frozen, str = "{0}", module = "tilebase._native")]
pub struct Board(pub tilebase::Board);

#[pymethods]
impl Board {
    fn rows(&self) -> Rows {
        rows(&self.0)
    }

    fn can_reach(&self, goal: AnyGoal<'_>) -> bool {
        goal.target().can_be_met_from(&self.0)
    }
}

/// A goal that has been read, and may be partial.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Target(pub tilebase::Target);

#[pymethods]
impl Target {
    fn board(&self) -> Result<Board> {
        Ok(Board(self.0.board()?.clone()))
    }

    fn look(&self) -> Result<Board> {
        Ok(Board(self.0.look()?.clone()))
    }

    /// Whether its boards must be read in its labels, even if those are integers.
    fn needs_labels(&self) -> bool {
        Goal::Board(self.0.example().clone()).needs_labels()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().cols())
    }
}

#[derive(FromPyObject)]
pub enum AnyGoal<'py> {
    Target(PyRef<'py, Target>),
    Board(PyRef<'py, Board>),
}

impl AnyGoal<'_> {
    pub fn target(&self) -> tilebase::Target {
        match self {
            AnyGoal::Target(target) => target.0.clone(),
            AnyGoal::Board(board) => board.0.clone().into(),
        }
    }
}

/// A board and its goal. Either of them, or `shape`, may tell the shape.
#[pyfunction]
pub fn read_problem(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<(Board, Board)> {
    let (board, Target(goal)) = read_target(board, goal, shape)?;
    Ok((board, Board(goal.board()?.clone())))
}

/// As [`read_problem`], for a goal that may be partial.
#[pyfunction]
pub fn read_target(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<(Board, Target)> {
    let (board, given) = read_given(board, goal, shape)?;
    let goal = Goals::resolve_for(given.as_ref(), &board)?;
    Ok((Board(board), Target(goal)))
}

/// A board whose goal does not matter, except that it may tell the shape.
#[pyfunction]
pub fn read_board(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<Board> {
    let goals = |shape| given_goal(goal, shape);
    let read = Goals::read_with_board(arguments::shape(shape)?, goals, |options| {
        read_question(board, options)
    });
    let (goals, board, _) = read?;
    goals.check_labels(&board)?;
    Ok(Board(board))
}

/// A board, and the goal that the user gave it in any way.
pub fn read_given(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<(tilebase::Board, Option<Goal>)> {
    static HAS_TOLD: AtomicBool = AtomicBool::new(false);
    let goals = |shape| given_goal(goal, shape);
    let (goals, board, text) =
        Goals::read_with_board(arguments::shape(shape)?, goals, |options| {
            read_question(board, options)
        })?;
    if let Some(warning) = text.as_ref().and_then(Question::overruled_goal)
        && !HAS_TOLD.swap(true, Relaxed)
    {
        log::warn(warning.cause());
    }
    let given = goals.for_board(text.as_ref().map_or(Ok(None), Question::goal))?;
    Ok((board, given.cloned()))
}

/// A goal that comes with no board: 3x3, unless it or `shape` says otherwise.
#[pyfunction]
pub fn read_goal(
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<Board> {
    let shape = arguments::shape(shape)?;
    Ok(Board(given_goal(goal, shape)?.board(shape)?))
}

/// As [`read_goal`], for a goal that may be partial or have labels.
#[pyfunction]
pub fn read_lone_target(
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<Target> {
    let shape = arguments::shape(shape)?;
    Ok(Target(given_goal(goal, shape)?.target(shape)?))
}

pub fn given_goal(goal: Option<&Bound<'_, PyAny>>, shape: Option<Shape>) -> Result<Goals> {
    let parse = |text: &str| match text.parse() {
        // The plain names skip the text reader, which costs more than a lookup.
        Ok(named) if Goal::NAMED.contains(&named) => Ok(named),
        _ => parse_goal(text, &ReadOptions::default().shape(shape)).map_err(Error::from),
    };
    let Some(goal) = goal else {
        return Goals::from_environment(parse).map_err(|error| error.at(Goals::VARIABLE));
    };
    let goal = match goal.cast::<PyString>() {
        Ok(text) => parse(text.to_str()?),
        // A list that is no board may have `?` or labels.
        Err(_) => match read_question(goal, &ReadOptions::default().shape(shape)) {
            Ok((board, _)) => Ok(Goal::Board(board)),
            Err(error) => list_as_text(goal).map_or(Err(error), |text| parse(&text)),
        },
    };
    goal.map(Goals::asked).map_err(|error| error.at("goal"))
}

fn list_as_text(goal: &Bound<'_, PyAny>) -> Option<String> {
    let (cells, cols) = flatten(items(goal).ok()??).ok()?;
    as_text(&cells, cols).ok()
}

/// Reads one of many boards that all have `goal`. Where that was not asked for, `unstated` gives
/// the goal of each.
pub fn read_for(
    board: &Bound<'_, PyAny>,
    goal: &tilebase::Target,
    unstated: Option<&Goals>,
) -> Result<tilebase::Board> {
    let shape = goal.shape();
    let example = Goal::Board(goal.example().clone());
    let options = ReadOptions::default().labels_of(Some(&example));
    let (board, text) = read_question(board, &options.shape(Some(shape)))?;
    example.target_for(&board)?;
    let stated = text.as_ref().map_or(Ok(None), Question::goal);
    let own = match (unstated, stated) {
        (Some(goals), stated) => Goals::resolve_for(goals.for_board(stated)?, &board)?,
        (None, Err(doubt)) if doubt.kind() == ErrorKind::NoGoal => return Ok(board),
        (None, stated) => stated?.map_or(Ok(goal.clone()), |own| own.target_for(&board))?,
    };
    if own != *goal {
        return Err(Error::invalid(format_args!(
            "this board has the goal {own}, but the goal here is {goal}"
        )));
    }
    Ok(board)
}

/// Reads a board in any form. Text or a mapping also gives all that it says.
fn read_question(
    board: &Bound<'_, PyAny>,
    options: &ReadOptions,
) -> Result<(tilebase::Board, Option<Question>)> {
    let text = if board.is_instance_of::<PyString>() {
        board.clone()
    } else if board.cast::<PyMapping>().is_ok() {
        board
            .py()
            .import("tilebase._mappings")?
            .call_method1("as_json", (board,))?
    } else {
        return Ok((from_items(board, options)?, None));
    };
    let question = parse_question(text.extract()?, options)?;
    Ok((question.board().clone(), Some(question)))
}

/// Reads a list or an array, which must have the shape of `options` if they have one.
fn from_items(board: &Bound<'_, PyAny>, options: &ReadOptions) -> Result<tilebase::Board> {
    let outer = items(board)?.ok_or_else(|| {
        Error::invalid(format_args!(
            "{} is not a board: give a list of tiles or of rows, an array, or text",
            shown(board)
        ))
    })?;
    let (cells, cols) = flatten(outer)?;
    let tiles = cells.iter().map(|cell| cell.extract::<i64>().ok());
    let tiles = tiles.collect::<Option<Vec<i64>>>();
    let Some(tiles) = tiles.filter(|_| !options.has_labels()) else {
        return Ok(parse_board(&as_text(&cells, cols)?, options)?);
    };
    Ok(board_from_integers(&tiles, cols, options)?)
}

/// The board with these tiles, none of which may wrap into range.
pub fn from_integers<T: Copy + Into<i128>>(shape: Shape, tiles: &[T]) -> Result<tilebase::Board> {
    let options = ReadOptions::default().shape(Some(shape));
    Ok(board_from_integers(tiles, None, &options)?)
}

type Items<'py> = Vec<Bound<'py, PyAny>>;

/// The items of a sequence or an array, or `None` for anything else. Sets have no order.
fn items<'py>(value: &Bound<'py, PyAny>) -> Result<Option<Items<'py>>> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    let mut value = value.clone();
    let tolist = intern!(value.py(), "tolist");
    let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if !is_plain && value.hasattr(tolist)? {
        value = value.call_method0(tolist)?;
    }
    let sequence = value.cast::<PySequence>().ok();
    let Some(sequence) = sequence.filter(|_| !value.is_instance_of::<PyString>()) else {
        return Ok(None);
    };
    match sequence.len()? {
        ..=MOST_CELLS => Ok(Some(sequence.try_iter()?.collect::<PyResult<_>>()?)),
        len => Err(Error::invalid(format_args!(
            "{len} items are too many for a board; tilebase.distances takes many boards"
        ))),
    }
}

/// The cells in order, and the length of the rows if they were nested.
fn flatten(outer: Items<'_>) -> Result<(Items<'_>, Option<usize>)> {
    let Some(mut cells) = outer.first().map(items).transpose()?.flatten() else {
        return Ok((outer, None));
    };
    let cols = cells.len();
    for (number, row) in (2..).zip(&outer[1..]) {
        let row = items(row)?.unwrap_or_else(|| vec![row.clone()]);
        if row.len() != cols {
            return Err(Error::invalid(format_args!(
                "the rows differ in length: row 1 has {cols} tiles, and row {number} has {}",
                row.len()
            )));
        }
        cells.extend(row);
    }
    Ok((cells, Some(cols)))
}

/// A list that holds strings or `None`, as Python prints it, for the text reader.
fn as_text(cells: &[Bound<'_, PyAny>], cols: Option<usize>) -> Result<String> {
    let word = |cell: &Bound<'_, PyAny>| match (cell.extract::<i64>(), cell.extract::<&str>()) {
        (Ok(tile), _) => Ok(tile.to_string()),
        (_, Ok("")) => Ok("_".to_owned()),
        (_, Ok(text)) if text.contains(['"', '\\']) => Ok(format!("{text:?}")),
        (_, Ok(text)) => Ok(format!("\"{text}\"")),
        _ if cell.is_none() => Ok("_".to_owned()),
        _ => Err(Error::invalid(format_args!(
            "{} is not a tile: tiles are integers or strings",
            shown(cell)
        ))),
    };
    let words = cells.iter().map(word).collect::<Result<Vec<String>>>()?;
    let list = |items: &[String]| format!("[{}]", items.join(", "));
    Ok(match cols {
        Some(cols) => list(&words.chunks(cols).map(list).collect::<Vec<_>>()),
        None => list(&words),
    })
}
