//! One search from one board: which engine runs it, and what is proved of its result.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use tilebase::{Board, Metric, Solution};

use super::general::Expander;
use super::guide::Guide;
use super::run::Counters;
use super::watch::{Recorder, Watch};
use super::{Algorithm, Attempt, Order, Search, quick};
use crate::budget::Stop;
use crate::heuristics::built_in::{Conflicts, Sum};
use crate::heuristics::euclidean::Euclidean;
use crate::heuristics::homes::Homes;
use crate::{Bounds, Effort, Error, Estimate, Guarantee, Heuristic, Node, Solver};

/// Nodes between two reports of progress: a few milliseconds of work.
const REPORT_EVERY: u64 = 1 << 16;
/// The same for a user's heuristic, which may be slow.
const REPORT_OWN_EVERY: u64 = 16;
/// Above this many cells a distance is seldom proved, so little is spent on trying.
const PROVABLE_CELLS: usize = 16;
const BRIEF: Effort = Effort::new(3).expect("it is from 1 to 9");

/// A [`Search`] from one board, about to run. It takes any algorithm and any heuristic, and can be
/// watched.
///
/// ```
/// use tilebase::Board;
/// use tilebase_solver::{Algorithm, Error, Search, Tables, Tree};
///
/// let (goal, board): (Board, Board) = ("123/456/780".parse()?, "867/254/301".parse()?);
/// let search = Search::new(&goal, &Tables::in_memory()).algorithm(Algorithm::Greedy);
/// let attempt = search.trial(&board).tree(Tree::DEFAULT_NODES).function(|board| {
///     let cells = board.cells().iter().zip(goal.cells());
///     Ok::<f64, Error>(cells.filter(|(tile, home)| tile != home).count() as f64 / 2.0)
/// })?;
/// assert_eq!((attempt.distance(), attempt.is_optimal()), (Some(31), Some(false)));
/// assert_eq!(attempt.tree.unwrap().branches[0].node.board, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A solution that need not be optimal is afterwards held against [`Solver::solve_near`], which
/// gives the distance wherever a table or a short search can tell it. That takes under a second,
/// and is in neither the counts nor the time.
#[must_use]
pub struct Trial<'a> {
    search: &'a Search,
    board: &'a Board,
    watch: Watch<'a>,
}

/// How the search itself ended.
struct Ended<'a> {
    found: Result<Solution, Stop>,
    run: Counters<'a>,
    time: Duration,
}

impl<'a> Trial<'a> {
    pub(super) fn new(search: &'a Search, board: &'a Board) -> Trial<'a> {
        let watch = Watch {
            labels: board.labels().cloned(),
            ..Watch::default()
        };
        Trial {
            search,
            board,
            watch,
        }
    }

    /// Shows `each` every node as it is expanded. [`ControlFlow::Break`] cancels.
    pub fn trace(mut self, each: impl FnMut(&Node) -> ControlFlow<()> + 'a) -> Trial<'a> {
        self.watch.trace = Some(Box::new(each));
        self
    }

    /// Records [`Attempt::tree`], of at most `nodes` nodes: from 2 to
    /// [`Tree::MAX_NODES`](crate::Tree::MAX_NODES).
    pub fn tree(mut self, nodes: usize) -> Trial<'a> {
        self.watch.recorder = Some(Recorder::new(nodes));
        self
    }

    /// Searches with the built-in heuristic, if the algorithm uses one.
    ///
    /// # Errors
    ///
    /// Those of a [`Search`].
    pub fn run(mut self) -> Result<Attempt, Error> {
        let (search, goal) = (self.search, &self.search.goal);
        let used = search.algorithm.is_informed().then_some(search.heuristic);
        if !self.admit()? {
            return Ok(self.blank(used));
        }
        let (heuristic, is_quick) = (used.unwrap_or(Heuristic::Zero), self.is_quick());
        // The kernels are compiled apart for the estimates that cost little more than a call.
        let ended = match (heuristic, Sum::of(heuristic, goal)) {
            (_, Some(sum)) if is_quick => self.quick(&sum),
            (Heuristic::LinearConflict, _) if is_quick => self.quick(&Conflicts::new(goal)),
            (Heuristic::Zero, _) => self.general(Guide::Zero, REPORT_EVERY),
            (Heuristic::Euclidean, _) => {
                self.general(Guide::Euclidean(Euclidean::new(goal)), REPORT_EVERY)
            }
            _ => {
                let estimate: &dyn Estimate = &*heuristic.estimate(goal, &search.tables)?;
                match is_quick {
                    true => self.quick(estimate),
                    false => self.general(Guide::Whole(estimate), REPORT_EVERY),
                }
            }
        };
        self.conclude(ended, used, search.is_optimal())
    }

    /// Searches with a heuristic of your own, which is called on this thread. Its values may be
    /// fractional, negative, too high or not 0 at the goal: nothing is taken on trust.
    ///
    /// # Errors
    ///
    /// Those of a [`Search`], and the first of `heuristic`. Also if a value is not a finite number,
    /// or if the algorithm uses no heuristic.
    pub fn function<E: From<Error>>(
        self,
        mut heuristic: impl FnMut(&Board) -> Result<f64, E>,
    ) -> Result<Attempt, E> {
        let mut failure = None;
        let mut function = |board: &Board| {
            heuristic(board).map_err(|error| {
                failure = Some(error);
                Error::Cancelled
            })
        };
        let attempt = self.own(Guide::Function(&mut function), false);
        attempt.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }

    /// Searches with a heuristic that takes many boards at once, as a model does. They come back to
    /// back, each row by row. A* expands up to `batch` nodes, and then calls it once for their children.
    ///
    /// # Errors
    ///
    /// As for [`Trial::function`]. Also if `batch` is 0, or is above 1 for another algorithm than A*.
    pub fn in_batches<E: From<Error>>(
        self,
        batch: u64,
        mut heuristic: impl FnMut(&[u8]) -> Result<Vec<f64>, E>,
    ) -> Result<Attempt, E> {
        let algorithm = self.search.algorithm;
        if batch == 0 {
            return Err(Error::Impossible("a batch holds at least 1 node".into()).into());
        } else if batch > 1 && algorithm != Algorithm::AStar {
            let cause = format!("only astar expands nodes in batches, and {algorithm} does not");
            return Err(Error::Impossible(cause).into());
        }
        let mut failure = None;
        let mut function = |cells: &[u8]| {
            heuristic(cells).map_err(|error| {
                failure = Some(error);
                Error::Cancelled
            })
        };
        let attempt = self.own(Guide::Batched(&mut function, batch), false);
        attempt.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }

    /// Searches with `estimate`, and relies on its [`Guarantee`].
    ///
    /// # Errors
    ///
    /// As for [`Trial::function`].
    pub fn estimate(self, estimate: &dyn Estimate) -> Result<Attempt, Error> {
        let is_admissible = estimate.guarantee() >= Guarantee::Admissible;
        self.own(Guide::Whole(estimate), is_admissible)
    }

    fn own(mut self, guide: Guide<'_>, is_admissible: bool) -> Result<Attempt, Error> {
        let search = self.search;
        if !search.algorithm.is_informed() {
            return Err(Error::Impossible(format!(
                "{} uses no heuristic: choose greedy, astar, idastar or rbfs",
                search.algorithm
            )));
        } else if !self.admit()? {
            return Ok(self.blank(None));
        }
        let ended = self.general(guide, REPORT_OWN_EVERY);
        self.conclude(ended, None, is_admissible && search.is_optimal())
    }

    /// Refuses a search that makes no sense, and says whether the board is solvable.
    fn admit(&self) -> Result<bool, Error> {
        let (algorithm, weight) = (self.search.algorithm, self.search.weight);
        if !(weight >= 0.0 && weight.is_finite()) {
            let cause = format!("a weight is a finite number of at least 0, not {weight}");
            return Err(Error::Impossible(cause));
        } else if weight != 1.0 && algorithm != Algorithm::AStar {
            let cause = format!("only astar takes a weight, and {algorithm} does not");
            return Err(Error::Impossible(cause));
        }
        self.board.fits(&self.search.goal)?;
        Ok(self.board.can_reach(&self.search.goal))
    }

    fn is_quick(&self) -> bool {
        use Algorithm::{AStar, Bfs, IdaStar, Ucs};
        let search = self.search;
        let is_plain = search.weight == 1.0 && search.order == Order::default();
        matches!(search.algorithm, Bfs | Ucs | AStar | IdaStar) && is_plain && self.watch.is_idle()
    }

    fn quick<E: Estimate + ?Sized>(&self, estimate: &E) -> Ended<'a> {
        let (search, board) = (self.search, self.board);
        timed(search, REPORT_EVERY, |run| {
            quick::search(search.algorithm, run, estimate, board, &search.goal)
        })
    }

    fn general(&mut self, guide: Guide<'_>, report_every: u64) -> Ended<'a> {
        timed(self.search, report_every, |mut run| {
            let mut engine = Expander {
                search: self.search,
                start: self.board,
                run: &mut run,
                guide,
                watch: &mut self.watch,
            };
            (engine.solve(), run)
        })
    }

    /// The attempt before any work, which is all of it for an unsolvable board.
    fn blank(&self, heuristic: Option<Heuristic>) -> Attempt {
        Attempt {
            algorithm: self.search.algorithm,
            heuristic,
            ..Attempt::default()
        }
    }

    fn conclude(
        mut self,
        Ended { found, run, time }: Ended<'_>,
        heuristic: Option<Heuristic>,
        is_optimal: bool,
    ) -> Result<Attempt, Error> {
        let solution = match found {
            Ok(solution) => Some(solution),
            Err(Stop::Limit) => None,
            Err(Stop::Failed(error)) => return Err(*error),
        };
        let length = solution.as_ref().map(|solution| solution.len() as u32);
        let bounds = match is_optimal {
            true => Bounds {
                lower: length.unwrap_or(run.bound),
                upper: length,
            },
            false => self.bounds(length)?,
        };
        let tree = self.watch.recorder.take().map(|recorder| {
            let mut tree = recorder.finish(solution.as_ref());
            tree.search = title(self.search, heuristic);
            tree.is_informed = self.search.algorithm.is_informed();
            tree
        });
        Ok(Attempt {
            solution,
            bounds: Some(bounds),
            expanded: run.expanded,
            generated: run.generated,
            max_frontier: run.max_frontier,
            timed_out: run.timed_out,
            time,
            tree,
            ..self.blank(heuristic)
        })
    }

    /// What can be told of the distance without trusting the search, which found `length` moves.
    fn bounds(&self, length: Option<u32>) -> Result<Bounds, Error> {
        let goal = &self.search.goal;
        let floor = Homes::new(goal).linear_conflict(self.board.cells());
        let Some(length) = length.filter(|&length| length > floor) else {
            return Ok(Bounds {
                lower: floor,
                upper: length,
            });
        };
        let effort = match goal.shape().cells() {
            ..=PROVABLE_CELLS => Effort::DEFAULT,
            _ => BRIEF,
        };
        let solver = Solver::new(goal, Metric::Single, &self.search.tables.usual())?;
        let near = solver.solve_near(self.board, effort)?;
        Ok(Bounds {
            lower: near.as_ref().map_or(floor, |near| near.lower_bound),
            upper: Some(near.map_or(length, |near| near.length().min(length))),
        })
    }
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial")
            .field("search", self.search)
            .field("board", self.board)
            .finish_non_exhaustive()
    }
}

fn timed<'a>(
    search: &'a Search,
    report_every: u64,
    work: impl FnOnce(Counters<'a>) -> (Result<Solution, Stop>, Counters<'a>),
) -> Ended<'a> {
    let control = &search.tables.control;
    let now = || control.now().unwrap_or_default();
    let started = now();
    let (found, run) = work(Counters::new(search.limits(), report_every, control));
    let time = now().saturating_sub(started);
    Ended { found, run, time }
}

fn title(search: &Search, heuristic: Option<Heuristic>) -> String {
    let mut title = search.algorithm.title().to_owned();
    if search.algorithm.is_informed() {
        title = title + " with " + heuristic.map_or("a custom heuristic", Heuristic::name);
    }
    if search.weight != 1.0 {
        title += &format!(", weight {}", search.weight);
    }
    title
}
