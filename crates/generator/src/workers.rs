//! The threads that share the work on one table.

#[cfg(feature = "os")]
use rayon::prelude::*;

use crate::Control;

/// A pool of threads, or the calling thread alone.
pub struct Workers {
    #[cfg(feature = "os")]
    pool: Option<(rayon::ThreadPool, Joined)>,
}

/// Threads that are waited for. Dropping a pool only tells its threads to end, and a program may
/// fork, or unload the C library, as soon as a call returns.
#[cfg(feature = "os")]
struct Joined(Vec<std::thread::JoinHandle<()>>);

#[cfg(feature = "os")]
impl Drop for Joined {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // The pool has passed any panic on already.
            let _ = thread.join();
        }
    }
}

impl Workers {
    /// The workers for a job on so many states, which is yet to take `bytes` of memory. There are
    /// fewer than `control` allows where more would not fit or start.
    pub fn new(control: &Control, states: u64, bytes: u64) -> Workers {
        // Small jobs end before threads would pay.
        let wanted = if states < 1 << 20 {
            0
        } else {
            control.thread_count()
        };
        let fitting = Control::threads_that_fit(wanted, bytes);
        let counts = std::iter::successors(Some(fitting), |threads| Some(threads / 2));
        Workers::start(counts.take_while(|&threads| threads > 1))
    }

    /// As many threads as the first of `counts` that the system grants.
    #[cfg(feature = "os")]
    fn start(mut counts: impl Iterator<Item = usize>) -> Workers {
        let pool = |count| {
            let mut threads = Joined(Vec::new());
            let builder = rayon::ThreadPoolBuilder::new().num_threads(count);
            let builder = builder.spawn_handler(|worker| {
                let thread = std::thread::Builder::new().spawn(|| worker.run())?;
                threads.0.push(thread);
                Ok(())
            });
            Some((builder.build().ok()?, threads))
        };
        Workers {
            pool: counts.find_map(pool),
        }
    }

    #[cfg(not(feature = "os"))]
    fn start(_: impl Iterator<Item = usize>) -> Workers {
        Workers {}
    }

    /// The results of `work`, in the order of the items.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "os")]
        if let Some((pool, _)) = &self.pool {
            let items: Vec<T> = items.collect();
            return pool.install(|| items.into_par_iter().map(work).collect());
        }
        items.map(work).collect()
    }
}
