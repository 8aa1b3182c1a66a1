use std::io::Write;

use tilebase::{Board, Metric, Target};
use tilebase_notation::{MoveStyle, parse_answer};
use tilebase_solver::{apply, apply_reversed};

use crate::args::MovesArgs;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{InputArgs, Item};
use crate::no_answer::NoAnswer;
use crate::output::{Format, Output, Value};

#[derive(clap::Args)]
#[command(
    mut_arg("boards", |boards| boards.help("Boards, or files of boards; - reads standard input [default: the goal]")),
    after_help = "\
Examples:
  tilebase apply LULU 312475680
  tilebase apply DDRRU --shape 4x4             scramble the goal
  tilebase apply RD --goal last --reverse      the board that these moves solve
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
            let board = self.play(&goal, style)?;
            return print(&mut context.out, &board, &goal.clone().into(), &goal);
        }
        let mark = |out: &mut Output, why: &str| match out.format {
            Format::Text => writeln!(out, "?"),
            _ => NoAnswer::Bad(why).print(out, &["given"]),
        };
        input.for_each(context, &["given"], |context, item| match item {
            Item::Bad(why) => Ok(mark(&mut context.out, why)?),
            Item::Boards(boards) => {
                boards.try_for_each(context, |context, given| match self.play(given, style) {
                    Ok(board) => print(&mut context.out, &board, boards.goal, given),
                    Err(Failure::Message(_, why)) => {
                        let why = format!("{given}: {why}");
                        input.refuse(context, &why)?;
                        Ok(mark(&mut context.out, &why)?)
                    }
                    Err(failure) => Err(failure),
                })
            }
        })
    }

    fn play(&self, given: &Board, style: MoveStyle) -> Result<Board> {
        let moves = parse_answer(&self.sequence, style, given.shape())?;
        let play = if self.reverse { apply_reversed } else { apply };
        Ok(play(given, &moves)?)
    }
}

fn print(out: &mut Output, board: &Board, goal: &Target, given: &Board) -> Result {
    match out.format {
        Format::Text | Format::Plain => writeln!(out, "{board}")?,
        Format::Json | Format::Csv => out.record(&[
            ("board", Value::Text(board)),
            ("goal", Value::Text(goal)),
            ("given", Value::Text(given)),
        ])?,
    }
    Ok(())
}
