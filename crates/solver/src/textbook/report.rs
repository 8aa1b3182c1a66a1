//! What a search tells of its result and its work.

use std::time::Duration;

use tilebase::Solution;

use super::algorithm::Algorithm;
use crate::{Bounds, Heuristic, Tree};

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
    /// What is proved of the board's distance. It is `None` if the board is unsolvable.
    pub bounds: Option<Bounds>,
    /// The nodes whose successors were generated, counted again when they are reopened.
    pub expanded: u64,
    /// The successors, duplicates included.
    pub generated: u64,
    /// The most distinct boards that waited at once; in an iterative search, the most on its path.
    pub max_frontier: u64,
    /// Whether the limit that stopped the search was its timeout.
    pub timed_out: bool,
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
        self.bounds?.distance()
    }

    /// Whether the solution is a shortest one, if that is known.
    pub fn is_optimal(&self) -> Option<bool> {
        let is_longer = self.bounds?.upper? < self.length()?;
        (is_longer || self.distance().is_some()).then_some(!is_longer)
    }
}
