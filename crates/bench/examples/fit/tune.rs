//! Tunes the factors on the length of whole solutions, by random steps tried both ways.
//!
//! Ranking sees only as far as the paths of a beam stay apart, some tens of moves. On a large or a
//! thin board, work that is left behind shows its cost much later.

use std::ops::ControlFlow;

use crate::boards::Boards;
use crate::near::pass;
use crate::near::terms::FACTORS;

/// How far each factor is tried: about what changes a length by one percent.
const TRIED: [f32; FACTORS] = [
    0.04, 0.15, 0.15, 0.2, 0.03, 0.008, 0.008, 0.015, 0.04, 0.2, 0.08, 0.05, 0.04, 0.1, 0.08, 0.06,
];
/// The part of a trial that is kept for each percent that it gains, at first.
const RATE: f32 = 0.025;
/// A greater gain than this, in percent, is luck.
const MOST_GAIN: f32 = 8.0;

pub fn fit(weights: &mut [f32], boards: &mut Boards, width: usize, steps: usize) {
    for step in 0..steps {
        let trial = TRIED.map(|size| [size, -size][boards.below(2)]);
        let permutation = boards.draw();
        let [with, against] = [1.0, -1.0].map(|sign| {
            let mut tried = weights.to_vec();
            (0..FACTORS).for_each(|term| tried[term] += sign * trial[term]);
            let tables = crate::tables(&tried);
            pass::solve(
                permutation.clone(),
                |_| &tables,
                width,
                |_, _| ControlFlow::Continue(()),
            )
            .len() as f32
        });
        let gain = (200.0 * (against - with) / (against + with)).clamp(-MOST_GAIN, MOST_GAIN);
        let left = 1.0 - step as f32 / steps as f32;
        (0..FACTORS).for_each(|term| weights[term] += left * RATE * gain * trial[term]);
    }
}
