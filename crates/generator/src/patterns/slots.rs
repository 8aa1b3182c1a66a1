//! Numbering the slots: by the set of occupied cells as a number, then by the blank's region.

use tilebase::__private::prefetch;
use tilebase::{Direction, Shape};

/// A set of cells is looked up in two halves of this many bits, whose tables stay in the cache.
pub const HALF: u32 = 13;
const HALVES: usize = 1 << HALF;
/// The bits that number a region.
const REGION_BITS: u32 = 3;
/// Where the number of a set's first slot starts, above the regions of 13 pairs of cells.
const FIRST_SLOT: u32 = 13 * REGION_BITS;

/// For each half of a set, how many lower numbers have as many bits set.
static PLACES: [u16; HALVES] = {
    let (mut places, mut counts) = ([0; HALVES], [0; HALF as usize + 1]);
    let mut half = 0;
    while half < HALVES {
        places[half] = counts[half.count_ones() as usize];
        counts[half.count_ones() as usize] += 1;
        half += 1;
    }
    places
};

/// Which bits hold the region of a cell. Two cells side by side share them, since they are in one
/// region if both are free; that fits 25 cells and a slot's number into a word.
#[derive(Clone, Copy, Default)]
pub struct Field(u8);

impl Field {
    pub fn new(shape: Shape, cell: usize) -> Field {
        let ((row, col), cols) = (shape.position(cell), shape.cols());
        let along_snake = row * cols + if row % 2 == 0 { col } else { cols - 1 - col };
        Field((along_snake / 2) as u8 * REGION_BITS as u8)
    }
}

/// The slots of the sets of some sizes.
pub struct Slots {
    /// By size and the high half of a set, where the sets with that half start in `sets`.
    starts: Vec<u32>,
    /// For each set, its first slot and its [`Field`]s.
    sets: Vec<[u8; 8]>,
    /// By size, the number of slots.
    counts: [usize; 9],
    /// The bits in the high half of a set.
    high_bits: u32,
}

/// The slots of the sets of one size.
#[derive(Clone, Copy, Default)]
pub struct Size(u32);

impl Slots {
    /// The sizes are from 1 to 8. It is `None` if a set has more regions than can be numbered.
    pub fn new(shape: Shape, sizes: impl Iterator<Item = usize>) -> Option<Slots> {
        let (grid, high_bits) = (
            Grid::new(shape),
            (shape.cells() as u32).saturating_sub(HALF),
        );
        let fields: Vec<Field> = (0..shape.cells())
            .map(|cell| Field::new(shape, cell))
            .collect();
        let (mut sets, mut counts) = (Vec::new(), [0; 9]);
        let mut starts = vec![0; counts.len() << high_bits];
        for size in sizes {
            if counts[size] > 0 {
                continue;
            }
            for occupied in grid.sets(size) {
                if PLACES[occupied as usize % HALVES] == 0 {
                    starts[size << high_bits | (occupied >> HALF) as usize] = sets.len() as u32;
                }
                let mut packed = (counts[size] as u64) << FIRST_SLOT;
                for (number, region) in (1u64..).zip(grid.regions(occupied).skip(1)) {
                    if number >> REGION_BITS != 0 {
                        return None;
                    }
                    packed |= cells_of(region).fold(0, |all, cell| all | number << fields[cell].0);
                    counts[size] += 1;
                }
                counts[size] += 1;
                sets.push(packed.to_le_bytes());
            }
        }
        Some(Slots {
            starts,
            sets,
            counts,
            high_bits,
        })
    }

    /// The number of slots of a pattern of so many tiles.
    pub fn count(&self, tiles: usize) -> usize {
        self.counts[tiles]
    }

    pub fn size(&self, tiles: usize) -> Size {
        Size((tiles as u32) << self.high_bits)
    }

    /// The slot of the cells `occupied`, with the blank in the cell of `blank`.
    pub fn slot(&self, size: Size, occupied: u32, blank: Field) -> usize {
        self.slot_in(self.set(size, occupied), blank)
    }

    /// The number of a set of cells. Its slots are asked for, without waiting.
    #[inline(always)]
    pub fn set(&self, size: Size, occupied: u32) -> u32 {
        let start = self.starts[(size.0 | occupied >> HALF) as usize];
        let set = start + u32::from(PLACES[occupied as usize % HALVES]);
        prefetch(self.sets.as_flattened(), 8 * set as usize);
        set
    }

    /// As [`Slots::slot`], for the number of a set.
    #[inline(always)]
    pub fn slot_in(&self, set: u32, blank: Field) -> usize {
        let set = u64::from_le_bytes(self.sets[set as usize]);
        ((set >> FIRST_SLOT) + (set >> blank.0) % (1 << REGION_BITS)) as usize
    }
}

/// The cells in a set, ascending.
pub fn cells_of(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}

/// The set of these cells.
pub fn set_of(cells: impl IntoIterator<Item = u8>) -> u32 {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// A shape, for work on sets of cells.
pub struct Grid {
    all: u32,
    cols: usize,
    with_left: u32,
}

impl Grid {
    pub fn new(shape: Shape) -> Grid {
        let with_left =
            (0..shape.cells()).filter(|&cell| shape.neighbour(cell, Direction::Left).is_some());
        Grid {
            all: (1 << shape.cells()) - 1,
            cols: shape.cols(),
            with_left: with_left.fold(0, |set, cell| set | 1 << cell),
        }
    }

    /// The sets of so many cells, ascending.
    pub fn sets(&self, size: usize) -> impl Iterator<Item = u32> {
        // The lowest run of cells gives its highest a step up, and the others go to the bottom.
        let next = |&set: &u32| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
        };
        std::iter::successors(Some((1 << size) - 1), next).take_while(|&set| set <= self.all)
    }

    /// The cells next to any of `set`.
    pub fn around(&self, set: u32) -> u32 {
        (set << self.cols
            | set >> self.cols
            | set << 1 & self.with_left
            | (set & self.with_left) >> 1)
            & self.all
    }

    /// The connected sets of free cells, by their lowest cell.
    pub fn regions(&self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let (mut region, mut grown) = (0, free & free.wrapping_neg());
            while grown != region {
                region = grown;
                grown |= self.around(region) & free;
            }
            free &= !region;
            (region != 0).then_some(region)
        })
    }
}
