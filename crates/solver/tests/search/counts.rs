//! Every expansion and every count, against the plain searches.

use std::ops::ControlFlow;

use tilebase::{Board, Goal, Table};
use tilebase_solver::Algorithm::{Bfs, Bidirectional, Dfs, Greedy, IdaStar, Iddfs, Rbfs, Ucs};
use tilebase_solver::{Attempt, Error, Heuristic, Node, Search};

use crate::plain::{Function, Plain, Row, Work, estimate, millionths};
use crate::{board, goal, search, walked};

/// The work of a search, which must be the same when nobody watches it.
fn work(search: &Search, start: &Board, own: Option<Function<'_>>) -> Work {
    let run = |trial: tilebase_solver::Trial<'_>| match own {
        Some(h) => trial.function(|board| Ok::<_, Error>(h(board))).unwrap(),
        None => trial.run().unwrap(),
    };
    let mut trace: Vec<Row> = Vec::new();
    let watched = run(search.trial(start).trace(|node: &Node| {
        let parent = node
            .parent
            .map(|number| trace[number as usize - 1].board.clone());
        assert_eq!(
            (node.number, node.parent_board()),
            (Some(trace.len() as u64 + 1), parent)
        );
        trace.push(Row {
            board: node.board.clone(),
            g: node.g,
            h: millionths(node.h),
            f: millionths(node.f),
            origin: node.parent.zip(node.step),
        });
        ControlFlow::Continue(())
    }));
    let counts = |a: &Attempt| (a.solution.clone(), a.expanded, a.generated, a.max_frontier);
    assert_eq!(counts(&watched), counts(&run(search.trial(start))));
    assert_eq!(watched.expanded, trace.len() as u64);
    Work {
        moves: watched.solution.unwrap().to_string(),
        trace,
        generated: watched.generated,
        max_frontier: watched.max_frontier,
    }
}

/// Runs `check` on boards of many shapes and goals, near and far, in several orders.
fn each_case(check: impl Fn(Search, Plain<'_>)) {
    let goals = [
        (goal(Goal::First, "3x3"), 18),
        (goal(Goal::Snail, "3x3"), 15),
        (board("8 0 6/5 4 7/2 3 1"), 17),
        (goal(Goal::Last, "2x2"), 5),
        (goal(Goal::Last, "4x2"), 20),
        (goal(Goal::Last, "4x4"), 13),
        (goal(Goal::Snail, "3x6"), 9),
        (goal(Goal::First, "8x8"), 8),
        (goal(Goal::Last, "16x16"), 6),
    ];
    for (goal, steps) in &goals {
        for (seed, order) in [(0, "DLRU"), (1, "UDLR"), (1, "RULD"), (2, "DLRU")] {
            let start = &walked(goal, steps * seed / 2, seed);
            check(
                search(goal).order(order.parse().unwrap()),
                Plain { start, goal, order },
            );
        }
    }
}

#[test]
fn the_uninformed_searches_follow_the_documented_rules() {
    each_case(|search, plain| {
        let work = |algorithm| work(&search.clone().algorithm(algorithm), plain.start, None);
        assert_eq!(work(Bfs), plain.bfs());
        assert_eq!(work(Ucs), plain.astar(&|_| 0.0, 1.0));
        assert_eq!(work(Iddfs), plain.iddfs());
        assert_eq!(work(Bidirectional), plain.bidirectional());
        assert_eq!(work(Bidirectional).moves.len(), plain.bfs().moves.len());
        if plain.goal.cells().len() < 9 {
            assert_eq!(work(Dfs), plain.dfs());
        }
    });
}

#[test]
fn the_informed_searches_follow_the_documented_rules() {
    each_case(|search, plain| {
        let cells = plain.goal.cells().len();
        for &heuristic in Heuristic::NAMED {
            if heuristic == Heuristic::Patterns || (heuristic == Heuristic::Exact && cells != 9) {
                continue;
            }
            if heuristic == Heuristic::WalkingDistance && cells > 16 {
                continue;
            }
            let h = |at: &Board| estimate(heuristic, at, plain.goal);
            let search = || search.clone().heuristic(heuristic);
            let work = |search: Search| work(&search, plain.start, None);
            assert_eq!(work(search()), plain.astar(&h, 1.0), "{heuristic}");
            assert_eq!(work(search().algorithm(IdaStar)), plain.idastar(&h));
            // Sums of roots that differ only by rounding would tie in the plain search alone.
            if heuristic.is_whole() {
                assert_eq!(work(search().algorithm(Rbfs)), plain.rbfs(&h));
            }
            if cells <= 9 {
                assert_eq!(work(search().algorithm(Greedy)), plain.greedy(&h));
                for weight in [0.5, 2.0, 3.25] {
                    assert_eq!(work(search().weight(weight)), plain.astar(&h, weight));
                }
            }
        }
    });
}

#[test]
fn a_users_heuristic_is_taken_as_it_is() {
    let goal = goal(Goal::Last, "3x3");
    let manhattan = |at: &Board| estimate(Heuristic::Manhattan, at, &goal);
    let noise = |at: &Board| {
        let mix = |sum: u32, &tile: &u8| (sum * 31 + u32::from(tile)) % 10_007;
        f64::from(at.cells().iter().fold(0, mix) % 32) / 4.0
    };
    let table = Table::builtin(&goal).unwrap();
    let heuristics: [Function<'_>; 5] = [
        &|at| manhattan(at) * 0.75,
        &|at| manhattan(at) - 40.0,
        &|at| manhattan(at) + 2.5,
        &|at| manhattan(at) + noise(at),
        &|at| 2.0 * manhattan(at) - noise(at),
    ];
    let mut reopened = 0;
    for (h, steps) in heuristics
        .into_iter()
        .flat_map(|h| [(h, 0), (h, 13), (h, 20)])
    {
        let (start, goal, order) = (&walked(&goal, steps, 2), &goal, "DLRU");
        let plain = Plain { start, goal, order };
        let work = |search: Search| work(&search, start, Some(h));
        let astar = work(search(goal));
        assert_eq!(astar, plain.astar(h, 1.0));
        assert_eq!(work(search(goal).algorithm(Greedy)), plain.greedy(h));
        assert_eq!(work(search(goal).algorithm(IdaStar)), plain.idastar(h));
        assert_eq!(work(search(goal).algorithm(Rbfs)), plain.rbfs(h));
        let boards: std::collections::HashSet<_> =
            astar.trace.iter().map(|row| &row.board).collect();
        reopened += astar.trace.len() - boards.len();

        let attempt = search(goal)
            .trial(start)
            .function(|at| Ok::<_, Error>(h(at)))
            .unwrap();
        let distance = table.distance(start).unwrap();
        assert_eq!(attempt.distance(), distance);
        assert_eq!(attempt.is_optimal(), Some(attempt.length() == distance));
    }
    assert!(reopened > 0);
}

#[test]
fn long_searches_keep_to_the_rules_while_the_store_grows() {
    let (goal, start) = (&goal(Goal::Last, "3x3"), &board("867254301"));
    let (plain, work) = (
        Plain {
            start,
            goal,
            order: "DLRU",
        },
        |search: Search| work(&search, start, None),
    );
    let h = |at: &Board| estimate(Heuristic::Manhattan, at, goal);
    assert!(work(search(goal)) == plain.astar(&h, 1.0));
    assert!(work(search(goal).algorithm(Bidirectional)) == plain.bidirectional());
    assert!(work(search(goal).algorithm(Dfs)) == plain.dfs());
}

#[test]
fn the_best_and_the_worst_tie_breaking_reach_the_ends_of_the_range() {
    let goal = &goal(Goal::First, "3x3");
    let table = Table::builtin(goal).unwrap();
    let heuristics = (Heuristic::NAMED.iter()).filter(|&&h| h != Heuristic::Patterns);
    for (steps, &heuristic) in (8..20).zip(heuristics.cycle()) {
        let (start, order) = (&walked(goal, steps, steps), "DLRU");
        let h = |at: &Board| estimate(heuristic, at, goal);
        let expanded = |tie: Function<'_>| {
            let work = Plain { start, goal, order }.best_first(&h, &|g, h| g + h, tie, true);
            work.trace.len() as u64
        };
        let goal_last = expanded(&|at| f64::from(at == goal));
        let along_each_path = table.solutions(start).unwrap().map(|moves| {
            let mut path = vec![start.clone()];
            for &step in moves.unwrap().iter() {
                path.push(path[path.len() - 1].moved(step).unwrap());
            }
            expanded(&|at| f64::from(!path.contains(at)))
        });
        let range = search(goal).heuristic(heuristic).expanded_range(start);
        let expected = along_each_path.min().unwrap()..=goal_last;
        assert_eq!(range.unwrap(), Some(expected), "{heuristic} {start}");
    }
}
