//! Delimited text as RFC 4180 has it: where a row ends, and its fields.
//!
//! The `csv` crate is not used, as it takes no space before a quote (`1, "3,1,2"`) and lets one
//! unclosed quote swallow every later row.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3};

use super::likeness::could_be_board;
use super::stop::{MAX_TEXT, Stop, check};
use crate::Error;
use crate::text::{is_line_end, to_text};

pub(crate) const DELIMITERS: [u8; 4] = *b"\t,;|";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Start,
    Bare,
    Quoted,
    /// After a quote, which either closes the field or is the first of two.
    Closed,
}

impl State {
    #[inline]
    pub(super) fn after(self, byte: u8, is_delimiter: bool) -> State {
        match (self, byte) {
            (State::Quoted, b'"') => State::Closed,
            (State::Quoted, _) | (State::Start | State::Closed, b'"') => State::Quoted,
            _ if is_delimiter => State::Start,
            (State::Start | State::Closed, b' ') => self,
            _ => State::Bare,
        }
    }
}

/// The length of the field that `text` starts with, if it ends on this line and is plain text.
#[inline]
pub(crate) fn field_length(text: &[u8], delimiter: u8) -> Option<usize> {
    let mut state = State::Start;
    for (at, &byte) in text.iter().enumerate() {
        if byte < b' ' || byte == delimiter {
            match state {
                State::Quoted if byte == delimiter => {}
                State::Quoted => return None,
                _ => return (byte == delimiter || is_line_end(byte)).then_some(at),
            }
        }
        state = state.after(byte, false);
    }
    None
}

/// Where the fields of a row stand. A space as the delimiter stands for any number of them.
pub(crate) fn spans(row: &str, delimiter: u8) -> Vec<Range<usize>> {
    let mut start = row.len() - row.trim_start_matches('\u{FEFF}').len();
    let (mut spans, mut state) = (Vec::with_capacity(8), State::Start);
    for (at, &byte) in row.as_bytes().iter().enumerate().skip(start) {
        state = state.after(byte, byte == delimiter);
        if byte == delimiter && state == State::Start {
            spans.push(start..at);
            start = at + 1;
        }
    }
    spans.push(start..row.len());
    spans.retain(|span| delimiter != b' ' || !row[span.clone()].trim().is_empty());
    spans
}

/// The fields of a row, without their quotes.
pub(crate) fn fields(row: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    if delimiter == b' ' || row.starts_with('\u{FEFF}') || memchr(b'"', row.as_bytes()).is_some() {
        return spans(row, delimiter)
            .into_iter()
            .map(|span| unquoted(&row[span]))
            .collect();
    }
    let (mut fields, mut start) = (Vec::with_capacity(8), 0);
    for end in memchr_iter(delimiter, row.as_bytes()).chain([row.len()]) {
        fields.push(row[start..end].into());
        start = end + 1;
    }
    fields
}

fn unquoted(field: &str) -> Cow<'_, str> {
    let quoted = field.trim_start_matches(' ');
    if !quoted.starts_with('"') {
        return field.into();
    }
    let (mut text, mut state) = (String::with_capacity(field.len()), State::Start);
    for c in quoted.chars() {
        let next = state.after(u8::try_from(c).unwrap_or(u8::MAX), false);
        if state != State::Start && next != State::Closed {
            text.push(c);
        }
        state = next;
    }
    text.into()
}

/// The scan for the end of a row, which a quoted field may carry over several lines.
#[derive(Debug)]
pub(crate) struct RowScan {
    /// `None` for a header, whose delimiter is not known yet.
    pub(super) delimiter: Option<u8>,
    at: usize,
    state: State,
    /// Where the second line starts, which is the next row if a quote turns out to be unclosed.
    second_line: Option<usize>,
}

impl RowScan {
    pub(crate) fn new(delimiter: Option<u8>) -> RowScan {
        RowScan {
            delimiter,
            at: 0,
            state: State::Start,
            second_line: None,
        }
    }

    pub(crate) fn restart(&mut self) {
        *self = RowScan::new(self.delimiter);
    }

    /// Whether the line that `text` starts with is like a row, and not like a line of a long answer.
    fn is_row(&self, text: &[u8]) -> bool {
        let start = text[..text.len().min(MAX_TEXT)].trim_ascii_start();
        let line = start
            .split(|&byte| is_line_end(byte))
            .next()
            .unwrap_or_default();
        self.delimiter.is_some_and(|own| line.contains(&own)) && could_be_board(&to_text(line))
    }

    /// `text` starts where the row does, and grows from one call to the next.
    pub(crate) fn resume(
        &mut self,
        text: &[u8],
        ended: bool,
        limit: usize,
    ) -> Result<Option<Stop>, Error> {
        // Most rows have no quote, and then only their end matters.
        let is_control = |byte: u8| byte < b' ' && byte != b'\t';
        if self.at == 0
            && let Some(at @ ..=MAX_TEXT) = memchr3(b'"', b'\n', b'\r', text)
            && is_line_end(text[at])
            && !text[..at]
                .iter()
                .fold(false, |any, &byte| any | is_control(byte))
        {
            return Ok(Some(Stop::Separator(at)));
        }
        while let Some(&byte) = text.get(self.at) {
            let is_delimiter =
                (self.delimiter).map_or(DELIMITERS.contains(&byte), |own| own == byte);
            let next = self.state.after(byte, is_delimiter);
            if is_line_end(byte) {
                if self.state != State::Quoted {
                    return Ok(Some(Stop::Separator(self.at)));
                }
                self.second_line.get_or_insert(self.at + 1);
            }
            // A quote that closes in mid-field really opens a field of a later row.
            let misplaced = (self.state, next) == (State::Closed, State::Bare);
            if misplaced || self.at > limit {
                let is_next = |&second: &usize| {
                    misplaced || limit == MAX_TEXT || self.is_row(&text[second..])
                };
                match self.second_line.filter(is_next) {
                    Some(second) => return Ok(Some(Stop::Broken(second))),
                    None if self.at > limit => return Ok(Some(Stop::Overlong(self.at))),
                    None => {}
                }
            }
            check(byte)?;
            self.state = next;
            self.at += 1;
        }
        let is_open = ended && self.state == State::Quoted;
        Ok(is_open.then(|| Stop::Broken(self.second_line.unwrap_or(text.len()))))
    }
}
