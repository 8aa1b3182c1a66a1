//! Where a search gets its values of h.

use tilebase::Board;

use crate::heuristics::euclidean::Euclidean;
use crate::{Error, Estimate, Slide};

pub type Function<'a> = &'a mut dyn FnMut(&Board) -> Result<f64, Error>;

pub enum Guide<'a> {
    Zero,
    Whole(&'a dyn Estimate),
    Euclidean(Euclidean),
    Function(Function<'a>),
}

impl Guide<'_> {
    /// A finite number.
    pub fn of(&mut self, board: &Board) -> Result<f64, Error> {
        match self {
            Guide::Zero => Ok(0.0),
            Guide::Whole(estimate) => estimate.of(board).map(f64::from),
            Guide::Euclidean(euclidean) => euclidean.value(board),
            // Adding zero makes -0 equal to 0 in a total order.
            Guide::Function(function) => Ok(finite(function(board)?, board)? + 0.0),
        }
    }

    #[inline]
    pub fn after(&mut self, slide: Slide<'_>, before: f64) -> Result<f64, Error> {
        match self {
            Guide::Zero => Ok(0.0),
            Guide::Whole(estimate) => estimate.after(slide, before as u32).map(f64::from),
            Guide::Euclidean(euclidean) => Ok(euclidean.value_after(slide, before)),
            Guide::Function(_) => self.of(&slide.board()),
        }
    }
}

/// Refuses a user's value for `board` that cannot be compared.
pub fn finite(h: f64, board: &Board) -> Result<f64, Error> {
    h.is_finite().then_some(h).ok_or_else(|| {
        Error::Heuristic(format!(
            "the heuristic gave {h} for {board}, which is not a finite number"
        ))
    })
}
