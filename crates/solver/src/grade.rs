//! Judging an answer by playing it.

use std::fmt;

use tilebase::{Answer, Board, Goal, Replay};
use tilebase_notation::{MoveStyle, ReadOptions, Reading, read_answer};

use crate::{Effort, Error, Solver, apply};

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
    /// `unreadable`: its text holds no [`Answer`].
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
    /// The board's distance. It is `None` if the board is unsolvable, if `lower_bound` is not, or if
    /// the answer is unreadable.
    pub distance: Option<u32>,
    /// What the search for the distance had proved, if it timed out. An illegal or unfinished
    /// answer is so at any distance.
    pub lower_bound: Option<u32>,
    /// For a longer answer to a board whose distance is unknown, the length of a shorter solution.
    pub upper_bound: Option<u32>,
    /// The moves of the answer, unless it is illegal or the claim that there is no solution.
    pub length: Option<usize>,
    /// For a longer answer, by how many moves, if the distance is known.
    pub extra: Option<usize>,
    /// For a longer answer, the first move that brings the goal no nearer. It is `None` if the
    /// search for it timed out.
    pub first_wasted: Option<usize>,
    /// For an illegal answer, the first move that cannot be made.
    pub illegal_move: Option<usize>,
    /// Whether a failed answer reaches the goal once its directions are read the other way: as the
    /// tile's instead of the blank's, or the reverse.
    pub other_convention: bool,
    /// The board that the moves of an unfinished answer reach.
    pub ends_at: Option<Board>,
    /// The named goal that an unfinished answer ends at instead, if it ends at one.
    pub other_goal: Option<Goal>,
    /// What [`Solver::grade_text`] read, unless the text is unreadable.
    pub read: Option<Reading>,
    /// Why the text is unreadable, or where a tile or a board of the answer is at odds with the play.
    cause: Option<String>,
}

/// The grounds show so many characters of what was read.
const LONGEST_EXCERPT: usize = 60;

impl Grade {
    fn of(verdict: Verdict) -> Grade {
        Grade {
            verdict,
            distance: None,
            lower_bound: None,
            upper_bound: None,
            length: None,
            extra: None,
            first_wasted: None,
            illegal_move: None,
            other_convention: false,
            ends_at: None,
            other_goal: None,
            read: None,
            cause: None,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = |count: usize| {
            fmt::from_fn(move |f| {
                write!(f, "{count} {}", if count == 1 { "move" } else { "moves" })
            })
        };
        if self.verdict == Verdict::Unreadable {
            return f.write_str(self.cause.as_deref().unwrap_or_default());
        }
        let is_solvable = self.distance.is_some() || self.lower_bound.is_some();
        match (self.illegal_move, self.length, self.extra) {
            (Some(at), ..) => write!(f, "move {at} cannot be made")?,
            (_, None, _) if is_solvable => f.write_str("the board can be solved")?,
            (_, None, _) => return f.write_str("the board is unsolvable"),
            (_, Some(length), Some(extra)) => {
                write!(f, "{}, {extra} more than needed", moves(length))?;
            }
            (_, Some(length), _) if self.verdict == Verdict::Longer => {
                let extra = length - self.upper_bound.map_or(length, |bound| bound as usize);
                write!(f, "{}, at least {extra} more than needed", moves(length))?;
            }
            (_, Some(length), _) if self.verdict == Verdict::Optimal => moves(length).fmt(f)?,
            (_, Some(length), _) => write!(f, "not at the goal after {}", moves(length))?,
        }
        if let Some(cause) = &self.cause {
            write!(f, ": {cause}")?;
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
        if let Some(read) = self.read.as_ref().filter(|read| read.is_excerpt()) {
            let read = read.to_string();
            let rest = if read.len() > LONGEST_EXCERPT {
                "..."
            } else {
                ""
            };
            write!(f, "; read as \"{read:.LONGEST_EXCERPT$}{rest}\"")?;
        }
        Ok(())
    }
}

impl Solver {
    /// Grades what was handed in: [reads](read_answer) the answer in `text`, and
    /// [judges](Solver::grade) it. Text that holds none is [`Verdict::Unreadable`], and no error.
    ///
    /// ```
    /// use tilebase::Metric;
    /// use tilebase_notation::{MoveStyle, ReadOptions};
    /// use tilebase_solver::{Solver, Tables, Verdict};
    ///
    /// let solver = Solver::new(&"123/456/780".parse()?, Metric::Single, &Tables::new())?;
    /// let reply = "Going up would waste a move.\nFinal answer: right, down";
    /// let options = ReadOptions::default();
    /// let grade = solver.grade_text(&"123/405/786".parse()?, reply, MoveStyle::Blank, &options)?;
    /// assert_eq!(grade.verdict, Verdict::Optimal);
    /// assert_eq!(grade.read.unwrap().to_string(), "RD");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Solver::grade`].
    pub fn grade_text(
        &self,
        board: &Board,
        text: &str,
        style: MoveStyle,
        options: &ReadOptions,
    ) -> Result<Grade, Error> {
        self.target().admits(board)?;
        match read_answer(text, style, board.shape(), options) {
            Ok(reading) => {
                let mut grade = self.grade(board, reading.answer())?;
                grade.read = Some(reading);
                Ok(grade)
            }
            Err(error) => Ok(Grade {
                cause: Some(error.cause().to_owned()),
                ..Grade::of(Verdict::Unreadable)
            }),
        }
    }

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
    /// timed out before it could tell whether a shorter one does, and a near-optimal search at the
    /// default effort found none. It holds the answer as its `best`.
    pub fn grade(&self, board: &Board, answer: &Answer) -> Result<Grade, Error> {
        self.target().admits(board)?;
        let replay = apply::replay(board, answer, self.metric());
        let solution = replay.as_ref().filter(|replay| self.is_solved_by(replay));
        let mut upper_bound = None;
        let (distance, lower_bound) = match (self.distance_alone(board), solution) {
            (Ok(distance), _) => (distance, None),
            // The answer itself is the solution that the search was about to find.
            (Err(Error::Limit { lower_bound, .. }), Some(solution))
                if lower_bound as usize == solution.played().len() =>
            {
                (Some(lower_bound), None)
            }
            (Err(Error::Limit { lower_bound, .. }), Some(solution)) => {
                match self.shorter_than(board, solution)? {
                    Some(length) if length == lower_bound => (Some(length), None),
                    Some(length) => {
                        upper_bound = Some(length);
                        (None, Some(lower_bound))
                    }
                    None => {
                        let best = Some(solution.played().to_vec().into());
                        return Err(Error::Limit { lower_bound, best });
                    }
                }
            }
            (Err(Error::Limit { lower_bound, .. }), None) => (None, Some(lower_bound)),
            (Err(error), _) => return Err(error),
        };

        let illegal_move = replay.as_ref().and_then(Replay::illegal_move);
        let legal = replay.as_ref().filter(|_| illegal_move.is_none());
        let mut grade = Grade {
            distance,
            lower_bound,
            upper_bound,
            length: legal.map(|replay| replay.played().len()),
            illegal_move,
            cause: illegal_move.and_then(|_| apply::disagreement(board, answer, self.metric())),
            ..Grade::of(Verdict::Optimal)
        };
        match (solution, distance) {
            (Some(solution), Some(distance)) if solution.played().len() > distance as usize => {
                grade.verdict = Verdict::Longer;
                grade.extra = Some(solution.played().len() - distance as usize);
                grade.first_wasted = match self.first_wasted(solution, distance) {
                    Err(Error::Limit { .. }) => None,
                    found => Some(found?),
                };
            }
            (Some(_), None) => grade.verdict = Verdict::Longer,
            (Some(_), _) => {}
            (None, _) if replay.is_none() && !self.target().can_be_met_from(board) => {}
            (None, _) => {
                grade.verdict = illegal_move.map_or(Verdict::Unfinished, |_| Verdict::Illegal);
                grade.ends_at = legal.map(Replay::board);
                grade.other_goal = grade.ends_at.as_ref().and_then(Goal::name_of);
                if let Answer::Moves(moves) = answer {
                    let opposite = Replay::new(board, self.metric())
                        .moves(moves.iter().map(|step| step.opposite()));
                    grade.other_convention = self.is_solved_by(&opposite);
                }
            }
        }
        Ok(grade)
    }

    /// Whether every move was legal, and the last one met the goal.
    fn is_solved_by(&self, replay: &Replay) -> bool {
        match self.target().is_partial() {
            false => replay.ends_at(self.goal()),
            true => replay.illegal_move().is_none() && self.target().is_met_by(&replay.board()),
        }
    }

    /// [`Solver::distance`], without a near-optimal solution after a timeout.
    fn distance_alone(&self, board: &Board) -> Result<Option<u32>, Error> {
        if !self.searches() {
            return self.distance(board);
        }
        let optimal = self.solve_by(board, &self.budget())?;
        Ok(optimal.map(|optimal| optimal.len() as u32))
    }

    /// The length of a near-optimal solution, if it is shorter than `solution`. Most answers are
    /// beaten by the least effort.
    fn shorter_than(&self, board: &Board, solution: &Replay) -> Result<Option<u32>, Error> {
        if self.target().is_partial() {
            return Ok(None);
        }
        for effort in [Effort::MIN, Effort::DEFAULT] {
            let length = self.unproved(board, Some(solution), effort)?.len();
            if length < solution.played().len() {
                return Ok(Some(length as u32));
            }
        }
        Ok(None)
    }

    /// After `i` moves none is wasted if the goal is within `distance - i`. Waste is never won
    /// back, so bisection finds the first, and no search is deeper than the board's own.
    fn first_wasted(&self, solution: &Replay, distance: u32) -> Result<usize, Error> {
        let mut budget = self.budget();
        let boards: Vec<Board> = solution.boards().take(distance as usize + 1).collect();
        let (mut sound, mut wasteful) = (0, distance + 1);
        while wasteful - sound > 1 {
            let middle = sound.midpoint(wasteful);
            if self.is_within(
                &boards[middle as usize],
                distance - middle,
                budget.next_search(),
            )? {
                sound = middle;
            } else {
                wasteful = middle;
            }
        }
        Ok(wasteful as usize)
    }
}
