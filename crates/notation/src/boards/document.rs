//! One input, read a frame at a time: each goes to the table, the objects or the lines.

use tilebase::Goal;

use crate::boards::classify::{self, prose};
use crate::boards::doubts::WATCHED;
use crate::boards::fast::Example;
use crate::boards::goals::{BoardRun, Entry, Queue};
use crate::boards::grid::{Asked, Context, Statement, is_unstated};
use crate::boards::json::Wrappers;
use crate::boards::lex::{Frame, Frames, Kind, MAX_TEXT, Next, Place, too_long};
use crate::boards::lines::{Lines, Origin, Preceding};
use crate::boards::purpose::{Purpose, pass_overlong, refuse_as_answer, require_named_fields};
use crate::boards::table::{Heading, Tabular};
use crate::text::{Window, to_text};
use crate::{Error, ReadOptions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Advance {
    Advanced,
    /// Nothing more can be said until more text has been read.
    Hungry,
    Done,
}

/// A place between two boards, and all that decides how the text from there reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    pub(crate) place: Place,
    pub(crate) boards: usize,
    /// Whether the board before it was ended only by the rows after it.
    pub(crate) looked_ahead: bool,
    pub(crate) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State(Context, Preceding, u64);

#[derive(Debug)]
pub(crate) struct Document {
    options: ReadOptions,
    origin: Origin,
    purpose: Purpose,
    frames: Frames,
    lines: Lines,
    tabular: Tabular,
    wrappers: Wrappers,
    queue: Queue,

    /// How often anything but a board has been said, or a list or a table has begun or ended.
    changes: u64,
    /// How many boards, goals and errors there have been.
    said: u64,
    /// The last board, if text like its own would read alike.
    pub(crate) example: Option<Example>,
    is_done: bool,
}

impl Document {
    pub(crate) fn new(options: &ReadOptions, origin: Origin, purpose: Purpose) -> Document {
        let mut options = options.clone();
        options.keep_fields |= purpose == Purpose::Answers;
        options.keeps_goal_field |= purpose == Purpose::Answers;
        options.pairs &= purpose == Purpose::Boards;
        options.header = options.header.filter(|_| purpose == Purpose::Boards);
        Document {
            origin,
            purpose,
            frames: match purpose {
                Purpose::Boards => Frames::new(),
                Purpose::Answers => Frames::of_answers(),
            },
            lines: Lines::new(&options, origin),
            tabular: Tabular::new(
                origin == Origin::Stream && options.header == Some(true),
                purpose,
            ),
            wrappers: Wrappers::new(purpose == Purpose::Answers),
            queue: Queue::new(&options),

            changes: 0,
            said: 0,
            example: None,
            is_done: false,
            options,
        }
    }

    /// Reads texts that are all there, as one input in which no board spans two.
    pub(crate) fn read_values(texts: &[&str], options: &ReadOptions) -> Document {
        let mut document =
            Document::new(options, Origin::Value { has_lines: false }, Purpose::Boards);
        for text in texts {
            (document.frames, document.lines) =
                (Frames::new(), Lines::new(options, Origin::of_value(text)));
            let said = document.said;
            let fault = match document.read_whole(text) {
                Err(error) => Some(error.unplaced()),
                Ok(()) => {
                    (texts.len() > 1 && said == document.said).then(|| Error::new("no board found"))
                }
            };
            fault
                .into_iter()
                .for_each(|fault| document.queue.add_fault(fault));
        }
        document
    }

    /// Reads all of `text`, but does not end the input.
    pub(crate) fn read_whole(&mut self, text: &str) -> Result<(), Error> {
        while self.advance(Window::whole(text))? == Advance::Advanced {}
        Ok(())
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done
    }

    pub(crate) fn peek(&self) -> Option<&Entry> {
        self.queue.peek()
    }

    pub(crate) fn pop(&mut self) -> Option<Entry> {
        self.queue.pop()
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.queue.warnings)
    }

    pub(crate) fn overruled_goal(&self) -> Option<Error> {
        self.queue.overruled.clone()
    }

    pub(crate) fn take_unused_goal(&mut self) -> Option<Result<Goal, Error>> {
        self.queue.take_unused_goal()
    }

    /// The offset before which the text is not needed any more.
    pub(crate) fn offset(&self) -> u64 {
        self.frames.place().offset
    }

    /// Reads one frame.
    pub(crate) fn step(&mut self, window: Window<'_>) -> Advance {
        if self.is_done {
            return Advance::Done;
        }
        match self.advance(window) {
            Ok(Advance::Done) => self.finish(),
            Ok(progress) => return progress,
            // Rows that were waiting may be half a board, so they get no answer.
            Err(error) => self.fail(error),
        }
        Advance::Done
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.queue.fail(error, self.offset());
        self.is_done = true;
    }

    pub(crate) fn finish(&mut self) {
        let outcome = self.queue.finish(self.offset());
        match outcome {
            _ if self.is_done => {}
            Err(error) => self.fail(error),
            Ok(()) if self.queue.is_unused() => self.fail(
                self.purpose
                    .nothing_found(self.tabular.is_in_table(), &self.lines.captions),
            ),
            Ok(()) => self.is_done = true,
        }
    }

    /// Gives out the boards that wait only on the chance of a goal, unless one has begun.
    pub(crate) fn pause(&mut self, window: Window<'_>) {
        let has_label = self.lines.stack.awaits_goal();
        let unread = window.at(self.offset());
        let is_in_list = self.frames.lists() > 0;
        // A long answer is no goal's line, and to look through it after each read would be quadratic.
        let may_be_goal = || unread.len() <= MAX_TEXT && classify::may_begin_goal(&to_text(unread));
        // The board that has begun may turn out to be the goal of the one before.
        let has_begun = self.lines.stack.has_rows() || !unread.trim_ascii().is_empty();
        let may_be_pair =
            has_begun && self.options.may_use_default() && self.queue.boards() < WATCHED;
        if !has_label && (is_in_list || !(may_be_pair || may_be_goal())) {
            self.queue.pause();
        }
    }

    /// The error is fatal.
    fn advance(&mut self, window: Window<'_>) -> Result<Advance, Error> {
        let before = (self.frames.lists(), self.tabular.is_in_table());
        let progress = match self.frames.next(window)? {
            Next::Frame(frame) => {
                let fatal = |error: Error| {
                    let line = error.line().unwrap_or(frame.place.line);
                    error.into_fatal().at(line)
                };
                self.frame(&frame).map_err(fatal)
            }
            Next::Hungry => Ok(Advance::Hungry),
            Next::End => {
                self.lines.finish();
                Ok(Advance::Done)
            }
        };
        self.changes += u64::from(before != (self.frames.lists(), self.tabular.is_in_table()));
        self.settle().and(progress)
    }

    fn frame(&mut self, frame: &Frame<'_>) -> Result<Advance, Error> {
        let Document {
            frames,
            lines,
            options,
            ..
        } = self;
        let is_first =
            self.origin == Origin::Stream && lines.stack.is_unused() && frames.lists() == 0;
        if self.tabular.is_in_table() {
            match frame.kind {
                _ if pass_overlong(frame, frames, lines) => {}
                Kind::Line => self.tabular.line(frame, frames, lines, options)?,
                _ => lines.frame(frame, frames)?,
            }
            return Ok(Advance::Advanced);
        } else if prose::is_pddl(frame.bytes) {
            return Err(Error::new(
                "PDDL is not read: write the start and the goal as grids of tiles",
            ));
        } else if self.wrappers.frame(frame, frames, lines, options)?
            || pass_overlong(frame, frames, lines)
        {
            return Ok(Advance::Advanced);
        } else if frame.kind == Kind::Line && frame.bytes.len() > MAX_TEXT + 1 {
            return Err(too_long());
        } else if is_first && matches!(frame.kind, Kind::Line | Kind::OpenLine) {
            match self.tabular.header(frame, frames, lines, options)? {
                Heading::Taken => return Ok(Advance::Advanced),
                Heading::Unfinished => return Ok(Advance::Hungry),
                Heading::Other => {}
            }
        }
        match frame.kind {
            Kind::Line => self.line(frame, is_first)?,
            _ => lines.frame(frame, frames)?,
        }
        Ok(Advance::Advanced)
    }

    fn line(&mut self, frame: &Frame<'_>, is_first: bool) -> Result<(), Error> {
        let Document {
            frames,
            lines,
            options,
            ..
        } = self;
        let text = to_text(frame.bytes);
        let may_lead = lines.has_labels() || self.queue.boards() == 0;
        if may_lead && lines.labelled_statement(&text, frame.place.line)? {
            frames.pass(frame);
            return Ok(());
        }
        let role = match classify::classify(&text, lines.hints()) {
            role if is_first && !lines.hints().has_labels => self
                .tabular
                .first_row(role, &text, frames, lines, options)?,
            role => Some(role),
        };
        match role {
            Some(role) if lines.stack.awaits_goal() => lines.line(role, &text, frame, frames),
            Some(role) => lines.line(
                self.purpose.recast(role, &text, is_first),
                &text,
                frame,
                frames,
            ),
            None => {
                frames.cut(frame, 0);
                Ok(())
            }
        }
    }

    /// Hands what has been said to the queue.
    fn settle(&mut self) -> Result<(), Error> {
        let offset = self.offset();
        let mut statements = std::mem::take(&mut self.lines.stack.statements);
        for mut statement in statements.drain(..) {
            self.said += u64::from(!matches!(
                statement,
                Statement::Label(..) | Statement::Mention(_) | Statement::Warning(_)
            ));
            match &mut statement {
                Statement::Board(asked) => self.complete(asked)?,
                Statement::Label(..) | Statement::Mention(_) => {}
                Statement::Warning(_) | Statement::Fault(_) => self.changes += 1,
                Statement::Goal(..) | Statement::LeadingGoal(..) => {
                    // Its label is no header of what follows.
                    self.lines.captions.clear();
                    self.changes += 1;
                }
            }
            self.queue.take(statement, offset)?;
        }
        self.lines.stack.statements = statements;
        self.queue.reach(offset);
        Ok(())
    }

    /// Gives a board the goal of the object around it, and holds it to what the caller wants.
    fn complete(&mut self, asked: &mut Asked) -> Result<(), Error> {
        asked.has_goal_field &= !is_unstated(&asked.goal);
        self.wrappers.lend_goal(asked);
        if !asked.has_fields && !self.tabular.is_in_table() {
            let is_in_list = self.frames.lists() > 0 || self.wrappers.has_seen_object();
            let outcome = match self.purpose {
                Purpose::Answers => {
                    refuse_as_answer(asked, self.queue.boards() == 0 && !is_in_list)
                }
                Purpose::Boards => {
                    require_named_fields(asked, &self.options, &self.lines.captions, is_in_list)
                }
            };
            outcome.map_err(|error| error.into_fatal().at(asked.line))?;
        }
        let is_watched = self.queue.boards() < WATCHED;
        if self.origin == Origin::Stream && self.options.allows_plans() && !is_watched {
            // A plan reads numbers alone.
            let has_labels = asked
                .board
                .as_ref()
                .is_ok_and(|board| board.labels().is_some());
            self.example = Example::of(asked).filter(|_| !has_labels);
        }
        Ok(())
    }

    /// The place after the last board, if the text from there can be read by a plan.
    pub(crate) fn rest(&mut self, window: Window<'_>) -> Option<Rest> {
        self.frames.is_at_rest(window).then_some(())?;
        let place = self
            .lines
            .stack
            .rest(self.frames.place())
            .filter(|place| place.offset >= window.start)?;
        Some(Rest {
            place,
            boards: self.queue.boards(),
            looked_ahead: place != self.frames.place(),
            state: State(
                self.lines.stack.context,
                self.lines.preceding,
                self.changes + self.wrappers.revision() + self.lines.captions.revision,
            ),
        })
    }

    /// Takes boards that a plan has read from a [`Rest`] up to `end`.
    pub(crate) fn skip(&mut self, run: BoardRun, start: Place, end: Place) {
        self.lines.stack.skip(run.cells.len() / run.shape.cells());
        self.frames.jump(end);
        self.queue.board(Entry::Run(run.into()), start.offset);
        self.queue.reach(end.offset);
    }
}
