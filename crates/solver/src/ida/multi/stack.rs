//! The depth-first search in the multi metric, many boards at a time as in `wide`.
//!
//! One word of the table holds the entries of all the cells of the blank for one string of colours,
//! and a move along a row leaves the string as it is. So each board keeps the word of its *own* view,
//! whose rows lie along its next move, and that rules out most moves without a read. A move that
//! remains reads a word of the *other* view, which is the own view of the board after it.

use tilebase::{Move, Position};
use tilebase_generator::__private::Alike;

use super::{End, Multi, SIDE, Slides, moves_along};
use crate::ida::descent::{Descent, Flow};

/// More would overlap better, but waste more work beyond the first solution.
const WIDTH: usize = 32;
/// The moves along one axis.
const WAYS: usize = SIDE - 1;
const CELLS: usize = SIDE * SIDE;
/// The depth of a board whose entry cannot be true. It is beyond every bound.
const OUT: u8 = 63;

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
    fn of(&self, node: &Node) -> &[Way; WAYS + 1] {
        &self.0[usize::from(node.line) % (2 * CELLS)]
    }
}

/// Where a field is a pair, the own view is first.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Two bits for each move, the latest lowest: its number in its line.
    path: u128,
    colours: [u32; 2],
    /// The own view's entries; until they have been read, their place.
    word: u32,
    depths: [u8; 2],
    line: u8,
    /// The greatest depth that can still lead to the goal.
    reach: u8,
}

pub struct Stack<'a> {
    slides: &'a Slides,
    end: &'a End,
    start: &'a Position,
    /// The moves to the start, and the axis and the number of those from there.
    path: &'a [Move],
    axis: usize,
    length: u32,
    /// In alphabetical order of the paths, the first on top.
    open: Vec<Node>,
}

impl<'a> Stack<'a> {
    /// For `left` moves, at least one, of which the first and the last are along these axes.
    pub fn new(
        start: &'a Multi<'a>,
        path: &'a [Move],
        [axis, last]: [usize; 2],
        left: u32,
    ) -> Self {
        let (slides, position) = (start.slides, &start.position);
        let (end, views) = (&slides.ends[last], [axis, 1 - axis]);
        let colours = views.map(|view| {
            let view = &end.views[view];
            let tiles = position
                .cells()
                .iter()
                .enumerate()
                .filter(|(_, tile)| **tile != 0);
            tiles
                .map(|(cell, &tile)| u32::from(view.colour(tile) - 1) << (2 * view.cell(cell)))
                .sum()
        });
        let own = &end.views[axis];
        let blank = 2 * own.cell(position.blank()) as u8;
        let root = Node {
            path: 0,
            colours,
            word: own.residues(slides.ranks.rank(string(colours[0], blank))),
            depths: views.map(|view| start.depths[last][view] as u8),
            line: (axis * CELLS + position.blank()) as u8,
            reach: (left + end.spare) as u8,
        };
        Stack {
            slides,
            end,
            start: position,
            path,
            axis,
            length: left,
            open: vec![root],
        }
    }

    pub fn search(&mut self, descent: &mut Descent<'_>) -> Flow {
        let (lines, ranks, table) = (&self.end.lines, &self.slides.ranks, &self.end.views[0]);
        let last_reach = 1 + self.end.spare as u8;
        // A move that the own view allows: its board, its number there, and its depth in that view.
        let mut allowed = [(0u8, 0u8, 0u8); (WAYS * WIDTH).next_power_of_two()];
        let mut children = [(Node::default(), 0); WAYS * WIDTH];
        loop {
            // No board is deeper than one above it, so all that have one move left are on top.
            while let Some(node) = self.open.pop_if(|node| node.reach == last_reach) {
                self.finish(node.path, descent)?;
            }
            if self.open.is_empty() {
                return Ok(());
            }
            let rest = self.open.len().saturating_sub(WIDTH);
            let (parents, mut count) = (&self.open[rest..], 0);
            descent.generated(WAYS * parents.len())?;
            for (parent, node) in (0..).zip(parents) {
                for way in (0..WAYS).rev() {
                    let entry = node.word.wrapping_shr(lines.of(node)[way].own.blank.into());
                    let depth = depth_after(node.depths[0], entry);
                    allowed[count % allowed.len()] = (parent, way as u8, depth);
                    count += usize::from(depth < node.reach);
                }
            }
            for (child, &(parent, number, depth)) in children.iter_mut().zip(&allowed[..count]) {
                let node = &parents[usize::from(parent)];
                let way = &lines.of(node)[usize::from(number % 4)];
                let colours = way.other.apply(node.colours[1]);
                let rank = ranks.rank(string(colours, way.other.blank));
                table.prefetch(rank);
                child.1 = way.other.blank;
                child.0 = Node {
                    path: node.path << 2 | u128::from(number),
                    colours: [colours, way.own.apply(node.colours[0])],
                    word: rank,
                    depths: [node.depths[1], depth],
                    line: way.line,
                    reach: node.reach - 1,
                };
            }
            self.open.resize(rest + count, Node::default());
            let mut top = rest;
            for (child, blank) in &children[..count] {
                let (kept, word) = (&mut self.open[top], table.residues(child.word));
                let depth = depth_after(child.depths[0], word.wrapping_shr((*blank).into()));
                *kept = *child;
                (kept.word, kept.depths[0]) = (word, depth);
                top += usize::from(depth <= child.reach);
            }
            self.open.truncate(top);
        }
    }

    /// Tries the last move after these. Alike tiles hide a wrong board, so the real one is played.
    #[cold]
    fn finish(&self, path: u128, descent: &mut Descent<'_>) -> Flow {
        let (mut position, mut moves) = (self.start.clone(), self.path.to_vec());
        let mut axis = self.axis;
        for later in (0..self.length - 1).rev() {
            let number = (path >> (2 * later)) as usize % 4;
            let step = moves_along(position.blank(), axis).nth(number);
            moves.extend(step.filter(|&step| position.play(step)));
            axis = 1 - axis;
        }
        let arrives = |&step: &Move| {
            let mut last = position.clone();
            last.play(step) && last == self.slides.goal
        };
        match moves_along(position.blank(), axis).find(arrives) {
            Some(step) => descent.solved(moves.into_iter().chain([step])),
            None => Ok(()),
        }
    }
}
