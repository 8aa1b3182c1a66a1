//! Streams of boards.

use std::io::Read;

use tilebase::{Board, Goal, Shape};

use crate::grid::Found;
use crate::layout::Layout;
use crate::own_goal::OwnGoal;
use crate::parser::{Origin, Parser};
use crate::source::SLACK;
use crate::split::{Next, Piece, Splitter};
use crate::{Error, ReadOptions};

/// Reads any number of boards, in any form, in constant memory.
///
/// ```
/// use tilebase_notation::{BoardReader, ReadOptions};
///
/// let text = "id,board\n1,312475680\n2,\"[[1, 2], [3, 0]]\"\n";
/// let reader = BoardReader::new(text.as_bytes(), "boards.csv", &ReadOptions::default());
/// let boards = reader.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[1].to_string(), "1 2/3 0");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// A bad board is one error, and reading resumes after it. Nothing follows an error that
/// [is fatal](Error::is_fatal). The reader buffers its input, and never waits for more of it while
/// it has a board to give. Iterating gives the boards alone; a [`Batch`] also has their goal.
#[derive(Debug)]
pub struct BoardReader<R> {
    name: Box<str>,
    options: ReadOptions,
    splitter: Splitter<R>,
    parser: Parser,
    /// The last line and its board, if lines like it may follow.
    model: Option<(String, Board)>,
    layout: Option<Layout>,
    batch: Boards,
    /// How many boards of the batch have been given out.
    given: usize,
    found_any: bool,
    ended: bool,
}

#[derive(Debug, Default)]
struct Boards {
    /// What the boards have in common.
    kind: Option<(Shape, OwnGoal)>,
    cells: Vec<u8>,
    count: usize,
    /// The first index and line of each run of boards on consecutive lines.
    runs: Vec<(usize, u64)>,
}

impl Boards {
    fn accepts(&self, shape: Shape, goal: &OwnGoal) -> bool {
        (self.kind.as_ref()).is_none_or(|kind| kind.0 == shape && kind.1 == *goal)
    }

    /// Notes a run whose cells have just been appended.
    fn add_run(&mut self, shape: Shape, goal: OwnGoal, count: usize, line: u64) {
        self.kind = Some((shape, goal));
        self.runs.push((self.count, line));
        self.count += count;
    }
}

/// One or more valid boards of one shape and one goal, back to back.
///
/// ```
/// use tilebase_notation::{BoardReader, ReadOptions};
///
/// let mut reader = BoardReader::new(&b"12/30\n\n10/32\n"[..], "-", &ReadOptions::default());
/// let batch = reader.next_batch().unwrap()?;
/// assert_eq!(batch.cells(), [1, 2, 3, 0, 1, 0, 3, 2]);
/// assert_eq!(batch.line(1), 3);
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    name: &'a str,
    shape: Shape,
    goal: &'a OwnGoal,
    boards: &'a Boards,
    first: usize,
}

impl<'a> Batch<'a> {
    /// The shape of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The goal in the boards' own `goal` column or key, unless there is none or it is empty.
    ///
    /// # Errors
    ///
    /// If it is bad. The error names the line of the first board.
    pub fn goal(&self) -> Result<Option<&'a Goal>, Error> {
        let place = |error: &Error| error.clone().at(self.line(0)).named(self.name);
        self.goal.as_ref().map(Option::as_ref).map_err(place)
    }

    /// The cells of the boards, each board row by row.
    pub fn cells(&self) -> &'a [u8] {
        &self.boards.cells[self.first * self.shape.cells()..]
    }

    /// The boards in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> + use<'a> {
        let shape = self.shape;
        let boards = self.cells().chunks_exact(shape.cells());
        boards.map(move |cells| Board::new(shape, cells).expect("a batch holds valid boards"))
    }

    /// The line, from 1, where the board at `index` starts.
    ///
    /// # Panics
    ///
    /// If the batch has no such board.
    pub fn line(&self, index: usize) -> u64 {
        let (index, runs) = (self.first + index, &self.boards.runs);
        assert!(index < self.boards.count, "the batch has no such board");
        let (first, line) = runs[runs.partition_point(|run| run.0 <= index) - 1];
        line + (index - first) as u64
    }
}

impl<R: Read> BoardReader<R> {
    /// A reader whose errors call the input `name`.
    pub fn new(reader: R, name: &str, options: &ReadOptions) -> BoardReader<R> {
        BoardReader::with_origin(reader, name, options, Origin::Stream)
    }

    pub(crate) fn with_origin(
        reader: R,
        name: &str,
        options: &ReadOptions,
        origin: Origin,
    ) -> BoardReader<R> {
        BoardReader {
            name: name.into(),
            options: options.clone(),
            splitter: Splitter::new(reader),
            parser: Parser::new(options, origin),
            model: None,
            layout: None,
            batch: Boards::default(),
            given: 0,
            found_any: false,
            ended: false,
        }
    }

    /// The next boards, as many as can be had without waiting. Much faster than iterating.
    pub fn next_batch(&mut self) -> Option<Result<Batch<'_>, Error>> {
        self.take_boards(usize::MAX)
    }

    /// A batch of the boards not yet given, of which `most` then count as given.
    fn take_boards(&mut self, most: usize) -> Option<Result<Batch<'_>, Error>> {
        if self.given == self.batch.count
            && let Err(error) = self.gather()
        {
            return Some(Err(error.named(&self.name)));
        }
        let first = self.given;
        self.given = self.batch.count.min(first.saturating_add(most));
        let (shape, goal) = self.batch.kind.as_ref()?;
        Some(Ok(Batch {
            name: &self.name,
            shape: *shape,
            goal,
            boards: &self.batch,
            first,
        }))
    }

    /// Fills the batch. It stays empty only at an error or the end.
    fn gather(&mut self) -> Result<(), Error> {
        self.batch.cells.clear();
        self.batch.runs.clear();
        (self.batch.kind, self.batch.count, self.given) = (None, 0, 0);
        loop {
            let found = &mut self.parser.grids.found;
            while let Some(next) = found.front() {
                self.found_any = true;
                let fits = next
                    .as_ref()
                    .is_ok_and(|next| self.batch.accepts(next.board.shape(), &next.goal));
                if !fits && self.batch.count > 0 {
                    return Ok(());
                }
                if let Some(Found { board, line, goal }) = found.pop_front().transpose()? {
                    self.batch.cells.extend_from_slice(board.cells());
                    self.batch.add_run(board.shape(), goal, 1, line);
                }
            }
            if self.ended {
                return Ok(());
            }
            self.read_like_model();
            let outcome = match self.splitter.next() {
                Ok(Next::Piece(piece)) => self.parse(piece),
                Ok(Next::Hungry) if self.batch.count > 0 => return Ok(()),
                Ok(Next::Hungry) => self.splitter.fill(),
                Ok(Next::End) => self.end(),
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                // Rows that were waiting may be half a board, so they get no answer.
                self.ended = true;
                self.parser.grids.found.push_back(Err(error));
            }
        }
    }

    fn parse(&mut self, piece: Piece) -> Result<(), Error> {
        let was_idle = self.parser.grids.is_idle();
        if self.parser.push(&piece)?
            && was_idle
            && let Some(Ok(Found { board, .. })) = self.parser.grids.found.back()
        {
            self.model = Some((piece.text, board.clone()));
        }
        if let Some(delimiter) = self.parser.delimiter() {
            self.splitter.expect_rows(delimiter);
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        self.ended = true;
        self.parser.grids.end_input();
        match self.found_any || !self.parser.grids.found.is_empty() {
            true => Ok(()),
            false => Err(self.parser.nothing_found()),
        }
    }

    fn read_like_model(&mut self) {
        let Some((text, line)) = self
            .splitter
            .lines()
            .filter(|_| self.parser.grids.is_idle())
        else {
            return;
        };
        if let Some((model, board)) = self.model.take() {
            let next = &text[..text.len() - SLACK];
            self.layout = Layout::learn(&model, next, &board, &self.options).or(self.layout.take());
        }
        let Some(layout) = self
            .layout
            .as_ref()
            .filter(|layout| self.batch.accepts(layout.shape(), &Ok(None)))
        else {
            return;
        };
        let count = layout.read(text, &mut self.batch.cells);
        if count > 0 {
            self.batch.add_run(layout.shape(), Ok(None), count, line);
            self.splitter.skip(count * layout.length(), count);
            self.parser.grids.add_boards(count);
        }
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Result<Board, Error>> {
        self.take_boards(1)?
            .map(|batch| batch.boards().next())
            .transpose()
    }
}
