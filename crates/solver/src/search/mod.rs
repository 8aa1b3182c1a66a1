//! The forward searches of the textbooks, with their work counted.

mod best_first;
mod deepening;
mod estimator;
mod frontier;
mod nodes;
mod range;
mod run;

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use tilebase::__private::{MAX_CELLS, other_shape};
use tilebase::{Board, Shape, Solution};

pub(crate) use self::estimator::Estimator;
use self::run::{Observer, Run};
use crate::budget::Stop;
use crate::{Error, Heuristic, Tables};

/// Up to here all solvable boards, 1,814,400 at most, can be visited in about a second.
pub(crate) const EXHAUSTIVE_CELLS: usize = 10;

/// A way to search. Each finds an optimal solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `bfs`: breadth-first graph search. It uses no heuristic.
    Bfs,
    /// `astar`: A* graph search.
    #[default]
    AStar,
    /// `idastar`: iterative-deepening A*, which remembers only its path.
    IdaStar,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Algorithm] = &[Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar];
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Algorithm::Bfs => "bfs",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        })
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm, Error> {
        let named = Algorithm::ALL.iter().find(|a| a.to_string() == text);
        named.copied().ok_or_else(|| {
            Error::Impossible(format!(
                "{text:?} is not an algorithm: choose bfs, astar or idastar"
            ))
        })
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It found this optimal solution.
    Solved(Solution),
    /// The board cannot reach the goal, which its parity shows without a search.
    Unsolvable,
    /// It stopped at [`Search::max_nodes`].
    Limit {
        /// No solution is shorter than this. It is not the distance.
        lower_bound: u32,
    },
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchReport {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The heuristic, if the algorithm uses one.
    pub heuristic: Option<Heuristic>,
    /// How it ended.
    pub outcome: Outcome,
    /// The nodes whose successors were generated. The goal is not one.
    pub expanded: u64,
    /// The successors, duplicates included. The start is not one.
    pub generated: u64,
    /// The most distinct boards that waited at once; in IDA*, the most on its path.
    pub max_frontier: u64,
    /// The time taken, without that of opening or generating a table. It is zero on a host
    /// without a [clock](crate::Control::clock).
    pub time: Duration,
}

/// A node that is about to be expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The board.
    pub board: Board,
    /// The moves from the start.
    pub g: u32,
    /// The estimate of the moves that remain; 0 in breadth-first search.
    pub h: u32,
    /// `g + h`.
    pub f: u32,
    /// In IDA*, the greatest `f` that this iteration expands.
    pub bound: Option<u32>,
}

/// Breadth-first search, A* or IDA* toward one goal, on any shape, in the single metric.
///
/// ```
/// use tilebase_solver::{Algorithm, Outcome, Search, Tables};
///
/// let search = Search::new(&"012/345/678".parse()?, &Tables::new());
/// let board = "312/475/680".parse()?;
/// let report = search.run(&board)?;
/// assert!(matches!(report.outcome, Outcome::Solved(moves) if moves.to_string() == "LULU"));
/// assert_eq!(report.expanded, 4);
/// assert!(search.algorithm(Algorithm::Bfs).run(&board)?.expanded > 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// These searches are for study; a [`Solver`](crate::Solver) answers far sooner. In all three, a
/// node is tested for the goal when its turn comes to be expanded, and successors come in the order
/// D, L, R, U, without the move that undoes the last. A* takes the lowest `f`, then the lowest `h`,
/// then the node that has waited longest.
///
/// # Errors
///
/// A search fails if the board has another shape than the goal, if [`Heuristic::Exact`] has no
/// table, if memory is refused, or if it is cancelled. Reaching the limit is an [`Outcome`].
#[derive(Clone, Debug)]
pub struct Search {
    goal: Board,
    tables: Tables,
    algorithm: Algorithm,
    heuristic: Heuristic,
    max_nodes: u64,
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
            max_nodes: default_max_nodes(goal.shape()),
        }
    }

    /// Sets the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Search {
        self.algorithm = algorithm;
        self
    }

    /// Sets the heuristic of A* and IDA*.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Search {
        self.heuristic = heuristic;
        self
    }

    /// Stops rather than generate more nodes than this. The default keeps memory under 2 GiB:
    /// 50 million up to 16 cells, 10 million up to 64, and 3 million above.
    #[must_use]
    pub fn max_nodes(mut self, max_nodes: u64) -> Search {
        self.max_nodes = max_nodes;
        self
    }

    /// Searches from `board`.
    pub fn run(&self, board: &Board) -> Result<SearchReport, Error> {
        self.observed(board, None)
    }

    /// Searches from `board`, and shows `each` every expansion. [`ControlFlow::Break`] cancels.
    pub fn trace(
        &self,
        board: &Board,
        mut each: impl FnMut(Expansion) -> ControlFlow<()>,
    ) -> Result<SearchReport, Error> {
        self.observed(board, Some(&mut each))
    }

    /// This search with each algorithm and each heuristic that the shape allows.
    pub fn compare(&self) -> impl Iterator<Item = Search> {
        let has_table = self.goal.shape().cells() <= MAX_CELLS;
        let informed = move |algorithm| {
            let usable =
                (Heuristic::ALL.iter()).filter(move |&&h| has_table || h != Heuristic::Exact);
            usable.map(move |&h| self.clone().algorithm(algorithm).heuristic(h))
        };
        std::iter::once(self.clone().algorithm(Algorithm::Bfs))
            .chain(informed(Algorithm::AStar))
            .chain(informed(Algorithm::IdaStar))
    }

    /// The fewest and the most nodes that a correct A* with this heuristic can expand from `board`,
    /// whatever its tie-breaking. Some tie-breaking reaches each end.
    ///
    /// It is `None` for another algorithm, for an unsolvable board, and above 10 cells.
    pub fn expanded_range(&self, board: &Board) -> Result<Option<RangeInclusive<u64>>, Error> {
        if self.algorithm != Algorithm::AStar || self.goal.shape().cells() > EXHAUSTIVE_CELLS {
            return Ok(None);
        }
        let quick = self.clone().heuristic(Heuristic::Manhattan);
        let Outcome::Solved(solution) = quick.max_nodes(u64::MAX).run(board)?.outcome else {
            return Ok(None);
        };
        let estimator = Estimator::new(self.heuristic, &self.goal, &self.tables)?;
        range::expansions(
            board,
            solution.len() as u32,
            &estimator,
            &self.tables.control,
        )
        .map(Some)
    }

    fn observed(
        &self,
        board: &Board,
        observer: Option<Observer<'_>>,
    ) -> Result<SearchReport, Error> {
        let shape = self.goal.shape();
        if board.shape() != shape {
            return Err(other_shape(board.shape(), &self.goal).into());
        }
        let mut report = SearchReport {
            algorithm: self.algorithm,
            heuristic: (self.algorithm != Algorithm::Bfs).then_some(self.heuristic),
            outcome: Outcome::Unsolvable,
            expanded: 0,
            generated: 0,
            max_frontier: 0,
            time: Duration::ZERO,
        };
        if !board.can_reach(&self.goal) {
            return Ok(report);
        }
        let estimator = match report.heuristic {
            Some(heuristic) => Estimator::new(heuristic, &self.goal, &self.tables)?,
            None => Estimator::zero(&self.goal),
        };

        let now = || self.tables.control.now().unwrap_or_default();
        let started = now();
        let mut run = Run::new(
            shape,
            estimator,
            self.max_nodes,
            &self.tables.control,
            observer,
        );
        let found = match (self.algorithm, shape.cells()) {
            (Algorithm::IdaStar, _) => deepening::search(&mut run, board),
            (_, ..=16) => best_first::search::<u64>(&mut run, board, &self.goal),
            (_, 17..=64) => best_first::search::<[u8; 64]>(&mut run, board, &self.goal),
            _ => best_first::search::<[u8; 256]>(&mut run, board, &self.goal),
        };
        report.time = now().saturating_sub(started);
        report.outcome = match found {
            Ok(solution) => Outcome::Solved(solution),
            Err(Stop::Limit) => Outcome::Limit {
                lower_bound: run.bound,
            },
            Err(Stop::Failed(error)) => return Err(*error),
        };
        report.expanded = run.expanded;
        report.generated = run.generated;
        report.max_frontier = run.max_frontier;
        Ok(report)
    }
}

/// A stored node takes 16, 72 or 264 bytes, and up to 16 more in the hash table. These limits
/// leave room for an allocator that copies the nodes to grow them.
fn default_max_nodes(shape: Shape) -> u64 {
    match shape.cells() {
        ..=16 => 50_000_000,
        17..=64 => 10_000_000,
        _ => 3_000_000,
    }
}
