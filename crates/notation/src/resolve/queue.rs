//! Matches goals that stand by themselves with their boards, and holds the boards until it can.
//!
//! If a goal comes first, goals hold for the boards after them. Otherwise each belongs to the boards
//! before it, which wait for it. Until the first goal that is only a possibility, so they wait just
//! for text that has come already, and a goal after that is an error.

use std::collections::VecDeque;

use tilebase::{Goal, Shape};

use crate::reading::{Asked, Stated, Statement};
use crate::{Error, ReadOptions};

/// How much text may lie between a board and the goal after it. A pipe holds as much.
const LOOK_AHEAD: u64 = 64 << 10;
const MOST_WARNINGS: usize = 100;

/// Boards that a plan has read.
#[derive(Debug)]
pub(crate) struct Run {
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
    Run(Box<Run>),
    Fault(Error),
}

impl Entry {
    fn goal(&mut self) -> Option<&mut Stated> {
        match self {
            Entry::One(asked) => Some(&mut asked.goal),
            Entry::Run(run) => Some(&mut run.goal),
            Entry::Fault(_) => None,
        }
    }
}

#[derive(Debug, PartialEq)]
enum Order {
    Unknown,
    /// Boards have been given out with no goal, or the caller's outranks any.
    Unstated,
    Leading,
    Trailing,
}

#[derive(Debug)]
pub(super) struct Queue {
    entries: VecDeque<Entry>,
    /// How many entries at the back wait for a goal, and the offset at which they began to.
    held: usize,
    since: u64,
    order: Order,
    /// The last goal that stood by itself, and its line until a board has taken it.
    goal: Stated,
    unused: Option<u64>,
    /// With pairs, the board whose goal comes next.
    start: Option<Box<Asked>>,
    pairs: bool,
    is_settled: bool,
    tally: Tally,
    warned: usize,
    pub(super) warnings: Vec<Error>,
}

/// What decides the notes at the end.
#[derive(Debug, Default)]
struct Tally {
    boards: usize,
    shapes: [Option<Shape>; 2],
    has_goal: bool,
    has_fault: bool,
    mention: Option<u64>,
}

impl Queue {
    pub(super) fn new(options: &ReadOptions) -> Queue {
        Queue {
            entries: VecDeque::new(),
            held: 0,
            since: 0,
            order: if options.goal_is_settled {
                Order::Unstated
            } else {
                Order::Unknown
            },
            goal: Ok(None),
            unused: None,
            start: None,
            pairs: options.pairs,
            is_settled: options.goal_is_settled,
            tally: Tally::default(),
            warned: 0,
            warnings: Vec::new(),
        }
    }

    /// The next entry that waits for nothing.
    pub(super) fn peek(&self) -> Option<&Entry> {
        self.entries
            .front()
            .filter(|_| self.entries.len() > self.held)
    }

    pub(super) fn pop(&mut self) -> Option<Entry> {
        self.peek()?;
        self.entries.pop_front()
    }

    /// How many boards have come, good and bad.
    pub(super) fn boards(&self) -> usize {
        self.tally.boards + usize::from(self.start.is_some())
    }

    /// Whether there has been neither a board nor an error.
    pub(super) fn is_unused(&self) -> bool {
        self.boards() == 0 && !self.tally.has_fault
    }

    /// The goal that no board has taken, which then is no fault.
    pub(super) fn take_unused_goal(&mut self) -> Option<Result<Goal, Error>> {
        self.unused.take().and(self.goal.clone().transpose())
    }

    /// Takes what the text has said by `offset`. The error is fatal.
    pub(super) fn take(&mut self, statement: Statement, offset: u64) -> Result<(), Error> {
        self.reach(offset);
        let of_goal = |error: Error, line| {
            Error::new(format_args!("the goal at line {line}: {}", error.cause()))
        };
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
                self.lead(goal.map(Some).map_err(|error| of_goal(error, line)), None);
            }
            Statement::Mention(line) => _ = self.tally.mention.get_or_insert(line),
            Statement::Warning(warning) => self.warn(warning),
            Statement::Fault(error) => self.add_fault(error),
        }
        Ok(())
    }

    pub(super) fn add_fault(&mut self, error: Error) {
        self.tally.has_fault = true;
        self.push(Entry::Fault(error));
    }

    fn push(&mut self, entry: Entry) {
        self.held += usize::from(self.held > 0);
        self.entries.push_back(entry);
    }

    pub(super) fn board(&mut self, mut entry: Entry, offset: u64) {
        let (shape, count) = match &entry {
            Entry::One(asked) => (asked.board.as_ref().ok().map(|board| board.shape()), 1),
            Entry::Run(run) => (Some(run.shape), run.cells.len() / run.shape.cells()),
            Entry::Fault(_) => (None, 0),
        };
        self.tally.shapes = [self.tally.shapes[1], shape];
        self.tally.boards += count;
        let goal = entry.goal().filter(|goal| **goal == Ok(None));
        self.tally.has_goal |= goal.is_none();
        self.unused = None;
        match (goal, &self.order) {
            (Some(goal), Order::Leading) => *goal = self.goal.clone(),
            (Some(_), Order::Unknown | Order::Trailing) if self.held == 0 => {
                (self.held, self.since) = (1, offset);
                return self.entries.push_back(entry);
            }
            _ => {}
        }
        self.push(entry);
    }

    fn pair(&mut self, asked: Box<Asked>, offset: u64) {
        let is_unlabelled = asked.goal == Ok(None) && !asked.is_start;
        if let Some(mut start) = self.start.take_if(|_| is_unlabelled) {
            start.goal = asked
                .board
                .map(|goal| Some(Goal::Board(goal)))
                .map_err(|error| error.in_part("goal"));
            return self.board(Entry::One(start), offset);
        }
        self.end_pair(offset);
        match asked.goal {
            Ok(None) => self.start = Some(asked),
            _ => self.board(Entry::One(asked), offset),
        }
    }

    /// Gives out a start whose pair will not be completed.
    fn end_pair(&mut self, offset: u64) {
        if let Some(mut start) = self.start.take() {
            if !start.is_start || self.order != Order::Leading {
                start.goal = Err(Error::new("--pairs: this board has no goal after it"));
            }
            self.board(Entry::One(start), offset);
        }
    }

    fn lead(&mut self, goal: Stated, line: Option<u64>) {
        self.tally.has_goal = true;
        if !self.is_settled {
            (self.order, self.goal, self.unused) = (Order::Leading, goal, line);
        }
    }

    fn goal(&mut self, goal: Stated, line: u64, offset: u64) -> Result<(), Error> {
        let leads = self.order == Order::Leading;
        if let Some(mut start) = self.start.take_if(|start| !start.is_start || !leads) {
            start.goal = goal;
            self.board(Entry::One(start), offset);
            return Ok(());
        }
        self.end_pair(offset);
        let is_second = self.unused.is_some() || (self.order == Order::Trailing && self.held == 0);
        match self.order {
            _ if self.is_settled || (is_second && goal == self.goal) => {}
            _ if is_second => {
                return Err(Error::fatal(
                    "this is a second goal for the same boards: remove one, or pass --goal",
                )
                .at(line));
            }
            Order::Unstated => return Err(too_late().at(line)),
            Order::Unknown | Order::Trailing if self.held > 0 => {
                self.release(&goal);
                (self.order, self.goal, self.tally.has_goal) = (Order::Trailing, goal, true);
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
            .filter(|own| **own == Ok(None))
            .for_each(|own| *own = goal.clone());
    }

    /// Notes that the text has been read up to `offset`, and gives up on a goal that is too far.
    pub(super) fn reach(&mut self, offset: u64) {
        if self.held > 0 && offset.saturating_sub(self.since) > LOOK_AHEAD {
            self.end_boards(offset);
        }
    }

    /// Gives out the boards that wait, since no goal will come for them in time.
    pub(super) fn end_boards(&mut self, offset: u64) {
        self.end_pair(offset);
        if self.order == Order::Trailing {
            let cause = "goals follow their boards here, but none follows this one within 64 KiB";
            self.release(&Err(Error::new(cause)));
        } else {
            self.pause();
        }
    }

    /// Gives out the boards that only might get a goal, since the writer may be waiting for them.
    pub(super) fn pause(&mut self) {
        if self.order == Order::Unknown && self.held > 0 {
            (self.order, self.held) = (Order::Unstated, 0);
        }
    }

    /// Ends the input with a fatal error.
    pub(super) fn fail(&mut self, error: Error, offset: u64) {
        self.end_boards(offset);
        self.push(Entry::Fault(error));
    }

    /// Ends the input. The error is fatal.
    pub(super) fn finish(&mut self, offset: u64) -> Result<(), Error> {
        self.end_boards(offset);
        if let Some(line) = self.unused {
            return Err(Error::fatal("no board follows this goal").at(line));
        }
        let Tally {
            boards,
            shapes,
            has_goal,
            mention,
            ..
        } = self.tally;
        if has_goal || self.is_settled {
            return Ok(());
        } else if let Some(line) = mention.filter(|_| boards > 0) {
            self.warn(Error::new("this line speaks of a goal, but none could be read from it: pass --goal to set one").at(line));
        }
        if boards == 2 && shapes[0].is_some() && shapes[0] == shapes[1] {
            self.warn(Error::new(
                "two boards and no goal: if the second is the goal of the first, pass --pairs",
            ));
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

pub(super) fn too_late() -> Error {
    Error::fatal(
        "this goal comes too late: the boards before it have been answered without it, as the input paused \
         or 64 KiB went by. Put it before them, or pass --goal",
    )
}
