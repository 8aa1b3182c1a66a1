//! The expansions of a search, printed as they happen.

use std::io::{self, Write};
use std::ops::ControlFlow;

use tilebase::Target;
use tilebase_notation::MoveStyle;
use tilebase_solver::records::{self, Record, Value};
use tilebase_solver::{Algorithm, Node};

use crate::commands::answering::any_board;
use crate::output::{Format, Output, values};

/// The fields of a record, all null.
pub fn blank(algorithm: Algorithm) -> Record {
    record(&Node::root(any_board()), algorithm, MoveStyle::default()).blank()
}

fn record(node: &Node, algorithm: Algorithm, style: MoveStyle) -> Record {
    match algorithm {
        Algorithm::Bidirectional => records::node(node, style),
        _ => records::node(node, style).without(&["backward"]),
    }
}

pub struct Trace<'a> {
    out: &'a mut Output,
    algorithm: Algorithm,
    goal: &'a Target,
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
        goal: &'a Target,
        style: MoveStyle,
        is_whole: bool,
    ) -> Trace<'a> {
        Trace {
            out,
            algorithm,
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
            Format::Json | Format::Csv => self.out.answer(
                &node.board,
                self.goal,
                &record(node, self.algorithm, self.style),
            ),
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
        let short = |value: f64| match value {
            _ if f64::from(value as i32) == value => number(value),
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
}

/// A whole number has no decimal point.
fn number(value: f64) -> String {
    values::bare(&Value::Number(value))
}

fn side(node: &Node) -> &'static str {
    if node.is_backward { " backward" } else { "" }
}
