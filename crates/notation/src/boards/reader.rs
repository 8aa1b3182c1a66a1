//! Streams of boards.

use std::io::Read;

use tilebase::{Board, Goal, Labels, Shape};

use crate::boards::grid::Stated;
use crate::boards::stream::Stream;
use crate::boards::{Entry, Purpose};
use crate::{Error, OtherFields, ReadOptions};

/// A run of more cells than this is a batch by itself, which spares copying it.
const LARGE_RUN: usize = 4096;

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
/// [is fatal](Error::is_fatal). Iterating gives the boards alone; a [`Batch`] also has the goal
/// that the input gives them.
///
/// The reader buffers its input. It waits for more while it has a board to give only if that board's
/// goal has begun, or if goals have followed their boards so far.
#[derive(Debug)]
pub struct BoardReader<R> {
    stream: Stream<R>,
    batch: Gathered,
    /// How many boards of the batch have been given out.
    given: usize,
}

#[derive(Debug, Default)]
struct Gathered {
    /// What the boards have in common.
    kind: Option<(Shape, Stated)>,
    labels: Option<Labels>,
    cells: Vec<u8>,
    count: usize,
    /// For each run of boards, its first index, its first line, and the lines that each takes.
    runs: Vec<(usize, u64, u64)>,
    /// For each board, unless none has any.
    others: Vec<Option<OtherFields>>,
}

impl Gathered {
    /// Whether `entry` is good boards that can join these.
    fn accepts(&self, entry: &Entry) -> bool {
        let (shape, goal) = match entry {
            Entry::One(asked) => (asked.board.as_ref().ok().map(Board::shape), &asked.goal),
            Entry::Run(run) => (
                Some(run.shape).filter(|_| run.cells.len() <= LARGE_RUN),
                &run.goal,
            ),
            Entry::Fault(_) => return false,
        };
        let labels = match entry {
            Entry::One(asked) => asked.board.as_ref().ok().and_then(Board::labels),
            _ => None,
        };
        let is_like = |kind: &(Shape, Stated)| Some(kind.0) == shape && kind.1 == *goal;
        self.kind.as_ref().is_some_and(is_like) && self.labels.as_ref() == labels
    }

    /// Adds the boards of `entry`, and gives back any room for cells that this frees.
    fn add(&mut self, entry: Entry) -> Result<Vec<u8>, Error> {
        let mut spare = Vec::new();
        let (shape, goal, line, stride) = match entry {
            Entry::Fault(error) => return Err(error),
            Entry::One(asked) => {
                let board = match asked.board {
                    Ok(board) => board,
                    Err(error) => return Err(error.at(asked.line).beside(asked.others)),
                };
                self.cells.extend_from_slice(board.cells());
                self.labels = board.labels().cloned();
                if asked.others.is_some() {
                    self.others.resize(self.count, None);
                    self.others.push(asked.others);
                }
                (board.shape(), asked.goal, asked.line, 0)
            }
            Entry::Run(mut run) => {
                if self.cells.is_empty() {
                    std::mem::swap(&mut self.cells, &mut run.cells);
                }
                self.cells.append(&mut run.cells);
                (spare, self.labels) = (run.cells, None);
                (run.shape, run.goal, run.line, run.stride)
            }
        };
        self.runs.push((self.count, line, stride));
        (self.count, self.kind) = (self.cells.len() / shape.cells(), Some((shape, goal)));
        Ok(spare)
    }
}

/// One or more valid boards of one shape, one goal and the same labels, back to back.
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
    goal: &'a Stated,
    boards: &'a Gathered,
    first: usize,
}

impl<'a> Batch<'a> {
    /// The shape of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The goal that the input gives these boards, if it gives one.
    ///
    /// # Errors
    ///
    /// If it is bad. The error names the line of the first board.
    pub fn goal(&self) -> Result<Option<&'a Goal>, Error> {
        let place = |error: &Error| error.clone().at(self.line(0)).named(self.name);
        self.goal.as_ref().map(Option::as_ref).map_err(place)
    }

    /// The labels of every board, if they have any.
    pub fn labels(&self) -> Option<&'a Labels> {
        self.boards.labels.as_ref()
    }

    /// The cells of the boards, each board row by row.
    pub fn cells(&self) -> &'a [u8] {
        &self.boards.cells[self.first * self.shape.cells()..]
    }

    /// The boards in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> + use<'a> {
        let (shape, labels) = (self.shape, self.labels());
        let boards = self.cells().chunks_exact(shape.cells());
        boards.map(move |cells| {
            Board::new(shape, cells)
                .expect("a batch holds valid boards")
                .with_labels(labels)
        })
    }

    /// The line, from 1, where the board at `index` starts.
    ///
    /// # Panics
    ///
    /// If the batch has no such board.
    pub fn line(&self, index: usize) -> u64 {
        let (index, runs) = (self.first + index, &self.boards.runs);
        assert!(index < self.boards.count, "the batch has no such board");
        let (first, line, stride) = runs[runs.partition_point(|run| run.0 <= index) - 1];
        line + (index - first) as u64 * stride
    }

    /// The other fields of the row or the object of the board at `index`, under
    /// [`keep_fields`](ReadOptions::keep_fields).
    pub fn other_fields(&self, index: usize) -> Option<&'a OtherFields> {
        self.boards.others.get(self.first + index)?.as_ref()
    }
}

impl<R: Read> BoardReader<R> {
    /// A reader whose errors call the input `name`.
    pub fn new(reader: R, name: &str, options: &ReadOptions) -> BoardReader<R> {
        BoardReader {
            stream: Stream::new(reader, name, options, Purpose::Boards),
            batch: Gathered::default(),
            given: 0,
        }
    }

    /// The next boards, as many as can be had without waiting. Much faster than iterating.
    pub fn next_batch(&mut self) -> Option<Result<Batch<'_>, Error>> {
        self.take_boards(usize::MAX)
    }

    /// Whether the next call may wait for input. That is the time to flush the answers so far.
    pub fn may_wait(&self) -> bool {
        self.given == self.batch.count && self.stream.peek().is_none()
    }

    /// What has been skipped or assumed since the last call, that the user should be told of.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.stream.take_warnings()
    }

    /// A batch of the boards not yet given, of which `most` then count as given.
    fn take_boards(&mut self, most: usize) -> Option<Result<Batch<'_>, Error>> {
        if self.given == self.batch.count
            && let Err(error) = self.gather()
        {
            return Some(Err(error.named(self.stream.name())));
        }
        let first = self.given;
        self.given = self.batch.count.min(first.saturating_add(most));
        let (shape, goal) = self.batch.kind.as_ref()?;
        Some(Ok(Batch {
            name: self.stream.name(),
            shape: *shape,
            goal,
            boards: &self.batch,
            first,
        }))
    }

    /// Fills the batch. It stays empty only at an error or the end.
    fn gather(&mut self) -> Result<(), Error> {
        let batch = &mut self.batch;
        batch.cells.clear();
        batch.runs.clear();
        batch.others.clear();
        (batch.kind, batch.count, self.given) = (None, 0, 0);
        while let Some(entry) = self.stream.next_if(
            |entry| batch.count == 0 || batch.accepts(entry),
            batch.count == 0,
        ) {
            self.stream.recycle(batch.add(entry)?);
        }
        Ok(())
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
