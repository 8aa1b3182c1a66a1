//! The sum of the tiles' straight-line distances from their homes.

use tilebase::Board;

use crate::{Error, Estimate, Guarantee, Slide};

/// A distance is rounded down to a multiple of one over this, so that every sum of distances and
/// moves is exact in an `f64`. Ties then do not depend on the order of adding.
const GRAIN: f64 = (1u64 << 36) as f64;

pub(crate) struct Euclidean {
    goal: Board,
    /// By tile, then by cell.
    costs: Vec<f64>,
}

impl Euclidean {
    pub fn new(goal: &Board) -> Euclidean {
        let (shape, cells) = (goal.shape(), goal.cells().len());
        let mut costs = vec![0.0; cells * cells];
        for (home, &tile) in goal
            .cells()
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != 0)
        {
            for cell in 0..cells {
                let (from, to) = (shape.position(cell), shape.position(home));
                let square = from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2);
                costs[usize::from(tile) * cells + cell] = root(square);
            }
        }
        let goal = goal.clone();
        Euclidean { goal, costs }
    }

    fn cost(&self, tile: u8, cell: usize) -> f64 {
        self.costs[usize::from(tile) * self.goal.cells().len() + cell]
    }

    pub fn value(&self, board: &Board) -> Result<f64, Error> {
        board.fits(&self.goal)?;
        let cells = board.cells().iter().enumerate();
        Ok(cells.map(|(cell, &tile)| self.cost(tile, cell)).sum())
    }

    pub fn value_after(&self, slide: Slide<'_>, before: f64) -> f64 {
        before + self.cost(slide.tile, slide.to()) - self.cost(slide.tile, slide.from())
    }
}

/// Square factors are taken out before rounding, so that √8 is exactly √2 + √2.
fn root(square: usize) -> f64 {
    let mut factors = (1..=square.isqrt()).rev();
    let whole = factors.find(|n| square.is_multiple_of(n * n)).unwrap_or(1);
    let rest = (square / (whole * whole)) as f64;
    whole as f64 * (rest.sqrt() * GRAIN).floor() / GRAIN
}

/// Distances are whole numbers, so the value may be rounded up.
impl Estimate for Euclidean {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        Ok(self.value(board)?.ceil() as u32)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
