//! Reads the arguments of a run in order, and hands their boards to the command.

use std::ffi::{OsStr, OsString};
use std::io::Write;

use tilebase::{Board, ErrorKind, Goal, Labels, Shape};
use tilebase_notation::{BoardReader, OtherFields, ReadOptions, parse_board, parse_questions};
use tilebase_solver::{Error, Goals};

use super::item::{Boards, Chosen, Item};
use crate::context::Context;
use crate::failure::{Failure, Result, Status, worded};
use crate::input::source::{is_file, open_sheet};
use crate::output::carried::Ahead;

/// Stops the run for a board that cannot be answered, or tells of it if the run `keeps_going`.
pub fn refuse(context: &mut Context, keeps_going: bool, message: &str) -> Result {
    if !keeps_going {
        return Err(Failure::new(message));
    }
    context.warn(Status::Error, message)
}

type Stated<'a> = std::result::Result<Option<&'a Goal>, tilebase_notation::Error>;

/// Boards as they were read, before their goal is settled.
struct Read<'a> {
    shape: Shape,
    labels: Option<&'a Labels>,
    cells: &'a [u8],
    goal: Stated<'a>,
    others: Vec<Option<OtherFields>>,
}

/// A row that waits until the columns of the CSV are known.
pub struct Held {
    /// The board and its goal, or else why there is none.
    question: std::result::Result<(Board, Chosen), String>,
    others: Option<OtherFields>,
}

/// Hands the boards of one run to a command.
pub struct Feed<'a> {
    pub goals: &'a Goals,
    pub options: ReadOptions,
    pub sheet: Option<&'a str>,
    pub keeps_going: bool,
    pub keeps_fields: bool,
    pub each: &'a mut dyn FnMut(&mut Context, Item<'_>) -> Result,
    /// How many good boards have been read.
    pub boards: usize,
    /// The rows so far, while the columns of the CSV are being looked for.
    pub held: Option<(Vec<Held>, Ahead)>,
}

impl Feed<'_> {
    pub fn arguments(&mut self, context: &mut Context, arguments: &[OsString]) -> Result {
        if arguments.is_empty() {
            return self.stream(context, OsStr::new("-"));
        }
        for run in arguments.chunk_by(|a, b| !is_file(a) && !is_file(b)) {
            let dash_is_blank = self.has_dash_for_blank(run);
            let is_stream = |word: &OsString| is_file(word) || (word == "-" && !dash_is_blank);
            for part in run.chunk_by(|a, b| !is_stream(a) && !is_stream(b)) {
                match part {
                    [name] if is_stream(name) => self.stream(context, name)?,
                    // Text of several lines is a file's worth, with its places and its warnings.
                    [text] if text.to_string_lossy().trim().contains('\n') => {
                        self.read(context, &mut text.as_encoded_bytes(), "argument", false)?;
                    }
                    words => self.words(context, words)?,
                }
            }
        }
        Ok(())
    }

    /// A dash is the blank if it completes one board; anywhere else it is standard input.
    fn has_dash_for_blank(&self, words: &[OsString]) -> bool {
        let is_board = |words: &[OsString]| {
            parse_board(
                &words.join(OsStr::new(" ")).to_string_lossy(),
                &self.options,
            )
            .is_ok()
        };
        let mut stretches = words
            .split(|word| word == "-")
            .filter(|stretch| !stretch.is_empty());
        words.iter().any(|word| word == "-") && is_board(words) && !stretches.all(is_board)
    }

    fn words(&mut self, context: &mut Context, words: &[OsString]) -> Result {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let questions = parse_questions(&words, &self.options);
        let is_name =
            |word: &str| word.starts_with(|c: char| c.is_alphabetic() || "/.~".contains(c));
        let place = |index: usize| match questions.len() {
            1 if words.len() == 1 && questions[0].is_err() && is_name(&words[0]) => {
                format!("{:?} is neither a file nor a board: ", words[0])
            }
            1 => String::new(),
            _ => format!("board {}: ", index + 1),
        };
        if let Some(warning) = questions
            .iter()
            .flatten()
            .find_map(|question| question.overruled_goal())
        {
            context.warn(Status::Answered, warning.cause())?;
        }
        let mut first = 0;
        let runs = questions.chunk_by(|a, b| matches!((a, b), (Ok(a), Ok(b)) if (a.board().shape(), a.board().labels(), a.goal()) == (b.board().shape(), b.board().labels(), b.goal())));
        for run in runs {
            match &run[0] {
                Ok(question) => {
                    let all = || run.iter().flatten();
                    let cells: Vec<u8> = all()
                        .flat_map(|question| question.board().cells())
                        .copied()
                        .collect();
                    let kept = all().filter(|_| self.keeps_fields);
                    let read = Read {
                        shape: question.board().shape(),
                        labels: question.board().labels(),
                        cells: &cells,
                        goal: question.goal(),
                        others: kept
                            .map(|question| question.other_fields().cloned())
                            .collect(),
                    };
                    self.give(context, read, |index| place(first + index))?;
                }
                Err(error) => self.bad(
                    context,
                    &(place(first) + &worded(error.clone())),
                    error.other_fields(),
                )?,
            }
            first += run.len();
        }
        Ok(())
    }

    fn stream(&mut self, context: &mut Context, argument: &OsStr) -> Result {
        context.out.flush()?;
        let (mut source, name) = open_sheet(argument, self.sheet)?;
        let is_live = !std::path::Path::new(argument).is_file();
        self.read(context, &mut source, &name, is_live)
    }

    fn read(
        &mut self,
        context: &mut Context,
        source: &mut dyn std::io::Read,
        name: &str,
        is_live: bool,
    ) -> Result {
        let mut reader = BoardReader::new(source, name, &self.options);
        loop {
            let outcome = match reader.next_batch() {
                Some(Ok(batch)) => {
                    let kept = if self.keeps_fields {
                        batch.boards().len()
                    } else {
                        0
                    };
                    let read = Read {
                        shape: batch.shape(),
                        labels: batch.labels(),
                        cells: batch.cells(),
                        goal: batch.goal(),
                        others: (0..kept)
                            .map(|index| batch.other_fields(index).cloned())
                            .collect(),
                    };
                    Some(self.give(context, read, |index| {
                        format!("{name}:{}: ", batch.line(index))
                    }))
                }
                Some(Err(error)) if error.is_fatal() => Some(Err(error.into())),
                Some(Err(error)) => {
                    Some(self.bad(context, &worded(error.clone()), error.other_fields()))
                }
                None => None,
            };
            for warning in reader.take_warnings() {
                context.warn(Status::Answered, worded(warning))?;
            }
            if outcome.transpose()?.is_none() {
                return Ok(());
            } else if is_live && reader.may_wait() {
                self.release(context)?;
                context.out.flush()?;
            }
        }
    }

    fn give(
        &mut self,
        context: &mut Context,
        read: Read<'_>,
        place: impl Fn(usize) -> String,
    ) -> Result {
        let count = read.cells.len() / read.shape.cells();
        self.boards += count;
        let others = |index: usize| read.others.get(index).and_then(Option::as_ref);
        for index in 0..read.others.len() {
            let checked = others(index).map_or(Ok(()), OtherFields::check_encoding);
            checked.map_err(|error| Failure::new(place(index) + &worded(error)))?;
        }
        let first = Board::new(read.shape, &read.cells[..read.shape.cells()])?;
        let chosen = match self.choose(read.goal, &first.with_labels(read.labels)) {
            Ok(chosen) => chosen,
            Err(error) if error.kind() == ErrorKind::NoGoal => {
                Chosen::Missing(place(0) + &worded(error))
            }
            Err(error) => {
                let message = worded(error);
                return (0..count).try_for_each(|index| {
                    self.bad(context, &(place(index) + &message), others(index))
                });
            }
        };
        let boards = Boards {
            shape: read.shape,
            labels: read.labels,
            chosen: &chosen,
            cells: read.cells,
            others: &read.others,
        };
        if self.held.is_none() {
            return self.hand(context, Item::Boards(boards));
        }
        let mut boards = boards.iter().enumerate();
        boards.try_for_each(|(index, board)| {
            self.hold(context, Ok((board, chosen.clone())), others(index))
        })
    }

    fn choose(&self, own: Stated<'_>, board: &Board) -> std::result::Result<Chosen, Error> {
        let given = self
            .goals
            .for_board(own)
            .map_err(tilebase_notation::Error::unplaced)?;
        let goal = Goals::resolve_for(given, board).map_err(|error| error.among(self.boards))?;
        Ok(match given {
            Some(_) => Chosen::Given(goal),
            None => Chosen::Default(goal),
        })
    }

    fn bad(
        &mut self,
        context: &mut Context,
        message: &str,
        others: Option<&OtherFields>,
    ) -> Result {
        refuse(context, self.keeps_going, message)?;
        others
            .map_or(Ok(()), OtherFields::check_encoding)
            .map_err(|error| Failure::new(format_args!("{message}; {}", worded(error))))?;
        self.hold(context, Err(message.to_owned()), others)
    }

    /// Holds a row if the columns are still being looked for, and else hands it on.
    fn hold(
        &mut self,
        context: &mut Context,
        question: std::result::Result<(Board, Chosen), String>,
        others: Option<&OtherFields>,
    ) -> Result {
        let row = Held {
            question,
            others: others.cloned(),
        };
        let Some((rows, ahead)) = &mut self.held else {
            return self.hand_rows(context, &[row]);
        };
        context.out.carried.placed(others);
        rows.push(row);
        if ahead.add(others, size_of::<Held>()) {
            Ok(())
        } else {
            self.release(context)
        }
    }

    pub fn release(&mut self, context: &mut Context) -> Result {
        self.held
            .take()
            .map_or(Ok(()), |(rows, _)| self.hand_rows(context, &rows))
    }

    /// Like rows go together, so that their searches can run side by side.
    fn hand_rows(&mut self, context: &mut Context, rows: &[Held]) -> Result {
        let are_alike = |a: &Held, b: &Held| matches!((&a.question, &b.question), (Ok(a), Ok(b)) if (a.0.shape(), a.0.labels(), &a.1) == (b.0.shape(), b.0.labels(), &b.1));
        for run in rows.chunk_by(are_alike) {
            let others: Vec<_> = run.iter().map(|row| row.others.clone()).collect();
            let cells: Vec<u8> = run
                .iter()
                .flat_map(|row| &row.question)
                .flat_map(|question| question.0.cells())
                .copied()
                .collect();
            context.out.others = others[0].clone();
            let item = match &run[0].question {
                Err(message) => Item::Bad(message),
                Ok((board, chosen)) => Item::Boards(Boards {
                    shape: board.shape(),
                    labels: board.labels(),
                    chosen,
                    cells: &cells,
                    others: &others,
                }),
            };
            self.hand(context, item)?;
        }
        Ok(())
    }

    fn hand(&mut self, context: &mut Context, item: Item<'_>) -> Result {
        (self.each)(context, item)?;
        let complaint = context.out.carried.take_complaint();
        complaint.map_or(Ok(()), |complaint| context.warn(Status::Error, complaint))
    }
}
