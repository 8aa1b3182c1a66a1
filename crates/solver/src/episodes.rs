//! Many puzzles that are played side by side, for reinforcement learning.

use std::ops::RangeInclusive;
use std::str::FromStr;

use tilebase::{Board, Direction};

use crate::exits::Exits;
use crate::scramble::random::Random;
use crate::scramble::sample::{at, board_at, shortage};
use crate::{Error, Solver};

/// What a step earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// `step`: -1 for every step.
    Step,
    /// `sparse`: 1 for the step that reaches the goal, and otherwise 0.
    Sparse,
    /// `progress`: the distance before the step, less the distance after it.
    Progress,
}

impl FromStr for Reward {
    type Err = Error;

    fn from_str(text: &str) -> Result<Reward, Error> {
        match text {
            "step" => Ok(Reward::Step),
            "sparse" => Ok(Reward::Sparse),
            "progress" => Ok(Reward::Progress),
            _ => Err(Error::Impossible(format!(
                "{text:?} is not a reward: choose step, sparse or progress"
            ))),
        }
    }
}

/// What all the episodes share.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// What a step earns.
    pub reward: Reward,
    /// The steps after which an episode is cut short.
    pub most_steps: u64,
    /// Whether to search for distances and best moves, on a shape that has no table.
    pub searches: bool,
}

/// The state of every episode after a reset or a step. Masks are in the order of [`Direction::ALL`].
#[derive(Debug, Default)]
pub struct Observation {
    /// The boards, back to back.
    pub cells: Vec<u8>,
    /// What the step earned.
    pub rewards: Vec<f64>,
    /// Whether the step reached the goal.
    pub terminated: Vec<bool>,
    /// Whether it was the last step allowed.
    pub truncated: Vec<bool>,
    /// The moves that stay on the board.
    pub legal_moves: Vec<[bool; 4]>,
    /// The distances and the moves that start an optimal solution, if they are known.
    pub truth: Option<(Vec<i16>, Vec<[bool; 4]>)>,
}

#[derive(Clone, Copy, Default)]
struct Episode {
    steps: u64,
    /// The distance at the last observation, if distances are known.
    distance: i16,
    blank: u8,
    is_running: bool,
}

/// Episodes in the single metric. One that has ended starts anew at the next step, which ignores
/// its action and earns nothing.
pub struct Episodes {
    solver: Solver,
    rules: Rules,
    exits: Exits,
    random: Random,
    /// The distances that episodes start at. Without them, any solvable board but the goal is a start.
    starts: Option<RangeInclusive<u32>>,
    cells: Vec<u8>,
    episodes: Vec<Episode>,
}

/// The most episodes at once, so that a slip of the count is refused and does not exhaust memory.
const MOST_EPISODES: usize = 1 << 22;

impl Episodes {
    /// `count` episodes that are yet to be [reset](Episodes::reset).
    ///
    /// # Errors
    ///
    /// If the goal is partial, the count is out of range, or the reward needs distances that are not known.
    pub fn new(solver: &Solver, count: usize, rules: Rules) -> Result<Episodes, Error> {
        let goal = solver.target().board()?;
        let shape = goal.shape();
        if !(1..=MOST_EPISODES).contains(&count) {
            let cause = format!("1 to {MOST_EPISODES} boards can be played at once, not {count}");
            return Err(Error::Impossible(cause));
        } else if rules.most_steps == 0 {
            let cause = "an episode must be allowed at least one step";
            return Err(Error::Impossible(cause.into()));
        } else if rules.reward == Reward::Progress && solver.searches() && !rules.searches {
            return Err(Error::Impossible(format!(
                "the progress reward needs exact distances, which on {shape} cost a search at every step: \
                 turn on exact distances, or choose another reward"
            )));
        }
        Ok(Episodes {
            solver: solver.clone(),
            rules,
            exits: Exits::new(shape),
            random: Random::new(0),
            starts: None,
            cells: goal.cells().repeat(count),
            episodes: vec![Episode::default(); count],
        })
    }

    /// Sets where later episodes start. Each of the distances that has boards is equally likely.
    ///
    /// # Errors
    ///
    /// If they include 0, or the table has no board at any of them.
    pub fn start_at(&mut self, distances: Option<RangeInclusive<u32>>) -> Result<(), Error> {
        let Some(distances) = distances else {
            self.starts = None;
            return Ok(());
        };
        let (nearest, mut furthest) = (*distances.start(), *distances.end());
        if nearest == 0 || distances.is_empty() {
            let cause = "an episode starts at a distance of at least 1";
            return Err(Error::Impossible(cause.into()));
        }
        if let Some(table) = self.solver.table()? {
            furthest = furthest.min(table.histogram().len() as u32 - 1);
            if nearest > furthest {
                return Err(shortage(table, 1, 0, &at(&distances)));
            }
        }
        self.starts = Some(nearest..=furthest);
        Ok(())
    }

    /// Starts every episode anew. The seed also decides the starts of those that follow.
    ///
    /// # Errors
    ///
    /// If the table cannot be had, or a search runs out of time.
    pub fn reset(&mut self, seed: u64) -> Result<Observation, Error> {
        self.random = Random::new(seed);
        (0..self.episodes.len()).try_for_each(|row| self.restart(row))?;
        self.observe()
    }

    /// Moves the blank of each board. A move off the board leaves it as it is, and counts as a step.
    ///
    /// # Errors
    ///
    /// As for [`Episodes::reset`], and unless there is an action for each board.
    pub fn step(&mut self, actions: &[Direction]) -> Result<Observation, Error> {
        let (count, width) = (self.episodes.len(), self.solver.goal().shape().cells());
        if actions.len() != count {
            let cause = format!("got {} actions for {count} boards", actions.len());
            return Err(Error::Impossible(cause));
        }
        for (row, &action) in actions.iter().enumerate() {
            let episode = &mut self.episodes[row];
            if !episode.is_running {
                self.restart(row)?;
                continue;
            }
            let is_legal = self.exits.open(episode.blank) >> action as u8 & 1 == 1;
            let beside = self.exits.neighbour(episode.blank, action);
            // A policy's moves are hard to predict, so a branch would be slow here.
            let next = std::hint::select_unpredictable(is_legal, beside, episode.blank);
            self.cells[row * width..].swap(episode.blank.into(), next.into());
            (episode.blank, episode.steps) = (next, episode.steps + 1);
        }
        self.observe()
    }

    /// The boards as they stand.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let shape = self.solver.goal().shape();
        let board = move |cells| Board::new(shape, cells).expect("a slide keeps a board valid");
        self.cells.chunks(shape.cells()).map(board)
    }

    fn restart(&mut self, row: usize) -> Result<(), Error> {
        let board = self.draw()?;
        let width = board.cells().len();
        self.cells[row * width..][..width].copy_from_slice(board.cells());
        self.episodes[row] = Episode {
            blank: board.blank() as u8,
            ..Episode::default()
        };
        Ok(())
    }

    fn draw(&mut self) -> Result<Board, Error> {
        let (goal, random) = (self.solver.goal(), &mut self.random);
        let Some(starts) = &self.starts else {
            let mut boards = std::iter::repeat_with(|| random.board(self.solver.target()));
            return Ok(boards.find(|board| board != goal).expect("it has no end"));
        };
        let choices = u64::from(starts.end() - starts.start()) + 1;
        let distance = starts.start() + random.below(choices) as u32;
        if let Some(table) = self.solver.table()? {
            let number = random.below(table.histogram()[distance as usize]);
            return board_at(table, distance, number);
        }
        let seed = random.below(u64::MAX);
        let mut drawn = self.solver.scramble(distance..=distance, 1, seed)?;
        Ok(drawn.swap_remove(0).board)
    }

    fn observe(&mut self) -> Result<Observation, Error> {
        let (truth, goal) = (self.truth()?, self.solver.goal().cells());
        let count = self.episodes.len();
        let mut seen = Observation {
            cells: self.cells.clone(),
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
            legal_moves: vec![[false; 4]; count],
            truth,
        };
        for (row, episode) in self.episodes.iter_mut().enumerate() {
            let (distance, is_solved) = match &seen.truth {
                Some((distances, _)) => (distances[row], distances[row] == 0),
                None => (0, self.cells[row * goal.len()..].starts_with(goal)),
            };
            seen.rewards[row] = match self.rules.reward {
                _ if episode.steps == 0 => 0.0,
                Reward::Step => -1.0,
                Reward::Sparse => is_solved.into(),
                Reward::Progress => (episode.distance - distance).into(),
            };
            let is_last = episode.steps == self.rules.most_steps;
            (seen.terminated[row], seen.truncated[row]) = (is_solved, is_last);
            let open = self.exits.open(episode.blank);
            seen.legal_moves[row] = Direction::ALL.map(|way| open >> way as u8 & 1 == 1);
            (episode.distance, episode.is_running) = (distance, !is_solved && !is_last);
        }
        Ok(seen)
    }

    #[expect(clippy::type_complexity, reason = "it is the field of an observation")]
    fn truth(&self) -> Result<Option<(Vec<i16>, Vec<[bool; 4]>)>, Error> {
        let count = self.episodes.len();
        if let Some(table) = self.solver.table()? {
            let (mut distances, mut best) = (vec![0; count], vec![[false; 4]; count]);
            table.distances(&self.cells, &mut distances)?;
            table.best_directions(&self.cells, &mut best)?;
            return Ok(Some((distances.into_iter().map(i16::from).collect(), best)));
        } else if !self.rules.searches {
            return Ok(None);
        }
        let (mut distances, mut best) = (Vec::new(), Vec::new());
        let boards = Vec::from_iter(self.boards());
        self.solver.batch(&boards, Solver::hint, |_, hint| {
            let hint = hint?.expect("a slide keeps a board solvable");
            let is_best = |way| (hint.best_moves.iter()).any(|best| best.step.direction() == way);
            distances.push(hint.distance as i16);
            best.push(Direction::ALL.map(is_best));
            Ok::<(), Error>(())
        })?;
        Ok(Some((distances, best)))
    }
}
