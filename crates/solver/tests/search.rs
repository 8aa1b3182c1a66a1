//! The searches, against plain twins that are written from the documented rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::ops::ControlFlow;

use tilebase::{Board, Direction, Goal, Table};
use tilebase_solver::{
    Algorithm, Control, Error, Heuristic, Outcome, Search, SearchReport, Tables, random_boards,
};

type Estimate<'a> = &'a dyn Fn(&Board) -> u32;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn goal(goal: Goal, shape: &str) -> Board {
    goal.board(shape.parse().unwrap()).unwrap()
}

/// No test that uses this needs a table on disk.
fn search(goal: &Board) -> Search {
    Search::new(goal, &Tables::in_folder("no-such-folder").no_generate())
}

fn successors(board: &Board, arrival: Option<Direction>) -> Vec<(Direction, Board)> {
    let open = Direction::ALL
        .into_iter()
        .filter(|to| Some(to.opposite()) != arrival);
    open.filter_map(|to| Some((to, board.moved(to)?))).collect()
}

fn estimate(heuristic: Heuristic, board: &Board, goal: &Board) -> u32 {
    let place = |board: &Board, tile| {
        let (row, col) = board
            .shape()
            .position(board.cells().iter().position(|&t| t == tile).unwrap());
        [row, col]
    };
    let tiles = board.cells().iter().filter(|&&tile| tile != 0);
    let places: Vec<_> = tiles
        .map(|&tile| (place(board, tile), place(goal, tile)))
        .collect();
    let steps = places
        .iter()
        .map(|(at, home)| at[0].abs_diff(home[0]) + at[1].abs_diff(home[1]));
    let leaving = |axis: usize, line| {
        let at_home = places
            .iter()
            .filter(|(at, home)| at[axis] == line && home[axis] == line);
        let homes: Vec<usize> = at_home.map(|(_, home)| home[1 - axis]).collect();
        let mut runs = vec![1; homes.len()];
        for (i, j) in (0..homes.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            runs[j] = runs[j].max(if homes[i] < homes[j] { runs[i] + 1 } else { 1 });
        }
        homes.len() - runs.into_iter().max().unwrap_or(0)
    };
    let conflicts = (0..16).map(|line| leaving(0, line) + leaving(1, line));
    (match heuristic {
        Heuristic::Misplaced => steps.filter(|&steps| steps > 0).count(),
        Heuristic::Manhattan => steps.sum(),
        Heuristic::LinearConflict => steps.sum::<usize>() + 2 * conflicts.sum::<usize>(),
        _ => Table::builtin(goal)
            .unwrap()
            .distance(board)
            .unwrap()
            .unwrap() as usize,
    }) as u32
}

#[derive(Debug, Default, PartialEq)]
struct Work {
    moves: String,
    /// Each expansion's board, g and h.
    trace: Vec<(Board, u32, u32)>,
    generated: u64,
    max_frontier: u64,
}

fn traced(search: &Search, start: &Board) -> Work {
    let mut trace = Vec::new();
    let each = |step: tilebase_solver::Expansion| {
        assert_eq!(step.f, step.g + step.h);
        trace.push((step.board, step.g, step.h));
        ControlFlow::Continue(())
    };
    let SearchReport {
        outcome,
        expanded,
        generated,
        max_frontier,
        ..
    } = search.trace(start, each).unwrap();
    let Outcome::Solved(moves) = outcome else {
        panic!("{start} is not solved")
    };
    assert_eq!(expanded, trace.len() as u64);
    Work {
        moves: moves.to_string(),
        trace,
        generated,
        max_frontier,
    }
}

fn plain_bfs(start: &Board, goal: &Board) -> Work {
    let mut work = Work {
        max_frontier: 1,
        ..Work::default()
    };
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start.clone(), None, String::new())]);
    loop {
        let (board, arrival, moves) = queue.pop_front().unwrap();
        if board == *goal {
            return Work { moves, ..work };
        }
        for (to, next) in successors(&board, arrival) {
            work.generated += 1;
            if seen.insert(next.clone()) {
                queue.push_back((next, Some(to), format!("{moves}{to}")));
            }
        }
        work.trace.push((board, moves.len() as u32, 0));
        work.max_frontier = work.max_frontier.max(queue.len() as u64);
    }
}

/// Of nodes with equal f, the one with the lowest `tie` goes first, and then the oldest.
fn plain_astar(start: &Board, goal: &Board, h: Estimate<'_>, tie: Estimate<'_>) -> Work {
    let mut work = Work {
        max_frontier: 1,
        ..Work::default()
    };
    let mut best = HashMap::from([(start.clone(), 0)]);
    let mut heap = BinaryHeap::from([Reverse((0, 0, 0, start.clone(), None, String::new()))]);
    loop {
        let Reverse((_, _, _, board, arrival, moves)) = heap.pop().unwrap();
        let g = moves.len() as u32;
        if board == *goal {
            return Work { moves, ..work };
        } else if g > best[&board] {
            continue;
        }
        for (to, next) in successors(&board, arrival) {
            work.generated += 1;
            if best.get(&next).is_none_or(|&known| g + 1 < known) {
                best.insert(next.clone(), g + 1);
                let (f, moves) = (g + 1 + h(&next), format!("{moves}{to}"));
                heap.push(Reverse((
                    f,
                    tie(&next),
                    work.generated,
                    next,
                    Some(to),
                    moves,
                )));
            }
        }
        work.trace.push((board.clone(), g, h(&board)));
        work.max_frontier = work
            .max_frontier
            .max((best.len() - work.trace.len()) as u64);
    }
}

fn plain_idastar(start: &Board, goal: &Board, h: Estimate<'_>) -> Work {
    /// The error is the lowest f above the bound.
    fn visit(
        work: &mut Work,
        at: (Option<Direction>, Board),
        goal: &Board,
        h: Estimate<'_>,
        bound: u32,
    ) -> Result<(), u32> {
        let ((arrival, board), g) = (at, work.moves.len() as u32);
        if g + h(&board) > bound {
            return Err(g + h(&board));
        }
        work.max_frontier = work.max_frontier.max(u64::from(g) + 1);
        if board == *goal {
            return Ok(());
        }
        work.trace.push((board.clone(), g, h(&board)));
        let mut lowest = u32::MAX;
        for (to, next) in successors(&board, arrival) {
            work.generated += 1;
            work.moves.push(to.letter());
            match visit(work, (Some(to), next), goal, h, bound) {
                Ok(()) => return Ok(()),
                Err(f) => lowest = lowest.min(f),
            }
            work.moves.pop();
        }
        Err(lowest)
    }
    let (mut work, mut bound) = (Work::default(), h(start));
    while let Err(next) = visit(&mut work, (None, start.clone()), goal, h, bound) {
        bound = next;
    }
    work
}

/// The end of a fixed, meandering walk.
fn walked(goal: &Board, steps: usize, seed: usize) -> Board {
    let (mut at, mut arrival) = (goal.clone(), None);
    for step in 0..steps {
        let mut open = successors(&at, arrival);
        let (to, next) = open.swap_remove((step * step + seed * step / 2 + seed) % open.len());
        (at, arrival) = (next, Some(to));
    }
    at
}

#[test]
fn every_expansion_and_count_follows_the_documented_rules() {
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
    for ((goal, steps), seed) in goals
        .iter()
        .flat_map(|case| (0..3).map(move |seed| (case, seed)))
    {
        let start = walked(goal, steps * seed / 2, seed);
        let bfs = search(goal).algorithm(Algorithm::Bfs);
        assert_eq!(traced(&bfs, &start), plain_bfs(&start, goal));
        let has_table = goal.shape().cells() == 9;
        for &heuristic in Heuristic::ALL
            .iter()
            .filter(|&&h| has_table || h != Heuristic::Exact)
        {
            let (astar, h) = (search(goal).heuristic(heuristic), |at: &Board| {
                estimate(heuristic, at, goal)
            });
            assert_eq!(traced(&astar, &start), plain_astar(&start, goal, &h, &h));
            let idastar = astar.algorithm(Algorithm::IdaStar);
            assert_eq!(traced(&idastar, &start), plain_idastar(&start, goal, &h));
        }
    }
}

#[test]
fn astar_keeps_to_the_rules_while_its_store_grows_and_paths_shorten() {
    let (goal, start) = (goal(Goal::Last, "3x3"), board("867254301"));
    let h = |at: &Board| estimate(Heuristic::Manhattan, at, &goal);
    assert_eq!(
        traced(&search(&goal), &start),
        plain_astar(&start, &goal, &h, &h)
    );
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
        let Outcome::Solved(moves) = &report.outcome else {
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

#[test]
fn the_best_and_the_worst_tie_breaking_reach_the_ends_of_the_range() {
    let goal = goal(Goal::First, "3x3");
    let table = Table::builtin(&goal).unwrap();
    for (start, &heuristic) in (8..20)
        .map(|steps| walked(&goal, steps, steps))
        .zip(Heuristic::ALL.iter().cycle())
    {
        let h = |at: &Board| estimate(heuristic, at, &goal);
        let expanded = |tie: Estimate<'_>| plain_astar(&start, &goal, &h, tie).trace.len() as u64;
        let goal_last = expanded(&|at| u32::from(*at == goal));
        let along_each_path = table.solutions(&start).unwrap().map(|moves| {
            let mut path = vec![start.clone()];
            for &step in moves.unwrap().iter() {
                path.push(path[path.len() - 1].moved(step).unwrap());
            }
            expanded(&|at| u32::from(!path.contains(at)))
        });
        let range = search(&goal)
            .heuristic(heuristic)
            .expanded_range(&start)
            .unwrap();
        assert_eq!(
            range,
            Some(along_each_path.min().unwrap()..=goal_last),
            "{start}"
        );
    }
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
    assert_eq!(range(search(&twelve), &twelve), None);
}

#[test]
fn a_search_stops_at_exactly_its_limit_with_a_true_bound() {
    let goal = goal(Goal::First, "3x3");
    let table = Table::builtin(&goal).unwrap();
    for start in random_boards(&goal, 5, 1).unwrap() {
        let distance = table.distance(&start).unwrap().unwrap();
        for search in search(&goal).compare() {
            let needed = search.run(&start).unwrap().generated;
            let within = |limit| search.clone().max_nodes(limit).run(&start).unwrap();
            assert!(matches!(within(needed).outcome, Outcome::Solved(_)));
            for limit in [0, needed / 2, needed - 1] {
                let report = within(limit);
                assert_eq!(report.generated, limit);
                let h = report.heuristic.map_or(0, |h| estimate(h, &start, &goal));
                assert!(
                    matches!(report.outcome, Outcome::Limit { lower_bound } if (h..=distance).contains(&lower_bound))
                );
            }
        }
    }
}

#[test]
fn a_random_board_of_the_largest_shape_gives_a_bound() {
    let goal = goal(Goal::Last, "16x16");
    let start = random_boards(&goal, 1, 2).unwrap().next().unwrap();
    for search in search(&goal).max_nodes(20_000).compare() {
        let report = search.run(&start).unwrap();
        let h = report.heuristic.map_or(0, |h| estimate(h, &start, &goal));
        assert!(matches!(report.outcome, Outcome::Limit { lower_bound } if lower_bound >= h));
    }
}

#[test]
fn an_unsolvable_board_takes_no_search_and_no_table() {
    let goal = goal(Goal::Last, "3x4");
    for search in search(&goal).compare() {
        let report = search.run(&board("2 1 3 4/5 6 7 8/9 10 11 0")).unwrap();
        assert_eq!((report.outcome, report.generated), (Outcome::Unsolvable, 0));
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
    for search in Search::new(&goal, &tables).compare() {
        assert!(matches!(search.run(&start), Err(Error::Cancelled)));
    }
    let stopped = search(&goal).trace(&start, |_| ControlFlow::Break(()));
    assert!(matches!(stopped, Err(Error::Cancelled)));
}
