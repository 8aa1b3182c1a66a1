//! The marker for a row that gets no answer.

use std::io::{self, Write};

use tilebase::{Board, Solution, Target};
use tilebase_notation::MoveStyle;

use crate::output::{Format, Output, Value};
use crate::wording::{Standing, counted, heading, moves_text};

/// Why a row has no answer.
pub enum NoAnswer<'a> {
    Bad(&'a str),
    Limit {
        board: &'a Board,
        goal: &'a Target,
        lower_bound: u32,
        best: Option<&'a Solution>,
        style: MoveStyle,
        standing: Standing,
    },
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
                    standing,
                },
            ) => {
                heading(out, board, goal, *standing)?;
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
