//! Partial goals: their tables, and the search where there is none.

use std::process::Command;

use tilebase::{Goal, Metric};
use tilebase_solver::{Solver, Tables};

use crate::boards;
use crate::process::{Cli, quietly};
use crate::report::{Target, duration, figure, row, time};

const TOP_ROW: &str = "1,2,3,4,5/?????/?????/?????/?????";

pub fn run(cli: &Cli) {
    let zeros = cli.folder.path().join("zeros");
    std::fs::write(&zeros, vec![0; 500_000_000]).unwrap();
    let (unit, ()) = time(|| quietly(Command::new("md5sum").arg(&zeros)));
    std::fs::remove_file(zeros).unwrap();
    for (work, arguments, target) in [
        (
            "`rows` on 4x4",
            "--shape 4x4 --goal rows".to_owned(),
            Target::Within(30.0),
        ),
        (
            "the top row of 5x5",
            format!("--goal {TOP_ROW}"),
            Target::Within(30.0),
        ),
    ] {
        let (seconds, ()) = time(|| quietly(&mut cli.command(&format!("generate {arguments}"))));
        row(
            &format!("Generating {work}"),
            "`md5sum` of 500 MB",
            [seconds, unit],
            target,
        );
    }
    let board = boards(Goal::Last, "5x5", 1).1[0]
        .to_string()
        .replace(' ', ",");
    let arguments = format!("solve {board} --goal {TOP_ROW}");
    cli.start_up("The top row of a 5x5, whole process", &arguments, 10.0);

    let tables = Tables::in_folder(cli.folder.path());
    for (work, goal, count) in [
        ("`rows`", "rows", 100_000),
        ("two rows", "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?", 100),
        ("three rows", "1 2 3 4/5 6 7 8/9 10 11 12/? ? ? ?", 100),
    ] {
        let (last, boards) = boards(Goal::Last, "4x4", count);
        let target = goal.parse::<Goal>().unwrap().target(last.shape()).unwrap();
        let solver = Solver::for_target(&target, Metric::Single, &tables).unwrap();
        let solve = || {
            boards
                .iter()
                .for_each(|board| drop(solver.solve(board).unwrap()))
        };
        // The first pass generates and checks the tables.
        solve();
        let seconds = time(solve).0 / count as f64;
        figure(
            &format!("`solve`, {work} of a random 4x4"),
            &duration(seconds),
        );
    }
}
