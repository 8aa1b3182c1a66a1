//! The solvers that a program keeps ready.

use std::time::Duration;

use tilebase::{Board, Goal, Metric, Shape, Target};

use crate::{Error, Solver, Tables};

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
    /// Each with the name of its goal, if that has one. A run has so few that comparing them all is
    /// quicker than a hash.
    kept: Vec<(Option<Goal>, Solver)>,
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

    /// The solver for boards of `shape`. Without a goal it is for [`Goal::default`].
    ///
    /// # Errors
    ///
    /// If the goal is of another shape, or as for [`Solver::for_target`].
    #[inline]
    pub fn get(
        &mut self,
        shape: Shape,
        goal: Option<&Goal>,
        metric: Metric,
    ) -> Result<&Solver, Error> {
        let default = Goal::default();
        let goal = goal.unwrap_or(&default);
        let serves = |(name, solver): &(Option<Goal>, Solver)| {
            (solver.goal().shape(), solver.metric()) == (shape, metric)
                && match goal {
                    Goal::Board(board) => !solver.target().is_partial() && solver.goal() == board,
                    Goal::Partial(target) => *solver.target() == **target,
                    named => name.as_ref() == Some(named),
                }
        };
        match self.kept.iter().position(serves) {
            Some(known) => Ok(&self.kept[known].1),
            None => self.add(Some(goal.clone()), &goal.target(shape)?, metric),
        }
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
        let serves =
            |(_, solver): &(_, Solver)| (solver.target(), solver.metric()) == (target, metric);
        match self.kept.iter().position(serves) {
            Some(known) => Ok(&self.kept[known].1),
            None => self.add(None, target, metric),
        }
    }

    #[cold]
    fn add(
        &mut self,
        asked: Option<Goal>,
        target: &Target,
        metric: Metric,
    ) -> Result<&Solver, Error> {
        let solver = Solver::for_target(target, metric, &self.tables)?.timeout(self.timeout);
        if self.kept.len() == MOST_KEPT {
            self.kept.clear();
        }
        let name = target.board().map_or(asked, Goal::name_of);
        self.kept.push((name, solver));
        Ok(&self.kept[self.kept.len() - 1].1)
    }
}
