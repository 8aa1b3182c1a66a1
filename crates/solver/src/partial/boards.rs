//! A partial goal that few boards meet: its distance is the least of theirs.

use std::ops::Range;

use tilebase::{Board, Metric, Solution, Target};
use tilebase_generator::__private::Colouring;

use crate::budget::Budget;
use crate::{Error, Solver, Tables};

/// Four open cells, such as the last row of 4x4. Half of their boards are in reach of any other.
const MOST_BOARDS: usize = 24;

/// A solver for each board that meets the goal.
pub(super) struct FewBoards(Vec<Solver>);

impl FewBoards {
    /// `None` if there are too many boards, or the metric has no solver for them.
    pub fn new(
        target: &Target,
        colouring: &Colouring,
        metric: Metric,
        tables: &Tables,
    ) -> Option<FewBoards> {
        let colours = colouring.colours();
        let mut goals = vec![target.example().cells().to_vec()];
        // Each cell in turn keeps its tile, or swaps it with any earlier cell of its colour.
        for cell in 0..colours.len() {
            let before = goals.len();
            for other in (0..cell).filter(|&other| colours[other] == colours[cell]) {
                goals.extend_from_within(..before);
                let swapped = goals.iter_mut().rev().take(before);
                swapped.for_each(|goal| goal.swap(cell, other));
            }
            if goals.len() > MOST_BOARDS {
                return None;
            }
        }
        let solver = |cells: &Vec<u8>| {
            Solver::new(&Board::new(target.shape(), cells).ok()?, metric, tables).ok()
        };
        goals
            .iter()
            .map(solver)
            .collect::<Option<_>>()
            .map(FewBoards)
    }

    /// Opens what the searches start with, which is not to be left to the threads of a batch.
    pub fn prepared(self) -> Result<FewBoards, Error> {
        for solver in self.0.iter().filter(|solver| solver.searches()) {
            solver.prepare(std::iter::once(solver.goal().clone()))?;
        }
        Ok(self)
    }

    /// The first optimal solution, if it has one of the `lengths`. None may be shorter.
    ///
    /// The searches deepen together, so that none goes deeper than the nearest board is.
    pub fn solve(
        &self,
        board: &Board,
        lengths: Range<u32>,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        // Each of these goals is one board, whatever labels repeat.
        let board = &board.clone().with_labels(None);
        let in_reach = self
            .0
            .iter()
            .filter(|solver| board.can_reach(solver.goal()));
        let solvers = Vec::from_iter(in_reach);
        for length in lengths {
            let mut found = Vec::new();
            for solver in solvers
                .iter()
                .filter(|solver| may_take(solver, board, length))
            {
                match solver.solve_within(board, length, budget) {
                    Err(Error::Limit { .. }) => {
                        let (lower_bound, best) = (length, found.into_iter().min());
                        return Err(Error::Limit { lower_bound, best });
                    }
                    solution => found.extend(solution?),
                }
            }
            if !found.is_empty() {
                return Ok(found.into_iter().min());
            }
        }
        Ok(None)
    }
}

/// In the single metric, the cells of the blank tell the parity of every solution.
fn may_take(solver: &Solver, board: &Board, length: u32) -> bool {
    let [(a, b), (c, d)] = [board, solver.goal()].map(|at| at.shape().position(at.blank()));
    solver.metric() == Metric::Multi || (a + b + c + d + length as usize).is_multiple_of(2)
}
