//! A board that is valid by construction.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::labels::times;
use crate::{Error, Labels, Move, Shape};

const INLINE: usize = 16;

/// An arrangement of tiles: each of `0..cells` exactly once, row by row, with 0 for the blank.
///
/// It prints as `3 1 2/4 7 5/6 8 0`. A board of up to 16 cells does not allocate.
///
/// A board may have [`Labels`], which it prints and passes on to the boards that follow from it. They
/// play no part in a search, or in whether two boards are equal.
///
/// ```
/// use tilebase::{Board, Direction};
///
/// let board: Board = "312/475/680".parse()?;
/// let next = board.moved(Direction::Left).unwrap();
/// assert_eq!(next.to_string(), "3 1 2/4 7 5/6 0 8");
/// assert_eq!(board.moved(Direction::Down), None);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// The cells of a small board, then zeros. Not an enum, so that a lookup loads it untested.
    inline: [u8; INLINE],
    spilled: Option<Box<Spilled>>,
    shape: Shape,
    blank: u8,
}

/// What only a large board or one with labels has.
#[derive(Clone)]
struct Spilled {
    cells: [u8; 256],
    labels: Option<Labels>,
}

impl Spilled {
    fn new() -> Box<Spilled> {
        Box::new(Spilled {
            cells: [0; 256],
            labels: None,
        })
    }
}

impl Board {
    /// The board with these cells, row by row.
    ///
    /// # Errors
    ///
    /// Unless `cells` holds each of `0..shape.cells()` exactly once.
    #[inline]
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Board, Error> {
        if !is_permutation(shape, cells) {
            return Err(fault(shape, cells));
        }
        Ok(Board::trusted(shape, cells))
    }

    /// `cells` must be a permutation that fits `shape`.
    #[inline]
    pub(crate) fn trusted(shape: Shape, cells: &[u8]) -> Board {
        let mut board = Board {
            inline: [0; INLINE],
            spilled: (cells.len() > INLINE).then(Spilled::new),
            shape,
            blank: cells.iter().position(|&tile| tile == 0).unwrap_or(0) as u8,
        };
        board.cells_mut().copy_from_slice(cells);
        board
    }

    /// The rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.spilled {
            Some(large) if self.shape.cells() > INLINE => &large.cells[..self.shape.cells()],
            _ => &self.inline[..self.shape.cells()],
        }
    }

    /// What is written on the tiles, unless that is their numbers.
    #[inline]
    pub fn labels(&self) -> Option<&Labels> {
        self.spilled.as_ref()?.labels.as_ref()
    }

    /// The same tiles under the labels of another board, or under none.
    ///
    /// # Panics
    ///
    /// If that board has another number of cells.
    #[inline]
    #[must_use]
    pub fn with_labels(mut self, labels: Option<&Labels>) -> Board {
        if labels.is_some() || self.labels().is_some() {
            assert!(labels.is_none_or(|labels| labels.tile_count() + 1 == self.shape.cells()));
            self.spilled.get_or_insert_with(Spilled::new).labels = labels.cloned();
        }
        self
    }

    /// The cell that holds the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, or `None` if the blank would leave the board.
    #[inline]
    #[must_use]
    pub fn moved(&self, step: impl Into<Move>) -> Option<Board> {
        let step = step.into();
        let mut next = self.clone();
        for _ in 0..step.tiles() {
            let from = next.blank();
            let to = self.shape.neighbour(from, step.direction())?;
            next.cells_mut().swap(from, to);
            next.blank = to as u8;
        }
        Some(next)
    }

    /// Checks that this board has the shape of `goal`.
    ///
    /// # Errors
    ///
    /// If it has another.
    #[inline]
    pub fn fits(&self, goal: &Board) -> Result<(), Error> {
        if self.shape == goal.shape {
            Ok(())
        } else {
            Err(other_shape(self.shape, goal, goal.shape))
        }
    }

    /// Whether moves can turn this board into `goal`. It needs no table, at any size.
    ///
    /// Boards of different shapes never reach each other.
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.shape == goal.shape && self.invariant() == goal.invariant()
    }

    /// A move swaps two cells and changes the blank's colour, so it keeps the sum of the
    /// permutation's parity and that colour. The sum parts the boards into the two orbits.
    fn invariant(&self) -> u8 {
        let cells = self.cells();
        let mut visited = [false; 256];
        let mut swaps = 0;
        for start in 0..cells.len() {
            visited[start] = true;
            let mut cell = usize::from(cells[start]);
            while !visited[cell] {
                visited[cell] = true;
                cell = usize::from(cells[cell]);
                swaps ^= 1;
            }
        }
        swaps ^ self.shape.colour(self.blank())
    }

    /// The cells of a board of up to 16, padded with zeros.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8; INLINE] {
        &self.inline
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut [u8] {
        match &mut self.spilled {
            Some(large) if self.shape.cells() > INLINE => &mut large.cells[..self.shape.cells()],
            _ => &mut self.inline[..self.shape.cells()],
        }
    }
}

#[inline]
fn is_permutation(shape: Shape, cells: &[u8]) -> bool {
    let count = shape.cells();
    if cells.len() != count {
        false
    } else if count < 64 {
        let seen = cells
            .iter()
            .fold(0u64, |seen, &tile| seen | 1 << tile.min(63));
        seen == (1 << count) - 1
    } else {
        let mut seen = [false; 256];
        cells
            .iter()
            .for_each(|&tile| seen[usize::from(tile)] = true);
        !seen[..count].contains(&false)
    }
}

/// The error for a board of `shape` that is held against a goal of another.
#[cold]
pub(crate) fn other_shape(shape: Shape, goal: &dyn fmt::Display, its: Shape) -> Error {
    Error::input(format_args!(
        "the board is {shape}, but the goal {goal} is {its}"
    ))
}

/// Says why `cells` is not a board.
#[cold]
fn fault(shape: Shape, cells: &[u8]) -> Error {
    let count = shape.cells();
    if cells.len() != count {
        let found = cells.len();
        return Error::input(format_args!(
            "a {shape} board has {count} cells, not {found}"
        ));
    }
    if let Some(tile) = cells.iter().find(|&&tile| usize::from(tile) >= count) {
        return Error::input(format_args!(
            "tile {tile} is out of range: a {shape} board has 0 to {}",
            count - 1
        ));
    }
    let copies = |tile: usize| cells.iter().filter(|&&t| usize::from(t) == tile).count();
    let repeated = (0..count).find(|&tile| copies(tile) > 1).unwrap_or(0);
    let missing = (0..count).find(|&tile| copies(tile) == 0).unwrap_or(0);
    let often = times(copies(repeated));
    Error::input(match (repeated, missing) {
        (0, _) => format!(
            "the blank appears {often} and {missing} is missing; several blanks are not supported"
        ),
        (_, 0) => format!("tile {repeated} appears {often} and the blank (0) is missing"),
        _ => format!("tile {repeated} appears {often} and {missing} is missing"),
    })
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Board) -> bool {
        let is_small = self.shape.cells() <= INLINE;
        (self.inline, self.shape) == (other.inline, other.shape)
            && (is_small || self.cells() == other.cells())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.cells());
    }
}

/// Boards are ordered by shape, then cell by cell.
impl Ord for Board {
    fn cmp(&self, other: &Board) -> Ordering {
        (self.shape, self.cells()).cmp(&(other.shape, other.cells()))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Board) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(labels) = self.labels() {
            let row =
                |row: &[u8]| Vec::from_iter(row.iter().map(|&tile| labels.of(tile))).join(" ");
            return f
                .pad(&Vec::from_iter(self.cells().chunks(self.shape.cols()).map(row)).join("/"));
        }
        // Exports print millions of boards, so the text goes to the formatter in one piece.
        let mut text = String::with_capacity(self.shape.cells() * 4);
        for row in self.cells().chunks(self.shape.cols()) {
            for &tile in row {
                if tile >= 100 {
                    text.push(char::from(b'0' + tile / 100));
                }
                if tile >= 10 {
                    text.push(char::from(b'0' + tile / 10 % 10));
                }
                text.push(char::from(b'0' + tile % 10));
                text.push(' ');
            }
            text.pop();
            text.push('/');
        }
        text.pop();
        f.pad(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// Reads digits (`312475680`) or numbers parted by spaces or commas, with `/` between the rows
/// unless the board is square. The `tilebase-notation` crate reads many more forms.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board, Error> {
        let (shape, cells) = read_cells(text, |word| word.parse().ok())?;
        Board::new(shape, &cells)
    }
}

/// The shape of a board's text, and each of its cells as `read` takes it.
pub(crate) fn read_cells<T>(
    text: &str,
    read: fn(&str) -> Option<T>,
) -> Result<(Shape, Vec<T>), Error> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let rows: Vec<&str> = text.split('/').map(str::trim).collect();
    let spaced = rows.iter().any(|row| row.contains(is_gap));
    let mut cells = Vec::new();
    let mut cols = 0;
    for (number, row) in rows.iter().enumerate() {
        let words: Vec<&str> = if spaced {
            row.split(is_gap).filter(|word| !word.is_empty()).collect()
        } else {
            row.split_inclusive(|_| true).collect()
        };
        if number > 0 && words.len() != cols {
            return Err(Error::input(format_args!(
                "row {} has {} tiles, but row 1 has {cols}",
                number + 1,
                words.len()
            )));
        }
        cols = words.len();
        for word in words {
            let tile = read(word);
            cells.push(tile.ok_or_else(|| Error::input(format_args!("{word:?} is not a tile")))?);
        }
    }
    let side = cells.len().isqrt();
    let shape = match rows.len() {
        1 if side * side == cols && side > 1 => Shape::new(side, side)?,
        1 => {
            return Err(Error::input(format_args!(
                "{cols} tiles do not make a square board: put / between the rows"
            )));
        }
        rows => Shape::new(rows, cols)?,
    };
    Ok((shape, cells))
}
