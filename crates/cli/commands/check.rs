use std::io::Write;

use tilebase::{Board, Target};
use tilebase_solver::{Check, records};

use super::answering::any_board;
use crate::args::MetricArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{InputArgs, Item};
use crate::output::wording::{explain, heading};
use crate::output::{Format, no_answer};

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 1 if any board is unsolvable. The verdict is the same in both metrics.

Examples:
  tilebase check 187432650
  tilebase check '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0' --goal last")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    // Solvability is the same in both metrics. The flag is taken so that one set of flags serves
    // every command.
    #[command(flatten)]
    counting: MetricArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let blank = records::check(&Check::new(&any_board(), &any_board())?).blank();
        self.input
            .open()?
            .for_each(context, &blank, |context, item| match item {
                Item::Bad(message) => Ok(no_answer::bad(&mut context.out, &blank, message)?),
                Item::Boards(boards) => boards.try_for_each(context, |context, board| {
                    check(context, board, boards.goal()?)
                }),
            })
    }
}

fn check(context: &mut Context, board: &Board, goal: &Target) -> Result {
    let is_solvable = goal.can_be_met_from(board);
    if !is_solvable {
        context.raise(Status::Negative);
    }
    let out = &mut context.out;
    match out.format {
        Format::Text => {
            heading(out, board, goal)?;
            explain(out, board, goal)?;
        }
        Format::Plain if is_solvable => writeln!(out, "solvable")?,
        Format::Plain => writeln!(out, "unsolvable")?,
        Format::Json | Format::Csv => out.answer(
            board,
            goal,
            &records::check(&Check::for_target(board, goal)?),
        )?,
    }
    Ok(())
}
