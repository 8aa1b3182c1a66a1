//! A position of any shape, estimated by Manhattan distance and linear conflicts.

use tilebase::{Board, Direction};

use super::descent::{Descent, Flow, Position};
use super::pruning::State;
use crate::exits::Exits;
use crate::heuristic::Homes;

pub struct Conflicts {
    homes: Homes,
    exits: Exits,
}

impl Conflicts {
    pub fn new(goal: &Board) -> Conflicts {
        Conflicts {
            homes: Homes::new(goal),
            exits: Exits::new(goal.shape()),
        }
    }

    pub fn position(&self, board: &Board) -> ConflictPosition<'_> {
        let mut cells = [0; 256];
        cells[..board.cells().len()].copy_from_slice(board.cells());
        ConflictPosition {
            conflicts: self,
            cells,
            now: Step {
                blank: board.blank() as u8,
                estimate: self.homes.linear_conflict(board.cells()),
            },
        }
    }
}

/// Where the blank is, and the estimate there.
#[derive(Clone, Copy)]
struct Step {
    blank: u8,
    estimate: u32,
}

#[derive(Clone)]
pub struct ConflictPosition<'a> {
    conflicts: &'a Conflicts,
    cells: [u8; 256],
    now: Step,
}

impl ConflictPosition<'_> {
    #[inline]
    fn look(&self, direction: Direction) -> Step {
        let Step { blank, estimate } = self.now;
        let from = self.conflicts.exits.neighbour(blank, direction);
        Step {
            blank: from,
            estimate: self.conflicts.homes.linear_conflict_after(
                &self.cells,
                estimate,
                from.into(),
                blank.into(),
            ),
        }
    }

    /// Takes a step, and returns the step back.
    #[inline]
    fn play(&mut self, step: Step) -> Step {
        self.cells.swap(self.now.blank.into(), step.blank.into());
        std::mem::replace(&mut self.now, step)
    }

    /// Depth first, in place. The move made with `n` to go is at `path[n - 1]`.
    fn visit(
        &mut self,
        descent: &mut Descent<'_>,
        path: &mut [Direction],
        left: u32,
        state: State,
    ) -> Flow {
        if left == 0 {
            return descent.solved(path.iter().rev().copied());
        }
        let mut open = descent.round.open(self.now.blank, state);
        while open != 0 {
            let direction = Direction::ALL[open.trailing_zeros() as usize % 4];
            open &= open - 1;
            descent.generated(1)?;
            let step = self.look(direction);
            if step.estimate < left {
                path[left as usize - 1] = direction;
                let back = self.play(step);
                self.visit(
                    descent,
                    path,
                    left - 1,
                    descent.round.pruning.after(state, direction),
                )?;
                self.play(back);
            }
        }
        Ok(())
    }
}

impl Position for ConflictPosition<'_> {
    fn blank(&self) -> u8 {
        self.now.blank
    }

    fn estimate(&self) -> u32 {
        self.now.estimate
    }

    fn moved(&self, direction: Direction) -> Result<Self, tilebase::Error> {
        let mut next = self.clone();
        next.play(self.look(direction));
        Ok(next)
    }

    fn descend(&self, descent: &mut Descent<'_>, left: u32, state: State) -> Flow {
        self.clone().visit(
            descent,
            &mut vec![Direction::Down; left as usize],
            left,
            state,
        )
    }
}
