//! Where a search gets its values of h.

use tilebase::{Board, Shape};

use crate::heuristics::euclidean::Euclidean;
use crate::{Error, Estimate, Slide};

pub type Function<'a> = &'a mut dyn FnMut(&Board) -> Result<f64, Error>;
/// Gives a value for each of some boards, which come back to back.
pub type OfMany<'a> = &'a mut dyn FnMut(&[u8]) -> Result<Vec<f64>, Error>;

pub enum Guide<'a> {
    Zero,
    Whole(&'a dyn Estimate),
    Euclidean(Euclidean),
    Function(Function<'a>),
    /// With the number of nodes to expand between two calls.
    Batched(OfMany<'a>, u64),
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
            Guide::Batched(..) => Ok(self.of_all(board.shape(), board.cells())?[0]),
        }
    }

    /// A finite number for each of the boards in `cells`.
    pub fn of_all(&mut self, shape: Shape, cells: &[u8]) -> Result<Vec<f64>, Error> {
        let boards = cells.chunks(shape.cells());
        let function = match self {
            Guide::Batched(function, _) if !cells.is_empty() => function,
            _ => {
                return boards
                    .map(|cells| self.of(&Board::new(shape, cells)?))
                    .collect();
            }
        };
        let values = one_each(function(cells)?, boards.len())?;
        let checked = |(h, cells): (f64, &[u8])| match h.is_finite() {
            true => Ok(h + 0.0),
            false => finite(h, &Board::new(shape, cells)?),
        };
        values.into_iter().zip(boards).map(checked).collect()
    }

    #[inline]
    pub fn after(&mut self, slide: Slide<'_>, before: f64) -> Result<f64, Error> {
        match self {
            Guide::Zero => Ok(0.0),
            Guide::Whole(estimate) => estimate.after(slide, before as u32).map(f64::from),
            Guide::Euclidean(euclidean) => Ok(euclidean.value_after(slide, before)),
            Guide::Function(_) | Guide::Batched(..) => self.of(&slide.board()),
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

/// Refuses a user's values unless there is one for each of `boards`.
pub fn one_each(values: Vec<f64>, boards: usize) -> Result<Vec<f64>, Error> {
    match values.len() {
        count if count == boards => Ok(values),
        count => Err(Error::Heuristic(format!(
            "the heuristic gave {count} values for {boards} boards"
        ))),
    }
}
