//! The search for one board, an effort at a time. Each step tries a wider beam for a shorter
//! solution, and then a longer proof for a higher bound, until the two meet or the work is done.

use std::ops::ControlFlow;

use tilebase::{Board, Direction, Move};
use tilebase_generator::__private::has_room;

use super::beam::Beam;
use super::bounded::Bounded;
use super::effort::{Effort, NARROWEST};
use super::permutation::Permutation;
use super::{loops, pass, stretch};
use crate::Error;
use crate::budget::{Budget, Stop};
use crate::optimal::Searcher;

/// The boards of the proof that comes first, and spares the beam a board that is near the goal.
const FIRST_PROOF_NODES: u64 = 1 << 14;
/// A proof takes several times as long for each two moves, so it cannot close a wider gap than this,
/// and would only raise the bound by a trifle.
const HOPELESS_GAP: usize = 40;
/// A board of the beam takes as long as about this many of a proof, which is what a budget counts.
const NODES_A_BOARD: u64 = 3;

/// While no pass beats a solution that was offered, stretches of it are solved again, of these
/// lengths in turn. A pass's own solution gains no more from that than from a wider beam.
const SPANS: [usize; 3] = [32, 128, 64];
/// Stretches overlap by half, so with this part of the width they add a quarter to the work.
const STRETCH_WIDTH_PARTS: usize = 8;

pub struct Ladder<'a> {
    board: &'a Board,
    permutation: Permutation,
    /// It must be this search's own: how it prunes depends on the work that it has done.
    prover: Option<Searcher>,
    budget: Budget,
    best: Option<Vec<Direction>>,
    lower_bound: u32,
}

impl<'a> Ladder<'a> {
    /// `board` must be able to reach `goal`.
    pub fn new(
        board: &'a Board,
        goal: &Board,
        prover: Option<Searcher>,
        budget: Budget,
    ) -> Ladder<'a> {
        Ladder {
            board,
            permutation: Permutation::between(board, goal),
            prover,
            budget,
            best: None,
            lower_bound: 0,
        }
    }

    /// Takes a solution, if it is the shortest so far.
    pub fn offer(&mut self, moves: &[Direction]) {
        let moves = loops::cut(&self.permutation, moves);
        if moves.len() < self.length() {
            self.best = Some(moves);
        }
    }

    pub fn climb(mut self, effort: Effort) -> Result<Bounded, Error> {
        if let Err(Stop::Failed(error)) = self.steps(effort) {
            return Err(*error);
        }
        let moves = self
            .best
            .expect("the first pass ends in a solution, however it is stopped");
        Ok(Bounded::new(
            moves.into_iter().map(Move::from).collect(),
            self.lower_bound,
        ))
    }

    fn steps(&mut self, effort: Effort) -> Result<(), Stop> {
        let cells = self.permutation.shape().cells();
        self.prove(FIRST_PROOF_NODES)?;
        // The widths go by the first pass alone, so that a solution that was offered changes none.
        let mut expected = 3 * self.permutation.manhattan() / 2;
        let mut is_offer_best = self.best.is_some();
        for (step, &span) in effort.steps().zip(SPANS.iter().cycle()) {
            if self.is_proved() {
                break;
            }
            let (width, before) = (step.width(cells, expected), self.length());
            let is_backward = step.get().is_multiple_of(2);
            let is_first = step == Effort::MIN;
            if !is_first && !has_room(Beam::memory(width, cells, expected)) {
                break;
            } else if is_first {
                expected = self.pass(width, is_backward, usize::MAX)?;
            } else {
                self.pass(width, is_backward, before)?;
            }
            is_offer_best &= self.length() == before;
            let width = width / STRETCH_WIDTH_PARTS;
            if is_offer_best && (is_first || width >= NARROWEST) {
                self.shorten_stretches(span, width.max(NARROWEST))?;
            }
            if self.length() <= self.lower_bound as usize + HOPELESS_GAP {
                self.prove(step.proof_nodes(cells))?;
            }
        }
        Ok(())
    }

    /// The length to beat.
    fn length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, Vec::len)
    }

    fn is_proved(&self) -> bool {
        self.length() == self.lower_bound as usize
    }

    /// Offers the solution of one beam, and gives its length. The beam gives up at `below` moves.
    fn pass(&mut self, width: usize, is_backward: bool, below: usize) -> Result<usize, Stop> {
        let mut polled = Ok(());
        let moves = pass::from_end(&self.permutation, is_backward, width, |beam, length| {
            polled = self.count(beam);
            match polled.is_ok() && length < below {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        self.offer(&moves);
        polled.map(|()| moves.len())
    }

    fn shorten_stretches(&mut self, span: usize, width: usize) -> Result<(), Stop> {
        let mut polled = Ok(());
        let best = self.best.clone().expect("a pass came first");
        let moves = stretch::shorten(&self.permutation, best, span, width, |beam| {
            polled = self.count(beam);
            match polled {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        self.offer(&moves);
        polled
    }

    /// Counts the newest layer of `beam`, and says whether the work may go on.
    fn count(&self, beam: &Beam<'_>) -> Result<(), Stop> {
        self.budget.spend(NODES_A_BOARD * beam.layer().len() as u64);
        self.budget.poll()
    }

    /// Raises the bound by a search for a shorter solution, which may also find one.
    fn prove(&mut self, nodes: u64) -> Result<(), Stop> {
        let Some(prover) = self
            .prover
            .as_ref()
            .filter(|_| nodes > 0 && !self.is_proved())
        else {
            return Ok(());
        };
        let below = u32::try_from(self.length()).unwrap_or(u32::MAX);
        let part = self.budget.part(nodes);
        let outcome = prover.solve(self.board, below, &part);
        self.budget.spend(part.nodes());
        self.lower_bound = match outcome {
            Ok(Some(optimal)) => {
                self.best = Some(optimal.iter().map(|step| step.direction()).collect());
                optimal.len() as u32
            }
            Ok(None) => below,
            Err(Error::Limit { lower_bound, .. }) => lower_bound.max(self.lower_bound),
            Err(error) => return Err(error.into()),
        };
        Ok(())
    }
}
