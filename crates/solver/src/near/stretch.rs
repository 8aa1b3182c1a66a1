//! Shortening a solution by solving stretches of it again.

use std::ops::{ControlFlow, Range};

use tilebase::{Direction, Shape};

use super::beam::Beam;
use super::pass;
use super::permutation::Permutation;
use super::score::Score;
use super::weights::{self, Family};

/// Goes along the legal `moves` from `start` in stretches of `span` that overlap by half, and
/// replaces each by a shorter one if a beam of `width` finds any. It stops once `watch` breaks.
pub fn shorten(
    start: &Permutation,
    mut moves: Vec<Direction>,
    span: usize,
    width: usize,
    mut watch: impl FnMut(&Beam<'_>) -> ControlFlow<()>,
) -> Vec<Direction> {
    let (shape, mut blank) = (start.shape(), start.blank());
    let (mut first, mut flow) = (0, ControlFlow::Continue(()));
    while first + span / 2 < moves.len() && flow.is_continue() {
        let stretch = first..moves.len().min(first + span);
        let undoing = undoing(shape, blank, &moves[stretch.clone()]);
        let small = undoing.shape();
        let score = Score::new(
            weights::fitted(Family::of(small)),
            small,
            undoing.blank_home(),
        );
        let back = pass::descend(Beam::new(&score, &undoing, width), |beam| {
            flow = watch(beam);
            if beam.depth() + 2 < stretch.len() {
                flow
            } else {
                ControlFlow::Break(())
            }
        });
        let mut end = undoing;
        back.iter().for_each(|&step| end.play(step));
        if end.is_solved() {
            moves.splice(stretch, back.into_iter().rev().map(Direction::opposite));
        }
        let next = moves.len().min(first + span / 2);
        blank = cells(shape, blank, &moves[first..next])
            .last()
            .unwrap_or(blank);
        first = next;
    }
    moves
}

/// The task of taking `moves` back, within the lines that they touch and one more on each side.
fn undoing(shape: Shape, blank: usize, moves: &[Direction]) -> Permutation {
    let mut permutation = Permutation::solved(shape, blank);
    moves.iter().for_each(|&step| permutation.play(step));
    let (rows, cols): (Vec<usize>, Vec<usize>) = cells(shape, blank, moves)
        .chain([blank])
        .map(|cell| shape.position(cell))
        .unzip();
    permutation.cropped(around(&rows, shape.rows()), around(&cols, shape.cols()))
}

/// The blank's cell after each move.
fn cells(shape: Shape, blank: usize, moves: &[Direction]) -> impl Iterator<Item = usize> {
    moves.iter().scan(blank, move |blank, &step| {
        *blank = shape.neighbour(*blank, step)?;
        Some(*blank)
    })
}

fn around(touched: &[usize], lines: usize) -> Range<usize> {
    let (least, most) = touched.iter().fold((lines, 0), |(least, most), &line| {
        (line.min(least), line.max(most))
    });
    least.saturating_sub(1)..lines.min(most + 2)
}
