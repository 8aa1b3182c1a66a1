//! A quick solution for someone at a terminal, while the search for the best one goes on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tilebase::{Board, Metric};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Effort, Solver, Tables};

use crate::failure::tell;

/// A search that ends sooner needs no preview.
const PATIENCE: Duration = Duration::from_millis(300);
/// It takes about a twentieth of a second.
const EFFORT: Effort = Effort::new(3).expect("3 is an effort");

/// Runs `search`. If that turns out slow, a solution for `board` goes to the terminal meanwhile.
pub fn during<T>(
    solver: &Solver,
    board: &Board,
    style: MoveStyle,
    search: impl FnOnce() -> T,
) -> T {
    if !solver.searches() || solver.target().is_partial() || !io::stderr().is_terminal() {
        return search();
    }
    let (running, ended) = mpsc::channel::<()>();
    let preview = move || {
        let is_running = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if is_running(PATIENCE)
            && let Some(message) = quick(solver.goal(), board, style)
            && is_running(Duration::ZERO)
        {
            tell(message);
        }
    };
    thread::scope(|scope| {
        // Where no thread can start, the search does without a preview.
        let _ = thread::Builder::new().spawn_scoped(scope, preview);
        let found = search();
        drop(running);
        found
    })
}

fn quick(goal: &Board, board: &Board, style: MoveStyle) -> Option<String> {
    let solver = Solver::new(goal, Metric::Single, &Tables::in_memory().no_generate()).ok()?;
    let found = solver.solve_near(board, EFFORT).ok()??;
    let moves = format_moves(board, &found.moves, style);
    Some(format!(
        "so far, {found} (--near stops at a good solution):\n  {moves}"
    ))
}
