//! Standard output, and records in the formats for programs.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use clap::ValueEnum;

use crate::progress;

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
    /// A string. In CSV it cannot become a formula.
    Text(&'a dyn Display),
    /// Any JSON. In CSV a list is its items parted by `;`.
    Json(&'a serde_json::Value),
    /// A field of the input, passed through. In JSON it keeps its type and its digits.
    Passed(&'a tilebase_notation::Field),
}

impl<'a> Value<'a> {
    /// A count or a size. None comes near the limit of an `i64`.
    pub fn count(count: impl TryInto<i64>) -> Value<'a> {
        Value::Int(count.try_into().unwrap_or(i64::MAX))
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

/// Standard output, which may share a terminal with the progress bar.
struct Screen(StdoutLock<'static>);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Buffered standard output.
pub struct Output {
    pub format: Format,
    stdout: BufWriter<Screen>,
    /// Whether the CSV header, or a paragraph of text, has been written.
    started: bool,
    scratch: String,
}

impl Output {
    pub fn new(format: Format) -> Output {
        Output {
            format,
            stdout: BufWriter::with_capacity(1 << 16, Screen(io::stdout().lock())),
            started: false,
            scratch: String::new(),
        }
    }

    /// Whether colour is wanted: on a terminal, unless `NO_COLOR` is set. A Windows console shows
    /// escapes as text until it is told otherwise.
    pub fn has_colour(&self) -> bool {
        io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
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
        writeln!(self, "{label:<10} {text}")
    }

    /// Writes a record as CSV if that is the format, and else as JSON. The first one names the
    /// columns of the CSV, so all must have the same fields.
    pub fn record(&mut self, fields: &[Field<'_>]) -> io::Result<()> {
        if self.format != Format::Csv {
            return self.object(fields);
        }
        if !std::mem::replace(&mut self.started, true) {
            self.row(fields.iter().map(|(name, _)| Value::Text(name)))?;
        }
        self.row(fields.iter().map(|&(_, value)| value))
    }

    fn object(&mut self, fields: &[Field<'_>]) -> io::Result<()> {
        let out = &mut self.stdout;
        out.write_all(b"{")?;
        for (position, (name, value)) in fields.iter().enumerate() {
            out.write_all(if position == 0 { b"" } else { b"," })?;
            serde_json::to_writer(&mut *out, name)?;
            out.write_all(b":")?;
            match value {
                Value::Null => out.write_all(b"null")?,
                Value::Bool(value) => serde_json::to_writer(&mut *out, value)?,
                Value::Int(value) => serde_json::to_writer(&mut *out, value)?,
                Value::Text(value) => {
                    serde_json::to_writer(&mut *out, printed(&mut self.scratch, value))?
                }
                Value::Json(value) => serde_json::to_writer(&mut *out, value)?,
                Value::Passed(field) => out.write_all(field.json().as_bytes())?,
            }
        }
        out.write_all(b"}\n")
    }

    fn row<'a>(&mut self, values: impl Iterator<Item = Value<'a>>) -> io::Result<()> {
        for (position, value) in values.enumerate() {
            self.write_all(if position == 0 { b"" } else { b"," })?;
            match value {
                Value::Null | Value::Json(serde_json::Value::Null) => {}
                Value::Bool(value) => write!(self, "{value}")?,
                Value::Int(value) => write!(self, "{value}")?,
                Value::Text(value) => self.cell(value)?,
                Value::Passed(field) => self.cell(&field.text())?,
                Value::Json(serde_json::Value::Number(value)) => write!(self, "{value}")?,
                Value::Json(value) => self.cell(&flattened(value))?,
            }
        }
        self.write_all(b"\n")
    }

    /// A spreadsheet runs a cell that starts like a formula, even in quotes; after an apostrophe it
    /// is text. A plain negative number is harmless and stays a number.
    fn cell(&mut self, text: &dyn Display) -> io::Result<()> {
        let text = printed(&mut self.scratch, text);
        let is_number = text.strip_prefix('-').is_some_and(|rest| {
            rest.bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.')
        });
        let is_formula =
            text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
        let guard = if is_formula && !is_number { "'" } else { "" };
        if text
            .bytes()
            .any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\n' | b'\r'))
        {
            write!(self.stdout, "\"{guard}{}\"", text.replace('"', "\"\""))
        } else {
            self.stdout.write_all(guard.as_bytes())?;
            self.stdout.write_all(text.as_bytes())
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
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stdout.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
