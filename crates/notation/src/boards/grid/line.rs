//! A board or a goal that is whole on its line.

use tilebase::{Board, Goal};

use super::partial::read_partial;
use super::shape::{Figure, Hints};
use super::statement::Stated;
use super::{board, labelled, letters};
use crate::Error;
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::lex::symbols::Symbols;
use crate::boards::lex::tokens::{Token, Tokens, tokenize};
use crate::error::quoted;
use crate::text::{fold, trim};

/// The most digits beside a board that may be part of its name: `puzzle(12, [...])`.
const NAME_DIGITS: usize = 4;

/// Reads a board in numbers, in letters, or among words.
pub(crate) fn read_line(text: &str, hints: Hints) -> Result<Board, Error> {
    if hints.has_labels {
        return labelled::board(text, hints);
    }
    let tokens = tokenize(text);
    let plain = board::read(&[&tokens], hints).map(|figure| figure.board);
    plain.or_else(|error| read_in_words(text, &tokens, hints).unwrap_or(Err(error)))
}

/// The board of a line whose letters keep it from reading plainly, if it seems to be one.
pub(crate) fn read_in_words(
    text: &str,
    tokens: &Tokens,
    hints: Hints,
) -> Option<Result<Board, Error>> {
    if !text.contains(char::is_alphabetic) || !could_be_board(text) {
        return None;
    }
    let found = lettered(text, hints).or_else(|| {
        let figure = named(tokens, hints).or_else(|| wrapped(text, hints));
        figure.map(Ok)
    });
    Some(found?.map(|figure| figure.board))
}

fn lettered(text: &str, hints: Hints) -> Option<Result<Figure, Error>> {
    let symbols = Symbols::of(text).filter(Symbols::are_near_board)?;
    Some(letters::figure(&symbols, text, hints))
}

/// Words before or after a whole board name it, but one among the tiles is a mistake.
fn named(tokens: &Tokens, hints: Hints) -> Option<Figure> {
    let mut written = (0..tokens.cells.len()).filter(|&at| tokens.cells[at].token != Token::Empty);
    let (first, last) = (written.next(), written.next_back());
    let is_name = |(at, word): &(usize, String)| {
        (Some(*at) <= first || Some(*at) > last) && word.starts_with(char::is_alphabetic)
    };
    let bare = Tokens {
        words: Vec::new(),
        ..tokens.clone()
    };
    let are_names = !tokens.words.is_empty() && tokens.words.iter().all(is_name);
    are_names.then(|| board::read(&[&bare], hints).ok())?
}

/// The one stretch of a sentence, a fact or a Lisp form that is a board, or the list within it.
fn wrapped(text: &str, hints: Hints) -> Option<Figure> {
    let stretches = stretches(text);
    let mut candidates = stretches.iter().filter(|stretch| could_be_board(stretch.1));
    let (start, stretch) = match (candidates.next(), candidates.next()) {
        (Some(&only), None) if stretches.len() > 1 => only,
        // The letters of a board are a word to `stretches`.
        _ => return lettered(text.rsplit([' ', ',', '\t']).next()?, hints)?.ok(),
    };
    let bare = stretch.trim_matches([' ', ',', ';', ':', '=', '!', '?']);
    let list = |open: &str, close| Some(stretch.find(open)?..stretch.rfind(close)? + 1);
    let lists = [list("[", ']'), list("'(", ')'), list("#(", ')')]
        .into_iter()
        .flatten();
    let parts = lists
        .filter_map(|list| stretch.get(list))
        .chain([bare])
        .chain(bare.split_once(" (").map(|parts| parts.0));
    parts.into_iter().find_map(|part| {
        let end = start + stretch.find(part)? + part.len();
        let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).count();
        // What follows may change the order of the tiles: `.T`, `'` or `nrow=3`.
        let after = text[end..].trim_start_matches([')', ']']);
        let is_changed = after.starts_with('\'')
            || (after.starts_with('.') && after[1..].starts_with(char::is_alphabetic))
            || (part.ends_with([')', ']']) && after.contains('=') && after.contains(')'));
        let is_alone = digits(text) - digits(part) <= NAME_DIGITS && !is_changed;
        board::read(&[&tokenize(part)], hints)
            .ok()
            .filter(|_| is_alone)
    })
}

/// Reads the name of a goal, or one with `?`, or else a board with `read_board`.
pub(crate) fn read_goal(
    text: &str,
    hints: Hints,
    read_board: impl FnOnce() -> Result<Board, Error>,
) -> Result<Goal, Error> {
    if let Some(goal) = read_partial(text, hints) {
        return goal;
    } else if hints.has_labels
        && let Some(goal) = labelled::goal(text, hints)
    {
        return goal;
    } else if text.contains(char::is_numeric) || could_be_board(text) {
        return read_board().map(Goal::Board);
    }
    let name: String = text.chars().map(fold).collect();
    let name = trim(&name).trim_matches(['"', '\'', ',', ';', '.']);
    name.to_lowercase().parse().map_err(|_| {
        Error::new(format_args!(
            "{} is not a goal: choose first, last, snail, rows or fringe, or give a board",
            quoted(text)
        ))
    })
}

/// Reads a board and its goal. Either, if it is a flat list, may take its shape from the other.
pub(crate) fn read_with_goal(
    read_board: impl Fn(Hints) -> Result<Board, Error>,
    read_goal: impl FnOnce(Hints, Option<&Board>) -> Stated,
    hints: Hints,
) -> (Result<Board, Error>, Stated) {
    let board = read_board(hints);
    let shape = board.as_ref().ok().map(Board::shape);
    match read_goal(hints.like(shape), board.as_ref().ok()) {
        Ok(Some(goal)) if goal.shape().is_some_and(|its| Some(its) != shape) => {
            (read_board(hints.like(goal.shape())), Ok(Some(goal)))
        }
        goal => (board, goal.map_err(|error| error.in_part("goal"))),
    }
}
