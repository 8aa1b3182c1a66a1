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

/// One pattern's tiles on the board: from the lowest bit, their cells, their distance modulo 4, and
/// the rank of their order. The highest 16 bits are free.
#[derive(Clone, Copy, Default)]
pub struct Part(u64);

impl Part {
    const PHASE: u32 = 30;
    const RANK: u32 = 32;
    const FREE: u32 = 48;

    /// The part whose tiles are in these cells, each with its goal cell.
    pub(super) fn new(tiles: impl Iterator<Item = (u8, u8)>) -> Part {
        let mut placed: Vec<_> = tiles.collect();
        placed.sort_unstable();
        let homes = set_of(placed.iter().map(|&(_, home)| home));
        let item = |&(_, home): &(u8, u8)| (homes & ((1 << home) - 1)).count_ones() as u8;
        let occupied = set_of(placed.iter().map(|&(cell, _)| cell));
        Part(occupied.into()).with_rank(Order::rank(placed.iter().map(item)).0)
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> u32 {
        self.0 as u32 % (1 << Part::PHASE)
    }

    #[inline(always)]
    pub(super) fn rank(self) -> u32 {
        (self.0 >> Part::RANK) as u32
    }

    /// The distance modulo 4.
    #[inline(always)]
    pub(super) fn phase(self) -> u32 {
        self.0 as u32 >> Part::PHASE
    }

    /// With a distance that is so much greater.
    #[inline(always)]
    pub(super) fn further(self, moves: u32) -> Part {
        let low = (self.0 as u32).wrapping_add(moves << Part::PHASE);
        Part(low.into()).with_rank(self.rank())
    }

    #[inline(always)]
    fn with_rank(self, rank: u32) -> Part {
        Part(u64::from(self.0 as u32) | u64::from(rank) << Part::RANK)
    }

    /// One word of the part and what is `above` it.
    #[inline(always)]
    pub(super) fn with(self, above: u16) -> u64 {
        self.0 | u64::from(above) << Part::FREE
    }

    /// Undoes [`Part::with`].
    #[inline(always)]
    pub(super) fn split(word: u64) -> (Part, u16) {
        (Part(word % (1 << Part::FREE)), (word >> Part::FREE) as u16)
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
    /// [`Slider::BACKWARD`] if the tile goes to a later cell.
    rotation: u8,
    /// That of the cell where the blank arrives.
    pub field: Field,
}

impl Edge {
    pub fn new(shape: Shape, from: u8, to: u8) -> Edge {
        Edge {
            ends: 1 << from | 1 << to,
            gap_start: from.min(to) + 1,
            gap: (1 << from.abs_diff(to).saturating_sub(1)) - 1,
            rotation: if to < from { Slider::BACKWARD } else { 0 },
            field: Field::new(shape, to.into()),
        }
    }
}

/// Which of its pattern's tiles a tile has passed. By default, none.
#[derive(Clone, Copy, Default)]
pub struct Passing(u8);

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

    /// Slides one of the part's tiles along `edge`. Its order is yet to [follow](Slider::reorder).
    #[inline(always)]
    pub fn slide(&self, part: &mut Part, edge: &Edge) -> Passing {
        let ones = |half: u32| ONES[half as usize % ONES.len()];
        let after = (part.occupied() & !edge.ends) >> edge.gap_start;
        let (passed, later) = (
            ones(after & u32::from(edge.gap)),
            ones(after) + ones(after >> HALF),
        );
        part.0 ^= u64::from(edge.ends);
        Passing(edge.rotation + 8 * passed + later)
    }

    #[inline(always)]
    pub fn reorder(&self, part: &mut Part, passing: Passing) {
        *part = part.with_rank(self.jumps[usize::from(passing.0) % 128].apply(part.rank()));
    }
}
