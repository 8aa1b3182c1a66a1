//! The reader of the command line.

use tilebase::{Answer, Board, Goal};
use tilebase_notation::{
    MoveStyle, Question, ReadOptions, parse_answer_for, parse_board, parse_goal, parse_question,
};

use crate::error::Result;

pub fn question(text: &str, options: &ReadOptions) -> Result<(Board, Option<Question>)> {
    let question = parse_question(text, options)?;
    Ok((question.board().clone(), Some(question)))
}

pub fn list(json: &str, options: &ReadOptions) -> Result<Board> {
    Ok(parse_board(json, options)?)
}

pub fn goal(text: &str, options: &ReadOptions) -> Result<Goal> {
    match text.parse() {
        // The plain names skip the reader, which costs more than a lookup.
        Ok(named) if Goal::NAMED.contains(&named) => Ok(named),
        _ => Ok(parse_goal(text, options)?),
    }
}

pub fn moves(text: &str, style: MoveStyle, board: &Board) -> Result<Answer> {
    Ok(parse_answer_for(text, style, board)?)
}
