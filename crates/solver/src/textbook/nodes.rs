//! The nodes that a graph search has reached, found by their boards.

use std::ops::{Index, IndexMut};

use super::key::Key;
use crate::Error;

/// A position in [`Nodes`].
pub type Id = u32;
pub const NONE: Id = 0;
pub const START: Id = 1;

/// What [`Nodes`] can hold.
pub trait Keyed: Copy {
    type Key: Key;

    fn key(&self) -> &Self::Key;
}

/// A place in the hash table.
pub struct Slot(usize);

/// Nodes in the order of their arrival, under a hash table of their ids.
///
/// A general map would hold its old and its new table at once to grow. This one is rebuilt from
/// the nodes, which is what keeps 50 million of them within the memory limit.
pub struct Nodes<N> {
    nodes: Vec<N>,
    /// Open addressing with linear probing. The length is a power of two.
    slots: Vec<Id>,
    /// How far to shift a hash to get a slot.
    shift: u32,
    /// The number of nodes at which to grow.
    full: usize,
    most: usize,
}

impl<N: Keyed> Nodes<N> {
    /// A store that holds `start`, and will be given at most `max_nodes` more.
    pub fn new(start: N, max_nodes: u64) -> Nodes<N> {
        Nodes {
            // The first stands at `NONE`, and is never found.
            nodes: vec![start; 2],
            slots: Vec::new(),
            shift: 0,
            full: 0,
            most: usize::try_from(max_nodes).unwrap_or(usize::MAX),
        }
    }

    /// Must precede each expansion.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), Error> {
        if self.nodes.len() < self.full {
            Ok(())
        } else {
            self.grow()
        }
    }

    /// The latest node with this board, or [`NONE`]; and the place for a later one.
    #[inline]
    pub fn find(&self, key: &N::Key) -> (Id, Slot) {
        let slot = self.slot(key);
        (self.slots[slot], Slot(slot))
    }

    /// Keeps `node`, whose board was the last to be looked for.
    #[inline]
    pub fn insert(&mut self, slot: Slot, node: N) -> Id {
        let id = self.nodes.len() as Id;
        self.slots[slot.0] = id;
        self.nodes.push(node);
        id
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, key: &N::Key) -> usize {
        let mut slot = (key.hash() >> self.shift) as usize;
        while self.slots[slot] != NONE && self[self.slots[slot]].key() != key {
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
        for id in START..count as Id {
            // A node that supersedes another comes later, and so takes its slot.
            let slot = self.slot(self[id].key());
            self.slots[slot] = id;
        }
        Ok(())
    }
}

impl<N> Index<Id> for Nodes<N> {
    type Output = N;

    #[inline]
    fn index(&self, id: Id) -> &N {
        &self.nodes[id as usize]
    }
}

impl<N> IndexMut<Id> for Nodes<N> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut N {
        &mut self.nodes[id as usize]
    }
}
