//! A beam search: breadth first, keeping of each layer only the boards that score best.
//!
//! Children are scored before they are built, and stay in the order of their parents. So memory is
//! read in order, boards with a recent common ancestor lie close enough for a small cache to catch
//! the duplicates, and four bits a board, saying which of its children were kept, record every path.

use tilebase::Direction;

use super::drift::Drift;
use super::permutation::Permutation;
use super::score::{Score, WINDOW, Window};
use super::tile::{self, Tile};
use crate::exits::Exits;

/// The score that makes the cut is read off about this many children.
const SAMPLE: usize = 1024;
/// The cache of boards seen has 2 to the power of this many entries, at least and at most. The
/// least lets a narrow beam remember enough layers not to circle; the most still fits a core's cache.
const SEEN_BITS: (u32, u32) = (13, 15);

/// The score of the goal.
const SOLVED: i32 = i32::MIN;
/// The drift changes slowly, so it is measured once in this many layers.
const DRIFT_LAYERS: usize = 8;

#[derive(Clone, Copy)]
struct Candidate {
    hash: u64,
    /// The terms of the tiles, less those of the first board.
    tiles: i32,
    blank: u8,
    placed: u8,
    /// The directions that stay on the board and do not turn back, as bits.
    open: u8,
}

#[derive(Clone, Copy, Default)]
struct Child {
    score: i32,
    tiles: i32,
    parent: u32,
    direction: u8,
    placed: u8,
    /// The way home of the tile that has moved.
    way: u8,
}

impl Child {
    fn step(&self) -> (usize, Direction) {
        (
            self.parent as usize,
            Direction::ALL[usize::from(self.direction) % 4],
        )
    }
}

/// A board of some layer.
#[derive(Clone, Copy)]
pub struct Mark {
    pub depth: usize,
    index: usize,
}

/// The best board of a new layer.
pub struct Leader {
    pub mark: Mark,
    /// Without the drift, so that it can be compared with those of other layers.
    pub score: i32,
    pub is_solved: bool,
}

pub struct Beam<'a> {
    score: &'a Score<'a>,
    exits: Exits,
    width: usize,
    /// The length of a board.
    stride: usize,
    nodes: Vec<Candidate>,
    boards: Vec<Tile>,
    next_nodes: Vec<Candidate>,
    next_boards: Vec<Tile>,
    children: Vec<Child>,
    sample: Vec<i32>,
    keys: [u64; 256],
    /// As of the leader of a recent layer.
    pub drift: Drift,
    pulls: [i32; 256],
    leader: usize,
    seen: Vec<u32>,
    /// For each layer, four bits a board: the directions of its children that were kept.
    kept: Vec<Vec<u64>>,
}

impl<'a> Beam<'a> {
    pub fn new(score: &'a Score<'a>, start: &Permutation, width: usize) -> Beam<'a> {
        let exits = Exits::new(start.shape());
        let mut boards = tile::board(start);
        let (stride, blank) = (boards.len(), start.blank() as u8);
        let first = Candidate {
            hash: 0,
            tiles: 0,
            blank,
            placed: score.placed(&boards, 0) as u8,
            open: exits.open(blank),
        };
        boards.resize(stride + WINDOW, Tile::NONE);
        Beam {
            score,
            exits,
            width,
            stride,
            nodes: vec![first],
            boards,
            next_nodes: Vec::new(),
            next_boards: Vec::new(),
            children: Vec::new(),
            sample: Vec::new(),
            keys: std::array::from_fn(key),
            seen: vec![u32::MAX; 1 << (width.ilog2() + 4).clamp(SEEN_BITS.0, SEEN_BITS.1)],
            kept: Vec::new(),
            drift: Drift::default(),
            pulls: [0; 256],
            leader: 0,
        }
    }

    /// About the most bytes that a beam takes on its way to a solution of `length` moves.
    pub fn memory(width: usize, cells: usize, length: usize) -> usize {
        let layer = size_of::<Candidate>() + (cells + 2) * size_of::<Tile>();
        let board = 2 * layer + 3 * size_of::<Child>() + length / 2;
        // A vector that grows may take twice what it holds.
        2 * width * board
    }

    /// The moves made so far.
    pub fn depth(&self) -> usize {
        self.kept.len()
    }

    /// The boards of the newest layer, as the score reads them, each with its blank.
    pub fn layer(&self) -> impl ExactSizeIterator<Item = (&[Tile], usize)> {
        let blanks = self.nodes.iter().map(|node| usize::from(node.blank));
        self.boards.chunks_exact(self.stride).zip(blanks)
    }

    /// Makes the next layer. `None` if it is empty, because all its boards were seen before.
    pub fn advance(&mut self) -> Option<Leader> {
        if self.depth().is_multiple_of(DRIFT_LAYERS) {
            self.drift = self.score.drift(&self.boards[self.leader * self.stride..]);
            self.pulls = self.score.pulls(&self.drift);
        }
        let count = self.list_children();
        self.score_children(count);
        let count = self.select(count);
        self.build(count)
    }

    /// The moves that lead to `mark`.
    pub fn path(&self, mark: Mark) -> Vec<Direction> {
        let mut index = mark.index;
        let mut path = Vec::with_capacity(mark.depth);
        for kept in self.kept[..mark.depth].iter().rev() {
            let bit = nth_set_bit(kept, index);
            path.push(Direction::ALL[bit % 4]);
            index = bit / 4;
        }
        path.reverse();
        path
    }

    /// Lists the children, without a branch that depends on the boards. Says how many they are.
    fn list_children(&mut self) -> usize {
        let most = 3 * self.nodes.len() + 2;
        self.children
            .resize(most.max(self.children.len()), Child::default());
        let mut count = 0;
        for (parent, node) in (0..).zip(&self.nodes) {
            for direction in 0..4 {
                self.children[count] = Child {
                    parent,
                    direction,
                    ..Child::default()
                };
                count += usize::from(node.open >> direction & 1);
            }
        }
        count
    }

    fn score_children(&mut self, count: usize) {
        let all_tiles = (self.stride - 2) as u8;
        for child in &mut self.children[..count] {
            let (parent, direction) = child.step();
            let node = &self.nodes[parent];
            let board: &Window = self.boards[parent * self.stride..]
                .first_chunk()
                .expect("a window follows");
            let next = self.exits.neighbour(node.blank, direction);
            let change = self
                .score
                .change(board, node.placed, node.blank, next, direction);
            (child.placed, child.way) = (change.placed, change.way);
            child.tiles = node.tiles + change.tiles;
            child.score = match change.placed == all_tiles {
                true => SOLVED,
                false => child.tiles + change.blank + self.pulls[usize::from(next)],
            };
        }
    }

    /// Moves the best of the first `count` children to the start, in order. Says how many they are.
    fn select(&mut self, count: usize) -> usize {
        if count <= self.width {
            return count;
        }
        let children = &mut self.children[..count];
        let sampled = children.iter().step_by((count / SAMPLE) | 1);
        self.sample.clear();
        self.sample.extend(sampled.map(|child| child.score));
        let place = self.sample.len() as u64 * (self.width as u64 - 1) / count as u64;
        let cut = *self.sample.select_nth_unstable(place as usize).1;
        // Ties and a poor sample may let through more than there is room for.
        let mut kept = 0;
        for index in 0..count {
            children[kept] = children[index];
            kept += usize::from(children[index].score <= cut);
        }
        kept.min(self.width + self.width / 4)
    }

    fn build(&mut self, count: usize) -> Option<Leader> {
        let stride = self.stride;
        let mut kept = vec![0; self.nodes.len().div_ceil(16)];
        let room = (count * stride + WINDOW).max(self.next_boards.len());
        self.next_boards.resize(room, Tile::NONE);
        self.next_nodes.clear();
        let shift = 64 - self.seen.len().ilog2();
        let mut best = (i32::MAX, 0);
        for child in &self.children[..count] {
            let (parent, direction) = child.step();
            let (node, board) = (
                &self.nodes[parent],
                &self.boards[parent * stride..][..stride],
            );
            let blank = self.exits.neighbour(node.blank, direction);
            let (from, to) = (usize::from(blank), usize::from(node.blank));
            let tile = Tile {
                way: child.way,
                ..board[from]
            };
            let shifted = self.keys[to].wrapping_sub(self.keys[from]);
            let hash = node
                .hash
                .wrapping_add(shifted.wrapping_mul(u64::from(tile.home) + 1));
            let check = (hash >> 8) as u32;
            let was = std::mem::replace(&mut self.seen[(hash >> shift) as usize], check);
            if was == check && child.score != SOLVED {
                continue;
            }

            let index = self.next_nodes.len();
            let next = &mut self.next_boards[index * stride..][..stride];
            next.copy_from_slice(board);
            (next[from], next[to]) = (Tile::NONE, tile);
            self.next_nodes.push(Candidate {
                hash,
                tiles: child.tiles,
                blank,
                placed: child.placed,
                open: self.exits.open(blank) & !(1 << direction.opposite() as u8),
            });
            kept[parent / 16] |= 1 << (parent % 16 * 4 + direction as usize);
            if child.score < best.0 {
                best = (child.score, index);
            }
        }
        std::mem::swap(&mut self.nodes, &mut self.next_nodes);
        std::mem::swap(&mut self.boards, &mut self.next_boards);
        self.kept.push(kept);
        let (score, index) = best;
        self.leader = index;
        (!self.nodes.is_empty()).then(|| Leader {
            mark: Mark {
                depth: self.depth(),
                index,
            },
            score: score.saturating_sub(self.pulls[usize::from(self.nodes[index].blank)]),
            is_solved: score == SOLVED,
        })
    }
}

/// A cell's factor in the hash: SplitMix64's output for it.
pub fn key(cell: usize) -> u64 {
    let mix = |value: u64, shift: u32, factor: u64| (value ^ value >> shift).wrapping_mul(factor);
    let value = mix(
        (cell as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15),
        30,
        0xBF58_476D_1CE4_E5B9,
    );
    mix(mix(value, 27, 0x94D0_49BB_1331_11EB), 31, 1)
}

/// The place of the set bit that has `before` others before it.
fn nth_set_bit(words: &[u64], mut before: usize) -> usize {
    for (index, &word) in words.iter().enumerate() {
        match before.checked_sub(word.count_ones() as usize) {
            Some(rest) => before = rest,
            None => {
                let word = (0..before).fold(word, |word, _| word & (word - 1));
                return index * 64 + word.trailing_zeros() as usize;
            }
        }
    }
    unreachable!("each board of a layer has a bit in the layer before")
}
