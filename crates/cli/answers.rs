//! The loop of the commands that put boards to the solver, and the rows that get no answer.

use std::io::{self, Write};

use tilebase::Board;
use tilebase_solver::{Error, Solver};

use crate::args::SolverArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, Input, Item};
use crate::output::{Format, Output, Value};
use crate::wording::heading;

/// One command's question about a board, and how it prints the answer.
pub trait Question: Sync {
    type Answer: Send;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Self::Answer, Error>;

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        among: &Boards<'_>,
        board: &Board,
        answer: Self::Answer,
    ) -> Result;

    /// The fields of a record after `board` and `goal`.
    fn columns(&self, format: Format) -> Vec<&'static str>;

    /// Whether text output is a line a board, like plain output.
    fn is_bare(&self) -> bool {
        false
    }

    /// Answers all of `boards` at once, if there is a faster way. Says whether it has.
    fn in_bulk(&self, _out: &mut Output, _solver: &Solver, _boards: &Boards<'_>) -> Result<bool> {
        Ok(false)
    }
}

/// Why a row has no answer.
pub enum NoAnswer<'a> {
    Bad(&'a str),
    Limit {
        board: &'a Board,
        goal: &'a Board,
        lower_bound: u32,
    },
}

pub fn answer_all(
    context: &mut Context,
    input: &Input<'_>,
    args: &SolverArgs,
    question: &impl Question,
) -> Result {
    let columns = question.columns(context.out.format);
    let marker = |out: &mut Output, why: NoAnswer<'_>| match out.format {
        Format::Text if question.is_bare() => writeln!(out, "?"),
        _ => why.print(out, &columns),
    };
    let mut solvers = args.solvers(&context.tables);
    input.for_each(context, |context, item| {
        let boards = match item {
            Item::Boards(boards) => boards,
            Item::Bad(message) => return Ok(marker(&mut context.out, NoAnswer::Bad(message))?),
        };
        let goal = boards.goal;
        let solver = solvers.for_goal(goal, args.metric())?;
        if question.in_bulk(&mut context.out, solver, &boards)? {
            return Ok(());
        }
        let ask = |solver: &Solver, board: &Board| question.ask(solver, board);
        let print = |board: &Board, answer| match answer {
            Ok(answer) => {
                question.print(context, solver, &boards, board, answer)?;
                // The next search may be long, so its predecessor is shown now.
                if solver.searches() {
                    context.out.flush()?;
                }
                Ok(())
            }
            Err(Error::Limit { lower_bound, .. }) => {
                marker(
                    &mut context.out,
                    NoAnswer::Limit {
                        board,
                        goal,
                        lower_bound,
                    },
                )?;
                let message = format!(
                    "{board}: no answer within --timeout; \
                     a solution needs at least {lower_bound} moves"
                );
                context.warn(Status::Negative, message)
            }
            Err(error) => Err(error.into()),
        };
        solver.batch(&boards.iter().collect::<Vec<_>>(), ask, print)
    })
}

impl NoAnswer<'_> {
    /// Prints the marker that keeps the rows aligned. `columns` follow `board` and `goal`.
    pub fn print(&self, out: &mut Output, columns: &[&str]) -> io::Result<()> {
        let (boards, why) = match self {
            NoAnswer::Bad(message) => ([Value::Null; 2], ("error", Value::Text(message))),
            NoAnswer::Limit {
                board,
                goal,
                lower_bound,
            } => (
                [Value::Text(board), Value::Text(goal)],
                ("lower_bound", Value::count(*lower_bound)),
            ),
        };
        match (out.format, self) {
            (Format::Plain, _) => writeln!(out, "?"),
            (Format::Text, NoAnswer::Bad(message)) => {
                out.paragraph()?;
                out.line("board", format_args!("? ({message})"))
            }
            (
                Format::Text,
                NoAnswer::Limit {
                    board,
                    goal,
                    lower_bound,
                },
            ) => {
                heading(out, board, goal)?;
                out.line(
                    "distance",
                    format_args!(
                        "unknown: the search ran out of time, and proved at least {lower_bound}"
                    ),
                )
            }
            (format, _) => {
                let mut fields = vec![("board", boards[0]), ("goal", boards[1])];
                fields.extend(columns.iter().map(|&name| (name, Value::Null)));
                fields.extend((format == Format::Json).then_some(why));
                out.record(&fields)
            }
        }
    }
}
