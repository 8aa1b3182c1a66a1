//! The threads that share the work on one table.

#[cfg(feature = "os")]
use rayon::prelude::*;

use crate::Control;

/// A pool of threads, or the calling thread alone.
pub struct Workers {
    #[cfg(feature = "os")]
    pool: Option<rayon::ThreadPool>,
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
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        Workers {
            pool: counts.find_map(|threads| pool(threads).ok()),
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
        if let Some(pool) = &self.pool {
            let items: Vec<T> = items.collect();
            return pool.install(|| items.into_par_iter().map(work).collect());
        }
        items.map(work).collect()
    }
}
