//! What the text says, in its order, before goals are matched with boards.

use tilebase::{Board, Goal};

use crate::boards::lex::hole::Sample;
use crate::{Error, OtherFields};

/// Which end of a puzzle a label names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Start,
    Goal,
}

/// The goal that the text gives a board, if it gives one.
pub(crate) type Stated = Result<Option<Goal>, Error>;

/// Where the answer of a record is.
#[derive(Clone, Debug)]
pub(crate) enum Moves {
    Field(usize),
    Text(String),
    /// JSON's `null`: there was no reply.
    Null,
}

#[derive(Clone, Debug)]
pub(crate) enum Freedom {
    /// The order of the tiles.
    Tiles,
    /// That, and the values of some fields.
    Fields(Sample),
}

/// A board, or the error in its place, with all that its own row says.
#[derive(Clone, Debug)]
pub(crate) struct Asked {
    pub(crate) board: Result<Board, Error>,
    pub(crate) goal: Stated,
    pub(crate) line: u64,
    /// Whether a label says that it is no goal.
    pub(crate) is_start: bool,
    /// What may change in its text while it still reads alike, if that is known.
    pub(crate) freedom: Option<Freedom>,
    /// Whether the goal is in a field of its own row that can hold nothing else.
    pub(crate) has_goal_field: bool,
    /// Whether it comes from a row of a table or from an object.
    pub(crate) has_fields: bool,
    pub(crate) others: Option<OtherFields>,
    pub(crate) moves: Option<Result<Moves, Error>>,
}

impl Asked {
    /// It is boxed, since it changes hands several times on its way out.
    pub(crate) fn new((board, goal): (Result<Board, Error>, Stated), line: u64) -> Box<Asked> {
        Box::new(Asked {
            board,
            goal,
            line,
            is_start: false,
            freedom: None,
            has_goal_field: false,
            has_fields: false,
            others: None,
            moves: None,
        })
    }
}

#[derive(Debug)]
pub(crate) enum Statement {
    Board(Box<Asked>),
    /// A goal that stands by itself, at a line.
    Goal(Result<Goal, Error>, u64),
    /// One that is surely for the boards after it.
    LeadingGoal(Result<Goal, Error>, u64),
    /// A line that speaks of a goal, but states none that can be read.
    Mention(u64),
    /// Bad text that is no board's.
    Fault(Error),
    Warning(Error),
}
