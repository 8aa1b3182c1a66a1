//! An answer under a key of an object, or in a column of a table.

use super::prose::{self, words};
use crate::boards::classify::prose::is_border;
use crate::boards::classify::vocabulary::plain_name;
use crate::boards::lex::{delimited, json};

/// The keys of an answer. The first outranks the others.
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

/// The text of the answer in an object that the text is.
pub(super) fn member(text: &str) -> Option<String> {
    let bytes = Some(text.trim().as_bytes()).filter(|bytes| json::is_object(bytes))?;
    let members = json::members(bytes).0;
    let value = |key: &&str| {
        let mut named = members
            .iter()
            .filter(|member| plain_name(&member.name) == *key);
        // A count of the moves is not they.
        let is_answer = |value: &&[u8]| !matches!(value, [] | [b'{' | b'0'..=b'9', ..]);
        named.find_map(|member| Some(&bytes[member.value.clone()]).filter(is_answer))
    };
    let value = KEYS.iter().find_map(value)?;
    Some(match value {
        b"null" => "unsolvable".to_owned(),
        _ => json::string(value)
            .unwrap_or_else(|| String::from_utf8_lossy(value))
            .replace("\r\n", "\n"),
    })
}

/// The moves of a table in Markdown or CSV, a line each. Only captions may stand around it.
pub(super) fn column(text: &str) -> Option<String> {
    let mut lines = text.lines().map(str::trim);
    let (delimiter, width, columns) = lines.find_map(|line| match header(line) {
        None if prose::doubts(line) => Some(None),
        found => found.map(Some),
    })??;
    let mut moves = String::new();
    for line in lines
        .by_ref()
        .filter(|line| line.is_empty() || !is_rule(line))
    {
        let fields = delimited::fields(line, delimiter);
        if fields.len() != width {
            break;
        }
        for &at in &columns {
            moves = moves + &fields[at] + " ";
        }
        moves.push('\n');
    }
    let is_final = lines.all(|line| !prose::retracts(line) && header(line).is_none());
    (is_final && !moves.is_empty()).then_some(moves)
}

fn is_rule(line: &str) -> bool {
    is_border(line) || line.chars().all(|c| "|-: ".contains(c))
}

/// The delimiter, the number of columns and those of the moves, if the line is such a header.
fn header(line: &str) -> Option<(u8, usize, Vec<usize>)> {
    b"|,\t".iter().find_map(|&delimiter| {
        let is_header = line.contains(char::from(delimiter))
            && !line.contains(|c: char| c.is_ascii_digit() || ".:".contains(c))
            && !prose::names_direction(line);
        let names = is_header.then(|| delimited::fields(line, delimiter))?;
        let is_move = |&at: &usize| {
            let name = &names[at];
            prose::has_any(name, &COLUMNS) && words(name).count() <= 2 && !name.contains('#')
        };
        let mut columns: Vec<usize> = (0..names.len()).filter(is_move).collect();
        // Beside the blank's move, a tile is a remark. Beside a direction it is what goes that way.
        let is_named = |at: usize, name: &str| prose::has_any(&names[at], &[name]);
        let tile = columns.iter().copied().find(|&at| is_named(at, "tile"));
        let direction = columns
            .iter()
            .copied()
            .find(|&at| is_named(at, "direction"));
        match (tile, direction) {
            (Some(tile), Some(way)) if tile != way && !is_named(way, "blank") => {
                columns = vec![tile, way]
            }
            (_, Some(way)) => columns = vec![way],
            _ => columns.truncate(1),
        }
        (!columns.is_empty()).then_some((delimiter, names.len(), columns))
    })
}
