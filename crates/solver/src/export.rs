//! Every solvable board with its labels.

use std::fmt;
use std::ops::RangeInclusive;

use tilebase::{Board, MoveSet, Table};

use crate::Error;
use crate::scramble::sample::{self, shortage};

/// Above this the count for each board would take gigabytes.
const MOST_CELLS_COUNTED: usize = 10;

/// A board and what is true of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The board.
    pub board: Board,
    /// The fewest moves to the goal.
    pub distance: u32,
    /// The moves that start an optimal solution.
    pub best_moves: MoveSet,
    /// The number of optimal solutions; `None` above 10 cells.
    pub solutions: Option<u64>,
}

/// A stream of every solvable board of a table, nearest first.
///
/// ```
/// # use tilebase::{Goal, Table};
/// let table = Table::builtin(&Goal::Last.board("3x3".parse()?)?)?;
/// let last = tilebase_solver::Export::new(&table)?.last().unwrap()?;
/// assert_eq!((last.distance, last.solutions), (31, Some(40)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Export {
    table: Table,
    distances: RangeInclusive<u32>,
    distance: u32,
    level: Box<dyn Iterator<Item = Board> + Send>,
    /// The number of solutions of each board so far, by index; empty if they are not counted.
    counts: Vec<u64>,
}

impl Export {
    /// Starts at the goal.
    ///
    /// # Errors
    ///
    /// If the table is damaged.
    pub fn new(table: &Table) -> Result<Export, Error> {
        Export::at(table, 0..=u32::MAX)
    }

    /// Only the boards at `distances`.
    ///
    /// # Errors
    ///
    /// If there is none, or the table is damaged.
    pub fn at(table: &Table, distances: RangeInclusive<u32>) -> Result<Export, Error> {
        let (nearest, greatest) = (*distances.start(), table.histogram().len() as u32 - 1);
        if distances.is_empty() || nearest > greatest {
            return Err(shortage(table, 1, 0, &sample::at(&distances)));
        }
        // A board's solutions are counted from those of the nearer ones.
        let (distance, counted) = match table.goal().shape().cells() {
            ..=MOST_CELLS_COUNTED => (0, table.histogram().iter().sum::<u64>() as usize),
            _ => (nearest, 0),
        };
        Ok(Export {
            table: table.clone(),
            distances: nearest..=greatest.min(*distances.end()),
            distance,
            level: Box::new(table.boards_at(distance)?),
            counts: vec![0; counted],
        })
    }

    /// Whether the labels have the number of solutions.
    pub fn counts_solutions(&self) -> bool {
        !self.counts.is_empty()
    }

    fn advance(&mut self) -> Result<Option<Label>, Error> {
        let board = loop {
            match self.level.next() {
                Some(board) => break board,
                None if self.distance == *self.distances.end() => {
                    return Ok(None);
                }
                None => self.distance += 1,
            }
            self.level = Box::new(self.table.boards_at(self.distance)?);
        };
        let best_moves = self.table.best_moves(&board)?;
        let index = |board: &Board| self.table.index_of(board).map(|index| index as usize);
        let solutions = self
            .counts_solutions()
            .then(|| index(&board))
            .flatten()
            .map(|own| {
                let nearer = best_moves
                    .iter()
                    .filter_map(|step| index(&board.moved(step)?));
                self.counts[own] = nearer.fold(u64::from(self.distance == 0), |sum, next| {
                    sum.saturating_add(self.counts[next])
                });
                self.counts[own]
            });
        Ok(Some(Label {
            board,
            distance: self.distance,
            best_moves,
            solutions,
        }))
    }
}

impl Iterator for Export {
    type Item = Result<Label, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let nearest = *self.distances.start();
        let mut labels = std::iter::from_fn(|| self.advance().transpose());
        labels.find(|label| !label.as_ref().is_ok_and(|label| label.distance < nearest))
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export")
            .field("table", &self.table)
            .finish_non_exhaustive()
    }
}
