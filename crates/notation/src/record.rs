//! Tables of answers to be graded.

use std::io::Read;
use std::sync::OnceLock;

use tilebase::{Board, Goal};

use crate::reading::{Asked, Moves, Stated};
use crate::resolve::{Entry, Purpose};
use crate::stream::Stream;
use crate::{Error, Field, OtherFields, ReadOptions};

/// A row of a table of answers. One with a bad board still has its other fields.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    board: Result<Board, Error>,
    goal: Stated,
    moves: Result<Moves, Error>,
    others: OtherFields,
    /// The fields of a short row with empty ones after them, once they have been asked for.
    padded: OnceLock<Vec<Field>>,
}

impl Record {
    /// The line where the row starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The board.
    ///
    /// # Errors
    ///
    /// If it is missing or bad.
    pub fn board(&self) -> Result<&Board, Error> {
        self.board.as_ref().map_err(Error::clone)
    }

    /// The goal that the input gives the row, if it gives one.
    ///
    /// # Errors
    ///
    /// If it is bad.
    pub fn goal(&self) -> Result<Option<&Goal>, Error> {
        self.goal.as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    /// The text of the answer, for [`parse_answer`](crate::parse_answer).
    ///
    /// # Errors
    ///
    /// If an object has no such key, or a row has more fields than the header, which may mean that
    /// the answer was cut at a comma.
    pub fn moves(&self) -> Result<&str, Error> {
        match self.moves.as_ref().map_err(Error::clone)? {
            Moves::Field(at) => Ok(self.others.written.get(*at).map_or("", Field::text)),
            Moves::Text(text) => Ok(text),
        }
    }

    /// Every field, in order.
    pub fn fields(&self) -> &[Field] {
        let OtherFields { names, written } = &self.others;
        match &names.all[written.len()..] {
            [] => written,
            rest => self.padded.get_or_init(|| {
                let empty = rest.iter().map(|name| Field::cell(name, String::new()));
                written.iter().cloned().chain(empty).collect()
            }),
        }
    }

    /// The fields other than the board, the goal and the moves, in order.
    pub fn other_fields(&self) -> impl Iterator<Item = &Field> {
        let fields = self.fields();
        self.others.names.others.iter().map(|&at| &fields[at])
    }

    /// The same without the empty fields that a short row lacks, however wide its header is.
    pub fn others(&self) -> &OtherFields {
        &self.others
    }
}

/// Reads CSV, TSV, JSON Lines or a JSON list, with `board`, `moves` and optionally `goal`.
///
/// ```
/// use tilebase_notation::{ReadOptions, RecordReader};
///
/// let text = "Week 3\n\nstudent;board;moves\nAda;312475680;LULU\n";
/// let mut reader = RecordReader::new(text.as_bytes(), "answers.csv", &ReadOptions::default());
/// let record = reader.next().unwrap()?;
/// assert_eq!(record.board()?.to_string(), "3 1 2/4 7 5/6 8 0");
/// assert_eq!(record.moves()?, "LULU");
/// assert_eq!(record.other_fields().next().unwrap().text(), "Ada");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// Each row is one item: a [`Record`], or an error if it cannot be cut into fields. Nothing follows
/// an error that [is fatal](Error::is_fatal).
#[derive(Debug)]
pub struct RecordReader<R> {
    stream: Stream<R>,
}

impl<R: Read> RecordReader<R> {
    /// A reader whose errors call the input `name`.
    pub fn new(reader: R, name: &str, options: &ReadOptions) -> RecordReader<R> {
        let stream = Stream::new(reader, name, options, Purpose::Answers);
        RecordReader { stream }
    }

    /// Whether the next call may wait for input. That is the time to flush the answers so far.
    pub fn may_wait(&self) -> bool {
        self.stream.peek().is_none()
    }

    /// What has been skipped or assumed since the last call, that the user should be told of.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.stream.take_warnings()
    }

    fn record(&self, asked: Asked) -> Result<Record, Error> {
        let line = asked.line;
        let place = |error: Error| error.at(line).named(self.stream.name());
        let (Some(moves), Some(others)) = (asked.moves, asked.others) else {
            return Err(place(
                asked
                    .board
                    .err()
                    .unwrap_or_else(|| Error::new("this is no row of answers")),
            ));
        };
        Ok(Record {
            line,
            board: asked.board.map_err(place),
            goal: asked.goal.map_err(place),
            moves: moves.map_err(place),
            others,
            padded: OnceLock::new(),
        })
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        Some(match self.stream.next_if(|_| true, true)? {
            Entry::One(asked) => self.record(asked),
            Entry::Fault(error) => Err(error.named(self.stream.name())),
            Entry::Run(_) => unreachable!("no plan reads rows whose fields are kept"),
        })
    }
}
