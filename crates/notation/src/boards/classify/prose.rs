//! Tells the text around boards from the boards: labels, captions, borders and comments.

use std::ops::Range;

use tilebase::Shape;

use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::tiles::MOST_CELLS;
use crate::boards::lex::tokens::{Cell, Mark, Tokens, tokenize};
use crate::text::{fold, is_space, spreadsheet_error, trim};
use crate::vocabulary::ARROWS;

/// Numbers that make a line a date.
const YEARS: Range<u64> = 1900..2200;

/// After a label, a number up to this may be three digits of a grid: `Row 1: 312`.
const LARGEST_ROW: u64 = 999;

/// An empty line, or an empty row of a spreadsheet.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| is_space(c) || ",;\"".contains(c))
}

/// What a comment says, if the line is one.
pub(crate) fn comment(text: &str) -> Option<&str> {
    let text = trim(text);
    let is_comment = text.starts_with(['#', '%']) || text.starts_with("//");
    (is_comment && spreadsheet_error(text).is_none())
        .then(|| text.trim_start_matches(['#', '%', '/']))
}

pub(crate) fn is_lisp_comment(text: &str) -> bool {
    let words = text.trim_start_matches(';');
    text.starts_with(';') && words.starts_with(' ') && !words.contains(';')
}

/// A line drawn above, below or between rows.
pub(crate) fn is_border(text: &str) -> bool {
    text.chars().all(|c| " \t-=+|_*~:`".contains(fold(c)))
}

/// The shape that a line such as `3x4` or `array(...).reshape(3, 4)` states, and the rest of it.
pub(crate) fn stated_shape(text: &str) -> Option<(&str, Shape)> {
    if text.contains('(')
        && let Some((list, sides)) = text.split_once(".reshape(")
    {
        let sides = sides.trim_matches(['(', ')', ' ']).replace(',', "x");
        return Some((list, sides.parse().ok()?));
    }
    let shape: Shape = Some(trim(text))
        .filter(|text| text.len() <= "16 × 16".len() && text.contains(['x', 'X', '×']))?
        .parse()
        .ok()?;
    // `4x5` and `4 x 5` are also rows with a blank, which only the next line can rule out.
    let repeats_a_digit = shape.rows() == shape.cols()
        || shape.rows().min(shape.cols()) >= 10 && !trim(text).contains(' ');
    (repeats_a_digit || text.contains('×') && !trim(text).contains(' ')).then_some(("", shape))
}

/// Whether what follows a label is nothing, or one small number: `Start:`, `moves = 4`.
pub(crate) fn is_note(tokens: &Tokens) -> bool {
    let is_small = |cell: &Cell| cell.number() < Some(100);
    tokens.words.is_empty() && tokens.written().count() <= 1 && tokens.written().all(is_small)
}

/// Whether a line says something else than a board, or a row of one with a slip in it.
pub(super) fn is_caption(text: &str, tokens: &Tokens, is_labelled: bool) -> bool {
    let numbers = Vec::from_iter(tokens.cells.iter().filter_map(Cell::number));
    let has_year = numbers.iter().any(|number| YEARS.contains(number));
    let is_prose = match numbers[..] {
        _ if !tokens.words.is_empty() => true,
        [] => text.contains(char::is_alphabetic),
        [figure] => is_labelled && figure > LARGEST_ROW,
        _ => has_year,
    };
    let is_dated_or_labelled = has_year || text.contains(':');
    is_prose && !could_be_board(text) && (is_dated_or_labelled || !is_like_row(text))
}

/// Whether a line is tiles but for one word, which may be a slip, and a letter for its blank.
fn is_like_row(text: &str) -> bool {
    let is_tile = |part: &&str| part.parse::<u8>().is_ok_and(|tile| tile < 25);
    let parts = text.split(|c: char| !c.is_alphanumeric());
    let (tiles, others): (Vec<&str>, Vec<&str>) =
        parts.filter(|part| !part.is_empty()).partition(is_tile);
    match tiles.len() {
        0 | 1 => false,
        // `Level 2-1` has two numbers, but not side by side as a row has.
        2 => {
            let words =
                Vec::from_iter(text.split([' ', ',', '\t']).filter(|word| !word.is_empty()));
            let are_adjacent = words.windows(2).any(|pair| pair.iter().all(is_tile));
            let starts_with_word = trim(text).starts_with(char::is_alphabetic);
            others.len() <= 1 && (are_adjacent || !starts_with_word)
        }
        _ => {
            let has_blank = others.iter().any(|part| part.len() == 1);
            others.len() <= 1 + usize::from(has_blank)
        }
    }
}

/// Whether a line starts with two tiles; or, `in_grid`, with one that another follows.
pub(crate) fn starts_as_row(text: &str, in_grid: bool) -> bool {
    if !trim(text).starts_with(|c: char| !c.is_alphabetic()) {
        return false;
    }
    let tokens = tokenize(text);
    let numbers = |cells: &[Cell]| {
        cells
            .iter()
            .filter_map(Cell::number)
            .take_while(|number| !YEARS.contains(number))
            .count()
    };
    let before_words = numbers(
        &tokens.cells[..tokens
            .words
            .first()
            .map_or(tokens.cells.len(), |word| word.0)],
    );
    before_words > 1 || (in_grid && before_words == 1 && numbers(&tokens.cells) > 1)
}

/// Whether a line is only the number of an exercise: `1.` or `1)`.
pub(super) fn is_ordinal(text: &str) -> bool {
    let number = trim(text).strip_suffix(['.', ')']);
    number.is_some_and(|number| number.len() < 3 && number.parse::<u8>().is_ok())
}

/// Whether a line is only an arrow, from the board above it to the one below.
pub(super) fn is_arrow(text: &str) -> bool {
    ARROWS.contains(&trim(text)) || ["↓", "⇓", "⬇"].contains(&trim(text))
}

/// The first row of a spreadsheet's grid, after a title in its first cell: `Task B,1,2,3`.
pub(crate) fn after_title(text: &str) -> Option<&str> {
    let (title, row) = text.split_at(text.find([',', ';', '\t'])?);
    let is_title = !tokenize(title).words.is_empty() && !title.contains(['[', '(', '{']);
    let is_row = || {
        let tokens = tokenize(row);
        let is_tile = |cell: &Cell| cell.number() <= Some(MOST_CELLS) && cell.mark > Mark::Dash;
        let width = tokens.written().count();
        // `Weeks 1, 2, 3` is a sentence.
        let narrowest = if title.ends_with(char::is_numeric) {
            3
        } else {
            2
        };
        tokens.words.is_empty()
            && !row.contains(", ")
            && (narrowest..=5).contains(&width)
            && tokens.written().all(is_tile)
    };
    (is_title && is_row() && !could_be_board(title)).then_some(row)
}

/// Whether a line closes a file: `END OF FILE`, or the `[2 rows x 3 columns]` of pandas.
pub(crate) fn is_closing(text: &str) -> bool {
    const FIRST_WORDS: [&str; 7] = ["end", "eof", "done", "fin", "quit", "exit", "stop"];
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    let is_closing = FIRST_WORDS
        .iter()
        .any(|word| word.eq_ignore_ascii_case(first));
    (is_closing && !text.contains(char::is_numeric)) || trim(text).ends_with(" columns]")
}

/// Whether a label says that the cell of each tile follows, and not the tile in each cell.
pub(crate) fn announces_positions(text: &str) -> bool {
    if text.bytes().filter(u8::is_ascii_alphabetic).count() < "indexoftiles".len() {
        return false;
    }
    let text = text.to_lowercase();
    let place = ["position", "location", "index", "indices"]
        .iter()
        .find_map(|word| text.find(word));
    let after = place.map_or("", |at| &text[at..]);
    [
        " each tile",
        " every tile",
        " per tile",
        " of tiles",
        " of the tiles",
    ]
    .iter()
    .any(|words| after.contains(words))
}

pub(crate) fn is_pddl(text: &[u8]) -> bool {
    if !text.trim_ascii_start().starts_with(b"(") {
        return false;
    }
    let words: Vec<&[u8]> = text
        .split(|byte| b"( \t\r\n".contains(byte))
        .filter(|word| !word.is_empty())
        .take(2)
        .collect();
    let is = |at: usize, word: &str| {
        words
            .get(at)
            .is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()))
    };
    (is(0, "define") && (is(1, "problem") || is(1, "domain"))) || is(0, ":init")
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
        !could_be_board(label) && !starts_with_tile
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
