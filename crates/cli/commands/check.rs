use std::io::Write;

use serde_json::json;
use tilebase::{Board, Goal, Target};
use tilebase_solver::{Check, UsualGoal};

use crate::args::MetricArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, InputArgs, Item};
use crate::no_answer::NoAnswer;
use crate::output::{Format, Output, Value};
use crate::usual;
use crate::wording::{Standing, explain, heading};

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 1 if any board is unsolvable. The verdict is the same in both metrics.

Examples:
  tilebase check 187432650
  tilebase check '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0' --goal last")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    // Solvability is the same in both metrics. The flag is taken so that one set of flags serves
    // every command.
    #[command(flatten)]
    counting: MetricArgs,
}

const COLUMNS: [&str; 5] = ["solvable", "inversions", "blank_rows", "reaches", "swap"];

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        self.input
            .open()?
            .for_each(context, &COLUMNS, |context, item| match item {
                Item::Bad(message) => Ok(NoAnswer::Bad(message).print(&mut context.out, &COLUMNS)?),
                Item::Boards(boards) => boards.try_for_each(context, |context, board| {
                    let solvable = boards.goal.can_be_met_from(board);
                    context.raise(if solvable {
                        Status::Answered
                    } else {
                        Status::Negative
                    });
                    let out = &mut context.out;
                    match out.format {
                        Format::Text => text(out, board, &boards),
                        Format::Plain => Ok(writeln!(
                            out,
                            "{}",
                            if solvable { "solvable" } else { "unsolvable" }
                        )?),
                        Format::Json | Format::Csv => record(out, board, boards.goal),
                    }
                }),
            })
    }
}

fn text(out: &mut Output, board: &Board, among: &Boards<'_>) -> Result {
    let verdict = |out: &mut Output, goal: &Target, standing| {
        heading(out, board, goal, standing)?;
        explain(out, board, goal, standing)
    };
    let Some(reason) = (!among.goal_given).then(|| UsualGoal::of(board)).flatten() else {
        return verdict(out, among.goal, Standing::Given);
    };
    let usual = usual::announce(out, board, reason)?;
    verdict(out, &usual.into(), Standing::Usual)?;
    verdict(out, among.goal, Standing::Doubted)
}

fn record(out: &mut Output, board: &Board, goal: &Target) -> Result {
    let check = Check::for_target(board, goal)?;
    let (reaches, swap) = (
        check.reaches.iter().map(Goal::to_string).collect(),
        json!(check.swap),
    );
    // A partial goal has no one order to count against.
    let counted = |count: Option<usize>| match count {
        Some(count) if !goal.is_partial() => Value::count(count),
        _ => Value::Null,
    };
    let values = [
        Value::Bool(check.solvable),
        counted(Some(check.inversions)),
        counted(check.blank_rows),
        Value::Json(&reaches),
        Value::Json(&swap),
    ];
    let mut fields = vec![("board", Value::Text(board)), ("goal", Value::Text(goal))];
    fields.extend(COLUMNS.into_iter().zip(values));
    Ok(out.record(&fields)?)
}
