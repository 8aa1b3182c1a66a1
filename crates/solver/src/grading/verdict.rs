//! What an answer is worth, and why.

use std::fmt;

use tilebase::{Board, Goal};
use tilebase_notation::Reading;

use crate::Bounds;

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
    /// `unreadable`: its text holds no answer that can be read.
    Unreadable,
    /// `?`: it reaches the goal, but time ran out before a shorter way was found or ruled out.
    /// [`Solver::grade`](crate::Solver::grade) says that with an error.
    #[doc(hidden)]
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Optimal => "optimal",
            Verdict::Longer => "longer",
            Verdict::Unfinished => "unfinished",
            Verdict::Illegal => "illegal",
            Verdict::Unreadable => "unreadable",
            Verdict::Undecided => "?",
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
    /// What is proved of the board's distance: all of it, unless the search timed out. It is `None` if
    /// the board is unsolvable, or if the answer is unreadable, for which nothing is searched.
    pub bounds: Option<Bounds>,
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
    /// The board that the legal moves of an unfinished or illegal answer reach.
    pub ends_at: Option<Board>,
    /// The named goal that an unfinished answer ends at instead, if it ends at one.
    pub other_goal: Option<Goal>,
    /// What [`Solver::grade_text`](crate::Solver::grade_text) read, unless the text is unreadable.
    pub read: Option<Reading>,
    /// Why the text is unreadable, or where a tile or a board of the answer is at odds with the play.
    pub(super) cause: Option<String>,
}

/// The grounds show so many characters of what was read.
const LONGEST_EXCERPT: usize = 60;

impl Grade {
    /// The board's distance, if it is solvable and that is proved.
    pub fn distance(&self) -> Option<u32> {
        self.bounds?.distance()
    }

    /// A reward from 0 to 1. It is 1 for an optimal answer, the distance over the length for a longer
    /// one, and 0 for the rest. The shortest solution known stands in for a distance that is not proved.
    ///
    /// It is `None` only for an answer that has no verdict, which [`Solver::grade`](crate::Solver::grade)
    /// reports as an error.
    pub fn score(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Optimal => Some(1.0),
            Verdict::Longer => Some(f64::from(self.bounds?.upper?) / self.length? as f64),
            Verdict::Undecided => None,
            _ => Some(0.0),
        }
    }

    /// The grade of an answer that cannot be read or played.
    #[doc(hidden)]
    pub fn unreadable(cause: String) -> Grade {
        Grade {
            cause: Some(cause),
            ..Grade::of(Verdict::Unreadable)
        }
    }

    /// The grade of an answer whose grading reached its limit with these `bounds`.
    #[doc(hidden)]
    pub fn undecided(bounds: Bounds) -> Grade {
        Grade {
            bounds: Some(bounds),
            ..Grade::of(Verdict::Undecided)
        }
    }

    pub(super) fn of(verdict: Verdict) -> Grade {
        Grade {
            verdict,
            bounds: None,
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
        } else if let (Verdict::Undecided, Some(bounds)) = (self.verdict, self.bounds) {
            let least = moves(bounds.lower as usize);
            return write!(
                f,
                "it reaches the goal, but the search for a shorter solution timed out; a solution needs at least {least}"
            );
        }
        let is_solvable = self.bounds.is_some();
        match (self.illegal_move, self.length, self.extra) {
            (Some(at), ..) => write!(f, "move {at} cannot be made")?,
            (_, None, _) if is_solvable => f.write_str("the board can be solved")?,
            (_, None, _) => return f.write_str("the board is unsolvable"),
            (_, Some(length), Some(extra)) => {
                write!(f, "{}, {extra} more than needed", moves(length))?;
            }
            (_, Some(length), _) if self.verdict == Verdict::Longer => {
                let shorter = self.bounds.and_then(|bounds| bounds.upper);
                let extra = length - shorter.map_or(length, |shorter| shorter as usize);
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
            write!(f, "; it reaches the goal \"{goal}\" instead")?;
        }
        if self.other_convention {
            f.write_str("; it reaches the goal if each direction is read the opposite way")?;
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
