//! A complete table, which answers arrays of boards on the calling thread.

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;
use tilebase_solver::Sampler;

use crate::array::{Array, BLOCK, Cores};
use crate::error::{Error, Result};
use crate::solver::Solver;
use crate::{arguments, interrupt};

/// The complete table of a solver.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Table(tilebase::Table);

/// Fills in the answers for a block of boards.
pub type Query<A> =
    fn(&tilebase::Table, &[u8], &mut [A]) -> std::result::Result<(), tilebase::Error>;

/// Distances as `int16`, in which arithmetic such as squaring does not wrap.
pub fn wide_distances(
    table: &tilebase::Table,
    cells: &[u8],
    answers: &mut [i16],
) -> std::result::Result<(), tilebase::Error> {
    let mut narrow = [0; BLOCK];
    table.distances(cells, &mut narrow[..answers.len()])?;
    (answers.iter_mut().zip(&narrow)).for_each(|(answer, &narrow)| *answer = narrow.into());
    Ok(())
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, solver: &Solver) -> Result<Table> {
        let shape = solver.0.goal().shape();
        solver.table(py)?.map(Table).ok_or_else(|| {
            Error::invalid(format_args!(
                "{shape} is too large for a Table, which needs at most 12 cells; \
                 tilebase.distances and tilebase.best_moves take any shape"
            ))
        })
    }

    fn histogram(&self) -> &[u64] {
        self.0.histogram()
    }

    fn distances<'py>(&self, cells: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<i16>>> {
        let distances = self.answer(cells, wide_distances)?;
        Ok(distances.into_pyarray(cells.py()))
    }

    fn best_moves<'py>(&self, cells: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<bool>>> {
        let masks = self.answer(cells, tilebase::Table::best_directions)?;
        Ok(masks.into_flattened().into_pyarray(cells.py()))
    }

    fn boards_at<'py>(&self, distance: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<u8>>> {
        let (py, distance) = (distance.py(), arguments::whole("distance", distance)?);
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

    /// `count` boards among all at `distances`, or without it one for each.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        distances: Vec<Bound<'_, PyAny>>,
        count: Option<&Bound<'_, PyAny>>,
        replace: bool,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> Result<Bound<'py, PyArray1<u8>>> {
        let distances = (distances.iter())
            .map(|distance| arguments::whole("distance", distance))
            .collect::<Result<Vec<u32>>>()?;
        let count = (count.map(|count| arguments::whole("count", count))).transpose()?;
        let mut sampler = Sampler::new(&self.0, arguments::seed(seed)?)
            .replace(replace)
            .control(interrupt::control());
        let drawn = py.detach(|| match count {
            Some(count) => sampler.among(&distances, count),
            None => sampler.each(&distances),
        })?;
        let cells = drawn.iter().flat_map(|drawn| drawn.board.cells());
        Ok(Vec::from_iter(cells.copied()).into_pyarray(py))
    }
}

impl Table {
    fn answer<A>(&self, cells: &Bound<'_, PyAny>, query: Query<A>) -> Result<Vec<A>>
    where
        A: Clone + Default + Send,
    {
        let query = |_, cells: &[u8], answers: &mut [A]| Ok(query(&self.0, cells, answers)?);
        Array::with(cells, self.0.goal().shape(), |array| {
            array.in_blocks(Cores::One, 1, query)
        })
    }
}
