//! One depth-first descent under a bound: the inner loop of IDA*.

use tilebase::{Direction, Move, Solution};

use super::pruning::{Pruning, State};
use super::{Limits, Searcher, Stop};

/// A descent looks up from its work after this many boards.
const NODES_BETWEEN_POLLS: u64 = 1 << 14;

/// A board with its estimate, changed in place. Cells and directions are the user's.
pub trait Position: Clone + Send + Sync {
    /// A move that has been looked at.
    type Child: Copy + Default;

    fn blank(&self) -> u8;
    /// A lower bound on the distance, of the same parity.
    fn estimate(&self) -> u32;
    fn is_goal(&self) -> bool;
    /// Starts on a legal move. Memory that it needs is asked for here, and read in
    /// [`Position::weigh`], so that the waits for all of a board's moves overlap.
    fn look(&self, direction: Direction) -> Self::Child;
    /// The estimate after the move.
    fn weigh(&self, child: &mut Self::Child) -> Result<u32, tilebase::Error>;
    /// Makes a move that has been weighed, and leaves in `child` the move that takes it back.
    fn play(&mut self, child: &mut Self::Child);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    List(usize),
    Count,
}

impl Wanted {
    /// How many solutions to keep.
    pub fn kept(self) -> usize {
        match self {
            Wanted::First => 1,
            Wanted::List(limit) => limit,
            Wanted::Count => 0,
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
    pub searcher: &'a Searcher,
    pub pruning: &'a Pruning,
    pub bound: u32,
    pub wanted: Wanted,
    pub limits: &'a Limits,
}

/// A subtree.
#[derive(Clone)]
pub struct Branch<P> {
    pub position: P,
    pub path: Vec<Direction>,
    pub state: State,
}

/// Why a descent unwinds early.
pub enum Halt {
    /// It, or a branch before it, has all the solutions that are wanted.
    Enough,
    Stop(Stop),
}

impl Round<'_> {
    /// The directions that are legal and not pruned, as bits.
    #[inline]
    fn open(&self, position: &impl Position, state: State) -> u8 {
        self.searcher.legal[usize::from(position.blank())] & self.pruning.allowed(state)
    }

    /// The branches one move down that stay within the bound, in order.
    pub fn children<P: Position>(
        &self,
        branch: &Branch<P>,
        out: &mut Vec<Branch<P>>,
    ) -> Result<(), Stop> {
        let open = self.open(&branch.position, branch.state);
        for direction in Direction::ALL
            .into_iter()
            .filter(|&direction| open >> direction as u8 & 1 == 1)
        {
            let mut child = branch.position.look(direction);
            if branch.position.weigh(&mut child)? < self.bound - branch.path.len() as u32 {
                let mut next = branch.clone();
                next.position.play(&mut child);
                next.path.push(direction);
                next.state = self.pruning.after(branch.state, direction);
                out.push(next);
            }
        }
        Ok(())
    }
}

/// A thread's work on one round.
pub struct Descent<'a> {
    round: &'a Round<'a>,
    /// The moves so far. The move made with `n` to go is at `n - 1`.
    path: Vec<Direction>,
    found: Found,
    nodes: u64,
}

impl<'a> Descent<'a> {
    pub fn new(round: &'a Round<'a>) -> Descent<'a> {
        Descent {
            round,
            path: vec![Direction::Down; round.bound as usize],
            found: Found::default(),
            nodes: 0,
        }
    }

    /// Searches a branch. `poll` is asked now and then whether to go on.
    pub fn search<P: Position>(
        &mut self,
        branch: &Branch<P>,
        poll: &dyn Fn() -> Result<(), Halt>,
    ) -> Result<Found, Stop> {
        self.path
            .iter_mut()
            .rev()
            .zip(&branch.path)
            .for_each(|(slot, &direction)| *slot = direction);
        let left = self.round.bound - branch.path.len() as u32;
        let outcome = self.visit(&mut branch.position.clone(), left, branch.state, poll);
        let found = std::mem::take(&mut self.found);
        match outcome.map_err(|halt| *halt) {
            Ok(()) | Err(Halt::Enough) => Ok(found),
            Err(Halt::Stop(stop)) => Err(stop),
        }
    }

    /// The halt is boxed so that the result of this hot recursion fits a register.
    fn visit<P: Position>(
        &mut self,
        position: &mut P,
        left: u32,
        state: State,
        poll: &dyn Fn() -> Result<(), Halt>,
    ) -> Result<(), Box<Halt>> {
        if left == 0 {
            return self.arrive(position);
        }
        if self.nodes >= NODES_BETWEEN_POLLS {
            self.settle();
            poll()?;
        }
        let mut children = [(Direction::Down, P::Child::default()); 4];
        let (mut open, mut count) = (self.round.open(position, state), 0);
        while open != 0 {
            let direction = Direction::ALL[open.trailing_zeros() as usize % 4];
            children[count % 4] = (direction, position.look(direction));
            open &= open - 1;
            count += 1;
        }
        self.nodes += count as u64;
        for (direction, child) in children.iter_mut().take(count) {
            if position
                .weigh(child)
                .map_err(|error| Halt::Stop(error.into()))?
                < left
            {
                self.path[left as usize - 1] = *direction;
                position.play(child);
                self.visit(
                    position,
                    left - 1,
                    self.round.pruning.after(state, *direction),
                    poll,
                )?;
                position.play(child);
            }
        }
        Ok(())
    }

    #[cold]
    fn arrive(&mut self, position: &impl Position) -> Result<(), Box<Halt>> {
        // An estimate of zero is not trusted, so that a table that lies cannot fake a solution.
        if position.is_goal() {
            self.found.count += 1;
            if self.found.solutions.len() < self.round.wanted.kept() {
                self.found.solutions.push(
                    self.path
                        .iter()
                        .rev()
                        .map(|&direction| Move::from(direction))
                        .collect(),
                );
            }
        }
        if self.round.wanted.is_met(&self.found) {
            Err(Halt::Enough.into())
        } else {
            Ok(())
        }
    }

    fn settle(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        self.round.limits.spend(nodes);
        self.round.searcher.spend(nodes);
    }
}

impl Drop for Descent<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}
