//! One way down to the goal: the beam while it gains, and the constructive method where it stalls.

use std::ops::ControlFlow;

use tilebase::Direction;

use super::beam::{Beam, Leader};
use super::construct;
use super::permutation::Permutation;
use super::score::Score;
use super::weights::{self, Family, Weights};

/// A beam has stalled when this many layers in a row have had no board better than an earlier one.
/// That is long enough to cross the largest board, sort a few tiles there, and come back.
const PATIENCE: usize = 100;

/// [`solve`] with the fitted weights, from the board or else backward from the goal. The two ends
/// lead a beam astray in different ways.
pub fn from_end(
    permutation: &Permutation,
    is_backward: bool,
    width: usize,
    watch: impl FnMut(&Beam<'_>, usize) -> ControlFlow<()>,
) -> Vec<Direction> {
    if !is_backward {
        return solve(permutation.clone(), weights::fitted, width, watch);
    }
    let moves = solve(permutation.reversed(), weights::fitted, width, watch);
    moves.into_iter().rev().map(Direction::opposite).collect()
}

/// Solves a solvable `permutation`, with a beam of `width`.
///
/// `watch` sees each layer, with the number of moves that lead to it. Once it breaks, the
/// constructive method does the rest.
pub fn solve<'a>(
    mut permutation: Permutation,
    weights: impl Fn(Family) -> &'a Weights,
    width: usize,
    mut watch: impl FnMut(&Beam<'_>, usize) -> ControlFlow<()>,
) -> Vec<Direction> {
    let mut path = Vec::new();
    let mut is_stopped = false;
    while !permutation.is_solved() {
        if !is_stopped {
            let shape = permutation.shape();
            let score = Score::new(weights(Family::of(shape)), shape, permutation.blank_home());
            let moves = descend(Beam::new(&score, &permutation, width), |beam| {
                let flow = watch(beam, path.len() + beam.depth());
                is_stopped = flow.is_break();
                flow
            });
            moves.iter().for_each(|&step| permutation.play(step));
            path.extend(moves);
        }
        if !permutation.is_solved() {
            construct::shrink(&mut permutation, &mut path);
        }
    }
    path
}

/// The moves to the goal, or else to the best board that was seen before the beam stalled.
pub fn descend(
    mut beam: Beam<'_>,
    mut watch: impl FnMut(&Beam<'_>) -> ControlFlow<()>,
) -> Vec<Direction> {
    let mut best: Option<Leader> = None;
    while let Some(leader) = beam.advance() {
        if leader.is_solved {
            return beam.path(leader.mark);
        }
        let best = match &mut best {
            Some(best) if best.score <= leader.score => best,
            best => best.insert(leader),
        };
        if watch(&beam).is_break() || beam.depth() > best.mark.depth + PATIENCE {
            break;
        }
    }
    best.map(|best| beam.path(best.mark)).unwrap_or_default()
}
