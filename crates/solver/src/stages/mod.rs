//! A solution that a person can follow: a row or a column at a time.
//!
//! `plan` divides the goal into parts, `layer` finds the shortest way to finish one of them, and the
//! last few cells are looked up in a complete table.

mod layer;
mod plan;

use std::fmt;
use std::str::FromStr;

use tilebase::{Board, Metric, Replay, Solution};

use self::layer::Distances;
pub(crate) use self::plan::{Part, parts};
use crate::{Bounded, Error, Heuristic, Solver, Tables};

/// The order in which a board is finished. Written `rows` or `fringe`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Staging {
    /// A row at a time, and the last two rows by columns or at once.
    #[default]
    Rows,
    /// Rows and columns in turn.
    Fringe,
}

impl fmt::Display for Staging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Staging::Rows => "rows",
            Staging::Fringe => "fringe",
        })
    }
}

impl FromStr for Staging {
    type Err = Error;

    fn from_str(text: &str) -> Result<Staging, Error> {
        match text {
            "rows" => Ok(Staging::Rows),
            "fringe" => Ok(Staging::Fringe),
            _ => Err(Error::Impossible(format!(
                "{text:?} is not an order of stages: choose rows or fringe"
            ))),
        }
    }
}

/// A part of a solution, which puts some tiles in place for good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The board before it.
    pub start: Board,
    /// The tiles that it places, in the order of their cells in the goal.
    pub tiles: Vec<u8>,
    /// The fewest moves that place them and disturb no earlier stage.
    pub moves: Solution,
}

impl Stage {
    /// The board after it.
    pub fn end(&self) -> Board {
        Replay::new(&self.start, Metric::Single)
            .moves(self.moves.iter().copied())
            .board()
    }
}

/// The small tables of stages, which a solver keeps in memory for its next board.
pub(crate) struct StageTables {
    layers: Distances,
    ends: Tables,
}

impl Default for StageTables {
    fn default() -> StageTables {
        StageTables {
            layers: Distances::default(),
            ends: Tables::in_memory(),
        }
    }
}

impl Solver {
    /// A solution in [stages](Bounded::stages) for a board of any size, or `None` if it is unsolvable.
    ///
    /// ```
    /// use tilebase::Metric;
    /// use tilebase_solver::{Solver, Staging, Tables};
    ///
    /// let solver = Solver::new(&"123/456/780".parse()?, Metric::Single, &Tables::new())?;
    /// let found = solver.solve_in_stages(&"867/254/301".parse()?, Staging::Rows)?.unwrap();
    /// assert_eq!(found.stages[0].tiles, [1, 2, 3]);
    /// assert_eq!(found.stages[0].moves.len(), 21);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// It writes no file, and takes up to a few seconds on the largest boards, whatever the timeout.
    ///
    /// # Errors
    ///
    /// In the multi metric, for a partial goal, or for a board of another shape than the goal.
    pub fn solve_in_stages(
        &self,
        board: &Board,
        staging: Staging,
    ) -> Result<Option<Bounded>, Error> {
        let goal = self.goal_of_stages()?;
        board.fits(goal)?;
        if !board.can_reach(goal) {
            return Ok(None);
        }
        let mut stages: Vec<Stage> = Vec::new();
        for part in parts(goal, staging) {
            let start = stages.last().map_or_else(|| board.clone(), Stage::end);
            stages.push(self.stage(start, &part)?);
        }
        let moves = stages.iter().flat_map(|stage| stage.moves.iter().copied());
        let heuristic = match board.shape().cells() <= plan::MOST_AT_ONCE {
            true => Heuristic::Exact,
            false => Heuristic::LinearConflict,
        };
        Ok(Some(Bounded {
            moves: Vec::from_iter(moves).into(),
            lower_bound: heuristic
                .estimate(goal, &self.stage_tables.ends)?
                .of(board)?,
            stages,
        }))
    }

    pub(crate) fn goal_of_stages(&self) -> Result<&Board, Error> {
        match self.metric() {
            Metric::Single => Ok(self.target().board()?),
            Metric::Multi => Err(Error::Impossible(
                "solving in stages works only in the single metric".into(),
            )),
        }
    }

    /// The stage for `part`, from a solvable board on which the parts before it are in place.
    pub(crate) fn stage(&self, start: Board, part: &Part) -> Result<Stage, Error> {
        self.tables.control.report_search(0, None)?;
        let (goal, tables) = (self.goal(), &self.stage_tables);
        let moves = match part {
            Part::Layer(layer) => tables.layers.finish(layer, &start, goal),
            Part::End(region) => {
                let table = tables.ends.table(&region.cut(goal, goal), Metric::Single)?;
                table
                    .solve(&region.cut(&start, goal))?
                    .expect("the whole board is solvable")
            }
        };
        Ok(Stage {
            start,
            tiles: part.tiles(goal),
            moves,
        })
    }
}

impl Bounded {
    /// The same without the stages that are finished already, so that the first is the current one.
    #[must_use]
    pub fn without_finished_stages(mut self) -> Bounded {
        let finished = self
            .stages
            .iter()
            .take_while(|stage| stage.moves.is_empty());
        self.stages.drain(..finished.count());
        self
    }
}
