//! Grades, textbook searches and audits.

use std::ops::RangeInclusive;

use tilebase::Board;
use tilebase_notation::{MoveStyle, format_moves};

use super::answers::known_distance;
use super::value::Shown::{self, InJson, WhereSet};
use super::value::{Record, Value};
use crate::{Attempt, AuditReport, Depth, Grade, Heuristic, Node, Tally, Verdict};

/// A verdict and its grounds. `reason` is those in the front end's words.
pub fn grade(grade: &Grade, reason: String) -> Record {
    let verdict = Some(grade.verdict).filter(|&verdict| verdict != Verdict::Undecided);
    let distance = (grade.verdict != Verdict::Unreadable).then(|| known_distance(grade.bounds));
    let open = grade.bounds.filter(|bounds| bounds.distance().is_none());
    Record(Vec::with_capacity(16))
        .with("verdict", verdict.map(Value::text))
        .with("distance", distance)
        .with("lower_bound", open.map(|bounds| bounds.lower))
        .with("length", grade.length)
        .with("extra", grade.extra)
        .with("first_wasted", grade.first_wasted)
        .with("illegal_move", grade.illegal_move)
        .with("other_convention", grade.other_convention)
        .with("other_goal", grade.other_goal.as_ref().map(Value::text))
        .with("reason", reason)
        .showing(
            WhereSet,
            "upper_bound",
            open.and_then(|bounds| bounds.upper),
        )
        .showing(WhereSet, "ends_at", grade.ends_at.as_ref())
        .showing(InJson, "score", grade.score())
        .showing(WhereSet, "read", grade.read.as_ref().map(Value::text))
}

/// What some grades come to.
pub fn tally(tally: &Tally) -> Record {
    Record::new()
        .with("answers", tally.answers())
        .with("optimal", tally.count(Verdict::Optimal))
        .with("longer", tally.count(Verdict::Longer))
        .with("unfinished", tally.count(Verdict::Unfinished))
        .with("illegal", tally.count(Verdict::Illegal))
        .with("unreadable", tally.count(Verdict::Unreadable))
        .with("undecided", tally.count(Verdict::Undecided))
        .with("score", tally.mean_score())
}

/// What a textbook search found. `range` is that of the nodes that any correct A* expands.
pub fn attempt(
    board: &Board,
    attempt: &Attempt,
    range: Option<&RangeInclusive<u64>>,
    style: MoveStyle,
) -> Record {
    let moves = attempt
        .solution
        .as_ref()
        .map(|moves| format_moves(board, moves, style));
    Record::new()
        .with("algorithm", attempt.algorithm.name())
        .with("heuristic", attempt.heuristic.map(Heuristic::name))
        .with("distance", known_distance(attempt.bounds))
        .with("moves", moves)
        .with("lower_bound", attempt.bounds.map(|bounds| bounds.lower))
        .with("expanded", attempt.expanded)
        .with("generated", attempt.generated)
        .with("max_frontier", attempt.max_frontier)
        .with("expanded_min", range.map(|range| *range.start()))
        .with("expanded_max", range.map(|range| *range.end()))
        .with("seconds", attempt.time.as_secs_f64())
        .with("length", attempt.length())
        .with("optimal", attempt.is_optimal())
}

/// A node of a trace or a tree, but for its board.
pub fn node(node: &Node, style: MoveStyle) -> Record {
    let parent = node.parent_board();
    let step = parent.as_ref().zip(node.step);
    let step = step.map(|(parent, step)| format_moves(parent, &[step.into()], style));
    Record::new()
        .with("expansion", node.number)
        .with("g", node.g)
        .with("h", Value::Number(node.h))
        .with("f", Value::Number(node.f))
        .with("bound", node.bound.map(Value::Number))
        .with("backward", node.is_backward)
        .showing(InJson, "parent", parent)
        .showing(InJson, "parent_expansion", node.parent)
        .showing(InJson, "move", step)
}

/// The findings of an audit. Its two measures of accuracy are shown as `accuracy` says.
pub fn audit(report: &AuditReport, accuracy: Shown) -> Record {
    let fault = |board: &Board, distance: u32, h: f64| {
        Record::new()
            .with("board", board)
            .with("distance", distance)
            .with("h", h)
    };
    let overestimates = report
        .overestimates
        .iter()
        .map(|over| fault(&over.board, over.distance, over.h));
    let inconsistencies = report.inconsistencies.iter().map(|pair| {
        fault(&pair.board, pair.distance, pair.h)
            .with("neighbour", &pair.neighbour)
            .with("neighbour_h", pair.neighbour_h)
    });
    // Nested objects have their keys in alphabetical order.
    let depths = report.depths.iter().map(|depth| {
        let mut record = audit_depth(depth, accuracy);
        record.0.sort_by_key(|field| field.name);
        record
    });
    Record::new()
        .with("boards", report.boards)
        .with("sampled", !report.is_complete)
        .with("seed", report.seed)
        .with("admissible", report.admissible)
        .with("consistent", report.consistent)
        .with("overestimated", report.overestimated)
        .with("inconsistent", report.inconsistent)
        .with("goal_h", report.goal_h)
        .with("overestimates", Value::list(overestimates))
        .with("inconsistencies", Value::list(inconsistencies))
        .with("depths", Value::list(depths))
        .showing(accuracy, "mean_absolute_error", report.mean_absolute_error)
        .showing(accuracy, "move_accuracy", report.move_accuracy)
}

/// What an audit found at one distance.
pub fn audit_depth(depth: &Depth, accuracy: Shown) -> Record {
    Record::new()
        .with("distance", depth.distance)
        .with("boards", depth.boards)
        .with("overestimated", depth.overestimated)
        .with("mean_h", depth.mean_h)
        .with("mean_manhattan", depth.mean_manhattan)
        .showing(accuracy, "mean_absolute_error", depth.mean_absolute_error)
        .showing(accuracy, "move_accuracy", depth.move_accuracy)
}
