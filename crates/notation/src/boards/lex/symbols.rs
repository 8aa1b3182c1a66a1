//! Text in which each character is a cell: hexadecimal tiles, or letters.

use super::tiles::{Tile, Tiles};
use crate::text::{fold, trim};

/// The characters of some rows in lower case, with `_` for any mark of the blank.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    pub(crate) rows: Vec<Vec<u8>>,
}

/// Digits and letters number 36 cells, so longer text is not worth a look.
const LONGEST: usize = 400;

impl Symbols {
    /// The rows of `17625EC3…`, `a c . / d h e` or `ac. dhe bgf`, unless the text has anything else.
    pub(crate) fn of(text: &str) -> Option<Symbols> {
        let text = Some(trim(text)).filter(|text| text.len() <= LONGEST)?;
        let text = text
            .strip_prefix("0x")
            .filter(|rest| rest.len() == 16)
            .unwrap_or(text);

        let mut rows: Vec<Vec<Vec<u8>>> = vec![vec![Vec::new()]];
        let mut last = ' ';
        for c in text.chars().map(fold) {
            let words = rows.last_mut()?;
            let is_empty_cell = c == '|' && last == '|';
            last = if matches!(c, ' ' | '\t') { last } else { c };
            match c {
                _ if is_empty_cell => words.extend([vec![b'_'], Vec::new()]),
                '_' | '.' | '*' | '-' => words.last_mut()?.push(b'_'),
                '/' | ';' | '\n' | ']' | ')' | '}' => rows.push(vec![Vec::new()]),
                ' ' | ',' | '\t' | '|' | '\'' | '"' | '[' | '(' | '{' => words.push(Vec::new()),
                _ if c.is_ascii_alphanumeric() => {
                    words.last_mut()?.push(c.to_ascii_lowercase() as u8)
                }
                _ => return None,
            }
        }
        let words = || rows.iter().flatten().filter(|word| !word.is_empty());
        let mut rows: Vec<Vec<u8>> = match words().all(|word| word.len() == 1) {
            true => rows.iter().map(|row| row.concat()).collect(),
            false => words().cloned().collect(),
        };
        rows.retain(|row| !row.is_empty());
        let width = rows.first()?.len();
        let is_even = width > 1 && rows.iter().all(|row| row.len() == width);
        is_even.then_some(Symbols { rows })
    }

    fn all(&self) -> impl Iterator<Item = u8> + '_ {
        self.rows.iter().flatten().copied()
    }

    pub(crate) fn letters(&self) -> usize {
        self.all().filter(u8::is_ascii_alphabetic).count()
    }

    pub(crate) fn has_blank(&self) -> bool {
        self.all().any(|symbol| matches!(symbol, b'_' | b'0'))
    }

    pub(crate) fn has_digits(&self) -> bool {
        self.all().any(|symbol| matches!(symbol, b'1'..=b'9'))
    }

    /// Among digits A is 10, and without them it is 1. With no other blank, X is the blank.
    pub(crate) fn tiles(&self) -> Vec<Vec<Tile>> {
        let (first_letter, has_blank) = (if self.has_digits() { 10 } else { 1 }, self.has_blank());
        let tile = |&symbol: &u8| match symbol {
            b'_' => None,
            b'x' if !has_blank => None,
            b'0'..=b'9' => Some(u64::from(symbol - b'0')),
            _ => Some(first_letter + u64::from(symbol - b'a')),
        };
        let row = |row: &Vec<u8>| row.iter().map(tile).collect();
        self.rows.iter().map(row).collect()
    }

    /// Whether they are a board with letters, but for one slip, and not a word or `a,b,c,…`.
    pub(crate) fn are_near_board(&self) -> bool {
        let tiles = Tiles {
            values: self.tiles().concat(),
            compact: true,
        };
        let (count, has_blank) = (
            tiles.width(),
            tiles.values.iter().any(|&tile| tile <= Some(0)),
        );
        // A word such as `cab.` or `decaf.` is as short as a small board, so those get no slip.
        let is_near = match count {
            ..=4 => self.rows.len() > 1 && has_blank && tiles.fitting(count - 1) == count,
            5..=7 => has_blank && tiles.fitting(count - 1) == count,
            _ => tiles.fitting(count) + 1 >= count,
        };
        self.letters() >= 2
            && is_near
            && (has_blank || self.letters() < count || !tiles.values.is_sorted())
    }
}
