//! The algorithms, by name.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to search. With an admissible estimate, each finds an optimal solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `bfs`: breadth-first graph search. It uses no heuristic.
    Bfs,
    /// `astar`: A* graph search.
    #[default]
    AStar,
    /// `idastar`: iterative-deepening A*, which remembers only its path.
    IdaStar,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Algorithm] = &[Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar];
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Algorithm::Bfs => "bfs",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        })
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm, Error> {
        let named = Algorithm::ALL.iter().find(|a| a.to_string() == text);
        named.copied().ok_or_else(|| {
            Error::Impossible(format!(
                "{text:?} is not an algorithm: choose bfs, astar or idastar"
            ))
        })
    }
}
