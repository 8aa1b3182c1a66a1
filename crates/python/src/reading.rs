//! Whole files of boards, read as the command line reads them.

use pyo3::prelude::*;
use tilebase::Goal;
use tilebase_notation::{BoardReader, ReadOptions};

use crate::board::{Rows, given_goal, goal_of, rows};
use crate::error::{Error, Result};
use crate::{arguments, log};

/// The keywords of `read_boards` that say how the text is read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    pairs: bool,
    positions: bool,
    column_major: bool,
    header: Option<bool>,
    board_field: Option<String>,
    goal_field: Option<String>,
}

/// Each board of `text` with its goal. Errors call the text `name`.
#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    name: &str,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
    keywords: Keywords,
) -> Result<Vec<(Rows, Rows)>> {
    let shape = arguments::shape(shape)?;
    let goals = given_goal(goal, shape)?;
    let options = ReadOptions::default()
        .shape(shape)
        .goal_shape(goals.shape())
        .goal_is_settled(goals.is_asked())
        .pairs(keywords.pairs)
        .positions(keywords.positions)
        .column_major(keywords.column_major)
        .header(keywords.header)
        .board_field(keywords.board_field.as_deref())
        .goal_field(keywords.goal_field.as_deref());
    let (mut reader, mut questions) = (BoardReader::new(text, name, &options), Vec::new());
    let unworded = |error: tilebase_notation::Error| Error::invalid(error.with_keywords());
    while let Some(batch) = reader.next_batch().transpose().map_err(unworded)? {
        py.check_signals()?;
        let own = if goals.is_asked() {
            None
        } else {
            batch.goal().map_err(unworded)?
        };
        for (index, board) in batch.boards().enumerate() {
            let goal = goal_of(&board, &goals, Ok(Option::<&Goal>::cloned(own)));
            let goal =
                goal.map_err(|error| error.at(format_args!("{name}:{}", batch.line(index))))?;
            questions.push((rows(&board), rows(&goal)));
        }
    }
    for warning in reader.take_warnings() {
        log::warn(warning.with_keywords());
    }
    Ok(questions)
}
