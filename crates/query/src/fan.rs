//! Every move from a blank cell, laid out so that a batch tries them all without a branch.

use crate::format::Header;
use crate::steps::{Step, Steps};
use crate::{Direction, Metric};

/// A canonical board is at most three wide and six high.
pub(crate) const MOST_ACROSS: usize = 2;
pub(crate) const MOST_UPRIGHT: usize = 5;

/// A move along the column. One that the blank's cell lacks has no bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Upright {
    pub step: Step,
    /// Whether it slides one tile more than the move before it.
    pub goes_on: bool,
    pub bit: u8,
}

/// The moves from one blank cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fan {
    pub upright: [Upright; MOST_UPRIGHT],
    /// For each move along the row, where its entry is among the row's bits, and its own bit.
    pub across: [(u8, u8); MOST_ACROSS],
    pub col: u8,
}

impl Fan {
    /// The fan of each blank cell of a table.
    pub fn all(steps: &Steps, header: &Header) -> [Fan; 16] {
        let (shape, bits) = (header.class.shape(), u32::from(header.entry_bits));
        let longest = match header.metric {
            Metric::Single => 1,
            Metric::Multi => MOST_UPRIGHT,
        };
        let mut fans = [Fan::default(); 16];
        for (blank, fan) in fans[..shape.cells()].iter_mut().enumerate() {
            let (mut upright, mut across) = (fan.upright.iter_mut(), fan.across.iter_mut());
            fan.col = shape.position(blank).1 as u8;
            for direction in Direction::ALL {
                let (mut from, bit) = (blank, 1 << direction as u8);
                for tiles in 1..=longest {
                    let step = steps.from[from][direction as usize];
                    let to = usize::from(step.to);
                    if to == from {
                        break;
                    } else if to.abs_diff(from) == 1 {
                        let shift = (shape.position(to).1 as u32 * bits) as u8;
                        across
                            .next()
                            .into_iter()
                            .for_each(|slot| *slot = (shift, bit));
                    } else if let Some(slot) = upright.next() {
                        let goes_on = tiles > 1;
                        *slot = Upright { step, goes_on, bit };
                    }
                    from = to;
                }
            }
        }
        fans
    }
}
