//! What a move does to the tiles of one pattern.

use tilebase::__private::{Jump, Order, Rotation};
use tilebase::Shape;

use super::slots::{Field, HALF, set_of};

/// The set bits of each half of a set of cells. A portable build has no instruction for them.
static ONES: [u8; 1 << HALF] = {
    let mut ones = [0; 1 << HALF];
    let mut half = 0;
    while half < ones.len() {
        ones[half] = half.count_ones() as u8;
        half += 1;
    }
    ones
};

/// One pattern's tiles on the board.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Part {
    pub(super) occupied: u32,
    pub(super) rank: u16,
    /// Signed, since a table that lies can take it below zero.
    pub(super) distance: i16,
}

impl Part {
    /// The part whose tiles are in these cells, each with its goal cell.
    pub(super) fn new(tiles: impl Iterator<Item = (u8, u8)>) -> Part {
        let mut placed: Vec<_> = tiles.collect();
        placed.sort_unstable();
        let homes = set_of(placed.iter().map(|&(_, home)| home));
        let item = |&(_, home): &(u8, u8)| (homes & ((1 << home) - 1)).count_ones() as u8;
        Part {
            occupied: set_of(placed.iter().map(|&(cell, _)| cell)),
            rank: Order::rank(placed.iter().map(item)).0 as u16,
            distance: 0,
        }
    }
}

/// One move of the blank between two canonical cells. Sets of cells are bits.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Edge {
    /// The blank's two cells.
    ends: u32,
    /// The cell after the first of the two, and from there on the cells between them.
    gap_start: u8,
    gap: u8,
    /// Where the blank arrives.
    pub to: u8,
    pub field: Field,
}

impl Edge {
    pub fn new(shape: Shape, from: u8, to: u8) -> Edge {
        Edge {
            ends: 1 << from | 1 << to,
            gap_start: from.min(to) + 1,
            gap: (1 << from.abs_diff(to).saturating_sub(1)) - 1,
            to,
            field: Field::new(shape, to.into()),
        }
    }
}

/// Slides tiles on one shape.
pub struct Slider {
    /// By rotation, tiles passed, and other tiles from the run's start to the end of the order.
    jumps: [Jump; 128],
}

impl Slider {
    const BACKWARD: u8 = 64;

    /// For patterns of up to `tiles` tiles.
    pub fn new(shape: Shape, tiles: usize) -> Slider {
        let mut jumps = [Jump::default(); 128];
        let rotations = [
            (0, Rotation::LastToFront),
            (Slider::BACKWARD, Rotation::FirstToBack),
        ];
        for (start, rotation) in rotations {
            for passed in 1..shape.cols() {
                for later in passed..tiles {
                    jumps[usize::from(start) + 8 * passed + later] =
                        Jump::new(later + 1, passed + 1, rotation);
                }
            }
        }
        Slider { jumps }
    }

    /// The part after one of its tiles slides along `edge`, with the distance not yet changed.
    #[inline(always)]
    pub fn slide(&self, part: Part, edge: &Edge) -> Part {
        let ones = |half: u32| usize::from(ONES[half as usize % ONES.len()]);
        let after = (part.occupied & !edge.ends) >> edge.gap_start;
        let (passed, later) = (
            ones(after & u32::from(edge.gap)),
            ones(after) + ones(after >> HALF),
        );
        let rotation = if edge.to < edge.gap_start {
            Slider::BACKWARD
        } else {
            0
        };
        let jump = &self.jumps[(usize::from(rotation) + 8 * passed + later) % 128];
        Part {
            occupied: part.occupied ^ edge.ends,
            rank: jump.apply(part.rank.into()) as u16,
            distance: part.distance,
        }
    }
}
