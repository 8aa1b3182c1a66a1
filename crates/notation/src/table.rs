//! Delimited tables: where a row ends, its fields, and what a header says.
//!
//! The `csv` crate is not used, as it takes no space before a quote (`1, "3,1,2"`) and lets one
//! unclosed quote swallow every later row.

use std::ops::Range;

use crate::error::quoted;
use crate::scan::{MAX_TEXT, Stop, check};
use crate::{Error, prose};

pub(crate) const DELIMITERS: [u8; 4] = *b"\t,;|";

/// Names of the column or key that holds the board. The first outranks the others.
pub(crate) const BOARD_NAMES: [&str; 12] = [
    "board",
    "puzzle",
    "state",
    "start",
    "tiles",
    "grid",
    "scramble",
    "initial",
    "initialstate",
    "startstate",
    "initialboard",
    "startboard",
];

/// A name without case, spaces or punctuation: `Start State` and `start_state` are the same.
pub(crate) fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The position among `names` of the one that is `wanted[0]`, or else another of `wanted`.
pub(crate) fn find_name(names: &[&str], wanted: &[&str]) -> Result<Option<usize>, Error> {
    let plain: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
    for wanted in [&wanted[..1], wanted] {
        let mut found = (0..names.len()).filter(|&at| wanted.contains(&&*plain[at]));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                return Err(Error::new(format_args!(
                    "both {} and {} could hold the {2}: give just one the name \"{2}\"",
                    quoted(names[first]),
                    quoted(names[second]),
                    wanted[0]
                )));
            }
            (Some(only), None) => return Ok(Some(only)),
            _ => {}
        }
    }
    Ok(None)
}

/// The longest run of columns named like `c1, c2, c3` or `0, 1, 2`, which hold a cell each.
pub(crate) fn cell_columns(names: &[&str]) -> Range<usize> {
    let parts = |name: &&str| {
        let (digits, stem): (String, String) = name.trim().chars().partition(char::is_ascii_digit);
        digits.parse::<u32>().ok().map(|number| (stem, number))
    };
    let names: Vec<_> = names.iter().map(parts).collect();
    let runs = names.chunk_by(|a, b| match (a, b) {
        (Some(a), Some(b)) => a.0 == b.0 && a.1 < b.1,
        _ => false,
    });
    let (mut start, mut longest) = (0, 0..0);
    for run in runs {
        if run.len() > longest.len().max(1) {
            longest = start..start + run.len();
        }
        start += run.len();
    }
    longest
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Start,
    Bare,
    Quoted,
    /// After a quote, which either closes the field or is the first of two.
    Closed,
}

impl State {
    fn after(self, c: char, delimiter: u8) -> State {
        match (self, c) {
            (State::Quoted, '"') => State::Closed,
            (State::Quoted, _) | (State::Start | State::Closed, '"') => State::Quoted,
            _ if c == char::from(delimiter) => State::Start,
            (State::Start | State::Closed, ' ') => self,
            _ => State::Bare,
        }
    }
}

/// The fields of a row, without their quotes.
pub(crate) fn fields(row: &str, delimiter: u8) -> Vec<String> {
    let (mut fields, mut field) = (Vec::new(), String::new());
    let mut state = State::Start;
    // A space as the delimiter stands for any number of them.
    let row = if delimiter == b' ' { row.trim() } else { row };
    for c in row.trim_start_matches('\u{FEFF}').chars() {
        let next = state.after(c, delimiter);
        match (state, next) {
            (State::Start, State::Start) if c == ' ' && delimiter == b' ' => {}
            (_, State::Start) if c == char::from(delimiter) => {
                fields.push(std::mem::take(&mut field));
            }
            (State::Start, State::Quoted) => field.clear(),
            (_, State::Closed) => {}
            _ => field.push(c),
        }
        state = next;
    }
    fields.push(field);
    fields
}

/// The scan for the end of a row, which a quoted field may carry over several lines.
#[derive(Debug)]
pub(crate) struct RowScan {
    delimiter: u8,
    at: usize,
    state: State,
    /// Where the second line starts, which is the next row if a quote turns out to be unclosed.
    second_line: Option<usize>,
}

impl RowScan {
    pub(crate) fn new(delimiter: u8) -> RowScan {
        RowScan {
            delimiter,
            at: 0,
            state: State::Start,
            second_line: None,
        }
    }

    pub(crate) fn resume(&mut self, text: &[u8], ended: bool) -> Result<Option<Stop>, Error> {
        let stop = self.find(text, ended)?;
        if stop.is_some() || ended {
            *self = RowScan::new(self.delimiter);
        }
        Ok(stop)
    }

    fn find(&mut self, text: &[u8], ended: bool) -> Result<Option<Stop>, Error> {
        while let Some(&byte) = text.get(self.at) {
            let next = self.state.after(char::from(byte), self.delimiter);
            if matches!(byte, b'\n' | b'\r') {
                if self.state != State::Quoted {
                    return Ok(Some(Stop::Separator(self.at)));
                }
                self.second_line.get_or_insert(self.at + 1);
            }
            // A quote that closes in mid-field really opens a field of a later row.
            let misplaced = (self.state, next) == (State::Closed, State::Bare);
            if let Some(second) = self.second_line.filter(|_| misplaced || self.at > MAX_TEXT) {
                return Ok(Some(Stop::Unclosed(second)));
            }
            check(byte, self.at)?;
            self.state = next;
            self.at += 1;
        }
        let is_open = ended && self.state == State::Quoted;
        Ok(is_open.then(|| Stop::Unclosed(self.second_line.unwrap_or(text.len()))))
    }
}

/// The layout of a table's rows.
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) delimiter: u8,
    /// The header, or empty names where there is none.
    pub(crate) names: Vec<String>,
    /// The column of the board, or those of its cells.
    pub(crate) board: Range<usize>,
}

impl Table {
    /// The table that `line` is the header of, if it names the board's column or its cells'.
    pub(crate) fn under(line: &str) -> Result<Option<Table>, Error> {
        let mut best: Option<Table> = None;
        for delimiter in DELIMITERS {
            let names = fields(line, delimiter);
            let names: Vec<&str> = names.iter().map(|name| prose::trim(name)).collect();
            // A comment is no header, but `#` may name the first column.
            if (prose::is_comment(line) && names[0] != "#") || names.len() < 2 {
                continue;
            }
            let cells = cell_columns(&names);
            let board = match find_name(&names, &BOARD_NAMES)? {
                Some(at) if cells.len() < 9 || plain_name(names[at]) == BOARD_NAMES[0] => {
                    at..at + 1
                }
                _ if cells.len() >= 6 || (cells.len() == 4 && names.len() > 5) => cells,
                _ => continue,
            };
            // `start,312475680` is a row that happens to hold such a name.
            let is_data = board.len() == 1 && names.iter().any(|name| prose::might_be_board(name));
            if !is_data
                && best
                    .as_ref()
                    .is_none_or(|best| best.names.len() < names.len())
            {
                best = Some(Table {
                    delimiter,
                    names: names.into_iter().map(str::to_owned).collect(),
                    board,
                });
            }
        }
        Ok(best)
    }

    /// The fields of a row, or `None` if it is empty, a rule, a comment or the header again.
    pub(crate) fn row(&self, text: &str) -> Option<Vec<String>> {
        let fields = fields(text, self.delimiter);
        let is_comment = prose::is_comment(text)
            && (fields.len() < self.names.len() || prose::trim(text).starts_with("# "));
        let is_header = self.board.len() == 1
            || self
                .names
                .iter()
                .any(|name| name.contains(char::is_alphabetic));
        let is_header = is_header
            && fields
                .iter()
                .map(|field| prose::trim(field))
                .eq(&self.names);
        let is_idle = fields.iter().all(|field| prose::is_border(field));
        (!is_comment && !is_header && !is_idle).then_some(fields)
    }

    /// The text of the board in a row.
    pub(crate) fn board_text(&self, fields: &[String]) -> Result<String, Error> {
        match fields.get(self.board.clone()) {
            Some([only]) if prose::trim(only).is_empty() => Err(Error::new("the board is empty")),
            Some([only]) => Ok(only.clone()),
            Some(cells) => {
                let cells = cells.iter().map(|cell| match prose::trim(cell) {
                    "" => "_",
                    cell => cell,
                });
                Ok(cells.collect::<Vec<_>>().join(","))
            }
            None => Err(Error::new(format_args!(
                "the row ends after {} of {} columns, before the board does",
                fields.len(),
                self.names.len()
            ))),
        }
    }

    /// How many fields of a row lie beyond the last column, empty ones at the end aside.
    pub(crate) fn surplus(&self, fields: &[String]) -> usize {
        let last = fields
            .iter()
            .rposition(|field| !prose::trim(field).is_empty());
        last.map_or(0, |last| (last + 1).saturating_sub(self.names.len()))
    }
}
