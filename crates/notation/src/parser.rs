//! Decides what each piece of text is: a title, a header, a table's row, an object or tiles.

use tilebase::Board;

use crate::grid::Grids;
use crate::scan::{MAX_TEXT, too_long};
use crate::split::{Kind, Piece};
use crate::table::Table;
use crate::token::{Token, Tokens, tokenize};
use crate::{Error, ReadOptions, figure, object, prose};

/// Where the text comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A file or a stream, which may be a table and may number its lines.
    Stream,
    /// An argument, a string or a table's cell, which holds one board and nothing to skip.
    Value,
}

#[derive(Debug)]
pub(crate) struct Parser {
    options: ReadOptions,
    origin: Origin,
    pub(crate) grids: Grids,
    table: Option<Table>,
    /// The lines skipped before the first board, without their digits. They may come again.
    titles: Vec<String>,
    title_bytes: usize,
    /// Whether the caller said that there is a header, and none has come yet.
    header_owed: bool,
}

impl Parser {
    pub(crate) fn new(options: &ReadOptions, origin: Origin) -> Parser {
        let mut grids = Grids::new(options);
        if origin == Origin::Value {
            grids.forbid_numbers();
        }
        Parser {
            options: options.clone(),
            origin,
            grids,
            table: None,
            titles: Vec::new(),
            title_bytes: 0,
            header_owed: origin == Origin::Stream && options.header == Some(true),
        }
    }

    pub(crate) fn delimiter(&self) -> Option<u8> {
        self.table.as_ref().map(|table| table.delimiter)
    }

    /// Takes a piece. Returns whether it is a good board that any line like it would be too.
    ///
    /// The error is fatal: those of single boards are among what is found.
    pub(crate) fn push(&mut self, piece: &Piece) -> Result<bool, Error> {
        let text = &*piece.text;
        let alone = |board| (board, Ok(None));
        let read = match (piece.kind, &self.table) {
            (Kind::Unclosed, _) => alone(Err(Piece::unclosed())),
            (Kind::Wrapper, _) => match piece.check_wrapper() {
                Ok(()) => return Ok(false),
                Err(error) => alone(Err(error)),
            },
            (_, Some(table)) => match table.row(text) {
                Some(fields) => table.read(&fields, &self.options),
                None => return Ok(false),
            },
            _ if object::is_object(text) => object::read(text, &self.options),
            (Kind::Item, _) => alone(self.read(&tokenize(text))),
            (Kind::Line, _) => return self.line(text, piece.line).map_err(|e| e.at(piece.line)),
        };
        self.grids.whole_with_goal(read, piece.line);
        Ok(false)
    }

    /// The error for an input without a board.
    pub(crate) fn nothing_found(&self) -> Error {
        Error::fatal(match (self.titles.is_empty(), &self.table) {
            (true, None) => "no board found",
            _ => "no board found, only a title or a header (--header no shows why it is no board)",
        })
    }

    fn read(&self, tokens: &Tokens) -> Result<Board, Error> {
        figure::read(&[tokens], &self.options).map(|figure| figure.board)
    }

    fn line(&mut self, text: &str, line: u64) -> Result<bool, Error> {
        let is_first = self.origin == Origin::Stream && self.grids.is_unused();
        let may_skip = is_first && self.options.header != Some(false);
        if prose::is_empty_row(text) {
            self.grids.end_rows();
            return Ok(false);
        } else if let Some(board) = self.hash_for_blank(text) {
            self.grids.whole(Ok(board), line);
            return Ok(false);
        } else if prose::is_border(text)
            || (may_skip && self.take_header(text)?)
            || prose::is_comment(text)
        {
            return Ok(false);
        }
        let mut body = prose::after_label(text).unwrap_or(text);
        let is_labelled = body.len() < text.len();
        // `13x2` is a board.
        let stated = prose::stated_shape(body).filter(|_| self.read(&tokenize(body)).is_err());
        if let Some((rest, shape)) = stated {
            self.grids.declare(shape);
            body = rest;
        }
        let tokens = tokenize(body);
        let is_plain = body.len() == text.len();
        if !is_plain && tokens.words.is_empty() && prose::is_note(&tokens) {
            self.grids.end_rows();
        } else if prose::is_title(text, &tokens, is_labelled)
            && self.read(&tokens).is_err()
            && (may_skip || self.titles.contains(&without_digits(text)))
        {
            self.grids.end_rows();
            if may_skip {
                self.skip_title(text)?;
            }
        } else if !(is_first && self.read(&tokens).is_err() && self.take_columns(text, line)) {
            return Ok(self.tiles(tokens, body, line) && is_plain);
        }
        Ok(false)
    }

    /// Words before or after a whole board name it, but one among the tiles is a mistake.
    fn tiles(&mut self, mut tokens: Tokens, text: &str, line: u64) -> bool {
        if tokens.words.is_empty() {
            return self.grids.push(tokens, line);
        }
        let mut written =
            (0..tokens.cells.len()).filter(|&at| tokens.cells[at].token != Token::Empty);
        let (first, last) = (written.next(), written.next_back());
        let is_name = |(at, word): &(usize, String)| {
            (Some(*at) <= first || Some(*at) > last) && word.starts_with(char::is_alphabetic)
        };
        let error = self.read(&tokens);
        if tokens.words.iter().all(is_name) && prose::might_be_board(text) {
            tokens.words.clear();
            self.grids.whole(self.read(&tokens).or(error), line);
        } else if (2..=4).contains(&tokens.cells.len()) {
            // It spoils the grid that it is a row of.
            self.grids.push(tokens, line);
        } else {
            self.grids.whole(error, line);
        }
        false
    }

    /// `#` starts a comment, unless the line needs it as its blank: `1 2 3 4 # 5 6 7 8`.
    fn hash_for_blank(&self, text: &str) -> Option<Board> {
        if !text.contains('#') || !prose::might_be_board(text) {
            return None;
        }
        self.read(&tokenize(&text.replacen('#', "_", 1))).ok()
    }

    fn skip_title(&mut self, text: &str) -> Result<(), Error> {
        self.title_bytes += text.len() + 1;
        if self.title_bytes > MAX_TEXT {
            return Err(too_long());
        }
        // The last few are enough to know a header or a caption when it is repeated.
        if self.titles.len() == 4 {
            self.titles.remove(0);
        }
        self.titles.push(without_digits(text));
        Ok(())
    }

    /// Takes `text` if it is a header that says more than a title does.
    fn take_header(&mut self, text: &str) -> Result<bool, Error> {
        let has_word =
            !tokenize(text).words.is_empty() || text.matches(char::is_alphabetic).count() > 4;
        // pandas leaves the name of the index empty, which beside a 0 would be a second blank.
        let is_indexed = [",0,1,", "\t0\t1\t", ";0;1;"]
            .iter()
            .any(|start| text.starts_with(start));
        if !has_word && !is_indexed && !self.header_owed {
            return Ok(false);
        }
        let table = Table::under(text).map_err(|error| Error::fatal(error.cause()))?;
        // A bare `0,1,2,...` beside empty columns is still a board.
        let is_named = has_word || self.header_owed || !text.ends_with([',', ';', '\t']);
        let is_header = match table {
            _ if !is_named => false,
            // Where every column is a cell, the rows may as well be those of a grid.
            Some(table) if table.board.iter().copied().eq(0..table.names.len()) => true,
            Some(table) => {
                self.table = Some(table);
                true
            }
            None if prose::is_comment(text) => false,
            None if self.header_owed => {
                !prose::is_title(text, &tokenize(text), false) && self.titles.is_empty()
            }
            None => false,
        };
        if is_header {
            self.header_owed = false;
            self.skip_title(text)?;
        }
        Ok(is_header)
    }

    /// Takes `text` if it is the first row of a table whose header, if any, names no board.
    fn take_columns(&mut self, text: &str, line: u64) -> bool {
        let Some(table) = Table::starting_at(text, &self.options).transpose() else {
            return false;
        };
        let board = table.and_then(|table| {
            let table = self.table.insert(table);
            table.board(&table.row(text).unwrap_or_default(), &self.options)
        });
        self.grids.whole(board, line);
        true
    }
}

fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}
