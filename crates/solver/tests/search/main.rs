//! The textbook searches: what they prove, where they stop, and what they refuse.

mod counts;
mod plain;
mod trees;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use tilebase::{Board, Goal, Metric, Replay, Table};
use tilebase_solver::{Algorithm, Control, Error, Heuristic, Order, Search, Tables, random_boards};

use crate::plain::{estimate, successors};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn goal(goal: Goal, shape: &str) -> Board {
    goal.board(shape.parse().unwrap()).unwrap()
}

fn search(goal: &Board) -> Search {
    Search::new(goal, &Tables::in_memory())
}

/// The end of a fixed, meandering walk.
fn walked(goal: &Board, steps: usize, seed: usize) -> Board {
    let (mut at, mut arrival) = (goal.clone(), None);
    for step in 0..steps {
        let mut open = successors(&at, "DLRU", arrival);
        let (to, next) = open.swap_remove((step * step + seed * step / 2 + seed) % open.len());
        (at, arrival) = (next, Some(to));
    }
    at
}

#[test]
fn all_nine_searches_solve_a_hardest_board_in_31_moves() {
    let (goal, start) = (goal(Goal::Last, "3x3"), board("867254301"));
    let reports: Vec<_> = search(&goal)
        .compare()
        .map(|search| search.run(&start).unwrap())
        .collect();
    assert_eq!(reports.len(), 9);
    for report in &reports {
        let Some(moves) = &report.solution else {
            panic!("{report:?}")
        };
        let end = moves
            .iter()
            .try_fold(start.clone(), |at, &step| at.moved(step));
        assert_eq!((moves.len(), end.as_ref()), (31, Some(&goal)));
    }
    // Only the goal and one other board are 31 moves away.
    assert!((181_438..=181_439).contains(&reports[0].expanded));
}

/// R. E. Korf, 1985, has 15,300,442 nodes for his board 2, and counts the start among them.
#[test]
fn idastar_generates_as_many_nodes_as_korf_published() {
    let start = board("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6");
    let search = search(&goal(Goal::First, "4x4")).algorithm(Algorithm::IdaStar);
    let search = search.order("ULRD".parse().unwrap()).timeout(Duration::MAX);
    let attempt = search.run(&start).unwrap();
    assert_eq!(
        (attempt.distance(), attempt.generated + 1),
        (Some(55), 15_300_442)
    );
}

#[test]
fn a_search_that_stores_only_its_path_ends_by_the_clock_and_not_by_its_nodes() {
    let goal = goal(Goal::Last, "16x16");
    let start = random_boards(&goal, 1, 2).unwrap().next().unwrap();
    let run = |algorithm, seconds_a_look: f64| {
        let looks = AtomicU32::new(0);
        let clock = move || Duration::from_secs_f64(seconds_a_look) * looks.fetch_add(1, Relaxed);
        let tables = Tables::in_memory().control(Control::new().clock(clock));
        Search::new(&goal, &tables)
            .algorithm(algorithm)
            .run(&start)
            .unwrap()
    };
    for algorithm in [Algorithm::Iddfs, Algorithm::Rbfs] {
        assert!(run(algorithm, 60.0).timed_out);
    }
    // A search that stores its nodes stops at 3 million on this shape.
    let attempt = run(Algorithm::IdaStar, 1.0);
    assert!(attempt.timed_out && attempt.generated > 3_000_000);
}

#[test]
fn the_range_is_given_only_for_astar_up_to_ten_cells() {
    let range = |search: Search, start: &Board| search.expanded_range(start).unwrap();
    let (ten, twelve) = (goal(Goal::Last, "2x5"), goal(Goal::Last, "3x4"));
    assert_eq!(range(search(&ten), &ten), Some(0..=0));
    assert_eq!(
        range(search(&ten).algorithm(Algorithm::IdaStar), &ten),
        None
    );
    assert_eq!(range(search(&ten).weight(2.0), &ten), None);
    assert_eq!(range(search(&twelve), &twelve), None);
}

#[test]
fn a_search_stops_at_exactly_its_limit_with_a_true_bound() {
    let goal = goal(Goal::First, "3x3");
    let table = Table::builtin(&goal).unwrap();
    for start in (1..4).map(|seed| walked(&goal, 6 * seed, seed)) {
        let distance = table.distance(&start).unwrap();
        for search in search(&goal)
            .compare_all()
            .chain([search(&goal).weight(4.0)])
        {
            let within = |limit| search.clone().max_nodes(limit).trial(&start).run().unwrap();
            let needed = within(u64::MAX).generated;
            let solved = within(needed);
            assert_eq!(solved.distance(), distance);
            assert_eq!(solved.is_optimal(), Some(solved.length() == distance));
            let moves = solved.solution.unwrap();
            assert!(
                Replay::new(&start, Metric::Single)
                    .moves(moves.iter().copied())
                    .ends_at(&goal)
            );
            for limit in [0, needed / 2, needed - 1] {
                let stopped = within(limit);
                assert_eq!(
                    (stopped.generated, stopped.length(), stopped.distance()),
                    (limit, None, None)
                );
                assert!(
                    stopped.bounds.map(|it| it.lower).is_some()
                        && stopped.bounds.map(|it| it.lower) <= distance
                );
            }
        }
    }
}

#[test]
fn a_random_board_of_the_largest_shape_gives_a_bound() {
    let goal = goal(Goal::Last, "16x16");
    let start = random_boards(&goal, 1, 2).unwrap().next().unwrap();
    for search in search(&goal).max_nodes(20_000).compare_all() {
        let attempt = search.trial(&start).run().unwrap();
        let h = attempt
            .heuristic
            .map_or(0.0, |h| estimate(h, &start, &goal));
        assert!(
            attempt.solution.is_none()
                && f64::from(attempt.bounds.map(|it| it.lower).unwrap()) >= h
        );
    }
}

#[test]
fn a_solution_is_called_longer_but_gets_no_distance_where_none_can_be_proved() {
    let goal = goal(Goal::Last, "5x5");
    let start = random_boards(&goal, 1, 1).unwrap().next().unwrap();
    let search = Search::new(&goal, &Tables::in_memory().no_generate());
    let search = search
        .heuristic(Heuristic::LinearConflict)
        .algorithm(Algorithm::Greedy);
    let attempt = search.trial(&start).run().unwrap();
    assert_eq!(
        (attempt.distance(), attempt.is_optimal()),
        (None, Some(false))
    );
    assert!(
        attempt.bounds.map(|it| it.lower) < attempt.bounds.and_then(|it| it.upper)
            && attempt.bounds.and_then(|it| it.upper) < attempt.length()
    );
}

#[test]
fn an_unsolvable_board_takes_no_search_and_no_table() {
    let (goal, start) = (goal(Goal::Last, "3x4"), board("2 1 3 4/5 6 7 8/9 10 11 0"));
    let search = Search::new(&goal, &Tables::in_memory().no_generate());
    assert_eq!(search.run(&start).unwrap().bounds, None);
    for search in search.compare_all() {
        let attempt = search.trial(&start).run().unwrap();
        assert_eq!(
            (attempt.bounds.map(|it| it.lower), attempt.generated),
            (None, 0)
        );
    }
}

#[test]
fn a_heuristic_of_extreme_values_ends_with_a_solution_or_at_the_limit() {
    let (goal, start) = (goal(Goal::Last, "2x3"), board("450/123"));
    let search = search(&goal).max_nodes(50_000);
    let searches = [Algorithm::Greedy, Algorithm::IdaStar, Algorithm::Rbfs]
        .map(|a| search.clone().algorithm(a));
    for search in searches
        .into_iter()
        .chain([0.0, 1.0, 1e300].map(|w| search.clone().weight(w)))
    {
        for size in [f64::MAX, f64::MIN, 1e17, 1e-300, -0.0] {
            let h = |at: &Board| Ok::<_, Error>(size / (1 + at.blank()) as f64);
            let attempt = search.trial(&start).tree(20).function(h).unwrap();
            // No 2x3 board is further than this one.
            match attempt.length() {
                Some(length) => assert_eq!(attempt.is_optimal(), Some(length == 21)),
                None => assert!(
                    attempt.generated == 50_000 && attempt.bounds.map(|it| it.lower) <= Some(21)
                ),
            }
        }
    }
}

#[test]
fn a_heuristic_that_fails_or_gives_no_number_ends_the_search() {
    #[derive(Debug)]
    enum Own {
        Mine,
        Solver(Error),
    }
    impl From<Error> for Own {
        fn from(error: Error) -> Own {
            Own::Solver(error)
        }
    }
    let (goal, start) = (goal(Goal::First, "3x3"), board("102345678"));
    for algorithm in [Algorithm::Greedy, Algorithm::AStar, Algorithm::IdaStar] {
        let search = search(&goal).algorithm(algorithm);
        let at_goal = |h: Option<f64>| {
            let own = |at: &Board| {
                if *at == goal {
                    h.ok_or(Own::Mine)
                } else {
                    Ok(1.0)
                }
            };
            search.trial(&start).function(own).unwrap_err()
        };
        assert!(matches!(at_goal(None), Own::Mine));
        for h in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let words = format!("gave {h} for {goal}");
            assert!(
                matches!(at_goal(Some(h)), Own::Solver(Error::Heuristic(cause)) if cause.contains(&words))
            );
        }
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let goal = goal(Goal::Last, "3x3");
    let (search, bfs) = (search(&goal), search(&goal).algorithm(Algorithm::Bfs));
    for (refused, words) in [
        (search.clone().weight(-1.0).trial(&goal).run(), "not -1"),
        (search.weight(f64::NAN).trial(&goal).run(), "not NaN"),
        (bfs.clone().weight(2.0).trial(&goal).run(), "only astar"),
        (
            bfs.trial(&goal).function(|_| Ok(0.0)),
            "bfs uses no heuristic",
        ),
    ] {
        assert!(matches!(refused, Err(Error::Impossible(cause)) if cause.contains(words)));
    }
    for text in ["", "UDL", "UDLL", "UDLRU", "UDLX", "ÜDLR"] {
        let refused = text.parse::<Order>();
        assert!(matches!(refused, Err(Error::Impossible(cause)) if cause.contains("not an order")));
    }
}

#[test]
fn requests_that_cannot_be_met_are_errors() {
    let goal = goal(Goal::Last, "4x4");
    let error = search(&goal)
        .heuristic(Heuristic::Exact)
        .run(&goal)
        .unwrap_err();
    assert!(error.to_string().contains("at most 12 cells"), "{error}");
    let error = search(&goal).run(&board("012345678")).unwrap_err();
    assert!(error.to_string().contains("3x3"), "{error}");
}

#[test]
fn the_control_and_the_trace_can_cancel() {
    let goal = goal(Goal::Last, "5x5");
    let start = random_boards(&goal, 1, 3).unwrap().next().unwrap();
    let tables = Tables::new().control(Control::new().on_progress(|_| ControlFlow::Break(())));
    for search in Search::new(&goal, &tables).compare_all() {
        assert!(matches!(search.trial(&start).run(), Err(Error::Cancelled)));
    }
    let stopped = search(&goal)
        .trial(&start)
        .trace(|_| ControlFlow::Break(()))
        .run();
    assert!(matches!(stopped, Err(Error::Cancelled)));
}
