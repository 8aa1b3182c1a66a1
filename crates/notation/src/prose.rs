//! Tells the text around boards from the boards: labels, titles, borders and comments.

use tilebase::Shape;

use crate::token::{fold, is_space};

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// An empty line, or an empty row of a spreadsheet.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| is_space(c) || ",;\"".contains(c))
}

pub(crate) fn is_comment(text: &str) -> bool {
    let text = trim(text);
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// A line drawn above, below or between rows.
pub(crate) fn is_border(text: &str) -> bool {
    text.chars().all(|c| " \t-=+|_*~:`".contains(fold(c)))
}

/// The shape on a line such as `3x4`. In `1x2` the letter is a blank, and `4x5` alone is a row of
/// digits too, so only the caller can tell.
pub(crate) fn size_line(text: &str) -> Option<Shape> {
    trim(text).parse().ok()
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

/// Whether a line with words in it says something else than a board, or a row of one with a typo.
pub(crate) fn is_title(text: &str) -> bool {
    let parts = || {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|part| !part.is_empty())
    };
    let is_tile = |part: &&str| part.parse::<u8>().is_ok_and(|tile| tile < 25);
    let (tiles, all) = (parts().filter(is_tile).count(), parts().count());
    let is_typo = tiles >= 2 && all <= tiles + 1 && !text.contains(':');
    !might_be_board(text) && !is_typo
}

/// The text after `name =`, `Label:`, `1.` or `1)`, if it starts with one of them.
pub(crate) fn after_label(text: &str) -> Option<&str> {
    let (mut depth, mut colon, mut equals) = (0usize, None, None);
    for (at, c) in text.char_indices() {
        match fold(c) {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            '#' if !text[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit()) => break,
            '%' | '\n' => break,
            ':' if depth == 0 => colon = colon.or(Some(at + c.len_utf8())),
            '=' if depth == 0 => equals = equals.or(Some(at + c.len_utf8())),
            _ => {}
        }
    }
    let is_label = |&end: &usize| {
        let label = trim(&text[..end]);
        let mut words = label.split([' ', ',', '\t']).take(2);
        let starts_with_tiles = words.all(|word| word.parse::<u8>().is_ok());
        !might_be_board(label) && !starts_with_tiles && !label.contains('#')
    };
    let is_numbered =
        |&end: &usize| text[..end].split('#').count() == 2 && text.starts_with(char::is_alphabetic);
    let end = equals.filter(is_label).or(colon.filter(is_label));
    if let Some(end) = end.or(colon
        .filter(is_numbered)
        .filter(|&end| !might_be_board(&text[..end])))
    {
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
