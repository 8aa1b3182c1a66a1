//! Guessing which boards a search will ask about, for a program that must be run anew each time.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use tilebase::{Board, Direction};

const SMALLEST: usize = 4;
const LARGEST: usize = 1 << 15;
/// How many boards may be looked at for each that is wanted, where most are known.
const LOOKS: usize = 4;

/// A batch grows until its boards take about as long as starting the program does, so that neither
/// cost is far above the other, however slow the program.
pub struct Prefetch {
    time_allowed: Duration,
    size: usize,
    /// The boards that were asked about since the last batch. The search may go on from any.
    recent: Vec<Board>,
}

impl Prefetch {
    /// `first_run` is the time that the program took for one board.
    pub fn new(first_run: Duration) -> Prefetch {
        Prefetch {
            time_allowed: 2 * first_run + Duration::from_millis(2),
            size: SMALLEST,
            recent: Vec::new(),
        }
    }

    pub fn note(&mut self, board: &Board) {
        if self.recent.len() < self.size {
            self.recent.push(board.clone());
        }
    }

    /// `missing` and other boards that are not known: half of them the nearest to it, and the rest
    /// the nearest to the recent ones.
    pub fn around(&mut self, missing: &Board, is_known: impl Fn(&Board) -> bool) -> Vec<Board> {
        let (mut batch, mut seen) = (vec![missing.clone()], HashSet::from([missing.clone()]));
        let recent = std::mem::take(&mut self.recent);
        for (sources, size) in [(vec![missing.clone()], self.size / 2), (recent, self.size)] {
            let mut queue = VecDeque::from(sources);
            while batch.len() < size && seen.len() < LOOKS * size {
                let Some(board) = queue.pop_front() else {
                    break;
                };
                let neighbours = Direction::ALL.into_iter().filter_map(|to| board.moved(to));
                for next in neighbours.filter(|next| seen.insert(next.clone())) {
                    batch.extend((!is_known(&next)).then(|| next.clone()));
                    queue.push_back(next);
                }
            }
        }
        batch
    }

    /// Learns from a batch of `boards` that took `time`.
    pub fn adapt(&mut self, boards: usize, time: Duration) {
        if time > 2 * self.time_allowed {
            self.size = (self.size / 2).max(SMALLEST);
        } else if time < self.time_allowed && boards >= self.size / 4 {
            self.size = (2 * self.size).min(LARGEST);
        }
    }
}
