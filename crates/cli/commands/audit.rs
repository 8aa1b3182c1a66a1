use std::io::{self, Write};

use clap::ArgGroup;
use tilebase::Board;
use tilebase_notation::draw_board;
use tilebase_solver::records::{self, Record, Shown};
use tilebase_solver::{Audit, AuditReport, Heuristic};

use super::search::heuristics;
use crate::args::{PartitionArgs, Seconds};
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::{InputArgs, Item};
use crate::output::wording::{counted, goal_text};
use crate::output::{Format, Output};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("subject").required(true).multiple(true)),
    mut_arg("partition", |flag| flag.group("subject")),
    mut_arg("boards", |boards| boards.help("Check these boards, or files of boards, and no others; - reads standard input").conflicts_with_all(["sample", "seed"])),
    mut_arg("keep_going", |flag| flag.help("Leave a bad board out and go on; the exit status is still 2")),
    mut_arg("keep_fields", |flag| flag.hide(true).conflicts_with("subject")),
    after_help = "\
A heuristic is admissible if it is never above the distance, and consistent if it is 0 at the goal
and no move changes it by more than 1. The exit status is 1 unless it is both.

Up to 10 cells, every solvable board is checked. On larger shapes a sample is checked, which can find
a fault but cannot prove that there is none. Above 12 cells, the sample has only boards that are
fairly near the goal. To check harder boards, give them as arguments.

Examples:
  tilebase audit --heuristic linear-conflict
  tilebase audit --command 'python3 my_h.py' --goal last
  tilebase audit --command ./my_h --shape 4x4 --goal last --sample 2000 --format json
  tilebase scramble --shape 4x4 --goal last --count 100 | tilebase audit - --command ./my_h")]
pub struct Args {
    /// A built-in heuristic
    #[arg(long, group = "subject", value_parser = heuristics())]
    heuristic: Option<Heuristic>,
    /// A program that reads one board on each line, such as 3 1 2/4 7 5/6 8 0, and prints
    /// one number for it. Quotes
    /// work as in a shell, but no shell runs it
    #[arg(long, group = "subject", conflicts_with_all = ["heuristic", "partition"])]
    command: Option<String>,
    #[command(flatten)]
    databases: PartitionArgs,
    #[command(flatten)]
    input: InputArgs,
    /// Above 10 cells, how many boards to check
    #[arg(long, value_name = "N", default_value_t = Audit::DEFAULT_SAMPLE)]
    sample: usize,
    /// Above 10 cells, the seed of the sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to wait for a line from the program, or for the distance of a board that you gave. Use inf for no limit
    #[arg(long, value_name = "SECONDS", default_value_t = Seconds(Audit::DEFAULT_TIMEOUT))]
    timeout: Seconds,
    /// Add mean_absolute_error and move_accuracy to JSON and CSV. Text output always has them
    #[arg(long)]
    accuracy: bool,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let (goal, given) = self.read(context)?;
        let mut audit = Audit::new(&goal, &self.databases.tables(&context.tables))
            .sample(self.sample)
            .seed(self.seed)
            .timeout(self.timeout.0);
        if let Some(boards) = given {
            audit = audit.boards(boards);
        }
        let heuristic = self.databases.heuristic(self.heuristic)?;
        let (name, report) = match &self.command {
            Some(command) => (command.clone(), audit.command(command)?),
            None => (heuristic.to_string(), audit.heuristic(heuristic)?),
        };
        if !(report.admissible && report.consistent) {
            context.raise(Status::Negative);
        }
        let accuracy = match self.accuracy {
            true => Shown::Always,
            false => Shown::InBindings,
        };
        let out = &mut context.out;
        match out.format {
            Format::Text => return Ok(text(out, &name, &goal, &report)?),
            Format::Json => return Ok(out.record(&record(&name, &goal, &report, accuracy))?),
            Format::Csv => rows(out, &name, &goal, &report, accuracy)?,
            Format::Plain => writeln!(
                out,
                "{} {} {}",
                if report.admissible {
                    "admissible"
                } else {
                    "inadmissible"
                },
                if report.consistent {
                    "consistent"
                } else {
                    "inconsistent"
                },
                report.overestimated
            )?,
        }
        match report.seed {
            Some(_) => context.warn(Status::Answered, format_args!("checked {}", scope(&report))),
            None => Ok(()),
        }
    }

    /// The goal, and the boards if any are given.
    fn read(&self, context: &mut Context) -> Result<(Board, Option<Vec<Board>>)> {
        let input = self.input.open()?;
        if let Some(goal) = input.goal_if_empty()? {
            return Ok((goal.numbered()?, None));
        }
        let (mut goal, mut given) = (None, Vec::new());
        input.for_each(context, &Record::new(), |_, item| {
            let Item::Boards(boards) = item else {
                return Ok(());
            };
            let other = &boards.goal()?.numbered()?;
            let first = &*goal.get_or_insert_with(|| other.clone());
            given.extend(boards.iter().map(|board| board.with_labels(None)));
            match first == other {
                true => Ok(()),
                false => Err(Failure::new(format_args!(
                    "an audit is for one goal, and the input has both {first} and {other}"
                ))),
            }
        })?;
        let goal = goal.ok_or_else(|| Failure::new("the input has no board to check"))?;
        Ok((goal, Some(given)))
    }
}

fn scope(report: &AuditReport) -> String {
    match report.seed {
        None if report.is_complete => format!("all {} solvable boards", report.boards),
        None => format!("the {} given", counted(report.boards, "board")),
        Some(seed) => format!(
            "a sample of {} (seed {seed}), which can miss a fault",
            counted(report.boards, "board")
        ),
    }
}

/// A value to the precision that an audit compares at.
fn number(h: f64) -> f64 {
    if h.abs() < 1e9 {
        (h * 1e4).round() / 1e4 + 0.0
    } else {
        h
    }
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".into(), |share| format!("{:.1}%", 100.0 * share))
}

fn text(out: &mut Output, name: &str, goal: &Board, report: &AuditReport) -> io::Result<()> {
    out.line("heuristic", name)?;
    out.line("goal", goal_text(&goal.clone().into()))?;
    out.line("checked", scope(report))?;
    let yes = match report.seed {
        None if report.is_complete => "yes",
        None => "yes, on these boards",
        Some(_) => "yes, on the sample",
    };
    match report.overestimated {
        0 => out.line("admissible", yes)?,
        count => out.line(
            "admissible",
            format_args!("no: {} overestimated", counted(count, "board")),
        )?,
    }
    let mut faults = Vec::new();
    if number(report.goal_h) != 0.0 {
        faults.push(format!("h is {} at the goal", number(report.goal_h)));
    }
    if report.inconsistent > 0 {
        faults.push(format!(
            "h changes by more than 1 across {} of neighbours",
            counted(report.inconsistent, "pair")
        ));
    }
    match (report.consistent, &faults[..]) {
        (true, _) => out.line("consistent", yes)?,
        (false, []) => out.line("consistent", "no, since it is not admissible")?,
        (false, _) => out.line("consistent", format_args!("no: {}", faults.join(", and ")))?,
    }
    let (error, share) = (report.mean_absolute_error, percent(report.move_accuracy));
    out.line(
        "accuracy",
        format_args!(
            "mean error {error:.2}; the lowest neighbour is an optimal move {share} of the time"
        ),
    )?;

    if !report.overestimates.is_empty() {
        writeln!(out, "\nThe simplest overestimates:")?;
        let panels = (report.overestimates.iter()).map(|over| {
            (
                &over.board,
                format!("h {} > distance {}", number(over.h), over.distance),
            )
        });
        side_by_side(out, panels)?;
    }
    if let Some(pair) = report.inconsistencies.first() {
        writeln!(out, "\nThe simplest inconsistency, one move apart:")?;
        let boards = [(&pair.board, pair.h), (&pair.neighbour, pair.neighbour_h)];
        side_by_side(
            out,
            boards
                .into_iter()
                .map(|(board, h)| (board, format!("h {}", number(h)))),
        )?;
    }

    writeln!(
        out,
        "\ndistance   boards   mean h  manhattan  overestimated  mean error  optimal move"
    )?;
    for depth in &report.depths {
        writeln!(
            out,
            "{:>8} {:>8} {:>8.2} {:>10.2} {:>14} {:>11.2} {:>13}",
            depth.distance,
            depth.boards,
            depth.mean_h,
            depth.mean_manhattan,
            depth.overestimated,
            depth.mean_absolute_error,
            percent(depth.move_accuracy)
        )?;
    }
    Ok(())
}

/// Draws boards under their captions, in bands as wide as the output.
fn side_by_side<'a>(
    out: &mut Output,
    boards: impl Iterator<Item = (&'a Board, String)>,
) -> io::Result<()> {
    let panels: Vec<String> = boards
        .map(|(board, caption)| format!("{caption}\n{}", draw_board(board)))
        .collect();
    let lines = panels.iter().flat_map(|panel| panel.lines());
    let width = lines
        .map(|line| line.chars().count() + 2)
        .fold(1, usize::max);
    for band in panels.chunks((out.width() / width).max(1)) {
        for row in 0..band[0].lines().count() {
            let parts = band.iter().filter_map(|panel| panel.lines().nth(row));
            let line: String = parts.map(|part| format!("{part:width$}")).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

fn record(name: &str, goal: &Board, report: &AuditReport, accuracy: Shown) -> Record {
    Record::new()
        .with("heuristic", name)
        .with("goal", goal)
        .and(records::audit(report, accuracy))
}

/// A row for each distance, ready to plot.
fn rows(
    out: &mut Output,
    name: &str,
    goal: &Board,
    report: &AuditReport,
    accuracy: Shown,
) -> io::Result<()> {
    const REPEATED: [&str; 5] = ["heuristic", "goal", "sampled", "admissible", "consistent"];
    let mut start = record(name, goal, report, accuracy).0;
    start.retain(|field| REPEATED.contains(&field.name));
    let mut depths = report.depths.iter();
    depths.try_for_each(|depth| out.record_after(&start, &records::audit_depth(depth, accuracy)))
}
