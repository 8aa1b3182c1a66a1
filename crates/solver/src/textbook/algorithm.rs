//! The algorithms, by name.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to search. All but [`Dfs`](Algorithm::Dfs) and [`Greedy`](Algorithm::Greedy) find an
/// optimal solution, given an admissible heuristic and no weight above 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `bfs`: breadth-first graph search.
    Bfs,
    /// `astar`: A* graph search. It reopens a board that it reaches by a shorter path.
    #[default]
    AStar,
    /// `idastar`: iterative-deepening A*, which remembers only its path.
    IdaStar,
    /// `dfs`: depth-first graph search, with a stack that takes each board once.
    Dfs,
    /// `ucs`: uniform-cost search. Every move costs 1, so it does what breadth-first search does.
    Ucs,
    /// `iddfs`: depth-limited searches to the depths 0, 1, 2 and so on.
    Iddfs,
    /// `greedy`: best-first graph search by the heuristic alone, which takes each board once.
    Greedy,
    /// `bidirectional`: breadth-first from the start and from the goal, a layer of each in turn.
    Bidirectional,
    /// `rbfs`: recursive best-first search, which remembers only its path and the successors along it.
    Rbfs,
}

impl Algorithm {
    /// The algorithms that [`Search::compare`](crate::Search::compare) runs.
    pub const ALL: &[Algorithm] = &[Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar];

    /// Every algorithm, the uninformed ones first.
    pub const NAMED: &[Algorithm] = &[
        Algorithm::Bfs,
        Algorithm::Dfs,
        Algorithm::Ucs,
        Algorithm::Iddfs,
        Algorithm::Bidirectional,
        Algorithm::Greedy,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Rbfs,
    ];

    /// The name that it prints as, and is read from.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// What a textbook calls it.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    /// Whether it uses a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(
            self,
            Self::AStar | Self::IdaStar | Self::Greedy | Self::Rbfs
        )
    }

    /// Whether its memory grows only with its depth.
    pub(super) fn stores_only_path(self) -> bool {
        matches!(self, Self::IdaStar | Self::Iddfs | Self::Rbfs)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Algorithm::Bfs => ("bfs", "Breadth-first search"),
            Algorithm::Dfs => ("dfs", "Depth-first search"),
            Algorithm::Ucs => ("ucs", "Uniform-cost search"),
            Algorithm::Iddfs => ("iddfs", "Iterative deepening"),
            Algorithm::Bidirectional => ("bidirectional", "Bidirectional search"),
            Algorithm::Greedy => ("greedy", "Greedy best-first search"),
            Algorithm::AStar => ("astar", "A*"),
            Algorithm::IdaStar => ("idastar", "IDA*"),
            Algorithm::Rbfs => ("rbfs", "Recursive best-first search"),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm, Error> {
        let named = Algorithm::NAMED.iter().find(|a| a.name() == text);
        named.copied().ok_or_else(|| {
            Error::Impossible(format!(
                "{text:?} is not an algorithm: choose bfs, dfs, ucs, iddfs, bidirectional, greedy, \
                 astar, idastar or rbfs"
            ))
        })
    }
}
