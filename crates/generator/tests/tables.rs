//! Generated tables, held against published counts and a plain search.

mod published;
#[path = "../../query/tests/reference/mod.rs"]
mod reference;

use std::ops::ControlFlow;

use reference::{assert_agrees, goal_with_blank};
use tilebase::__private::TableFile;
use tilebase::{Board, ErrorKind, Goal, Metric, Shape, Table};
use tilebase_generator::__private::verify_file;
use tilebase_generator::{Control, Error, Spec};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn bytes(goal: &Board, metric: Metric) -> Vec<u8> {
    Spec::new(goal, metric)
        .unwrap()
        .generate(&Control::new())
        .unwrap()
        .into_bytes()
}

fn generate(goal: &Board, metric: Metric) -> Table {
    Table::from_bytes(bytes(goal, metric), goal).unwrap()
}

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

/// Boards along a seeded walk from `goal`, every other one made unsolvable.
fn walk(goal: &Board, count: usize) -> Vec<Board> {
    let (mut board, mut state) = (goal.clone(), 1u32);
    let step = |number: usize| {
        for _ in 0..50 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            board = board
                .moved(tilebase::Direction::ALL[state as usize >> 30])
                .unwrap_or(board.clone());
        }
        let swapped = |&tile: &u8| {
            if number % 2 == 1 && (1..=2).contains(&tile) {
                3 - tile
            } else {
                tile
            }
        };
        Board::new(
            goal.shape(),
            &board.cells().iter().map(swapped).collect::<Vec<_>>(),
        )
        .unwrap()
    };
    (0..count).map(step).collect()
}

/// For shapes too large for the reference: all kernels agree, refuse bad rows, and solutions replay.
fn assert_consistent(table: &Table) {
    let boards = walk(table.goal(), 1000);
    let cells: Vec<u8> = boards.iter().flat_map(Board::cells).copied().collect();
    let width = table.goal().shape().cells();
    for kernel in [table.clone(), table.to_scalar()] {
        let mut out = vec![0; boards.len()];
        kernel.distances(&cells, &mut out).unwrap();
        for (number, (board, distance)) in boards.iter().zip(&out).enumerate() {
            let solution = kernel.solve(board).unwrap();
            assert_eq!(solution.is_some(), number % 2 == 0);
            assert_eq!(
                solution
                    .as_ref()
                    .map_or(-1, |solution| solution.len() as i8),
                *distance
            );
            let end = solution.map(|solution| {
                solution
                    .iter()
                    .fold(board.clone(), |board, &step| board.moved(step).unwrap())
            });
            assert!(end.is_none_or(|end| end == *table.goal()));
        }
        let mut best = vec![[true; 4]; boards.len()];
        kernel.best_directions(&cells, &mut best).unwrap();
        for (board, best) in boards.iter().zip(best) {
            let moves = kernel.best_moves(board).unwrap();
            let has = |way| moves.iter().any(|step| step.direction() == way);
            assert_eq!(best, tilebase::Direction::ALL.map(has), "{board}");
        }
        for (at, value) in (0..40 * width)
            .zip((0..20).chain([128, 255]).cycle())
            .filter(|&(at, value)| cells[at] != value)
        {
            let mut cells = cells[..40 * width].to_vec();
            cells[at] = value;
            assert_eq!(
                kernel.distances(&cells, &mut out[..40]).unwrap_err().row(),
                Some(at / width)
            );
        }
    }
}

fn assert_published(sizes: std::ops::RangeInclusive<usize>) {
    for &(metric, cases, histogram) in published::HISTOGRAMS {
        for &(name, blank) in cases
            .iter()
            .filter(|(name, _)| sizes.contains(&shape(name).cells()))
        {
            let table = generate(&goal_with_blank(shape(name), blank), metric);
            assert_eq!(
                table.histogram(),
                histogram,
                "{name}, {metric}, blank {blank}"
            );
            assert_consistent(&table);
            if table.goal().shape().cells() <= 10 {
                verify_file(table.file(), &Control::new()).unwrap();
            }
        }
    }
}

#[test]
fn published_histograms_are_reproduced_up_to_10_cells() {
    assert_published(4..=10);
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn published_histograms_are_reproduced_at_12_cells() {
    assert_published(12..=12);
}

#[test]
fn shapes_up_to_8_cells_agree_with_a_plain_search_for_a_blank_in_every_cell() {
    for shape in ["2x2", "2x3", "3x2", "2x4", "4x2"].map(shape) {
        for blank in 0..shape.cells() {
            METRICS.iter().for_each(|&metric| {
                assert_agrees(&generate(&goal_with_blank(shape, blank), metric))
            });
        }
    }
}

#[test]
fn the_multi_metric_has_one_hardest_3x3_board() {
    let table = generate(&Goal::Last.board(shape("3x3")).unwrap(), Metric::Multi);
    assert_eq!(
        table.distance(&"867254301".parse().unwrap()).unwrap(),
        Some(20)
    );
    assert!(
        table
            .boards_at(24)
            .unwrap()
            .eq(["147208365".parse::<Board>().unwrap()])
    );
}

#[test]
fn the_built_in_tables_are_what_the_generator_makes() {
    use tilebase_tables::{CENTRE, CORNER, EDGE};
    let specs = Spec::all(shape("3x3"), Metric::Single).unwrap();
    assert_eq!(specs.len(), 3);
    for (spec, committed) in specs.iter().zip([CORNER, EDGE, CENTRE]) {
        assert!(
            bytes(&spec.goal(), Metric::Single) == committed,
            "{}",
            spec.file_name()
        );
        assert!(committed.len() <= 93_000);
    }
}

#[test]
fn transposed_shapes_share_their_tables() {
    for (wide, tall, count) in [("3x4", "4x3", 4), ("2x6", "6x2", 3)] {
        let specs = Spec::all(shape(wide), Metric::Single).unwrap();
        assert_eq!(
            (specs.len(), specs),
            (count, Spec::all(shape(tall), Metric::Single).unwrap())
        );
    }
}

#[test]
fn the_thread_count_does_not_change_the_bytes() {
    for metric in METRICS {
        let spec = Spec::new(&goal_with_blank(shape("2x5"), 3), metric).unwrap();
        let on = |threads: usize| {
            spec.generate(&Control::new().threads(threads.try_into().unwrap()))
                .unwrap()
                .into_bytes()
        };
        assert!(on(1) == on(3));
    }
}

#[test]
fn generating_can_be_cancelled() {
    let control = Control::new().on_progress(|progress| {
        if progress.done > 100 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let spec = Spec::new(&Goal::First.board(shape("2x5")).unwrap(), Metric::Single).unwrap();
    assert!(matches!(spec.generate(&control), Err(Error::Cancelled)));
}

#[test]
fn a_large_table_opens_with_a_damaged_block_and_never_answers_from_it() {
    let goal = Goal::First.board(shape("2x5")).unwrap();
    let (sound, mut damaged) = (
        generate(&goal, Metric::Single),
        bytes(&goal, Metric::Single),
    );
    damaged[4096 * 100..4096 * 101]
        .iter_mut()
        .for_each(|byte| *byte = !*byte);
    let damaged = Table::from_bytes(damaged, &goal).unwrap();
    let mut refused = 0;
    for board in (0..56).flat_map(|distance| sound.boards_at(distance).unwrap().step_by(37)) {
        let (expected, mut batch) = (sound.distance(&board).unwrap(), [0]);
        match damaged.distance(&board) {
            Ok(distance) => assert_eq!(distance, expected),
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::BadTable);
                let error = damaged.distances(board.cells(), &mut batch).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::BadTable);
                refused += 1;
            }
        }
        let best = |table: &Table| {
            let mut best = [[false; 4]];
            table
                .best_directions(board.cells(), &mut best)
                .map(|()| best)
                .ok()
        };
        assert!(best(&damaged).is_none_or(|own| Some(own) == best(&sound)));
        match damaged.solve(&board) {
            Ok(solution) => assert_eq!(solution, sound.solve(&board).unwrap()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::BadTable),
        }
    }
    assert!(refused > 0);
    let listing = damaged.boards_at(3).map(drop);
    assert_eq!(listing.unwrap_err().kind(), ErrorKind::BadTable);
}

#[test]
fn the_proof_catches_every_wrong_entry_and_a_wrong_histogram() {
    let goal = goal_with_blank(shape("2x3"), 1);
    for metric in METRICS {
        let sound = generate(&goal, metric);
        let (header, payload) = (sound.file().header(), sound.file().payload());
        let is_proved = |header: &tilebase::__private::Header, payload: &[u8]| {
            let file =
                TableFile::from_bytes([&header.encode(payload), payload].concat().into()).unwrap();
            verify_file(&file, &Control::new()).is_ok()
        };
        assert!(is_proved(header, payload));
        for bit in 0..360 * usize::from(header.entry_bits) {
            let mut payload = payload.to_vec();
            payload[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_proved(header, &payload), "bit {bit}");
        }
        let mut header = header.clone();
        header.histogram.swap(1, 5);
        assert!(!is_proved(&header, payload));
    }
}
