//! Checking a heuristic against the true distances.

mod report;
mod survey;

use std::sync::Arc;
use std::time::Duration;

use tilebase::Board;

pub use self::report::{AuditReport, Depth, Inconsistency, Overestimate};
use self::survey::Survey;
use crate::textbook::{EXHAUSTIVE_CELLS, finite, one_each};
use crate::{Error, Heuristic, Tables, Task};

/// Checks whether a heuristic for one goal is admissible and consistent, in the single metric.
///
/// ```
/// use tilebase::Board;
/// use tilebase_solver::{Audit, Error, Tables};
///
/// let goal: Board = "123/456/780".parse()?;
/// // The usual slip: this counts the blank as a misplaced tile.
/// let report = Audit::new(&goal, &Tables::new()).function(|board| {
///     let cells = board.cells().iter().zip(goal.cells());
///     Ok::<f64, Error>(cells.filter(|(tile, home)| tile != home).count() as f64)
/// })?;
/// assert!(!report.admissible);
/// assert_eq!((report.overestimated, report.boards), (78, 181_440));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Up to 10 cells it checks every solvable board. Above that it checks a seeded sample, which can
/// find a fault but cannot prove that there is none. The sample holds the goal and the ends of
/// random walks from it: up to 12 cells, half of it is uniformly random boards instead; on larger
/// shapes the distances come from searches, so the walks are at most 50 moves long on 4x4 and 30
/// elsewhere. That is never as far as a random board: [`Audit::boards`] checks any. The heuristic is
/// also asked about the goal, and about each checked board's neighbours.
///
/// Values may be fractional or negative. A comparison forgives 0.0001 of rounding.
///
/// # Errors
///
/// An audit fails if a value is not a finite number, if the table cannot be had, if the size of the
/// sample is not from 1 to 500,000, if a given board cannot be checked, or if it is cancelled.
#[derive(Clone, Debug)]
pub struct Audit {
    goal: Board,
    tables: Tables,
    sample: usize,
    seed: u64,
    timeout: Duration,
    given: Option<Arc<[Board]>>,
}

impl Audit {
    /// The boards in a sample, unless [`Audit::sample`] says otherwise.
    pub const DEFAULT_SAMPLE: usize = 10_000;
    /// How long a command may be silent, unless [`Audit::timeout`] says otherwise.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// An audit of heuristics for `goal`.
    pub fn new(goal: &Board, tables: &Tables) -> Audit {
        Audit {
            goal: goal.clone(),
            tables: tables.clone(),
            sample: Audit::DEFAULT_SAMPLE,
            seed: 0,
            timeout: Audit::DEFAULT_TIMEOUT,
            given: None,
        }
    }

    /// Sets the number of boards that are checked above 10 cells.
    #[must_use]
    pub fn sample(mut self, boards: usize) -> Audit {
        self.sample = boards;
        self
    }

    /// Sets the seed of the sample, which is 0 by default.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Audit {
        self.seed = seed;
        self
    }

    /// Checks these boards and no others, on any shape: from 1 to 500,000 solvable ones. A board
    /// that comes twice counts once.
    #[must_use]
    pub fn boards(mut self, boards: impl IntoIterator<Item = Board>) -> Audit {
        self.given = Some(boards.into_iter().collect());
        self
    }

    /// Limits how long a command may take to print its next line, or to exit after its last; and
    /// the search for the distance of each of [`Audit::boards`].
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Audit {
        self.timeout = timeout;
        self
    }

    /// Audits a built-in heuristic.
    pub fn heuristic(&self, heuristic: Heuristic) -> Result<AuditReport, Error> {
        self.function(heuristic.function(&self.goal, &self.tables)?)
    }

    /// Audits a function, which is called on this thread. Its first error ends the audit.
    pub fn function<E: From<Error>>(
        &self,
        mut heuristic: impl FnMut(&Board) -> Result<f64, E>,
    ) -> Result<AuditReport, E> {
        self.in_blocks(256, |boards| boards.iter().map(&mut heuristic).collect())
    }

    /// Audits a function that takes up to `block` boards at once, as a model would, and gives a
    /// value for each.
    pub fn in_blocks<E: From<Error>>(
        &self,
        block: usize,
        mut heuristic: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<AuditReport, E> {
        let survey = self.survey()?;
        let mut values = Vec::with_capacity(survey.boards.len());
        for boards in survey.boards.chunks(block.max(1)) {
            self.report(values.len(), &survey)?;
            let answers = one_each(heuristic(boards)?, boards.len())?;
            for (board, h) in boards.iter().zip(answers) {
                values.push(finite(h, board)?);
            }
        }
        self.report(values.len(), &survey)?;
        Ok(AuditReport::new(&self.goal, &survey, &values)?)
    }

    /// Audits a program that reads a board a line, such as `3 1 2/4 7 5/6 8 0`, and prints a number
    /// a line. It may buffer its output, or read all the boards before it prints.
    ///
    /// `command` is split into words as a POSIX shell would, but no shell runs it. A backslash
    /// is an ordinary character on Windows, and anywhere in a path that starts `C:\` or `.\`.
    ///
    /// # Errors
    ///
    /// Also [`Error::Heuristic`] if the program cannot be started, fails, is silent for longer than
    /// the timeout, or prints anything but one number for each board. It is then killed.
    #[cfg(feature = "os")]
    pub fn command(&self, command: &str) -> Result<AuditReport, Error> {
        let program = crate::Program::new(command, self.timeout, &self.tables.control)?;
        let survey = self.survey()?;
        let values = program.ask_all(&survey.boards, |done| self.report(done, &survey))?;
        AuditReport::new(&self.goal, &survey, &values)
    }

    fn survey(&self) -> Result<Survey, Error> {
        if let Some(boards) = &self.given {
            Survey::given(&self.goal, &self.tables.usual(), boards, self.timeout)
        } else if self.goal.shape().cells() <= EXHAUSTIVE_CELLS {
            Survey::complete(&self.goal, &self.tables)
        } else {
            Survey::sample(&self.goal, &self.tables.usual(), self.sample, self.seed)
        }
    }

    fn report(&self, done: usize, survey: &Survey) -> Result<(), Error> {
        let total = survey.boards.len() as u64;
        Ok(self
            .tables
            .control
            .report(Task::Audit, done as u64, total)?)
    }
}
