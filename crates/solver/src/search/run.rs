//! What all the algorithms share: the successors, the counts, the limit and the trace.

use std::ops::ControlFlow;

use tilebase::{Board, Direction, Shape};

use super::Expansion;
use super::estimator::{Cells, Estimator};
use crate::budget::Stop;
use crate::exits::Exits;
use crate::{Control, Error, Task};

/// Nodes between two reports of progress: a few milliseconds of work.
const REPORT_EVERY: u64 = 1 << 16;

pub type Observer<'a> = &'a mut dyn FnMut(Expansion) -> ControlFlow<()>;

/// One search under way.
pub struct Run<'a, 'o> {
    pub estimator: Estimator,
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    /// No solution is shorter than this.
    pub bound: u32,
    pub max_nodes: u64,
    /// The value of `generated` at which to look at the limit and the control again.
    checkpoint: u64,
    shape: Shape,
    exits: Exits,
    control: &'a Control,
    observer: Option<Observer<'o>>,
}

impl<'a, 'o> Run<'a, 'o> {
    pub fn new(
        shape: Shape,
        estimator: Estimator,
        max_nodes: u64,
        control: &'a Control,
        observer: Option<Observer<'o>>,
    ) -> Run<'a, 'o> {
        Run {
            estimator,
            expanded: 0,
            generated: 0,
            max_frontier: 1,
            bound: 0,
            max_nodes,
            checkpoint: max_nodes.min(REPORT_EVERY),
            shape,
            exits: Exits::new(shape),
            control,
            observer,
        }
    }

    /// Where the blank can go, in order, other than back the way that it arrived.
    #[inline]
    pub fn directions(
        &self,
        blank: u8,
        arrival: Option<Direction>,
    ) -> impl Iterator<Item = Direction> + use<> {
        let back = 8 >> arrival.map_or(4, |direction| direction as u8);
        let mut open = self.exits.open(blank) & !back;
        std::iter::from_fn(move || {
            let first = open.trailing_zeros() as usize;
            open &= open.checked_sub(1)?;
            Some(Direction::ALL[first % 4])
        })
    }

    /// The cell next to `cell`. The direction must stay on the board.
    #[inline]
    pub fn neighbour(&self, cell: u8, direction: Direction) -> u8 {
        self.exits.neighbour(cell, direction)
    }

    /// Counts an expansion. `bound` is that of an iteration of IDA*.
    #[inline]
    pub fn expand(
        &mut self,
        board: &impl Cells,
        g: u32,
        h: u32,
        bound: Option<u32>,
    ) -> Result<(), Stop> {
        self.expanded += 1;
        if self.observer.is_some() {
            self.show(board.unpacked().as_ref(), g, h, bound)?;
        }
        Ok(())
    }

    /// Counts a successor, if the limit allows one more.
    #[inline]
    pub fn generate(&mut self) -> Result<(), Stop> {
        if self.generated == self.checkpoint {
            self.check()?;
        }
        self.generated += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.generated == self.max_nodes {
            return Err(Stop::Limit);
        }
        self.checkpoint = self.max_nodes.min(self.generated + REPORT_EVERY);
        Ok(self.control.report(Task::Search, self.generated, 0)?)
    }

    #[cold]
    fn show(&mut self, cells: &[u8], g: u32, h: u32, bound: Option<u32>) -> Result<(), Stop> {
        let board = Board::new(self.shape, &cells[..self.shape.cells()])?;
        let expansion = Expansion {
            board,
            g,
            h,
            f: g + h,
            bound,
        };
        match self.observer.as_mut().map(|observer| observer(expansion)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled.into()),
            _ => Ok(()),
        }
    }
}
