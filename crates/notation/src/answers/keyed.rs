//! An answer under a key of an object, or in a column of a table.

use std::borrow::Cow;

use super::directions::ways_in;
use super::prose::{self, words};
use crate::boards::classify::names::plain_name;
use crate::boards::classify::prose::is_border;
use crate::boards::lex::{delimited, json};

/// The keys of an answer.
const KEYS: [&str; 9] = [
    "finalanswer",
    "moves",
    "answer",
    "solution",
    "path",
    "actions",
    "pathtogoal",
    "directions",
    "steps",
];
/// The columns that name a move, or a part of one.
const COLUMNS: [&str; 5] = ["move", "moves", "action", "direction", "tile"];

/// The text under each key of an answer, in an object that the text is.
pub(super) fn members(text: &str) -> Vec<String> {
    let bytes = text.trim().as_bytes();
    if !json::is_object(bytes) {
        return Vec::new();
    }
    let members = json::members(bytes).0;
    let values = |key: &'static str| {
        let named = members
            .iter()
            .filter(move |member| plain_name(&member.name) == key);
        named.map(|member| &bytes[member.value.clone()])
    };
    let answer = |value: &[u8]| match value {
        // A count of the moves is not they.
        [] | [b'{' | b'0'..=b'9', ..] => None,
        // This is how `solve` writes a board that has no solution.
        b"null" if values("distance").any(|value| value == b"-1") => Some("unsolvable".to_owned()),
        _ => Some(
            json::string(value)
                .unwrap_or_else(|| String::from_utf8_lossy(value))
                .replace("\r\n", "\n"),
        ),
    };
    KEYS.into_iter()
        .flat_map(values)
        .filter_map(answer)
        .collect()
}

/// A table of steps.
pub(super) struct Steps {
    /// A line each.
    pub(super) moves: String,
    /// The text around the table.
    pub(super) around: String,
    /// Whether the header says that the directions are the tiles'.
    pub(super) are_of_tiles: bool,
    /// Whether a column may say how often each move is made.
    pub(super) has_counts: bool,
}

/// The table of steps in Markdown or CSV, if the text has just one.
pub(super) fn steps(text: &str) -> Option<Steps> {
    let lines = Vec::from_iter(text.contains('\n').then(|| text.lines().map(str::trim))?);
    let (top, (delimiter, names)) = lines
        .iter()
        .enumerate()
        .find_map(|(at, line)| Some((at, header(line)?)))?;
    let is_row = |line: &&&str| {
        delimited::fields(line, delimiter).len() == names.len()
            || (is_rule(line) && !line.is_empty())
    };
    let end = top + 1 + lines[top + 1..].iter().take_while(is_row).count();
    let rows = lines[top + 1..end].iter().filter(|line| !is_rule(line));
    let rows = Vec::from_iter(rows.map(|line| delimited::fields(line, delimiter)));
    let is_named =
        |at: usize, any: &[&str]| prose::has_any(&names[at], any) && words(&names[at]).count() <= 2;
    // A column called `Move` may only number the moves.
    let counts_from = |at: usize, first: usize| {
        rows.iter()
            .zip(first..)
            .all(|(row, due)| row[at].trim().parse() == Ok(due))
    };
    let is_move = |at: usize| {
        is_named(at, &COLUMNS)
            && !names[at].contains('#')
            && !counts_from(at, 0)
            && !counts_from(at, 1)
    };
    let find = |wanted: &dyn Fn(usize) -> bool| (0..names.len()).find(|&at| wanted(at));
    // Beside the blank's move, a tile is a remark. Beside a direction it is what goes that way.
    let columns = match (
        find(&|at| is_named(at, &["tile"])),
        find(&|at| is_named(at, &["direction"])),
    ) {
        (Some(tile), Some(way)) if tile != way && !is_named(way, &["blank"]) => vec![tile, way],
        (tile, way) => vec![way.or(find(&is_move)).or(tile)?],
    };
    let line = |row: &Vec<Cow<'_, str>>| {
        Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(" ") + "\n"
    };
    let is_only = !rows.is_empty() && lines[end..].iter().all(|line| header(line).is_none());
    is_only.then(|| Steps {
        moves: rows.iter().map(line).collect(),
        around: [&lines[..top], &lines[end..]].concat().join("\n"),
        are_of_tiles: is_named(columns[0], &["tile"]) && is_named(columns[0], &["direction"]),
        has_counts: find(&|at| is_named(at, &["times", "count", "repeat", "repeats"])).is_some(),
    })
}

fn is_rule(line: &str) -> bool {
    is_border(line) || line.chars().all(|c| "|-: ".contains(c))
}

/// The delimiter and the names of the columns, if the line is the header of a table of steps.
fn header(line: &str) -> Option<(u8, Vec<Cow<'_, str>>)> {
    let may_be_header = prose::has_any(line, &COLUMNS)
        && !line.contains(|c: char| c.is_ascii_digit() || ".:".contains(c))
        && ways_in(line).is_empty();
    // Spaces part the words of any sentence, so they part columns only after that of the steps.
    let delimiters: &[u8] = if line.starts_with("step ") {
        b"|,\t; "
    } else {
        b"|,\t;"
    };
    let delimiter = delimiters
        .iter()
        .find(|&&delimiter| may_be_header && line.contains(char::from(delimiter)))?;
    let names = delimited::fields(line, *delimiter);
    names
        .iter()
        .all(|name| words(name).count() <= 4)
        .then_some((*delimiter, names))
}
