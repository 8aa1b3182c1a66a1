//! An answer with its grade, in words and as a record.

use std::io::{self, Write};

use tilebase::{Board, Target};
use tilebase_notation::MoveStyle;
use tilebase_solver::records::{self, Record};
use tilebase_solver::{Grade, Review};

use crate::commands::stages::print_review;
use crate::output::wording::heading;
use crate::output::{Format, Output, question};

/// The style that reads directions the other way.
pub fn other_style(style: MoveStyle) -> MoveStyle {
    match style {
        MoveStyle::Tile => MoveStyle::Blank,
        _ => MoveStyle::Tile,
    }
}

/// An answer as far as it could be read, and its grade.
pub struct Marked<'a> {
    pub board: Option<&'a Board>,
    pub goal: Option<Target>,
    pub moves: Option<&'a str>,
    pub grade: Grade,
    pub review: Option<Review>,
}

impl<'a> Marked<'a> {
    pub fn unreadable(moves: Option<&'a str>, cause: String) -> Marked<'a> {
        Marked {
            board: None,
            goal: None,
            moves,
            grade: Grade::unreadable(cause),
            review: None,
        }
    }

    /// The grounds of the verdict.
    pub fn detail(&self, style: MoveStyle) -> String {
        let mut detail = self.grade.to_string();
        if self.grade.other_convention {
            detail += &format!(" (--moves {})", other_style(style));
        }
        if let Some(end) = &self.grade.ends_at {
            detail += &match self.grade.illegal_move {
                Some(_) => format!("; its legal moves end at {end}"),
                None => format!("; it ends at {end}"),
            };
        }
        detail
    }

    /// The fields after `board` and `goal`. `file` and `line` say where the row is.
    pub fn record(&self, style: MoveStyle, file: Option<&str>, line: Option<u64>) -> Record {
        let grade = records::grade(&self.grade, self.detail(style)).renamed("reason", "detail");
        let review = self
            .review
            .as_ref()
            .map(|review| records::review(Some(review), style));
        let record = Record::new()
            .with("moves", self.moves)
            .and(grade)
            .and(review.unwrap_or_default())
            .with("file", file)
            .with("line", line);
        // The pinned record of a lone answer ends with `line`, and that of a row may only gain fields after it.
        match file {
            Some(_) => record.ending_with("score"),
            None => record,
        }
    }

    pub fn print_review(&self, out: &mut Output, style: MoveStyle) -> io::Result<()> {
        self.review
            .iter()
            .try_for_each(|review| print_review(out, review, style))
    }

    pub fn print_record(&self, out: &mut Output, record: &Record) -> io::Result<()> {
        out.record_after(
            &question(self.board.into(), self.goal.as_ref().into()),
            record,
        )
    }

    /// Prints an answer that came from no table of answers.
    pub fn print_alone(&self, out: &mut Output, style: MoveStyle) -> io::Result<()> {
        match (out.format, self.board.zip(self.goal.as_ref())) {
            (Format::Text, Some((board, goal))) => {
                heading(out, board, goal)?;
                out.line("verdict", self.grade.verdict)?;
                out.line("because", self.detail(style))?;
                self.print_review(out, style)
            }
            (Format::Text | Format::Plain, _) => writeln!(out, "{}", self.grade.verdict),
            (Format::Json | Format::Csv, _) => {
                self.print_record(out, &self.record(style, None, None))
            }
        }
    }
}
