//! The result of one search, in each format.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use tilebase::{Board, Target};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::records::{self, Record, Value};
use tilebase_solver::{Algorithm, Attempt, Heuristic};

use super::Args;
use crate::commands::answering::any_board;
use crate::failure::Status;
use crate::output::wording::{counted, legend};
use crate::output::{Format, Output};

/// Depth-first search finds solutions of many thousands of moves, which text cuts short.
const MOST_MOVES_SHOWN: usize = 1000;

/// The fields of a record, all null.
pub fn blank(args: &Args) -> Record {
    let record = records::attempt(
        &any_board(),
        &Attempt::default(),
        None,
        MoveStyle::default(),
    );
    with_length(record, args).blank()
}

/// Only a search that need not be optimal has the length of its solution.
fn with_length(record: Record, args: &Args) -> Record {
    match args.has_length() {
        true => record.with("weight", args.weight),
        false => record.without(&["length", "optimal"]),
    }
}

/// One search of one board.
pub struct Report<'a> {
    pub args: &'a Args,
    pub board: &'a Board,
    pub goal: &'a Target,
    pub style: MoveStyle,
    /// The program, if that was the heuristic.
    pub command: Option<&'a str>,
    pub attempt: Attempt,
    pub range: Option<RangeInclusive<u64>>,
}

impl Report<'_> {
    /// `index` counts the board's searches, from 0.
    pub fn print(&self, out: &mut Output, index: usize) -> io::Result<()> {
        match out.format {
            Format::Text if self.args.compare => self.table_row(out, index),
            Format::Text => self.text(out),
            Format::Plain => self.plain(out),
            // A CSV file has one set of columns, which the expansions have taken.
            Format::Csv if self.args.trace => Ok(()),
            Format::Json | Format::Csv => self.record(out),
        }
    }

    /// What goes to standard error. Text says for itself when a solution is too long.
    pub fn warning(&self, is_text: bool) -> Option<(Status, String)> {
        let (board, name, attempt) = (self.board, || self.name(), &self.attempt);
        match (attempt.length(), attempt.bounds?.lower) {
            (None, lower_bound) => Some((
                Status::Negative,
                format!(
                    "{board}: {} stopped at {}; a solution needs at least {}",
                    name(),
                    match attempt.timed_out {
                        true => "--timeout".to_owned(),
                        false => format!("--max-nodes {}", attempt.generated),
                    },
                    counted(lower_bound, "move")
                ),
            )),
            _ if is_text || !self.is_misled() => None,
            _ => Some((
                Status::Answered,
                format!("{board}: {} found {}", name(), self.length()?),
            )),
        }
    }

    /// Whether the solution shows that the user's heuristic is at fault.
    fn is_misled(&self) -> bool {
        let is_hasty = self.attempt.algorithm == Algorithm::Greedy
            || self.args.weight.is_some_and(|weight| weight > 1.0);
        self.command.is_some() && !is_hasty && self.attempt.is_optimal() == Some(false)
    }

    fn heuristic(&self) -> Option<&str> {
        self.command.or(self.attempt.heuristic.map(Heuristic::name))
    }

    /// One word, for a column.
    fn short_heuristic(&self) -> &'static str {
        let other = self.command.map_or("-", |_| "command");
        self.attempt.heuristic.map_or(other, Heuristic::name)
    }

    fn name(&self) -> String {
        let heuristic = self.heuristic().map(|name| format!(" with {name}"));
        let weight = self.args.weight.map(|weight| format!(", weight {weight}"));
        let parts = [Some(self.attempt.algorithm.to_string()), heuristic, weight];
        parts.into_iter().flatten().collect()
    }

    /// The length of the solution, and what is known of it.
    fn length(&self) -> Option<String> {
        let attempt = &self.attempt;
        let (length, shortest) = (attempt.length()?, attempt.bounds?.upper?);
        let verdict = match (attempt.is_optimal(), attempt.distance()) {
            (Some(true), _) => "which is optimal".to_owned(),
            (_, Some(distance)) => format!("{} longer than the distance", length - distance),
            (Some(false), None) => {
                format!("at least {} longer than the distance", length - shortest)
            }
            (None, None) => "which may not be optimal".to_owned(),
        };
        Some(format!("{}, {verdict}", counted(length, "move")))
    }

    /// The distance in a column, where `unknown` words a lower bound.
    fn distance(&self, unknown: impl Fn(u32) -> String) -> String {
        match (self.attempt.distance(), self.attempt.bounds) {
            (Some(distance), _) => distance.to_string(),
            (None, Some(bounds)) => unknown(bounds.lower),
            (None, None) => "-1".into(),
        }
    }

    fn moves(&self) -> Option<String> {
        let solution = self.attempt.solution.as_ref()?;
        Some(format_moves(self.board, solution, self.style))
    }

    fn time(&self) -> String {
        match self.attempt.time.as_secs_f64() {
            seconds @ 1.0.. => format!("{seconds:.2} s"),
            seconds => format!("{:.3} ms", seconds * 1e3),
        }
    }

    fn range(&self) -> Option<String> {
        self.range
            .as_ref()
            .map(|range| match (range.start(), range.end()) {
                (fewest, most) if fewest == most => format!("exactly {most}"),
                (fewest, most) => format!("{fewest} to {most}"),
            })
    }

    fn text(&self, out: &mut Output) -> io::Result<()> {
        let attempt = &self.attempt;
        out.line("search", self.name())?;
        if let Some(length) = self.length().filter(|_| self.args.has_length()) {
            out.line("length", length)?;
        }
        let lower_bound = attempt.bounds.map_or(0, |bounds| bounds.lower);
        let distance = match (
            attempt.distance(),
            attempt.bounds.and_then(|bounds| bounds.upper),
        ) {
            (Some(distance), _) => counted(distance, "move"),
            (None, Some(upper_bound)) => format!("unknown: from {lower_bound} to {upper_bound}"),
            (None, None) => {
                format!("unknown: the search reached its limit, and proved at least {lower_bound}")
            }
        };
        out.line("distance", distance)?;
        if self.is_misled() {
            out.line(
                "note",
                "so h overestimates somewhere, or is negative at the goal: audit shows which",
            )?;
        }
        if let Some(solution) = attempt.solution.as_ref().filter(|moves| !moves.is_empty()) {
            let (shown, rest) = match solution.len() {
                ..=MOST_MOVES_SHOWN => (&solution[..], ""),
                _ => (&solution[..40], "... (--format plain has them all)"),
            };
            let moves = format_moves(self.board, shown, self.style);
            out.line(
                "moves",
                format_args!("{moves}{rest} ({})", legend(self.style)),
            )?;
        }
        let range = (self.range()).map(|range| format!(" (any correct A*: {range})"));
        out.line(
            "expanded",
            format_args!("{}{}", attempt.expanded, range.unwrap_or_default()),
        )?;
        out.line("generated", attempt.generated)?;
        out.line(
            "frontier",
            format_args!("{} at its largest", attempt.max_frontier),
        )?;
        out.line("time", self.time())
    }

    /// The length in a column.
    fn short_length(&self) -> String {
        match (self.attempt.length(), self.attempt.bounds) {
            (Some(length), _) => length.to_string(),
            (None, Some(_)) => "?".into(),
            (None, None) => "-1".into(),
        }
    }

    fn table_row(&self, out: &mut Output, index: usize) -> io::Result<()> {
        let attempt = &self.attempt;
        // A negative width aligns to the left.
        let mut cells = vec![
            (
                "algorithm",
                if self.args.all { -13 } else { -9i8 },
                attempt.algorithm.to_string(),
            ),
            ("heuristic", -15, self.short_heuristic().to_owned()),
            ("distance", 8, self.distance(|bound| format!(">= {bound}"))),
            ("expanded", 8, attempt.expanded.to_string()),
            ("generated", 9, attempt.generated.to_string()),
            ("frontier", 8, attempt.max_frontier.to_string()),
            ("time", 10, self.time()),
            ("any correct A*", -1, self.range().unwrap_or_default()),
        ];
        if self.args.has_length() {
            cells.insert(3, ("length", 6, self.short_length()));
        }
        let line = |is_header: bool| {
            let padded = cells.iter().map(|(name, width, value)| {
                let text = if is_header { name } else { value.as_str() };
                match (*width < 0, usize::from(width.unsigned_abs())) {
                    (true, width) => format!("{text:<width$}  "),
                    (false, width) => format!("{text:>width$}  "),
                }
            });
            padded.collect::<String>().trim_end().to_owned()
        };
        if index == 0 {
            writeln!(out, "\n{}", line(true))?;
        }
        writeln!(out, "{}", line(false))
    }

    fn plain(&self, out: &mut Output) -> io::Result<()> {
        let attempt = &self.attempt;
        if self.args.compare {
            write!(out, "{} {} ", attempt.algorithm, self.short_heuristic())?;
        }
        write!(
            out,
            "{} {} {} {}",
            self.distance(|_| "?".into()),
            attempt.expanded,
            attempt.generated,
            attempt.max_frontier
        )?;
        if self.args.has_length() {
            write!(out, " {}", self.short_length())?;
        }
        match self.moves().filter(|moves| !moves.is_empty()) {
            Some(moves) => writeln!(out, " {moves}"),
            None => writeln!(out),
        }
    }

    fn record(&self, out: &mut Output) -> io::Result<()> {
        let mut record =
            records::attempt(self.board, &self.attempt, self.range.as_ref(), self.style);
        if self.attempt.distance().is_some() {
            record = record.replacing("lower_bound", Value::Null);
        }
        let record = record.replacing("heuristic", self.heuristic().into());
        out.answer(self.board, self.goal, &with_length(record, self.args))
    }
}
