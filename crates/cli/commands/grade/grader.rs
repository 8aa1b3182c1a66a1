//! Judging one answer.

use tilebase::{Board, ErrorKind, Metric, Target};
use tilebase_notation::{MoveStyle, ReadOptions, Submission, read_answer_for};
use tilebase_solver::{Error, Goals, Grade, Review, Solvers, Staging, Verdict};

use super::marked::Marked;
use crate::failure::worded;

pub struct Grader {
    pub goals: Goals,
    pub style: MoveStyle,
    pub options: ReadOptions,
    pub metric: Metric,
    /// Whether each answer is gone through move by move, and in which stages.
    pub reviews: bool,
    pub staging: Option<Staging>,
    pub solvers: Solvers,
}

impl Grader {
    /// It fails only for what is no fault of the row, such as a damaged table or the want of a goal.
    pub fn mark<'a>(&mut self, row: &'a Submission) -> Result<Marked<'a>, Error> {
        let moves = row.moves();
        let written = moves.clone().unwrap_or(None);
        let board = match row.board() {
            Ok(board) => board,
            Err(error) => {
                return Ok(Marked::unreadable(
                    written,
                    format!("board: {}", worded(error.unplaced())),
                ));
            }
        };
        let given = self
            .goals
            .for_answer(row.goal())
            .map_err(|error| error.unplaced().into());
        let (goal, grade) = match (
            given.and_then(|given| Goals::resolve_for(given, board)),
            moves,
        ) {
            (Err(error), _) if error.kind() == ErrorKind::NoGoal => return Err(error),
            (Err(error), _) => (None, Grade::unreadable(worded(error))),
            (Ok(goal), Err(error)) => (Some(goal), Grade::unreadable(worded(error.unplaced()))),
            (Ok(goal), Ok(moves)) => {
                let grade = self.judge(board, &goal, moves)?;
                (Some(goal), grade)
            }
        };
        let review = goal.as_ref().map(|goal| self.review(board, goal, &grade));
        Ok(Marked {
            review: review.transpose()?.flatten(),
            board: Some(board),
            goal,
            moves: written,
            grade,
        })
    }

    /// The distance of an answer's board, -1 if it is unsolvable, or `None` if it is not known. It is
    /// found for an unreadable answer too, which must count against the boards of its distance.
    pub fn distance(&mut self, marked: &Marked<'_>) -> Result<Option<i128>, Error> {
        let Some((board, goal)) = marked.board.zip(marked.goal.as_ref()) else {
            return Ok(None);
        };
        let claimed;
        let grade = match marked.grade.verdict {
            Verdict::Unreadable => {
                claimed = self.judge(board, goal, Some("unsolvable"))?;
                &claimed
            }
            _ => &marked.grade,
        };
        Ok(grade
            .bounds
            .map_or(Some(-1), |bounds| bounds.distance().map(i128::from)))
    }

    pub fn review(
        &mut self,
        board: &Board,
        goal: &Target,
        grade: &Grade,
    ) -> Result<Option<Review>, Error> {
        if !self.reviews {
            return Ok(None);
        }
        self.solvers
            .for_target(goal, self.metric)?
            .review_graded(board, grade, self.staging)
    }

    pub fn judge(
        &mut self,
        board: &Board,
        goal: &Target,
        moves: Option<&str>,
    ) -> Result<Grade, Error> {
        let solver = self.solvers.for_target(goal, self.metric)?;
        let grade = solver.grade_text(board, moves, self.style, &self.options);
        grade.or_else(|error| {
            let mut grade = error.bounds().map(Grade::undecided).ok_or(error)?;
            let read = |text| read_answer_for(text, self.style, board, &self.options).ok();
            grade.read = moves.and_then(read);
            Ok(grade)
        })
    }
}
