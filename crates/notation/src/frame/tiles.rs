//! A rough account of the tiles in some text, before it is known what they are part of.

use super::symbols::Symbols;
use super::tokens::{Cell, Token, drop_empties, glued, is_blank_word, tokenize};

/// A number, or `None` for a mark that stands for the blank.
pub(crate) type Tile = Option<u64>;

/// The cells of the largest board, and so its largest number: 256 may stand for the blank.
pub(crate) const MOST_CELLS: u64 = 256;

/// So many different tiles are no accident of a title, and a 3x3 board with a slip still has them.
const TELLING_TILES: u32 = 7;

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

    /// The tiles of text that may also be a whole board in letters.
    pub(crate) fn in_text(text: &str) -> Tiles {
        match Symbols::of(text).filter(Symbols::are_near_board) {
            Some(symbols) => Tiles {
                values: symbols.tiles().concat(),
                compact: true,
            },
            None => Tiles::of(&tokenize(text).cells),
        }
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

    /// Whether they are a board of fewer than [`TELLING_TILES`], with at most one slip.
    fn are_small_board(&self) -> bool {
        let has_blank = self.values.iter().any(|&tile| tile <= Some(0));
        match (self.width(), self.compact) {
            // Four digits are a year, and `1 2 3 4` is a list of anything.
            (4, false) => has_blank && self.fitting(3) == 4,
            (6, false) => self.fitting(6) >= 6 - usize::from(has_blank),
            (6, true) => self.fitting(5) == 6,
            _ => false,
        }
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

/// The stretches of `text` between its words, each with the text before it. A word has two letters
/// or more, and is neither the blank nor a call such as `np.int64(`.
pub(crate) fn stretches(text: &str) -> Vec<(usize, &str)> {
    let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(next) = text[at..].find(char::is_alphabetic) {
        let rest = &text[at + next..];
        let letters = rest
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(rest.len());
        let name = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let is_call =
            name.is_some_and(|end| rest[..end].contains('.') && rest[end..].starts_with('('));
        let length = name.filter(|_| is_call).unwrap_or(letters);
        if !is_call && rest[..length].chars().nth(1).is_some() && !is_blank_word(&rest[..length]) {
            found.push((start, &text[start..at + next]));
            start = at + next + length;
        }
        at += next + length;
    }
    found.push((start, &text[start..]));
    found
}

/// Whether `text` comes so close to holding a board that skipping it could lose one.
pub(crate) fn could_be_board(text: &str) -> bool {
    // Any form of a small board has at least three digits, or no digit at all.
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_lettered =
        |text: &str| Symbols::of(text).is_some_and(|symbols| symbols.are_near_board());
    let parts = || {
        text.split([',', ';', '\t', '|', ':', '='])
            .chain(text.split('"'))
    };
    let small = |text: &str| {
        stretches(text)
            .iter()
            .any(|stretch| is_small_board(stretch.1))
    };
    has_many_tiles(text, digits)
        || (digits >= 3 && parts().any(small))
        || parts().chain(text.split(' ')).any(is_lettered)
}

/// Counts the different small numbers, and the different digits where they may be run together.
fn has_many_tiles(text: &str, digits: usize) -> bool {
    let runs = || text.split(|c: char| !c.is_ascii_digit());
    let set = |run: &str| {
        run.bytes()
            .fold(0u32, |set, digit| set | 1 << (digit - b'0'))
    };
    let is_telling = |set: u32| set.count_ones() >= TELLING_TILES;
    let tiles = runs().filter_map(|run| run.parse::<u32>().ok().filter(|&tile| tile < 25));
    is_telling(tiles.fold(0, |set, tile| set | 1 << tile))
        || runs().any(|run| run.len() <= 10 && is_telling(set(run)))
        || (digits <= 10 && is_telling(runs().fold(0, |all, run| all | set(run))))
}

fn is_small_board(text: &str) -> bool {
    let text = text.trim_matches([' ', ',', ';', ':', '=', '\t', '|']);
    let joined = text.replace('/', "");
    Tiles::of(&tokenize(text).cells).are_small_board()
        || (joined.len() == 6 && Tiles::of(&tokenize(&joined).cells).are_small_board())
}
