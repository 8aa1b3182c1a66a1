//! Searching and grading.

use std::ops::ControlFlow;

use tilebase::Answer;
use tilebase_notation::{format_moves, parse_answer};
use tilebase_solver::{Heuristic, Outcome, Search, Verdict};

use crate::answers::Question;
use crate::arguments::{Argument, Arguments};
use crate::error::{Error, Result, with_options};
use crate::host::Reply;
use crate::json::{self, object};
use crate::problem::problem;
use crate::solvers::tables;

pub fn estimate(arguments: &mut Arguments) -> Result<Reply> {
    let ((board, goal), heuristic) = (
        problem(arguments)?,
        arguments.named::<Heuristic>("heuristic")?,
    );
    if !board.can_reach(&goal) {
        return Ok(Reply::of(&json::distance(None)));
    }
    Ok(Reply::of(
        &heuristic.estimate(&goal, &tables(&goal)?)?.of(&board)?,
    ))
}

pub fn search(arguments: &mut Arguments) -> Result<Reply> {
    let ((board, goal), style) = (problem(arguments)?, arguments.style()?);
    let mut search = Search::new(&goal, &tables(&goal)?)
        .algorithm(arguments.named("algorithm")?)
        .heuristic(arguments.named("heuristic")?);
    if let Some(max_nodes) = arguments.whole("maxNodes")? {
        search = search.max_nodes(max_nodes);
    }
    let (mut trace, wants_range) = (Vec::new(), arguments.is_set("range")?);
    let report = match arguments.whole::<usize>("trace")? {
        None | Some(0) => search.run(&board)?,
        Some(most) => search.trace(&board, |node| {
            if trace.len() < most {
                trace.push(object(&[
                    ("board", &node.board),
                    ("g", &node.g),
                    ("h", &node.h),
                    ("f", &node.f),
                    ("bound", &node.bound),
                ]));
            }
            ControlFlow::Continue(())
        })?,
    };
    let range = if wants_range {
        search.expanded_range(&board)?
    } else {
        None
    };
    let (solution, distance) = match &report.outcome {
        Outcome::Solved(solution) => (Some(solution), Some(solution.len() as i64)),
        Outcome::Unsolvable => (None, Some(-1)),
        Outcome::Limit { .. } => (None, None),
    };
    let fields = object(&[
        ("distance", &distance),
        (
            "moves",
            &solution.map(|moves| format_moves(&board, moves, style)),
        ),
        ("length", &solution.map(|moves| moves.len())),
        ("expanded", &report.expanded),
        ("generated", &report.generated),
        ("maxFrontier", &report.max_frontier),
        ("seconds", &report.time.as_secs_f64()),
        ("expandedRange", &range.map(|range| range.into_inner())),
        ("trace", &trace),
    ]);
    let Outcome::Limit { lower_bound } = report.outcome else {
        return Ok(Reply::of(&fields));
    };
    let message =
        format!("the search reached maxNodes; a solution needs at least {lower_bound} moves");
    let fields = object(&[("lowerBound", &lower_bound), ("report", &fields)]);
    Err(Error::new("LimitError", message, Some(fields)))
}

pub fn grade(arguments: &mut Arguments) -> Result<Reply> {
    let question = Question::new(arguments)?;
    let text = arguments
        .get("$answer")
        .map_or("unsolvable", Argument::text);
    let answer = parse_answer(text, question.style, question.board.shape());
    let played = answer.as_ref().unwrap_or(&Answer::Unsolvable);
    let grade = question.ask(|solver, board| solver.grade(board, played))?;
    let (verdict, reason) = match answer {
        Ok(_) => (grade.verdict, grade.to_string()),
        Err(error) => (Verdict::Unreadable, with_options(&error)),
    };
    Ok(Reply::of(&object(&[
        ("verdict", &verdict.to_string()),
        ("reason", &reason),
        (
            "distance",
            &grade
                .lower_bound
                .is_none()
                .then_some(json::distance(grade.distance)),
        ),
        ("lowerBound", &grade.lower_bound),
        ("upperBound", &grade.upper_bound),
        ("length", &grade.length),
        ("extra", &grade.extra),
        ("firstWasted", &grade.first_wasted),
        ("illegalMove", &grade.illegal_move),
        ("otherConvention", &grade.other_convention),
        ("endsAt", &grade.ends_at),
    ])))
}
