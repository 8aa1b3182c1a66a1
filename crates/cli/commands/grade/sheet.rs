//! The rows of files of answers, and how their verdicts are laid out.

use std::ffi::OsStr;
use std::io::Write;

use tilebase::Target;
use tilebase_notation::{MoveStyle, OtherFields, ReadOptions, Record, RecordReader};

use super::finding::{COLUMNS, Marked, OCCASIONAL};
use crate::carried::Carried;
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::output::{Format, Output};
use crate::source::open;
use crate::wording::goal_text;
use crate::{printable, spelling};

/// In text, a longer field is cut short.
const WIDEST: usize = 24;
/// That of `unfinished` and `unreadable`.
const VERDICT_WIDTH: usize = 10;

/// A row of a file.
pub struct Entry {
    file: &'static str,
    pub record: std::result::Result<Record, tilebase_notation::Error>,
    /// Whether the input may pause after it.
    pub is_last_for_now: bool,
}

impl Entry {
    fn line(&self) -> Option<u64> {
        self.record
            .as_ref()
            .map_or_else(|error| error.line(), |record| Some(record.line()))
    }

    pub fn others(&self) -> Option<&OtherFields> {
        self.record.as_ref().ok().map(Record::others)
    }

    fn place(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(printable::line(self.file).as_bytes());
        if let Some(line) = self.line() {
            text.push(b':');
            spelling::number(line as i64, text);
        }
    }
}

/// The rows of one input, among the warnings about it. Any other failure ends it.
pub fn entries(
    input: &OsStr,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Result<Entry>> + Send> {
    let (source, name) = match open(input) {
        Ok(opened) => opened,
        Err(failure) => return Box::new(std::iter::once(Err(failure))),
    };
    // A name for each argument, and no count that two threads would fight over.
    let file: &str = name.leak();
    let mut reader = RecordReader::new(source, file, options);
    let mut warnings = Vec::new().into_iter();
    let mut has_ended = false;
    Box::new(std::iter::from_fn(move || {
        loop {
            if warnings.len() == 0 {
                warnings = reader.take_warnings().into_iter();
            }
            if let Some(warning) = warnings.next() {
                return Some(Err(Failure::Message(Status::Answered, warning.to_string())));
            }
            match reader.next() {
                Some(Err(error)) if error.is_fatal() => return Some(Err(error.into())),
                Some(record) => {
                    let is_last_for_now = reader.may_wait();
                    return Some(Ok(Entry {
                        file,
                        record,
                        is_last_for_now,
                    }));
                }
                None if has_ended => return None,
                None => has_ended = true,
            }
        }
    }))
}

/// The layout of the rows of files.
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
        entries: impl Iterator<Item = &'a Entry>,
        style: MoveStyle,
        out: &mut Output,
    ) -> Sheet {
        out.carried = Carried::new(match out.format {
            Format::Json => [&COLUMNS[..], &OCCASIONAL].concat(),
            _ => COLUMNS.into(),
        });
        let (mut place_width, mut board_width, mut widths) = (0, 0, Vec::new());
        for entry in entries {
            place_width = place_width.max(width_of(|text| entry.place(text)));
            if let Ok(Ok(board)) = entry.record.as_ref().map(Record::board) {
                board_width = board_width.max(width_of(|text| {
                    spelling::board(board.shape(), board.cells(), text)
                }));
            }
            let placed = out.carried.placed(entry.others());
            widths.resize(out.carried.columns().len(), 0);
            for (column, field) in placed {
                widths[column] = widths[column].max(width_of(|text| brief(field, text)));
            }
        }
        out.carried.close();
        Sheet {
            style,
            shown: widths
                .into_iter()
                .enumerate()
                .filter(|&(_, width)| width > 0)
                .collect(),
            place_width,
            board_width,
            goal: None,
        }
    }

    pub fn print(&mut self, context: &mut Context, entry: &Entry, marked: &Marked<'_>) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Plain => writeln!(out, "{}", marked.finding.word())?,
            Format::Text => self.text(out, entry, marked)?,
            Format::Json | Format::Csv => {
                marked.record(
                    out,
                    self.style,
                    entry.others(),
                    (Some(entry.file), entry.line()),
                )?;
            }
        }
        match out
            .carried
            .take_complaint()
            .filter(|_| out.format == Format::Csv)
        {
            Some(complaint) => {
                let line = entry.line().unwrap_or(0);
                context.warn(
                    Status::Error,
                    format_args!("{}:{line}: {complaint}", entry.file),
                )
            }
            None => Ok(()),
        }
    }

    fn text(&mut self, out: &mut Output, entry: &Entry, marked: &Marked<'_>) -> Result {
        if let Some(goal) = marked.goal.as_ref().filter(|_| marked.goal != self.goal) {
            writeln!(out, "goal {}", goal_text(goal))?;
            self.goal = Some(goal.clone());
        }
        let placed = out.carried.placed(entry.others());
        Ok(out.in_bulk(&[], |text| {
            padded(self.place_width, text, |text| entry.place(text));
            for &(column, width) in &self.shown {
                let field = placed
                    .binary_search_by_key(&column, |field| field.0)
                    .map_or("", |at| placed[at].1);
                padded(width, text, |text| brief(field, text));
            }
            padded(self.board_width, text, |text| match &marked.board {
                Some(board) => spelling::board(board.shape(), board.cells(), text),
                None => text.push(b'?'),
            });
            padded(VERDICT_WIDTH, text, |text| {
                _ = write!(text, "{}", marked.finding.word())
            });
            let _ = writeln!(text, "{}", marked.finding.detail(self.style));
        })?)
    }
}

fn characters(text: &[u8]) -> usize {
    // Every byte of UTF-8 starts a character, except those that go on with one.
    text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

fn width_of(write: impl FnOnce(&mut Vec<u8>)) -> usize {
    let mut text = Vec::new();
    write(&mut text);
    characters(&text)
}

/// Appends a column of at least `width`, and the gap after it.
fn padded(width: usize, text: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = text.len();
    write(text);
    let spaces = width.saturating_sub(characters(&text[start..])) + 2;
    text.resize(text.len() + spaces, b' ');
}

/// Appends a field for one narrow column, with nothing that a terminal would act on.
fn brief(field: &str, text: &mut Vec<u8>) {
    if field.len() <= WIDEST && field.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.extend_from_slice(field.as_bytes());
    }
    let printable = field
        .trim()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    let is_cut = field.len() > WIDEST && printable.clone().nth(WIDEST).is_some();
    for c in printable
        .take(WIDEST - usize::from(is_cut))
        .chain(is_cut.then_some('…'))
    {
        text.extend(c.encode_utf8(&mut [0; 4]).bytes());
    }
}
