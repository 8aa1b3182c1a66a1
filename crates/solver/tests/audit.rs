//! Audits of heuristics whose faults are known.

use std::collections::HashSet;
use std::ops::ControlFlow;

use tilebase::{Board, Goal};
use tilebase_solver::{Audit, AuditReport, Control, Error, Heuristic, Tables};

fn last(shape: &str) -> Board {
    Goal::Last.board(shape.parse().unwrap()).unwrap()
}

/// Runs `with` on an audit that has a tables folder of its own.
fn audit<T>(goal: &Board, with: impl FnOnce(Audit) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    with(Audit::new(goal, &Tables::in_folder(folder.path())))
}

fn of(shape: &str, h: impl Fn(&Board) -> f64) -> AuditReport {
    audit(&last(shape), |audit| {
        audit
            .sample(300)
            .function(|board| Ok::<_, Error>(h(board)))
            .unwrap()
    })
}

type Place = (usize, usize);

/// Where each tile is and where it belongs in the goal `last`.
fn places(board: &Board, with_blank: bool) -> Vec<(Place, Place)> {
    let shape = board.shape();
    let home = |tile: u8| (usize::from(tile) + shape.cells() - 1) % shape.cells();
    let tiles = board
        .cells()
        .iter()
        .enumerate()
        .filter(|&(_, &tile)| with_blank || tile != 0);
    tiles
        .map(|(cell, &tile)| (shape.position(cell), shape.position(home(tile))))
        .collect()
}

fn manhattan(board: &Board, with_blank: bool) -> f64 {
    let steps = |(at, home): &(Place, Place)| at.0.abs_diff(home.0) + at.1.abs_diff(home.1);
    places(board, with_blank).iter().map(steps).sum::<usize>() as f64
}

#[test]
fn counting_the_blank_as_misplaced_overestimates_78_boards() {
    let report = of("3x3", |board| {
        places(board, true)
            .iter()
            .filter(|(at, home)| at != home)
            .count() as f64
    });
    assert_eq!(
        (report.overestimated, report.boards, report.seed),
        (78, 181_440, None)
    );
    assert!(!report.admissible && !report.consistent);
    let simplest = &report.overestimates[0];
    assert_eq!((simplest.h, simplest.distance), (2.0, 1));
    assert!(report.overestimates.is_sorted_by_key(|over| over.distance));
}

#[test]
fn counting_the_blank_in_manhattan_overestimates_4650_boards() {
    assert_eq!(
        of("3x3", |board| manhattan(board, true)).overestimated,
        4650
    );
}

#[test]
fn adding_two_for_every_reversed_pair_overestimates_7_boards() {
    let report = of("3x3", |board| {
        let tiles = places(board, false);
        let pairs = tiles.iter().flat_map(|a| tiles.iter().map(move |b| (a, b)));
        let reversed = pairs.filter(|((a, a_home), (b, b_home))| {
            let in_row = [b.0, a_home.0, b_home.0] == [a.0; 3];
            let in_column = [b.1, a_home.1, b_home.1] == [a.1; 3];
            (in_row || in_column) && a < b && a_home > b_home
        });
        manhattan(board, false) + 2.0 * reversed.count() as f64
    });
    assert_eq!((report.overestimated, report.overestimates.len()), (7, 7));
    let worst = &report.overestimates[6];
    assert_eq!(
        (&worst.board, worst.h, worst.distance),
        (&"087654321".parse().unwrap(), 32.0, 28)
    );
}

#[test]
fn the_built_in_heuristics_are_admissible_and_consistent() {
    for goal in [
        last("3x3"),
        "123804765".parse().unwrap(),
        last("2x4"),
        last("2x2"),
    ] {
        for &heuristic in Heuristic::NAMED
            .iter()
            .filter(|&&h| h != Heuristic::Patterns)
        {
            let report = audit(&goal, |audit| audit.heuristic(heuristic).unwrap());
            assert!(
                report.admissible && report.consistent,
                "{heuristic} for {goal}"
            );
            assert_eq!((report.overestimated, report.inconsistent), (0, 0));
        }
    }
}

#[test]
fn the_means_are_by_true_distance() {
    let report = audit(&last("3x3"), |audit| {
        audit.heuristic(Heuristic::Exact).unwrap()
    });
    let counts: Vec<u64> = report.depths.iter().map(|depth| depth.boards).collect();
    // OEIS A089473.
    assert_eq!(
        (&counts[..7], counts.len()),
        (&[1, 2, 4, 8, 16, 20, 39][..], 32)
    );
    assert!(
        report
            .depths
            .iter()
            .all(|depth| depth.mean_h == f64::from(depth.distance))
    );
    // A tile is in each cell equally often: 2, 5/3 or 4/3 steps from a corner, an edge or the centre.
    let total: f64 = report
        .depths
        .iter()
        .map(|depth| depth.mean_manhattan * depth.boards as f64)
        .sum();
    assert!((total / 181_440.0 - (3.0 * 2.0 + 4.0 * 5.0 / 3.0 + 4.0 / 3.0)).abs() < 1e-9);
}

#[test]
fn an_admissible_heuristic_can_be_inconsistent() {
    // The 2x2 boards form a ring, on which Manhattan is exact; this one is the furthest.
    let dip: Board = "03/21".parse().unwrap();
    let report = of("2x2", |board| {
        if *board == dip {
            0.0
        } else {
            manhattan(board, false)
        }
    });
    assert!(report.admissible && !report.consistent);
    assert_eq!(report.inconsistent, 2);
    let pair = &report.inconsistencies[0];
    assert_eq!(
        (pair.h, pair.distance, &pair.neighbour, pair.neighbour_h),
        (5.0, 5, &dip, 0.0)
    );
}

#[test]
fn consistency_needs_zero_at_the_goal() {
    let report = of("2x3", |board| manhattan(board, false) - 3.0);
    assert_eq!((report.admissible, report.consistent), (true, false));
    assert_eq!((report.inconsistent, report.goal_h), (0, -3.0));
}

#[test]
fn rounding_is_forgiven_but_a_thousandth_too_much_is_not() {
    let rounded = of("2x3", |board| {
        f64::from((manhattan(board, false) as f32).sqrt().powi(2))
    });
    assert!(rounded.admissible && rounded.consistent);
    let scaled = of("2x3", |board| manhattan(board, false) * 1.001);
    assert!(!scaled.admissible && !scaled.consistent);
}

#[test]
fn a_value_that_is_not_finite_is_an_error_that_names_the_board() {
    for h in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let error = audit(&last("2x2"), |audit| {
            audit.function(|_| Ok::<_, Error>(h)).unwrap_err()
        });
        assert!(
            error.to_string().contains(&format!("{h} for 1 2/3 0")),
            "{error}"
        );
    }
}

#[test]
fn the_first_error_of_the_function_ends_the_audit() {
    let mut calls = 0;
    let failing = |_: &Board| -> Result<f64, Box<dyn std::error::Error>> {
        calls += 1;
        Err("no such tile".into())
    };
    let error = audit(&last("2x2"), |audit| audit.function(failing).unwrap_err());
    assert_eq!((error.to_string().as_str(), calls), ("no such tile", 1));
}

#[test]
fn a_sample_is_seeded_and_asks_about_each_board_once() {
    let asked = |seed| {
        let mut boards = Vec::new();
        let note = |board: &Board| {
            boards.push(board.clone());
            Ok::<_, Error>(manhattan(board, false))
        };
        let report = audit(&last("3x5"), |audit| {
            audit.sample(200).seed(seed).function(note).unwrap()
        });
        assert_eq!((report.boards, report.seed), (200, Some(seed)));
        assert!(report.admissible && report.consistent);
        assert_eq!(boards.iter().collect::<HashSet<_>>().len(), boards.len());
        boards
    };
    assert_eq!(asked(1), asked(1));
    assert_ne!(asked(1), asked(2));
}

#[test]
fn a_sample_finds_faults_near_the_goal_and_between_neighbours() {
    let report = of("5x5", |board| manhattan(board, true));
    assert_eq!(
        (report.overestimates[0].h, report.overestimates[0].distance),
        (2.0, 1)
    );
    let report = of("5x5", |board| {
        manhattan(board, false) * (board.blank() % 2) as f64
    });
    assert!(report.admissible && !report.consistent);
}

#[test]
fn the_control_can_cancel() {
    let tables = Tables::new().control(Control::new().on_progress(|_| ControlFlow::Break(())));
    let stopped = Audit::new(&last("3x3"), &tables).heuristic(Heuristic::Manhattan);
    assert!(matches!(stopped, Err(Error::Cancelled)));
}

#[test]
fn given_boards_show_a_fault_that_lies_beyond_any_sample() {
    let goal = Goal::First.board("4x4".parse().unwrap()).unwrap();
    // Korf's board 12, 1985: its distance is 45.
    let far: Board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15".parse().unwrap();
    let h = |board: &Board| Ok::<_, Error>(if *board == far { 46.0 } else { 0.0 });
    let audit = Audit::new(&goal, &Tables::in_memory()).boards([far.clone(), far.clone()]);
    let report = audit.function(h).unwrap();
    assert_eq!(
        (report.boards, report.is_complete, report.seed),
        (1, false, None)
    );
    assert_eq!(
        (report.overestimates[0].distance, report.inconsistent),
        (45, 3)
    );
}

#[test]
fn boards_that_cannot_be_checked_are_refused() {
    let goal = last("6x6");
    let far = tilebase_solver::random_boards(&goal, 1, 0)
        .unwrap()
        .next()
        .unwrap();
    let audit =
        Audit::new(&goal, &Tables::in_memory()).timeout(std::time::Duration::from_millis(1));
    for (boards, words) in [
        (vec![], "not 0".to_owned()),
        (vec![far.clone()], format!("{far} was not found")),
    ] {
        let refused = audit.clone().boards(boards).heuristic(Heuristic::Zero);
        assert!(matches!(refused, Err(Error::Impossible(cause)) if cause.contains(&words)));
    }
}

#[test]
fn a_block_of_values_must_be_as_long_as_its_boards() {
    let audit = Audit::new(&last("2x2"), &Tables::in_memory());
    let refused = audit.in_blocks(5, |_| Ok::<_, Error>(vec![0.0; 5]));
    assert!(
        matches!(refused, Err(Error::Heuristic(cause)) if cause.contains("5 values for 2 boards"))
    );
}
