//! Near-optimal solutions.

use tilebase_notation::parse_answer;
use tilebase_solver::{Bounded, Effort, records};

use crate::arguments::Arguments;
use crate::asking::Asking;
use crate::error::Result;
use crate::host::Reply;

pub fn solve(arguments: &Arguments) -> Result<Reply> {
    let asking = Asking::new(arguments)?;
    let record = |found| records::near(&asking.board, Some(&found), asking.style);
    Ok(Reply::of(plan(&asking, arguments)?.map(record)))
}

pub fn hint(arguments: &Arguments) -> Result<Reply> {
    let asking = Asking::new(arguments)?;
    let (board, found) = (&asking.board, plan(&asking, arguments)?);
    let record = records::near(board, found.as_ref(), asking.style);
    Ok(Reply::of(record.and(records::next_move(
        board,
        found.as_ref(),
        asking.style,
    ))))
}

fn plan(asking: &Asking, arguments: &Arguments) -> Result<Option<Bounded>> {
    const WANTED: &str = "an integer from 1 to 9";
    let effort = match arguments.get("effort") {
        Some(effort) => Effort::new(effort.plain(WANTED)?).ok_or_else(|| effort.is_not(WANTED))?,
        None => Effort::default(),
    };
    let read = |text| parse_answer(text, asking.style, asking.board.shape()).map_err(Into::into);
    let from = arguments
        .get("from")
        .map(|from| ("from", read(from.text())));
    asking.ask(|solver, board| solver.solve_near_from(board, from, effort))
}
