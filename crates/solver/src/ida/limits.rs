//! What ends a search early, and how many threads it may use.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::{Control, Error, Task};

/// Why a search ended without its answer.
#[derive(Debug)]
pub(crate) enum Stop {
    Limit,
    Cancelled,
    Damaged(tilebase::Error),
}

impl Stop {
    pub fn into_error(self, lower_bound: u32) -> Error {
        match self {
            Stop::Limit => Error::Limit { lower_bound },
            Stop::Cancelled => Error::Cancelled,
            Stop::Damaged(error) => error.into(),
        }
    }
}

impl From<tilebase::Error> for Stop {
    fn from(error: tilebase::Error) -> Stop {
        Stop::Damaged(error)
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

    pub fn take_all(&self) -> usize {
        self.0.swap(0, Relaxed)
    }
}

/// The limits of the searches for one board.
pub(crate) struct Limits {
    deadline: Option<Instant>,
    control: Control,
    spare: Option<Arc<Spare>>,
    most_nodes: u64,
    nodes: AtomicU64,
}

impl Limits {
    pub fn new(deadline: Option<Instant>, control: Control, spare: Option<Arc<Spare>>) -> Limits {
        Limits {
            deadline,
            control,
            spare,
            most_nodes: u64::MAX,
            nodes: AtomicU64::new(0),
        }
    }

    /// A few milliseconds on one thread, counted in boards so that the outcome is repeatable.
    pub fn brief() -> Limits {
        Limits {
            most_nodes: 1 << 17,
            ..Limits::new(None, Control::new(), Some(Arc::new(Spare::new(0))))
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Whether the search may go on. Only the thread that started it may ask.
    pub fn poll(&self) -> Result<(), Stop> {
        if self.nodes() > self.most_nodes
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Stop::Limit);
        }
        self.control
            .report(Task::Search, 0, 0)
            .map_err(|_| Stop::Cancelled)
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
