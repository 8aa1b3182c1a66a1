//! The nodes of a graph search, each linked to its parent.

use tilebase::{Board, Direction, Move, Shape, Solution};

use super::Ways;
use crate::Node;
use crate::textbook::key::Key;
use crate::textbook::nodes::{Id, Keyed, NONE, Nodes, START};

#[derive(Clone, Copy)]
pub struct Linked<K> {
    pub key: K,
    parent: Id,
    /// The number of its expansion, or 0. Each node has at most one, so they fit as ids do.
    pub number: u32,
    pub g: u32,
    pub blank: u8,
    pub arrival: Option<Direction>,
    /// Whether a shorter path to the board has been found since.
    pub is_superseded: bool,
}

impl<K: Key> Linked<K> {
    /// The successor of this node, whose id is `id`.
    #[inline]
    pub fn child(&self, id: Id, direction: Direction, ways: &Ways) -> Linked<K> {
        let blank = ways.exits.neighbour(self.blank, direction);
        Linked {
            key: self.key.slid(blank, self.blank),
            parent: id,
            number: 0,
            g: self.g + 1,
            blank,
            arrival: Some(direction),
            is_superseded: false,
        }
    }
}

impl<K: Key> Keyed for Linked<K> {
    type Key = K;

    #[inline]
    fn key(&self) -> &K {
        &self.key
    }
}

pub struct Graph<K> {
    pub nodes: Nodes<Linked<K>>,
    shape: Shape,
    is_backward: bool,
}

impl<K: Key> Graph<K> {
    pub fn new(root: &Board, is_backward: bool, max_nodes: u64) -> Graph<K> {
        let node = Linked {
            key: K::new(root),
            parent: NONE,
            number: 0,
            g: 0,
            blank: root.blank() as u8,
            arrival: None,
            is_superseded: false,
        };
        Graph {
            nodes: Nodes::new(node, max_nodes),
            shape: root.shape(),
            is_backward,
        }
    }

    /// Adds `child` if its board is new or, with `reopens`, if it is a shorter way to a known board.
    /// `waiting` counts the boards that wait to be expanded.
    #[inline]
    pub fn admit(&mut self, child: Linked<K>, reopens: bool, waiting: &mut u64) -> Option<Id> {
        let (known, slot) = self.nodes.find(&child.key);
        if known == NONE {
            *waiting += 1;
        } else if reopens && child.g < self.nodes[known].g {
            self.nodes[known].is_superseded = true;
            let is_reopened = self.nodes[known].number > 0;
            *waiting += u64::from(is_reopened);
        } else {
            return None;
        }
        Some(self.nodes.insert(slot, child))
    }

    /// The moves from the root to a node.
    pub fn way_to(&self, id: Id) -> Solution {
        let moves: Vec<_> = self.way_back(id).collect();
        moves.into_iter().rev().collect()
    }

    /// The moves from the root to a node, the last first.
    pub fn way_back(&self, id: Id) -> impl Iterator<Item = Move> {
        let ancestors = std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent));
        ancestors.map_while(|id| self.nodes[id].arrival.map(Move::from))
    }

    /// A node as a watcher sees it.
    pub fn shown(&self, id: Id, h: f64, f: f64) -> Node {
        let linked = &self.nodes[id];
        let cells = linked.key.unpacked();
        let board = Board::new(self.shape, &cells.as_ref()[..self.shape.cells()]);
        let mut node = Node::root(board.expect("a slide keeps a board valid"));
        (node.g, node.h, node.f) = (linked.g, h, f);
        node.number = (linked.number > 0).then_some(linked.number.into());
        node.parent = (id != START).then(|| self.nodes[linked.parent].number.into());
        (node.step, node.is_backward) = (linked.arrival, self.is_backward);
        node
    }
}
