//! What to play next.

use tilebase::{Board, Move};

/// How far a board is from the goal, and every move that leads nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The moves left.
    pub distance: u32,
    /// The moves that start an optimal solution, in alphabetical order.
    pub best_moves: Vec<BestMove>,
}

/// A move, and the tile that a player pushes to make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestMove {
    /// The move of the blank.
    pub step: Move,
    /// The tile that slides; of several, the one furthest from the blank.
    pub tile: u8,
    /// The tile's row and column now, from 0.
    pub from: (usize, usize),
    /// The tile's row and column afterwards.
    pub to: (usize, usize),
}

impl BestMove {
    /// `None` if `step` cannot be made on `board`.
    pub(crate) fn new(board: &Board, step: Move) -> Option<BestMove> {
        let (shape, from) = (board.shape(), board.moved(step)?.blank());
        Some(BestMove {
            step,
            tile: board.cells()[from],
            from: shape.position(from),
            to: shape.position(shape.neighbour(from, step.direction().opposite())?),
        })
    }
}

impl Hint {
    pub(crate) fn new(board: &Board, distance: u32, moves: impl Iterator<Item = Move>) -> Hint {
        let describe = |step| BestMove::new(board, step);
        Hint {
            distance,
            best_moves: moves.filter_map(describe).collect(),
        }
    }
}
