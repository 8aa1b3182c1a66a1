//! Pattern databases beyond 4x4. The 5x5 boards and their lengths are from R. E. Korf and A. Felner,
//! "Disjoint pattern database heuristics", 2002.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use tilebase::__private::Class;
use tilebase::{Board, Goal, Metric};
use tilebase_solver::{
    Audit, Control, Effort, Heuristic, Solver, Spec, Tables, Task, random_boards,
};

fn goal(goal: Goal, shape: &str) -> Board {
    goal.board(shape.parse().unwrap()).unwrap()
}

fn solver(goal: &Board, tables: &Tables) -> Solver {
    Solver::new(goal, Metric::Single, tables).unwrap()
}

/// Too far for a short search with linear conflicts, but not for a long one.
fn far(goal: &Board) -> Board {
    let conflicts = Heuristic::LinearConflict.estimate(goal, &Tables::in_memory());
    let (conflicts, plain) = (
        conflicts.unwrap(),
        solver(goal, &Tables::in_memory().no_generate()),
    );
    let mut boards = random_boards(goal, 1000, 1)
        .unwrap()
        .filter(|board| conflicts.of(board).unwrap() < 40);
    let is_far = |board: &Board| {
        let before = plain.nodes();
        plain.solve(board).unwrap();
        plain.nodes() - before > 5_000_000
    };
    boards.find(is_far).unwrap()
}

#[test]
fn databases_change_no_solution_of_any_goal() {
    for goal in [
        goal(Goal::Last, "2x7"),
        goal(Goal::Snail, "5x3"),
        goal(Goal::Snail, "3x5"),
    ] {
        let tables = Tables::in_memory();
        assert_eq!(tables.info(&goal, Metric::Single).unwrap().version(), 2);
        let (with, without) = (
            solver(&goal, &tables),
            solver(&goal, &Tables::in_memory().no_generate()),
        );
        for scramble in with.scramble(36..=42, 8, 1).unwrap() {
            let solutions = with.solutions(&scramble.board, 5).unwrap();
            assert_eq!(solutions, without.solutions(&scramble.board, 5).unwrap());
            assert_eq!(solutions[0].len() as u32, scramble.distance);
        }
        assert!(with.nodes() > 0);
    }
}

#[test]
fn the_small_databases_are_built_only_for_a_board_that_needs_them() {
    let (goal, folder) = (goal(Goal::First, "3x5"), tempfile::tempdir().unwrap());
    let (tables, board) = (Tables::in_folder(folder.path()), far(&goal));
    let near: Board = "1 2 3 0 4/5 6 7 8 9/10 11 12 13 14".parse().unwrap();
    assert_eq!(solver(&goal, &tables).distance(&near).unwrap(), Some(3));
    let plain = solver(&goal, &tables.clone().no_generate());
    let expected = plain.solve(&board).unwrap();
    solver(&goal, &tables)
        .solve_near(&board, Effort::MIN)
        .unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    assert_eq!(solver(&goal, &tables).solve(&board).unwrap(), expected);
    let listed = tables.list().unwrap();
    let [Ok(info)] = &listed[..] else {
        panic!("{listed:?}")
    };
    info.verify(&Control::new()).unwrap();

    let later = solver(&goal, &Tables::in_folder(folder.path()).no_generate());
    assert_eq!(later.solve(&board).unwrap(), expected);
    assert!(later.nodes() < plain.nodes() / 10);
    let bound = |solver: &Solver| {
        solver
            .solve_near(&board, Effort::MIN)
            .unwrap()
            .unwrap()
            .lower_bound
    };
    let bare = solver(&goal, &Tables::in_memory());
    assert!(bound(&solver(&goal, &tables)) > bound(&bare));
}

#[test]
fn the_small_4x4_databases_of_format_version_1_serve_and_nothing_more_is_built() {
    let (goal, folder) = (goal(Goal::First, "4x4"), tempfile::tempdir().unwrap());
    let patterns = vec![
        vec![1, 2, 3],
        vec![4, 5, 8, 9, 12, 13],
        vec![6, 7, 10, 11, 14, 15],
    ];
    let released = Spec::partitions(Class::of(&goal), vec![patterns]);
    let bytes = released.generate(&Control::new()).unwrap().into_bytes();
    let name = "4x4-single-0-patterns-3-6-6.tbl";
    std::fs::write(folder.path().join(name), bytes).unwrap();

    // The twelfth of R. E. Korf's 100, 1985.
    let board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15".parse().unwrap();
    let tables = Tables::in_folder(folder.path());
    assert_eq!(solver(&goal, &tables).distance(&board).unwrap(), Some(45));
    assert_eq!(tables.info(&goal, Metric::Single).unwrap().version(), 1);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_5x5_scramble_is_as_far_from_the_goal_as_the_goal_is_from_it() {
    let (goal, tables) = (goal(Goal::First, "5x5"), Tables::in_memory());
    let scrambles = solver(&goal, &tables).scramble(80..=80, 1, 1).unwrap();
    let back = solver(&scrambles[0].board, &tables).distance(&goal);
    assert_eq!(back.unwrap(), Some(80));
}

#[test]
fn the_heuristic_passes_an_audit_of_every_board() {
    for shape in ["2x2", "2x3", "4x2"] {
        let audit = Audit::new(&goal(Goal::Snail, shape), &Tables::in_memory());
        let report = audit.heuristic("patterns".parse().unwrap()).unwrap();
        assert!(report.admissible && report.consistent, "{shape}");
    }
}

#[test]
fn progress_tells_each_bound_that_is_tried() {
    let bounds = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&bounds);
    let control = Control::new().on_progress(move |progress| {
        let bound = progress.bound.filter(|_| progress.task == Task::Search);
        heard.lock().unwrap().extend(bound);
        ControlFlow::Continue(())
    });
    // Korf's board 12, 1985.
    let board = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15".parse().unwrap();
    let tables = Tables::in_memory().control(control);
    solver(&goal(Goal::First, "4x4"), &tables)
        .solve(&board)
        .unwrap();
    let mut bounds = bounds.lock().unwrap();
    bounds.dedup();
    assert!(bounds.ends_with(&[43, 45]), "{bounds:?}");
}

#[test]
#[ignore = "takes a minute in a release build"]
fn published_5x5_boards_come_out_at_their_length_with_the_large_databases() {
    let (goal, tables) = (goal(Goal::First, "5x5"), Tables::in_memory());
    let spec = Spec::new(&goal, Metric::Single).unwrap();
    assert!(spec.memory() < 2_000_000_000);
    tables.generate(&spec, false).unwrap();
    let solver = solver(&goal, &tables).timeout(std::time::Duration::MAX);
    for (board, length) in [
        (
            "2 17 4 13 7/12 10 3 0 16/21 24 8 5 18/20 15 19 14 9/22 11 6 1 23",
            82,
        ),
        (
            "10 3 24 12 0/7 8 11 14 21/22 23 2 1 9/17 18 6 20 4/13 15 5 19 16",
            96,
        ),
    ] {
        assert_eq!(
            solver.distance(&board.parse().unwrap()).unwrap(),
            Some(length)
        );
    }
}
