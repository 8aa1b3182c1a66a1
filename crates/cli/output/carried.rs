//! The input's other fields, carried into records under names that are free.

use std::collections::{HashMap, HashSet};

use tilebase_notation::OtherFields;
use tilebase_solver::records::Record;

use super::{Format, printable};

/// CSV names its columns before its first row, so rows are read ahead to find them: this many, or
/// about this much memory.
const ROWS_AHEAD: usize = 10_000;
const BYTES_AHEAD: usize = 32 << 20;

/// How far the input has been read ahead.
#[derive(Default)]
pub struct Ahead {
    rows: usize,
    bytes: usize,
}

impl Ahead {
    /// Counts a row that takes `bytes` beside its fields, and says whether there is room for more.
    pub fn add(&mut self, others: Option<&OtherFields>, bytes: usize) -> bool {
        self.bytes += bytes + others.map_or(0, OtherFields::memory);
        self.rows += 1;
        self.rows < ROWS_AHEAD && self.bytes < BYTES_AHEAD
    }
}

/// The columns that are carried. Work for a row is in proportion to that row.
#[derive(Default)]
pub struct Carried {
    /// The names of the command's own fields.
    reserved: Vec<&'static str>,
    /// In the order in which they first came.
    columns: Vec<String>,
    positions: HashMap<String, usize>,
    is_closed: bool,
    /// The last row whose names were looked up, and each one's name and column.
    last: Option<OtherFields>,
    names: Vec<(String, Option<usize>)>,
    /// A name that came after the columns were closed, until it has been reported.
    left_out: Option<String>,
    has_left_out: bool,
}

impl Carried {
    /// For records that have a board, a goal and the fields of `own`.
    pub fn beside(own: &Record, format: Format) -> Carried {
        let shown = own.0.iter().filter(|field| format.has(field));
        Carried {
            reserved: ["board", "goal"]
                .into_iter()
                .chain(shown.map(|field| field.name))
                .collect(),
            ..Carried::default()
        }
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// No column is added from here on.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// The name and the column of each of a row's other fields. A name that is taken gets `input_`
    /// before it, so that a student's own `verdict` can neither be lost nor stand in for the real one.
    pub fn names(&mut self, others: &OtherFields) -> &[(String, Option<usize>)] {
        if self
            .last
            .as_ref()
            .is_some_and(|last| last.has_names_of(others))
        {
            return &self.names;
        }
        let mut taken = HashSet::new();
        self.names.clear();
        for (position, name) in others.names().enumerate() {
            let is_reserved = self
                .reserved
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name));
            let mut name = if is_reserved {
                format!("input_{name}")
            } else {
                name.to_owned()
            };
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", position + 1);
            }
            let column = self.column(&name);
            self.names.push((name, column));
        }
        self.last = Some(others.clone());
        &self.names
    }

    fn column(&mut self, name: &str) -> Option<usize> {
        let known = self.positions.get(name).copied();
        if known.is_none() && !self.is_closed {
            self.positions.insert(name.to_owned(), self.columns.len());
            self.columns.push(name.to_owned());
            return Some(self.columns.len() - 1);
        } else if known.is_none() && !std::mem::replace(&mut self.has_left_out, true) {
            self.left_out = Some(name.to_owned());
        }
        known
    }

    /// The fields of a row that have a column, in the order of the columns.
    pub fn placed<'a>(&mut self, others: Option<&'a OtherFields>) -> Vec<(usize, &'a str)> {
        let Some(others) = others else {
            return Vec::new();
        };
        let fields = self.names(others).iter().zip(others.texts());
        let mut placed: Vec<_> = fields
            .filter_map(|((_, column), field)| Some(((*column)?, field)))
            .collect();
        placed.sort_unstable_by_key(|&(column, _)| column);
        placed
    }

    /// Appends a cell of CSV for each column, each with a comma after it.
    #[inline]
    pub fn write(&mut self, others: Option<&OtherFields>, out: &mut Vec<u8>) {
        if self.columns().is_empty() && others.is_none() {
            return;
        }
        let mut done = 0;
        for (column, field) in self.placed(others) {
            out.resize(out.len() + column - done, b',');
            printable::csv(field, out);
            done = column;
        }
        out.resize(out.len() + self.columns().len() - done, b',');
    }

    /// The complaint about the first name that found no column, once.
    pub fn take_complaint(&mut self) -> Option<String> {
        let name = self.left_out.take()?;
        Some(format!(
            "{name:?} first appears too late for the CSV header, and is left out: use --format json"
        ))
    }
}
