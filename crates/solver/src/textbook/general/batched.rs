//! A* that expands several nodes at a time, and asks the heuristic once about all their children.
//!
//! The goal is accepted only as the first node of a batch, when no child is waiting for its value.
//! So the search keeps what A* promises for the heuristic and the weight, at any size of batch.

use tilebase::Solution;

use super::best_first::Frontier;
use super::graph::Graph;
use super::{Expander, Ways};
use crate::Algorithm;
use crate::budget::Stop;
use crate::textbook::key::Key;
use crate::textbook::nodes::{Id, START};

pub fn search<K: Key>(engine: &mut Expander<'_, '_, '_, '_>, size: u64) -> Result<Solution, Stop> {
    let (goal, ways) = (K::new(&engine.search.goal), Ways::new(engine.search));
    let mut graph = Graph::<K>::new(engine.start, false, engine.run.max_nodes);
    let mut frontier = Frontier::new(Algorithm::AStar);
    let (mut waiting, mut children) = (1u64, vec![START]);
    loop {
        frontier.add(&evaluate(engine, &graph, &children)?)?;
        children.clear();
        let before = engine.run.expanded;
        while engine.run.expanded - before < size && !frontier.is_empty() {
            let (id, h) = frontier.take();
            let node = graph.nodes[id];
            let f = engine.f(node.g, h);
            if node.is_superseded {
                continue;
            } else if node.key == goal && engine.run.expanded > before {
                frontier.add(&[(id, h, f)])?;
                break;
            } else if node.key == goal {
                engine.watch.arrived(|| graph.shown(id, h, f));
                return Ok(graph.way_to(id));
            }
            waiting -= 1;
            engine.run.expanded += 1;
            graph.nodes[id].number = engine.run.expanded as u32;
            engine.watch.expanding(|| graph.shown(id, h, f))?;
            graph.nodes.make_room()?;
            for direction in ways.onward(node.blank, node.arrival) {
                engine.run.generate()?;
                let child = node.child(id, direction, &ways);
                children.extend(graph.admit(child, true, &mut waiting));
            }
            engine.run.max_frontier = engine.run.max_frontier.max(waiting);
        }
    }
}

/// Each of the nodes with its h and its f.
fn evaluate<K: Key>(
    engine: &mut Expander<'_, '_, '_, '_>,
    graph: &Graph<K>,
    ids: &[Id],
) -> Result<Vec<(Id, f64, f64)>, Stop> {
    let shape = engine.start.shape();
    let mut cells = Vec::with_capacity(ids.len() * shape.cells());
    for &id in ids {
        cells.extend_from_slice(&graph.nodes[id].key.unpacked().as_ref()[..shape.cells()]);
    }
    let values = engine.guide.of_all(shape, &cells)?;
    let ranked = |(&id, h): (&Id, f64)| {
        let f = engine.f(graph.nodes[id].g, h);
        engine.watch.reached(|| graph.shown(id, h, f));
        (id, h, f)
    };
    Ok(ids.iter().zip(values).map(ranked).collect())
}
