use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use tilebase::{Board, Metric};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Algorithm, Expansion, Heuristic, Outcome, Search, SearchReport};

use crate::args::MovesArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{InputArgs, Item};
use crate::no_answer::NoAnswer;
use crate::output::{Format, Output, Value};
use crate::wording::{Standing, counted, explain, heading, legend};

#[derive(clap::Args)]
#[command(after_help = "\
A node is tested for the goal when its turn comes to be expanded, and the goal is not counted as
expanded. Successors come in the order D, L, R, U, without the move that undoes the last; each counts
as generated, even a duplicate. A* takes the lowest f, then the lowest h, then the oldest node.

Plain output is the distance, expanded, generated, the largest frontier and the moves.
The exit status is 1 if a search stops at --max-nodes.

Examples:
  tilebase search 724506831
  tilebase search 724506831 --compare
  tilebase search 312475680 --heuristic misplaced --trace
  tilebase search boards.txt --algorithm idastar --heuristic linear-conflict --format csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Breadth-first search, A*, or iterative-deepening A*
    #[arg(long, short, default_value = "astar", value_parser = PossibleValuesParser::new(["bfs", "astar", "idastar"]).try_map(|name| name.parse::<Algorithm>()))]
    algorithm: Algorithm,
    /// The estimate of astar and idastar; exact is the table's distance, up to 12 cells
    #[arg(long, default_value = "manhattan", value_parser = heuristics())]
    heuristic: Heuristic,
    /// Run every algorithm with every heuristic but patterns
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "trace"])]
    compare: bool,
    /// Print each expansion, with g, h and f
    #[arg(long)]
    trace: bool,
    /// Stop after generating this many nodes [default, under 2 GiB: 50 million up to 16 cells,
    /// 10 million up to 64, else 3 million]
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroU64>,
    #[command(flatten)]
    moves: MovesArgs,
}

pub fn heuristics() -> impl TypedValueParser<Value = Heuristic> {
    PossibleValuesParser::new([
        "misplaced",
        "manhattan",
        "linear-conflict",
        "patterns",
        "exact",
    ])
    .try_map(|name| name.parse::<Heuristic>())
}

const COLUMNS: [&str; 11] = [
    "algorithm",
    "heuristic",
    "distance",
    "moves",
    "lower_bound",
    "expanded",
    "generated",
    "max_frontier",
    "expanded_min",
    "expanded_max",
    "seconds",
];
const TRACE_COLUMNS: [&str; 5] = ["expansion", "g", "h", "f", "bound"];

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let style = self.moves.style(Metric::Single)?;
        let columns = match context.out.format {
            Format::Csv if self.trace => &TRACE_COLUMNS[..],
            _ => &COLUMNS,
        };
        self.input
            .open()?
            .for_each(context, columns, |context, item| match item {
                Item::Bad(message) => Ok(NoAnswer::Bad(message).print(&mut context.out, columns)?),
                Item::Boards(boards) => boards.try_for_each(context, |context, board| {
                    self.search(context, board, boards.goal, style)
                }),
            })
    }

    fn search(
        &self,
        context: &mut Context,
        board: &Board,
        goal: &Board,
        style: MoveStyle,
    ) -> Result {
        let mut search = Search::new(goal, &context.tables)
            .algorithm(self.algorithm)
            .heuristic(self.heuristic);
        if let Some(max_nodes) = self.max_nodes {
            search = search.max_nodes(max_nodes.get());
        }
        let format = context.out.format;
        if format == Format::Text {
            heading(&mut context.out, board, goal, Standing::Given)?;
            if !board.can_reach(goal) {
                return explain(&mut context.out, board, goal, Standing::Given);
            } else if self.compare {
                writeln!(context.out)?;
                table_row(
                    &mut context.out,
                    [
                        "algorithm",
                        "heuristic",
                        "distance",
                        "expanded",
                        "generated",
                        "frontier",
                        "time",
                        "any correct A*",
                    ],
                )?;
            }
        }
        let searches = if self.compare {
            search.compare().collect()
        } else {
            vec![search]
        };
        let mut limits = Vec::new();
        for search in searches {
            // A search may be long, so what came before it is shown first.
            context.out.flush()?;
            let report = if self.trace {
                trace(&mut context.out, &search, board, goal)?
            } else {
                search.run(board)?
            };
            if let Outcome::Limit { lower_bound } = report.outcome {
                limits.push(format!(
                    "{board}: {} stopped at --max-nodes {}; a solution needs at least {}",
                    name(&report),
                    report.generated,
                    counted(lower_bound, "move")
                ));
            }
            // Finding the range takes longer than most searches, and these formats do not show it.
            let range = match format {
                Format::Plain => None,
                Format::Csv if self.trace => None,
                _ => search.expanded_range(board)?,
            };
            let found = Found {
                board,
                goal,
                style,
                range,
                report,
            };
            let out = &mut context.out;
            match format {
                Format::Text if self.compare => found.table_row(out)?,
                Format::Text => found.text(out)?,
                Format::Plain => found.plain(out, self.compare)?,
                // A CSV file has one set of columns, which the expansions have taken.
                Format::Csv if self.trace => {}
                Format::Json | Format::Csv => found.record(out)?,
            }
        }
        (limits.iter()).try_for_each(|message| context.warn(Status::Negative, message))
    }
}

fn name(report: &SearchReport) -> String {
    match report.heuristic {
        Some(heuristic) => format!("{} with {heuristic}", report.algorithm),
        None => report.algorithm.to_string(),
    }
}

/// Searches, and prints each expansion as it happens.
fn trace(out: &mut Output, search: &Search, board: &Board, goal: &Board) -> Result<SearchReport> {
    let (mut number, mut last_bound, mut written) = (0u64, None, Ok(()));
    let mut print = |expansion: Expansion| {
        let Expansion {
            board,
            g,
            h,
            f,
            bound,
            ..
        } = expansion;
        number += 1;
        match out.format {
            Format::Text => {
                if number == 1 {
                    writeln!(out, "\n{:>6} {:>4} {:>4} {:>4}  board", "#", "g", "h", "f")?;
                }
                if let Some(bound) = bound.filter(|&bound| last_bound.replace(bound) != Some(bound))
                {
                    writeln!(out, "bound {bound}")?;
                }
                writeln!(out, "{number:>6} {g:>4} {h:>4} {f:>4}  {board}")
            }
            Format::Plain => writeln!(out, "{g} {h} {f} {board}"),
            Format::Json | Format::Csv => {
                let values = [
                    Value::count(number),
                    Value::count(g),
                    Value::count(h),
                    Value::count(f),
                    bound.map_or(Value::Null, Value::count),
                ];
                let mut fields = vec![("board", Value::Text(&board)), ("goal", Value::Text(goal))];
                fields.extend(TRACE_COLUMNS.into_iter().zip(values));
                out.record(&fields)
            }
        }
    };
    let report = search.trace(board, |expansion| {
        written = print(expansion);
        if written.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    written?;
    if out.format == Format::Text && number > 0 {
        writeln!(out)?;
    }
    Ok(report?)
}

fn table_row(out: &mut Output, cells: [&str; 8]) -> io::Result<()> {
    let [
        algorithm,
        heuristic,
        distance,
        expanded,
        generated,
        frontier,
        time,
        range,
    ] = cells;
    let line = format!(
        "{algorithm:<9}  {heuristic:<15}  {distance:>8}  {expanded:>8}  {generated:>9}  {frontier:>8}  {time:>10}  {range}"
    );
    writeln!(out, "{}", line.trim_end())
}

/// One search of one board.
struct Found<'a> {
    board: &'a Board,
    goal: &'a Board,
    style: MoveStyle,
    report: SearchReport,
    range: Option<RangeInclusive<u64>>,
}

impl Found<'_> {
    fn moves(&self) -> Option<String> {
        match &self.report.outcome {
            Outcome::Solved(solution) => Some(format_moves(self.board, solution, self.style)),
            _ => None,
        }
    }

    fn time(&self) -> String {
        match self.report.time.as_secs_f64() {
            seconds @ 1.0.. => format!("{seconds:.2} s"),
            seconds => format!("{:.3} ms", seconds * 1e3),
        }
    }

    fn range(&self) -> Option<String> {
        self.range
            .as_ref()
            .map(|range| match (range.start(), range.end()) {
                (fewest, most) if fewest == most => format!("exactly {most}"),
                (fewest, most) => format!("{fewest} to {most}"),
            })
    }

    fn text(&self, out: &mut Output) -> io::Result<()> {
        let report = &self.report;
        out.line("search", name(report))?;
        match &report.outcome {
            Outcome::Solved(solution) => out.line("distance", counted(solution.len(), "move"))?,
            Outcome::Limit { lower_bound } => out.line(
                "distance",
                format_args!(
                    "unknown: the search reached its limit, and proved at least {lower_bound}"
                ),
            )?,
            Outcome::Unsolvable => {}
        }
        if let Some(moves) = self.moves().filter(|moves| !moves.is_empty()) {
            out.line("moves", format_args!("{moves} ({})", legend(self.style)))?;
        }
        let range = self
            .range()
            .map(|range| format!(" (any correct A*: {range})"));
        out.line(
            "expanded",
            format_args!("{}{}", report.expanded, range.unwrap_or_default()),
        )?;
        out.line("generated", report.generated)?;
        out.line(
            "frontier",
            format_args!("{} at its largest", report.max_frontier),
        )?;
        out.line("time", self.time())
    }

    fn table_row(&self, out: &mut Output) -> io::Result<()> {
        let report = &self.report;
        let cells = [
            report.algorithm.to_string(),
            report.heuristic.map_or("-".into(), |h| h.to_string()),
            match &report.outcome {
                Outcome::Solved(solution) => solution.len().to_string(),
                Outcome::Limit { lower_bound } => format!(">= {lower_bound}"),
                Outcome::Unsolvable => "-1".into(),
            },
            report.expanded.to_string(),
            report.generated.to_string(),
            report.max_frontier.to_string(),
            self.time(),
            self.range().unwrap_or_default(),
        ];
        table_row(out, cells.each_ref().map(String::as_str))
    }

    fn plain(&self, out: &mut Output, named: bool) -> io::Result<()> {
        let SearchReport {
            algorithm,
            heuristic,
            expanded,
            generated,
            max_frontier,
            ..
        } = self.report;
        if named {
            write!(
                out,
                "{algorithm} {} ",
                heuristic.map_or("-".into(), |h| h.to_string())
            )?;
        }
        let distance = match &self.report.outcome {
            Outcome::Solved(solution) => solution.len().to_string(),
            Outcome::Unsolvable => "-1".into(),
            Outcome::Limit { .. } => "?".into(),
        };
        let moves = self.moves().unwrap_or_default();
        let line = format!("{distance} {expanded} {generated} {max_frontier} {moves}");
        writeln!(out, "{}", line.trim_end())
    }

    fn record(&self, out: &mut Output) -> io::Result<()> {
        let (report, moves) = (&self.report, self.moves());
        let (distance, lower_bound) = match &report.outcome {
            Outcome::Solved(solution) => (Value::count(solution.len()), Value::Null),
            Outcome::Unsolvable => (Value::distance(None), Value::Null),
            Outcome::Limit { lower_bound } => (Value::Null, Value::count(*lower_bound)),
        };
        let range = self.range.as_ref();
        let seconds = json!(report.time.as_secs_f64());
        let values = [
            Value::Text(&report.algorithm),
            Value::optional_text(report.heuristic.as_ref()),
            distance,
            Value::optional_text(moves.as_ref()),
            lower_bound,
            Value::count(report.expanded),
            Value::count(report.generated),
            Value::count(report.max_frontier),
            range.map_or(Value::Null, |range| Value::count(*range.start())),
            range.map_or(Value::Null, |range| Value::count(*range.end())),
            Value::Json(&seconds),
        ];
        let mut fields = vec![
            ("board", Value::Text(self.board)),
            ("goal", Value::Text(self.goal)),
        ];
        fields.extend(COLUMNS.into_iter().zip(values));
        out.record(&fields)
    }
}
