//! Whole files of boards, read as the command line reads them.

use pyo3::prelude::*;
use tilebase_notation::{BoardReader, Encoding, ReadOptions};
use tilebase_solver::Goals;

use crate::board::given_goal;
use crate::error::{Error, Result};
use crate::records::{Rows, rows};
use crate::{advice, arguments, log};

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
    encoding: Option<String>,
}

/// Each board of `text` with its goal, if it has one. Errors call the text `name`.
#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    name: &str,
    goal: Option<&Bound<'_, PyAny>>,
    shape: Option<&Bound<'_, PyAny>>,
    keywords: Keywords,
) -> Result<Vec<(Rows, Option<Rows>)>> {
    let shape = arguments::shape(shape)?;
    let goals = given_goal(goal, shape)?;
    let encoding = keywords.encoding.as_deref().map(encoding).transpose()?;
    let options = goals
        .inform(ReadOptions::default())
        .shape(shape)
        .encoding(encoding)
        .pairs(keywords.pairs)
        .positions(keywords.positions)
        .column_major(keywords.column_major)
        .header(keywords.header)
        .board_field(keywords.board_field.as_deref())
        .goal_field(keywords.goal_field.as_deref());
    let (mut reader, mut questions) = (BoardReader::new(text, name, &options), Vec::new());
    while let Some(batch) = reader.next_batch().transpose()? {
        py.check_signals()?;
        let given = goals.for_board(batch.goal())?;
        let first = batch.boards().next().expect("a batch has a board");
        let goal = match Goals::resolve_for(given, &first) {
            Err(_) if given.is_none() => Ok(None),
            goal => goal.and_then(|goal| Ok(Some(rows(goal.look()?)))),
        };
        let goal =
            goal.map_err(|error| Error::from(error).at(format_args!("{name}:{}", batch.line(0))))?;
        questions.extend(batch.boards().map(|board| (rows(&board), goal.clone())));
    }
    for warning in reader.take_warnings() {
        log::warn(warning.worded(advice::worded));
    }
    Ok(questions)
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Error::invalid(format_args!(
            "{name:?} is not an encoding: give a name such as windows-1252, gbk or shift_jis"
        ))
    })
}
