//! What the first of some rows may be. The rules are tried in order, and the first to speak wins.
//!
//! Each is a function of the rows and the context alone, so it cannot matter how the rows arrived.

use tilebase::Shape;

use super::beside::side_by_side;
use super::column::tile_a_line;
use super::height::{self, grid, whole_line};
use super::letters::grid_of_letters;
use super::partial::partial_goal;
use super::row::{Row, are_distinct, distinct};
use super::view::{End, Form, Meaning, Ruling, View};
use crate::Error;

/// Up to this, two numbers may be meant for a size, although no side can be over 16.
const LARGEST_SIZE: usize = 99;

const RULES: [fn(&View<'_>) -> Option<Ruling>; 10] = [
    partial_goal,
    side_by_side,
    grid_of_letters,
    caption,
    tile_a_line,
    gap_in_first_row,
    sure_size_or_number,
    board_on_a_line,
    size_or_number,
    column_numbers,
];

pub(super) fn read(view: &View<'_>) -> Ruling {
    RULES
        .iter()
        .find_map(|rule| rule(view))
        .unwrap_or_else(|| grid(view))
}

fn one_row(meaning: Meaning) -> Option<Ruling> {
    Some(Ruling::Take(1, meaning))
}

/// Whether a good grid of several rows starts here: `None` if not, and else the way to read it.
fn good_grid(view: &View<'_>) -> Option<Ruling> {
    match grid(view) {
        Ruling::Wait => {
            let fresh = &view.rows[..distinct(view.rows.iter().map(Row::values))];
            let may_be_good = fresh.len() == view.rows.len()
                || (fresh.len() > 1 && height::read(fresh, view.context.hints()).is_ok());
            may_be_good.then_some(Ruling::Wait)
        }
        reading @ Ruling::Take(2.., Meaning::Board(Ok(_), _)) => Some(reading),
        Ruling::Take(..) => None,
    }
}

/// `Round 6 7 8` is a caption, unless it is the first row of the grid below.
fn caption(view: &View<'_>) -> Option<Ruling> {
    let first = Some(&view.rows[0]).filter(|row| row.is_optional)?;
    let may_be_row = !first.has_words() && first.width() > 1;
    may_be_row
        .then(|| good_grid(view))
        .flatten()
        .or(one_row(Meaning::Caption))
}

/// With a gap for the blank, a first row looks like a size or a number: `2   3`.
fn gap_in_first_row(view: &View<'_>) -> Option<Ruling> {
    let [first, second, ..] = view.rows else {
        let is_doubtful = view.rows[0].lone_digit().is_some() && view.is_open();
        return is_doubtful.then_some(Ruling::Wait);
    };
    let looks_like_preamble = first.lone().is_some() || first.sides().is_some();
    let has_gap = first.may_have_gap(second) || (first.tiles.compact && second.may_have_gap(first));
    (looks_like_preamble && has_gap).then(|| good_grid(view))?
}

fn size(rows: usize, cols: usize) -> Meaning {
    match Shape::new(rows, cols) {
        Ok(shape) => Meaning::Size(shape),
        Err(error) => Meaning::Board(Err(Error::fatal(error)), Form::Other),
    }
}

/// `3` and `3 3` are neither a board nor a row.
fn sure_size_or_number(view: &View<'_>) -> Option<Ruling> {
    let first = &view.rows[0];
    match (first.lone_digit(), first.sides()) {
        (Some(number), _) => one_row(Meaning::Number(number)),
        (_, Some((rows, cols))) if rows == cols && (2..=LARGEST_SIZE).contains(&rows) => {
            one_row(size(rows, cols))
        }
        _ => None,
    }
}

fn board_on_a_line(view: &View<'_>) -> Option<Ruling> {
    whole_line(&view.rows[0], &[], view.context).and_then(one_row)
}

/// Only the line after it shows that `12`, `2 3` or `2x3` is not the first row of a grid.
fn size_or_number(view: &View<'_>) -> Option<Ruling> {
    let (first, next) = (
        &view.rows[0],
        view.rows.get(1).filter(|row| !row.is_optional),
    );
    (first.lone().is_some() || first.sides().is_some()).then_some(())?;
    if view.rows.len() == 1 && view.is_open() {
        return Some(Ruling::Wait);
    }
    if let Some(number) = first.lone() {
        let is_like = |next: &Row| {
            next.tiles.compact && next.width() > 1 && next.width().abs_diff(first.width()) <= 1
        };
        let is_board = first.width() >= 4 && distinct([first.values()]) == 1;
        return one_row(Meaning::Number(number))
            .filter(|_| !is_board && !next.is_some_and(is_like));
    }
    let (rows, cols) = first
        .sides()
        .filter(|&(rows, cols)| rows.min(cols) > 1 && rows.max(cols) <= LARGEST_SIZE)?;
    let Some(next) = next else {
        // Only the first line of all may stand apart from its board.
        let is_first =
            view.context.numbered.is_none() && (view.end != End::Input || view.rows.len() > 1);
        return one_row(Meaning::Size(
            Shape::new(rows, cols).ok().filter(|_| is_first)?,
        ));
    };
    // A gap or a tile a line shortens the next row, so the one after it decides.
    let is_short = (next.width() + 1 == cols && cols > 2) || next.lone_tile().is_some();
    let third = view.rows.get(2);
    if is_short && third.is_none() && view.is_open() {
        return Some(Ruling::Wait);
    }
    let is_confirmed = |third: &Row| match next.lone_tile() {
        Some(_) => third.lone_tile().is_some(),
        None => third.width() == cols,
    };
    let fits = [cols, rows.saturating_mul(cols)].contains(&next.width())
        || (is_short && third.is_some_and(is_confirmed));
    match (next.width(), first.tiles.compact) {
        (2, false) if cols == 2 => narrow_size(view, rows),
        // `2x3` above three digits is a row with a blank.
        (3, true) if next.tiles.compact => None,
        _ => one_row(size(rows, cols)).filter(|_| fits),
    }
}

/// Above rows of two, `3 2` is a size if three rows follow that are a board.
fn narrow_size(view: &View<'_>, height: usize) -> Option<Ruling> {
    let (shape, hints) = (Shape::new(height, 2).ok()?, view.context.hints());
    let below = &view.rows[1..view.rows.len().min(1 + height)];
    let may_fit =
        hints.shape.is_none() && below.iter().all(|row| row.width() == 2) && are_distinct(below);
    match below.len() == height {
        _ if !may_fit => None,
        true => one_row(Meaning::Size(shape)).filter(|_| height::read(below, hints).is_ok()),
        false => view.is_open().then_some(Ruling::Wait),
    }
}

/// `0 1 2` above rows that start with their numbers, as pandas prints a grid; or `1 2 3 4`, which
/// would pass for a 2x2 board, above larger tiles that repeat its numbers.
fn column_numbers(view: &View<'_>) -> Option<Ruling> {
    let (first, below) = view.rows.split_first().filter(|rows| rows.0.counts_up())?;
    let next = below.first()?;
    if next.values().first() == first.values().first() && next.width() == first.width() + 1 {
        return one_row(Meaning::ColumnNumbers);
    } else if first.width() != 4 || are_distinct(&view.rows[..view.rows.len().min(4)]) {
        return None;
    }
    let is_of_large_grid =
        |row: &Row| row.width() < 6 && row.values().iter().any(|&tile| tile > Some(4));
    match below.len() {
        0..4 if view.is_open() => Some(Ruling::Wait),
        4.. if below[..2].iter().any(is_of_large_grid) && are_distinct(&below[..4]) => {
            one_row(Meaning::ColumnNumbers)
        }
        _ => None,
    }
}
