mod report;
mod trace;
mod tree;

use std::io::Write;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Metric, Target};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Algorithm, Attempt, Audit, Heuristic, Order, Program, Search, Tables, Tree};

use self::report::Report;
use self::trace::Trace;
use self::tree::{TreeArgs, TreePicture};
use crate::args::{MovesArgs, PartitionArgs, Seconds};
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{InputArgs, Item};
use crate::output::wording::{explain, heading};
use crate::output::{Format, Output, no_answer};

#[derive(clap::Args)]
#[command(mut_arg("partition", |flag| flag.conflicts_with_all(["command", "compare"])),
    after_help = "\
A node is tested for the goal when its turn comes to be expanded, and the goal is not counted as
expanded. Successors come in --order, without the move that undoes the last; each counts as
generated, even a duplicate. A* takes the lowest f, then the lowest h, then the oldest node.

Plain output is the distance, the nodes expanded, the nodes generated, the largest frontier and the
moves. With dfs, greedy, --weight, --command or --all, the solution may not be the shortest, so its
length is printed before the moves.

The exit status is 1 if a search stops at --max-nodes or --timeout.

Examples:
  tilebase search 724506831
  tilebase search 724506831 --compare --all
  tilebase search 142358607 --algorithm bfs --order UDLR
  tilebase search 312475680 --heuristic misplaced --trace --tree tree.svg
  tilebase search 867254301 --goal last --command 'python3 my_h.py'
  tilebase search boards.txt --algorithm idastar --heuristic linear-conflict --format csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The search algorithm. Only greedy, astar, idastar and rbfs use a heuristic
    #[arg(long, short, default_value = "astar", value_parser = algorithms())]
    algorithm: Algorithm,
    /// A built-in heuristic. exact is the true distance, and works up to 12 cells [default: manhattan, or
    /// patterns with --partition]
    #[arg(long, value_parser = heuristics())]
    heuristic: Option<Heuristic>,
    #[command(flatten)]
    databases: PartitionArgs,
    /// Your own heuristic: a program that reads one board on each line and prints one number for it
    #[arg(long, conflicts_with = "heuristic")]
    command: Option<String>,
    /// Stop a search after this long. Use inf for no limit. By default, idastar, iddfs and rbfs stop after 60 seconds
    /// unless you give --max-nodes, and so does a --command that prints nothing
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// Make astar rank its nodes by g + W * h
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// The order of a node's successors, by where the blank goes
    #[arg(long, default_value_t)]
    order: Order,
    /// Compare bfs, astar and idastar in one table, with the usual heuristics and your --command
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "weight", "trace", "tree"])]
    compare: bool,
    /// With --compare, run every algorithm with every heuristic
    #[arg(long, requires = "compare", conflicts_with_all = ["algorithm", "heuristic", "weight", "trace", "tree"])]
    all: bool,
    /// Print each expansion, with g, h and f
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    tree: TreeArgs,
    /// Stop after generating this many nodes. The default keeps memory under 2 GiB: 50 million up to 16 cells,
    /// 10 million up to 64 cells, and 3 million above that. idastar, iddfs and rbfs have no default limit
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroU64>,
    #[command(flatten)]
    moves: MovesArgs,
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::NAMED.iter().map(|algorithm| algorithm.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}

pub fn heuristics() -> impl TypedValueParser<Value = Heuristic> {
    let names = Heuristic::NAMED.iter().map(|heuristic| heuristic.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Heuristic>())
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let silence = self
            .timeout
            .map_or(Audit::DEFAULT_TIMEOUT, |seconds| seconds.0);
        let start = |command: &String| Program::new(command, silence, &context.control);
        let mut runner = Runner {
            args: self,
            heuristic: self.databases.heuristic(self.heuristic)?,
            style: self.moves.style(Metric::Single)?,
            picture: self.tree.open(&self.input)?,
            program: self.command.as_ref().map(start).transpose()?,
        };
        let blank = match context.out.format {
            Format::Csv if self.trace => trace::blank(self.algorithm),
            _ => report::blank(self),
        };
        (self.input.open()?).for_each(context, &blank, |context, item| match item {
            Item::Bad(message) => Ok(no_answer::bad(&mut context.out, &blank, message)?),
            Item::Boards(boards) => boards.try_for_each(context, |context, board| {
                runner.answer(context, board, boards.goal()?)
            }),
        })?;
        let Some(program) = &mut runner.program else {
            return Ok(());
        };
        if program.buffers() {
            let advice = "the program buffers its output, so it had to be run again and again; \
                          make it flush each line, and the search will be faster";
            context.warn(Status::Answered, advice)?;
        }
        Ok(program.finish()?)
    }

    /// Whether a solution may be longer than the distance, so that the output has both.
    fn has_length(&self) -> bool {
        let is_hasty = matches!(self.algorithm, Algorithm::Dfs | Algorithm::Greedy);
        is_hasty || self.weight.is_some() || self.command.is_some() || self.all
    }

    /// The searches to run, each with whether it takes the user's heuristic.
    fn searches(&self, goal: &Board, heuristic: Heuristic, tables: &Tables) -> Vec<(Search, bool)> {
        let mut search = Search::new(goal, &self.databases.tables(tables))
            .algorithm(self.algorithm)
            .heuristic(heuristic)
            .weight(self.weight.unwrap_or(1.0))
            .order(self.order);
        if let Some(max_nodes) = self.max_nodes {
            search = search.max_nodes(max_nodes.get());
        }
        if let Some(timeout) = self.timeout {
            search = search.timeout(timeout.0);
        }
        let (built_in, algorithms): (Vec<Search>, _) = match (self.compare, self.all) {
            (false, _) => return vec![(search, self.command.is_some())],
            (true, false) => (search.compare().collect(), Algorithm::ALL),
            (true, true) => (search.compare_all().collect(), Algorithm::NAMED),
        };
        let own = (algorithms.iter()).filter(|a| a.is_informed() && self.command.is_some());
        let own = own.map(|&algorithm| (search.clone().algorithm(algorithm), true));
        (built_in
            .into_iter()
            .map(|search| (search, false))
            .chain(own))
        .collect()
    }
}

/// What lasts from one board to the next.
struct Runner<'a> {
    args: &'a Args,
    heuristic: Heuristic,
    style: MoveStyle,
    picture: Option<TreePicture>,
    program: Option<Program>,
}

impl Runner<'_> {
    fn answer(&mut self, context: &mut Context, board: &Board, goal: &Target) -> Result {
        let searches = self
            .args
            .searches(goal.board()?, self.heuristic, &context.tables);
        self.picture.as_ref().map_or(Ok(()), TreePicture::claim)?;
        let is_text = context.out.format == Format::Text;
        if is_text {
            heading(&mut context.out, board, goal)?;
            if !goal.can_be_met_from(board) {
                explain(&mut context.out, board, goal)?;
                return self.draw(context, None);
            }
        }
        let mut warnings = Vec::new();
        for (index, (search, is_own)) in searches.iter().enumerate() {
            let (attempt, range) = self.search(&mut context.out, search, *is_own, board, goal)?;
            let report = Report {
                args: self.args,
                board,
                goal,
                style: self.style,
                command: self.args.command.as_deref().filter(|_| *is_own),
                attempt,
                range,
            };
            report.print(&mut context.out, index)?;
            warnings.extend(report.warning(is_text));
            self.draw(context, report.attempt.tree.as_ref())?;
        }
        (warnings.iter()).try_for_each(|(status, message)| context.warn(*status, message))
    }

    fn draw(&self, context: &mut Context, tree: Option<&Tree>) -> Result {
        let picture = self.picture.as_ref();
        picture.map_or(Ok(()), |picture| picture.draw(context, tree, self.style))
    }

    /// Runs one search, and finds the range of the nodes that any correct A* expands.
    fn search(
        &mut self,
        out: &mut Output,
        search: &Search,
        is_own: bool,
        board: &Board,
        goal: &Target,
    ) -> Result<(Attempt, Option<RangeInclusive<u64>>)> {
        let (args, format) = (self.args, out.format);
        // A search may be long, so what came before it is shown first.
        out.flush()?;
        let is_whole = !is_own && self.heuristic.is_whole() && args.weight.is_none();
        let mut trace = Trace::new(out, args.algorithm, goal, self.style, is_whole);
        let mut trial = search.trial(board);
        if args.trace {
            trial = trial.trace(|node| trace.print(node));
        }
        if let Some(picture) = &self.picture {
            trial = trial.tree(picture.nodes);
        }
        let attempt = match self.program.as_mut().filter(|_| is_own) {
            Some(program) => trial.function(|board| program.value(board)),
            None => trial.run(),
        };
        trace.finish()?;
        // Finding the range takes longer than most searches, and some formats do not show it.
        let shows_range = match format {
            Format::Text | Format::Json => !is_own,
            Format::Csv => !is_own && !args.trace,
            Format::Plain => false,
        };
        Ok((
            attempt?,
            if shows_range {
                search.expanded_range(board)?
            } else {
                None
            },
        ))
    }
}
