//! What a list of directions and numbers means: moves of the blank, tiles, or tiles with their ways.

use tilebase::{Answer, Direction, Move, Shape};

use super::directions::Spelling;
use super::found::Found;
use super::prose::has_any;
use super::words::{self, Ordinal, Word, not_a_move};
use super::{Known, claim, turned};
use crate::error::quoted;
use crate::{Error, MoveStyle};

/// Reads text that is a list of moves or a bare claim.
pub(super) fn read(text: &str, known: Known) -> Result<Found, Error> {
    let unlabelled = text
        .split_once([':', '='])
        .filter(|(label, _)| super::prose::words(label).all(words::is_label));
    if let Some(claim) = claim::bare(unlabelled.map_or(text, |(_, value)| value)) {
        return Ok(Found::sure(claim));
    }
    let mut words = words::cut(text)?;
    drop_ordinals(&mut words);
    settle_arrows(&mut words)?;
    let count = take_count(&mut words)?;
    words.retain(|word| !is_break(word));
    let has = |kind: fn(&Word<'_>) -> bool| words.iter().any(kind);
    let is_foreign = has(|word| matches!(word, Word::Way(_, Spelling::Foreign)));
    if is_foreign && has(|word| matches!(word, Word::Way(_, Spelling::Letter))) {
        return Err(Error::new(
            "single letters are read as English, so they cannot be mixed with directions in another language",
        ));
    }
    let has_actions = known.style == MoveStyle::Action && has(is_number);
    let answer = match (has(is_way), has(is_number)) {
        _ if has_actions => actions(&words),
        (true, true) => slides(&words, text, known),
        (true, false) => directions(&words, known.style),
        (false, true) => tiles(&words, known.shape),
        (false, false) => no_moves(text, count),
    }?;
    let is_lone = words.iter().filter(|word| is_move(word)).count() == 1;
    let doubt = match has_actions {
        true => (is_lone && !text.contains('[')).then_some(LONE_NUMBER),
        false => doubt(&answer, text, is_lone, known.shape),
    };
    Ok(Found {
        doubt,
        ..Found::sure(answer)
    })
}

pub(super) const LONE_NUMBER: &str = "a lone number may be the number of moves";

/// Why the numbers of a list may be no tiles.
fn doubt(answer: &Answer, text: &str, is_lone: bool, shape: Shape) -> Option<&'static str> {
    let counts_up = |numbers: &mut dyn Iterator<Item = &u8>| {
        numbers.zip(1..).all(|(&own, due)| usize::from(own) == due)
    };
    let is_row = |line: &&str| line.matches(|c: char| c.is_ascii_digit()).count() > 2;
    let is_on_side = |&number: &u8| usize::from(number) <= shape.rows().max(shape.cols());
    match answer {
        Answer::Moves(moves) if may_repeat_move(moves, text) => {
            Some("a remark in the answer may mean that a move is made several times")
        }
        _ if has_any(text, &["tile", "tiles", "slide", "swap"]) => None,
        Answer::Tiles(_) if is_lone && !text.contains('[') => Some(LONE_NUMBER),
        Answer::Tiles(tiles)
            if tiles.len() + 1 >= shape.cells() && text.lines().filter(is_row).count() > 1 =>
        {
            Some("the numbers may be rows of boards")
        }
        Answer::Tiles(tiles) if tiles.len() < 4 || tiles.len() % 2 == 1 => None,
        Answer::Tiles(tiles) if counts_up(&mut tiles.iter().step_by(2)) => {
            Some("every second number may count the steps")
        }
        Answer::Tiles(tiles) if tiles.iter().all(is_on_side) && text.contains(',') => {
            Some("the numbers may be rows and columns")
        }
        Answer::Slides(slides) if slides.len() == 1 && has_any(text, &["move"]) => None,
        Answer::Slides(slides) if counts_up(&mut slides.iter().map(|slide| &slide.0)) => {
            Some("the numbers may count the steps")
        }
        _ => None,
    }
}

/// Whether a remark such as `(2 steps)` has a count that is neither that of all moves nor of one.
fn may_repeat_move(moves: &[Move], text: &str) -> bool {
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let is_unit = |word| ["steps", "times", "cells", "squares", "spaces"].contains(&word);
    let count = |(number, unit)| match number {
        "2" | "two" if is_unit(unit) => Some(2),
        "3" | "three" if is_unit(unit) => Some(3),
        _ => None,
    };
    let is_read = |count| count == moves.len() || moves.iter().any(|step| step.tiles() == count);
    !words
        .clone()
        .zip(words.skip(1))
        .filter_map(count)
        .all(is_read)
}

fn is_way(word: &Word<'_>) -> bool {
    matches!(word, Word::Way(..))
}

fn is_number(word: &Word<'_>) -> bool {
    matches!(word, Word::Number(..))
}

fn is_break(word: &Word<'_>) -> bool {
    matches!(word, Word::Pause | Word::Line)
}

fn is_move(word: &Word<'_>) -> bool {
    is_way(word) || is_number(word)
}

fn tile_or_count(digits: &str) -> Error {
    Error::new(format_args!(
        "{} may be a tile or a count: write R2 for two tiles, or give every move its tile, as in \"5 left\"",
        quoted(digits)
    ))
}

/// Drops the numbers of a numbered list, which are no tiles.
fn drop_ordinals(words: &mut Vec<Word<'_>>) {
    let marked = |wanted: Ordinal| {
        words.iter().filter_map(move |word| match *word {
            Word::Number(digits, ordinal) if ordinal == wanted => digits.parse::<usize>().ok(),
            _ => None,
        })
    };
    let opens = |ordinal: &Ordinal| {
        // A count may come first.
        let mut first = words
            .iter()
            .filter(|word| is_move(word))
            .take_while(|word| is_number(word))
            .take(2);
        first.any(|word| matches!(word, Word::Number("0" | "1", own) if own == ordinal))
    };
    let is_numbered = |ordinal: &Ordinal| match (*ordinal, marked(*ordinal).next()) {
        (Ordinal::Dotted, Some(0 | 1)) => true,
        (_, Some(first @ (0 | 1))) => marked(*ordinal).zip(first..).all(|(own, due)| own == due),
        _ => false,
    };
    let mut kinds = [Ordinal::Dotted, Ordinal::Headed].into_iter();
    if let Some(kind) = kinds.find(|kind| opens(kind) && is_numbered(kind)) {
        words.retain(|word| !matches!(word, Word::Number(_, own) if *own == kind));
    }
}

/// Among spelt directions or tile numbers, an arrow only leads from one move to the next.
fn settle_arrows(words: &mut [Word<'_>]) -> Result<(), Error> {
    let count = |kind: fn(&Word<'_>) -> bool| words.iter().filter(|word| kind(word)).count();
    let is_spelt = count(|word| {
        matches!(
            word,
            Word::Way(_, Spelling::Letter | Spelling::Name | Spelling::Foreign)
        )
    }) > 0;
    let are_tiles = count(is_number) > count(|word| is_way(word) || *word == Word::Arrow).max(1);
    let leads_on = is_spelt || are_tiles;
    let last = words
        .iter()
        .rfind(|word| is_move(word) || **word == Word::Arrow);
    let has_start = words.first() == Some(&Word::Arrow);
    if leads_on && last == Some(&Word::Arrow) && !has_start {
        return Err(not_a_move("→"));
    }
    for word in words.iter_mut().filter(|word| **word == Word::Arrow) {
        *word = match leads_on {
            true => Word::Pause,
            false => Word::Way(Direction::Right, Spelling::Sign),
        };
    }
    Ok(())
}

/// Removes the count of the moves from before or after them. It is the moves that are graded, so
/// the count need be right only where nothing else tells it from a tile.
fn take_count<'a>(words: &mut Vec<Word<'a>>) -> Result<Option<&'a str>, Error> {
    let ways = words.iter().filter(|word| is_way(word)).count();
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let is_item = |word: &Word<'_>| is_move(word) || matches!(word, Word::Count(_));
    let first = words
        .iter()
        .position(is_item)
        .zip(words.iter().rposition(is_item));
    let Some((first, last)) = first else {
        return Ok(None);
    };
    let lines = words[first..last]
        .iter()
        .filter(|&&word| word == Word::Line)
        .count();
    let is_count = |&(at, inner): &(usize, Option<usize>)| {
        let beside = inner.and_then(|inner| words.get(inner));
        let has_own_line = beside == Some(&Word::Line);
        match words[at] {
            Word::Count(digits) => !beside.is_some_and(is_way) || digits.parse() == Ok(ways),
            // A column of numbers is tiles.
            Word::Number(digits, _) if ways == 0 => {
                has_own_line && lines == 1 && numbers > 2 && digits.parse() == Ok(numbers - 1)
            }
            Word::Number(..) if has_own_line => numbers == 1 || numbers == ways + 1,
            Word::Number(digits, _) => numbers == 1 && ways > 1 && digits.parse() == Ok(ways),
            _ => false,
        }
    };
    let ends = [(first, Some(first + 1)), (last, last.checked_sub(1))];
    let mut counts: Vec<usize> = ends.into_iter().filter(is_count).map(|end| end.0).collect();
    counts.dedup();
    if counts.len() == 2 && counts.iter().all(|&at| is_number(&words[at])) {
        counts.pop();
    }
    let mut count = None;
    for at in counts.into_iter().rev() {
        if let Word::Count(digits) | Word::Number(digits, _) = words.remove(at) {
            count = Some(digits);
        }
    }
    match words.iter().find(|word| matches!(word, Word::Count(_))) {
        Some(Word::Count(digits)) => Err(tile_or_count(digits)),
        _ => Ok(count),
    }
}

fn no_moves(text: &str, count: Option<&str>) -> Result<Answer, Error> {
    let is_label = text
        .trim_end_matches(['*', ' ', '\n'])
        .ends_with([':', '=', ']', ')']);
    match (count, super::prose::words(text).next_back()) {
        (Some("0"), _) | (None, None) => Ok(Answer::Moves(Vec::new())),
        (Some(count), _) => Err(Error::new(format_args!(
            "it counts {count} moves, but does not list them"
        ))),
        (None, Some(word)) if word == "none" || !is_label => Err(not_a_move(word)),
        (None, Some(_)) => Ok(Answer::Moves(Vec::new())),
    }
}

fn directions(words: &[Word<'_>], mut style: MoveStyle) -> Result<Answer, Error> {
    if let Some(&Word::Legend(stated)) = words.last() {
        style = stated;
    }
    let mut moves: Vec<Move> = Vec::new();
    for word in words {
        match (*word, moves.last_mut()) {
            (Word::Way(way, _), _) => moves.push(turned(way.into(), style)),
            (Word::Blank, _) => style = MoveStyle::Blank,
            (Word::Run(digits) | Word::Times(digits), Some(last)) => {
                let tiles = digits.parse().ok();
                let longer = tiles.and_then(|tiles| Move::new(last.direction(), tiles));
                *last = longer.ok_or_else(|| {
                    Error::new(format_args!(
                        "a move slides 1 to 15 tiles, not {}",
                        quoted(digits)
                    ))
                })?;
            }
            (Word::Run(digits) | Word::Times(digits), None) => return Err(tile_or_count(digits)),
            _ => {}
        }
    }
    Ok(Answer::Moves(moves))
}

/// Reads indices of directions, a digit each.
fn actions(words: &[Word<'_>]) -> Result<Answer, Error> {
    let mut moves = Vec::new();
    for word in words {
        match *word {
            Word::Number(digits, _) | Word::Run(digits) => {
                let step = |digit: u8| Direction::ALL.get(usize::from(digit - b'0')).copied();
                for way in digits.bytes().map(step) {
                    let cause = "is not an action: 0 is down, 1 left, 2 right and 3 up";
                    let way =
                        way.ok_or_else(|| Error::new(format_args!("{} {cause}", quoted(digits))));
                    moves.push(way?.into());
                }
            }
            Word::Way(..) | Word::Times(_) => {
                return Err(Error::new(
                    "actions cannot be mixed with directions or counts: write each action as one number",
                ));
            }
            _ => {}
        }
    }
    Ok(Answer::Moves(moves))
}

fn tile(digits: &str, shape: Shape) -> Result<u8, Error> {
    let tile = digits.parse().ok();
    (tile.filter(|&tile| usize::from(tile) < shape.cells())).ok_or_else(|| {
        Error::new(format_args!(
            "{} is not a tile of a {shape} board: put spaces between the numbers",
            quoted(digits)
        ))
    })
}

fn tiles(words: &[Word<'_>], shape: Shape) -> Result<Answer, Error> {
    let mut tiles = Vec::new();
    for word in words {
        match *word {
            Word::Number(digits, _) | Word::Run(digits) if shape.cells() <= 10 => {
                tiles.extend(digits.bytes().map(|digit| digit - b'0'));
            }
            Word::Number(digits, _) | Word::Run(digits) => tiles.push(tile(digits, shape)?),
            Word::Times(digits) => return Err(tile_or_count(digits)),
            _ => {}
        }
    }
    if tiles.contains(&0) {
        return Err(Error::new(
            "0 is the blank: name the tile that slides into it",
        ));
    }
    Ok(Answer::Tiles(tiles))
}

/// Reads a list in which every direction has a number.
fn slides(words: &[Word<'_>], text: &str, known: Known) -> Result<Answer, Error> {
    let is_idle = |word: &&Word<'_>| matches!(word, Word::Blank | Word::Legend(_));
    let items: Vec<Word<'_>> = words
        .iter()
        .filter(|word| !is_idle(word))
        .copied()
        .collect();
    let first = items.iter().find_map(|word| match *word {
        Word::Number(digits, _) => Some(digits),
        _ => None,
    });
    let doubt = || tile_or_count(first.unwrap_or_default());
    let pair = |pair: &[Word<'_>]| match *pair {
        // In `5L6U` each tile but the first follows a direction.
        [
            Word::Number(digits, _) | Word::Run(digits),
            Word::Way(way, spelling),
        ]
        | [Word::Way(way, spelling), Word::Number(digits, _)] => {
            Some((digits.parse::<usize>().ok()?, way, spelling))
        }
        _ => None,
    };
    let pairs: Vec<_> = (items.chunks(2).map(pair).collect::<Option<_>>()).ok_or_else(doubt)?;
    let numbers = || pairs.iter().map(|pair| pair.0);
    let counts_from = |first: usize| numbers().zip(first..).all(|(number, due)| number == due);
    let ways = |style| directions(&Vec::from_iter(items.iter().copied().filter(is_way)), style);
    let names_blank = words.contains(&Word::Blank);
    if numbers().all(|number| number == 0) {
        return ways(MoveStyle::Blank);
    } else if counts_from(0)
        || (counts_from(1) && (pairs.len() >= known.shape.cells() || names_blank))
    {
        // No tiles have such numbers, so they are those of the lines.
        return ways(if names_blank {
            MoveStyle::Blank
        } else {
            known.style
        });
    }
    // `2U` and `up 2` may be two moves up, unless a number is too large for that.
    let longest = known.shape.rows().max(known.shape.cols()) - 1;
    let is_worded = is_number(&items[0])
        && pairs
            .iter()
            .all(|pair| matches!(pair.2, Spelling::Name | Spelling::Foreign));
    let are_tiles = is_worded
        || numbers().any(|number| number > longest)
        || has_any(text, &["tile", "piece", "move", "slide"]) && is_number(&items[0]);
    let is_count = pairs.len() == 1 && pairs[0].2 == Spelling::Letter && !is_number(&items[0]);
    if !are_tiles || names_blank || is_count {
        return Err(doubt());
    }
    // A tile that the board lacks is a move that cannot be made.
    let slide = |&(tile, way, _): &(usize, Direction, _)| Some((u8::try_from(tile).ok()?, way));
    let slides = pairs.iter().map(slide).collect::<Option<_>>();
    slides.map(Answer::Slides).ok_or_else(doubt)
}
