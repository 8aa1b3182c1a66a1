use std::io::Write;

use tilebase::Board;
use tilebase_notation::MoveStyle;
use tilebase_solver::Solver;
use tilebase_solver::records::{self, Record};

use super::answering::{Brief, Found, Query, answer_all};
use crate::args::{SolverArgs, StudyArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, bulk};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase distance 312475680
  tilebase distance 1 2 3 4 0 5 7 8 6 --goal last
  tilebase distance boards.txt --format csv
  my-program | tilebase distance        each line is answered as it arrives")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
    /// Look no further than N moves. For a board that needs more, print ? and a lower bound
    #[arg(long, value_name = "N")]
    at_most: Option<u32>,
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        answer_all(context, &self.input.open()?, &self.solver, self)
    }
}

impl Query for Args {
    type Answer = Option<u32>;

    fn ask(&self, solver: &Solver, board: &Board) -> Found<Option<u32>> {
        solver.distance_at_most(board, self.at_most.unwrap_or(u32::MAX))
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        board: &Board,
        distance: Option<u32>,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text | Format::Plain => writeln!(out, "{}", distance.map_or(-1, i64::from))?,
            Format::Json | Format::Csv => {
                out.answer(board, solver.target(), &records::distance(distance))?
            }
        }
        Ok(())
    }

    fn unsolvable(&self, _: &Board, _: Format) -> Record {
        records::distance(None)
    }

    fn brief(&self) -> Option<Brief> {
        None
    }

    fn style(&self) -> MoveStyle {
        MoveStyle::default()
    }

    fn proves(&self) -> bool {
        self.at_most.is_none()
    }

    fn study(&self) -> Option<&StudyArgs> {
        Some(&self.study)
    }

    fn in_bulk(&self, out: &mut Output, solver: &Solver, boards: &Boards<'_>) -> Result<bool> {
        let table = solver
            .table_for(boards.cells)?
            .filter(|_| self.at_most.is_none());
        table.map_or(Ok(false), |table| bulk::distances(out, table, boards.cells))
    }
}
