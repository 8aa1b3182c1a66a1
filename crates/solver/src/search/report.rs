//! What a search tells of its result and its work.

use std::time::Duration;

use tilebase::{Board, Solution};

use super::algorithm::Algorithm;
use crate::Heuristic;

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
    /// The most distinct boards that waited at once; in IDA*, the most on its path.
    pub max_frontier: u64,
    /// The time taken, without that of opening or generating a table. It is zero on a host
    /// without a [clock](crate::Control::clock).
    pub time: Duration,
}

/// What a search with an estimate of the caller's found. The solution need not be optimal. The work
/// is counted as in a [`SearchReport`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Attempt {
    /// The solution, unless the board is unsolvable or the search reached its limit.
    pub solution: Option<Solution>,
    /// No solution is shorter than this. It is `None` if the board is unsolvable.
    pub lower_bound: Option<u32>,
    /// The nodes whose successors were generated, counted again when they are reopened.
    pub expanded: u64,
    /// The successors, duplicates included.
    pub generated: u64,
    /// The most distinct boards that waited at once; in IDA*, the most on its path.
    pub max_frontier: u64,
    /// The time taken.
    pub time: Duration,
}

impl Attempt {
    /// The length of the solution, if that is proved optimal.
    pub fn distance(&self) -> Option<u32> {
        let length = self.solution.as_ref()?.len() as u32;
        self.lower_bound.filter(|&bound| bound == length)
    }
}

/// A node that is about to be expanded.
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
