//! Exact answers for one goal, by table or by search.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tilebase::{Board, Metric, Solution, Table, Target};
use tilebase_generator::__private::Colouring;
use tilebase_generator::Spec;

use crate::budget::{Budget, Meter, Spare};
use crate::optimal::{Found, Searcher, Wanted, short};
use crate::partial::Partial;
use crate::stages::StageTables;
use crate::{BestMove, Error, Estimate, Guarantee, Hint, Tables};

pub(crate) enum Engine {
    Table(Table),
    Search(Box<Searcher>),
    Partial(Box<Partial>),
}

/// Answers for one goal and metric, on any shape. Every answer is optimal, except a
/// [`Bounded`](crate::Bounded) one, which says how near it is.
///
/// Its table is opened, or generated, when the first solvable board needs it: above 12 cells and
/// but for 4x4, one that a short search does not solve. Clones share it.
///
/// # Errors
///
/// Every query fails if the board has another shape than the goal, or if the table is damaged or
/// cannot be had. A search that runs out of time gives [`Error::Limit`], with the lower bound that
/// it proved and a near-optimal solution, which takes about a tenth of the timeout more, and under
/// a second. An unsolvable board is an answer, not an error.
#[derive(Clone)]
pub struct Solver {
    target: Target,
    /// Whether no table holds the answers.
    is_searched: bool,
    metric: Metric,
    pub(crate) timeout: Duration,
    pub(crate) tables: Tables,
    engine: Arc<OnceLock<Engine>>,
    pub(crate) stage_tables: Arc<StageTables>,
    /// In a batch, the threads that a search may borrow.
    pub(crate) spare: Option<Arc<Spare>>,
    pub(crate) meter: Option<Arc<Meter>>,
}

impl Solver {
    /// How long a search for one board may take, unless [`Solver::timeout`] says otherwise.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// A solver for `goal`.
    ///
    /// # Errors
    ///
    /// For the multi metric above 12 cells, except on 4x4.
    pub fn new(goal: &Board, metric: Metric, tables: &Tables) -> Result<Solver, Error> {
        let solver = Solver::for_target(&goal.clone().into(), metric, tables)?;
        solver.require_exact()?;
        Ok(solver)
    }

    /// A solver for a goal that may be partial.
    ///
    /// ```
    /// use tilebase::{Board, Metric};
    /// use tilebase_solver::{Solver, Tables};
    ///
    /// let board: Board = "1 2 0/4 5 3/8 7 6".parse()?;
    /// let top_row = "1 2 3/? ? ?/? ? ?".parse::<tilebase::Goal>()?.target(board.shape())?;
    /// let solver = Solver::for_target(&top_row, Metric::Single, &Tables::new())?;
    /// assert_eq!(solver.solve(&board)?.unwrap().to_string(), "D");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A partial goal is searched for. If it tells at most 2²⁹ boards apart, its table is built once
    /// the searches have cost about as much as building it would.
    ///
    /// It takes the shapes that [`Solver::new`] refuses in the multi metric, so that answers on them
    /// can be [graded](Solver::grade). Every other query then fails.
    pub fn for_target(target: &Target, metric: Metric, tables: &Tables) -> Result<Solver, Error> {
        let has_own_patterns = tables.own_spec(target, metric)?.is_some();
        Ok(Solver {
            target: target.clone(),
            is_searched: match Colouring::for_target(target) {
                Some(colouring) => Partial::searches(&colouring),
                None => has_own_patterns || target.shape().cells() > Table::MAX_CELLS,
            },
            metric,
            timeout: Solver::DEFAULT_TIMEOUT,
            tables: tables.clone(),
            engine: Arc::default(),
            stage_tables: Arc::default(),
            spare: None,
            meter: None,
        })
    }

    /// A solver in the single metric that searches with `estimate` on any shape, and opens no table.
    /// The estimate need not be consistent.
    ///
    /// # Errors
    ///
    /// Unless the estimate is [admissible](Guarantee::Admissible), since every answer is optimal.
    /// [`Search::attempt`](crate::Search::attempt) takes any.
    pub fn with_estimate(
        goal: &Board,
        estimate: impl Estimate + Send + Sync + 'static,
        tables: &Tables,
    ) -> Result<Solver, Error> {
        if estimate.guarantee() < Guarantee::Admissible {
            let cause = "a Solver proves its answers, so its estimate must be admissible: \
                         declare that guarantee, or use Search::attempt";
            return Err(Error::Impossible(cause.into()));
        }
        let searcher = Searcher::with_estimate(goal, Box::new(estimate));
        Ok(Solver {
            engine: Arc::new(Engine::Search(Box::new(searcher)).into()),
            ..Solver::new(goal, Metric::Single, tables)?
        })
    }

    /// A solver in the single metric that searches with pattern databases, even where a
    /// complete table could be generated. On 12 cells that takes kilobytes, not hundreds of megabytes.
    ///
    /// # Errors
    ///
    /// Above 25 cells, or if the databases cannot be had.
    pub fn searching(goal: &Board, tables: &Tables) -> Result<Solver, Error> {
        let searcher = Searcher::with_patterns(Arc::new(tables.patterns(goal)?));
        Ok(Solver {
            engine: Arc::new(Engine::Search(Box::new(searcher)).into()),
            ..Solver::new(goal, Metric::Single, tables)?
        })
    }

    /// Limits the time that a search for one board may take. [`Duration::MAX`] is no limit.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Solver {
        self.timeout = timeout;
        self
    }

    /// The goal that distances are measured to. Of a partial one, it is only an
    /// [example](Target::example).
    pub fn goal(&self) -> &Board {
        self.target.example()
    }

    /// The boards that count as solved.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The complete table, or `None` for a shape that is searched or a goal that is partial.
    pub fn table(&self) -> Result<Option<&Table>, Error> {
        if self.searches() || self.target.is_partial() {
            return Ok(None);
        }
        Ok(match self.engine()? {
            Engine::Table(table) => Some(table),
            _ => None,
        })
    }

    /// An optimal solution, or `None` if the board is unsolvable. It is the same for any number of
    /// threads.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>, Error> {
        match self.engine_for(board)? {
            Some(Engine::Table(table)) => Ok(table.solve(board)?),
            _ => {
                (self.solve_by(board, &self.budget())).map_err(|error| self.with_best(board, error))
            }
        }
    }

    /// The distance and the moves that start an optimal solution, or `None` if the board is
    /// unsolvable.
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>, Error> {
        let searcher = match self.engine_for(board)? {
            None => return Ok(None),
            Some(Engine::Table(table)) => return Hint::from_table(table, board),
            Some(Engine::Partial(partial)) => {
                let hint = partial.hint(board, &self.budget());
                return hint.map(Some).map_err(|error| self.with_best(board, error));
            }
            Some(Engine::Search(searcher)) => searcher,
        };
        let budget = self.budget();
        let solution = searcher
            .solve(board, u32::MAX, &budget)
            .map_err(|error| self.with_best(board, error))?
            .unwrap_or_default();
        let (distance, mut best) = (
            solution.len() as u32,
            Vec::from_iter(solution.first().copied()),
        );
        // The search finds the alphabetically first solution, so only later moves are open.
        for BestMove { step, .. } in BestMove::legal(board, self.metric) {
            let is_later = solution.first().is_some_and(|&first| step > first);
            let Some(next) = board.moved(step).filter(|_| is_later) else {
                continue;
            };
            let found = searcher.at_length(&next, distance - 1, Wanted::First, &budget);
            let found = found.map_err(|stop| self.with_best(board, stop.into_error(distance)))?;
            if found.count > 0 {
                best.push(step);
            }
        }
        Ok(Some(Hint::new(board, distance, best.into_iter())))
    }

    /// The optimal solutions in alphabetical order, at most `limit` of them. An unsolvable board
    /// has none; the goal has one, which is empty.
    pub fn solutions(&self, board: &Board, limit: usize) -> Result<Vec<Solution>, Error> {
        match self.engine_for(board)?.filter(|_| limit > 0) {
            None => Ok(Vec::new()),
            Some(Engine::Table(table)) => Ok(table
                .solutions(board)?
                .take(limit)
                .collect::<Result<_, _>>()?),
            Some(Engine::Search(searcher)) => {
                Ok(self.all(searcher, board, Wanted::List(limit))?.solutions)
            }
            Some(Engine::Partial(partial)) => (partial.solutions(board, limit, &self.budget()))
                .map_err(|error| self.with_best(board, error)),
        }
    }

    /// What [`Solver::solve`] and [`Solver::count_solutions`] give, from one search under one
    /// timeout. It is `None` if the board is unsolvable.
    pub fn solve_and_count(&self, board: &Board) -> Result<Option<(Solution, u64)>, Error> {
        Ok(match self.engine_for(board)? {
            None => None,
            Some(Engine::Table(table)) => {
                table.solve(board)?.zip(Some(table.count_solutions(board)?))
            }
            Some(Engine::Search(searcher)) => {
                let found = self.all(searcher, board, Wanted::Count)?;
                found.solutions.into_iter().next().zip(Some(found.count))
            }
            Some(Engine::Partial(partial)) => Some(self.counted(partial, board)?),
        })
    }

    /// The number of optimal solutions.
    pub fn count_solutions(&self, board: &Board) -> Result<u64, Error> {
        match self.engine_for(board)? {
            None => Ok(0),
            Some(Engine::Table(table)) => Ok(table.count_solutions(board)?),
            Some(Engine::Search(searcher)) => Ok(self.all(searcher, board, Wanted::Count)?.count),
            Some(Engine::Partial(partial)) => Ok(self.counted(partial, board)?.1),
        }
    }

    /// The boards that this solver's searches have generated, for benchmarks.
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        match self.engine.get() {
            Some(Engine::Search(searcher)) => searcher.nodes(),
            _ => 0,
        }
    }

    fn all(&self, searcher: &Searcher, board: &Board, wanted: Wanted) -> Result<Found, Error> {
        let found = searcher.all(board, wanted, &self.budget());
        found.map_err(|error| self.with_best(board, error))
    }

    fn counted(&self, partial: &Partial, board: &Board) -> Result<(Solution, u64), Error> {
        let counted = partial.count(board, &self.budget());
        counted.map_err(|error| self.with_best(board, error))
    }

    /// Solves by search, within `budget`.
    pub(crate) fn solve_by(
        &self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        self.solve_within(board, u32::MAX - 1, budget)
    }

    /// An optimal solution, if it has at most `moves`. A search goes no deeper than that.
    pub(crate) fn solve_within(
        &self,
        board: &Board,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        if self.only_grades() {
            return match board.can_reach(self.goal()) {
                true => short::solve(board, self.goal(), moves + 1, self.timeout, budget),
                false => Ok(None),
            };
        }
        match self.engine_for(board)? {
            Some(Engine::Search(searcher)) => searcher.solve(board, moves + 1, budget),
            Some(Engine::Partial(partial)) => partial.solve(board, moves + 1, budget),
            Some(Engine::Table(table)) if table.distance(board)? <= Some(moves) => {
                Ok(table.solve(board)?)
            }
            _ => Ok(None),
        }
    }

    /// Whether `board` can be solved in at most `moves`.
    pub(crate) fn is_within(
        &self,
        board: &Board,
        moves: u32,
        budget: &Budget,
    ) -> Result<bool, Error> {
        Ok(match self.searches() {
            true => self.solve_within(board, moves, budget)?.is_some(),
            false => self.distance(board)?.is_some_and(|found| found <= moves),
        })
    }

    /// A searcher that has done no work, with pattern databases if they are there or take a moment.
    pub(crate) fn prover(&self) -> Result<Searcher, Error> {
        match self.searches().then(|| self.engine()) {
            Some(Ok(Engine::Search(searcher))) => searcher.fresh(),
            Some(Err(error)) if !matches!(error, Error::Missing { .. }) => Err(error),
            _ => Ok(Searcher::without_table(self.goal())),
        }
    }

    /// The time and the threads for one board, from now.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(&self.tables.control, self.timeout, self.spare.clone())
            .metered(self.meter.clone())
    }

    /// Whether boards are searched, which takes time, and not looked up.
    pub fn searches(&self) -> bool {
        (self.is_searched && !self.is_instant())
            || matches!(self.engine.get(), Some(Engine::Search(_)))
    }

    /// Whether the table of every answer is open, so that no query can take long.
    #[doc(hidden)]
    pub fn is_instant(&self) -> bool {
        match self.engine.get() {
            Some(Engine::Partial(partial)) => partial.is_table(),
            engine => matches!(engine, Some(Engine::Table(_))),
        }
    }

    /// Opens the table now, if any of `boards` will need it. Says whether it is open.
    pub(crate) fn prepare(&self, mut boards: impl Iterator<Item = Board>) -> Result<bool, Error> {
        if self.engine.get().is_none() && !boards.any(|board| self.target.can_be_met_from(&board)) {
            return Ok(false);
        }
        self.engine().map(|_| true)
    }

    /// Whether this is the multi metric on a shape that has no table for it.
    fn only_grades(&self) -> bool {
        self.is_searched
            && self.metric == Metric::Multi
            && !self.target.is_partial()
            && Spec::new(self.goal(), self.metric).is_err()
    }

    /// Refuses what can only be graded.
    pub(crate) fn require_exact(&self) -> Result<(), Error> {
        if !self.only_grades() {
            return Ok(());
        }
        Err(Error::Impossible(format!(
            "{} is too large for the multi metric, which is solved on 2x2, 2x3, 2x4, 2x5, 2x6, 3x3, \
             3x4, their transposes and 4x4; on other shapes, answers can still be graded",
            self.target.shape()
        )))
    }

    /// The engine, or `None` if the board is unsolvable and needs none.
    pub(crate) fn engine_for(&self, board: &Board) -> Result<Option<&Engine>, Error> {
        if let Some(table @ Engine::Table(_)) = self.engine.get() {
            return Ok(Some(table));
        }
        self.require_exact()?;
        self.target.admits(board)?;
        let is_solvable = self.target.can_be_met_from(board);
        is_solvable.then(|| self.engine()).transpose()
    }

    fn engine(&self) -> Result<&Engine, Error> {
        if let Some(engine) = self.engine.get() {
            return Ok(engine);
        }
        self.require_exact()?;
        let engine = match self.target.is_partial() || self.searches() {
            true => self.larger_engine()?,
            false => Engine::Table(self.tables.table(self.goal(), self.metric)?),
        };
        Ok(self.engine.get_or_init(|| engine))
    }

    fn larger_engine(&self) -> Result<Engine, Error> {
        if let Some(colouring) = Colouring::for_target(&self.target) {
            let partial = Partial::new(&self.target, &colouring, self.metric, &self.tables)?;
            return Ok(Engine::Partial(Box::new(partial)));
        }
        Ok(Engine::Search(Box::new(match self.metric {
            Metric::Single => Searcher::for_goal(self.goal(), &self.tables)?,
            Metric::Multi => Searcher::for_slides(self.goal(), &self.tables)?,
        })))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.target)
            .field("metric", &self.metric)
            .finish_non_exhaustive()
    }
}
