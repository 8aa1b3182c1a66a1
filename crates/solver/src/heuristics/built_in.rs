//! The built-in heuristics.

use std::fmt;
use std::str::FromStr;

use tilebase::{Board, Metric, Shape, Table};
use tilebase_generator::__private::Patterns;

use crate::heuristics::euclidean::Euclidean;
use crate::heuristics::homes::Homes;
use crate::heuristics::walking::Walking;
use crate::tables::require_complete;
use crate::{Error, Estimate, Guarantee, Slide, Tables};

/// Pattern databases serve up to this many cells.
const PATTERN_CELLS: usize = 25;

/// A built-in estimate of the distance in the single metric. Each is admissible and consistent,
/// and none counts the blank.
///
/// ```
/// use tilebase_solver::Heuristic;
///
/// assert_eq!("linear-conflict".parse::<Heuristic>()?, Heuristic::LinearConflict);
/// # Ok::<(), tilebase_solver::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// `misplaced`: the tiles that are not at home.
    Misplaced,
    /// `manhattan`: the rows and columns between each tile and its home.
    #[default]
    Manhattan,
    /// `linear-conflict`: Manhattan, plus two for each tile that must leave its home row or column
    /// to let the others there pass.
    LinearConflict,
    /// `exact`: the true distance, from the complete table. Up to 12 cells.
    Exact,
    /// `patterns`: the largest sum of additive pattern databases, the large ones if they are there.
    /// Up to 25 cells.
    Patterns,
    /// `zero`: nothing, which turns A* into uniform-cost search.
    Zero,
    /// `euclidean`: the straight line from each tile to its home. It is not a whole number.
    Euclidean,
    /// `walking-distance`: the fewest moves that sort the tiles into their rows, if any tile of a
    /// neighbouring row may take the blank's place, plus the same for the columns. Up to 4x4.
    WalkingDistance,
}

impl Heuristic {
    /// The heuristics that [`Search::compare`](crate::Search::compare) runs, from the weakest to the
    /// strongest.
    pub const ALL: &[Heuristic] = &[
        Heuristic::Misplaced,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::Exact,
    ];

    /// Every heuristic, from the weakest to the strongest.
    pub const NAMED: &[Heuristic] = &[
        Heuristic::Zero,
        Heuristic::Misplaced,
        Heuristic::Euclidean,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::WalkingDistance,
        Heuristic::Patterns,
        Heuristic::Exact,
    ];

    /// The name that it prints as, and is read from.
    pub fn name(self) -> &'static str {
        match self {
            Heuristic::Zero => "zero",
            Heuristic::Misplaced => "misplaced",
            Heuristic::Euclidean => "euclidean",
            Heuristic::Manhattan => "manhattan",
            Heuristic::LinearConflict => "linear-conflict",
            Heuristic::WalkingDistance => "walking-distance",
            Heuristic::Patterns => "patterns",
            Heuristic::Exact => "exact",
        }
    }

    /// Whether its values are whole numbers.
    pub fn is_whole(self) -> bool {
        self != Heuristic::Euclidean
    }

    /// Whether it has values for boards of this shape.
    pub(crate) fn suits(self, shape: Shape) -> bool {
        match self {
            Heuristic::Exact => shape.cells() <= Table::MAX_CELLS,
            Heuristic::Patterns => shape.cells() <= PATTERN_CELLS,
            Heuristic::WalkingDistance => Walking::suits(shape),
            _ => true,
        }
    }

    /// This heuristic for one goal, as a function that gives a board's value without rounding.
    ///
    /// ```
    /// use tilebase_solver::{Heuristic, Tables};
    ///
    /// let h = Heuristic::Euclidean.function(&"01/23".parse()?, &Tables::in_memory())?;
    /// assert!((h(&"30/21".parse()?)? - (1.0 + 2f64.sqrt())).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Heuristic::estimate`].
    pub fn function(
        self,
        goal: &Board,
        tables: &Tables,
    ) -> Result<impl Fn(&Board) -> Result<f64, Error> + Send + Sync + use<>, Error> {
        let fractional = (!self.is_whole()).then(|| Euclidean::new(goal));
        let whole = self.estimate(goal, tables)?;
        Ok(move |board: &Board| match &fractional {
            Some(euclidean) => euclidean.value(board),
            None => whole.of(board).map(f64::from),
        })
    }

    /// This heuristic for one goal, to evaluate or to build on. A fraction is rounded up.
    ///
    /// # Errors
    ///
    /// If [`Heuristic::Exact`] or [`Heuristic::Patterns`] has no table, or the shape is too large
    /// for [`Heuristic::WalkingDistance`].
    pub fn estimate(
        self,
        goal: &Board,
        tables: &Tables,
    ) -> Result<Box<dyn Estimate + Send + Sync>, Error> {
        Ok(match (Sum::of(self, goal), self) {
            (Some(sum), _) => Box::new(sum),
            (None, Heuristic::Exact) => {
                require_complete(goal.shape(), "the exact heuristic")?;
                Box::new(Exact(tables.table(goal, Metric::Single)?))
            }
            (None, Heuristic::Patterns) => Box::new(Additive(tables.patterns(goal)?)),
            (None, Heuristic::WalkingDistance) => Box::new(Walking::new(goal)?),
            (None, Heuristic::Euclidean) => Box::new(Euclidean::new(goal)),
            (None, Heuristic::LinearConflict) => Box::new(Conflicts::new(goal)),
            (None, Heuristic::Zero | Heuristic::Misplaced | Heuristic::Manhattan) => {
                unreachable!("{self} is a sum")
            }
        })
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic, Error> {
        let named = Heuristic::NAMED.iter().find(|h| h.name() == text);
        named.copied().ok_or_else(|| {
            Error::Impossible(format!(
                "{text:?} is not a heuristic: choose misplaced, manhattan, linear-conflict, \
                 walking-distance, patterns, exact, euclidean or zero"
            ))
        })
    }
}

/// An estimate to which each tile adds a cost for its cell.
pub(crate) struct Sum {
    goal: Board,
    /// By tile, then by cell.
    costs: Vec<[u8; 256]>,
}

impl Sum {
    /// The heuristic, if it is such a sum.
    pub fn of(heuristic: Heuristic, goal: &Board) -> Option<Sum> {
        let most = match heuristic {
            Heuristic::Zero => 0,
            Heuristic::Misplaced => 1,
            Heuristic::Manhattan => u32::MAX,
            _ => return None,
        };
        Some(Sum::of_steps(goal, most))
    }

    /// A tile costs its steps from home, up to `most`.
    fn of_steps(goal: &Board, most: u32) -> Sum {
        let (homes, cells) = (Homes::new(goal), goal.shape().cells());
        let mut costs = vec![[0; 256]; cells];
        for (tile, costs) in costs.iter_mut().enumerate().skip(1) {
            for (cell, cost) in costs[..cells].iter_mut().enumerate() {
                *cost = homes.steps(tile as u8, cell).min(most) as u8;
            }
        }
        let goal = goal.clone();
        Sum { goal, costs }
    }

    #[inline]
    fn cost(&self, tile: u8, cell: usize) -> u32 {
        self.costs[usize::from(tile)][cell].into()
    }
}

impl Estimate for Sum {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        board.fits(&self.goal)?;
        let cells = board.cells().iter().enumerate();
        Ok(cells.map(|(cell, &tile)| self.cost(tile, cell)).sum())
    }

    #[inline(always)]
    fn after(&self, slide: Slide<'_>, before: u32) -> Result<u32, Error> {
        Ok(before + self.cost(slide.tile, slide.to()) - self.cost(slide.tile, slide.from()))
    }

    #[inline]
    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// Manhattan distance and linear conflicts.
pub(crate) struct Conflicts {
    goal: Board,
    homes: Homes,
}

impl Conflicts {
    pub fn new(goal: &Board) -> Conflicts {
        Conflicts {
            goal: goal.clone(),
            homes: Homes::new(goal),
        }
    }
}

impl Estimate for Conflicts {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        board.fits(&self.goal)?;
        Ok(self.homes.linear_conflict(board.cells()))
    }

    #[inline(always)]
    fn after(&self, slide: Slide<'_>, before: u32) -> Result<u32, Error> {
        Ok((self.homes).linear_conflict_after(slide.cells, before, slide.from(), slide.to()))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The estimate of the optimal search. Each board is walked home in every database.
struct Additive(Patterns);

impl Estimate for Additive {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        board.fits(self.0.goal())?;
        Ok(self.0.parts(board)?.estimate())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The distance itself.
struct Exact(Table);

impl Estimate for Exact {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        Ok(self.0.distance(board)?.unwrap_or(0))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
