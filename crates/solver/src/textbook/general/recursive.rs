//! Recursive best-first search (Korf, 1993), as Russell and Norvig give it.
//!
//! It keeps its path and the successors of each node on it. It goes down to the best successor until
//! that is worse than the best alternative above; then it forgets the subtree, and keeps only the
//! lowest f in it. The recursion is on the heap, since a user's heuristic can lead to any depth.

use tilebase::{Direction, Move, Position, Solution};

use super::{Expander, Ways, deepen};
use crate::budget::Stop;
use crate::{Node, Slide};

#[derive(Clone, Copy)]
struct Successor {
    arrival: Option<Direction>,
    h: f64,
    /// At least that of its parent, and raised whenever its subtree is forgotten.
    f: f64,
    was_expanded: bool,
}

impl Successor {
    /// The filling of a frame with fewer than four.
    const NONE: Successor = Successor {
        arrival: None,
        h: 0.0,
        f: f64::INFINITY,
        was_expanded: false,
    };
}

/// A node on the path.
struct Frame {
    number: u64,
    successors: [Successor; 4],
    /// The successor that the path goes through.
    taken: usize,
    /// The f of the best alternative above.
    limit: f64,
}

impl Frame {
    /// Takes the first successor of the lowest f, and gives it with the limit below it.
    fn take_best(&mut self) -> (Successor, f64) {
        let mut places = [0, 1, 2, 3];
        places.sort_by(|&a, &b| self.successors[a].f.total_cmp(&self.successors[b].f));
        self.taken = places[0];
        let alternative = self.successors[places[1]].f;
        (self.successors[self.taken], self.limit.min(alternative))
    }

    fn direction(&self) -> Option<Direction> {
        self.successors[self.taken].arrival
    }
}

pub fn search(engine: &mut Expander<'_, '_, '_, '_>) -> Result<Solution, Stop> {
    let (ways, mut position) = (Ways::new(engine.search), Position::new(engine.start));
    let h = engine.guide.of(engine.start)?;
    let mut node = Successor {
        h,
        f: h,
        ..Successor::NONE
    };
    let (mut path, mut limit) = (Vec::<Frame>::new(), f64::INFINITY);
    engine.watch.reached(|| shown(&position, node, 0, None));
    loop {
        let (g, parent) = (path.len() as u32, path.last().map(|frame| frame.number));
        engine.run.bound = engine.run.bound.max(node.f.ceil() as u32);
        engine.run.max_frontier = engine.run.max_frontier.max(u64::from(g) + 1);
        if position == engine.search.goal {
            engine.watch.arrived(|| shown(&position, node, g, parent));
            let directions = path.iter().filter_map(Frame::direction);
            return Ok(directions.map(Move::from).collect());
        }
        // A tree shows each expansion as a node of its own.
        if node.was_expanded {
            engine.watch.reached(|| shown(&position, node, g, parent));
        }
        engine.run.expanded += 1;
        let number = engine.run.expanded;
        engine.watch.expanding(|| {
            let mut expanded = shown(&position, node, g, parent);
            expanded.number = Some(number);
            expanded
        })?;
        let (blank, mut successors) = (position.blank() as u8, [Successor::NONE; 4]);
        for (successor, direction) in successors.iter_mut().zip(ways.onward(blank, node.arrival)) {
            engine.run.generate()?;
            let slide = Slide::new(&position, ways.exits.neighbour(blank, direction));
            let h = engine.guide.after(slide, node.h)?;
            let (arrival, f) = (Some(direction), engine.f(g + 1, h).max(node.f));
            *successor = Successor {
                arrival,
                h,
                f,
                ..Successor::NONE
            };
            engine.watch.reached(|| {
                let mut next = position.clone();
                next.play(direction);
                shown(&next, *successor, g + 1, Some(number))
            });
        }
        let frame = Frame {
            number,
            successors,
            taken: 0,
            limit,
        };
        deepen(&mut path, frame)?;
        (node, limit) = back_up(&mut path, &mut position);
        position.play(node.arrival.expect("every board has a way onward"));
    }
}

/// Leaves each node whose best successor is over its limit, and gives the next to expand with its limit.
fn back_up(path: &mut Vec<Frame>, position: &mut Position) -> (Successor, f64) {
    loop {
        let frame = path.last_mut().expect("the start has no limit");
        let (best, limit) = frame.take_best();
        if best.f <= frame.limit {
            return (best, limit);
        }
        path.pop();
        let parent = path.last_mut().expect("the start has no limit");
        let forgotten = &mut parent.successors[parent.taken];
        (forgotten.f, forgotten.was_expanded) = (best.f, true);
        position.undo(parent.direction().expect("the path went this way"));
    }
}

fn shown(position: &Position, successor: Successor, g: u32, parent: Option<u64>) -> Node {
    let mut node = Node::root(position.board());
    (node.g, node.h, node.f) = (g, successor.h, successor.f);
    (node.parent, node.step) = (parent, successor.arrival);
    node
}
