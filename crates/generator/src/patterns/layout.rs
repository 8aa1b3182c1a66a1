//! Where each state of a pattern database lies.
//!
//! A *pattern* is a set of tiles, and its database counts only their moves. The other tiles are
//! free to move, so the blank can be anywhere in its *region*, the free cells that it can reach. A
//! state is a *slot* (the occupied cells and the region) and the rank of the tiles' order.
//!
//! Each counted move changes the distance by exactly one, so an entry needs only bit 1 of it:
//! that tells `h + 1` from `h - 1`. Clausecker and Reinefeld call these 1-bit zero-aware pattern
//! databases.

use tilebase::__private::{Class, Header, Kind, Order, TableFile};
use tilebase::{Direction, Metric, Remedy, Shape};

/// The slots of one set of occupied cells: the number of the first in the top 16 bits, and below
/// them three bits for each cell that say which region it is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(u64);

impl Slots {
    /// The slot where the blank is in `cell`.
    #[inline]
    pub fn with_blank(self, cell: usize) -> usize {
        ((self.0 >> 48) + (self.0 >> (3 * cell) & 7)) as usize
    }
}

/// One database.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The goal cells of its tiles, ascending.
    pub cells: Vec<u8>,
    /// The number of its slots.
    pub slots: usize,
    /// Bytes in a slot: a bit for each order, in whole words.
    pub slot_len: usize,
    /// Where its first slot starts in the payload.
    pub offset: usize,
}

/// The databases of one file.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The databases, in the order of the payload.
    pub patterns: Vec<Pattern>,
    /// The slots of each set of cells that has the size of a pattern.
    pub slots: Box<[Slots; 1 << 16]>,
    /// The number of entries.
    pub entries: u64,
    /// The length of the payload.
    pub payload_len: usize,
}

impl Layout {
    /// The most tiles in a pattern.
    pub const MAX_TILES: usize = 8;
    /// The most patterns in a file.
    pub const MAX_PATTERNS: usize = 3;

    /// The layout of a file, if it holds pattern databases and its header fits them.
    pub fn of(file: &TableFile) -> Result<Layout, tilebase::Error> {
        let header = file.header();
        let Kind::Patterns(patterns) = &header.kind else {
            return Err(file.unsuitable("it holds no pattern databases", Remedy::Regenerate));
        };
        let stated = (
            header.metric,
            header.entry_bits,
            header.entries,
            header.payload_len,
        );
        Layout::new(header.class, patterns)
            .filter(|layout| stated == (Metric::Single, 1, layout.entries, layout.payload_len))
            .ok_or_else(|| file.damaged("its header describes no possible pattern databases"))
    }

    /// The layout, or `None` unless the patterns share out the tiles of the goal within the limits.
    pub fn new(class: Class, patterns: &[Vec<u8>]) -> Option<Layout> {
        let shape = class.shape();
        let mut all = patterns.concat();
        all.push(class.blank() as u8);
        all.sort_unstable();
        // With two other tiles to swap, parity rules out no state.
        let fits = |cells: &Vec<u8>| {
            cells.is_sorted() && (1..=Self::MAX_TILES.min(shape.cells() - 3)).contains(&cells.len())
        };
        if shape.cells() > 16
            || shape.cols() > 4
            || patterns.len() > Self::MAX_PATTERNS
            || !patterns.iter().all(fits)
            || !all.into_iter().eq(0..shape.cells() as u8)
        {
            return None;
        }

        let grid = Grid::new(shape);
        let sizes = patterns
            .iter()
            .fold(0u32, |sizes, cells| sizes | 1 << cells.len());
        let mut slots: Box<[Slots; 1 << 16]> = vec![Slots(0); 1 << 16].try_into().ok()?;
        let mut counts = [0; Self::MAX_TILES + 1];
        for occupied in (0..=grid.all).filter(|occupied| sizes >> occupied.count_ones() & 1 == 1) {
            let count = &mut counts[occupied.count_ones() as usize];
            let mut packed = *count << 48;
            for (number, region) in (0..).zip(grid.regions(occupied)) {
                packed |= cells_of(region).fold(0, |fields, cell| fields | number << (3 * cell));
                *count += 1;
            }
            slots[occupied as usize] = Slots(packed);
        }

        let (mut offset, mut entries) = (0, 0);
        let patterns = patterns.iter().map(|cells| {
            let orders = Order::count(cells.len()) as usize;
            let pattern = Pattern {
                cells: cells.clone(),
                slots: counts[cells.len()] as usize,
                slot_len: orders.div_ceil(64) * 8,
                offset,
            };
            offset += pattern.slots * pattern.slot_len;
            entries += pattern.slots as u64 * orders as u64;
            pattern
        });
        Some(Layout {
            patterns: patterns.collect(),
            slots,
            entries,
            payload_len: Header::padded(offset as u64 * 8),
        })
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

/// A shape, for work on sets of cells.
pub struct Grid {
    pub all: u32,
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
