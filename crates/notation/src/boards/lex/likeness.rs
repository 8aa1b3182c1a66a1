//! How much some text is like a board, where it does not read as one.

use super::symbols::Symbols;
use super::tiles::Tiles;
use super::tokens::{is_blank_word, tokenize};

/// So many different tiles are no accident of a title, and a 3x3 board with a slip still has them.
const TELLING_TILES: u32 = 7;

/// `numpy.longlong` is shorter.
const LONGEST_CALL: usize = 32;

/// The tiles of text that may also be a whole board in letters.
pub(crate) fn tiles_in(text: &str) -> Tiles {
    match Symbols::of(text).filter(Symbols::are_near_board) {
        Some(symbols) => Tiles {
            values: symbols.tiles().concat(),
            compact: true,
        },
        None => Tiles::of(&tokenize(text).cells),
    }
}

/// The stretches of `text` between its words, each with the text before it. A word has two letters
/// or more, and is neither the blank nor a call such as `np.int64(`.
pub(crate) fn stretches(text: &str) -> Vec<(usize, &str)> {
    let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(next) = text[at..].find(char::is_alphabetic) {
        let rest = &text[at + next..];
        let letters = rest
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(rest.len());
        let name = rest
            .bytes()
            .take(LONGEST_CALL)
            .position(|byte| !byte.is_ascii_alphanumeric() && !b"_.".contains(&byte));
        let is_call =
            name.is_some_and(|end| rest[..end].contains('.') && rest[end..].starts_with('('));
        let length = name.filter(|_| is_call).unwrap_or(letters);
        if !is_call && rest[..length].chars().nth(1).is_some() && !is_blank_word(&rest[..length]) {
            found.push((start, &text[start..at + next]));
            start = at + next + length;
        }
        at += next + length;
    }
    found.push((start, &text[start..]));
    found
}

/// Whether `text` comes so close to holding a board that skipping it could lose one.
pub(crate) fn could_be_board(text: &str) -> bool {
    // Any form of a small board has at least three digits, or no digit at all.
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let has_letters = |text: &str| {
        text.bytes()
            .filter(u8::is_ascii_alphabetic)
            .nth(1)
            .is_some()
    };
    let is_lettered = |text: &str| {
        has_letters(text) && Symbols::of(text).is_some_and(|symbols| symbols.are_near_board())
    };
    let parts = || {
        text.split([',', ';', '\t', '|', ':', '='])
            .chain(text.split('"'))
    };
    let small = |text: &str| {
        stretches(text)
            .iter()
            .any(|stretch| is_small_board(stretch.1))
    };
    has_many_tiles(text, digits)
        || (digits >= 3 && parts().any(small))
        || parts()
            .chain(text.split(' '))
            .chain([text])
            .any(is_lettered)
}

/// The same for JSON, whose strings may part their tiles with escapes.
pub(crate) fn json_could_be_board(json: &str) -> bool {
    let spaced = super::json::decode_strings(json).replace(['\t', '\r', '\n'], " ");
    let unescape = |text: String, escape| text.replace(escape, " ");
    could_be_board(&["\\t", "\\r", "\\n"].into_iter().fold(spaced, unescape))
}

/// Counts the different small numbers, and the different digits where they may be run together.
fn has_many_tiles(text: &str, digits: usize) -> bool {
    let runs = || text.split(|c: char| !c.is_ascii_digit());
    let set = |run: &str| {
        run.bytes()
            .fold(0u32, |set, digit| set | 1 << (digit - b'0'))
    };
    let is_telling = |set: u32| set.count_ones() >= TELLING_TILES;
    let tiles = runs().filter_map(|run| run.parse::<u32>().ok().filter(|&tile| tile < 25));
    is_telling(tiles.fold(0, |set, tile| set | 1 << tile))
        || runs().any(|run| run.len() <= 10 && is_telling(set(run)))
        || (digits <= 10 && is_telling(runs().fold(0, |all, run| all | set(run))))
}

fn is_small_board(text: &str) -> bool {
    let text = text.trim_matches([' ', ',', ';', ':', '=', '\t', '|']);
    // Six digits by themselves are the number of a puzzle, and `12/30` is a date.
    if !text.contains([' ', ',', '/', '\t', '\n', '-', ';', '|']) {
        return false;
    }
    let tiles = Tiles::of(&tokenize(text).cells);
    let is_digit_rows = || {
        text.contains('/')
            && text.len() <= "12/34/50".len()
            && Tiles::of(&tokenize(&text.replace('/', "")).cells).fitting(5) == 6
    };
    are_small_board(&tiles) || is_digit_rows()
}

/// Whether tiles are a board of fewer than [`TELLING_TILES`], with at most one slip.
fn are_small_board(tiles: &Tiles) -> bool {
    let has_blank = tiles.values.iter().any(|&tile| tile <= Some(0));
    match (tiles.width(), tiles.compact) {
        // Four digits are a year, and `1 2 3 4` is a list of anything.
        (4, false) => has_blank && tiles.fitting(3) == 4,
        (6, false) => tiles.fitting(6) >= 6 - usize::from(has_blank),
        (6, true) => tiles.fitting(5) == 6,
        _ => false,
    }
}
