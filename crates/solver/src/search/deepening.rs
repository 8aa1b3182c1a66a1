//! IDA* as Korf gave it in 1985: depth-first searches under a rising bound on f, which prune
//! nothing but the move that undoes the last.

use tilebase::{Board, Direction, Move, Position, Solution};

use super::run::Run;
use crate::budget::Stop;
use crate::exits::Exits;
use crate::{Estimate, Guarantee, Slide};

/// An overestimate can lift the bound so high that a path would overflow the stack.
const DEEPEST: u32 = 5000;

/// The run is held by value meanwhile, which spares each node a load, and is given back.
pub fn search<'a, 'o, E: Estimate + ?Sized>(
    run: Run<'a, 'o>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> (Result<Solution, Stop>, Run<'a, 'o>) {
    let mut descent = Descent {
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

struct Descent<'r, 'a, 'o, E: ?Sized> {
    run: Run<'a, 'o>,
    estimate: &'r E,
    goal: &'r Board,
    position: Position,
    exits: Exits,
    /// The lowest f that this iteration has cut off is the bound, plus this, plus one.
    excess: u32,
    /// The solution from its end, gathered as the recursion unwinds.
    moves: Vec<Move>,
}

impl<E: Estimate + ?Sized> Descent<'_, '_, '_, E> {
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
        if u64::from(g) >= self.run.max_frontier {
            self.run.max_frontier = u64::from(g) + 1;
            if g > DEEPEST {
                return Err(Stop::Limit);
            }
        }
        let may_be_goal = h == 0 || self.estimate.guarantee() == Guarantee::Nothing;
        if may_be_goal && self.position == *self.goal {
            return Ok(true);
        }
        (self.run).expand(|| self.position.cells(), g, h, Some(self.run.bound))?;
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
