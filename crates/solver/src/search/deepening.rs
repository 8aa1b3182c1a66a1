//! IDA* as Korf gave it in 1985: depth-first searches under a rising bound on f, which prune
//! nothing but the move that undoes the last.

use tilebase::{Board, Direction, Move, Solution};

use super::run::Run;
use crate::budget::Stop;

pub fn search(run: &mut Run<'_, '_>, start: &Board) -> Result<Solution, Stop> {
    let h = run.estimator.of(start)?;
    let mut descent = Descent {
        run,
        cells: [0; 256],
        next_bound: h,
        moves: Vec::new(),
    };
    descent.cells[..start.cells().len()].copy_from_slice(start.cells());
    loop {
        descent.run.bound = std::mem::replace(&mut descent.next_bound, u32::MAX);
        if descent.visit(start.blank() as u8, None, 0, h)? {
            return Ok(descent.moves.into_iter().rev().collect());
        }
    }
}

struct Descent<'r, 'a, 'o> {
    run: &'r mut Run<'a, 'o>,
    cells: [u8; 256],
    /// The lowest f that this iteration has cut off.
    next_bound: u32,
    /// The solution from its end, gathered as the recursion unwinds.
    moves: Vec<Move>,
}

impl Descent<'_, '_, '_> {
    /// Searches below a node that is within the bound, and says whether the goal is there.
    fn visit(
        &mut self,
        blank: u8,
        arrival: Option<Direction>,
        g: u32,
        h: u32,
    ) -> Result<bool, Stop> {
        self.run.max_frontier = self.run.max_frontier.max(u64::from(g) + 1);
        // Every built-in heuristic is zero at the goal and nowhere else.
        if h == 0 {
            return Ok(true);
        }
        self.run.expand(&self.cells, g, h, Some(self.run.bound))?;
        for direction in self.run.directions(blank, arrival) {
            self.run.generate()?;
            let from = self.run.neighbour(blank, direction);
            let h = self.run.estimator.after(&self.cells, h, from, blank)?;
            let f = g + 1 + h;
            if f > self.run.bound {
                self.next_bound = self.next_bound.min(f);
                continue;
            }
            self.cells.swap(blank.into(), from.into());
            if self.visit(from, Some(direction), g + 1, h)? {
                self.moves.push(direction.into());
                return Ok(true);
            }
            self.cells.swap(blank.into(), from.into());
        }
        Ok(false)
    }
}
