//! Boards and goals whose tiles have labels of any kind.
//!
//! Any words could be such a board. So text is read this way only beside a goal in the same labels,
//! and only where it does not read as numbers.

use tilebase::{Board, Goal, Outline, Shape};

use super::shape::{Hints, shape_of};
use super::statement::Stated;
use crate::Error;
use crate::boards::lex::json;
use crate::boards::lex::tiles::Tile;

const BLANKS: [&str; 10] = ["_", "*", ".", "-", "·", "", "-1", "None", "null", "nan"];
const WALLS: [&str; 5] = ["#", "█", "■", "wall", "WALL"];

/// The labels of some text, in the rows that it marks.
pub(crate) type LabelRows = Vec<Vec<String>>;

/// Cuts text at spaces, commas and the ends of rows, and takes the quotes off.
pub(crate) fn words(text: &str) -> LabelRows {
    let is_row_end = |c: char| "/;\n])}".contains(c);
    let is_gap = |c: char| c.is_whitespace() || ",|[({│".contains(c) || is_row_end(c);
    let (mut rows, mut row, mut rest) = (Vec::new(), Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let quoted = ['"', '\''].contains(&first).then(|| rest[1..].find(first));
        let length = if is_row_end(first) {
            rows.push(std::mem::take(&mut row));
            first.len_utf8()
        } else if is_gap(first) {
            first.len_utf8()
        } else if let Some(inside) = quoted.flatten() {
            let decoded = json::string(&rest.as_bytes()[..inside + 2]);
            row.push(decoded.map_or_else(|| rest[1..=inside].to_owned(), Into::into));
            inside + 2
        } else {
            let length = rest.find(is_gap).unwrap_or(rest.len());
            row.push(rest[..length].to_owned());
            length
        };
        rest = &rest[length..];
    }
    rows.push(row);
    rows.retain(|row| !row.is_empty());
    rows
}

fn is_mark(word: &str) -> bool {
    BLANKS.contains(&word)
}

pub(crate) fn characters(word: &str) -> Vec<String> {
    word.chars().map(String::from).collect()
}

/// The cells of some text. Where no word is the blank or a `?`, equally long words are rows with a
/// character a cell, as in `RATE/YOUR/MIND/PAL_`.
pub(crate) fn cells(text: &str) -> LabelRows {
    let rows = words(text);
    let all = || rows.iter().flatten();
    let width = all().next().map_or(0, |word| word.chars().count());
    let is_row = |word: &String| word.chars().count() == width && !is_mark(word);
    if width > 1 && all().all(is_row) {
        return all().map(|word| characters(word)).collect();
    }
    let spread = |word: &String| match word.contains('?') {
        true => characters(word),
        false => vec![word.clone()],
    };
    let row = |row: &Vec<String>| row.iter().flat_map(spread).collect();
    rows.iter().map(row).collect()
}

/// Whether text has a blank and other cells, and is no label such as `start_state:`.
pub(crate) fn has_blank(text: &str) -> bool {
    let cells = cells(text.rsplit([':', '=']).next().unwrap_or(text)).concat();
    cells.len() > 1 && cells.iter().any(|cell| is_mark(cell) || cell == "0")
}

/// The error for text that would be a board but for its walls.
pub(crate) fn walls(text: &str, hints: Hints) -> Option<Error> {
    let rows = cells(text);
    shape_of(&outline(&rows), hints)
        .ok()
        .filter(|_| rows.len() > 1)?;
    refuse_walls(&Vec::from_iter(rows.iter().flatten().map(String::as_str))).err()
}

fn outline(rows: &[Vec<String>]) -> Vec<Vec<Tile>> {
    rows.iter().map(|row| vec![None; row.len()]).collect()
}

/// The shape, and the labels row by row with `_` for any mark of the blank.
fn laid_out(rows: &[Vec<String>], hints: Hints) -> Result<(Shape, Vec<&str>), Error> {
    if hints.positions {
        return Err(Error::new("tiles with labels cannot be read as positions"));
    }
    let shape = shape_of(&outline(rows), hints)?;
    let mut cells = vec!["_"; shape.cells()];
    for (position, word) in rows.iter().flatten().enumerate() {
        cells[hints.cell(shape, position)] = if is_mark(word) { "_" } else { word };
    }
    refuse_walls(&cells)?;
    Ok((shape, cells))
}

/// A wall would be moved like any tile, and the answer would be that to another puzzle.
fn refuse_walls(cells: &[&str]) -> Result<(), Error> {
    if let Some(wall) = cells.iter().find(|cell| WALLS.contains(cell)) {
        return Err(Error::new(format_args!(
            "{wall} may be a wall, and walls are not supported; if it is a tile, give it another label"
        )));
    }
    let is_number = |cell: &&str| cell.bytes().all(|byte| byte.is_ascii_digit());
    let mut others = cells
        .iter()
        .filter(|cell| !is_number(cell) && **cell != "?");
    let letter = others
        .next()
        .filter(|cell| cell.len() == 1 && **cell != "_");
    let has_numbers = cells.iter().any(|cell| is_number(cell) && *cell != "0");
    match letter.filter(|&letter| others.all(|other| other == letter)) {
        Some(letter) if has_numbers && cells.contains(&"0") => Err(Error::new(format_args!(
            "{letter} among numbers may be a wall or a second blank, and neither is supported; if it is a tile, write the blank as _"
        ))),
        _ => Ok(()),
    }
}

/// The board of these cells. Its blank is a mark, or else 0.
pub(crate) fn board_of(rows: &[Vec<String>], hints: Hints) -> Result<Board, Error> {
    let (shape, cells) = laid_out(rows, hints)?;
    let blank = if cells.contains(&"_") { "_" } else { "0" };
    let cells = cells.iter().map(|&cell| (cell != blank).then_some(cell));
    Ok(Board::labelled(shape, &Vec::from_iter(cells))?)
}

pub(crate) fn board(text: &str, hints: Hints) -> Result<Board, Error> {
    board_of(&cells(text), hints)
}

/// Reads a goal, if the text has a blank or a `?` and shows its cells. `goal_file` does not.
pub(crate) fn goal(text: &str, hints: Hints) -> Option<Result<Goal, Error>> {
    let rows = cells(text);
    let has = |is_it: fn(&str) -> bool| rows.iter().flatten().any(|cell| is_it(cell));
    let is_one_word = words(text).concat().len() == 1 && text.contains(char::is_alphabetic);
    let is_prose = has(|cell| cell.ends_with([':', '=']) || cell == "->");
    if is_one_word || is_prose || rows.concat().len() < 4 {
        None
    } else if has(|cell| cell == "?") {
        let outline = |(shape, cells): (Shape, Vec<&str>)| Ok(Outline::new(shape, &cells)?);
        let outline = laid_out(&rows, hints).and_then(outline);
        Some(outline.map(|outline| Goal::Outline(Box::new(outline))))
    } else {
        has(|cell| is_mark(cell) || cell == "0").then(|| board_of(&rows, hints).map(Goal::Board))
    }
}

/// Reads a board and its goal in labels, for text that did not read as numbers. Where they are
/// digits alone and differ in their tiles, the error about numbers says more, so this gives none.
pub(crate) fn pair(start: &str, end: &str, hints: Hints) -> Option<Result<(Board, Goal), Error>> {
    let own_shape = board(start, hints).ok().map(|board| board.shape());
    let goal = goal(end, hints.like(own_shape))?;
    let read = goal
        .map_err(|error| error.in_part("goal"))
        .and_then(|goal| {
            let board = board(start, hints.like(goal.shape()))?;
            goal.target_for(&board)?;
            Ok((board, goal))
        });
    let has_words = |text: &str| text.matches(char::is_alphabetic).count() > 1;
    let are_labels = [start, end].map(|text| has_words(text) && !text.contains(char::is_numeric));
    (read.is_ok() || are_labels == [true; 2]).then_some(read)
}

/// What was read in numbers, unless that failed and there is a [`pair`] in labels.
pub(crate) fn or_pair(
    numbers: (Result<Board, Error>, Stated),
    labels: impl FnOnce() -> Option<Result<(Board, Goal), Error>>,
) -> (Result<Board, Error>, Stated) {
    if numbers.0.is_ok() && numbers.1.is_ok() {
        return numbers;
    }
    match labels() {
        Some(Ok((board, goal))) => (Ok(board), Ok(Some(goal))),
        Some(Err(error)) => (Err(error), numbers.1),
        None => numbers,
    }
}
