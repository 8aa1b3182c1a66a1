//! Near-optimal solutions: their length and their time, beside a plain beam with the same time.
//!
//! Times are the processor's, in units of what `md5sum` takes for 500 MB.

mod manhattan;

use std::io::Write;
use std::path::Path;
use std::process::Command;

use tilebase::{Board, Goal, Metric, Replay};
use tilebase_solver::{Effort, Solver, Tables};

use crate::process::quietly;

/// The published boards, known by the names of their files.
pub const FILES: [&str; 2] = ["korf_felner50.tsv", "deepcubea60.tsv"];
/// How many random boards of a shape are drawn.
const RANDOM_BOARDS: usize = 20;

/// Boards of one shape, each with a length to be measured against.
struct Set {
    name: String,
    goal: Board,
    boards: Vec<(Board, u32)>,
    /// What the lengths are.
    reference: &'static str,
    /// The most for the mean length over theirs, at the default effort and at the highest.
    targets: [f64; 2],
}

/// Solves the first `most` boards of each set: those of `files`, and random ones.
pub fn run(efforts: &[Effort], files: &[&Path], most: usize) {
    let named = |name: &str| files.iter().find(|file| file.ends_with(name));
    let mut sets = Vec::new();
    if let Some(file) = named(FILES[0]) {
        let targets = [102.8, 101.2].map(|length| length / 100.78);
        sets.push(published(file, Goal::First, "5x5", "optimal", targets));
    }
    if let Some(file) = named(FILES[1]) {
        sets.push(published(
            file,
            Goal::Last,
            "6x6",
            "DeepCubeA",
            [1.05, 1.02],
        ));
        sets.push(published(
            file,
            Goal::Last,
            "7x7",
            "DeepCubeA",
            [1.10, 1.04],
        ));
    }
    sets.push(random("10x10", [1.55, 1.45]));
    sets.push(random("16x16", [2.4, 2.0]));

    let unit = unit();
    println!("\nA unit is {unit:.2} s.\n");
    println!(
        "| Boards | Effort | Mean length | Ratio | Target | Units a board | Limit | Manhattan beam |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for set in &mut sets {
        set.boards.truncate(most);
        efforts
            .iter()
            .for_each(|&effort| measure(set, effort, unit));
    }
}

fn measure(set: &Set, effort: Effort, unit: f64) {
    let solver = Solver::new(&set.goal, Metric::Single, &Tables::new()).unwrap();
    let count = set.boards.len() as f64;
    let start = processor_seconds();
    let solve = |(board, _): &(Board, u32)| {
        let found = solver.solve_near(board, effort).unwrap().unwrap();
        let replay = Replay::new(board, Metric::Single).moves(found.moves.iter().copied());
        assert!(replay.ends_at(&set.goal));
        found.length()
    };
    let total: u32 = set.boards.iter().map(solve).sum();
    let seconds = (processor_seconds() - start) / count;

    let baseline = |(board, _): &(Board, u32)| {
        let deadline = processor_seconds() + seconds;
        manhattan::shortest(board, &set.goal, || processor_seconds() > deadline)
    };
    let plain: Vec<u32> = set.boards.iter().filter_map(baseline).collect();
    let plain = match plain.len() {
        0 => "solves none".to_owned(),
        solved => format!(
            "{:.1} on the {solved} it solves",
            f64::from(plain.iter().sum::<u32>()) / solved as f64
        ),
    };

    let reference: u32 = set.boards.iter().map(|(_, length)| length).sum();
    let (ratio, units) = (f64::from(total) / f64::from(reference), seconds / unit);
    let (target, limit) = match (effort, set.goal.shape().cells()) {
        (Effort::DEFAULT, _) => (Some(set.targets[0]), 1.0),
        (Effort::MAX, _) => (Some(set.targets[1]), 30.0),
        (_, ..=49) => (None, 0.01),
        _ => (None, 0.1),
    };
    let mark = |is_met: bool| if is_met { "" } else { ", MISSED" };
    let target = target.map_or(String::new(), |most| {
        format!("{most:.4}{}", mark(ratio <= most))
    });
    println!(
        "| {}, {count} | {effort} | {:.2} | {ratio:.4} x {} | {target} | {units:.4} | {limit}{} | {plain} |",
        set.name,
        f64::from(total) / count,
        set.reference,
        mark(units <= limit),
    );
}

/// The file has a header, and each line ends in a board and its length, tab-separated.
fn published(
    file: &Path,
    goal: Goal,
    shape: &str,
    reference: &'static str,
    targets: [f64; 2],
) -> Set {
    let goal = goal.board(shape.parse().unwrap()).unwrap();
    let read = |line: &str| {
        let mut fields = line.rsplit('\t');
        let length = fields.next().unwrap().parse().unwrap();
        (fields.next().unwrap().parse::<Board>().unwrap(), length)
    };
    let text = std::fs::read_to_string(file).unwrap();
    let boards = text.lines().skip(1).map(read);
    Set {
        name: format!("`{}`, {shape}", file.file_name().unwrap().display()),
        boards: boards
            .filter(|(board, _)| board.shape() == goal.shape())
            .collect(),
        goal,
        reference,
        targets,
    }
}

fn random(shape: &str, targets: [f64; 2]) -> Set {
    let (goal, boards) = crate::boards(Goal::Last, shape, RANDOM_BOARDS);
    let measured = |board: Board| (board.clone(), manhattan::distance(&board, &goal));
    Set {
        name: format!("Random {shape}"),
        boards: boards.into_iter().map(measured).collect(),
        goal,
        reference: "Manhattan",
        targets,
    }
}

/// The least seconds that `md5sum` takes for 500 MB in three turns.
fn unit() -> f64 {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let megabyte = vec![b'1'; 1_000_000];
    (0..500).for_each(|_| file.write_all(&megabyte).unwrap());
    let turn = |_| {
        let start = childrens_seconds();
        quietly(Command::new("md5sum").arg(file.path()));
        childrens_seconds() - start
    };
    (0..3).map(turn).fold(f64::MAX, f64::min)
}

fn processor_seconds() -> f64 {
    cpu_time::ThreadTime::now().as_duration().as_secs_f64()
}

/// The processor time of the commands that have ended, which Linux counts in hundredths.
fn childrens_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    let user_and_system = stat
        .rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(13)
        .take(2);
    user_and_system
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}
