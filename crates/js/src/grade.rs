//! Judging an answer.

use tilebase_notation::ReadOptions;
use tilebase_solver::records;

use crate::arguments::{Argument, Arguments};
use crate::asking::Asking;
use crate::error::Result;
use crate::host::Reply;

pub fn grade(arguments: &mut Arguments) -> Result<Reply> {
    let (asking, options) = (Asking::new(arguments)?, ReadOptions::default());
    let text = arguments.get("$answer").map(Argument::text);
    let grade =
        asking.ask(|solver, board| solver.grade_text(board, text, asking.style, &options))?;
    Ok(Reply::of(records::grade(&grade, grade.to_string())))
}
