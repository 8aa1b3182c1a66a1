//! Answers that name tiles by their labels.
//!
//! The labels are all that is known of the board. Each stands for the lowest tile that has it, and
//! playing the answer finds which of those is next to the blank.

use tilebase::{Answer, Board, Direction, Labels};

use super::found::differ;
use super::{MAX_ANSWER, Reading, parse_answer, read_answer};
use crate::boards::grid::{Hints, labelled};
use crate::moves::NAMES;
use crate::{Error, MoveStyle, ReadOptions};

/// As [`parse_answer`], for a board that may have labels. Tiles and boards are then read in those.
///
/// Where text could be directions or labels, as `R D` can, it is labels only under
/// [`MoveStyle::Number`].
///
/// # Errors
///
/// As [`parse_answer`], and if it names a tile that the board lacks.
pub fn parse_answer_for(text: &str, style: MoveStyle, board: &Board) -> Result<Answer, Error> {
    let read = |text: &str| {
        Ok(Reading::of(
            parse_answer(text, style, board.shape())?,
            style,
        ))
    };
    Ok(in_labels(text, style, board, &read)?.answer)
}

/// As [`read_answer`], for a board that may have labels: see [`parse_answer_for`].
///
/// # Errors
///
/// As [`read_answer`], if it names a tile that the board lacks, and if its moves and its boards
/// disagree on the first move.
pub fn read_answer_for(
    text: &str,
    style: MoveStyle,
    board: &Board,
    options: &ReadOptions,
) -> Result<Reading, Error> {
    let read = |text: &str| read_answer(text, style, board.shape(), options);
    let reading = in_labels(text, style, board, &read)?;
    match &reading.start {
        Some(start) if start.cells() != board.cells() => Err(differ()),
        _ => Ok(reading),
    }
}

fn in_labels(
    text: &str,
    style: MoveStyle,
    board: &Board,
    read: &dyn Fn(&str) -> Result<Reading, Error>,
) -> Result<Reading, Error> {
    let Some(labels) = board.labels().filter(|_| text.len() <= MAX_ANSWER) else {
        return read(text);
    };
    if style == MoveStyle::Action {
        return read(text);
    }
    let (as_written, substituted) = (read(text), substituted(text, labels, read));
    // Among numbers from 1, `0 left` would be a move of the blank.
    let slides_zero = |it: &Reading| match &it.answer {
        Answer::Slides(slides) => slides.iter().any(|slide| labels.of(slide.0) == "0"),
        _ => false,
    };
    let slides_zero = substituted.as_ref().is_some_and(slides_zero);
    let names_no_tile = |it: &Reading| matches!(it.answer, Answer::Moves(_) | Answer::Unsolvable);
    if style != MoveStyle::Number && !slides_zero && as_written.as_ref().is_ok_and(names_no_tile) {
        let doubt = substituted.map(|_| "some of the directions may be labels of tiles");
        return as_written.map(|it| Reading {
            doubt: it.doubt.or(doubt),
            ..it
        });
    }
    // Other numbers, such as a count of the moves, may have been substituted too.
    let is_better = !labels.are_numbers() || slides_zero || as_written.is_err();
    let whole = boards(text, board).or_else(|| list(text, labels));
    let mut reading = match (whole, substituted.filter(|_| is_better)) {
        (Some(answer), _) => Reading::of(answer, style),
        (None, Some(reading)) => reading,
        (None, None) => renumbered(as_written?, labels)?,
    };
    reading.labels = Some(labels.clone());
    Ok(reading)
}

/// Boards in the same labels, a line each or with arrows between them.
fn boards(text: &str, start: &Board) -> Option<Answer> {
    let hints = Hints {
        shape: Some(start.shape()),
        ..Hints::default()
    };
    let parts = text.trim().lines().flat_map(|line| line.split("->"));
    let board = |part: &str| {
        let board = labelled::board(part, hints).ok()?;
        // Numbers without a mark for the blank may as well be tiles to slide.
        (board.labels() == start.labels() && part.contains(['/', '_'])).then_some(board)
    };
    let boards: Vec<Board> = parts.map(board).collect::<Option<_>>()?;
    (!boards.is_empty()).then_some(Answer::Boards(boards))
}

/// Text that is labels and nothing else, or each with its direction. Letters may run together.
fn list(text: &str, labels: &Labels) -> Option<Answer> {
    let tiles = |words: &[String]| -> Option<Vec<u8>> {
        words.iter().map(|word| labels.tiles(word).next()).collect()
    };
    let words = labelled::words(text).concat();
    let run = || match &words[..] {
        [word] if !labels.are_numbers() => tiles(&labelled::characters(word)),
        _ => None,
    };
    let slide = |item: &str| {
        let (label, way) = item.trim().split_once(' ')?;
        let way = Direction::ALL
            .into_iter()
            .find(|&it| NAMES[it as usize] == way)?;
        Some((labels.tiles(label).next()?, way))
    };
    match tiles(&words).or_else(run) {
        Some(tiles) => (!tiles.is_empty()).then_some(Answer::Tiles(tiles)),
        None => text
            .split(',')
            .map(slide)
            .collect::<Option<_>>()
            .map(Answer::Slides),
    }
}

/// Reads the text with the number of a tile in place of each word that is a label.
fn substituted(
    text: &str,
    labels: &Labels,
    read: &dyn Fn(&str) -> Result<Reading, Error>,
) -> Option<Reading> {
    let is_gap = |c: char| c.is_whitespace() || ",;:.[](){}<>\"'*`".contains(c);
    let (mut spelt, mut named) = (String::new(), [false; 256]);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        match labels.tiles(word).next() {
            Some(tile) => {
                named[usize::from(tile)] = true;
                spelt += &format!("{tile}{}", &piece[word.len()..]);
            }
            None => spelt += piece,
        }
    }
    let mut reading = read(&spelt).ok()?;
    let tiles = tiles_of(&mut reading.answer);
    let are_named = !tiles.is_empty() && tiles.iter().all(|tile| named[usize::from(**tile)]);
    are_named.then_some(reading)
}

/// Takes the numbers that were read for labels.
fn renumbered(mut reading: Reading, labels: &Labels) -> Result<Reading, Error> {
    if matches!(reading.answer, Answer::Boards(_)) && !labels.are_ordinal() {
        return Err(Error::new(
            "the boards in the answer do not have the same tiles as the start",
        ));
    }
    for tile in tiles_of(&mut reading.answer) {
        let own = labels.tiles(&tile.to_string()).next();
        *tile = own.ok_or_else(|| Error::new(format_args!("the board has no tile {tile}")))?;
    }
    Ok(reading)
}

fn tiles_of(answer: &mut Answer) -> Vec<&mut u8> {
    match answer {
        Answer::Tiles(tiles) => tiles.iter_mut().collect(),
        Answer::Slides(slides) => slides.iter_mut().map(|slide| &mut slide.0).collect(),
        _ => Vec::new(),
    }
}
