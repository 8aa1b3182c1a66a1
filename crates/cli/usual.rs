//! For someone who gave no goal and seems to mean the usual one: what to say, and how long to search.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Solver, Tables, UsualGoal};

use crate::failure::tell;
use crate::input::Boards;
use crate::output::Output;

/// The time for an answer that was not asked for, and for one that is surely not wanted.
pub const BRIEF: Duration = Duration::from_secs(2);
/// A complete table of more cells than this takes seconds to generate.
const QUICK_CELLS: usize = 10;
/// In a long file, some board is near the usual goal by chance.
const BOARDS_WATCHED: usize = 20;

/// Says why the usual goal may be the one meant, and gives it.
pub fn announce(out: &mut Output, board: &Board, reason: UsualGoal) -> io::Result<Board> {
    out.paragraph()?;
    out.line("note", format_args!("{reason}."))?;
    out.line(
        "",
        "The answer for --goal last comes first. TILEBASE_GOAL=last makes that the default.",
    )?;
    Ok(Goal::Last
        .board(board.shape())
        .expect("a named goal has every shape"))
}

/// A solver for the usual goal that does not take long.
pub fn solver(goal: &Board, metric: Metric, tables: &Tables) -> Option<Solver> {
    let is_slow = (QUICK_CELLS + 1..=tilebase::Table::MAX_CELLS).contains(&goal.shape().cells());
    let tables = if is_slow {
        tables.clone().no_generate()
    } else {
        tables.clone()
    };
    Some(Solver::new(goal, metric, &tables).ok()?.timeout(BRIEF))
}

/// Tells a terminal once, for a command whose output is only numbers.
pub struct Watch {
    left: usize,
}

impl Watch {
    pub fn new() -> Watch {
        Watch {
            left: BOARDS_WATCHED,
        }
    }

    pub fn look_at(&mut self, boards: &Boards<'_>) {
        if boards.goal_given || self.left == 0 {
            return;
        } else if !io::stderr().is_terminal() {
            return self.left = 0;
        }
        let found = boards
            .iter()
            .take(self.left)
            .find_map(|board| Some((UsualGoal::of(&board)?, board)));
        self.left = self.left.saturating_sub(boards.len());
        if let Some((reason, board)) = found {
            tell(format_args!(
                "{board}: {reason}: pass --goal last, or set TILEBASE_GOAL=last"
            ));
            self.left = 0;
        }
    }
}
