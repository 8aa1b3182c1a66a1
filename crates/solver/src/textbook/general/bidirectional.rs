//! Breadth-first search from both ends, a whole layer of each in turn.
//!
//! When the two sides hold all boards up to depths a and b and have none in common, the distance is
//! above a + b. The first board of the next layer that the other side holds is on a path of
//! a + b + 1 moves, so the search ends as soon as it generates one.

use tilebase::{Move, Solution};

use super::graph::Graph;
use super::{Expander, Ways};
use crate::budget::Stop;
use crate::textbook::key::Key;
use crate::textbook::nodes::{Id, NONE, START};

/// One of the two searches. Its nodes wait in the order of their ids.
struct Side<K> {
    graph: Graph<K>,
    next: Id,
    last: Id,
}

impl<K> Side<K> {
    fn waiting(&self) -> u64 {
        (self.last + 1 - self.next).into()
    }
}

pub fn search<K: Key>(engine: &mut Expander<'_, '_, '_, '_>) -> Result<Solution, Stop> {
    let mut side = |root, is_backward| -> Result<Side<K>, Stop> {
        let mut graph = Graph::new(root, is_backward, engine.run.max_nodes);
        graph.nodes.make_room()?;
        engine.watch.reached(|| graph.shown(START, 0.0, 0.0));
        let (next, last) = (START, START);
        Ok(Side { graph, next, last })
    };
    let mut forward = side(engine.start, false)?;
    if *engine.start == engine.search.goal {
        return Ok(Solution::default());
    }
    let mut backward = side(&engine.search.goal, true)?;
    engine.run.max_frontier = 2;
    let ways = Ways::new(engine.search);
    let (ahead, behind) = loop {
        if let Some(meeting) = layer(engine, &ways, &mut forward, &backward)? {
            break meeting;
        } else if let Some((behind, ahead)) = layer(engine, &ways, &mut backward, &forward)? {
            break (ahead, behind);
        }
    };
    let mut moves: Vec<Move> = forward.graph.way_back(ahead).collect();
    moves.reverse();
    moves.extend(backward.graph.way_back(behind).map(Move::opposite));
    Ok(moves.into())
}

/// Expands the nodes that wait on one side. If the sides meet, it gives that board's id on each.
fn layer<K: Key>(
    engine: &mut Expander<'_, '_, '_, '_>,
    ways: &Ways,
    side: &mut Side<K>,
    other: &Side<K>,
) -> Result<Option<(Id, Id)>, Stop> {
    engine.run.bound += 1;
    for id in side.next..=side.last {
        let (node, graph) = (side.graph.nodes[id], &mut side.graph);
        side.next += 1;
        engine.run.expanded += 1;
        graph.nodes[id].number = engine.run.expanded as u32;
        (engine.watch).expanding(|| graph.shown(id, 0.0, node.g.into()))?;
        graph.nodes.make_room()?;
        for direction in ways.onward(node.blank, node.arrival) {
            engine.run.generate()?;
            let child = node.child(id, direction, ways);
            let (NONE, slot) = graph.nodes.find(&child.key) else {
                continue;
            };
            side.last = graph.nodes.insert(slot, child);
            (engine.watch).reached(|| graph.shown(side.last, 0.0, child.g.into()));
            let (met, _) = other.graph.nodes.find(&child.key);
            if met != NONE {
                return Ok(Some((side.last, met)));
            }
        }
        let waiting = side.waiting() + other.waiting();
        engine.run.max_frontier = engine.run.max_frontier.max(waiting);
    }
    Ok(None)
}
