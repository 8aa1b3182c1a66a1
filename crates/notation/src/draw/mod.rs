//! Draws boards, solutions and search trees, as text and as pictures.

mod stage;
mod svg;
mod text;
mod tray;
mod tree;

pub use svg::{svg_stages, svg_steps};
pub use text::{draw_board, draw_steps};
pub use tree::{dot_tree, svg_tree};
