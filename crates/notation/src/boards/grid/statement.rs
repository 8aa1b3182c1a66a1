//! What the text says, in its order, before goals are matched with boards.

use std::hash::{DefaultHasher, Hasher};

use tilebase::{Board, ErrorKind, Goal};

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

/// Whether a board has no goal yet. It may have a doubt, which any stated goal settles.
pub(crate) fn is_unstated(goal: &Stated) -> bool {
    match goal {
        Ok(goal) => goal.is_none(),
        Err(error) => error.kind() == ErrorKind::NoGoal,
    }
}

/// What stands for the letters of a label, so that `Puzzle 1` and `Puzzle 2` have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label(u64);

impl Label {
    pub(crate) fn of(text: &str) -> Label {
        let mut hasher = DefaultHasher::new();
        text.matches(char::is_alphabetic)
            .for_each(|letter| hasher.write(letter.as_bytes()));
        Label(hasher.finish())
    }
}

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
    /// Whether it takes several lines.
    pub(crate) is_grid: bool,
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
            is_grid: false,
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
    /// Words at a line, which may label the next board.
    Label(Label, u64),
    /// Bad text that is no board's.
    Fault(Error),
    Warning(Error),
}
