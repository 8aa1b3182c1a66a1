//! Stages and reviews in words.

use std::io::{self, Write};

use tilebase::{Board, Move};
use tilebase_notation::{MoveStyle, draw_board, format_moves};
use tilebase_solver::{Review, Stage};

use crate::output::Output;
use crate::output::wording::{counted, legend};

/// So many moves are easy to keep track of.
const GROUP: usize = 5;
const GROUPS_ON_A_LINE: usize = 4;

fn tiles_text(stage: &Stage) -> String {
    let tiles = Vec::from_iter(stage.tiles.iter().map(|&tile| stage.start.label(tile)));
    format!(
        "tile{} {}",
        if tiles.len() == 1 { "" } else { "s" },
        tiles.join(" ")
    )
}

/// The moves in groups, as lines.
fn grouped(start: &Board, moves: &[Move], style: MoveStyle) -> Vec<String> {
    let mut board = start.clone();
    let groups = Vec::from_iter(moves.chunks(GROUP).map(|group| {
        let text = format_moves(&board, group, style);
        board = group
            .iter()
            .try_fold(board.clone(), |board, &step| board.moved(step))
            .expect("a stage's moves are legal");
        text
    }));
    groups
        .chunks(GROUPS_ON_A_LINE)
        .map(|line| line.join("   "))
        .collect()
}

/// Prints what a stage places, its moves and the board after it.
pub fn print_stage(
    out: &mut Output,
    label: &str,
    stage: &Stage,
    style: MoveStyle,
) -> io::Result<()> {
    writeln!(out)?;
    if stage.moves.is_empty() {
        return out.line(
            label,
            format_args!("{}: already in place", tiles_text(stage)),
        );
    }
    let length = counted(stage.moves.len(), "move");
    out.line(
        label,
        format_args!("{} in {length} ({})", tiles_text(stage), legend(style)),
    )?;
    for line in grouped(&stage.start, &stage.moves, style) {
        out.line("", line)?;
    }
    draw_board(&stage.end())
        .lines()
        .try_for_each(|line| out.line("", line))
}

/// Prints a line for each move of an answer, and for each of its stages.
pub fn print_review(out: &mut Output, review: &Review, style: MoveStyle) -> io::Result<()> {
    for (number, step) in (1..).zip(&review.steps) {
        let name = format_moves(&step.start, &[step.step], style);
        let left = step
            .distance
            .map_or("?".into(), |distance| distance.to_string());
        let mark = if step.is_wasted == Some(true) {
            ", wasted"
        } else {
            ""
        };
        out.line(
            &format!("move {number}"),
            format_args!("{name} leaves {left}{mark}"),
        )?;
    }
    for (number, stage) in (1..).zip(review.stages.iter().flatten()) {
        let used = stage
            .moves
            .as_ref()
            .map_or("not finished".into(), |moves| counted(moves.len(), "move"));
        let (tiles, fewest) = (tiles_text(&stage.best), stage.best.moves.len());
        out.line(
            &format!("stage {number}"),
            format_args!("{tiles}: {used}; the fewest is {fewest}"),
        )?;
    }
    Ok(())
}
