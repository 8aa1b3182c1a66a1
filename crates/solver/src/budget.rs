//! What the work on one board may spend: time, nodes and threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::{Control, Error, Task};

/// On a host without a clock, a timeout is counted in nodes, at about the pace of a search.
const NODES_A_SECOND: f64 = 1e7;

/// When a timeout that starts now ends: on the clock of `control`, and in nodes.
pub(crate) fn ends(control: &Control, timeout: Duration) -> (Option<Duration>, u64) {
    match control.now() {
        Some(now) => (now.checked_add(timeout), u64::MAX),
        None => (None, (timeout.as_secs_f64() * NODES_A_SECOND) as u64),
    }
}

/// What the budgets of one measured query add up to.
#[derive(Default)]
pub(crate) struct Meter {
    pub nodes: AtomicU64,
    /// The microseconds that went into building tables.
    pub excused: AtomicU64,
}

/// Why a search ended without its answer.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The time or the nodes are spent.
    Limit,
    /// It was cancelled, or met an error. Boxed, so that a result fits a register.
    Failed(Box<Error>),
}

impl Stop {
    pub fn into_error(self, lower_bound: u32) -> Error {
        match self {
            Stop::Limit => Error::Limit {
                lower_bound,
                best: None,
            },
            Stop::Failed(error) => *error,
        }
    }
}

impl<E: Into<Error>> From<E> for Stop {
    #[cold]
    fn from(error: E) -> Stop {
        Stop::Failed(Box::new(error.into()))
    }
}

/// The threads of a batch that have no board of their own.
pub(crate) struct Spare(AtomicUsize);

impl Spare {
    pub fn new(threads: usize) -> Spare {
        Spare(AtomicUsize::new(threads))
    }

    pub fn give(&self, threads: usize) {
        self.0.fetch_add(threads, Relaxed);
    }

    fn take_all(&self) -> usize {
        self.0.swap(0, Relaxed)
    }
}

/// The limits of the work on one board. Searches [`spend`](Budget::spend) and
/// [`poll`](Budget::poll); none reads a clock or counts the cores itself.
pub(crate) struct Budget {
    control: Control,
    /// On the clock of `control`.
    deadline: Option<Duration>,
    /// The microseconds that do not count toward it.
    excused: AtomicU64,
    /// The bound that a search is trying, or 0.
    bound: AtomicU32,
    most_nodes: u64,
    nodes: AtomicU64,
    spare: Option<Arc<Spare>>,
    meter: Option<Arc<Meter>>,
    /// The larger task that this is a step of, with its done and total, to report in its place.
    step_of: Option<(Task, u64, u64)>,
}

impl Budget {
    /// Starts the clock. In a batch, threads come from `spare`; otherwise `control` allows them.
    pub fn new(control: &Control, timeout: Duration, spare: Option<Arc<Spare>>) -> Budget {
        let (deadline, most_nodes) = ends(control, timeout);
        Budget {
            control: control.clone(),
            deadline,
            excused: AtomicU64::new(0),
            bound: AtomicU32::new(0),
            most_nodes,
            nodes: AtomicU64::new(0),
            spare,
            meter: None,
            step_of: None,
        }
    }

    /// At most `nodes` of what is left, on one thread so that the outcome is repeatable. What the
    /// part spends is counted from 0, and not here.
    pub fn part(&self, nodes: u64) -> Budget {
        Budget {
            control: self.control.clone(),
            deadline: self.deadline(),
            excused: AtomicU64::new(0),
            bound: AtomicU32::new(0),
            most_nodes: nodes.min(self.most_nodes.saturating_sub(self.nodes())),
            nodes: AtomicU64::new(0),
            spare: Some(Arc::new(Spare::new(0))),
            meter: None,
            step_of: self.step_of.or(Some((Task::Search, self.nodes(), 0))),
        }
    }

    /// Reports this progress of `task`, and not the nodes of a search.
    pub fn step_of(self, task: Task, done: u64, total: u64) -> Budget {
        let step_of = Some((task, done, total));
        Budget { step_of, ..self }
    }

    /// Also counts what is spent on `meter`.
    pub fn metered(self, meter: Option<Arc<Meter>>) -> Budget {
        Budget { meter, ..self }
    }

    /// Gives what is left to a search of another board, whose nodes are counted from 0.
    pub fn next_search(&mut self) -> &Budget {
        let spent = std::mem::take(self.nodes.get_mut());
        self.most_nodes = self.most_nodes.saturating_sub(spent);
        self
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        if let Some(meter) = &self.meter {
            meter.nodes.fetch_add(nodes, Relaxed);
        }
    }

    /// Whether the work may go on. Only the thread that started it may ask.
    pub fn poll(&self) -> Result<(), Stop> {
        let is_late = |deadline| self.control.now() >= Some(deadline);
        if self.nodes() >= self.most_nodes || self.deadline().is_some_and(is_late) {
            return Err(Stop::Limit);
        }
        let bound = Some(self.bound.load(Relaxed)).filter(|&bound| bound > 0);
        Ok(match self.step_of {
            Some((task, done, total)) => self.control.report(task, done, total),
            None => self.control.report_search(self.nodes(), bound),
        }?)
    }

    /// Says that nothing is shorter than `bound`, for the reports of progress.
    pub fn trying(&self, bound: u32) {
        self.bound.store(bound, Relaxed);
    }

    /// Runs `work`, such as building a table, with the clock stopped.
    pub fn untimed<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        let start = self.control.now().unwrap_or_default();
        let result = work(&self.control);
        let taken = self.control.now().unwrap_or_default().saturating_sub(start);
        self.excused.fetch_add(taken.as_micros() as u64, Relaxed);
        if let Some(meter) = &self.meter {
            meter.excused.fetch_add(taken.as_micros() as u64, Relaxed);
        }
        result
    }

    fn deadline(&self) -> Option<Duration> {
        (self.deadline?).checked_add(Duration::from_micros(self.excused.load(Relaxed)))
    }

    /// Runs `work` with the number of threads that it may use beside this one.
    pub fn with_helpers<T>(&self, work: impl FnOnce(usize) -> T) -> T {
        let Some(spare) = &self.spare else {
            return work(self.control.thread_count() - 1);
        };
        let helpers = spare.take_all();
        let result = work(helpers);
        spare.give(helpers);
        result
    }
}
