//! Bytes become text: decoding, and the characters that stand for others.

mod source;

use std::borrow::Cow;
use std::io::Read;

use tilebase::ErrorKind;

use crate::{Error, ReadOptions};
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

/// A byte that is not UTF-8 becomes U+FFFD.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    // This check is many times as fast as the lossy conversion.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The whole text of an input that may have at most `limit` bytes.
pub(crate) fn read_all(
    reader: impl Read,
    options: &ReadOptions,
    limit: usize,
    too_long: fn() -> Error,
) -> Result<String, Error> {
    let mut source = Source::new(reader, options);
    while !source.window().ended {
        source
            .fill(0)
            .map_err(|error| Error::of(ErrorKind::Io, error).into_fatal())?;
        if source.window().bytes.len() > limit {
            return Err(too_long());
        }
    }
    Ok(to_text(source.window().bytes).into_owned())
}
