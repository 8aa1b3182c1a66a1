//! The marker for a row that gets no answer, which keeps the rows aligned. `blank` has the fields of
//! an answer, all null.

use std::io::{self, Write};

use tilebase::{Board, Solution, Target};
use tilebase_notation::MoveStyle;
use tilebase_solver::records::{self, Record, Shown, Value};

use super::wording::{counted, heading, moves_text};
use super::{Format, Output, question};

/// For a board that is bad.
pub fn bad(out: &mut Output, blank: &Record, message: &str) -> io::Result<()> {
    match out.format {
        Format::Plain => writeln!(out, "?"),
        Format::Text => {
            out.paragraph()?;
            out.line("board", format_args!("? ({message})"))
        }
        Format::Json | Format::Csv => {
            let record = blank.clone().showing(Shown::InJson, "error", message);
            out.record_after(&question(Value::Null, Value::Null), &record)
        }
    }
}

/// For a board whose search timed out.
pub fn limit(
    out: &mut Output,
    blank: &Record,
    (board, goal): (&Board, &Target),
    lower_bound: u32,
    best: Option<&Solution>,
    style: MoveStyle,
) -> io::Result<()> {
    if out.format == Format::Plain {
        return writeln!(out, "?");
    } else if out.format.is_for_records() {
        let record = blank
            .clone()
            .and(records::limit(board, lower_bound, best, style));
        return out.answer(board, goal, &record);
    }
    heading(out, board, goal)?;
    let distance = match best.map(|best| best.len() as u32) {
        Some(length) if length == lower_bound => {
            format!("{length}, but the search ran out of time before it could answer")
        }
        _ => format!("unknown: the search ran out of time, and proved at least {lower_bound}"),
    };
    out.line("distance", distance)?;
    let Some(best) = best else {
        return Ok(());
    };
    out.line("best known", counted(best.len(), "move"))?;
    out.line("moves", moves_text(board, best, style))
}
