//! A* graph search. With an estimate of zero it is breadth-first search, since ties go to the node
//! that has waited longest.

use tilebase::{Board, Move, Solution};

use super::frontier::{Frontier, Heap, Ring};
use super::key::Key;
use super::nodes::{Node, Nodes, Seen};
use super::run::Run;
use crate::budget::Stop;
use crate::exits::Exits;
use crate::{Estimate, Guarantee, Slide};

pub fn search<E: Estimate + ?Sized>(
    run: &mut Run<'_, '_>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> Result<Solution, Stop> {
    let search = match (estimate.guarantee(), start.shape().cells()) {
        (Guarantee::Consistent, ..=16) => search_with::<u64, Ring, E>,
        (Guarantee::Consistent, 17..=64) => search_with::<[u8; 64], Ring, E>,
        (Guarantee::Consistent, _) => search_with::<[u8; 256], Ring, E>,
        (_, ..=16) => search_with::<u64, Heap, E>,
        (_, 17..=64) => search_with::<[u8; 64], Heap, E>,
        (_, _) => search_with::<[u8; 256], Heap, E>,
    };
    search(run, estimate, start, goal)
}

fn search_with<K: Key, F: Frontier, E: Estimate + ?Sized>(
    run: &mut Run<'_, '_>,
    estimate: &E,
    start: &Board,
    goal: &Board,
) -> Result<Solution, Stop> {
    let (goal, exits) = (K::new(goal), Exits::new(start.shape()));
    let mut nodes = Nodes::new(
        Node::new(K::new(start), start.blank() as u8, 0, None),
        run.max_nodes,
    );
    let mut frontier = F::new(&mut nodes, estimate.of(start)?)?;
    let mut waiting: u64 = 1;
    loop {
        let (node, h) = frontier.pop(&mut nodes);
        let g = u32::from(node.g);
        // Saturating, because an estimate that is not as consistent as it says could reopen a node.
        waiting = waiting.saturating_sub(1);
        run.bound = frontier.bound();
        if node.key == goal {
            return Ok(path_to(node, &nodes, &exits));
        }
        run.expand(|| node.key.unpacked(), g, h, None)?;
        nodes.make_room()?;
        for direction in exits.onward(node.blank, node.arrival) {
            run.generate()?;
            let from = exits.neighbour(node.blank, direction);
            let key = node.key.slid(from, node.blank);
            let id = match nodes.offer(Node::new(key, from, node.g + 1, Some(direction))) {
                Seen::Never(id) => {
                    waiting += 1;
                    id
                }
                Seen::Further(id, old) => {
                    waiting += u64::from(F::has_given(&nodes[old]));
                    id
                }
                Seen::AsNear => continue,
            };
            let cells = node.key.unpacked();
            let slide = Slide {
                cells: cells.as_ref(),
                shape: run.shape,
                tile: node.key.tile(from),
                from,
                to: node.blank,
            };
            frontier.push(&mut nodes, id, g + 1, estimate.after(slide, h)?, h)?;
        }
        run.max_frontier = run.max_frontier.max(waiting);
    }
}

/// Nodes hold no parent: undoing a node's last move gives the parent's board, which finds it.
fn path_to<K: Key>(mut node: Node<K>, nodes: &Nodes<K>, exits: &Exits) -> Solution {
    let mut moves = Vec::with_capacity(node.g.into());
    while let Some(direction) = node.arrival {
        moves.push(Move::from(direction));
        let from = exits.neighbour(node.blank, direction.opposite());
        node = *nodes.best(&node.key.slid(from, node.blank));
    }
    moves.reverse();
    moves.into()
}
