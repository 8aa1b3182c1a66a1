//! A line of tiles, which may be a whole board or a row of one.

use crate::figure::{self, Tiles};
use crate::token::{Cell, Mark, Token, Tokens};

pub(crate) const MAX_SIDE: usize = 16;

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) tokens: Tokens,
    pub(crate) tiles: Tiles,
    pub(crate) line: u64,
}

impl Row {
    pub(crate) fn width(&self) -> usize {
        self.tiles.width()
    }

    /// The number that is alone on the line.
    pub(crate) fn lone(&self) -> Option<u64> {
        if !self.tokens.words.is_empty() {
            return None;
        }
        let mut cells = self.tokens.cells.iter();
        let is_written = |cell: &&Cell| cell.token != Token::Empty;
        let first = cells.find(is_written)?.number();
        first.filter(|_| cells.find(is_written).is_none())
    }

    /// The first number, and the line without it.
    pub(crate) fn unnumbered(&self) -> Option<(u64, Tokens)> {
        let cells = &self.tokens.cells;
        let first = cells.iter().position(|cell| cell.token != Token::Empty)?;
        let number = cells[first].number()?;
        let mut rest = self.tokens.clone();
        rest.cells.drain(..=first);
        (rest.cells.first()?.mark != Mark::Glued).then_some((number, rest))
    }

    pub(crate) fn may_be_part(&self) -> bool {
        // One more than the longest side leaves room for a row number.
        let widest = if self.tiles.compact { 5 } else { MAX_SIDE + 1 };
        self.width() <= widest && figure::row_mark(&self.tokens.cells).is_none()
    }
}

/// How many of `rows` come before the first repeated tile.
pub(crate) fn distinct<'a>(rows: impl IntoIterator<Item = &'a [u64]>) -> usize {
    let mut seen = [false; 257];
    let mut is_new =
        |&tile: &u64| tile <= 256 && !std::mem::replace(&mut seen[tile as usize], true);
    let rows = rows.into_iter().take(MAX_SIDE);
    rows.take_while(|row| row.iter().all(&mut is_new)).count()
}

/// How many rows start with numbers that count up from 0 or 1.
pub(crate) fn numbered_rows(rows: &[Row]) -> usize {
    let first = |row: &Row| {
        row.tiles
            .values
            .first()
            .copied()
            .filter(|_| !row.tiles.compact)
    };
    let Some(start) = rows.first().and_then(first).filter(|&start| start <= 1) else {
        return 0;
    };
    let rows = rows.iter().zip(start..);
    rows.take_while(|&(row, number)| first(row) == Some(number))
        .count()
}
