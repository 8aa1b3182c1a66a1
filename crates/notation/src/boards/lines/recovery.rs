//! Where reading resumes after a bracket that is left open, so that it costs one row.

use std::borrow::Cow;

use crate::boards::lex::likeness::{could_be_board, tiles_in};
use crate::boards::lex::tiles::Seen;
use crate::boards::lex::{MAX_TEXT, json};
use crate::text::{is_line_end, to_text, trim};

/// The start of the first line of `frame` that does not go on from the lines before it.
///
/// The last line counts only if it `is_whole`.
pub(crate) fn next_row(frame: &[u8], is_whole: bool) -> Option<usize> {
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let mut lines = lines(frame)
        .filter(|&(_, line)| is_whole || line.last().is_some_and(|&end| is_line_end(end)));
    let (_, first) = lines.next()?;
    let in_object = json::is_object(frame);
    let mut seen = Seen::of(&tiles_in(&start_of(first)).values);
    let starts_afresh = |&(_, line): &(usize, &[u8])| {
        let text = start_of(line);
        let (text, is_indented) = (trim(&text), indent(line) > indent(first));
        let tiles = tiles_in(text);
        let is_fresh = seen.add_all(&tiles.values);
        let is_nested = is_indented && (in_object || text.starts_with(['[', '(', '{', '"']));
        let is_own_row =
            could_be_board(text) || text.starts_with('{') || (!is_fresh && !text.ends_with(','));
        !is_nested && is_own_row
    };
    lines.find(starts_afresh).map(|line| line.0)
}

/// As much of a line as a board may take, since a line with an answer may be far longer.
fn start_of(line: &[u8]) -> Cow<'_, str> {
    to_text(&line[..line.len().min(MAX_TEXT)])
}

/// Each line with its end, and where it starts.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    text.split_inclusive(|&byte| is_line_end(byte))
        .map(move |line| {
            start += line.len();
            (start - line.len(), line)
        })
}
