//! The flags that say where boards come from and how they are read.

mod feed;
mod item;
pub mod source;
mod workbook;

use std::ffi::{OsStr, OsString};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::Target;
use tilebase_notation::{Encoding, ReadOptions};
use tilebase_solver::Goals;
use tilebase_solver::records::Record;

use self::feed::Feed;
pub use self::item::{Boards, Chosen, Item};
use crate::args::GoalArgs;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output::Format;
use crate::output::carried::Carried;

// How text is read as boards.
#[derive(Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub puzzle: GoalArgs,
    /// Read every second board as the goal of the board before it
    #[arg(long, help_heading = READING)]
    pub pairs: bool,
    /// The column or key that holds the board
    #[arg(long, value_name = "NAME", help_heading = READING)]
    board_field: Option<String>,
    /// The column or key that holds the goal
    #[arg(long, value_name = "NAME", help_heading = READING)]
    goal_field: Option<String>,
    /// Read a board or goal as positions: the blank's cell, then tile 1's cell, and so on
    #[arg(long, help_heading = READING)]
    positions: bool,
    /// Read each board and goal column by column
    #[arg(long, help_heading = READING)]
    column_major: bool,
    /// Whether the first row is a header [default: yes if it holds a word]
    #[arg(long, help_heading = READING, value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    header: Option<bool>,
    /// The encoding of files that have no byte-order mark, such as windows-1252, gbk or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = READING, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The sheet to read in an .xlsx or .ods workbook [default: the only one that has values]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    pub sheet: Option<String>,
}

fn encoding(name: &str) -> std::result::Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as windows-1252, gbk, shift_jis or utf-16le")
}

const READING: &str = "Reading boards";

impl ReadArgs {
    /// What was said of the goal, and the options for the readers.
    pub fn resolve(&self) -> Result<(Goals, ReadOptions)> {
        let options = ReadOptions::default()
            .encoding(self.encoding)
            .shape(self.puzzle.shape)
            .column_major(self.column_major)
            .positions(self.positions);
        let goals = self.puzzle.goals(&options)?;
        let options = goals
            .inform(options)
            .header(self.header)
            .pairs(self.pairs)
            .board_field(self.board_field.as_deref())
            .goal_field(self.goal_field.as_deref());
        Ok((goals, options))
    }
}

// The boards of a command that answers any number of them.
#[derive(Args)]
pub struct InputArgs {
    /// Boards, or files of boards. Use - for standard input [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    /// Print a marker for a bad board and go on. The exit status is still 2
    #[arg(long, help_heading = READING)]
    keep_going: bool,
    /// Copy the input's other columns or keys into JSON and CSV output
    #[arg(long, help_heading = READING)]
    keep_fields: bool,
}

/// The input of one run.
pub struct Input<'a> {
    args: &'a InputArgs,
    goals: Goals,
    options: ReadOptions,
}

impl InputArgs {
    /// The arguments that may name files that are read.
    pub fn files(&self) -> impl Iterator<Item = &OsStr> {
        let stdin = OsStr::new("/dev/stdin");
        let named = self.boards.iter().chain(&self.read.puzzle.goal);
        named.map(OsString::as_os_str).chain([stdin])
    }

    pub fn open(&self) -> Result<Input<'_>> {
        let (goals, options) = self.read.resolve()?;
        let options = options.strict_rows(self.keep_going);
        Ok(Input {
            args: self,
            goals,
            options,
        })
    }
}

impl Input<'_> {
    /// Gives every board to `each`, and flushes the output whenever the input might pause. A record
    /// has `board`, `goal` and then the fields of `blank`.
    pub fn for_each(
        &self,
        context: &mut Context,
        blank: &Record,
        mut each: impl FnMut(&mut Context, Item<'_>) -> Result,
    ) -> Result {
        let format = context.out.format;
        if self.args.keep_fields && !format.is_for_records() {
            return Err(Failure::new(
                "--keep-fields needs --format json or --format csv",
            ));
        }
        context.out.carried = Carried::beside(blank, format);
        let mut feed = Feed {
            goals: &self.goals,
            sheet: self.args.read.sheet.as_deref(),
            keeps_going: self.args.keep_going,
            keeps_fields: self.args.keep_fields,
            options: self.options.clone().keep_fields(self.args.keep_fields),
            each: &mut each,
            boards: 0,
            held: (self.args.keep_fields && format == Format::Csv).then(Default::default),
        };
        let outcome = feed.arguments(context, &self.args.boards);
        feed.release(context).and(outcome)
    }

    /// Stops the run for a board that cannot be answered, or under `--keep-going` tells of it.
    pub fn refuse(&self, context: &mut Context, message: &str) -> Result {
        feed::refuse(context, self.args.keep_going, message)
    }

    /// The goal, if no board or file was named.
    pub fn goal_if_empty(&self) -> Result<Option<Target>> {
        let goal = || self.goals.target(self.args.read.puzzle.shape);
        Ok(self.args.boards.is_empty().then(goal).transpose()?)
    }
}
