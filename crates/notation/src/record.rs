//! Tables of answers to be graded.

use std::borrow::Cow;
use std::io::Read;

use tilebase::{Board, Goal};

use crate::own_goal::{GOAL_NAMES, OwnGoal, read_with_goal};
use crate::scan::{MAX_TEXT, too_long};
use crate::split::{Kind, Next, Piece, Splitter};
use crate::table::{Table, find_name};
use crate::{Error, ReadOptions, object, parse_board, prose};

const MOVES_NAMES: [&str; 5] = ["moves", "answer", "solution", "path", "actions"];

/// A column of a [`Record`], or a member of its JSON object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: String,
    text: String,
    json: Option<String>,
}

impl Field {
    pub(crate) fn from_json(name: String, json: String) -> Field {
        let text = serde_json::from_str::<Option<String>>(&json);
        Field {
            name,
            text: text.map_or_else(|_| json.clone(), Option::unwrap_or_default),
            json: Some(json),
        }
    }

    /// The name, as the header or the key has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as text: a cell or a string as it is, nothing for `null`, any other value in JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value as JSON on one line. A JSON value keeps its type and digits; a cell is a string.
    pub fn json(&self) -> Cow<'_, str> {
        match &self.json {
            Some(json) => json.into(),
            None => serde_json::Value::from(&*self.text).to_string().into(),
        }
    }
}

/// A row of a table of answers. One with a bad board still has its other fields.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    fields: Vec<Field>,
    /// The positions of the fields that hold the board, the goal and the moves.
    read: Vec<usize>,
    board: Result<Board, Error>,
    goal: OwnGoal,
    moves: Result<String, Error>,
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

    /// The row's own goal, unless there is no such column or it is empty.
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
        self.moves.as_deref().map_err(Error::clone)
    }

    /// Every field, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The fields other than the board, the goal and the moves, in order.
    pub fn other_fields(&self) -> impl Iterator<Item = &Field> {
        let others = (0..self.fields.len()).filter(|at| !self.read.contains(at));
        others.map(|at| &self.fields[at])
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
    name: Box<str>,
    options: ReadOptions,
    splitter: Splitter<R>,
    table: Option<Table>,
    title_bytes: usize,
    found_any: bool,
    ended: bool,
}

impl<R: Read> RecordReader<R> {
    /// A reader whose errors call the input `name`.
    pub fn new(reader: R, name: &str, options: &ReadOptions) -> RecordReader<R> {
        RecordReader {
            name: name.into(),
            options: options.clone(),
            splitter: Splitter::new(reader),
            table: None,
            title_bytes: 0,
            found_any: false,
            ended: false,
        }
    }

    fn read(&mut self) -> Result<Option<Record>, Error> {
        loop {
            match self.splitter.next()? {
                Next::Hungry => self.splitter.fill()?,
                Next::End if self.found_any => return Ok(None),
                Next::End if self.table.is_some() => {
                    return Err(Error::fatal("no answer found under the header"));
                }
                Next::End => return Err(no_header()),
                Next::Piece(piece) => {
                    if let Some(record) = self.parse(&piece).map_err(|e| e.at(piece.line))? {
                        return Ok(Some(record));
                    }
                }
            }
        }
    }

    fn parse(&mut self, piece: &Piece) -> Result<Option<Record>, Error> {
        let text = &*piece.text;
        match (piece.kind, &self.table) {
            (Kind::Unclosed, _) => Err(Piece::unclosed()),
            (Kind::Wrapper, _) => piece.check_wrapper().map(|()| None),
            (_, Some(table)) => Ok(table.row(text).map(|row| self.row(table, row, piece.line))),
            _ if object::is_object(text) => {
                let fields = object::fields(text)?;
                let at = object::board(&fields);
                let board = at.clone().map(|at| fields[at].text().to_owned());
                Ok(Some(self.record(
                    fields,
                    at.into_iter().collect(),
                    board,
                    piece.line,
                )))
            }
            _ if prose::is_empty_row(text) || prose::is_border(text) => Ok(None),
            (Kind::Line, _) if !self.found_any => self.take_header(text).map(|()| None),
            _ if prose::is_comment(text) => Ok(None),
            _ => Err(Error::new(
                "this is not an object with \"board\" and \"moves\"",
            )),
        }
    }

    fn take_header(&mut self, text: &str) -> Result<(), Error> {
        let fatal = |error: Error| Error::fatal(error.cause());
        let Some(table) = Table::under(text).map_err(fatal)? else {
            self.title_bytes += text.len() + 1;
            return match self.title_bytes {
                ..=MAX_TEXT if prose::is_comment(text) || !prose::might_be_board(text) => Ok(()),
                ..=MAX_TEXT => Err(no_header()),
                _ => Err(too_long()),
            };
        };
        let names: Vec<&str> = table.names.iter().map(String::as_str).collect();
        if find_name(&names, &MOVES_NAMES).map_err(fatal)?.is_none() {
            return Err(Error::fatal("the header has no \"moves\" column"));
        }
        self.splitter.expect_rows(table.delimiter);
        self.table = Some(table);
        Ok(())
    }

    fn row(&self, table: &Table, row: Vec<String>, line: u64) -> Record {
        let (board, surplus) = (table.board_text(&row), table.surplus(&row));
        let texts = row.into_iter().chain(std::iter::repeat(String::new()));
        let fields = table.names.iter().zip(texts).map(|(name, text)| Field {
            name: name.clone(),
            text,
            json: None,
        });
        let mut record = self.record(fields.collect(), table.board.clone(), board, line);
        if surplus > 0 {
            let error = table.overfull(surplus).at(line).named(&self.name);
            record.board = record.board.or(Err(error.clone()));
            record.moves = Err(error);
        }
        record
    }

    fn record(
        &self,
        fields: Vec<Field>,
        mut read: Vec<usize>,
        board: Result<String, Error>,
        line: u64,
    ) -> Record {
        let place = |error: Error| error.at(line).named(&self.name);
        let names: Vec<&str> = fields.iter().map(Field::name).collect();
        let mut find = |wanted: &[&str]| {
            let at = find_name(&names, wanted)?;
            read.extend(at);
            Ok(at.map(|at| &fields[at]))
        };
        let moves = find(&MOVES_NAMES).and_then(|moves| match moves {
            // `solve` writes null where there is no solution.
            Some(moves) if moves.json.as_deref() == Some("null") => Ok("unsolvable".to_owned()),
            Some(moves) => Ok(moves.text.clone()),
            None => Err(Error::new("the object has no \"moves\" key")),
        });
        let goal = find(&GOAL_NAMES).map(|goal| goal.map(Field::text));
        let read_board =
            |options: &ReadOptions| parse_board(board.as_ref().map_err(Error::clone)?, options);
        let (board, goal) = read_with_goal(read_board, goal, &self.options);
        Record {
            line,
            board: board.map_err(place),
            goal: goal.map_err(place),
            moves: moves.map_err(place),
            fields,
            read,
        }
    }
}

fn no_header() -> Error {
    Error::fatal("no header found: the first row must name the columns \"board\" and \"moves\"")
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        if self.ended {
            return None;
        }
        let item = self.read().map_err(|error| error.named(&self.name));
        self.ended = item.as_ref().map_or_else(Error::is_fatal, Option::is_none);
        self.found_any = true;
        item.transpose()
    }
}
