//! The loop of the commands that put boards to the solver, and the rows that get no answer.

use std::io::{self, Write};

use tilebase::{Board, Solution};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Error, Solver};

use crate::args::SolverArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, Input, Item};
use crate::output::{Format, Output, Value};
use crate::preview;
use crate::wording::{counted, heading, moves_text};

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

    /// If the answer waits for a proof, the style in which to show the best solution known meanwhile.
    fn proof_style(&self) -> Option<MoveStyle> {
        Some(MoveStyle::default())
    }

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
        best: Option<&'a Solution>,
        style: MoveStyle,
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
        let style = question.proof_style();
        let is_alone = boards.cells.len() == goal.shape().cells();
        let ask = |solver: &Solver, board: &Board| match style.filter(|_| is_alone) {
            Some(style) => preview::during(solver, board, style, || question.ask(solver, board)),
            None => question.ask(solver, board),
        };
        let print = |board: &Board, answer| match answer {
            Ok(answer) => {
                question.print(context, solver, &boards, board, answer)?;
                // The next search may be long, so its predecessor is shown now.
                if solver.searches() {
                    context.out.flush()?;
                }
                Ok(())
            }
            Err(Error::Limit {
                lower_bound, best, ..
            }) => {
                marker(
                    &mut context.out,
                    NoAnswer::Limit {
                        board,
                        goal,
                        lower_bound,
                        best: best.as_ref(),
                        style: style.unwrap_or_default(),
                    },
                )?;
                let known = best.map_or(String::new(), |best| {
                    format!(
                        ", and the best known has {}; solve --near skips the proof",
                        best.len()
                    )
                });
                let message = format!(
                    "{board}: no answer within --timeout; \
                     a solution needs at least {lower_bound} moves{known}"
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
            NoAnswer::Bad(message) => ([Value::Null; 2], vec![("error", Value::Text(message))]),
            NoAnswer::Limit {
                board,
                goal,
                lower_bound,
                best,
                ..
            } => (
                [Value::Text(board), Value::Text(goal)],
                vec![
                    ("lower_bound", Value::count(*lower_bound)),
                    (
                        "upper_bound",
                        best.map_or(Value::Null, |best| Value::count(best.len())),
                    ),
                ],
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
                    best,
                    style,
                },
            ) => {
                heading(out, board, goal)?;
                let distance = match best.map(|best| best.len() as u32) {
                    Some(length) if length == *lower_bound => {
                        format!("{length}, but the search ran out of time before it could answer")
                    }
                    _ => format!(
                        "unknown: the search ran out of time, and proved at least {lower_bound}"
                    ),
                };
                out.line("distance", distance)?;
                let Some(best) = best else {
                    return Ok(());
                };
                out.line("best known", counted(best.len(), "move"))?;
                out.line("moves", moves_text(board, best, *style))
            }
            (format, _) => {
                let mut fields = vec![("board", boards[0]), ("goal", boards[1])];
                fields.extend(columns.iter().map(|&name| (name, Value::Null)));
                fields.extend(why.into_iter().filter(|_| format == Format::Json));
                out.record(&fields)
            }
        }
    }
}
