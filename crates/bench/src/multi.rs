//! 4x4 in the multi metric, on one thread beside slidy, and the hardest boards.

use std::path::Path;
use std::time::Duration;

use slidy::algorithm::metric::Mtm;
use slidy::solver::Solver4x4Mtm;
use slidy::solver::solver::Solver as _;
use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Control, Solver, Spec, Tables};

use crate::report::{Target, duration, each, figure, row, time};
use crate::{boards, peer};

/// The boards of B. Norskog and M. Davidson: a header, then a board and its length.
pub const FILE: &str = "multi_hardest.tsv";

pub fn run(hardest: Option<&Path>) {
    let folder = tempfile::tempdir().unwrap();
    let alone = Control::new().threads(1.try_into().unwrap());
    let tables = Tables::in_folder(folder.path()).control(alone);
    let (goal, boards) = boards(Goal::Last, "4x4", 100);
    let spec = Spec::new(&goal, Metric::Multi).unwrap();
    let (ours, _) = time(|| tables.generate(&spec, false).unwrap());
    let (theirs, slidy) = time(Solver4x4Mtm::new);
    let work = "Generating 4x4 in the multi metric, one thread";
    row(work, "slidy 0.4.1", [ours, theirs], Target::Faster(10.0));

    let solver = Solver::new(&goal, Metric::Multi, &tables).unwrap();
    let solver = solver.timeout(Duration::MAX);
    let length = |board: &Board| solver.solve(board).unwrap().unwrap().len();
    let peer_length = |board| {
        slidy
            .solve(&peer::puzzle(board))
            .unwrap()
            .len::<Mtm, usize>()
    };
    // They take turns, so that a busy moment hurts both alike.
    let mut times = [0.0; 2];
    for board in &boards {
        let ((ours, found), (theirs, expected)) =
            (time(|| length(board)), time(|| peer_length(board)));
        assert_eq!(found, expected, "{board}");
        times = [times[0] + ours, times[1] + theirs];
    }
    let work = "A random 4x4 board in the multi metric";
    row(
        work,
        "slidy 0.4.1",
        each(times, boards.len()),
        Target::Faster(8.0),
    );

    let text = hardest.map_or(String::new(), |file| std::fs::read_to_string(file).unwrap());
    for (board, expected) in text
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'))
    {
        let (seconds, found) = time(|| length(&board.parse().unwrap()));
        assert_eq!(found.to_string(), expected, "{board}");
        figure(&format!("{board}, {found} moves"), &duration(seconds));
    }
}
