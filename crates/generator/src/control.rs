//! Threads, progress and cancelling for long work.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::Error;
use crate::memory::has_room;

/// The kinds of long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Waiting for another process to finish with the tables folder.
    Wait,
    /// Building a table.
    Generate,
    /// Proving a table.
    Verify,
    /// Searching, in `tilebase-solver`.
    Search,
    /// Auditing a heuristic, in `tilebase-solver`.
    Audit,
    /// Drawing boards at a distance, in `tilebase-solver`.
    Scramble,
}

/// How far a task has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub task: Task,
    /// The units of work that are done. Where the total is known, the last report reaches it.
    pub done: u64,
    /// All the units of work, or 0 where that is not known.
    pub total: u64,
    /// The number of moves that a search for one board has proved necessary, and is trying now.
    pub bound: Option<u32>,
}

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;
type Clock = dyn Fn() -> Duration + Send + Sync;

/// How long work runs: on how many threads, by what clock, and who hears of it and can stop it.
///
/// Threads live only as long as a call, so a process may fork between calls.
#[derive(Clone, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    callback: Option<Arc<Callback>>,
    clock: Option<Arc<Clock>>,
}

impl Control {
    /// All cores, the system's clock, and no callback.
    pub fn new() -> Control {
        Control::default()
    }

    /// Uses at most this many threads, and fewer where the system grants no more.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Control {
        self.threads = Some(threads);
        self
    }

    /// Calls `callback` now and then, always on the thread that started the work.
    /// [`ControlFlow::Break`] cancels the work.
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Control {
        self.callback = Some(Arc::new(callback));
        self
    }

    /// Measures timeouts by `clock`, which gives the time since any fixed moment.
    ///
    /// wasm32-unknown-unknown has no clock of its own: pass the host's `performance.now()`. Without
    /// one, a second of a timeout counts there as ten million boards searched.
    #[must_use]
    pub fn clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Control {
        self.clock = Some(Arc::new(clock));
        self
    }

    /// The time since a fixed moment, if there is a clock.
    #[doc(hidden)]
    pub fn now(&self) -> Option<Duration> {
        const SYSTEM_HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        static START: OnceLock<Instant> = OnceLock::new();
        match &self.clock {
            Some(clock) => Some(clock()),
            None => SYSTEM_HAS_CLOCK.then(|| START.get_or_init(Instant::now).elapsed()),
        }
    }

    /// How many of `wanted` new threads leave `bytes` of address space for the work itself.
    #[doc(hidden)]
    pub fn threads_that_fit(wanted: usize, bytes: u64) -> usize {
        // glibc reserves 64 MiB for each thread that allocates, twice that for a moment. Under a
        // limit, threads that took it all would make some later allocation abort the process.
        const THREAD: u64 = 68 << 20;
        let fit = |&threads: &usize| {
            let all = usize::try_from(bytes + THREAD * (threads as u64 + 1));
            !cfg!(all(target_os = "linux", target_env = "gnu")) || all.is_ok_and(has_room)
        };
        let halves = std::iter::successors(Some(wanted), |threads| Some(threads / 2));
        halves
            .take_while(|&threads| threads > 0)
            .find(fit)
            .unwrap_or(0)
    }

    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        // Far more threads than cores gain nothing, and can exhaust the system.
        const MOST: usize = if cfg!(feature = "os") { 256 } else { 1 };
        let threads = self
            .threads
            .or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST)
    }

    #[doc(hidden)]
    pub fn report(&self, task: Task, done: u64, total: u64) -> Result<(), Error> {
        self.tell(Progress {
            task,
            done,
            total,
            bound: None,
        })
    }

    #[doc(hidden)]
    pub fn report_search(&self, done: u64, bound: Option<u32>) -> Result<(), Error> {
        self.tell(Progress {
            task: Task::Search,
            done,
            total: 0,
            bound,
        })
    }

    fn tell(&self, progress: Progress) -> Result<(), Error> {
        match &self.callback {
            Some(callback) if callback(progress).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
