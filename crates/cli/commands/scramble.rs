use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use tilebase::Board;
use tilebase_solver::{fresh_seed, random_boards_for, records, unsolvable_boards};

use crate::args::{GoalArgs, SolverArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::output::Format;
use crate::output::wording::{distance_text, goal_text};

#[derive(clap::Args)]
#[command(after_help = "\
No board is drawn twice, and every board that qualifies is equally likely. A seed gives the same
boards on every machine and in every release.

--distance above 12 cells is the exception. The distance is still exact, but some boards are likelier
than others, and a later release may draw different ones.

Examples:
  tilebase scramble --distance 20
  tilebase scramble --distance 10..15 --count 30 --seed 7 --goal last --format csv
  tilebase scramble --distance 1..30 --each 5 --format json
  tilebase scramble --shape 5x5 --goal last --count 3")]
pub struct Args {
    /// The fewest moves to the goal: a number, or A..B with both ends included [default: any]
    #[arg(long, short, value_name = "D|A..B", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// How many boards
    #[arg(long, short = 'n', value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// Draw this many boards at each distance. A distance with fewer boards gives all that it has
    #[arg(long, value_name = "N", requires = "distance", conflicts_with_all = ["count", "unsolvable"])]
    each: Option<NonZeroUsize>,
    /// Draw boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// Any whole number from 0; the same seed draws the same boards [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    puzzle: GoalArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

pub fn distances(text: &str) -> std::result::Result<RangeInclusive<u32>, &'static str> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    match (from.parse(), to.strip_prefix('=').unwrap_or(to).parse()) {
        (Ok(from), Ok(to)) if from <= to => Ok(from..=to),
        (Ok(_), Ok(_)) => Err("put the smaller distance first"),
        _ => Err("give a number of moves such as 20, or a range such as 10..15"),
    }
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goal, count, seed) = (
            self.puzzle.target()?,
            self.count.get(),
            self.seed.unwrap_or_else(fresh_seed),
        );
        let boards: Box<dyn Iterator<Item = (Board, Option<u32>)>> = match self.distance.clone() {
            None if self.unsolvable => {
                Box::new(unsolvable_boards(goal.board()?, count, seed)?.map(|board| (board, None)))
            }
            None => Box::new(random_boards_for(&goal, count, seed)?.map(|board| (board, None))),
            Some(distances) => {
                let mut solvers = self.solver.solvers(&context.tables);
                let solver = solvers.for_target(&goal, self.solver.metric())?;
                let scrambles = match self.each {
                    Some(each) => solver.scramble_each(distances, each.get(), seed)?,
                    None => solver.scramble(distances, count, seed)?,
                };
                Box::new(
                    scrambles
                        .into_iter()
                        .map(|scramble| (scramble.board, Some(scramble.distance))),
                )
            }
        };

        // What is not a board is a comment, so that the other commands read the text back.
        let out = &mut context.out;
        if out.format == Format::Text {
            writeln!(out, "# goal {}, seed {seed}", goal_text(&goal))?;
        }
        for (board, distance) in boards {
            match (out.format, distance) {
                (Format::Text, Some(distance)) => writeln!(
                    out,
                    "{board}  # {}",
                    distance_text(distance, self.solver.metric())
                )?,
                (Format::Text | Format::Plain, _) => writeln!(out, "{board}")?,
                (Format::Json | Format::Csv, _) => {
                    let is_known = distance.is_some() || self.unsolvable;
                    let record = is_known.then(|| records::distance(distance));
                    out.answer(&board, &goal, &record.unwrap_or_default())?;
                }
            }
        }
        Ok(())
    }
}
