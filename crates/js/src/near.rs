//! Near-optimal solutions, and solutions in stages.

use tilebase_notation::parse_answer_for;
use tilebase_solver::records::{self, Record};
use tilebase_solver::{Bounded, Effort, Staging};

use crate::arguments::Arguments;
use crate::asking::Asking;
use crate::error::Result;
use crate::host::Reply;

pub fn solve(arguments: &Arguments) -> Result<Reply> {
    let asking = Asking::new(arguments)?;
    let found = plan(&asking, arguments)?;
    Ok(Reply::of(
        found.map(|found| record(&asking, arguments, Some(&found))),
    ))
}

pub fn hint(arguments: &Arguments) -> Result<Reply> {
    let asking = Asking::new(arguments)?;
    let found = plan(&asking, arguments)?.map(Bounded::without_finished_stages);
    let next = records::next_move(&asking.board, found.as_ref(), asking.style);
    Ok(Reply::of(
        record(&asking, arguments, found.as_ref()).and(next),
    ))
}

fn record(asking: &Asking, arguments: &Arguments, found: Option<&Bounded>) -> Record {
    let record = records::near(&asking.board, found, asking.style);
    match arguments.get("stages") {
        Some(_) => record.and(records::stages(found, asking.style)),
        None => record,
    }
}

pub fn staging(arguments: &Arguments) -> Result<Option<Staging>> {
    arguments
        .get("stages")
        .map(|_| arguments.named("stages"))
        .transpose()
}

fn plan(asking: &Asking, arguments: &Arguments) -> Result<Option<Bounded>> {
    if let Some(staging) = staging(arguments)? {
        return asking.ask(|solver, board| solver.solve_in_stages(board, staging));
    }
    const WANTED: &str = "an integer from 1 to 9";
    let effort = match arguments.get("effort") {
        Some(effort) => Effort::new(effort.plain(WANTED)?).ok_or_else(|| effort.is_not(WANTED))?,
        None => Effort::default(),
    };
    let read = |text| parse_answer_for(text, asking.style, &asking.board).map_err(Into::into);
    let from = arguments
        .get("from")
        .map(|from| ("from", read(from.text())));
    asking.ask(|solver, board| solver.solve_near_from(board, from, effort))
}
