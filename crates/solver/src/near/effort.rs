//! How much work a near-optimal search does.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The work of a near-optimal search, from 1 to 9. Each is two or three times the one before, from
/// milliseconds to half a minute; the default, 5, takes under a second.
///
/// It is counted in boards and not in time, so the answer is the same on every machine. Each effort
/// first does all that the lower ones do, so its solution is never longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort(u8);

/// What each effort adds to the one before, in about microseconds: for its beam, and for its proof.
const WORK: [(u64, u64); 9] = [
    (2_500, 0),
    (9_000, 3_000),
    (30_000, 10_000),
    (100_000, 30_000),
    (300_000, 90_000),
    (850_000, 180_000),
    (2_000_000, 360_000),
    (4_500_000, 720_000),
    (9_000_000, 1_440_000),
];

/// A narrower beam stalls so often that it saves no time.
pub(super) const NARROWEST: usize = 32;
/// Up to this many cells a proof is likely to succeed, so it gets the beam's share of the work.
const PROVABLE_CELLS: usize = 16;

impl Effort {
    /// The quickest.
    pub const MIN: Effort = Effort(1);
    /// Under a second a board.
    pub const DEFAULT: Effort = Effort(5);
    /// The one that finds the shortest solutions.
    pub const MAX: Effort = Effort(WORK.len() as u8);

    /// The effort of this number, or `None` unless it is from 1 to 9.
    pub const fn new(number: u8) -> Option<Effort> {
        if Effort::MIN.0 <= number && number <= Effort::MAX.0 {
            Some(Effort(number))
        } else {
            None
        }
    }

    /// Its number, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// This effort and those below it, from the lowest.
    pub(super) fn steps(self) -> impl Iterator<Item = Effort> {
        (1..=self.0).map(Effort)
    }

    /// The highest effort, up to the default, that takes about `microseconds` or less.
    pub(super) fn within(microseconds: u128) -> Effort {
        let takes = |effort: &Effort| effort.steps().map(|step| WORK[step.index()].0).sum::<u64>();
        let fitting = Effort::DEFAULT
            .steps()
            .filter(|effort| u128::from(takes(effort)) <= microseconds);
        fitting.last().unwrap_or(Effort::MIN)
    }

    /// The width of this step's beam, for a solution of about `length` moves.
    pub(super) fn width(self, cells: usize, length: usize) -> usize {
        let nanoseconds_a_board = 100 + cells as u64 / 2;
        // A board near the goal would get a beam so wide as to fill the memory.
        let layers = length.max(4 * cells) as u64;
        let width = 1000 * self.shares(cells).0 / (nanoseconds_a_board * layers);
        (width as usize).max(NARROWEST)
    }

    /// The boards that this step's proof may generate.
    pub(super) fn proof_nodes(self, cells: usize) -> u64 {
        const NODES_A_MICROSECOND: u64 = 30;
        NODES_A_MICROSECOND * self.shares(cells).1
    }

    fn shares(self, cells: usize) -> (u64, u64) {
        let (beam, proof) = WORK[self.index()];
        if cells <= PROVABLE_CELLS {
            (proof, beam)
        } else {
            (beam, proof)
        }
    }

    fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

impl Default for Effort {
    fn default() -> Effort {
        Effort::DEFAULT
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Effort, Error> {
        let effort = text.parse().ok().and_then(Effort::new);
        effort.ok_or_else(|| Error::Impossible("an effort is a whole number from 1 to 9".into()))
    }
}
