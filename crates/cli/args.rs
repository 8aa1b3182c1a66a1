//! The groups of flags that several commands share.
//!
//! The structs have plain comments, since clap would take a doc comment for a command's own.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Goal, Metric, Shape};
use tilebase_notation::{MoveStyle, ReadOptions, parse_goal};
use tilebase_solver::{Solver, Tables};

use crate::failure::{Failure, Result};
use crate::output::Format;

const GOAL_VARIABLE: &str = "TILEBASE_GOAL";

#[derive(Args)]
#[command(next_help_heading = "General options", next_display_order = 900)]
pub struct GlobalArgs {
    /// How to print results: for people, a line a board, JSON Lines, or CSV
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// The folder of table files [default: $TILEBASE_TABLES, or tilebase in the cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// Refuse to generate a missing table, and print the command that does
    #[arg(long, global = true)]
    pub no_generate: bool,
    /// Threads for generating, proving and searching [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

// Which puzzle is meant.
#[derive(Args)]
pub struct GoalArgs {
    /// first (0 1 2/3 4 5/6 7 8), last (1 2 3/4 5 6/7 8 0), snail (1 2 3/8 0 4/7 6 5), or any board
    /// [default: $TILEBASE_GOAL, or first]
    #[arg(long, short)]
    pub goal: Option<String>,
    /// The shape, where neither the boards nor the goal tell it
    #[arg(long, value_name = "ROWSxCOLS")]
    pub shape: Option<Shape>,
}

impl GoalArgs {
    /// The goal that the flag or the environment gives, if either does.
    pub fn given(&self, options: &ReadOptions) -> Result<Option<Goal>> {
        let variable = || std::env::var_os(GOAL_VARIABLE).filter(|text| !text.is_empty());
        let (origin, text) = match &self.goal {
            Some(text) => ("--goal", Some(text.clone())),
            None => (
                GOAL_VARIABLE,
                variable().map(|text| text.to_string_lossy().into_owned()),
            ),
        };
        let options = options.clone().shape(self.shape).header(None);
        let goal = text.map(|text| parse_goal(&text, &options)).transpose();
        goal.map_err(|error| Failure::new(format_args!("{origin}: {error}")))
    }

    /// The goal of a command that reads no boards: 3x3 unless the flags say otherwise.
    pub fn board(&self) -> Result<Board> {
        let goal = self.given(&ReadOptions::default())?.unwrap_or_default();
        Ok(goal.board(self.shape.or(goal.shape()).unwrap_or(Shape::new(3, 3)?))?)
    }
}

#[derive(Args)]
pub struct MetricArgs {
    /// What a move is: sliding one tile, or any number of tiles in a line (written R2)
    #[arg(long, default_value = "single", value_parser = PossibleValuesParser::new(["single", "multi"]).try_map(|name| name.parse::<Metric>()))]
    pub metric: Metric,
}

// How exact answers are found.
#[derive(Args)]
pub struct SolverArgs {
    #[command(flatten)]
    counting: MetricArgs,
    /// Give up on a board of more than 12 cells after this long; inf is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

impl SolverArgs {
    pub fn metric(&self) -> Metric {
        self.counting.metric
    }

    pub fn solver(&self, goal: &Board, tables: &Tables) -> Result<Solver> {
        Ok(Solver::new(goal, self.metric(), tables)?.timeout(self.timeout))
    }
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("give a number of seconds above 0, or inf"),
    }
}

#[derive(Args)]
pub struct MovesArgs {
    /// How moves are named: by where the blank goes, where the tile goes, or the tile's number
    #[arg(long, value_name = "STYLE", default_value = "blank", value_parser = PossibleValuesParser::new(["blank", "tile", "number"]).try_map(|name| name.parse::<MoveStyle>()))]
    moves: MoveStyle,
}

impl MovesArgs {
    pub fn style(&self, metric: Metric) -> Result<MoveStyle> {
        match (self.moves, metric) {
            (MoveStyle::Number, Metric::Multi) => Err(Failure::new(
                "--moves number needs the single metric: choose blank or tile",
            )),
            (style, _) => Ok(style),
        }
    }
}
