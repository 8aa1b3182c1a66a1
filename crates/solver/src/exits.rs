//! The ways out of each cell, as the inner loops of the searches look them up.

use tilebase::{Direction, Shape};

pub(crate) struct Exits {
    /// For each cell, a bit for each direction that stays on the board.
    open: [u8; 256],
    /// What each direction adds to a cell, wrapping.
    offsets: [u8; 4],
}

impl Exits {
    pub fn new(shape: Shape) -> Exits {
        let mut open = [0; 256];
        for (cell, open) in open[..shape.cells()].iter_mut().enumerate() {
            for direction in Direction::ALL {
                *open |= u8::from(shape.neighbour(cell, direction).is_some()) << direction as u8;
            }
        }
        let cols = shape.cols() as u8;
        Exits {
            open,
            offsets: [cols, 1u8.wrapping_neg(), 1, cols.wrapping_neg()],
        }
    }

    /// The directions that stay on the board, as bits.
    #[inline]
    pub fn open(&self, cell: u8) -> u8 {
        self.open[usize::from(cell)]
    }

    /// Where the blank can go, in order, other than back the way that it arrived.
    #[inline]
    pub fn onward(
        &self,
        blank: u8,
        arrival: Option<Direction>,
    ) -> impl Iterator<Item = Direction> + use<> {
        let back = 8 >> arrival.map_or(4, |direction| direction as u8);
        directions(self.open(blank) & !back)
    }

    /// The cell next to `cell`. The direction must be open.
    #[inline]
    pub fn neighbour(&self, cell: u8, direction: Direction) -> u8 {
        cell.wrapping_add(self.offsets[direction as usize])
    }
}

/// The directions in a set of bits, in order.
#[inline]
pub(crate) fn directions(mut set: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(Direction::ALL[first % 4])
    })
}
