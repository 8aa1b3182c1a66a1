//! Finds where a line or an item ends. A scan resumes where it stopped, so each byte is seen once.

use super::json::MAX_DEPTH;
use super::likeness::tiles_in;
use super::stop::{MAX_TEXT, Stop, check, too_long};
use super::tiles::{Seen, Tiles};
use crate::Error;
use crate::text::{is_line_end, to_text};

/// `12/30` is the shortest text that is surely a board.
const SHORTEST_BOARD: usize = 5;
/// The rows of one board, even a bad one, differ in length by less than this.
const RAGGED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bracket {
    List,
    Brace,
    /// The parenthesis of `array(`, which adds no level to a board.
    Call,
    /// That of `(setq`, within which `'` and `#` start no string and no comment.
    Lisp,
}

/// A list that may be one board, or many.
#[derive(Debug)]
struct List {
    start: usize,
    depth: usize,
    item_start: usize,
    previous: Option<Tiles>,
    /// Whether an item is a bare tile.
    has_tile: bool,
}

impl List {
    /// Whether the item that ends at `end` shows that the items are boards, not rows.
    fn holds_boards(&mut self, text: &[u8], end: usize) -> bool {
        let item = text[self.item_start..end].trim_ascii();
        let item = item.strip_prefix(b",").unwrap_or(item).trim_ascii();
        self.item_start = end;
        if item.len() < SHORTEST_BOARD {
            self.has_tile |= item.last().is_some_and(u8::is_ascii_digit);
            return false;
        }
        let tiles = tiles_in(&to_text(item));
        let several = self.previous.as_ref().is_some_and(|previous| {
            let repeats = tiles.width() >= 4 && tiles.mostly_in(&Seen::of(&previous.values));
            repeats || tiles.width().abs_diff(previous.width()) >= RAGGED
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

/// Whether `text` is a list of boards or of objects, and not one board.
pub(crate) fn is_list_of_boards(text: &[u8]) -> bool {
    let mut scan = Scan::default();
    loop {
        match scan.resume(text, MAX_TEXT) {
            Ok(Some(Stop::OpenLine(_))) => {}
            stop => return matches!(stop, Ok(Some(Stop::List { .. }))),
        }
    }
}

/// The scan of a line, which goes on while a bracket is open, or of an item of a list.
#[derive(Debug, Default)]
pub(crate) struct Scan {
    at: usize,
    /// The brackets of the lists of boards around the frame.
    enclosing: usize,
    /// Whether the frame is what follows a list of boards, up to the end of its wrapper.
    is_tail: bool,
    /// Each open bracket, and the position after it.
    open: Vec<(Bracket, usize)>,
    quote: Option<u8>,
    escaped: bool,
    in_comment: bool,
    has_content: bool,
    list: Option<List>,
    in_object: bool,
    line_start: usize,
    first_line_has_data: bool,
}

impl Scan {
    /// A scan within `enclosing` brackets, that has `unclosed` more of a wrapper to get past.
    pub(super) fn new(enclosing: usize, unclosed: usize) -> Scan {
        Scan {
            enclosing,
            is_tail: unclosed > 0,
            open: vec![(Bracket::Call, 0); unclosed],
            ..Scan::default()
        }
    }

    pub(super) fn is_tail(&self) -> bool {
        self.is_tail
    }

    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether there is more than spaces and comments.
    pub(super) fn has_content(&self) -> bool {
        self.has_content
    }

    /// `text` starts where the frame does, and grows from one call to the next.
    pub(super) fn resume(&mut self, text: &[u8], limit: usize) -> Result<Option<Stop>, Error> {
        while let Some(&byte) = text.get(self.at) {
            // Only an object has an answer in it.
            let limit = if self.in_object { limit } else { MAX_TEXT };
            if self.is_open() && (self.at > limit || self.enclosing + self.open.len() > MAX_DEPTH) {
                return Ok(Some(Stop::Open(self.at)));
            } else if self.at > limit {
                return Err(too_long());
            }
            check(byte)?;
            let stop = self.step(text, byte);
            self.at += 1;
            if stop.is_some() {
                return Ok(stop);
            }
        }
        Ok(None)
    }

    fn step(&mut self, text: &[u8], byte: u8) -> Option<Stop> {
        let at = self.at;
        if is_line_end(byte) {
            return self.line_end();
        } else if self.in_comment {
            return None;
        } else if let Some(quote) = self.quote {
            self.quote = Some(quote).filter(|_| byte != quote || self.escaped);
            self.escaped = byte == b'\\' && !self.escaped;
            self.first_line_has_data |= self.line_start == 0;
            return None;
        } else if byte.is_ascii_whitespace() {
            self.note_lisp(text);
            return None;
        }
        let before = at.checked_sub(1).map_or(b' ', |before| text[before]);
        let in_word = before.is_ascii_alphanumeric();
        let in_lisp = self.open.iter().any(|open| open.0 == Bracket::Lisp);
        let is_item = self.enclosing > 0 && self.open.is_empty();
        match byte {
            b'#' | b'\'' if in_lisp => {}
            b'#' | b'%' if !in_word && before != b'(' => self.in_comment = true,
            b'/' if before == b'/' => self.in_comment = true,
            b',' | b';' if is_item => return Some(Stop::Separator(at)),
            b']' | b')' | b'}' if is_item => return Some(Stop::ListEnd(at)),
            b'"' | b'\'' if !in_word => self.quote = Some(byte),
            b'0'..=b'9' => self.first_line_has_data |= self.line_start == 0,
            _ => {}
        }
        self.has_content |= !self.in_comment && byte != b'/';
        match byte {
            b'(' if in_word => self.opening(text, Bracket::Call),
            b'(' | b'[' => self.opening(text, Bracket::List),
            b'{' => self.opening(text, Bracket::Brace),
            b']' | b')' | b'}' => self.closing(text),
            b':' if self.innermost() == Some(Bracket::Brace) => self.after_key(),
            b',' | b';' => self.end_item(text, at),
            _ => None,
        }
    }

    fn innermost(&self) -> Option<Bracket> {
        self.open.last().map(|open| open.0)
    }

    fn line_end(&mut self) -> Option<Stop> {
        let is_first = self.line_start == 0 && self.enclosing == 0 && !self.is_tail;
        (self.quote, self.escaped, self.in_comment) = (None, false, false);
        self.line_start = self.at + 1;
        // Were the list left open, the next lines would pass for its boards.
        self.list.take_if(|list| list.has_tile);
        match self.is_open() {
            true => is_first.then_some(Stop::OpenLine(self.at)),
            false => Some(Stop::Separator(self.at)),
        }
    }

    /// A space after a parenthesis and a word shows Lisp.
    fn note_lisp(&mut self, text: &[u8]) {
        if let Some((bracket @ Bracket::List, start)) = self.open.last_mut()
            && let [b'(', word @ ..] = &text[*start - 1..self.at]
            && word.len() > 1
            && word
                .iter()
                .all(|&byte| byte.is_ascii_lowercase() || byte == b'-')
        {
            *bracket = Bracket::Lisp;
            self.list.take_if(|list| list.depth == self.open.len());
        }
    }

    fn opening(&mut self, text: &[u8], bracket: Bracket) -> Option<Stop> {
        if self.starts_again(text) {
            return Some(Stop::Broken(self.line_start));
        }
        self.open.push((bracket, self.at + 1));
        if let Some(list) = &self.list {
            // A board has at most two levels of brackets.
            let levels = self.open[list.depth..].iter();
            let levels = levels.filter(|open| matches!(open.0, Bracket::List | Bracket::Brace));
            return list.enter().filter(|_| levels.count() >= 2);
        }
        // The keys of an object say which of its lists holds boards, so that is not decided here.
        if bracket != Bracket::Call && !self.in_object && !self.is_tail {
            self.list = Some(List {
                start: self.at + 1,
                depth: self.open.len(),
                item_start: self.at + 1,
                previous: None,
                has_tile: false,
            });
        }
        None
    }

    /// Whether this line opens just as the first did, which was then cut short: in
    /// `[[1,2],[3` and `[[1,2],[3,0]]` on two lines, the second is a board of its own.
    fn starts_again(&self, text: &[u8]) -> bool {
        if self.line_start == 0 || !self.first_line_has_data || self.is_tail {
            return false;
        }
        let opening = &text[self.line_start..=self.at];
        let is_opening = |byte: &u8| b"[({ ".contains(byte);
        let is_alike = opening.len() <= MAX_DEPTH
            && opening.iter().all(is_opening)
            && text.strip_prefix(opening).is_some_and(|rest| {
                let next = rest.iter().take(MAX_DEPTH).find(|&&byte| byte != b' ');
                next.is_some_and(|byte| !is_opening(byte))
            });
        is_alike && !(self.in_object && self.awaits_value(text))
    }

    fn awaits_value(&self, text: &[u8]) -> bool {
        match text[..self.line_start].trim_ascii_end() {
            [.., b':' | b'['] => true,
            [.., b','] => self.innermost() == Some(Bracket::List),
            _ => false,
        }
    }

    fn closing(&mut self, text: &[u8]) -> Option<Stop> {
        if let Some(stop) = self.end_item(text, self.at) {
            return Some(stop);
        }
        self.open.pop()?;
        self.list.take_if(|list| list.depth > self.open.len());
        // Objects may follow one another on a line.
        if self.open.is_empty() && (self.enclosing > 0 || self.is_tail || self.in_object) {
            return Some(Stop::Closed(self.at + 1));
        }
        self.end_item(text, self.at + 1)
    }

    fn end_item(&mut self, text: &[u8], end: usize) -> Option<Stop> {
        let list = self.list.as_mut()?;
        let is_own = list.depth == self.open.len();
        (is_own && list.holds_boards(text, end)).then(|| list.enter())?
    }

    fn after_key(&mut self) -> Option<Stop> {
        self.in_object = true;
        self.list
            .take()
            .filter(|list| list.depth < self.open.len())?
            .enter()
    }
}
