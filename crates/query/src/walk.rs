//! Walking downhill through a table: best moves, one solution, all solutions and their number.
//!
//! A walk updates the rank and never rebuilds the board. Each step must lower the distance by one,
//! so even in a table that lies it ends, and what it returns reaches the goal.

use std::hint::select_unpredictable;

use crate::index::{Jump, Node, Rotation};
use crate::symmetry::Symmetry;
use crate::table::Inner;
use crate::{Direction, Error, Metric, Move, MoveSet, Solution, Table};

/// One tile's move from one blank cell. Off the edge it leads back to where it starts.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    jump: Jump,
    to: u8,
}

impl Step {
    #[inline]
    fn apply(&self, node: Node) -> Node {
        Node {
            rank: self.jump.apply(node.rank),
            blank: self.to,
        }
    }
}

/// The steps from each canonical blank cell, in the order of the user's directions.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    from: [[Step; 4]; 16],
    goal: Node,
}

impl Steps {
    pub fn new(symmetry: &Symmetry) -> Steps {
        let class = symmetry.class();
        let shape = class.shape();
        let jump =
            |upper: usize, rotation| Jump::new(shape.cells() - 1 - upper, shape.cols(), rotation);
        let step = |from: usize, direction: Direction| {
            let direction = symmetry.direction(direction);
            let to = shape.neighbour(from, direction).unwrap_or(from);
            let jump = match direction {
                Direction::Down if to != from => jump(from, Rotation::LastToFront),
                Direction::Up if to != from => jump(to, Rotation::FirstToBack),
                _ => Jump::default(),
            };
            Step { jump, to: to as u8 }
        };
        Steps {
            from: std::array::from_fn(|from| Direction::ALL.map(|direction| step(from, direction))),
            goal: Node {
                rank: 0,
                blank: class.blank() as u8,
            },
        }
    }
}

impl Inner {
    /// Calls `visit` with each move that leads nearer, in order, and with where it leads. It is an
    /// error if there is none and `node` is not the goal.
    fn downhill(
        &self,
        node: Node,
        distance: u32,
        mut visit: impl FnMut(Move, Node),
    ) -> Result<(), Error> {
        let Some(nearer) = distance.checked_sub(1) else {
            return self.arrive(node);
        };
        let longest = if self.file.header().metric == Metric::Single {
            1
        } else {
            15
        };
        let mut found = false;
        for direction in Direction::ALL {
            let mut next = node;
            for step in (1..=longest).filter_map(|tiles| Move::new(direction, tiles)) {
                let one = &self.steps.from[usize::from(next.blank)][direction as usize];
                if one.to == next.blank {
                    break;
                }
                next = one.apply(next);
                if self.distance(next)? == nearer {
                    found = true;
                    visit(step, next);
                }
            }
        }
        if found { Ok(()) } else { Err(self.dead_end()) }
    }

    fn arrive(&self, node: Node) -> Result<(), Error> {
        if node == self.steps.goal {
            Ok(())
        } else {
            Err(self.dead_end())
        }
    }

    #[cold]
    fn dead_end(&self) -> Error {
        self.file.damaged("its distances do not lead to the goal")
    }

    pub fn best_moves(&self, node: Node, distance: u32) -> Result<MoveSet, Error> {
        let mut moves = MoveSet::default();
        self.downhill(node, distance, |step, _| moves.insert(step))?;
        Ok(moves)
    }

    pub fn solve(&self, mut node: Node, distance: u32) -> Result<Solution, Error> {
        let mut moves = vec![Move::from(Direction::Down); distance as usize];
        if self.file.header().metric == Metric::Single {
            node = self.descend(node, &mut moves)?;
        } else {
            for (slot, distance) in moves.iter_mut().zip((1..=distance).rev()) {
                let mut first = None;
                self.downhill(node, distance, |step, next| {
                    first = first.or(Some((step, next)))
                })?;
                (*slot, node) = first.ok_or_else(|| self.dead_end())?;
            }
        }
        self.arrive(node)?;
        Ok(moves.into())
    }

    /// Fills `moves` in the single metric. Which way leads on cannot be predicted, so it reads all
    /// four neighbours at once and selects without a branch.
    fn descend(&self, mut node: Node, moves: &mut [Move]) -> Result<Node, Error> {
        let entries = self.entries();
        let is_checked = self.file.is_checked();
        for (nearer, slot) in (0..moves.len() as u32).rev().zip(moves) {
            let mut best = (node, 4);
            for (direction, step) in self.steps.from[usize::from(node.blank % 16)]
                .iter()
                .enumerate()
                .rev()
            {
                let next = step.apply(node);
                let index = self.locator.index.of(next);
                if !is_checked {
                    self.check(index)?;
                }
                let leads_on = (entries.get(index) == nearer / 2) & (step.to != node.blank);
                best = select_unpredictable(leads_on, (next, direction), best);
            }
            node = best.0;
            *slot = Move::from(*Direction::ALL.get(best.1).ok_or_else(|| self.dead_end())?);
        }
        Ok(node)
    }

    pub fn count_solutions(&self, node: Node, distance: u32) -> Result<u64, Error> {
        // The boards that optimal solutions reach after so many moves, and in how many ways.
        let mut layer = vec![(node, 1u64)];
        for distance in (1..=distance).rev() {
            let mut next = Vec::new();
            for &(node, ways) in &layer {
                self.downhill(node, distance, |_, node| next.push((node, ways)))?;
            }
            next.sort_unstable();
            next.dedup_by(|later, kept| {
                let same = later.0 == kept.0;
                if same {
                    kept.1 = kept.1.saturating_add(later.1);
                }
                same
            });
            layer = next;
        }
        layer.iter().try_for_each(|&(node, _)| self.arrive(node))?;
        Ok(layer.iter().map(|&(_, ways)| ways).sum())
    }
}

/// The optimal solutions of a board, from [`Table::solutions`]. It ends after an error.
#[derive(Debug)]
pub struct Solutions {
    table: Table,
    path: Vec<Move>,
    /// Boards still to be walked from, the next one last: each with its distance and the move that
    /// led to it.
    pending: Vec<(Node, u32, Option<Move>)>,
    length: u32,
}

impl Solutions {
    pub(crate) fn new(table: Table, start: Option<(Node, u32)>) -> Solutions {
        Solutions {
            table,
            path: Vec::new(),
            pending: start
                .map(|(node, distance)| (node, distance, None))
                .into_iter()
                .collect(),
            length: start.map_or(0, |(_, distance)| distance),
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (node, distance, step) = self.pending.pop()?;
            if let Some(step) = step {
                self.path.truncate((self.length - distance - 1) as usize);
                self.path.push(step);
            }
            let older = self.pending.len();
            let push = |step, next| self.pending.push((next, distance - 1, Some(step)));
            if let Err(error) = self.table.0.downhill(node, distance, push) {
                self.pending.clear();
                return Some(Err(error));
            }
            if distance == 0 {
                return Some(Ok(self.path.clone().into()));
            }
            self.pending[older..].reverse();
        }
    }
}
