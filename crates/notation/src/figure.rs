//! Makes one board of the lines that hold it.
//!
//! A hyphen or an empty cell may or may not be the blank. Each tile appears exactly once, so the
//! readings are tried in turn, and the one that gives a board is right.

use tilebase::{Board, Shape};

use crate::error::quoted;
use crate::token::{Cell, Mark, Token, Tokens, drop_empties};
use crate::{Error, ReadOptions};

/// Only so many tiles can be written as digits run together.
const MOST_DIGITS: usize = 10;

/// A rough account of some cells, for telling the rows of one board from separate boards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    /// The numbers, with 0 for a blank.
    pub(crate) values: Vec<u64>,
    /// Whether they are digits run together.
    pub(crate) compact: bool,
}

impl Tiles {
    pub(crate) fn of(cells: &[Cell]) -> Tiles {
        let mut cells = cells.to_vec();
        drop_empties(&mut cells);
        let dashes = cells.iter().filter(|cell| is_doubtful(cell)).count();
        let word_count = words(&cells).count();
        let long = words(&cells).all(|word| word_length(word) >= 3);
        let huge = cells.iter().any(|cell| cell.number() > Some(256));
        let compact = (word_count == 1 && dashes < 2) || (long && huge);
        let mut values = Vec::with_capacity(cells.len());
        for cell in &cells {
            match cell.token {
                _ if is_doubtful(cell) && dashes > 1 => {}
                _ if compact => push_digits(cell, &mut values),
                _ => values.push(cell.number().unwrap_or(0)),
            }
        }
        Tiles { values, compact }
    }

    pub(crate) fn width(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn mostly_in(&self, other: &Tiles) -> bool {
        let mut seen = [false; 257];
        let slot = |&value: &u64| value.min(256) as usize;
        other.values.iter().for_each(|tile| seen[slot(tile)] = true);
        let shared = self.values.iter().filter(|tile| seen[slot(tile)]).count();
        shared * 2 > self.width()
    }
}

fn is_doubtful(cell: &Cell) -> bool {
    matches!(cell.token, Token::Dash | Token::Minus | Token::Dot)
}

fn words(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|_, next| next.mark == Mark::Glued)
}

fn word_length(word: &[Cell]) -> usize {
    let length = |cell: &Cell| match cell.token {
        Token::Number { length, .. } => length,
        _ => 1,
    };
    word.iter().map(length).sum()
}

fn push_digits(cell: &Cell, tiles: &mut Vec<u64>) {
    match cell.token {
        Token::Number { value, length } => {
            let places = (0..length.min(19) as u32).rev();
            tiles.extend(places.map(|place| value / 10u64.pow(place) % 10));
        }
        _ => tiles.push(0),
    }
}

/// The mark that surely parts the rows of a line: the `/` of `1 2/3 0`, but not of `1/2/3/0`.
pub(crate) fn row_mark(cells: &[Cell]) -> Option<Mark> {
    let marks = || cells.iter().skip(1).map(|cell| cell.mark);
    let strongest = marks().max().filter(|&mark| mark >= Mark::Semicolon)?;
    let within_rows = |mark| mark < strongest && mark != Mark::Glued;
    marks().any(within_rows).then_some(strongest)
}

#[derive(Clone, Copy, PartialEq)]
enum BlankIs {
    Dash,
    Empty,
    Written,
}

/// A board, and whether the text showed where its rows end.
pub(crate) struct Figure {
    pub(crate) board: Board,
    pub(crate) marked: bool,
}

impl Figure {
    /// Whether the line that it was read from cannot be taken for a row of a larger board.
    pub(crate) fn is_sure(&self, options: &ReadOptions) -> bool {
        let shape = self.board.shape();
        let is_expected = [options.shape, options.goal_shape].contains(&Some(shape));
        self.marked || shape.cells() >= 9 || is_expected
    }
}

/// Reads one line as a whole board, or several as its rows.
pub(crate) fn read(lines: &[&Tokens], options: &ReadOptions) -> Result<Figure, Error> {
    if let Some((_, word)) = lines.iter().find_map(|line| line.words.first()) {
        return Err(Error::new(format_args!("{} is not a tile", quoted(word))));
    }
    let cells = || lines.iter().flat_map(|line| &line.cells);
    let has_blank = cells().any(|cell| cell.token == Token::Blank || cell.number() == Some(0));
    let mut doubtful = cells().filter(|cell| is_doubtful(cell));
    let lone = doubtful.next().filter(|_| doubtful.next().is_none());
    let readings: &[BlankIs] = match lone {
        Some(cell) if has_blank && cell.token != Token::Dash => &[BlankIs::Written],
        Some(_) => &[BlankIs::Dash, BlankIs::Written],
        None if has_blank => &[BlankIs::Written],
        None => &[BlankIs::Empty, BlankIs::Written],
    };
    let first = read_as(lines, readings[0], options);
    match (first, readings.get(1)) {
        (Err(error), Some(&blank)) => read_as(lines, blank, options).or(Err(error)),
        (first, _) => first,
    }
}

fn read_as(lines: &[&Tokens], blank: BlankIs, options: &ReadOptions) -> Result<Figure, Error> {
    let rows = lines.iter().map(|line| settle_dashes(&line.cells, blank));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    if let [line] = &rows[..]
        && let Some(mark) = row_mark(line)
    {
        rows = split(line, mark);
    }
    if blank == BlankIs::Empty {
        place_blank(&mut rows, lines);
    }
    rows.iter_mut().for_each(drop_empties);
    rows.retain(|row| !row.is_empty());
    let tiles = match digit_rows(&rows, options)? {
        Some(tiles) => tiles,
        None => number_rows(rows, options)?,
    };
    let marked = tiles.len() > 1;
    build(tiles, options).map(|board| Figure { board, marked })
}

fn settle_dashes(cells: &[Cell], blank: BlankIs) -> Result<Vec<Cell>, Error> {
    let mut settled = Vec::with_capacity(cells.len());
    let mut carried = Mark::Glued;
    for mut cell in cells.iter().copied() {
        cell.mark = cell.mark.max(carried);
        carried = Mark::Glued;
        match cell.token {
            _ if !is_doubtful(&cell) => settled.push(cell),
            _ if blank == BlankIs::Dash => settled.push(Cell {
                token: Token::Blank,
                ..cell
            }),
            Token::Minus => return Err(Error::new("a tile is negative: only -1, the blank, is")),
            Token::Dash => carried = cell.mark.max(Mark::Dash),
            _ => {}
        }
    }
    Ok(settled)
}

fn split(cells: &[Cell], mark: Mark) -> Vec<Vec<Cell>> {
    let rows = cells.chunk_by(|_, next| next.mark != mark);
    rows.map(<[Cell]>::to_vec).collect()
}

/// Finds a blank that is not written, in the one row that is a cell short.
fn place_blank(rows: &mut [Vec<Cell>], lines: &[&Tokens]) {
    let is_empty = |cell: &&Cell| cell.token == Token::Empty;
    let width = |row: &[Cell]| row.len() - row.iter().filter(is_empty).count();
    let leading = |row: &[Cell]| row.iter().take_while(is_empty).count();
    let trailing = |row: &[Cell]| row.iter().rev().take_while(is_empty).count();
    let by_width = |&index: &usize| width(&rows[index]);
    let short = (0..rows.len()).min_by_key(by_width);
    let Some((short, full)) = short.zip((0..rows.len()).max_by_key(by_width)) else {
        return;
    };
    let (row, model) = (&rows[short], &rows[full]);
    if width(row) == 0 || (rows.len() > 1 && width(row) + 1 != width(model)) {
        return;
    }
    let (before, after) = (leading(row), trailing(row));
    // A full row shows how many empty cells are margin. A flat list's margins are equal.
    let (left, right) = match rows.len() {
        1 => (before.min(after), before.min(after)),
        _ => (leading(model), trailing(model)),
    };
    let inner = (before..row.len() - after).find(|&at| row[at].token == Token::Empty);
    let at = match row.len() - width(row) - before - after {
        0 if before == left + 1 => Some(left),
        0 if before == left && after > right => Some(row.len() - after),
        1 => inner,
        _ => None,
    };
    if let Some(at) = at {
        rows[short][at].token = Token::Blank;
    } else if lines.len() > 1 {
        // In a grid padded with spaces, the blank is the column that the short row leaves out.
        let lacks = |cell: &Cell| row.iter().all(|own| own.column != cell.column);
        let mut gaps = (0..model.len().min(17)).filter(|&at| lacks(&model[at]));
        if let (Some(at), None) = (gaps.next(), gaps.next())
            && model[at].column <= lines[short].length
            && model.len() == row.len() + 1
        {
            let blank = Cell {
                token: Token::Blank,
                mark: Mark::Space,
                ..model[at]
            };
            rows[short].insert(at, blank);
        }
    }
}

/// The rows of `312475680` or `312 475 68b`, unless the words are numbers.
fn digit_rows(rows: &[Vec<Cell>], options: &ReadOptions) -> Result<Option<Vec<Vec<u64>>>, Error> {
    let all = || rows.iter().flat_map(|row| words(row));
    let is_padded = |word: &&[Cell]| match word[0].token {
        Token::Number { value, length } => length > 1 && value < 10,
        _ => false,
    };
    let count = all().count();
    let plausible = (1..=MOST_DIGITS / 2).contains(&count)
        && (rows.len() == 1 || rows.len() == count)
        && all().all(|word| word_length(word) > 1)
        && all().filter(is_padded).count() < 3;
    if !plausible {
        return Ok(None);
    }
    let digits = |word: &[Cell]| {
        let mut tiles = Vec::with_capacity(MOST_DIGITS);
        word.iter().for_each(|cell| push_digits(cell, &mut tiles));
        tiles
    };
    let tiles: Vec<Vec<u64>> = all().map(digits).collect();
    let total: usize = tiles.iter().map(Vec::len).sum();
    let no_blank = !tiles.iter().any(|row| row.contains(&0));
    let lacks_one = options.shape.map_or(8, |shape| shape.cells() - 1) == total && no_blank;
    let spaced = all().nth(1).is_some_and(|word| word[0].mark == Mark::Space);
    match count {
        1 if lacks_one && options.goal_shape.is_none_or(|goal| goal.cells() != total) => {
            Err(Error::new(format_args!(
                "{total} digits and no blank: if a spreadsheet dropped a leading zero, put it back"
            )))
        }
        2 if lacks_one && spaced && rows.len() == 1 => Err(Error::new(
            "the space may be the blank or part two rows: write 0 for the blank, or pass --shape",
        )),
        _ if total <= MOST_DIGITS => Ok(Some(tiles)),
        _ if all().all(|word| word_length(word) >= 8) && count > 1 => Err(Error::new(
            "this looks like several boards: put each on a line of its own",
        )),
        1 => Err(Error::new(
            "only boards of up to 10 cells can be digits run together: put spaces between tiles",
        )),
        _ => Ok(None),
    }
}

fn number_rows(mut rows: Vec<Vec<Cell>>, options: &ReadOptions) -> Result<Vec<Vec<u64>>, Error> {
    if let Some(word) = rows.iter().flat_map(|row| words(row)).find(|w| w.len() > 1) {
        let near = word.iter().find_map(Cell::number).unwrap_or(0);
        return Err(Error::new(format_args!(
            "a sign, point or letter is joined to {near}: tiles are whole numbers"
        )));
    }
    if let [line] = &rows[..]
        && let Some(even) = even_rows(line, options)?
    {
        rows = even;
    }
    let values = |row: &Vec<Cell>| row.iter().map(|cell| cell.number().unwrap_or(0)).collect();
    Ok(rows.iter().map(values).collect())
}

/// Any mark parts rows if it cuts the line evenly: the commas of `1 2, 3 0`, the space of `1,2 3,0`.
fn even_rows(line: &[Cell], options: &ReadOptions) -> Result<Option<Vec<Vec<Cell>>>, Error> {
    let mut marks: Vec<Mark> = line.iter().skip(1).map(|cell| cell.mark).collect();
    marks.sort_unstable();
    marks.dedup();
    if marks.len() < 2 {
        return Ok(None);
    }
    for &mark in marks.iter().rev() {
        let rows = split(line, mark);
        let (height, width) = (rows.len(), rows[0].len());
        if width < 2 || rows.iter().any(|row| row.len() != width) {
            continue;
        }
        // A long list is wrapped wherever the line is full.
        let side = line.len().isqrt();
        if mark == Mark::Line && (options.shape.is_some() || width > 16) {
            return Ok(None);
        } else if mark == Mark::Line && side * side == line.len() && side != width {
            return Err(Error::new(format_args!(
                "this is a {height}x{width} board, or a {side}x{side} one wrapped: pass --shape"
            )));
        }
        return Ok(Some(rows));
    }
    Ok(None)
}

fn build(rows: Vec<Vec<u64>>, options: &ReadOptions) -> Result<Board, Error> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        return Err(Error::new(format_args!(
            "row {} has {}, but row 1 has {width}",
            at + 1,
            count_tiles(rows[at].len())
        )));
    }
    let shape = match rows.len() {
        0 | 1 => flat_shape(width, options)?,
        height if options.column_major => Shape::new(width, height)?,
        height => Shape::new(height, width)?,
    };
    if let Some(expected) = options.shape.filter(|&expected| expected != shape) {
        return Err(Error::new(format_args!(
            "the board is {shape}, but {expected} is expected"
        )));
    }
    let count = shape.cells();
    let has_blank = rows.iter().any(|row| row.contains(&0));
    let mut cells = [0; 256];
    for (position, &tile) in rows.iter().flatten().enumerate() {
        if tile < count as u64 {
            cells[options.cell(shape, position)] = tile as u8;
        } else if has_blank || tile > count as u64 {
            let more = if tile == u64::MAX { " or more" } else { "" };
            return Err(Error::new(format_args!(
                "tile {tile}{more} is out of range: a {shape} board has 0 to {}",
                count - 1
            )));
        }
    }
    Ok(Board::new(shape, &cells[..count])?)
}

fn count_tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn flat_shape(count: usize, options: &ReadOptions) -> Result<Shape, Error> {
    let side = count.isqrt();
    match (options.shape, options.goal_shape) {
        _ if count == 0 => Err(Error::new("no board found: there are no tiles here")),
        (Some(shape), _) if shape.cells() == count => Ok(shape),
        (Some(shape), _) => Err(Error::new(format_args!(
            "a {shape} board has {} cells, not {count}",
            shape.cells()
        ))),
        _ if side * side == count && side > 1 => Ok(Shape::new(side, side)?),
        (_, Some(shape)) if shape.cells() == count => Ok(shape),
        _ => Err(no_shape(count)),
    }
}

fn no_shape(count: usize) -> Error {
    let rows = (2..=16).filter(|&rows| count.is_multiple_of(rows));
    let shapes = rows.filter_map(|rows| Shape::new(rows, count / rows).ok());
    let shapes: Vec<String> = shapes.map(|shape| shape.to_string()).collect();
    let hint = match count {
        8 | 15 | 24 => " (or is a tile or the blank missing?)",
        _ => "",
    };
    Error::new(match shapes.split_last() {
        Some((last, others)) => format!(
            "{count} tiles fit {} and {last}: pass --shape, or put / between rows{hint}",
            others.join(", ")
        ),
        None => format!(
            "{} cannot fill a board: each side must be from 2 to 16",
            count_tiles(count)
        ),
    })
}
