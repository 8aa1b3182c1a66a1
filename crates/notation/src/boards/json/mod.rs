//! Objects within an input, and the lists of boards that they wrap.
//!
//! An object is read whole, so its keys may come in any order. One that is too long for that is
//! entered at its list, and what follows the list must then change nothing.

pub(crate) mod members;
pub(crate) mod object;

use tilebase::ErrorKind;

use crate::boards::fields::refuse_second_board;
use crate::boards::goals::too_late;
use crate::boards::json::members::{Held, Object};
use crate::boards::json::object::no_board;
use crate::boards::lex::json::{self, Flaw, MAX_DEPTH};
use crate::boards::lex::likeness::{could_be_board, json_could_be_board};
use crate::boards::lex::{Frame, Frames, Kind, Place};
use crate::boards::lines::Lines;

use crate::boards::classify::names::LIST_NAMES;
use crate::boards::classify::schema::{GoalSource, Part, Source, no_such_field};
use crate::boards::classify::{self, Role};
use crate::boards::grid::{Asked, End, Freedom, Hints, Side, Stated, Statement, is_unstated};
use crate::text::{to_text, trim};
use crate::{Error, ReadOptions};

/// An object whose list is being read.
#[derive(Debug)]
struct Wrapper {
    /// How many lists are open within it.
    lists: usize,
    goal: Stated,
    /// Whether all its members were seen before the list was entered.
    is_whole: bool,
}

#[derive(Debug)]
pub(crate) struct Wrappers {
    open: Vec<Wrapper>,
    wants_moves: bool,
    /// Where the objects have their answers, once one has shown that.
    answer_path: Option<String>,
    /// Where the last object without a telling name had its board. Later ones have it there too.
    usual: Option<String>,
    revision: u64,
    has_seen_object: bool,
}

/// Where the object starts, if the frame is one, bare or after a label.
fn object_start(frame: &Frame<'_>) -> Option<usize> {
    let start = frame.bytes.iter().position(|&byte| byte == b'{')?;
    let label = to_text(&frame.bytes[..start]);
    let is_label = || {
        trim(&label).ends_with([':', '='])
            && !label.contains(['#', '[', '"'])
            && !could_be_board(&label)
    };
    let is_bare = label.lines().all(|line| {
        trim(line).is_empty()
            || (frame.kind == Kind::Item && classify::prose::comment(line).is_some())
    });
    let is_placed = is_bare || (is_label() && json_could_be_board(&to_text(frame.bytes)));
    (is_placed && json::is_object(&frame.bytes[start..])).then_some(start)
}

impl Wrappers {
    pub(crate) fn new(wants_moves: bool) -> Wrappers {
        Wrappers {
            open: Vec::new(),
            wants_moves,
            answer_path: None,
            usual: None,
            revision: 0,
            has_seen_object: false,
        }
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn has_seen_object(&self) -> bool {
        self.has_seen_object
    }

    fn goal(&self) -> Option<&Stated> {
        self.open
            .iter()
            .rev()
            .map(|wrapper| &wrapper.goal)
            .find(|goal| **goal != Ok(None))
    }

    /// Gives a board without a goal that of the nearest object around it.
    pub(crate) fn lend_goal(&self, asked: &mut Asked) {
        if let Some(goal) = self.goal().filter(|_| is_unstated(&asked.goal)) {
            asked.goal = goal.clone();
        }
    }

    /// Reads the frame and moves on if it is an object or the end of one, and says whether it was.
    /// The error is fatal.
    pub(crate) fn frame(
        &mut self,
        frame: &Frame<'_>,
        frames: &mut Frames,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<bool, Error> {
        let ended = self.open.pop_if(|wrapper| wrapper.lists > frames.lists());
        self.open.retain(|wrapper| wrapper.lists <= frames.lists());
        if let (Some(wrapper), Kind::Tail(depth)) = (ended, frame.kind) {
            if !wrapper.is_whole {
                check_tail(frame, depth, &wrapper, lines, options)?;
            }
            frames.pass(frame);
            return Ok(true);
        }
        let is_read = matches!(
            frame.kind,
            Kind::Line | Kind::Item | Kind::Open | Kind::Broken
        );
        let Some(start) = is_read.then(|| object_start(frame)).flatten() else {
            return Ok(false);
        };
        self.has_seen_object = true;
        let (object, hints) = (Object::new(&frame.bytes[start..]), lines.hints());
        let held = object.held(options, self.usual.as_deref(), hints);
        match held {
            // In a row that is cut short, the next rows would pass for the boards of its list.
            Ok(Held::List(at))
                if object
                    .flaw
                    .is_none_or(|flaw| flaw == Flaw::Cut && frame.past_limit().is_some())
                    || LIST_NAMES.contains(&object.plain(at)) =>
            {
                lines.stack.end(End::Gap);
                let goal = self.enter(&object, at, (frame, start), frames, options, hints);
                lines.stack.context.hints = hints.like(goal);
                return Ok(true);
            }
            _ if matches!(frame.kind, Kind::Open | Kind::Broken) => return Ok(false),
            _ => frames.pass(frame),
        }
        if let Role::Text(Some(side), _) =
            classify::labelled(&to_text(&frame.bytes[..start]), hints)
        {
            lines.stack.label(side);
        }
        let line = frame.place.line
            + frame.bytes[..start]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count() as u64;
        let place = Place {
            offset: frame.place.offset + start as u64,
            line,
        };
        self.read(
            &object,
            held,
            (place, MAX_DEPTH.saturating_sub(frames.depth())),
            lines,
            options,
        );
        Ok(true)
    }

    /// Reads an object that wraps no list, at a place with `room` for so many brackets.
    fn read(
        &mut self,
        object: &Object<'_>,
        held: Result<Held, Error>,
        (Place { offset, line }, room): (Place, usize),
        lines: &mut Lines,
        options: &ReadOptions,
    ) {
        let hints = lines.hints();
        let is_named = matches!(held, Ok(Held::Named(_)));
        let source = object.check().and(held).and_then(|held| match held {
            Held::Named(source) => Ok(source),
            Held::Found(at) => {
                (self.usual, self.revision) = (Some(object.path(at)), self.revision + 1);
                Ok(Source::Field(at))
            }
            Held::List(_) | Held::Nothing => Err(options
                .board_field
                .as_ref()
                .map_or_else(no_board, |name| no_such_field(Part::Board, name))),
        });
        // An object may hold nothing but the goal of the others.
        if options.board_field.is_none()
            && source
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::NotFound)
            && object
                .members
                .iter()
                .filter(|member| member.parent.is_none())
                .count()
                == 1
            && let Some(goal) = object.goal(None, options, hints).transpose()
        {
            lines.stack.label(Side::Goal);
            return lines.stack.goal(Statement::Goal(goal, line));
        }
        let (question, goal) = match &source {
            Ok(source) => {
                let (question, goal) = object.question(source, options, hints);
                (question, Some(goal))
            }
            Err(error) => ((Err(error.clone()), Ok(None)), None),
        };
        let mut asked = Asked::new(question, line);
        asked.has_fields = true;
        asked.has_goal_field = matches!(goal, Some(GoalSource::Sure(Source::Field(at))) if object.members[at].parent.is_none());
        let mut answer_at = None;
        if options.keep_fields && object.flaw.is_none() {
            let board = source.as_ref().map_or(&[][..], Source::fields);
            let answer = || object.answer(board, &asked, &mut self.answer_path, options);
            let moves = self.wants_moves.then(answer).map(|found| {
                let (at, notice) = found?;
                notice.into_iter().for_each(|notice| lines.say(notice));
                answer_at = Some(at);
                Ok::<_, Error>(at)
            });
            if let Some(Err(error)) = &moves
                && error.is_fatal()
            {
                asked.board = Err(error.clone());
            }
            object.add_fields(&mut asked, board, goal.as_ref(), moves, options);
        }
        if let (Ok(board), Some(GoalSource::Maybe(_)), true) =
            (&source, &goal, options.may_use_default())
        {
            refuse_second_board(&mut asked, object, &object.rivals(board, answer_at), hints);
        }
        if let (Ok(board), Some(goal), true) = (&source, &goal, is_named && options.allows_plans())
        {
            asked.freedom = object
                .sample(board, goal, asked.goal != Ok(None), (offset, room))
                .map(Freedom::Fields);
        }
        lines.whole(asked);
    }

    /// Moves into the list in the member `at`, and gives the shape of its goal.
    fn enter(
        &mut self,
        object: &Object<'_>,
        at: usize,
        (frame, start): (&Frame<'_>, usize),
        frames: &mut Frames,
        options: &ReadOptions,
        hints: Hints,
    ) -> Option<tilebase::Shape> {
        let member = &object.members[at];
        frames.enter(frame, start + member.value.start + 1, member.depth + 1);
        // The caller may have named the field of each item's goal.
        let goal = match object.goal(Some(at), options, hints) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            goal => goal,
        };
        let shape = goal.as_ref().ok().and_then(|goal| goal.as_ref()?.shape());

        self.open.push(Wrapper {
            lists: frames.lists(),
            goal,
            is_whole: object.flaw.is_none(),
        });
        shape
    }
}

/// Refuses a goal or a board among the members that follow a list, within `depth` braces.
fn check_tail(
    frame: &Frame<'_>,
    depth: usize,
    wrapper: &Wrapper,
    lines: &mut Lines,
    options: &ReadOptions,
) -> Result<(), Error> {
    let (object, hints) = (Object::rest(frame.bytes, depth), lines.hints());
    let unnamed = ReadOptions::default();
    let goal = object
        .goal(None, options, hints)
        .or_else(|_| object.goal(None, &unnamed, hints));
    let has_new_goal = goal != Ok(None) && goal != wrapper.goal;
    let has_board = !matches!(object.held(&unnamed, None, hints), Ok(Held::Nothing))
        && json_could_be_board(&to_text(frame.bytes));
    if has_new_goal && options.settled_goal.is_none() {
        return Err(too_late());
    } else if has_board && options.board_field.is_none() {
        lines.bad(
            Error::new("there are tiles outside the list of boards: put them in it"),
            frame.place.line,
        );
    }
    Ok(())
}
