//! The nodes that a graph search has reached, found by their boards.

use std::ops::{Index, IndexMut};

use tilebase::Direction;

use super::key::Key;
use crate::Error;

/// A position in [`Nodes`].
pub type Id = u32;
pub const NONE: Id = 0;

#[derive(Clone, Copy)]
pub struct Node<K> {
    pub key: K,
    /// The node behind this one in its list of the frontier, which may keep any other mark here.
    pub next: Id,
    /// The moves from the start. Even 16x16 is solved row by row in far fewer than 65,535.
    pub g: u16,
    pub blank: u8,
    /// The last move, unless this is the start.
    pub arrival: Option<Direction>,
}

impl<K> Node<K> {
    #[inline]
    pub fn new(key: K, blank: u8, g: u16, arrival: Option<Direction>) -> Node<K> {
        Node {
            key,
            next: NONE,
            g,
            blank,
            arrival,
        }
    }

    /// Whether a shorter path to the board has been found since.
    #[inline]
    pub fn is_superseded(&self) -> bool {
        self.g == u16::MAX
    }
}

/// Whether a board had been reached before, and the id of the new node if it was kept.
pub enum Seen {
    Never(Id),
    /// The new node, and the one that it supersedes.
    Further(Id, Id),
    AsNear,
}

/// Nodes in the order of their arrival, under a hash table of their ids.
///
/// A general map would hold its old and its new table at once to grow. This one is rebuilt from
/// the nodes, which is what keeps 50 million of them within the memory limit.
pub struct Nodes<K> {
    nodes: Vec<Node<K>>,
    /// Open addressing with linear probing. The length is a power of two.
    slots: Vec<Id>,
    /// How far to shift a hash to get a slot.
    shift: u32,
    /// The number of nodes at which to grow.
    full: usize,
    most: usize,
}

impl<K: Key> Nodes<K> {
    pub const START: Id = 1;

    /// A store that holds `start`, and will be offered at most `max_nodes` more.
    pub fn new(start: Node<K>, max_nodes: u64) -> Nodes<K> {
        Nodes {
            // The first stands at `NONE`, and is never found.
            nodes: vec![start; 2],
            slots: Vec::new(),
            shift: 0,
            full: 0,
            most: usize::try_from(max_nodes).unwrap_or(usize::MAX),
        }
    }

    /// Must precede the offers of each expansion.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), Error> {
        if self.nodes.len() < self.full {
            Ok(())
        } else {
            self.grow()
        }
    }

    /// Keeps `node`, unless its board has been reached in as few moves.
    #[inline]
    pub fn offer(&mut self, node: Node<K>) -> Seen {
        let (slot, id) = (self.slot(&node.key), self.nodes.len() as Id);
        let seen = match self.slots[slot] {
            NONE => Seen::Never(id),
            old if self[old].g <= node.g => return Seen::AsNear,
            old => {
                self[old].g = u16::MAX;
                Seen::Further(id, old)
            }
        };
        self.slots[slot] = id;
        self.nodes.push(node);
        seen
    }

    /// The node with the shortest path to a board that has been reached.
    pub fn best(&self, key: &K) -> &Node<K> {
        &self[self.slots[self.slot(key)]]
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, key: &K) -> usize {
        let mut slot = (key.hash() >> self.shift) as usize;
        while self.slots[slot] != NONE && self[self.slots[slot]].key != *key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// A small table is kept nearly empty, so that the first probe is predictable. A large one
    /// fills to a half, to save memory.
    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let (bits, full) = match self.slots.len().checked_ilog2() {
            None => (14, 1 << 11),
            Some(bits @ ..20) => (bits + 2, 1 << (bits - 1)),
            Some(bits) => (bits + 1, 1 << bits),
        };
        let count = self.nodes.len();
        let refused = || Error::TooManyNodes {
            nodes: count as u64,
        };
        let slots = 1usize
            .checked_shl(bits)
            .filter(|_| bits <= Id::BITS)
            .ok_or_else(refused)?;
        self.slots = Vec::new();
        // An expansion adds up to four nodes, and two were there before any was generated.
        let room = (self.most.min(full) + 6).saturating_sub(count);
        self.nodes.try_reserve_exact(room).map_err(|_| refused())?;
        self.slots.try_reserve_exact(slots).map_err(|_| refused())?;
        self.slots.resize(slots, NONE);
        (self.shift, self.full) = (64 - bits, full);
        for id in Self::START..count as Id {
            // A node that supersedes another comes later, and so takes its slot.
            let slot = self.slot(&self[id].key);
            self.slots[slot] = id;
        }
        Ok(())
    }
}

impl<K> Index<Id> for Nodes<K> {
    type Output = Node<K>;

    #[inline]
    fn index(&self, id: Id) -> &Node<K> {
        &self.nodes[id as usize]
    }
}

impl<K> IndexMut<Id> for Nodes<K> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Node<K> {
        &mut self.nodes[id as usize]
    }
}
