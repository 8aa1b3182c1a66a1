//! Shapes that are searched. The 4x4 boards and their lengths are from R. E. Korf, "Depth-first
//! iterative-deepening", 1985.

use std::ops::ControlFlow;
use std::time::Duration;

use tilebase::{Board, Direction, Goal, Metric};
use tilebase_solver::{Control, Error, Solver, Spec, Tables, random_boards};

const EASY: [(&str, u32); 4] = [
    ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
    ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
    ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41),
    ("4 5 7 2 9 14 12 13 0 3 6 11 8 1 15 10", 42),
];
const HARD: [(&str, u32); 2] = [
    ("15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12", 66),
    ("15 2 12 11 14 13 9 5 1 3 8 7 0 10 6 4", 65),
];

fn first(shape: &str) -> Board {
    Goal::First.board(shape.parse().unwrap()).unwrap()
}

fn on_threads(tables: &Tables, threads: usize) -> Tables {
    tables
        .clone()
        .control(Control::new().threads(threads.try_into().unwrap()))
}

fn assert_optimal(tables: &Tables, cases: &[(&str, u32)]) {
    let solver = Solver::new(&first("4x4"), Metric::Single, tables).unwrap();
    for &(board, length) in cases {
        let board: Board = board.parse().unwrap();
        let solution = solver.solve(&board).unwrap().unwrap();
        assert_eq!(solution.len() as u32, length);
        assert_eq!(
            solution
                .iter()
                .try_fold(board, |board, &step| board.moved(step)),
            Some(first("4x4"))
        );
    }
}

/// Moves can be undone, so the distance from the goal to a board is that from the board to the goal.
fn assert_optimal_backward(tables: &Tables, cases: &[(&str, u32)]) {
    for &(board, length) in cases {
        let solver = Solver::new(&board.parse().unwrap(), Metric::Single, tables).unwrap();
        assert_eq!(solver.distance(&first("4x4")).unwrap(), Some(length));
    }
}

#[test]
fn easy_published_boards_come_out_at_their_length_for_every_class_of_goal() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    assert_optimal(&tables, &EASY);
    assert_optimal_backward(&tables, &EASY);
    assert_eq!(tables.list().unwrap().len(), 3);
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn hard_published_boards_come_out_at_their_length_with_the_large_databases() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    for spec in Spec::all(first("4x4").shape(), Metric::Single).unwrap() {
        assert!(tables.generate(&spec, false).unwrap().0.size() <= 320_000_000);
    }
    for cases in [&EASY[..], &HARD] {
        assert_optimal(&tables, cases);
        assert_optimal_backward(&tables, cases);
    }
    assert_eq!(
        tables.list().unwrap().len(),
        3,
        "the small databases were not needed"
    );
}

#[test]
fn a_batch_is_answered_in_order_and_alike_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let boards: Vec<Board> = EASY
        .iter()
        .map(|(board, _)| board.parse().unwrap())
        .collect();
    let [alone, together] = [1, 6].map(|threads| {
        let solver = Solver::new(
            &first("4x4"),
            Metric::Single,
            &on_threads(&Tables::in_folder(folder.path()), threads),
        )
        .unwrap();
        let mut all = Vec::new();
        let query = |solver: &Solver, board: &Board| solver.solutions(board, usize::MAX);
        solver
            .batch(&boards, query, |_, solutions| {
                solutions.map(|solutions| all.push(solutions))
            })
            .unwrap();
        all
    });
    assert_eq!(alone, together);
    assert!(
        alone
            .iter()
            .zip(EASY)
            .all(|(solutions, (_, length))| solutions[0].len() as u32 == length)
    );
}

#[test]
fn a_hint_has_exactly_the_moves_that_lead_nearer() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new(
        &first("4x4"),
        Metric::Single,
        &Tables::in_folder(folder.path()),
    )
    .unwrap();
    for scramble in solver.scramble(24..=30, 40, 1).unwrap() {
        let leads_on = |&way: &Direction| {
            scramble
                .board
                .moved(way)
                .is_some_and(|next| solver.distance(&next).unwrap() < Some(scramble.distance))
        };
        let hint = solver.hint(&scramble.board).unwrap().unwrap();
        assert!(
            hint.best_moves
                .iter()
                .map(|best| best.step.direction())
                .eq(Direction::ALL.into_iter().filter(leads_on))
        );
    }
}

#[test]
fn a_large_board_near_the_goal_is_solved() {
    // The blank goes round the edge. Each move displaces another tile, so no way back is shorter.
    let goal = first("16x16");
    let ways = [
        Direction::Right,
        Direction::Down,
        Direction::Left,
        Direction::Up,
    ];
    let board = ways
        .iter()
        .flat_map(|&way| [way; 15])
        .take(59)
        .fold(goal.clone(), |board, way| board.moved(way).unwrap());
    let solver = Solver::new(&goal, Metric::Single, &Tables::new()).unwrap();
    assert_eq!(solver.distance(&board).unwrap(), Some(59));
}

#[test]
fn a_search_that_is_stopped_gives_a_bound_and_no_distance() {
    let goal = first("6x6");
    let board = random_boards(&goal, 1, 1).unwrap().next().unwrap();
    let steps = |(cell, &tile): (usize, &u8)| {
        (cell / 6).abs_diff(usize::from(tile) / 6) + (cell % 6).abs_diff(usize::from(tile) % 6)
    };
    let manhattan: usize = board
        .cells()
        .iter()
        .enumerate()
        .filter(|&(_, &tile)| tile != 0)
        .map(steps)
        .sum();
    for threads in [1, 2] {
        let solver =
            Solver::new(&goal, Metric::Single, &on_threads(&Tables::new(), threads)).unwrap();
        let outcome = solver.timeout(Duration::from_millis(100)).distance(&board);
        assert!(
            matches!(outcome, Err(Error::Limit { lower_bound, .. }) if lower_bound as usize >= manhattan)
        );
    }
    let cancelling = Tables::new().control(Control::new().on_progress(|_| ControlFlow::Break(())));
    assert!(matches!(
        Solver::new(&goal, Metric::Single, &cancelling)
            .unwrap()
            .solve(&board),
        Err(Error::Cancelled)
    ));
}
