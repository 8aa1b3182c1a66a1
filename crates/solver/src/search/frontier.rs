//! The priority queue of A*: lowest f, then lowest h, then first in.
//!
//! A move changes a consistent estimate by at most 1, so it raises f by 0, 1 or 2. The queue is
//! therefore a ring of layers by f, each with a list for each h, and never compares two nodes.

use super::nodes::{Id, Key, NONE, Node, Nodes};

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

pub struct Frontier {
    /// The list for `f` and `h` is at `h * LAYERS + f % LAYERS`.
    lists: Vec<List>,
    /// No list before this one, in the order of `(f, h)`, holds a node.
    f: u32,
    h: u32,
}

impl Frontier {
    /// An empty frontier for a start with the estimate `h`.
    pub fn new(h: u32) -> Frontier {
        Frontier {
            lists: vec![EMPTY; (h as usize + 8) * LAYERS],
            f: h,
            h,
        }
    }

    #[inline(always)]
    pub fn push<K: Key>(&mut self, nodes: &mut Nodes<K>, id: Id, f: u32, h: u32) {
        let place = Self::place(f, h);
        if place >= self.lists.len() {
            self.lists.resize((h as usize + 8) * LAYERS, EMPTY);
        }
        let list = &mut self.lists[place];
        // An empty list's `last` is `NONE`, a spare node that takes the link without a branch.
        nodes[list.last].next = id;
        list.first = if list.last == NONE { id } else { list.first };
        list.last = id;
        self.h = self.h.min(if f == self.f { h } else { u32::MAX });
    }

    /// The best node and its estimate. There is one until the goal has been taken.
    #[inline(always)]
    pub fn pop<K: Key>(&mut self, nodes: &Nodes<K>) -> (Node<K>, u32) {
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
    fn place(f: u32, h: u32) -> usize {
        h as usize * LAYERS + f as usize % LAYERS
    }
}
