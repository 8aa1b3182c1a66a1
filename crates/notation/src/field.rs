//! The fields of a row or an object.

use std::borrow::Cow;
use std::sync::Arc;

use crate::frame::json;

/// A column of a row, or a member of a JSON object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: String,
    text: String,
    json: Option<String>,
}

impl Field {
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
        as_json(&self.text, self.json.as_deref())
    }
}

fn as_json<'a>(text: &str, json: Option<&'a str>) -> Cow<'a, str> {
    json.map_or_else(|| json::quote(text).into(), Cow::Borrowed)
}

/// The names of the fields, which the rows of a table share. They keep clear of the cache line of
/// their count, which one thread may be changing while another reads them.
#[derive(Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Names {
    pub(crate) all: Vec<String>,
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
/// assert!(others.texts().eq(["7"]));
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherFields {
    names: Arc<Names>,
    /// The text of every field that is written, back to back, and where each ends. A short row
    /// under a wide header costs no more than its text.
    text: String,
    ends: Vec<usize>,
    /// The members of an object as JSON.
    json: Vec<String>,
}

impl OtherFields {
    pub(crate) fn of_row(names: &Arc<Names>, fields: &[Cow<'_, str>]) -> OtherFields {
        let fields = &fields[..fields.len().min(names.all.len())];
        let mut text = String::with_capacity(fields.iter().map(|field| field.len()).sum());
        let end = |field: &Cow<'_, str>| {
            text += field;
            text.len()
        };
        OtherFields {
            names: Arc::clone(names),
            ends: fields.iter().map(end).collect(),
            text,
            json: Vec::new(),
        }
    }

    pub(crate) fn of_object(names: &Arc<Names>, values: &[&[u8]]) -> OtherFields {
        OtherFields {
            json: values.iter().map(|value| json::compact(value)).collect(),
            ..OtherFields::of_row(
                names,
                &Vec::from_iter(values.iter().map(|value| json::text(value))),
            )
        }
    }

    /// The text of the field at a position among all, if the row has it.
    pub(crate) fn written(&self, at: usize) -> Option<&str> {
        let end = *self.ends.get(at)?;
        Some(&self.text[at.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    /// The positions of the other fields among all.
    pub(crate) fn positions(&self) -> &[usize] {
        &self.names.others
    }

    /// Every field, with an empty one for each that the row lacks.
    pub(crate) fn all(&self) -> Vec<Field> {
        let field = |(at, name): (usize, &String)| Field {
            name: name.clone(),
            text: self.written(at).unwrap_or("").to_owned(),
            json: self.json.get(at).cloned(),
        };
        self.names.all.iter().enumerate().map(field).collect()
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.positions().iter().map(|&at| &*self.names.all[at])
    }

    /// The values as [text](Field::text), in the same order. They end early if the row does.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.positions().iter().map_while(|&at| self.written(at))
    }

    /// The values as [JSON](Field::json), one for each name.
    pub fn jsons(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let json = |&at: &usize| {
            as_json(
                self.written(at).unwrap_or(""),
                self.json.get(at).map(String::as_str),
            )
        };
        self.positions().iter().map(json)
    }

    /// About how many bytes the row takes in memory, for a caller that holds many.
    pub fn memory(&self) -> usize {
        // An object has its names to itself.
        let members = self.json.iter().zip(&self.names.all);
        let members = members.map(|(json, name)| json.len() + name.len() + 4 * size_of::<String>());
        self.text.len() + size_of_val(&self.ends[..]) + members.sum::<usize>()
    }

    /// Whether `other` is a row of the same table, or a whole row or an object with the same names.
    /// It takes time in proportion to `other`'s text, however wide its header is.
    pub fn has_names_of(&self, other: &OtherFields) -> bool {
        Arc::ptr_eq(&self.names, &other.names)
            || (other.ends.len() == other.names.all.len() && self.names().eq(other.names()))
    }
}
