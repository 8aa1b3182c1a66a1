//! An upper bound for an optimal search. Once nothing is shorter than a known solution, its length
//! is the distance, which spares the last and longest iteration.

use tilebase::Board;

use super::effort::Effort;
use super::ladder::Ladder;
use crate::Error;
use crate::budget::Budget;

/// After fewer boards than this, a beam with its share would seldom find an optimal solution.
const NODES_BEFORE_BEAMS: u64 = 1 << 22;

pub(crate) struct Ceiling<'a> {
    board: &'a Board,
    goal: &'a Board,
    /// That of the search.
    budget: &'a Budget,
    shortest: u32,
    /// What the search had spent before the last beams.
    spent: u64,
}

impl<'a> Ceiling<'a> {
    /// `board` must be able to reach `goal`.
    pub fn new(board: &'a Board, goal: &'a Board, budget: &'a Budget) -> Ceiling<'a> {
        Ceiling {
            board,
            goal,
            budget,
            shortest: u32::MAX,
            spent: 0,
        }
    }

    /// Whether there is a solution of `bound` moves, which must be proved necessary.
    ///
    /// The beams get as much as the search has spent since they last ran. The next iteration would
    /// take several times that.
    pub fn meets(&mut self, bound: u32) -> Result<bool, Error> {
        let share = self.budget.nodes() - self.spent;
        if self.shortest > bound && share >= NODES_BEFORE_BEAMS + self.spent {
            self.spent += share;
            let ladder = Ladder::new(self.board, self.goal, None, self.budget.part(share));
            let found = ladder.at_least(bound).climb(Effort::MAX)?;
            self.shortest = self.shortest.min(found.length());
        }
        Ok(self.shortest == bound)
    }
}
