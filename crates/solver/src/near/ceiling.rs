//! An upper bound for an optimal search. Once nothing is shorter than a known solution, its length
//! is the distance, which spares the last and longest iteration.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilebase::Board;

use super::effort::Effort;
use super::pass;
use super::permutation::Permutation;
use crate::budget::{Budget, Stop};
use crate::workers;

/// After fewer boards than this, a beam with its share would seldom find an optimal solution.
const NODES_BEFORE_BEAMS: u64 = 1 << 20;
/// Each beam gets a board for so many of the search. The two then take about half as long as the
/// search has so far, and a tenth as long as its next iteration.
const NODES_A_BOARD: u64 = 5;

pub(crate) struct Ceiling<'a> {
    board: &'a Board,
    goal: &'a Board,
    /// That of the search.
    budget: &'a Budget,
    shortest: usize,
    /// That of the last beams.
    width: usize,
}

impl<'a> Ceiling<'a> {
    /// `board` must be able to reach `goal`.
    pub fn new(board: &'a Board, goal: &'a Board, budget: &'a Budget) -> Ceiling<'a> {
        Ceiling {
            board,
            goal,
            budget,
            shortest: usize::MAX,
            width: 0,
        }
    }

    /// Whether there is a solution of `bound` moves, which must be proved necessary.
    pub fn meets(&mut self, bound: u32) -> Result<bool, Stop> {
        let (nodes, bound) = (self.budget.nodes(), bound as usize);
        let widest = Effort::MAX.width(self.board.cells().len(), bound);
        let width = (nodes / NODES_A_BOARD / bound.max(1) as u64).min(widest as u64) as usize;
        if self.shortest > bound && nodes >= NODES_BEFORE_BEAMS && width >= 2 * self.width {
            self.width = width;
            self.shortest = self.shortest.min(self.beams(bound)?);
        }
        Ok(self.shortest == bound)
    }

    /// The least length that a beam from either end finds. They run side by side if they may.
    fn beams(&self, bound: usize) -> Result<usize, Stop> {
        let (permutation, is_over) = (
            Permutation::between(self.board, self.goal),
            AtomicBool::new(false),
        );
        let (width, below) = (self.width, self.shortest);
        let beam = |is_backward, go_on: &mut dyn FnMut() -> bool| {
            let moves = pass::from_end(&permutation, is_backward, width, |_, length| {
                match length < below && !is_over.load(Relaxed) && go_on() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            is_over.fetch_or(moves.len() == bound, Relaxed);
            moves.len()
        };
        let polled_beam = |is_backward| {
            let mut polled = Ok(());
            let length = beam(is_backward, &mut || {
                polled = self.budget.poll();
                is_over.fetch_or(polled.is_err(), Relaxed);
                polled.is_ok()
            });
            polled.map(|()| length)
        };
        let together = self.budget.with_helpers(|helpers| {
            workers::run(
                helpers.min(1),
                |sender| _ = sender.send(beam(true, &mut || true)),
                |receiver| Ok(polled_beam(false)?.min(receiver.recv().unwrap_or(usize::MAX))),
            )
        });
        together.unwrap_or_else(|| Ok(polled_beam(false)?.min(polled_beam(true)?)))
    }
}
