//! The depth-first search in the multi metric, many boards at a time as in `wide`.
//!
//! One word of the table holds the entries of all the cells of the blank for one string of colours,
//! and a move along a row leaves the string as it is. So each board keeps the word of its *own* view,
//! whose rows lie along its next move, and that rules out most moves without a read. A move that
//! remains reads a word of the *other* view, which is the own view of the board after it. All of
//! this is done for both ends.

use tilebase::__private::prefetch;
use tilebase::Move;
use tilebase_generator::__private::{Alike, PackedRanks};

use super::{End, Multi, SIDE, Slides, moves_along};
use crate::optimal::descent::{DepthFirst, Flow};

/// More would overlap better, but waste more work beyond the first solution.
const WIDTH: usize = 64;
/// The moves along one axis.
const WAYS: usize = SIDE - 1;
const CELLS: usize = SIDE * SIDE;
/// The depth of a board whose entry cannot be true. It is beyond every bound.
pub const OUT: u8 = 63;

/// The depth of a neighbour with this entry, which is its depth modulo 3.
#[inline(always)]
pub fn depth_after(depth: u8, residue: u32) -> u8 {
    static AFTER: [u8; 256] = {
        let (mut after, mut depth) = ([OUT; 256], 0);
        while depth < OUT {
            let mut next = depth.saturating_sub(1);
            while next <= depth + 1 {
                after[(4 * depth + next % 3) as usize] = next;
                next += 1;
            }
            depth += 1;
        }
        after
    };
    AFTER[usize::from(depth << 2 | (residue % 4) as u8)]
}

/// A move in one view, on its cells' colours at two bits each, with 0 for the blank.
#[derive(Clone, Copy, Default)]
struct Shift {
    /// The tiles that slide, and how far they rotate to the left.
    tiles: u32,
    by: u8,
    /// The first bit of the cell where the blank arrives.
    blank: u8,
}

impl Shift {
    fn new(view: &Alike, from: usize, to: usize) -> Shift {
        let (from, to) = (view.cell(from), view.cell(to));
        let stride = if from / SIDE == to / SIDE { 1 } else { SIDE };
        let line = (from.min(to)..=from.max(to)).step_by(stride);
        Shift {
            tiles: line
                .filter(|&cell| cell != from)
                .map(|cell| 3 << (2 * cell))
                .sum(),
            by: if to < from {
                2 * stride
            } else {
                32 - 2 * stride
            } as u8,
            blank: 2 * to as u8,
        }
    }

    #[inline(always)]
    fn apply(self, colours: u32) -> u32 {
        colours & !self.tiles | (colours & self.tiles).rotate_left(self.by.into())
    }
}

/// The colours without the blank, whose cell starts at this bit.
#[inline(always)]
fn string(colours: u32, blank: u8) -> u32 {
    let before = 1u32.wrapping_shl(blank.into()) - 1;
    colours & before | colours >> 2 & !before
}

#[derive(Clone, Copy, Default)]
struct Way {
    own: Shift,
    other: Shift,
    /// The line after it.
    line: u8,
}

/// For each *line*, which is 16 times the axis of the next move plus the blank's cell, its moves in
/// alphabetical order.
pub struct Lines([[Way; WAYS + 1]; 2 * CELLS]);

impl Lines {
    pub fn new(views: &[Alike; 2]) -> Lines {
        let shape = views[0].file().header().class.shape();
        Lines(std::array::from_fn(|line| {
            let (axis, blank) = (line / CELLS, line % CELLS);
            let mut ways = [Way::default(); _];
            for (way, step) in ways.iter_mut().zip(moves_along(blank, axis)) {
                let next = |cell, _| shape.neighbour(cell, step.direction()).unwrap_or(cell);
                let to = (0..step.tiles()).fold(blank, next);
                *way = Way {
                    own: Shift::new(&views[axis], blank, to),
                    other: Shift::new(&views[1 - axis], blank, to),
                    line: ((1 - axis) * CELLS + to) as u8,
                };
            }
            ways
        }))
    }

    #[inline(always)]
    fn of(&self, line: u8) -> &[Way; WAYS + 1] {
        &self.0[usize::from(line) % (2 * CELLS)]
    }
}

/// A board as one end sees it. Where a field is a pair, the own view is first.
#[derive(Clone, Copy, Default)]
struct Sight {
    colours: [u32; 2],
    /// The own view's entries; until they have been read, their place.
    word: u32,
    depths: [u8; 2],
    /// The first bit of the blank's entry in the word.
    blank: u8,
}

impl Sight {
    /// The own view's depth after a move.
    #[inline(always)]
    fn depth_after(&self, way: &Way) -> u8 {
        depth_after(self.depths[0], self.word.wrapping_shr(way.own.blank.into()))
    }

    /// After a move that leaves the own view at `depth`. It is yet to be [read](Sight::read).
    #[inline(always)]
    fn moved(&self, way: &Way, depth: u8, ranks: &PackedRanks) -> Sight {
        let colours = way.other.apply(self.colours[1]);
        Sight {
            colours: [colours, way.own.apply(self.colours[0])],
            word: ranks.rank(string(colours, way.other.blank)),
            depths: [self.depths[1], depth],
            blank: way.other.blank,
        }
    }

    /// The own view's word, and its depth.
    #[inline(always)]
    fn read(&self, words: &[[u8; 4]]) -> (u32, u8) {
        let word = u32::from_le_bytes(words[self.word as usize]);
        let residue = word.wrapping_shr(self.blank.into());
        (word, depth_after(self.depths[0], residue))
    }
}

#[derive(Clone, Copy, Default)]
struct SlideNode {
    /// Two bits for each move, the latest lowest: its number in its line.
    path: u128,
    /// By end.
    sights: [Sight; 2],
    line: u8,
    /// The greatest depth that can still lead to the goal.
    reach: u8,
}

pub struct SlideStack<'a> {
    slides: &'a Slides,
    ends: &'a [End; 2],
    /// The moves to the root, and the number of those from there.
    path: &'a [Move],
    length: u32,
    root: SlideNode,
    /// The tiles of the root and of the goal: the low and the high two bits of each, laid out as
    /// the colours of the first view.
    tiles: [[u32; 2]; 2],
}

/// Two bits of what each tile stands for, in its cell of `view`.
fn pack(view: &Alike, cells: &[u8], bits: impl Fn(u8) -> u8) -> u32 {
    let tiles = cells.iter().enumerate().filter(|(_, tile)| **tile != 0);
    tiles
        .map(|(cell, &tile)| u32::from(bits(tile) % 4) << (2 * view.cell(cell)))
        .sum()
}

impl<'a> SlideStack<'a> {
    /// For `left` moves, at least one, of which the first and the last are along these axes.
    pub fn new(
        start: &'a Multi<'a>,
        path: &'a [Move],
        [axis, last]: [usize; 2],
        left: u32,
    ) -> Self {
        let (slides, position) = (start.slides, &start.position);
        let (ends, views) = (&slides.ends[last], [axis, 1 - axis]);
        let sight = |end: usize| {
            let colours = views.map(|view| {
                let view = &ends[end].views[view];
                pack(view, position.cells(), |tile| view.colour(tile) - 1)
            });
            let blank = 2 * ends[end].views[axis].cell(position.blank()) as u8;
            let rank = slides.ranks.rank(string(colours[0], blank));
            Sight {
                colours,
                word: u32::from_le_bytes(slides.words()[rank as usize]),
                depths: views.map(|view| start.depths_for(last)[end][view]),
                blank,
            }
        };
        let root = SlideNode {
            path: 0,
            sights: [0, 1].map(sight),
            line: (axis * CELLS + position.blank()) as u8,
            reach: (left + ends[0].spare) as u8,
        };
        let view = &ends[0].views[0];
        let halves = |cells| [0, 2].map(|shift| pack(view, cells, |tile| tile >> shift));
        SlideStack {
            slides,
            ends,
            path,
            length: left,
            root,
            tiles: [position.cells(), slides.goal.cells()].map(halves),
        }
    }

    pub fn search(&self, descent: &mut DepthFirst<'_>) -> Flow {
        let (ranks, words) = (&self.slides.ranks, self.slides.words());
        let ways_of = |line| self.ends.each_ref().map(|end| end.lines.of(line));
        let last_reach = 1 + self.ends[0].spare as u8;
        // The first `top` are in alphabetical order of the paths, the first on top.
        let (mut open, mut top) = (vec![self.root], 1);
        // A move that the own views allow: its depths in them, its number, and its board.
        let mut allowed = [0u32; (WAYS * WIDTH).next_power_of_two()];
        let mut children = [SlideNode::default(); WAYS * WIDTH];
        loop {
            // No board is deeper than one above it, so all that have one move left are on top.
            while let Some(node) = open[..top].last().filter(|node| node.reach == last_reach) {
                self.finish(node.path, descent)?;
                top -= 1;
            }
            if top == 0 {
                return Ok(());
            }
            let rest = top.saturating_sub(WIDTH);
            let (parents, mut count) = (&open[rest..top], 0);
            descent.generated(WAYS * parents.len())?;
            for (parent, node) in (0..).zip(parents) {
                let ways = ways_of(node.line);
                for way in (0..WAYS).rev() {
                    let [one, other] =
                        [0, 1].map(|end| node.sights[end].depth_after(&ways[end][way]));
                    allowed[count % allowed.len()] =
                        u32::from_le_bytes([one, other, way as u8, parent]);
                    count += usize::from(one.max(other) < node.reach);
                }
            }
            for (child, step) in children.iter_mut().zip(&allowed[..count]) {
                let [depths @ .., number, parent] = step.to_le_bytes();
                let node = &parents[usize::from(parent)];
                let ways = ways_of(node.line).map(|ways| &ways[usize::from(number % 4)]);
                for end in 0..2 {
                    child.sights[end] = node.sights[end].moved(ways[end], depths[end], ranks);
                    prefetch(words.as_flattened(), 4 * child.sights[end].word as usize);
                }
                child.path = node.path << 2 | u128::from(number);
                (child.line, child.reach) = (ways[0].line, node.reach - 1);
            }
            open.resize(open.len().max(rest + count), SlideNode::default());
            top = rest;
            for child in &children[..count] {
                let (kept, mut deepest) = (&mut open[top], 0);
                *kept = *child;
                for (kept, sight) in kept.sights.iter_mut().zip(&child.sights) {
                    let (word, depth) = sight.read(words);
                    (kept.word, kept.depths[0], deepest) = (word, depth, depth.max(deepest));
                }
                top += usize::from(deepest <= child.reach);
            }
        }
    }

    /// Tries the last move after these. Alike tiles hide a wrong board, so the real one is played.
    #[inline(never)]
    fn finish(&self, path: u128, descent: &mut DepthFirst<'_>) -> Flow {
        let ([start, goal], lines) = (self.tiles, &self.ends[0].lines);
        let play = |(tiles, line): ([u32; 2], u8), number: usize| {
            let way = &lines.of(line)[number];
            let shift = [&way.own, &way.other][usize::from(line) / CELLS % 2];
            (tiles.map(|half| shift.apply(half)), way.line)
        };
        let numbers = (0..self.length - 1)
            .rev()
            .map(|later| (path >> (2 * later)) as usize % 4);
        let reached = numbers.clone().fold((start, self.root.line), play);
        let Some(last) = (0..WAYS).find(|&number| play(reached, number).0 == goal) else {
            return Ok(());
        };
        let moves = numbers.chain([last]).scan(self.root.line, |line, number| {
            let own = usize::from(std::mem::replace(line, lines.of(*line)[number].line));
            moves_along(own % CELLS, own / CELLS).nth(number)
        });
        descent.solved(self.path.iter().copied().chain(moves))
    }
}
