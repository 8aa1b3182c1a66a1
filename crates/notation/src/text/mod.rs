//! Bytes become text: decoding, and the characters that stand for others.

mod source;

use std::borrow::Cow;

pub(crate) use source::{SLACK, Source, Window};

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_space),
    }
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{1A}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
        )
}

/// The length of the spreadsheet's error value that `text` starts with. It is no comment.
pub(crate) fn spreadsheet_error(text: &str) -> Option<usize> {
    const ERRORS: [&str; 7] = [
        "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    let error = ERRORS.iter().find(|error| text.starts_with(*error))?;
    Some(error.len())
}

/// Folds the typographic and full-width twins of ASCII characters into them.
pub(crate) fn fold(c: char) -> char {
    match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' | '\n' | ' '..='~' => c,
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '、' => ',',
        '¦' | '\u{2500}'..='\u{257F}' => '|',
        '·' | '•' | '×' | '∅' | '█' | '░' | '■' | '□' | '⬛' | '⬜' => '*',
        _ if is_space(c) => ' ',
        _ => c,
    }
}

/// Takes bytes that are not UTF-8 for Windows-1252, which keeps the names in an old spreadsheet.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            let special = FROM_0X80.chars().nth(usize::from(byte & 0x7F));
            text.push(special.unwrap_or(char::from(byte)));
        }
    }
    text.into()
}
