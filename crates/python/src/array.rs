//! Arrays of boards, answered a block at a time. They come flat, so they have only one order.

use std::sync::{Mutex, PoisonError};
use std::thread;

use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use tilebase::{Board, Shape};
use tilebase_solver::Control;

use crate::board::from_integers;
use crate::error::{Error, Result};
use crate::interrupt;

/// The rows that are narrowed and answered at a time, while they stay in the cache.
pub const BLOCK: usize = 4096;
/// Starting a thread costs as much as several blocks of lookups.
const BLOCKS_A_THREAD: usize = 8;

#[derive(Clone, Copy)]
pub enum Cores {
    One,
    All,
}

/// The boards of an array. They have not been checked.
pub struct Array<'a> {
    py: Python<'a>,
    shape: Shape,
    tiles: &'a dyn Tiles,
}

impl Array<'_> {
    /// Lends `work` the boards of a flat, contiguous array of any integer type.
    pub fn with<R>(
        cells: &Bound<'_, PyAny>,
        shape: Shape,
        work: impl FnOnce(&Array<'_>) -> Result<R>,
    ) -> Result<R> {
        let py = cells.py();
        macro_rules! try_types {
            ($($tile:ty),*) => {$(
                if let Ok(array) = cells.cast::<PyArray1<$tile>>() {
                    let borrowed = array.try_readonly().map_err(Error::invalid)?;
                    let tiles = &borrowed.as_slice().map_err(Error::invalid)?;
                    return work(&Array { py, shape, tiles });
                }
            )*};
        }
        try_types!(u8, i64, i32, i8, i16, u16, u32, u64);
        Err(Error::invalid("the cells must be a flat array of integers"))
    }

    pub fn rows(&self) -> usize {
        self.tiles.count() / self.shape.cells()
    }

    pub fn boards(&self) -> Result<Vec<Board>> {
        let boards = self.each(Cores::One, |board| Ok(Some(board)))?;
        Ok(boards.into_iter().flatten().collect())
    }

    /// An answer for each board.
    pub fn each<A: Clone + Default + Send>(
        &self,
        cores: Cores,
        query: impl Fn(Board) -> Result<A> + Sync,
    ) -> Result<Vec<A>> {
        let shape = self.shape;
        self.in_blocks(cores, 1, |_, cells, answers| {
            for (cells, answer) in cells.chunks(shape.cells()).zip(answers) {
                *answer = query(Board::new(shape, cells)?)?;
            }
            Ok(())
        })
    }

    /// `width` answers for each board. `query` is given the number of a block's first row, its
    /// cells and its answers. If it calls its input invalid, the first bad row is named.
    pub fn in_blocks<A: Clone + Default + Send>(
        &self,
        cores: Cores,
        width: usize,
        query: impl Fn(usize, &[u8], &mut [A]) -> Result<()> + Sync,
    ) -> Result<Vec<A>> {
        let (shape, tiles, rows) = (self.shape, self.tiles, self.rows());
        let mut answers = vec![A::default(); rows * width];
        let blocks = Mutex::new(answers.chunks_mut(BLOCK * width).enumerate());
        let blocks = || blocks.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |poll: fn() -> PyResult<()>| {
            let mut buffer = Vec::new();
            for (block, answers) in std::iter::from_fn(|| blocks().next()) {
                let first = block * BLOCK;
                let cells = tiles.narrow(shape, first, &mut buffer);
                let fault = match poll().map(|()| cells.map(|cells| query(first, cells, answers))) {
                    Ok(Some(Ok(()))) => continue,
                    Ok(None | Some(Err(Error::Invalid(_)))) => tiles.bad_row(shape, first),
                    Ok(Some(Err(error))) => error,
                    Err(raised) => raised.into(),
                };
                // The blocks before this one have all been taken, so none hides an earlier fault.
                blocks().by_ref().for_each(drop);
                return Some((block, fault));
            }
            None
        };
        let fault = if rows <= BLOCK {
            // A small batch ends sooner than a busy thread would give the GIL back.
            work(interrupt::poll)
        } else {
            self.py.detach(|| with_helpers(helpers(cores, rows), &work))
        };
        fault.map_or(Ok(answers), |(_, error)| Err(error))
    }
}

fn helpers(cores: Cores, rows: usize) -> usize {
    match (cores, rows / (BLOCK * BLOCKS_A_THREAD)) {
        (Cores::One, _) | (_, 0) => 0,
        (Cores::All, most) => {
            Control::threads_that_fit(most.min(Control::new().thread_count() - 1), 0)
        }
    }
}

/// The number of the block that failed, and why.
type Fault = (usize, Error);
/// Takes blocks until none is left. Its argument listens for Ctrl-C.
type Work<'a> = dyn Fn(fn() -> PyResult<()>) -> Option<Fault> + Sync + 'a;

/// Runs `work` on this thread and on as many of `helpers` as start, and gives the first fault.
fn with_helpers(helpers: usize, work: &Work<'_>) -> Option<Fault> {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(|| Ok(())));
        let started = Vec::from_iter((0..helpers).map(start).map_while(|thread| thread.ok()));
        let own = work(interrupt::poll);
        let others = (started.into_iter())
            .filter_map(|thread| (thread.join()).unwrap_or_else(|p| std::panic::resume_unwind(p)));
        others.chain(own).min_by_key(|fault| fault.0)
    })
}

pub fn in_row(error: Error, row: usize) -> Error {
    error.at(format_args!("row {row}"))
}

/// The cells of an array, whatever their type. A block is named by its first row.
trait Tiles: Sync {
    fn count(&self) -> usize;
    /// A block as bytes, or `None` if a number does not fit.
    fn narrow<'a>(
        &'a self,
        shape: Shape,
        first: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]>;
    /// The fault of the first bad row from `first` on.
    fn bad_row(&self, shape: Shape, first: usize) -> Error;
}

impl<T: Tile> Tiles for &[T] {
    fn count(&self) -> usize {
        self.len()
    }

    fn narrow<'a>(
        &'a self,
        shape: Shape,
        first: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        let rest = &self[first * shape.cells()..];
        T::narrow(&rest[..rest.len().min(BLOCK * shape.cells())], buffer)
    }

    fn bad_row(&self, shape: Shape, first: usize) -> Error {
        (self.chunks(shape.cells()).enumerate().skip(first))
            .find_map(|(row, tiles)| Some(in_row(from_integers(shape, tiles).err()?, row)))
            .unwrap_or_else(|| Error::invalid("the array changed while it was being read"))
    }
}

/// An integer type that an array of boards may have.
trait Tile: Element + Copy + Into<i128> {
    /// The same numbers as bytes, or `None` if one does not fit.
    fn narrow<'a>(tiles: &'a [Self], buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        // One test of all the bits at the end lets the loop be vectorized.
        let mut any_bits = 0;
        buffer.resize(tiles.len(), 0);
        for (byte, &tile) in buffer.iter_mut().zip(tiles) {
            let tile = tile.into() as u64;
            any_bits |= tile;
            *byte = tile as u8;
        }
        (any_bits <= u8::MAX.into()).then_some(buffer)
    }
}

impl Tile for u8 {
    fn narrow<'a>(tiles: &'a [u8], _: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        Some(tiles)
    }
}
impl Tile for u16 {}
impl Tile for u32 {}
impl Tile for u64 {}
impl Tile for i8 {}
impl Tile for i16 {}
impl Tile for i32 {}
impl Tile for i64 {}
