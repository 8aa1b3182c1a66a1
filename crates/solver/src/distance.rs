//! The distance alone, which needs no particular solution.

use tilebase::{Board, Metric};

use crate::near::Ceiling;
use crate::solver::Engine;
use crate::{Error, Solver};

impl Solver {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: &Board) -> Result<Option<u32>, Error> {
        self.distance_at_most(board, u32::MAX)
    }

    /// As [`Solver::distance`], but a search goes no deeper than `at_most` moves.
    ///
    /// ```
    /// # use tilebase::{Board, Metric};
    /// # use tilebase_solver::{Solver, Tables};
    /// let solver = Solver::new(&"012/345/678".parse()?, Metric::Single, &Tables::new())?;
    /// let board = "312/475/680".parse()?;
    /// assert_eq!(solver.distance_at_most(&board, 4)?, Some(4));
    /// assert_eq!(solver.distance_at_most(&board, 3).unwrap_err().bounds().unwrap().lower, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Beyond`] if the board is further. A timeout is still [`Error::Limit`], and its
    /// bound is never above `at_most`.
    pub fn distance_at_most(&self, board: &Board, at_most: u32) -> Result<Option<u32>, Error> {
        let below = at_most.saturating_add(1);
        let least = match self.engine_for(board)? {
            None => None,
            Some(Engine::Table(table)) => table.distance(board)?,
            Some(Engine::Search(searcher)) => {
                let budget = self.budget();
                let mut ceiling = Ceiling::new(board, self.goal(), &budget);
                let is_single = self.metric() == Metric::Single;
                let mut meets = |bound| Ok(is_single && ceiling.meets(bound)?);
                let found = searcher.distance(board, below, &mut meets, &budget);
                Some(found.map_err(|error| self.with_best(board, error))?)
            }
            Some(Engine::Partial(partial)) => {
                let found = partial.solve(board, below, &self.budget());
                let found = found.map_err(|error| self.with_best(board, error))?;
                Some(found.map_or(below, |moves| moves.len() as u32))
            }
        };
        match least {
            Some(lower_bound) if lower_bound > at_most => Err(Error::Beyond { lower_bound }),
            distance => Ok(distance),
        }
    }
}
