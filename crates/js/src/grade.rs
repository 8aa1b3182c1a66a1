//! Judging an answer.

use tilebase::Answer;
use tilebase_notation::parse_answer;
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
