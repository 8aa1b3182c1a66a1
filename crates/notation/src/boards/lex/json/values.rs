//! What a lexed value says, as text or as strict JSON.

use std::borrow::Cow;
use std::fmt::Write;

use super::{Lexer, MAX_DEPTH, WORDS, escape, value_length};
use crate::text::to_text;

/// What a value says, if it is a string. Half a surrogate pair becomes U+FFFD.
pub(crate) fn string(value: &[u8]) -> Option<Cow<'_, str>> {
    let [b'"' | b'\'', inner @ .., _] = value else {
        return None;
    };
    if !inner.contains(&b'\\') {
        return Some(to_text(inner));
    }
    let (mut units, mut rest) = (Vec::new(), inner);
    while let Some(at) = rest.iter().position(|&byte| byte == b'\\') {
        let (unit, length) = escape(&rest[at..]).ok()?;
        units.extend(to_text(&rest[..at]).encode_utf16().chain([unit]));
        rest = &rest[at + length..];
    }
    units.extend(to_text(rest).encode_utf16());
    Some(String::from_utf16_lossy(&units).into())
}

/// `text` with the escapes of its JSON strings decoded, and `\n` for their line ends.
pub(crate) fn decode_strings(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut decoded, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('"')
        && let Some(length) = value_length(&rest.as_bytes()[start..], 0)
        && let Some(inner) = string(&rest.as_bytes()[start..][..length])
    {
        let inner = inner.replace("\r\n", "\n").replace(['\n', '\r'], "\\n");
        let _ = write!(decoded, "{}\"{inner}\"", &rest[..start]);
        rest = &rest[start + length..];
    }
    (decoded + rest).into()
}

/// `text` as a JSON string.
pub(crate) fn quote(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a JSON string")
}

/// A whole value as JSON on one line: `(np.int64(1), None,)` becomes `[1,null]`.
pub(crate) fn compact(value: &[u8]) -> String {
    let (mut json, mut lexer) = (String::with_capacity(value.len()), Lexer::new(value));
    while let Ok(byte) = lexer.peek() {
        let start = lexer.at;
        if lexer.skip(b"[({:,}])") {
            if b"}])".contains(&byte) && json.ends_with(',') {
                json.pop();
            }
            json.push(match byte {
                b'(' => '[',
                b')' => ']',
                _ => char::from(byte),
            });
            continue;
        }
        if lexer.value(MAX_DEPTH).is_err() {
            lexer.at = lexer.at.max(start + 1);
        }
        json += &scalar(&value[start..lexer.at], lexer.peek() == Ok(b':'));
    }
    json
}

fn scalar(text: &[u8], is_key: bool) -> Cow<'_, str> {
    let word = WORDS
        .iter()
        .find(|word| word.0.as_bytes() == text && !is_key);
    match (text[0], word) {
        (_, Some(word)) => word.1.into(),
        (b'"', _) if !text.windows(2).any(|pair| pair == b"\\'") => to_text(text),
        (b'"' | b'\'', _) => quote(&string(text).unwrap_or_default()).into(),
        (b'0'..=b'9' | b'-', _) => match text.strip_prefix(b"-").unwrap_or(text) {
            // JSON has no such number, but `012345678` is a board.
            [b'0', b'0'..=b'9', ..] => quote(&to_text(text)).into(),
            _ => to_text(text),
        },
        // A call stands for its first argument, or else for its own text.
        _ => {
            let inner = text
                .splitn(2, |&byte| byte == b'(')
                .nth(1)
                .unwrap_or_default();
            match value_length(inner, MAX_DEPTH)
                .filter(|&end| matches!(inner.get(end), Some(b',' | b')')))
            {
                Some(end) => compact(&inner[..end]).into(),
                None => quote(&to_text(text)).into(),
            }
        }
    }
}

/// A value as text: a string as it is, nothing for `null`, and anything else as JSON.
pub(crate) fn text(value: &[u8]) -> Cow<'_, str> {
    string(value).unwrap_or_else(|| {
        let json = compact(value);
        match string(json.as_bytes()) {
            Some(text) => text.into_owned().into(),
            None if json == "null" => "".into(),
            None => json.into(),
        }
    })
}
