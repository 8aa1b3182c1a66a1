//! Standard output, and records in the formats for programs.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, StdoutLock, Write};

use clap::ValueEnum;
use tilebase::{Board, Target};
use tilebase_notation::OtherFields;

use crate::carried::Carried;
use crate::{printable, progress, spelling};

/// Output goes out in pieces of this size, and whenever the input may pause.
const PIECE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Plain,
    Json,
    Csv,
}

/// A field of a record.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// `null` in JSON, an empty cell in CSV.
    Null,
    Bool(bool),
    Int(i64),
    Board(&'a Board),
    /// A string. In CSV it cannot become a formula.
    Str(&'a str),
    /// The same, for anything that prints.
    Text(&'a dyn Display),
    /// Any JSON. In CSV a list is its items parted by `;`.
    Json(&'a serde_json::Value),
}

impl<'a> Value<'a> {
    /// A count or a size. None comes near the limit of an `i64`.
    pub fn count(count: impl TryInto<i64>) -> Value<'a> {
        Value::Int(count.try_into().unwrap_or(i64::MAX))
    }

    pub fn goal(goal: &'a Target) -> Value<'a> {
        match goal.is_partial() {
            true => Value::Text(goal),
            false => Value::Board(goal.example()),
        }
    }

    /// A distance, where unsolvable is -1.
    pub fn distance(distance: Option<u32>) -> Value<'a> {
        Value::Int(distance.map_or(-1, i64::from))
    }

    pub fn optional_text(text: Option<&'a impl Display>) -> Value<'a> {
        text.map_or(Value::Null, |text| Value::Text(text))
    }
}

pub type Field<'a> = (&'a str, Value<'a>);

/// Buffered standard output.
pub struct Output {
    pub format: Format,
    stdout: StdoutLock<'static>,
    buffer: Vec<u8>,
    /// Whether the CSV header, or a paragraph of text, has been written.
    started: bool,
    scratch: String,
    /// The input's other fields come first in each record.
    pub carried: Carried,
    /// Those of the board that is being answered.
    pub others: Option<OtherFields>,
}

impl Output {
    pub fn new(format: Format) -> Output {
        Output {
            format,
            stdout: io::stdout().lock(),
            buffer: Vec::new(),
            started: false,
            scratch: String::new(),
            carried: Carried::new(Vec::new()),
            others: None,
        }
    }

    /// Whether colour is wanted: on a terminal that has it, unless `NO_COLOR` is set. A Windows
    /// console shows escapes as text until it is told otherwise.
    pub fn has_colour(&self) -> bool {
        io::stdout().is_terminal()
            && !anstyle_query::no_color()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
            && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
    }

    /// The columns that drawings may fill.
    pub fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
    }

    /// Starts a paragraph of text, with an empty line unless it is the first.
    pub fn paragraph(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.started, true) {
            writeln!(self)
        } else {
            Ok(())
        }
    }

    /// A line of text with a label before it.
    pub fn line(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        writeln!(self, "{label:<10} {}", printable::line(&text.to_string()))
    }

    /// Writes a record as CSV if that is the format, and else as JSON. The first one names the
    /// columns of the CSV, so all must have the same fields.
    pub fn record(&mut self, fields: &[Field<'_>]) -> io::Result<()> {
        let others = self.others.take();
        let written = self.record_beside(others.as_ref(), fields);
        self.others = others;
        written
    }

    /// Writes a record that starts with `others`.
    pub fn record_beside(
        &mut self,
        others: Option<&OtherFields>,
        fields: &[Field<'_>],
    ) -> io::Result<()> {
        match self.format {
            Format::Csv => self.row(others, fields),
            _ => self.object(others, fields)?,
        }
        self.spill()
    }

    /// Lets `write` append whole lines to the buffer. In CSV they are rows with these columns.
    pub fn in_bulk(
        &mut self,
        columns: &[&str],
        write: impl FnOnce(&mut Vec<u8>),
    ) -> io::Result<()> {
        if self.format == Format::Csv {
            self.header(columns.iter().copied());
        }
        write(&mut self.buffer);
        self.spill()
    }

    fn header<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        if !std::mem::replace(&mut self.started, true) {
            self.carried.close();
            let mut name = |name: &str| {
                printable::csv(name, &mut self.buffer);
                self.buffer.push(b',');
            };
            self.carried
                .columns()
                .iter()
                .for_each(|carried| name(carried));
            names.for_each(name);
            self.end_record(b"\n");
        }
    }

    /// Puts `end` in place of the comma after the last field.
    fn end_record(&mut self, end: &[u8]) {
        self.buffer.pop();
        self.buffer.extend_from_slice(end);
    }

    fn object(&mut self, others: Option<&OtherFields>, fields: &[Field<'_>]) -> io::Result<()> {
        let (start, out) = (self.buffer.len(), &mut self.buffer);
        out.push(b'{');
        if let Some(others) = others {
            for ((name, _), json) in self.carried.names(others).iter().zip(others.jsons()) {
                // A field that only some records have may still have the same name.
                match fields.iter().any(|own| own.0 == name) {
                    true => serde_json::to_writer(&mut *out, &format!("input_{name}"))?,
                    false => serde_json::to_writer(&mut *out, name)?,
                }
                write!(out, ":{json},")?;
            }
        }
        for (name, value) in fields {
            serde_json::to_writer(&mut *out, name)?;
            out.push(b':');
            match value {
                Value::Null => out.extend_from_slice(b"null"),
                Value::Bool(value) => serde_json::to_writer(&mut *out, value)?,
                Value::Int(value) => spelling::number(*value, out),
                Value::Board(board) => {
                    out.push(b'"');
                    spelling::board(board.shape(), board.cells(), out);
                    out.push(b'"');
                }
                Value::Str(value) => serde_json::to_writer(&mut *out, value)?,
                Value::Text(value) => {
                    serde_json::to_writer(&mut *out, printed(&mut self.scratch, value))?
                }
                Value::Json(value) => serde_json::to_writer(&mut *out, value)?,
            }
            out.push(b',');
        }
        printable::json(out, start);
        self.end_record(b"}\n");
        Ok(())
    }

    fn row(&mut self, others: Option<&OtherFields>, fields: &[Field<'_>]) {
        let placed = self.carried.placed(others);
        self.header(fields.iter().map(|field| field.0));
        let (out, mut done) = (&mut self.buffer, 0);
        for (column, field) in placed {
            out.resize(out.len() + column - done, b',');
            printable::csv(field, out);
            done = column;
        }
        out.resize(out.len() + self.carried.columns().len() - done, b',');
        for (_, value) in fields {
            match value {
                Value::Null | Value::Json(serde_json::Value::Null) => {}
                Value::Bool(value) => {
                    out.extend_from_slice(if *value { b"true" } else { b"false" })
                }
                Value::Int(value) => spelling::number(*value, out),
                Value::Board(board) => spelling::board(board.shape(), board.cells(), out),
                Value::Str(value) => printable::csv(value, out),
                Value::Text(value) => printable::csv(printed(&mut self.scratch, value), out),
                Value::Json(serde_json::Value::Number(value)) => {
                    out.extend(value.to_string().bytes())
                }
                Value::Json(value) => printable::csv(&flattened(value), out),
            }
            out.push(b',');
        }
        self.end_record(b"\n");
    }

    fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() < PIECE {
            Ok(())
        } else {
            self.flush()
        }
    }
}

fn printed<'a>(scratch: &'a mut String, value: &dyn Display) -> &'a str {
    scratch.clear();
    let _ = write!(scratch, "{value}");
    scratch
}

fn flattened(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(items) => {
            items.iter().map(flattened).collect::<Vec<_>>().join(";")
        }
        other => other.to_string(),
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        self.spill().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        // Standard output may share a terminal with the progress bar.
        progress::clear();
        let written = self.stdout.write_all(&self.buffer);
        self.buffer.clear();
        written.and_then(|()| self.stdout.flush())
    }
}
