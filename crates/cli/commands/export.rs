use std::io::Write;
use std::ops::RangeInclusive;

use tilebase::Target;
use tilebase_solver::{Export, Label, records};

use super::scramble::distances;
use crate::args::{GoalArgs, MetricArgs, MovesArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::Format;
use crate::output::wording::{goal_text, legend};

#[derive(clap::Args)]
#[command(after_help = "\
The boards nearest to the goal come first. The shape may have up to 12 cells. Above 10 cells, the
number of solutions is left out.

Examples:
  tilebase export --goal last --format csv > labels.csv
  tilebase export --shape 3x4 --goal last --distance 10..15 --format csv
  tilebase export --shape 2x4 --goal last --format json")]
pub struct Args {
    /// List only the boards at this distance from the goal: a number, or A..B with both ends included
    #[arg(long, short, value_name = "D|A..B", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    puzzle: GoalArgs,
    #[command(flatten)]
    counting: MetricArgs,
    #[command(flatten)]
    moves: MovesArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goal, metric) = (self.puzzle.board()?, self.counting.metric);
        let style = self.moves.style(metric)?;
        let labels = Export::at(
            &context.tables.table(&goal, metric)?,
            self.distance.clone().unwrap_or(0..=u32::MAX),
        )?;
        let (out, goal) = (&mut context.out, Target::from(goal));
        if out.format == Format::Text {
            writeln!(
                out,
                "# goal {}; {metric} metric; moves are {}",
                goal_text(&goal),
                legend(style)
            )?;
            let solutions = if labels.counts_solutions() {
                "  solutions"
            } else {
                ""
            };
            writeln!(
                out,
                "{:1$}  distance  best_moves{solutions}",
                "board",
                goal.to_string().len()
            )?;
        }

        for label in labels {
            let label = label?;
            let (
                Label {
                    board, distance, ..
                },
                best,
            ) = (&label, || label.written_moves(style));
            match (out.format, label.solutions) {
                (Format::Text, Some(solutions)) => writeln!(
                    out,
                    "{board}  {distance:>8}  {:<10}  {solutions:>9}",
                    best()
                )?,
                (Format::Text, None) => writeln!(out, "{board}  {distance:>8}  {}", best())?,
                (Format::Plain, Some(solutions)) => {
                    writeln!(out, "{board}\t{distance}\t{}\t{solutions}", best())?
                }
                (Format::Plain, None) => writeln!(out, "{board}\t{distance}\t{}", best())?,
                (Format::Json | Format::Csv, _) => {
                    out.answer(board, &goal, &records::label(&label, style))?
                }
            }
        }
        Ok(())
    }
}
