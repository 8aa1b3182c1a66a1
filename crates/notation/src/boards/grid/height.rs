//! Where a board that is written a row a line ends.

use tilebase::{Board, Remedy, Shape};

use super::board;
use super::row::{Row, are_distinct, distinct, numbered_rows};
use super::shape::{Hints, MAX_SIDE, SURE_CELLS};
use super::view::{Context, Form, Meaning, Ruling, View};
use crate::Error;
use crate::boards::lex::tiles::{Seen, Tile};
use crate::boards::lex::tokens::Tokens;

/// A line with a word and more cells than this, or fewer than two, is no row of a grid.
const WIDEST_SPOILT_ROW: usize = 4;

/// The board of a line that is no row of a grid, under the rows `above`.
pub(super) fn whole_line(row: &Row, above: &[Row], context: &Context) -> Option<Meaning> {
    let hints = context.hints();
    let read = |tokens: &Tokens| board::read(&[tokens], hints);
    let plain = |board| Some(Meaning::Board(board, Form::Line));
    if row.has_words() && !(2..=WIDEST_SPOILT_ROW).contains(&row.tokens.cells.len()) {
        return plain(read(&row.tokens).map(|figure| figure.board));
    } else if context.numbered() == Some(true) {
        let lacking = || {
            Error::new(
                "the earlier boards start with a line number, but this one does not: number all of them or none",
            )
        };
        let figure = row
            .unnumbered()
            .ok_or_else(lacking)
            .and_then(|rest| read(&rest));
        return Some(Meaning::Board(
            figure.map(|figure| figure.board),
            Form::NumberedLine,
        ));
    } else if is_part(row, above, context) {
        // `12/30` is no row, although it is two numbers.
        let may_be_digits = above.is_empty() && row.values().iter().any(|&tile| tile >= Some(10));
        let figure = may_be_digits.then(|| read(&row.tokens).ok())??;
        return plain(Ok(figure.board)).filter(|_| figure.is_marked);
    }
    let is_flat = is_flat(row, context);
    match read(&row.tokens) {
        Ok(figure) if is_flat || figure.is_sure(hints) => plain(Ok(figure.board)),
        Ok(_) => None,
        Err(error) if is_flat => {
            Some(after_number(row, context).unwrap_or(Meaning::Board(Err(error), Form::Line)))
        }
        Err(_) => after_number(row, context).filter(|meaning| {
            row.width() > SURE_CELLS && matches!(meaning, Meaning::Board(Ok(_), _))
        }),
    }
}

/// Whether the line has the width that is expected of a row.
fn is_part(row: &Row, above: &[Row], context: &Context) -> bool {
    let hints = context.hints();
    let fits = match (hints.shape, above.first()) {
        // Nearer to the length of a row than to that of the board.
        (Some(shape), _) => row.width() * 2 <= hints.written(shape).1 + shape.cells(),
        (None, Some(first)) => {
            let rows = above.iter().chain([row]).map(Row::values);
            first.width() == row.width() && distinct(rows) > above.len()
        }
        (None, None) => context.lone == Some(row.width() as u64),
    };
    fits && row.may_be_part()
}

/// Whether the line is a whole board, be it good or bad.
fn is_flat(row: &Row, context: &Context) -> bool {
    // Among flat boards, a line with one tile out of range is another, and waits for no rows.
    let width = Some(row.width() as u64);
    let strays = row.values().iter().filter(|&&tile| tile > width).count();
    let is_like_others = context.flat_widths.has(width) && strays <= 1;
    let repeats = distinct([row.values()]) == 0;
    !row.may_be_part()
        || context.hints().shape.is_some()
        || (row.width() >= SURE_CELLS && (repeats || is_like_others))
}

/// A line that is no board may be one after its number, if no board has come without.
fn after_number(row: &Row, context: &Context) -> Option<Meaning> {
    let rest = row
        .unnumbered()
        .filter(|_| context.numbered() != Some(false))?;
    let figure = board::read(&[&rest], context.hints()).ok()?;
    let ten = Hints {
        shape: Shape::new(2, 5).ok(),
        ..context.hints
    };
    let is_ten_too = board::read(&[&row.tokens], ten).is_ok_and(|ten| !ten.is_renumbered);
    if is_ten_too && !figure.is_marked && context.hints().shape.is_none() {
        let shape = figure.board.shape();
        let cause = format!("this is a board of 10 tiles, or a {shape} board after a line number");
        let error = Error::new(cause).advising(Remedy::GiveShape);
        return Some(Meaning::Board(Err(error), Form::Line));
    }
    Some(Meaning::Board(Ok(figure.board), Form::NumberedLine))
}

/// The rows up to the first line that stands by itself.
fn run<'a>(view: &View<'a>) -> View<'a> {
    let stands_alone = |&at: &usize| {
        let (above, row) = (&view.rows[..at], &view.rows[at]);
        let is_number = row.lone_digit().is_some()
            && !may_end_in_gap(above, row)
            && !(row.may_have_gap(&above[0]) && are_distinct(&view.rows[..=at]))
            && (at > 1 || read(above, view.context.hints()).is_ok());
        row.is_optional || is_number || whole_line(row, above, view.context).is_some()
    };
    view.first(
        (1..view.rows.len())
            .find(stands_alone)
            .unwrap_or(view.rows.len()),
    )
}

/// Whether `row` may be a last row whose gap has been trimmed, as in `1 2`, `3 4`, `5`. The rows
/// `above` it are then a board only by chance, with their highest tile for the blank.
fn may_end_in_gap(above: &[Row], row: &Row) -> bool {
    let tiles = || above.iter().flat_map(Row::values);
    let next = Some(tiles().count() as u64 + 1);
    above[0].width() == 2 && row.values() == [next] && tiles().all(|&tile| tile > Some(0))
}

/// Reads rows as they stand, after their numbers, or as characters with a space for the blank.
pub(super) fn read(rows: &[Row], hints: Hints) -> Result<Board, Error> {
    let read = |lines: Vec<&Tokens>| board::read(&lines, hints).map(|figure| figure.board);
    let error = match read(rows.iter().map(|row| &row.tokens).collect()) {
        Err(error) if rows.len() > 1 => error,
        board => return board,
    };
    let spaces = || rows.iter().flat_map(|row| row.text.matches(' '));
    let others: Vec<Tokens> = if numbered_rows(rows) == rows.len() {
        rows.iter().filter_map(Row::unnumbered).collect()
    } else if spaces().count() == 1
        && rows
            .iter()
            .all(|row| row.text.chars().all(|c| matches!(c, ' ' | '1'..='9')))
    {
        rows.iter()
            .map(|row| Row::new(row.text.replace(' ', "_")).tokens)
            .collect()
    } else {
        return Err(error);
    };
    read(others.iter().collect()).or(Err(error))
}

/// The rule for a grid. It is the last, and takes whatever is left as a bad board.
pub(super) fn grid(view: &View<'_>) -> Ruling {
    let (view, context) = (run(view), view.context);
    let Some(height) = height(&view) else {
        return Ruling::Wait;
    };
    let (rows, board) = (
        &view.rows[..height],
        read(&view.rows[..height], context.hints()),
    );
    let is_sized = !context.counts_on() && context.hints().shape.is_none();
    let is_cut_short = is_sized && side(&view).is_some_and(|side| (2..side).contains(&height));
    let meaning = match (board, rows) {
        (Err(error), [row]) if row.width() > SURE_CELLS => {
            after_number(row, context).unwrap_or(Meaning::Board(Err(error), Form::Line))
        }
        (Ok(_), [first, ..]) if is_cut_short => {
            let cause = format!(
                "the size line says {} rows, but there are {height}",
                first.width()
            );
            Meaning::Board(
                Err(Error::new(cause).advising(Remedy::GiveShape)),
                Form::Grid,
            )
        }
        (board, [_]) => Meaning::Board(board, Form::Other),
        (board, _) => Meaning::Board(board, Form::Grid),
    };
    Ruling::Take(height, meaning)
}

/// The side of a square board, if a lone number gives the width of the rows.
fn side(view: &View<'_>) -> Option<usize> {
    let width = view.rows.iter().take(2).map(Row::width).max();
    width.filter(|&width| view.context.lone == Some(width as u64))
}

/// How many rows the first board takes, be it good or bad, unless that takes more rows to tell.
fn height(view: &View<'_>) -> Option<usize> {
    let (rows, hints) = (view.rows, view.context.hints());
    let is_open = view.is_open() && rows.len() <= 2 * MAX_SIDE;
    if let Some(shape) = hints.shape {
        let (height, _) = hints.written(shape);
        return (!is_open || rows.len() >= height).then_some(height.min(rows.len()));
    }
    let awaited = view
        .context
        .awaited
        .filter(|shape| shape.rows() == shape.cols());
    let is_announced = [side(view), awaited.map(Shape::rows)].contains(&Some(rows.len()));
    if is_announced
        && read(rows, hints).is_ok_and(|board| board.shape().cells() == rows.len().pow(2))
    {
        return Some(rows.len());
    }
    let (plain, numbered) = reach(rows);
    if is_open && plain.max(numbered) == rows.len() {
        return None;
    }
    // Row numbers are looked for only where the rows make no board as they stand.
    let plain = longest(&rows[..plain], hints);
    let numbered = longest(&rows[..numbered], hints)
        .filter(|found| Some(found.0) > plain.as_ref().map(|plain| plain.0));
    let plain = plain.filter(|plain| plain.0 > 1 || numbered.is_none());
    let mut readings = plain.into_iter().chain(numbered).peekable();
    let has_reading = readings.peek().is_some();
    match readings.find(|(height, board)| ends_well(board, rows, *height, hints)) {
        Some((height, _)) => Some(height),
        None if has_reading && is_open => None,
        None => bad_height(rows, is_open),
    }
}

/// How many rows could belong to one board: as they stand, and after row numbers.
fn reach(rows: &[Row]) -> (usize, usize) {
    let numbered = rows[..numbered_rows(rows)].iter();
    (
        distinct(rows.iter().map(Row::values)),
        distinct(numbered.map(|row| &row.values()[1..])),
    )
}

/// The tallest board that starts with the first row, and its height.
fn longest(rows: &[Row], hints: Hints) -> Option<(usize, Board)> {
    (1..=rows.len())
        .rev()
        .find_map(|height| Some((height, read(&rows[..height], hints).ok()?)))
}

/// `1 2 3`, `4 5 0`, `7 8 8` is one bad board, not a good 2x3 and a stray row. So a board that is
/// not square must be followed by nothing, or by what can be another.
fn ends_well(board: &Board, rows: &[Row], height: usize, hints: Hints) -> bool {
    let (shape, rest) = (board.shape(), &rows[height..]);
    let is_square = shape.rows() == shape.cols() && (height > 1 || shape.cells() >= SURE_CELLS);
    let fits = |&tile: &Tile| tile <= Some(shape.cells() as u64);
    let is_followed = rest
        .get(..height)
        .is_some_and(|next| next.iter().flat_map(Row::values).all(fits));
    let (plain, numbered) = reach(rest);
    if rest
        .first()
        .is_some_and(|next| may_end_in_gap(&rows[..height], next))
    {
        return false;
    }
    rest.is_empty()
        || is_square
        || is_followed
        || longest(&rest[..plain.max(numbered)], hints).is_some()
}

/// A bad board is taken to be square, or to end where most of a row's tiles have come before.
fn bad_height(rows: &[Row], is_open: bool) -> Option<usize> {
    let (mut seen, width) = (Seen::default(), rows[0].width());
    let repeat = rows.iter().position(|row| {
        let repeats = row.tiles.mostly_in(&seen);
        seen.add_all(row.values());
        repeats
    });
    match repeat {
        // A long line whose tiles come again in the next is a board by itself.
        Some(1) if width >= 4 => Some(1),
        _ if is_open && rows.len() <= width => None,
        _ if rows.len() == width => Some(width),
        Some(height) => Some(height),
        None if is_open => None,
        None => Some(rows.len()),
    }
}
