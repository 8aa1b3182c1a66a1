//! The solvers that a program keeps ready.

use std::time::Duration;

use tilebase::{Board, Goal, Metric, Shape, Target};

use crate::{Error, Goals, Solver, Tables};

/// Each board may have a goal of its own, so the solvers are not all kept.
const MOST_KEPT: usize = 256;

/// A [`Solver`] for each goal and metric, made when it is first asked for. Asking again takes
/// nanoseconds, so it can be done for every board.
///
/// ```
/// use tilebase::{Board, Goal, Metric};
/// use tilebase_solver::{Solvers, Tables};
///
/// let mut solvers = Solvers::new(&Tables::new());
/// let board: Board = "123/405/786".parse()?;
/// let solver = solvers.get(board.shape(), Some(&Goal::Last), Metric::Single)?;
/// assert_eq!(solver.distance(&board)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solvers {
    tables: Tables,
    timeout: Duration,
    /// A run has so few that comparing them all is quicker than a hash.
    kept: Vec<Solver>,
}

impl Solvers {
    /// Solvers that share `tables`.
    pub fn new(tables: &Tables) -> Solvers {
        Solvers {
            tables: tables.clone(),
            timeout: Solver::DEFAULT_TIMEOUT,
            kept: Vec::new(),
        }
    }

    /// Sets the [timeout](Solver::timeout) of every solver.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Solvers {
        Solvers {
            timeout,
            kept: Vec::new(),
            ..self
        }
    }

    /// Where the solvers' tables come from.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The solver for boards of `shape`. Only 3x3 may go without a goal: see [`Goals`].
    ///
    /// # Errors
    ///
    /// If there is no goal or it is of another shape, or as for [`Solver::for_target`].
    pub fn get(
        &mut self,
        shape: Shape,
        goal: Option<&Goal>,
        metric: Metric,
    ) -> Result<&Solver, Error> {
        self.for_target(&Goals::resolve(goal, shape)?, metric)
    }

    /// The solver for a goal that is already a board.
    ///
    /// # Errors
    ///
    /// As for [`Solver::for_target`].
    pub fn for_goal(&mut self, goal: &Board, metric: Metric) -> Result<&Solver, Error> {
        self.for_target(&goal.clone().into(), metric)
    }

    /// The solver for a goal that already has its shape, and may be partial.
    ///
    /// # Errors
    ///
    /// As for [`Solver::for_target`].
    #[inline]
    pub fn for_target(&mut self, target: &Target, metric: Metric) -> Result<&Solver, Error> {
        let serves = |solver: &Solver| (solver.target(), solver.metric()) == (target, metric);
        if let Some(known) = self.kept.iter().position(serves) {
            return Ok(&self.kept[known]);
        }
        let solver = Solver::for_target(target, metric, &self.tables)?.timeout(self.timeout);
        if self.kept.len() == MOST_KEPT {
            self.kept.clear();
        }
        self.kept.push(solver);
        Ok(&self.kept[self.kept.len() - 1])
    }
}
