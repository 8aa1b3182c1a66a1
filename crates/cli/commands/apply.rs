use std::io::Write;

use tilebase::{Board, Metric};
use tilebase_notation::{MoveStyle, parse_answer_for};
use tilebase_solver::records::{Record, Value};
use tilebase_solver::{Error, apply, apply_reversed};

use crate::args::MovesArgs;
use crate::context::Context;
use crate::failure::{Result, worded};
use crate::input::{InputArgs, Item};
use crate::output::{Format, Output, no_answer, question};

#[derive(clap::Args)]
#[command(
    mut_arg("boards", |boards| boards.help("Boards, or files of boards; - reads standard input [default: the goal]")),
    after_help = "\
Examples:
  tilebase apply LULU 312475680
  tilebase apply DDRRU --shape 4x4 --goal last   scramble the goal
  tilebase apply RD --goal last --reverse        the board that these moves solve
  my-program | tilebase apply 'up, left' -"
)]
pub struct Args {
    /// The moves, as one argument: ULLD, U2RD, 'up, left' or tile numbers
    #[arg(value_name = "MOVES")]
    sequence: String,
    #[command(flatten)]
    input: InputArgs,
    /// Print the board that the moves start from, and not the one that they reach
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    moves: MovesArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let style = self.moves.style(Metric::Single)?;
        let input = self.input.open()?;
        if let Some(goal) = input.goal_if_empty()? {
            let board = self.play(goal.look()?, style)?;
            return print(&mut context.out, &board, (&goal).into(), goal.look()?);
        }
        let blank = record(Value::Null);
        let mark = |out: &mut Output, why: &str| match out.format {
            Format::Text => writeln!(out, "?"),
            _ => no_answer::bad(out, &blank, why),
        };
        input.for_each(context, &blank, |context, item| match item {
            Item::Bad(why) => Ok(mark(&mut context.out, why)?),
            Item::Boards(boards) => {
                boards.try_for_each(context, |context, given| match self.play(given, style) {
                    Ok(board) => print(&mut context.out, &board, boards.goal().ok().into(), given),
                    Err(error) => {
                        let why = format!("{given}: {}", worded(error));
                        input.refuse(context, &why)?;
                        Ok(mark(&mut context.out, &why)?)
                    }
                })
            }
        })
    }

    fn play(&self, given: &Board, style: MoveStyle) -> std::result::Result<Board, Error> {
        let moves = parse_answer_for(&self.sequence, style, given)?;
        let play = if self.reverse { apply_reversed } else { apply };
        play(given, &moves)
    }
}

fn record(given: Value) -> Record {
    Record::new().with("given", given)
}

/// `goal` is null for a board that has none, since the moves need none.
fn print(out: &mut Output, board: &Board, goal: Value, given: &Board) -> Result {
    match out.format {
        Format::Text | Format::Plain => writeln!(out, "{board}")?,
        Format::Json | Format::Csv => {
            out.record_after(&question(board.into(), goal), &record(given.into()))?
        }
    }
    Ok(())
}
