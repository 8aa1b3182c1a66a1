//! A complete table, and arrays of boards.

use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use tilebase::{Board, Direction, ErrorKind};

use crate::board::{self, from_integers};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::solver::Solver;

/// The rows that are narrowed and answered at a time, while they stay in the cache.
const BLOCK: usize = 4096;

/// The complete table of a solver. Arrays go in and out flat, so they have only one order.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Table(tilebase::Table);

type Answered = std::result::Result<(), tilebase::Error>;
/// Fills in the answers for a block of boards.
type Query<A> = fn(&tilebase::Table, &[u8], &mut [A]) -> Answered;

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, solver: &Solver) -> Result<Table> {
        let (table, shape) = solver.run(py, |solver| {
            Ok((solver.table()?.cloned(), solver.goal().shape()))
        })?;
        table.map(Table).ok_or_else(|| {
            Error::invalid(format_args!(
                "{shape} is too large for a Table, which needs at most 12 cells; \
                 tilebase.distance and tilebase.solve take any shape"
            ))
        })
    }

    fn histogram(&self) -> &[u64] {
        self.0.histogram()
    }

    /// The cells of boards in any form, for a list that NumPy cannot make an integer array of.
    fn read_rows<'py>(&self, boards: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<u8>>> {
        let mut cells = Vec::new();
        for (row, item) in boards.try_iter()?.enumerate() {
            boards.py().check_signals()?;
            let board = board::read_for(&item?, self.0.goal());
            cells.extend_from_slice(board.map_err(|error| in_row(error, row))?.cells());
        }
        Ok(cells.into_pyarray(boards.py()))
    }

    fn distances<'py>(&self, cells: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<i8>>> {
        let distances = self.answer(cells, tilebase::Table::distances)?;
        Ok(distances.into_pyarray(cells.py()))
    }

    fn best_moves<'py>(&self, cells: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<bool>>> {
        let masks = self.answer(cells, best_directions)?;
        Ok(masks.into_flattened().into_pyarray(cells.py()))
    }

    fn boards_at<'py>(&self, distance: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<u8>>> {
        let (py, distance) = (
            distance.py(),
            crate::arguments::whole("distance", distance)?,
        );
        let cells = py.detach(|| -> Result<Vec<u8>> {
            let mut cells = Vec::new();
            for (row, board) in self.0.boards_at(distance)?.enumerate() {
                if row % BLOCK == 0 {
                    interrupt::poll()?;
                }
                cells.extend_from_slice(board.cells());
            }
            cells.shrink_to_fit();
            Ok(cells)
        })?;
        Ok(cells.into_pyarray(py))
    }
}

impl Table {
    /// One answer for each board in a flat, contiguous array of any integer type.
    fn answer<A>(&self, cells: &Bound<'_, PyAny>, query: Query<A>) -> Result<Vec<A>>
    where
        A: Clone + Default + Send,
    {
        macro_rules! try_types {
            ($($tile:ty),*) => {$(
                if let Ok(cells) = cells.cast::<PyArray1<$tile>>() {
                    return self.answer_typed(cells, query);
                }
            )*};
        }
        try_types!(u8, i64, i32, i8, i16, u16, u32, u64);
        Err(Error::invalid("the cells must be a flat array of integers"))
    }

    fn answer_typed<T, A>(&self, array: &Bound<'_, PyArray1<T>>, query: Query<A>) -> Result<Vec<A>>
    where
        T: Tile,
        A: Clone + Default + Send,
    {
        let borrowed = array.try_readonly().map_err(Error::invalid)?;
        let tiles = borrowed.as_slice().map_err(Error::invalid)?;
        let width = self.0.goal().shape().cells();
        let mut answers = vec![A::default(); tiles.len() / width];
        let mut work = || {
            let mut buffer = Vec::new();
            let blocks = tiles.chunks(BLOCK * width).zip(answers.chunks_mut(BLOCK));
            for (first, (tiles, answers)) in (0..).step_by(BLOCK).zip(blocks) {
                interrupt::poll()?;
                match T::narrow(tiles, &mut buffer).map(|cells| query(&self.0, cells, answers)) {
                    Some(Ok(())) => {}
                    Some(Err(error)) if error.kind() != ErrorKind::InvalidInput => Err(error)?,
                    _ => return Err(self.bad_row(tiles, first)),
                }
            }
            Ok(())
        };
        // A small batch ends sooner than a busy thread would give the GIL back.
        if tiles.len() <= BLOCK * width {
            work()?;
        } else {
            array.py().detach(work)?;
        }
        Ok(answers)
    }

    /// The fault of the first bad row, among rows that are numbered from `first`.
    #[cold]
    fn bad_row<T: Tile>(&self, tiles: &[T], first: usize) -> Error {
        let shape = self.0.goal().shape();
        (tiles.chunks(shape.cells()).zip(first..))
            .find_map(|(tiles, row)| Some(in_row(from_integers(shape, tiles).err()?, row)))
            .unwrap_or_else(|| Error::invalid("the array changed while it was being read"))
    }
}

fn in_row(error: Error, row: usize) -> Error {
    error.at(format_args!("row {row}"))
}

fn best_directions(
    table: &tilebase::Table,
    cells: &[u8],
    masks: &mut [[bool; Direction::ALL.len()]],
) -> Answered {
    let shape = table.goal().shape();
    for (cells, mask) in cells.chunks(shape.cells()).zip(masks) {
        for step in table.best_moves(&Board::new(shape, cells)?)?.iter() {
            mask[step.direction() as usize] = true;
        }
    }
    Ok(())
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
