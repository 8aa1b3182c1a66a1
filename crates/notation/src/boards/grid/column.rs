//! A board that is written a tile a line, under its size or in a shape that is known.

use tilebase::{Board, Shape};

use super::board::refuse_wall;
use super::row::Row;
use super::shape::{Hints, build};
use super::view::{Form, Meaning, Ruling, View};
use crate::Error;
use crate::boards::lex::tiles::{Seen, Tile};
use crate::boards::lex::tokens::Token;

pub(super) fn tile_a_line(view: &View<'_>) -> Option<Ruling> {
    let first = view.rows[0].lone_tile()?;
    let known = view.context.hints().shape;
    if let Some(reading) = known.is_none().then(|| under_label(view)).flatten() {
        return Some(reading);
    }
    let known = known.or(view.context.awaited);
    let sized = |at: usize| {
        let shape = square(view.rows.get(at)?.lone()?).filter(|_| view.context.declared.is_none());
        column(
            view,
            at + 1,
            shape.filter(|&shape| known.is_none_or(|known| known == shape))?,
        )
    };
    let is_bad = |reading: &Ruling| matches!(reading, Ruling::Take(_, Meaning::Board(Err(_), _)));
    // Where the second number is the size, the first is the count of boards or the number of one.
    let after_count = || sized(1).filter(|reading| !is_bad(reading));
    let count = |reading| match reading {
        Ruling::Wait => reading,
        Ruling::Take(..) => Ruling::Take(1, Meaning::Number(first.unwrap_or(0))),
    };
    // Four small numbers are a 2x2 board too often by chance to be taken first.
    let early_count = (first == Some(2)).then(after_count).flatten().map(count);
    let (own, bad) = match sized(0) {
        Some(reading) if is_bad(&reading) => (None, Some(reading)),
        reading => (reading, None),
    };
    let without_size = || column(view, 0, known?);
    early_count
        .or(own)
        .or_else(without_size)
        .or_else(|| after_count().map(count))
        .or(bad)
}

/// Under a label or as positions, lone tiles that make a square board need no size.
fn under_label(view: &View<'_>) -> Option<Ruling> {
    if view.context.label.is_none() && !view.context.hints.positions {
        return None;
    }
    let count = view.rows.iter().map_while(Row::lone_tile).count();
    let rows = &view.rows[..count];
    // A size is among the tiles too, so it shows as a repeat.
    let mut seen = Seen::default();
    let are_tiles = rows
        .iter()
        .all(|row| seen.add_all(&[row.lone_tile().flatten()]));
    if are_tiles && count == view.rows.len() && view.is_open() {
        return Some(Ruling::Wait);
    }
    let shape = Shape::new(count.isqrt(), count.isqrt()).ok();
    let board = read(rows, shape.filter(|shape| shape.cells() == count)?, view).ok()?;
    Some(Ruling::Take(count, Meaning::Board(Ok(board), Form::Other)))
}

/// The square whose side, cells or tiles number `size`.
fn square(size: u64) -> Option<Shape> {
    let size = usize::from(u8::try_from(size).ok()?);
    let root = (size + 1).isqrt();
    let side = if root > 2 && root * root >= size {
        root
    } else {
        size
    };
    Shape::new(side, side).ok()
}

/// The lone tiles that follow the first `skip` rows, if they are most of a board or may become so.
fn column(view: &View<'_>, skip: usize, shape: Shape) -> Option<Ruling> {
    let (rows, cells) = (&view.rows[skip..], shape.cells());
    let is_tile = |&tile: &Tile| tile <= Some(cells as u64);
    let tiles: Vec<Tile> = rows
        .iter()
        .map_while(Row::lone_tile)
        .take_while(is_tile)
        .take(cells)
        .collect();
    match tiles.len() {
        count if count < cells && count == rows.len() && view.is_open() => Some(Ruling::Wait),
        count if count < 4 || count * 2 < cells => None,
        count => Some(Ruling::Take(
            skip + count,
            Meaning::Board(read(&rows[..count], shape, view), Form::Other),
        )),
    }
}

fn read(rows: &[Row], shape: Shape, view: &View<'_>) -> Result<Board, Error> {
    let hints = Hints {
        shape: Some(shape),
        ..view.context.hints
    };
    let tiles = [Vec::from_iter(rows.iter().filter_map(Row::lone_tile))];
    let cells = rows.iter().flat_map(|row| &row.tokens.cells);
    refuse_wall(
        &tiles,
        cells.filter(|cell| cell.token == Token::Letter).count(),
        hints,
    )?;
    build(&tiles, hints).map(|figure| figure.board)
}
