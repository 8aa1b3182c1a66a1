//! What was found of an answer, in words and as a record.

use std::fmt::{self, Display};
use std::io::{self, Write};

use tilebase::{Board, Target};
use tilebase_notation::{MoveStyle, OtherFields};
use tilebase_solver::{Grade, Verdict};

use crate::output::{self, Format, Output, Value};
use crate::wording::{Standing, counted, heading};

pub const COLUMNS: [&str; 15] = [
    "board",
    "goal",
    "moves",
    "verdict",
    "distance",
    "lower_bound",
    "length",
    "extra",
    "first_wasted",
    "illegal_move",
    "other_convention",
    "other_goal",
    "detail",
    "file",
    "line",
];
/// The fields that JSON has where they apply.
pub const OCCASIONAL: [&str; 3] = ["upper_bound", "ends_at", "read"];
/// The last of the columns, which say where the row is.
const PLACE_COLUMNS: usize = 2;

/// The style that reads directions the other way.
pub fn other_style(style: MoveStyle) -> MoveStyle {
    match style {
        MoveStyle::Tile => MoveStyle::Blank,
        _ => MoveStyle::Tile,
    }
}

// One exists at a time, and nearly always holds a grade: a box would only add an allocation.
#[allow(clippy::large_enum_variant)]
pub enum Finding {
    Graded(Grade),
    /// The row has no board, goal or text to grade.
    Unreadable(String),
    /// The answer reaches the goal, but the search for a shorter one timed out.
    Undecided {
        lower_bound: u32,
        upper_bound: Option<u32>,
    },
}

impl Finding {
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Finding::Graded(grade) => Some(grade.verdict),
            Finding::Unreadable(_) => Some(Verdict::Unreadable),
            Finding::Undecided { .. } => None,
        }
    }

    /// The verdict, or `?`.
    pub fn word(&self) -> &dyn Display {
        match self {
            Finding::Graded(grade) => &grade.verdict,
            Finding::Unreadable(_) => &Verdict::Unreadable,
            Finding::Undecided { .. } => &"?",
        }
    }

    /// The fields that JSON has only where they apply.
    fn occasional(&self) -> Vec<output::Field<'_>> {
        let (upper_bound, grade) = match self {
            Finding::Graded(grade) => (grade.upper_bound, Some(grade)),
            Finding::Undecided { upper_bound, .. } => (*upper_bound, None),
            Finding::Unreadable(_) => (None, None),
        };
        let upper_bound = upper_bound.map(|length| ("upper_bound", Value::count(length)));
        let end = grade.and_then(|grade| Some(("ends_at", Value::Text(grade.ends_at.as_ref()?))));
        let read = grade.and_then(|grade| Some(("read", Value::Text(grade.read.as_ref()?))));
        upper_bound.into_iter().chain(end).chain(read).collect()
    }

    pub fn detail(&self, style: MoveStyle) -> impl Display {
        fmt::from_fn(move |f| match self {
            Finding::Graded(grade) => {
                grade.fmt(f)?;
                if grade.other_convention {
                    write!(f, " (--moves {})", other_style(style))?;
                }
                grade
                    .ends_at
                    .iter()
                    .try_for_each(|end| write!(f, "; it ends at {end}"))
            }
            Finding::Unreadable(cause) => f.write_str(cause),
            Finding::Undecided { lower_bound, .. } => write!(
                f,
                "it reaches the goal, but --timeout ended the search for a shorter way; any needs at least {}",
                counted(*lower_bound, "move")
            ),
        })
    }
}

/// An answer as far as it could be read, and what was found.
pub struct Marked<'a> {
    pub board: Option<Board>,
    pub goal: Option<Target>,
    pub moves: Option<&'a str>,
    pub finding: Finding,
}

impl<'a> Marked<'a> {
    pub fn unreadable(moves: Option<&'a str>, cause: impl Display) -> Marked<'a> {
        Marked {
            board: None,
            goal: None,
            moves,
            finding: Finding::Unreadable(cause.to_string()),
        }
    }

    /// Prints an answer that came from no file.
    pub fn print_alone(&self, out: &mut Output, style: MoveStyle) -> io::Result<()> {
        match (out.format, self.board.as_ref().zip(self.goal.as_ref())) {
            (Format::Text, Some((board, goal))) => {
                heading(out, board, goal, Standing::Given)?;
                out.line("verdict", self.finding.word())?;
                out.line("because", self.finding.detail(style))
            }
            (Format::Text | Format::Plain, _) => writeln!(out, "{}", self.finding.word()),
            (Format::Json | Format::Csv, _) => self.record(out, style, None, (None, None)),
        }
    }

    /// Prints the answer after the other fields of its row, and before its file and line.
    pub fn record(
        &self,
        out: &mut Output,
        style: MoveStyle,
        others: Option<&OtherFields>,
        (file, line): (Option<&str>, Option<u64>),
    ) -> io::Result<()> {
        let (verdict, detail) = (self.finding.verdict(), self.finding.detail(style));
        let (grade, lower_bound) = match &self.finding {
            Finding::Graded(grade) => (Some(grade), grade.lower_bound),
            Finding::Undecided { lower_bound, .. } => (None, Some(*lower_bound)),
            Finding::Unreadable(_) => (None, None),
        };
        let count =
            |of: fn(&Grade) -> Option<usize>| grade.and_then(of).map_or(Value::Null, Value::count);
        let values = [
            self.board.as_ref().map_or(Value::Null, Value::Board),
            self.goal.as_ref().map_or(Value::Null, Value::goal),
            self.moves.map_or(Value::Null, Value::Str),
            Value::optional_text(verdict.as_ref()),
            (grade.filter(|_| lower_bound.is_none() && verdict != Some(Verdict::Unreadable)))
                .map_or(Value::Null, |grade| Value::distance(grade.distance)),
            lower_bound.map_or(Value::Null, Value::count),
            count(|grade| grade.length),
            count(|grade| grade.extra),
            count(|grade| grade.first_wasted),
            count(|grade| grade.illegal_move),
            Value::Bool(grade.is_some_and(|grade| grade.other_convention)),
            Value::optional_text(grade.and_then(|grade| grade.other_goal.as_ref())),
            Value::Text(&detail),
            file.map_or(Value::Null, Value::Str),
            line.map_or(Value::Null, Value::count),
        ];
        let own: [_; COLUMNS.len()] = std::array::from_fn(|at| (COLUMNS[at], values[at]));
        let (found, place) = own.split_at(own.len() - PLACE_COLUMNS);
        match out.format {
            Format::Json => {
                out.record_beside(others, &[found, &self.finding.occasional(), place].concat())
            }
            _ => out.record_beside(others, &own),
        }
    }
}
