//! Noticing a user who gave no goal, and means the usual one.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilebase::{Board, Goal, Table};

use crate::homes::Homes;

/// From this many cells on, a search from near one goal to the other does not end in a minute.
const REMOTE_CELLS: usize = 25;

/// Why a board that was given no goal is likely meant for [`Goal::Last`], which most puzzles have,
/// and not for the default.
///
/// ```
/// use tilebase_solver::UsualGoal;
///
/// let likely = |board: &str| board.parse().map(|board| UsualGoal::of(&board));
/// assert_eq!(likely("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")?, Some(UsualGoal::OnlyInReach));
/// assert_eq!(likely("123/456/708")?, Some(UsualGoal::Nearer));
/// assert_eq!(likely("102/345/678")?, None);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UsualGoal {
    /// The board cannot reach the default.
    OnlyInReach,
    /// It is plainly nearer.
    Nearer,
    /// It is close by, and the default is too far for a search.
    Close,
}

impl UsualGoal {
    /// As [`UsualGoal::of`], for a library that is handed one board at a time: it gives a reason at
    /// most once in a process, and only among the first boards.
    pub fn once(board: &Board) -> Option<UsualGoal> {
        // Among many boards, one is near the usual goal by chance, and looking takes time.
        static BOARDS_LEFT: AtomicUsize = AtomicUsize::new(1000);
        (BOARDS_LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))).ok()?;
        UsualGoal::of(board).inspect(|_| BOARDS_LEFT.store(0, Relaxed))
    }

    /// The reason, if there is one. It takes microseconds, and generates no table.
    pub fn of(board: &Board) -> Option<UsualGoal> {
        let first = Goal::default().board(board.shape()).ok()?;
        let last = Goal::Last.board(board.shape()).ok()?;
        if !board.can_reach(&last) {
            return None;
        } else if !board.can_reach(&first) {
            return Some(UsualGoal::OnlyInReach);
        }
        // A random board is about as far from both, and is seldom under either ratio.
        let exact = |goal| Table::builtin(goal).ok()?.distance(board).ok()?;
        if cfg!(feature = "builtin")
            && let (Some(first), Some(last)) = (exact(&first), exact(&last))
        {
            return (3 * last <= 2 * first).then_some(UsualGoal::Nearer);
        }
        let [first, last] = [first, last].map(|goal| Homes::new(&goal).manhattan(board.cells()));
        if 3 * last <= first && board.shape().cells() >= REMOTE_CELLS {
            return Some(UsualGoal::Close);
        }
        (4 * last <= 3 * first).then_some(UsualGoal::Nearer)
    }
}

impl fmt::Display for UsualGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            UsualGoal::OnlyInReach => "can reach only",
            UsualGoal::Nearer | UsualGoal::Close => "is much nearer to",
        };
        write!(
            f,
            "the default goal has the blank first, but this board {reason} the usual goal, with the blank last"
        )
    }
}
