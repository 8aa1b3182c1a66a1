//! Whole texts of boards, read as the command line reads them.

use tilebase_notation::{BoardReader, ReadOptions};

use crate::arguments::Arguments;
use crate::error::{Error, Result, with_options};
use crate::host::Reply;
use crate::json::object;
use crate::problem;

pub fn read_boards(arguments: &mut Arguments) -> Result<Reply> {
    arguments.required("$text")?;
    let (text, shape) = (
        arguments.text("$text")?.unwrap_or_default(),
        arguments.shape()?,
    );
    let goals = problem::goals(arguments, shape)?;
    let options = ReadOptions::default()
        .shape(shape)
        .goal_shape(goals.shape())
        .goal_is_settled(goals.is_asked())
        .pairs(arguments.is_set("pairs")?)
        .positions(arguments.is_set("positions")?)
        .column_major(arguments.is_set("columnMajor")?)
        .header(arguments.flag("header")?)
        .board_field(arguments.text("boardField")?)
        .goal_field(arguments.text("goalField")?);
    let (mut reader, mut questions) = (
        BoardReader::new(text.as_bytes(), "text", &options),
        Vec::new(),
    );
    while let Some(batch) = reader.next_batch().transpose()? {
        let own = if goals.is_asked() {
            None
        } else {
            batch.goal()?
        };
        for (index, board) in batch.boards().enumerate() {
            let goal = goals
                .given(own)
                .map(|goal| goal.board(board.shape()))
                .transpose();
            let goal = goal
                .map_err(|error| Error::from(error).at(&format!("text:{}", batch.line(index))))?;
            questions.push(object(&[("board", &board), ("goal", &goal)]));
        }
    }
    let warnings = reader.take_warnings();
    let warnings = Vec::from_iter(warnings.iter().map(|warning| with_options(warning)));
    Ok(Reply::of(&object(&[
        ("questions", &questions),
        ("warnings", &warnings),
    ])))
}
