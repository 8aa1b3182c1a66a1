//! Judging an answer by playing it.

use std::fmt;

use tilebase::__private::other_shape;
use tilebase::{Answer, Board, Direction, Goal, Metric, Move};

use crate::{Error, Solver};

/// What an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// `optimal`: it reaches the goal in the fewest moves, or rightly says that none does.
    Optimal,
    /// `longer`: it reaches the goal, in more moves than needed.
    Longer,
    /// `unfinished`: it ends elsewhere, or calls a solvable board unsolvable.
    Unfinished,
    /// `illegal`: one of its moves cannot be made.
    Illegal,
    /// `unreadable`: for callers to give to text that is no [`Answer`].
    Unreadable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Optimal => "optimal",
            Verdict::Longer => "longer",
            Verdict::Unfinished => "unfinished",
            Verdict::Illegal => "illegal",
            Verdict::Unreadable => "unreadable",
        })
    }
}

/// A verdict and its grounds. It prints as the grounds, in one line.
///
/// Moves are counted in the solver's metric, and numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The board's distance. It is `None` if the board is unsolvable, or if `lower_bound` is not.
    pub distance: Option<u32>,
    /// What the search for the distance had proved, if it timed out. An illegal or unfinished
    /// answer is so at any distance.
    pub lower_bound: Option<u32>,
    /// The moves of the answer, unless it is illegal or the claim that there is no solution.
    pub length: Option<usize>,
    /// For a longer answer, by how many moves.
    pub extra: Option<usize>,
    /// For a longer answer, the first move that brings the goal no nearer. It is `None` if the
    /// search for it timed out.
    pub first_wasted: Option<usize>,
    /// For an illegal answer, the first move that cannot be made.
    pub illegal_move: Option<usize>,
    /// Whether a failed answer reaches the goal once its directions are read the other way: as the
    /// tile's instead of the blank's, or the reverse.
    pub other_convention: bool,
    /// The named goal that an unfinished answer ends at instead, if it ends at one.
    pub other_goal: Option<Goal>,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = |count: usize| format!("{count} move{}", if count == 1 { "" } else { "s" });
        let is_solvable = self.distance.is_some() || self.lower_bound.is_some();
        match (self.illegal_move, self.length, self.extra) {
            (Some(at), ..) => write!(f, "move {at} cannot be made")?,
            (_, None, _) if is_solvable => f.write_str("the board can be solved")?,
            (_, None, _) => return f.write_str("the board is unsolvable"),
            (_, Some(length), Some(extra)) => {
                write!(f, "{}, {extra} more than needed", moves(length))?;
            }
            (_, Some(length), _) if self.verdict == Verdict::Optimal => {
                f.write_str(&moves(length))?
            }
            (_, Some(length), _) => write!(f, "not at the goal after {}", moves(length))?,
        }
        if let Some(at) = self.first_wasted {
            write!(f, "; move {at} is the first wasted")?;
        }
        if !is_solvable {
            f.write_str("; the board is unsolvable")?;
        }
        if let Some(goal) = &self.other_goal {
            write!(f, "; it solves for goal {goal} instead")?;
        }
        if self.other_convention {
            f.write_str("; it reaches the goal in the other direction convention")?;
        }
        Ok(())
    }
}

impl Solver {
    /// Plays `answer` from `board` and judges it. Any optimal solution is accepted.
    ///
    /// ```
    /// use tilebase::{Answer, Metric};
    /// use tilebase_solver::{Solver, Tables, Verdict};
    ///
    /// let solver = Solver::new(&"012/345/678".parse()?, Metric::Single, &Tables::new())?;
    /// let answer = Answer::Tiles(vec![8, 7, 7, 7, 4, 3]);
    /// let grade = solver.grade(&"312/475/680".parse()?, &answer)?;
    /// assert_eq!((grade.verdict, grade.extra), (Verdict::Longer, Some(2)));
    /// assert_eq!(grade.to_string(), "6 moves, 2 more than needed; move 3 is the first wasted");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// How a slide is spelt makes no difference: `R2` and `RR` are both two moves in the single
    /// metric, and both one in the multi metric. There, a tile that is further from the blank in
    /// its row or column pushes those between.
    ///
    /// # Errors
    ///
    /// As for any query. [`Error::Limit`] means that the answer reaches the goal, but the search
    /// timed out before it could tell whether a shorter one does.
    pub fn grade(&self, board: &Board, answer: &Answer) -> Result<Grade, Error> {
        if board.shape() != self.goal().shape() {
            return Err(other_shape(board.shape(), self.goal()).into());
        }
        let play = || Replay::new(board, self.metric());
        let replay = match answer {
            Answer::Unsolvable => None,
            Answer::Moves(moves) => Some(play().moves(moves.iter().copied())),
            Answer::Tiles(tiles) => Some(play().tiles(tiles)),
            _ => {
                return Err(Error::Impossible(
                    "this kind of answer cannot be graded".into(),
                ));
            }
        };
        let solution = replay.as_ref().filter(|replay| replay.ends_at(self.goal()));
        let (distance, lower_bound) = match (self.distance(board), solution) {
            (Ok(distance), _) => (distance, None),
            // The answer itself is the solution that the search was about to find.
            (Err(Error::Limit { lower_bound }), Some(solution))
                if lower_bound as usize == solution.played.len() =>
            {
                (Some(lower_bound), None)
            }
            (Err(Error::Limit { lower_bound }), None) => (None, Some(lower_bound)),
            (Err(error), _) => return Err(error),
        };

        let illegal_move = replay.as_ref().and_then(|replay| replay.illegal_move);
        let legal = replay.as_ref().filter(|_| illegal_move.is_none());
        let mut grade = Grade {
            verdict: Verdict::Optimal,
            distance,
            lower_bound,
            length: legal.map(|replay| replay.played.len()),
            extra: None,
            first_wasted: None,
            illegal_move,
            other_convention: false,
            other_goal: None,
        };
        match (solution, distance) {
            (Some(solution), Some(distance)) if solution.played.len() > distance as usize => {
                grade.verdict = Verdict::Longer;
                grade.extra = Some(solution.played.len() - distance as usize);
                grade.first_wasted = match self.first_wasted(board, &solution.played, distance) {
                    Err(Error::Limit { .. }) => None,
                    found => Some(found?),
                };
            }
            (Some(_), _) => {}
            (None, _) if replay.is_none() && !board.can_reach(self.goal()) => {}
            (None, _) => {
                grade.verdict = illegal_move.map_or(Verdict::Unfinished, |_| Verdict::Illegal);
                grade.other_goal = legal.and_then(|replay| Goal::name_of(&replay.board));
                if let Answer::Moves(moves) = answer {
                    let opposite = play().moves(moves.iter().map(|step| step.opposite()));
                    grade.other_convention = opposite.ends_at(self.goal());
                }
            }
        }
        Ok(grade)
    }

    /// After `i` moves none is wasted if the goal is within `distance - i`. Waste is never won
    /// back, so bisection finds the first, and no search is deeper than the board's own.
    fn first_wasted(&self, board: &Board, moves: &[Move], distance: u32) -> Result<usize, Error> {
        let deadline = self.deadline();
        let (mut sound, mut wasteful) = (0, distance + 1);
        while wasteful - sound > 1 {
            let middle = sound.midpoint(wasteful);
            let played = moves[..middle as usize].iter();
            let reached = played.fold(board.clone(), |at, &step| at.moved(step).unwrap_or(at));
            if self.is_within(&reached, distance - middle, deadline)? {
                sound = middle;
            } else {
                wasteful = middle;
            }
        }
        Ok(wasteful as usize)
    }
}

/// An answer, played as far as it is legal.
struct Replay {
    board: Board,
    metric: Metric,
    /// The legal moves, as the metric counts them.
    played: Vec<Move>,
    illegal_move: Option<usize>,
}

impl Replay {
    fn new(board: &Board, metric: Metric) -> Replay {
        Replay {
            board: board.clone(),
            metric,
            played: Vec::new(),
            illegal_move: None,
        }
    }

    fn ends_at(&self, goal: &Board) -> bool {
        self.illegal_move.is_none() && self.board == *goal
    }

    fn moves(mut self, mut moves: impl Iterator<Item = Move>) -> Replay {
        self.illegal_move = moves.try_for_each(|step| self.slide(step)).err();
        self
    }

    fn tiles(mut self, tiles: &[u8]) -> Replay {
        let slide = |&tile: &u8| {
            let step = self.move_of(tile).ok_or(self.played.len() + 1)?;
            self.slide(step)
        };
        self.illegal_move = tiles.iter().try_for_each(slide).err();
        self
    }

    /// The move that slides `tile`, if the metric has one.
    fn move_of(&self, tile: u8) -> Option<Move> {
        let shape = self.board.shape();
        let reach = match self.metric {
            Metric::Single => 1,
            Metric::Multi => usize::MAX,
        };
        Direction::ALL.into_iter().find_map(|direction| {
            let next = |&cell: &usize| shape.neighbour(cell, direction);
            let line = std::iter::successors(next(&self.board.blank()), next);
            let between = line
                .take(reach)
                .position(|cell| self.board.cells()[cell] == tile)?;
            Move::new(direction, between + 1)
        })
    }

    /// Plays `step` a tile at a time. The error is the number of the move that leaves the board.
    fn slide(&mut self, step: Move) -> Result<(), usize> {
        let direction = step.direction();
        for _ in 0..step.tiles() {
            let goes_on =
                |last: &mut Move| self.metric == Metric::Multi && last.direction() == direction;
            let tiles = self.played.pop_if(goes_on).map_or(0, Move::tiles);
            let number = self.played.len() + 1;
            self.board = self.board.moved(direction).ok_or(number)?;
            self.played
                .push(Move::new(direction, tiles + 1).ok_or(number)?);
        }
        Ok(())
    }
}
