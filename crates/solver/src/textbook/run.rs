//! What all the algorithms share: the counts and the limit.

use std::time::Duration;

use crate::budget::{Stop, ends};
use crate::{Control, Task};

/// One search under way.
pub struct Counters<'a> {
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: u64,
    /// The greatest f that has had its turn, rounded up. If the search is bound to be optimal, no
    /// solution is shorter.
    pub bound: u32,
    pub max_nodes: u64,
    pub timed_out: bool,
    /// When the time is up: on the clock, or for want of one in nodes.
    ends: (Option<Duration>, u64),
    /// The value of `generated` at which to look at the limit and the control again.
    checkpoint: u64,
    report_every: u64,
    control: &'a Control,
}

impl<'a> Counters<'a> {
    /// `control` hears of progress after every `report_every` nodes.
    pub fn new(
        (max_nodes, timeout): (u64, Duration),
        report_every: u64,
        control: &'a Control,
    ) -> Counters<'a> {
        Counters {
            expanded: 0,
            generated: 0,
            max_frontier: 1,
            bound: 0,
            max_nodes,
            timed_out: false,
            ends: ends(control, timeout),
            checkpoint: max_nodes.min(report_every),
            report_every,
            control,
        }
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
        self.timed_out = match self.ends {
            (Some(deadline), _) => self.control.now() >= Some(deadline),
            (None, nodes) => self.generated >= nodes,
        };
        if self.timed_out {
            return Err(Stop::Limit);
        }
        self.checkpoint = self.max_nodes.min(self.generated + self.report_every);
        Ok(self.control.report(Task::Search, self.generated, 0)?)
    }
}
