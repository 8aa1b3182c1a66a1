//! A solution that may not be optimal.

use std::fmt;

use tilebase::{Board, Solution};

use crate::{BestMove, Bounds, Stage};

/// A solution, and how far from optimal it can be.
///
/// It prints as `104 moves; the best possible is at least 86`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounded {
    /// Moves that reach the goal.
    pub moves: Solution,
    /// It is proved that no solution is shorter than this.
    pub lower_bound: u32,
    /// The same moves in parts, if the solution was found [in stages](crate::Solver::solve_in_stages).
    pub stages: Vec<Stage>,
}

impl Bounded {
    pub(crate) fn new(moves: Solution, lower_bound: u32) -> Bounded {
        Bounded {
            moves,
            lower_bound,
            stages: Vec::new(),
        }
    }

    /// The number of moves.
    pub fn length(&self) -> u32 {
        self.moves.len() as u32
    }

    /// What this proves of the board's distance.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            lower: self.lower_bound,
            upper: Some(self.length()),
        }
    }

    /// The board's distance, if the solution is proved optimal.
    pub fn distance(&self) -> Option<u32> {
        self.bounds().distance()
    }

    /// The first move, as a hint to whoever plays `board`, the board that was solved. It is `None`
    /// at the goal.
    pub fn next_move(&self, board: &Board) -> Option<BestMove> {
        BestMove::new(board, *self.moves.first()?)
    }
}

impl fmt::Display for Bounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.length();
        write!(f, "{length} move{}", if length == 1 { "" } else { "s" })?;
        match self.distance() {
            Some(_) => f.write_str(", which is optimal"),
            None => write!(f, "; the best possible is at least {}", self.lower_bound),
        }
    }
}
