//! The shortest way to bring some tiles home along one side of a region.
//!
//! Only the blank and those tiles matter, so a breadth-first search gives their distances for up to
//! four tiles. Five are found by A*, with the table for the first four and its mirror image.
//!
//! Cells are numbered as in [`Layer::cells`], so one table serves every side and every goal.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use tilebase::{Board, Direction, Move, Solution};

use super::plan::Layer;

const MOST_IN_TABLE: usize = 4;
/// The most bytes of tables that are kept. Others are built again for each board.
const MOST_KEPT: usize = 128 << 20;
const UNSEEN: u8 = u8::MAX;

/// The cell of the blank, and then that of each tile.
type State = [u8; MOST_IN_TABLE + 2];

/// All that a table depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pattern {
    cells: usize,
    length: usize,
    /// The cells before this one are finished, and the tiles belong in those from it on.
    first: usize,
    tiles: usize,
}

impl Pattern {
    fn neighbours(self, cell: u8) -> impl Iterator<Item = u8> {
        let (cell, along) = (usize::from(cell), usize::from(cell) % self.length);
        let beside = [
            cell.checked_sub(self.length),
            (along > 0).then(|| cell - 1),
            (along + 1 < self.length).then_some(cell + 1),
            Some(cell + self.length),
        ];
        let free = beside
            .into_iter()
            .flatten()
            .filter(move |cell| (self.first..self.cells).contains(cell));
        free.map(|cell| cell as u8)
    }

    fn index(self, state: &[u8]) -> usize {
        state[..=self.tiles]
            .iter()
            .rfold(0, |index, &cell| index * self.cells + usize::from(cell))
    }

    /// The state after the blank has gone to `cell`.
    fn moved(self, mut state: State, cell: u8) -> State {
        let blank = std::mem::replace(&mut state[0], cell);
        for tile in &mut state[1..=self.tiles] {
            *tile = if *tile == cell { blank } else { *tile };
        }
        state
    }

    /// The distance of every state. One beyond a byte is given as less, which A* then makes up for.
    fn table(self) -> Vec<u8> {
        let mut table = vec![UNSEEN; self.cells.pow(self.tiles as u32 + 1)];
        let neighbours =
            Vec::from_iter((0..self.cells).map(|cell| Vec::from_iter(self.neighbours(cell as u8))));
        let home = |blank: usize| {
            std::array::from_fn(|at| if at == 0 { blank } else { self.first + at - 1 } as u8)
        };
        let mut level: Vec<State> = (self.first + self.tiles..self.cells).map(home).collect();
        level.iter().for_each(|state| table[self.index(state)] = 0);
        let (mut next, mut depth) = (Vec::new(), 0);
        while !level.is_empty() {
            depth = (depth + 1).min(UNSEEN - 1);
            for state in level.drain(..) {
                for &cell in &neighbours[usize::from(state[0])] {
                    let child = self.moved(state, cell);
                    let entry = &mut table[self.index(&child)];
                    if *entry == UNSEEN {
                        *entry = depth;
                        next.push(child);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        table
    }
}

#[derive(Default)]
pub(super) struct Distances(Mutex<HashMap<Pattern, Arc<Vec<u8>>>>);

impl Distances {
    fn table(&self, pattern: Pattern) -> Arc<Vec<u8>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = kept.get(&pattern) {
            return table.clone();
        }
        let table = Arc::new(pattern.table());
        if kept
            .values()
            .chain([&table])
            .map(|table| table.len())
            .sum::<usize>()
            <= MOST_KEPT
        {
            kept.insert(pattern, table.clone());
        }
        table
    }

    /// The fewest moves that fill the places of `layer` on `board` as they are in `goal`.
    pub(super) fn finish(&self, layer: &Layer, board: &Board, goal: &Board) -> Solution {
        let pattern = Pattern {
            cells: layer.cells.len(),
            length: layer.length,
            first: layer.places.start,
            tiles: layer.places.len(),
        };
        let tiles = layer.cells[layer.places.clone()]
            .iter()
            .map(|&cell| goal.cells()[cell]);
        let mut start = State::default();
        for (own, tile) in start.iter_mut().zip([0].into_iter().chain(tiles)) {
            let cell = layer
                .cells
                .iter()
                .position(|&cell| board.cells()[cell] == tile);
            *own = cell.expect("the earlier parts are in place") as u8;
        }
        if start[1..=pattern.tiles]
            .iter()
            .map(|&cell| usize::from(cell))
            .eq(layer.places.clone())
        {
            return Solution::default();
        }
        let tabled = Pattern {
            tiles: pattern.tiles.min(MOST_IN_TABLE),
            ..pattern
        };
        let table = self.table(tabled);
        let estimate = |state: &State| {
            let own = table[tabled.index(state)];
            match tabled == pattern {
                true => own,
                false => own.max(table[tabled.index(&mirrored(state, pattern))]),
            }
        };
        let step = |pair: &[u8]| {
            let [from, to] = [pair[0], pair[1]].map(|cell| layer.cells[usize::from(cell)]);
            let leads_there = |&way: &Direction| board.shape().neighbour(from, way) == Some(to);
            Move::from(
                Direction::ALL
                    .into_iter()
                    .find(leads_there)
                    .expect("the cells are neighbours"),
            )
        };
        Vec::from_iter(blank_path(pattern, start, estimate).windows(2).map(step)).into()
    }
}

/// The state of a whole line in a mirror, where its last tile is the first.
fn mirrored(state: &State, pattern: Pattern) -> State {
    let length = pattern.length as u8;
    let mut image = state.map(|cell| cell - cell % length + (length - 1 - cell % length));
    image[1..=pattern.tiles].reverse();
    image
}

/// The cells that the blank visits on a shortest way to an estimate of 0, by A*.
fn blank_path(pattern: Pattern, start: State, estimate: impl Fn(&State) -> u8) -> Vec<u8> {
    // For each state, the fewest moves to it so far and the state before it.
    let mut seen = HashMap::from([(start, (0, start))]);
    let mut open = BinaryHeap::from([Reverse((0, estimate(&start), start))]);
    loop {
        let Reverse((_, left, mut state)) = open.pop().expect("every layer can be finished");
        if left == 0 {
            let mut path = vec![state[0]];
            while state != start {
                state = seen[&state].1;
                path.push(state[0]);
            }
            path.reverse();
            return path;
        }
        let moves: u32 = seen[&state].0 + 1;
        for child in pattern
            .neighbours(state[0])
            .map(|cell| pattern.moved(state, cell))
        {
            match seen.entry(child) {
                Entry::Occupied(known) if known.get().0 <= moves => continue,
                entry => _ = entry.insert_entry((moves, state)),
            }
            let left = estimate(&child);
            open.push(Reverse((moves + u32::from(left), left, child)));
        }
    }
}
