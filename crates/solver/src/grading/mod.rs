//! Judging an answer by playing it.

pub(crate) mod review;
mod tally;
mod verdict;

use tilebase::{Answer, Board, Goal, Replay};
use tilebase_notation::{MoveStyle, ReadOptions, read_answer_for};

pub use self::tally::Tally;
pub use self::verdict::{Grade, Verdict};
use crate::{Bounds, Effort, Error, Solver, apply};

impl Solver {
    /// Grades what was handed in: [reads](read_answer_for) the answer in `text`, and
    /// [judges](Solver::grade) it. Text that holds none is [`Verdict::Unreadable`], and no error.
    /// So is `None`, which stands for no reply.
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
    pub fn grade_text<'a>(
        &self,
        board: &Board,
        text: impl Into<Option<&'a str>>,
        style: MoveStyle,
        options: &ReadOptions,
    ) -> Result<Grade, Error> {
        self.target().admits(board)?;
        let Some(text) = text.into() else {
            return Ok(Grade::unreadable("there is no reply".into()));
        };
        match read_answer_for(text, style, board, options) {
            Ok(reading) => {
                let mut grade = self.grade(board, reading.answer())?;
                let blames = matches!(grade.verdict, Verdict::Illegal | Verdict::Unfinished);
                if let Some(doubt) = reading.doubt().filter(|_| blames) {
                    let cause =
                        format!("{doubt}; as it was read, the answer does not reach the goal");
                    grade = Grade::unreadable(cause);
                }
                grade.read = Some(reading);
                Ok(grade)
            }
            Err(error) => Ok(Grade::unreadable(error.cause().to_owned())),
        }
    }

    /// The [review](Solver::review) of the answer that `grade` was given for, unless it is unreadable.
    #[doc(hidden)]
    pub fn review_graded(
        &self,
        board: &Board,
        grade: &Grade,
        staging: Option<crate::Staging>,
    ) -> Result<Option<crate::Review>, Error> {
        let read = grade
            .read
            .as_ref()
            .filter(|_| grade.verdict != Verdict::Unreadable);
        read.map(|read| self.review(board, read.answer(), staging))
            .transpose()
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
        if let Some(cause) = apply::ambiguity(board, answer, self.metric()) {
            return Ok(Grade::unreadable(cause));
        }
        let replay = apply::replay(board, answer, self.metric());
        let solution = replay.as_ref().filter(|replay| self.is_solved_by(replay));
        let bounds = self.bounds_beside(board, solution)?;

        let illegal_move = replay.as_ref().and_then(Replay::illegal_move);
        let legal = replay.as_ref().filter(|_| illegal_move.is_none());
        let mut grade = Grade {
            bounds,
            length: legal.map(|replay| replay.played().len()),
            illegal_move,
            cause: illegal_move.and_then(|_| apply::disagreement(board, answer, self.metric())),
            ..Grade::of(Verdict::Optimal)
        };
        match (solution, grade.distance()) {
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
                grade.ends_at = replay.as_ref().map(Replay::board);
                grade.other_goal = legal.and_then(|legal| Goal::name_of(&legal.board()));
                if let Answer::Moves(moves) = answer {
                    let opposite = Replay::new(board, self.metric())
                        .moves(moves.iter().map(|step| step.opposite()));
                    grade.other_convention = self.is_solved_by(&opposite);
                }
            }
        }
        Ok(grade)
    }

    /// What can be proved of the distance of a board, for which the answer may be a `solution`.
    fn bounds_beside(
        &self,
        board: &Board,
        solution: Option<&Replay>,
    ) -> Result<Option<Bounds>, Error> {
        let lower = match self.distance_alone(board) {
            Err(Error::Limit { lower_bound, .. }) => lower_bound,
            distance => return Ok(distance?.map(Bounds::exact)),
        };
        let upper = match solution {
            None => None,
            // The answer itself is the solution that the search was about to find.
            Some(solution) if solution.played().len() == lower as usize => Some(lower),
            Some(solution) => {
                Some(
                    self.shorter_than(board, solution)?
                        .ok_or_else(|| Error::Limit {
                            lower_bound: lower,
                            best: Some(solution.played().to_vec().into()),
                        })?,
                )
            }
        };
        Ok(Some(Bounds { lower, upper }))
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
