//! The forward searches of the textbooks, with their work counted.

mod algorithm;
mod best_first;
mod deepening;
mod frontier;
mod key;
mod nodes;
mod range;
mod report;
mod run;

use std::ops::{ControlFlow, RangeInclusive};

use tilebase::{Board, Shape, Table};

pub use self::algorithm::Algorithm;
pub use self::report::{Attempt, Expansion, Outcome, SearchReport};
use self::run::{Observer, Run};
use crate::budget::Stop;
use crate::heuristic::{Conflicts, Sum};
use crate::homes::Homes;
use crate::{Error, Estimate, Guarantee, Heuristic, Tables};

/// Up to here all solvable boards, 1,814,400 at most, can be visited in about a second.
pub(crate) const EXHAUSTIVE_CELLS: usize = 10;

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

    /// Searches from `board` with `estimate` in the place of the heuristic. Breadth-first search
    /// ignores it.
    ///
    /// A* reopens a board that it reaches by a shorter path, so an admissible estimate gives an
    /// optimal solution even if it is inconsistent. With one that guarantees nothing, the lower bound
    /// is only the Manhattan distance. A path that such an estimate leads beyond 5,000 moves in IDA*,
    /// or 65,000 in A*, ends the search as the limit on nodes does.
    ///
    /// ```
    /// use tilebase::Board;
    /// use tilebase_solver::{Heuristic, Search, Tables};
    ///
    /// let (goal, tables) = ("123/456/780".parse()?, Tables::in_memory());
    /// let manhattan = Heuristic::Manhattan.estimate(&goal, &tables)?;
    /// let greedy = |board: &Board| 5 * manhattan.of(board).unwrap();
    /// let attempt = Search::new(&goal, &tables).attempt(&"867/254/301".parse()?, &greedy)?;
    /// assert_eq!(attempt.distance(), None);
    /// assert!(attempt.solution.unwrap().len() > 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attempt(&self, board: &Board, estimate: &dyn Estimate) -> Result<Attempt, Error> {
        board.fits(&self.goal)?;
        match self.algorithm {
            _ if !board.can_reach(&self.goal) => Ok(Attempt::default()),
            Algorithm::Bfs => self.guided(board, &Sum::zero(&self.goal), None),
            _ => self.guided(board, estimate, None),
        }
    }

    /// This search with each algorithm and each heuristic that the shape allows.
    pub fn compare(&self) -> impl Iterator<Item = Search> {
        let has_table = self.goal.shape().cells() <= Table::MAX_CELLS;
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
        let estimate = self.heuristic.estimate(&self.goal, &self.tables)?;
        range::expansions(
            board,
            solution.len() as u32,
            &*estimate,
            &self.tables.control,
        )
        .map(Some)
    }

    fn observed(
        &self,
        board: &Board,
        observer: Option<Observer<'_>>,
    ) -> Result<SearchReport, Error> {
        board.fits(&self.goal)?;
        let heuristic = (self.algorithm != Algorithm::Bfs).then_some(self.heuristic);
        // The searches are compiled apart for the estimates that cost little more than a call.
        let sum = match heuristic {
            Some(heuristic) => Sum::of(heuristic, &self.goal),
            None => Some(Sum::zero(&self.goal)),
        };
        let attempt = match sum {
            _ if !board.can_reach(&self.goal) => Attempt::default(),
            Some(sum) => self.guided(board, &sum, observer)?,
            None if self.heuristic == Heuristic::LinearConflict => {
                self.guided(board, &Conflicts::new(&self.goal), observer)?
            }
            None => {
                let estimate: &dyn Estimate =
                    &*self.heuristic.estimate(&self.goal, &self.tables)?;
                self.guided(board, estimate, observer)?
            }
        };
        Ok(SearchReport {
            algorithm: self.algorithm,
            heuristic,
            outcome: match (attempt.solution, attempt.lower_bound) {
                (Some(solution), _) => Outcome::Solved(solution),
                (None, Some(lower_bound)) => Outcome::Limit { lower_bound },
                (None, None) => Outcome::Unsolvable,
            },
            expanded: attempt.expanded,
            generated: attempt.generated,
            max_frontier: attempt.max_frontier,
            time: attempt.time,
        })
    }

    /// Searches from a solvable board.
    fn guided<E: Estimate + ?Sized>(
        &self,
        board: &Board,
        estimate: &E,
        observer: Option<Observer<'_>>,
    ) -> Result<Attempt, Error> {
        let (goal, control) = (&self.goal, &self.tables.control);
        let now = || control.now().unwrap_or_default();
        let started = now();
        let mut run = Run::new(goal.shape(), self.max_nodes, control, observer);
        let (found, run) = match self.algorithm {
            Algorithm::IdaStar => deepening::search(run, estimate, board, goal),
            _ => (best_first::search(&mut run, estimate, board, goal), run),
        };
        let time = now().saturating_sub(started);
        let solution = match found {
            Ok(solution) => Some(solution),
            Err(Stop::Limit) => None,
            Err(Stop::Failed(error)) => return Err(*error),
        };
        let lower_bound = match (estimate.guarantee(), &solution) {
            (Guarantee::Nothing, _) => Homes::new(goal).manhattan(board.cells()),
            (_, Some(solution)) => solution.len() as u32,
            (_, None) => run.bound,
        };
        Ok(Attempt {
            solution,
            lower_bound: Some(lower_bound),
            expanded: run.expanded,
            generated: run.generated,
            max_frontier: run.max_frontier,
            time,
        })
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
