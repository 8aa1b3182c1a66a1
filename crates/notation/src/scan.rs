//! Finds where a piece of text ends. A scan resumes where it stopped, so each byte is seen once.

use crate::figure::Tiles;
use crate::source::to_text;
use crate::table::{BOARD_NAMES, plain_name};
use crate::token::tokenize;
use crate::{Error, object};

/// The most text that one board or row may take.
pub(crate) const MAX_TEXT: usize = 64 << 10;
const MAX_DEPTH: usize = 16;

/// What ends a piece. Positions count from its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// The byte here parts it from the next piece.
    Separator(usize),
    /// Its last bracket closes just before here.
    Closed(usize),
    /// The bracket here closes the list that it is in.
    ListEnd(usize),
    /// It is a list of boards. The first starts at `at`, within `depth` brackets.
    List { at: usize, depth: usize },
    /// It leaves a bracket or a quote open, and the next piece starts here.
    Unclosed(usize),
}

pub(crate) fn too_long() -> Error {
    Error::fatal("more than 64 KiB of text for one board")
}

/// Refuses the byte at `at` if it is binary or past the limit.
pub(crate) fn check(byte: u8, at: usize) -> Result<(), Error> {
    match byte {
        0..=8 | 14..=25 | 28..=31 => Err(Error::fatal(
            "this is binary data, not text: save the boards as plain text, CSV or JSON",
        )),
        _ if at > MAX_TEXT => Err(too_long()),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bracket {
    List,
    Brace,
    /// The parenthesis of `array(`, which adds no level to a board.
    Call,
}

/// A list that may be one board, or many.
#[derive(Debug)]
struct List {
    start: usize,
    depth: usize,
    item_start: usize,
    previous: Option<Tiles>,
}

impl List {
    /// Whether the item that ends at `end` shows that the items are boards, not rows.
    fn holds_boards(&mut self, text: &[u8], end: usize) -> bool {
        let item = text[self.item_start..end].trim_ascii();
        self.item_start = end;
        if item.len() < 5 {
            return false;
        }
        let tiles = Tiles::of(&tokenize(&to_text(item)).cells);
        let several = self.previous.as_ref().is_some_and(|previous| {
            let repeats = tiles.width() >= 4 && tiles.mostly_in(previous);
            repeats || tiles.width().abs_diff(previous.width()) > 4
        });
        self.previous = Some(tiles);
        several
    }

    fn enter(&self) -> Option<Stop> {
        Some(Stop::List {
            at: self.start,
            depth: self.depth,
        })
    }
}

/// The scan of a line, which goes on while a bracket is open, or of an item of a list.
#[derive(Debug, Default)]
pub(crate) struct Scan {
    at: usize,
    /// The brackets of the lists of boards around the piece.
    enclosing: usize,
    /// Whether the piece is what follows a list of boards, up to the end of its wrapper.
    tail: bool,
    open: Vec<Bracket>,
    quote: Option<u8>,
    escaped: bool,
    in_comment: bool,
    has_content: bool,
    list: Option<List>,
    in_object: bool,
    has_board_key: bool,
    key: (usize, usize),
    line_start: usize,
    first_line_has_data: bool,
}

impl Scan {
    /// A scan within `enclosing` brackets, that has `unclosed` more of a wrapper to get past.
    pub(crate) fn new(enclosing: usize, unclosed: usize) -> Scan {
        Scan {
            enclosing,
            tail: unclosed > 0,
            open: vec![Bracket::Call; unclosed],
            ..Scan::default()
        }
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.at == 0
    }

    pub(crate) fn is_tail(&self) -> bool {
        self.tail
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether there is more than spaces and comments.
    pub(crate) fn has_content(&self) -> bool {
        self.has_content
    }

    /// `text` starts where the piece does, and grows from one call to the next.
    pub(crate) fn resume(&mut self, text: &[u8]) -> Result<Option<Stop>, Error> {
        while let Some(&byte) = text.get(self.at) {
            check(byte, self.at)?;
            if let Some(stop) = self.step(text, byte) {
                return Ok(Some(stop));
            }
            if self.enclosing + self.open.len() > MAX_DEPTH {
                return Err(Error::fatal("brackets are nested more than 16 deep"));
            }
            self.at += 1;
        }
        Ok(None)
    }

    fn step(&mut self, text: &[u8], byte: u8) -> Option<Stop> {
        let at = self.at;
        if matches!(byte, b'\n' | b'\r') {
            (self.quote, self.escaped, self.in_comment) = (None, false, false);
            self.line_start = at + 1;
            return self.open.is_empty().then_some(Stop::Separator(at));
        }
        if self.in_comment || byte.is_ascii_whitespace() {
            return None;
        }
        if let Some(quote) = self.quote {
            if byte == quote && !self.escaped {
                (self.quote, self.key.1) = (None, at);
            }
            self.escaped = byte == b'\\' && !self.escaped;
            self.first_line_has_data |= self.line_start == 0;
            return None;
        }
        let before = at.checked_sub(1).map_or(b' ', |before| text[before]);
        let in_word = before.is_ascii_alphanumeric();
        let is_item = self.enclosing > 0 && self.open.is_empty();
        match byte {
            b'#' | b'%' if !in_word && before != b'(' => self.in_comment = true,
            b'/' if before == b'/' => self.in_comment = true,
            b',' | b';' if is_item => return Some(Stop::Separator(at)),
            b']' | b')' | b'}' if is_item => return Some(Stop::ListEnd(at)),
            b'"' | b'\'' if !in_word => (self.quote, self.key) = (Some(byte), (at + 1, at + 1)),
            b'0'..=b'9' => self.first_line_has_data |= self.line_start == 0,
            _ => {}
        }
        self.has_content |= !self.in_comment && byte != b'/';
        match byte {
            b'(' if in_word => self.opening(text, Bracket::Call),
            b'(' | b'[' => self.opening(text, Bracket::List),
            b'{' => self.opening(text, Bracket::Brace),
            b']' | b')' | b'}' => self.closing(text),
            b':' if self.open.last() == Some(&Bracket::Brace) => self.after_key(text),
            b',' | b';' => self.end_item(text, at),
            _ => None,
        }
    }

    fn opening(&mut self, text: &[u8], bracket: Bracket) -> Option<Stop> {
        if self.starts_again(text) {
            return Some(Stop::Unclosed(self.line_start));
        }
        self.open.push(bracket);
        if let Some(list) = &self.list {
            // A board has at most two levels of brackets.
            let levels = self.open[list.depth..].iter();
            let levels = levels.filter(|&&open| open != Bracket::Call).count();
            return if levels >= 2 { list.enter() } else { None };
        }
        let may_hold_boards = match self.in_object {
            false => bracket != Bracket::Call,
            true => {
                let is_wrapper = object::LIST_NAMES.contains(&&*self.key(text));
                is_wrapper && bracket == Bracket::List && !self.has_board_key
            }
        };
        if may_hold_boards && !self.tail {
            self.list = Some(List {
                start: self.at + 1,
                depth: self.open.len(),
                item_start: self.at + 1,
                previous: None,
            });
        }
        None
    }

    /// Whether this line opens just as the first did, which was then cut short: in
    /// `[[1,2],[3` and `[[1,2],[3,0]]` on two lines, the second is a board of its own.
    fn starts_again(&self, text: &[u8]) -> bool {
        let in_wrapper = self.in_object && self.list.is_some();
        if self.line_start == 0 || !self.first_line_has_data || in_wrapper || self.tail {
            return false;
        }
        let opening = &text[self.line_start..=self.at];
        let is_opening = |byte: &u8| b"[({ ".contains(byte);
        opening.len() <= MAX_DEPTH
            && opening.iter().all(is_opening)
            && text.strip_prefix(opening).is_some_and(|rest| {
                let next = rest.iter().take(MAX_DEPTH).find(|&&byte| byte != b' ');
                next.is_some_and(|byte| !is_opening(byte))
            })
    }

    fn closing(&mut self, text: &[u8]) -> Option<Stop> {
        if let Some(stop) = self.end_item(text, self.at) {
            return Some(stop);
        }
        self.open.pop()?;
        self.list.take_if(|list| list.depth > self.open.len());
        // Objects may follow one another on a line.
        if self.open.is_empty() && (self.enclosing > 0 || self.tail || self.in_object) {
            return Some(Stop::Closed(self.at + 1));
        }
        self.end_item(text, self.at + 1)
    }

    fn end_item(&mut self, text: &[u8], end: usize) -> Option<Stop> {
        let list = self.list.as_mut()?;
        if list.depth == self.open.len() && list.holds_boards(text, end) {
            return list.enter();
        }
        None
    }

    fn after_key(&mut self, text: &[u8]) -> Option<Stop> {
        match self.list.take() {
            Some(list) if list.depth < self.open.len() => return list.enter(),
            _ => self.in_object = true,
        }
        self.has_board_key |= BOARD_NAMES.contains(&&*self.key(text));
        None
    }

    fn key(&self, text: &[u8]) -> String {
        let key = &text[self.key.0..self.key.1];
        plain_name(&to_text(&key[..key.len().min(32)]))
    }
}
