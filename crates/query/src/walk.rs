//! Walking downhill through a table: best moves, one solution, all solutions and their number.
//!
//! A walk updates the rank and never rebuilds the board. Each step must lower the distance by one,
//! so even in a table that lies it ends, and what it returns reaches the goal.

use std::sync::Arc;

use crate::descent::Descent;
use crate::index::Node;
use crate::lookup::Lookup;
use crate::{Direction, Error, Metric, Move, MoveSet, Solution};

impl Lookup {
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

    pub fn arrive(&self, node: Node) -> Result<(), Error> {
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
        if let Some(descent) = Descent::of(self) {
            let moves = descent.solve(self.file.payload(), node, distance);
            return moves.map(Solution::from).ok_or_else(|| self.dead_end());
        }
        if self.file.header().metric == Metric::Single {
            return self.descend(node, distance).map(Solution::from);
        }
        let mut moves = Vec::with_capacity(distance as usize);
        for distance in (0..=distance).rev() {
            let mut first = None;
            self.downhill(node, distance, |step, next| {
                first = first.or(Some((step, next)))
            })?;
            moves.extend(first.map(|(step, _)| step));
            node = first.map_or(node, |(_, next)| next);
        }
        Ok(moves.into())
    }

    /// The solution in the single metric, a row at a time: steps along the row keep the rank, so only
    /// the entries beyond its exits are read.
    fn descend(&self, mut node: Node, distance: u32) -> Result<Vec<Move>, Error> {
        let (entries, is_checked) = (self.entries(), self.file.is_checked());
        // Each exit writes all its three slots, so two spare ones follow.
        let mut moves = vec![Move::from(Direction::Down); distance as usize + 2];
        let mut left = distance;
        'rows: loop {
            let row = &self.steps.rows[usize::from(node.blank % 16)];
            let made = (distance - left) as usize;
            for exit in row.exits() {
                let next = exit.step.apply(node);
                let index = self.locator.index.of(next);
                if !is_checked {
                    self.check(index)?;
                }
                // The blank's cell makes the low bit right. Too long an exit wraps, and cannot match.
                let then = left.wrapping_sub(exit.len.into());
                if entries.get(index) == then / 2 {
                    moves[made..made + 3].copy_from_slice(&exit.moves);
                    (node, left) = (next, then);
                    continue 'rows;
                }
            }
            // Only the goal's own row needs no exit.
            let last = row
                .to_goal
                .filter(|&(_, len)| node.rank == 0 && left == len);
            moves.truncate(distance as usize);
            moves[made..].fill(last.ok_or_else(|| self.dead_end())?.0);
            return Ok(moves);
        }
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

/// The optimal solutions of a board, from [`Table::solutions`](crate::Table::solutions). It ends after an error.
#[derive(Debug)]
pub struct Solutions {
    table: Arc<Lookup>,
    path: Vec<Move>,
    /// Boards still to be walked from, the next one last: each with its distance and the move that
    /// led to it.
    pending: Vec<(Node, u32, Option<Move>)>,
    length: u32,
}

impl Solutions {
    pub(crate) fn new(table: Arc<Lookup>, start: Option<(Node, u32)>) -> Solutions {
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
            if let Err(error) = self.table.downhill(node, distance, push) {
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
