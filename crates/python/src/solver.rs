//! Questions about one board.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::{Answer, Move};
use tilebase_notation::{MoveStyle, format_moves, parse_answer, svg_steps};
use tilebase_solver::{Error as SolverError, Spec, random_boards};

use crate::board::{self, AnyGoal, Board, Rows};
use crate::error::{Error, Result};
use crate::{arguments, interrupt, tables};

/// Moves in the style that was asked for, and as moves of the blank.
pub type Spelt = (String, String);
/// The name of the move, the tile, and its row and column before and after.
pub type BestMove = (String, u8, (usize, usize), (usize, usize));

pub fn spell(board: &Board, moves: &[Move], style: MoveStyle) -> Spelt {
    let [styled, blank] = [style, MoveStyle::Blank].map(|as_| format_moves(&board.0, moves, as_));
    (styled, blank)
}

pub fn describe(board: &Board, best: &tilebase_solver::BestMove, style: MoveStyle) -> BestMove {
    let name = format_moves(&board.0, &[best.step], style);
    (name, best.tile, best.from, best.to)
}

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
        query: fn(
            &tilebase_solver::Solver,
            &tilebase::Board,
        ) -> std::result::Result<T, SolverError>,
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
    fn new(
        goal: AnyGoal<'_>,
        metric: &str,
        tables: Option<PathBuf>,
        timeout: Option<f64>,
    ) -> Result<Solver> {
        let solver = tables::solver(&goal.target(), metric.parse()?, tables)?;
        Ok(Solver(solver.timeout(arguments::timeout(timeout)?)))
    }

    /// Reads a board of the goal's shape.
    fn read(&self, board: &Bound<'_, PyAny>) -> Result<Board> {
        board::read_for(board, self.0.target()).map(Board)
    }

    fn distance(&self, py: Python<'_>, board: &Board) -> Result<i64> {
        let distance = self
            .look_up(py, board, tilebase_solver::Solver::distance)
            .map_err(|error| error.with_best(&board.0, MoveStyle::Blank))?;
        Ok(distance.map_or(-1, i64::from))
    }

    fn solve(&self, py: Python<'_>, board: &Board, moves: &str) -> Result<Option<Spelt>> {
        let style = self.style(moves)?;
        let solution = self
            .look_up(py, board, tilebase_solver::Solver::solve)
            .map_err(|error| error.with_best(&board.0, style))?;
        Ok(solution.map(|solution| spell(board, &solution, style)))
    }

    fn hint(&self, py: Python<'_>, board: &Board, moves: &str) -> Result<(i64, Vec<BestMove>)> {
        let style = self.style(moves)?;
        let hint = self.look_up(py, board, tilebase_solver::Solver::hint);
        let Some(hint) = hint.map_err(|error| error.with_best(&board.0, style))? else {
            return Ok((-1, Vec::new()));
        };
        let best_moves = (hint.best_moves.iter()).map(|best| describe(board, best, style));
        Ok((hint.distance.into(), best_moves.collect()))
    }

    fn solutions(
        &self,
        py: Python<'_>,
        board: &Board,
        moves: &str,
        limit: Option<&Bound<'_, PyAny>>,
    ) -> Result<Vec<Spelt>> {
        let style = self.style(moves)?;
        let limit = limit.map_or(Ok(usize::MAX), |limit| arguments::whole("limit", limit))?;
        self.run(py, |solver| {
            let solutions = solver.solutions(&board.0, limit)?;
            Ok(Vec::from_iter(
                solutions.iter().map(|moves| spell(board, moves, style)),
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
            let boards = random_boards(self.0.goal(), count, seed)?;
            let rows = |board| interrupt::poll().map(|()| board::rows(&board));
            return Ok(py.detach(|| boards.map(rows).collect::<PyResult<_>>())?);
        };
        let [nearest, furthest] = ends.map(|end| arguments::whole("distance", &end));
        let distances = nearest?..=furthest?;
        self.run(py, |solver| {
            let scrambles = solver.scramble(distances, count, seed)?;
            Ok(Vec::from_iter(
                scrambles.iter().map(|drawn| board::rows(&drawn.board)),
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
) -> Result<PathBuf> {
    let target = board::lone_target(goal, shape)?;
    let spec = Spec::for_target(&target, metric.parse()?).map_err(SolverError::from)?;
    let tables = tables::open(tables);
    py.detach(|| tables.generate(&spec, false))?;
    tables::close_all();
    Ok(tables.folder()?.join(spec.file_name()))
}

/// The SVG picture of moves of the blank from a printed board, captioned in the style `moves`.
#[pyfunction]
pub fn picture(board: &str, blank_moves: &str, moves: &str) -> Result<String> {
    let board: tilebase::Board = board.parse()?;
    match parse_answer(blank_moves, MoveStyle::Blank, board.shape())? {
        Answer::Moves(steps) => Ok(svg_steps(&board, &steps, moves.parse()?)),
        _ => Err(Error::invalid("these are not moves of the blank")),
    }
}
