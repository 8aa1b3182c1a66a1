//! A grid of letters or hexadecimal digits: `a c .` or `5EC3`, a row a line.

use super::row::Row;
use super::shape::{Figure, Hints, MAX_SIDE, build, relabelled};
use super::view::{Form, Meaning, Ruling, View};
use crate::Error;
use crate::boards::lex::symbols::Symbols;
use crate::boards::lex::tiles::{Seen, Tile};

pub(super) fn grid_of_letters(view: &View<'_>) -> Option<Ruling> {
    let bytes = || view.rows.iter().flat_map(|row| row.text.bytes());
    let letters = bytes().filter(u8::is_ascii_alphabetic).count();
    (letters > 1 || (letters == 1 && bytes().any(|byte| b"0_.*-".contains(&byte)))).then_some(())?;
    let run = run(view.rows)?;
    let (height, width) = (run.rows.len(), run.rows[0].len());
    // A single letter among digits is the blank.
    let is_lettered = run.letters() > 1 || (run.letters() == 1 && run.has_blank());
    let most_cells = (width * (width + 1)).max(MAX_SIDE) as u64;
    let is_feasible = run
        .tiles()
        .concat()
        .iter()
        .all(|&tile| tile <= Some(most_cells));
    if view.first(height).is_open() && is_lettered && is_feasible {
        return Some(Ruling::Wait);
    }
    (2..=height).rev().find_map(|height| {
        let rows = run.rows[..height].to_vec();
        let symbols = Some(Symbols { rows }).filter(Symbols::are_near_board)?;
        let text: String = view.rows[..height].iter().map(|row| &*row.text).collect();
        let board = figure(&symbols, &text, view.context.hints()).map(|figure| figure.board);
        // `a,b,c,…` above lines of digits is a header, and no board with a slip.
        let lettered = symbols
            .rows
            .iter()
            .filter(|row| row.iter().any(|symbol| matches!(symbol, b'a'..=b'w')));
        let is_meant = board.is_ok() || lettered.count() > 1;
        is_meant.then_some(Ruling::Take(height, Meaning::Board(board, Form::Other)))
    })
}

/// The board of the `symbols` of `text`. Letters alone are its labels, in the case of the text.
pub(super) fn figure(symbols: &Symbols, text: &str, hints: Hints) -> Result<Figure, Error> {
    let mut figure = build(&symbols.tiles(), hints)?;
    if !symbols.has_digits() && !hints.positions && !figure.is_renumbered {
        figure.board = relabelled(&figure.board, |tile| {
            let letter = char::from(b'a' + tile - 1);
            match text.contains(letter) {
                true => letter.into(),
                false => letter.to_ascii_uppercase().into(),
            }
        })?;
    }
    Ok(figure)
}

/// The rows as wide as the first, until the characters repeat. A slip may repeat one of them.
fn run(rows: &[Row]) -> Option<Symbols> {
    let (mut seen, width) = (Seen::default(), rows[0].symbols()?.len());
    let (mut repeats, mut run) = (0, Vec::new());
    for row in rows.iter().take(MAX_SIDE).map_while(Row::symbols) {
        let tiles = row.iter().map(|&symbol| -> Tile { Some(symbol.into()) });
        repeats += tiles.filter(|&tile| !seen.add(tile)).count();
        if row.len() != width || repeats > 1 {
            break;
        }
        run.push(row);
    }
    (!run.is_empty()).then_some(Symbols { rows: run })
}
