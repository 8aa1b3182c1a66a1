//! The groups of flags that several commands share.
//!
//! The structs have plain comments, since clap would take a doc comment for a command's own.

use std::ffi::OsString;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Metric, Shape, Target};
use tilebase_notation::{MoveStyle, ReadOptions, parse_goal, read_goal};
use tilebase_solver::{Goals, Heuristic, Partition, Solver, Solvers, Tables, timeout_of};

use crate::failure::{Failure, Result, worded};
use crate::input::source::{is_file, open};
use crate::output::Format;

#[derive(Args)]
#[command(next_help_heading = "General options", next_display_order = 900)]
pub struct GlobalArgs {
    /// How to print results: text is for people, plain prints one line for each board, and json prints JSON Lines
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Start CSV with a byte-order mark, so that Excel on Windows shows accents correctly
    #[arg(long, global = true)]
    pub bom: bool,
    /// The folder of table files [default: $TILEBASE_TABLES, or tilebase in the cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// If a table is missing, stop and print the command that generates it
    #[arg(long, global = true)]
    pub no_generate: bool,
    /// The number of threads for generating, verifying and searching [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

// Which puzzle is meant.
#[derive(Args)]
pub struct GoalArgs {
    /// The goal: last (1 2 3/4 5 6/7 8 0), first (0 1 2/3 4 5/6 7 8), snail (1 2 3/8 0 4/7 6 5),
    /// any board, or a file that holds one. Its tiles may have any labels, which may repeat.
    /// For a partial goal, use rows, fringe, or a board with ?
    /// for the tiles that do not matter [default: the goal that the input states, or $TILEBASE_GOAL; on 3x3, first]
    #[arg(long, short)]
    pub goal: Option<OsString>,
    /// The shape of the boards, such as 3x4. It is needed only if their rows are not marked
    #[arg(long, value_name = "ROWSxCOLS")]
    pub shape: Option<Shape>,
}

impl GoalArgs {
    /// What the flag, or else the environment, says of the goal.
    pub fn goals(&self, options: &ReadOptions) -> Result<Goals> {
        let options = options.clone().shape(self.shape).header(None);
        let read = |origin: &str, text: &str| {
            parse_goal(text, &options)
                .map_err(|error| Failure::new(format_args!("{origin}: {}", worded(error))))
        };
        match &self.goal {
            Some(text) => {
                // A name or a board is never taken for a file that happens to be called so.
                let goal = read("--goal", &text.to_string_lossy());
                let is_plain = goal.is_ok() && Path::new(text).extension().is_none();
                if is_plain || !is_file(text) {
                    return goal.map(Goals::asked);
                }
                let (file, name) = open(text)?;
                Ok(Goals::asked(read_goal(
                    file,
                    &format!("--goal {name}"),
                    &options,
                )?))
            }
            None => Goals::from_environment(|text| read(Goals::VARIABLE, text)),
        }
    }

    /// The goal of a command that reads no boards.
    pub fn board(&self) -> Result<Board> {
        Ok(self.goals(&ReadOptions::default())?.board(self.shape)?)
    }

    /// The same, for a command that takes a partial goal and labels.
    pub fn target(&self) -> Result<Target> {
        Ok(self.goals(&ReadOptions::default())?.target(self.shape)?)
    }

    /// The goal that names a table, which may be partial.
    pub fn for_table(&self) -> Result<Target> {
        Ok(self.goals(&ReadOptions::default())?.for_table(self.shape)?)
    }
}

#[derive(Args)]
pub struct MetricArgs {
    /// What counts as one move: sliding one tile (single), or several tiles in a line (multi, written as R2)
    #[arg(long, default_value_t, value_parser = PossibleValuesParser::new(["single", "multi"]).try_map(|name| name.parse::<Metric>()))]
    pub metric: Metric,
}

// How exact answers are found.
#[derive(Args)]
pub struct SolverArgs {
    #[command(flatten)]
    counting: MetricArgs,
    /// Stop the search for one board after this long. Use inf for no limit
    #[arg(long, value_name = "SECONDS", default_value_t)]
    timeout: Seconds,
}

impl SolverArgs {
    pub fn metric(&self) -> Metric {
        self.counting.metric
    }

    pub fn solvers(&self, tables: &Tables) -> Solvers {
        Solvers::new(tables).timeout(self.timeout.0)
    }
}

#[derive(Args)]
pub struct PartitionArgs {
    /// Use your own pattern databases. Write a letter for each cell of the goal, as in aaaa/aaaa/bbbb/bbbb.
    /// Cells with the same letter form one pattern. Repeat the flag to use the highest estimate of several partitions
    #[arg(long, value_name = "PICTURE")]
    pub partition: Vec<Partition>,
}

impl PartitionArgs {
    pub fn tables(&self, tables: &Tables) -> Tables {
        tables.clone().partitions(self.partition.iter().cloned())
    }

    /// The heuristic to use, where the user has `asked` for one or not.
    pub fn heuristic(&self, asked: Option<Heuristic>) -> Result<Heuristic> {
        match asked {
            _ if self.partition.is_empty() => Ok(asked.unwrap_or_default()),
            None | Some(Heuristic::Patterns) => Ok(Heuristic::Patterns),
            Some(other) => Err(Failure::new(format_args!(
                "--partition is for --heuristic patterns, and not {other}"
            ))),
        }
    }
}

// For studying the optimal search.
#[derive(Args)]
pub struct StudyArgs {
    #[command(flatten)]
    pub databases: PartitionArgs,
    /// Also print how many boards each search generated, and how long it took
    #[arg(long)]
    pub stats: bool,
}

/// A timeout, as a flag gives it.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl Default for Seconds {
    fn default() -> Seconds {
        Seconds(Solver::DEFAULT_TIMEOUT)
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Seconds, &'static str> {
        let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
        let timeout = number.and_then(timeout_of).map(Seconds);
        timeout.ok_or("give a number of seconds above 0, or inf")
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_secs_f64().fmt(f)
    }
}

#[derive(Args)]
pub struct MovesArgs {
    /// How moves are written: blank is where the blank goes, tile is where the tile goes, number is the tile's number
    /// or label, and action is the blank's direction as a digit (0 down, 1 left, 2 right, 3 up)
    #[arg(long, value_name = "STYLE", default_value_t, value_parser = PossibleValuesParser::new(["blank", "tile", "number", "action"]).try_map(|name| name.parse::<MoveStyle>()))]
    moves: MoveStyle,
}

impl MovesArgs {
    pub fn style(&self, metric: Metric) -> Result<MoveStyle> {
        let style = self.moves.in_metric(metric);
        style.map_err(|error| Failure::new(format_args!("--moves {error}")))
    }
}
