//! The arguments of a call, as `ts/request.ts` writes them.

use std::fmt::Display;
use std::str::FromStr;

use tilebase::{Metric, Shape};
use tilebase_notation::MoveStyle;

use crate::error::{Error, Result};

/// What an argument was in JavaScript: the first byte of its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// A number or a boolean.
    Plain,
    /// An array, as JSON.
    List,
    /// An object, as JSON.
    Object,
    Bytes,
}

pub struct Argument {
    /// It starts with `$` unless it is an option.
    name: String,
    pub kind: Kind,
    value: Vec<u8>,
}

impl Argument {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.value).unwrap_or_default()
    }

    /// The integers of an array that holds nothing else.
    pub fn integers<T: FromStr>(&self) -> Option<Vec<T>> {
        let items = self.text().strip_prefix('[')?.strip_suffix(']')?;
        integers(items).filter(|_| self.kind == Kind::List)
    }

    /// The error that says that this is not `wanted`.
    pub fn is_not(&self, wanted: &str) -> Error {
        let (name, text) = (self.name.trim_start_matches('$'), self.text());
        let (shown, rest) = text.split_at(text.floor_char_boundary(40));
        let more = if rest.is_empty() { "" } else { "..." };
        Error::invalid(match self.kind {
            Kind::Text => format!("{name} must be {wanted}, not {shown:?}{more}"),
            _ => format!("{name} must be {wanted}, not {shown}{more}"),
        })
    }

    /// A number or a boolean.
    pub fn plain<T: FromStr>(&self, wanted: &str) -> Result<T> {
        let value = self
            .text()
            .parse()
            .ok()
            .filter(|_| self.kind == Kind::Plain);
        value.ok_or_else(|| self.is_not(wanted))
    }
}

fn integers<T: FromStr>(items: &str) -> Option<Vec<T>> {
    (items.split_terminator(',').map(|item| item.parse().ok())).collect()
}

/// What is `null` or `undefined` is left out.
pub struct Arguments(Vec<Argument>);

impl Arguments {
    /// The function's name, and its arguments.
    pub fn new(pieces: Vec<Vec<u8>>) -> (String, Arguments) {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (mut pieces, mut arguments) = (pieces.into_iter(), Vec::new());
        let function = text(&pieces.next().unwrap_or_default());
        while let (Some([kind, name @ ..]), Some(value)) = (pieces.next().as_deref(), pieces.next())
        {
            let kind = match kind {
                b't' => Kind::Text,
                b'p' => Kind::Plain,
                b'l' => Kind::List,
                b'o' => Kind::Object,
                _ => Kind::Bytes,
            };
            arguments.push(Argument {
                name: text(name),
                kind,
                value,
            });
        }
        (function, Arguments(arguments))
    }

    /// Refuses an option that is not in the list, since a misspelt one would change the question.
    pub fn allow(&self, function: &str, options: &str) -> Result<()> {
        let is_known = |name: &str| {
            name.starts_with('$') || options.split(',').any(|o| o.trim_ascii() == name)
        };
        match self.0.iter().find(|argument| !is_known(&argument.name)) {
            None => Ok(()),
            Some(Argument { name, .. }) if matches!(&**name, "signal" | "onProgress") => {
                Err(Error::invalid(format_args!(
                    "{name} is for the functions of tilebase.worker"
                )))
            }
            Some(Argument { name, .. }) => Err(Error::invalid(format_args!(
                "{function} has no option {name:?}: it takes {options}"
            ))),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Argument> {
        self.0.iter().find(|argument| argument.name == name)
    }

    pub fn required(&self, name: &str) -> Result<&Argument> {
        let missing = || Error::invalid(format_args!("no {} was given", &name[1..]));
        self.get(name).ok_or_else(missing)
    }

    /// Takes the bytes of the call, so that a table is not copied.
    pub fn bytes(&mut self) -> Vec<u8> {
        let found = self
            .0
            .iter_mut()
            .find(|argument| argument.kind == Kind::Bytes);
        found.map_or_else(Vec::new, |found| std::mem::take(&mut found.value))
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        match self.get(name) {
            Some(argument) if argument.kind != Kind::Text => Err(argument.is_not("a string")),
            argument => Ok(argument.map(Argument::text)),
        }
    }

    /// One of the names that `T` has, or else its default.
    pub fn named<T: FromStr<Err: Display> + Default>(&self, name: &str) -> Result<T> {
        let named = self
            .text(name)?
            .map_or_else(|| Ok(T::default()), str::parse);
        named.map_err(Error::invalid)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.get(name)
            .map(|flag| flag.plain("true or false"))
            .transpose()
    }

    pub fn is_set(&self, name: &str) -> Result<bool> {
        Ok(self.flag(name)? == Some(true))
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let wanted = || format!("an integer from 0 to 2 ** {} - 1", 8 * size_of::<T>());
        self.get(name)
            .map(|number| number.plain(&wanted()))
            .transpose()
    }

    pub fn shape(&self) -> Result<Option<Shape>> {
        let Some(shape) = self.get("shape") else {
            return Ok(None);
        };
        match shape.integers().as_deref() {
            Some(&[rows, cols]) => Ok(Some(Shape::new(rows, cols)?)),
            _ if shape.kind == Kind::Text => Ok(Some(shape.text().parse()?)),
            _ => Err(shape.is_not("[rows, cols], or text such as \"3x4\"")),
        }
    }

    pub fn metric(&self) -> Result<Metric> {
        self.named("metric")
    }

    /// The style that moves are written in.
    pub fn style(&self) -> Result<MoveStyle> {
        let style = self.named::<MoveStyle>("moves")?.in_metric(self.metric()?);
        style.map_err(|error| Error::from(error).at("moves"))
    }
}
