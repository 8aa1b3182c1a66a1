use std::io::Write;

use tilebase_solver::{Error, Spec, records};

use super::table::describe;
use crate::args::{GoalArgs, MetricArgs, PartitionArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::Format;
use crate::output::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Shapes of up to 12 cells get a complete table; those of up to 25 get the large pattern databases.
One table serves every goal whose blank is in the same kind of cell. A partial goal
has a table of its own. A table that is already there is kept, unless it is damaged.

Examples:
  tilebase generate --shape 3x4 --goal last
  tilebase generate --shape 5x5
  tilebase generate --shape 4x4 --goal rows
  tilebase generate --goal first --shape 4x4 --partition .aab/aabb/accb/cccb
  tilebase generate --all --tables tables")]
pub struct Args {
    #[command(flatten)]
    puzzle: GoalArgs,
    #[command(flatten)]
    counting: MetricArgs,
    #[command(flatten)]
    databases: PartitionArgs,
    /// Build the tables for every goal of the shape
    #[arg(long, conflicts_with_all = ["goal", "partition"])]
    all: bool,
    /// Build the table even if it is already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goal, metric) = (self.puzzle.for_table()?, self.counting.metric);
        let specs = if self.all {
            Spec::all(goal.shape(), metric).map_err(Error::from)?
        } else {
            vec![self.databases.tables(&context.tables).spec(&goal, metric)?]
        };
        for spec in specs {
            let (info, written) = context.tables.generate(&spec, self.force)?;
            let out = &mut context.out;
            match out.format {
                Format::Text => writeln!(
                    out,
                    "{} {}: {}",
                    if written { "wrote" } else { "kept" },
                    printable::line(&info.to_string()),
                    describe(&info)
                )?,
                Format::Plain => writeln!(
                    out,
                    "{}",
                    printable::line(
                        &context
                            .tables
                            .folder()?
                            .join(spec.file_name())
                            .to_string_lossy()
                    )
                )?,
                Format::Json | Format::Csv => {
                    out.record(&records::table(&info).with("written", written))?
                }
            }
            out.flush()?;
        }
        Ok(())
    }
}
