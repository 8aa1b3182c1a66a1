//! What to play next.

use tilebase::{Board, Direction, Metric, Move, Table};

use crate::Error;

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
    /// Every move that can be made on `board`, best or not, in alphabetical order.
    pub fn legal(board: &Board, metric: Metric) -> Vec<BestMove> {
        let most = if metric == Metric::Single {
            1
        } else {
            usize::MAX
        };
        let along = |direction| {
            (1..=most).map_while(move |tiles| BestMove::new(board, Move::new(direction, tiles)?))
        };
        Direction::ALL.into_iter().flat_map(along).collect()
    }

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
    /// What [`Solver::hint`](crate::Solver::hint) gives, for a program that links no search.
    ///
    /// # Errors
    ///
    /// As for a query of the table.
    pub fn from_table(table: &Table, board: &Board) -> Result<Option<Hint>, Error> {
        let moves = table.best_moves(board)?.iter();
        let distance = table.distance(board)?;
        Ok(distance.map(|distance| Hint::new(board, distance, moves)))
    }

    /// The distance after a legal move, in the single metric and for a goal that is not partial. There
    /// each move changes it by one.
    pub fn distance_after(&self, step: Move) -> u32 {
        if self.best_moves.iter().any(|best| best.step == step) {
            self.distance - 1
        } else {
            self.distance + 1
        }
    }

    pub(crate) fn new(board: &Board, distance: u32, moves: impl Iterator<Item = Move>) -> Hint {
        let describe = |step| BestMove::new(board, step);
        Hint {
            distance,
            best_moves: moves.filter_map(describe).collect(),
        }
    }
}
