//! Holds rows until a rule takes them, and keeps the context up to date.

use tilebase::{Board, Goal, Shape};

use super::numbers::Numbers;
use super::row::Row;
use super::rules;
use super::shape::{Hints, SURE_CELLS};
use super::statement::{Asked, Freedom, Label, Side, Statement};
use super::view::{Context, End, Form, Meaning, Ruling, View};
use crate::Error;
use crate::boards::lex::Place;

/// How a board was laid out.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Grid(Shape),
    /// Four tiles on a line with no mark between their rows, as in `Nodes expanded: 1023`.
    Four,
    /// A line of so many numbers that count up, as those of a grid's columns do.
    Count(usize),
    Other,
}

impl Layout {
    /// Whether beside `other` it may be no board.
    fn is_stray_beside(self, other: Layout) -> bool {
        match (self, other) {
            (Layout::Four, Layout::Grid(shape)) => shape.cells() > 4,
            (Layout::Count(width), Layout::Grid(shape)) => width == shape.cols(),
            _ => false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Stack {
    rows: Vec<Row>,
    pub(crate) context: Context,
    numbers: Numbers,
    /// The shape of the last board, unless goals come before their boards.
    last_shape: Option<Shape>,
    /// That of the last board.
    layout: Layout,
    /// Whether the last row was a whole board, good or bad.
    pub(crate) ends_in_whole_line: bool,
    /// What has been read, in the order of the input.
    pub(crate) statements: Vec<Statement>,
}

impl Stack {
    pub(crate) fn new(hints: Hints, pairs: bool) -> Stack {
        Stack {
            rows: Vec::new(),
            context: Context {
                hints,
                pairs,
                ..Context::default()
            },
            numbers: Numbers::default(),
            last_shape: None,
            layout: Layout::Other,
            ends_in_whole_line: false,
            statements: Vec::new(),
        }
    }

    /// Whether no board has come, and none has begun.
    pub(crate) fn is_unused(&self) -> bool {
        let is_preamble = |row: &Row| row.is_optional || row.lone().is_some();
        self.numbers.boards == self.numbers.goals && self.rows.iter().all(is_preamble)
    }

    pub(crate) fn awaits_goal(&self) -> bool {
        self.context.label == Some(Side::Goal)
    }

    pub(crate) fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether the rows that wait are a tile a line, so that a lone mark is their blank.
    pub(crate) fn is_in_column(&self) -> bool {
        match &self.rows[..] {
            [] => self.context.declared.is_some(),
            rows => rows.iter().all(|row| row.lone_tile().is_some()),
        }
    }

    /// Where the rows that wait start, or else `next`. There is no place if one may be a caption.
    pub(crate) fn rest(&self, next: Place) -> Option<Place> {
        let are_plain = self.rows.iter().all(|row| !row.is_optional);
        are_plain.then(|| self.rows.first().map_or(next, |row| row.place))
    }

    /// Forgets the rows that wait, as so many boards from there on were read by other means.
    pub(crate) fn skip(&mut self, boards: usize) {
        self.rows.clear();
        self.numbers.boards += boards as u64;
    }

    pub(crate) fn push(&mut self, row: Row) {
        self.ends_in_whole_line = false;
        self.rows.push(row);
        self.settle(End::Open);
    }

    /// An empty line, or anything else that is no row, ends the board before it.
    pub(crate) fn end(&mut self, end: End) {
        self.settle(end);
        if end == End::Input {
            let errors = self.numbers.finish(&mut self.context);
            self.statements.extend(errors.map(Statement::Fault));
        }
    }

    pub(crate) fn declare(&mut self, shape: Shape) {
        self.context.declared = Some(shape);
        self.context.hints.goal_shape = Some(shape);
    }

    /// Takes a label for the next board. Several rows of one grid may have the same.
    pub(crate) fn label(&mut self, side: Side) {
        if self.context.label != Some(side) || self.rows.iter().any(|row| row.width() >= SURE_CELLS)
        {
            self.end(End::Gap);
        }
        (self.context.label, self.context.beside) = (Some(side), None);
        if side == Side::Goal {
            self.await_goal();
        }
    }

    fn await_goal(&mut self) {
        self.context.awaited = self.last_shape;
        self.context.hints = self.context.hints.like(self.last_shape);
    }

    /// Takes a board that is whole by itself.
    pub(crate) fn whole(&mut self, asked: Box<Asked>) {
        self.end(End::Gap);
        self.emit(asked);
    }

    /// Takes a row of a table, which no label applies to.
    pub(crate) fn record(&mut self, asked: Box<Asked>) {
        self.forget_labels();
        self.emit(asked);
    }

    /// Ends what came before a table or its row.
    pub(crate) fn forget_labels(&mut self) {
        self.end(End::Gap);
        (self.context.label, self.context.beside) = (None, None);
    }

    /// Takes a goal that is whole by itself.
    pub(crate) fn goal(&mut self, statement: Statement) {
        self.end(End::Gap);
        self.emit_goal(statement);
    }

    fn settle(&mut self, end: End) {
        while let Some(first) = self.rows.first() {
            let line = first.place.line;
            let view = View {
                rows: &self.rows,
                end,
                context: &self.context,
            };
            let Ruling::Take(count, meaning) = rules::read(&view) else {
                return;
            };
            match meaning {
                Meaning::Caption => self.caption(),
                Meaning::ColumnNumbers => {}
                Meaning::Number(number) => {
                    // A larger number may be a size, which a start and its goal would both have.
                    if number <= 2 {
                        self.statements.push(Statement::Label(Label::of(""), line));
                    }
                    let error = self.numbers.take(&mut self.context, number, line);
                    self.statements.extend(error.map(Statement::Fault));
                }
                Meaning::Size(shape) => self.declare(shape),
                Meaning::Board(board, form) => self.board(board, form, count),
                Meaning::Goal(goal) => self.emit_goal(Statement::Goal(goal, line)),
                Meaning::Pair(start, goal) => {
                    self.emit(Asked::new((Ok(start), Ok(Some(Goal::Board(goal)))), line));
                }
            }
            self.rows.drain(..count);
        }
    }

    /// Words part a label from the next board, unless they are a remark in parentheses.
    fn caption(&mut self) {
        let row = &self.rows[0];
        if !row.text.trim_start().starts_with('(') && self.context.label.take() == Some(Side::Goal)
        {
            self.statements.push(Statement::Mention(row.place.line - 1));
            self.context.awaited = None;
        }
    }

    /// Takes the board in the first `height` rows.
    fn board(&mut self, board: Result<Board, Error>, form: Form, height: usize) {
        let board = self.unless_beside_grid(board, height);
        let top = &self.rows[0];
        let (line, width) = (top.place.line, top.width());
        let is_grid = height > 1 || top.text.trim().contains('\n');
        let (before, is_line) = (
            self.context,
            matches!(form, Form::Line | Form::NumberedLine),
        );
        if board.is_ok() && before.label != Some(Side::Goal) {
            self.context
                .numbered
                .get_or_insert(form == Form::NumberedLine);
            if is_line {
                self.context.flat_widths.add(Some(width as u64));
            }
        }
        // Some orders of two tiles are a size, and some of a long row are a board by themselves.
        let is_plain_row = (3..SURE_CELLS).contains(&width)
            && before
                .hints
                .goal_shape
                .is_none_or(|shape| shape.cells() != width);
        self.ends_in_whole_line = is_line;
        self.context.beside = None;
        let mut asked = Asked::new((board, Ok(None)), line);
        asked.is_grid = is_grid;
        asked.freedom =
            (form == Form::Line || (form == Form::Grid && is_plain_row)).then_some(Freedom::Tiles);
        self.emit(asked);
    }

    /// Refuses a line beside a grid if it may be a board only by chance.
    fn unless_beside_grid(
        &mut self,
        board: Result<Board, Error>,
        height: usize,
    ) -> Result<Board, Error> {
        let top = &self.rows[0];
        let layout = match board.as_ref().map(Board::shape) {
            Ok(shape) if height > 1 => Layout::Grid(shape),
            Ok(shape) if shape.cells() == 4 && !top.is_marked() => Layout::Four,
            _ if height == 1 && top.counts_up() => Layout::Count(top.width()),
            _ => Layout::Other,
        };
        let above = std::mem::replace(&mut self.layout, layout);
        let numbers = match () {
            _ if layout.is_stray_beside(above) => "the numbers under the grid",
            _ if above.is_stray_beside(layout) => "the numbers above this grid",
            _ => return board,
        };
        Err(Error::new(format_args!(
            "{numbers} might not be a board: remove them, or write the board with / between its rows"
        )))
    }

    fn emit(&mut self, mut asked: Box<Asked>) {
        let error = self
            .numbers
            .settle(&mut self.context, asked.board.as_ref().ok());
        self.statements.extend(error.map(Statement::Fault));
        let ends_pair = self.context.pairs && self.context.awaited.is_some();
        (self.context.declared, self.context.awaited) = (None, None);
        self.numbers.boards += 1;
        let label = self.context.label.take();
        self.numbers.goals +=
            u64::from(label == Some(Side::Goal) || (ends_pair && label.is_none()));
        if label == Some(Side::Goal) {
            return self.emit_goal(Statement::Goal(asked.board.map(Goal::Board), asked.line));
        }
        // Under a goal that came first, the next goal may be for boards of another shape.
        let may_be_followed =
            self.last_shape.is_some() || self.numbers.goals == 0 || self.context.pairs;
        self.last_shape = asked
            .board
            .as_ref()
            .ok()
            .map(Board::shape)
            .filter(|_| may_be_followed);
        if self.context.pairs && asked.goal == Ok(None) && (!ends_pair || label.is_some()) {
            self.await_goal();
        }
        asked.is_start = label.is_some();
        self.statements.push(Statement::Board(asked));
    }

    fn emit_goal(&mut self, statement: Statement) {
        if let Statement::Goal(Ok(goal), _) | Statement::LeadingGoal(Ok(goal), _) = &statement {
            self.context.hints = self.context.hints.like(goal.shape());
        }
        (self.context.label, self.context.awaited) = (None, None);
        self.statements.push(statement);
    }
}
