//! A* graph search. With an estimate of zero it is breadth-first search, since ties go to the node
//! that has waited longest.

use tilebase::{Board, Move, Solution};

use super::ring::{Ring, Waiting};
use crate::budget::Stop;
use crate::exits::Exits;
use crate::textbook::key::Key;
use crate::textbook::nodes::{NONE, Nodes};
use crate::textbook::run::Counters;
use crate::{Estimate, Slide};

pub fn search<K: Key, E: Estimate + ?Sized>(
    run: &mut Counters<'_>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> Result<Solution, Stop> {
    let (goal, shape, exits) = (K::new(goal), start.shape(), Exits::new(start.shape()));
    let mut nodes = Nodes::new(
        Waiting::new(K::new(start), start.blank() as u8, 0, None),
        run.max_nodes,
    );
    let mut frontier = Ring::new(&mut nodes, estimate.of(start)?);
    let mut waiting: u64 = 1;
    loop {
        let (node, h) = frontier.pop(&nodes);
        waiting -= 1;
        run.bound = frontier.f;
        if node.key == goal {
            return Ok(path_to(node, &nodes, &exits));
        }
        run.expanded += 1;
        nodes.make_room()?;
        for direction in exits.onward(node.blank, node.arrival) {
            run.generate()?;
            let from = exits.neighbour(node.blank, direction);
            let (key, g) = (node.key.slid(from, node.blank), node.g + 1);
            let (known, slot) = nodes.find(&key);
            match known {
                NONE => waiting += 1,
                _ if nodes[known].g <= g => continue,
                _ => nodes[known].supersede(),
            }
            let id = nodes.insert(slot, Waiting::new(key, from, g, Some(direction)));
            let cells = node.key.unpacked();
            let slide = Slide {
                cells: cells.as_ref(),
                shape,
                tile: node.key.tile(from),
                from,
                to: node.blank,
            };
            frontier.push(&mut nodes, id, g.into(), estimate.after(slide, h)?);
        }
        run.max_frontier = run.max_frontier.max(waiting);
    }
}

/// Nodes hold no parent: undoing a node's last move gives the parent's board, which finds it.
fn path_to<K: Key>(mut node: Waiting<K>, nodes: &Nodes<Waiting<K>>, exits: &Exits) -> Solution {
    let mut moves = Vec::with_capacity(node.g.into());
    while let Some(direction) = node.arrival {
        moves.push(Move::from(direction));
        let from = exits.neighbour(node.blank, direction.opposite());
        node = nodes[nodes.find(&node.key.slid(from, node.blank)).0];
    }
    moves.reverse();
    moves.into()
}
