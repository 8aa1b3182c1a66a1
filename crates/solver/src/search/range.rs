//! How many nodes A* can expand, over all ways to break ties.
//!
//! Let C be the distance, and give each board f = g + h with g its true distance from the start.
//! With a consistent heuristic, A* expands every board with f < C and none with f > C. Those with
//! f = C are the ties. The worst order expands them all before it takes the goal; the best expands
//! only those on one optimal path, the one that has the fewest.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use tilebase::{Board, Direction};

use crate::{Control, Error, Estimate, Task};

struct Reached {
    h: u32,
    /// The fewest ties before this board on a shortest path to it.
    ties: u64,
}

/// Visits the boards with f ≤ `distance` level by level. f never falls along a shortest path, so
/// leaving out the others changes no g.
pub fn expansions(
    start: &Board,
    distance: u32,
    estimate: &dyn Estimate,
    control: &Control,
) -> Result<RangeInclusive<u64>, Error> {
    let h = estimate.of(start)?;
    let mut level = HashMap::from([(start.clone(), Reached { h, ties: 0 })]);
    let mut before = HashMap::new();
    let (mut certain, mut possible) = (0, 0);
    for g in 0..distance {
        control.report(Task::Search, possible, 0)?;
        let mut next: HashMap<Board, Reached> = HashMap::new();
        for (board, reached) in &level {
            let is_tie = g + reached.h == distance;
            possible += 1;
            certain += u64::from(!is_tie);
            let ties = reached.ties + u64::from(is_tie);
            for child in Direction::ALL.into_iter().filter_map(|to| board.moved(to)) {
                let h = estimate.of(&child)?;
                if g + 1 + h > distance || before.contains_key(&child) {
                    continue;
                }
                match next.entry(child) {
                    Entry::Occupied(mut known) => known.get_mut().ties = known.get().ties.min(ties),
                    Entry::Vacant(new) => drop(new.insert(Reached { h, ties })),
                }
            }
        }
        before = std::mem::replace(&mut level, next);
    }
    // The last level has h = 0, so it holds the goal alone.
    let ties = level.values().map(|goal| goal.ties).min().unwrap_or(0);
    Ok(certain + ties..=possible)
}
