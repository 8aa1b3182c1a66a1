//! The 8-puzzle: lookups, solutions, generating, and the command line.

use std::hint::black_box;

use slidy::algorithm::metric::Stm;
use slidy::solver::Solver3x3Stm;
use slidy::solver::solver::Solver as _;
use tilebase::{Board, Direction, Goal, Metric, Table};
use tilebase_generator::{Control, Spec, complete_table};

use crate::process::{Cli, numbers, quietly};
use crate::report::{Target, each, race, row};
use crate::textbook::{Textbook, hash_map, neighbours};
use crate::{boards, flat, peer};

const BOARDS: usize = 100_000;
const TEXTBOOK: &str = "nested-loop rank, byte table";
const UNROLLED: &str = "the same, unrolled for nine cells";

fn cells(board: &Board) -> [u8; 9] {
    board.cells().try_into().unwrap()
}

pub fn run() {
    let (goal, boards) = boards(Goal::Last, "3x3", BOARDS);
    let table = Table::builtin(&goal).unwrap();
    lookups(&table, &boards);
    solutions(&table, &boards[..10_000]);

    let spec = Spec::new(&goal, Metric::Single).unwrap();
    let times = race(
        30,
        || spec.generate(&Control::new()).unwrap(),
        || Textbook::<9, 3>::generate(black_box(cells(&goal))),
    );
    row("generate 3x3", "queue BFS", times, Target::Faster(15.0));
}

fn lookups(table: &Table, boards: &[Board]) {
    let (textbook, map) = (
        Textbook::<9, 3>::generate(cells(table.goal())),
        hash_map(cells(table.goal())),
    );
    let (flat, mut ours, mut theirs) = (flat(boards), vec![0; BOARDS], vec![0; BOARDS]);
    let rows = flat.as_chunks::<9>().0;
    // `black_box` keeps each side to a board at a time.
    let singly = |out: &mut [i8]| {
        for (board, out) in boards.iter().zip(out) {
            *out = table
                .distance(black_box(board))
                .unwrap()
                .map_or(-1, |distance| distance as i8);
        }
    };
    let unrolled = |out: &mut [i8]| {
        rows.iter()
            .zip(out)
            .for_each(|(row, out)| *out = textbook.distance(black_box(row)))
    };
    let by_loops = |out: &mut [i8]| {
        rows.iter()
            .zip(out)
            .for_each(|(row, out)| *out = textbook.distance(black_box(&row[..])));
    };
    let by_map = |out: &mut [i8]| {
        rows.iter()
            .zip(out)
            .for_each(|(row, out)| *out = map[black_box(row)] as i8)
    };
    let in_bulk = |out: &mut [i8]| table.distances(black_box(&flat), out).unwrap();

    // The same entries, read at indices that are already known.
    let indices: Vec<u32> = boards
        .iter()
        .map(|board| table.index_of(board).unwrap())
        .collect();
    let payload = table.file().payload();
    let loads = |out: &mut [i8]| {
        for (&index, out) in black_box(&indices).iter().zip(out) {
            *out = (payload[index as usize / 2] >> (index % 2 * 4) & 15) as i8;
        }
    };

    type Side<'a> = &'a dyn Fn(&mut [i8]);
    let mut compare = |work, side: Side<'_>, name, baseline: Side<'_>, target| {
        let times = race(200, || side(&mut ours), || baseline(&mut theirs));
        let scale = if let Target::Within(_) = target { 2 } else { 1 };
        assert!(
            ours.iter()
                .map(|distance| distance / scale)
                .eq(theirs.iter().copied())
        );
        row(work, name, each(times, BOARDS), target);
    };
    let scalar = table.to_scalar();
    let without_simd = |out: &mut [i8]| scalar.distances(&flat, out).unwrap();
    let (one, many) = ("3x3 `distance`", "3x3 `distances`");
    compare(one, &singly, TEXTBOOK, &by_loops, Target::Faster(5.5));
    compare(one, &singly, UNROLLED, &unrolled, Target::Faster(3.0));
    compare(one, &singly, "`HashMap` table", &by_map, Target::None);
    compare(many, &in_bulk, TEXTBOOK, &by_loops, Target::Faster(10.0));
    compare(many, &in_bulk, UNROLLED, &unrolled, Target::Faster(10.0));
    compare(
        many,
        &in_bulk,
        "the bare table loads",
        &loads,
        Target::Within(1.5),
    );
    let portable = "3x3 `distances` without SIMD";
    compare(portable, &without_simd, TEXTBOOK, &by_loops, Target::None);
    compare(
        portable,
        &without_simd,
        UNROLLED,
        &unrolled,
        Target::Faster(1.0),
    );

    let mut best = vec![[false; 4]; BOARDS];
    let times = race(
        200,
        || table.best_directions(black_box(&flat), &mut best).unwrap(),
        || in_bulk(&mut ours),
    );
    for (board, best) in boards.iter().zip(best) {
        let distance = |board: &Board| textbook.distance(&cells(board));
        let is_nearer = |way| {
            board
                .moved(way)
                .is_some_and(|next| distance(&next) < distance(board))
        };
        assert_eq!(best, Direction::ALL.map(is_nearer));
    }
    row(
        "3x3 `best_directions`",
        many,
        each(times, BOARDS),
        Target::Within(6.0),
    );
    other_directions("2x5", Metric::Single);
    other_directions("3x3", Metric::Multi);
    other_directions("2x5", Metric::Multi);
}

/// `best_directions` where the kernel of 3x3 does not serve.
fn other_directions(shape: &str, metric: Metric) {
    let (goal, boards) = boards(Goal::Last, shape, BOARDS);
    let table = complete_table(&goal, metric, &Control::new()).unwrap();
    let (flat, mut best, mut distances) =
        (flat(&boards), vec![[false; 4]; BOARDS], vec![0; BOARDS]);
    let times = race(
        200,
        || table.best_directions(black_box(&flat), &mut best).unwrap(),
        || table.distances(black_box(&flat), &mut distances).unwrap(),
    );
    let work = format!("{shape} `best_directions` in the {metric} metric");
    row(
        &work,
        "`distances`",
        each(times, BOARDS),
        Target::Within(5.0),
    );
}

fn solutions(table: &Table, boards: &[Board]) {
    let ours = |boards: &[Board]| {
        boards
            .iter()
            .map(|board| table.solve(board).unwrap().unwrap().len())
            .sum::<usize>()
    };
    let (slidy, puzzles): (_, Vec<_>) = (
        Solver3x3Stm::new(),
        boards.iter().map(peer::puzzle).collect(),
    );
    let theirs = || {
        puzzles
            .iter()
            .map(|puzzle| slidy.solve(puzzle).unwrap().len::<Stm, usize>())
            .sum::<usize>()
    };
    assert_eq!(ours(boards), theirs());
    row(
        "3x3 `solve`",
        "slidy 0.4.1",
        each(race(50, || ours(boards), theirs), boards.len()),
        Target::Faster(12.0),
    );

    let (goal, boards) = (cells(table.goal()), &boards[..300]);
    let manhattan = |cells: &[u8; 9]| -> usize {
        let tiles = cells
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != 0)
            .map(|(cell, &tile)| (cell, usize::from(tile) - 1));
        tiles
            .map(|(cell, home)| (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3))
            .sum()
    };
    let astar = |board: &Board| {
        let successors = |&cells: &[u8; 9]| neighbours::<9, 3>(cells).map(|next| (next, 1));
        pathfinding::directed::astar::astar(&cells(board), successors, manhattan, |cells| {
            *cells == goal
        })
        .unwrap()
        .1
    };
    let theirs = || boards.iter().map(astar).sum::<usize>();
    assert_eq!(ours(boards), theirs());
    row(
        "3x3 `solve`",
        "`pathfinding` A*, Manhattan",
        each(race(5, || ours(boards), theirs), boards.len()),
        Target::None,
    );
}

pub fn run_cli(cli: &Cli) {
    let (goal, boards) = boards(Goal::First, "3x3", BOARDS);
    cli.start_up(
        "`tilebase distance BOARD`, whole process",
        "distance 312475680",
        2.4,
    );

    quietly(&mut cli.command("generate"));
    let textbook = Textbook::<9, 3>::generate(cells(&goal));
    let expected: Vec<i8> = boards
        .iter()
        .map(|board| textbook.distance(&cells(board)))
        .collect();
    for (form, gap) in [("digits", ""), ("spaced", " ")] {
        let line = |board: &Board| {
            board
                .cells()
                .iter()
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(gap)
                + "\n"
        };
        let text: String = boards.iter().map(line).collect();
        std::fs::write(
            cli.folder.path().join("boards.txt"),
            text.repeat(10_000_000 / BOARDS),
        )
        .unwrap();
        let (mut ours, mut md5sum) = (cli.command("distance boards.txt"), cli.other("md5sum"));
        md5sum.arg("boards.txt");
        assert!(numbers(&mut ours) == expected.repeat(10_000_000 / BOARDS));
        let times = race(7, || quietly(&mut ours), || quietly(&mut md5sum));
        row(
            &format!("`tilebase distance FILE`, 10 million lines, {form}"),
            "`md5sum FILE`",
            times,
            Target::Faster(1.0),
        );
    }
}
