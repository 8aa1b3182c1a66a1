//! A goal in which `?` is any tile that it does not name.

use tilebase::{Goal, Outline};

use super::board::rows_of_numbers;
use super::row::Row;
use super::shape::{Hints, out_of_range, shape_of};
use super::view::{Meaning, Ruling, View};
use crate::Error;
use crate::boards::lex::tokens::{Tokens, tokenize};
use crate::text::fold;

/// No board has this tile. It stands for `?` while the text is read as a board is.
const ANY: u64 = 999;

/// The cells of text that has a `?`, and otherwise only tiles and the marks between them.
pub(crate) fn partial_tokens(text: &str) -> Option<Tokens> {
    let text: String = text
        .contains(['?', '？'])
        .then(|| text.chars().map(fold).collect())?;
    let is_cell = |c: char| c.is_ascii_alphanumeric() || "?_*.".contains(c);
    let words = || text.split(|c| !is_cell(c)).filter(|word| !word.is_empty());
    // Each character is a cell in `123/???` and in `1 2 3/???`, but not in `10 11/?? ?`.
    let first = words().next()?;
    let is_compact = words().all(|word| word.len() == first.len());
    let (mut spelt, mut marks) = (String::new(), 0);
    for piece in text.split_inclusive(|c| !is_cell(c)) {
        let word = piece.trim_end_matches(|c| !is_cell(c));
        // A whole board shows by its other tiles that a letter is its blank. Here it may be a tile.
        let mut letters = word.matches(char::is_alphabetic);
        if letters.next().is_some_and(|only| !"xX".contains(only)) && letters.next().is_none() {
            return None;
        }
        let is_run = word.contains('?') && word.chars().all(|c| "?_*xX".contains(c));
        if is_run || (is_compact && word.matches(char::is_alphabetic).count() < 2) {
            let cell = |c: char| if c == '?' { ANY.to_string() } else { c.into() };
            spelt += &Vec::from_iter(word.chars().map(cell)).join(" ");
            marks += word.matches('?').count();
        } else {
            spelt += word;
        }
        spelt += &piece[word.len()..];
    }
    let tokens = tokenize(&spelt);
    let read = tokens
        .cells
        .iter()
        .filter(|cell| cell.number() == Some(ANY));
    // A `?` in a comment is no cell.
    let is_open = (1..=marks).contains(&read.count());
    (is_open && tokens.words.is_empty() && tokens.written().count() > 1).then_some(tokens)
}

/// Reads a goal with `?`, if the text is like one.
pub(crate) fn read_partial(text: &str, hints: Hints) -> Option<Result<Goal, Error>> {
    let tokens = partial_tokens(text).filter(|tokens| tokens.written().count() >= 4)?;
    Some(goal_of(&tokens, hints))
}

/// Whether a goal is whole on its line, and cannot be the first row of a 4x4.
fn is_whole(line: &str, goal: &Goal, hints: Hints) -> bool {
    let is_marked = line.contains(['/', ';']) || line.matches('[').count() > 1;
    is_marked
        || goal
            .shape()
            .is_none_or(|shape| shape.cells() > 4 || hints.shape == Some(shape))
}

/// The rule for rows that hold a `?` where a goal is due. They are the goal, as far as they are
/// equally long.
pub(super) fn partial_goal(view: &View<'_>) -> Option<Ruling> {
    let is_open = |row: &Row| partial_tokens(&row.text).is_some();
    (view.context.is_goal_due() && view.rows.iter().any(is_open)).then_some(())?;
    let width =
        |row: &Row| partial_tokens(&row.text).map_or(row.width(), |it| it.written().count());
    let (first, hints) = (&view.rows[0], view.context.hints());
    let is_like = |row: &&Row| !row.is_optional && width(row) == width(first);
    let count = view.rows.iter().take_while(is_like).count();
    view.rows[..count].iter().any(is_open).then_some(())?;
    if let Some(Ok(goal)) = read_partial(&first.text, hints)
        && is_whole(&first.text, &goal, hints)
    {
        return Some(Ruling::Take(1, Meaning::Goal(Ok(goal))));
    } else if count == view.rows.len() && view.is_open() {
        return Some(Ruling::Wait);
    }
    let lines = view.rows[..count].iter().map(|row| row.text.trim());
    let goal =
        partial_tokens(&Vec::from_iter(lines).join("/")).map(|tokens| goal_of(&tokens, hints));
    Some(Ruling::Take(count, Meaning::Goal(goal?)))
}

fn goal_of(tokens: &Tokens, hints: Hints) -> Result<Goal, Error> {
    if hints.positions {
        let cause = "a goal with ? lists the tile in each cell, so it cannot be read as positions";
        return Err(Error::new(cause));
    }
    let rows = rows_of_numbers(tokens, hints)?;
    let shape = shape_of(&rows, hints)?;
    let (mut cells, mut words) = (
        vec![None; shape.cells()],
        vec![String::new(); shape.cells()],
    );
    for (position, &tile) in rows.iter().flatten().enumerate() {
        let cell = hints.cell(shape, position);
        (cells[cell], words[cell]) = match tile {
            None => (Some(0), "_".into()),
            Some(ANY) => (None, "?".into()),
            Some(tile) if tile < shape.cells() as u64 => (Some(tile as u8), tile.to_string()),
            Some(tile) => return Err(out_of_range(tile, shape)),
        };
    }
    // A board whose tiles count from 0 needs to know how the goal was written.
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let outline = || Ok(Goal::Outline(Box::new(Outline::new(shape, &words)?)));
    if words.contains(&"_") && words.contains(&"0") {
        return outline();
    }
    match Goal::partial(shape, &cells)? {
        goal @ Goal::Partial(_) if !words.contains(&"_") => Ok(goal),
        _ => outline(),
    }
}
