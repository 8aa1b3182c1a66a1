//! Questions about one board.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::{Answer, Goal};
use tilebase_notation::{
    MoveStyle, ReadOptions, format_moves, parse_answer_for, parse_goal, svg_steps,
};
use tilebase_solver::{
    Effort, Error as SolverError, apply_reversed, play, random_boards_for, records,
};

use crate::board::{self, AnyGoal, Board};
use crate::error::{Error, Result};
use crate::records::{Fields, Rows, rows};
use crate::{arguments, interrupt, tables};

/// Answers for one goal and metric.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Solver(pub tilebase_solver::Solver);

impl Solver {
    pub fn style(&self, moves: &str) -> Result<MoveStyle> {
        arguments::style(moves, self.0.metric())
    }

    /// Runs work that may be long, without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&tilebase_solver::Solver) -> std::result::Result<T, SolverError> + Send,
    ) -> Result<T> {
        Ok(py.detach(|| work(&self.0))?)
    }

    /// The complete table, if the shape and the goal have one.
    pub fn table(&self, py: Python<'_>) -> Result<Option<tilebase::Table>> {
        let open = |solver: &tilebase_solver::Solver| Ok(solver.table()?.cloned());
        match self.0.is_instant() {
            true => Ok(open(&self.0)?),
            false => self.run(py, open),
        }
    }

    /// Runs a query that an open table answers at once. It then keeps the GIL, since getting it
    /// back from a busy thread would take thousands of times as long as the lookup.
    fn look_up<T: Send>(
        &self,
        py: Python<'_>,
        Board(board): &Board,
        query: impl FnOnce(
            &tilebase_solver::Solver,
            &tilebase::Board,
        ) -> std::result::Result<T, SolverError>
        + Send,
    ) -> Result<T> {
        if self.0.is_instant() {
            return Ok(query(&self.0, board)?);
        }
        self.run(py, |solver| query(solver, board))
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (goal, metric, tables, timeout, partition=None))]
    fn new(
        goal: AnyGoal<'_>,
        metric: &str,
        tables: Option<PathBuf>,
        timeout: Option<f64>,
        partition: Option<&Bound<'_, PyAny>>,
    ) -> Result<Solver> {
        let (target, metric) = (goal.target(), metric.parse()?);
        let solver = match partition {
            None => tables::solver(&target, metric, tables)?,
            Some(_) => {
                let tables = tables::open(tables).partitions(arguments::partitions(partition)?);
                tilebase_solver::Solver::for_target(&target, metric, &tables)?
            }
        };
        Ok(Solver(solver.timeout(arguments::timeout(timeout)?)))
    }

    /// Reads a board of the goal's shape.
    fn read(&self, board: &Bound<'_, PyAny>) -> Result<Board> {
        board::read_for(board, self.0.target(), None).map(Board)
    }

    #[pyo3(signature = (board, at_most=None))]
    fn distance(
        &self,
        py: Python<'_>,
        board: &Board,
        at_most: Option<&Bound<'_, PyAny>>,
    ) -> Result<i64> {
        let at_most = at_most.map_or(Ok(u32::MAX), |most| arguments::whole("at_most", most))?;
        let distance = self
            .look_up(py, board, |solver, board| {
                solver.distance_at_most(board, at_most)
            })
            .map_err(|error| error.with_best(&board.0, MoveStyle::Blank))?;
        Ok(distance.map_or(-1, i64::from))
    }

    fn solve(&self, py: Python<'_>, board: &Board, moves: &str) -> Result<Option<String>> {
        let style = self.style(moves)?;
        let solution = self
            .look_up(py, board, tilebase_solver::Solver::solve)
            .map_err(|error| error.with_best(&board.0, style))?;
        Ok(solution.map(|solution| format_moves(&board.0, &solution, style)))
    }

    fn hint(&self, py: Python<'_>, board: &Board, moves: &str) -> Result<Fields> {
        let style = self.style(moves)?;
        let hint = self.look_up(py, board, tilebase_solver::Solver::hint);
        let hint = hint.map_err(|error| error.with_best(&board.0, style))?;
        Ok(Fields(records::hint(&board.0, hint.as_ref(), style)))
    }

    /// A solution in stages, and its first move. A hint leaves out the stages that are finished.
    fn stages(
        &self,
        py: Python<'_>,
        board: &Board,
        staging: &str,
        is_hint: bool,
        moves: &str,
    ) -> Result<Fields> {
        let (board, style, staging) = (&board.0, self.style(moves)?, staging.parse()?);
        let found = self.run(py, |solver| solver.solve_in_stages(board, staging))?;
        let found = found.map(|found| {
            if is_hint {
                found.without_finished_stages()
            } else {
                found
            }
        });
        let record =
            records::near(board, found.as_ref(), style).and(records::stages(found.as_ref(), style));
        Ok(Fields(record.and(records::next_move(
            board,
            found.as_ref(),
            style,
        ))))
    }

    /// A near-optimal solution, and its first move.
    fn near(
        &self,
        py: Python<'_>,
        board: &Board,
        effort: &Bound<'_, PyAny>,
        start: Option<&str>,
        moves: &str,
    ) -> Result<Fields> {
        let (board, style) = (&board.0, self.style(moves)?);
        let effort = (effort.extract().ok().and_then(Effort::new)).ok_or_else(|| {
            let effort = arguments::shown(effort);
            Error::invalid(format_args!(
                "effort must be an integer from 1 to 9, not {effort}"
            ))
        })?;
        let from = start.map(|text| {
            (
                "from_",
                parse_answer_for(text, style, board).map_err(Into::into),
            )
        });
        let found = self.run(py, |solver| solver.solve_near_from(board, from, effort))?;
        let record = records::near(board, found.as_ref(), style);
        Ok(Fields(record.and(records::next_move(
            board,
            found.as_ref(),
            style,
        ))))
    }

    fn solutions(
        &self,
        py: Python<'_>,
        board: &Board,
        moves: &str,
        limit: Option<&Bound<'_, PyAny>>,
    ) -> Result<Vec<String>> {
        let style = self.style(moves)?;
        let limit = limit.map_or(Ok(usize::MAX), |limit| arguments::whole("limit", limit))?;
        self.run(py, |solver| {
            let solutions = solver.solutions(&board.0, limit)?;
            Ok(Vec::from_iter(
                solutions
                    .iter()
                    .map(|moves| format_moves(&board.0, moves, style)),
            ))
        })
        .map_err(|error| error.with_best(&board.0, style))
    }

    /// `distances` includes both ends.
    fn scramble(
        &self,
        py: Python<'_>,
        distances: Option<[Bound<'_, PyAny>; 2]>,
        count: &Bound<'_, PyAny>,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> Result<Vec<Rows>> {
        let count = arguments::whole("count", count)?;
        let seed = arguments::seed(seed)?;
        let Some(ends) = distances else {
            let boards = random_boards_for(self.0.target(), count, seed)?;
            let polled = |board| interrupt::poll().map(|()| rows(&board));
            return Ok(py.detach(|| boards.map(polled).collect::<PyResult<_>>())?);
        };
        let distances = arguments::distances(ends)?;
        self.run(py, |solver| {
            let scrambles = solver.scramble(distances, count, seed)?;
            Ok(Vec::from_iter(
                scrambles.iter().map(|drawn| rows(&drawn.board)),
            ))
        })
    }
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
    metric: &str,
    tables: Option<PathBuf>,
    partition: Option<&Bound<'_, PyAny>>,
) -> Result<PathBuf> {
    let shape = arguments::shape(shape)?;
    let target = board::given_goal(goal, shape)?.for_table(shape)?;
    let tables = tables::open(tables).partitions(arguments::partitions(partition)?);
    let spec = tables.spec(&target, metric.parse()?)?;
    py.detach(|| tables.generate(&spec, false))?;
    tables::close_all();
    Ok(tables.folder()?.join(spec.file_name()))
}

#[pyfunction]
pub fn apply(board: &Board, sequence: &str, moves: &str, reverse: bool) -> Result<Rows> {
    let sequence = parse_answer_for(sequence, moves.parse()?, &board.0)?;
    let play = if reverse {
        apply_reversed
    } else {
        tilebase_solver::apply
    };
    Ok(rows(&play(&board.0, &sequence)?))
}

/// The SVG picture of a solution in the style `moves`, from a printed board.
#[pyfunction]
pub fn picture(board: &str, solution: &str, moves: &str) -> Result<String> {
    let Goal::Board(board) = parse_goal(board, &ReadOptions::default())? else {
        return Err(Error::invalid(format_args!("{board} is not a board")));
    };
    let style = moves.parse()?;
    Ok(match parse_answer_for(solution, style, &board)? {
        Answer::Moves(steps) => svg_steps(&board, &steps, style),
        tiles => svg_steps(&board, play(&board, &tiles)?.played(), style),
    })
}
