//! Draws boards and solutions, as text and as SVG.

mod svg;
mod text;

pub use svg::svg_steps;
pub use text::{draw_board, draw_steps};
