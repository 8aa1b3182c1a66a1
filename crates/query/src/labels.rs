//! The user's names for tiles.
//!
//! Tiles are numbered in the order of their labels, and equal labels in the order of their cells.
//! So two boards with the same labels agree on their numbers, although neither has seen the other.

use std::sync::Arc;

use crate::{Board, Error, Shape};

/// A longer label would not fit in a drawing.
const LONGEST: usize = 32;
/// These part labels in text, or quote them.
const PUNCTUATION: &str = ",;/|[](){}\"\\?";

/// What is written on the tiles of a [`Board`], where that is not their numbers.
///
/// ```
/// use tilebase::Board;
///
/// let board = Board::labelled("2x2".parse()?, &[Some("sun"), Some("sky"), None, Some("sky")])?;
/// assert_eq!(board.to_string(), "sun sky/_ sky");
/// assert_eq!(board.cells(), [3, 1, 0, 2]);
/// assert_eq!(board.label(3), "sun");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Labels(Arc<Names>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Names {
    /// The label of each tile, from tile 1.
    of_tile: Vec<String>,
    are_numbers: bool,
    are_ordinal: bool,
}

/// The value of a label that is a number as numbers print.
pub(crate) fn number(label: &str) -> Option<u32> {
    let is_padded = label.len() > 1 && label.starts_with(['0', '+']);
    label.parse().ok().filter(|_| !is_padded)
}

/// Refuses a label that would not read back, or that a terminal would act on.
pub(crate) fn check(label: &str) -> Result<(), Error> {
    let is_barred = |c: char| c.is_whitespace() || c.is_control() || PUNCTUATION.contains(c);
    let is_sound = !matches!(label, "" | "_") && !label.contains(is_barred);
    match is_sound && label.chars().count() <= LONGEST {
        true => Ok(()),
        false => Err(Error::input(format_args!(
            "{label:?} is not a label: a label has 1 to {LONGEST} characters, with no space and none of {PUNCTUATION}"
        ))),
    }
}

pub(crate) fn several_blanks(count: usize) -> Error {
    Error::input(format_args!(
        "the blank appears {}, and several blanks are not supported",
        times(count)
    ))
}

pub(crate) fn times(count: usize) -> String {
    match count {
        0 => "nowhere".to_owned(),
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

impl Labels {
    /// `names` are in order. It is `None` if they are the tiles' own numbers.
    fn new(names: Vec<String>) -> Option<Labels> {
        let count_from = |first| (names.iter().zip(first..)).all(|(a, b)| number(a) == Some(b));
        if count_from(1) {
            return None;
        }
        let is_letter =
            |(name, letter): (&String, u8)| name.as_bytes().eq_ignore_ascii_case(&[letter]);
        let are_letters = names.len() <= 26 && names.iter().zip(b'a'..=b'z').all(is_letter);
        Some(Labels(Arc::new(Names {
            are_numbers: names.iter().all(|name| number(name).is_some()),
            are_ordinal: are_letters || count_from(0),
            of_tile: names,
        })))
    }

    /// The label of `tile`. That of the blank is `0` among numbers that have no 0, and else `_`.
    ///
    /// # Panics
    ///
    /// If the board has no such tile.
    pub fn of(&self, tile: u8) -> &str {
        match usize::from(tile).checked_sub(1) {
            Some(at) => &self.0.of_tile[at],
            None if self.are_numbers() && self.0.of_tile[0] != "0" => "0",
            None => "_",
        }
    }

    /// The tiles that have this label.
    pub fn tiles<'a>(&'a self, label: &'a str) -> impl Iterator<Item = u8> + 'a {
        let tiles = (1..=u8::MAX).zip(&self.0.of_tile);
        tiles.filter_map(move |(tile, own)| (own == label).then_some(tile))
    }

    /// Whether every label is a whole number.
    pub fn are_numbers(&self) -> bool {
        self.0.are_numbers
    }

    /// Whether they are the letters from A, or the numbers from 0. These have an order of their
    /// own, so they suit a named goal, and a goal in numbers from 1.
    pub fn are_ordinal(&self) -> bool {
        self.0.are_ordinal
    }

    /// Whether some tiles have the same label.
    pub fn repeat(&self) -> bool {
        self.0.of_tile.windows(2).any(|pair| pair[0] == pair[1])
    }

    /// The lowest tile that has the label of `tile`.
    pub(crate) fn kind(&self, tile: u8) -> u8 {
        self.tiles(self.of(tile)).next().unwrap_or(0)
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.0.of_tile.len()
    }
}

impl Board {
    /// The board with these labels, row by row, where `None` is the blank. A label may repeat.
    ///
    /// # Errors
    ///
    /// Unless the cells fit `shape` and have one blank, or if a label is empty, longer than 32
    /// characters, or has a space or punctuation that parts tiles.
    pub fn labelled(shape: Shape, cells: &[Option<&str>]) -> Result<Board, Error> {
        cells.iter().flatten().try_for_each(|label| check(label))?;
        match cells.iter().filter(|cell| cell.is_none()).count() {
            0 => return Err(Error::input("the blank is missing: write it as _")),
            1 => {}
            blanks => return Err(several_blanks(blanks)),
        }
        let key = |label| {
            (
                number(label).unwrap_or(u32::MAX),
                label.to_ascii_lowercase(),
            )
        };
        let mut sorted = std::collections::BTreeSet::new();
        for (cell, label) in cells.iter().enumerate() {
            sorted.extend(label.map(|label| (key(label), label, cell)));
        }
        let mut tiles = vec![0; cells.len()];
        for (tile, &(_, _, cell)) in (1..=u8::MAX).zip(&sorted) {
            tiles[cell] = tile;
        }
        let names = sorted.iter().map(|entry| entry.1.to_owned()).collect();
        Ok(Board::new(shape, &tiles)?.with_labels(Labels::new(names).as_ref()))
    }

    /// What is written on `tile`: its label, or else its number.
    pub fn label(&self, tile: u8) -> String {
        self.labels()
            .map_or_else(|| tile.to_string(), |labels| labels.of(tile).to_owned())
    }

    /// Whether the boards are the same, but for tiles of this one that have the same label.
    pub fn looks_like(&self, other: &Board) -> bool {
        let mut pairs = self.cells().iter().zip(other.cells());
        self.shape() == other.shape() && pairs.all(|(&a, &b)| self.are_alike(a, b))
    }

    pub(crate) fn are_alike(&self, a: u8, b: u8) -> bool {
        let is_same = |labels: &Labels| labels.of(a) == labels.of(b);
        a == b
            || (usize::from(a.max(b)) < self.shape().cells() && self.labels().is_some_and(is_same))
    }

    /// Whether its tiles have an order, without a goal that gives them one.
    pub(crate) fn is_ordinal(&self) -> bool {
        self.labels().is_none_or(Labels::are_ordinal)
    }

    /// The tiles that have this label.
    pub(crate) fn tiles_labelled(&self, label: &str) -> Vec<u8> {
        let tiles = (1..self.shape().cells()).map(|tile| tile as u8);
        tiles.filter(|&tile| self.label(tile) == label).collect()
    }

    /// Checks that `goal`, which has this shape, has the same tiles.
    pub(crate) fn shares_labels(&self, goal: &Board) -> Result<(), Error> {
        if self.labels() == goal.labels() || (self.is_ordinal() && goal.is_ordinal()) {
            return Ok(());
        }
        let count = |board: &Board, label: &str| board.tiles_labelled(label).len();
        let labels = self.cells().iter().filter(|&&tile| tile != 0);
        let mut labels = labels.map(|&tile| self.label(tile));
        let label = labels.find(|label| count(self, label) > count(goal, label));
        let label = label.expect("boards of one shape have as many tiles");
        Err(other_tiles(
            &label,
            count(self, &label),
            count(goal, &label),
        ))
    }
}

pub(crate) fn other_tiles(label: &str, on_board: usize, in_goal: usize) -> Error {
    Error::input(format_args!(
        "tile {label} appears {} on the board, but {} in the goal",
        times(on_board),
        times(in_goal)
    ))
}
