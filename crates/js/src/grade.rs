//! Judging an answer.

use tilebase_notation::ReadOptions;
use tilebase_solver::Verdict;

use crate::answers::Question;
use crate::arguments::{Argument, Arguments};
use crate::error::{Result, with_options};
use crate::host::Reply;
use crate::json::{self, object};

pub fn grade(arguments: &mut Arguments) -> Result<Reply> {
    let question = Question::new(arguments)?;
    let text = arguments
        .get("$answer")
        .map_or("unsolvable", Argument::text);
    let (style, options) = (question.style, ReadOptions::default());
    let grade = question.ask(|solver, board| solver.grade_text(board, text, style, &options))?;
    let is_known = grade.lower_bound.is_none() && grade.verdict != Verdict::Unreadable;
    Ok(Reply::of(&object(&[
        ("verdict", &grade.verdict.to_string()),
        ("reason", &with_options(&grade)),
        ("read", &grade.read.as_ref().map(ToString::to_string)),
        (
            "distance",
            &is_known.then_some(json::distance(grade.distance)),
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
