//! The search with pattern databases: depth first, but many boards at a time.
//!
//! A lookup waits about ten times as long for memory as it takes when others overlap it. So the
//! top [`WIDTH`] boards of the stack are expanded together: all their entries are asked for, then
//! all are read. The stack stays in alphabetical order of the paths, the first on top, and a
//! solution waits there for its turn. The solutions come as they would from a plain recursion.
//!
//! Only a lane whose sum has no slack can rule a move out, and where one does most others do too. So
//! one such lane is read first, and the rest only for the moves that remain, which are about half.
//!
//! Which way a search goes cannot be predicted, so the lists are built without branches: each item
//! is written, and the count moves past it only if it is wanted.

mod fringe;

use std::hint::select_unpredictable;

use tilebase::{Board, Direction, Error, Move};
use tilebase_generator::__private::{Lookups, Part, Parts, Patterns};

use super::descent::{DepthFirst, Flow, Halt, Memory, Round, Subtree, Wanted};
use super::pruning::State;
use super::seen::{Key, Seen};
use super::slack::Slack;
use crate::budget::Stop;

/// More would overlap better, but waste more work beyond the first solution.
const WIDTH: usize = 16;
/// The moves of a batch.
const MOVES: usize = 4 * WIDTH;
// A move changes at most one lane of each of 16 sums.
const _: () = assert!(16 * MOVES <= Lookups::MOST);

/// For each set of directions, its members from the last to the first, and their number.
const MEMBERS: [([u8; 4], usize); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut entry = 0;
    while entry < 64 {
        let (set, direction) = (entry / 4, 3 - entry % 4);
        if set >> direction & 1 == 1 {
            table[set].0[table[set].1] = direction as u8;
            table[set].1 += 1;
        }
        entry += 1;
    }
    table
};

#[derive(Clone)]
pub struct Wide<'a> {
    patterns: &'a Patterns,
    parts: Parts,
}

impl<'a> Wide<'a> {
    pub fn new(patterns: &'a Patterns, board: &Board) -> Result<Self, Error> {
        let parts = patterns.parts(board)?;
        Ok(Wide { patterns, parts })
    }
}

impl Subtree for Wide<'_> {
    fn blank(&self) -> u8 {
        self.parts.blank
    }

    fn estimate(&self) -> u32 {
        self.parts.estimate()
    }

    fn moved(&self, step: Move) -> Result<Self, Stop> {
        let parts = self.patterns.moved(&self.parts, step.direction())?;
        Ok(Wide { parts, ..*self })
    }

    fn descend(&self, descent: &mut DepthFirst<'_>, left: u32, state: State) -> Flow {
        const LONG: usize = Patterns::DEEPEST as usize / 4;
        // Each board that is kept is copied, so it is no larger than it needs to be.
        match (self.patterns.lanes(), left) {
            (..=4, ..=128) => Stack::<4, 32>::new(self, descent.round, left, state).search(descent),
            (..=8, ..=128) => Stack::<8, 32>::new(self, descent.round, left, state).search(descent),
            (..=16, ..=128) => {
                Stack::<16, 32>::new(self, descent.round, left, state).search(descent)
            }
            (_, ..=128) => Stack::<32, 32>::new(self, descent.round, left, state).search(descent),
            _ => Stack::<32, LONG>::new(self, descent.round, left, state).search(descent),
        }
    }
}

#[derive(Clone, Copy)]
struct WideNode<const LANES: usize, const PATH: usize> {
    lanes: [Part; LANES],
    cells: [u8; 32],
    /// Two bits for each move. The move made with `n` to go is number `n - 1`.
    path: [u8; PATH],
    key: Key,
    slack: Slack,
    state: State,
    left: u16,
    blank: u8,
    /// The directions that are open, as bits, less those whose boards have been kept.
    untried: u8,
}

/// A move of a batch.
#[derive(Clone, Copy, Default)]
struct PathEntry {
    /// Where its board lies, and where the next does if it is kept.
    parent: u32,
    child: u32,
    /// The sums that must not rise, and those that have.
    tight: u16,
    risen: u16,
    /// Four times the blank's cell, plus the direction.
    edge: u8,
    tile: u8,
    /// The lane that is read first.
    lane: u8,
}

impl PathEntry {
    fn direction(&self) -> Direction {
        Direction::ALL[usize::from(self.edge % 4)]
    }
}

struct Stack<'a, const LANES: usize, const PATH: usize> {
    patterns: &'a Patterns,
    length: u32,
    /// The boards stay where they are built.
    nodes: Vec<WideNode<LANES, PATH>>,
    /// The places of the boards to expand, and those that hold none.
    open: Vec<u32>,
    free: Vec<u32>,
    steps: [PathEntry; MOVES + 4],
    /// The moves that their first lane allows, each with that lane's tiles.
    kept: [(PathEntry, Part); MOVES],
    /// The further lookups: which lane, and for which of the kept moves.
    lanes: [u8; Lookups::MOST + 16],
    owners: [u8; Lookups::MOST + 16],
}

impl<'a, const LANES: usize, const PATH: usize> Stack<'a, LANES, PATH> {
    fn new(start: &Wide<'a>, round: &Round<'_>, left: u32, state: State) -> Self {
        let root = WideNode {
            lanes: std::array::from_fn(|lane| start.parts.lanes[lane]),
            cells: start.parts.cells,
            path: [0; PATH],
            key: Key::new(&start.parts.cells),
            slack: Slack::new(start.parts.sums(), left),
            state,
            left: left as u16,
            blank: start.parts.blank,
            untried: round.open(start.parts.blank, state),
        };
        Stack {
            patterns: start.patterns,
            length: left,
            nodes: vec![root],
            open: vec![0],
            free: Vec::new(),
            steps: [PathEntry::default(); _],
            kept: [Default::default(); _],
            lanes: [0; _],
            owners: [0; _],
        }
    }

    fn search(&mut self, descent: &mut DepthFirst<'_>) -> Flow {
        let (mut parents, round) = ([0; WIDTH], descent.round);
        loop {
            while let Some(place) = self.pop_arrived() {
                self.arrive(place, descent)?;
            }
            if self.open.is_empty() {
                return Ok(());
            }
            let parents = self.pop_parents(&mut parents);

            // A list or a count needs every way to a board.
            if round.wanted == Wanted::First {
                descent.memory.seen.grow(parents.len());
            }
            let count = self.list_steps(&mut descent.memory.seen, parents);
            descent.generated(count)?;
            self.expand(round, descent.memory, count)
                .map_err(|error| Halt::Stop(error.into()))?;
            self.free.extend_from_slice(parents);
        }
    }

    /// No board is deeper than one above it, so all that have no moves left are on top.
    #[inline(always)]
    fn pop_arrived(&mut self) -> Option<u32> {
        self.open
            .pop_if(|place| self.nodes[*place as usize].left == 0)
    }

    #[inline(always)]
    fn pop_parents<'p>(&mut self, parents: &'p mut [u32; WIDTH]) -> &'p [u32] {
        let rest = self.open.len().saturating_sub(WIDTH);
        let parents = &mut parents[..self.open.len() - rest];
        parents.copy_from_slice(&self.open[rest..]);
        self.open.truncate(rest);
        parents
    }

    /// An estimate of zero is not trusted, so a table that lies cannot fake a solution.
    fn is_goal(&self, place: u32) -> bool {
        self.nodes[place as usize]
            .cells
            .starts_with(self.patterns.goal().cells())
    }

    /// Takes a board that has no moves left.
    fn arrive(&mut self, place: u32, descent: &mut DepthFirst<'_>) -> Flow {
        self.free.push(place);
        let node = &self.nodes[place as usize];
        if !self.is_goal(place) {
            return Ok(());
        }
        let path = (0..self.length as usize)
            .rev()
            .map(|number| node.path[number / 4] >> (number % 4 * 2) & 3);
        descent.solved(path.map(|direction| Direction::ALL[usize::from(direction)]))
    }

    /// Lists the moves of these boards, the alphabetically last first, and counts them.
    #[inline(always)]
    fn list_steps(&mut self, seen: &mut Seen, parents: &[u32]) -> usize {
        let mut count = 0;
        let mut are_new = [true; WIDTH];
        if seen.has_table() {
            for (is_new, &parent) in are_new.iter_mut().zip(parents).rev() {
                let node = &self.nodes[parent as usize];
                *is_new = seen.admit(node.key, node.left);
            }
        }
        for (&parent, is_new) in parents.iter().zip(are_new) {
            let node = &self.nodes[parent as usize];
            let (directions, len) = MEMBERS[usize::from(node.untried % 16)];
            let tight = node.slack.tight();
            for (step, way) in self.steps[count..count + 4].iter_mut().zip(directions) {
                (step.parent, step.tight, step.edge) = (parent, tight, 4 * node.blank + way);
            }
            count += len * usize::from(is_new);
        }
        count
    }

    /// Puts the boards after those of the listed moves that stay within the bound on the stack.
    #[inline(never)]
    fn expand(
        &mut self,
        round: &Round<'_>,
        memory: &mut Memory,
        count: usize,
    ) -> Result<(), Error> {
        let (seen, lookups) = (&memory.seen, memory.lookups.get_or_insert_default());
        let (patterns, steps) = (self.patterns, &mut self.steps[..count]);
        let first = steps.iter_mut().map(|step| {
            let node = &self.nodes[step.parent as usize];
            let to = round.exits.neighbour(node.blank, step.direction());
            step.tile = node.cells[usize::from(to % 32)];
            let lanes = patterns.lanes_of(step.tile);
            let tight = lanes & patterns.lanes_in(step.tight);
            step.lane = if tight == 0 { lanes } else { tight }.trailing_zeros() as u8;
            (
                step.lane,
                node.lanes[usize::from(step.lane) % LANES],
                step.edge,
            )
        });
        lookups.start(patterns, first);
        lookups.finish(patterns)?;
        let mut kept = 0;
        for (step, (part, risen)) in steps.iter().zip(lookups.answers()) {
            self.kept[kept % MOVES] = (PathEntry { risen, ..*step }, part);
            kept += usize::from(risen & step.tight == 0);
        }

        let mut count = 0;
        for (number, (step, _)) in (0..).zip(&self.kept[..kept]) {
            let (lanes, len) = patterns.other_lanes(step.tile, step.lane.into());
            self.lanes[count % Lookups::MOST..][..lanes.len()].copy_from_slice(lanes);
            self.owners[count % Lookups::MOST..][..lanes.len()].fill(number);
            count += len;
        }
        let others = self.lanes[..count]
            .iter()
            .zip(&self.owners)
            .map(|(&lane, &owner)| {
                let step = &self.kept[usize::from(owner) % MOVES].0;
                (
                    lane,
                    self.nodes[step.parent as usize].lanes[usize::from(lane) % LANES],
                    step.edge,
                )
            });
        lookups.start(patterns, others);
        for number in 0..kept {
            self.build(round, number);
        }
        lookups.finish(patterns)?;
        let others = self.lanes[..count].iter().zip(&self.owners);
        // A move's lanes are in a run. Gathering them in memory would wait for each store.
        let (mut further, mut run, mut gathered) = ([0; MOVES], 0, 0);
        for ((&lane, &owner), (part, risen)) in others.zip(lookups.answers()) {
            let owner = usize::from(owner) % MOVES;
            let child = self.kept[owner].0.child;
            self.nodes[child as usize].lanes[usize::from(lane) % LANES] = part;
            gathered = select_unpredictable(owner == run, gathered, 0) | risen;
            (further[owner], run) = (gathered, owner);
        }
        let below = self.open.len();
        for ((step, _), further) in self.kept[..kept].iter().zip(further) {
            let risen = step.risen | further;
            self.nodes[step.child as usize].slack.spend(risen);
            let is_within = risen & step.tight == 0;
            self.nodes[step.parent as usize].untried ^= u8::from(is_within) << (step.edge % 4);
            if !is_within {
                &mut self.free
            } else {
                &mut self.open
            }
            .push(step.child);
        }
        if seen.has_table() {
            for &child in self.open[below..].iter().rev() {
                seen.prefetch(self.nodes[child as usize].key);
            }
        }
        Ok(())
    }

    /// Builds the board after a kept move, with only its first lane changed.
    #[inline(always)]
    fn build(&mut self, round: &Round<'_>, number: usize) {
        let (step, part) = &mut self.kept[number % MOVES];
        let parent = step.parent as usize;
        step.child = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(self.nodes[0]);
            self.nodes.len() as u32 - 1
        });
        let places = self.nodes.get_disjoint_mut([parent, step.child as usize]);
        let [parent, child] = places.expect("a free place holds no board");
        let (blank, way, left) = (parent.blank, step.direction(), parent.left - 1);
        let (to, byte) = (
            round.exits.neighbour(blank, way),
            usize::from(left / 4) % PATH,
        );
        // Reading the child back would wait for the copy.
        (child.lanes, child.cells, child.path) = (parent.lanes, parent.cells, parent.path);
        child.lanes[usize::from(step.lane) % LANES] = *part;
        child.key = parent.key.moved(step.tile, blank, to);
        child.cells[usize::from(blank % 32)] = step.tile;
        child.cells[usize::from(to % 32)] = 0;
        child.path[byte] = parent.path[byte] | (way as u8) << (left % 4 * 2);
        let state = round.pruning.after(parent.state, way);
        (child.state, child.untried) = (state, round.open(to, state));
        (child.slack, child.left, child.blank) = (parent.slack, left, to);
    }
}
