//! The priority queue of the quick A*: lowest f, then lowest h, then first in.

use tilebase::Direction;

use crate::textbook::key::Key;
use crate::textbook::nodes::{Id, Keyed, NONE, Nodes, START};

const LAYERS: usize = 4;

#[derive(Clone, Copy)]
pub struct Waiting<K> {
    pub key: K,
    /// The node behind this one in its list of the frontier.
    pub next: Id,
    /// The moves from the start. Even 16x16 is solved row by row in far fewer than 65,535.
    pub g: u16,
    pub blank: u8,
    /// The last move, unless this is the start.
    pub arrival: Option<Direction>,
}

impl<K> Waiting<K> {
    #[inline]
    pub fn new(key: K, blank: u8, g: u16, arrival: Option<Direction>) -> Waiting<K> {
        Waiting {
            key,
            next: NONE,
            g,
            blank,
            arrival,
        }
    }

    /// Says that a shorter path to the board has been found.
    #[inline]
    pub fn supersede(&mut self) {
        self.g = u16::MAX;
    }

    #[inline]
    fn is_superseded(&self) -> bool {
        self.g == u16::MAX
    }
}

impl<K: Key> Keyed for Waiting<K> {
    type Key = K;

    #[inline]
    fn key(&self) -> &K {
        &self.key
    }
}

/// A list that is linked through [`Waiting::next`].
#[derive(Clone, Copy)]
struct List {
    first: Id,
    last: Id,
}

const EMPTY: List = List {
    first: NONE,
    last: NONE,
};

/// A move changes a consistent estimate by at most 1, so it raises f by 0, 1 or 2. The queue is
/// therefore a ring of layers by f, each with a list for each h, and compares no nodes.
pub struct Ring {
    /// The list for `f` and `h` is at `h * LAYERS + f % LAYERS`.
    lists: Vec<List>,
    /// No list before this one, in the order of `(f, h)`, holds a node.
    pub f: u32,
    h: u32,
}

impl Ring {
    /// A queue that holds the start, whose estimate is `h`.
    pub fn new<K: Key>(nodes: &mut Nodes<Waiting<K>>, h: u32) -> Ring {
        let lists = Vec::new();
        let mut ring = Ring { lists, f: h, h };
        ring.push(nodes, START, 0, h);
        ring
    }

    #[inline]
    fn place(f: u32, h: u32) -> usize {
        h as usize * LAYERS + f as usize % LAYERS
    }

    /// Adds a successor of the last node taken.
    #[inline(always)]
    pub fn push<K: Key>(&mut self, nodes: &mut Nodes<Waiting<K>>, id: Id, g: u32, h: u32) {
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
    }

    /// Takes the best node, and gives its estimate too. There always is one: the board is solvable
    /// and every board that is reached gets its turn, so the goal has been taken before the last.
    #[inline(always)]
    pub fn pop<K: Key>(&mut self, nodes: &Nodes<Waiting<K>>) -> (Waiting<K>, u32) {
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
}
