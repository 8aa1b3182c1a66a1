//! What lasts from one board of a run to the next: its goals, and the solvers that are ready.

mod goals;
mod solvers;

use std::time::Duration;

pub use self::goals::Goals;
pub use self::solvers::Solvers;

/// A timeout from a user's number of seconds, or `None` unless that is above 0. Infinity is no
/// limit.
pub fn timeout_of(seconds: f64) -> Option<Duration> {
    (seconds > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
