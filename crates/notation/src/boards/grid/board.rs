//! Makes one board of the lines that hold it.
//!
//! A hyphen or an empty cell may or may not be the blank. Each tile appears exactly once, so the
//! readings are tried in turn, and the one that gives a board is right.

use tilebase::Remedy;

use super::gap::place_blank;
use super::shape::{Figure, Hints, MAX_SIDE, build, shape_of};
use crate::Error;
use crate::boards::lex::tiles::{Tile, characters, push_digits};
use crate::boards::lex::tokens::{Cell, Mark, Token, Tokens, drop_empties, glued};
use crate::error::quoted;

/// Only so many tiles can be written as digits run together.
pub(super) const MOST_DIGITS: usize = 10;

/// The mark that surely parts the rows of a line: the `/` of `1 2/3 0`, but not of `1/2/3/0`.
pub(super) fn row_mark(cells: &[Cell]) -> Option<Mark> {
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

/// Reads one line as a whole board, or several as its rows.
pub(crate) fn read(lines: &[&Tokens], hints: Hints) -> Result<Figure, Error> {
    if let Some((_, word)) = lines.iter().find_map(|line| line.words.first()) {
        let remark = match &**word {
            "?" => "; it is any tile only in a goal, written as 1 2 3/? ? ?/? ? ?",
            _ => "",
        };
        return Err(Error::new(format_args!(
            "{} is not a tile{remark}",
            quoted(word)
        )));
    }
    let cells = || lines.iter().flat_map(|line| &line.cells);
    let is_mark = |cell: &Cell| matches!(cell.token, Token::Blank | Token::Letter);
    let has_blank = cells().any(|cell| is_mark(cell) || cell.number() == Some(0));
    let mut doubtful = cells().filter(|cell| cell.is_doubtful());
    let lone = doubtful.next().filter(|_| doubtful.next().is_none());
    let (first, second) = match lone {
        Some(cell) if has_blank && cell.token != Token::Dash => (BlankIs::Written, None),
        Some(_) => (BlankIs::Dash, Some(BlankIs::Written)),
        None if has_blank => (BlankIs::Written, None),
        None => (BlankIs::Empty, Some(BlankIs::Written)),
    };
    match read_as(lines, first, hints) {
        Ok(figure) if !figure.is_renumbered => Ok(figure),
        first => second
            .and_then(|blank| read_as(lines, blank, hints).ok())
            .map_or(first, Ok),
    }
}

/// The rows of a line whose tiles all stand apart. A lone hyphen or point is its blank.
pub(super) fn rows_of_numbers(line: &Tokens, hints: Hints) -> Result<Vec<Vec<Tile>>, Error> {
    let doubtful = line.cells.iter().filter(|cell| cell.is_doubtful());
    let blank = match doubtful.count() {
        1 => BlankIs::Dash,
        _ => BlankIs::Written,
    };
    number_rows(rows_of(&[line], blank)?, hints)
}

fn read_as(lines: &[&Tokens], blank: BlankIs, hints: Hints) -> Result<Figure, Error> {
    let rows = rows_of(lines, blank)?;
    let letters = rows
        .iter()
        .flatten()
        .filter(|cell| cell.token == Token::Letter)
        .count();
    let tiles = match digit_rows(&rows, hints)? {
        Some(tiles) => tiles,
        None => number_rows(rows, hints)?,
    };
    refuse_wall(&tiles, letters, hints)?;
    build(&tiles, hints)
}

/// Refuses a board that has a letter for a cell beside a 0.
pub(super) fn refuse_wall(rows: &[Vec<Tile>], letters: usize, hints: Hints) -> Result<(), Error> {
    let has_zero = rows.iter().any(|row| row.contains(&Some(0)));
    if letters > 0 && has_zero && shape_of(rows, hints).is_ok() {
        return Err(Error::new(
            "a letter beside a 0 may be a wall or a second blank, and neither is supported; if the tiles count from 0, write the blank as _",
        ));
    }
    Ok(())
}

fn rows_of(lines: &[&Tokens], blank: BlankIs) -> Result<Vec<Vec<Cell>>, Error> {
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
    Ok(rows)
}

fn settle_dashes(cells: &[Cell], blank: BlankIs) -> Result<Vec<Cell>, Error> {
    let mut settled = Vec::with_capacity(cells.len());
    let mut carried = Mark::Glued;
    for mut cell in cells.iter().copied() {
        cell.mark = cell.mark.max(carried);
        carried = Mark::Glued;
        match cell.token {
            _ if !cell.is_doubtful() => settled.push(cell),
            _ if blank == BlankIs::Dash => settled.push(Cell {
                token: Token::Blank,
                ..cell
            }),
            Token::Minus => {
                return Err(Error::new(
                    "a tile is negative: the only negative number allowed is -1, for the blank",
                ));
            }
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

/// The rows of `312475680` or `312 475 68b`, unless the words are numbers.
fn digit_rows(rows: &[Vec<Cell>], hints: Hints) -> Result<Option<Vec<Vec<Tile>>>, Error> {
    let all = || rows.iter().flat_map(|row| glued(row));
    let is_padded = |word: &&[Cell]| match word[0].token {
        Token::Number { value, length } => length > 1 && value < 10,
        _ => false,
    };
    let count = all().count();
    let plausible = (1..=MOST_DIGITS / 2).contains(&count)
        && (rows.len() == 1 || rows.len() == count)
        && all().all(|word| characters(word) > 1)
        && all().filter(is_padded).count() < 3;
    if !plausible {
        return Ok(None);
    }
    let digits = |word: &[Cell]| {
        let mut tiles = Vec::with_capacity(MOST_DIGITS);
        word.iter().for_each(|cell| push_digits(cell, &mut tiles));
        tiles
    };
    let tiles: Vec<Vec<Tile>> = all().map(digits).collect();
    let total: usize = tiles.iter().map(Vec::len).sum();
    let no_blank = !tiles
        .iter()
        .any(|row| row.iter().any(|&tile| tile <= Some(0)));
    let lacks_one = hints.shape.map_or(8, |shape| shape.cells() - 1) == total && no_blank;
    let spaced = all().nth(1).is_some_and(|word| word[0].mark == Mark::Space);
    match count {
        1 if lacks_one && hints.goal_shape.is_none_or(|goal| goal.cells() != total) => {
            Err(Error::new(format_args!(
                "{total} digits and no blank: if a spreadsheet dropped a leading zero, put it back"
            )))
        }
        2 if lacks_one && spaced && rows.len() == 1 => Err(Error::new(
            "the space may be the blank or the end of a row: if it is the blank, write 0",
        )
        .advising(Remedy::GiveShape)),
        _ if total <= MOST_DIGITS => Ok(Some(tiles)),
        _ if all().all(|word| characters(word) >= 8) && count > 1 => Err(Error::new(
            "this looks like several boards: put each on a line of its own",
        )),
        1 => Err(Error::new(
            "only boards of up to 10 cells can be digits run together: put spaces between tiles",
        )),
        _ => Ok(None),
    }
}

fn number_rows(mut rows: Vec<Vec<Cell>>, hints: Hints) -> Result<Vec<Vec<Tile>>, Error> {
    if let Some(word) = rows.iter().flat_map(|row| glued(row)).find(|w| w.len() > 1) {
        let near = word.iter().find_map(Cell::number).unwrap_or(0);
        return Err(Error::new(format_args!(
            "a sign, point or letter is joined to {near}: tiles are whole numbers"
        )));
    }
    if let [line] = &rows[..]
        && let Some(even) = even_rows(line, hints)?
    {
        rows = even;
    }
    let values = |row: &Vec<Cell>| row.iter().map(Cell::number).collect();
    Ok(rows.iter().map(values).collect())
}

/// Any mark parts rows if it cuts the line evenly: the commas of `1 2, 3 0`, the space of `1,2 3,0`.
fn even_rows(line: &[Cell], hints: Hints) -> Result<Option<Vec<Vec<Cell>>>, Error> {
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
        if mark == Mark::Line && (hints.shape.is_some() || width > MAX_SIDE) {
            return Ok(None);
        } else if mark == Mark::Line && side * side == line.len() && side != width {
            return Err(Error::new(format_args!(
                "this may be a {height}x{width} board, or a {side}x{side} board wrapped over {height} lines"
            ))
            .advising(Remedy::GiveShape));
        }
        return Ok(Some(rows));
    }
    Ok(None)
}
