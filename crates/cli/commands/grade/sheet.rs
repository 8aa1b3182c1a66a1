//! Printing verdicts beside the columns that came with the answers.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::rc::Rc;

use tilebase::Board;
use tilebase_notation::{Field, MoveStyle, Record};
use tilebase_solver::{Grade, Verdict};

use super::other_style;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::output::{self, Format, Output, Value};
use crate::wording::{counted, goal_text, heading};

const COLUMNS: [&str; 15] = [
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
/// The last of those, which say where the row is.
const PLACE_COLUMNS: usize = 2;
/// In text, a longer field is cut short.
const WIDEST: usize = 24;

/// A row of a file.
pub struct Entry {
    pub file: Rc<str>,
    pub record: std::result::Result<Record, tilebase_notation::Error>,
}

impl Entry {
    fn line(&self) -> Option<u64> {
        self.record
            .as_ref()
            .map_or_else(|error| error.line(), |record| Some(record.line()))
    }

    fn place(&self) -> String {
        match self.line() {
            Some(line) => format!("{}:{line}", self.file),
            None => self.file.to_string(),
        }
    }

    /// The fields to pass through. A name that is taken gets `input_` before it, so that a
    /// student's own `verdict` can neither be lost nor stand in for the real one.
    fn passed(&self) -> Vec<(String, &Field)> {
        let mut taken: HashSet<String> = HashSet::new();
        let fields = self.record.iter().flat_map(Record::other_fields);
        let named = fields.enumerate().map(|(position, field)| {
            let mut name = field.name().to_owned();
            if COLUMNS
                .iter()
                .any(|column| column.eq_ignore_ascii_case(&name))
            {
                name.insert_str(0, "input_");
            }
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", position + 1);
            }
            (name, field)
        });
        named.collect()
    }
}

pub enum Finding {
    Graded(Grade),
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

    fn word(&self) -> String {
        self.verdict()
            .map_or("?".into(), |verdict| verdict.to_string())
    }

    /// The fields that JSON has only where they apply.
    fn occasional(&self) -> Vec<output::Field<'_>> {
        let (upper_bound, end) = match self {
            Finding::Graded(grade) => (grade.upper_bound, grade.ends_at.as_ref()),
            Finding::Undecided { upper_bound, .. } => (*upper_bound, None),
            Finding::Unreadable(_) => (None, None),
        };
        let upper_bound = upper_bound.map(|length| ("upper_bound", Value::count(length)));
        let end = end.map(|end| ("ends_at", Value::Text(end)));
        upper_bound.into_iter().chain(end).collect()
    }

    fn detail(&self, style: MoveStyle) -> String {
        match self {
            Finding::Graded(grade) => {
                let other =
                    (grade.other_convention).then(|| format!(" (--moves {})", other_style(style)));
                let end = grade
                    .ends_at
                    .as_ref()
                    .map(|end| format!("; it ends at {end}"));
                format!(
                    "{grade}{}{}",
                    other.unwrap_or_default(),
                    end.unwrap_or_default()
                )
            }
            Finding::Unreadable(cause) => cause.clone(),
            Finding::Undecided { lower_bound, .. } => format!(
                "it reaches the goal, but --timeout ended the search for a shorter way; any needs at least {}",
                counted(*lower_bound, "move")
            ),
        }
    }
}

/// An answer as far as it could be read, and what was found.
pub struct Marked<'a> {
    pub board: Option<Board>,
    pub goal: Option<Board>,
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
                heading(out, board, goal)?;
                out.line("verdict", self.finding.word())?;
                out.line("because", self.finding.detail(style))
            }
            (Format::Text | Format::Plain, _) => writeln!(out, "{}", self.finding.word()),
            (Format::Json | Format::Csv, _) => self.record(out, style, Vec::new(), None),
        }
    }

    fn record(
        &self,
        out: &mut Output,
        style: MoveStyle,
        passed: Vec<output::Field<'_>>,
        entry: Option<&Entry>,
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
            Value::optional_text(self.board.as_ref()),
            Value::optional_text(self.goal.as_ref()),
            Value::optional_text(self.moves.as_ref()),
            Value::optional_text(verdict.as_ref()),
            (grade.filter(|_| lower_bound.is_none()))
                .map_or(Value::Null, |grade| Value::distance(grade.distance)),
            lower_bound.map_or(Value::Null, Value::count),
            count(|grade| grade.length),
            count(|grade| grade.extra),
            count(|grade| grade.first_wasted),
            count(|grade| grade.illegal_move),
            Value::Bool(grade.is_some_and(|grade| grade.other_convention)),
            Value::optional_text(grade.and_then(|grade| grade.other_goal.as_ref())),
            Value::Text(&detail),
            Value::optional_text(entry.map(|entry| &entry.file)),
            entry
                .and_then(Entry::line)
                .map_or(Value::Null, Value::count),
        ];
        let mut own: Vec<_> = COLUMNS.into_iter().zip(values).collect();
        if out.format == Format::Json {
            let place = own.len() - PLACE_COLUMNS;
            own.splice(place..place, self.finding.occasional());
        }
        // Only an occasional field can still have the name of one that is passed through.
        let is_taken = |name: &str| own.iter().any(|(own, _)| *own == name);
        let free = |&(name, _): &output::Field<'_>| {
            if is_taken(name) {
                format!("input_{name}")
            } else {
                name.to_owned()
            }
        };
        let names: Vec<String> = passed.iter().map(free).collect();
        let passed = names
            .iter()
            .zip(passed)
            .map(|(name, (_, value))| (&**name, value));
        let fields: Vec<_> = passed.chain(own).collect();
        out.record(&fields)
    }
}

/// The layout of the rows of files.
pub struct Sheet {
    style: MoveStyle,
    /// The names of the fields that are passed through, and their widths in text.
    passed: Vec<(String, usize)>,
    place_width: usize,
    board_width: usize,
    /// The goal that text output showed last.
    goal: Option<Board>,
    has_left_out: bool,
}

impl Sheet {
    /// A layout that fits these rows.
    pub fn new<'a>(entries: impl Iterator<Item = &'a Entry>, style: MoveStyle) -> Sheet {
        let mut sheet = Sheet {
            style,
            passed: Vec::new(),
            place_width: 0,
            board_width: 0,
            goal: None,
            has_left_out: false,
        };
        for entry in entries {
            sheet.place_width = sheet.place_width.max(entry.place().chars().count());
            if let Ok(Ok(board)) = entry.record.as_ref().map(Record::board) {
                sheet.board_width = sheet.board_width.max(board.to_string().len());
            }
            for (name, field) in entry.passed() {
                let width = brief(field.text()).chars().count();
                match sheet.passed.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, widest)) => *widest = width.max(*widest),
                    None => sheet.passed.push((name, width)),
                }
            }
        }
        sheet
    }

    pub fn print(&mut self, context: &mut Context, entry: &Entry, marked: &Marked<'_>) -> Result {
        let (out, passed) = (&mut context.out, entry.passed());
        let field = |wanted: &str| {
            passed
                .iter()
                .find(|(name, _)| name == wanted)
                .map(|&(_, field)| field)
        };
        match out.format {
            Format::Plain => writeln!(out, "{}", marked.finding.word())?,
            Format::Text => {
                if let Some(goal) = marked.goal.as_ref().filter(|_| marked.goal != self.goal) {
                    writeln!(out, "goal {}", goal_text(goal))?;
                    self.goal = Some(goal.clone());
                }
                write!(out, "{:1$}  ", entry.place(), self.place_width)?;
                for (name, width) in self.passed.iter().filter(|&&(_, width)| width > 0) {
                    write!(
                        out,
                        "{:width$}  ",
                        brief(field(name).map_or("", Field::text))
                    )?;
                }
                let board = marked.board.as_ref().map_or("?".into(), Board::to_string);
                let (word, detail) = (marked.finding.word(), marked.finding.detail(self.style));
                writeln!(out, "{board:0$}  {word:10}  {detail}", self.board_width)?;
            }
            Format::Json => {
                let fields = passed
                    .iter()
                    .map(|(name, field)| (&**name, Value::Passed(field)));
                marked.record(out, self.style, fields.collect(), Some(entry))?;
            }
            Format::Csv => {
                let fields = (self.passed.iter())
                    .map(|(name, _)| (&**name, field(name).map_or(Value::Null, Value::Passed)));
                marked.record(out, self.style, fields.collect(), Some(entry))?;
                let is_new = |name: &String| self.passed.iter().all(|(known, _)| known != name);
                if let Some((name, _)) = passed
                    .iter()
                    .find(|(name, _)| !self.has_left_out && is_new(name))
                {
                    self.has_left_out = true;
                    let place = entry.place();
                    let message = format!(
                        "{place}: {name:?} first appears too late for the CSV header, and is left out: use --format json"
                    );
                    context.warn(Status::Error, message)?;
                }
            }
        }
        Ok(())
    }
}

/// Text for one narrow column, with nothing that a terminal would act on.
fn brief(text: &str) -> String {
    let printable = text
        .trim()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    match printable.clone().nth(WIDEST) {
        Some(_) => printable.take(WIDEST - 1).chain(['…']).collect(),
        None => printable.collect(),
    }
}
