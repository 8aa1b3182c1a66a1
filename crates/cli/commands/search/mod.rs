mod found;
mod picture;
mod trace;

use std::io::Write;
use std::num::NonZeroU64;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::{Board, Metric};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Algorithm, Audit, Heuristic, Order, Program, Search, Tables, UsualGoal};

use self::found::Found;
use self::picture::PictureArgs;
use self::trace::Trace;
use crate::args::{MovesArgs, Seconds};
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::{Boards, InputArgs, Item};
use crate::no_answer::NoAnswer;
use crate::output::{Format, Output};
use crate::usual;
use crate::wording::{Standing, explain, heading};

/// The limit of a search for the usual goal, which was not asked for: under a second's worth.
const BRIEF_NODES: u64 = 2_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
A node is tested for the goal when its turn comes to be expanded, and the goal is not counted as
expanded. Successors come in --order, without the move that undoes the last; each counts as
generated, even a duplicate. A* takes the lowest f, then the lowest h, then the oldest node.

Plain output is the distance, expanded, generated, the largest frontier and the moves. With dfs,
greedy, --weight, --command or --all the solution need not be optimal, and its length precedes the
moves. The exit status is 1 if a search stops at --max-nodes.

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
    /// How to search; greedy, astar and idastar use a heuristic
    #[arg(long, short, default_value = "astar", value_parser = algorithms())]
    algorithm: Algorithm,
    /// A built-in heuristic; exact is the table's distance, up to 12 cells
    #[arg(long, default_value = "manhattan", value_parser = heuristics())]
    heuristic: Heuristic,
    /// Your own heuristic: a program that reads a board a line and prints a number a line, as for audit
    #[arg(long, conflicts_with = "heuristic")]
    command: Option<String>,
    /// Give up on a program that prints no line for this long; inf is no limit
    #[arg(long, value_name = "SECONDS", requires = "command", default_value_t = Seconds(Audit::DEFAULT_TIMEOUT))]
    timeout: Seconds,
    /// Make astar rank its nodes by g + W * h
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// The order of a node's successors, by where the blank goes
    #[arg(long, default_value_t)]
    order: Order,
    /// Run bfs, and astar and idastar with the usual heuristics and any --command
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "weight", "trace", "tree"])]
    compare: bool,
    /// With --compare, run every algorithm with every heuristic
    #[arg(long, requires = "compare", conflicts_with_all = ["algorithm", "heuristic", "weight", "trace", "tree"])]
    all: bool,
    /// Print each expansion, with g, h and f
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    picture: PictureArgs,
    /// Stop after generating this many nodes [default, under 2 GiB: 50 million up to 16 cells,
    /// 10 million up to 64, else 3 million]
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
        let start = |command: &String| Program::new(command, self.timeout.0, &context.control);
        let mut runner = Runner {
            args: self,
            style: self.moves.style(Metric::Single)?,
            program: self.command.as_ref().map(start).transpose()?,
        };
        let columns = match context.out.format {
            Format::Csv if self.trace => trace::columns(self.algorithm),
            _ => found::columns(self.has_length()),
        };
        (self.input.open()?).for_each(context, columns, |context, item| match item {
            Item::Bad(message) => Ok(NoAnswer::Bad(message).print(&mut context.out, columns)?),
            Item::Boards(boards) => boards.try_for_each(context, |context, board| {
                runner.answer(context, board, &boards)
            }),
        })?;
        let Some(program) = &mut runner.program else {
            return Ok(());
        };
        if program.buffers() {
            let advice = "the program holds its output back, so it had to be run again and again; \
                          it is faster if it flushes each line";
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
    fn searches(&self, goal: &Board, tables: &Tables, limit: Option<u64>) -> Vec<(Search, bool)> {
        let mut search = Search::new(goal, tables)
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .weight(self.weight.unwrap_or(1.0))
            .order(self.order);
        if let Some(max_nodes) = limit {
            search = search.max_nodes(max_nodes);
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
    style: MoveStyle,
    program: Option<Program>,
}

impl Runner<'_> {
    fn answer(&mut self, context: &mut Context, board: &Board, among: &Boards<'_>) -> Result {
        let (args, goal) = (self.args, among.goal.board()?);
        args.picture.admit()?;
        let is_text = context.out.format == Format::Text;
        let doubt = (is_text && !among.goal_given)
            .then(|| UsualGoal::of(board))
            .flatten();
        let standing = doubt.map_or(Standing::Given, |_| Standing::Doubted);
        if let Some(reason @ UsualGoal::OnlyInReach) = doubt {
            self.answer_for_usual_goal(context, board, reason)?;
        }
        if is_text {
            heading(&mut context.out, board, among.goal, standing)?;
            if !board.can_reach(goal) {
                explain(&mut context.out, board, among.goal, standing)?;
                return args.picture.draw(context, None, self.style);
            } else if let Some(reason) = doubt {
                (context.out).line("note", format_args!("{reason}: pass --goal last"))?;
            }
        }
        let searches = args.searches(goal, &context.tables, args.max_nodes.map(NonZeroU64::get));
        let mut warnings = Vec::new();
        for (index, (search, is_own)) in searches.iter().enumerate() {
            let found = self.search(&mut context.out, search, *is_own, (board, goal), true)?;
            found.print(&mut context.out, index)?;
            warnings.extend(found.warning(is_text));
            args.picture
                .draw(context, found.attempt.tree.as_ref(), self.style)?;
        }
        (warnings.iter()).try_for_each(|(status, message)| context.warn(*status, message))
    }

    /// The answer that was not asked for. Nothing in it takes long, or changes the exit status.
    fn answer_for_usual_goal(
        &mut self,
        context: &mut Context,
        board: &Board,
        reason: UsualGoal,
    ) -> Result {
        let (out, tables) = (&mut context.out, context.tables.clone().no_generate());
        let goal = usual::announce(out, board, reason)?;
        heading(out, board, &goal.clone().into(), Standing::Usual)?;
        let limit = (self.args.max_nodes).map_or(BRIEF_NODES, |asked| asked.get().min(BRIEF_NODES));
        let searches = self.args.searches(&goal, &tables, Some(limit));
        // Nothing tells how long the user's program takes, or which goal it is for.
        let mut shown = 0;
        for (search, _) in searches.iter().filter(|(_, is_own)| !is_own) {
            match self.search(out, search, false, (board, &goal), false) {
                Ok(found) => found.print(out, shown)?,
                Err(Failure::Message(..)) => continue,
                Err(closed) => return Err(closed),
            }
            shown += 1;
        }
        match shown {
            0 => explain(out, board, &goal.clone().into(), Standing::Usual),
            _ => Ok(()),
        }
    }

    /// Runs one search, with the trace and the tree if it `is_asked` for.
    fn search<'a>(
        &mut self,
        out: &mut Output,
        search: &Search,
        is_own: bool,
        (board, goal): (&'a Board, &'a Board),
        is_asked: bool,
    ) -> Result<Found<'a>>
    where
        Self: 'a,
    {
        let (args, format) = (self.args, out.format);
        // A search may be long, so what came before it is shown first.
        out.flush()?;
        let is_whole = !is_own && args.heuristic.is_whole() && args.weight.is_none();
        let mut trace = Trace::new(out, args.algorithm, goal, self.style, is_whole);
        let mut trial = search.trial(board);
        if is_asked && args.trace {
            trial = trial.trace(|node| trace.print(node));
        }
        if let Some(nodes) = args.picture.nodes().filter(|_| is_asked) {
            trial = trial.tree(nodes);
        }
        let attempt = match self.program.as_mut().filter(|_| is_own) {
            Some(program) => trial.function(|board| program.value(board)),
            None => trial.run(),
        };
        trace.finish()?;
        let attempt = attempt?;
        // Finding the range takes longer than most searches, and some formats do not show it.
        let has_range = !(is_own || format == Format::Plain || format == Format::Csv && args.trace);
        let range = has_range
            .then(|| search.expanded_range(board))
            .transpose()?;
        Ok(Found {
            args,
            board,
            goal,
            style: self.style,
            command: args.command.as_deref().filter(|_| is_own),
            attempt,
            range: range.flatten(),
        })
    }
}
