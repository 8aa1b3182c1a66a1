//! The 12-cell tables: generating, opening, lookups and solutions.

use std::fs::File;
use std::hint::black_box;
use std::path::PathBuf;

use slidy::algorithm::metric::Stm;
use slidy::solver::Solver4x3Stm;
use slidy::solver::solver::Solver as _;
use tilebase::{Goal, Metric, Table};
use tilebase_generator::Spec;

use crate::process::{Cli, quietly};
use crate::report::{Target, each, figure, race, row, time};
use crate::textbook::Textbook;
use crate::{boards, flat, peer};

const BOARDS: usize = 2_000_000;

pub fn run(cli: &Cli) {
    generate::<6>(cli, "2x6");
    let path = generate::<4>(cli, "3x4");
    cli.start_up(
        "`tilebase distance BOARD` on 3x4, whole process",
        "distance 7,2,11,4/5,0,9,6/8,3,10,1 --goal last",
        3.0,
    );

    let (goal, boards) = boards(Goal::Last, "3x4", BOARDS);
    // SAFETY: the file is in this run's own folder, and nothing writes to it any more.
    let (table, file) = unsafe {
        (
            Table::map(&path, &goal).unwrap(),
            memmap2::Mmap::map(&File::open(&path).unwrap()).unwrap(),
        )
    };
    let (flat, mut ours, mut theirs) = (flat(&boards), vec![0; BOARDS], vec![0; BOARDS]);
    let offsets: Vec<u32> = boards
        .iter()
        .map(|board| table.index_of(board).unwrap() * 5 / 8)
        .collect();
    let reads = || {
        black_box(&offsets)
            .iter()
            .zip(&mut theirs)
            .for_each(|(&offset, out)| *out = file[offset as usize])
    };
    let times = race(10, || table.distances(&flat, &mut ours).unwrap(), reads);
    black_box(theirs);
    row(
        "3x4 `distances`",
        "independent random reads",
        each(times, BOARDS),
        Target::Within(2.0),
    );

    // More boards than the caches can hold the walks of.
    let boards = &boards[..50_000];
    let (slidy, puzzles): (_, Vec<_>) = (
        Solver4x3Stm::new(),
        boards.iter().map(peer::puzzle).collect(),
    );
    let ours = || {
        boards
            .iter()
            .map(|board| table.solve(board).unwrap().unwrap().len())
            .sum::<usize>()
    };
    let theirs = || {
        puzzles
            .iter()
            .map(|puzzle| slidy.solve(puzzle).unwrap().len::<Stm, usize>())
            .sum::<usize>()
    };
    assert_eq!(ours(), theirs());
    row(
        "3x4 `solve`",
        "slidy 0.4.1",
        each(race(10, ours, theirs), boards.len()),
        Target::Faster(3.0),
    );
}

/// Reports the generating of a shape that is `COLS` wide, and returns the file.
fn generate<const COLS: usize>(cli: &Cli, shape: &str) -> PathBuf {
    let (goal, boards) = boards(Goal::Last, shape, 100_000);
    let arguments = format!("generate --shape {shape} --goal last --force");
    let path = cli
        .folder
        .path()
        .join(Spec::new(&goal, Metric::Single).unwrap().file_name());
    let turns = (0..3).map(|_| {
        let _ = std::fs::remove_file(&path);
        time(|| quietly(&mut cli.command(&arguments))).0
    });
    let ours = turns.fold(f64::MAX, f64::min);
    let (theirs, textbook) =
        time(|| Textbook::<12, COLS>::generate(goal.cells().try_into().unwrap()));
    row(
        &format!("`tilebase generate --shape {shape}`, file written"),
        "queue BFS, in memory",
        [ours, theirs],
        Target::Faster(25.0),
    );

    let table = Table::read(&path, &goal).unwrap();
    for board in &boards {
        assert_eq!(
            table.distance(board).unwrap(),
            Some(textbook.distance(board.cells()) as u32)
        );
    }
    let size = path.metadata().unwrap().len() as f64 / 1e6;
    figure(
        &format!("{shape} file, and peak memory to generate it"),
        &format!("{size:.1} MB, {}", cli.peak_memory(&arguments)),
    );
    path
}
