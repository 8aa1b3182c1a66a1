//! Goals, by name or as a board.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::str::FromStr;

use crate::board::{other_shape, read_cells};
use crate::target::refusal;
use crate::{Board, Direction, Error, Outline, Shape, Target};

/// A goal. A named one serves every shape.
///
/// A *partial* goal is met by several boards, so it has a [`Goal::target`] but no [`Goal::board`].
///
/// ```
/// use tilebase::Goal;
///
/// let goal = Goal::Snail.board("3x3".parse()?)?;
/// assert_eq!(goal.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// `first`: the blank, then the tiles in order. `0 1 2/3 4 5/6 7 8`
    First,
    /// `last`: the tiles in order, then the blank. `1 2 3/4 5 6/7 8 0`
    Last,
    /// `snail`: a clockwise spiral from the top left that ends in the blank. `1 2 3/8 0 4/7 6 5`
    Snail,
    /// Any board. If its labels repeat, those tiles may end in any of their cells.
    Board(Board),
    /// `rows`, which is partial: every tile in the row that it has in `last`, and the blank last.
    Rows,
    /// `fringe`, which is partial: likewise for the L-shaped layers. A cell's layer is the lesser
    /// of its row and its column.
    Fringe,
    /// A board with `?` for any tile that it does not name: see [`Goal::partial`].
    Partial(Box<Target>),
    /// The same in labels.
    Outline(Box<Outline>),
}

impl Goal {
    /// The goals that have a name and a board.
    pub const NAMED: &[Goal] = &[Goal::First, Goal::Last, Goal::Snail];

    /// The goal with these cells, where `None` is any tile that it does not name. If it has no 0,
    /// the blank may end in any such cell. With only one of them it is a [`Goal::Board`].
    ///
    /// # Errors
    ///
    /// Unless the cells fit `shape`, and name each of its tiles at most once.
    pub fn partial(shape: Shape, cells: &[Option<u8>]) -> Result<Goal, Error> {
        let target = Target::open(shape, cells, None)?;
        Ok(match target.is_partial() {
            true => Goal::Partial(Box::new(target)),
            false => Goal::Board(target.example().clone()),
        })
    }

    /// The boards of this shape that meet the goal.
    ///
    /// # Errors
    ///
    /// If the goal is of another shape.
    pub fn target(&self, shape: Shape) -> Result<Target, Error> {
        let parted = |part| Ok(Target::parted(self, Goal::Last.board(shape)?, part));
        match self {
            Goal::Rows => parted(|row, _| row),
            Goal::Fringe => parted(usize::min),
            Goal::Partial(target) => target.fits(shape).map(|()| Target::clone(target)),
            Goal::Outline(outline) => outline.target(shape),
            whole => whole.board(shape).map(Target::from),
        }
    }

    /// The boards that meet the goal, in the shape and the labels of `board`.
    ///
    /// # Errors
    ///
    /// If the goal has another shape or other tiles. Letters from A and numbers from 0 suit any goal
    /// in numbers or by name, and other labels need a goal in the same.
    pub fn target_for(&self, board: &Board) -> Result<Target, Error> {
        let counts_from_zero = board
            .labels()
            .is_some_and(|it| it.are_ordinal() && it.are_numbers());
        let is_lettered = board
            .labels()
            .is_some_and(|it| it.are_ordinal() && !it.are_numbers());
        match self {
            Goal::Outline(outline) if !is_lettered || self.needs_labels() => {
                outline.target_for(board)
            }
            Goal::Partial(target) if counts_from_zero => Outline::of(target)?.target_for(board),
            _ => {
                let target = self.target(board.shape())?;
                board.shares_labels(target.example())?;
                Ok(target.with_labels(board.labels()))
            }
        }
    }

    /// Whether its boards must be read in its own labels, which are not [ordinal](crate::Labels::are_ordinal).
    pub fn needs_labels(&self) -> bool {
        match self {
            Goal::Board(goal) => !goal.is_ordinal(),
            Goal::Outline(outline) => !outline.is_in_numbers(),
            _ => false,
        }
    }

    /// The goal as a board of this shape.
    ///
    /// # Errors
    ///
    /// If the goal is partial, or a board of another shape.
    pub fn board(&self, shape: Shape) -> Result<Board, Error> {
        let count = shape.cells();
        let cells: Vec<u8> = match self {
            Goal::First => (0..count).map(|tile| tile as u8).collect(),
            Goal::Last => (1..=count).map(|tile| (tile % count) as u8).collect(),
            Goal::Snail => spiral(shape),
            Goal::Board(goal) if goal.shape() == shape => return Ok(goal.clone()),
            Goal::Board(goal) => return Err(other_shape(shape, goal, goal.shape())),
            Goal::Outline(outline) => return outline.target(shape)?.board().cloned(),
            Goal::Rows | Goal::Fringe | Goal::Partial(_) => return Err(refusal(self)),
        };
        Ok(Board::trusted(shape, &cells))
    }

    /// The named goal that `board` is, if it is one.
    pub fn name_of(board: &Board) -> Option<Goal> {
        let is_board = |goal: &&Goal| goal.board(board.shape()).is_ok_and(|goal| goal == *board);
        Goal::NAMED
            .iter()
            .find(is_board)
            .filter(|_| board.is_ordinal())
            .cloned()
    }

    /// The shape of a goal that was given cell by cell.
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Goal::Board(goal) => Some(goal.shape()),
            Goal::Partial(target) => Some(target.shape()),
            Goal::Outline(outline) => Some(outline.shape()),
            _ => None,
        }
    }
}

/// Unlike boards, goals with other labels are not equal.
impl PartialEq for Goal {
    #[inline]
    fn eq(&self, other: &Goal) -> bool {
        match (self, other) {
            (Goal::Board(a), Goal::Board(b)) => a == b && a.labels() == b.labels(),
            (Goal::Partial(a), Goal::Partial(b)) => a == b,
            (Goal::Outline(a), Goal::Outline(b)) => a == b,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Eq for Goal {}

impl Hash for Goal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

fn spiral(shape: Shape) -> Vec<u8> {
    const CLOCKWISE: [Direction; 4] = [
        Direction::Right,
        Direction::Down,
        Direction::Left,
        Direction::Up,
    ];
    let mut cells = vec![0; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..shape.cells() {
        cells[cell] = tile as u8;
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    cells
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::First => f.pad("first"),
            Goal::Last => f.pad("last"),
            Goal::Snail => f.pad("snail"),
            Goal::Board(goal) => goal.fmt(f),
            Goal::Rows => f.pad("rows"),
            Goal::Fringe => f.pad("fringe"),
            Goal::Partial(target) => target.fmt(f),
            Goal::Outline(outline) => outline.fmt(f),
        }
    }
}

/// Reads a name, or a board in the forms that [`Board`] reads, which may have `?` for tiles.
impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Goal, Error> {
        match text {
            "first" => Ok(Goal::First),
            "last" => Ok(Goal::Last),
            "snail" => Ok(Goal::Snail),
            "rows" => Ok(Goal::Rows),
            "fringe" => Ok(Goal::Fringe),
            _ if text.contains('?') => {
                let (shape, cells) = read_cells(text, |word| match word {
                    "?" => Some(None),
                    tile => tile.parse().ok().map(Some),
                })?;
                Goal::partial(shape, &cells)
            }
            _ if text.contains(|c: char| c.is_ascii_digit()) => text.parse().map(Goal::Board),
            _ => Err(Error::input(format_args!(
                "{text:?} is not a goal: choose first, last, snail, rows or fringe, or give a board"
            ))),
        }
    }
}
