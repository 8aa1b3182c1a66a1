//! Text becomes boards and their goals.
//!
//! `lex` cuts the text into frames, and `classify` says what each is for. `document` hands a frame
//! to `table`, `json` or `lines`, and `grid` makes boards of the rows of tiles. `goals` then matches
//! goals with boards, and `doubts` says when the default goal may not be meant. `fast` is a short cut past all that, for records that are laid out like the
//! one before.

mod answer_field;
pub(crate) mod classify;
mod document;
mod doubts;
mod fast;
mod fields;
mod goals;
pub(crate) mod grid;
pub(crate) mod integers;
mod json;
pub(crate) mod lex;
mod lines;
pub(crate) mod other_fields;
pub(crate) mod parse;
mod purpose;
pub(crate) mod reader;
pub(crate) mod record;
mod stream;
mod table;
mod value;

pub(crate) use document::{Advance, Document, Rest, State};
pub(crate) use goals::{BoardRun, Entry};
pub(crate) use lines::Origin;
pub(crate) use purpose::Purpose;
pub(crate) use value::{as_printed, read as read_value, several_boards, statements};
