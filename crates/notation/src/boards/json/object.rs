//! What an object asks: its board, its goal, its answer and its other fields.

use std::borrow::Cow;

use tilebase::{Board, ErrorKind};

use crate::boards::answer_field::{self, Candidate};
use crate::boards::classify::names::{may_name_goal, names_answer, names_goals};
use crate::boards::classify::schema::{GoalSource, Part, Source, no_such_field};
use crate::boards::fields::{Fields, LastGoal, question};
use crate::boards::grid::{Asked, Hints, Moves, Stated, Statement};
use crate::boards::json::members::{Held, Object};
use crate::boards::lex::hole::{Guard, Hole, Sample, Value};
use crate::boards::lex::json;
use crate::boards::other_fields::{Names, OtherFields};
use crate::boards::value;
use crate::{Error, ReadOptions};

/// Reads the text of a field as one board and its goal. It may be an object.
pub(crate) fn read_value(text: &str, hints: Hints) -> (Result<Board, Error>, Stated) {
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

pub(crate) fn no_board() -> Error {
    Error::of(
        ErrorKind::NotFound,
        "the object has no \"board\" key, and no other holds a board",
    )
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
                .ok_or_else(|| no_such_field(Part::Goal, name));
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
                "a separate list of goals in {:?} is not supported: put each goal beside its board",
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
    pub(crate) fn goal(&self, list: Option<usize>, options: &ReadOptions, hints: Hints) -> Stated {
        let source = self.goal_source(list.as_slice(), options);
        let goal = source.and_then(|source| LastGoal::default().of(self, &source, None, hints));
        goal.map_err(|error| error.in_part("goal"))
    }

    pub(crate) fn question(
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

    /// The member that holds the answer to the board in the members `taken`. `usual` is the path at
    /// which earlier objects have had theirs, so that the contents of a later one change nothing.
    pub(crate) fn answer(
        &self,
        taken: &[usize],
        asked: &Asked,
        usual: &mut Option<String>,
        options: &ReadOptions,
    ) -> Result<(usize, Option<Statement>), Error> {
        let named = |name: &str| match self.named(name) {
            Some(Source::Field(at)) => Ok((at, None)),
            _ => Err(no_such_field(Part::Answer, name)),
        };
        if let Some(name) = &options.moves_field {
            return named(name);
        }
        // An object that is named like a reply stands for itself, unless it has a member that is.
        let holds_answer = |at: usize| {
            let is_within = |inner: usize| self.lineage(inner).skip(1).any(|outer| outer == at);
            (at..self.members.len())
                .any(|inner| names_answer(self.plain(inner)) && is_within(inner))
        };
        let is_candidate = |at: &usize| {
            let is_reply = || names_answer(self.plain(*at)) && !holds_answer(*at);
            !taken.contains(at) && (self.is_leaf(*at) || is_reply())
        };
        let candidate = |at: usize| Candidate {
            at,
            name: self.path(at).into(),
            text: json::text(self.value(at)),
        };
        let fields = Vec::from_iter((0..self.members.len()).filter(is_candidate).map(candidate));
        if let Some(path) = usual {
            let own = answer_field::by_name(&fields)?.map(|field| (field.at, None));
            return named(path).or_else(|error| own.ok_or(error));
        }
        let chosen = answer_field::choose(&fields, asked.board.as_ref().ok())?;
        let chosen = chosen.ok_or_else(answer_field::not_found)?;
        *usual = Some(chosen.name.to_string());
        Ok((chosen.at, chosen.notice(asked.line)))
    }

    /// The members that might hold another board than the one in `board`, and are not the `answer`.
    pub(crate) fn rivals(&self, board: &Source, answer: Option<usize>) -> Vec<Source> {
        let is_taken = |at: usize| board.fields().contains(&at) || answer == Some(at);
        let is_free = |&at: &usize| self.is_leaf(at) && !self.lineage(at).any(is_taken);
        (0..self.members.len())
            .filter(is_free)
            .map(Source::Field)
            .collect()
    }

    /// The answer in the member `at`. `solve` writes `null` beside the distance -1 for a board that
    /// has no solution. Any other `null` is no reply.
    pub(crate) fn moves(&self, at: usize) -> Moves {
        let text = json::text(self.value(at));
        if !text.is_empty() || json::compact(self.value(at)) != "null" {
            return Moves::Text(text.into());
        }
        let is_unsolvable = |other: usize| {
            let is_beside = self.members[other].parent == self.members[at].parent;
            is_beside && self.name(other) == "distance" && self.value(other) == b"-1"
        };
        match self.name(at) == "moves" && (0..self.members.len()).any(is_unsolvable) {
            true => Moves::Text("unsolvable".into()),
            false => Moves::Null,
        }
    }

    /// Gives `asked` the members at the top, and its answer in the member `moves` if one is wanted.
    pub(crate) fn add_fields(
        &self,
        asked: &mut Asked,
        board: &[usize],
        goal: Option<&GoalSource>,
        moves: Option<Result<usize, Error>>,
        options: &ReadOptions,
    ) {
        let mut read = board.to_vec();
        if let Some(GoalSource::Sure(Source::Field(at))) = goal {
            read.push(*at);
        }
        if let Some(at) = moves {
            read.extend(at.as_ref().ok());
            asked.moves = Some(at.map(|at| self.moves(at)));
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
        asked.others = Some(
            OtherFields::of_object(&Names::new(&names, &read), &values)
                .of_bytes(self.bytes(), options),
        );
    }

    /// What may differ in an object that reads alike. This one starts at `offset`, with `room` for
    /// so many brackets.
    pub(crate) fn sample(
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
                false if has_goal => Guard::None,
                false => Guard::for_data(self.value(at)),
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
