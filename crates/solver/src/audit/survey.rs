//! The boards that an audit asks about, with their true distances.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tilebase::{Board, Direction, Metric, Table};

use crate::scramble::random::Random;
use crate::{Error, Solver, Tables, Task};

/// The sample is held in memory with its neighbours, which on 16x16 takes about 3 KB a board.
const LARGEST_SAMPLE: usize = 500_000;

/// Finds a board among those of a survey.
enum Positions {
    /// By the board's index in the table.
    Indexed(Table, Vec<u32>),
    Hashed(HashMap<Board, usize>),
}

pub struct Survey {
    /// The boards to check, by distance, so from the goal; then their other neighbours, and the
    /// goal if it is not yet there. None comes twice.
    pub boards: Arc<Vec<Board>>,
    /// The distance of each board to check.
    pub distances: Vec<u32>,
    /// Where the goal stands in `boards`.
    pub goal: usize,
    pub is_complete: bool,
    /// The seed, if this is a sample.
    pub seed: Option<u64>,
    positions: Positions,
    solver: Solver,
}

impl Survey {
    pub fn complete(goal: &Board, tables: &Tables) -> Result<Survey, Error> {
        let table = tables.table(goal, Metric::Single)?;
        let (mut boards, mut distances) = (Vec::new(), Vec::new());
        for distance in 0..table.histogram().len() as u32 {
            boards.extend(table.boards_at(distance)?);
            distances.resize(boards.len(), distance);
        }
        let solvable = (3..=goal.shape().cells()).product();
        if boards.len() != solvable || boards[0] != *goal {
            return Err(table.file().damaged("its distances are wrong").into());
        }
        let mut positions = vec![0; solvable];
        for (board, position) in boards.iter().zip(0..) {
            positions[index(&table, board)] = position;
        }
        Ok(Survey {
            boards: Arc::new(boards),
            distances,
            goal: 0,
            is_complete: true,
            seed: None,
            positions: Positions::Indexed(table, positions),
            solver: Solver::new(goal, Metric::Single, tables)?,
        })
    }

    pub fn sample(goal: &Board, tables: &Tables, size: usize, seed: u64) -> Result<Survey, Error> {
        if !(1..=LARGEST_SAMPLE).contains(&size) {
            return Err(Error::Impossible(format!(
                "a sample holds 1 to {LARGEST_SAMPLE} boards, not {size}"
            )));
        }
        let solver = Solver::new(goal, Metric::Single, tables)?;
        let drawn = draw(&solver, size, seed)?;
        Ok(Survey {
            seed: Some(seed),
            ..Survey::of(&solver, &drawn, false)?
        })
    }

    pub fn given(
        goal: &Board,
        tables: &Tables,
        boards: &[Board],
        timeout: Duration,
    ) -> Result<Survey, Error> {
        for board in boards {
            board.fits(goal)?;
            if !board.can_reach(goal) {
                return Err(Error::Impossible(format!(
                    "{board} cannot reach the goal {goal}, so it has no distance to audit against"
                )));
            }
        }
        let mut seen = HashSet::new();
        let distinct: Vec<Board> = boards
            .iter()
            .filter(|&board| seen.insert(board))
            .cloned()
            .collect();
        if !(1..=LARGEST_SAMPLE).contains(&distinct.len()) {
            return Err(Error::Impossible(format!(
                "an audit takes 1 to {LARGEST_SAMPLE} boards, not {}",
                distinct.len()
            )));
        }
        let solver = Solver::new(goal, Metric::Single, tables)?.timeout(timeout);
        Survey::of(&solver, &distinct, true)
    }

    /// A survey of distinct, solvable boards.
    fn of(solver: &Solver, boards: &[Board], are_given: bool) -> Result<Survey, Error> {
        let (mut checked, total) = (Vec::with_capacity(boards.len()), boards.len() as u64);
        solver.batch(boards, Solver::distance, |board, distance| {
            let distance = distance.map_err(|error| match error {
                Error::Limit { .. } if are_given => Error::Impossible(format!(
                    "the distance of {board} was not found within the timeout: raise that, or leave the board out"
                )),
                error => error,
            });
            checked.extend(distance?.map(|distance| (distance, board.clone())));
            let control = &solver.tables.control;
            Ok::<_, Error>(control.report(Task::Search, checked.len() as u64, total)?)
        })?;
        checked.sort_unstable();

        let (distances, mut boards): (Vec<u32>, Vec<Board>) = checked.into_iter().unzip();
        let mut positions: HashMap<Board, usize> = boards.iter().cloned().zip(0..).collect();
        let mut place = |boards: &mut Vec<Board>, board: Board| {
            *positions.entry(board).or_insert_with_key(|board| {
                boards.push(board.clone());
                boards.len() - 1
            })
        };
        for position in 0..distances.len() {
            for neighbour in neighbours(&boards[position].clone()) {
                place(&mut boards, neighbour);
            }
        }
        Ok(Survey {
            goal: place(&mut boards, solver.goal().clone()),
            boards: Arc::new(boards),
            distances,
            is_complete: false,
            seed: None,
            positions: Positions::Hashed(positions),
            solver: solver.clone(),
        })
    }

    /// Where the neighbours of a board to check stand in `boards`.
    pub fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> {
        neighbours(&self.boards[position]).map(|board| self.position(&board))
    }

    fn position(&self, board: &Board) -> usize {
        match &self.positions {
            Positions::Indexed(table, positions) => positions[index(table, board)] as usize,
            Positions::Hashed(positions) => positions[board],
        }
    }

    /// For each board to check, the share of its lowest neighbours that are nearer to the goal.
    /// The goal has none, and nor has a board whose search timed out.
    pub fn move_accuracies(&self, values: &[f64]) -> Result<Vec<Option<f64>>, Error> {
        let checked = &self.boards[..self.distances.len()];
        let mut shares = Vec::with_capacity(checked.len());
        let query = |solver: &Solver, board: &Board| self.move_accuracy(solver, board, values);
        self.solver.batch(checked, query, |_, share| {
            shares.push(match share {
                Err(Error::Limit { .. }) => None,
                share => share?,
            });
            Ok::<(), Error>(())
        })?;
        Ok(shares)
    }

    fn move_accuracy(
        &self,
        solver: &Solver,
        board: &Board,
        values: &[f64],
    ) -> Result<Option<f64>, Error> {
        let position = self.position(board);
        let Some(nearer) = self.distances[position].checked_sub(1) else {
            return Ok(None);
        };
        let mut lowest = Vec::from_iter(self.neighbours(position));
        let least = (lowest.iter().map(|&at| values[at])).fold(f64::INFINITY, f64::min);
        lowest.retain(|&at| values[at] == least);
        let mut optimal = 0;
        for &at in &lowest {
            optimal += u32::from(match self.distances.get(at) {
                Some(&distance) => distance == nearer,
                None => solver.is_within(&self.boards[at], nearer, &solver.budget())?,
            });
        }
        Ok(Some(f64::from(optimal) / lowest.len() as f64))
    }
}

fn index(table: &Table, board: &Board) -> usize {
    table
        .index_of(board)
        .expect("a survey has only solvable boards") as usize
}

fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().filter_map(|to| board.moved(to))
}

/// `size` distinct boards, the goal first. Uniform boards alone would all be far from the goal,
/// where few heuristics overestimate, and on a large shape too far to search.
fn draw(solver: &Solver, size: usize, seed: u64) -> Result<Vec<Board>, Error> {
    let (goal, mut random) = (solver.goal(), Random::new(seed));
    let has_patterns = (goal.shape().rows(), goal.shape().cols()) == (4, 4);
    let longest = if solver.searches() && !has_patterns {
        30
    } else {
        50
    };
    let (mut drawn, mut seen) = (vec![goal.clone()], HashSet::from([goal.clone()]));
    while drawn.len() < size {
        solver.tables.control.report(Task::Search, 0, 0)?;
        let (start, steps) = if solver.searches() || drawn.len() % 2 == 1 {
            (goal.clone(), 1 + random.below(longest))
        } else {
            (random.board(&goal.clone().into()), 0)
        };
        // A walk that ends on a board already drawn goes on, so the nearest levels fill up.
        let board = random.walk(start, steps, |board| !seen.contains(board));
        seen.insert(board.clone());
        drawn.push(board);
    }
    Ok(drawn)
}
