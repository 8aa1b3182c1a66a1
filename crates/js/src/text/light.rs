//! Boards and moves as the package prints them.

use tilebase::{Answer, Board, Direction, Goal, Move};
use tilebase_notation::{MoveStyle, Question, ReadOptions, board_from_integers};

use crate::error::{Error, Result};

pub fn question(text: &str, options: &ReadOptions) -> Result<(Board, Option<Question>)> {
    let text = text.trim_ascii().replace('\n', "/");
    if !text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b" ,/\t\r".contains(&byte))
    {
        return Err(unread(
            "boards such as \"123405786\" and \"1 2 3/4 0 5/7 8 6\"",
        ));
    }
    let board: Board = text.parse()?;
    let cols = text.contains('/').then(|| board.shape().cols());
    Ok((board_from_integers(board.cells(), cols, options)?, None))
}

pub fn list(_: &str, _: &ReadOptions) -> Result<Board> {
    Err(unread("arrays of integers, with 0 or null for the blank"))
}

pub fn goal(text: &str, options: &ReadOptions) -> Result<Goal> {
    if text.contains(|c: char| c.is_ascii_digit()) {
        return Ok(Goal::Board(question(text, options)?.0));
    }
    Ok(text.parse()?)
}

pub fn moves(text: &str, style: MoveStyle, board: &Board) -> Result<Answer> {
    let words = || {
        text.split([' ', ',', '"', '[', ']'])
            .filter(|word| !word.is_empty())
    };
    let tile = |word: &str| match board.labels() {
        Some(labels) => labels.tiles(word).next(),
        None => word.parse().ok(),
    };
    if style == MoveStyle::Action {
        let action = |word: &str| {
            Some(Move::from(
                *Direction::ALL.get(word.parse::<usize>().ok()?)?,
            ))
        };
        let moves = words().map(action).collect::<Option<_>>();
        return moves
            .map(Answer::Moves)
            .ok_or_else(|| unread("actions such as \"2 0\""));
    } else if let Some(tiles) = words().map(tile).collect() {
        return Ok(Answer::Tiles(tiles));
    }
    let moves = words()
        .map(|word| letters(word, style))
        .collect::<Option<Vec<_>>>();
    let moves = moves.ok_or_else(|| unread("moves such as \"RD\" and \"5 6\""))?;
    Ok(Answer::Moves(moves.concat()))
}

/// `R2D`.
fn letters(mut word: &str, style: MoveStyle) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    while !word.is_empty() {
        let direction = Direction::ALL
            .into_iter()
            .find(|way| word.starts_with(way.letter()))?;
        let digits = word[1..].bytes().take_while(u8::is_ascii_digit).count();
        let (count, rest) = word[1..].split_at(digits);
        let step = Move::new(direction, if digits == 0 { 1 } else { count.parse().ok()? })?;
        moves.push(if style == MoveStyle::Tile {
            step.opposite()
        } else {
            step
        });
        word = rest;
    }
    Some(moves)
}

fn unread(forms: &str) -> Error {
    Error::invalid(format_args!(
        "tilebase-puzzle/light reads only {forms}: import tilebase-puzzle for other forms"
    ))
}
