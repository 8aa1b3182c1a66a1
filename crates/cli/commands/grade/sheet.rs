//! How the verdicts of many rows are laid out.

use std::borrow::Cow;
use std::io::Write;

use tilebase::Target;
use tilebase_notation::{MoveStyle, Submission};

use super::marked::Marked;
use super::rows::Row;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::output::carried::Carried;
use crate::output::wording::goal_text;
use crate::output::{Format, Output, printable};

/// In text, a longer field is cut short.
const WIDEST: usize = 24;

pub struct Sheet {
    style: MoveStyle,
    /// The carried columns that text shows, and their widths.
    shown: Vec<(usize, usize)>,
    place_width: usize,
    board_width: usize,
    /// The goal that text output showed last.
    goal: Option<Target>,
}

impl Sheet {
    /// A layout that fits these rows.
    pub fn new<'a>(
        rows: impl Iterator<Item = &'a Row>,
        style: MoveStyle,
        out: &mut Output,
    ) -> Sheet {
        let own = Marked::unreadable(None, String::new()).record(style, None, None);
        out.carried = Carried::beside(&own, out.format);
        let (mut place_width, mut board_width, mut widths) = (0, 0, Vec::new());
        for row in rows {
            place_width = place_width.max(printable::line(&row.place()).chars().count());
            if let Ok(Ok(board)) = row.submission.as_ref().map(Submission::board) {
                board_width = board_width.max(board.to_string().len());
            }
            let placed = out.carried.placed(row.others());
            widths.resize(out.carried.columns().len(), 0);
            for (column, field) in placed {
                widths[column] = widths[column].max(brief(field).chars().count());
            }
        }
        out.carried.close();
        let shown = widths
            .into_iter()
            .enumerate()
            .filter(|&(_, width)| width > 0);
        Sheet {
            style,
            shown: shown.collect(),
            place_width,
            board_width,
            goal: None,
        }
    }

    pub fn print(&mut self, context: &mut Context, row: &Row, marked: &Marked<'_>) -> Result {
        let out = &mut context.out;
        if out.format == Format::Plain {
            return Ok(writeln!(out, "{}", marked.grade.verdict)?);
        }
        row.check_encoding()?;
        if out.format == Format::Text {
            self.text(out, row, marked)?;
            return Ok(marked.print_review(out, self.style)?);
        }
        out.others = row.others().cloned();
        marked.print_record(out, &marked.record(self.style, Some(&row.file), row.line()))?;
        match out
            .carried
            .take_complaint()
            .filter(|_| out.format == Format::Csv)
        {
            Some(complaint) => {
                context.warn(Status::Error, format_args!("{}: {complaint}", row.place()))
            }
            None => Ok(()),
        }
    }

    fn text(&mut self, out: &mut Output, row: &Row, marked: &Marked<'_>) -> Result {
        if let Some(goal) = marked.goal.as_ref().filter(|_| marked.goal != self.goal) {
            writeln!(out, "goal {}", goal_text(goal))?;
            self.goal = Some(goal.clone());
        }
        write!(
            out,
            "{:1$}  ",
            printable::line(&row.place()),
            self.place_width
        )?;
        let placed = out.carried.placed(row.others());
        for &(column, width) in &self.shown {
            let at = placed.binary_search_by_key(&column, |field| field.0);
            write!(out, "{:width$}  ", brief(at.map_or("", |at| placed[at].1)))?;
        }
        let board = marked.board.map_or_else(|| "?".into(), ToString::to_string);
        let (verdict, detail) = (marked.grade.verdict, marked.detail(self.style));
        Ok(writeln!(
            out,
            "{board:0$}  {verdict:10}  {1}",
            self.board_width,
            printable::line(&detail)
        )?)
    }
}

/// A field for one narrow column, with nothing that a terminal would act on.
fn brief(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    if field.len() <= WIDEST && !field.contains(char::is_control) {
        return field.into();
    }
    let printable = field.chars().map(|c| if c.is_control() { ' ' } else { c });
    match field.chars().nth(WIDEST) {
        Some(_) => printable.take(WIDEST - 1).chain(['…']).collect(),
        None => printable.collect(),
    }
}
