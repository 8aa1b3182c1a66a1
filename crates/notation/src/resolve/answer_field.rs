//! Which field holds the answer: the one that is named, or else the one that holds moves.

use std::borrow::Cow;

use tilebase::{Answer, Board};

use super::fields::Fields;
use super::lines::Lines;
use super::members::Object;
use crate::error::quoted;
use crate::reading::{Asked, Statement};
use crate::role::schema::{Source, ambiguity, no_such_field};
use crate::role::vocabulary::{may_name_answer, names_no_answer, plain_name};
use crate::{Error, MoveStyle, ReadOptions, read_answer};

/// Where the objects of an input have their answers. Once one has shown that, the contents of the
/// others change nothing.
#[derive(Debug, Default)]
pub(super) enum AnswerKey {
    #[default]
    Unknown,
    Usual,
    Found(String),
}

impl AnswerKey {
    /// The member that answers the board that was `asked`, which is in the members `board`.
    pub(super) fn find(
        &mut self,
        object: &Object<'_>,
        board: &[usize],
        asked: &Asked,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<usize, Error> {
        let named = |name: &str| match object.named(name) {
            Some(Source::Field(at)) => Some(at),
            _ => None,
        };
        let lacks = |name: &str| Error::new(format_args!("the object has no {} key", quoted(name)));
        match (&options.moves_field, &*self) {
            (Some(name), _) => return named(name).ok_or_else(|| no_such_field("moves", name)),
            (None, AnswerKey::Found(path)) => {
                return named(path)
                    .or(object.moves(board)?)
                    .ok_or_else(|| lacks(path));
            }
            (None, AnswerKey::Usual) => return object.moves(board)?.ok_or_else(|| lacks("moves")),
            (None, AnswerKey::Unknown) => {}
        }
        if let Some(at) = object.moves(board)? {
            *self = AnswerKey::Usual;
            return Ok(at);
        }
        let others =
            (0..object.members.len()).filter(|at| object.is_leaf(*at) && !board.contains(at));
        let field = |at| Some((at, (object.path(at).into(), object.text(at)?)));
        let at = among(others.filter_map(field), asked.board.as_ref().ok())?.ok_or_else(|| {
            Error::new(
                "the object has no \"moves\" key, and no other holds moves: name it with --moves-field",
            )
        })?;
        lines.say(notice(&object.path(at), asked.line));
        *self = AnswerKey::Found(object.path(at));
        Ok(at)
    }
}

/// The one of some fields, each a name and a text, that holds moves or is named like a reply.
///
/// A reply counts even if it cannot be read, or else the model solution beside it would be graded.
pub(super) fn among<'a>(
    fields: impl Iterator<Item = (usize, (Cow<'a, str>, Cow<'a, str>))>,
    board: Option<&Board>,
) -> Result<Option<usize>, Error> {
    let mut found = fields.filter(|(_, (name, text))| {
        let (name, is_figure) = (plain_name(name), text.trim().parse::<f64>().is_ok());
        (may_name_answer(&name) && (!is_figure || text == "-1"))
            || (!names_no_answer(&name) && !is_figure && holds_moves(text, board))
    });
    match (found.next(), found.next()) {
        (Some((_, first)), Some((_, second))) => Err(ambiguity(&first.0, &second.0, "moves")),
        (only, _) => Ok(only.map(|only| only.0)),
    }
}

fn holds_moves(text: &str, board: Option<&Board>) -> bool {
    let shape = board.map_or_else(|| "3x3".parse().expect("a shape"), Board::shape);
    let reading = read_answer(text, MoveStyle::Blank, shape, &ReadOptions::default());
    reading.is_ok_and(|reading| match reading.answer() {
        Answer::Moves(moves) => !moves.is_empty(),
        Answer::Tiles(tiles) => {
            (tiles.iter()).all(|&tile| (1..shape.cells()).contains(&tile.into()))
        }
        Answer::Boards(boards) => boards.len() > 1,
        _ => true,
    })
}

/// Tells the user of the choice.
pub(super) fn notice(name: &str, line: u64) -> Statement {
    let cause = format_args!(
        "the answers are taken from {}: --moves-field names another field",
        quoted(name)
    );
    Statement::Warning(Error::new(cause).at(line))
}
