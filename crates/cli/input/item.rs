//! What a command is given.

use tilebase::{Board, Labels, Shape, Target};
use tilebase_notation::OtherFields;

use crate::context::Context;
use crate::failure::{Failure, Result};

/// The goal of some boards.
#[derive(Clone, PartialEq)]
pub enum Chosen {
    Given(Target),
    Default(Target),
    /// There is none, for this reason. That stops only a command that needs one.
    Missing(String),
}

/// Valid boards of one shape and the same labels, and their goal.
#[derive(Clone, Copy)]
pub struct Boards<'a> {
    pub shape: Shape,
    pub labels: Option<&'a Labels>,
    pub chosen: &'a Chosen,
    /// The boards back to back.
    pub cells: &'a [u8],
    /// Under `--keep-fields`, the other fields of each. Otherwise there are none.
    pub others: &'a [Option<OtherFields>],
}

impl<'a> Boards<'a> {
    pub fn goal(&self) -> Result<&'a Target> {
        match self.chosen {
            Chosen::Given(goal) | Chosen::Default(goal) => Ok(goal),
            Chosen::Missing(why) => Err(Failure::new(why)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Board> + use<'a> {
        let (shape, labels) = (self.shape, self.labels);
        self.cells.chunks(shape.cells()).map(move |cells| {
            let board = Board::new(shape, cells).expect("the reader gives valid boards");
            // Most boards have no labels, and are spared a call that copies them.
            match labels {
                Some(_) => board.with_labels(labels),
                None => board,
            }
        })
    }

    /// Runs `each` on every board, with the output set to carry that board's other fields.
    pub fn try_for_each(
        &self,
        context: &mut Context,
        mut each: impl FnMut(&mut Context, &Board) -> Result,
    ) -> Result {
        self.iter().enumerate().try_for_each(|(index, board)| {
            self.carry(index, context);
            each(context, &board)
        })
    }

    pub fn carry(&self, index: usize, context: &mut Context) {
        context.out.others = self.others.get(index).cloned().flatten();
    }
}

/// What a command is given, in the order of the input.
pub enum Item<'a> {
    Boards(Boards<'a>),
    /// Under `--keep-going`, why a board is bad. The user has been told.
    Bad(&'a str),
}
