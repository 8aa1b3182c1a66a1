//! Boards drawn in text.

use tilebase::{Board, Move};

use crate::MoveStyle;
use crate::moves::play;

const GAP: &str = "  ";
const HIGHLIGHT: &str = "\x1b[1;33m";
const RESET: &str = "\x1b[0m";

/// The width of a board's widest tile.
fn digits(board: &Board) -> usize {
    (board.shape().cells() - 1).ilog10() as usize + 1
}

/// The lines of a framed board, with the `moved` tiles in brackets.
fn frame(board: &Board, moved: &[u8], colour: bool) -> Vec<String> {
    let (digits, cols) = (digits(board), board.shape().cols());
    let cell = |&tile: &u8| match tile {
        0 => format!(" {:>digits$} ", "·"),
        _ if !moved.contains(&tile) => format!(" {tile:>digits$} "),
        _ if colour => format!("{HIGHLIGHT}[{tile:>digits$}]{RESET}"),
        _ => format!("[{tile:>digits$}]"),
    };
    let rule = "─".repeat(cols * (digits + 2));
    let mut lines = vec![format!("┌{rule}┐")];
    for row in board.cells().chunks(cols) {
        lines.push(format!("│{}│", row.iter().map(cell).collect::<String>()));
    }
    lines.push(format!("└{rule}┘"));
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
    frame(board, &[], false).join("\n") + "\n"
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
pub fn draw_steps(
    board: &Board,
    moves: &[Move],
    style: MoveStyle,
    colour: bool,
    width: usize,
) -> String {
    let mut panels = vec![("start".to_owned(), frame(board, &[], colour))];
    for (step, number) in play(board, moves).iter().zip(1..) {
        let label = format!("{number}. {}", step.written(style));
        panels.push((label, frame(&step.board, &step.tiles, colour)));
    }
    let frame_width = board.shape().cols() * (digits(board) + 2) + 2;
    let labels = panels.iter().map(|(label, _)| label.len());
    let panel_width = labels.fold(frame_width, usize::max);
    let across = (width.saturating_add(GAP.len()) / (panel_width + GAP.len())).max(1);
    let gap = " ".repeat(panel_width - frame_width) + GAP;
    let band = |panels: &[(String, Vec<String>)]| {
        let labels = panels
            .iter()
            .map(|(label, _)| format!("{label:panel_width$}{GAP}"));
        let mut text = labels.collect::<String>().trim_end().to_owned() + "\n";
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
