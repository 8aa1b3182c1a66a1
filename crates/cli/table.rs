//! Naming a table and describing it, for the commands that are about tables.

use std::io;
use std::path::PathBuf;

use serde_json::json;
use tilebase::Target;
use tilebase_solver::Info;

use crate::args::{GoalArgs, MetricArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::{Field, Format, Output, Value};
use crate::wording::goal_text;

// Which table: a file, or the one that serves a goal.
#[derive(clap::Args)]
pub struct TableArgs {
    /// A table file [default: the table that answers for --goal, --shape and --metric]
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
                let goal = self.puzzle.target()?;
                (
                    context.tables.info_for(&goal, self.counting.metric)?,
                    goal_text(&goal),
                )
            }
        };
        info.check()?;
        Ok((info, goal))
    }
}

pub fn kind(info: &Info) -> &'static str {
    match info.colours() {
        Some(_) => "alike",
        None if info.patterns().is_empty() => "complete",
        None => "patterns",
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

/// Writes a table's header as a record, with `more` fields after it.
pub fn record(out: &mut Output, info: &Info, more: &[Field<'_>]) -> io::Result<()> {
    let (goal, metric) = (info.spec().goal(), info.spec().metric());
    let (path, shape, patterns) = (
        info.path().map(|path| path.display()),
        goal.shape(),
        json!(info.patterns()),
    );
    let fields = [
        ("path", Value::optional_text(path.as_ref())),
        ("size", Value::count(info.size())),
        ("version", Value::count(info.version())),
        ("kind", Value::Str(kind(info))),
        ("patterns", Value::Json(&patterns)),
        ("shape", Value::Text(&shape)),
        ("goal", Value::Text(&goal)),
        ("metric", Value::Text(&metric)),
        ("entries", Value::count(info.entries())),
        ("entry_bits", Value::count(info.entry_bits())),
    ];
    let colours = info
        .colours()
        .filter(|_| out.format == Format::Json)
        .map(|colours| json!(colours));
    let colours = colours
        .as_ref()
        .map(|colours| ("colours", Value::Json(colours)));
    out.record(&[&fields, colours.as_slice(), more].concat())
}
