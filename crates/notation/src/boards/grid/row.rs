//! A line of tiles, which may be a whole board or a row of one.

use super::board::{MOST_DIGITS, row_mark};
use super::shape::MAX_SIDE;
use crate::boards::lex::Place;
use crate::boards::lex::symbols::Symbols;
use crate::boards::lex::tiles::{Seen, Tile, Tiles};
use crate::boards::lex::tokens::{Mark, Token, Tokens, tokenize};
use crate::vocabulary::ARROWS;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// With spaces in place of any label, so that it lines up with the rows below.
    pub(crate) text: String,
    pub(crate) tokens: Tokens,
    pub(crate) tiles: Tiles,
    pub(crate) place: Place,
    /// Whether it is a caption, unless a board needs it.
    pub(crate) is_optional: bool,
}

impl Row {
    pub(crate) fn new(text: String) -> Row {
        let tokens = tokenize(&text);
        Row {
            tiles: Tiles::of(&tokens.cells),
            text,
            tokens,
            place: Place::default(),
            is_optional: false,
        }
    }

    pub(super) fn values(&self) -> &[Tile] {
        &self.tiles.values
    }

    pub(super) fn width(&self) -> usize {
        self.tiles.width()
    }

    pub(super) fn has_words(&self) -> bool {
        !self.tokens.words.is_empty()
    }

    pub(crate) fn has_arrow(&self) -> bool {
        self.has_words() && ARROWS.iter().any(|arrow| self.text.contains(arrow))
    }

    /// The number or the mark of the blank that is alone on the line.
    pub(crate) fn lone_tile(&self) -> Option<Tile> {
        let mut cells = self.tokens.written();
        let first = cells.next().filter(|_| !self.has_words())?;
        cells.next().is_none().then(|| first.number())
    }

    pub(super) fn lone(&self) -> Option<u64> {
        self.lone_tile().flatten()
    }

    pub(super) fn lone_digit(&self) -> Option<u64> {
        self.lone().filter(|_| self.width() == 1)
    }

    /// The rows and columns of `2 3` or `2x3`.
    pub(super) fn sides(&self) -> Option<(usize, usize)> {
        let side = |tile: u64| usize::try_from(tile).ok().filter(|_| !self.has_words());
        match (self.values(), self.tiles.compact) {
            (&[Some(rows), Some(cols)], false) | (&[Some(rows), None, Some(cols)], true) => {
                side(rows).zip(side(cols))
            }
            _ => None,
        }
    }

    /// Whether the numbers count up from 0 or 1, as those of columns do.
    pub(super) fn counts_up(&self) -> bool {
        let counts_from = |start: u64| {
            self.values()
                .iter()
                .zip(start..)
                .all(|(&own, due)| own == Some(due))
        };
        !self.tiles.compact && !self.is_marked() && (counts_from(0) || counts_from(1))
    }

    /// Whether a mark such as `/` parts the line into rows.
    pub(super) fn is_marked(&self) -> bool {
        (self.tokens.cells.iter().skip(1)).any(|cell| cell.mark >= Mark::Semicolon)
    }

    /// The characters of the row, if each could be a cell.
    pub(super) fn symbols(&self) -> Option<Vec<u8>> {
        let [row] = Symbols::of(&self.text)?.rows.try_into().ok()?;
        Some(row)
    }

    /// The line without its first number.
    pub(super) fn unnumbered(&self) -> Option<Tokens> {
        let cells = &self.tokens.cells;
        let first = cells.iter().position(|cell| cell.is_written())?;
        cells[first].number()?;
        let mut rest = self.tokens.clone();
        rest.cells.drain(..=first);
        (rest.cells.first()?.mark != Mark::Glued).then_some(rest)
    }

    pub(super) fn may_be_part(&self) -> bool {
        // One more than the longest side leaves room for a row number.
        let widest = if self.tiles.compact {
            MOST_DIGITS / 2
        } else {
            MAX_SIDE + 1
        };
        self.width() <= widest && row_mark(&self.tokens.cells).is_none()
    }

    /// Whether it could be a row like `other`, with a gap or an empty cell for the blank.
    pub(super) fn may_have_gap(&self, other: &Row) -> bool {
        let has_empty_cell = self
            .tokens
            .cells
            .iter()
            .any(|cell| cell.token == Token::Empty);
        let is_as_long = self.tokens.length + 1 >= other.text.trim_end().chars().count();
        let is_digits = self.text.contains(' ')
            && other.tiles.compact
            && other.width() > 2
            && self.tokens.length == other.width();
        is_digits || (self.width() + 1 == other.width() && (has_empty_cell || is_as_long))
    }
}

/// How many of `rows` come before the first repeated tile.
pub(super) fn distinct<'a>(rows: impl IntoIterator<Item = &'a [Tile]>) -> usize {
    let mut seen = Seen::default();
    rows.into_iter()
        .take(MAX_SIDE)
        .take_while(|row| seen.add_all(row))
        .count()
}

pub(super) fn are_distinct(rows: &[Row]) -> bool {
    distinct(rows.iter().map(Row::values)) == rows.len()
}

/// How many rows start with numbers that count up from 0 or 1.
pub(super) fn numbered_rows(rows: &[Row]) -> usize {
    let first = |row: &Row| {
        row.values()
            .first()
            .copied()
            .flatten()
            .filter(|_| !row.tiles.compact)
    };
    let Some(start) = rows.first().and_then(first).filter(|&start| start <= 1) else {
        return 0;
    };
    let rows = rows.iter().zip(start..);
    rows.take_while(|&(row, number)| first(row) == Some(number))
        .count()
}
