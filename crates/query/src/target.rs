//! The boards that count as solved.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Board, Error, Goal, Labels, Shape};

/// A [`Goal`] in one shape: the boards that meet it. That is one board, unless it is *partial*.
/// A goal whose labels repeat is partial, since those tiles may end in each other's place.
///
/// ```
/// use tilebase::Goal;
///
/// let target = "1 2 3/? ? ?".parse::<Goal>()?.target("2x3".parse()?)?;
/// assert!(target.is_met_by(&"1 2 3/5 0 4".parse()?));
/// assert!(!target.is_met_by(&"1 3 2/4 5 0".parse()?));
/// assert!(target.board().unwrap_err().cause().contains("is partial"));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Target {
    example: Board,
    partial: Option<Arc<Partial>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Partial {
    text: String,
    /// A colour for each cell. A tile is at home in any cell of the colour that it has in the
    /// example, and the blank's is 0.
    of_cell: Vec<u8>,
    of_tile: Vec<u8>,
}

impl Target {
    /// The target of a goal that has these tiles, where `None` is any that it does not name.
    pub(crate) fn open(
        shape: Shape,
        cells: &[Option<u8>],
        labels: Option<&Labels>,
    ) -> Result<Target, Error> {
        if cells.len() != shape.cells() {
            let (all, given) = (shape.cells(), cells.len());
            return Err(Error::input(format_args!(
                "a {shape} goal has {all} cells, not {given}"
            )));
        }
        let named = |tile| cells.iter().filter(|&&cell| cell == Some(tile)).count();
        if let Some(&tile) = cells.iter().flatten().find(|&&tile| named(tile) > 1) {
            return Err(Error::input(match tile {
                0 => "the blank appears more than once; ? is any tile".to_owned(),
                _ => format!("tile {tile} appears more than once"),
            }));
        }
        let unnamed = Vec::from_iter((0..=u8::MAX).filter(|&tile| named(tile) == 0));
        let mut rest = unnamed.iter().copied();
        let tiles = cells.iter().filter_map(|cell| cell.or_else(|| rest.next()));
        let example = Board::new(shape, &Vec::from_iter(tiles))?.with_labels(labels);
        if cells.iter().filter(|cell| cell.is_none()).count() < 2 {
            return Ok(example.into());
        }
        let word = |cell: &Option<u8>| cell.map_or("?".to_owned(), |tile| example.label(tile));
        let row = |row: &[Option<u8>]| Vec::from_iter(row.iter().map(word)).join(" ");
        let text = Vec::from_iter(cells.chunks(shape.cols()).map(row)).join("/");
        // The lowest tile that is not named, which may be the blank, gives the others its colour.
        let kind = |tile| labels.map_or(tile, |labels| labels.kind(tile));
        let colours = cells.iter().map(|cell| cell.map_or(unnamed[0], kind));
        Ok(Target::coloured(text, example, colours.collect()))
    }

    /// The target of a named goal that has each tile in the same part of the board as `last` has,
    /// and the blank last. `part` is given a row and a column.
    pub(crate) fn parted(name: &Goal, last: Board, part: fn(usize, usize) -> usize) -> Target {
        let positions = (0..last.blank()).map(|cell| last.shape().position(cell));
        let colours = positions.map(|(row, col)| part(row, col) as u8 + 1);
        let colours = colours.chain([0]).collect();
        Target::coloured(name.to_string(), last, colours)
    }

    fn coloured(text: String, example: Board, of_cell: Vec<u8>) -> Target {
        let mut of_tile = of_cell.clone();
        for (&tile, &colour) in example.cells().iter().zip(&of_cell) {
            of_tile[usize::from(tile)] = colour;
        }
        let partial = Partial {
            text,
            of_cell,
            of_tile,
        };
        Target {
            example,
            partial: Some(Arc::new(partial)),
        }
    }

    /// The same boards under other labels, none of which repeats.
    pub(crate) fn with_labels(self, labels: Option<&Labels>) -> Target {
        Target {
            example: self.example.with_labels(labels),
            ..self
        }
    }

    /// A board that all those that meet it [look like](Board::looks_like).
    ///
    /// # Errors
    ///
    /// Unless it names the label of every cell.
    pub fn look(&self) -> Result<&Board, Error> {
        match &self.partial {
            Some(partial) if partial.text != self.example.to_string() => Err(refusal(self)),
            _ => Ok(&self.example),
        }
    }

    /// The rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.example.shape()
    }

    /// Whether several boards meet it.
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.partial.is_some()
    }

    /// The one board that meets it.
    ///
    /// # Errors
    ///
    /// If it is partial.
    #[inline]
    pub fn board(&self) -> Result<&Board, Error> {
        match self.partial {
            None => Ok(&self.example),
            Some(_) => Err(refusal(self)),
        }
    }

    /// The one board that meets it, without labels, for work that takes tiles by number.
    ///
    /// # Errors
    ///
    /// If it is partial, or its labels are not [ordinal](Labels::are_ordinal).
    pub fn numbered(&self) -> Result<Board, Error> {
        match self.board()?.is_ordinal() {
            true => Ok(self.example.clone().with_labels(None)),
            false => Err(Error::input(format_args!(
                "the goal {self} has labels, which this operation does not support: number the tiles from 1, with 0 for the blank"
            ))),
        }
    }

    /// One of the boards that meet it.
    #[inline]
    pub fn example(&self) -> &Board {
        &self.example
    }

    /// Whether `board` counts as solved.
    #[inline]
    pub fn is_met_by(&self, board: &Board) -> bool {
        let Some(partial) = &self.partial else {
            return *board == self.example;
        };
        let colour = |&tile: &u8| &partial.of_tile[usize::from(tile)];
        board.shape() == self.shape() && board.cells().iter().map(colour).eq(&partial.of_cell)
    }

    /// Whether moves can turn `board` into one that meets it. It needs no table, at any size.
    #[inline]
    pub fn can_be_met_from(&self, board: &Board) -> bool {
        board.can_reach(&self.example) || (self.is_partial() && self.in_reach_of(board).is_some())
    }

    /// One of the boards that meet it which `board` can reach, if there is any.
    #[doc(hidden)]
    pub fn in_reach_of(&self, board: &Board) -> Option<Board> {
        let mut goals = std::iter::once(self.example.clone()).chain(self.variant());
        goals.find(|goal| board.can_reach(goal))
    }

    /// Checks that `board` has this shape, and these labels if it has any.
    ///
    /// # Errors
    ///
    /// If it has others.
    #[inline]
    pub fn admits(&self, board: &Board) -> Result<(), Error> {
        self.fits(board.shape())?;
        (board.labels()).map_or(Ok(()), |_| board.shares_labels(&self.example))
    }

    #[inline]
    pub(crate) fn fits(&self, shape: Shape) -> Result<(), Error> {
        match shape == self.shape() {
            true => Ok(()),
            false => Err(crate::board::other_shape(shape, self, self.shape())),
        }
    }

    /// The colour of each cell, if it is partial.
    #[doc(hidden)]
    pub fn colours(&self) -> Option<&[u8]> {
        self.partial.as_ref().map(|partial| &partial.of_cell[..])
    }

    /// Two tiles that may end in each other's place. Swapping them changes the parity of a board,
    /// so every board can then be solved.
    #[doc(hidden)]
    pub fn alike_tiles(&self) -> Option<(u8, u8)> {
        let colours = &self.partial.as_ref()?.of_tile;
        let like = |tile: usize| (tile + 1..colours.len()).find(|&it| colours[it] == colours[tile]);
        (1..colours.len()).find_map(|tile| Some((tile as u8, like(tile)? as u8)))
    }

    /// Another board that meets it. If any is out of the example's reach, this one is.
    fn variant(&self) -> Option<Board> {
        // Without alike tiles, the blank shares its colour with one tile.
        let with_blank = || {
            let colours = &self.partial.as_ref()?.of_tile;
            Some((0, colours.iter().rposition(|&colour| colour == 0)? as u8))
        };
        let swapped = |(a, b): (u8, u8)| {
            let other = |&tile: &u8| {
                if tile == a || tile == b {
                    tile ^ a ^ b
                } else {
                    tile
                }
            };
            let cells = Vec::from_iter(self.example.cells().iter().map(other));
            Board::trusted(self.shape(), &cells).with_labels(self.example.labels())
        };
        self.alike_tiles().or_else(with_blank).map(swapped)
    }
}

/// The error for a partial goal where one board is needed.
#[cold]
pub(crate) fn refusal(goal: &impl fmt::Display) -> Error {
    Error::input(format_args!(
        "the goal {goal} is partial, but this operation needs one board as its goal"
    ))
}

impl From<Board> for Target {
    #[inline]
    fn from(example: Board) -> Target {
        if let Some(labels) = example.labels().filter(|labels| labels.repeat()) {
            let colours = example
                .cells()
                .iter()
                .map(|&tile| labels.kind(tile))
                .collect();
            return Target::coloured(example.to_string(), example, colours);
        }
        Target {
            example,
            partial: None,
        }
    }
}

/// Targets with other labels are not equal, since they print and take other boards.
impl PartialEq for Target {
    #[inline]
    fn eq(&self, other: &Target) -> bool {
        (&self.example, &self.partial) == (&other.example, &other.partial)
            && self.example.labels() == other.example.labels()
    }
}

impl Eq for Target {}

impl Hash for Target {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.example, &self.partial).hash(state);
    }
}

/// Prints the board, or a partial goal as it is read: `1 2 3/? ? ?`, `rows` or `fringe`.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.partial {
            None => self.example.fmt(f),
            Some(partial) => f.pad(&partial.text),
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({self})")
    }
}
