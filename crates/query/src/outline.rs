//! A partial goal in labels.

use std::fmt;

use crate::board::other_shape;
use crate::labels::{self, other_tiles, several_blanks};
use crate::{Board, Error, Goal, Shape, Target};

/// A goal with `?`, as it was written. It does not name all the tiles, so only a board can tell which
/// they are, and whether its 0 is the blank or a tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    shape: Shape,
    cells: Vec<String>,
}

impl Outline {
    /// The goal with these labels, row by row, where `?` is any other tile and `_` is the blank.
    ///
    /// # Errors
    ///
    /// Unless the cells fit `shape` and have at most one blank, and each label is one that
    /// [`Board::labelled`] takes.
    pub fn new(shape: Shape, cells: &[&str]) -> Result<Outline, Error> {
        if cells.len() != shape.cells() {
            let (all, given) = (shape.cells(), cells.len());
            return Err(Error::input(format_args!(
                "a {shape} goal has {all} cells, not {given}"
            )));
        }
        let blanks = cells.iter().filter(|&&cell| cell == "_").count();
        if blanks > 1 {
            return Err(several_blanks(blanks));
        }
        let mut named = cells.iter().filter(|cell| !matches!(**cell, "?" | "_"));
        named.try_for_each(|label| labels::check(label))?;
        let cells = cells.iter().map(|&cell| cell.to_owned()).collect();
        Ok(Outline { shape, cells })
    }

    /// The outline of a goal in numbers that has `?`.
    pub(crate) fn of(target: &Target) -> Result<Outline, Error> {
        let text = target.to_string();
        Outline::new(target.shape(), &Vec::from_iter(text.split([' ', '/'])))
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it suits boards in numbers, be they from 1 or from 0.
    pub(crate) fn is_in_numbers(&self) -> bool {
        let is_tile = |cell: &String| {
            let is_once = self.cells.iter().filter(|&other| other == cell).count() == 1;
            is_once && labels::number(cell).is_some_and(|tile| (tile as usize) < self.cells.len())
        };
        (self.cells.iter()).all(|cell| cell == "?" || cell == "_" || is_tile(cell))
    }

    /// The target for boards in numbers from 1.
    pub(crate) fn target(&self, shape: Shape) -> Result<Target, Error> {
        if !self.is_in_numbers() {
            return Err(Error::input(format_args!(
                "the goal {self} does not name all its tiles, so it can be used only together with a board"
            )));
        }
        self.target_for(&Goal::First.board(shape)?)
    }

    /// The target for boards with the labels of `board`.
    pub(crate) fn target_for(&self, board: &Board) -> Result<Target, Error> {
        if board.shape() != self.shape {
            return Err(other_shape(board.shape(), self, self.shape));
        }
        let count = |cells: &[String], label| cells.iter().filter(|&own| own == label).count();
        let mut tiles = Vec::new();
        for (cell, label) in self.cells.iter().enumerate() {
            let (own, named) = (board.tiles_labelled(label), count(&self.cells, label));
            tiles.push(match label.as_str() {
                "?" => None,
                "_" => Some(0),
                "0" if own.is_empty() => Some(0),
                _ if own.len() == named => Some(own[count(&self.cells[..cell], label)]),
                _ => return Err(other_tiles(label, own.len(), named)),
            });
        }
        // A repeat that the goal does not have may be a slip.
        for &tile in board.cells() {
            let label = board.label(tile);
            let often = board.tiles_labelled(&label).len();
            if often > 1 && !self.cells.contains(&label) {
                return Err(other_tiles(&label, often, 0));
            }
        }
        Target::open(self.shape, &tiles, board.labels())
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.cells.chunks(self.shape.cols());
        f.pad(&Vec::from_iter(rows.map(|row| row.join(" "))).join("/"))
    }
}
