//! The queries of `tilebase_solver::Solver` on a small table, so that no search is linked.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use tilebase::{Board, Metric, Solution, Table, Target};
use tilebase_generator::complete_table;
use tilebase_solver::{Control, Error, Hint, Scramble};

use super::Need;
use crate::arguments::Arguments;

/// The table of 12 cells takes seconds and hundreds of megabytes.
const MOST_CELLS: usize = 10;

thread_local! {
    /// One for each class of goals and each metric that has been asked about.
    static TABLES: RefCell<Vec<Table>> = const { RefCell::new(Vec::new()) };
}

pub struct Solver(Table);

pub fn solver(goal: &Target, arguments: &Arguments, _: Need) -> crate::Result<Solver> {
    let Ok(goal) = goal.board() else {
        return Err(crate::Error::invalid(
            "tilebase-puzzle/light has no partial goals: import tilebase-puzzle",
        ));
    };
    let (shape, metric) = (goal.shape(), arguments.metric()?);
    if shape.cells() > MOST_CELLS {
        return Err(crate::Error::invalid(format_args!(
            "tilebase-puzzle/light answers for up to {MOST_CELLS} cells: import tilebase-puzzle for {shape}"
        )));
    }
    Ok(Solver(
        TABLES.with_borrow_mut(|tables| table(tables, goal, metric))?,
    ))
}

fn table(kept: &mut Vec<Table>, goal: &Board, metric: Metric) -> Result<Table, Error> {
    for table in kept.iter_mut().filter(|table| table.metric() == metric) {
        if table.goal() != goal {
            let Ok(turned) = table.with_goal(goal) else {
                continue;
            };
            *table = turned;
        }
        return Ok(table.clone());
    }
    let table = complete_table(goal, metric, &Control::new())?;
    kept.push(table.clone());
    Ok(table)
}

impl Solver {
    pub fn table(&self) -> Result<Option<&Table>, Error> {
        Ok(Some(&self.0))
    }

    pub fn distance(&self, board: &Board) -> Result<Option<u32>, Error> {
        Ok(self.0.distance(board)?)
    }

    pub fn distance_at_most(&self, board: &Board, at_most: u32) -> Result<Option<u32>, Error> {
        match self.distance(board)? {
            Some(lower_bound) if lower_bound > at_most => Err(Error::Beyond { lower_bound }),
            distance => Ok(distance),
        }
    }

    pub fn solve(&self, board: &Board) -> Result<Option<Solution>, Error> {
        Ok(self.0.solve(board)?)
    }

    pub fn solutions(&self, board: &Board, limit: usize) -> Result<Vec<Solution>, Error> {
        Ok(self
            .0
            .solutions(board)?
            .take(limit)
            .collect::<Result<_, _>>()?)
    }

    pub fn hint(&self, board: &Board) -> Result<Option<Hint>, Error> {
        Hint::from_table(&self.0, board)
    }

    pub fn scramble(
        &self,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Scramble>, Error> {
        Scramble::from_table(&self.0, distances, count, seed)
    }
}
