//! An answer gone through move by move, and stage by stage.

use tilebase::{Answer, Board, Metric, Move, Solution};

use crate::budget::Budget;
use crate::stages::parts;
use crate::{Error, Solver, Staging, apply};

/// The legal moves of an answer, and what each was worth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Each move, up to the first illegal one.
    pub steps: Vec<ReviewedMove>,
    /// If stages were asked for, each that the player finished, and the one that they were at.
    pub stages: Option<Vec<ReviewedStage>>,
}

/// One move of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The board before it.
    pub start: Board,
    /// The move.
    pub step: Move,
    /// The distance that it leaves, unless the board is unsolvable or that could not be proved in time.
    pub distance: Option<u32>,
    /// Whether it brings the goal no nearer, if that is known.
    pub is_wasted: Option<bool>,
}

/// What a player spent on a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedStage {
    /// The shortest way to finish the stage, from the board on which the player began it.
    pub best: crate::Stage,
    /// The moves that they used, or `None` if they never finished it.
    pub moves: Option<Solution>,
}

impl Solver {
    /// Plays `answer` from `board`, and gives the distance that each move leaves. With `staging` it
    /// also finds where each stage was first finished. All the searches share one timeout.
    ///
    /// ```
    /// use tilebase::{Answer, Metric};
    /// use tilebase_solver::{Solver, Tables};
    ///
    /// let solver = Solver::new(&"123/456/780".parse()?, Metric::Single, &Tables::new())?;
    /// let review = solver.review(&"123/405/786".parse()?, &Answer::Tiles(vec![4, 4, 5, 6]), None)?;
    /// assert_eq!(Vec::from_iter(review.steps.iter().flat_map(|step| step.distance)), [3, 2, 1, 0]);
    /// assert_eq!(review.steps[0].is_wasted, Some(true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for any query, but never [`Error::Limit`]; with `staging`, as for [`Solver::solve_in_stages`].
    pub fn review(
        &self,
        board: &Board,
        answer: &Answer,
        staging: Option<Staging>,
    ) -> Result<Review, Error> {
        self.target().admits(board)?;
        let replay = apply::replay(board, answer, self.metric());
        let replay = replay.unwrap_or_else(|| tilebase::Replay::new(board, self.metric()));
        let (boards, moves) = (Vec::from_iter(replay.boards()), replay.played());
        let distances = self.distances_along(&boards)?;
        let step = |(at, &step): (usize, &Move)| ReviewedMove {
            start: boards[at].clone(),
            step,
            distance: distances[at + 1],
            is_wasted: distances[at]
                .zip(distances[at + 1])
                .map(|(before, after)| after >= before),
        };
        Ok(Review {
            steps: moves.iter().enumerate().map(step).collect(),
            stages: staging
                .map(|staging| self.stages_along(&boards, moves, staging))
                .transpose()?,
        })
    }

    /// The distances of boards that are each a move from the next.
    fn distances_along(&self, boards: &[Board]) -> Result<Vec<Option<u32>>, Error> {
        let (mut budget, mut distances) = (self.budget(), vec![None; boards.len()]);
        if !self.target().can_be_met_from(&boards[0]) {
            return Ok(distances);
        }
        // A game mostly ends nearest the goal, where the searches are quickest.
        let mut later = None;
        for (board, distance) in boards.iter().zip(&mut distances).rev() {
            *distance = match self.distance_beside(board, later, &mut budget) {
                Err(Error::Limit { .. }) => break,
                found => found?,
            };
            later = *distance;
        }
        Ok(distances)
    }

    /// The distance of a board, which is within one of that of its `neighbour`.
    fn distance_beside(
        &self,
        board: &Board,
        neighbour: Option<u32>,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Error> {
        if !self.searches() {
            return self.distance(board);
        }
        budget.poll().map_err(|stop| stop.into_error(0))?;
        // Only in the single metric does every move change the distance to a whole goal.
        let may_stay = self.metric() == Metric::Multi || self.target().is_partial();
        let most = neighbour.map_or(u32::MAX - 1, |distance| {
            distance.saturating_sub(u32::from(!may_stay))
        });
        let found = self.solve_within(board, most, budget.next_search())?;
        Ok(found
            .map(|moves| moves.len() as u32)
            .or(neighbour.map(|distance| distance + 1)))
    }

    fn stages_along(
        &self,
        boards: &[Board],
        moves: &[Move],
        staging: Staging,
    ) -> Result<Vec<ReviewedStage>, Error> {
        let goal = self.goal_of_stages()?;
        let (mut stages, mut finished, mut start) = (Vec::new(), Vec::new(), 0);
        if !boards[0].can_reach(goal) {
            return Ok(stages);
        }
        for part in parts(goal, staging) {
            finished.extend(part.cells());
            let is_finished = |&at: &usize| {
                finished
                    .iter()
                    .all(|&cell| boards[at].cells()[cell] == goal.cells()[cell])
            };
            let end = (start..boards.len()).find(is_finished);
            stages.push(ReviewedStage {
                best: self.stage(boards[start].clone(), &part)?,
                moves: end.map(|end| moves[start..end].to_vec().into()),
            });
            let Some(end) = end else { break };
            start = end;
        }
        Ok(stages)
    }
}
