//! The members of an object, and which of them holds the board or the list of boards.

use crate::boards::classify::names::{
    BOARD_NAMES, LIST_NAMES, MOVES_NAMES, may_name_goal, names_goals, plain_name,
};
use crate::boards::classify::schema::{Header, Part, Source, ambiguity, refuse_positions};
use crate::boards::grid::Hints;
use crate::boards::lex::MAX_TEXT;
use crate::boards::lex::brackets::is_list_of_boards;
use crate::boards::lex::json::{self, Flaw, Member};
use crate::boards::lex::likeness::json_could_be_board;
use crate::boards::value;
use crate::text::to_text;
use crate::{Error, ReadOptions};

pub(crate) struct Object<'a> {
    text: &'a [u8],
    pub(crate) members: Vec<Member>,
    plain: Vec<String>,
    pub(crate) flaw: Option<Flaw>,
}

/// Where an object has its boards.
pub(crate) enum Held {
    /// One, which its name settles whatever the other members hold.
    Named(Source),
    /// One, which was found by what it holds.
    Found(usize),
    List(usize),
    Nothing,
}

impl<'a> Object<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Object<'a> {
        Object::of(text, json::members(text))
    }

    /// The rest of `depth` objects, one within the other, whose start has gone by.
    pub(crate) fn rest(text: &'a [u8], depth: usize) -> Object<'a> {
        Object::of(text, json::later_members(text, depth))
    }

    fn of(text: &'a [u8], (members, flaw): (Vec<Member>, Option<Flaw>)) -> Object<'a> {
        Object {
            text,
            plain: members
                .iter()
                .map(|member| plain_name(&member.name).into())
                .collect(),
            members,
            flaw,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let cause = match self.flaw {
            None => return Ok(()),
            Some(Flaw::Cut) => "it ends too soon",
            Some(Flaw::Invalid(cause)) => cause,
        };
        Err(Error::new(format_args!(
            "the object is not valid JSON: {cause}"
        )))
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.text
    }

    pub(crate) fn value(&self, at: usize) -> &'a [u8] {
        &self.text[self.members[at].value.clone()]
    }

    pub(crate) fn plain(&self, at: usize) -> &str {
        &self.plain[at]
    }

    /// The member, and then the objects that it is in.
    pub(crate) fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.members[at].parent)
    }

    /// The keys that lead to a member, parted by points.
    pub(crate) fn path(&self, at: usize) -> String {
        let mut keys: Vec<&str> = self.lineage(at).map(|at| &*self.members[at].name).collect();
        keys.reverse();
        keys.join(".")
    }

    pub(crate) fn is_leaf(&self, at: usize) -> bool {
        !self.value(at).starts_with(b"{")
    }

    pub(crate) fn is_list(&self, at: usize) -> bool {
        matches!(self.value(at), [b'[' | b'(', ..]) && is_list_of_boards(self.value(at))
    }

    /// Asks `with` about the members of `parent`, and gives their positions too.
    pub(crate) fn level<T>(
        &self,
        parent: Option<usize>,
        with: impl FnOnce(&Header<'_>, &[usize]) -> T,
    ) -> T {
        let places: Vec<usize> = (0..self.members.len())
            .filter(|&at| self.members[at].parent == parent)
            .collect();
        let names: Vec<&str> = places.iter().map(|&at| &*self.members[at].name).collect();
        with(&Header::new(&names), &places)
    }

    /// The member that the caller has named: by its path, at the top, or at any level.
    pub(crate) fn named(&self, name: &str) -> Option<Source> {
        let all = || 0..self.members.len();
        let by_path = all().find(|&at| self.path(at) == name).map(Source::Field);
        let at_top = || {
            self.level(None, |header, places| {
                Some(header.named(name)?.among(places))
            })
        };
        by_path.or_else(at_top).or_else(|| {
            all()
                .find(|&at| &*self.members[at].name == name)
                .map(Source::Field)
        })
    }

    /// Where the boards are. `usual` is the path that earlier objects have had theirs at.
    pub(crate) fn held(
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
            None => self.by_content(&self.free(scope, options), hints),
        }
    }

    fn board_in(
        &self,
        parent: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Option<Source>, Error> {
        self.level(parent, |header, places| {
            let is_free =
                |at: &usize| options.goal_field.as_ref() != Some(&self.members[places[*at]].name);
            let field = header
                .find(&BOARD_NAMES, Part::Board)?
                .filter(is_free)
                .map(Source::Field);
            let source = field.map_or_else(|| header.board(options), |field| Ok(Some(field)))?;
            Ok(source.map(|source| source.among(places)))
        })
    }

    /// The members within `scope` that are no object, no goal and no answer.
    fn free(&self, scope: Option<usize>, options: &ReadOptions) -> Vec<usize> {
        let goal = options
            .goal_field
            .as_deref()
            .and_then(|name| self.named(name));
        let is_goal = |at: usize| {
            may_name_goal(self.plain(at))
                || names_goals(self.plain(at))
                || goal.as_ref().is_some_and(|goal| goal.fields() == [at])
        };
        let is_moves = |name: &str| {
            let is_alike = |moves: &&str| name.trim_end_matches('s') == moves.trim_end_matches('s');
            MOVES_NAMES.iter().any(is_alike) && !LIST_NAMES.contains(&name)
        };
        let is_in_scope = |at: usize| match scope {
            Some(scope) => self.lineage(at).any(|at| at == scope),
            // The field that the caller has named may be in each item of a list.
            None => options.board_field.is_none() || self.is_list(at),
        };
        let is_free = |&at: &usize| {
            self.is_leaf(at)
                && !self.lineage(at).any(is_goal)
                && !is_moves(self.plain(at))
                && options
                    .moves_field
                    .as_ref()
                    .is_none_or(|name| *name != self.path(at))
                && is_in_scope(at)
        };
        (0..self.members.len()).filter(is_free).collect()
    }

    /// Whether a member could hold a board.
    pub(crate) fn has_tiles(&self, at: usize) -> bool {
        let text = json::string(self.value(at)).unwrap_or_else(|| to_text(self.value(at)));
        text.len() <= MAX_TEXT && json_could_be_board(&text)
    }

    /// The one of the members `free` that holds a board or a list of them.
    fn by_content(&self, free: &[usize], hints: Hints) -> Result<Held, Error> {
        let is_named = |at: usize| {
            BOARD_NAMES.contains(&self.plain(at)) || LIST_NAMES.contains(&self.plain(at))
        };
        let has_tiles = |at: usize| self.has_tiles(at);
        let is_list = |at: usize| self.is_list(at) && has_tiles(at);
        let is_board = |at: usize| {
            let text = json::text(self.value(at));
            (has_tiles(at) || (text.len() <= MAX_TEXT && text.contains('/')))
                && value::read(&text, hints).0.is_ok()
        };
        let is_wrapper = free.iter().any(|&at| is_named(at) && is_list(at));
        // From the surest sign to the weakest. The last three find a bad board, so that it is named.
        let signs: [&dyn Fn(usize) -> bool; 5] = [
            &|at| !is_wrapper && BOARD_NAMES.contains(&self.plain(at)) && is_board(at),
            &|at| is_list(at) || is_board(at),
            &|at| is_named(at) && (has_tiles(at) || self.is_list(at)),
            &has_tiles,
            &|at| {
                is_named(at)
                    && self.value(at) != b"[]"
                    && !self.value(at).iter().all(u8::is_ascii_digit)
            },
        ];
        let showing = |sign: &&dyn Fn(usize) -> bool| {
            Vec::from_iter(free.iter().copied().filter(|&at| sign(at)))
        };
        match signs
            .iter()
            .map(showing)
            .find(|found| !found.is_empty())
            .as_deref()
        {
            Some(&[first, second, ..]) => Err(ambiguity(
                &self.path(first),
                &self.path(second),
                Part::Board,
            )),
            Some(&[at]) if self.is_list(at) => Ok(Held::List(at)),
            // Rows in brackets are tiles, whatever their name.
            Some(&[at]) if self.value(at).starts_with(b"[[") => Ok(Held::Found(at)),
            Some(&[at]) => {
                refuse_positions(&self.members[at].name, hints).map(|()| Held::Found(at))
            }
            _ => Ok(Held::Nothing),
        }
    }
}
