//! The portable kernel, and the reference for the others.

use super::locator::Locator;
use super::places::{Entries, LANES, Places};
use crate::order::Order;

/// The rank and the inversions of the canonical order of a board, given with its padding.
#[inline]
pub fn rank(locator: &Locator, cells: &[u8; 16], blank: usize) -> (u32, u32) {
    let backward = &locator.backward[blank % 16][..locator.shape.cells() - 1];
    let tiles = backward
        .iter()
        .rev()
        .map(|&cell| cells[usize::from(cell % 16)]);
    Order::rank(tiles.map(|tile| locator.symmetry.label[usize::from(tile % 16)]))
}

pub fn place(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    let width = locator.shape.cells();
    for (lane, padded) in block.array_windows().step_by(width).take(LANES).enumerate() {
        let (mut tiles, mut blank) = (0u32, 0);
        for (cell, &tile) in padded[..width].iter().enumerate() {
            tiles |= 1 << tile.min(31);
            blank += cell * usize::from(tile == 0);
        }
        if tiles != (1 << width) - 1 {
            return false;
        }
        let (node, solvable) = locator.judge(rank(locator, padded, blank), blank);
        places.index[lane] = locator.index.of(node);
        (places.rank[lane], places.blank[lane]) = (node.rank, node.blank);
        places.low[lane] = if solvable {
            locator.low[usize::from(node.blank)] as i8
        } else {
            -1
        };
    }
    true
}

pub fn gather(entries: Entries<'_>, places: &Places, out: &mut [i8; LANES]) {
    let lanes = out.iter_mut().zip(&places.index).zip(places.low);
    // The 8-puzzle's entries never straddle bytes.
    if (entries.bits, entries.scale) == (4, 1) {
        for ((distance, index), low) in lanes {
            let byte = entries.payload[*index as usize / 2];
            *distance = ((byte >> (index % 2 * 4) & 15) * 2) as i8 | low;
        }
    } else {
        for ((distance, index), low) in lanes {
            *distance = (entries.get(*index) << entries.scale) as i8 | low;
        }
    }
}
