//! A blank that is not written: an empty cell, or a gap in a grid.

use crate::boards::lex::tokens::{Cell, Mark, Token, Tokens};

use super::shape::MAX_SIDE;

/// Finds a blank that is not written, in the one row that is a cell short.
pub(super) fn place_blank(rows: &mut [Vec<Cell>], lines: &[&Tokens]) {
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
        rows[short] = with_gap(row, model, lines[short].length).unwrap_or_else(|| row.clone());
    }
}

/// In a grid padded with spaces, the blank is the column of `model` that `row` leaves out. The
/// line, of `length` characters, must reach that column.
fn with_gap(row: &[Cell], model: &[Cell], length: usize) -> Option<Vec<Cell>> {
    let alignments: [fn(&Cell) -> usize; 2] = [|cell| cell.column, first_column];
    let gap = alignments.into_iter().find_map(|column| {
        let lacks = |&at: &usize| row.iter().all(|own| column(own) != column(&model[at]));
        let gaps: Vec<usize> = (0..model.len().min(MAX_SIDE + 1)).filter(lacks).collect();
        gaps.try_into().ok().map(|[at]: [usize; 1]| at)
    })?;
    let blank = Cell {
        token: Token::Blank,
        mark: Mark::Space,
        ..model[gap]
    };
    let fits = first_column(&blank) < length && model.len() == row.len() + 1;
    fits.then(|| [&row[..gap], &[blank], &row[gap..]].concat())
}

fn first_column(cell: &Cell) -> usize {
    match cell.token {
        Token::Number { length, .. } => cell.column - length.min(cell.column),
        _ => cell.column.saturating_sub(1),
    }
}
