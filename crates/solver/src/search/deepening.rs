//! IDA* as Korf gave it in 1985: depth-first searches under a rising bound on f, which prune
//! nothing but the move that undoes the last.

use tilebase::{Board, Direction, Move, Position, Solution};

use super::run::Run;
use crate::budget::Stop;
use crate::exits::Exits;
use crate::{Estimate, Guarantee, Slide};

/// An overestimate can lift the bound so high that a path would overflow the stack.
const DEEPEST: u32 = 5000;

pub fn search<E: Estimate + ?Sized>(
    run: &mut Run<'_, '_>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> Result<Solution, Stop> {
    let h = estimate.of(start)?;
    let mut descent = Descent {
        run,
        estimate,
        goal,
        position: Position::new(start),
        exits: Exits::new(start.shape()),
        next_bound: h,
        moves: Vec::new(),
    };
    loop {
        descent.run.bound = std::mem::replace(&mut descent.next_bound, u32::MAX);
        if descent.visit(None, 0, h)? {
            return Ok(descent.moves.into_iter().rev().collect());
        }
    }
}

struct Descent<'r, 'a, 'o, E: ?Sized> {
    run: &'r mut Run<'a, 'o>,
    estimate: &'r E,
    goal: &'r Board,
    position: Position,
    exits: Exits,
    /// The lowest f that this iteration has cut off.
    next_bound: u32,
    /// The solution from its end, gathered as the recursion unwinds.
    moves: Vec<Move>,
}

impl<E: Estimate + ?Sized> Descent<'_, '_, '_, E> {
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
        let blank = self.position.blank() as u8;
        for direction in self.exits.onward(blank, arrival) {
            self.run.generate()?;
            let from = self.exits.neighbour(blank, direction);
            let h = (self.estimate).after(Slide::new(&self.position, from.into()), h)?;
            let f = h.saturating_add(g + 1);
            if f > self.run.bound {
                self.next_bound = self.next_bound.min(f);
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
