//! IDA* as Korf gave it in 1985: depth-first searches under a rising bound on f, which prune
//! nothing but the move that undoes the last.

use tilebase::{Board, Direction, Move, Position, Solution};

use crate::budget::Stop;
use crate::exits::Exits;
use crate::textbook::run::Counters;
use crate::{Estimate, Slide};

/// The run is held by value meanwhile, which spares each node a load, and is given back.
pub fn search<'a, E: Estimate + ?Sized>(
    run: Counters<'a>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> (Result<Solution, Stop>, Counters<'a>) {
    let mut descent = QuickIteration {
        run,
        estimate,
        goal,
        position: Position::new(start),
        exits: Exits::new(start.shape()),
        excess: u32::MAX,
        moves: Vec::new(),
    };
    (descent.deepen(start), descent.run)
}

struct QuickIteration<'r, 'a, E: ?Sized> {
    run: Counters<'a>,
    estimate: &'r E,
    goal: &'r Board,
    position: Position,
    exits: Exits,
    /// The lowest f that this iteration has cut off is the bound, plus this, plus one.
    excess: u32,
    /// The solution from its end, gathered as the recursion unwinds.
    moves: Vec<Move>,
}

impl<E: Estimate + ?Sized> QuickIteration<'_, '_, E> {
    fn deepen(&mut self, start: &Board) -> Result<Solution, Stop> {
        let h = self.estimate.of(start)?;
        self.run.bound = h;
        while !self.visit(None, 0, h)? {
            let excess = std::mem::replace(&mut self.excess, u32::MAX);
            self.run.bound = self.run.bound.saturating_add(excess).saturating_add(1);
        }
        Ok(self.moves.iter().rev().copied().collect())
    }

    /// Searches below a node that is within the bound, and says whether the goal is there.
    fn visit(&mut self, arrival: Option<Direction>, g: u32, h: u32) -> Result<bool, Stop> {
        self.run.max_frontier = self.run.max_frontier.max(u64::from(g) + 1);
        if h == 0 && self.position == *self.goal {
            return Ok(true);
        }
        self.run.expanded += 1;
        let (blank, left) = (self.position.blank() as u8, self.run.bound - g);
        for direction in self.exits.onward(blank, arrival) {
            self.run.generate()?;
            let from = self.exits.neighbour(blank, direction);
            let h = (self.estimate).after(Slide::new(&self.position, from), h)?;
            if let Some(excess) = h.checked_sub(left) {
                self.excess = self.excess.min(excess);
                continue;
            }
            self.position.play(direction);
            if self.visit(Some(direction), g + 1, h)? {
                self.moves.push(direction.into());
                return Ok(true);
            }
            self.position.undo(direction);
        }
        Ok(false)
    }
}
