//! IDA* for the shapes that have no complete table.
//!
//! Both estimates change by exactly one with each move, so each iteration's bound is two above the
//! last. Moves are tried in alphabetical order, and the first solution in that order is returned,
//! however the work was split.

mod conflicts;
mod descent;
mod patterns;
mod pruning;
mod split;
#[cfg(test)]
mod tests;
mod wide;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilebase::__private::TableFile;
use tilebase::{Board, Metric, Solution};

use self::conflicts::Conflicts;
pub(crate) use self::descent::{Found, Wanted};
use self::descent::{Position, Round};
use self::patterns::{DEEPEST, Patterns};
use self::pruning::Pruning;
use self::wide::PatternPosition;
use crate::budget::{Budget, Stop};
use crate::exits::Exits;
use crate::{Error, Notice, Tables};

/// This many boards take a second or two; the large pattern databases would have spared most of them.
const NODES_BEFORE_ADVICE: u64 = 1 << 26;

enum Estimate {
    Patterns(Box<Patterns>),
    Conflicts(Box<Conflicts>),
}

/// Searches for one goal. Every board given to it must be able to reach that goal.
pub(crate) struct Searcher {
    goal: Board,
    estimate: Estimate,
    exits: Exits,
    nodes: AtomicU64,
    /// Whom to tell of the large pattern databases, while the small ones serve.
    advise: Option<Tables>,
}

impl Searcher {
    pub fn with_patterns(goal: &Board, file: Arc<TableFile>) -> Result<Searcher, Error> {
        Ok(Searcher::new(
            goal,
            Estimate::Patterns(Box::new(Patterns::new(goal, file)?)),
        ))
    }

    pub fn without_table(goal: &Board) -> Searcher {
        Searcher::new(goal, Estimate::Conflicts(Box::new(Conflicts::new(goal))))
    }

    fn new(goal: &Board, estimate: Estimate) -> Searcher {
        Searcher {
            goal: goal.clone(),
            estimate,
            exits: Exits::new(goal.shape()),
            nodes: AtomicU64::new(0),
            advise: None,
        }
    }

    pub fn advising(self, tables: &Tables) -> Searcher {
        let advise = Some(tables.clone());
        Searcher { advise, ..self }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The first optimal solution, if it is shorter than `below`.
    pub fn solve(
        &self,
        board: &Board,
        below: u32,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        match &self.estimate {
            Estimate::Patterns(patterns) => self.deepen(
                &PatternPosition::new(patterns, board)?,
                below.min(DEEPEST),
                budget,
            ),
            Estimate::Conflicts(conflicts) => {
                self.deepen(&conflicts.position(board), below, budget)
            }
        }
        .and_then(|solution| match (&self.estimate, solution) {
            (Estimate::Patterns(patterns), None) if below > DEEPEST => {
                Err(patterns.misleading().into())
            }
            (_, solution) => Ok(solution),
        })
    }

    /// Lists or counts the optimal solutions.
    pub fn all(&self, board: &Board, wanted: Wanted, budget: &Budget) -> Result<Found, Error> {
        let length = self
            .solve(board, u32::MAX, budget)?
            .unwrap_or_default()
            .len() as u32;
        self.at_length(board, length, wanted, budget)
            .map_err(|stop| stop.into_error(length))
    }

    /// The solutions of `length` moves, given that there is none shorter.
    pub fn at_length(
        &self,
        board: &Board,
        length: u32,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Found, Stop> {
        match &self.estimate {
            Estimate::Patterns(patterns) => self.round(
                &PatternPosition::new(patterns, board)?,
                length,
                wanted,
                budget,
            ),
            Estimate::Conflicts(conflicts) => {
                self.round(&conflicts.position(board), length, wanted, budget)
            }
        }
    }

    fn deepen(
        &self,
        start: &impl Position,
        below: u32,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        for bound in (start.estimate()..below).step_by(2) {
            let found = self
                .round(start, bound, Wanted::First, budget)
                .map_err(|stop| stop.into_error(bound))?;
            if let Some(solution) = found.solutions.into_iter().next() {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn round(
        &self,
        start: &impl Position,
        bound: u32,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Found, Stop> {
        budget.poll()?;
        if start.estimate() > bound {
            return Ok(Found::default());
        }

        let round = Round {
            searcher: self,
            pruning: match wanted {
                Wanted::First => Pruning::worth(self.nodes()),
                _ => Pruning::reversals(),
            },
            bound,
            wanted,
            budget,
        };
        split::run(&round, start)
    }

    /// Counts generated boards, and acts when the searches turn out long.
    fn spend(&self, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        let passes = |mark| (before..before + nodes).contains(&mark);
        if let Estimate::Patterns(patterns) = &self.estimate
            && passes(1 << 12)
        {
            patterns.read_ahead();
        }
        if let Some(tables) = self.advise.as_ref().filter(|_| passes(NODES_BEFORE_ADVICE)) {
            tables.notify(&Notice::Slow(tables.command(&self.goal, Metric::Single)));
        }
    }
}
