//! Near-optimal solutions for a goal that many boards meet.
//!
//! The beams aim at one of those boards. Nothing that is proved of that board holds for the others,
//! so the bound comes from the matching, and from a search for the goal itself.

use tilebase::{Board, Metric, Replay, Solution};

use super::ladder::Ladder;
use super::matching::nearest;
use super::{Bounded, Effort, climb};
use crate::budget::Budget;
use crate::{Error, Solver};

/// A board of a search for a partial goal takes as long as about this many of an ordinary one.
const SLOWNESS: u64 = 4;
/// The boards of a proof at the least effort, which is enough for a board that is near the goal.
const FEWEST_PROOF_NODES: u64 = 1 << 14;

impl Solver {
    /// The beams' solution, up to the first board that meets the goal, whose cells have `colours`.
    pub(super) fn matched(
        &self,
        (board, colours): (&Board, &[u8]),
        from: Option<&Replay>,
        effort: Effort,
        budget: impl Fn() -> Budget,
    ) -> Result<Bounded, Error> {
        let solve = |goal: &Board, from| {
            let found = climb(Ladder::new(board, goal, None, budget()), from, effort)?;
            let replay = Replay::new(board, Metric::Single).moves(found.moves.iter().copied());
            let length = replay.boards().position(|on| self.target().is_met_by(&on));
            let moves = &found.moves[..length.expect("the last board meets the goal")];
            Ok::<_, Error>(Solution::from(moves.to_vec()))
        };
        let matching = nearest(board, self.target(), colours);
        let mut moves = solve(&matching.goal, None)?;
        if let Some(own) = from {
            let shortened = solve(&own.board(), from)?;
            moves = std::cmp::min_by_key(shortened, moves, |moves| moves.len());
        }
        Ok(Bounded::new(moves, matching.lower_bound))
    }

    /// Raises the bound of `found` by a short search, which may also find a shorter solution.
    pub(super) fn proved(
        &self,
        board: &Board,
        found: Bounded,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Bounded, Error> {
        let length = found.length();
        if found.lower_bound == length {
            return Ok(found);
        }
        let nodes = effort.proof_nodes(board.shape().cells()) / SLOWNESS;
        let part = budget.part(nodes.max(FEWEST_PROOF_NODES));
        let tables = self.tables.clone().no_generate();
        let prover = Solver::for_target(self.target(), Metric::Single, &tables)?;
        Ok(match prover.solve_within(board, length - 1, &part) {
            Ok(Some(optimal)) => Bounded::new(optimal.clone(), optimal.len() as u32),
            Ok(None) => Bounded::new(found.moves, length),
            Err(Error::Limit { lower_bound, .. }) => {
                Bounded::new(found.moves, lower_bound.max(found.lower_bound))
            }
            Err(Error::Missing { .. }) => found,
            Err(error) => return Err(error),
        })
    }
}
