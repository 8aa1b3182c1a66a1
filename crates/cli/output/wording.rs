//! Sentences that several commands print for people.

use std::io;

use tilebase::{Board, Direction, Goal, Metric, Move, Target};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{BestMove, Check};

use crate::failure::Result;
use crate::output::Output;

/// The goal's board and its name, if it has one; or a partial goal.
pub fn goal_text(goal: &Target) -> String {
    match goal.board().ok().and_then(Goal::name_of) {
        Some(name) => format!("{goal} ({name})"),
        None => goal.to_string(),
    }
}

/// Starts the paragraph about a board.
pub fn heading(out: &mut Output, board: &Board, goal: &Target) -> io::Result<()> {
    out.paragraph()?;
    out.line("board", board)?;
    out.line("goal", goal_text(goal))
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
        MoveStyle::Action => "actions of the blank",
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

/// A move as a player makes it.
pub fn best_move_text(board: &Board, best: &BestMove, style: MoveStyle) -> String {
    let way = match best.step.direction().opposite() {
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Up => "up",
    };
    let [from, to] =
        [best.from, best.to].map(|(row, col)| format!("row {} column {}", row + 1, col + 1));
    let name = format_moves(board, &[best.step], style);
    format!(
        "{name}: slide tile {} {way}, from {from} to {to}",
        board.label(best.tile)
    )
}

/// Says whether the board is solvable and why, and if it is not, what would help.
pub fn explain(out: &mut Output, board: &Board, goal: &Target) -> Result {
    let check = Check::for_target(board, goal)?;
    let verdict = if check.solvable {
        "solvable"
    } else {
        "unsolvable"
    };
    out.line("verdict", verdict)?;
    out.line("because", check.because())?;
    if let Some((first, second)) = check.swap {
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
        let [first, second] = [first, second].map(|tile| board.label(tile));
        out.line("to mend", format_args!("swap tiles {first} and {second}"))?;
    }
    Ok(())
}
