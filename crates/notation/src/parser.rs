//! Decides what each piece of text is: a title, a header, a table's row, an object or tiles.

use tilebase::Board;

use crate::figure;
use crate::grid::Grids;
use crate::scan::{MAX_TEXT, too_long};
use crate::split::{Kind, Piece};
use crate::table::{self, DELIMITERS, Table};
use crate::token::{Token, Tokens, tokenize};
use crate::{Error, ReadOptions, object, parse_board, prose};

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
        let board = match (piece.kind, &self.table) {
            (Kind::Unclosed, _) => Err(Piece::unclosed()),
            (Kind::Wrapper, _) => match piece.check_wrapper() {
                Ok(()) => return Ok(false),
                Err(error) => Err(error),
            },
            (_, Some(table)) => match table.row(text) {
                Some(fields) => table_board(table, &fields, &self.options),
                None => return Ok(false),
            },
            _ if object::is_object(text) => object::fields(text).and_then(|fields| {
                parse_board(fields[object::board(&fields)?].text(), &self.options)
            }),
            (Kind::Item, _) => self.read(&tokenize(text)),
            (Kind::Line, _) => return self.line(text, piece.line),
        };
        self.grids.whole(board, piece.line);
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
        if prose::is_empty_row(text) {
            self.grids.end_rows();
            return Ok(false);
        } else if prose::is_border(text) {
            return Ok(false);
        } else if let Some(board) = self.hash_for_blank(text) {
            self.grids.whole(Ok(board), line);
            return Ok(false);
        }
        let is_first = self.origin == Origin::Stream && self.grids.is_unused();
        let may_skip = is_first && self.options.header != Some(false);
        if (may_skip && self.take_header(text).map_err(|error| error.at(line))?)
            || prose::is_comment(text)
        {
            return Ok(false);
        }
        let labelled = prose::after_label(text);
        let body = labelled.unwrap_or(text);
        let mut tokens = tokenize(body);
        // `4x5` is also a row of digits, so the line after it must tell.
        if let Some(shape) = prose::size_line(body)
            && (shape.rows() == shape.cols() || prose::trim(body).len() > 3)
        {
            self.grids.declare(shape);
            return Ok(false);
        }
        let numbers = || tokens.cells.iter().filter_map(|cell| cell.number());
        let is_note = numbers().count() <= 1 && numbers().all(|number| number < 100);
        if labelled.is_some() && is_note && tokens.words.is_empty() && tokens.cells.len() <= 1 {
            self.grids.end_rows();
            return Ok(false);
        }
        let is_dated =
            numbers().count() > 1 && numbers().any(|number| (1900..2200).contains(&number));
        let is_prose = !tokens.words.is_empty()
            || (numbers().count() == 0 && text.contains(char::is_alphabetic))
            || is_dated
            || (labelled.is_some() && numbers().count() == 1 && numbers().all(|n| n > 999));
        if is_prose && prose::is_title(text) && self.read(&tokens).is_err() {
            let title = text.replace(|c: char| c.is_ascii_digit(), "");
            if may_skip {
                return self
                    .skip_title(title, text.len())
                    .map_err(|error| error.at(line));
            } else if self.titles.contains(&title) {
                self.grids.end_rows();
                return Ok(false);
            }
        }
        if is_first
            && self.read(&tokens).is_err()
            && let Some(board) = self.take_columns(text)
        {
            self.grids.whole(board, line);
            return Ok(false);
        }
        if tokens.words.is_empty() {
            let plain = self.grids.push(tokens, line);
            return Ok(plain && labelled.is_none());
        }
        // Words before or after a whole board name it, but one among the tiles is a mistake.
        let error = self.read(&tokens);
        let is_written = |cell: &crate::token::Cell| cell.token != Token::Empty;
        let first = tokens.cells.iter().position(is_written).unwrap_or(0);
        let last = tokens.cells.iter().rposition(is_written).unwrap_or(0);
        let is_name = |(at, word): &(usize, String)| {
            (*at <= first || *at > last) && word.starts_with(char::is_alphabetic)
        };
        if tokens.words.iter().all(is_name) && prose::might_be_board(body) {
            tokens.words.clear();
            self.grids.whole(self.read(&tokens).or(error), line);
        } else {
            self.grids.push_spoilt(tokens, line);
        }
        Ok(false)
    }

    /// `#` starts a comment, unless the line needs it as its blank: `1 2 3 4 # 5 6 7 8`.
    fn hash_for_blank(&self, text: &str) -> Option<Board> {
        if !text.contains('#') || !prose::might_be_board(text) {
            return None;
        }
        self.read(&tokenize(&text.replacen('#', "_", 1))).ok()
    }

    fn skip_title(&mut self, title: String, bytes: usize) -> Result<bool, Error> {
        self.title_bytes += bytes + 1;
        if self.title_bytes > MAX_TEXT {
            return Err(too_long());
        }
        // The last few are enough to know a header or a caption when it is repeated.
        if self.titles.len() == 4 {
            self.titles.remove(0);
        }
        self.titles.push(title);
        Ok(false)
    }

    /// Takes `text` if it is a header that says more than a title does.
    fn take_header(&mut self, text: &str) -> Result<bool, Error> {
        let has_word = text
            .as_bytes()
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
            && !tokenize(text).words.is_empty()
            || text.matches(char::is_alphabetic).count() > 4;
        // pandas leaves the name of the index empty, which beside a 0 would be a second blank.
        let is_indexed = [",0,1", "\t0\t1", ";0;1"]
            .iter()
            .any(|start| text.starts_with(start));
        if !has_word && !is_indexed && !self.header_owed {
            return Ok(false);
        }
        let table = Table::under(text).map_err(|error| Error::fatal(error.cause()))?;
        let is_header = match table {
            // Where every column is a cell, the rows may as well be those of a grid.
            Some(table) if table.board.len() == table.names.len() => true,
            Some(table) => {
                self.table = Some(table);
                true
            }
            None if prose::is_comment(text) => false,
            None => {
                is_indexed && text.len() < 16
                    || (self.header_owed && !has_word && self.titles.is_empty())
            }
        };
        if is_header {
            self.header_owed = false;
            self.skip_title(text.replace(|c: char| c.is_ascii_digit(), ""), text.len())?;
        }
        Ok(is_header)
    }

    /// A first row with a board in one field, as in `easy,312475680,4`, starts a table.
    fn take_columns(&mut self, text: &str) -> Option<Result<Board, Error>> {
        for delimiter in DELIMITERS.into_iter().chain([b' ']) {
            let fields = table::fields(text, delimiter);
            let read = |field: &String| figure::read(&[&tokenize(field)], &self.options).ok();
            let mut boards = fields.iter().enumerate().filter_map(|(at, field)| {
                let is_sure = |figure: &figure::Figure| figure.marked || field.len() > 5;
                Some((at, read(field).filter(is_sure)?.board))
            });
            let Some((at, board)) = boards.next() else {
                continue;
            };
            // The rest of `0 1 2 3, 4 5 6 6` is not other columns, but the rest of a bad board.
            let is_tiles = |field: &String| {
                let tokens = tokenize(field);
                prose::might_be_board(field)
                    || (tokens.words.is_empty()
                        && tokens.cells.len() > 2
                        && field.trim().contains(' ')
                        && !field.contains(':'))
            };
            if fields.iter().filter(|field| is_tiles(field)).count()
                > usize::from(is_tiles(&fields[at]))
                || boards.next().is_some()
            {
                let cause = "several fields look like boards: put each on a line of its own, \
                             or add a header that names one \"board\"";
                return (board.shape().cells() >= 9).then(|| Err(Error::new(cause)));
            }
            self.table = Some(Table {
                delimiter,
                names: vec![String::new(); fields.len()],
                board: at..at + 1,
            });
            return Some(Ok(board));
        }
        None
    }
}

fn table_board(table: &Table, fields: &[String], options: &ReadOptions) -> Result<Board, Error> {
    let board = parse_board(&table.board_text(fields)?, options);
    match table.surplus(fields) {
        // A board whose commas were not quoted has spread over the next columns.
        surplus @ 1.. if board.is_err() && table.board.len() == 1 => {
            let spread = fields[table.board.start..][..=surplus].join(",");
            parse_board(&spread, options).or(board)
        }
        _ => board,
    }
}
