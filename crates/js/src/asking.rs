//! One board, and the solver that answers for it.

use tilebase::Board;
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::Error as SolverError;

use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::problem::problem;
use crate::solvers::{Need, Solver, solver};

pub struct Asking {
    pub board: Board,
    pub style: MoveStyle,
    pub solver: Solver,
    pub is_partial: bool,
}

impl Asking {
    pub fn new(arguments: &Arguments) -> Result<Asking> {
        let ((board, goal), style) = (problem(arguments)?, arguments.style()?);
        let solver = solver(&goal, arguments, Need::Answers)?;
        Ok(Asking {
            board,
            style,
            solver,
            is_partial: goal.is_partial(),
        })
    }

    pub fn ask<T>(
        &self,
        query: impl FnOnce(&Solver, &Board) -> std::result::Result<T, SolverError>,
    ) -> Result<T> {
        query(&self.solver, &self.board).map_err(|error| Error::on(&self.board, self.style, error))
    }

    pub fn spelt(&self, moves: &[tilebase::Move]) -> String {
        format_moves(&self.board, moves, self.style)
    }
}
