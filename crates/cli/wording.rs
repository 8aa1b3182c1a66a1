//! Sentences that several commands print for people.

use std::io;

use tilebase::{Board, Goal, Metric, Move, Target};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Check, Solver};

use crate::failure::Result;
use crate::output::Output;

/// The goal's board and its name, if it has one; or a partial goal.
pub fn goal_text(goal: &Target) -> String {
    match goal.board().ok().and_then(Goal::name_of) {
        Some(name) => format!("{goal} ({name})"),
        None => goal.to_string(),
    }
}

/// Where the goal of an answer comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Given,
    Default,
    /// The default, for a board that seems meant for the usual goal.
    Doubted,
    /// The usual goal, for such a board.
    Usual,
}

/// Starts the paragraph about a board.
pub fn heading(
    out: &mut Output,
    board: &Board,
    goal: &Target,
    standing: Standing,
) -> io::Result<()> {
    out.paragraph()?;
    out.line("board", board)?;
    let label = match standing {
        Standing::Doubted => ", the default",
        Standing::Usual => ", as with --goal last",
        Standing::Given | Standing::Default => "",
    };
    out.line("goal", goal_text(goal) + label)
}

/// `1 move`, `2 moves`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// The distance, with the metric if it is not the usual one.
pub fn distance_text(distance: u32, metric: Metric) -> String {
    match metric {
        Metric::Single => counted(distance, "move"),
        Metric::Multi => counted(distance, "multi-tile move"),
    }
}

/// What the moves of a style name.
pub fn legend(style: MoveStyle) -> &'static str {
    match style {
        MoveStyle::Tile => "where the tile goes",
        MoveStyle::Number => "the tiles to slide",
        _ => "where the blank goes",
    }
}

/// A solution, and what its moves name.
pub fn moves_text(board: &Board, moves: &[Move], style: MoveStyle) -> String {
    match moves {
        [] => "none: this is the goal".to_owned(),
        _ => format!("{} ({})", format_moves(board, moves, style), legend(style)),
    }
}

/// Says so if a named goal is nearer than `distance`, in case the default is not the one meant.
pub fn note_nearer_goal(
    out: &mut Output,
    solver: &Solver,
    board: &Board,
    distance: u32,
) -> io::Result<()> {
    let Some((goal, nearer)) = solver.nearer_goal(board, distance) else {
        return Ok(());
    };
    let nearer = distance_text(nearer, solver.metric());
    out.line("note", format_args!("--goal {goal} is nearer: {nearer}"))
}

/// Says whether the board is solvable and why, and if it is not, what would help.
pub fn explain(out: &mut Output, board: &Board, goal: &Target, standing: Standing) -> Result {
    let check = Check::for_target(board, goal)?;
    let verdict = if check.solvable {
        "solvable"
    } else {
        "unsolvable"
    };
    out.line("verdict", verdict)?;
    out.line("because", check.because())?;
    // The swap would ruin a board that is meant for the other goal.
    if let Some((first, second)) = check.swap.filter(|_| standing != Standing::Doubted) {
        let goals: Vec<_> = check
            .reaches
            .iter()
            .map(|goal| format!("--goal {goal}"))
            .collect();
        out.line(
            "reaches",
            if goals.is_empty() {
                "no named goal".to_owned()
            } else {
                goals.join(", ")
            },
        )?;
        out.line("to mend", format_args!("swap tiles {first} and {second}"))?;
    }
    Ok(())
}
