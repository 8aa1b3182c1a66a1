//! Boards drawn in text.

use tilebase::{Board, Move};
use unicode_width::UnicodeWidthStr;

use super::stage::{stages, stride};
use crate::MoveStyle;
use crate::moves::play;

const GAP: &str = "  ";
const HIGHLIGHT: &str = "\x1b[1;33m";
const RESET: &str = "\x1b[0m";

/// The width of a board's widest tile.
fn digits(board: &Board) -> usize {
    let widths = board.cells().iter().map(|&tile| board.label(tile).width());
    widths.fold(1, usize::max)
}

#[derive(Clone, Copy)]
struct Look {
    colour: bool,
    has_sides: bool,
}

/// The lines of a framed board, with the tiles that have moved in brackets.
fn frame(board: &Board, has_moved: impl Fn(u8) -> bool, look: Look) -> Vec<String> {
    let (digits, cols) = (digits(board), board.shape().cols());
    let padded = |tile: u8| {
        let label = board.label(tile);
        " ".repeat(digits - label.width()) + &label
    };
    let cell = |&tile: &u8| match tile {
        0 => format!(" {:>digits$} ", "·"),
        _ if !has_moved(tile) => format!(" {} ", padded(tile)),
        _ if look.colour => format!("{HIGHLIGHT}[{}]{RESET}", padded(tile)),
        _ => format!("[{}]", padded(tile)),
    };
    let rule = "─".repeat(cols * (digits + 2));
    let line = |left, middle: &str, right| match look.has_sides {
        true => format!("{left}{middle}{right}"),
        false => middle.to_owned(),
    };
    let mut lines = vec![line('┌', &rule, '┐')];
    for row in board.cells().chunks(cols) {
        lines.push(line('│', &row.iter().map(cell).collect::<String>(), '│'));
    }
    lines.push(line('└', &rule, '┘'));
    lines
}

/// Draws a board. Every line ends in a newline, and the readers take the drawing back.
///
/// ```
/// let drawing = tilebase_notation::draw_board(&"12/30".parse()?);
/// assert_eq!(drawing, "\
/// ┌──────┐
/// │ 1  2 │
/// │ 3  · │
/// └──────┘
/// ");
/// # Ok::<(), tilebase::Error>(())
/// ```
pub fn draw_board(board: &Board) -> String {
    let look = Look {
        colour: false,
        has_sides: true,
    };
    frame(board, |_| false, look).join("\n") + "\n"
}

/// Draws `board` and the board after each move, side by side, as many as fit in `width` columns.
///
/// ```
/// use tilebase::Direction;
/// use tilebase_notation::{MoveStyle, draw_steps};
///
/// let moves = [Direction::Right.into()];
/// assert_eq!(draw_steps(&"12/03".parse()?, &moves, MoveStyle::Blank, false, 80), "\
/// start     1. R
/// ┌──────┐  ┌──────┐
/// │ 1  2 │  │ 1  2 │
/// │ ·  3 │  │[3] · │
/// └──────┘  └──────┘
/// ");
/// # Ok::<(), tilebase::Error>(())
/// ```
///
/// The tiles just moved are in brackets, and with `colour` in an ANSI colour too. The series ends
/// before a move that is illegal.
///
/// A long solution of a large board is drawn in up to 24 stages: a board every 5, 10, 20, 50 or
/// more moves, under the moves that lead to it.
pub fn draw_steps(
    board: &Board,
    moves: &[Move],
    style: MoveStyle,
    colour: bool,
    width: usize,
) -> String {
    let steps = play(board, moves);
    let inner_width = board.shape().cols() * (digits(board) + 2);
    // Without its sides, even 16x16 fits 80 columns.
    let has_sides = !(inner_width..inner_width + 2).contains(&width);
    let frame_width = inner_width + if has_sides { 2 } else { 0 };
    let look = Look { colour, has_sides };

    let mut panels = vec![(vec!["start".to_owned()], frame(board, |_| false, look))];
    for stage in stages(&steps, stride(board, steps.len())) {
        let lines = frame(&stage.last().board, |tile| stage.has_moved(tile), look);
        panels.push((stage.caption(style, frame_width), lines));
    }
    let captions = panels.iter().flat_map(|(caption, _)| caption);
    let panel_width = captions
        .map(|line| line.width())
        .fold(frame_width, usize::max);
    let across = (width.saturating_add(GAP.len()) / (panel_width + GAP.len())).max(1);
    let gap = " ".repeat(panel_width - frame_width) + GAP;
    let band = |panels: &[(Vec<String>, Vec<String>)]| {
        let mut text = String::new();
        for line in 0..panels
            .iter()
            .map(|(caption, _)| caption.len())
            .fold(0, usize::max)
        {
            let parts = panels
                .iter()
                .map(|(caption, _)| caption.get(line).map_or("", String::as_str));
            let parts =
                parts.map(|part| part.to_owned() + &" ".repeat(panel_width - part.width()) + GAP);
            text = text + parts.collect::<String>().trim_end() + "\n";
        }
        for line in 0..board.shape().rows() + 2 {
            let parts: Vec<&str> = panels.iter().map(|(_, lines)| &*lines[line]).collect();
            text += &(parts.join(&gap) + "\n");
        }
        text
    };
    panels
        .chunks(across)
        .map(band)
        .collect::<Vec<_>>()
        .join("\n")
}
