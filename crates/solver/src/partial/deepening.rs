//! IDA* toward a partial goal, in either metric.
//!
//! The estimate is the largest of the [coarser tables](super::coarser) and of the steps from each
//! tile to the nearest of its homes. Moves are tried in alphabetical order.
//!
//! A round has no solution shorter than its bound. So where it finds none from a board, there is
//! none of that length even by the moves that it leaves out, which undo or prolong the last one.
//! That is why a [failure](super::failures) holds however the board is reached again.

use std::ops::{ControlFlow, Range};

use tilebase::{Board, Direction, Metric, Move, Position, Solution, Target};
use tilebase_generator::__private::{Alike, Colouring};

use super::coarser::{Coarser, MOST_TABLES};
use super::failures::Failures;
use crate::budget::{Budget, Stop};
use crate::scramble::random::Random;
use crate::{Error, Tables};

/// The boards between two looks at the budget.
const POLLED: u64 = 1 << 12;

/// What a tile adds to a node while it is in a cell.
#[derive(Clone, Copy)]
struct Share {
    steps: u32,
    hash: u128,
}

pub(super) struct Deepening {
    pub coarser: Coarser,
    /// By colour, then by cell.
    shares: Vec<Share>,
    /// Where the shares of each tile start.
    of_tile: Vec<usize>,
    metric: Metric,
    /// The most tiles that a move slides.
    reach: u32,
    /// The parity of the row plus the column of the blank's homes, if all have the same.
    parity: Option<usize>,
}

/// What the searches for one board have learnt.
#[derive(Default)]
pub(super) struct Learnt {
    failures: Failures,
    /// The boards that the last call generated.
    pub nodes: u64,
}

#[derive(Clone, Copy, Default)]
struct Estimates {
    steps: u32,
    hash: u128,
    /// The distance in each table.
    depths: [u32; MOST_TABLES],
}

impl Deepening {
    /// `colours` has the colour of each tile.
    pub fn new(
        target: &Target,
        colouring: &Colouring,
        colours: &[u8],
        metric: Metric,
        tables: &Tables,
    ) -> Deepening {
        let (shape, mut random) = (target.shape(), Random::new(0));
        let homes = |colour: usize| {
            let is_home = move |&cell: &usize| usize::from(colouring.colours()[cell]) == colour;
            (0..shape.cells())
                .filter(is_home)
                .map(|cell| shape.position(cell))
        };
        let mut shares = Vec::new();
        for colour in 0..colouring.counts().len() {
            let homes = Vec::from_iter(homes(colour));
            for (row, col) in (0..shape.cells()).map(|cell| shape.position(cell)) {
                let steps = homes
                    .iter()
                    .map(|home| home.0.abs_diff(row) + home.1.abs_diff(col));
                let [high, low] = [(); 2].map(|()| u128::from(random.below(u64::MAX)));
                shares.push(Share {
                    steps: steps.min().unwrap_or(0) as u32,
                    hash: high << 64 | low,
                });
            }
        }
        let is_parity = |parity: &usize| homes(0).all(|(row, col)| (row + col) % 2 == *parity);
        Deepening {
            coarser: Coarser::new(target, colouring, metric, tables),
            shares,
            of_tile: Vec::from_iter(colours.iter().map(|&it| usize::from(it) * shape.cells())),
            metric,
            reach: match metric {
                Metric::Single => 1,
                Metric::Multi => shape.rows().max(shape.cols()) as u32 - 1,
            },
            parity: (0..2).find(is_parity).filter(|_| metric == Metric::Single),
        }
    }

    /// Breaks with the first optimal solution, if it has one of the `lengths`. None may be shorter.
    ///
    /// After about `patience` boards, or when better tables are due, it stops to be called again.
    pub fn solve(
        &self,
        board: &Board,
        lengths: &mut Range<u32>,
        patience: u64,
        learnt: &mut Learnt,
        budget: &Budget,
    ) -> Result<ControlFlow<Option<Solution>>, Error> {
        learnt.nodes = 0;
        let tier = self.coarser.current(budget)?;
        let mut round = Round {
            search: self,
            tables: &tier.tables,
            position: Position::new(board),
            path: Vec::new(),
            patience: patience.min(self.coarser.patience(&tier)),
            learnt,
            budget,
        };
        let found = round.deepen(board, lengths);
        self.coarser.charge(round.learnt.nodes);
        budget.spend(round.learnt.nodes % POLLED);
        match found {
            Ok(found) => Ok(ControlFlow::Break(found)),
            Err(Stop::Limit) if round.is_impatient() => Ok(ControlFlow::Continue(())),
            Err(stop) => Err(stop.into_error(lengths.start)),
        }
    }

    fn share(&self, tile: u8, cell: usize) -> Share {
        self.shares[self.of_tile[usize::from(tile)] + cell]
    }

    fn may_take(&self, board: &Board, length: u32) -> bool {
        let (row, col) = board.shape().position(board.blank());
        (self.parity).is_none_or(|parity| (row + col + length as usize) % 2 == parity)
    }
}

struct Round<'a> {
    search: &'a Deepening,
    tables: &'a [Alike],
    position: Position,
    /// The moves of the solution that was found, the last first.
    path: Vec<Move>,
    /// The boards after which the search stops for better tables.
    patience: u64,
    learnt: &'a mut Learnt,
    budget: &'a Budget,
}

impl Round<'_> {
    fn is_impatient(&self) -> bool {
        self.learnt.nodes >= self.patience
    }

    /// Takes the lengths that it rules out from `lengths`.
    fn deepen(
        &mut self,
        board: &Board,
        lengths: &mut Range<u32>,
    ) -> Result<Option<Solution>, Stop> {
        let mut root = Estimates::default();
        for (cell, &tile) in board
            .cells()
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != 0)
        {
            let share = self.search.share(tile, cell);
            (root.steps, root.hash) = (root.steps + share.steps, root.hash ^ share.hash);
        }
        for (depth, table) in root.depths.iter_mut().zip(self.tables) {
            *depth = table.solve(board)?.len() as u32;
        }
        let by_steps = root.steps.div_ceil(self.search.reach);
        lengths.start = root
            .depths
            .into_iter()
            .fold(lengths.start.max(by_steps), u32::max);
        while lengths.start < lengths.end {
            let length = lengths.start;
            if self.search.may_take(board, length) {
                self.budget.trying(length);
                if self.visit(root, length, None)? {
                    return Ok(Some(self.path.iter().rev().copied().collect()));
                }
            }
            lengths.start += 1;
        }
        Ok(None)
    }

    /// Whether the goal is `left` moves from here. If not, the position is left as it was.
    fn visit(&mut self, node: Estimates, left: u32, last: Option<Direction>) -> Result<bool, Stop> {
        if left == 0 {
            return Ok(node.steps == 0);
        }
        let (search, reach) = (self.search, self.search.reach);
        for direction in self.position.directions() {
            let prolongs = search.metric == Metric::Multi && last == Some(direction);
            if prolongs || last == Some(direction.opposite()) {
                continue;
            }
            let (mut next, mut slid) = (node, None);
            for step in (1..=reach as usize).filter_map(|tiles| Move::new(direction, tiles)) {
                let Some(from) = self.position.neighbour(direction) else {
                    break;
                };
                let tile = self.position.cells()[from];
                let [old, new] = [from, self.position.blank()].map(|at| search.share(tile, at));
                next.steps = next.steps + new.steps - old.steps;
                next.hash ^= new.hash ^ old.hash;
                self.position.play(direction);
                slid = Some(step);
                self.generated()?;
                if next.steps <= (left - 1) * reach
                    && self.learnt.failures.needs(next.hash) < left
                    && self.tables_allow(&node, &mut next, left - 1)?
                    && self.visit(next, left - 1, Some(direction))?
                {
                    self.path.push(step);
                    return Ok(true);
                }
            }
            slid.into_iter().for_each(|step| self.position.undo(step));
        }
        self.learnt.failures.add(node.hash, left + 1);
        Ok(false)
    }

    /// Whether no table puts the position beyond `left`. If so, `next` has its depths.
    fn tables_allow(
        &self,
        parent: &Estimates,
        next: &mut Estimates,
        left: u32,
    ) -> Result<bool, Stop> {
        for (number, table) in self.tables.iter().enumerate() {
            let (before, residue) = (parent.depths[number], table.residue(&self.position)?);
            // Of the three depths around the parent's, one has this residue.
            let depth = (before + 1).saturating_sub((before + 4 - residue) % 3);
            if depth > left {
                return Ok(false);
            }
            next.depths[number] = depth;
        }
        Ok(true)
    }

    fn generated(&mut self) -> Result<(), Stop> {
        self.learnt.nodes += 1;
        if !self.learnt.nodes.is_multiple_of(POLLED) {
            return Ok(());
        }
        self.budget.spend(POLLED);
        self.budget.poll()?;
        if self.is_impatient() {
            Err(Stop::Limit)
        } else {
            Ok(())
        }
    }
}
