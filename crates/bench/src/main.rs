//! Times tilebase beside its baselines and peers, in one run.
//!
//! ```text
//! cargo run --release --manifest-path crates/bench/Cargo.toml -- [GROUP]... [FILE.tsv]... [BOARDS]
//! ```
//!
//! The groups are `3x3`, `cli`, `search`, `large`, `4x4`, `patterns`, `partial`, `multi`, `near` and
//! `near9`; with none, all run but the last, which takes two hours. A number limits the
//! near-optimal groups to so many boards of each set. Every comparison of exact answers also checks
//! that both sides give the same.

mod eight;
mod fifteen;
mod files;
mod large;
mod multi;
mod near;
mod partial;
mod patterns;
mod peer;
mod process;
mod report;
mod search;
mod textbook;

use std::path::Path;
use std::process::ExitCode;

use tilebase::{Board, Goal};
use tilebase_solver::Effort;

use crate::process::Cli;

const GROUPS: [&str; 10] = [
    "3x3", "cli", "search", "large", "4x4", "patterns", "partial", "multi", "near", "near9",
];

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
        .filter(|word| word.parse::<usize>().is_err())
        .partition(|word| GROUPS.contains(word));
    if let Some(word) = files.iter().find(|file| !Path::new(file).is_file()) {
        eprintln!(
            "{word} is neither a file nor one of the groups {}",
            GROUPS.join(", ")
        );
        return ExitCode::from(2);
    }

    let most = arguments.iter().find_map(|word| word.parse().ok());
    let (near_files, others): (Vec<&Path>, Vec<&Path>) = (files.iter().map(Path::new))
        .partition(|file| near::FILES.iter().any(|name| file.ends_with(name)));
    let named = |name| {
        files
            .iter()
            .map(Path::new)
            .find(|file| file.ends_with(name))
    };
    let korf = others.into_iter().find(|file| !file.ends_with(multi::FILE));

    let runs = |group| groups.is_empty() || groups.contains(&group);
    let cli = std::cell::LazyCell::new(Cli::build);
    if GROUPS[..8].iter().copied().any(runs) {
        report::header();
    }
    if runs("3x3") {
        eight::run();
    }
    if runs("cli") {
        eight::run_cli(&cli);
        files::run(&cli);
    }
    if runs("search") {
        search::run();
    }
    if runs("large") {
        large::run(&cli);
    }
    if runs("4x4") {
        fifteen::run(&cli, korf);
    }
    if runs("patterns") {
        patterns::run(named(patterns::FILE));
    }
    if runs("partial") {
        partial::run(&cli);
    }
    if runs("multi") {
        multi::run(named(multi::FILE));
    }
    let mut efforts = Vec::new();
    if runs("near") {
        efforts.extend([Effort::MIN, Effort::DEFAULT]);
    }
    if groups.contains(&"near9") {
        efforts.push(Effort::MAX);
    }
    if !efforts.is_empty() {
        near::run(&efforts, &near_files, most.unwrap_or(usize::MAX));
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
