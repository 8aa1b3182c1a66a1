//! Kernels for the searches that are run most: A* and IDA* with a built-in heuristic of whole
//! numbers, in the default order, with nobody watching. They count exactly as `general` does.

mod astar;
mod idastar;
mod ring;

use tilebase::{Board, Solution};

use super::run::Counters;
use crate::budget::Stop;
use crate::{Algorithm, Estimate};

/// `estimate` is consistent, and zero for breadth-first and uniform-cost search.
pub fn search<'a, E: Estimate + ?Sized>(
    algorithm: Algorithm,
    mut run: Counters<'a>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> (Result<Solution, Stop>, Counters<'a>) {
    let astar = match start.shape().cells() {
        _ if algorithm == Algorithm::IdaStar => return idastar::search(run, estimate, start, goal),
        ..=16 => astar::search::<u64, E>,
        17..=64 => astar::search::<[u8; 64], E>,
        _ => astar::search::<[u8; 256], E>,
    };
    (astar(&mut run, estimate, start, goal), run)
}
