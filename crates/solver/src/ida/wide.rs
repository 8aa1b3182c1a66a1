//! The search with pattern databases: depth first, but many boards at a time.
//!
//! A lookup waits about ten times as long for memory as it takes when others overlap it. So the
//! top [`WIDTH`] boards of the stack are expanded together: all their entries are asked for, then
//! all are read. The stack stays in alphabetical order of the paths, the first on top, and a
//! solution waits there for its turn. The solutions come as they would from a plain recursion.
//!
//! Only a lane whose sum has no slack can rule a move out. Those are read first, and the others
//! only for the moves that remain, which are fewer than half.
//!
//! Which way a search goes cannot be predicted, so the lists are built without branches: each item
//! is written, and the count moves past it only if it is wanted.

use tilebase::{Board, Direction, Error};
use tilebase_generator::__private::{Part, Parts, Patterns, Probe};

use super::descent::{Descent, Flow, Halt, Round, Subtree, Wanted};
use super::pruning::State;
use super::seen::{Key, Seen};
use crate::budget::Stop;

/// More would overlap better, but waste more work beyond the first solution.
const WIDTH: usize = 16;
/// The moves of a batch.
const MOVES: usize = 4 * WIDTH;
/// The lookups of a batch: a move changes at most one lane of each of 16 sums.
const LOOKUPS: usize = 16 * MOVES;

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
        self.patterns.estimate(&self.parts)
    }

    fn moved(&self, direction: Direction) -> Result<Self, Stop> {
        let parts = self.patterns.moved(&self.parts, direction)?;
        Ok(Wide { parts, ..*self })
    }

    fn descend(&self, descent: &mut Descent<'_>, left: u32, state: State) -> Flow {
        const LONG: usize = Patterns::DEEPEST as usize / 4;
        // Each board that is kept is copied, so it is no larger than it needs to be.
        match (self.patterns.lanes(), left) {
            (..=8, ..=128) => Stack::<8, 32>::new(self, left, state).search(descent),
            (_, ..=128) => Stack::<32, 32>::new(self, left, state).search(descent),
            _ => Stack::<32, LONG>::new(self, left, state).search(descent),
        }
    }
}

#[derive(Clone, Copy)]
struct Node<const LANES: usize, const PATH: usize> {
    lanes: [Part; LANES],
    cells: [u8; 32],
    /// Two bits for each move. The move made with `n` to go is number `n - 1`.
    path: [u8; PATH],
    key: Key,
    slack: u128,
    state: State,
    left: u16,
    blank: u8,
}

/// A move of a batch.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Where its board lies, and where the next does if it is kept.
    parent: u32,
    child: u32,
    /// The lanes that it changes: those that can rule it out, and the others.
    tight: u32,
    loose: u32,
    /// Four times the blank's cell, plus the direction.
    edge: u8,
    is_out: bool,
}

/// The lookup of the first of some lanes of a move.
#[derive(Clone, Copy, Default)]
struct Lookup {
    step: u32,
    lanes: u32,
}

struct Stack<'a, const LANES: usize, const PATH: usize> {
    patterns: &'a Patterns,
    length: u32,
    /// The boards stay where they are built. The first place takes what is written for a move that
    /// is ruled out.
    nodes: Vec<Node<LANES, PATH>>,
    /// The places of the boards to expand, and those that hold none.
    open: Vec<u32>,
    free: Vec<u32>,
    /// For each move, the place of its board, the tight lanes there, and its direction.
    moves: [(u32, u32, u8); MOVES + 4],
    steps: [Step; MOVES],
    lookups: [Lookup; LOOKUPS],
    probes: [Probe; LOOKUPS],
}

impl<'a, const LANES: usize, const PATH: usize> Stack<'a, LANES, PATH> {
    fn new(start: &Wide<'a>, left: u32, state: State) -> Self {
        let root = Node {
            lanes: std::array::from_fn(|lane| start.parts.lanes[lane]),
            cells: start.parts.cells,
            path: [0; PATH],
            key: Key::new(&start.parts.cells),
            slack: start.patterns.slack(&start.parts, left),
            state,
            left: left as u16,
            blank: start.parts.blank,
        };
        Stack {
            patterns: start.patterns,
            length: left,
            nodes: vec![root; 2],
            open: vec![1],
            free: Vec::new(),
            moves: [(0, 0, 0); _],
            steps: [Step::default(); _],
            lookups: [Lookup::default(); _],
            probes: [Probe::default(); _],
        }
    }

    fn search(&mut self, descent: &mut Descent<'_>) -> Flow {
        let (mut parents, round) = ([0; WIDTH], descent.round);
        loop {
            // No board is deeper than one above it, so all that have arrived are on top.
            while let Some(place) = self
                .open
                .pop_if(|place| self.nodes[*place as usize].left == 0)
            {
                self.arrive(place, descent)?;
            }
            if self.open.is_empty() {
                return Ok(());
            }
            let rest = self.open.len().saturating_sub(WIDTH);
            let parents = &mut parents[..self.open.len() - rest];
            parents.copy_from_slice(&self.open[rest..]);
            self.open.truncate(rest);

            // A list or a count needs every way to a board.
            if round.wanted == Wanted::First {
                descent.seen.grow(parents.len());
            }
            let count = self.list_steps(round, descent.seen, parents);
            descent.generated(count)?;
            self.expand(round, descent.seen, count)
                .map_err(|error| Halt::Stop(error.into()))?;
            self.free.extend_from_slice(parents);
        }
    }

    /// Takes a board that has no moves left.
    fn arrive(&mut self, place: u32, descent: &mut Descent<'_>) -> Flow {
        self.free.push(place);
        let node = &self.nodes[place as usize];
        // An estimate of zero is not trusted, so a table that lies cannot fake a solution.
        if !node.cells.starts_with(self.patterns.goal().cells()) {
            return Ok(());
        }
        let path = (0..self.length as usize)
            .rev()
            .map(|number| node.path[number / 4] >> (number % 4 * 2) & 3);
        descent.solved(path.map(|direction| Direction::ALL[usize::from(direction)]))
    }

    /// Lists the moves of these boards, the alphabetically last first, and counts them.
    #[inline(always)]
    fn list_steps(&mut self, round: &Round<'_>, seen: &mut Seen, parents: &[u32]) -> usize {
        let (moves, mut count) = (&mut self.moves, 0);
        let mut are_new = [false; WIDTH];
        for (is_new, &parent) in are_new.iter_mut().zip(parents).rev() {
            let node = &self.nodes[parent as usize];
            *is_new = seen.admit(node.key, node.left);
        }
        for (&parent, is_new) in parents.iter().zip(are_new) {
            let node = &self.nodes[parent as usize];
            let (directions, len) = MEMBERS[usize::from(round.open(node.blank, node.state) % 16)];
            let tight = self.patterns.tight(node.slack);
            for (item, way) in moves[count..count + 4].iter_mut().zip(directions) {
                *item = (parent, tight, way);
            }
            count += len * usize::from(is_new);
        }
        for (step, &(parent, tight, direction)) in self.steps.iter_mut().zip(&moves[..count]) {
            let node = &self.nodes[parent as usize];
            let to = round
                .exits
                .neighbour(node.blank, Direction::ALL[usize::from(direction % 4)]);
            let lanes = self.patterns.lanes_of(node.cells[usize::from(to % 32)]);
            *step = Step {
                parent,
                child: 0,
                tight: lanes & tight,
                loose: lanes & !tight,
                edge: 4 * node.blank + direction,
                is_out: false,
            };
        }
        count
    }

    /// Puts the boards after those of the listed moves that stay within the bound on the stack.
    #[inline(always)]
    fn expand(&mut self, round: &Round<'_>, seen: &Seen, count: usize) -> Result<(), Error> {
        let (patterns, payload) = (self.patterns, self.patterns.payload());
        let mut tight = 0;
        for (step, &Step { tight: lanes, .. }) in (0..).zip(&self.steps[..count]) {
            self.lookups[tight % LOOKUPS] = Lookup { step, lanes };
            tight += usize::from(lanes != 0);
        }
        let tight = self.look(payload, 0, tight);
        for (lookup, probe) in self.lookups[..tight].iter().zip(&mut self.probes) {
            self.steps[lookup.step as usize % MOVES].is_out |= patterns.weigh(payload, probe)?;
        }

        let (mut kept, mut within, mut all) = ([0; MOVES], 0, tight);
        for (number, step) in (0..).zip(&self.steps[..count]) {
            kept[within % MOVES] = number;
            within += usize::from(!step.is_out);
            self.lookups[all % LOOKUPS] = Lookup {
                step: number,
                lanes: step.loose,
            };
            all += usize::from(!step.is_out & (step.loose != 0));
        }
        let all = self.look(payload, tight, all);
        for &number in &kept[..within] {
            self.push(round, seen, number as usize);
        }
        for (lookup, probe) in self.lookups[..tight].iter().zip(&self.probes) {
            let child = &mut self.nodes[self.steps[lookup.step as usize % MOVES].child as usize];
            child.lanes[probe.lane() % LANES] = probe.part();
        }
        for (lookup, probe) in self.lookups[tight..all].iter().zip(&self.probes[tight..]) {
            let child = &mut self.nodes[self.steps[lookup.step as usize % MOVES].child as usize];
            let (mut probe, lane) = (*probe, probe.lane());
            let has_risen = patterns.weigh(payload, &mut probe)?;
            child.lanes[lane % LANES] = probe.part();
            child.slack -= patterns.cost(lane) & u128::from(has_risen).wrapping_neg();
        }
        Ok(())
    }

    /// Asks for the entries of the lookups from `start` to `end`. One with more lanes adds a lookup
    /// for the rest; this gives the new end.
    #[inline(always)]
    fn look(&mut self, payload: &[u8], start: usize, mut end: usize) -> usize {
        let (patterns, mut at) = (self.patterns, start);
        while at < end {
            let Lookup { step, lanes } = self.lookups[at % LOOKUPS];
            let (lane, rest) = (
                lanes.trailing_zeros() as usize % LANES,
                lanes & lanes.wrapping_sub(1),
            );
            self.lookups[end % LOOKUPS] = Lookup { step, lanes: rest };
            end += usize::from(rest != 0);
            let Step { parent, edge, .. } = self.steps[step as usize % MOVES];
            let part = self.nodes[parent as usize].lanes[lane];
            patterns.start(&mut self.probes[at % LOOKUPS], lane, part, edge);
            at += 1;
        }
        let probes = &mut self.probes[start..end];
        for probe in &mut *probes {
            patterns.slide(probe);
        }
        for probe in probes {
            patterns.locate(payload, probe);
        }
        end
    }

    /// Puts the board after a move on the stack, with its lanes not yet changed.
    #[inline(always)]
    fn push(&mut self, round: &Round<'_>, seen: &Seen, number: usize) {
        let step = &mut self.steps[number % MOVES];
        let parent = step.parent as usize;
        step.child = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(self.nodes[0]);
            self.nodes.len() as u32 - 1
        });
        self.open.push(step.child);
        let places = self.nodes.get_disjoint_mut([parent, step.child as usize]);
        let [parent, child] = places.expect("a free place holds no board");
        let (blank, direction, left) = (parent.blank, step.edge % 4, parent.left - 1);
        let way = Direction::ALL[usize::from(direction)];
        let (to, byte) = (
            round.exits.neighbour(blank, way),
            usize::from(left / 4) % PATH,
        );
        // Reading the child back would wait for the copy.
        (child.lanes, child.cells, child.path) = (parent.lanes, parent.cells, parent.path);
        let tile = parent.cells[usize::from(to % 32)];
        child.key = parent.key.moved(tile, blank, to);
        seen.prefetch(child.key);
        child.cells[usize::from(blank % 32)] = tile;
        child.cells[usize::from(to % 32)] = 0;
        child.path[byte] = parent.path[byte] | direction << (left % 4 * 2);
        child.state = round.pruning.after(parent.state, way);
        (child.slack, child.left, child.blank) = (parent.slack, left, to);
    }
}
