//! What is promised for ever: table files, the boards that seeds draw, and the formats for
//! programs. Nothing in `tests/golden` may be regenerated to make these pass.

mod harness;

use harness::Sandbox;
use tilebase::{Board, Goal, Metric, Table};
use tilebase_solver::{Solver, Tables, random_boards};

fn golden(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/golden/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// The cases say when a table is generated, so each set starts with none, and its files run in order.
fn replay(files: &[&str]) {
    let tables = tempfile::tempdir().unwrap();
    for file in files {
        trycmd::TestCases::new()
            .env("TILEBASE_TABLES", tables.path().to_str().unwrap())
            // The outputs were recorded when every shape had this default.
            .env("TILEBASE_GOAL", "first")
            .case(format!("tests/golden/{file}.trycmd"));
    }
}

#[test]
fn seeds_and_formats_are_as_pinned() {
    // The pinned JSON has `/` in its paths.
    replay(if cfg!(windows) {
        &["seeds"]
    } else {
        &["seeds", "formats"]
    });
}

#[test]
fn answers_to_files_are_as_pinned() {
    replay(&["files"]);
}

#[test]
fn files_of_each_kind_open_and_are_proved() {
    let sandbox = Sandbox::new();
    for name in [
        "v1-single.tbl",
        "v1-multi.tbl",
        "v1-patterns.tbl",
        "v2-partitions.tbl",
        "v2-alike.tbl",
    ] {
        sandbox.write(name, golden(name));
        assert_eq!(
            sandbox.run(&format!("verify {name} --format plain")).ok(),
            "ok\n"
        );
    }
    let table = Table::from_bytes(golden("v1-single.tbl"), &"123/450".parse().unwrap()).unwrap();
    assert_eq!(
        table.distance(&"412/503".parse().unwrap()).unwrap(),
        Some(5)
    );
}

/// Reads a 3x2 distance by `docs/file-format.md` alone.
fn distance_by_the_manual(file: &[u8], board: &Board) -> u32 {
    let number = |at: usize, len: usize| {
        file[at..at + len]
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    assert_eq!(
        (&file[..8], number(8, 4), &file[20..23]),
        (&b"TILEBASE"[..], 1, &[3, 2, 0][..])
    );
    let (is_single, bits) = (file[23] == 0, usize::from(file[24]));
    let payload = (20 + number(12, 4) + 4 * number(33, 8).div_ceil(4096)).next_multiple_of(64);

    let order: Vec<u8> = board
        .cells()
        .iter()
        .copied()
        .filter(|&tile| tile != 0)
        .collect();
    let rank = (0..5).fold(0, |rank, place| {
        rank * (5 - place)
            + order[place..]
                .iter()
                .filter(|&&tile| tile < order[place])
                .count()
    });
    let start = (rank / 2 * 6 + board.blank()) * bits;
    let entry = (number(payload + start / 8, 2) >> (start % 8)) % (1 << bits);
    (if is_single {
        2 * entry + (board.blank() / 2 + board.blank() % 2) % 2
    } else {
        entry
    }) as u32
}

#[test]
fn the_manual_describes_the_bytes() {
    for file in [golden("v1-single.tbl"), golden("v1-multi.tbl")] {
        let table = Table::from_bytes(file.clone(), &"01/23/45".parse().unwrap()).unwrap();
        let boards: Vec<_> = (0..30)
            .flat_map(|distance| {
                table
                    .boards_at(distance)
                    .unwrap()
                    .map(move |board| (board, distance))
            })
            .collect();
        assert_eq!(boards.len(), 360);
        for (board, distance) in boards {
            assert_eq!(distance_by_the_manual(&file, &board), distance, "{board}");
        }
    }
}

#[test]
fn the_manual_describes_the_bytes_of_alike_tiles() {
    let file = golden("v2-alike.tbl");
    let end = 20 + usize::from(file[12]) + 256 * usize::from(file[13]);
    let colours = [0, 0, 0, 1, 0, 2];
    assert_eq!((file[8], &file[20..25]), (2, &[3, 2, 0, 0, 2][..]));
    assert_eq!(
        file[end - 18..end],
        [&[3, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0], &colours[..]].concat()
    );
    let payload = &file[(end + 4).next_multiple_of(64)..];

    let goal: Goal = "? ?/? 1/? 2".parse().unwrap();
    let target = goal.target("3x2".parse().unwrap()).unwrap();
    let solver = Solver::for_target(&target, Metric::Single, &Tables::in_memory()).unwrap();
    let string = |board: &Board| {
        let tiles = board.cells().iter().filter(|&&tile| tile != 0);
        Vec::from_iter(tiles.map(|&tile| if tile > 2 { 0 } else { tile }))
    };
    let boards = Vec::from_iter(random_boards(target.example(), 359, 0).unwrap());
    let strings = std::collections::BTreeSet::from_iter(boards.iter().map(string));
    assert_eq!(strings.len(), 5 * 4);
    for board in &boards {
        let index = strings.range(..string(board)).count() * 6 + board.blank();
        let entry = payload[index / 4] >> (index % 4 * 2) & 3;
        assert_eq!(
            u32::from(entry),
            solver.distance(board).unwrap().unwrap() % 3,
            "{board}"
        );
    }
}

#[test]
fn the_worked_example_names_the_right_byte() {
    let page = include_str!("../docs/how-it-works.md");
    let byte = include_bytes!("../tables/3x3-single-0.tbl")[23_159];
    assert!(page.contains("byte 23,159 of") && page.contains(&format!("`{byte:#04x}`")));
    assert_eq!(2 * usize::from(byte & 15), "LULU".len());
}
