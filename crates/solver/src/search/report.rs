//! What a search tells of its result and its work.

use std::time::Duration;

use tilebase::{Board, Solution};

use super::algorithm::Algorithm;
use crate::{Heuristic, Node, Tree};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It found this optimal solution.
    Solved(Solution),
    /// The board cannot reach the goal, which its parity shows without a search.
    Unsolvable,
    /// It stopped at [`Search::max_nodes`](crate::Search::max_nodes).
    Limit {
        /// No solution is shorter than this. It is not the distance.
        lower_bound: u32,
    },
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchReport {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The heuristic, if the algorithm uses one.
    pub heuristic: Option<Heuristic>,
    /// How it ended.
    pub outcome: Outcome,
    /// The nodes whose successors were generated. The goal is not one.
    pub expanded: u64,
    /// The successors, duplicates included. The start is not one.
    pub generated: u64,
    /// The most distinct boards that waited at once; in an iterative search, the most on its path.
    pub max_frontier: u64,
    /// The time taken, without that of opening or generating a table. It is zero on a host
    /// without a [clock](crate::Control::clock).
    pub time: Duration,
}

/// What any search found, and the work that it took. The solution need not be optimal.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Attempt {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The heuristic, if the algorithm used a built-in one.
    pub heuristic: Option<Heuristic>,
    /// The solution, unless the board is unsolvable or the search reached its limit.
    pub solution: Option<Solution>,
    /// No solution is shorter than this. It is `None` if the board is unsolvable.
    pub lower_bound: Option<u32>,
    /// Beside a solution, the length of the shortest one known, which may be another.
    pub upper_bound: Option<u32>,
    /// The nodes whose successors were generated, counted again when they are reopened.
    pub expanded: u64,
    /// The successors, duplicates included.
    pub generated: u64,
    /// The most distinct boards that waited at once; in an iterative search, the most on its path.
    pub max_frontier: u64,
    /// The time of the search alone. It is zero on a host without a [clock](crate::Control::clock).
    pub time: Duration,
    /// The search tree, if [`Trial::tree`](crate::Trial::tree) asked for it and the board is solvable.
    pub tree: Option<Tree>,
}

impl Attempt {
    /// The number of moves in the solution.
    pub fn length(&self) -> Option<u32> {
        Some(self.solution.as_ref()?.len() as u32)
    }

    /// The board's distance, if it is proved. The solution may be longer.
    pub fn distance(&self) -> Option<u32> {
        self.lower_bound
            .filter(|_| self.lower_bound == self.upper_bound)
    }

    /// Whether the solution is a shortest one, if that is known.
    pub fn is_optimal(&self) -> Option<bool> {
        let is_longer = self.upper_bound? < self.length()?;
        (is_longer || self.distance().is_some()).then_some(!is_longer)
    }
}

impl SearchReport {
    /// The report of a search that is bound to be optimal.
    pub(super) fn new(attempt: Attempt) -> SearchReport {
        SearchReport {
            algorithm: attempt.algorithm,
            heuristic: attempt.heuristic,
            outcome: match (attempt.solution, attempt.lower_bound) {
                (Some(solution), _) => Outcome::Solved(solution),
                (None, Some(lower_bound)) => Outcome::Limit { lower_bound },
                (None, None) => Outcome::Unsolvable,
            },
            expanded: attempt.expanded,
            generated: attempt.generated,
            max_frontier: attempt.max_frontier,
            time: attempt.time,
        }
    }
}

/// A node that is about to be expanded, in whole numbers: a fraction is rounded up. A [`Node`] tells
/// more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The board.
    pub board: Board,
    /// The moves from the start.
    pub g: u32,
    /// The estimate of the moves that remain; 0 in breadth-first search.
    pub h: u32,
    /// `g + h`.
    pub f: u32,
    /// In IDA*, the greatest `f` that this iteration expands.
    pub bound: Option<u32>,
}

impl Expansion {
    pub(super) fn new(node: &Node) -> Expansion {
        let whole = |value: f64| value.ceil() as u32;
        Expansion {
            board: node.board.clone(),
            g: node.g,
            h: whole(node.h),
            f: whole(node.f),
            bound: node.bound.map(whole),
        }
    }
}
