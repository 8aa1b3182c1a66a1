//! The portable kernel, and the reference for the others.

use super::{Entries, LANES, Locator, Places};
use crate::{Board, index};

/// The rank and the inversions of the canonical order of `board`.
#[inline]
pub fn rank(locator: &Locator, board: &Board) -> (u32, u32) {
    let backward = &locator.backward[board.blank() % 16][..locator.shape.cells() - 1];
    let tiles = backward
        .iter()
        .rev()
        .map(|&cell| board.padded()[usize::from(cell % 16)]);
    index::rank(tiles.map(|tile| locator.symmetry.label[usize::from(tile % 16)]))
}

pub fn place(locator: &Locator, block: &[u8], places: &mut Places) -> bool {
    for (lane, cells) in block
        .chunks_exact(locator.shape.cells())
        .take(LANES)
        .enumerate()
    {
        let Ok(board) = Board::new(locator.shape, cells) else {
            return false;
        };
        let (node, solvable) = locator.locate(&board);
        places.index[lane] = locator.index.of(node);
        places.low[lane] = if solvable {
            locator.low[usize::from(node.blank)] as i8
        } else {
            -1
        };
    }
    true
}

pub fn gather(entries: Entries<'_>, places: &Places, out: &mut [i8; LANES]) {
    for ((distance, &index), low) in out.iter_mut().zip(&places.index).zip(places.low) {
        *distance = (entries.get(index) << entries.scale) as i8 | low;
    }
}
