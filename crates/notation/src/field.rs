//! The fields of a row or an object.

use std::borrow::Cow;
use std::sync::Arc;

use crate::frame::json;

/// A column of a row, or a member of a JSON object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: Arc<str>,
    text: String,
    json: Option<String>,
}

impl Field {
    pub(crate) fn cell(name: &Arc<str>, text: String) -> Field {
        Field {
            name: Arc::clone(name),
            text,
            json: None,
        }
    }

    pub(crate) fn member(name: &Arc<str>, value: &[u8]) -> Field {
        Field {
            json: Some(json::compact(value)),
            ..Field::cell(name, json::text(value).into_owned())
        }
    }

    /// The name, as the header or the key has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as text: a cell or a string as it is, nothing for `null`, any other value in JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value as JSON on one line. A JSON value keeps its type and digits; a cell is a string.
    pub fn json(&self) -> Cow<'_, str> {
        match &self.json {
            Some(json) => json.into(),
            None => json::quote(&self.text).into(),
        }
    }
}

/// The names of the fields, which the rows of a table share.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    pub(crate) all: Vec<Arc<str>>,
    /// The positions of those that hold no board, goal or moves.
    pub(crate) others: Vec<usize>,
}

impl Names {
    pub(crate) fn new(all: &[&str], read: &[usize]) -> Arc<Names> {
        Arc::new(Names {
            others: (0..all.len()).filter(|at| !read.contains(at)).collect(),
            all: all.iter().map(|&name| name.into()).collect(),
        })
    }
}

/// The fields of a row other than its board, its goal and its answer.
///
/// ```
/// use tilebase_notation::{BoardReader, ReadOptions};
///
/// let options = ReadOptions::default().keep_fields(true);
/// let mut reader = BoardReader::new(&b"id,board,note\n7,312475680\n"[..], "-", &options);
/// let batch = reader.next_batch().unwrap()?;
/// let others = batch.other_fields(0).unwrap();
/// assert!(others.names().eq(["id", "note"]));
/// assert!(others.fields().map(|field| field.text()).eq(["7"]));
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherFields {
    pub(crate) names: Arc<Names>,
    /// Every field that is written. A short row under a wide header costs no more than its text.
    pub(crate) written: Vec<Field>,
}

impl OtherFields {
    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.others.iter().map(|&at| &*self.names.all[at])
    }

    /// The fields, in the same order. They end early if the row does.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.names
            .others
            .iter()
            .map_while(|&at| self.written.get(at))
    }

    /// About how many bytes the whole row takes in memory, for a caller that holds many.
    pub fn memory(&self) -> usize {
        let bytes = |field: &Field| {
            size_of::<Field>()
                + field.name.len()
                + field.text.len()
                + field.json.as_ref().map_or(0, String::len)
        };
        self.written.iter().map(bytes).sum()
    }

    /// Whether `other` is a row of the same table, or a whole row or an object with the same names.
    /// It takes time in proportion to `other`'s text, however wide its header is.
    pub fn has_names_of(&self, other: &OtherFields) -> bool {
        Arc::ptr_eq(&self.names, &other.names)
            || (other.written.len() == other.names.all.len() && self.names().eq(other.names()))
    }
}
