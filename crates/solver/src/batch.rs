//! Many boards at once, answered in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tilebase::{Board, Table};

use crate::budget::Spare;
use crate::{Error, Solver, Task, workers};

impl Solver {
    /// The complete table, if one serves this shape and these boards need it. `cells` holds boards
    /// back to back, as for [`Table::distances`]; if all are unsolvable, nothing is generated.
    #[doc(hidden)]
    pub fn table_for(&self, cells: &[u8]) -> Result<Option<&Table>, Error> {
        let shape = self.goal().shape();
        let boards = cells
            .chunks(shape.cells())
            .filter_map(|cells| Board::new(shape, cells).ok());
        if !self.searches() && !self.target().is_partial() && self.prepare(boards)? {
            self.table()
        } else {
            Ok(None)
        }
    }

    /// Runs `query` on each board and hands the results to `each`, in order and on this thread.
    ///
    /// Searches run side by side on all threads, and a thread that runs out of boards joins a
    /// search that is still going.
    ///
    /// ```
    /// # use tilebase::{Board, Metric};
    /// # use tilebase_solver::{Error, Solver, Tables};
    /// let solver = Solver::new(&"012345678".parse()?, Metric::Single, &Tables::new())?;
    /// let boards: [Board; 2] = ["312475680".parse()?, "021345678".parse()?];
    /// let mut distances = Vec::new();
    /// solver.batch(&boards, Solver::distance, |_board, distance| {
    ///     distances.push(distance?);
    ///     Ok::<(), Error>(())
    /// })?;
    /// assert_eq!(distances, [Some(4), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `each`, which stops the batch; or the reason that the table cannot be had.
    pub fn batch<T: Send, E: From<Error>>(
        &self,
        boards: &[Board],
        query: impl Fn(&Solver, &Board) -> T + Sync,
        mut each: impl FnMut(&Board, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = if self.searches() && boards.len() > 1 {
            self.tables.control.thread_count()
        } else {
            1
        };
        // A table that cannot be had is left for the first board that needs it to report.
        let ready = threads > 1
            && match self.prepare(boards.iter().cloned()) {
                Err(Error::Cancelled) => return Err(Error::Cancelled.into()),
                opened => opened.unwrap_or(false),
            };
        if ready && let Some(outcome) = self.side_by_side(boards, threads, &query, &mut each) {
            return outcome;
        }
        (boards.iter()).try_for_each(|board| each(board, query(self, board)))
    }

    /// [`Solver::batch`] on other threads. It is `None` if none starts.
    fn side_by_side<T: Send, E: From<Error>>(
        &self,
        boards: &[Board],
        threads: usize,
        query: impl Fn(&Solver, &Board) -> T + Sync,
        each: impl FnMut(&Board, T) -> Result<(), E>,
    ) -> Option<Result<(), E>> {
        let wanted = threads.min(boards.len());
        let (stop, spare) = (
            Arc::new(AtomicBool::new(false)),
            Arc::new(Spare::new(threads - wanted)),
        );
        let stopped = Arc::clone(&stop);
        let mut worker = self.clone();
        worker.spare = Some(Arc::clone(&spare));
        worker.tables.control = self.tables.control.clone().on_progress(move |_| {
            if stopped.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });

        let next = AtomicUsize::new(0);
        let work = |sender: mpsc::Sender<(usize, T)>| {
            loop {
                let position = next.fetch_add(1, Relaxed);
                let board = boards.get(position).filter(|_| !stop.load(Relaxed));
                if board.is_none_or(|board| sender.send((position, query(&worker, board))).is_err())
                {
                    return spare.give(1);
                }
            }
        };
        workers::run(wanted, work, |receiver| {
            let outcome = self.deliver(boards, &receiver, each);
            stop.store(true, Relaxed);
            outcome
        })
    }

    /// Puts the workers' results back in order, and listens for a cancel meanwhile.
    fn deliver<T, E: From<Error>>(
        &self,
        boards: &[Board],
        receiver: &mpsc::Receiver<(usize, T)>,
        mut each: impl FnMut(&Board, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut early, nodes_before) = (BTreeMap::new(), self.nodes());
        for (position, board) in boards.iter().enumerate() {
            let result = loop {
                if let Some(result) = early.remove(&position) {
                    break result;
                }
                self.tables
                    .control
                    .report(Task::Search, self.nodes() - nodes_before, 0)
                    .map_err(Error::from)?;
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Ok((position, result)) => drop(early.insert(position, result)),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    // A worker has panicked, which the scope passes on.
                    Err(mpsc::RecvTimeoutError::Disconnected) => {
                        return Err(Error::Cancelled.into());
                    }
                }
            };
            each(board, result)?;
        }
        Ok(())
    }
}
