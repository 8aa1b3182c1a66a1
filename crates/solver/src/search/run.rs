//! What all the algorithms share: the counts, the limit and the trace.

use std::ops::ControlFlow;

use tilebase::{Board, Shape};

use super::report::Expansion;
use crate::budget::Stop;
use crate::{Control, Error, Task};

/// Nodes between two reports of progress: a few milliseconds of work.
const REPORT_EVERY: u64 = 1 << 16;

pub type Observer<'a> = &'a mut dyn FnMut(Expansion) -> ControlFlow<()>;

/// One search under way.
pub struct Run<'a, 'o> {
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    /// The greatest f that has had its turn. If the estimate is admissible, no solution is shorter.
    pub bound: u32,
    pub max_nodes: u64,
    /// The value of `generated` at which to look at the limit and the control again.
    checkpoint: u64,
    pub shape: Shape,
    control: &'a Control,
    observer: Option<Observer<'o>>,
}

impl<'a, 'o> Run<'a, 'o> {
    pub fn new(
        shape: Shape,
        max_nodes: u64,
        control: &'a Control,
        observer: Option<Observer<'o>>,
    ) -> Run<'a, 'o> {
        Run {
            expanded: 0,
            generated: 0,
            max_frontier: 1,
            bound: 0,
            max_nodes,
            checkpoint: max_nodes.min(REPORT_EVERY),
            shape,
            control,
            observer,
        }
    }

    /// Counts an expansion. `bound` is that of an iteration of IDA*.
    #[inline]
    pub fn expand<C: AsRef<[u8]>>(
        &mut self,
        cells: impl FnOnce() -> C,
        g: u32,
        h: u32,
        bound: Option<u32>,
    ) -> Result<(), Stop> {
        self.expanded += 1;
        if self.observer.is_some() {
            self.show(cells().as_ref(), g, h, bound)?;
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
            f: g.saturating_add(h),
            bound,
        };
        match self.observer.as_mut().map(|observer| observer(expansion)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled.into()),
            _ => Ok(()),
        }
    }
}
