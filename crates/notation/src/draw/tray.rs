//! A board in SVG, and the colours and the legend that all pictures share.

use tilebase::{Board, Direction, Shape};

use crate::MoveStyle;

// Lengths are in pixels.
const TILE: usize = 40;
const SEAM: usize = 4;
const PITCH: usize = TILE + SEAM;

// Amber, and green against slate, stay apart for colour-blind readers and in grey print.
pub const INK: &str = "#1e293b";
pub const FAINT_INK: &str = "#64748b";
pub const TRAY: &str = "#334155";
pub const GOAL_TRAY: &str = "#047857";
pub const FACE: &str = "#f8fafc";
pub const MOVED_FACE: &str = "#fbbf24";
pub const PLACED_FACE: &str = "#a7f3d0";

pub fn legend(style: MoveStyle) -> &'static str {
    match style {
        MoveStyle::Blank => "Letters say where the blank goes",
        MoveStyle::Tile => "Letters say where the tile goes",
        MoveStyle::Number => "Each move names the tile that slides",
        MoveStyle::Action => "Numbers say where the blank goes: 0 down, 1 left, 2 right, 3 up",
    }
}

/// Text that may hold labels, as it goes between tags.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub fn tray_size(shape: Shape) -> (usize, usize) {
    (shape.cols() * PITCH + SEAM, shape.rows() * PITCH + SEAM)
}

/// Labels of three characters or more get a smaller type than `type_size`.
pub fn tray(
    board: &Board,
    face: impl Fn(usize, u8) -> &'static str,
    arrow: Option<Direction>,
    colour: &str,
    type_size: usize,
) -> String {
    let shape = board.shape();
    let (width, height) = tray_size(shape);
    let widths = board
        .cells()
        .iter()
        .map(|&tile| board.label(tile).chars().count());
    let size = match widths.fold(1, usize::max) {
        ..=2 => type_size,
        3 => 17,
        // A character is about 0.65 em wide.
        width => (TILE - SEAM) * 100 / (65 * width),
    };
    let mut svg = format!(
        "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{colour}\"/>\n\
         <g font-size=\"{size}\" font-weight=\"bold\" text-anchor=\"middle\">\n"
    );
    for (cell, tile) in board.cells().iter().enumerate() {
        let (row, col) = shape.position(cell);
        let (x, y) = (SEAM + col * PITCH, SEAM + row * PITCH);
        let (middle_x, middle_y) = (x + TILE / 2, y + TILE / 2);
        if *tile != 0 {
            let (face, label) = (face(cell, *tile), escaped(&board.label(*tile)));
            // Not every renderer centres text vertically, so the baseline is set by hand.
            let baseline = middle_y + size * 36 / 100;
            svg += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{TILE}\" height=\"{TILE}\" rx=\"5\" fill=\"{face}\"/>\
                 <text x=\"{middle_x}\" y=\"{baseline}\">{label}</text>\n"
            );
        } else if let Some(arrow) = arrow {
            let angle = match arrow {
                Direction::Right => 0,
                Direction::Down => 90,
                Direction::Left => 180,
                Direction::Up => 270,
            };
            svg += &format!(
                "<path d=\"M-10-2H0V-7L10 0 0 7V2H-10Z\" fill=\"{MOVED_FACE}\" \
                 transform=\"translate({middle_x} {middle_y}) rotate({angle})\"/>\n"
            );
        }
    }
    svg + "</g>\n"
}
