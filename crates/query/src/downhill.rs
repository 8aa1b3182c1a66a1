//! The best directions of many boards.
//!
//! The batch kernel ranks each board once. Its neighbours along the row lie beside it in the table,
//! so one load reads them all; those in the column are a jump of the rank away.

use crate::fan::{Fan, MOST_UPRIGHT};
use crate::index::Node;
use crate::kernel::{Entries, LANES, Places, prefetch};
use crate::lookup::Lookup;
use crate::{Error, Metric};

/// The directions in each mask of four bits.
static MASKS: [[bool; 4]; 16] = {
    let (mut masks, mut mask) = ([[false; 4]; 16], 0);
    while mask < 16 {
        masks[mask] = [mask & 1 != 0, mask & 2 != 0, mask & 4 != 0, mask & 8 != 0];
        mask += 1;
    }
    masks
};

/// A block of boards, and where their neighbours in the column are.
struct Block<const UPRIGHT: usize> {
    places: Places,
    upright: [[u32; UPRIGHT]; LANES],
}

impl Lookup {
    /// Answers the rows from `first` on.
    pub fn best_directions(
        &self,
        cells: &[u8],
        first: usize,
        out: &mut [[bool; 4]],
    ) -> Result<(), Error> {
        let rows = self.locator.symmetry.class().shape().rows();
        match (self.file.header().metric, rows) {
            (Metric::Single, _) => self.in_blocks::<2, false>(cells, first, out),
            (Metric::Multi, ..=3) => self.in_blocks::<2, true>(cells, first, out),
            (Metric::Multi, 4) => self.in_blocks::<3, true>(cells, first, out),
            (Metric::Multi, _) => self.in_blocks::<MOST_UPRIGHT, true>(cells, first, out),
        }
    }

    /// As in [`Lookup::distances`], a block is placed a turn before its entries are read.
    fn in_blocks<const UPRIGHT: usize, const IS_MULTI: bool>(
        &self,
        cells: &[u8],
        first: usize,
        out: &mut [[bool; 4]],
    ) -> Result<(), Error> {
        let (fans, entries) = (
            self.fans
                .get_or_init(|| Box::new(Fan::all(&self.steps, self.file.header()))),
            self.entries(),
        );
        let mut blocks = [(); 2].map(|()| Block::<UPRIGHT> {
            places: Places::default(),
            upright: [[0; UPRIGHT]; LANES],
        });
        let count = out.len().div_ceil(LANES);
        let mut outs = out.chunks_mut(LANES);
        for turn in 0..=count {
            if turn < count {
                let block = &mut blocks[turn % 2];
                self.place(cells, first + turn * LANES, &mut block.places)?;
                self.jump::<UPRIGHT, IS_MULTI>(fans, block);
                if entries.is_large() {
                    let all = block
                        .upright
                        .as_flattened()
                        .iter()
                        .chain(&block.places.index);
                    all.for_each(|&index| prefetch(entries.payload, entries.offset(index)));
                }
            }
            if let Some(out) = (turn > 0).then(|| outs.next()).flatten() {
                let block = &blocks[(turn - 1) % 2];
                if !self.file.is_checked() {
                    self.check_block(fans, block)?;
                }
                self.compare(fans, entries, block, out)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn jump<const UPRIGHT: usize, const IS_MULTI: bool>(
        &self,
        fans: &[Fan; 16],
        block: &mut Block<UPRIGHT>,
    ) {
        for (lane, indices) in block.upright.iter_mut().enumerate() {
            let start = block.places.node(lane);
            let mut node = start;
            for (index, upright) in indices
                .iter_mut()
                .zip(&fans[usize::from(start.blank % 16)].upright)
            {
                node = upright.step.apply(if IS_MULTI && upright.goes_on {
                    node
                } else {
                    start
                });
                *index = self.locator.index.of(node);
            }
        }
    }

    fn check_block<const UPRIGHT: usize>(
        &self,
        fans: &[Fan; 16],
        block: &Block<UPRIGHT>,
    ) -> Result<(), Error> {
        let last_col = self.locator.symmetry.class().shape().cols() as u32 - 1;
        for (lane, upright) in block.upright.iter().enumerate() {
            let fan = &fans[usize::from(block.places.blank[lane] % 16)];
            let row = block.places.index[lane] - u32::from(fan.col);
            (upright.iter().chain(&[row, row + last_col]))
                .try_for_each(|&index| self.check(index))?;
        }
        Ok(())
    }

    #[inline]
    fn compare<const UPRIGHT: usize>(
        &self,
        fans: &[Fan; 16],
        entries: Entries<'_>,
        block: &Block<UPRIGHT>,
        out: &mut [[bool; 4]],
    ) -> Result<(), Error> {
        let (places, mask) = (&block.places, (1 << entries.bits) - 1);
        for (lane, (out, upright)) in out.iter_mut().zip(&block.upright).enumerate() {
            let fan = &fans[usize::from(places.blank[lane] % 16)];
            let row = entries.starting_at(places.index[lane] - u32::from(fan.col));
            let own = row >> (u32::from(fan.col) * entries.bits) & mask;
            let distance = (own << entries.scale) as i32 | i32::from(places.low[lane]);
            // Below zero for the goal and for an unsolvable board, so no entry matches.
            let nearer = ((distance - 1) >> entries.scale) as u32;
            let mut best = 0;
            for (shift, bit) in fan.across {
                best |= bit * u8::from(row >> shift & mask == nearer);
            }
            for (&index, upright) in upright.iter().zip(&fan.upright) {
                best |= upright.bit * u8::from(entries.starting_at(index) & mask == nearer);
            }
            *out = MASKS[usize::from(best % 16)];
            // Half of all boards are unsolvable, so that is no branch.
            if i32::from(best) | distance >> 31 == 0 {
                self.arrive(places.node(lane))?;
            }
        }
        Ok(())
    }
}

impl Places {
    #[inline]
    fn node(&self, lane: usize) -> Node {
        Node {
            rank: self.rank[lane],
            blank: self.blank[lane],
        }
    }
}
