//! Which field holds the answer: the one that is named like it, or else the one that holds moves.
//!
//! A file may have the answer key beside the reply. Grading the key would give every row full marks,
//! so two candidates are an error.

use std::borrow::Cow;

use tilebase::{Answer, Board, Remedy, Shape};

use super::classify::names::{MOVES_NAMES, names_answer, names_no_answer, plain_name};
use super::classify::schema::{Part, ambiguity};
use super::grid::Statement;
use crate::error::quoted;
use crate::{Error, MoveStyle, ReadOptions, Reading, read_answer};

/// A field of a row that holds neither its board nor its goal.
pub(crate) struct Candidate<'a> {
    pub(crate) at: usize,
    pub(crate) name: Cow<'a, str>,
    pub(crate) text: Cow<'a, str>,
}

impl Candidate<'_> {
    fn is_number(&self) -> bool {
        self.text.trim().parse::<f64>().is_ok()
    }

    /// Whether this is an object such as `reply`, and `inner` a member such as `reply.text`.
    fn holds(&self, inner: &Candidate<'_>) -> bool {
        let rest = inner.name.strip_prefix(&*self.name);
        rest.is_some_and(|rest| rest.starts_with('.')) && self.text.starts_with('{')
    }

    /// `num_moves` with a number in it counts the moves, and is no answer.
    fn is_named_like_answer(&self) -> bool {
        let name = plain_name(&self.name);
        let is_count = name != "moves" && name.ends_with("moves") && self.is_number();
        names_answer(&name) && !is_count
    }

    fn reading(&self, shape: Shape) -> Option<Reading> {
        let may_be_answer = !self.is_number() && !names_no_answer(&plain_name(&self.name));
        let read = || read_answer(&self.text, MoveStyle::Blank, shape, &ReadOptions::default());
        may_be_answer.then(read)?.ok()
    }

    fn holds_moves(&self, shape: Shape) -> bool {
        let is_tile = |&tile: &u8| (1..shape.cells()).contains(&tile.into());
        self.reading(shape)
            .is_some_and(|reading| match reading.answer() {
                Answer::Moves(moves) => !moves.is_empty(),
                Answer::Tiles(tiles) => tiles.iter().all(is_tile),
                Answer::Boards(boards) => boards.len() > 1,
                _ => true,
            })
    }

    /// Whether it holds several directions. Unlike a few numbers or one letter, those are seldom
    /// anything but an answer.
    pub(crate) fn holds_directions(&self, shape: Shape) -> bool {
        self.reading(shape)
            .is_some_and(|reading| match reading.answer() {
                Answer::Moves(moves) => moves.len() > 1,
                answer => matches!(answer, Answer::Slides(_)),
            })
    }

    /// Tells the user of the choice, unless the field has a usual name.
    pub(crate) fn notice(&self, line: u64) -> Option<Statement> {
        let last_key = self.name.rsplit('.').next().unwrap_or_default();
        if MOVES_NAMES.contains(&&*plain_name(last_key)) {
            return None;
        }
        let cause = format!("the answers are taken from {}", quoted(&self.name));
        Some(Statement::Warning(Error::new(cause).at(line)))
    }
}

/// The one field that is named like an answer, if there is any. The error is fatal.
pub(crate) fn by_name<'a, 'b>(
    fields: &'b [Candidate<'a>],
) -> Result<Option<&'b Candidate<'a>>, Error> {
    only(fields.iter().filter(|field| field.is_named_like_answer()))
}

/// The field of the answer, in the first row of an input. The error is fatal.
pub(crate) fn choose<'a, 'b>(
    fields: &'b [Candidate<'a>],
    board: Option<&Board>,
) -> Result<Option<&'b Candidate<'a>>, Error> {
    let shape = board.map_or_else(|| "3x3".parse().expect("a shape"), Board::shape);
    let is_usual = |field: &&Candidate<'_>| MOVES_NAMES.contains(&&*plain_name(&field.name));
    let has_usual = by_name(fields)?.filter(is_usual).is_some();
    let may_be_answer = |field: &&Candidate<'_>| match has_usual {
        _ if field.is_named_like_answer() => true,
        true => field.holds_directions(shape),
        false => field.holds_moves(shape),
    };
    only(fields.iter().filter(may_be_answer))
}

pub(crate) fn not_found() -> Error {
    Error::new("no field is named \"moves\", and no other holds moves in this row")
        .advising(Remedy::NameMovesField)
}

fn only<'a, 'b>(
    fields: impl Iterator<Item = &'b Candidate<'a>> + Clone,
) -> Result<Option<&'b Candidate<'a>>, Error> {
    let all = fields.clone();
    let mut fields = fields.filter(|field| !all.clone().any(|inner| field.holds(inner)));
    match (fields.next(), fields.next()) {
        (Some(first), Some(second)) => {
            Err(ambiguity(&first.name, &second.name, Part::Answer).into_fatal())
        }
        (only, _) => Ok(only),
    }
}
