//! A position of any shape, estimated by Manhattan distance and linear conflicts.

use tilebase::{Board, Direction};

use super::descent::Position;
use crate::heuristic::Homes;

pub struct Conflicts {
    homes: Homes,
    /// What each direction adds to the blank's cell, wrapping.
    offsets: [u8; 4],
}

impl Conflicts {
    pub fn new(goal: &Board) -> Conflicts {
        let cols = goal.shape().cols() as u8;
        Conflicts {
            homes: Homes::new(goal),
            offsets: [cols, 1u8.wrapping_neg(), 1, cols.wrapping_neg()],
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

#[derive(Clone, Copy, Default)]
pub struct Step {
    blank: u8,
    estimate: u32,
}

#[derive(Clone)]
pub struct ConflictPosition<'a> {
    conflicts: &'a Conflicts,
    cells: [u8; 256],
    now: Step,
}

impl Position for ConflictPosition<'_> {
    type Child = Step;

    #[inline]
    fn blank(&self) -> u8 {
        self.now.blank
    }

    fn estimate(&self) -> u32 {
        self.now.estimate
    }

    fn is_goal(&self) -> bool {
        self.now.estimate == 0
    }

    #[inline]
    fn look(&self, direction: Direction) -> Step {
        let Step { blank, estimate } = self.now;
        let from = blank.wrapping_add(self.conflicts.offsets[direction as usize]);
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

    #[inline]
    fn weigh(&self, child: &mut Step) -> Result<u32, tilebase::Error> {
        Ok(child.estimate)
    }

    #[inline]
    fn play(&mut self, child: &mut Step) {
        self.cells.swap(self.now.blank.into(), child.blank.into());
        std::mem::swap(&mut self.now, child);
    }
}
