//! Every algorithm, with any heuristic, weight and order, and with a watcher of its nodes.

mod batched;
mod best_first;
mod bidirectional;
mod deepening;
mod graph;
mod recursive;

use tilebase::{Board, Direction, Solution};

use super::guide::Guide;
use super::key::Key;
use super::run::Counters;
use super::watch::Watch;
use crate::budget::Stop;
use crate::exits::Exits;
use crate::{Algorithm, Error, Search};

/// A search that stores only its path has no limit on nodes, so this keeps its memory under 2 GiB.
const LONGEST_PATH: usize = 10_000_000;

/// One search from a solvable board, and all that it works with.
pub struct Expander<'a, 'r, 'g, 'w> {
    pub search: &'a Search,
    pub start: &'a Board,
    pub run: &'a mut Counters<'r>,
    pub guide: Guide<'g>,
    pub watch: &'a mut Watch<'w>,
}

impl Expander<'_, '_, '_, '_> {
    pub fn solve(&mut self) -> Result<Solution, Stop> {
        match self.start.shape().cells() {
            ..=16 => self.solve_with::<u64>(),
            17..=64 => self.solve_with::<[u8; 64]>(),
            _ => self.solve_with::<[u8; 256]>(),
        }
    }

    fn solve_with<K: Key>(&mut self) -> Result<Solution, Stop> {
        if let (Guide::Batched(_, size), Algorithm::AStar) = (&self.guide, self.search.algorithm) {
            return batched::search::<K>(self, *size);
        }
        match self.search.algorithm {
            Algorithm::IdaStar | Algorithm::Iddfs => deepening::search(self),
            Algorithm::Rbfs => recursive::search(self),
            Algorithm::Bidirectional => bidirectional::search::<K>(self),
            _ => best_first::search::<K>(self),
        }
    }

    /// The f of a node. It stays finite under any weight.
    #[inline]
    fn f(&self, g: u32, h: f64) -> f64 {
        match self.search.algorithm {
            Algorithm::Greedy => h,
            _ => (f64::from(g) + self.search.weight * h).clamp(f64::MIN, f64::MAX),
        }
    }
}

/// Adds a node to the path of a depth-first search.
#[inline]
fn deepen<T>(path: &mut Vec<T>, frame: T) -> Result<(), Error> {
    if path.len() == LONGEST_PATH {
        return Err(Error::Heuristic(format!(
            "the heuristic has led the search {LONGEST_PATH} moves deep, so it is far from admissible"
        )));
    }
    let nodes = path.len() as u64;
    path.try_reserve(1)
        .map_err(|_| Error::TooManyNodes { nodes })?;
    path.push(frame);
    Ok(())
}

/// The ways out of each cell, in a search's order.
struct Ways {
    exits: Exits,
    order: [Direction; 4],
}

impl Ways {
    fn new(search: &Search) -> Ways {
        Ways {
            exits: Exits::new(search.goal.shape()),
            order: search.order.directions(),
        }
    }

    /// Where the blank can go, other than back the way that it arrived.
    #[inline]
    fn onward(&self, blank: u8, arrival: Option<Direction>) -> Onward {
        let back = arrival.map_or(0, |direction| 1 << direction.opposite() as u8);
        let open = self.exits.open(blank) & !back;
        let places = self.order.iter().enumerate();
        let places = places.map(|(place, &direction)| (open >> direction as u8 & 1) << place);
        Onward {
            order: self.order,
            left: places.sum(),
        }
    }
}

struct Onward {
    order: [Direction; 4],
    /// A bit for each place in the order that is still to come.
    left: u8,
}

impl Iterator for Onward {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let direction = *self.order.get(self.left.trailing_zeros() as usize)?;
        self.left &= self.left - 1;
        Some(direction)
    }
}
