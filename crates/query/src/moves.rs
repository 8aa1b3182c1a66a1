//! Moves, how they are counted, and sequences and sets of them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::Error;

/// Where the **blank** goes. Directions are ordered alphabetically, which is how ties are broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `D`: the tile below the blank slides up.
    Down,
    /// `L`: the tile left of the blank slides right.
    Left,
    /// `R`: the tile right of the blank slides left.
    Right,
    /// `U`: the tile above the blank slides down.
    Up,
}

impl Direction {
    /// The four directions in order: D, L, R, U. `direction as usize` is a position in this list.
    pub const ALL: [Direction; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The way back, which is also the way that the tile goes.
    #[inline]
    pub fn opposite(self) -> Direction {
        Direction::ALL[3 - self as usize]
    }

    /// `D`, `L`, `R` or `U`.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b"DLRU"[self as usize])
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// How moves are counted. Written `single` or `multi`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// A move slides one tile.
    #[default]
    Single,
    /// A move slides any number of tiles of one row or column.
    Multi,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Single => "single",
            Metric::Multi => "multi",
        })
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Metric, Error> {
        match text {
            "single" => Ok(Metric::Single),
            "multi" => Ok(Metric::Multi),
            _ => Err(Error::input(format_args!(
                "{text:?} is not a metric: choose single or multi"
            ))),
        }
    }
}

/// The blank going one or more cells in a direction. Written `R`, or `R2` for two tiles.
///
/// Moves are ordered by direction, then the shorter first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    direction: Direction,
    tiles: u8,
}

impl Move {
    /// The move that slides `tiles` tiles, or `None` unless that is from 1 to 15.
    #[inline]
    pub fn new(direction: Direction, tiles: usize) -> Option<Move> {
        (1..16).contains(&tiles).then_some(Move {
            direction,
            tiles: tiles as u8,
        })
    }

    /// Where the blank goes.
    #[inline]
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many tiles slide: always 1 in the single metric.
    #[inline]
    pub fn tiles(self) -> usize {
        self.tiles.into()
    }

    /// The move that undoes this one, which is also this move named by where the tiles go.
    #[inline]
    pub fn opposite(self) -> Move {
        Move {
            direction: self.direction.opposite(),
            tiles: self.tiles,
        }
    }
}

impl From<Direction> for Move {
    #[inline]
    fn from(direction: Direction) -> Move {
        Move {
            direction,
            tiles: 1,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tiles {
            1 => self.direction.fmt(f),
            tiles => f.pad(&format!("{}{tiles}", self.direction)),
        }
    }
}

/// A set of moves. It never allocates.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(u64);

impl MoveSet {
    /// The moves in order.
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Move::new(Direction::ALL[bit / 16], bit % 16)
        })
    }

    /// Whether the set holds this move.
    pub fn contains(self, step: impl Into<Move>) -> bool {
        self.0 & Self::bit(step.into()) != 0
    }

    /// The number of moves.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no move.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn insert(&mut self, step: Move) {
        self.0 |= Self::bit(step);
    }

    fn bit(step: Move) -> u64 {
        1 << (step.direction as usize * 16 + step.tiles())
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> MoveSet {
        MoveSet(moves.into_iter().fold(0, |set, step| set | Self::bit(step)))
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A sequence of moves, written without gaps: `ULLD`, or `U2RD` in the multi metric.
///
/// It dereferences to a slice of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<Move>);

impl Deref for Solution {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<Vec<Move>> for Solution {
    #[inline]
    fn from(moves: Vec<Move>) -> Solution {
        Solution(moves)
    }
}

impl FromIterator<Move> for Solution {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Solution {
        Solution(moves.into_iter().collect())
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| write!(f, "{step}"))
    }
}

/// What someone offers as the answer to a board, right or wrong.
///
/// `tilebase-notation` reads one from text, and `tilebase-solver` grades it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The claim that the board has no solution.
    Unsolvable,
    /// Moves of the blank.
    Moves(Vec<Move>),
    /// The tiles to slide, by number.
    Tiles(Vec<u8>),
    /// The tiles to slide, each with the way that it goes.
    Slides(Vec<(u8, Direction)>),
    /// The board after each move, with or without the start before them.
    Boards(Vec<crate::Board>),
}
