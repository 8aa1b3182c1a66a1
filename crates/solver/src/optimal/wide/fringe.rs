//! The distance alone, by fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005).
//!
//! A board that has a move which the bound rules out is kept, and the next iteration starts from
//! those boards, the deepest first. So no iteration repeats the one before, and the last one soon
//! meets a solution, though not the alphabetically first. Skipping the boards that have been seen
//! relies on that order, so it is left out.

use super::{MOVES, Stack, WIDTH, Wide, WideNode};
use crate::Error;
use crate::budget::Stop;
use crate::optimal::descent::{Memory, NODES_BETWEEN_POLLS, Round};
use crate::optimal::pruning::State;

/// A board that needs more memory than this is left to IDA*, which can also share it among threads.
const MOST_BYTES: usize = 24 << 20;
/// Few lanes mean large databases, and few boards to keep. With the small databases of 4x4, keeping
/// the boards costs more than it saves.
const LANES: usize = 4;
/// A distance needs no path, so a board has room for as little of it as can be.
const PATH: usize = 1;
/// A board that is further than this is left to IDA*.
const DEEPEST: u32 = 128;

/// No solution is shorter than `length`.
pub struct Proved {
    pub length: u32,
    pub is_distance: bool,
}

impl Wide<'_> {
    /// Tries the lengths from the bound of `round`, which is the estimate, and under `below`. With
    /// too many lanes it tries none.
    pub fn fringe(&self, round: &Round<'_>, below: u32) -> Result<Proved, Error> {
        if self.patterns.lanes() > LANES {
            return Ok(Proved {
                length: round.bound,
                is_distance: false,
            });
        }
        let mut stack = Stack::<LANES, PATH>::new(self, round, round.bound, State::START);
        stack.fringe(round, below.min(DEEPEST))
    }
}

impl Stack<'_, LANES, PATH> {
    const MOST_NODES: usize = MOST_BYTES / size_of::<WideNode<LANES, PATH>>();

    fn fringe(&mut self, round: &Round<'_>, below: u32) -> Result<Proved, Error> {
        // Growing would copy every board. Pages that are never touched cost nothing.
        _ = self.nodes.try_reserve_exact(Self::MOST_NODES + MOVES);
        // By the moves that they will have left.
        let mut waiting = vec![Vec::new(); DEEPEST as usize + 2];
        let (mut length, mut memory) = (round.bound, Memory::default());
        while length < below {
            round.budget.trying(length);
            let outcome = self.iterate(round, &mut memory, &mut waiting);
            let is_distance = outcome.map_err(|stop| stop.into_error(length))?;
            if is_distance || !self.open.is_empty() {
                return Ok(Proved {
                    length,
                    is_distance,
                });
            }
            length += 2;
            for places in waiting.iter_mut().rev() {
                self.open.append(places);
            }
        }
        Ok(Proved {
            length,
            is_distance: false,
        })
    }

    /// Says whether it has met the goal. Boards are still open if the memory ran out.
    fn iterate(
        &mut self,
        round: &Round<'_>,
        memory: &mut Memory,
        waiting: &mut [Vec<u32>],
    ) -> Result<bool, Stop> {
        let (mut parents, mut generated) = ([0; WIDTH], 0);
        round.budget.poll()?;
        let is_solved = loop {
            if let Some(place) = self.pop_arrived() {
                match self.is_goal(place) {
                    true => break true,
                    false => continue,
                }
            } else if self.open.is_empty() || self.nodes.len() >= Self::MOST_NODES {
                break false;
            }
            let parents = self.pop_parents(&mut parents);
            let count = self.list_steps(&mut memory.seen, parents);
            self.expand(round, memory, count)?;
            for &place in parents {
                let node = &mut self.nodes[place as usize];
                node.slack.widen();
                node.left += 2;
                match node.untried {
                    0 => &mut self.free,
                    _ => &mut waiting[usize::from(node.left)],
                }
                .push(place);
            }
            generated += count as u64;
            if generated >= NODES_BETWEEN_POLLS {
                round.settle(std::mem::take(&mut generated));
                round.budget.poll()?;
            }
        };
        round.settle(generated);
        Ok(is_solved)
    }
}
