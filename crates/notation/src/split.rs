//! Cuts a stream into pieces small enough to hold: lines, items of a list, or rows of a table.

use std::io::Read;

use crate::Error;
use crate::delimited::RowScan;
use crate::prose::might_be_board;
use crate::scan::{Scan, Stop};
use crate::source::{Source, to_text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A line, with the lines after it if a bracket or a table's quote spans them.
    Line,
    /// An item of a list of boards.
    Item,
    /// The text before or after a list of boards: `boards = [`, or `, dtype=uint8)`.
    Wrapper,
    /// Text that leaves a bracket or a quote open.
    Unclosed,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) kind: Kind,
    pub(crate) text: String,
    pub(crate) line: u64,
}

impl Piece {
    /// A wrapper is skipped, so it must hold no board other than the goal.
    pub(crate) fn check_wrapper(&self) -> Result<(), Error> {
        if might_be_board(&self.text) && !self.text.contains("goal") {
            return Err(Error::new(
                "there are tiles outside the list of boards: put them in it",
            ));
        }
        Ok(())
    }

    pub(crate) fn unclosed() -> Error {
        Error::new("a bracket or a quote is never closed: is the text cut short?")
    }
}

pub(crate) enum Next {
    Piece(Piece),
    /// Nothing more can be said before a call to [`Splitter::fill`].
    Hungry,
    End,
}

#[derive(Debug)]
pub(crate) struct Splitter<R> {
    source: Source<R>,
    line: u64,
    /// The carriage returns just consumed. LF, CR, CR LF and CR CR LF each end one line.
    returns: usize,
    scan: Scan,
    rows: Option<RowScan>,
    /// For each list of boards that is open, its depth in brackets and its line.
    lists: Vec<(usize, u64)>,
}

impl<R: Read> Splitter<R> {
    pub(crate) fn new(reader: R) -> Splitter<R> {
        Splitter {
            source: Source::new(reader),
            line: 1,
            returns: 0,
            scan: Scan::default(),
            rows: None,
            lists: Vec::new(),
        }
    }

    /// From here on, quotes hold a row together and brackets do not.
    pub(crate) fn expect_rows(&mut self, delimiter: u8) {
        self.rows.get_or_insert(RowScan::new(delimiter));
    }

    pub(crate) fn fill(&mut self) -> Result<(), Error> {
        self.source.fill().map_err(Error::fatal)
    }

    /// The padded text and its first line, if a plain line starts here.
    pub(crate) fn lines(&mut self) -> Option<(&[u8], u64)> {
        let plain = self.rows.is_none() && self.lists.is_empty() && !self.scan.is_tail();
        (plain && self.scan.is_fresh() && self.finish_line_end())
            .then(|| (self.source.padded(), self.line))
    }

    /// Moves past whole lines that were read through [`Splitter::lines`].
    pub(crate) fn skip(&mut self, bytes: usize, lines: usize) {
        self.source.consume(bytes);
        self.line += lines as u64;
    }

    /// The next piece among the text already read. It never blocks.
    pub(crate) fn next(&mut self) -> Result<Next, Error> {
        loop {
            if !self.finish_line_end() {
                return Ok(Next::Hungry);
            }
            let (text, ended) = (self.source.text(), self.source.ended());
            let stop = match &mut self.rows {
                Some(rows) => rows.resume(text, ended),
                None => self.scan.resume(text),
            };
            let stop = match stop.map_err(|error| error.at(self.line))? {
                Some(stop) => stop,
                None if !ended => return Ok(Next::Hungry),
                None if self.scan.is_open() => Stop::Unclosed(text.len()),
                None if !text.is_empty() => Stop::Closed(text.len()),
                None => return Ok(self.end()),
            };
            if let Some(piece) = self.cut(stop) {
                return Ok(Next::Piece(piece));
            }
        }
    }

    fn end(&mut self) -> Next {
        match std::mem::take(&mut self.lists).first() {
            None => Next::End,
            Some(&(_, line)) => Next::Piece(Piece {
                kind: Kind::Unclosed,
                text: String::new(),
                line,
            }),
        }
    }

    fn cut(&mut self, stop: Stop) -> Option<Piece> {
        let mut kind = match self.lists.is_empty() {
            _ if self.scan.is_tail() => Kind::Wrapper,
            true => Kind::Line,
            false => Kind::Item,
        };
        let mut unclosed = 0;
        let (length, separator) = match stop {
            Stop::Separator(at) => (at, 1),
            Stop::Closed(at) => (at, 0),
            Stop::ListEnd(at) => {
                unclosed = self.lists.pop().map_or(0, |(depth, _)| depth - 1);
                (at, 1)
            }
            Stop::List { at, depth } => {
                self.lists.push((depth, self.line));
                kind = Kind::Wrapper;
                (at, 0)
            }
            Stop::Unclosed(at) => {
                // The end of the input cuts the lists short too, and one error says it all.
                if self.source.ended() && at == self.source.text().len() {
                    self.lists.clear();
                }
                kind = Kind::Unclosed;
                (at, 0)
            }
        };
        let piece = (kind != Kind::Item || self.scan.has_content()).then(|| Piece {
            kind,
            text: to_text(&self.source.text()[..length]).into_owned(),
            line: self.line,
        });
        self.consume(length + separator);
        self.scan = Scan::new(self.lists.iter().map(|list| list.0).sum(), unclosed);
        piece
    }

    fn consume(&mut self, bytes: usize) {
        for &byte in &self.source.text()[..bytes] {
            match (byte, self.returns) {
                (b'\r', _) | (b'\n', 0) => self.line += 1,
                (b'\n', 2..) => self.line -= 1,
                _ => {}
            }
            self.returns = if byte == b'\r' { self.returns + 1 } else { 0 };
        }
        self.source.consume(bytes);
    }

    /// A line is handed over at its CR, so the rest of its end is consumed here, once it is in.
    fn finish_line_end(&mut self) -> bool {
        if self.returns > 0 {
            match self.source.text() {
                [] | [b'\r'] if !self.source.ended() => return false,
                [b'\n', ..] => self.consume(1),
                [b'\r', b'\n', ..] => self.consume(2),
                _ => self.returns = 0,
            }
        }
        true
    }
}
