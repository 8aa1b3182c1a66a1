//! Many boards of any shape at once.

use std::path::PathBuf;

use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use tilebase::{Board, Direction, Table};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Error as SolverError, Goals, Heuristic, Solver as Inner};

use crate::array::{Array, Cores, in_row};
use crate::board::{self, AnyGoal, Target};
use crate::error::{Error, Result};
use crate::solver::Solver;
use crate::table::{Query, wide_distances};
use crate::{arguments, interrupt, log, tables};

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The rows whose searches timed out, and the exception of the first.
type Late = Option<(Vec<usize>, Py<PyBaseException>)>;

/// The one goal of a batch, which its `first` board may state. That, `goal` or `shape` may tell the shape.
#[pyfunction]
pub fn read_batch_target(
    first: Option<&Bound<'_, PyAny>>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
) -> Result<Target> {
    let Some(first) = first else {
        return board::read_lone_target(goal, shape);
    };
    let is_goal_sound = board::given_goal(goal, arguments::shape(shape)?).is_ok();
    let (board, given) = match board::read_given(first, goal, shape) {
        Err(error) if is_goal_sound => return Err(in_row(error, 0)),
        read => read?,
    };
    Ok(Target(Goals::resolve_for(given.as_ref(), &board)?))
}

/// The cells of boards in any form, for a list that NumPy cannot make an integer array of.
#[pyfunction]
pub fn read_rows<'py>(
    boards: &Bound<'py, PyAny>,
    goal: AnyGoal<'_>,
    is_asked: bool,
) -> Result<Flat<'py, u8>> {
    let (mut cells, goal) = (Vec::new(), goal.target());
    let unstated = (!is_asked)
        .then(|| board::given_goal(None, Some(goal.shape())))
        .transpose()?;
    for (row, item) in boards.try_iter()?.enumerate() {
        boards.py().check_signals()?;
        let board = board::read_for(&item?, &goal, unstated.as_ref());
        cells.extend_from_slice(board.map_err(|error| in_row(error, row))?.cells());
    }
    Ok(cells.into_pyarray(boards.py()))
}

#[pyfunction]
pub fn distances<'py>(
    solver: &Solver,
    cells: &Bound<'py, PyAny>,
) -> Result<(Flat<'py, i16>, Late)> {
    let search = |solver: &Inner, board: &Board| {
        Ok(solver.distance(board)?.map_or(-1, |moves| moves as i16))
    };
    let (distances, late) = answer(solver, cells, wide_distances, search)?;
    Ok((distances.into_pyarray(cells.py()), late))
}

#[pyfunction]
pub fn best_moves<'py>(
    solver: &Solver,
    cells: &Bound<'py, PyAny>,
) -> Result<(Flat<'py, bool>, Late)> {
    let search = |solver: &Inner, board: &Board| {
        let best = solver
            .hint(board)?
            .map_or(Vec::new(), |hint| hint.best_moves);
        Ok(Direction::ALL.map(|way| best.iter().any(|best| best.step.direction() == way)))
    };
    let (masks, late) = answer(solver, cells, Table::best_directions, search)?;
    Ok((masks.into_flattened().into_pyarray(cells.py()), late))
}

/// Answers from the complete table if there is one, and otherwise a board at a time.
fn answer<A: Clone + Default + Send>(
    solver: &Solver,
    cells: &Bound<'_, PyAny>,
    look_up: Query<A>,
    search: fn(&Inner, &Board) -> std::result::Result<A, SolverError>,
) -> Result<(Vec<A>, Late)> {
    let py = cells.py();
    Array::with(cells, solver.0.goal().shape(), |array| {
        if array.rows() > 0
            && let Some(table) = solver.table(py)?
        {
            let look_up = |_, cells: &[u8], answers: &mut [A]| Ok(look_up(&table, cells, answers)?);
            return Ok((array.in_blocks(Cores::All, 1, look_up)?, None));
        }
        let boards = array.boards()?;
        let (mut answers, mut late, mut first) = (Vec::new(), Vec::new(), None);
        let keep = |board: &Board, found| -> Result<()> {
            let row = answers.len();
            answers.push(match found {
                // One hard board must not cost the answers of the others.
                Err(error @ SolverError::Limit { .. }) => {
                    if first.is_none() {
                        log::warn(format_args!(
                            "row {row} timed out; a LimitError follows the other rows"
                        ));
                        first = Some(Error::from(error).with_best(board, MoveStyle::Blank));
                    }
                    late.push(row);
                    A::default()
                }
                found => found?,
            });
            Ok(interrupt::poll()?)
        };
        py.detach(|| solver.0.batch(&boards, search, keep))?;
        let late = first.map(|error| (late, PyErr::from(error).into_value(py)));
        Ok((answers, late))
    })
}

#[pyfunction]
pub fn step<'py>(
    goal: AnyGoal<'_>,
    cells: &Bound<'py, PyAny>,
    actions: PyReadonlyArray1<'_, u8>,
) -> Result<Flat<'py, u8>> {
    let (shape, directions) = (goal.target().shape(), arguments::directions(&actions));
    let play = |first: usize, cells: &[u8], next: &mut [u8]| {
        next.copy_from_slice(cells);
        let directions = &directions[first..][..cells.len() / shape.cells()];
        Ok(tilebase_solver::step(shape, next, directions)?)
    };
    let next = Array::with(cells, shape, |array| {
        array.in_blocks(Cores::All, shape.cells(), play)
    })?;
    Ok(next.into_pyarray(cells.py()))
}

/// The values, and whether they are all whole numbers.
#[pyfunction]
pub fn heuristic<'py>(
    goal: AnyGoal<'_>,
    cells: &Bound<'py, PyAny>,
    name: &str,
    tables: Option<PathBuf>,
) -> Result<(Flat<'py, f64>, bool)> {
    let (py, target) = (cells.py(), goal.target());
    let (goal, heuristic): (_, Heuristic) = (target.board()?, name.parse()?);
    let tables = tables::open(tables);
    let function = py.detach(|| heuristic.function(goal, &tables))?;
    let is_looked_up = matches!(heuristic, Heuristic::Exact | Heuristic::Patterns);
    let value = |board: Board| match is_looked_up && !board.can_reach(goal) {
        true => Ok(-1.0),
        false => Ok(function(&board)?),
    };
    let values = Array::with(cells, goal.shape(), |array| array.each(Cores::All, value))?;
    Ok((values.into_pyarray(py), heuristic.is_whole()))
}
