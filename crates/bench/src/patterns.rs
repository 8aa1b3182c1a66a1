//! The large pattern databases, beside `md5sum` of 500 MB: about a second.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Control, Solver, Spec, Tables};

use crate::boards;
use crate::process::quietly;
use crate::report::{Target, row, time};

/// The boards of R. E. Korf and A. Felner, 2002: a header, then an id, a board and its length.
pub const FILE: &str = "korf_felner50.tsv";
const EASIEST: [&str; 10] = ["38", "40", "25", "32", "44", "37", "30", "13", "1", "28"];
const HARDER: &str = "5";
const UNIT: &str = "`md5sum` of 500 MB";

pub fn run(published: Option<&Path>) {
    let folder = tempfile::tempdir().unwrap();
    let zeros = folder.path().join("zeros");
    std::fs::write(&zeros, vec![0; 500_000_000]).unwrap();
    let (unit, ()) = time(|| quietly(Command::new("md5sum").arg(&zeros)));
    let tables = |threads: usize| {
        Tables::in_folder(folder.path())
            .control(Control::new().threads(threads.try_into().unwrap()))
    };
    let generate = |goal: &Board| {
        let spec = Spec::new(goal, Metric::Single).unwrap();
        time(|| tables(1).generate(&spec, false).unwrap()).0
    };
    let solver = |goal: &Board, threads| {
        let solver = Solver::new(goal, Metric::Single, &tables(threads));
        solver.unwrap().timeout(Duration::MAX)
    };

    for (shape, target) in [("2x7", 0.01), ("3x5", 0.01), ("2x8", 1.0), ("3x6", 1.0)] {
        let (goal, boards) = boards(Goal::First, shape, 40);
        generate(&goal);
        let solver = solver(&goal, 1);
        let distance = |board| solver.distance(board).unwrap().unwrap();
        let (seconds, _) = time(|| boards.iter().map(distance).sum::<u32>());
        let times = [seconds / boards.len() as f64, unit];
        row(
            &format!("A random {shape} board"),
            UNIT,
            times,
            Target::Within(target),
        );
    }

    let (goal, boards) = boards(Goal::First, "4x4", 5000);
    generate(&goal);
    let fifteen = solver(&goal, 1);
    let distance = |board| fifteen.distance(board).unwrap().unwrap();
    let (seconds, _) = time(|| boards.iter().map(distance).sum::<u32>());
    let work = "5,000 random 4x4 boards";
    row(work, UNIT, [seconds, unit], Target::Within(2.7));

    let Some(file) = published else {
        return;
    };
    let goal = Goal::First.board("5x5".parse().unwrap()).unwrap();
    row(
        "Generating 5x5, one thread",
        UNIT,
        [generate(&goal), unit],
        Target::Within(120.0),
    );
    let text = std::fs::read_to_string(file).unwrap();
    let prove = |solver: &Solver, id: &str| {
        let mut lines = text
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let fields = lines.find(|fields| fields[0] == id).unwrap();
        let (seconds, distance) = time(|| solver.distance(&fields[1].parse().unwrap()).unwrap());
        assert_eq!(distance, fields[2].parse().ok(), "board {id}");
        seconds
    };
    let alone = solver(&goal, 1);
    let seconds = EASIEST.iter().map(|id| prove(&alone, id)).sum();
    let work = format!(
        "Korf and Felner's easiest ten, {} boards generated",
        alone.nodes()
    );
    row(&work, UNIT, [seconds, unit], Target::Within(50.0));
    // Each solver is new, and so both check and copy the databases.
    let times = [2, 1].map(|threads| prove(&solver(&goal, threads), HARDER));
    row(
        &format!("Their board {HARDER} on two threads"),
        "one thread",
        times,
        Target::Faster(1.8),
    );
}
