//! The 15-puzzle: the pattern databases, random boards beside slidy, and Korf's hundred.

use std::path::Path;

use slidy::algorithm::metric::Stm;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver as _;
use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Control, Solver, Tables};

use crate::process::{Cli, numbers, quietly};
use crate::report::{Target, duration, figure, row, time};
use crate::{boards, peer};

/// Makes this program slidy's whole process: it prints the distance of each board in a file.
pub const SLIDY_FLAG: &str = "--slidy-4x4";

pub fn solve_with_slidy(file: &Path) {
    let solver = Solver4x4Stm::new();
    for line in std::fs::read_to_string(file).unwrap().lines() {
        println!(
            "{}",
            solver
                .solve(&peer::puzzle(&line.parse().unwrap()))
                .unwrap()
                .len::<Stm, usize>()
        );
    }
}

pub fn run(cli: &Cli, korf: Option<&Path>) {
    let (_, boards) = boards(Goal::Last, "4x4", 100);
    let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
    std::fs::write(cli.folder.path().join("4x4.txt"), text).unwrap();
    let (slidy, expected) = time(|| {
        numbers(
            cli.other(std::env::current_exe().unwrap())
                .args([SLIDY_FLAG, "4x4.txt"]),
        )
    });
    let solve = |databases: &str, target| {
        let turns = (0..5).map(|_| {
            let (seconds, distances) =
                time(|| numbers(&mut cli.command("distance 4x4.txt --goal last --threads 1")));
            assert_eq!(distances, expected);
            seconds
        });
        let work =
            format!("100 random 4x4 boards, {databases} databases, one thread, whole process");
        row(
            &work,
            "slidy 0.4.1",
            [turns.fold(f64::MAX, f64::min), slidy],
            target,
        );
        if let Some(korf) = korf {
            solve_korf(cli, korf, databases);
        }
    };

    let (first, ()) =
        time(|| quietly(&mut cli.command("distance 1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15")));
    figure(
        "a first 4x4 board, with building the small databases",
        &duration(first),
    );
    solve("small", Target::None);

    let (seconds, ()) = time(|| quietly(&mut cli.command("generate --shape 4x4")));
    let memory = cli.peak_memory("generate --shape 4x4 --force");
    let size = cli
        .folder
        .path()
        .join("4x4-single-0-patterns-7-8.tbl")
        .metadata()
        .unwrap()
        .len() as f64
        / 1e6;
    figure(
        "`tilebase generate --shape 4x4`: time, file, peak memory",
        &format!("{}, {size:.1} MB, {memory}", duration(seconds)),
    );
    solve("large", Target::Faster(25.0));
}

/// The file has a header, then an id, a board and its published length on each line, tab-separated.
fn solve_korf(cli: &Cli, file: &Path, databases: &str) {
    let tables =
        Tables::in_folder(cli.folder.path()).control(Control::new().threads(1.try_into().unwrap()));
    let solver = Solver::new(
        &Goal::First.board("4x4".parse().unwrap()).unwrap(),
        Metric::Single,
        &tables,
    )
    .unwrap();
    let text = std::fs::read_to_string(file).unwrap();
    let solve = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let board: Board = fields[1].parse().unwrap();
        let (seconds, distance) = time(|| solver.distance(&board).unwrap());
        assert_eq!(distance, fields[2].parse().ok(), "{line}");
        seconds
    };
    let times: Vec<f64> = text.lines().skip(1).map(solve).collect();
    let (mean, worst) = (
        times.iter().sum::<f64>() / times.len() as f64,
        times.iter().copied().fold(0.0, f64::max),
    );
    let value = format!(
        "{}, {}, {}",
        duration(mean),
        duration(worst),
        solver.nodes() / times.len() as u64
    );
    figure(
        &format!(
            "Korf's 100, {databases} databases, one thread: mean, worst, boards generated each"
        ),
        &value,
    );
}
