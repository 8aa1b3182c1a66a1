//! Skipping move sequences that an earlier one duplicates (Taylor and Korf, 1993).
//!
//! Going round a 2x2 block one and a half times has the same effect in either direction:
//! `RDLURD` does what `DRULDR` does. A sequence is pruned if one that is shorter, or as long and
//! alphabetically earlier, has its effect within its bounding box, and so is legal wherever it is.
//! The alphabetically first optimal solution therefore has no pruned part.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use tilebase::Direction;

/// The longest sequences to compare, and how many boards the searches must have generated before
/// that pays. Two moves more prune about 6% more, and take ten times as long to find.
const TIERS: [(usize, u64); 4] = [(2, 0), (6, 1 << 16), (8, 1 << 22), (10, 1 << 26)];

/// What matters of the moves so far: their longest end that starts a pruned sequence.
#[derive(Clone, Copy)]
pub struct State(u16);

impl State {
    pub const START: State = State(0);
}

/// An automaton that recognizes the pruned sequences.
pub struct Pruning {
    /// For each state, the next by direction, and a bit for each direction that is not pruned.
    states: Vec<([u16; 4], u8)>,
}

impl Pruning {
    /// Prunes only a move that takes back the last, which keeps every optimal solution.
    pub fn reversals() -> &'static Pruning {
        Pruning::worth(0)
    }

    /// As much as is worth building after so many boards. It keeps the alphabetically first
    /// optimal solution.
    pub fn worth(nodes: u64) -> &'static Pruning {
        static BUILT: [OnceLock<Pruning>; TIERS.len()] = [const { OnceLock::new() }; _];
        let tier = TIERS.partition_point(|&(_, from)| from <= nodes) - 1;
        BUILT[tier].get_or_init(|| Pruning::new(TIERS[tier].0))
    }

    fn new(longest: usize) -> Pruning {
        let pruned = duplicates(longest);
        let mut prefixes: Vec<&[Direction]> = pruned
            .iter()
            .flat_map(|moves| (0..moves.len()).map(|len| &moves[..len]))
            .collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        let state = |prefix: &&[Direction]| {
            let (mut next, mut allowed) = ([0; 4], 0);
            for direction in Direction::ALL {
                let moves = [prefix, &[direction][..]].concat();
                next[direction as usize] = ends(&moves)
                    .find_map(|end| prefixes.binary_search(&end).ok())
                    .unwrap_or(0) as u16;
                allowed |=
                    u8::from(!ends(&moves).any(|end| pruned.contains(end))) << direction as u8;
            }
            (next, allowed)
        };
        Pruning {
            states: prefixes.iter().map(state).collect(),
        }
    }

    #[inline]
    pub fn allowed(&self, state: State) -> u8 {
        self.states[usize::from(state.0)].1
    }

    #[inline]
    pub fn after(&self, state: State, direction: Direction) -> State {
        State(self.states[usize::from(state.0)].0[direction as usize])
    }
}

/// The ends of a sequence, longest first.
fn ends(moves: &[Direction]) -> impl Iterator<Item = &[Direction]> {
    (0..moves.len()).map(|start| &moves[start..])
}

type Point = (i8, i8);

/// A sequence of moves on an endless board.
#[derive(Clone, Default)]
struct Walk {
    moves: Vec<Direction>,
    blank: Point,
    /// Each tile that is not where it started: where it is, and where it started. Sorted.
    displaced: Vec<(Point, Point)>,
    /// How far the blank has been down, left, right and up.
    reach: [i8; 4],
}

impl Walk {
    fn then(&self, direction: Direction) -> Walk {
        let mut next = self.clone();
        let (down, right) = [(1, 0), (0, -1), (0, 1), (-1, 0)][direction as usize];
        let (row, col) = (self.blank.0 + down, self.blank.1 + right);
        next.moves.push(direction);
        next.blank = (row, col);
        next.reach[direction as usize] =
            self.reach[direction as usize].max([row, -col, col, -row][direction as usize]);
        let known = next.displaced.iter().position(|&(at, _)| at == next.blank);
        let origin = known.map_or(next.blank, |known| next.displaced.swap_remove(known).1);
        if origin != self.blank {
            next.displaced.push((self.blank, origin));
        }
        next.displaced.sort_unstable();
        next
    }
}

/// The pruned sequences of up to `longest` moves that contain no shorter pruned one.
fn duplicates(longest: usize) -> HashSet<Vec<Direction>> {
    let mut pruned = HashSet::new();
    let mut reaches = HashMap::from([(Vec::new(), vec![[0; 4]])]);
    let mut level = vec![Walk::default()];
    for _ in 0..longest {
        let longer = level
            .iter()
            .flat_map(|walk| Direction::ALL.map(|direction| walk.then(direction)));
        let is_kept = |walk: &Walk| {
            if ends(&walk.moves).any(|end| pruned.contains(end)) {
                return false;
            }
            let earlier: &mut Vec<[i8; 4]> = reaches.entry(walk.displaced.clone()).or_default();
            if earlier.iter().any(|reach| {
                reach
                    .iter()
                    .zip(walk.reach)
                    .all(|(&earlier, own)| earlier <= own)
            }) {
                pruned.insert(walk.moves.clone());
                return false;
            }
            earlier.push(walk.reach);
            true
        };
        level = longer.filter(is_kept).collect();
    }
    pruned
}
