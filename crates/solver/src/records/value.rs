//! Records and their values.

use tilebase::{Board, Labels, Target};

/// The value of a field.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`, `None` or an empty cell.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number. It is wide enough for a seed and for -1.
    Int(i128),
    /// A real number.
    Float(f64),
    /// A real number that is written without a point where it is whole.
    Number(f64),
    /// Text.
    Text(String),
    /// Text on the command line, and rows elsewhere.
    Board(Board),
    /// The moves that an unsolvable board lacks. It is null, except in CSV, where an empty cell
    /// would read as the goal's empty solution.
    Unsolvable,
    /// A list.
    List(Vec<Value>),
    /// An object.
    Record(Record),
}

/// Where a field is shown. Python and JavaScript get them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    /// In JSON and in CSV.
    Always,
    /// In JSON.
    InJson,
    /// In JSON, unless it is null.
    WhereSet,
    /// Not on the command line.
    InBindings,
}

/// A name and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// In snake case.
    pub name: &'static str,
    /// The value.
    pub value: Value,
    /// Where it is shown.
    pub shown: Shown,
}

/// Fields, in the order in which they are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record(pub Vec<Field>);

impl Record {
    /// No fields yet.
    #[inline]
    pub fn new() -> Record {
        // Most records have no more fields than this.
        Record(Vec::with_capacity(4))
    }

    /// Adds a field that is always shown.
    #[must_use]
    #[inline]
    pub fn with(self, name: &'static str, value: impl Into<Value>) -> Record {
        self.showing(Shown::Always, name, value)
    }

    /// Adds a field that only some formats show.
    #[must_use]
    #[inline]
    pub fn showing(mut self, shown: Shown, name: &'static str, value: impl Into<Value>) -> Record {
        let value = value.into();
        self.0.push(Field { name, value, shown });
        self
    }

    /// Adds the fields of `more`.
    #[must_use]
    pub fn and(mut self, more: Record) -> Record {
        self.0.extend(more.0);
        self
    }

    /// Leaves out the fields with these names.
    #[must_use]
    pub fn without(mut self, names: &[&str]) -> Record {
        self.0.retain(|field| !names.contains(&field.name));
        self
    }

    /// Gives a field the name that one front end has for it.
    #[must_use]
    pub fn renamed(mut self, name: &str, new_name: &'static str) -> Record {
        self.named(name).for_each(|field| field.name = new_name);
        self
    }

    /// Changes the value of a field.
    #[must_use]
    pub fn replacing(mut self, name: &str, value: Value) -> Record {
        self.named(name)
            .for_each(|field| field.value = value.clone());
        self
    }

    /// Puts the fields with this name at the end.
    #[must_use]
    pub fn ending_with(mut self, name: &str) -> Record {
        self.0.sort_by_key(|field| field.name == name);
        self
    }

    /// The same fields, all null.
    #[must_use]
    pub fn blank(mut self) -> Record {
        self.0
            .iter_mut()
            .for_each(|field| field.value = Value::Null);
        self
    }

    fn named(&mut self, name: &str) -> impl Iterator<Item = &mut Field> {
        self.0.iter_mut().filter(move |field| field.name == name)
    }
}

impl Value {
    /// Anything that prints, as text.
    pub fn text(text: impl ToString) -> Value {
        Value::Text(text.to_string())
    }

    /// A distance, where unsolvable is -1.
    pub fn distance(distance: Option<u32>) -> Value {
        Value::Int(distance.map_or(-1, i128::from))
    }

    /// A tile as the user wrote it: a number, unless some label is none. A blank that cannot be 0
    /// is null among numbers, and `_` among other labels.
    pub fn tile(labels: Option<&Labels>, tile: u8) -> Value {
        match labels {
            None => tile.into(),
            Some(labels) if labels.are_numbers() => labels.of(tile).parse::<u32>().ok().into(),
            Some(labels) => labels.of(tile).into(),
        }
    }

    /// A board as a list of rows.
    pub fn rows(board: &Board) -> Value {
        let row =
            |row: &[u8]| Value::list(row.iter().map(|&tile| Value::tile(board.labels(), tile)));
        Value::list(board.cells().chunks(board.shape().cols()).map(row))
    }

    /// A list of anything.
    pub fn list(items: impl IntoIterator<Item: Into<Value>>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! from {
    ($($type:ty => $convert:expr,)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Value {
                $convert(value)
            }
        }
    )*};
}

from! {
    bool => Value::Bool,
    u8 => |number: u8| Value::Int(number.into()),
    u32 => |number: u32| Value::Int(number.into()),
    u64 => |number: u64| Value::Int(number.into()),
    usize => |number: usize| Value::Int(number as i128),
    f64 => Value::Float,
    String => Value::Text,
    &str => Value::text,
    Board => Value::Board,
    &Board => |board: &Board| Value::Board(board.clone()),
    &Target => |goal: &Target| goal.look().map_or_else(|_| Value::text(goal), Value::from),
    Record => Value::Record,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> From<(T, T)> for Value {
    fn from((first, second): (T, T)) -> Value {
        Value::list([first, second])
    }
}
