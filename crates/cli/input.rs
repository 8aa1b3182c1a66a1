//! Where boards come from: arguments, files and standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Goal, Shape};
use tilebase_notation::{BoardReader, ReadOptions, parse_board, parse_boards};
use tilebase_solver::Goals;

use crate::args::GoalArgs;
use crate::context::Context;
use crate::failure::{Failure, Result, Status, tell};

// How text is read as boards.
#[derive(Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub puzzle: GoalArgs,
    /// Boards, and a goal given as one, are listed column by column
    #[arg(long)]
    column_major: bool,
    /// Whether the first row is a header [default: yes if it holds a word]
    #[arg(long, value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    header: Option<bool>,
}

impl ReadArgs {
    /// What was said of the goal, and the options for the readers.
    pub fn resolve(&self) -> Result<(Goals, ReadOptions)> {
        let options = ReadOptions::default()
            .shape(self.puzzle.shape)
            .column_major(self.column_major);
        let goals = self.puzzle.goals(&options)?;
        let options = options.header(self.header).goal_shape(goals.shape());
        Ok((goals, options))
    }
}

// The boards of a command that answers any number of them.
#[derive(Args)]
pub struct InputArgs {
    /// Boards, or files of boards; none, or -, reads standard input
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    /// Put a marker in the place of a bad board and go on; the exit status is still 2
    #[arg(long)]
    keep_going: bool,
}

/// Valid boards of one shape, and their goal.
pub struct Boards<'a> {
    pub goal: &'a Board,
    /// Whether the user chose the goal, in any way.
    pub goal_given: bool,
    /// The boards back to back.
    pub cells: &'a [u8],
}

impl Boards<'_> {
    pub fn iter(&self) -> impl Iterator<Item = Board> {
        let shape = self.goal.shape();
        self.cells
            .chunks(shape.cells())
            .map(move |cells| Board::new(shape, cells).expect("the reader gives valid boards"))
    }
}

/// What a command is given, in the order of the input.
pub enum Item<'a> {
    Boards(Boards<'a>),
    /// Under `--keep-going`, why a board is bad. The user has been told.
    Bad(&'a str),
}

/// The input of one run.
pub struct Input<'a> {
    args: &'a InputArgs,
    goals: Goals,
    options: ReadOptions,
}

type Each<'a> = dyn FnMut(&mut Context, Item<'_>) -> Result + 'a;

impl InputArgs {
    pub fn open(&self) -> Result<Input<'_>> {
        let (goals, options) = self.read.resolve()?;
        Ok(Input {
            args: self,
            goals,
            options,
        })
    }
}

impl Input<'_> {
    /// Gives every board to `each`, and flushes the output whenever the input might pause.
    pub fn for_each(
        &self,
        context: &mut Context,
        mut each: impl FnMut(&mut Context, Item<'_>) -> Result,
    ) -> Result {
        let arguments = &self.args.boards;
        if arguments.is_empty() {
            return self.stream(context, OsStr::new("-"), &mut each);
        }
        for run in arguments.chunk_by(|a, b| !is_file(a) && !is_file(b)) {
            let dash_is_blank = self.has_dash_for_blank(run);
            let is_stream = |word: &OsString| is_file(word) || (word == "-" && !dash_is_blank);
            for part in run.chunk_by(|a, b| !is_stream(a) && !is_stream(b)) {
                match part {
                    [name] if is_stream(name) => self.stream(context, name, &mut each)?,
                    words => self.words(context, words, &mut each)?,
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

    fn words(&self, context: &mut Context, words: &[OsString], each: &mut Each<'_>) -> Result {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let boards = parse_boards(&words, &self.options);
        let is_name =
            |word: &str| word.starts_with(|c: char| c.is_alphabetic() || "/.~".contains(c));
        let place = |index: usize| match boards.len() {
            1 if words.len() == 1 && boards[0].is_err() && is_name(&words[0]) => {
                format!("{:?} is neither a file nor a board: ", words[0])
            }
            1 => String::new(),
            _ => format!("board {}: ", index + 1),
        };
        let mut first = 0;
        for run in
            boards.chunk_by(|a, b| matches!((a, b), (Ok(a), Ok(b)) if a.shape() == b.shape()))
        {
            match &run[0] {
                Ok(board) => {
                    let cells: Vec<u8> = run
                        .iter()
                        .flatten()
                        .flat_map(Board::cells)
                        .copied()
                        .collect();
                    self.give(
                        context,
                        Ok(None),
                        board.shape(),
                        &cells,
                        |index| place(first + index),
                        each,
                    )?;
                }
                Err(error) => self.bad(context, &format!("{}{error}", place(first)), each)?,
            }
            first += run.len();
        }
        Ok(())
    }

    fn stream(&self, context: &mut Context, name: &OsStr, each: &mut Each<'_>) -> Result {
        context.out.flush()?;
        let (source, name) = open(name)?;
        let mut reader = BoardReader::new(source, &name, &self.options);
        while let Some(batch) = reader.next_batch() {
            match batch {
                Ok(batch) => {
                    let place = |index| format!("{name}:{}: ", batch.line(index));
                    let own_goal = batch.goal().map_err(|error| error.cause().to_owned());
                    self.give(context, own_goal, batch.shape(), batch.cells(), place, each)?;
                }
                Err(error) if error.is_fatal() => return Err(error.into()),
                Err(error) => self.bad(context, &error.to_string(), each)?,
            }
            context.out.flush()?;
        }
        Ok(())
    }

    fn give(
        &self,
        context: &mut Context,
        own_goal: std::result::Result<Option<&Goal>, String>,
        shape: Shape,
        cells: &[u8],
        place: impl Fn(usize) -> String,
        each: &mut Each<'_>,
    ) -> Result {
        let given = match own_goal {
            Err(cause) if !self.goals.is_asked() => {
                Err(format!("{cause}; or pass --goal for every row"))
            }
            own => Ok(self.goals.given(own.unwrap_or(None))),
        };
        let goal_given = given != Ok(None);
        let goal = given.and_then(|given| {
            let goal = given.unwrap_or(&Goal::default()).board(shape);
            goal.map_err(|error| error.to_string())
        });
        match &goal {
            Ok(goal) => each(
                context,
                Item::Boards(Boards {
                    goal,
                    goal_given,
                    cells,
                }),
            ),
            Err(error) => (0..cells.len() / shape.cells())
                .try_for_each(|index| self.bad(context, &format!("{}{error}", place(index)), each)),
        }
    }

    fn bad(&self, context: &mut Context, message: &str, each: &mut Each<'_>) -> Result {
        self.refuse(context, message)?;
        each(context, Item::Bad(message))
    }

    /// Stops the run for a board that cannot be answered, or under `--keep-going` tells of it.
    pub fn refuse(&self, context: &mut Context, message: &str) -> Result {
        if !self.args.keep_going {
            return Err(Failure::new(message));
        }
        context.warn(Status::Error, message)
    }

    /// The goal, if no board or file was named.
    pub fn goal_if_empty(&self) -> Result<Option<Board>> {
        let goal = || self.goals.board(self.args.read.puzzle.shape);
        Ok(self.args.boards.is_empty().then(goal).transpose()?)
    }
}

/// Whether an argument names a file: one that exists, or a missing one that ends in an extension.
pub fn is_file(argument: &OsStr) -> bool {
    let path = Path::new(argument);
    let is_extension = |end: &str| {
        end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.chars().all(|c| c.is_ascii_alphanumeric())
    };
    argument != "-"
        && (path
            .extension()
            .and_then(OsStr::to_str)
            .is_some_and(is_extension)
            || path.exists())
}

/// Opens a file, or standard input for `-`. Also gives the name that errors should use.
pub fn open(name: &OsStr) -> Result<(Box<dyn Read>, String)> {
    if name == "-" {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            tell(format_args!("reading from the keyboard; end with {end}"));
        }
        return Ok((Box::new(io::stdin().lock()), "stdin".to_owned()));
    }
    let path = Path::new(name);
    let file = if path.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else {
        File::open(path)
    };
    match file {
        Ok(file) => Ok((Box::new(file), path.display().to_string())),
        Err(error) => Err(Failure::new(format_args!(
            "{}: cannot read: {error}",
            path.display()
        ))),
    }
}
