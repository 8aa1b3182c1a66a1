//! One input, read a frame at a time: each goes to the table, the objects or the lines.

use super::header;
use super::lines::{Lines, Mood, Origin};
use super::queue::{Entry, Queue, Run};
use super::table::{Line, Table};
use super::wrappers::Wrappers;
use crate::frame::delimited::RowScan;
use crate::frame::tiles::could_be_board;
use crate::frame::tokens::tokenize;
use crate::frame::{Frame, Frames, Kind, Next, Place, Stop};
use crate::plan::{Sample, Specimen};
use crate::reading::{Context, End, Side, Statement, read_tokens};
use crate::role::schema::no_such_field;
use crate::role::{self, Content, Role, prose};
use crate::text::{Window, to_text, trim};
use crate::{Error, ReadOptions};

/// What the input is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Boards,
    /// Rows or objects that have moves too.
    Answers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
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
pub(crate) struct State(Context, Mood, u64);

#[derive(Debug)]
pub(crate) struct Document {
    options: ReadOptions,
    origin: Origin,
    purpose: Purpose,
    frames: Frames,
    lines: Lines,
    table: Option<Table>,
    /// The header of the table, while it may still turn out to be the labels of two grids.
    heads: Option<(String, Place)>,
    wrappers: Wrappers,
    queue: Queue,
    /// Whether the caller said that there is a header, and none has come yet.
    header_owed: bool,
    /// How often anything but a board has been said, or a list or a table has begun or ended.
    changes: u64,
    /// How many boards, goals and errors there have been.
    said: u64,
    /// The last board, if text like its own would read alike.
    pub(crate) specimen: Option<Specimen>,
    is_done: bool,
}

impl Document {
    pub(crate) fn new(options: &ReadOptions, origin: Origin, purpose: Purpose) -> Document {
        let mut options = options.clone();
        options.keep_fields |= purpose == Purpose::Answers;
        options.pairs &= purpose == Purpose::Boards;
        options.header = options.header.filter(|_| purpose == Purpose::Boards);
        Document {
            origin,
            purpose,
            frames: Frames::new(),
            lines: Lines::new(&options, origin),
            table: None,
            heads: None,
            wrappers: Wrappers::new(purpose == Purpose::Answers),
            queue: Queue::new(&options),
            header_owed: origin == Origin::Stream && options.header == Some(true),
            changes: 0,
            said: 0,
            specimen: None,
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
            if let Err(error) = document.read_whole(text) {
                document
                    .lines
                    .say(Statement::Fault(Error::new(error.cause())));
            } else if texts.len() > 1 && said == document.said {
                document
                    .lines
                    .say(Statement::Fault(Error::new("no board found")));
            }
            if let Err(error) = document.settle(None) {
                document.fail(error);
            }
        }
        document
    }

    /// Reads all of `text`, but does not end the input.
    pub(crate) fn read_whole(&mut self, text: &str) -> Result<(), Error> {
        while self.advance(Window::whole(text))? == Progress::Advanced {}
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

    pub(crate) fn take_unused_goal(&mut self) -> Option<Result<tilebase::Goal, Error>> {
        self.queue.take_unused_goal()
    }

    /// The offset before which the text is not needed any more.
    pub(crate) fn offset(&self) -> u64 {
        self.frames.place().offset
    }

    /// Reads one frame.
    pub(crate) fn step(&mut self, window: Window<'_>) -> Progress {
        if self.is_done {
            return Progress::Done;
        }
        match self.advance(window) {
            Ok(Progress::Done) => self.finish(),
            Ok(progress) => return progress,
            // Rows that were waiting may be half a board, so they get no answer.
            Err(error) => self.fail(error),
        }
        Progress::Done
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
            Ok(()) if self.queue.is_unused() => self.fail(self.nothing_found()),
            Ok(()) => self.is_done = true,
        }
    }

    /// Gives out the boards that wait only on the chance of a goal, unless one has begun.
    pub(crate) fn pause(&mut self, window: Window<'_>) {
        let has_label = self.lines.stack.context.label == Some(Side::Goal);
        let unread = to_text(window.at(self.offset()));
        let is_in_list = self.frames.lists() > 0;
        if !has_label && (is_in_list || !role::may_begin_goal(&unread)) {
            self.queue.pause();
        }
    }

    fn nothing_found(&self) -> Error {
        let has_words = self.table.is_some()
            || self
                .lines
                .captions
                .iter()
                .any(|text| prose::comment(text).is_none());
        Error::fatal(match (self.purpose, has_words) {
            (Purpose::Answers, _) if self.table.is_some() => "no answer found under the header",
            (Purpose::Answers, _) => return no_header(),
            (Purpose::Boards, false) => "no board found",
            (Purpose::Boards, true) => {
                "no board found, only a title or a header (--header no shows why it is no board)"
            }
        })
    }

    fn advance(&mut self, window: Window<'_>) -> Result<Progress, Error> {
        let (line, lists) = (self.frames.place().line, self.frames.lists());
        let placed = |error: Error| {
            let line = error.line().unwrap_or(line);
            Error::fatal(error.cause()).at(line)
        };
        let (progress, sample) = match self.frames.next(window)? {
            Next::Frame(frame) => self.frame(&frame).map_err(|error| {
                let line = error.line().unwrap_or(frame.place.line);
                placed(error.at(line))
            })?,
            Next::Hungry => {
                let frame = self
                    .frames
                    .unfinished(window)
                    .filter(|_| self.table.is_none());
                let hints = self.lines.hints();
                let entered = frame.is_some_and(|frame| {
                    self.wrappers
                        .enter_early(&frame, &mut self.frames, &self.options, hints)
                });
                (
                    if entered {
                        Progress::Advanced
                    } else {
                        Progress::Hungry
                    },
                    None,
                )
            }
            Next::End => {
                self.lines.stack.end(End::Input);
                (Progress::Done, None)
            }
        };
        self.changes += u64::from(lists != self.frames.lists());
        self.settle(sample)?;
        Ok(progress)
    }

    /// Hands what has been said to the queue. `sample` is that of the frame just read.
    fn settle(&mut self, mut sample: Option<(u64, Sample)>) -> Result<(), Error> {
        let (offset, mut statements) = (
            self.offset(),
            std::mem::take(&mut self.lines.stack.statements),
        );
        for mut statement in statements.drain(..) {
            match &mut statement {
                Statement::Board(asked) => {
                    let is_kept = asked.has_goal_field && asked.goal != Ok(None);
                    self.wrappers.lend_goal(asked);
                    self.refuse_misfit(asked)?;
                    if self.options.goal_is_settled && !self.options.pairs && !is_kept {
                        asked.goal = Ok(None);
                    }
                    let is_plannable = self.origin == Origin::Stream && self.options.allows_plans();
                    self.specimen = is_plannable
                        .then(|| Specimen::of(asked, sample.take()))
                        .flatten();
                }
                Statement::Mention(_) => {}
                Statement::Warning(_) | Statement::Fault(_) => self.changes += 1,
                Statement::Goal(..) | Statement::LeadingGoal(..) => {
                    // Its label is no header of what follows.
                    self.lines.captions.clear();
                    self.changes += 1;
                }
            }
            self.said += u64::from(!matches!(
                statement,
                Statement::Mention(_) | Statement::Warning(_)
            ));
            self.queue.take(statement, offset)?;
        }
        self.lines.stack.statements = statements;
        self.queue.reach(offset);
        Ok(())
    }

    /// Refuses a bare board where the caller wants one with fields.
    fn refuse_misfit(&self, asked: &mut crate::reading::Asked) -> Result<(), Error> {
        if asked.has_fields || (asked.board.is_err() && self.table.is_some()) {
            return Ok(());
        }
        let is_under = |name: &str| {
            self.lines
                .captions
                .iter()
                .any(|caption| trim(caption).trim_matches('"') == name)
        };
        let named = self.options.board_field.iter().filter(|name| {
            !is_under(name) && self.frames.lists() == 0 && !self.wrappers.has_been_entered()
        });
        let missing = named
            .map(|name| ("board", name))
            .chain(
                self.options
                    .goal_field
                    .iter()
                    .filter(|_| asked.goal == Ok(None))
                    .map(|name| ("goal", name)),
            )
            .next();
        match (self.purpose, missing) {
            (Purpose::Answers, _)
                if asked
                    .board
                    .as_ref()
                    .is_err_and(|error| *error == super::lines::unclosed()) =>
            {
                Ok(())
            }
            (Purpose::Answers, _)
                if self.queue.boards() == 0
                    && !self.wrappers.has_seen_object()
                    && self.frames.lists() == 0 =>
            {
                Err(no_header().at(asked.line))
            }
            (Purpose::Answers, _) => {
                asked.board = Err(not_an_answer());
                Ok(())
            }
            (Purpose::Boards, Some((what, name))) => {
                Err(Error::fatal(no_such_field(what, name)).at(asked.line))
            }
            (Purpose::Boards, _) => Ok(()),
        }
    }

    fn frame(&mut self, frame: &Frame<'_>) -> Result<(Progress, Option<(u64, Sample)>), Error> {
        let located = |sample: Option<Sample>| {
            (
                Progress::Advanced,
                sample.map(|sample| (frame.place.offset, sample)),
            )
        };
        if self.table.is_some() && frame.kind == Kind::Line {
            return self.row(frame).map(located);
        } else if prose::is_pddl(frame.bytes) {
            return Err(Error::new(
                "PDDL is not read: write the start and the goal as grids of tiles",
            ));
        } else if self.table.is_none()
            && let Some(sample) =
                self.wrappers
                    .frame(frame, &mut self.frames, &mut self.lines, &self.options)?
        {
            return Ok(located(sample));
        }
        let is_first = self.origin == Origin::Stream
            && self.lines.stack.is_unused()
            && self.frames.lists() == 0;
        if is_first
            && matches!(frame.kind, Kind::Line | Kind::OpenLine)
            && let Some(progress) = self.take_header(frame)?
        {
            return Ok((progress, None));
        }
        if frame.kind == Kind::Line {
            self.line(frame, is_first)?;
        } else {
            self.lines.frame(frame, &mut self.frames)?;
        }
        Ok(located(None))
    }

    fn line(&mut self, frame: &Frame<'_>, is_first: bool) -> Result<(), Error> {
        let text = to_text(frame.bytes);
        let mut role = role::classify(&text, self.lines.hints());
        if is_first {
            match self.table_at(&role, &text) {
                Ok(None) => {}
                Ok(Some(table)) => {
                    self.begin(table);
                    self.frames.cut(frame, 0);
                    return Ok(());
                }
                Err(error)
                    if self.purpose == Purpose::Answers || error.cause().contains("-field") =>
                {
                    return Err(error);
                }
                Err(error) => role = Role::Text(None, Content::Whole(Err(error))),
            }
        }
        if self.purpose == Purpose::Answers && self.lines.stack.context.label != Some(Side::Goal) {
            role = match role {
                Role::Text(None | Some(Side::Start), _) if !is_first => {
                    Role::Text(None, Content::Whole(Err(not_an_answer())))
                }
                Role::Text(None | Some(Side::Start), _) if !could_be_board(&text) => {
                    Role::Text(None, Content::Note)
                }
                role => role,
            };
        }
        self.lines.line(role, &text, frame, &mut self.frames)
    }

    /// The table that a first line of tiles begins, under a header that only this row confirms.
    fn table_at(&self, role: &Role, text: &str) -> Result<Option<Table>, Error> {
        let (hints, wants_moves) = (self.lines.hints(), self.purpose == Purpose::Answers);
        let is_board = match role {
            _ if text.contains(['\n', '\r']) => return Ok(None),
            Role::Text(None | Some(Side::Start), Content::Tiles(row)) => {
                let is_board = read_tokens(&[&row.tokens], hints).is_ok();
                if is_board && prose::after_label(text).is_some() {
                    return Ok(None);
                }
                is_board && trim(&row.text) == trim(text)
            }
            Role::Text(None | Some(Side::Start), Content::Whole(_)) => false,
            Role::Text(_, Content::Caption(_)) if text.contains('/') => false,
            _ => return Ok(None),
        };
        // A line that is a board by itself needs a table only for the sake of a goal or a flag.
        let is_needed = |above: &&String| {
            !is_board || role::may_begin_goal(above) || self.options.names_fields()
        };
        if self.options.header != Some(false) {
            for above in self.lines.captions.iter().rev().filter(is_needed) {
                if let Some(table) =
                    header::between(above, text, &self.options, hints, wants_moves)?
                {
                    return Ok(Some(table));
                }
            }
        }
        let stands_alone = is_board
            || self.lines.stack.context.label == Some(Side::Goal)
            || self.lines.stack.context.beside.is_some()
            || matches!(role, Role::Text(Some(_), Content::Whole(Ok(_))));
        let is_sentence = match role {
            Role::Text(_, Content::Whole(board)) => board.is_ok() && text.contains(['[', '(']),
            role => matches!(role, Role::Text(_, Content::Caption(_))),
        };
        match stands_alone || wants_moves || self.options.names_fields() {
            true => Ok(None),
            false => header::starting_at(text, is_sentence, &self.options, hints),
        }
    }

    fn begin(&mut self, table: Table) {
        self.lines.stack.end(End::Gap);
        (
            self.lines.stack.context.label,
            self.lines.stack.context.beside,
        ) = (None, None);
        self.frames.expect_rows(Some(table.dialect.delimiter()));
        self.table = Some(table);
        self.changes += 1;
    }

    /// Takes the line if it is a header that says more than a title does.
    fn take_header(&mut self, frame: &Frame<'_>) -> Result<Option<Progress>, Error> {
        let first = to_text(frame.bytes);
        let has_word =
            !tokenize(&first).words.is_empty() || first.matches(char::is_alphabetic).count() > 4;
        // pandas leaves the name of the index empty, which beside a 0 would be a second blank.
        let is_indexed = [",0,1,", "\t0\t1\t", ";0;1;"]
            .iter()
            .any(|start| first.starts_with(start))
            && !first.ends_with([',', ';', '\t']);
        let is_idle = prose::is_empty_row(&first)
            || prose::is_border(&first)
            || (frame.kind == Kind::OpenLine && could_be_board(&first));
        if self.options.header == Some(false)
            || is_idle
            || !(has_word || is_indexed || self.header_owed)
        {
            return Ok(None);
        }
        // A name in quotes may go on over several lines.
        let may_go_on = first.matches('"').count() % 2 == 1
            && !could_be_board(&first)
            && prose::comment(&first).is_none();
        let length = match may_go_on.then(|| RowScan::new(None).resume(frame.ahead, frame.ended)) {
            Some(Ok(Some(Stop::Separator(at)))) => at,
            Some(Ok(None)) if frame.ended => frame.ahead.len(),
            Some(Ok(None)) => {
                self.frames.cut(frame, 0);
                return Ok(Some(Progress::Hungry));
            }
            _ => frame.bytes.len(),
        };
        let text = to_text(&frame.ahead[..length]);
        let table = header::under(&text, &self.options, self.purpose == Purpose::Answers)?;
        let is_title = || {
            matches!(
                role::classify(&text, self.lines.hints()),
                Role::Comment | Role::Text(_, Content::Caption(_))
            )
        };
        let has_title = self
            .lines
            .captions
            .iter()
            .any(|text| prose::comment(text).is_none());
        if table.is_none() && (!self.header_owed || has_title || is_title()) {
            // A header that names no board is a caption, until a row confirms it.
            let is_caption = length > frame.bytes.len() && !could_be_board(&text);
            if !is_caption {
                return Ok(None);
            }
        }
        self.header_owed = false;
        self.frames.cut(frame, (length + 1).min(frame.ahead.len()));
        match table.filter(|table| !table.is_only_cells() || self.options.names_fields()) {
            Some(table) => {
                if self.options.header.is_none() && table.has_header_like_a_row() {
                    let warning = Error::new(
                        "this line is taken for a header, although it could be a board: pass --header yes or no",
                    );
                    self.lines
                        .say(Statement::Warning(warning.at(frame.place.line)));
                }
                let is_heads = table.dialect.delimiter() != b',' || text.contains(",,");
                self.heads = is_heads.then(|| (text.into_owned(), frame.place));
                self.begin(table);
            }
            None => self.lines.note_words(&text, frame.place)?,
        }
        Ok(Some(Progress::Advanced))
    }

    fn row(&mut self, frame: &Frame<'_>) -> Result<Option<Sample>, Error> {
        let (text, hints) = (to_text(frame.bytes), self.lines.hints());
        let Some(table) = &mut self.table else {
            return Ok(None);
        };
        let line = table.line(&text, frame.place.line, hints, self.options.keep_fields);
        if !matches!(line, Line::Idle)
            && let Some((heads, place)) = self.heads.take()
            && let role @ Role::Heads(_, None) = role::labelled(&heads, hints)
            && table.has_only_a_row(&text)
        {
            self.end_table();
            self.frames.cut(frame, 0);
            return self.lines.take(role, &heads, place).map(|()| None);
        }
        self.frames.pass(frame);
        match line {
            Line::Idle => self.lines.stack.end(End::Gap),
            Line::CommentedRow => {
                let warning = Error::new(
                    "this comment is skipped, although it would be a whole row without its mark",
                );
                self.lines
                    .say(Statement::Warning(warning.at(frame.place.line)));
            }
            Line::Text => {
                self.lines
                    .take(role::classify(&text, hints), &text, frame.place)?;
                // The goal's grid is on the next lines.
                if self.lines.stack.context.label == Some(Side::Goal)
                    && prose::comment(&text).is_none()
                {
                    self.end_table();
                }
            }
            Line::Row(mut asked) => {
                let is_plannable = self.options.allows_plans() && text.len() == frame.bytes.len();
                let sample = is_plannable
                    .then(|| table.sample(&text, asked.goal != Ok(None)))
                    .flatten();
                asked.has_fields = true;
                self.lines.stack.end(End::Gap);
                self.lines.stack.context.label = None;
                self.lines.whole(asked);
                return Ok(sample);
            }
        }
        Ok(None)
    }

    fn end_table(&mut self) {
        self.table = None;
        self.frames.expect_rows(None);
        self.changes += 1;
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
                self.lines.mood,
                self.changes + self.wrappers.revision(),
            ),
        })
    }

    /// Takes boards that a plan has read from a [`Rest`] up to `end`.
    pub(crate) fn skip(&mut self, run: Run, start: Place, end: Place) {
        self.lines.stack.skip(run.cells.len() / run.shape.cells());
        self.frames.jump(end);
        self.queue.board(Entry::Run(run.into()), start.offset);
        self.queue.reach(end.offset);
    }
}

fn no_header() -> Error {
    Error::fatal("no header found: the first row must name the columns \"board\" and \"moves\"")
}

fn not_an_answer() -> Error {
    Error::new("this is not an object with \"board\" and \"moves\"")
}
