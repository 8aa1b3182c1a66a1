//! Users' text, made so that it stays text on a terminal, in a spreadsheet and in JSON.

use std::borrow::Cow;

/// `text` with each control character written as an escape, except those that are `kept`.
fn escaped<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let is_escaped = |c: char| c.is_control() && !kept.contains(&c);
    if !text.contains(is_escaped) {
        return text.into();
    }
    let escape = |c: char| match c {
        '\0' => c.escape_unicode().to_string(),
        _ if is_escaped(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// `text` on one line, with nothing that a terminal would act on.
pub fn line(text: &str) -> Cow<'_, str> {
    escaped(text, &[])
}

/// The same for a message, which may go on in indented lines.
pub fn message(text: &str) -> String {
    Vec::from_iter(text.split("\n  ").map(line)).join("\n  ")
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes; after an apostrophe it is
/// text. A plain negative number is harmless and stays a number.
fn is_formula(cell: &str) -> bool {
    let is_number = cell.strip_prefix('-').is_some_and(|rest| {
        rest.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    });
    cell.trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !is_number
}

/// For each byte, whether a cell can hold it without quotes or escapes.
static IS_PLAIN: [bool; 256] = {
    let (mut is_plain, mut byte) = ([false; 256], b' ');
    while byte <= b'~' {
        is_plain[byte as usize] = !matches!(byte, b',' | b';' | b'"');
        byte += 1;
    }
    is_plain
};

/// Appends `text` as a cell of CSV.
pub fn csv(text: &str, out: &mut Vec<u8>) {
    /// Where a spreadsheet may start a new cell or row, if it is told another separator.
    const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];
    let starts_plainly = text
        .as_bytes()
        .first()
        .is_some_and(u8::is_ascii_alphanumeric);
    if text.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) && (starts_plainly || !is_formula(text))
    {
        return out.extend_from_slice(text.as_bytes());
    }
    let text = escaped(text, &BREAKS);
    let quote: &[u8] = if text.contains(BREAKS) || text.contains([',', '"']) {
        b"\""
    } else {
        b""
    };
    out.extend_from_slice(quote);
    for (at, part) in text.split_inclusive(BREAKS).enumerate() {
        let needs_guard = match at {
            0 => text.starts_with(['\t', '\r']) || is_formula(&text),
            _ => is_formula(part.trim_end_matches(BREAKS).trim_start_matches('"')),
        };
        out.extend(needs_guard.then_some(b'\''));
        out.extend_from_slice(part.replace('"', "\"\"").as_bytes());
    }
    out.extend_from_slice(quote);
}

/// Escapes the control characters that JSON allows as they are, in `json` from `start` on.
pub fn json(json: &mut Vec<u8>, start: usize) {
    // DEL, and the first byte of U+0080 to U+009F.
    if json[start..]
        .iter()
        .fold(false, |any, &byte| any | matches!(byte, 0x7F | 0xC2))
    {
        let text = String::from_utf8_lossy(&json.split_off(start)).into_owned();
        let escape = |c: char| {
            if c.is_control() {
                format!("\\u{:04x}", c as u32)
            } else {
                c.to_string()
            }
        };
        json.extend(text.chars().map(escape).collect::<String>().bytes());
    }
}
