//! Naming a table and describing it, for the commands that are about tables.

use std::path::PathBuf;

use tilebase::Target;
use tilebase_solver::{Info, Partition};

use crate::args::{GoalArgs, MetricArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::wording::goal_text;

// Which table: a file, or the one that serves a goal.
#[derive(clap::Args)]
pub struct TableArgs {
    /// A table file [default: the table for --goal, --shape and --metric]
    #[arg(conflicts_with_all = ["goal", "shape", "metric"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    puzzle: GoalArgs,
    #[command(flatten)]
    counting: MetricArgs,
}

impl TableArgs {
    /// The table with its checksums checked, and in words the goal that it was asked for or else
    /// its own.
    pub fn open(&self, context: &Context) -> Result<(Info, String)> {
        let (info, goal) = match &self.file {
            Some(file) => {
                let info = Info::open(file)?;
                let whole = || goal_text(&Target::from(info.spec().goal()));
                let goal =
                    colours(&info).map_or_else(whole, |colours| format!("the colours {colours}"));
                (info, goal)
            }
            None => {
                let goal = self.puzzle.for_table()?;
                (
                    context.tables.info_for(&goal, self.counting.metric)?,
                    goal_text(&goal),
                )
            }
        };
        info.check()?;
        Ok((info, goal))
    }

    /// The table's partitions, drawn over the goal that [`TableArgs::open`] names.
    pub fn partitions(&self, info: &Info) -> Result<Vec<Partition>> {
        let goal = match self.file {
            Some(_) => info.spec().goal(),
            None => self.puzzle.for_table()?.example().clone(),
        };
        Ok(info.spec().drawn_over(&goal))
    }
}

/// For a table of alike tiles, a letter for the colour of each cell, and 0 where the blank may end.
fn colours(info: &Info) -> Option<String> {
    let letter = |&colour: &u8| match colour {
        0 => '0',
        _ => char::from(b'a' + (colour - 1) % 26),
    };
    let rows = info.colours()?.chunks(info.spec().goal().shape().cols());
    Some(Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(letter)))).join("/"))
}

/// What a table holds, in a phrase.
pub fn describe(info: &Info) -> String {
    let (goal, metric) = (info.spec().goal(), info.spec().metric());
    let sizes: Vec<_> = info.patterns().iter().map(usize::to_string).collect();
    let kind = match info.partitions() {
        0 => "distances".to_owned(),
        1 => format!("{} pattern databases", sizes.join("-")),
        many => format!("pattern databases ({} for {many} partitions)", sizes.len()),
    };
    let (rows, cols) = (goal.shape().rows(), goal.shape().cols());
    let shapes = if rows == cols {
        goal.shape().to_string()
    } else {
        format!("{cols}x{rows} and {rows}x{cols}")
    };
    let served = match colours(info) {
        Some(colours) => format!("with tiles alike as in {colours}"),
        None => format!("for goals like {goal}"),
    };
    format!("{shapes} {kind} in the {metric} metric, {served}")
}
