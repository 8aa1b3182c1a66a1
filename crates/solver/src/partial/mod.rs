//! Answers for a partial goal.
//!
//! There are three ways to them. A goal is searched for, with coarser tables as estimates. If it has
//! few enough states, a table in which its tiles are alike takes over once that pays. A goal that has
//! no such table, but that few boards meet, asks an ordinary solver for each.

mod boards;
mod coarser;
mod deepening;
mod deferred;
mod failures;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use tilebase::{Board, Metric, Move, MoveSet, Solution, Table, Target};
use tilebase_generator::__private::{Alike, Colouring};

use self::boards::FewBoards;
use self::deepening::{Deepening, Learnt};
use self::deferred::Deferred;
use crate::budget::Budget;
use crate::{BestMove, Error, Hint, Tables};

/// The blank can cross alike tiles in so many ways that a list of all solutions may fill any memory.
const MOST_LISTED: usize = 1 << 20;

enum Way {
    FewBoards(FewBoards),
    Search(Box<Deepening>),
}

/// Every board given to it must be able to meet the goal.
pub(crate) struct Partial {
    metric: Metric,
    /// The colour of each tile.
    colours: [u8; 256],
    way: Way,
    own: Option<Deferred>,
}

impl Partial {
    /// Whether its answers will be searched for, at least until it has its table.
    pub fn searches(colouring: &Colouring) -> bool {
        colouring.has_table() || colouring.shape().cells() > Table::MAX_CELLS
    }

    /// Opens the table, if the goal has one and it is there.
    pub fn new(
        target: &Target,
        colouring: &Colouring,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Partial, Error> {
        let mut colours = [0; 256];
        for (&tile, &colour) in target.example().cells().iter().zip(colouring.colours()) {
            colours[usize::from(tile)] = colour;
        }
        let own = Deferred::new(target, colouring, metric, tables)?;
        let way = if own.is_none()
            && let Some(boards) = FewBoards::new(target, colouring, metric, tables)
        {
            Way::FewBoards(boards.prepared()?)
        } else {
            let search = Deepening::new(target, colouring, &colours, metric, tables);
            Way::Search(Box::new(search))
        };
        Ok(Partial {
            metric,
            colours,
            way,
            own,
        })
    }

    /// Whether every answer is a walk through an open table.
    pub fn is_table(&self) -> bool {
        self.table().is_some()
    }

    fn table(&self) -> Option<&Alike> {
        self.own.as_ref()?.table()
    }

    /// The first optimal solution, if it is shorter than `below`.
    pub fn solve(
        &self,
        board: &Board,
        below: u32,
        budget: &Budget,
    ) -> Result<Option<Solution>, Error> {
        self.query(budget).solve(board, 0..below)
    }

    pub fn hint(&self, board: &Board, budget: &Budget) -> Result<Hint, Error> {
        let mut query = self.query(budget);
        let distance = query.first(board)?.len() as u32;
        let moves = query.best_moves(board, distance);
        let moves = moves.map_err(|error| at_least(distance, error))?;
        Ok(Hint::new(board, distance, moves.iter()))
    }

    /// The first `limit` optimal solutions.
    pub fn solutions(
        &self,
        board: &Board,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Solution>, Error> {
        let mut query = self.query(budget);
        let distance = query.first(board)?.len() as u32;
        let listed = query.list(board, distance, limit);
        listed.map_err(|error| at_least(distance, error))
    }

    /// The first optimal solution, and the number of them.
    pub fn count(&self, board: &Board, budget: &Budget) -> Result<(Solution, u64), Error> {
        let mut query = self.query(budget);
        let first = query.first(board)?;
        let count = query.count(board, first.len() as u32);
        let count = count.map_err(|error| at_least(first.len() as u32, error))?;
        // Front ends print it as a signed number.
        match i64::try_from(count) {
            Ok(_) => Ok((first, count)),
            Err(_) => Err(Error::Impossible(format!(
                "{board} has too many optimal solutions to count: 2^63 or more"
            ))),
        }
    }

    fn query<'a>(&'a self, budget: &'a Budget) -> Query<'a> {
        Query {
            partial: self,
            budget,
            learnt: Learnt::default(),
            known: HashMap::new(),
        }
    }
}

/// A timeout that came after the distance was known has proved that much.
fn at_least(distance: u32, error: Error) -> Error {
    match error {
        Error::Limit { best, .. } => Error::Limit {
            lower_bound: distance,
            best,
        },
        error => error,
    }
}

/// The blank's cell and the colour in each cell. Boards with the same have the same solutions.
type State = (usize, Vec<u8>);

/// The work on one board.
struct Query<'a> {
    partial: &'a Partial,
    budget: &'a Budget,
    learnt: Learnt,
    /// The best moves that have been found.
    known: HashMap<State, MoveSet>,
}

impl Query<'_> {
    fn first(&mut self, board: &Board) -> Result<Solution, Error> {
        Ok(self.solve(board, 0..u32::MAX)?.unwrap_or_default())
    }

    /// The first optimal solution, if it has one of the `lengths`. None may be shorter.
    fn solve(&mut self, board: &Board, mut lengths: Range<u32>) -> Result<Option<Solution>, Error> {
        let (own, budget) = (self.partial.own.as_ref(), self.budget);
        let search = match &self.partial.way {
            Way::FewBoards(boards) => return boards.solve(board, lengths, budget),
            Way::Search(search) => search,
        };
        loop {
            own.map_or(Ok(()), |own| own.build_if_due(budget))?;
            if let Some(table) = self.partial.table() {
                return Ok(
                    Some(table.solve(board)?).filter(|moves| moves.len() < lengths.end as usize)
                );
            }
            let patience = own.map_or(u64::MAX, Deferred::patience);
            let found = search.solve(board, &mut lengths, patience, &mut self.learnt, budget);
            own.inspect(|own| own.charge(self.learnt.nodes));
            if let ControlFlow::Break(found) = found? {
                return Ok(found);
            }
        }
    }

    fn best_moves(&mut self, board: &Board, distance: u32) -> Result<MoveSet, Error> {
        if let Some(table) = self.partial.table() {
            return Ok(table.best_moves(board, distance)?);
        } else if distance == 0 {
            return Ok(MoveSet::default());
        }
        let mut moves = Vec::new();
        for BestMove { step, .. } in BestMove::legal(board, self.partial.metric) {
            if self
                .solve(&after(board, step), distance - 1..distance)?
                .is_some()
            {
                moves.push(step);
            }
        }
        Ok(moves.into_iter().collect())
    }

    fn state(&self, board: &Board) -> State {
        let colour = |&tile: &u8| self.partial.colours[usize::from(tile)];
        (board.blank(), board.cells().iter().map(colour).collect())
    }

    /// [`Query::best_moves`] for a walk over all solutions, which meets a state many times.
    fn ways_on(&mut self, board: &Board, distance: u32) -> Result<MoveSet, Error> {
        const POLLED: usize = 1 << 10;
        let state = self.state(board);
        if let Some(&moves) = self.known.get(&state) {
            return Ok(moves);
        } else if self.known.len() % POLLED == POLLED - 1 {
            self.budget.poll().map_err(|stop| stop.into_error(0))?;
        }
        let moves = self.best_moves(board, distance)?;
        self.known.insert(state, moves);
        Ok(moves)
    }

    fn list(&mut self, board: &Board, distance: u32, limit: usize) -> Result<Vec<Solution>, Error> {
        if limit > MOST_LISTED && self.count(board, distance)? > MOST_LISTED as u64 {
            return Err(Error::Impossible(format!(
                "{board} has too many optimal solutions to list: set a limit of at most {MOST_LISTED}"
            )));
        }
        let (mut solutions, mut path) = (Vec::new(), Vec::new());
        // Boards still to be walked from, the next one last: each with the moves to it.
        let mut pending = vec![(board.clone(), 0, None)];
        while solutions.len() < limit
            && let Some((board, made, step)) = pending.pop()
        {
            path.truncate(u32::saturating_sub(made, 1) as usize);
            path.extend(step);
            let older = pending.len();
            let moves = self.ways_on(&board, distance - made)?.iter();
            pending.extend(moves.map(|step| (after(&board, step), made + 1, Some(step))));
            pending[older..].reverse();
            solutions.extend((made == distance).then(|| Solution::from(path.clone())));
        }
        Ok(solutions)
    }

    /// It saturates.
    fn count(&mut self, board: &Board, distance: u32) -> Result<u64, Error> {
        // A board of each state that optimal solutions reach after so many moves, and in how many ways.
        let mut layer = vec![(board.clone(), 1u64)];
        for distance in (1..=distance).rev() {
            let mut next = HashMap::new();
            for (board, ways) in layer {
                for step in self.ways_on(&board, distance)?.iter() {
                    let board = after(&board, step);
                    let (_, sum) = next.entry(self.state(&board)).or_insert((board, 0));
                    *sum = ways.saturating_add(*sum);
                }
            }
            layer = next.into_values().collect();
        }
        Ok(layer
            .iter()
            .fold(0, |sum, (_, ways)| ways.saturating_add(sum)))
    }
}

fn after(board: &Board, step: Move) -> Board {
    board.moved(step).expect("the move is legal")
}
