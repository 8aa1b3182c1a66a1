//! Whole texts of boards, read as the command line reads them.

use tilebase_notation::{BoardReader, ReadOptions};
use tilebase_solver::records::{Record, Value};

use crate::arguments::Arguments;
use crate::error::{Error, Result, worded};
use crate::host::Reply;
use crate::problem;

pub fn read_boards(arguments: &mut Arguments) -> Result<Reply> {
    arguments.required("$text")?;
    let (text, shape) = (
        arguments.text("$text")?.unwrap_or_default(),
        arguments.shape()?,
    );
    let goals = problem::goals(arguments, shape)?;
    let options = goals
        .inform(ReadOptions::default())
        .shape(shape)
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
        let given = goals.for_board(batch.goal())?.zip(batch.boards().next());
        let goal = given.map(|(goal, board)| goal.target_for(&board)?.look().cloned());
        let goal = goal.transpose();
        let goal =
            goal.map_err(|error| Error::from(error).at(&format!("text:{}", batch.line(0))))?;
        questions.extend(batch.boards().map(|board| {
            Record::new()
                .with("board", board)
                .with("goal", goal.as_ref())
        }));
    }
    let warnings = reader
        .take_warnings()
        .into_iter()
        .map(|warning| warning.worded(worded));
    let record = Record::new().with("questions", Value::list(questions));
    Ok(Reply::of(record.with("warnings", Value::list(warnings))))
}
