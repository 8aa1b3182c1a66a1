//! The goal that a row or an object gives its board.

use tilebase::{Board, Goal};

use crate::{Error, ReadOptions, parse_goal, prose};

/// Names of the column or key that holds the goal. Not `target`, which in data sets is the label.
pub(crate) const GOAL_NAMES: [&str; 3] = ["goal", "goalstate", "goalboard"];

/// `None` where there is no such column or key, or it is empty.
pub(crate) type OwnGoal = Result<Option<Goal>, Error>;

/// Reads a board and its goal. Either, if it is a flat list, may take its shape from the other.
pub(crate) fn read_with_goal(
    read_board: impl Fn(&ReadOptions) -> Result<Board, Error>,
    goal: Result<Option<&str>, Error>,
    options: &ReadOptions,
) -> (Result<Board, Error>, OwnGoal) {
    let like = |shape: Option<_>| options.clone().goal_shape(shape.or(options.goal_shape));
    let board = read_board(options);
    let shape = board.as_ref().ok().map(Board::shape);
    let goal = goal.and_then(|text| {
        let text = text.filter(|text| !prose::trim(text).is_empty());
        text.map(|text| parse_goal(text, &like(shape))).transpose()
    });
    match goal {
        Ok(Some(Goal::Board(ref goal_board))) if shape != Some(goal_board.shape()) => {
            (read_board(&like(Some(goal_board.shape()))), goal)
        }
        Ok(_) => (board, goal),
        Err(error) => {
            let error = Error::new(format_args!("goal: {}", error.cause()));
            (board, Err(error))
        }
    }
}
