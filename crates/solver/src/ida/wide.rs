//! The search with pattern databases: depth first, but many boards at a time.
//!
//! A lookup waits about ten times as long for memory as it takes when others overlap it. So the
//! top [`WIDTH`] boards of the stack are expanded together: all their entries are asked for, then
//! all are read. The stack stays in alphabetical order of the paths, the first on top, and a
//! solution waits there for its turn. The solutions come as they would from a plain recursion.

use tilebase::{Board, Direction, Error};
use tilebase_generator::__private::{Parts, Patterns, Probe};

use super::descent::{Descent, Flow, Halt, Subtree};
use super::pruning::State;
use crate::budget::Stop;

/// More would overlap better, but waste more work beyond the first solution.
const WIDTH: usize = 16;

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

#[derive(Clone, Copy)]
struct Node {
    parts: Parts,
    state: State,
    left: u8,
    /// Two bits for each move. The move made with `n` to go is number `n - 1`.
    path: [u8; Patterns::DEEPEST as usize / 4],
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
        self.parts.estimate().max(0) as u32
    }

    fn moved(&self, direction: Direction) -> Result<Self, Stop> {
        let mut next = self.clone();
        let mut probe = self.patterns.look(&self.parts, direction as u8);
        self.patterns
            .weigh(self.patterns.payload(), &self.parts, &mut probe)?;
        next.parts.play(&probe);
        Ok(next)
    }

    fn descend(&self, descent: &mut Descent<'_>, left: u32, state: State) -> Flow {
        let (patterns, payload, round) = (self.patterns, self.patterns.payload(), descent.round);
        let root = Node {
            parts: self.parts,
            state,
            left: left as u8,
            path: [0; _],
        };
        let (mut stack, mut parents) = (vec![root], [root; WIDTH]);
        // Which way a search goes cannot be predicted, so these lists are built without branches:
        // each item is written, and the count moves past it only if it is wanted.
        let mut moves = [(0u8, 0u8); 4 * WIDTH + 4];
        let mut probes = [Probe::default(); 4 * WIDTH];
        let mut kept = [0u8; 4 * WIDTH + 1];
        loop {
            while let Some(node) = stack.pop_if(|node| node.left == 0) {
                // An estimate of zero is not trusted, so a table that lies cannot fake a solution.
                if patterns.is_goal(&node.parts) {
                    let path = (0..left as usize)
                        .rev()
                        .map(|number| node.path[number / 4] >> (number % 4 * 2) & 3);
                    descent.solved(path.map(|direction| Direction::ALL[usize::from(direction)]))?;
                }
            }
            if stack.is_empty() {
                return Ok(());
            }
            // The batch ends above any solution that waits.
            let width = stack
                .iter()
                .rev()
                .take(WIDTH)
                .take_while(|node| node.left > 0)
                .count();
            parents[..width].copy_from_slice(&stack[stack.len() - width..]);
            stack.truncate(stack.len() - width);

            let mut count = 0;
            for (number, parent) in (0..).zip(&parents[..width]) {
                let (directions, len) =
                    MEMBERS[usize::from(round.open(parent.parts.blank, parent.state) % 16)];
                moves[count..count + 4]
                    .copy_from_slice(&directions.map(|direction| (number, direction)));
                count += len;
            }
            descent.generated(count)?;
            for (probe, &(parent, direction)) in probes.iter_mut().zip(&moves[..count]) {
                *probe = patterns.look(&parents[usize::from(parent) % WIDTH].parts, direction);
                probe.prefetch(payload);
            }

            let mut within = 0;
            for (number, (probe, &(parent, _))) in (0..).zip(probes.iter_mut().zip(&moves[..count]))
            {
                let parent = &parents[usize::from(parent) % WIDTH];
                let estimate = patterns
                    .weigh(payload, &parent.parts, probe)
                    .map_err(|error| Halt::Stop(error.into()))?;
                kept[within] = number;
                within += usize::from(estimate < i16::from(parent.left));
            }
            for &number in &kept[..within] {
                let (parent, direction) = moves[usize::from(number)];
                let top = stack.len();
                stack.push(parents[usize::from(parent) % WIDTH]);
                let child = &mut stack[top];
                child.parts.play(&probes[usize::from(number)]);
                child.state = round
                    .pruning
                    .after(child.state, Direction::ALL[usize::from(direction % 4)]);
                child.left -= 1;
                child.path[usize::from(child.left / 4)] |= direction << (child.left % 4 * 2);
            }
        }
    }
}
