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
    upright: [[u32; LANES]; UPRIGHT],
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
            (Metric::Multi, 5) => self.in_blocks::<4, true>(cells, first, out),
            (Metric::Multi, _) => self.in_blocks::<MOST_UPRIGHT, true>(cells, first, out),
        }
    }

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
        #[cfg(target_arch = "x86_64")]
        if out.len() >= LANES
            && let Some(wide) = self.locator.fans::<UPRIGHT>(fans)
        {
            let jump = |block: &mut Block<UPRIGHT>| wide.jump(&block.places, &mut block.upright);
            return self.in_turns(cells, first, out, fans, jump, |block, out| {
                wide.compare(entries, &block.places, &block.upright, out)
            });
        }
        let jump = |block: &mut Block<UPRIGHT>| self.jump::<UPRIGHT, IS_MULTI>(fans, block);
        self.in_turns(cells, first, out, fans, jump, |block, out| {
            Lookup::compare(fans, entries, block, out)
        })
    }

    /// As in [`Lookup::distances`], a block is placed a turn before its entries are read.
    fn in_turns<const UPRIGHT: usize>(
        &self,
        cells: &[u8],
        first: usize,
        out: &mut [[bool; 4]],
        fans: &[Fan; 16],
        jump: impl Fn(&mut Block<UPRIGHT>),
        compare: impl Fn(&Block<UPRIGHT>, &mut [[bool; 4]; LANES]) -> u32,
    ) -> Result<(), Error> {
        let mut blocks = [(); 2].map(|()| Block::<UPRIGHT> {
            places: Places::default(),
            upright: [[0; LANES]; UPRIGHT],
        });
        let (entries, count) = (self.entries(), out.len().div_ceil(LANES));
        let ((whole, rest), mut last) = (out.as_chunks_mut::<LANES>(), [[false; 4]; LANES]);
        for turn in 0..=count {
            if turn < count {
                let block = &mut blocks[turn % 2];
                self.place(cells, first + turn * LANES, &mut block.places)?;
                jump(block);
                if entries.is_large() {
                    let all = block
                        .upright
                        .as_flattened()
                        .iter()
                        .chain(&block.places.index);
                    all.for_each(|&index| prefetch(entries.payload, entries.offset(index)));
                }
            }
            if let Some(turn) = turn.checked_sub(1) {
                let block = &blocks[turn % 2];
                if !self.file.is_checked() {
                    self.check_block(fans, block)?;
                }
                let mut stuck = compare(block, whole.get_mut(turn).unwrap_or(&mut last));
                while stuck != 0 {
                    self.arrive(block.places.node(stuck.trailing_zeros() as usize))?;
                    stuck &= stuck - 1;
                }
            }
        }
        rest.copy_from_slice(&last[..rest.len()]);
        Ok(())
    }

    #[inline]
    fn jump<const UPRIGHT: usize, const IS_MULTI: bool>(
        &self,
        fans: &[Fan; 16],
        block: &mut Block<UPRIGHT>,
    ) {
        for lane in 0..LANES {
            let start = block.places.node(lane);
            let mut node = start;
            for (indices, upright) in block
                .upright
                .iter_mut()
                .zip(&fans[usize::from(start.blank % 16)].upright)
            {
                node = upright.step.apply(if IS_MULTI && upright.goes_on {
                    node
                } else {
                    start
                });
                indices[lane] = self.locator.index.of(node);
            }
        }
    }

    fn check_block<const UPRIGHT: usize>(
        &self,
        fans: &[Fan; 16],
        block: &Block<UPRIGHT>,
    ) -> Result<(), Error> {
        let last_col = self.locator.symmetry.class().shape().cols() as u32 - 1;
        for lane in 0..LANES {
            let fan = &fans[usize::from(block.places.blank[lane] % 16)];
            let row = block.places.index[lane] - u32::from(fan.col);
            (block
                .upright
                .iter()
                .map(|indices| &indices[lane])
                .chain(&[row, row + last_col]))
            .try_for_each(|&index| self.check(index))?;
        }
        Ok(())
    }

    /// Writes the best directions, and gives a bit for each solvable board that has none.
    #[inline]
    fn compare<const UPRIGHT: usize>(
        fans: &[Fan; 16],
        entries: Entries<'_>,
        block: &Block<UPRIGHT>,
        out: &mut [[bool; 4]; LANES],
    ) -> u32 {
        let (places, mask, mut stuck) = (&block.places, (1 << entries.bits) - 1, 0);
        for (lane, out) in out.iter_mut().enumerate() {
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
            for (indices, upright) in block.upright.iter().zip(&fan.upright) {
                best |= upright.bit * u8::from(entries.starting_at(indices[lane]) & mask == nearer);
            }
            *out = MASKS[usize::from(best % 16)];
            stuck |= u32::from((best == 0) & (distance >= 0)) << lane;
        }
        stuck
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
