//! Frames become questions: each is read as its role says, and goals are matched with boards.

mod answer_field;
mod captions;
mod document;
mod fields;
mod header;
mod lines;
mod members;
mod object;
mod purpose;
mod queue;
mod recovery;
mod table;
mod tabular;
mod value;
mod wrappers;

pub(crate) use document::{Document, Progress, Rest, State};
pub(crate) use lines::Origin;
pub(crate) use purpose::Purpose;
pub(crate) use queue::{Entry, Run};
pub(crate) use value::{as_printed, read as read_value, several_boards, statements};
