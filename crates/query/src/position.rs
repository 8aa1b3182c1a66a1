//! A board that is played on in place.

use std::fmt;

use crate::{Board, Direction, Move, Shape};

/// A board to [`play`](Position::play) moves on and [`undo`](Position::undo) them. Neither
/// allocates or divides, at any size, so it suits the inner loop of a search.
///
/// ```
/// use tilebase::{Board, Direction, Position};
///
/// let board: Board = "312/475/680".parse()?;
/// let mut position = Position::new(&board);
/// assert!(!position.play(Direction::Down)); // off the board: nothing changes
/// assert!(position.play(Direction::Left));
/// assert_eq!(position.board().to_string(), "3 1 2/4 7 5/6 0 8");
/// position.undo(Direction::Left);
/// assert!(position == board);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    /// The tiles, then zeros. A `u8` indexes it unchecked.
    cells: [u8; 256],
    /// For each cell, a bit for each direction that stays on the board.
    exits: [u8; 256],
    /// What each direction adds to a cell, wrapping.
    offsets: [u8; 4],
    shape: Shape,
    blank: u8,
}

impl Position {
    /// Starts at `board`.
    pub fn new(board: &Board) -> Position {
        let (rows, cols) = (board.shape().rows(), board.shape().cols());
        let (mut cells, mut exits) = ([0; 256], [0; 256]);
        cells[..rows * cols].copy_from_slice(board.cells());
        let bit = |is_open: bool, direction: Direction| u8::from(is_open) << direction as u8;
        for row in 0..rows {
            for col in 0..cols {
                exits[row * cols + col] = bit(row + 1 < rows, Direction::Down)
                    | bit(col > 0, Direction::Left)
                    | bit(col + 1 < cols, Direction::Right)
                    | bit(row > 0, Direction::Up);
            }
        }
        Position {
            cells,
            exits,
            offsets: [cols as i8, -1, 1, -(cols as i8)].map(i8::cast_unsigned),
            shape: board.shape(),
            blank: board.blank() as u8,
        }
    }

    /// The board as it is now.
    pub fn board(&self) -> Board {
        Board::trusted(self.shape, self.cells())
    }

    /// The rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// The cells, then zeros, so that a search can index them by a `u8` without a check.
    #[doc(hidden)]
    #[inline]
    pub fn padded(&self) -> &[u8; 256] {
        &self.cells
    }

    /// The cell that holds the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The directions that the blank can go, in order.
    #[inline]
    pub fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        let mut open = self.exits[self.blank()];
        std::iter::from_fn(move || {
            let first = open.trailing_zeros() as usize;
            open &= open.checked_sub(1)?;
            Some(Direction::ALL[first % 4])
        })
    }

    /// The cell next to the blank in `direction`, or `None` at the edge.
    #[inline]
    pub fn neighbour(&self, direction: Direction) -> Option<usize> {
        self.beside(self.blank, direction).map(usize::from)
    }

    /// Makes a move, and says whether it could. If the blank would leave the board, nothing changes.
    #[inline]
    pub fn play(&mut self, step: impl Into<Move>) -> bool {
        let step = step.into();
        let direction = step.direction();
        let beside = |cell, _| self.beside(cell, direction);
        if (0..step.tiles()).try_fold(self.blank, beside).is_none() {
            return false;
        }
        let (mut blank, offset) = (self.blank, self.offsets[direction as usize]);
        for _ in 0..step.tiles() {
            let next = blank.wrapping_add(offset);
            self.cells[usize::from(blank)] = self.cells[usize::from(next)];
            blank = next;
        }
        (self.cells[usize::from(blank)], self.blank) = (0, blank);
        true
    }

    /// Takes back `step`, the last move that was played.
    #[inline]
    pub fn undo(&mut self, step: impl Into<Move>) {
        self.play(step.into().opposite());
    }

    #[inline]
    fn beside(&self, cell: u8, direction: Direction) -> Option<u8> {
        let is_open = self.exits[usize::from(cell)] >> direction as u8 & 1 == 1;
        is_open.then(|| cell.wrapping_add(self.offsets[direction as usize]))
    }
}

impl PartialEq<Board> for Position {
    #[inline]
    fn eq(&self, board: &Board) -> bool {
        (self.blank(), self.shape, self.cells()) == (board.blank(), board.shape(), board.cells())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({})", self.board())
    }
}
