//! JSON objects, with their keys in order and their values as written.

use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use tilebase::Board;

use crate::own_goal::{GOAL_NAMES, OwnGoal, read_with_goal};
use crate::table::{BOARD_NAMES, find_name};
use crate::{Error, Field, ReadOptions, parse_board, prose};

/// Keys under which an object wraps a list of boards or records.
pub(crate) const LIST_NAMES: [&str; 9] = [
    "boards", "puzzles", "states", "data", "records", "items", "rows", "results", "answers",
];

/// Whether `text` starts as an object does, and not as a list in C.
pub(crate) fn is_object(text: &str) -> bool {
    let inner = prose::trim(text).strip_prefix('{').map(str::trim_start);
    inner.is_some_and(|inner| inner.starts_with(['"', '\'']) && inner.contains(':'))
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<Field>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Vec<Field>, M::Error> {
        let mut fields = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            fields.push(Field::from_json(name, compact(value.get())));
        }
        Ok(fields)
    }
}

pub(crate) fn fields(text: &str) -> Result<Vec<Field>, Error> {
    let parse = |text: &str| {
        let mut json = serde_json::Deserializer::from_str(text);
        let fields = json.deserialize_map(Members)?;
        json.end().map(|()| fields)
    };
    let text = prose::trim(text);
    parse(text).or_else(|error| {
        parse(&from_python(text)).map_err(|_| {
            // The position that serde_json gives counts from the object, not from the file.
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or(&message);
            Error::new(format_args!("the object is not valid JSON: {cause}"))
        })
    })
}

/// The position of the field that holds the board.
pub(crate) fn board(fields: &[Field]) -> Result<usize, Error> {
    let names: Vec<&str> = fields.iter().map(Field::name).collect();
    let at = match find_name(&names, &BOARD_NAMES)? {
        Some(at) => Some(at),
        None => find_name(&names, &LIST_NAMES)?,
    };
    at.ok_or_else(|| Error::new("the object has no \"board\" key"))
}

/// The board of an object, and its goal.
pub(crate) fn read(text: &str, options: &ReadOptions) -> (Result<Board, Error>, OwnGoal) {
    let fields = match fields(text) {
        Ok(fields) => fields,
        Err(error) => return (Err(error), Ok(None)),
    };
    let names: Vec<&str> = fields.iter().map(Field::name).collect();
    let goal = find_name(&names, &GOAL_NAMES).map(|at| at.map(|at| fields[at].text()));
    let read_board = |options: &ReadOptions| parse_board(fields[board(&fields)?].text(), options);
    read_with_goal(read_board, goal, options)
}

/// Cuts `text` into strings, with their quotes, and the stretches between them.
fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.chars().next()? {
            quote @ ('"' | '\'') => {
                let mut escaped = true;
                let closing = text.find(|c| {
                    let closes = c == quote && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                });
                closing.map(|at| at + 1)
            }
            _ => text.find(['"', '\'']),
        };
        let (stretch, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        Some(stretch)
    })
}

/// Valid JSON on one line.
fn compact(json: &str) -> String {
    let mut compact = String::with_capacity(json.len());
    for stretch in stretches(json) {
        match stretch.starts_with('"') {
            true => compact.push_str(stretch),
            false => compact.extend(stretch.split_ascii_whitespace()),
        }
    }
    compact
}

/// A printed `dict` as JSON: `{'board': (1, None,)}` becomes `{"board":[1,null]}`.
fn from_python(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 10] = [
        ("(", "["),
        (")", "]"),
        ("None", "null"),
        ("NaN", "null"),
        ("True", "true"),
        ("False", "false"),
        (", ]", "]"),
        (", }", "}"),
        (",]", "]"),
        (",}", "}"),
    ];
    let convert = |stretch: &str| {
        let single = stretch
            .strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''));
        match single {
            Some(inner) => format!("\"{}\"", inner.replace("\\'", "'").replace('"', "\\\"")),
            None if stretch.starts_with('"') => stretch.to_owned(),
            None => {
                let code = stretch
                    .split_ascii_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ");
                SPELLINGS
                    .iter()
                    .fold(code, |code, (python, json)| code.replace(python, json))
            }
        }
    };
    stretches(text).map(convert).collect()
}
