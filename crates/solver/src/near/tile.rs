//! A board as the beam holds it.

use tilebase::Shape;

use super::permutation::Permutation;
use super::terms::{self, Offset, TORN};

/// The occupant of a cell, as the score reads it. A board is one for each cell, and one more that
/// stands for every cell beyond the edge.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(2))]
pub struct Tile {
    /// The number of its way home: see [`way_number`].
    pub way: u8,
    /// The row of its home in the high half, and the column in the low.
    pub home: u8,
}

/// The way home of a tile that is there.
pub const AT_HOME: u8 = 1;

/// Numbers the ways home from 1, ring by ring, so that the short ones, which are looked up most,
/// share a cache line. Those beyond [`TORN`] are cut back to it.
pub fn way_number((down, right): Offset) -> u8 {
    let (down, right) = (down.clamp(-TORN, TORN), right.clamp(-TORN, TORN));
    let ring = down.abs().max(right.abs());
    // Half of a ring is where `down <= right`, and there `down + right` tells the cells apart.
    let along = if down <= right {
        2 * ring + down + right
    } else {
        6 * ring + down + right
    };
    let inside = if ring == 0 { 0 } else { (2 * ring - 1).pow(2) };
    (1 + inside + along) as u8
}

impl Tile {
    /// The blank, and whatever is beyond the edge.
    pub const NONE: Tile = Tile { way: 0, home: 0 };

    pub fn new(shape: Shape, cell: usize, home: usize) -> Tile {
        let (row, col) = shape.position(home);
        Tile {
            way: way_number(terms::offset(shape, cell, home)),
            home: (row << 4 | col) as u8,
        }
    }
}

/// The board as the score reads it.
pub fn board(permutation: &Permutation) -> Vec<Tile> {
    let shape = permutation.shape();
    let tile = |cell| Tile::new(shape, cell, permutation.home(cell));
    let mut board: Vec<Tile> = (0..shape.cells()).map(tile).chain([Tile::NONE]).collect();
    board[permutation.blank()] = Tile::NONE;
    board
}
