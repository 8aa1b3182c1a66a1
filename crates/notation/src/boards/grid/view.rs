//! What a rule sees, and what it may propose.

use tilebase::{Board, Goal, Shape};

use super::row::Row;
use super::shape::Hints;
use super::statement::Side;
use crate::Error;
use crate::boards::lex::tiles::Seen;

/// All that earlier lines have settled. The same rows in the same context read the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Context {
    pub(crate) hints: Hints,
    /// The shape that a size line gives the next board.
    pub(crate) declared: Option<Shape>,
    /// The shape of the start whose goal comes next.
    pub(crate) awaited: Option<Shape>,
    /// What a label says that the next board is.
    pub(crate) label: Option<Side>,
    /// Whether unlabelled boards are a start and a goal in turn.
    pub(crate) pairs: bool,
    /// Which label is on the left, above a start and a goal side by side.
    pub(crate) beside: Option<Side>,
    /// The lone number above the next board: its size, its number, or a count of boards.
    pub(crate) lone: Option<u64>,
    /// The number above the last board.
    pub(crate) last_lone: Option<u64>,
    /// Whether lines start with a number that is no tile. The first board decides.
    pub(crate) numbered: Option<bool>,
    /// The lengths of the lines that were whole boards.
    pub(crate) flat_widths: Seen,
}

impl Context {
    pub(super) fn hints(&self) -> Hints {
        Hints {
            shape: self.hints.shape.or(self.declared),
            ..self.hints
        }
    }

    /// Whether the next board is a goal.
    pub(crate) fn is_goal_due(&self) -> bool {
        self.label
            .map_or(self.pairs && self.awaited.is_some(), |side| {
                side == Side::Goal
            })
    }

    pub(super) fn numbered(&self) -> Option<bool> {
        match self.label {
            Some(Side::Goal) => Some(false),
            _ => self.numbered,
        }
    }

    /// Whether the lone number counts on from the last, as the number of a puzzle does.
    pub(super) fn counts_on(&self) -> bool {
        self.lone.is_some_and(|lone| {
            lone.checked_sub(1)
                .is_some_and(|last| self.last_lone == Some(last))
        })
    }
}

/// What follows the rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    /// Nothing yet.
    Open,
    /// A line that is no row.
    Gap,
    Input,
}

/// The rows that no rule has taken yet. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) rows: &'a [Row],
    pub(super) end: End,
    pub(super) context: &'a Context,
}

impl<'a> View<'a> {
    pub(super) fn is_open(&self) -> bool {
        self.end == End::Open
    }

    /// The first `count` rows, which any later one ends.
    pub(super) fn first(&self, count: usize) -> View<'a> {
        View {
            rows: &self.rows[..count],
            end: if count < self.rows.len() {
                End::Gap
            } else {
                self.end
            },
            ..*self
        }
    }
}

/// How a board was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Line,
    NumberedLine,
    Grid,
    Other,
}

pub(super) enum Meaning {
    Caption,
    /// The numbers above the columns of a grid.
    ColumnNumbers,
    Number(u64),
    Size(Shape),
    Board(Result<Board, Error>, Form),
    /// A start and its goal.
    Pair(Board, Board),
    /// A goal with `?`.
    Goal(Result<Goal, Error>),
}

pub(super) enum Ruling {
    /// Only more lines can tell.
    Wait,
    /// So many rows mean this.
    Take(usize, Meaning),
}
