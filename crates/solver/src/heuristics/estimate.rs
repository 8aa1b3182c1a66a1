//! What guides a search: an estimate of the moves that remain.

use tilebase::{Board, Position, Shape};

use crate::Error;

/// What an [`Estimate`] promises. A search relies on no more than that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Guarantee {
    /// Nothing: it may overestimate, so a solution that it leads to may not be optimal.
    #[default]
    Nothing,
    /// It is never above the distance.
    Admissible,
    /// It is admissible, and a move changes it by at most 1.
    Consistent,
}

/// An estimate of the single moves from a solvable board to one goal.
///
/// [`Search::attempt`](crate::Search::attempt) takes any, and
/// [`Solver::with_estimate`](crate::Solver::with_estimate) an admissible one. A closure from a
/// board to a `u32` is one that guarantees nothing.
///
/// ```
/// use tilebase::Board;
/// use tilebase_solver::{Error, Estimate, Guarantee, Search, Tables};
///
/// /// The tiles that are outside their rows, for the goal `first`.
/// struct OutOfRow;
///
/// impl Estimate for OutOfRow {
///     fn of(&self, board: &Board) -> Result<u32, Error> {
///         let cells = (0..).zip(board.cells());
///         Ok(cells.filter(|&(cell, &tile)| tile != 0 && tile / 3 != cell / 3).count() as u32)
///     }
///
///     fn guarantee(&self) -> Guarantee {
///         Guarantee::Consistent
///     }
/// }
///
/// let search = Search::new(&"012/345/678".parse()?, &Tables::in_memory());
/// assert_eq!(search.attempt(&"312/475/680".parse()?, &OutOfRow)?.distance(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Estimate {
    /// The estimate for `board`.
    ///
    /// # Errors
    ///
    /// Any error ends the search. [`Error::Heuristic`] can carry one of your own.
    fn of(&self, board: &Board) -> Result<u32, Error>;

    /// What [`Estimate::of`] gives after `slide`, given that it was `before`. Searches ask this for
    /// every board but the first, so implement it if the change is quicker to find than the whole.
    ///
    /// # Errors
    ///
    /// As for [`Estimate::of`].
    fn after(&self, slide: Slide<'_>, before: u32) -> Result<u32, Error> {
        let _ = before;
        self.of(&slide.board())
    }

    /// What the estimate promises. If that is false, a search may call a longer solution optimal,
    /// fail, or run to its limit; the moves that it gives still reach the goal. An
    /// [`Audit`](crate::Audit) checks it.
    fn guarantee(&self) -> Guarantee {
        Guarantee::Nothing
    }
}

impl<F: Fn(&Board) -> u32> Estimate for F {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        Ok(self(board))
    }
}

/// A tile that is about to slide into the blank.
#[derive(Clone, Copy, Debug)]
pub struct Slide<'a> {
    /// It may be longer than the board.
    pub(crate) cells: &'a [u8],
    pub(crate) shape: Shape,
    pub(crate) tile: u8,
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl<'a> Slide<'a> {
    /// The tile.
    #[inline]
    pub fn tile(&self) -> u8 {
        self.tile
    }

    /// The cell that it leaves.
    #[inline]
    pub fn from(&self) -> usize {
        self.from.into()
    }

    /// The cell that it enters, where the blank is.
    #[inline]
    pub fn to(&self) -> usize {
        self.to.into()
    }

    /// The tile in each cell before the slide, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// The board after the slide.
    pub fn board(&self) -> Board {
        let mut buffer = [0; 256];
        let cells = &mut buffer[..self.shape.cells()];
        cells.copy_from_slice(self.cells());
        cells.swap(self.from(), self.to());
        Board::new(self.shape, cells).expect("a slide keeps a board valid")
    }

    /// The slide that takes the blank of `position` to the cell `from`.
    #[inline]
    pub(crate) fn new(position: &'a Position, from: u8) -> Slide<'a> {
        Slide {
            cells: position.padded(),
            shape: position.shape(),
            tile: position.padded()[usize::from(from)],
            from,
            to: position.blank() as u8,
        }
    }
}
