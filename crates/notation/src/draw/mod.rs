//! Draws boards and solutions, as text and as SVG.

mod stage;
mod svg;
mod text;

pub use svg::svg_steps;
pub use text::{draw_board, draw_steps};
