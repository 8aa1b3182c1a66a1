//! The priority queues of A*: lowest f, then lowest h, then first in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::Key;
use super::nodes::{Id, NONE, Node, Nodes};
use crate::Error;
use crate::budget::Stop;

/// A node counts its moves in 16 bits. No board is nearly this far from its goal.
const FURTHEST: u32 = 65_000;

/// The nodes that wait to be expanded.
///
/// It is never empty when it is asked: the board is solvable and every board that is reached gets
/// its turn, so the goal has been taken before the last.
pub trait Frontier: Sized {
    /// A frontier that holds the start, whose estimate is `h`.
    fn new<K: Key>(nodes: &mut Nodes<K>, h: u32) -> Result<Self, Stop>;

    /// Adds a successor of the last node taken, whose estimate was `before`.
    fn push<K: Key>(
        &mut self,
        nodes: &mut Nodes<K>,
        id: Id,
        g: u32,
        h: u32,
        before: u32,
    ) -> Result<(), Stop>;

    /// Takes the best node, and gives its estimate too.
    fn pop<K: Key>(&mut self, nodes: &mut Nodes<K>) -> (Node<K>, u32);

    /// The greatest f that has been taken.
    fn bound(&self) -> u32;

    /// Whether a node, to which a shorter path has now been found, had been taken already.
    fn has_given<K>(node: &Node<K>) -> bool;
}

const LAYERS: usize = 4;

/// A list that is linked through [`Node::next`].
#[derive(Clone, Copy)]
struct List {
    first: Id,
    last: Id,
}

const EMPTY: List = List {
    first: NONE,
    last: NONE,
};

/// For a consistent estimate. A move changes that by at most 1, so it raises f by 0, 1 or 2. The
/// queue is therefore a ring of layers by f, each with a list for each h, and compares no nodes.
pub struct Ring {
    /// The list for `f` and `h` is at `h * LAYERS + f % LAYERS`.
    lists: Vec<List>,
    /// No list before this one, in the order of `(f, h)`, holds a node.
    f: u32,
    h: u32,
}

impl Ring {
    #[inline]
    fn place(f: u32, h: u32) -> usize {
        h as usize * LAYERS + f as usize % LAYERS
    }
}

#[cold]
fn inconsistent(cause: String) -> Stop {
    Error::Heuristic(format!(
        "the estimate is said to be consistent, but {cause}"
    ))
    .into()
}

impl Frontier for Ring {
    fn new<K: Key>(nodes: &mut Nodes<K>, h: u32) -> Result<Ring, Stop> {
        if h > FURTHEST {
            return Err(inconsistent(format!(
                "it is {h}, and no board is so far away"
            )));
        }
        let lists = Vec::new();
        let mut ring = Ring { lists, f: h, h };
        ring.push(nodes, Nodes::<K>::START, 0, h, h).map(|()| ring)
    }

    #[inline(always)]
    fn push<K: Key>(
        &mut self,
        nodes: &mut Nodes<K>,
        id: Id,
        g: u32,
        h: u32,
        before: u32,
    ) -> Result<(), Stop> {
        if h.wrapping_sub(before).wrapping_add(1) > 2 {
            return Err(inconsistent(format!(
                "a move takes it from {before} to {h}"
            )));
        }
        let (f, place) = (g + h, Self::place(g + h, h));
        if place >= self.lists.len() {
            self.lists.resize((h as usize + 8) * LAYERS, EMPTY);
        }
        let list = &mut self.lists[place];
        // An empty list's `last` is `NONE`, a spare node that takes the link without a branch.
        nodes[list.last].next = id;
        list.first = if list.last == NONE { id } else { list.first };
        list.last = id;
        self.h = self.h.min(if f == self.f { h } else { u32::MAX });
        Ok(())
    }

    #[inline(always)]
    fn pop<K: Key>(&mut self, nodes: &mut Nodes<K>) -> (Node<K>, u32) {
        loop {
            match self.lists.get_mut(Self::place(self.f, self.h)) {
                None => (self.f, self.h) = (self.f + 1, 0),
                Some(List { first: NONE, .. }) => self.h += 1,
                Some(list) => {
                    let node = nodes[list.first];
                    list.first = node.next;
                    list.last = if node.next == NONE { NONE } else { list.last };
                    if !node.is_superseded() {
                        return (node, self.h);
                    }
                }
            }
        }
    }

    #[inline]
    fn bound(&self) -> u32 {
        self.f
    }

    /// A board is first taken by a shortest path.
    #[inline]
    fn has_given<K>(_: &Node<K>) -> bool {
        false
    }
}

/// For any estimate.
pub struct Heap {
    /// The f, the h and the node. Ids rise in the order of arrival.
    waiting: BinaryHeap<Reverse<(u32, u32, Id)>>,
    bound: u32,
}

/// The mark in [`Node::next`] of a node that has left a [`Heap`].
const TAKEN: Id = Id::MAX;

impl Frontier for Heap {
    fn new<K: Key>(_: &mut Nodes<K>, h: u32) -> Result<Heap, Stop> {
        let waiting = BinaryHeap::from([Reverse((h, h, Nodes::<K>::START))]);
        Ok(Heap { waiting, bound: 0 })
    }

    fn push<K: Key>(
        &mut self,
        _: &mut Nodes<K>,
        id: Id,
        g: u32,
        h: u32,
        _: u32,
    ) -> Result<(), Stop> {
        if g > FURTHEST {
            return Err(Stop::Limit);
        }
        let refused = |_| Error::TooManyNodes { nodes: id.into() };
        self.waiting.try_reserve(1).map_err(refused)?;
        self.waiting.push(Reverse((g.saturating_add(h), h, id)));
        Ok(())
    }

    fn pop<K: Key>(&mut self, nodes: &mut Nodes<K>) -> (Node<K>, u32) {
        loop {
            let Reverse((f, h, id)) = self.waiting.pop().expect("the goal is still to be taken");
            if !nodes[id].is_superseded() {
                (nodes[id].next, self.bound) = (TAKEN, self.bound.max(f));
                return (nodes[id], h);
            }
        }
    }

    fn bound(&self) -> u32 {
        self.bound
    }

    fn has_given<K>(node: &Node<K>) -> bool {
        node.next == TAKEN
    }
}
