//! Random boards: any solvable one, or one at a given distance.

mod alike;
pub(crate) mod random;
pub(crate) mod sample;

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use tilebase::{Board, Metric, Replay, Table, Target};
use tilebase_generator::__private::has_room;

use crate::budget::Budget;
use crate::heuristics::homes::Homes;
use crate::scramble::alike::Groups;
use crate::scramble::random::Random;
use crate::scramble::sample::{REPORT_EVERY, Scramble, at, choose, from_table, shortage, too_few};
use crate::{BestMove, Error, Solver, Task};

/// No 4x4 board with a corner goal is further (Brüngger, Marzetta, Fukuda and Nievergelt, 1999).
const DEEPEST_4X4: u32 = 80;
/// The same in the multi metric (Norskog and Davidson).
const DEEPEST_4X4_MULTI: u32 = 43;
/// Far beyond what a search can prove; it bounds the length of a random walk.
const DEEPEST_SEARCHED: u32 = 1000;
/// Beyond so many moves and cells, a board at the end of a plain walk takes too long to prove.
const FAR: u32 = 50;
const MOST_CELLS_UNSTEERED: usize = 16;
/// There the walk goes in strides of so many moves, each the best of so many by linear conflicts.
/// That keeps the distance near its lower bound, and so the proof short.
const STEERED: (u32, u32) = (12, 128);
/// The memory that all the boards at one distance may take, before listing them gives way to search.
const LEVEL_BYTES: usize = 128 << 20;

/// `count` distinct boards, uniform among those that can reach `goal`, and never the goal itself.
/// It needs no table. A seed gives the same boards on every platform and in every release.
///
/// # Errors
///
/// If there are fewer such boards, or there is no memory to tell so many apart.
pub fn random_boards(
    goal: &Board,
    count: usize,
    seed: u64,
) -> Result<impl Iterator<Item = Board> + Send + use<>, Error> {
    random_boards_for(&goal.clone().into(), count, seed)
}

/// As [`random_boards`], for a goal that may be partial. No board meets it, and no two look alike.
///
/// # Errors
///
/// As [`random_boards`].
pub fn random_boards_for(
    target: &Target,
    count: usize,
    seed: u64,
) -> Result<impl Iterator<Item = Board> + Send + use<>, Error> {
    let available = Groups::new(target).unsolved_looks();
    if count as u64 > available {
        return Err(too_few(count, available, "solvable ones besides the goal"));
    }
    require_room(target.example(), count)?;
    let goal = target.clone();
    let boards = distinct_boards(target.clone(), seed);
    Ok(boards
        .filter(move |board| !goal.is_met_by(board))
        .take(count))
}

/// `count` distinct boards, uniform among those that cannot reach `goal`. Seeds and errors are as for
/// [`random_boards`].
pub fn unsolvable_boards(
    goal: &Board,
    count: usize,
    seed: u64,
) -> Result<impl Iterator<Item = Board> + Send + use<>, Error> {
    // With two tiles swapped, the goal is reached from exactly the other half of the boards.
    let swapped = |&tile: &u8| match tile {
        1 => 2,
        2 => 1,
        _ => tile,
    };
    let twin = Board::new(
        goal.shape(),
        &Vec::from_iter(goal.cells().iter().map(swapped)),
    )?;
    let twin = Target::from(twin.with_labels(goal.labels()));
    // Where labels repeat, every board is solvable.
    let available = match twin.is_partial() {
        true => 0,
        false => Groups::new(&twin).unsolved_looks().saturating_add(1),
    };
    if count as u64 > available {
        return Err(too_few(count, available, "unsolvable ones"));
    }
    require_room(goal, count)?;
    Ok(distinct_boards(twin, seed).take(count))
}

/// Boards that can meet `target`, of which no two look alike. It never ends.
fn distinct_boards(target: Target, seed: u64) -> impl Iterator<Item = Board> + Send {
    let (groups, mut random, mut drawn) = (Groups::new(&target), Random::new(seed), HashSet::new());
    std::iter::repeat_with(move || groups.any_look(&random.board(&target), &mut random))
        .filter(move |board| drawn.insert(board.clone()))
}

/// Refuses more boards than fit in memory. Each is kept, so that none is drawn twice.
fn require_room(goal: &Board, count: usize) -> Result<(), Error> {
    // While a hash table grows it holds its old slots too, and up to half of either are empty.
    const SLOTS_A_BOARD: usize = 4;
    let spilled = if goal.shape().cells() > 16 || goal.labels().is_some() {
        256
    } else {
        0
    };
    let bytes = count.saturating_mul(SLOTS_A_BOARD * size_of::<Board>() + spilled);
    match count == 0 || has_room(bytes) {
        true => Ok(()),
        false => Err(Error::TooManyBoards { count }),
    }
}

impl Solver {
    /// `count` distinct boards whose distances lie in `distances`.
    ///
    /// Up to 12 cells they are uniform among all such boards, and a seed gives the same ones on
    /// every platform and in every release. On larger shapes, and for a partial goal, each distance is
    /// still exact, but neither of these holds.
    ///
    /// # Errors
    ///
    /// If there are fewer such boards, which the message counts, or if finding one takes longer than
    /// the timeout.
    pub fn scramble(
        &self,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Scramble>, Error> {
        let mut random = Random::new(seed);
        let control = &self.tables.control;
        let in_range = |table: &Table| {
            let levels = (0..).zip(table.histogram());
            levels
                .filter(|(distance, _)| distances.contains(distance))
                .map(|(_, &boards)| boards)
                .sum::<u64>()
        };
        // Where there are fewer boards than were asked for, the error that counts them says more.
        if self
            .table()?
            .is_none_or(|table| count as u64 <= in_range(table))
        {
            require_room(self.goal(), count)?;
        }
        let scrambles = match self.table()? {
            Some(table) => from_table(table, distances, count, &mut random, control)?,
            None => self.by_search(distances, count..=count, &mut random)?,
        };
        control.report(Task::Scramble, count as u64, count as u64)?;
        Ok(self.labelled(scrambles))
    }

    /// `count` distinct boards at each of `distances`, or all that a distance has if they are fewer.
    /// The nearest come first. They are drawn as by [`Solver::scramble`].
    ///
    /// # Errors
    ///
    /// If none of the distances has a board, and otherwise as for [`Solver::scramble`].
    pub fn scramble_each(
        &self,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Scramble>, Error> {
        let (mut random, mut scrambles) = (Random::new(seed), Vec::new());
        let Some(table) = self.table()? else {
            require_room(self.goal(), count.saturating_mul(distances.clone().count()))?;
            for distance in distances {
                scrambles.extend(self.by_search(distance..=distance, 1..=count, &mut random)?);
            }
            return Ok(self.labelled(scrambles));
        };
        let levels = (0..).zip(table.histogram());
        let counts: Vec<(u32, usize)> = levels
            .filter(|(distance, _)| distances.contains(distance))
            .map(|(distance, &size)| (distance, size.min(count as u64) as usize))
            .collect();
        if counts.is_empty() {
            return Err(shortage(table, count, 0, &at(&distances)));
        }
        require_room(self.goal(), counts.iter().map(|level| level.1).sum())?;
        for (distance, count) in counts {
            let (level, control) = (distance..=distance, &self.tables.control);
            scrambles.extend(from_table(table, level, count, &mut random, control)?);
        }
        Ok(self.labelled(scrambles))
    }

    fn labelled(&self, mut scrambles: Vec<Scramble>) -> Vec<Scramble> {
        for drawn in &mut scrambles {
            drawn.board = drawn.board.clone().with_labels(self.goal().labels());
        }
        scrambles
    }

    /// As many boards as there are, within `counts`.
    fn by_search(
        &self,
        distances: RangeInclusive<u32>,
        counts: RangeInclusive<usize>,
        random: &mut Random,
    ) -> Result<Vec<Scramble>, Error> {
        self.require_exact()?;
        let (fewest, count) = counts.into_inner();
        let (goal, shape) = (self.goal(), self.goal().shape());
        let from_corner = |cell: usize, side: usize| cell.min(side - 1 - cell) as u32;
        let (row, col) = shape.position(goal.blank());
        let deepest = match (shape.rows(), shape.cols()) {
            (4, 4) if self.metric() == Metric::Multi => {
                DEEPEST_4X4_MULTI + from_corner(row, 4) + from_corner(col, 4)
            }
            (4, 4) => DEEPEST_4X4 + from_corner(row, 4) + from_corner(col, 4),
            _ => DEEPEST_SEARCHED,
        };
        let (nearest, furthest) = (*distances.start(), deepest.min(*distances.end()));
        if nearest > deepest {
            return Err(Error::Impossible(format!(
                "{shape} scrambles go no further than {deepest} moves"
            )));
        }

        // Near the goal there are few boards: list them, so that a shortage is noticed.
        let (mut listed, mut depth) = (Vec::new(), 0);
        let groups = Groups::new(self.target());
        let (mut before, mut level) = (BTreeSet::new(), BTreeSet::from_iter(groups.solved()));
        let board_bytes = size_of::<Board>() + if shape.cells() > 16 { 256 } else { 0 };
        let plenty = count
            .saturating_mul(4)
            .clamp(1000, LEVEL_BYTES / board_bytes);
        while depth <= furthest && level.len() < plenty {
            let mut next = BTreeSet::new();
            for (done, board) in level.iter().enumerate() {
                if done % REPORT_EVERY == 0 {
                    (self.tables.control).report(Task::Scramble, 0, count as u64)?;
                }
                let moves = BestMove::legal(board, self.metric()).into_iter();
                let neighbours =
                    moves.filter_map(|legal| Some(groups.state(board.moved(legal.step)?)));
                let is_new = |board: &Board| !before.contains(board) && !level.contains(board);
                next.extend(neighbours.filter(is_new));
            }
            before = std::mem::replace(&mut level, next);
            if depth >= nearest {
                listed.extend(before.iter().cloned().map(|board| Scramble {
                    board,
                    distance: depth,
                }));
            }
            depth += 1;
        }
        if depth > furthest || distances.is_empty() {
            let looks = groups
                .looks_of_a_state()
                .saturating_mul(listed.len() as u64);
            let count = looks.clamp(fewest as u64, count as u64) as usize;
            return among(&listed, &groups, &distances, count, random);
        }

        // Building a table must not count toward the first board's timeout.
        self.prepare(std::iter::once(goal.clone()))?;
        let (mut scrambles, mut drawn) = (Vec::new(), HashSet::new());
        let nearest = nearest.max(depth);
        while scrambles.len() < count {
            // Boards that were drawn before spend the budget too, so a shortage ends in a timeout.
            let done = scrambles.len() as u64;
            let mut budget = self.budget().step_of(Task::Scramble, done, count as u64);
            scrambles.push(loop {
                let distance = nearest + random.below(u64::from(furthest - nearest) + 1) as u32;
                let board = self.climb(distance, random, &mut budget)?;
                let board = groups.any_look(&board, random);
                if drawn.insert(board.clone()) {
                    break Scramble { board, distance };
                }
            });
        }
        Ok(scrambles)
    }

    /// Wanders away from the goal, solving as it goes, until it is at least `distance` away; then
    /// walks back along an optimal solution.
    fn climb(
        &self,
        distance: u32,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Board, Error> {
        let homes = Homes::new(self.goal());
        let is_far = distance > FAR && self.goal().shape().cells() > MOST_CELLS_UNSTEERED;
        let (stride, fewest) = if is_far { STEERED } else { (distance, 1) };
        let (mut furthest, mut reached, mut setbacks) = (self.goal().clone(), 0, 0);
        loop {
            // The further out, the fewer walks lead on; so try more and more, and take the likeliest.
            let steps = (distance - reached).min(stride) + 2 * (setbacks % 8);
            let walk = |_| random.walk(furthest.clone(), steps.into(), |_| true);
            let walks = (0..fewest + setbacks.min(30).pow(2)).map(walk);
            let board = walks
                .max_by_key(|board| homes.linear_conflict(board.cells()))
                .unwrap_or_else(|| furthest.clone());
            let solution = match self.solve_by(&board, budget.next_search()) {
                Err(Error::Limit { .. }) => {
                    return Err(Error::Unreached { distance });
                }
                solution => solution?.unwrap_or_default(),
            };
            if let Some(beyond) = solution.len().checked_sub(distance as usize) {
                let back = solution[..beyond].iter().copied();
                return Ok(Replay::new(&board, self.metric()).moves(back).board());
            }
            setbacks += u32::from(solution.len() as u32 <= reached);
            if solution.len() as u32 >= reached {
                (furthest, reached) = (board, solution.len() as u32);
            }
        }
    }
}

/// `count` distinct looks of the states that are `listed`, which are all those at `distances`.
fn among(
    listed: &[Scramble],
    groups: &Groups,
    distances: &RangeInclusive<u32>,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Scramble>, Error> {
    let (states, looks) = (listed.len() as u64, groups.looks_of_a_state());
    if looks == 1 {
        let chosen = choose(count, states, distances, random)?.into_iter();
        return Ok(chosen.map(|at| listed[at as usize].clone()).collect());
    } else if count as u64 > states.saturating_mul(looks) {
        return Err(too_few(count, states * looks, &at(distances)));
    }
    let draws = std::iter::repeat_with(|| {
        let Scramble { board, distance } = &listed[random.below(states) as usize];
        Scramble {
            board: groups.any_look(board, random),
            distance: *distance,
        }
    });
    let mut drawn = HashSet::new();
    let distinct = draws.filter(|draw| drawn.insert(draw.board.clone()));
    Ok(distinct.take(count).collect())
}
