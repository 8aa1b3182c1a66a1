//! The tokenizer: text becomes cells, each with the mark that parts it from the one before.

use super::json;
use crate::text::{fold, spreadsheet_error};

/// What stands between two cells. Where several do, the strongest, which is the last here, counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// Nothing, as between `68` and `b` in `68b`.
    Glued,
    #[default]
    Space,
    Dash,
    Comma,
    Tab,
    Bar,
    Line,
    Semicolon,
    Slash,
    /// The end of a bracket or a quote that holds several cells.
    Bracket,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    /// One tile, or a tile a digit. `length` counts leading zeros; `value` saturates.
    Number {
        value: u64,
        length: usize,
    },
    Blank,
    /// A letter or `#`: the blank, unless the board has a 0 too.
    Letter,
    /// The blank or a separator: `4 - 5`, `1-2-3`.
    Dash,
    /// The blank or a sign: `-12345678`, `-7`.
    Minus,
    /// The blank or a decimal point: `12345678.`, `3.`.
    Dot,
    /// The blank or a margin: `4,,5`, `1,2,3,`.
    Empty,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) token: Token,
    pub(crate) mark: Mark,
    /// The number of characters up to the cell's end, which lines up the columns of a grid.
    pub(crate) column: usize,
}

impl Cell {
    pub(crate) fn number(&self) -> Option<u64> {
        match self.token {
            Token::Number { value, .. } => Some(value),
            _ => None,
        }
    }

    pub(crate) fn is_written(&self) -> bool {
        self.token != Token::Empty
    }

    /// Whether only the rest of the board can tell if this is its blank.
    pub(crate) fn is_doubtful(&self) -> bool {
        matches!(self.token, Token::Dash | Token::Minus | Token::Dot)
    }
}

/// The runs of cells that nothing parts: `68b` is one.
pub(crate) fn glued(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|_, next| next.mark == Mark::Glued)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens {
    pub(crate) cells: Vec<Cell>,
    /// What is no tile, blank or mark, each with the number of cells before it.
    pub(crate) words: Vec<(usize, String)>,
    /// The number of characters.
    pub(crate) length: usize,
}

impl Tokens {
    pub(crate) fn written(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_written())
    }
}

pub(crate) fn is_blank_word(word: &str) -> bool {
    let word = word.trim_start_matches("np.");
    BLANK_WORDS
        .iter()
        .any(|blank| blank.eq_ignore_ascii_case(word))
}

const BLANK_WORDS: [&str; 10] = [
    "none",
    "null",
    "nil",
    "nan",
    "na",
    "blank",
    "empty",
    "space",
    "undefined",
    "xx",
];
/// Arguments of a printed array that say nothing about the order of its tiles.
const IDLE_ARGUMENTS: [&str; 3] = ["dtype", "device", "requires_grad"];

/// The last thing seen, which tells whether a delimiter ends an empty cell.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Opening,
    Delimiter,
    Cell,
    Closing,
}

#[derive(Default)]
struct Tokenizer {
    text: Vec<char>,
    at: usize,
    tokens: Tokens,
    mark: Mark,
    last: Last,
    /// For each open bracket or quote, the character and the number of cells before it.
    open: Vec<(char, usize)>,
}

pub(crate) fn tokenize(text: &str) -> Tokens {
    let mut tokenizer = Tokenizer::default();
    tokenizer.text.reserve(text.len());
    let decoded = json::decode_strings(text);
    tokenizer.text.extend(decoded.chars().map(fold));
    // Where a border bounds each cell, tabs only pad them.
    if text.contains('\t') && tokenizer.text.iter().filter(|&&c| c == '|').count() > 2 {
        tokenizer
            .text
            .iter_mut()
            .filter(|c| **c == '\t')
            .for_each(|tab| *tab = ' ');
    }
    tokenizer.tokens.cells.reserve(16);
    while let Some(&c) = tokenizer.text.get(tokenizer.at) {
        tokenizer.step(c);
    }
    tokenizer.edge();
    let mut tokens = tokenizer.tokens;
    tokens.length = tokenizer.text.len();
    // Where spaces part the tiles, as in `| 1 2 3 |`, delimiters do not bound cells.
    let spaced = |cell: &Cell| cell.mark == Mark::Space;
    if tokens.words.is_empty() && tokens.cells.iter().skip(1).any(spaced) {
        drop_empties(&mut tokens.cells);
    }
    tokens
}

pub(crate) fn drop_empties(cells: &mut Vec<Cell>) {
    let mut carried = Mark::Glued;
    cells.retain_mut(|cell| {
        cell.mark = cell.mark.max(carried);
        let is_empty = cell.token == Token::Empty;
        carried = if is_empty { cell.mark } else { Mark::Glued };
        !is_empty
    });
}

impl Tokenizer {
    fn peek(&self, ahead: usize) -> char {
        self.text.get(self.at + ahead).copied().unwrap_or(' ')
    }

    fn ahead(&self, length: usize) -> String {
        self.text[self.at..].iter().take(length).collect()
    }

    fn before(&self) -> char {
        self.at.checked_sub(1).map_or(' ', |at| self.text[at])
    }

    /// The length of the run that starts `ahead` of here.
    fn run(&self, ahead: usize, within: impl Fn(char) -> bool) -> usize {
        let rest = self.text.iter().skip(self.at + ahead);
        rest.take_while(|&&c| within(c)).count()
    }

    fn cell(&mut self, token: Token, length: usize) {
        self.at += length;
        self.tokens.cells.push(Cell {
            token,
            mark: self.mark,
            column: self.at,
        });
        (self.mark, self.last) = (Mark::Glued, Last::Cell);
    }

    fn word(&mut self, length: usize) {
        let word = self.ahead(length);
        self.tokens.words.push((self.tokens.cells.len(), word));
        self.at += length;
        self.last = Last::Cell;
    }

    fn separator(&mut self, mark: Mark) {
        self.mark = self.mark.max(mark);
        self.at += 1;
    }

    fn delimiter(&mut self, mark: Mark) {
        if matches!(self.last, Last::Opening | Last::Delimiter) {
            self.cell(Token::Empty, 0);
        }
        if self.last != Last::Closing {
            self.last = Last::Delimiter;
        }
        self.separator(mark);
    }

    /// The end of a row.
    fn edge(&mut self) {
        if self.last == Last::Delimiter {
            self.cell(Token::Empty, 0);
        }
    }

    fn step(&mut self, c: char) {
        let quote = self.open.last().map(|open| open.0);
        let quote = quote.filter(|open| "\"'".contains(*open));
        match c {
            '0'..='9' => self.number(),
            ' ' | '`' | '&' => self.separator(Mark::Space),
            '\n' => self.separator(Mark::Line),
            ',' => self.delimiter(Mark::Comma),
            '\t' => self.delimiter(Mark::Tab),
            '|' => self.delimiter(Mark::Bar),
            ';' => self.delimiter(Mark::Semicolon),
            // A vector in Lisp.
            '#' if self.peek(1) == '(' && self.tokens.cells.is_empty() => self.at += 1,
            '#' | '%' => match spreadsheet_error(&self.ahead(7)) {
                Some(length) => self.word(length),
                None if quote.is_some() && c == '#' => self.cell(Token::Letter, 1),
                None => self.at += self.run(0, |c| c != '\n'),
            },
            'N' | 'n' if self.peek(1) == '/' && matches!(self.peek(2), 'A' | 'a') => {
                self.cell(Token::Blank, 3)
            }
            '/' if self.peek(1) == '/' && !self.before().is_alphanumeric() => {
                self.at += self.run(0, |c| c != '\n');
            }
            '/' => self.row_end(),
            '\\' if matches!(self.peek(1), 'n' | '\\') => {
                self.at += 1;
                self.row_end();
            }
            '"' | '\'' if quote == Some(c) => self.close(),
            // In MATLAB this transposes the board.
            '\'' if self.before() == ']' => self.word(1),
            '[' | '(' | '{' | '"' | '\'' => {
                self.open.push((c, self.tokens.cells.len()));
                self.separator(Mark::Space);
                self.last = Last::Opening;
            }
            ']' | ')' | '}' => self.close(),
            '-' => self.dash(),
            // The end of a sentence, or of a fact in Prolog.
            '.' if "])}".contains(self.before()) && self.peek(1) == ' ' => self.at += 1,
            '_' | '*' | '.' => self.cell(Token::Blank, self.run(0, |next| next == c)),
            _ if c.is_alphabetic() => self.name(),
            _ => self.word(1),
        }
    }

    fn row_end(&mut self) {
        self.edge();
        self.separator(Mark::Slash);
        self.last = Last::Opening;
    }

    fn close(&mut self) {
        self.edge();
        let (opener, first) = self.open.pop().unwrap_or(('[', 0));
        // `''` and `[ ]` are cells, but the brackets of `int[]` are not.
        let is_cell = opener != '[' || self.before() == ' ';
        if first == self.tokens.cells.len() && self.last == Last::Opening && is_cell {
            self.cell(Token::Blank, 0);
        }
        if self.tokens.cells.len() > first + 1 {
            self.separator(Mark::Bracket);
            self.last = Last::Closing;
        } else {
            self.separator(Mark::Space);
        }
    }

    /// Reads `3`, `3.`, `3.0` or `3.000e+00`.
    fn number(&mut self) {
        let digits = |ahead| self.run(ahead, |c| c.is_ascii_digit());
        let length = digits(0);
        let has_point = self.peek(length) == '.';
        let decimals = if has_point { digits(length + 1) } else { 0 };
        let end = length + usize::from(has_point) + decimals;
        if matches!(self.peek(end), 'e' | 'E') && self.peek(end + 1) == '+' {
            return self.scientific(end + 2 + digits(end + 2));
        }
        let value = self.text[self.at..][..length].iter().fold(0u64, |sum, &c| {
            sum.saturating_mul(10).saturating_add(c as u64 - '0' as u64)
        });
        let token = Token::Number { value, length };
        if decimals > 0 && self.run(length + 1, |c| c == '0') == decimals {
            self.cell(token, end);
        } else {
            self.cell(token, length);
            if has_point && decimals == 0 {
                self.cell(Token::Dot, 1);
            }
        }
    }

    fn scientific(&mut self, end: usize) {
        let text = self.ahead(end);
        // A spreadsheet rounds a board of digits to `3.12E+08`, so only tiles are taken.
        match text.parse::<f64>() {
            Ok(value) if value.fract() == 0.0 && value <= 256.0 => {
                let value = value as u64;
                let length = value.checked_ilog10().unwrap_or(0) as usize + 1;
                self.cell(Token::Number { value, length }, end);
            }
            _ => self.word(end),
        }
    }

    fn dash(&mut self) {
        let length = self.run(0, |c| c == '-');
        let glued = self.mark == Mark::Glued;
        if length == 3 && glued && self.peek(3).is_ascii_digit() {
            // The middle hyphen of `4---5` stands between two separators.
            self.separator(Mark::Dash);
            self.cell(Token::Blank, 1);
            self.separator(Mark::Dash);
        } else if length > 1 || glued || !self.peek(1).is_ascii_digit() {
            self.cell(Token::Dash, length);
        } else if self.peek(1) == '1' && !self.peek(2).is_ascii_digit() {
            self.at += 1;
            let first = self.tokens.cells.len();
            self.number();
            if let Some(cell) = self.tokens.cells.get_mut(first) {
                cell.token = if cell.number() == Some(1) {
                    Token::Blank
                } else {
                    Token::Minus
                };
            }
        } else {
            self.cell(Token::Minus, 1);
        }
    }

    fn name(&mut self) {
        let letters = self.run(0, char::is_alphabetic);
        // A letter among digits, as in `1234x5678`, is a cell and does not start a name.
        let length = match letters {
            1 if self.mark == Mark::Glued || self.peek(1).is_ascii_digit() => 1,
            _ => self.run(0, |c| c.is_alphanumeric() || "_.!".contains(c)),
        };
        let name = self.ahead(length).to_lowercase();
        match self.peek(length) {
            '=' if IDLE_ARGUMENTS.contains(&&*name) => {
                self.at += self.run(0, |c| !",)".contains(c));
                self.last = Last::Closing;
            }
            '=' if self.tokens.cells.is_empty() && !self.open.is_empty() => self.at += length + 1,
            '(' | '[' | '{' if self.mark != Mark::Glued => self.at += length,
            _ if length == 1 || name == "xx" => self.cell(Token::Letter, length),
            _ if is_blank_word(&name) => {
                self.cell(Token::Blank, length);
            }
            _ => self.word(length),
        }
    }
}
