//! A rough account of the tiles in some text, before it is known what they are part of.

use super::tokens::{Cell, Token, drop_empties, glued};

/// A number, or `None` for a mark that stands for the blank.
pub(crate) type Tile = Option<u64>;

/// The cells of the largest board, and so its largest number: 256 may stand for the blank.
pub(crate) const MOST_CELLS: u64 = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    pub(crate) values: Vec<Tile>,
    /// Whether they are digits run together.
    pub(crate) compact: bool,
}

impl Tiles {
    pub(crate) fn of(cells: &[Cell]) -> Tiles {
        let mut cells = cells.to_vec();
        drop_empties(&mut cells);
        let dashes = cells.iter().filter(|cell| cell.is_doubtful()).count();
        let is_one_word = glued(&cells).count() == 1 && dashes < 2;
        let are_rows_of_digits = glued(&cells).all(|word| characters(word) >= 3)
            && cells.iter().any(|cell| cell.number() > Some(MOST_CELLS));
        let compact = is_one_word || are_rows_of_digits;
        let mut values = Vec::with_capacity(cells.len());
        for cell in &cells {
            match cell.token {
                _ if cell.is_doubtful() && dashes > 1 => {}
                _ if compact => push_digits(cell, &mut values),
                _ => values.push(cell.number()),
            }
        }
        Tiles { values, compact }
    }

    pub(crate) fn width(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn mostly_in(&self, seen: &Seen) -> bool {
        let shared = self.values.iter().filter(|&&tile| seen.has(tile));
        shared.count() * 2 > self.width()
    }

    /// How many different tiles there are that a board of `cells` could have.
    pub(crate) fn fitting(&self, cells: usize) -> usize {
        let mut seen = Seen::default();
        let fits = self
            .values
            .iter()
            .filter(|&&tile| tile <= Some(cells as u64));
        fits.filter(|&&tile| seen.add(tile)).count()
    }
}

/// A set of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seen([u64; 5]);

impl Seen {
    pub(crate) fn of(tiles: &[Tile]) -> Seen {
        let mut seen = Seen::default();
        seen.add_all(tiles);
        seen
    }

    fn slot(tile: Tile) -> (usize, u64) {
        let slot = tile.map_or(0, |tile| 1 + tile.min(MOST_CELLS + 1));
        (slot as usize / 64, 1 << (slot % 64))
    }

    pub(crate) fn has(&self, tile: Tile) -> bool {
        let (word, bit) = Seen::slot(tile);
        self.0[word] & bit != 0
    }

    /// Adds a tile, and says whether it is new.
    pub(crate) fn add(&mut self, tile: Tile) -> bool {
        let (word, bit) = Seen::slot(tile);
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    /// Adds them all, and says whether each is new and could be on a board.
    pub(crate) fn add_all(&mut self, tiles: &[Tile]) -> bool {
        let fresh = tiles
            .iter()
            .filter(|&&tile| self.add(tile) && tile <= Some(MOST_CELLS));
        fresh.count() == tiles.len()
    }
}

/// The length of a run of cells as it is written.
pub(crate) fn characters(word: &[Cell]) -> usize {
    let length = |cell: &Cell| match cell.token {
        Token::Number { length, .. } => length,
        _ => 1,
    };
    word.iter().map(length).sum()
}

/// Takes each digit of a cell for a tile.
pub(crate) fn push_digits(cell: &Cell, tiles: &mut Vec<Tile>) {
    match cell.token {
        Token::Number { value, length } => {
            let places = (0..length.min(u64::MAX.ilog10() as usize) as u32).rev();
            tiles.extend(places.map(|place| Some(value / 10u64.pow(place) % 10)));
        }
        _ => tiles.push(None),
    }
}
