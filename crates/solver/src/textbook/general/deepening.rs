//! IDA* and iterative deepening: depth-first searches under a rising bound, which prune nothing but
//! the move that undoes the last.
//!
//! The path is kept on the heap, since a user's heuristic can lead to any depth.

use tilebase::{Direction, Move, Position, Solution};

use super::{Expander, Onward, Ways, deepen};
use crate::budget::Stop;
use crate::{Algorithm, Node, Slide};

/// A node on the path, whose successors are being generated.
struct Frame {
    h: f64,
    number: u64,
    arrival: Option<Direction>,
    onward: Onward,
}

pub fn search(engine: &mut Expander<'_, '_, '_, '_>) -> Result<Solution, Stop> {
    let h = engine.guide.of(engine.start)?;
    let mut descent = Iteration {
        ways: Ways::new(engine.search),
        position: Position::new(engine.start),
        path: Vec::new(),
        bound: h,
        next_bound: f64::MAX,
    };
    loop {
        engine.run.bound = descent.bound.ceil() as u32;
        engine.watch.restart();
        if let Some(solution) = descent.iterate(engine, h)? {
            return Ok(solution);
        }
        descent.bound = std::mem::replace(&mut descent.next_bound, f64::MAX);
    }
}

struct Iteration {
    ways: Ways,
    position: Position,
    path: Vec<Frame>,
    bound: f64,
    /// The lowest f that this iteration has cut off.
    next_bound: f64,
}

impl Iteration {
    fn iterate(
        &mut self,
        engine: &mut Expander<'_, '_, '_, '_>,
        start_h: f64,
    ) -> Result<Option<Solution>, Stop> {
        let (mut arrival, mut h) = (None, start_h);
        loop {
            if self.visit(engine, arrival, h)? {
                let arrivals = self.path.iter().map(|frame| frame.arrival).chain([arrival]);
                return Ok(Some(arrivals.flatten().map(Move::from).collect()));
            }
            let (direction, before) = loop {
                let Some(frame) = self.path.last_mut() else {
                    return Ok(None);
                };
                if let Some(direction) = frame.onward.next() {
                    break (direction, frame.h);
                }
                let arrival = frame.arrival;
                self.path.pop();
                self.leave(arrival);
            };
            engine.run.generate()?;
            let from = (self.ways.exits).neighbour(self.position.blank() as u8, direction);
            h = (engine.guide).after(Slide::new(&self.position, from), before)?;
            self.position.play(direction);
            arrival = Some(direction);
        }
    }

    /// Deals with the node just generated, and says whether it is the goal. Otherwise it either
    /// joins the path or is left at once.
    #[inline(always)]
    fn visit(
        &mut self,
        engine: &mut Expander<'_, '_, '_, '_>,
        arrival: Option<Direction>,
        h: f64,
    ) -> Result<bool, Stop> {
        let g = self.path.len() as u32;
        let f = f64::from(g) + h;
        let shown = |number| {
            let mut node = Node::root(self.position.board());
            (node.g, node.h, node.f) = (g, h, f);
            (node.number, node.bound) = (number, Some(self.bound));
            (node.parent, node.step) = (self.path.last().map(|frame| frame.number), arrival);
            node
        };
        engine.watch.reached(|| shown(None));
        if f > self.bound {
            self.next_bound = self.next_bound.min(f);
            self.leave(arrival);
            return Ok(false);
        }
        engine.run.max_frontier = engine.run.max_frontier.max(u64::from(g) + 1);
        let goal = &engine.search.goal;
        if self.position.blank() == goal.blank() && self.position == *goal {
            engine.watch.arrived(|| shown(None));
            return Ok(true);
        } else if engine.search.algorithm == Algorithm::Iddfs && f == self.bound {
            self.next_bound = f + 1.0;
            self.leave(arrival);
            return Ok(false);
        }
        engine.run.expanded += 1;
        let number = engine.run.expanded;
        engine.watch.expanding(|| shown(Some(number)))?;
        let frame = Frame {
            h,
            number,
            arrival,
            onward: self.ways.onward(self.position.blank() as u8, arrival),
        };
        deepen(&mut self.path, frame)?;
        Ok(false)
    }

    #[inline]
    fn leave(&mut self, arrival: Option<Direction>) {
        if let Some(direction) = arrival {
            self.position.undo(direction);
        }
    }
}
