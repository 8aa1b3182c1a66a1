//! Near-optimal solutions at any size, each with a proved bound.
//!
//! ```text
//! ladder      for each effort: a pass, stretches of a given solution again, then a proof by IDA*
//! pass        beam while it gains; construct where it stalls
//! partial     the ladder for one board that meets a partial goal, which matching chooses
//! beam        ranks boards by score: the fitted weights of terms and drift
//! ```
//!
//! All arithmetic is on integers and all work is counted in boards, so that an answer depends on
//! nothing but the question and the tables.

mod beam;
mod bounded;
mod ceiling;
mod construct;
mod drift;
mod effort;
mod ladder;
mod loops;
mod matching;
mod partial;
mod pass;
mod permutation;
mod score;
mod stretch;
mod terms;
#[cfg(test)]
mod tests;
mod tile;
mod weights;

use std::time::Duration;

use tilebase::{Answer, Board, Direction, Metric, Replay, Solution};
use tilebase_generator::Spec;

pub use self::bounded::Bounded;
pub(crate) use self::ceiling::Ceiling;
pub use self::effort::Effort;
use self::ladder::Ladder;
use crate::apply::play;
use crate::{Error, Solver};

/// A complete table of up to this many cells takes a moment and a megabyte, so it is generated for
/// a near-optimal solution. A larger one serves only if it is there.
const CELLS_WORTH_A_TABLE: usize = 10;
/// After a timeout, the search for an upper bound may take this fraction of it more.
const OVERTIME: u128 = 10;

impl Solver {
    /// A short solution for a board of any size, or `None` if it is unsolvable.
    ///
    /// ```
    /// use tilebase::{Goal, Metric};
    /// use tilebase_solver::{Effort, Solver, Tables, random_boards};
    ///
    /// let goal = Goal::Last.board("10x10".parse()?)?;
    /// let board = random_boards(&goal, 1, 7)?.next().unwrap();
    /// let solver = Solver::new(&goal, Metric::Single, &Tables::new())?;
    /// let found = solver.solve_near(&board, Effort::MIN)?.unwrap();
    /// assert!(found.lower_bound < found.length() && found.distance().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// It is optimal, and proved so, wherever a table or a short search can tell. It generates no
    /// large table, and does without any that it may not generate. It runs on one thread, and at
    /// the timeout, or where memory is refused, it returns the best so far.
    ///
    /// # Errors
    ///
    /// In the multi metric, for a board of another shape than the goal, or if a
    /// table is damaged. It never gives [`Error::Limit`].
    pub fn solve_near(&self, board: &Board, effort: Effort) -> Result<Option<Bounded>, Error> {
        let is_solvable = self.admit(board)?;
        is_solvable
            .then(|| self.near(board, None, effort))
            .transpose()
    }

    /// As [`Solver::solve_near`], but never longer than `solution`, which it keeps unless it finds
    /// a shorter way for all of it or for a stretch.
    ///
    /// That shortens a player's solution. It also keeps hints from going in circles: play the first
    /// move of one answer, and pass the rest for the next.
    ///
    /// # Errors
    ///
    /// As [`Solver::solve_near`], and unless `solution` takes `board` to the goal.
    pub fn shorten(
        &self,
        board: &Board,
        solution: &Answer,
        effort: Effort,
    ) -> Result<Bounded, Error> {
        self.admit(board)?;
        let replay = play(board, solution)?;
        if !self.target().is_met_by(&replay.board()) {
            return Err(Error::Unfinished {
                end: replay.board(),
            });
        }
        self.near(board, Some(&replay), effort)
    }

    /// [`Solver::solve_near`], or [`Solver::shorten`] if there is a solution to start `from`. A fault
    /// of that solution is blamed on the name that the front end has for it.
    #[doc(hidden)]
    pub fn solve_near_from(
        &self,
        board: &Board,
        from: Option<(&str, Result<Answer, Error>)>,
        effort: Effort,
    ) -> Result<Option<Bounded>, Error> {
        let Some((name, moves)) = from else {
            return self.solve_near(board, effort);
        };
        let blame = |fault: Error| Error::Impossible(format!("{name}: {}", fault.cause()));
        match self.shorten(board, &moves.map_err(blame)?, effort) {
            Err(fault @ (Error::IllegalMove { .. } | Error::Unfinished { .. })) => {
                Err(blame(fault))
            }
            found => found.map(Some),
        }
    }

    /// Gives the error of a search for `board` that timed out a solution to hold.
    pub(crate) fn with_best(&self, board: &Board, error: Error) -> Error {
        let Error::Limit {
            lower_bound,
            best: None,
        } = error
        else {
            return error;
        };
        let effort = Effort::within(self.timeout.as_micros() / OVERTIME);
        match self.unproved(board, None, effort) {
            Ok(moves) => Error::Limit {
                lower_bound,
                best: Some(moves),
            },
            Err(error) => error,
        }
    }

    /// The beams alone, without a timeout, for a solvable board whose proof has had its time. They
    /// count single tiles, and in the multi metric their moves are then joined.
    pub(crate) fn unproved(
        &self,
        board: &Board,
        from: Option<&Replay>,
        effort: Effort,
    ) -> Result<Solution, Error> {
        let budget = || self.clone().timeout(Duration::MAX).budget();
        let found = match self.target().colours() {
            Some(colours) => self.matched((board, colours), from, effort, budget),
            None => climb(
                Ladder::new(board, self.goal(), None, budget()),
                from,
                effort,
            ),
        };
        let moves = found?.moves;
        let counted = Replay::new(board, self.metric()).moves(moves.iter().copied());
        Ok(counted.played().to_vec().into())
    }

    /// Refuses a question that has no near-optimal answer, and says whether `board` is solvable.
    fn admit(&self, board: &Board) -> Result<bool, Error> {
        if self.metric() != Metric::Single {
            let cause = "near-optimal solutions are found only in the single metric";
            return Err(Error::Impossible(cause.into()));
        }
        self.target().admits(board)?;
        Ok(self.target().can_be_met_from(board))
    }

    fn near(&self, board: &Board, from: Option<&Replay>, effort: Effort) -> Result<Bounded, Error> {
        if let Some(colours) = self.target().colours() {
            let budget = self.budget();
            let found = self.matched((board, colours), from, effort, || budget.part(u64::MAX))?;
            return self.proved(board, found, effort, &budget);
        } else if let Some(optimal) = self.looked_up(board)? {
            let lower_bound = optimal.len() as u32;
            let own = from
                .map(Replay::played)
                .filter(|own| own.len() == optimal.len());
            let moves = own.map_or(optimal, |own| own.to_vec().into());
            return Ok(Bounded::new(moves, lower_bound));
        }
        let prover = Some(self.prover()?);
        climb(
            Ladder::new(board, self.goal(), prover, self.budget()),
            from,
            effort,
        )
    }

    /// An optimal solution, if a complete table is there or is worth generating.
    fn looked_up(&self, board: &Board) -> Result<Option<Solution>, Error> {
        let is_worth_it = self.goal().shape().cells() <= CELLS_WORTH_A_TABLE;
        let is_there = || {
            Ok::<_, Error>(
                self.tables
                    .find(&Spec::new(self.goal(), self.metric())?)?
                    .is_some(),
            )
        };
        if self.searches() || !(is_worth_it || self.is_instant() || is_there()?) {
            return Ok(None);
        }
        match self.solve(board) {
            Err(Error::Missing { .. }) => Ok(None),
            found => found,
        }
    }
}

fn climb(mut ladder: Ladder<'_>, from: Option<&Replay>, effort: Effort) -> Result<Bounded, Error> {
    if let Some(replay) = from {
        let moves: Vec<Direction> = replay
            .played()
            .iter()
            .flat_map(|step| std::iter::repeat_n(step.direction(), step.tiles()))
            .collect();
        ladder.offer(&moves);
    }
    ladder.climb(effort)
}
