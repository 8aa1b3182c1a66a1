//! The flags that say where boards come from and how they are read.

mod feed;
mod item;

use std::ffi::OsString;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::Board;
use tilebase_notation::ReadOptions;
use tilebase_solver::Goals;

use self::feed::Feed;
pub use self::item::{Boards, Item};
use crate::args::GoalArgs;
use crate::carried::Carried;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output::Format;

// How text is read as boards.
#[derive(Args, Debug, Default)]
pub struct ReadArgs {
    #[command(flatten)]
    pub puzzle: GoalArgs,
    /// Boards without a label come as start, goal, start, goal
    #[arg(long, help_heading = READING)]
    pub pairs: bool,
    /// The column or key that holds the board
    #[arg(long, value_name = "NAME", help_heading = READING)]
    board_field: Option<String>,
    /// The column or key that holds the goal
    #[arg(long, value_name = "NAME", help_heading = READING)]
    goal_field: Option<String>,
    /// Boards, and a goal given as one, list the cell of each tile, the blank's first
    #[arg(long, help_heading = READING)]
    positions: bool,
    /// Boards, and a goal given as one, are listed column by column
    #[arg(long, help_heading = READING)]
    column_major: bool,
    /// Whether the first row is a header [default: yes if it holds a word]
    #[arg(long, help_heading = READING, value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    header: Option<bool>,
}

const READING: &str = "Reading boards";

impl ReadArgs {
    /// What was said of the goal, and the options for the readers.
    pub fn resolve(&self) -> Result<(Goals, ReadOptions)> {
        let options = ReadOptions::default()
            .shape(self.puzzle.shape)
            .column_major(self.column_major)
            .positions(self.positions);
        let goals = self.puzzle.goals(&options)?;
        let options = options
            .header(self.header)
            .goal_shape(goals.shape())
            .pairs(self.pairs)
            .board_field(self.board_field.as_deref())
            .goal_field(self.goal_field.as_deref());
        Ok((goals, options))
    }
}

// The boards of a command that answers any number of them.
#[derive(Args, Debug, Default)]
pub struct InputArgs {
    /// Boards, or files of boards; none, or -, reads standard input
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    /// Put a marker in the place of a bad board and go on; the exit status is still 2
    #[arg(long, help_heading = READING)]
    keep_going: bool,
    /// Carry the input's other columns or keys into JSON and CSV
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
    /// These boards or files, and no flag.
    pub fn bare(boards: Vec<OsString>) -> InputArgs {
        InputArgs {
            boards,
            ..InputArgs::default()
        }
    }

    pub fn open(&self) -> Result<Input<'_>> {
        let (goals, options) = self.read.resolve()?;
        let options = options
            .goal_is_settled(goals.is_asked())
            .strict_rows(self.keep_going);
        Ok(Input {
            args: self,
            goals,
            options,
        })
    }
}

impl Input<'_> {
    /// Gives every board to `each`, and flushes the output whenever the input might pause. A record
    /// has `board`, `goal` and then `columns`.
    pub fn for_each(
        &self,
        context: &mut Context,
        columns: &[&'static str],
        mut each: impl FnMut(&mut Context, Item<'_>) -> Result,
    ) -> Result {
        let format = context.out.format;
        if self.args.keep_fields && !matches!(format, Format::Json | Format::Csv) {
            return Err(Failure::new(
                "--keep-fields needs --format json or --format csv",
            ));
        }
        context.out.carried = Carried::new([&["board", "goal"], columns].concat());
        let mut feed = Feed {
            goals: &self.goals,
            keeps_going: self.args.keep_going,
            keeps_fields: self.args.keep_fields,
            options: self.options.clone().keep_fields(self.args.keep_fields),
            each: &mut each,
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
    pub fn goal_if_empty(&self) -> Result<Option<Board>> {
        let goal = || self.goals.board(self.args.read.puzzle.shape);
        Ok(self.args.boards.is_empty().then(goal).transpose()?)
    }
}
