//! Objects: which member holds the board or the list of boards, and which the goal.

use std::borrow::Cow;

use tilebase::Board;

use super::fields::{Fields, LastGoal, question};
use super::value;
use crate::field::{Names, OtherFields};
use crate::frame::brackets::is_list_of_boards;
use crate::frame::json::{self, Flaw, Member};
use crate::frame::tiles::could_be_board;
use crate::plan::{Guard, Hole, Sample, Value};
use crate::reading::{Asked, Hints, Moves, Stated};
use crate::role::schema::{GoalSource, Header, Source, ambiguity, no_such_field};
use crate::role::vocabulary::{
    BOARD_NAMES, LIST_NAMES, MOVES_NAMES, may_name_goal, names_goals, plain_name,
};
use crate::text::to_text;
use crate::{Error, ReadOptions};

pub(super) struct Object<'a> {
    text: &'a [u8],
    pub(super) members: Vec<Member>,
    plain: Vec<String>,
    pub(super) flaw: Option<Flaw>,
}

/// Where an object has its boards.
pub(super) enum Held {
    /// One, which its name settles whatever the other members hold.
    Named(Source),
    /// One, which was found by what it holds.
    Found(usize),
    List(usize),
    Nothing,
}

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

impl<'a> Object<'a> {
    pub(super) fn new(text: &'a [u8]) -> Object<'a> {
        let (members, flaw) = json::members(text);
        Object {
            text,
            plain: members
                .iter()
                .map(|member| plain_name(&member.name))
                .collect(),
            members,
            flaw,
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let cause = match self.flaw {
            None => return Ok(()),
            Some(Flaw::Cut) => "it ends too soon",
            Some(Flaw::Invalid(cause)) => cause,
        };
        Err(Error::new(format_args!(
            "the object is not valid JSON: {cause}"
        )))
    }

    pub(super) fn value(&self, at: usize) -> &'a [u8] {
        &self.text[self.members[at].value.clone()]
    }

    pub(super) fn plain(&self, at: usize) -> &str {
        &self.plain[at]
    }

    /// The member, and then the objects that it is in.
    fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.members[at].parent)
    }

    /// The keys that lead to a member, parted by points.
    pub(super) fn path(&self, at: usize) -> String {
        let mut keys: Vec<&str> = self.lineage(at).map(|at| self.name(at)).collect();
        keys.reverse();
        keys.join(".")
    }

    fn is_leaf(&self, at: usize) -> bool {
        !self.value(at).starts_with(b"{")
    }

    fn is_list(&self, at: usize) -> bool {
        matches!(self.value(at), [b'[' | b'(', ..]) && is_list_of_boards(self.value(at))
    }

    /// Asks `with` about the members of `parent`, and gives their positions too.
    fn level<T>(&self, parent: Option<usize>, with: impl FnOnce(&Header<'_>, &[usize]) -> T) -> T {
        let places: Vec<usize> = (0..self.members.len())
            .filter(|&at| self.members[at].parent == parent)
            .collect();
        let names: Vec<&str> = places.iter().map(|&at| self.name(at)).collect();
        with(&Header::new(&names), &places)
    }

    /// The member that the caller has named: by its path, at the top, or at any level.
    fn named(&self, name: &str) -> Option<Source> {
        let all = || 0..self.members.len();
        let by_path = all().find(|&at| self.path(at) == name).map(Source::Field);
        let at_top = || {
            self.level(None, |header, places| {
                Some(header.named(name)?.among(places))
            })
        };
        by_path
            .or_else(at_top)
            .or_else(|| all().find(|&at| self.name(at) == name).map(Source::Field))
    }

    /// Where the boards are. `usual` is the path that earlier objects have had theirs at.
    pub(super) fn held(
        &self,
        options: &ReadOptions,
        usual: Option<&str>,
        hints: Hints,
    ) -> Result<Held, Error> {
        let mut scope = None;
        let mut source = match &options.board_field {
            Some(name) => self.named(name),
            None => self.board_in(None, options)?.or_else(|| self.named(usual?)),
        };
        while let Some(Source::Field(at)) = source
            && !self.is_leaf(at)
        {
            (scope, source) = (Some(at), self.board_in(Some(at), options)?);
        }
        match source {
            Some(Source::Field(at)) if self.is_list(at) => Ok(Held::List(at)),
            Some(source) => Ok(Held::Named(source)),
            None => self.by_content(scope, options, hints),
        }
    }

    fn board_in(
        &self,
        parent: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Option<Source>, Error> {
        self.level(parent, |header, places| {
            let is_free =
                |at: &usize| options.goal_field.as_deref() != Some(self.name(places[*at]));
            let field = header
                .find(&BOARD_NAMES)?
                .filter(is_free)
                .map(Source::Field);
            let source = field.map_or_else(|| header.board(options), |field| Ok(Some(field)))?;
            Ok(source.map(|source| source.among(places)))
        })
    }

    /// The one member within `scope` that holds a board or a list of them.
    fn by_content(
        &self,
        scope: Option<usize>,
        options: &ReadOptions,
        hints: Hints,
    ) -> Result<Held, Error> {
        let goal = options
            .goal_field
            .as_deref()
            .and_then(|name| self.named(name));
        let is_taken = |at: usize| {
            let name = self.plain(at);
            may_name_goal(name)
                || names_goals(name)
                || goal.as_ref().is_some_and(|goal| goal.fields() == [at])
        };
        let is_free = |&at: &usize| {
            let is_moves = MOVES_NAMES
                .iter()
                .any(|name| self.plain(at).trim_end_matches('s') == name.trim_end_matches('s'));
            self.is_leaf(at)
                && !self.lineage(at).any(is_taken)
                && (!is_moves || LIST_NAMES.contains(&self.plain(at)))
                && scope.is_none_or(|scope| self.lineage(at).any(|at| at == scope))
        };
        let free: Vec<usize> = (0..self.members.len()).filter(is_free).collect();
        let is_named = |at: usize| {
            BOARD_NAMES.contains(&self.plain(at)) || LIST_NAMES.contains(&self.plain(at))
        };
        let has_tiles = |at: usize| could_be_board(&to_text(self.value(at)));
        let is_list = |at: usize| self.is_list(at) && has_tiles(at);
        let is_board = |at: usize| {
            let text = json::text(self.value(at));
            (has_tiles(at) || text.contains('/')) && value::read(&text, hints).0.is_ok()
        };
        // A wrapper's boards are in its list, unless the caller has named a member of each.
        let tests: [&dyn Fn(usize) -> bool; 5] = [
            &|at| {
                is_board(at)
                    && BOARD_NAMES.contains(&self.plain(at))
                    && !free.iter().any(|&at| is_list(at) && is_named(at))
            },
            &|at| is_list(at) || is_board(at),
            &|at| is_named(at) && (has_tiles(at) || self.is_list(at)),
            &has_tiles,
            &|at| is_named(at) && self.value(at).len() > 2,
        ];
        let may_take =
            |&at: &usize| options.board_field.is_none() || scope.is_some() || self.is_list(at);
        let passing = |test: &&dyn Fn(usize) -> bool| {
            free.iter()
                .copied()
                .filter(may_take)
                .filter(|&at| test(at))
                .collect::<Vec<_>>()
        };
        match tests
            .iter()
            .map(passing)
            .find(|found| !found.is_empty())
            .as_deref()
        {
            Some(&[first, second, ..]) => {
                Err(ambiguity(&self.path(first), &self.path(second), "board"))
            }
            Some(&[at]) if self.is_list(at) => Ok(Held::List(at)),
            Some(&[at])
                if self.plain(at).ends_with("positions")
                    && !hints.positions
                    && !self.value(at).starts_with(b"[[") =>
            {
                Err(Error::new(format_args!(
                    "{:?} may list the cell of each tile: pass --positions, or --board-field if it lists the tile in each cell",
                    self.name(at)
                )))
            }
            Some(&[at]) => Ok(Held::Found(at)),
            _ => Ok(Held::Nothing),
        }
    }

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
        let text = to_text(self.value(at));
        let has_name = ["first", "last", "snail"]
            .iter()
            .any(|name| text.contains(name));
        has_name
            || (could_be_board(&text)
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

    /// Gives `asked` the members at the top, and its answer if one is wanted.
    pub(super) fn add_fields(
        &self,
        asked: &mut Asked,
        board: &[usize],
        goal: Option<&GoalSource>,
        wants_moves: bool,
    ) {
        let mut read = board.to_vec();
        if let Some(GoalSource::Sure(Source::Field(at))) = goal {
            read.push(*at);
        }
        if wants_moves {
            let around = board
                .first()
                .into_iter()
                .flat_map(|&at| self.lineage(at).skip(1));
            let find = |parent| {
                self.level(parent, |header, places| {
                    Some(header.find(&MOVES_NAMES).transpose()?.map(|at| places[at]))
                })
            };
            let at = around.map(Some).chain([None]).find_map(find);
            let at = at.unwrap_or_else(|| Err(Error::new("the object has no \"moves\" key")));
            read.extend(at.as_ref().ok());
            asked.moves = Some(at.map(|at| match &*json::compact(self.value(at)) {
                // `solve` writes null where there is no solution.
                "null" => Moves::Text("unsolvable".into()),
                _ => Moves::Text(json::text(self.value(at)).into()),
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

    /// What may differ in an object that reads alike. `room` is the depth that is left for it.
    pub(super) fn sample(
        &self,
        board: &Source,
        goal: &GoalSource,
        has_goal: bool,
        room: usize,
    ) -> Option<Sample> {
        let Source::Field(board) = *board else {
            return None;
        };
        let goals = match goal {
            GoalSource::Sure(source) => std::slice::from_ref(source),
            GoalSource::Maybe(sources) => sources,
        };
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
            board: self.members[board].value.clone(),
            holes: leaves.filter_map(hole).collect(),
        })
    }
}
