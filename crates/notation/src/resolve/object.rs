//! What an object asks: its board, its goal, its answer and its other fields.

use std::borrow::Cow;

use tilebase::Board;

use super::fields::{Fields, LastGoal, question};
use super::members::{Held, Object};
use super::value;
use crate::field::{Names, OtherFields};
use crate::frame::hole::{Guard, Hole, Sample, Value};
use crate::frame::json;
use crate::reading::{Asked, Hints, Moves, Stated};
use crate::role::schema::{GoalSource, Source, no_such_field};
use crate::role::vocabulary::{MOVES_NAMES, may_name_goal, names_goals};
use crate::{Error, ReadOptions};

/// Reads the text of a field as one board and its goal. It may be an object.
pub(super) fn read_value(text: &str, hints: Hints) -> (Result<Board, Error>, Stated) {
    if !json::is_object(text.as_bytes()) {
        return value::read(text, hints);
    }
    let (object, options) = (Object::new(text.as_bytes()), ReadOptions::default());
    let source = object
        .check()
        .and_then(|()| match object.held(&options, None, hints)? {
            Held::Named(source) => Ok(source),
            Held::Found(at) => Ok(Source::Field(at)),
            Held::List(_) => Err(value::several_boards()),
            Held::Nothing => Err(no_board()),
        });
    match source {
        Ok(source) => object.question(&source, &options, hints).0,
        Err(error) => (Err(error), Ok(None)),
    }
}

pub(super) fn no_board() -> Error {
    Error::new("the object has no \"board\" key, and no other holds a board")
}

impl Fields for Object<'_> {
    fn name(&self, at: usize) -> &str {
        &self.members[at].name
    }

    fn text(&self, at: usize) -> Option<Cow<'_, str>> {
        Some(json::text(self.value(at)))
    }

    fn read(text: &str, hints: Hints) -> (Result<Board, Error>, Stated) {
        read_value(text, hints)
    }
}

impl Object<'_> {
    /// Where the goal is for the board in the members `taken`: beside it, further out, or anywhere.
    fn goal_source(&self, taken: &[usize], options: &ReadOptions) -> Result<GoalSource, Error> {
        if let Some(name) = &options.goal_field {
            return self
                .named(name)
                .map(GoalSource::Sure)
                .ok_or_else(|| no_such_field("goal", name));
        }
        let around = taken
            .first()
            .into_iter()
            .flat_map(|&at| self.lineage(at).skip(1));
        let mut families = Vec::new();
        for parent in around.map(Some).chain([None]) {
            match self.level(parent, |header, places| {
                Ok::<_, Error>((header.goal(&[], options)?, places.to_vec()))
            })? {
                (GoalSource::Sure(source), places)
                    if !taken.contains(&places[source.fields()[0]]) =>
                {
                    return Ok(GoalSource::Sure(source.among(&places)));
                }
                (GoalSource::Sure(_), _) => {}
                (GoalSource::Maybe(sources), places) => {
                    let cells = sources
                        .into_iter()
                        .filter(|source| matches!(source, Source::Cells(_)));
                    families.extend(cells.map(|source| source.among(&places)));
                }
            }
        }
        if let Some(at) =
            (0..self.members.len()).find(|&at| names_goals(self.plain(at)) && self.holds_goals(at))
        {
            return Err(Error::new(format_args!(
                "the list in {:?} is not read: put each goal beside its board",
                self.name(at)
            )));
        }
        let is_free = |&at: &usize| {
            may_name_goal(self.plain(at))
                && !taken
                    .iter()
                    .any(|&board| self.lineage(board).any(|own| own == at))
        };
        let fields = (0..self.members.len()).filter(is_free).map(Source::Field);
        families.retain(|source| !taken.contains(&source.fields()[0]));
        Ok(GoalSource::Maybe(fields.chain(families).collect()))
    }

    fn holds_goals(&self, at: usize) -> bool {
        let text = json::text(self.value(at));
        let has_name = ["first", "last", "snail"]
            .iter()
            .any(|name| text.contains(name));
        has_name
            || (self.has_tiles(at)
                && (self.is_list(at) || value::read(&text, Hints::default()).0.is_ok()))
    }

    /// The goal of the list in the member `list`, or of whatever boards stand near the object.
    pub(super) fn goal(&self, list: Option<usize>, options: &ReadOptions, hints: Hints) -> Stated {
        let source = self.goal_source(list.as_slice(), options);
        let goal = source.and_then(|source| LastGoal::default().of(self, &source, None, hints));
        goal.map_err(|error| error.in_part("goal"))
    }

    pub(super) fn question(
        &self,
        board: &Source,
        options: &ReadOptions,
        hints: Hints,
    ) -> ((Result<Board, Error>, Stated), GoalSource) {
        let found = self.goal_source(board.fields(), options);
        let source = found.clone().unwrap_or(GoalSource::Maybe(Vec::new()));
        let (board, goal) = question(
            self,
            (board, &source),
            &mut LastGoal::default(),
            hints,
            no_board,
        );
        (
            (
                board,
                found.map_err(|error| error.in_part("goal")).and(goal),
            ),
            source,
        )
    }

    /// The member with a usual name for the answer to the board in `board`: beside it, or further out.
    pub(super) fn moves(&self, board: &[usize]) -> Result<Option<usize>, Error> {
        let around = board
            .first()
            .into_iter()
            .flat_map(|&at| self.lineage(at).skip(1));
        let find = |parent| {
            self.level(parent, |header, places| {
                Some(header.find(&MOVES_NAMES).transpose()?.map(|at| places[at]))
            })
        };
        around.map(Some).chain([None]).find_map(find).transpose()
    }

    /// Gives `asked` the members at the top, and its answer in the member `moves` if one is wanted.
    pub(super) fn add_fields(
        &self,
        asked: &mut Asked,
        board: &[usize],
        goal: Option<&GoalSource>,
        moves: Option<Result<usize, Error>>,
    ) {
        let mut read = board.to_vec();
        if let Some(GoalSource::Sure(Source::Field(at))) = goal {
            read.push(*at);
        }
        if let Some(at) = moves {
            read.extend(at.as_ref().ok());
            asked.moves = Some(at.map(|at| match json::text(self.value(at)) {
                text if text.is_empty() && json::compact(self.value(at)) == "null" => Moves::Null,
                text => Moves::Text(text.into()),
            }));
        }
        let top: Vec<usize> = (0..self.members.len())
            .filter(|&at| self.members[at].parent.is_none())
            .collect();
        let names: Vec<&str> = top.iter().map(|&at| self.name(at)).collect();
        let read: Vec<usize> = read
            .iter()
            .filter_map(|at| top.binary_search(at).ok())
            .collect();
        let values: Vec<&[u8]> = top.iter().map(|&at| self.value(at)).collect();
        asked.others = Some(OtherFields::of_object(&Names::new(&names, &read), &values));
    }

    /// What may differ in an object that reads alike. This one starts at `offset`, with `room` for
    /// so many brackets.
    pub(super) fn sample(
        &self,
        board: &Source,
        goal: &GoalSource,
        has_goal: bool,
        (offset, room): (u64, usize),
    ) -> Option<Sample> {
        let Source::Field(board) = *board else {
            return None;
        };
        let goals = goal.sources();
        let is_goal = |at: usize| {
            names_goals(self.plain(at)) || goals.iter().any(|goal| goal.fields().contains(&at))
        };
        let hole = |at: usize| {
            let guard = match self.lineage(at).any(is_goal) {
                true if has_goal || matches!(goal, GoalSource::Sure(_)) || !is_goal(at) => {
                    return None;
                }
                true => Guard::NoGoal,
                false => Guard::None,
            };
            let value = Value::Json(room.saturating_sub(self.members[at].depth));
            Some((self.members[at].value.clone(), Hole { value, guard }))
        };
        let leaves = (0..self.members.len()).filter(|&at| self.is_leaf(at) && at != board);
        Some(Sample {
            offset,
            board: self.members[board].value.clone(),
            holes: leaves.filter_map(hole).collect(),
        })
    }
}
