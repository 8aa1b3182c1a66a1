//! Groups lines of tiles into boards: a board a line, or a row a line.

use std::collections::{BTreeSet, VecDeque};

use tilebase::{Board, Shape};

use crate::figure::{self, Figure, Tiles};
use crate::own_goal::OwnGoal;
use crate::row::{MAX_SIDE, Row, distinct, numbered_rows};
use crate::token::Tokens;
use crate::{Error, ReadOptions};

/// A board, the line where it starts, and the goal that its row gives it.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) board: Board,
    pub(crate) line: u64,
    pub(crate) goal: OwnGoal,
}

#[derive(Debug)]
pub(crate) struct Grids {
    options: ReadOptions,
    pending: Vec<Row>,
    /// Whether lines start with a number that is no tile. The first board decides.
    numbered: Option<bool>,
    /// A lone number and its line: the size or the number of the next board, or a count of boards.
    lone: Option<(u64, u64)>,
    /// A count of boards and its line, to be checked at the end.
    count: Option<(u64, u64)>,
    /// The shape that a size line gives the next board.
    declared: Option<Shape>,
    /// The lengths of the lines that were whole boards.
    flat_widths: BTreeSet<usize>,
    /// The boards so far, good and bad.
    boards: u64,
    /// Boards and errors, in the order of the input.
    pub(crate) found: VecDeque<Result<Found, Error>>,
}

impl Grids {
    pub(crate) fn new(options: &ReadOptions) -> Grids {
        Grids {
            options: options.clone(),
            pending: Vec::new(),
            numbered: None,
            lone: None,
            count: None,
            declared: None,
            flat_widths: BTreeSet::new(),
            boards: 0,
            found: VecDeque::new(),
        }
    }

    /// Whether nothing read so far bears on the next line.
    pub(crate) fn is_idle(&self) -> bool {
        self.pending.is_empty()
            && (self.numbered, self.lone, self.declared) == (Some(false), None, None)
    }

    pub(crate) fn is_unused(&self) -> bool {
        self.boards == 0 && self.pending.iter().all(|row| row.lone().is_some())
    }

    pub(crate) fn forbid_numbers(&mut self) {
        self.numbered = Some(false);
    }

    /// Notes boards that were read by other means.
    pub(crate) fn add_boards(&mut self, boards: usize) {
        self.boards += boards as u64;
    }

    /// Takes a size line.
    pub(crate) fn declare(&mut self, shape: Shape) {
        self.end_rows();
        self.declared = Some(shape);
        self.options.goal_shape = Some(shape);
    }

    /// Takes a board, or the error in its place, that is whole by itself.
    pub(crate) fn whole(&mut self, board: Result<Board, Error>, line: u64) {
        self.whole_with_goal((board, Ok(None)), line);
    }

    pub(crate) fn whole_with_goal(
        &mut self,
        (board, goal): (Result<Board, Error>, OwnGoal),
        line: u64,
    ) {
        self.end_rows();
        self.emit(board, goal, line);
    }

    /// Takes a line of tiles. Returns whether it is a good board, just as it stands.
    pub(crate) fn push(&mut self, tokens: Tokens, line: u64) -> bool {
        let tiles = Tiles::of(&tokens.cells);
        let row = Row {
            tokens,
            tiles,
            line,
        };
        self.take_preamble(Some(&row));
        match (row.lone(), &row.tiles.values[..]) {
            _ if !row.tokens.words.is_empty() => {}
            (Some(number), [_]) if self.pending.is_empty() || self.is_complete() => {
                self.end_rows();
                self.set_lone(number, line);
                return false;
            }
            (None, &[a, b]) if a == b && self.pending.is_empty() && !row.tiles.compact => {
                if let Ok(shape) = Shape::new(a as usize, b as usize) {
                    self.declare(shape);
                    return false;
                }
            }
            _ => {}
        }
        if let Some((board, numbered)) = self.as_whole(&row) {
            let good = board.is_ok();
            if good {
                self.flat_widths.insert(row.width());
                self.numbered.get_or_insert(numbered);
            }
            self.whole(board, line);
            return good && !numbered;
        }
        self.pending.push(row);
        while self.settle(false) {}
        false
    }

    /// An empty line, or anything else that is no row, ends the board before it.
    pub(crate) fn end_rows(&mut self) {
        self.take_preamble(None);
        while self.settle(true) {}
    }

    pub(crate) fn end_input(&mut self) {
        self.end_rows();
        // Judges end their input with a zero.
        if let Some((number, line)) = self.lone.take().filter(|lone| lone.0 > 0) {
            self.stray(number, line);
        }
        let boards = self.boards;
        if let Some((count, line)) = self.count.take().filter(|count| count.0 != boards) {
            let cause = format!(
                "{count} is not a board, its size, or the number of boards ({boards}): \
                 mend or remove this line"
            );
            self.found.push_back(Err(Error::new(cause).at(line)));
        }
    }

    fn options(&self) -> ReadOptions {
        let shape = self.options.shape.or(self.declared);
        self.options.clone().shape(shape)
    }

    fn emit(&mut self, board: Result<Board, Error>, goal: OwnGoal, line: u64) {
        if let Some((number, at)) = self.lone.take() {
            let is_size = |board: &Board| {
                let shape = board.shape();
                let sizes = [shape.rows(), shape.cols(), shape.cells(), shape.cells() - 1];
                sizes.contains(&(number as usize))
            };
            let is_index = number == self.boards || number == self.boards + 1;
            if !is_index && !board.as_ref().map_or(number <= MAX_SIDE as u64, is_size) {
                self.stray(number, at);
            }
        }
        self.declared = None;
        self.boards += 1;
        let board = board.map(|board| Found { board, line, goal });
        self.found.push_back(board.map_err(|error| error.at(line)));
    }

    fn set_lone(&mut self, number: u64, line: u64) {
        if let Some((earlier, at)) = self.lone.replace((number, line)) {
            self.stray(earlier, at);
        }
    }

    /// A lone number that does not describe the next board is a count, if it comes first.
    fn stray(&mut self, number: u64, line: u64) {
        if self.boards == 0 && self.count.is_none() {
            self.count = Some((number, line));
        } else {
            self.boards += 1;
            let cause = format!("{number} is not a board, or the size of the next one");
            self.found.push_back(Err(Error::new(cause).at(line)));
        }
    }

    /// Only the line after it shows that `12`, `2 3`, `2x3` or `0 1 2` was not the first row of a grid.
    fn take_preamble(&mut self, next: Option<&Row>) {
        let [first] = &self.pending[..] else { return };
        let (values, line) = (&first.tiles.values[..], first.line);
        if let Some(number) = first.lone() {
            let continues = next.is_some_and(|next| {
                next.tiles.compact && next.width().abs_diff(first.width()) <= 1 && next.width() > 1
            });
            let is_board = values.len() >= 4 && distinct([values]) == 1;
            if !continues && !is_board {
                self.pending.clear();
                self.set_lone(number, line);
            }
        } else if let Some(next) = next {
            let counts_up = values
                .windows(2)
                .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            let numbers_columns = counts_up
                && values.first().is_some_and(|&first| first <= 1)
                && values.first() == next.tiles.values.first();
            let sides = match (values, first.tiles.compact) {
                (&[rows, cols], false) => Some((rows, cols)),
                (&[rows, 0, cols], true) if !next.tiles.compact || next.width() != 3 => {
                    Some((rows, cols))
                }
                _ => None,
            };
            if let Some((rows, cols)) = sides
                && let Ok(shape) = Shape::new(rows as usize, cols as usize)
                && ([shape.cols(), shape.cells()].contains(&next.width()))
                && (next.width() > 2 || first.tiles.compact)
            {
                self.pending.clear();
                self.declare(shape);
            } else if numbers_columns && next.width() == values.len() + 1 {
                self.pending.clear();
            }
        }
    }

    /// The board of a line that is no row of a grid, and whether the line is numbered.
    fn as_whole(&self, row: &Row) -> Option<(Result<Board, Error>, bool)> {
        let options = self.options();
        let read = |tokens: &Tokens| figure::read(&[tokens], &options);
        let board = |figure: Figure| figure.board;
        if self.numbered == Some(true) {
            let rest = row.unnumbered().map(|(_, rest)| read(&rest).map(board));
            let lacking = || {
                Err(Error::new(
                    "the lines before start with a number, but not this",
                ))
            };
            return Some((rest.unwrap_or_else(lacking), true));
        }
        let width = row.width();
        let rows = self.pending.iter().chain([row]);
        let unrepeated = distinct(rows.map(|row| &row.tiles.values[..])) > self.pending.len();
        let is_part = row.may_be_part()
            && match (options.shape, self.pending.first()) {
                (Some(shape), _) => {
                    let (_, length) = options.written(shape);
                    width * 2 <= length + shape.cells()
                }
                (None, Some(first)) => first.width() == width && unrepeated,
                (None, None) => self.lone.is_some_and(|lone| lone.0 == width as u64),
            };
        // `12/30` is no row, although it is two numbers.
        let is_two_digits = |&tile: &u64| tile >= 10;
        if is_part && !(self.pending.is_empty() && row.tiles.values.iter().any(is_two_digits)) {
            return None;
        }
        let plain = read(&row.tokens);
        if is_part {
            let figure = plain.ok().filter(|figure| figure.marked)?;
            return Some((Ok(figure.board), false));
        }
        // Among flat boards, a line with one tile out of range is another, and waits for no rows.
        let strays = row.tiles.values.iter().filter(|&&tile| tile > width as u64);
        let is_like_others = self.flat_widths.contains(&width) && strays.count() <= 1;
        let repeats = distinct([&row.tiles.values[..]]) == 0;
        let is_flat = !row.may_be_part()
            || options.shape.is_some()
            || (width >= 9 && (repeats || is_like_others));
        match plain {
            Ok(figure) => {
                (is_flat || figure.is_sure(&options)).then_some((Ok(figure.board), false))
            }
            Err(error) if is_flat || width > 9 => {
                Some(self.or_numbered(row, error)).filter(|(board, _)| is_flat || board.is_ok())
            }
            Err(_) => None,
        }
    }

    /// A line that is no board may be one after its number, if no board has come without.
    fn or_numbered(&self, row: &Row, error: Error) -> (Result<Board, Error>, bool) {
        let options = self.options();
        let rest = row.unnumbered().filter(|_| self.numbered != Some(false));
        let Some(Ok(figure)) = rest.map(|(_, rest)| figure::read(&[&rest], &options)) else {
            return (Err(error), false);
        };
        let (values, shape) = (&row.tiles.values[..], figure.board.shape());
        let limit = values.len() as u64 - u64::from(values.contains(&0));
        let is_board_too = distinct([values]) == 1 && values.iter().all(|&tile| tile <= limit);
        if is_board_too && !figure.marked && options.shape.is_none() && values.len() == 10 {
            let cause = format!(
                "this is a board of 10 tiles, or a {shape} board after a line number: pass --shape"
            );
            return (Err(Error::new(cause)), false);
        }
        (Ok(figure.board), true)
    }

    fn read(&self, rows: &[Row]) -> Result<Board, Error> {
        let options = self.options();
        let lines: Vec<&Tokens> = rows.iter().map(|row| &row.tokens).collect();
        let figure = figure::read(&lines, &options).or_else(|error| {
            if rows.len() < 2 || numbered_rows(rows) < rows.len() {
                return Err(error);
            }
            let rest: Vec<_> = rows.iter().filter_map(Row::unnumbered).collect();
            let lines: Vec<&Tokens> = rest.iter().map(|rest| &rest.1).collect();
            figure::read(&lines, &options).or(Err(error))
        });
        figure.map(|figure| figure.board)
    }

    /// How many rows could belong to one board, and the longest board that starts with the first.
    fn longest(&self, rows: &[Row]) -> (usize, Option<(usize, Board)>) {
        let plain = distinct(rows.iter().map(|row| &row.tiles.values[..]));
        let numbered = rows[..numbered_rows(rows)].iter();
        let reach = plain.max(distinct(numbered.map(|row| &row.tiles.values[1..])));
        let boards = (1..=reach).rev();
        let mut boards =
            boards.filter_map(|height| Some((height, self.read(&rows[..height]).ok()?)));
        (reach, boards.next())
    }

    /// Whether the pending rows end with a board's last row, as far as can be told.
    fn is_complete(&self) -> bool {
        self.pending.len() > 1 || self.read(&self.pending).is_ok()
    }

    /// Emits the first board of the pending rows, unless that takes more rows to tell.
    fn settle(&mut self, ended: bool) -> bool {
        if let Some(shape) = self.narrow_size() {
            match self.pending.get(1..=shape.rows()) {
                None if !ended => return false,
                Some(rows) if self.read(rows).is_ok() => {
                    self.pending.remove(0);
                    self.declared = Some(shape);
                }
                _ => {}
            }
        }
        let Some(height) = self.first_height(ended) else {
            return false;
        };
        let rows = &self.pending[..height];
        let board = match (self.read(rows), rows) {
            (Err(error), [row]) if row.width() > 9 => self.or_numbered(row, error).0,
            (Ok(_), [first, ..]) if self.is_cut_short(height) => Err(Error::new(format_args!(
                "the size line says {} rows, but there are {height}",
                first.width()
            ))),
            (board, _) => board,
        };
        if board.is_ok() {
            self.numbered.get_or_insert(false);
        }
        self.emit(board, Ok(None), self.pending[0].line);
        self.pending.drain(..height);
        true
    }

    /// Above rows of two, `3 2` may be a size or a row. The shape, while it can still be a size.
    fn narrow_size(&self) -> Option<Shape> {
        let (first, rest) = self.pending.split_first()?;
        let &[rows @ 3..=16, 2] = &first.tiles.values[..] else {
            return None;
        };
        let rest = &rest[..rest.len().min(rows as usize)];
        let fits = rest.iter().all(|row| row.width() == 2)
            && distinct(rest.iter().map(|row| &row.tiles.values[..])) == rest.len();
        Shape::new(rows as usize, 2)
            .ok()
            .filter(|_| fits && !first.tiles.compact && self.options().shape.is_none())
    }

    /// The side of a square board, if a lone number gives the width of the pending rows.
    fn side(&self) -> Option<usize> {
        let width = self.pending.iter().take(2).map(Row::width).max()?;
        self.lone
            .filter(|lone| lone.0 == width as u64)
            .map(|_| width)
    }

    fn is_cut_short(&self, height: usize) -> bool {
        height > 1 && height == self.pending.len() && self.side().is_some_and(|side| height < side)
    }

    /// How many of the pending rows the first board takes, be it good or bad.
    fn first_height(&self, ended: bool) -> Option<usize> {
        let rows = &self.pending[..];
        let width = rows.first()?.width();
        let options = self.options();
        if let Some(shape) = options.shape {
            let (height, _) = options.written(shape);
            return (ended || rows.len() >= height).then_some(height.min(rows.len()));
        }
        if self.side() == Some(rows.len()) && self.read(rows).is_ok() {
            return Some(rows.len());
        }
        let ended = ended || rows.len() > 2 * MAX_SIDE;
        if !ended && distinct(rows.iter().map(|row| &row.tiles.values[..])) == rows.len() {
            return None;
        }
        let (reach, longest) = self.longest(rows);
        if !ended && reach == rows.len() {
            return None;
        }
        if let Some((height, board)) = longest {
            // `1 2 3`, `4 5 0`, `7 8 8` is one bad board, not a good 2x3 and a stray row. So a
            // board that is not square must be followed by nothing, or by what can be another.
            let (shape, rest) = (board.shape(), &rows[height..]);
            let fits = |row: &Row| row.tiles.values.iter().all(|&t| t <= shape.cells() as u64);
            let is_square = shape.rows() == shape.cols() && (height > 1 || width > 4);
            let is_followed = rest.get(..height).is_some_and(|next| next.iter().all(fits));
            if rest.is_empty() || is_square || is_followed || self.longest(rest).1.is_some() {
                return Some(height);
            } else if !ended {
                return None;
            }
        }
        // A bad board ends where most of a row's tiles have come before.
        let mut seen = Tiles::default();
        let is_repeat = |row: &Row| {
            let repeats = row.tiles.mostly_in(&seen);
            seen.values.extend(&row.tiles.values);
            repeats
        };
        match rows.iter().position(is_repeat) {
            Some(1) if width >= 4 => Some(1),
            _ if rows.len() <= width && !ended => None,
            Some(height) if rows.len() != width => Some(height),
            _ => ended.then_some(rows.len()),
        }
    }
}
