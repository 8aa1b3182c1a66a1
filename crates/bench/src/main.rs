//! Times tilebase beside its baselines and peers, in one run.
//!
//! ```text
//! cargo run --release --manifest-path crates/bench/Cargo.toml -- [GROUP]... [KORF100.tsv]
//! ```
//!
//! The groups are `3x3`, `cli`, `search`, `large` and `4x4`; with none, all run. Every comparison
//! also checks that both sides give the same answers.

mod eight;
mod fifteen;
mod large;
mod peer;
mod process;
mod report;
mod search;
mod textbook;

use std::path::Path;
use std::process::ExitCode;

use tilebase::{Board, Goal};

use crate::process::Cli;

const GROUPS: [&str; 5] = ["3x3", "cli", "search", "large", "4x4"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, file] = &arguments[..]
        && flag == fifteen::SLIDY_FLAG
    {
        fifteen::solve_with_slidy(Path::new(file));
        return ExitCode::SUCCESS;
    }
    let (groups, files): (Vec<&str>, Vec<&str>) = arguments
        .iter()
        .map(String::as_str)
        .partition(|word| GROUPS.contains(word));
    if let Some(word) = files.iter().find(|file| !Path::new(file).is_file()) {
        eprintln!(
            "{word} is neither a file nor one of the groups {}",
            GROUPS.join(", ")
        );
        return ExitCode::from(2);
    }

    let runs = |group| groups.is_empty() || groups.contains(&group);
    let cli = std::cell::LazyCell::new(Cli::build);
    report::header();
    if runs("3x3") {
        eight::run();
    }
    if runs("cli") {
        eight::run_cli(&cli);
    }
    if runs("search") {
        search::run();
    }
    if runs("large") {
        large::run(&cli);
    }
    if runs("4x4") {
        fifteen::run(&cli, files.first().map(Path::new));
    }
    ExitCode::SUCCESS
}

/// The goal of a shape, and `count` seeded random boards that can reach it.
fn boards(goal: Goal, shape: &str, count: usize) -> (Board, Vec<Board>) {
    let goal = goal.board(shape.parse().unwrap()).unwrap();
    let boards = tilebase_solver::random_boards(&goal, count, 1)
        .unwrap()
        .collect();
    (goal, boards)
}

/// The cells of the boards, back to back.
fn flat(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::cells).copied().collect()
}
