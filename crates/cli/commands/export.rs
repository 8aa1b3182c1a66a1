use std::io::Write;
use std::ops::RangeInclusive;

use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Export, Label};

use super::scramble::distances;
use crate::args::{GoalArgs, MetricArgs, MovesArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::{Format, Value};
use crate::wording::{goal_text, legend};

#[derive(clap::Args)]
#[command(after_help = "\
Boards come nearest first. It works up to 12 cells; above 10 it leaves out the number of solutions.

Examples:
  tilebase export --goal last --format csv > labels.csv
  tilebase export --shape 3x4 --distance 10..15 --format csv
  tilebase export --shape 2x4 --format json")]
pub struct Args {
    /// Only the boards so many moves from the goal: a number, or A..B with both ends included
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
        let (out, written_goal) = (&mut context.out, goal.to_string());
        if out.format == Format::Text {
            writeln!(
                out,
                "# goal {}; {metric} metric; moves are {}",
                goal_text(&goal.into()),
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
                written_goal.len()
            )?;
        }

        let mut best = String::new();
        for label in labels {
            let Label {
                board,
                distance,
                best_moves,
                solutions,
                ..
            } = label?;
            best.clear();
            for step in best_moves.iter() {
                if style == MoveStyle::Number && !best.is_empty() {
                    best.push(' ');
                }
                best += &format_moves(&board, &[step], style);
            }
            match (out.format, solutions) {
                (Format::Text, Some(solutions)) => {
                    writeln!(out, "{board}  {distance:>8}  {best:<10}  {solutions:>9}")?
                }
                (Format::Text, None) => writeln!(out, "{board}  {distance:>8}  {best}")?,
                (Format::Plain, Some(solutions)) => {
                    writeln!(out, "{board}\t{distance}\t{best}\t{solutions}")?
                }
                (Format::Plain, None) => writeln!(out, "{board}\t{distance}\t{best}")?,
                (Format::Json | Format::Csv, _) => {
                    let fields = [
                        ("board", Value::Text(&board)),
                        ("goal", Value::Text(&written_goal)),
                        ("distance", Value::count(distance)),
                        ("best_moves", Value::Text(&best)),
                        ("solutions", solutions.map_or(Value::Null, Value::count)),
                    ];
                    out.record(&fields[..if solutions.is_some() { 5 } else { 4 }])?;
                }
            }
        }
        Ok(())
    }
}
