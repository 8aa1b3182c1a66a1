//! IDA* for the shapes that have no complete table.
//!
//! In the single metric each move changes the colour of the blank's cell on a checkerboard, so all
//! solutions of a board have one parity, and each iteration's bound is two above the last whatever
//! the estimate. Moves are tried in alphabetical order, and the first solution in that order is
//! returned, however the work was split.

mod databases;
mod descent;
mod multi;
mod plain;
mod pruning;
mod seen;
mod slack;
mod split;
#[cfg(test)]
mod tests;
mod wide;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilebase::{Board, Metric, Solution};
use tilebase_generator::__private::Patterns;

use self::databases::{Databases, Guide, Need};
pub(crate) use self::descent::{Found, Wanted};
use self::descent::{Round, Subtree};
pub(crate) use self::multi::short;
use self::multi::{Multi, Slides};
use self::plain::Plain;
use self::pruning::Pruning;
use self::wide::Wide;
use crate::budget::{Budget, Stop};
use crate::exits::Exits;
use crate::heuristics::built_in::Conflicts;
use crate::{Error, Estimate, Tables};

/// No search could prove so long a solution. An estimate that leads here overestimates, and would
/// go on to overflow the stack.
const DEEPEST: u32 = 5000;

/// Says whether a board is known to have a solution of so many moves.
pub(crate) type Ceiling<'a> = &'a mut dyn FnMut(u32) -> Result<bool, Stop>;

/// How a search for the first solution ended.
enum Deepened {
    Solved(Solution),
    /// Nothing is shorter than this, which is at least the length to stay below, or was met by the ceiling.
    AtLeast(u32),
}

/// Searches for one goal. Every board given to it must be able to reach that goal.
pub(crate) struct Searcher {
    goal: Board,
    guide: Guide,
    /// Pattern databases that take over from the guide once they are open.
    databases: Option<Databases>,
    exits: Exits,
    nodes: AtomicU64,
}

impl Searcher {
    /// With the best pattern databases that `tables` has or may build, when they are needed.
    pub fn for_goal(goal: &Board, tables: &Tables) -> Result<Searcher, Error> {
        let databases = Databases::new(goal, tables)?;
        Ok(Searcher {
            databases,
            ..Searcher::without_table(goal)
        })
    }

    /// For 4x4 in the multi metric, with its table, which `tables` must have or build.
    pub fn for_slides(goal: &Board, tables: &Tables) -> Result<Searcher, Error> {
        let slides = Slides::new(goal, tables.serving(goal, Metric::Multi)?)?;
        Ok(Searcher::new(goal, Guide::Slides(Box::new(slides))))
    }

    pub fn with_patterns(patterns: Arc<Patterns>) -> Searcher {
        Searcher::new(&patterns.goal().clone(), Guide::Patterns(patterns))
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
            databases: None,
            exits: Exits::new(goal.shape()),
            nodes: AtomicU64::new(0),
        }
    }

    /// A searcher that has done no work, and so is repeatable. It has the pattern databases that
    /// this one has or finds, and builds none.
    pub fn fresh(&self) -> Result<Searcher, Error> {
        if let Some(databases) = &self.databases {
            databases.find()?;
        }
        Ok(match self.guide() {
            Guide::Patterns(patterns) => Searcher::with_patterns(Arc::clone(patterns)),
            _ => Searcher::without_table(&self.goal),
        })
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
        Ok(
            match self.first(board, 0..below, &mut |_| Ok(false), budget)? {
                Deepened::Solved(solution) => Some(solution),
                Deepened::AtLeast(_) => None,
            },
        )
    }

    /// The distance if it is under `below`, and otherwise a lower bound that is not. `ceiling` is
    /// asked before each iteration, and can spare the last.
    pub fn distance(
        &self,
        board: &Board,
        below: u32,
        ceiling: Ceiling<'_>,
        budget: &Budget,
    ) -> Result<u32, Error> {
        let mut least = 0;
        if let Guide::Patterns(patterns) = self.guide() {
            let start = Wide::new(patterns, board)?;
            let round = Round {
                exits: &self.exits,
                count: &|nodes| self.spend(nodes),
                pruning: Pruning::worth(self.nodes()),
                bound: start.estimate(),
                wanted: Wanted::First,
                budget,
            };
            let proved = start.fringe(&round, below)?;
            if proved.is_distance {
                return Ok(proved.length);
            }
            least = proved.length;
        }
        Ok(match self.first(board, least..below, ceiling, budget)? {
            Deepened::Solved(solution) => solution.len() as u32,
            Deepened::AtLeast(length) => length,
        })
    }

    /// Tries without the databases while they are not open, and opens them if that is slow.
    fn first(
        &self,
        board: &Board,
        lengths: Range<u32>,
        ceiling: Ceiling<'_>,
        budget: &Budget,
    ) -> Result<Deepened, Error> {
        let (mut proved, below) = (lengths.start, lengths.end);
        for (nodes, need) in Need::AFTER {
            let Some(databases) = self.databases.as_ref().filter(|own| own.are_pending()) else {
                break;
            };
            let part = budget.part(nodes);
            let outcome = self.guided(board, proved..below, &mut |_| Ok(false), &part);
            budget.spend(part.nodes());
            match outcome {
                Err(Error::Limit { lower_bound, .. }) => proved = lower_bound,
                outcome => return outcome,
            }
            budget.poll().map_err(|stop| stop.into_error(proved))?;
            databases.open(need, budget)?;
        }
        self.guided(board, proved..below, ceiling, budget)
    }

    fn guide(&self) -> &Guide {
        let opened = self.databases.as_ref().and_then(Databases::guide);
        opened.unwrap_or(&self.guide)
    }

    /// Tries the `lengths`, given that no solution is shorter.
    fn guided(
        &self,
        board: &Board,
        lengths: Range<u32>,
        ceiling: Ceiling<'_>,
        budget: &Budget,
    ) -> Result<Deepened, Error> {
        let (goal, below) = (&self.goal, lengths.end);
        let up_to = |deepest: u32| lengths.start..below.min(deepest);
        // A search that gets as deep as no solution is has been misled.
        let checked = |outcome, deepest: u32, misled: &dyn Fn() -> Error| match outcome {
            Deepened::AtLeast(length) if length >= deepest && below > deepest => Err(misled()),
            outcome => Ok(outcome),
        };
        match self.guide() {
            Guide::Slides(slides) => {
                let start = Multi::new(slides, board)?;
                let outcome = self.deepen(&start, up_to(Slides::DEEPEST), ceiling, budget)?;
                checked(outcome, Slides::DEEPEST, &|| slides.misleading().into())
            }
            Guide::Patterns(patterns) => {
                let start = Wide::new(patterns, board)?;
                let outcome = self.deepen(&start, up_to(Patterns::DEEPEST), ceiling, budget)?;
                checked(outcome, Patterns::DEEPEST, &|| patterns.misleading().into())
            }
            Guide::Conflicts(own) => {
                self.deepen(&Plain::new(&**own, goal, board)?, lengths, ceiling, budget)
            }
            Guide::Given(given) => {
                let start = Plain::new(&**given, goal, board)?;
                let outcome = self.deepen(&start, up_to(DEEPEST), ceiling, budget)?;
                checked(outcome, DEEPEST, &|| {
                    Error::Heuristic(format!(
                        "the estimate is said to be admissible, but allows no solution of {board} \
                         within {DEEPEST} moves"
                    ))
                })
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
        match self.guide() {
            Guide::Slides(slides) => {
                self.round(&Multi::new(slides, board)?, length, wanted, budget)
            }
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

    fn deepen<S: Subtree>(
        &self,
        start: &S,
        lengths: Range<u32>,
        ceiling: Ceiling<'_>,
        budget: &Budget,
    ) -> Result<Deepened, Error> {
        let colour = |cell: usize| {
            let (row, col) = self.goal.shape().position(cell);
            (row + col) as u32
        };
        let parity = colour(start.blank().into()) ^ colour(self.goal.blank());
        let possible_from = |length: u32| match S::METRIC {
            Metric::Single => length.saturating_add((length ^ parity) & 1),
            Metric::Multi => length,
        };
        let mut bound = possible_from(start.estimate().max(lengths.start));
        while bound < lengths.end {
            budget.trying(bound);
            if ceiling(bound).map_err(|stop| stop.into_error(bound))? {
                return Ok(Deepened::AtLeast(bound));
            }
            let found = self
                .round(start, bound, Wanted::First, budget)
                .map_err(|stop| stop.into_error(bound))?;
            if let Some(solution) = found.solutions.into_iter().next() {
                return Ok(Deepened::Solved(solution));
            }
            bound = possible_from(bound + 1);
        }
        Ok(Deepened::AtLeast(bound))
    }

    fn round<S: Subtree>(
        &self,
        start: &S,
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
                Wanted::First if S::METRIC == Metric::Single => Pruning::worth(self.nodes()),
                _ => Pruning::reversals(),
            },
            bound,
            wanted,
            budget,
        };
        split::run(&round, start)
    }

    /// Counts generated boards.
    fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        if let Guide::Slides(slides) = &self.guide {
            slides.spend(nodes);
        }
        if let Some(databases) = &self.databases {
            databases.spend(nodes);
        }
    }
}
