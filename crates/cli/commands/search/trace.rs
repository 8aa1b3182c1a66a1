//! The expansions of a search, printed as they happen.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;
use tilebase::Board;
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Algorithm, Node};

use crate::output::{Format, Output, Value};

const COLUMNS: [&str; 6] = ["expansion", "g", "h", "f", "bound", "backward"];

pub fn columns(algorithm: Algorithm) -> &'static [&'static str] {
    &COLUMNS[..COLUMNS.len() - usize::from(algorithm != Algorithm::Bidirectional)]
}

pub struct Trace<'a> {
    out: &'a mut Output,
    columns: &'static [&'static str],
    goal: &'a Board,
    style: MoveStyle,
    /// The width of h and of f in text.
    width: usize,
    has_begun: bool,
    last_bound: Option<f64>,
    written: io::Result<()>,
}

impl<'a> Trace<'a> {
    /// `is_whole` promises that no h or f has a fraction.
    pub fn new(
        out: &'a mut Output,
        algorithm: Algorithm,
        goal: &'a Board,
        style: MoveStyle,
        is_whole: bool,
    ) -> Trace<'a> {
        Trace {
            out,
            columns: columns(algorithm),
            goal,
            style,
            width: if is_whole { 4 } else { 7 },
            has_begun: false,
            last_bound: None,
            written: Ok(()),
        }
    }

    /// Stops the search if the output fails.
    pub fn print(&mut self, node: &Node) -> ControlFlow<()> {
        self.written = match self.out.format {
            Format::Text => self.text(node),
            Format::Plain => {
                let (h, f) = (number(node.h), number(node.f));
                writeln!(self.out, "{} {h} {f} {}{}", node.g, node.board, side(node))
            }
            Format::Json | Format::Csv => self.record(node),
        };
        match self.written {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.written?;
        if self.has_begun {
            writeln!(self.out)?;
        }
        Ok(())
    }

    fn text(&mut self, node: &Node) -> io::Result<()> {
        let (out, width) = (&mut *self.out, self.width);
        if !std::mem::replace(&mut self.has_begun, true) {
            writeln!(
                out,
                "\n{:>6} {:>4} {:>width$} {:>width$}  board",
                "#", "g", "h", "f"
            )?;
        }
        let short = |value: f64| match number(value) {
            whole if whole.is_i64() => whole.to_string(),
            _ if value.abs() < 1e6 => format!("{value:.3}"),
            _ => format!("{value:.1e}"),
        };
        if let Some(bound) = node.bound.filter(|_| node.bound != self.last_bound) {
            self.last_bound = node.bound;
            writeln!(out, "bound {}", short(bound))?;
        }
        let (count, g, h, f) = (
            node.number.unwrap_or(0),
            node.g,
            short(node.h),
            short(node.f),
        );
        writeln!(
            out,
            "{count:>6} {g:>4} {h:>width$} {f:>width$}  {}{}",
            node.board,
            side(node)
        )
    }

    fn record(&mut self, node: &Node) -> io::Result<()> {
        let (h, f, bound) = (number(node.h), number(node.f), node.bound.map(number));
        let values = [
            node.number.map_or(Value::Null, Value::count),
            Value::count(node.g),
            Value::Json(&h),
            Value::Json(&f),
            bound.as_ref().map_or(Value::Null, Value::Json),
            Value::Bool(node.is_backward),
        ];
        let mut fields = Vec::with_capacity(COLUMNS.len() + 5);
        fields.extend([
            ("board", Value::Board(&node.board)),
            ("goal", Value::Board(self.goal)),
        ]);
        fields.extend(self.columns.iter().copied().zip(values));
        if self.out.format == Format::Csv {
            return self.out.record(&fields);
        }
        let parent = node.parent_board();
        let named = |(parent, step): (&Board, _)| format_moves(parent, &[step], self.style);
        let step = parent.as_ref().zip(node.step.map(Into::into)).map(named);
        fields.extend([
            ("parent", parent.as_ref().map_or(Value::Null, Value::Board)),
            (
                "parent_expansion",
                node.parent.map_or(Value::Null, Value::count),
            ),
            ("move", step.as_deref().map_or(Value::Null, Value::Str)),
        ]);
        self.out.record(&fields)
    }
}

/// A whole number has no decimal point.
fn number(value: f64) -> serde_json::Value {
    match value as i32 {
        whole if f64::from(whole) == value => json!(whole),
        _ => json!(value),
    }
}

fn side(node: &Node) -> &'static str {
    if node.is_backward { " backward" } else { "" }
}
