//! Which fields hold the board and the goal, going by their names.

use std::borrow::Cow;

use tilebase::{ErrorKind, Remedy};

use super::cells::{Family, families};
use super::names::{BOARD_NAMES, GOAL_NAMES, may_name_goal, plain_name};
use crate::boards::grid::Hints;
use crate::error::quoted;
use crate::{Error, ReadOptions};

/// Fewer numbered columns than this are a board only among other columns: `q1,q2,q3,q4` is not.
const FEWEST_CELLS: usize = 6;
/// So many numbered columns outrank a name such as `puzzle`, which is then its number.
const TELLING_CELLS: usize = 9;

/// Where a board is written.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Field(usize),
    Cells(Family),
}

impl Source {
    pub(crate) fn fields(&self) -> &[usize] {
        match self {
            Source::Field(at) => std::slice::from_ref(at),
            Source::Cells(family) => &family.columns,
        }
    }

    /// The same, where the field at each position `at` stands at `places[at]`.
    pub(crate) fn among(mut self, places: &[usize]) -> Source {
        match &mut self {
            Source::Field(at) => *at = places[*at],
            Source::Cells(family) => family.columns.iter_mut().for_each(|at| *at = places[*at]),
        }
        self
    }
}

/// Where the goal is.
#[derive(Clone, Debug)]
pub(crate) enum GoalSource {
    /// It is here, unless this is empty.
    Sure(Source),
    /// It is in the one of these that holds a board or a goal's name. The others are data.
    Maybe(Vec<Source>),
}

impl GoalSource {
    pub(crate) fn sources(&self) -> &[Source] {
        match self {
            GoalSource::Sure(source) => std::slice::from_ref(source),
            GoalSource::Maybe(sources) => sources,
        }
    }
}

/// The names of some fields, as written and plain.
pub(crate) struct Header<'a> {
    names: &'a [&'a str],
    plain: Vec<Cow<'a, str>>,
}

/// What a field may hold.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Board,
    Goal,
    Answer,
}

impl Part {
    fn name_and_remedy(self) -> (&'static str, Remedy) {
        match self {
            Part::Board => ("board", Remedy::NameBoardField),
            Part::Goal => ("goal", Remedy::NameGoalField),
            Part::Answer => ("answer", Remedy::NameMovesField),
        }
    }
}

pub(crate) fn ambiguity(first: &str, second: &str, part: Part) -> Error {
    let ((part, remedy), first, second) = (part.name_and_remedy(), quoted(first), quoted(second));
    Error::new(format_args!(
        "both {first} and {second} could hold the {part}"
    ))
    .advising(remedy)
}

/// Refuses a field that was chosen by what it holds, if its name says that this is each tile's cell.
pub(crate) fn refuse_positions(name: &str, hints: Hints) -> Result<(), Error> {
    if plain_name(name).ends_with("positions") && !hints.positions {
        let cause = format!("{} may list the cell of each tile", quoted(name));
        return Err(Error::new(cause).advising(Remedy::ReadPositions));
    }
    Ok(())
}

pub(crate) fn no_such_field(part: Part, name: &str) -> Error {
    let cause = format!("no column or key is named {}", quoted(name));
    Error::of(ErrorKind::NotFound, cause).advising(part.name_and_remedy().1)
}

impl<'a> Header<'a> {
    pub(crate) fn new(names: &'a [&'a str]) -> Header<'a> {
        let plain = names.iter().map(|name| plain_name(name)).collect();
        Header { names, plain }
    }

    /// The position of the name that is `wanted[0]`, or else of the one that is another of them.
    pub(crate) fn find(&self, wanted: &[&str], part: Part) -> Result<Option<usize>, Error> {
        let among = |wanted: &[&str]| {
            let found = (0..self.names.len()).filter(|&at| wanted.contains(&&*self.plain[at]));
            found.take(2).collect::<Vec<_>>()
        };
        let found = Some(among(&wanted[..1])).filter(|found| !found.is_empty());
        match found.unwrap_or_else(|| among(wanted))[..] {
            [first, second] => Err(ambiguity(self.names[first], self.names[second], part)),
            [only] => Ok(Some(only)),
            _ => Ok(None),
        }
    }

    /// The field, or the family of cells, that the caller has named.
    pub(crate) fn named(&self, name: &str) -> Option<Source> {
        let plain = plain_name(name);
        let exact = self.names.iter().position(|own| *own == name);
        let field = exact.or_else(|| {
            self.plain
                .iter()
                .position(|own| *own == plain && !plain.is_empty())
        });
        field.map(Source::Field).or_else(|| {
            self.cells()
                .find(|family| family.stem == plain)
                .map(Source::Cells)
        })
    }

    fn cells(&self) -> impl Iterator<Item = Family> {
        let is_board = |family: &Family| match family.columns.len() {
            4 => self.names.len() >= FEWEST_CELLS || family.width.is_some(),
            count => count >= FEWEST_CELLS,
        };
        let is_numbered = |name: &&&str| name.bytes().any(|byte| byte.is_ascii_digit());
        let names = if self.names.iter().filter(is_numbered).count() < 4 {
            &[]
        } else {
            self.names
        };
        families(names).into_iter().filter(is_board)
    }

    /// Where the board is, if the names tell.
    pub(crate) fn board(&self, options: &ReadOptions) -> Result<Option<Source>, Error> {
        if let Some(name) = &options.board_field {
            return Ok(self.named(name));
        }
        let goal = options.goal_field.as_deref().map(plain_name);
        let is_free = |name: &str| goal.as_deref() != Some(name);
        let cells = self
            .cells()
            .find(|family| !is_goal_family(family) && is_free(&family.stem));
        let is_outranked = cells
            .as_ref()
            .is_some_and(|family| family.columns.len() >= TELLING_CELLS);
        let names: Vec<&str> = BOARD_NAMES
            .into_iter()
            .filter(|&name| goal.as_deref() != Some(name))
            .collect();
        Ok(match self.find(&names, Part::Board)? {
            Some(at) if !is_outranked || self.plain[at] == BOARD_NAMES[0] => {
                Some(Source::Field(at))
            }
            _ => cells.or_else(|| self.lone_goal_family()).map(Source::Cells),
        })
    }

    /// `g0, g1, …` is a goal only beside another board.
    fn lone_goal_family(&self) -> Option<Family> {
        self.cells().find(|family| family.stem == "g")
    }

    /// Where the goal of the board in the fields `taken` is.
    pub(crate) fn goal(&self, taken: &[usize], options: &ReadOptions) -> Result<GoalSource, Error> {
        if let Some(name) = &options.goal_field {
            return Ok(self
                .named(name)
                .map_or(GoalSource::Maybe(Vec::new()), GoalSource::Sure));
        } else if let Some(at) = self
            .find(&GOAL_NAMES, Part::Goal)?
            .filter(|at| !taken.contains(at))
        {
            return Ok(GoalSource::Sure(Source::Field(at)));
        }
        let fields = (0..self.names.len())
            .filter(|&at| self.may_be_goal(at))
            .map(Source::Field);
        let families = self.cells().filter(is_goal_family).map(Source::Cells);
        let free = fields
            .chain(families)
            .filter(|source| !taken.contains(&source.fields()[0]));
        Ok(GoalSource::Maybe(free.collect()))
    }

    /// Every field and every family of cells apart from those `taken`.
    pub(crate) fn others(&self, taken: &[usize]) -> Vec<Source> {
        let fields = (0..self.names.len()).map(Source::Field);
        let all = fields.chain(self.cells().map(Source::Cells));
        all.filter(|source| !taken.contains(&source.fields()[0]))
            .collect()
    }

    pub(crate) fn may_be_goal(&self, at: usize) -> bool {
        may_name_goal(&self.plain[at])
    }

    pub(crate) fn plain(&self, at: usize) -> &str {
        &self.plain[at]
    }
}

fn is_goal_family(family: &Family) -> bool {
    let stem = ["cell", "tile", "c"]
        .iter()
        .find_map(|end| family.stem.strip_suffix(end));
    family.stem == "g" || may_name_goal(&family.stem) || stem.is_some_and(may_name_goal)
}
