//! Standard output, and records in the formats for programs.

pub mod bulk;
pub mod carried;
pub mod no_answer;
pub mod picture;
pub mod preview;
pub mod printable;
pub mod progress;
pub mod values;
pub mod wording;

use std::fmt::Display;
use std::io::{self, IsTerminal, StdoutLock, Write};

use clap::ValueEnum;
use tilebase::{Board, Target};
use tilebase_notation::OtherFields;
use tilebase_solver::records::{Field, Record, Shown, Value};

use self::carried::Carried;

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

impl Format {
    pub fn is_for_records(self) -> bool {
        matches!(self, Format::Json | Format::Csv)
    }

    /// Whether this format may show a field.
    pub fn has(self, field: &Field) -> bool {
        match field.shown {
            Shown::Always => true,
            Shown::InJson | Shown::WhereSet => self == Format::Json,
            Shown::InBindings => false,
        }
    }
}

/// The fields that start the record of an answer.
pub fn question(board: Value, goal: Value) -> [Field; 2] {
    let field = |name, value| Field {
        name,
        value,
        shown: Shown::Always,
    };
    [field("board", board), field("goal", goal)]
}

/// Buffered standard output.
pub struct Output {
    pub format: Format,
    stdout: StdoutLock<'static>,
    buffer: Vec<u8>,
    /// Whether the CSV header, or a paragraph of text, has been written.
    started: bool,
    /// Whether a byte-order mark is to come before the first byte.
    owes_bom: bool,
    /// The input's other fields come first in each record.
    pub carried: Carried,
    /// Those of the board that is being answered.
    pub others: Option<OtherFields>,
    /// These fields come last in each record.
    pub appended: Record,
}

impl Output {
    pub fn new(format: Format, has_bom: bool) -> Output {
        Output {
            format,
            stdout: io::stdout().lock(),
            buffer: Vec::new(),
            started: false,
            owes_bom: has_bom,
            carried: Carried::default(),
            others: None,
            appended: Record::new(),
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
    pub fn record(&mut self, record: &Record) -> io::Result<()> {
        self.record_after(&[], record)
    }

    /// Writes the record of an answer for `board`.
    pub fn answer(&mut self, board: &Board, goal: &Target, record: &Record) -> io::Result<()> {
        // A row needs no names once the header is out, so the boards need not be copied into fields.
        let (Format::Csv, true, Ok(goal)) = (self.format, self.started, goal.look()) else {
            return self.record_after(&question(board.into(), goal.into()), record);
        };
        self.carried.write(self.others.as_ref(), &mut self.buffer);
        for board in [board, goal] {
            values::board_cell(board, &mut self.buffer);
            self.buffer.push(b',');
        }
        self.end_row(record)
    }

    /// Writes the carried fields of the current row, then those of `start`, and then `record`.
    pub fn record_after(&mut self, start: &[Field], record: &Record) -> io::Result<()> {
        let (format, out) = (self.format, &mut self.buffer);
        let fields = (start.iter().chain(&record.0).chain(&self.appended.0))
            .filter(|field| format.has(field));
        if format != Format::Csv {
            object(&mut self.carried, self.others.as_ref(), fields, out)?;
            return self.spill();
        }
        if !std::mem::replace(&mut self.started, true) {
            // The row's own names are known before the header closes the columns.
            self.carried.placed(self.others.as_ref());
            header(&mut self.carried, fields.map(|field| field.name), out);
        }
        self.carried.write(self.others.as_ref(), out);
        values::cells(start, out);
        self.end_row(record)
    }

    fn end_row(&mut self, record: &Record) -> io::Result<()> {
        values::cells(&record.0, &mut self.buffer);
        values::cells(&self.appended.0, &mut self.buffer);
        end_line(&mut self.buffer);
        self.spill()
    }

    /// Lets `write` append whole lines to the buffer. In CSV they are rows with these columns.
    pub fn in_bulk(
        &mut self,
        columns: &[&str],
        write: impl FnOnce(&mut Vec<u8>),
    ) -> io::Result<()> {
        if self.format == Format::Csv && !std::mem::replace(&mut self.started, true) {
            header(&mut self.carried, columns.iter().copied(), &mut self.buffer);
        }
        write(&mut self.buffer);
        self.spill()
    }

    fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() < PIECE {
            Ok(())
        } else {
            self.flush()
        }
    }
}

fn object<'a>(
    carried: &mut Carried,
    others: Option<&OtherFields>,
    fields: impl Iterator<Item = &'a Field> + Clone,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let start = out.len();
    out.push(b'{');
    if let Some(others) = others {
        for ((name, _), json) in carried.names(others).iter().zip(others.jsons()) {
            // A field that only some records have may still have the same name.
            match fields.clone().any(|own| own.name == name) {
                true => serde_json::to_writer(&mut *out, &format!("input_{name}"))?,
                false => serde_json::to_writer(&mut *out, name)?,
            }
            write!(out, ":{json},")?;
        }
    }
    values::members(fields, out)?;
    printable::json(out, start);
    out.extend_from_slice(b"}\n");
    Ok(())
}

fn header<'a>(carried: &mut Carried, names: impl Iterator<Item = &'a str>, out: &mut Vec<u8>) {
    carried.close();
    let mut write = |name: &str| {
        printable::csv(name, out);
        out.push(b',');
    };
    carried.columns().iter().for_each(|name| write(name));
    names.for_each(write);
    end_line(out);
}

/// Puts a line end in place of the comma after the last cell.
fn end_line(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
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
        if std::mem::take(&mut self.owes_bom) {
            self.buffer.splice(..0, "\u{FEFF}".bytes());
        }
        // Standard output may share a terminal with the progress bar.
        progress::clear();
        let written = self.stdout.write_all(&self.buffer);
        self.buffer.clear();
        written.and_then(|()| self.stdout.flush())
    }
}
