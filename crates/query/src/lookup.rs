//! Reading the entries of a complete table: one board, or a batch.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::fan::Fan;
use crate::file::TableFile;
use crate::index::Node;
use crate::kernel::{Entries, LANES, Locator, Places, block_len, prefetch};
use crate::order::MAX_CELLS;
use crate::steps::Steps;
use crate::{Board, Error, Metric};

/// A table file, and the way into it from the boards of one goal.
pub(crate) struct Lookup {
    pub file: Arc<TableFile>,
    pub goal: Board,
    pub locator: Locator,
    pub steps: Steps,
    pub fans: OnceLock<Box<[Fan; 16]>>,
    /// For each distance, how many of its boards come before each stretch of the table.
    pub censuses: Box<[OnceLock<Box<[u32]>>]>,
    #[cfg(target_arch = "x86_64")]
    pub eight: Option<crate::kernel::Eight>,
}

impl Lookup {
    pub fn new(file: Arc<TableFile>, goal: &Board, locator: Locator) -> Lookup {
        Lookup {
            #[cfg(target_arch = "x86_64")]
            eight: crate::kernel::Eight::new(&locator, &file),
            steps: Steps::new(&locator.symmetry),
            fans: OnceLock::new(),
            censuses: file
                .header()
                .histogram
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
            goal: goal.clone(),
            locator,
            file,
        }
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        let header = self.file.header();
        Entries {
            payload: self.file.payload(),
            bits: header.entry_bits.into(),
            scale: (header.metric == Metric::Single).into(),
        }
    }

    /// The canonical twin of a solvable board, and its distance.
    #[inline(always)]
    pub fn find(&self, board: &Board) -> Result<Option<(Node, u32)>, Error> {
        board.fits(&self.goal)?;
        let Some(node) = self.locator.node(board) else {
            return Ok(None);
        };
        Ok(Some((node, self.distance(node)?)))
    }

    /// The distance, or -1. It is a call, so that the 3x3 lookup around it is small enough to inline.
    #[inline(never)]
    pub fn distance_of(&self, board: &Board) -> Result<i32, Error> {
        Ok(self.find(board)?.map_or(-1, |found| found.1 as i32))
    }

    #[inline]
    pub fn distance(&self, node: Node) -> Result<u32, Error> {
        let (entries, index) = (self.entries(), self.locator.index.of(node));
        if !self.file.is_checked() {
            self.check(index)?;
        }
        Ok(entries.get(index) << entries.scale
            | u32::from(self.locator.low[usize::from(node.blank % 16)]))
    }

    /// Checks the blocks that an entry lies in.
    pub fn check(&self, index: u32) -> Result<(), Error> {
        let offset = self.entries().offset(index);
        self.file.check(offset)?;
        self.file.check(offset + 1)
    }

    /// Answers the rows from `first` on. Each block is placed a turn before its entries are read, so
    /// that they can arrive in the cache meanwhile.
    pub fn distances(&self, cells: &[u8], first: usize, out: &mut [i8]) -> Result<(), Error> {
        let entries = self.entries();
        let blocks = out.len().div_ceil(LANES);
        let (whole, rest) = out.as_chunks_mut::<LANES>();
        let mut last = [0; LANES];
        let mut places = [Places::default(), Places::default()];
        for block in 0..=blocks {
            if block < blocks {
                let places = &mut places[block % 2];
                self.place(cells, first + block * LANES, places)?;
                if entries.is_large() {
                    places
                        .index
                        .iter()
                        .for_each(|&index| prefetch(entries.payload, entries.offset(index)));
                }
            }
            if let Some(block) = block.checked_sub(1) {
                let places = &places[block % 2];
                if !self.file.is_checked() {
                    places
                        .index
                        .iter()
                        .try_for_each(|&index| self.check(index))?;
                }
                self.locator
                    .gather(entries, places, whole.get_mut(block).unwrap_or(&mut last));
            }
        }
        rest.copy_from_slice(&last[..rest.len()]);
        Ok(())
    }

    /// Places the block of rows that starts at row `first`.
    #[inline]
    pub fn place(&self, cells: &[u8], first: usize, places: &mut Places) -> Result<(), Error> {
        let width = self.goal.shape().cells();
        let rows = &cells[first * width..];
        let valid = match rows.get(..block_len(width)) {
            Some(block) => self.locator.place(block, places),
            None => self.place_last(rows, places),
        };
        if valid {
            Ok(())
        } else {
            Err(self.bad_row(rows, first))
        }
    }

    /// The last rows are repeated to fill a whole block.
    fn place_last(&self, rows: &[u8], places: &mut Places) -> bool {
        let mut block = [0; block_len(MAX_CELLS)];
        for copy in block.chunks_mut(rows.len()) {
            copy.copy_from_slice(&rows[..copy.len()]);
        }
        self.locator.place(&block, places)
    }

    #[cold]
    fn bad_row(&self, rows: &[u8], first: usize) -> Error {
        let shape = self.goal.shape();
        (rows.chunks(shape.cells()).zip(first..))
            .find_map(|(cells, row)| Some(Board::new(shape, cells).err()?.in_row(row)))
            .unwrap_or_else(|| Error::input("the rows changed while they were being read"))
    }
}

impl fmt::Debug for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("goal", &self.goal)
            .field("metric", &self.file.header().metric)
            .field("path", &self.file.path())
            .finish_non_exhaustive()
    }
}
