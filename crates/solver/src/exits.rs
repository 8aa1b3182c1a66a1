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

    /// The cell next to `cell`. The direction must be open.
    #[inline]
    pub fn neighbour(&self, cell: u8, direction: Direction) -> u8 {
        cell.wrapping_add(self.offsets[direction as usize])
    }
}
