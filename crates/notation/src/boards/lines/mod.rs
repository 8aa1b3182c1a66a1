//! Text that is no table and no object: boards, their labels, and the words around them.

pub(crate) mod captions;
mod labelled;
pub(crate) mod recovery;
mod words;

use tilebase::{Board, ErrorKind, Remedy};

use crate::boards::classify::{self, Content, Role, prose};
use crate::boards::grid::labelled::LabelRows;
use crate::boards::grid::{
    Asked, End, Freedom, Hints, Row, Side, Stack, Statement, partial_tokens, read_line, read_tokens,
};
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::lex::tokens::{is_blank_word, tokenize};
use crate::boards::lex::{Frame, Frames, Kind, Place};
use crate::boards::lines::captions::Captions;
use crate::text::{to_text, trim};
use crate::{Error, ReadOptions};

/// Where the text comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A file or a stream, which may be a table and may number its lines.
    Stream,
    /// An argument, a string or a table's cell, which has captions only if it has several lines.
    Value { has_lines: bool },
}

impl Origin {
    pub(crate) fn of_value(text: &str) -> Origin {
        let has_lines = text.trim().contains(['\n', '\r']);
        Origin::Value { has_lines }
    }
}

/// What the line above was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Above {
    #[default]
    Other,
    Caption,
    /// A board on one line, under a caption.
    Captioned,
    /// A board on one line, as in a plain list of them.
    Listed,
}

/// What earlier words say about the next line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Preceding {
    above: Above,
    has_caption: bool,
    has_start: bool,
    /// Whether the last label was in a comment, and whether any named a goal.
    is_label_commented: bool,
    has_goal: bool,
    /// Whether the rows that wait were in comments.
    in_comment: bool,
    /// The line of a label that announces what is not read.
    positions: Option<u64>,
    goals: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Lines {
    pub(crate) stack: Stack,
    pub(crate) preceding: Preceding,
    may_skip: bool,
    strict_rows: bool,
    pub(crate) captions: Captions,
    skipped_bytes: usize,
    label_line: u64,
    /// The rows so far of a grid in labels, and the line of the first.
    labelled: Option<(LabelRows, u64)>,
    has_labelled_pair: bool,
    /// Whether a line that may have been part of such a grid has gone by as a caption.
    has_passed_blank: bool,
    /// A start in labels and its line, while it waits for the goal that tells how to read it.
    labelled_start: Option<(String, u64)>,
}

pub(crate) fn unclosed() -> Error {
    Error::of(
        ErrorKind::CutShort,
        "a bracket or a quote is never closed: is the text cut short?",
    )
}

fn several_goals() -> Error {
    Error::fatal("a separate list of goals is not supported").advising(Remedy::ReadPairs)
}

impl Lines {
    pub(crate) fn new(options: &ReadOptions, origin: Origin) -> Lines {
        let mut stack = Stack::new(options.hints, options.pairs);
        stack.context.numbered = (origin != Origin::Stream).then_some(false);
        Lines {
            stack,
            preceding: Preceding::default(),
            may_skip: options.header != Some(false) && origin != Origin::Value { has_lines: false },
            strict_rows: options.strict_rows,
            captions: Captions::default(),
            skipped_bytes: 0,
            label_line: 0,
            labelled: None,
            has_labelled_pair: false,
            has_passed_blank: false,
            labelled_start: None,
        }
    }

    pub(crate) fn hints(&self) -> Hints {
        self.stack.context.hints
    }

    pub(crate) fn say(&mut self, statement: Statement) {
        self.stack.statements.push(statement);
    }

    /// Takes a board that is whole by itself, or the error in its place.
    pub(crate) fn whole(&mut self, asked: Box<Asked>) {
        self.skipped_bytes = 0;
        self.stack.whole(asked);
    }

    pub(crate) fn bad(&mut self, error: Error, line: u64) {
        self.whole(Asked::new((Err(error), Ok(None)), line));
    }

    /// Ends the input. A label with nothing under it shows a file cut short, or labels that stand
    /// below their boards.
    pub(crate) fn finish(&mut self) {
        self.refuse_lone_start();
        self.end_labelled_rows();
        self.stack.end(End::Input);
        if self.stack.context.label.is_some()
            && self.preceding.has_goal
            && !self.preceding.is_label_commented
        {
            let cause = "no board follows this label: put each label above or before its board";
            let error = Error::new(cause).at(self.label_line);
            match self.stack.awaits_goal() {
                true => self.say(Statement::Goal(Err(error), self.label_line)),
                false => self.say(Statement::Fault(error)),
            }
        }
    }

    /// Reads a frame and moves past it. The error is fatal.
    pub(crate) fn frame(&mut self, frame: &Frame<'_>, frames: &mut Frames) -> Result<(), Error> {
        let (text, line) = (to_text(frame.bytes), frame.place.line);
        match frame.kind {
            Kind::OpenLine => return Ok(()),
            Kind::Line => {
                let role = classify::classify(&text, self.hints());
                return self.line(role, &text, frame, frames);
            }
            Kind::Item => {
                let mut asked = Asked::new((read_line(&text, self.hints()), Ok(None)), line);
                asked.freedom = Some(Freedom::Tiles);
                self.whole(asked);
            }
            Kind::Head | Kind::Tail(_) => self.wrapper(&text, frame)?,
            Kind::Broken | Kind::Open => {
                let next = recovery::next_row(frame.bytes, frame.is_last());
                if let Some(error) = frame.past_limit().filter(|_| next.is_none()) {
                    return Err(error);
                }
                self.bad(unclosed(), line);
                if let Some(next) = next {
                    frames.cut(frame, next);
                    return Ok(());
                }
            }
        }
        frames.pass(frame);
        Ok(())
    }

    /// The text around a list of boards is skipped, so it must hold none.
    fn wrapper(&mut self, text: &str, frame: &Frame<'_>) -> Result<(), Error> {
        let label = text.trim_end_matches(['[', '(', '{', ' ']);
        let is_goal = matches!(
            classify::labelled(label, self.hints()),
            Role::Goals | Role::Text(Some(Side::Goal), Content::Note)
        );
        let is_under_goal =
            self.preceding.goals.is_some() || (self.stack.awaits_goal() && !self.stack.has_rows());
        if frame.kind == Kind::Head && (is_goal || is_under_goal) {
            return Err(several_goals());
        } else if could_be_board(text) {
            self.bad(
                Error::new("there are tiles outside the list of boards: put them in it"),
                frame.place.line,
            );
        }
        Ok(())
    }

    /// Reads a line in its role, and moves past it. The error is fatal.
    pub(crate) fn line(
        &mut self,
        role: Role,
        text: &str,
        frame: &Frame<'_>,
        frames: &mut Frames,
    ) -> Result<(), Error> {
        if !matches!(role, Role::Pair(Ok(_), _)) && self.labelled_line(text, frame.place.line) {
            frames.pass(frame);
            return Ok(());
        } else if let Role::Text(_, Content::Tiles(row)) = &role
            && let Some(next) = self.swallowed_row(row, frame)
        {
            self.bad(unclosed(), frame.place.line);
            frames.cut(frame, next);
            return Ok(());
        }
        frames.pass(frame);
        self.take(role, text, frame.place)
    }

    /// A stray bracket further down may close an open one. Where the first board between them is.
    fn swallowed_row(&self, row: &Row, frame: &Frame<'_>) -> Option<usize> {
        let hints = self.hints();
        let is_board = |line: &[u8]| {
            read_tokens(&[&tokenize(&to_text(line))], hints)
                .is_ok_and(|figure| figure.is_sure(hints))
        };
        let (next, _) = recovery::lines(frame.bytes)
            .skip(1)
            .find(|line| is_board(line.1))?;
        let has_tiles_before = frame.bytes[..next].iter().any(u8::is_ascii_digit);
        (has_tiles_before && read_tokens(&[&row.tokens], hints).is_err()).then_some(next)
    }

    pub(crate) fn take(&mut self, role: Role, text: &str, place: Place) -> Result<(), Error> {
        if !matches!(role, Role::Comment) && std::mem::take(&mut self.preceding.in_comment) {
            self.stack.end(End::Gap);
        }
        let above = self.preceding.above;
        let context = &self.stack.context;
        let may_be_goal = context.is_goal_due() || context.beside.is_some();
        match role {
            // Skipping `? ? ?` would cut a goal short, or make one of the next board.
            Role::Border | Role::Text(None, _) if may_be_goal && partial_tokens(text).is_some() => {
                self.row(Row::new(text.into()), place);
            }
            // `_` or `x` by itself is the blank of a board that is a tile a line.
            Role::Border | Role::Text(None, Content::Caption(_))
                if self.stack.is_in_column()
                    && (trim(text).chars().count() == 1 || is_blank_word(trim(text))) =>
            {
                self.row(Row::new(text.into()), place);
            }
            Role::Border => {}
            Role::Comment => self.comment(text, place)?,
            Role::Empty => {
                self.stack.end(End::Gap);
                self.preceding.above = Above::Other;
            }
            Role::Heading(goal) => self.stack.goal(Statement::LeadingGoal(goal, place.line)),
            Role::Heads(left, row) => {
                self.stack.forget_labels();
                self.stack.context.beside = Some(left);
                self.note_words(text, place)?;
                self.say(Statement::Mention(place.line));
                row.into_iter().for_each(|row| self.row(row, place));
            }
            Role::Pair(board, goal) => {
                self.refuse_unread(text, place)?;
                self.stack.label(Side::Start);
                self.whole(Asked::new((board, goal), place.line));
            }
            Role::Goals if could_be_board(text) => return Err(several_goals()),
            Role::Goals => {
                self.stack.end(End::Gap);
                self.preceding.goals =
                    Some(place.line).filter(|_| trim(text).ends_with([':', '=']));
            }
            Role::LateLabel(board) => {
                match self.preceding.has_start {
                    true => self.stack.label(Side::Goal),
                    false => self.say(Statement::Mention(place.line)),
                }
                self.board_on_line(board, place, above);
            }
            Role::Text(side, content) => self.text(side, content, text, place)?,
        }
        Ok(())
    }

    fn text(
        &mut self,
        side: Option<Side>,
        content: Content,
        text: &str,
        place: Place,
    ) -> Result<(), Error> {
        let above = self.preceding.above;
        if let Some(side) = side {
            self.preceding.has_start |= side == Side::Start;
            self.preceding.has_goal |= side == Side::Goal;
            (self.preceding.is_label_commented, self.label_line) = (false, place.line);
            self.stack.label(side);
        }
        match &content {
            Content::Note | Content::Size(_, None) | Content::Caption(_) => {}
            _ => self.refuse_unread(text, place)?,
        }
        match &content {
            // A label has been taken out of the row.
            Content::Tiles(row) if row.text != text => self.label(text, place),
            Content::Whole(_) if stretches(text).len() > 1 => self.label(text, place),
            _ => {}
        }
        match content {
            Content::Note => {
                self.stack.end(End::Gap);
                self.note_words(text, place)?;
            }
            Content::Size(shape, row) => {
                self.stack.end(End::Gap);
                self.stack.declare(shape);
                row.into_iter().for_each(|row| self.row(row, place));
            }
            Content::Name(goal) => self.stack.goal(Statement::Goal(Ok(goal), place.line)),
            Content::Whole(board) => self.board_on_line(board, place, above),
            Content::Tiles(row) => self.row(row, place),
            Content::Caption(_) if !self.may_skip => self.row(Row::new(text.into()), place),
            Content::Caption(_) if self.is_spoilt_row(text) => {
                self.row(Row::new(text.into()), place)
            }
            Content::Caption(row) => self.caption(row, text, place)?,
        }
        Ok(())
    }

    /// Refuses tiles under a label that says they are not what is read.
    fn refuse_unread(&mut self, text: &str, place: Place) -> Result<(), Error> {
        if let Some(line) = self.preceding.goals {
            return Err(several_goals().at(line));
        }
        let own = prose::announces_positions(text).then_some(place.line);
        let is_flat =
            || could_be_board(text) && !text.contains(['/', ';']) && text.matches('[').count() < 2;
        match self.preceding.positions.take().or(own) {
            Some(line) if !self.hints().positions && is_flat() => Err(Error::fatal(
                "this label suggests that the numbers give the cell of each tile, and not the tile in each cell",
            )
            .advising(Remedy::ReadPositions)
            .at(line)),
            _ => Ok(()),
        }
    }

    fn board_on_line(&mut self, board: Result<Board, Error>, place: Place, above: Above) {
        self.whole(Asked::new((board, Ok(None)), place.line));
        self.preceding.above = if above == Above::Caption {
            Above::Captioned
        } else {
            Above::Listed
        };
    }

    fn row(&mut self, mut row: Row, place: Place) {
        (row.place, self.skipped_bytes) = (place, 0);
        self.stack.push(row);
        self.preceding.above = match (self.stack.ends_in_whole_line, self.preceding.above) {
            (false, _) => Above::Other,
            (true, Above::Caption) => Above::Captioned,
            (true, _) => Above::Listed,
        };
    }
}
