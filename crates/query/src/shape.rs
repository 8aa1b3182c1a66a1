//! The rows and columns of a board.

use std::fmt;
use std::str::FromStr;

use crate::{Direction, Error};

/// The size of a board, from 2x2 to 16x16. Written `ROWSxCOLS`.
///
/// Cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

impl Shape {
    pub(crate) const EIGHT: Shape = Shape { rows: 3, cols: 3 };

    /// The shape with these sides.
    ///
    /// # Errors
    ///
    /// If a side is below 2 or above 16.
    pub fn new(rows: usize, cols: usize) -> Result<Shape, Error> {
        if !(2..=16).contains(&rows) || !(2..=16).contains(&cols) {
            return Err(Error::input(format_args!(
                "a board cannot be {rows}x{cols}: each side must be from 2 to 16"
            )));
        }
        Ok(Shape {
            rows: rows as u8,
            cols: cols as u8,
        })
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The row and the column of `cell`, from 0.
    #[inline]
    pub fn position(self, cell: usize) -> (usize, usize) {
        (cell / self.cols(), cell % self.cols())
    }

    /// The cell next to `cell` in `direction`, or `None` at the edge.
    #[inline]
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, col) = self.position(cell);
        match direction {
            _ if row >= self.rows() => None,
            Direction::Down => (row + 1 < self.rows()).then(|| cell + self.cols()),
            Direction::Left => (col > 0).then(|| cell - 1),
            Direction::Right => (col + 1 < self.cols()).then(|| cell + 1),
            Direction::Up => (row > 0).then(|| cell - self.cols()),
        }
    }

    pub(crate) fn transposed(self) -> Shape {
        Shape {
            rows: self.cols,
            cols: self.rows,
        }
    }

    /// The colour of `cell` on a checkerboard, 0 or 1. Each single move changes the blank's.
    pub(crate) fn colour(self, cell: usize) -> u8 {
        let (row, col) = self.position(cell);
        ((row + col) % 2) as u8
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shape, Error> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
        match sides {
            Some((rows, cols)) => Shape::new(rows, cols),
            None => Err(Error::input(format_args!(
                "{text:?} is not a shape: write ROWSxCOLS, such as 3x4"
            ))),
        }
    }
}
