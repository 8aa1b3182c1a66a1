//! Boards in the form that slidy takes. Its goal is `last`, and its sizes are width by height.

use slidy::puzzle::puzzle::Puzzle;
use slidy::puzzle::size::Size;
use tilebase::Board;

pub fn puzzle(board: &Board) -> Puzzle {
    let size = Size::new(board.shape().cols() as u64, board.shape().rows() as u64).unwrap();
    Puzzle::with_pieces(
        board.cells().iter().map(|&tile| tile.into()).collect(),
        size,
    )
    .unwrap()
}
