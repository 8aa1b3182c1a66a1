//! Judging an answer.

use tilebase_notation::ReadOptions;
use tilebase_solver::records;

use crate::arguments::{Argument, Arguments};
use crate::asking::Asking;
use crate::error::Result;
use crate::host::Reply;
use crate::near::staging;

pub fn grade(arguments: &mut Arguments) -> Result<Reply> {
    let (asking, options) = (Asking::new(arguments)?, ReadOptions::default());
    let text = arguments.get("$answer").map(Argument::text);
    let grade =
        asking.ask(|solver, board| solver.grade_text(board, text, asking.style, &options))?;
    let (record, staging) = (
        records::grade(&grade, grade.to_string()),
        staging(arguments)?,
    );
    if !arguments.is_set("steps")? && staging.is_none() {
        return Ok(Reply::of(record));
    }
    let review = asking.ask(|solver, board| solver.review_graded(board, &grade, staging))?;
    Ok(Reply::of(
        record.and(records::review(review.as_ref(), asking.style)),
    ))
}
