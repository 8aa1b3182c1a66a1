//! Which styles of moves a metric allows.

use tilebase::Metric;

use crate::{Error, MoveStyle};

impl MoveStyle {
    /// This style, if it can name the moves of `metric`.
    ///
    /// # Errors
    ///
    /// For tile numbers in the multi metric, where a list of them would not show the moves.
    pub fn in_metric(self, metric: Metric) -> Result<MoveStyle, Error> {
        match (self, metric) {
            (MoveStyle::Number, Metric::Multi) => Err(Error::new(
                "number needs the single metric: choose blank or tile",
            )),
            _ => Ok(self),
        }
    }
}
