//! Tables of answers to be graded.

use std::io::Read;

use tilebase::{Board, Goal};

use crate::boards::grid::{Asked, Moves};
use crate::boards::stream::Stream;
use crate::boards::{Entry, Purpose};
use crate::{Error, OtherFields, ReadOptions};

/// A row of a table of answers. One with a bad board still has its other fields.
#[derive(Clone, Debug)]
pub struct Submission {
    asked: Box<Asked>,
}

impl Submission {
    /// The line where the row starts, from 1.
    pub fn line(&self) -> u64 {
        self.asked.line
    }

    /// The board.
    ///
    /// # Errors
    ///
    /// If it is missing or bad.
    pub fn board(&self) -> Result<&Board, Error> {
        self.asked.board.as_ref().map_err(Error::clone)
    }

    /// The goal that the input gives the row, if it gives one.
    ///
    /// # Errors
    ///
    /// If it is bad.
    pub fn goal(&self) -> Result<Option<&Goal>, Error> {
        self.asked
            .goal
            .as_ref()
            .map(Option::as_ref)
            .map_err(Error::clone)
    }

    /// The text of the answer, for [`read_answer`](crate::read_answer). It is `None` for
    /// JSON's `null`, which is no reply.
    ///
    /// # Errors
    ///
    /// If an object has no such key, or a row has more fields than the header, which may mean that
    /// the answer was cut at a comma.
    pub fn moves(&self) -> Result<Option<&str>, Error> {
        let moves = self.asked.moves.as_ref().expect("a record has its moves");
        match moves.as_ref().map_err(Error::clone)? {
            Moves::Field(at) => Ok(Some(self.others().written(*at).unwrap_or(""))),
            Moves::Text(text) => Ok(Some(text)),
            Moves::Null => Ok(None),
        }
    }

    /// The fields other than the board, the goal and the moves.
    pub fn others(&self) -> &OtherFields {
        self.asked.others.as_ref().expect("a record has its fields")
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
/// assert_eq!(record.moves()?, Some("LULU"));
/// assert!(record.others().texts().eq(["Ada"]));
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// The answer is in the field that [`ReadOptions::moves_field`] names, or else in the one that
/// is named like an answer, or else in the one field that holds moves.
///
/// A form's export has several questions in a row, with each board in its column's header or in a
/// column before it. Each answer is then an item, whose last other field is its `question`.
///
/// Otherwise each row is one item: a [`Submission`], or an error if it cannot be cut into fields. Nothing follows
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

    fn record(&self, mut asked: Box<Asked>) -> Result<Submission, Error> {
        let (line, moves) = (asked.line, asked.moves.as_mut());
        let moves = moves.and_then(|moves| moves.as_mut().err());
        for error in [asked.board.as_mut().err(), asked.goal.as_mut().err(), moves]
            .into_iter()
            .flatten()
        {
            *error = error.clone().at(line).named(self.stream.name());
        }
        match (&asked.board, &asked.others) {
            (Err(error), None) => Err(error.clone()),
            (Ok(_), None) => Err(Error::new("this row has a board but no answer")
                .at(line)
                .named(self.stream.name())),
            _ => Ok(Submission { asked }),
        }
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Submission, Error>;

    fn next(&mut self) -> Option<Result<Submission, Error>> {
        Some(match self.stream.next_if(|_| true, true)? {
            Entry::One(asked) => self.record(asked),
            Entry::Fault(error) => Err(error.named(self.stream.name())),
            Entry::Run(_) => unreachable!("no plan reads rows whose fields are kept"),
        })
    }
}
