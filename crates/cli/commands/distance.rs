use std::io::Write;

use tilebase::Board;
use tilebase_solver::{Error, Solver};

use crate::answers::{Question, answer_all};
use crate::args::SolverArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, Value};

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
        _: &Boards<'_>,
        board: &Board,
        distance: Option<u32>,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text | Format::Plain => writeln!(out, "{}", distance.map_or(-1, i64::from))?,
            Format::Json | Format::Csv => out.record(&[
                ("board", Value::Text(board)),
                ("goal", Value::Text(solver.goal())),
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
        if matches!(out.format, Format::Json | Format::Csv) {
            return Ok(false);
        }
        let mut distances = vec![0; boards.cells.len() / boards.goal.shape().cells()];
        // On damage the boards are taken one by one, so that those before it are still answered.
        match solver.table_for(boards.cells)? {
            Some(table) if table.distances(boards.cells, &mut distances).is_ok() => {}
            _ => return Ok(false),
        }
        let (mut text, mut len) = (vec![0; 4 * distances.len()], 0);
        for distance in distances {
            let (line, used) = LINES[usize::from(distance as u8)];
            text[len..len + 4].copy_from_slice(&line);
            len += usize::from(used);
        }
        out.write_all(&text[..len])?;
        Ok(true)
    }
}

/// The line for each distance as a byte, and its length. Negative ones are unsolvable.
static LINES: [([u8; 4], u8); 256] = {
    let mut lines = [(*b"-1\n ", 3); 256];
    let mut distance = 0u8;
    while distance < 128 {
        let [hundreds, tens, ones] = [
            b'0' + distance / 100,
            b'0' + distance / 10 % 10,
            b'0' + distance % 10,
        ];
        lines[distance as usize] = match distance {
            0..10 => ([ones, b'\n', 0, 0], 2),
            10..100 => ([tens, ones, b'\n', 0], 3),
            _ => ([hundreds, tens, ones, b'\n'], 4),
        };
        distance += 1;
    }
    lines
};
