//! Judging one answer.

use tilebase::{Board, Goal, Metric, Target};
use tilebase_notation::{MoveStyle, ReadOptions, Record};
use tilebase_solver::{Error, Solvers};

use super::finding::{Finding, Marked};
use crate::failure::Result;

pub struct Grader {
    /// The goal of the rows that have none.
    pub goal: Goal,
    pub style: MoveStyle,
    pub options: ReadOptions,
    pub metric: Metric,
    pub solvers: Solvers,
}

impl Grader {
    /// It fails only for what is no fault of the row, such as a damaged table.
    pub fn mark<'r>(&mut self, record: &'r Record) -> Result<Marked<'r>> {
        let moves = record.moves();
        let written = moves.as_ref().ok().copied();
        let board = match record.board() {
            Ok(board) => board,
            Err(error) => {
                return Ok(Marked::unreadable(
                    written,
                    format_args!("board: {}", error.cause()),
                ));
            }
        };
        let goal = (record.goal().map_err(|error| error.cause().to_owned())).and_then(|goal| {
            (goal.unwrap_or(&self.goal).target(board.shape())).map_err(|error| error.to_string())
        });
        let finding = match (&goal, moves) {
            (Ok(goal), Ok(moves)) => self.judge(board, goal, moves)?,
            (Err(cause), _) => Finding::Unreadable(cause.clone()),
            (_, Err(error)) => Finding::Unreadable(error.cause().to_owned()),
        };
        Ok(Marked {
            board: Some(board.clone()),
            goal: goal.ok(),
            moves: written,
            finding,
        })
    }

    pub fn judge(&mut self, board: &Board, goal: &Target, moves: &str) -> Result<Finding> {
        let solver = match self.solvers.for_target(goal, self.metric) {
            Ok(solver) => solver,
            Err(error) => return Ok(Finding::Unreadable(error.to_string())),
        };
        match solver.grade_text(board, moves, self.style, &self.options) {
            Err(Error::Limit {
                lower_bound, best, ..
            }) => Ok(Finding::Undecided {
                lower_bound,
                upper_bound: best.map(|answer| answer.len() as u32),
            }),
            grade => Ok(Finding::Graded(grade?)),
        }
    }
}
