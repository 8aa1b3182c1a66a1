//! A built-in heuristic, evaluated whole or one move at a time.

use tilebase::__private::MAX_CELLS;
use tilebase::{Board, Metric, Table};

use crate::heuristic::Homes;
use crate::tables::require_complete;
use crate::{Error, Heuristic, Tables};

/// The tile in each cell, however it is stored.
pub(crate) trait Cells {
    fn tile(&self, cell: u8) -> u8;

    /// The cells row by row, padded to at least 16.
    fn unpacked(&self) -> impl AsRef<[u8]>;
}

impl<const N: usize> Cells for [u8; N] {
    #[inline]
    fn tile(&self, cell: u8) -> u8 {
        self[usize::from(cell) % N]
    }

    #[inline]
    fn unpacked(&self) -> impl AsRef<[u8]> {
        self
    }
}

/// A heuristic, made ready for one goal.
pub(crate) enum Estimator {
    /// A sum over the cells, of `costs[tile * cells + cell]`.
    Sum {
        costs: Vec<u8>,
        cells: usize,
    },
    Conflicts(Box<Homes>),
    Exact(Table),
}

impl Estimator {
    pub fn new(heuristic: Heuristic, goal: &Board, tables: &Tables) -> Result<Estimator, Error> {
        let homes = Homes::new(goal);
        Ok(match heuristic {
            Heuristic::Misplaced => Self::sum(goal, |tile, cell| homes.steps(tile, cell).min(1)),
            Heuristic::Manhattan => Self::sum(goal, |tile, cell| homes.steps(tile, cell)),
            Heuristic::LinearConflict => Estimator::Conflicts(Box::new(homes)),
            Heuristic::Exact => {
                require_complete(goal.shape(), "the exact heuristic")?;
                Estimator::Exact(tables.table(goal, Metric::Single)?)
            }
        })
    }

    /// The estimate of an uninformed search.
    pub fn zero(goal: &Board) -> Estimator {
        Self::sum(goal, |_, _| 0)
    }

    fn sum(goal: &Board, cost: impl Fn(u8, usize) -> u32) -> Estimator {
        let cells = goal.shape().cells();
        let mut costs = vec![0; cells * cells];
        for (tile, costs) in costs.chunks_mut(cells).enumerate().skip(1) {
            for (cell, slot) in costs.iter_mut().enumerate() {
                *slot = cost(tile as u8, cell) as u8;
            }
        }
        Estimator::Sum { costs, cells }
    }

    /// The estimate for a solvable board.
    pub fn of(&self, board: &Board) -> Result<u32, tilebase::Error> {
        Ok(match self {
            Estimator::Sum { costs, cells } => (board.cells().iter().enumerate())
                .map(|(cell, &tile)| u32::from(costs[usize::from(tile) * cells + cell]))
                .sum(),
            Estimator::Conflicts(homes) => homes.linear_conflict(board.cells()),
            Estimator::Exact(table) => table.distance(board)?.unwrap_or(0),
        })
    }

    /// The estimate after the tile in cell `from` slides into `blank`, given that it is `before`
    /// now.
    #[inline(always)]
    pub fn after(
        &self,
        board: &impl Cells,
        before: u32,
        from: u8,
        blank: u8,
    ) -> Result<u32, tilebase::Error> {
        let Estimator::Sum { costs, cells } = self else {
            return self.after_looking(
                board.unpacked().as_ref(),
                before,
                from.into(),
                blank.into(),
            );
        };
        let row = usize::from(board.tile(from)) * cells;
        let cost = |cell: u8| u32::from(costs[row + usize::from(cell)]);
        Ok(before + cost(blank) - cost(from))
    }

    /// [`Estimator::after`] where more than the moving tile matters. It is a function of its own so
    /// that the searches' inner loops stay small.
    #[inline(never)]
    fn after_looking(
        &self,
        cells: &[u8],
        before: u32,
        from: usize,
        blank: usize,
    ) -> Result<u32, tilebase::Error> {
        match self {
            Estimator::Exact(table) => {
                let shape = table.goal().shape();
                let mut next = [0; MAX_CELLS];
                next.copy_from_slice(&cells[..MAX_CELLS]);
                next.swap(from, blank);
                self.of(&Board::new(shape, &next[..shape.cells()])?)
            }
            Estimator::Conflicts(homes) => {
                Ok(homes.linear_conflict_after(cells, before, from, blank))
            }
            Estimator::Sum { .. } => unreachable!("a sum needs only the moving tile"),
        }
    }
}
