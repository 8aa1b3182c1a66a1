//! One iteration of IDA*, and what a thread keeps while it searches a part of it.

use tilebase::{Metric, Move, MoveSet, Solution};
use tilebase_generator::__private::Lookups;

use super::pruning::{Pruning, State};
use super::seen::Seen;
use crate::budget::{Budget, Stop};
use crate::exits::{Exits, directions};

/// A descent looks up from its work after this many boards.
pub const NODES_BETWEEN_POLLS: u64 = 1 << 14;

/// A board with its estimate, and the way to search below it. Cells and directions are the user's.
pub trait Subtree: Clone + Send + Sync {
    const METRIC: Metric = Metric::Single;

    fn blank(&self) -> u8;
    /// A lower bound on the distance.
    fn estimate(&self) -> u32;
    /// The moves to try.
    fn moves(&self, round: &Round<'_>, state: State) -> MoveSet {
        directions(round.open(self.blank(), state))
            .map(Move::from)
            .collect()
    }
    /// The position after one of those.
    fn moved(&self, step: Move) -> Result<Self, Stop>;
    /// Tells `descent` of the ways to the goal in exactly `left` moves, in alphabetical order. The
    /// estimate is at most `left`.
    fn descend(&self, descent: &mut DepthFirst<'_>, left: u32, state: State) -> Flow;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    List(usize),
    /// The number of solutions, and the first.
    Count,
}

impl Wanted {
    /// How many solutions to keep.
    pub fn kept(self) -> usize {
        match self {
            Wanted::First | Wanted::Count => 1,
            Wanted::List(limit) => limit,
        }
    }

    pub fn is_met(self, found: &Found) -> bool {
        self != Wanted::Count && found.solutions.len() >= self.kept()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    pub solutions: Vec<Solution>,
    pub count: u64,
}

/// One iteration: the search for solutions of exactly `bound` moves.
pub struct Round<'a> {
    pub exits: &'a Exits,
    /// Hears how many boards have been generated, from any thread.
    pub count: &'a (dyn Fn(u64) + Sync),
    pub pruning: &'a Pruning,
    pub bound: u32,
    pub wanted: Wanted,
    pub budget: &'a Budget,
}

/// A subtree, and the way there.
#[derive(Clone)]
pub struct Branch<P> {
    pub position: P,
    pub path: Vec<Move>,
    pub state: State,
}

/// Why a descent ends early.
pub enum Halt {
    /// It, or a branch before it, has all the solutions that are wanted.
    Enough,
    Stop(Stop),
}

/// The halt is boxed so that the result of a hot recursion fits a register.
pub type Flow = Result<(), Box<Halt>>;

impl Round<'_> {
    /// The directions that are legal and not pruned, as bits.
    #[inline]
    pub fn open(&self, blank: u8, state: State) -> u8 {
        self.exits.open(blank) & self.pruning.allowed(state)
    }

    /// Counts generated boards.
    pub fn settle(&self, nodes: u64) {
        self.budget.spend(nodes);
        (self.count)(nodes);
    }

    /// The branches one move down that stay within the bound, in order.
    pub fn children<P: Subtree>(
        &self,
        branch: &Branch<P>,
        out: &mut Vec<Branch<P>>,
    ) -> Result<(), Stop> {
        for step in branch.position.moves(self, branch.state).iter() {
            let position = branch.position.moved(step)?;
            if position.estimate() < self.bound - branch.path.len() as u32 {
                out.push(Branch {
                    position,
                    path: [&branch.path[..], &[step]].concat(),
                    state: self.pruning.after(branch.state, step.direction()),
                });
            }
        }
        Ok(())
    }

    /// Searches a branch. `poll` is asked now and then whether to go on. `memory` may come from
    /// earlier branches of this round.
    pub fn search(
        &self,
        branch: &Branch<impl Subtree>,
        memory: &mut Memory,
        poll: &dyn Fn() -> Result<(), Halt>,
    ) -> Result<Found, Stop> {
        let mut descent = DepthFirst {
            round: self,
            memory,
            path: &branch.path,
            poll,
            found: Found::default(),
            nodes: 0,
        };
        let outcome = branch.position.descend(
            &mut descent,
            self.bound - branch.path.len() as u32,
            branch.state,
        );
        descent.settle();
        match outcome.map_err(|halt| *halt) {
            Ok(()) | Err(Halt::Enough) => Ok(descent.found),
            Err(Halt::Stop(stop)) => Err(stop),
        }
    }
}

/// What a thread keeps from one branch of a round to the next.
#[derive(Default)]
pub struct Memory {
    pub seen: Seen,
    pub lookups: Option<Box<Lookups>>,
}

/// The search of one branch.
pub struct DepthFirst<'a> {
    pub round: &'a Round<'a>,
    pub memory: &'a mut Memory,
    /// The moves that lead to the branch.
    path: &'a [Move],
    poll: &'a dyn Fn() -> Result<(), Halt>,
    found: Found,
    nodes: u64,
}

impl DepthFirst<'_> {
    /// Counts generated boards, and says whether to go on.
    #[inline]
    pub fn generated(&mut self, nodes: usize) -> Flow {
        self.nodes += nodes as u64;
        if self.nodes >= NODES_BETWEEN_POLLS {
            self.settle();
            (self.poll)()?;
        }
        Ok(())
    }

    /// Takes the moves from the branch to the goal, and says whether to go on.
    #[cold]
    pub fn solved(&mut self, moves: impl Iterator<Item: Into<Move>>) -> Flow {
        self.found.count += 1;
        if self.found.solutions.len() < self.round.wanted.kept() {
            self.found.solutions.push(
                self.path
                    .iter()
                    .copied()
                    .chain(moves.map(Into::into))
                    .collect(),
            );
        }
        if self.round.wanted.is_met(&self.found) {
            Err(Halt::Enough.into())
        } else {
            Ok(())
        }
    }

    fn settle(&mut self) {
        self.round.settle(std::mem::take(&mut self.nodes));
    }
}
