//! Delimited text: where a row ends, and its fields.
//!
//! The `csv` crate is not used, as it takes no space before a quote (`1, "3,1,2"`) and lets one
//! unclosed quote swallow every later row.

use crate::Error;
use crate::scan::{MAX_TEXT, Stop, check};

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
