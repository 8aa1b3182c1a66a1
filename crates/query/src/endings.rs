//! The solutions of the thousand or so boards that lie nearest to a goal.

use crate::index::{Index, Node};
use crate::steps::Steps;
use crate::{Direction, Move};

/// Over four for each ending of the 8-puzzle, so that few share one.
const SLOTS: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Ending {
    index: u32,
    len: u8,
    /// The alphabetically first optimal solution, then anything.
    moves: [Move; Endings::LONGEST],
}

/// A hash table by index, with linear probing.
pub(crate) struct Endings {
    endings: Vec<Ending>,
    /// Positions in `endings`; a free slot has one beyond them.
    slots: Box<[u16]>,
}

impl Endings {
    pub const LONGEST: usize = 10;

    /// Searches backward from the goal, a level at a time. Within a level the first direction comes
    /// first, and so wins.
    pub fn new(steps: &Steps, index: &Index) -> Endings {
        let mut all = Endings {
            endings: Vec::with_capacity(SLOTS / 4),
            slots: vec![u16::MAX; SLOTS].into(),
        };
        let mut nodes: Vec<Node> = vec![steps.goal];
        all.insert(Ending {
            index: index.of(steps.goal),
            len: 0,
            moves: [Direction::Down.into(); _],
        });
        let mut level = 0..1;
        for len in 1..=Endings::LONGEST as u8 {
            for direction in Direction::ALL {
                for nearer in level.clone() {
                    let from = &steps.from[usize::from(nodes[nearer].blank)];
                    let node = from[direction.opposite() as usize].apply(nodes[nearer]);
                    let mut moves = [direction.into(); Endings::LONGEST];
                    moves[1..].copy_from_slice(&all.endings[nearer].moves[..Endings::LONGEST - 1]);
                    let index = index.of(node);
                    if all.insert(Ending { index, len, moves }) {
                        nodes.push(node);
                    }
                }
            }
            level = level.end..nodes.len();
        }
        all
    }

    /// The solution of the board at `index`, padded, if it has `len` moves.
    #[inline]
    pub fn of(&self, index: u32, len: usize) -> Option<&[Move; Endings::LONGEST]> {
        let ending = self.find(index).ok()?;
        (usize::from(ending.len) == len).then_some(&ending.moves)
    }

    /// Whether the ending is new.
    fn insert(&mut self, ending: Ending) -> bool {
        let Err(free) = self.find(ending.index) else {
            return false;
        };
        self.slots[free] = self.endings.len() as u16;
        self.endings.push(ending);
        true
    }

    /// The ending for an index, or else its free slot.
    #[inline]
    fn find(&self, index: u32) -> Result<&Ending, usize> {
        // Fibonacci hashing: the factor is 2³² over the golden ratio.
        let mut slot = (index.wrapping_mul(0x9e37_79b9) >> (32 - SLOTS.ilog2())) as usize;
        loop {
            match self.endings.get(usize::from(self.slots[slot])) {
                None => return Err(slot),
                Some(ending) if ending.index == index => return Ok(ending),
                Some(_) => slot = (slot + 1) % SLOTS,
            }
        }
    }
}
