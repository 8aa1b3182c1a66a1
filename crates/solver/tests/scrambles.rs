//! Scrambles and exports.

#[path = "../../query/tests/reference/mod.rs"]
mod reference;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use reference::Reference;
use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Control, Error, Export, Sampler, Solver, Tables, Task, random_boards};

fn solver(shape: &str, folder: &tempfile::TempDir) -> Solver {
    let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
    Solver::new(&goal, Metric::Single, &Tables::in_folder(folder.path())).unwrap()
}

/// Pearson's statistic lies within four standard deviations of its mean for a uniform draw.
fn assert_uniform(draws: impl Iterator<Item = Board>, kinds: usize) {
    let mut counts: HashMap<Board, f64> = HashMap::new();
    draws.for_each(|board| *counts.entry(board).or_default() += 1.0);
    assert_eq!(counts.len(), kinds);
    let (expected, freedom) = (
        counts.values().sum::<f64>() / kinds as f64,
        kinds as f64 - 1.0,
    );
    let statistic: f64 = counts
        .values()
        .map(|count| (count - expected).powi(2) / expected)
        .sum();
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{statistic} for {kinds} kinds"
    );
}

#[test]
fn scrambles_are_uniform() {
    let folder = tempfile::tempdir().unwrap();
    let solver = solver("2x3", &folder);
    // Published: 2x3 has 360 boards, of which 39, 44 and 40 are at distances 13, 14 and 15.
    let draws = (0..4000).flat_map(|seed| solver.scramble(13..=15, 3, seed).unwrap());
    assert_uniform(draws.map(|scramble| scramble.board), 39 + 44 + 40);
    assert_uniform(
        (0..4000).flat_map(|seed| random_boards(solver.goal(), 5, seed).unwrap()),
        359,
    );
}

#[test]
fn scrambles_are_distinct_and_at_their_distance() {
    let folder = tempfile::tempdir().unwrap();
    let solver = solver("3x3", &folder);
    let reference = Reference::new(solver.goal(), Metric::Single);
    let scrambles = solver.scramble(9..=10, 152 + 286, 5).unwrap();
    assert_eq!(
        scrambles
            .iter()
            .map(|scramble| &scramble.board)
            .collect::<HashSet<_>>()
            .len(),
        152 + 286
    );
    for scramble in &scrambles {
        assert_eq!(
            reference.distance(scramble.board.cells()),
            Some(scramble.distance)
        );
        assert!((9..=10).contains(&scramble.distance));
    }
    assert_eq!(solver.scramble(9..=10, 7, 5).unwrap(), scrambles[..7]);
    assert_eq!(
        &solver.scramble(0..=0, 1, 5).unwrap()[0].board,
        solver.goal()
    );
}

#[test]
fn a_long_draw_can_be_cancelled() {
    let control = Control::new().on_progress(|_| std::ops::ControlFlow::Break(()));
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path()).control(control);
    let solver = Solver::new(&"012345678".parse().unwrap(), Metric::Single, &tables).unwrap();
    assert!(matches!(
        solver.scramble(0..=31, 10_000, 1),
        Err(Error::Cancelled)
    ));
}

#[test]
fn asking_for_too_many_says_how_many_exist() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |shape, distance, count| {
        solver(shape, &folder)
            .scramble(distance..=distance, count, 1)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("3x3", 31, 3).contains("only 2 at distance 31"));
    assert!(refusal("3x3", 32, 1).contains("the greatest distance is 31"));
    // OEIS A089484: the 15-puzzle has 1, 2, 4, 10, 24 and 54 boards at distances 0 to 5.
    assert!(refusal("4x4", 5, 55).contains("only 54 at distance 5"));
    assert!(refusal("4x4", 81, 1).contains("80"));
    let goal = "01/23".parse().unwrap();
    assert!(
        random_boards(&goal, 12, 1)
            .err()
            .unwrap()
            .to_string()
            .contains("only 11")
    );
    assert!(
        random_boards(&goal, 11, 1)
            .unwrap()
            .all(|board| board != goal)
    );
}

#[test]
fn scrambles_of_searched_shapes_are_at_their_distance() {
    let folder = tempfile::tempdir().unwrap();
    for shape in ["4x4", "3x5"] {
        let solver = solver(shape, &folder);
        for scramble in solver.scramble(13..=14, 4, 1).unwrap() {
            // A plain search of seven moves from each end meets at the distance.
            let [out, back] = [&scramble.board, solver.goal()].map(|start| {
                let mut depths = HashMap::from([(start.clone(), 0)]);
                for depth in 1..=7 {
                    let next: Vec<_> = depths
                        .keys()
                        .flat_map(|board| tilebase::Direction::ALL.map(|way| board.moved(way)))
                        .flatten()
                        .collect();
                    for board in next {
                        depths.entry(board).or_insert(depth);
                    }
                }
                depths
            });
            assert_eq!(
                out.iter()
                    .filter_map(|(board, depth)| Some(depth + back.get(board)?))
                    .min(),
                Some(scramble.distance)
            );
        }
    }
}

#[test]
fn an_export_labels_every_board_as_a_plain_search_does() {
    let folder = tempfile::tempdir().unwrap();
    let goal = Goal::Snail.board("2x3".parse().unwrap()).unwrap();
    for metric in [Metric::Single, Metric::Multi] {
        let reference = Reference::new(&goal, metric);
        let table = Tables::in_folder(folder.path())
            .table(&goal, metric)
            .unwrap();
        let labels: Vec<_> = Export::new(&table).unwrap().map(Result::unwrap).collect();
        assert_eq!(
            labels
                .iter()
                .map(|label| &label.board)
                .collect::<HashSet<_>>()
                .len(),
            360
        );
        for label in labels {
            let cells = label.board.cells();
            assert_eq!(Some(label.distance), reference.distance(cells));
            assert_eq!(
                label.solutions,
                Some(reference.solutions(cells).len() as u64)
            );
            assert_eq!(label.best_moves.len(), reference.best_moves(cells).len());
        }
    }
}

#[test]
fn a_sampler_is_uniform_and_repeats_boards_only_if_asked() {
    let folder = tempfile::tempdir().unwrap();
    let solver = solver("2x3", &folder);
    let table = solver.table().unwrap().unwrap();
    let sampler = |seed| Sampler::new(table, seed);
    // Published: 39 boards are at distance 13, and 40 at 15.
    let drawn = sampler(1).replace(true).among(&[15, 13, 99], 9000).unwrap();
    assert_uniform(drawn.into_iter().map(|one| one.board), 39 + 40);
    let distinct = sampler(2).each(&[13; 39]).unwrap().into_iter();
    assert_eq!(
        HashSet::<Board>::from_iter(distinct.map(|one| one.board)).len(),
        39
    );
    assert_eq!(
        sampler(3).among(&[13, 14, 15], 5).unwrap(),
        solver.scramble(13..=15, 5, 3).unwrap()
    );

    let (reference, wanted) = (
        Reference::new(solver.goal(), Metric::Single),
        [21, 0, 7, 0, 21],
    );
    let drawn = sampler(4).replace(true).each(&wanted).unwrap();
    assert!(
        drawn
            .iter()
            .map(|one| reference.distance(one.board.cells()))
            .eq(wanted.map(Some))
    );

    let refusal = |drawn: Result<_, Error>| drawn.map(drop).unwrap_err().to_string();
    assert_eq!(
        refusal(sampler(5).each(&[13; 40])),
        "asked for 40 boards, but there are only 39 at distance 13"
    );
    assert_eq!(
        refusal(sampler(5).replace(true).among(&[22], 1)),
        "there is no board at distance 22; the greatest distance is 21"
    );
    assert!(
        refusal(sampler(5).replace(true).among(&[2], usize::MAX)).ends_with("do not fit in memory")
    );
}

#[test]
fn an_export_of_some_distances_is_that_part_of_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let solver = solver("2x3", &folder);
    let table = solver.table().unwrap().unwrap();
    for distances in [0..=0, 13..=15, 21..=99] {
        let whole = Export::new(table).unwrap().map(Result::unwrap);
        let part = Export::at(table, distances.clone())
            .unwrap()
            .map(Result::unwrap);
        assert!(part.eq(whole.filter(|label| distances.contains(&label.distance))));
    }
    let error = Export::at(table, 22..=30).unwrap_err().to_string();
    assert_eq!(
        error,
        "there is no board at distances 22 to 30; the greatest distance is 21"
    );
}

#[test]
fn building_a_table_does_not_count_toward_the_timeout_of_a_scramble() {
    static HOURS: AtomicU64 = AtomicU64::new(0);
    let control = Control::new()
        .clock(|| Duration::from_secs(3600 * HOURS.load(Relaxed)))
        .on_progress(|progress| {
            HOURS.fetch_add((progress.task == Task::Generate).into(), Relaxed);
            ControlFlow::Continue(())
        });
    let goal = Goal::Last.board("4x4".parse().unwrap()).unwrap();
    let solver = Solver::new(&goal, Metric::Single, &Tables::in_memory().control(control)).unwrap();
    assert_eq!(solver.scramble(20..=20, 1, 0).unwrap()[0].distance, 20);
    assert!(HOURS.load(Relaxed) > 0);
}
