use std::io::Write;

use tilebase::Board;
use tilebase_solver::{Error, Solver};

use crate::answers::{Question, answer_all};
use crate::args::SolverArgs;
use crate::bulk;
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, Value};
use crate::wording::Standing;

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
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        answer_all(context, &self.input.open()?, &self.solver, self)
    }
}

impl Question for Args {
    type Answer = Option<u32>;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Option<u32>, Error> {
        solver.distance(board)
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        _: Standing,
        board: &Board,
        distance: Option<u32>,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text | Format::Plain => writeln!(out, "{}", distance.map_or(-1, i64::from))?,
            Format::Json | Format::Csv => out.record(&[
                ("board", Value::Board(board)),
                ("goal", Value::goal(solver.target())),
                ("distance", Value::distance(distance)),
            ])?,
        }
        Ok(())
    }

    fn columns(&self, _: Format) -> Vec<&'static str> {
        vec!["distance"]
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn in_bulk(&self, out: &mut Output, solver: &Solver, boards: &Boards<'_>) -> Result<bool> {
        solver
            .table_for(boards.cells)?
            .map_or(Ok(false), |table| bulk::distances(out, table, boards))
    }
}
