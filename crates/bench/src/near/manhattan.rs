//! The baseline: a plain beam search that scores boards by their Manhattan distance.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use tilebase::{Board, Direction};

/// A beam that has gone this many times the Manhattan distance is lost.
const LOST: u32 = 10;

/// The shortest length that beams of doubling width reach before `is_late`, if any reaches the goal.
pub fn shortest(board: &Board, goal: &Board, is_late: impl Fn() -> bool) -> Option<u32> {
    let widths = (6..).map(|power| 1 << power).take_while(|_| !is_late());
    widths
        .filter_map(|width| beam(board, goal, width, &is_late))
        .min()
}

pub fn distance(board: &Board, goal: &Board) -> u32 {
    let steps = steps(goal);
    let cells = board.cells().iter().enumerate();
    cells
        .map(|(cell, &tile)| steps[usize::from(tile)][cell])
        .sum()
}

/// For each tile and cell, the steps home. The blank has none.
fn steps(goal: &Board) -> Vec<Vec<u32>> {
    let shape = goal.shape();
    let mut steps = vec![vec![0; shape.cells()]; shape.cells()];
    for (home, &tile) in goal
        .cells()
        .iter()
        .enumerate()
        .filter(|(_, tile)| **tile != 0)
    {
        for (cell, steps) in steps[usize::from(tile)].iter_mut().enumerate() {
            let (here, there) = (shape.position(cell), shape.position(home));
            *steps = (here.0.abs_diff(there.0) + here.1.abs_diff(there.1)) as u32;
        }
    }
    steps
}

#[derive(Clone, Copy)]
struct Node {
    score: u32,
    hash: u64,
    blank: usize,
    parent: usize,
    /// Where the blank was before.
    was: usize,
}

/// Duplicates are dropped by a Zobrist hash, and children are scored before they are built.
fn beam(board: &Board, goal: &Board, width: usize, is_late: impl Fn() -> bool) -> Option<u32> {
    let (shape, cells, steps) = (goal.shape(), goal.shape().cells(), steps(goal));
    let exits = |cell| {
        Direction::ALL
            .into_iter()
            .filter_map(|step| shape.neighbour(cell, step))
            .collect()
    };
    let exits: Vec<Vec<usize>> = (0..cells).map(exits).collect();
    let (score, blank) = (distance(board, goal), board.blank());
    let mut layer = vec![Node {
        score,
        hash: 0,
        blank,
        parent: 0,
        was: blank,
    }];
    let mut boards = board.cells().to_vec();
    let mut seen = HashSet::<u64, BuildHasherDefault<Unhashed>>::default();
    for depth in 1..LOST * score {
        let mut children = Vec::with_capacity(3 * layer.len());
        for (parent, node) in layer.iter().enumerate() {
            for &blank in exits[node.blank].iter().filter(|&&cell| cell != node.was) {
                let tile = usize::from(boards[parent * cells + blank]);
                let score = node.score + steps[tile][node.blank] - steps[tile][blank];
                let hash = node.hash ^ key(tile, blank) ^ key(tile, node.blank);
                if score == 0 {
                    return Some(depth);
                }
                if !seen.contains(&hash) {
                    children.push(Node {
                        score,
                        hash,
                        blank,
                        parent,
                        was: node.blank,
                    });
                }
            }
        }
        if children.len() > width {
            children.select_nth_unstable_by_key(width, |child| child.score);
            children.truncate(width);
        }
        children.retain(|child| seen.insert(child.hash));
        let mut next = Vec::with_capacity(children.len() * cells);
        for child in &children {
            let start = next.len();
            next.extend_from_slice(&boards[child.parent * cells..][..cells]);
            next.swap(start + child.blank, start + child.was);
        }
        (layer, boards) = (children, next);
        if layer.is_empty() || (depth % 8 == 0 && is_late()) {
            break;
        }
    }
    None
}

fn key(tile: usize, cell: usize) -> u64 {
    let mixed = ((tile << 8 | cell) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 31)
        .wrapping_mul(0xBF58_476D_1CE4_E5B9)
        .rotate_left(29)
}

/// For keys that are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap());
    }
}
