//! Text becomes frames small enough to hold: lines, items of a list, or rows of a table.
//!
//! [`Frames::next`] only looks. Whoever reads the frame then says how far to move: past it, into
//! the list that it opens, or to a line within it.

pub(crate) mod brackets;
pub(crate) mod delimited;
pub(crate) mod hole;
pub(crate) mod json;
pub(crate) mod likeness;
mod overlong;
pub(crate) mod printed;
mod stop;
pub(crate) mod symbols;
pub(crate) mod tiles;
pub(crate) mod tokens;

use self::brackets::Scan;
use self::delimited::RowScan;
use self::overlong::Overlong;
pub(crate) use self::stop::{MAX_ANSWER_ROW, MAX_TEXT, Stop, too_long};
use crate::Error;
use crate::text::Window;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A line, with the lines after it if a bracket or a table's quote spans them.
    Line,
    /// A first line that leaves a bracket open. Unless it is passed, the whole frame comes next.
    OpenLine,
    /// The text before a list of boards: `boards = [`.
    Head,
    /// An item of a list of boards.
    Item,
    /// The text after a list of boards, within so many brackets: `, dtype=uint8)`.
    Tail(usize),
    /// A row that leaves a bracket or a quote open.
    Broken,
    /// Text in which a bracket is open at a limit or at the end of the input.
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) offset: u64,
    pub(crate) line: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<'a> {
    pub(crate) kind: Kind,
    pub(crate) bytes: &'a [u8],
    pub(crate) place: Place,
    /// All that has been read, from the start of the frame.
    pub(crate) ahead: &'a [u8],
    /// Whether the input ends with that.
    pub(crate) ended: bool,
    stop: Stop,
}

impl Frame<'_> {
    /// Whether nothing follows the frame.
    pub(crate) fn is_last(&self) -> bool {
        self.ended && self.bytes.len() == self.ahead.len()
    }

    /// Whether the frame ends with a bracket, so that its line may go on.
    pub(crate) fn ends_at_bracket(&self) -> bool {
        matches!(self.stop, Stop::Closed(_))
    }

    /// The error for an open frame that no row can be saved from.
    pub(crate) fn past_limit(&self) -> Option<Error> {
        match self.bytes.len() {
            _ if self.kind != Kind::Open || self.is_last() => None,
            ..=MAX_TEXT => Some(Error::fatal("brackets are nested more than 16 deep")),
            _ => Some(too_long()),
        }
    }
}

pub(crate) enum Next<'a> {
    Frame(Frame<'a>),
    /// Nothing more can be said until more text has been read.
    Hungry,
    End,
}

#[derive(Debug)]
pub(crate) struct Frames {
    place: Place,
    /// The carriage returns just passed. LF, CR, CR LF and CR CR LF each end one line.
    returns: usize,
    scan: Scan,
    rows: Option<RowScan>,
    /// For each list of boards that is open, its depth in brackets and its line.
    lists: Vec<(usize, u64)>,
    /// The brackets that are still to close after the list that has just ended.
    unclosed: usize,
    /// The most text of a frame.
    limit: usize,
    /// The row that is being passed over.
    overlong: Option<Overlong>,
}

impl Frames {
    pub(crate) fn new() -> Frames {
        Frames {
            place: Place { offset: 0, line: 1 },
            returns: 0,
            scan: Scan::default(),
            rows: None,
            lists: Vec::new(),
            unclosed: 0,
            limit: MAX_TEXT,
            overlong: None,
        }
    }

    /// Frames that may be long. One that is longer still is [`Kind::Open`], to be passed over.
    pub(crate) fn of_answers() -> Frames {
        Frames {
            limit: MAX_ANSWER_ROW,
            ..Frames::new()
        }
    }

    pub(crate) fn is_delimited(&self) -> bool {
        self.rows.is_some()
    }

    /// Moves past the row that starts here, without holding it.
    pub(crate) fn pass_overlong(&mut self) {
        self.overlong = Some(Overlong::new(
            self.rows.as_ref().and_then(|rows| rows.delimiter),
        ));
        self.restart(0);
    }

    /// Where the next frame starts.
    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// How many lists of boards are open.
    pub(crate) fn lists(&self) -> usize {
        self.lists.len()
    }

    /// The brackets of those lists.
    pub(crate) fn depth(&self) -> usize {
        self.lists.iter().map(|list| list.0).sum()
    }

    /// With a delimiter, quotes hold a row together from here on, and brackets do not.
    pub(crate) fn expect_rows(&mut self, delimiter: Option<u8>) {
        self.rows = delimiter.map(|delimiter| RowScan::new(Some(delimiter)));
    }

    /// The next frame among the text that has been read.
    pub(crate) fn next<'a>(&mut self, window: Window<'a>) -> Result<Next<'a>, Error> {
        loop {
            if let Some(row) = &mut self.overlong {
                let text = window.at(self.place.offset);
                let end = row.end(text);
                self.consume(&text[..end.unwrap_or(text.len())]);
                if end.is_none() && !window.ended {
                    return Ok(Next::Hungry);
                }
                self.overlong = None;
            }
            if !self.finish_line_end(window) {
                return Ok(Next::Hungry);
            }
            let (text, ended) = (window.at(self.place.offset), window.ended);
            let stop = match &mut self.rows {
                Some(rows) => rows.resume(text, ended, self.limit),
                None => self.scan.resume(text, self.limit),
            };
            let stop = match stop.map_err(|error| error.at(self.place.line))? {
                Some(Stop::Overlong(_)) if self.limit == MAX_TEXT => {
                    return Err(too_long().at(self.place.line));
                }
                Some(stop) => stop,
                None if !ended => return Ok(Next::Hungry),
                None if self.scan.is_open() => Stop::Open(text.len()),
                None if !text.is_empty() => Stop::Closed(text.len()),
                None => return Ok(self.end()),
            };
            let frame = self.frame(stop, text, ended);
            if frame.kind != Kind::Item || self.scan.has_content() {
                return Ok(Next::Frame(frame));
            }
            self.pass(&frame);
        }
    }

    fn frame<'a>(&self, stop: Stop, ahead: &'a [u8], ended: bool) -> Frame<'a> {
        let closed = match self.lists.is_empty() {
            _ if self.scan.is_tail() => Kind::Tail(self.unclosed),
            true => Kind::Line,
            false => Kind::Item,
        };
        let (kind, length) = match stop {
            Stop::Separator(at) | Stop::Closed(at) | Stop::ListEnd(at) => (closed, at),
            Stop::List { at, .. } => (Kind::Head, at),
            Stop::OpenLine(at) => (Kind::OpenLine, at),
            Stop::Broken(at) => (Kind::Broken, at),
            Stop::Open(at) | Stop::Overlong(at) => (Kind::Open, at),
        };
        Frame {
            kind,
            bytes: &ahead[..length],
            place: self.place,
            ahead,
            ended,
            stop,
        }
    }

    /// A list that is still open at the end of the input is a broken frame, at its first line.
    fn end(&mut self) -> Next<'static> {
        let Some(&(_, line)) = std::mem::take(&mut self.lists).first() else {
            return Next::End;
        };
        let mut frame = self.frame(Stop::Broken(0), &[], true);
        frame.place.line = line;
        Next::Frame(frame)
    }

    pub(crate) fn pass(&mut self, frame: &Frame<'_>) {
        let length = frame.bytes.len();
        match frame.stop {
            Stop::List { at, depth } => self.enter(frame, at, depth),
            Stop::Separator(_) | Stop::OpenLine(_) => self.cut(frame, length + 1),
            Stop::ListEnd(_) => {
                let depth = self.lists.pop().map_or(1, |list| list.0);
                self.consume(&frame.ahead[..=length]);
                self.restart(depth - 1);
            }
            _ => {
                // The end of the input cuts the lists short too, and one error says it all.
                if frame.kind == Kind::Open && frame.is_last() {
                    self.lists.clear();
                }
                self.cut(frame, length);
            }
        }
    }

    /// Moves `length` bytes on from the start of `frame`.
    pub(crate) fn cut(&mut self, frame: &Frame<'_>, length: usize) {
        self.consume(&frame.ahead[..length]);
        self.restart(0);
    }

    /// Moves to the first item of a list of boards, which starts at `at` within `depth` brackets.
    pub(crate) fn enter(&mut self, frame: &Frame<'_>, at: usize, depth: usize) {
        self.lists.push((depth, self.place.line));
        self.cut(frame, at);
    }

    /// Moves to the start of a frame, back or on, in the same list or table.
    pub(crate) fn jump(&mut self, place: Place) {
        (self.place, self.returns) = (place, 0);
        self.restart(0);
    }

    fn restart(&mut self, unclosed: usize) {
        self.unclosed = unclosed;
        match &mut self.rows {
            Some(rows) => rows.restart(),
            None => self.scan = Scan::new(self.depth(), unclosed),
        }
    }

    fn consume(&mut self, bytes: &[u8]) {
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let byte = bytes[at];
            let follows_return = at == 0 || bytes[at - 1] == b'\r';
            let returns = if follows_return { self.returns } else { 0 };
            match (byte, returns) {
                (b'\r', _) | (_, 0) => self.place.line += 1,
                (_, 1) => {}
                _ => self.place.line -= 1,
            }
            self.returns = if byte == b'\r' { returns + 1 } else { 0 };
        }
        if bytes.last().is_some_and(|&last| last != b'\r') {
            self.returns = 0;
        }
        self.place.offset += bytes.len() as u64;
    }

    /// Whether the next frame starts here, and is no wrapper's tail.
    pub(crate) fn is_at_rest(&mut self, window: Window<'_>) -> bool {
        self.finish_line_end(window) && !self.scan.is_tail()
    }

    /// A line is handed over at its CR, so the rest of its end is consumed here, once it is in.
    fn finish_line_end(&mut self, window: Window<'_>) -> bool {
        if self.returns > 0 {
            match window.at(self.place.offset) {
                [] | [b'\r'] if !window.ended => return false,
                [b'\n', ..] => self.consume(b"\n"),
                [b'\r', b'\n', ..] => self.consume(b"\r\n"),
                _ => self.returns = 0,
            }
        }
        true
    }
}
