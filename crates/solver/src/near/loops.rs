//! Cutting from a solution whatever it does between two visits to one board.

use std::collections::HashMap;

use tilebase::Direction;

use super::beam::key;
use super::permutation::Permutation;

/// The legal `moves` from `start`, without their loops.
pub fn cut(start: &Permutation, moves: &[Direction]) -> Vec<Direction> {
    let mut permutation = start.clone();
    // The moves kept, and the hash of the board before each and after the last.
    let (mut kept, mut hashes) = (Vec::with_capacity(moves.len()), vec![0u64]);
    let mut visits = HashMap::from([(0, 0)]);
    for &step in moves {
        let to = permutation.blank();
        permutation.play(step);
        let shifted = key(to).wrapping_sub(key(permutation.blank()));
        let hash =
            hashes[kept.len()].wrapping_add(shifted.wrapping_mul(permutation.home(to) as u64 + 1));
        kept.push(step);
        match visits
            .get(&hash)
            .filter(|&&since| is_loop(&permutation, &kept[since..]))
        {
            Some(&since) => {
                kept.truncate(since);
                hashes
                    .drain(since + 1..)
                    .for_each(|hash| _ = visits.remove(&hash));
            }
            None => {
                visits.insert(hash, kept.len());
                hashes.push(hash);
            }
        }
    }
    kept
}

/// Whether `moves`, which led to `end`, also started there. Equal hashes only make that likely.
fn is_loop(end: &Permutation, moves: &[Direction]) -> bool {
    let mut start = end.clone();
    moves
        .iter()
        .rev()
        .for_each(|step| start.play(step.opposite()));
    start == *end
}
