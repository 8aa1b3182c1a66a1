//! The minimal perfect hash of the solvable canonical boards, and how a move changes it.
//!
//! The *order* of a board is its tiles read row by row without the blank. The ranks `2k` and
//! `2k + 1` differ by a swap of the last two tiles, so with a given blank exactly one of them is
//! solvable, and
//!
//! ```text
//! index = rank / 2 × cells + blank
//! ```
//!
//! A horizontal move keeps the order. With the blank as the low digit it stays in one cache line.

use crate::order::{FACTORIAL, Order};
use crate::symmetry::Class;

/// A canonical solvable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node {
    pub rank: u32,
    pub blank: u8,
}

/// The index of one class of goals.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    cells: u32,
    /// For each blank cell, the parity of the inversions of the solvable orders.
    pub parity: [u8; 16],
    /// For each blank cell, the parity of the distance in the single metric.
    pub odd: [u8; 16],
}

impl Index {
    /// The index of a class of at most 12 cells.
    pub fn new(class: Class) -> Index {
        Index {
            cells: class.shape().cells() as u32,
            parity: std::array::from_fn(|blank| class.parity(blank) as u8),
            odd: std::array::from_fn(|blank| class.is_odd(blank).into()),
        }
    }

    /// The number of solvable boards.
    pub fn entries(&self) -> u32 {
        FACTORIAL[self.cells as usize] / 2
    }

    /// The parity of the inversions of the orders that are solvable with this blank.
    pub fn parity(&self, blank: usize) -> u32 {
        self.parity[blank].into()
    }

    #[inline]
    pub fn of(&self, node: Node) -> u32 {
        node.rank / 2 * self.cells + u32::from(node.blank)
    }

    /// The cells of the solvable board at `index`, padded with zeros.
    pub fn board(&self, index: u32) -> [u8; 16] {
        let (places, blank) = (self.cells as usize - 1, (index % self.cells) as usize);
        let Order {
            items: mut order,
            inversions,
        } = Order::unrank(index / self.cells * 2, places);
        if inversions % 2 != self.parity(blank) {
            order.swap(places - 2, places - 1);
        }
        let mut cells = [0; 16];
        for (place, item) in order[..places].iter().enumerate() {
            cells[place + usize::from(place >= blank)] = item + 1;
        }
        cells
    }
}
