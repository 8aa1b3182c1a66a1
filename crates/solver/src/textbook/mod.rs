//! The forward searches of the textbooks, with their work counted. They are for teaching: the fast
//! search is in `optimal`.

mod algorithm;
mod general;
mod guide;
mod key;
mod nodes;
mod order;
mod quick;
mod range;
mod report;
mod run;
mod trial;
mod watch;

use std::ops::RangeInclusive;
use std::time::Duration;

use tilebase::{Board, Shape};

pub use self::algorithm::Algorithm;
pub(crate) use self::guide::{finite, one_each};
pub use self::order::Order;
pub use self::report::Attempt;
pub use self::trial::Trial;
use crate::{Error, Estimate, Heuristic, Solver, Tables};

/// Up to here all solvable boards, 1,814,400 at most, can be visited in about a second.
pub(crate) const EXHAUSTIVE_CELLS: usize = 10;

/// A textbook [`Algorithm`] toward one goal, on any shape, in the single metric.
///
/// ```
/// use tilebase_solver::{Algorithm, Search, Tables};
///
/// let search = Search::new(&"012/345/678".parse()?, &Tables::new());
/// let board = "312/475/680".parse()?;
/// let report = search.run(&board)?;
/// assert_eq!(report.expanded, 4);
/// assert_eq!(report.solution.unwrap().to_string(), "LULU");
/// assert!(search.algorithm(Algorithm::Bfs).run(&board)?.expanded > 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`Search::trial`] also takes a heuristic of your own, and gives the trace and the tree.
///
/// These searches are for study; a [`Solver`](crate::Solver) answers far sooner. A node is tested
/// for the goal when its turn comes to be expanded, except in bidirectional search. Successors come
/// in the search's [`Order`], without the move that undoes the last. Best-first searches take the
/// lowest `f`, then the lowest `h`, then the node that has waited longest.
///
/// # Errors
///
/// A search fails if the board has another shape than the goal, if its heuristic has no table, if
/// it cannot take its weight, if memory is refused, or if it is cancelled. Reaching the limit is not
/// an error.
#[derive(Clone, Debug)]
pub struct Search {
    goal: Board,
    tables: Tables,
    algorithm: Algorithm,
    heuristic: Heuristic,
    weight: f64,
    order: Order,
    max_nodes: Option<u64>,
    timeout: Option<Duration>,
}

impl Search {
    /// A* with Manhattan distance. `tables` serves [`Heuristic::Exact`], and its
    /// [`Control`](crate::Control) hears of progress.
    pub fn new(goal: &Board, tables: &Tables) -> Search {
        Search {
            goal: goal.clone(),
            tables: tables.clone(),
            algorithm: Algorithm::default(),
            heuristic: Heuristic::default(),
            weight: 1.0,
            order: Order::default(),
            max_nodes: None,
            timeout: None,
        }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Search {
        self.algorithm = algorithm;
        self
    }

    /// Sets the heuristic. An uninformed algorithm ignores it.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Search {
        self.heuristic = heuristic;
        self
    }

    /// Makes A* rank its nodes by `g + weight * h`. Above 1, it finds a solution that is at most
    /// `weight` times the distance. The weight is finite and not negative, and only A* takes one.
    #[must_use]
    pub fn weight(mut self, weight: f64) -> Search {
        self.weight = weight;
        self
    }

    /// Sets the order of each node's successors.
    #[must_use]
    pub fn order(mut self, order: Order) -> Search {
        self.order = order;
        self
    }

    /// Stops rather than generate more nodes than this. The default keeps memory under 2 GiB:
    /// 50 million up to 16 cells, 10 million up to 64, and 3 million above. IDA*, iterative
    /// deepening and RBFS store only a path, and have a [timeout](Search::timeout) instead.
    #[must_use]
    pub fn max_nodes(mut self, max_nodes: u64) -> Search {
        self.max_nodes = Some(max_nodes);
        self
    }

    /// Stops after about this long. [`Duration::MAX`] is no limit, which is the default wherever
    /// there is a [limit on nodes](Search::max_nodes). Otherwise it is [`Solver::DEFAULT_TIMEOUT`].
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Search {
        self.timeout = Some(timeout);
        self
    }

    /// The most nodes and the most time.
    fn limits(&self) -> (u64, Duration) {
        let (nodes, time) = match self.max_nodes {
            Some(nodes) => (nodes, Duration::MAX),
            None if self.algorithm.stores_only_path() => (u64::MAX, Solver::DEFAULT_TIMEOUT),
            None => (default_max_nodes(self.goal.shape()), Duration::MAX),
        };
        (nodes, self.timeout.unwrap_or(time))
    }

    /// Whether any solution that it finds with an admissible heuristic is bound to be optimal.
    pub fn is_optimal(&self) -> bool {
        let is_hasty = self.weight > 1.0;
        !is_hasty && !matches!(self.algorithm, Algorithm::Dfs | Algorithm::Greedy)
    }

    /// Searches from `board` with the built-in heuristic.
    pub fn run(&self, board: &Board) -> Result<Attempt, Error> {
        self.trial(board).run()
    }

    /// Prepares a search from `board`, which may be watched or given a heuristic of your own.
    pub fn trial<'a>(&'a self, board: &'a Board) -> Trial<'a> {
        Trial::new(self, board)
    }

    /// Searches from `board` with `estimate` in the place of the heuristic, as
    /// [`Trial::estimate`] does.
    ///
    /// ```
    /// use tilebase::Board;
    /// use tilebase_solver::{Heuristic, Search, Tables};
    ///
    /// let (goal, tables) = ("123/456/780".parse()?, Tables::in_memory());
    /// let manhattan = Heuristic::Manhattan.estimate(&goal, &tables)?;
    /// let hasty = |board: &Board| 5 * manhattan.of(board).unwrap();
    /// let attempt = Search::new(&goal, &tables).attempt(&"867/254/301".parse()?, &hasty)?;
    /// assert_eq!(attempt.distance(), Some(31));
    /// assert!(attempt.length() > Some(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attempt(&self, board: &Board, estimate: &dyn Estimate) -> Result<Attempt, Error> {
        self.trial(board).estimate(estimate)
    }

    /// This search with each of [`Algorithm::ALL`], and each of [`Heuristic::ALL`] that the shape
    /// allows, without a weight. All of them are optimal.
    pub fn compare(&self) -> impl Iterator<Item = Search> {
        self.with_each(Algorithm::ALL, Heuristic::ALL)
    }

    /// This search with every algorithm, and every heuristic that the shape allows, without a weight.
    pub fn compare_all(&self) -> impl Iterator<Item = Search> {
        self.with_each(Algorithm::NAMED, Heuristic::NAMED)
    }

    /// The fewest and the most nodes that a correct A* with this heuristic can expand from `board`,
    /// whatever its tie-breaking. Some tie-breaking reaches each end.
    ///
    /// It is `None` for another algorithm, under a weight, for an unsolvable board, and above 10 cells.
    pub fn expanded_range(&self, board: &Board) -> Result<Option<RangeInclusive<u64>>, Error> {
        let is_astar = self.algorithm == Algorithm::AStar && self.weight == 1.0;
        if !is_astar || self.goal.shape().cells() > EXHAUSTIVE_CELLS {
            return Ok(None);
        }
        let quick = Search::new(&self.goal, &self.tables).max_nodes(u64::MAX);
        let Some(distance) = quick.trial(board).run()?.distance() else {
            return Ok(None);
        };
        let heuristic = self.heuristic.function(&self.goal, &self.tables)?;
        range::expansions(board, &self.goal, distance, heuristic, &self.tables.control).map(Some)
    }

    fn with_each(
        &self,
        algorithms: &'static [Algorithm],
        heuristics: &'static [Heuristic],
    ) -> impl Iterator<Item = Search> {
        algorithms.iter().flat_map(move |&algorithm| {
            let count = if algorithm.is_informed() {
                heuristics.len()
            } else {
                1
            };
            let usable = heuristics.iter().filter(|h| h.suits(self.goal.shape()));
            let search = self.clone().algorithm(algorithm).weight(1.0);
            usable
                .take(count)
                .map(move |&h| search.clone().heuristic(h))
        })
    }
}

/// A stored node takes 16, 72 or 264 bytes, and up to 16 more in the hash table. Outside the
/// kernels it takes 8 more, and up to 20 while it waits.
fn default_max_nodes(shape: Shape) -> u64 {
    match shape.cells() {
        ..=16 => 50_000_000,
        17..=64 => 10_000_000,
        _ => 3_000_000,
    }
}
