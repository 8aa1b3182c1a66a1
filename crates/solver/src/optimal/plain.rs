//! The search with any admissible [`Estimate`]: depth first, in place, a board at a time.

use tilebase::{Board, Direction, Move, Position};

use super::descent::{DepthFirst, Flow, Halt, Subtree};
use super::pruning::State;
use crate::budget::Stop;
use crate::exits::directions;
use crate::{Error, Estimate, Slide};

pub struct Plain<'a, E: ?Sized> {
    estimate: &'a E,
    goal: &'a Board,
    position: Position,
    h: u32,
}

impl<E: ?Sized> Clone for Plain<'_, E> {
    fn clone(&self) -> Self {
        let position = self.position.clone();
        Plain { position, ..*self }
    }
}

impl<'a, E: Estimate + ?Sized> Plain<'a, E> {
    pub fn new(estimate: &'a E, goal: &'a Board, board: &Board) -> Result<Self, Error> {
        Ok(Plain {
            estimate,
            goal,
            position: Position::new(board),
            h: estimate.of(board)?,
        })
    }

    /// The estimate after the blank has gone to the cell `from`, given that it is `h` now.
    #[inline(always)]
    fn look(&self, from: u8, h: u32) -> Result<u32, Stop> {
        Ok((self.estimate).after(Slide::new(&self.position, from), h)?)
    }

    /// The move made with `n` to go is at `path[n - 1]`.
    fn visit(
        &mut self,
        descent: &mut DepthFirst<'_>,
        path: &mut [Direction],
        left: u32,
        h: u32,
        state: State,
    ) -> Flow {
        if left == 0 {
            // An estimate may be zero elsewhere too.
            return match self.position == *self.goal {
                true => descent.solved(path.iter().rev().copied()),
                false => Ok(()),
            };
        }
        let (round, blank) = (descent.round, self.position.blank() as u8);
        for direction in directions(round.open(blank, state)) {
            descent.generated(1)?;
            let from = round.exits.neighbour(blank, direction);
            let h = self.look(from, h).map_err(Halt::Stop)?;
            if h < left {
                path[left as usize - 1] = direction;
                self.position.play(direction);
                let state = round.pruning.after(state, direction);
                self.visit(descent, path, left - 1, h, state)?;
                self.position.undo(direction);
            }
        }
        Ok(())
    }
}

impl<E: Estimate + Sync + ?Sized> Subtree for Plain<'_, E> {
    fn blank(&self) -> u8 {
        self.position.blank() as u8
    }

    fn estimate(&self) -> u32 {
        self.h
    }

    fn moved(&self, step: Move) -> Result<Self, Stop> {
        let mut next = self.clone();
        next.position.play(step);
        next.h = self.look(next.blank(), self.h)?;
        Ok(next)
    }

    fn descend(&self, descent: &mut DepthFirst<'_>, left: u32, state: State) -> Flow {
        let mut path = vec![Direction::Down; left as usize];
        self.clone().visit(descent, &mut path, left, self.h, state)
    }
}
