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
use tilebase::{Metric, Remedy, Shape};

use super::slots::Slots;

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
pub struct Layout {
    /// The databases, in the order of the payload.
    pub patterns: Vec<Pattern>,
    /// The slots of each set of cells that has the size of a pattern.
    pub slots: Slots,
    /// The number of entries.
    pub entries: u64,
    /// The length of the payload.
    pub payload_len: usize,
}

impl Layout {
    /// The most cells of a shape that has pattern databases.
    pub const MAX_CELLS: usize = 25;
    /// The most databases in a file. Each may be read in two views.
    pub const MAX_PATTERNS: usize = 16;
    /// The most partitions in a file.
    pub const MAX_PARTITIONS: usize = 8;

    /// The most tiles in a pattern.
    pub fn max_tiles(shape: Shape) -> usize {
        // These are the orders that a `Jump` can change.
        let ranked = if shape.cols() <= 4 { 8 } else { 6 };
        // With two other tiles to swap, parity rules out no state.
        ranked.min(shape.cells() - 3)
    }

    /// How a header states these partitions: in format version 1 if that can hold them.
    pub fn kind(shape: Shape, partitions: Vec<Vec<Vec<u8>>>) -> Kind {
        match &partitions[..] {
            [only] if shape.cells() <= 16 && only.len() <= 3 => Kind::Patterns(only.clone()),
            _ => Kind::Partitions(partitions),
        }
    }

    /// The layout of a file, if it holds pattern databases and its header fits them.
    pub fn of(file: &TableFile) -> Result<Layout, tilebase::Error> {
        let header = file.header();
        if matches!(header.kind, Kind::Complete | Kind::Alike(_)) {
            return Err(file.unsuitable("it holds no pattern databases", Remedy::Regenerate));
        }
        let stated = (
            header.metric,
            header.entry_bits,
            header.entries,
            header.payload_len,
        );
        Layout::new(header.class, header.kind.partitions())
            .filter(|layout| stated == (Metric::Single, 1, layout.entries, layout.payload_len))
            .ok_or_else(|| file.damaged("its header describes no possible pattern databases"))
    }

    /// The layout, or `None` unless each partition shares out the tiles of the goal within the limits.
    pub fn new(class: Class, partitions: &[Vec<Vec<u8>>]) -> Option<Layout> {
        let (shape, distinct) = (class.shape(), distinct(partitions));
        let fits = |cells: &&[u8]| {
            cells.is_sorted() && (1..=Self::max_tiles(shape)).contains(&cells.len())
        };
        let shares_out = |patterns: &Vec<Vec<u8>>| {
            let mut all = patterns.concat();
            all.push(class.blank() as u8);
            all.sort_unstable();
            all.into_iter().eq(0..shape.cells() as u8)
        };
        let is_sound = shape.cells() <= Self::MAX_CELLS
            && (1..=Self::MAX_PARTITIONS).contains(&partitions.len())
            && distinct.len() <= Self::MAX_PATTERNS
            && distinct.iter().all(fits)
            && partitions.iter().all(shares_out);
        if !is_sound {
            return None;
        }

        let slots = Slots::new(shape, distinct.iter().map(|cells| cells.len()))?;
        let (mut patterns, mut offset, mut entries) = (Vec::new(), 0, 0);
        for cells in distinct {
            let (orders, count) = (Order::count(cells.len()) as usize, slots.count(cells.len()));
            let slot_len = orders.div_ceil(64) * 8;
            patterns.push(Pattern {
                cells: cells.to_vec(),
                slots: count,
                slot_len,
                offset,
            });
            offset = count.checked_mul(slot_len)?.checked_add(offset)?;
            entries += count as u64 * orders as u64;
        }
        Some(Layout {
            patterns,
            slots,
            entries,
            payload_len: Header::padded(offset as u64 * 8),
        })
    }
}

/// The patterns that have a database, in the order in which they first appear.
pub fn distinct(partitions: &[Vec<Vec<u8>>]) -> Vec<&[u8]> {
    let mut distinct = Vec::new();
    for cells in partitions.iter().flatten() {
        if !distinct.contains(&&cells[..]) {
            distinct.push(&cells[..]);
        }
    }
    distinct
}
