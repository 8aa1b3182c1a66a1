//! Tells the text around boards from the boards: labels, titles, borders and comments.

use std::ops::Range;

use tilebase::Shape;

use crate::token::{Cell, Token, Tokens, fold, is_space, spreadsheet_error};

/// Numbers that make a line a date.
const YEARS: Range<u64> = 1900..2200;

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// An empty line, or an empty row of a spreadsheet.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| is_space(c) || ",;\"".contains(c))
}

pub(crate) fn is_comment(text: &str) -> bool {
    let text = trim(text);
    (text.starts_with(['#', '%']) || text.starts_with("//")) && spreadsheet_error(text).is_none()
}

/// A line drawn above, below or between rows.
pub(crate) fn is_border(text: &str) -> bool {
    text.chars().all(|c| " \t-=+|_*~:`".contains(fold(c)))
}

/// The shape that a line such as `3x4` or `array(...).reshape(3, 4)` states, and the rest of it.
pub(crate) fn stated_shape(text: &str) -> Option<(&str, Shape)> {
    if let Some((list, sides)) = text.split_once(".reshape(") {
        let sides = sides.trim_matches(['(', ')', ' ']).replace(',', "x");
        return Some((list, sides.parse().ok()?));
    }
    let shape: Shape = trim(text).parse().ok()?;
    // `4x5` and `4 x 5` are also rows with a blank, which only the next line can rule out.
    let repeats_a_digit = shape.rows() == shape.cols()
        || shape.rows().min(shape.cols()) >= 10 && !trim(text).contains(' ');
    (repeats_a_digit || text.contains('×') && !trim(text).contains(' ')).then_some(("", shape))
}

/// Whether what follows a label is nothing, or one small number: `Start:`, `moves = 4`.
pub(crate) fn is_note(tokens: &Tokens) -> bool {
    let written = || {
        tokens
            .cells
            .iter()
            .filter(|cell| cell.token != Token::Empty)
    };
    written().count() <= 1 && written().all(|cell| cell.number() < Some(100))
}

/// Whether the digits of `text` come close to being a board, so that skipping it could lose one.
pub(crate) fn might_be_board(text: &str) -> bool {
    let runs = || text.split(|c: char| !c.is_ascii_digit());
    let digits = |run: &str| {
        run.bytes()
            .fold(0u32, |set, digit| set | 1 << (digit - b'0'))
    };
    let numbers = runs().filter_map(|run| run.parse::<u32>().ok());
    let tiles = numbers.filter(|&number| number < 25);
    let all_digits = runs().fold(0, |set, run| set | digits(run));
    tiles.fold(0u32, |set, tile| set | 1 << tile).count_ones() >= 7
        || runs().any(|run| run.len() <= 10 && digits(run).count_ones() >= 7)
        || (all_digits.count_ones() >= 7 && runs().map(str::len).sum::<usize>() <= 10)
}

/// Whether a line says something else than a board, or a row of one with a slip in it.
pub(crate) fn is_title(text: &str, tokens: &Tokens, is_labelled: bool) -> bool {
    let numbers = || tokens.cells.iter().filter_map(Cell::number);
    let is_prose = !tokens.words.is_empty()
        || match numbers().count() {
            0 => text.contains(char::is_alphabetic),
            1 => is_labelled && numbers().all(|number| number > 999),
            _ => numbers().any(|number| YEARS.contains(&number)),
        };
    if !is_prose || might_be_board(text) {
        return false;
    }
    let parts = || {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|part| !part.is_empty())
    };
    let tiles = parts()
        .filter(|part| part.parse::<u8>().is_ok_and(|tile| tile < 25))
        .count();
    let is_dated = text.contains(':') || numbers().any(|number| YEARS.contains(&number));
    tiles < 2 || parts().count() > tiles + 1 || is_dated
}

/// The text after `name =`, `Label:`, `1.` or `1)`, if it starts with one of them.
pub(crate) fn after_label(text: &str) -> Option<&str> {
    let (mut depth, mut colon, mut equals) = (0usize, None, None);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        match fold(c) {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            // `Case #1:` is a label.
            '#' if text[end..].starts_with(|c: char| c.is_ascii_digit()) => {}
            '#' | '%' | '\n' => break,
            '/' if text[end..].starts_with('/') => break,
            ':' if depth == 0 => colon = colon.or(Some(end)),
            '=' if depth == 0 => equals = equals.or(Some(end)),
            _ => {}
        }
    }
    // In `3 1 2 cost=4` the tiles come first.
    let is_label = |&end: &usize| {
        let label = trim(&text[..end]);
        let first = label.split_once([' ', ',', '\t']).map(|(first, _)| first);
        let starts_with_tile = first.is_some_and(|first| first.parse::<u8>().is_ok())
            && label.matches(|c: char| c.is_ascii_digit()).count() > 2;
        !might_be_board(label) && !starts_with_tile
    };
    if let Some(end) = equals.filter(is_label).or(colon.filter(is_label)) {
        return Some(&text[end..]);
    }
    let text = trim(text);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    // NumPy ends every number with a point, and a list only its own.
    let point = rest.strip_prefix(". ").filter(|rest| !rest.contains('.'));
    point
        .or(rest.strip_prefix(") "))
        .filter(|_| rest.len() < text.len())
}
