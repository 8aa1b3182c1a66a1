//! IDA* for the shapes that have no complete table.
//!
//! Each move changes the colour of the blank's cell on a checkerboard, so all solutions of a board
//! have one parity, and each iteration's bound is two above the last whatever the estimate. Moves
//! are tried in alphabetical order, and the first solution in that order is returned, however the
//! work was split.

mod descent;
mod plain;
mod pruning;
mod split;
#[cfg(test)]
mod tests;
mod wide;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilebase::__private::TableFile;
use tilebase::{Board, Metric, Solution};
use tilebase_generator::__private::Patterns;

pub(crate) use self::descent::{Found, Wanted};
use self::descent::{Round, Subtree};
use self::plain::Plain;
use self::pruning::Pruning;
use self::wide::Wide;
use crate::budget::{Budget, Stop};
use crate::exits::Exits;
use crate::heuristic::Conflicts;
use crate::{Error, Estimate, Notice, Tables};

/// This many boards take a second or two; the large pattern databases would have spared most of them.
const NODES_BEFORE_ADVICE: u64 = 1 << 26;

/// No search could prove so long a solution. An estimate that leads here overestimates, and would
/// go on to overflow the stack.
const DEEPEST: u32 = 5000;

/// What bounds the search. The last two are one search, compiled apart for the built-in estimate.
enum Guide {
    Patterns(Box<Patterns>),
    Conflicts(Box<Conflicts>),
    Given(Box<dyn Estimate + Send + Sync>),
}

/// Searches for one goal. Every board given to it must be able to reach that goal.
pub(crate) struct Searcher {
    goal: Board,
    guide: Guide,
    exits: Exits,
    nodes: AtomicU64,
    /// Whom to tell of the large pattern databases, while the small ones serve.
    advise: Option<Tables>,
}

impl Searcher {
    pub fn with_patterns(goal: &Board, file: Arc<TableFile>) -> Result<Searcher, Error> {
        Ok(Searcher::new(
            goal,
            Guide::Patterns(Box::new(Patterns::new(goal, file)?)),
        ))
    }

    pub fn without_table(goal: &Board) -> Searcher {
        Searcher::new(goal, Guide::Conflicts(Box::new(Conflicts::new(goal))))
    }

    /// The estimate must be admissible.
    pub fn with_estimate(goal: &Board, estimate: Box<dyn Estimate + Send + Sync>) -> Searcher {
        Searcher::new(goal, Guide::Given(estimate))
    }

    fn new(goal: &Board, guide: Guide) -> Searcher {
        Searcher {
            goal: goal.clone(),
            guide,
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
        let goal = &self.goal;
        match &self.guide {
            Guide::Patterns(patterns) => {
                let start = Wide::new(patterns, board)?;
                match self.deepen(&start, below.min(Patterns::DEEPEST), budget)? {
                    None if below > Patterns::DEEPEST => Err(patterns.misleading().into()),
                    solution => Ok(solution),
                }
            }
            Guide::Conflicts(own) => self.deepen(&Plain::new(&**own, goal, board)?, below, budget),
            Guide::Given(given) => {
                let start = Plain::new(&**given, goal, board)?;
                match self.deepen(&start, below.min(DEEPEST), budget)? {
                    None if below > DEEPEST => Err(Error::Heuristic(format!(
                        "the estimate is said to be admissible, but allows no solution of {board} \
                         within {DEEPEST} moves"
                    ))),
                    solution => Ok(solution),
                }
            }
        }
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
        match &self.guide {
            Guide::Patterns(patterns) => {
                self.round(&Wide::new(patterns, board)?, length, wanted, budget)
            }
            Guide::Conflicts(own) => self.round(
                &Plain::new(&**own, &self.goal, board)?,
                length,
                wanted,
                budget,
            ),
            Guide::Given(given) => self.round(
                &Plain::new(&**given, &self.goal, board)?,
                length,
                wanted,
                budget,
            ),
        }
    }

    fn deepen(
        &self,
        start: &impl Subtree,
        below: u32,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        let colour = |cell: usize| {
            let (row, col) = self.goal.shape().position(cell);
            (row + col) as u32
        };
        let parity = colour(start.blank().into()) ^ colour(self.goal.blank());
        let first = start
            .estimate()
            .saturating_add((start.estimate() ^ parity) & 1);
        for bound in (first..below).step_by(2) {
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
        start: &impl Subtree,
        bound: u32,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Found, Stop> {
        budget.poll()?;
        if start.estimate() > bound {
            return Ok(Found::default());
        }

        let round = Round {
            exits: &self.exits,
            count: &|nodes| self.spend(nodes),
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
        if let Guide::Patterns(patterns) = &self.guide
            && passes(1 << 12)
        {
            patterns.read_ahead();
        }
        if let Some(tables) = self.advise.as_ref().filter(|_| passes(NODES_BEFORE_ADVICE)) {
            tables.notify(&Notice::Slow(tables.command(&self.goal, Metric::Single)));
        }
    }
}
