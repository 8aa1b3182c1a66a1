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

use crate::{Control, Error, Task};

struct Reached {
    h: f64,
    /// The fewest ties before this board on a shortest path to it.
    ties: u64,
}

/// Visits the boards with f ≤ `distance` level by level. f never falls along a shortest path, so
/// leaving out the others changes no g.
pub fn expansions(
    start: &Board,
    goal: &Board,
    distance: u32,
    heuristic: impl Fn(&Board) -> Result<f64, Error>,
    control: &Control,
) -> Result<RangeInclusive<u64>, Error> {
    let h = heuristic(start)?;
    let mut level = HashMap::from([(start.clone(), Reached { h, ties: 0 })]);
    let mut before = HashMap::new();
    let (mut certain, mut possible) = (0, 0);
    for g in 0..distance {
        control.report(Task::Search, possible, 0)?;
        let mut next: HashMap<Board, Reached> = HashMap::new();
        for (board, reached) in &level {
            let is_tie = f64::from(g) + reached.h == f64::from(distance);
            possible += 1;
            certain += u64::from(!is_tie);
            let ties = reached.ties + u64::from(is_tie);
            for child in Direction::ALL.into_iter().filter_map(|to| board.moved(to)) {
                let h = heuristic(&child)?;
                if f64::from(g + 1) + h > f64::from(distance) || before.contains_key(&child) {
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
    // The last level has h = 0. Any board there but the goal is one more tie.
    let ties = level.get(goal).map_or(0, |goal| goal.ties);
    Ok(certain + ties..=possible + level.len().saturating_sub(1) as u64)
}
