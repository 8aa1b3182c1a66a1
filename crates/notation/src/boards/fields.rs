//! Reads the board and the goal from the fields of a row or an object.

use std::borrow::Cow;
use std::cell::Cell;

use tilebase::{Board, ErrorKind, Goal, Remedy};

use crate::Error;
use crate::boards::classify::schema::{GoalSource, Part, Source, ambiguity};
use crate::boards::grid::{Asked, Hints, Stated, labelled, read_goal, read_with_goal};
use crate::boards::lex::MAX_TEXT;
use crate::boards::lex::likeness::tiles_in;
use crate::error::quoted;
use crate::text::trim;

pub(crate) trait Fields {
    fn name(&self, at: usize) -> &str;

    /// The text of a field, unless the row ends before it.
    fn text(&self, at: usize) -> Option<Cow<'_, str>>;

    /// Reads the text of a field as one board, which may bring its own goal.
    fn read(text: &str, hints: Hints) -> (Result<Board, Error>, Stated);
}

/// The text of a board in one field or in a field a cell, and the hints that go with it.
fn text_of<'a>(
    fields: &'a impl Fields,
    source: &Source,
    hints: Hints,
) -> Option<(Cow<'a, str>, Hints)> {
    let family = match source {
        Source::Field(at) => return Some((fields.text(*at)?, hints)),
        Source::Cells(family) => family,
    };
    let mut text = String::new();
    for (cell, &at) in family.columns.iter().enumerate() {
        let starts_row = family.width.is_some_and(|width| cell % width == 0);
        text.extend((cell > 0).then_some(if starts_row { '/' } else { ',' }));
        text += Some(trim(&fields.text(at)?))
            .filter(|tile| !tile.is_empty())
            .unwrap_or("_");
    }
    let column_major = hints.column_major && !family.has_axes;
    Some((
        text.into(),
        Hints {
            column_major,
            ..hints
        },
    ))
}

/// The last goal that was read, since a column mostly repeats one.
#[derive(Debug, Default)]
pub(crate) struct LastGoal(Option<(String, Hints, Goal)>);

impl LastGoal {
    fn read<F: Fields>(&mut self, text: &str, hints: Hints) -> Stated {
        match &self.0 {
            Some((last, like, goal)) if last == text && *like == hints => {
                return Ok(Some(goal.clone()));
            }
            _ if text.chars().all(|c| c.is_whitespace() || "_,/".contains(c)) => return Ok(None),
            _ => {}
        }
        let goal = read_goal(text, hints, || F::read(text, hints).0)?;
        self.0 = Some((text.to_owned(), hints, goal.clone()));
        Ok(Some(goal))
    }

    /// The goal that the fields give `board`.
    pub(crate) fn of<F: Fields>(
        &mut self,
        fields: &F,
        source: &GoalSource,
        board: Option<&Board>,
        hints: Hints,
    ) -> Stated {
        let sources = match source {
            GoalSource::Sure(source) => {
                let text = text_of(fields, source, hints);
                return text.map_or(Ok(None), |(text, hints)| self.read::<F>(&text, hints));
            }
            GoalSource::Maybe(sources) => sources,
        };
        let mut goals = sources.iter().filter_map(|source| {
            let (text, hints) = text_of(fields, source, hints)?;
            let goal = self.read::<F>(&text, hints).transpose()?;
            is_meant(&goal, &text, board).then_some((goal, fields.name(source.fields()[0])))
        });
        let Some((goal, name)) = goals.next() else {
            return Ok(None);
        };
        match goals.find(|other| other.0 != goal) {
            Some((_, other)) => Err(ambiguity(name, other, Part::Goal)),
            None => goal.map(Some),
        }
    }
}

/// Whether a field that may be data was meant for a goal: it is one, or is one but for a slip.
fn is_meant(goal: &Result<Goal, Error>, text: &str, board: Option<&Board>) -> bool {
    let cells = board.map_or(9, |board| board.shape().cells());
    match goal {
        // A label such as 1023 is a 2x2 board by chance.
        Ok(Goal::Board(goal)) => {
            goal.shape().cells() > 4 || cells == 4 || (board.is_none() && text.len() > 4)
        }
        Ok(Goal::Partial(goal)) => goal.shape().cells() > 4 || cells == 4,
        Ok(goal @ Goal::Outline(_)) => {
            goal.shape().is_some_and(|its| its.cells() > 4) || cells == 4
        }
        Ok(_) => true,
        Err(_) => {
            let tiles = tiles_in(text);
            cells > 4 && tiles.width().abs_diff(cells) <= 1 && tiles.fitting(cells) + 1 >= cells
        }
    }
}

/// The board and its goal. `missing` is the error for a row that ends before the board does.
pub(crate) fn question<F: Fields>(
    fields: &F,
    (board, goal): (&Source, &GoalSource),
    last: &mut LastGoal,
    hints: Hints,
    missing: impl Fn() -> Error,
) -> (Result<Board, Error>, Stated) {
    let inner = Cell::new(Ok(None));
    let read_board = |hints| {
        let (text, hints) = text_of(fields, board, hints).ok_or_else(&missing)?;
        if trim(&text).is_empty() {
            return Err(Error::new("the board is empty"));
        }
        let (board, goal) = F::read(&text, hints);
        inner.set(goal);
        board
    };
    let question = match read_with_goal(
        read_board,
        |hints, board| last.of(fields, goal, board, hints),
        hints,
    ) {
        (board, Ok(None)) => (board, inner.into_inner()),
        question => question,
    };
    let in_labels = || {
        let (start, hints) = text_of(fields, board, hints)?;
        let [goal] = goal.sources() else { return None };
        labelled::pair(&start, &text_of(fields, goal, hints)?.0, hints)
    };
    labelled::or_pair(question, in_labels)
}

/// Makes the goal of a record that states none an error, if one of its `rivals` holds another board
/// of the same shape.
pub(crate) fn refuse_second_board<F: Fields>(
    asked: &mut Asked,
    fields: &F,
    rivals: &[Source],
    hints: Hints,
) {
    let (Ok(board), Ok(None)) = (&asked.board, &asked.goal) else {
        return;
    };
    let (cells, hints) = (board.shape().cells(), hints.like(Some(board.shape())));
    let is_second = |source: &&Source| {
        let Some((text, hints)) = text_of(fields, source, hints) else {
            return false;
        };
        // Most fields lack a digit that every board of this size has, which is quick to see.
        let has_tiles = ('1'..='8').take(cells - 1).all(|tile| text.contains(tile));
        let is_other = |other: Board| other.shape() == board.shape() && other != *board;
        has_tiles && text.len() <= MAX_TEXT && F::read(&text, hints).0.is_ok_and(is_other)
    };
    if let Some(source) = rivals.iter().find(is_second) {
        let name = quoted(fields.name(source.fields()[0]));
        let cause = format!("{name} holds a second board, which may be the goal");
        asked.goal = Err(Error::of(ErrorKind::NoGoal, cause).advising(Remedy::GoalFieldOrGoal));
    }
}
