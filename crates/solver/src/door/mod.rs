//! The front door: what every front end would otherwise decide for itself.

mod goals;
mod solvers;
mod usual;

use std::time::Duration;

pub use self::goals::Goals;
pub use self::solvers::Solvers;
pub use self::usual::UsualGoal;

/// A timeout from a user's number of seconds, or `None` unless that is above 0. Infinity is no
/// limit.
pub fn timeout_of(seconds: f64) -> Option<Duration> {
    (seconds > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
