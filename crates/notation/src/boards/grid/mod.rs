//! Tiles become boards: which lines belong together, and what they say.

mod beside;
mod board;
mod column;
mod gap;
mod height;
pub(crate) mod labelled;
mod letters;
mod line;
mod numbers;
mod partial;
mod row;
mod rules;
mod shape;
mod stack;
mod statement;
mod view;

pub(crate) use board::read as read_tokens;
pub(crate) use line::{read_goal, read_in_words, read_line, read_with_goal};
pub(crate) use partial::{partial_tokens, read_partial};
pub(crate) use row::Row;
pub(crate) use shape::{Hints, MAX_SIDE, counted_from_zero, flat_shape};
pub(crate) use stack::Stack;
pub(crate) use statement::{Asked, Freedom, Label, Moves, Side, Stated, Statement, is_unstated};
pub(crate) use view::{Context, End};
