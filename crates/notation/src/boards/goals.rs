//! Matches goals that stand by themselves with their boards, and holds the boards until it can.
//!
//! If a goal comes first, goals hold for the boards after them. Otherwise each belongs to the boards
//! before it, which wait for it. Until the first goal that is only a possibility, so they wait just
//! for text that has come already, and a goal after that is an error.

use std::collections::VecDeque;

use tilebase::{Board, Goal, Remedy, Shape};

use crate::boards::doubts::Doubts;
use crate::boards::grid::{Asked, Stated, Statement, is_unstated};
use crate::{Error, ReadOptions};

/// How much text may lie between a board and the goal after it. A pipe holds as much.
const LOOK_AHEAD: u64 = 64 << 10;
const MOST_WARNINGS: usize = 100;

/// Boards that a plan has read.
#[derive(Debug)]
pub(crate) struct BoardRun {
    pub(crate) shape: Shape,
    pub(crate) cells: Vec<u8>,
    pub(crate) goal: Stated,
    /// The line of the first, and the lines from each to the next.
    pub(crate) line: u64,
    pub(crate) stride: u64,
}

#[derive(Debug)]
pub(crate) enum Entry {
    One(Box<Asked>),
    Run(Box<BoardRun>),
    Fault(Error),
}

impl Entry {
    /// Whether these are boards that have a default goal.
    fn has_default(&self) -> bool {
        let shape = match self {
            Entry::One(asked) => asked.board.as_ref().ok().map(Board::shape),
            Entry::Run(run) => Some(run.shape),
            Entry::Fault(_) => None,
        };
        shape.is_some_and(|shape| (shape.rows(), shape.cols()) == (3, 3))
    }

    fn goal(&mut self) -> Option<&mut Stated> {
        match self {
            Entry::One(asked) => Some(&mut asked.goal),
            Entry::Run(run) => Some(&mut run.goal),
            Entry::Fault(_) => None,
        }
    }
}

#[derive(Debug, PartialEq)]
enum Placement {
    Unknown,
    /// Boards have been given out with no goal, or the caller's outranks any.
    Unstated,
    Leading,
    Trailing,
}

#[derive(Debug)]
pub(crate) struct Queue {
    entries: VecDeque<Entry>,
    /// How many entries at the back wait for a goal, and the offset at which they began to.
    held: usize,
    since: u64,
    placement: Placement,
    /// The last goal that stood by itself, and its line until a board has taken it.
    goal: Stated,
    unused: Option<u64>,
    /// With pairs, the board whose goal comes next.
    start: Option<Box<Asked>>,
    pairs: bool,
    /// The caller's goal, and the warning that the text has stated another.
    settled: Option<Goal>,
    pub(crate) overruled: Option<Error>,
    keeps_goal_field: bool,
    tally: Tally,
    doubts: Doubts,
    may_use_default: bool,
    /// Whether a board was given the doubt in place of a goal.
    has_doubted: bool,
    warned: usize,
    pub(crate) warnings: Vec<Error>,
}

/// What has come so far.
#[derive(Debug, Default)]
struct Tally {
    boards: usize,
    has_goal: bool,
    has_fault: bool,
}

impl Queue {
    pub(crate) fn new(options: &ReadOptions) -> Queue {
        Queue {
            entries: VecDeque::new(),
            held: 0,
            since: 0,
            placement: if options.settled_goal.is_some() {
                Placement::Unstated
            } else {
                Placement::Unknown
            },
            goal: Ok(None),
            unused: None,
            start: None,
            pairs: options.pairs,
            settled: options.settled_goal.clone(),
            overruled: None,
            keeps_goal_field: options.keeps_goal_field,
            tally: Tally::default(),
            doubts: Doubts::default(),
            may_use_default: options.may_use_default(),
            has_doubted: false,
            warned: 0,
            warnings: Vec::new(),
        }
    }

    /// The next entry that waits for nothing.
    pub(crate) fn peek(&self) -> Option<&Entry> {
        self.entries
            .front()
            .filter(|_| self.entries.len() > self.held)
    }

    pub(crate) fn pop(&mut self) -> Option<Entry> {
        self.peek()?;
        self.entries.pop_front()
    }

    /// How many boards have come, good and bad.
    pub(crate) fn boards(&self) -> usize {
        self.tally.boards + usize::from(self.start.is_some())
    }

    /// Whether there has been neither a board nor an error.
    pub(crate) fn is_unused(&self) -> bool {
        self.boards() == 0 && !self.tally.has_fault
    }

    /// The goal that no board has taken, which then is no fault.
    pub(crate) fn take_unused_goal(&mut self) -> Option<Result<Goal, Error>> {
        self.unused.take().and(self.goal.clone().transpose())
    }

    /// Takes what the text has said by `offset`. The error is fatal.
    pub(crate) fn take(&mut self, statement: Statement, offset: u64) -> Result<(), Error> {
        self.reach(offset);
        let of_goal = |error: Error, line| error.in_part(&format!("the goal at line {line}"));
        match statement {
            Statement::Board(asked) if asked.board.as_ref().is_err_and(Error::is_fatal) => {
                return asked.board.map(drop).map_err(|error| error.at(asked.line));
            }
            Statement::Board(asked) if self.pairs => self.pair(asked, offset),
            Statement::Board(asked) => self.board(Entry::One(asked), offset),
            Statement::Goal(goal, line) => self.goal(
                goal.map(Some).map_err(|error| of_goal(error, line)),
                line,
                offset,
            )?,
            Statement::LeadingGoal(goal, line) => {
                self.end_boards(offset);
                self.note_overruled(goal.as_ref().ok(), line);
                self.lead(goal.map(Some).map_err(|error| of_goal(error, line)), None);
            }
            Statement::Label(label, line) => self.doubts.add_label(label, line),
            Statement::Mention(line) => self.doubts.add_mention(line),
            Statement::Warning(warning) => self.warn(warning),
            Statement::Fault(error) => self.add_fault(error),
        }
        Ok(())
    }

    pub(crate) fn add_fault(&mut self, error: Error) {
        self.tally.has_fault = true;
        self.push(Entry::Fault(error));
    }

    fn push(&mut self, entry: Entry) {
        self.held += usize::from(self.held > 0);
        self.entries.push_back(entry);
    }

    pub(crate) fn board(&mut self, mut entry: Entry, offset: u64) {
        match &entry {
            Entry::One(asked) => {
                self.tally.boards += 1;
                self.doubts.add_board(asked);
            }
            Entry::Run(run) => self.tally.boards += run.cells.len() / run.shape.cells(),
            Entry::Fault(_) => {}
        }
        self.set_goal_aside(&mut entry);
        let goal = entry.goal().filter(|goal| is_unstated(goal));
        self.tally.has_goal |= goal.is_none();
        self.unused = None;
        match (goal, &self.placement) {
            (Some(goal), Placement::Leading) => *goal = self.goal.clone(),
            (Some(_), Placement::Unknown | Placement::Trailing) if self.held == 0 => {
                (self.held, self.since) = (1, offset);
                return self.entries.push_back(entry);
            }
            _ => {}
        }
        self.push(entry);
        if self.placement == Placement::Unstated {
            self.doubt_last(1, false);
        }
    }

    /// Puts any doubt in place of the default goal of the last `count` entries.
    fn doubt_last(&mut self, count: usize, are_all: bool) {
        let applies = self.may_use_default && !self.tally.has_goal;
        let Some(doubt) = applies.then(|| self.doubts.any(are_all)).flatten() else {
            return;
        };
        let entries = self.entries.iter_mut().rev().take(count);
        let goals = entries
            .filter(|entry| entry.has_default())
            .filter_map(Entry::goal);
        for goal in goals.filter(|goal| **goal == Ok(None)) {
            (*goal, self.has_doubted) = (Err(doubt.clone()), true);
        }
    }

    /// Takes a board's own goal away, if the caller's outranks it.
    fn set_goal_aside(&mut self, entry: &mut Entry) {
        let (goal, line) = match entry {
            _ if self.settled.is_none() => return,
            Entry::One(asked) if asked.has_goal_field && self.keeps_goal_field => return,
            Entry::One(asked) => (&mut asked.goal, asked.line),
            Entry::Run(run) => (&mut run.goal, run.line),
            Entry::Fault(_) => return,
        };
        let stated = std::mem::replace(goal, Ok(None));
        self.note_overruled(stated.ok().flatten().as_ref(), line);
    }

    /// Warns of the first stated goal that is not the caller's.
    fn note_overruled(&mut self, stated: Option<&Goal>, line: u64) {
        let (Some(stated), Some(settled), None) = (stated, &self.settled, &self.overruled) else {
            return;
        };
        let is_same = match stated.shape().or(settled.shape()) {
            Some(shape) => stated.target(shape).ok() == settled.target(shape).ok(),
            None => stated == settled,
        };
        if !is_same {
            let cause = format!(
                "the input states the goal {stated}, but the answers are for the goal that you gave, {settled}"
            );
            self.overruled = Some(Error::new(cause).at(line));
            self.warnings.extend(self.overruled.clone());
        }
    }

    fn pair(&mut self, asked: Box<Asked>, offset: u64) {
        let is_unlabelled = is_unstated(&asked.goal) && !asked.is_start;
        if let Some(mut start) = self.start.take_if(|_| is_unlabelled) {
            start.goal = asked
                .board
                .map(|goal| Some(Goal::Board(goal)))
                .map_err(|error| error.in_part("goal"));
            return self.board(Entry::One(start), offset);
        }
        self.end_pair(offset);
        match is_unstated(&asked.goal) {
            true => self.start = Some(asked),
            false => self.board(Entry::One(asked), offset),
        }
    }

    /// Gives out a start whose pair will not be completed.
    fn end_pair(&mut self, offset: u64) {
        if let Some(mut start) = self.start.take() {
            if !start.is_start || self.placement != Placement::Leading {
                start.goal = Err(Error::new(
                    "the boards are read as pairs, but this one has no goal after it",
                ));
            }
            self.board(Entry::One(start), offset);
        }
    }

    fn lead(&mut self, goal: Stated, line: Option<u64>) {
        self.tally.has_goal = true;
        if self.settled.is_none() {
            (self.placement, self.goal, self.unused) = (Placement::Leading, goal, line);
        }
    }

    fn goal(&mut self, goal: Stated, line: u64, offset: u64) -> Result<(), Error> {
        let leads = self.placement == Placement::Leading;
        if let Some(mut start) = self.start.take_if(|start| !start.is_start || !leads) {
            start.goal = goal;
            self.board(Entry::One(start), offset);
            return Ok(());
        }
        self.end_pair(offset);
        self.note_overruled(goal.as_ref().ok().and_then(Option::as_ref), line);
        let is_second =
            self.unused.is_some() || (self.placement == Placement::Trailing && self.held == 0);
        match self.placement {
            _ if self.settled.is_some() || (is_second && goal == self.goal) => {}
            _ if is_second => {
                return Err(Error::fatal("this is a second goal for the same boards")
                    .advising(Remedy::GiveGoal)
                    .at(line));
            }
            Placement::Unstated => return Err(too_late().at(line)),
            Placement::Unknown | Placement::Trailing if self.held > 0 => {
                self.release(&goal);
                (self.placement, self.goal, self.tally.has_goal) =
                    (Placement::Trailing, goal, true);
            }
            _ => {
                let is_new = goal != self.goal;
                self.lead(goal, is_new.then_some(line));
            }
        }
        Ok(())
    }

    fn release(&mut self, goal: &Stated) {
        let held = self
            .entries
            .iter_mut()
            .rev()
            .take(std::mem::take(&mut self.held));
        held.filter_map(Entry::goal)
            .filter(|own| is_unstated(own))
            .for_each(|own| *own = goal.clone());
    }

    /// Notes that the text has been read up to `offset`, and gives up on a goal that is too far.
    pub(crate) fn reach(&mut self, offset: u64) {
        if self.held > 0 && offset.saturating_sub(self.since) > LOOK_AHEAD {
            self.end_boards(offset);
        }
    }

    /// Gives out the boards that wait, since no goal will come for them in time.
    pub(crate) fn end_boards(&mut self, offset: u64) {
        self.end_pair(offset);
        if self.placement == Placement::Trailing {
            let cause = "each earlier goal came after its board, but no goal follows this board within 64 KiB";
            self.release(&Err(Error::new(cause).advising(Remedy::GiveGoal)));
        } else {
            self.give_up_waiting();
        }
    }

    /// Gives out the boards that only might get a goal, since the writer may be waiting for them.
    /// A board that is labelled as a start goes on waiting, since its goal is to be expected.
    pub(crate) fn pause(&mut self) {
        let is_start = |entry: &Entry| matches!(entry, Entry::One(asked) if asked.is_start);
        if !self.entries.back().is_some_and(is_start) {
            self.give_up_waiting();
        }
    }

    fn give_up_waiting(&mut self) {
        if self.placement == Placement::Unknown && self.held > 0 {
            self.doubt_last(self.held, true);
            (self.placement, self.held) = (Placement::Unstated, 0);
        }
    }

    /// Ends the input with a fatal error.
    pub(crate) fn fail(&mut self, error: Error, offset: u64) {
        self.end_boards(offset);
        self.push(Entry::Fault(error));
    }

    /// Ends the input. The error is fatal.
    pub(crate) fn finish(&mut self, offset: u64) -> Result<(), Error> {
        self.end_boards(offset);
        if let Some(line) = self.unused {
            return Err(Error::fatal("no board follows this goal").at(line));
        }
        self.doubt_last(self.entries.len(), true);
        // On a slow pipe the boards may have been answered before the doubt arose.
        let is_moot = self.tally.has_goal || self.settled.is_some() || self.has_doubted;
        let doubt = match self.may_use_default {
            true => self.doubts.any(true),
            false => self.doubts.of_words(),
        };
        if let Some(doubt) = doubt.filter(|_| !is_moot && self.tally.boards > 0) {
            self.warn(doubt);
        }
        Ok(())
    }

    fn warn(&mut self, warning: Error) {
        self.warned += 1;
        match self.warned {
            ..=MOST_WARNINGS => self.warnings.push(warning),
            _ if self.warned == MOST_WARNINGS + 1 => self
                .warnings
                .push(Error::new("further warnings are left out")),
            _ => {}
        }
    }
}

pub(crate) fn too_late() -> Error {
    Error::fatal(
        "this goal comes too late: the boards before it were already answered, because the input paused \
         or 64 KiB went by without a goal; put the goal before its boards").advising(Remedy::GiveGoal)
}
