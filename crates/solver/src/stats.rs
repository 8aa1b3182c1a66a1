//! The work that one query takes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tilebase::Board;

use crate::budget::Meter;
use crate::{Error, Solver};

/// What [`Solver::measure`] counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The boards that the optimal search generated, over all its iterations. It is 0 where a table
    /// holds the answer. It depends on the threads, and on the boards that the solver had before.
    pub generated: u64,
    /// The time by the clock, without that of building a table.
    pub time: Duration,
}

impl Solver {
    /// Runs `query`, such as [`Solver::distance`], and counts its work even if it fails.
    ///
    /// ```
    /// # use tilebase::{Board, Metric};
    /// # use tilebase_solver::{Solver, Tables};
    /// let solver = Solver::searching(&"012/345/678".parse()?, &Tables::in_memory())?;
    /// let (distance, stats) = solver.measure(&"312/475/680".parse()?, Solver::distance);
    /// assert!(distance? == Some(4) && stats.generated >= 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn measure<T>(
        &self,
        board: &Board,
        query: impl FnOnce(&Solver, &Board) -> Result<T, Error>,
    ) -> (Result<T, Error>, Stats) {
        if let Err(error) = self.engine_for(board) {
            return (Err(error), Stats::default());
        }
        let (mut solver, meter) = (self.clone(), Arc::new(Meter::default()));
        solver.meter = Some(Arc::clone(&meter));
        let now = || self.tables.control.now().unwrap_or_default();
        let started = now();
        let answer = query(&solver, board);
        let excused = Duration::from_micros(meter.excused.load(Relaxed));
        let stats = Stats {
            generated: meter.nodes.load(Relaxed),
            time: now().saturating_sub(started + excused),
        };
        (answer, stats)
    }
}
