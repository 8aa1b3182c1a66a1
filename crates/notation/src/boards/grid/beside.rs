//! A start and a goal side by side.

use tilebase::Board;

use super::height;
use super::row::Row;
use super::shape::{Hints, MAX_SIDE, SURE_CELLS};
use super::statement::Side;
use super::view::{Meaning, Ruling, View};
use crate::boards::lex::delimited::DELIMITERS;
use crate::boards::lex::tokens::glued;
use crate::vocabulary::ARROWS;

/// Two of the largest boards fit, and trying each gap of a longer line would take too long.
const LONGEST_LINE: usize = 3000;

pub(super) fn side_by_side(view: &View<'_>) -> Option<Ruling> {
    let (heads, hints) = (view.context.beside, view.context.hints());
    let is_pair = view.context.pairs || view.rows.iter().any(Row::has_arrow);
    let left = heads.or(is_pair.then_some(Side::Start))?;
    let may_be_two = |row: &&Row| {
        // Under two heads, `4 3 2    1 0 5` is two rows although it is a board.
        let is_plain = |board: Board| {
            heads.is_none() || row.text.contains([';', '/']) || board.shape().cells() >= SURE_CELLS
        };
        let is_board = height::read(std::slice::from_ref(row), hints).is_ok_and(is_plain);
        !row.is_optional
            && row.text.len() <= LONGEST_LINE
            && !is_board
            && row.text.trim().contains([' ', '\t', ','])
    };
    let view = view.first(view.rows.iter().take_while(may_be_two).count());
    let is_open = view.is_open() && view.rows.len() < MAX_SIDE;
    let read = |height: usize| Some((height, split(&view.rows[..height], hints)?));
    let (height, (first, second)) = match (1..=view.rows.len()).rev().find_map(read) {
        Some((height, boards)) if !is_open || is_finished(&boards.0, height, hints) => {
            (height, boards)
        }
        _ if is_open && !is_one_board(view.rows, hints) => return Some(Ruling::Wait),
        _ => return None,
    };
    Some(Ruling::Take(
        height,
        match left {
            Side::Start => Meaning::Pair(first, second),
            Side::Goal => Meaning::Pair(second, first),
        },
    ))
}

/// Whether no further row can belong to a board that takes `height` lines.
fn is_finished(board: &Board, height: usize, hints: Hints) -> bool {
    let shape = board.shape();
    let is_square = shape.rows() == shape.cols() && shape.rows() > 2;
    is_square || hints.shape.is_some() || (height == 1 && shape.rows() != shape.cols())
}

fn is_one_board(rows: &[Row], hints: Hints) -> bool {
    let is_board = |height| {
        height::read(&rows[..height], hints).is_ok_and(|board| is_finished(&board, height, hints))
    };
    (2..=rows.len()).any(is_board)
}

/// Tries the ways to cut every row in two, until both sides are boards of one shape.
fn split(rows: &[Row], hints: Hints) -> Option<(Board, Board)> {
    let blank_out =
        |text: String, arrow: &&str| text.replace(arrow, &" ".repeat(arrow.chars().count()));
    let rows: Vec<Row> = rows
        .iter()
        .map(|row| {
            Row::new(
                ARROWS
                    .iter()
                    .chain(&[" to "])
                    .fold(row.text.clone(), blank_out),
            )
        })
        .collect();
    let lines: Vec<Vec<char>> = rows.iter().map(|row| row.text.chars().collect()).collect();
    let read = |cuts: Vec<(usize, usize)>| {
        let half = |text: Option<&[char]>| Row::new(text.unwrap_or_default().iter().collect());
        let cuts = lines.iter().zip(cuts);
        let halves = cuts.map(|(line, (end, start))| {
            (
                half(line.get(..end).or(Some(line))),
                half(line.get(start..)),
            )
        });
        let (left, right): (Vec<Row>, Vec<Row>) = halves.unzip();
        let (left, right) = (
            height::read(&left, hints).ok()?,
            height::read(&right, hints).ok()?,
        );
        (left.shape() == right.shape()).then_some((left, right))
    };
    let by_words: Option<Vec<_>> = rows.iter().map(after_half_the_words).collect();
    let by_fields: Option<Vec<_>> = lines.iter().map(|line| at_middle_delimiter(line)).collect();
    // A gap in a grid leaves the words uneven, but the columns still line up.
    let is_gutter = |&at: &usize| {
        lines
            .iter()
            .all(|line| line.get(at).is_none_or(|&c| c == ' '))
    };
    let gutters = (1..lines[0].len()).filter(|at| {
        lines.len() > 1 && rows[0].width() <= 2 * MAX_SIDE && is_gutter(at) && !is_gutter(&(at - 1))
    });
    let by_columns = gutters.map(|at| vec![(at, at); lines.len()]);
    by_words
        .into_iter()
        .chain(by_fields)
        .chain(by_columns)
        .find_map(read)
}

fn after_half_the_words(row: &Row) -> Option<(usize, usize)> {
    let words = glued(&row.tokens.cells).filter(|word| word[0].is_written());
    let ends: Vec<usize> = words.filter_map(|word| Some(word.last()?.column)).collect();
    let end = *ends.get((ends.len() / 2).checked_sub(1)?)?;
    let closers = row
        .text
        .chars()
        .skip(end)
        .take_while(|c| "])}\"'".contains(*c))
        .count();
    ends.len()
        .is_multiple_of(2)
        .then_some((end + closers, end + closers))
}

/// An odd number of fields has an empty one between the boards.
fn at_middle_delimiter(line: &[char]) -> Option<(usize, usize)> {
    let is_delimiter = |&at: &usize| {
        DELIMITERS
            .iter()
            .any(|&delimiter| line[at] == char::from(delimiter))
    };
    let places: Vec<usize> = (0..line.len()).filter(is_delimiter).collect();
    Some((
        places[places.len().checked_sub(1)? / 2],
        places[places.len() / 2] + 1,
    ))
}
