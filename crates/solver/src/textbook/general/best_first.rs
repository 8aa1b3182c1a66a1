//! Graph search with one frontier. The algorithms differ in which node they take next, and in that
//! only A* takes a board again.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};

use tilebase::Solution;

use super::graph::Graph;
use super::{Expander, Ways};
use crate::budget::Stop;
use crate::textbook::key::Key;
use crate::textbook::nodes::{Id, START};
use crate::{Algorithm, Error, Slide};

pub fn search<K: Key>(engine: &mut Expander<'_, '_, '_, '_>) -> Result<Solution, Stop> {
    let (algorithm, shape) = (engine.search.algorithm, engine.start.shape());
    let (goal, ways) = (K::new(&engine.search.goal), Ways::new(engine.search));
    let mut graph = Graph::<K>::new(engine.start, false, engine.run.max_nodes);
    let mut frontier = Frontier::new(algorithm);
    let h = engine.guide.of(engine.start)?;
    let f = engine.f(0, h);
    engine.watch.reached(|| graph.shown(START, h, f));
    frontier.add(&[(START, h, f)])?;
    let (mut waiting, mut children) = (1u64, Vec::with_capacity(4));
    loop {
        let (id, h) = frontier.take();
        let node = graph.nodes[id];
        if node.is_superseded {
            continue;
        }
        waiting -= 1;
        let f = engine.f(node.g, h);
        if f > f64::from(engine.run.bound) {
            engine.run.bound = f.ceil() as u32;
        }
        if node.key == goal {
            engine.watch.arrived(|| graph.shown(id, h, f));
            return Ok(graph.way_to(id));
        }
        engine.run.expanded += 1;
        graph.nodes[id].number = engine.run.expanded as u32;
        engine.watch.expanding(|| graph.shown(id, h, f))?;
        graph.nodes.make_room()?;
        let cells = node.key.unpacked();
        for direction in ways.onward(node.blank, node.arrival) {
            engine.run.generate()?;
            let child = node.child(id, direction, &ways);
            let Some(id) = graph.admit(child, algorithm == Algorithm::AStar, &mut waiting) else {
                continue;
            };
            let slide = Slide {
                cells: cells.as_ref(),
                shape,
                tile: node.key.tile(child.blank),
                from: child.blank,
                to: node.blank,
            };
            let h = engine.guide.after(slide, h)?;
            let f = engine.f(child.g, h);
            engine.watch.reached(|| graph.shown(id, h, f));
            children.push((id, h, f));
        }
        frontier.add(&children)?;
        children.clear();
        engine.run.max_frontier = engine.run.max_frontier.max(waiting);
    }
}

/// The nodes that wait to be expanded.
pub enum Frontier {
    Queue(VecDeque<Id>),
    Stack(Vec<Id>),
    Heap(BinaryHeap<Reverse<Rank>>),
}

impl Frontier {
    pub fn new(algorithm: Algorithm) -> Frontier {
        match algorithm {
            Algorithm::Bfs | Algorithm::Ucs => Frontier::Queue(VecDeque::new()),
            Algorithm::Dfs => Frontier::Stack(Vec::new()),
            _ => Frontier::Heap(BinaryHeap::new()),
        }
    }

    /// Adds the successors of one node, each with its h and f. Of equals the first is taken first.
    pub fn add(&mut self, children: &[(Id, f64, f64)]) -> Result<(), Error> {
        let (ids, count) = (children.iter().map(|child| child.0), children.len());
        let rank = |&(id, h, f)| Reverse(Rank { f, h, id });
        let added = match self {
            Frontier::Queue(queue) => queue.try_reserve(count).map(|()| queue.extend(ids)),
            Frontier::Stack(stack) => stack.try_reserve(count).map(|()| stack.extend(ids.rev())),
            Frontier::Heap(heap) => (heap.try_reserve(count))
                .map(|()| children.iter().for_each(|child| heap.push(rank(child)))),
        };
        added.map_err(|_| Error::TooManyNodes {
            nodes: children[0].0.into(),
        })
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Frontier::Queue(queue) => queue.is_empty(),
            Frontier::Stack(stack) => stack.is_empty(),
            Frontier::Heap(heap) => heap.is_empty(),
        }
    }

    /// The next node and its h.
    pub fn take(&mut self) -> (Id, f64) {
        let next = match self {
            Frontier::Queue(queue) => queue.pop_front().map(|id| (id, 0.0)),
            Frontier::Stack(stack) => stack.pop().map(|id| (id, 0.0)),
            Frontier::Heap(heap) => heap.pop().map(|Reverse(rank)| (rank.id, rank.h)),
        };
        next.expect("every board that is reached gets its turn, and the goal can be reached")
    }
}

/// The lowest f, then the lowest h, then the oldest, since ids rise in the order of arrival.
#[derive(Clone, Copy, PartialEq)]
#[repr(Rust, packed(4))]
pub struct Rank {
    f: f64,
    h: f64,
    id: Id,
}

/// No value is NaN.
impl Eq for Rank {}

impl Ord for Rank {
    #[inline]
    fn cmp(&self, other: &Rank) -> Ordering {
        let order = (self.f, self.h, self.id).partial_cmp(&(other.f, other.h, other.id));
        order.unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Rank {
    #[inline]
    fn partial_cmp(&self, other: &Rank) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
