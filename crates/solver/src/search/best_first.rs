//! A* graph search. With an estimate of zero it is breadth-first search, since ties go to the node
//! that has waited longest.

use tilebase::{Board, Move, Solution};

use super::frontier::Frontier;
use super::nodes::{Key, Node, Nodes, Seen};
use super::run::Run;
use crate::budget::Stop;

pub fn search<K: Key>(
    run: &mut Run<'_, '_>,
    start: &Board,
    goal: &Board,
) -> Result<Solution, Stop> {
    let (goal, h) = (K::new(goal), run.estimator.of(start)?);
    let mut nodes = Nodes::new(
        Node::new(K::new(start), start.blank() as u8, 0, None),
        run.max_nodes,
    );
    let mut frontier = Frontier::new(h);
    frontier.push(&mut nodes, Nodes::<K>::START, h, h);
    let mut waiting: u64 = 1;
    loop {
        let (node, h) = frontier.pop(&nodes);
        let g = u32::from(node.g);
        // Saturating, because a table with wrong entries could reopen a node.
        waiting = waiting.saturating_sub(1);
        run.bound = g + h;
        if node.key == goal {
            return Ok(path_to(node, &nodes, run));
        }
        run.expand(&node.key, g, h, None)?;
        nodes.make_room()?;
        for direction in run.directions(node.blank, node.arrival) {
            run.generate()?;
            let from = run.neighbour(node.blank, direction);
            let key = node.key.slid(from, node.blank);
            let id = match nodes.offer(Node::new(key, from, node.g + 1, Some(direction))) {
                Seen::Never(id) => {
                    waiting += 1;
                    id
                }
                // The estimate is consistent, so the longer path's node is still in the frontier.
                Seen::Further(id) => id,
                Seen::AsNear => continue,
            };
            let h = run.estimator.after(&node.key, h, from, node.blank)?;
            frontier.push(&mut nodes, id, g + 1 + h, h);
        }
        run.max_frontier = run.max_frontier.max(waiting);
    }
}

/// Nodes hold no parent: undoing a node's last move gives the parent's board, which finds it.
fn path_to<K: Key>(mut node: Node<K>, nodes: &Nodes<K>, run: &Run<'_, '_>) -> Solution {
    let mut moves = Vec::with_capacity(node.g.into());
    while let Some(direction) = node.arrival {
        moves.push(Move::from(direction));
        let from = run.neighbour(node.blank, direction.opposite());
        node = *nodes.best(&node.key.slid(from, node.blank));
    }
    moves.reverse();
    moves.into()
}
