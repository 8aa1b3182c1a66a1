//! The ways to spell a direction: letters, names, arrows, and names run together.

use tilebase::Direction;

use super::prose;
use crate::moves::NAMES;
use crate::vocabulary::{Sense, is_unspaced, sense};

const COMPASS: [&str; 4] = ["south", "west", "east", "north"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    Letter,
    Name,
    /// A name in another language than English.
    Foreign,
    Sign,
}

pub(super) fn direction(word: &str) -> Option<(Direction, Spelling)> {
    Some(match word {
        "d" => (Direction::Down, Spelling::Letter),
        "l" => (Direction::Left, Spelling::Letter),
        "r" => (Direction::Right, Spelling::Letter),
        "u" => (Direction::Up, Spelling::Letter),
        "↓" | "⬇" | "⇩" | "⇓" | "▼" | "v" => (Direction::Down, Spelling::Sign),
        "←" | "⬅" | "⇦" | "⇐" | "◀" | "<" => (Direction::Left, Spelling::Sign),
        "→" | "➡" | "⇨" | "⇒" | "▶" | ">" => (Direction::Right, Spelling::Sign),
        "↑" | "⬆" | "⇧" | "⇑" | "▲" | "^" => (Direction::Up, Spelling::Sign),
        _ => match sense(word)? {
            Sense::Way(way) if NAMES.contains(&word) || COMPASS.contains(&word) => {
                (way, Spelling::Name)
            }
            Sense::Way(way) => (way, Spelling::Foreign),
            _ => return None,
        },
    })
}

/// Reads a direction, or several run together: `ulld`, `upleft`, `moveup`, `右下`.
pub(super) fn spell(word: &str) -> Option<Vec<(Direction, Spelling)>> {
    if let Some((way, spelling)) = direction(word) {
        return Some(vec![(way, spelling)]);
    }
    let word = word
        .strip_prefix("move")
        .filter(|rest| rest.len() > 1)
        .unwrap_or(word);
    let upward = word.trim_end_matches('s').strip_suffix("ward");
    let (mut rest, mut ways) = (upward.unwrap_or(word), Vec::new());
    // Run together, short words of other languages would make directions of too many English ones.
    let (longest, may_be_foreign) = if word.starts_with(is_unspaced) {
        (15, true)
    } else {
        (5, false)
    };
    while !rest.is_empty() {
        let mut splits = (1..=longest)
            .rev()
            .filter_map(|end| rest.split_at_checked(end));
        let ((way, spelling), after) = splits.find_map(|(first, after)| {
            let way =
                direction(first).filter(|way| may_be_foreign || way.1 != Spelling::Foreign)?;
            Some((way, after))
        })?;
        ways.push((way, spelling));
        rest = after;
    }
    Some(ways).filter(|ways| !ways.is_empty())
}

/// The directions that are spelt anywhere in the text. The `d` of `I'd` is none.
pub(super) fn ways_in(text: &str) -> Vec<Direction> {
    let text = text.replace("'d ", " ").replace("'ll ", " ");
    let way = |(way, spelling)| (spelling != Spelling::Sign).then_some(way);
    prose::words(&text)
        .filter_map(spell)
        .flatten()
        .filter_map(way)
        .collect()
}

/// Whether two directions follow one another on a line, with no other word between.
pub(super) fn has_list(text: &str) -> bool {
    text.lines().any(|line| {
        let counts = Vec::from_iter(prose::words(line).map(|word| ways_in(word).len()));
        counts
            .split(|&count| count == 0)
            .any(|run| run.iter().sum::<usize>() > 1)
    })
}

/// Whether the text starts with a move, so that it is a list of them or a spoilt one.
pub(super) fn starts_with_direction(text: &str) -> bool {
    let mut words = prose::words(text).filter(|word| !["move", "step"].contains(word));
    words.next().is_some_and(|word| spell(word).is_some())
}
