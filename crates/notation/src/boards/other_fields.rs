//! The fields of a row or an object.

use std::borrow::Cow;
use std::sync::Arc;

use tilebase::Remedy;

use crate::boards::lex::json;
use crate::{Error, ReadOptions};

/// The names of the fields, which the rows of a table share.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    pub(crate) all: Vec<String>,
    /// The positions of those that hold no board, goal or moves.
    pub(crate) others: Vec<usize>,
    /// Whether a name has bytes that could not be decoded.
    is_spoilt: bool,
}

impl Names {
    pub(crate) fn new(all: &[&str], read: &[usize]) -> Arc<Names> {
        Arc::new(Names {
            others: (0..all.len()).filter(|at| !read.contains(at)).collect(),
            is_spoilt: all
                .iter()
                .any(|name| name.contains(char::REPLACEMENT_CHARACTER)),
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
    may_be_undecoded: bool,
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
            may_be_undecoded: false,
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

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.positions().iter().map(|&at| &*self.names.all[at])
    }

    /// The values in the same order: a cell or a string as it is, nothing for `null`, and any other
    /// value as JSON. They end early if the row does.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.positions().iter().map_while(|&at| self.written(at))
    }

    /// The values as JSON on one line, one for each name. A JSON value keeps its type and its digits,
    /// and a cell is a string.
    pub fn jsons(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.positions().iter().map(|&at| match self.json.get(at) {
            Some(json) => json.into(),
            None => json::quote(self.written(at).unwrap_or("")).into(),
        })
    }

    /// Checks that the fields can be written out as they were meant.
    ///
    /// # Errors
    ///
    /// If a name or a value has bytes that could not be decoded.
    #[inline]
    pub fn check_encoding(&self) -> Result<(), Error> {
        let is_spoilt = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        if self.names.is_spoilt || (self.may_be_undecoded && is_spoilt(&self.text)) {
            return Err(
                Error::new("a field has bytes that are not text in this encoding")
                    .advising(Remedy::NameEncoding),
            );
        }
        Ok(())
    }

    /// Notes the bytes that the row was read from. In sound UTF-8, U+FFFD is the writer's own.
    pub(crate) fn of_bytes(mut self, bytes: &[u8], options: &ReadOptions) -> OtherFields {
        self.may_be_undecoded = options.names_encoding() || str::from_utf8(bytes).is_err();
        self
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
