//! Near-optimal solutions. Every one is replayed.
//!
//! The 4x4 boards and their lengths are from R. E. Korf, 1985; the 5x5 ones from R. E. Korf and
//! A. Felner, 2002.

#[path = "../../query/tests/reference/mod.rs"]
mod reference;

use std::ops::ControlFlow;
use std::time::Duration;

use reference::Reference;
use tilebase::{Answer, Board, Direction, Goal, Metric, Move, Shape};
use tilebase_notation::{MoveStyle, parse_answer};
use tilebase_solver::{
    Bounded, Control, Effort, Error, Solver, Tables, apply, apply_reversed, random_boards,
};

const KORF: [(&str, u32); 2] = [
    ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
    ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
];
const KORF_FELNER: [(&str, u32); 2] = [
    (
        "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13",
        95,
    ),
    (
        "23 1 12 6 16/2 20 10 21 18/14 13 17 19 22/0 15 24 3 7/4 8 5 9 11",
        113,
    ),
];

fn first(shape: &str) -> Board {
    Goal::First.board(shape.parse().unwrap()).unwrap()
}

/// With no table but the built-in ones.
fn bare() -> Tables {
    Tables::in_folder("no such folder").no_generate()
}

fn solver(goal: &Board) -> Solver {
    Solver::new(goal, Metric::Single, &bare()).unwrap()
}

fn effort(number: u8) -> Effort {
    Effort::new(number).unwrap()
}

fn random(goal: &Board, seed: u64) -> Board {
    random_boards(goal, 1, seed).unwrap().next().unwrap()
}

fn played(board: &Board, moves: &[Move]) -> Option<Board> {
    (moves.iter()).try_fold(board.clone(), |board, &step| board.moved(step))
}

fn solved(solver: &Solver, board: &Board, number: u8) -> Bounded {
    let found = solver.solve_near(board, effort(number)).unwrap().unwrap();
    assert_eq!(
        played(board, &found.moves).as_ref(),
        Some(solver.goal()),
        "{board}"
    );
    assert!(found.lower_bound <= found.length());
    found
}

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let place = |board: &Board, tile| {
        let cell = board.cells().iter().position(|&there| there == tile);
        board.shape().position(cell.unwrap())
    };
    let steps = |&tile: &u8| {
        let (here, home) = (place(board, tile), place(goal, tile));
        (here.0.abs_diff(home.0) + here.1.abs_diff(home.1)) as u32
    };
    board
        .cells()
        .iter()
        .filter(|&&tile| tile != 0)
        .map(steps)
        .sum()
}

fn answer(text: &str, board: &Board) -> Answer {
    parse_answer(text, MoveStyle::Blank, board.shape()).unwrap()
}

#[test]
fn every_shape_is_solved_for_a_random_goal() {
    for (rows, cols) in (2..=16).flat_map(|rows| (2..=16).map(move |cols| (rows, cols))) {
        let seed = (rows * 16 + cols) as u64;
        let goal = random(
            &Goal::Last.board(Shape::new(rows, cols).unwrap()).unwrap(),
            seed,
        );
        let board = random(&goal, seed + 1000);
        let found = solved(&solver(&goal), &board, 1);
        assert!(found.lower_bound >= manhattan(&board, &goal));
        // The constructive method alone takes over three times the Manhattan distance.
        if rows.min(cols) >= 6 {
            assert!(
                10 * found.length() < 23 * manhattan(&board, &goal),
                "{board}"
            );
        }
    }
}

#[test]
fn small_boards_are_exact_with_a_table_or_without() {
    let folder = tempfile::tempdir().unwrap();
    for goal in [
        "1 0/3 2",
        "1 2 3/4 0 5",
        "7 1/2 3/0 4/5 6",
        "1 2 3/8 0 4/7 6 5",
    ] {
        let goal: Board = goal.parse().unwrap();
        let reference = Reference::new(&goal, Metric::Single);
        for tables in [bare(), Tables::in_folder(folder.path())] {
            let solver = Solver::new(&goal, Metric::Single, &tables).unwrap();
            for board in random_boards(&goal, 11, 5).unwrap() {
                assert_eq!(
                    solved(&solver, &board, 3).distance(),
                    reference.distance(board.cells())
                );
            }
        }
    }
}

#[test]
fn twelve_cells_need_no_table_and_write_none() {
    let folder = tempfile::tempdir().unwrap();
    let goal = first("3x4");
    let solver = Solver::new(&goal, Metric::Single, &Tables::in_folder(folder.path())).unwrap();
    assert!(solved(&solver, &random(&goal, 1), 5).distance().is_some());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_fifteen_puzzle_is_exact_with_the_small_databases() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new(
        &first("4x4"),
        Metric::Single,
        &Tables::in_folder(folder.path()),
    )
    .unwrap();
    for (board, distance) in KORF {
        assert_eq!(
            solved(&solver, &board.parse().unwrap(), 5).distance(),
            Some(distance)
        );
    }
}

#[test]
fn published_distances_lie_between_the_bounds_and_effort_narrows_them() {
    let solver = solver(&first("5x5"));
    for (board, distance) in KORF_FELNER {
        let found = [1, 2, 3, 4].map(|number| solved(&solver, &board.parse().unwrap(), number));
        for (less, more) in found.iter().zip(&found[1..]) {
            assert!(more.length() <= less.length() && more.lower_bound >= less.lower_bound);
        }
        let best = &found[3];
        assert!(best.lower_bound < distance && (distance..=distance + 6).contains(&best.length()));
        assert_eq!(best.distance(), None);
    }
}

#[test]
fn a_large_board_near_the_goal_is_proved() {
    let goal = first("16x16");
    // No tile moves twice, so each move is needed.
    let board = apply(&goal, &answer("D9 R9 U5 R3", &goal)).unwrap();
    assert_eq!(
        solved(&solver(&goal), &board, 1).to_string(),
        "26 moves, which is optimal"
    );
    assert_eq!(solved(&solver(&goal), &goal, 9).distance(), Some(0));
}

#[test]
fn an_answer_depends_on_neither_threads_nor_earlier_boards() {
    let goal = first("4x5");
    let boards: Vec<Board> = random_boards(&goal, 4, 8).unwrap().collect();
    let alone: Vec<Bounded> = boards
        .iter()
        .map(|board| solved(&solver(&goal), board, 3))
        .collect();
    let tables = bare().control(Control::new().threads(3.try_into().unwrap()));
    let mut together = Vec::new();
    let shared = Solver::new(&goal, Metric::Single, &tables).unwrap();
    let keep = |_: &Board, found| {
        together.push(found);
        Ok::<(), Error>(())
    };
    shared
        .batch(&boards, |solver, board| solved(solver, board, 3), keep)
        .unwrap();
    assert_eq!(together, alone);
}

#[test]
fn a_timeout_gives_the_best_so_far_and_cancelling_gives_nothing() {
    let goal = first("16x16");
    let board = random(&goal, 3);
    let found = solved(&solver(&goal).timeout(Duration::ZERO), &board, 9);
    assert!(found.lower_bound >= manhattan(&board, &goal));

    let tables = bare().control(Control::new().on_progress(|_| ControlFlow::Break(())));
    let cancelled = Solver::new(&goal, Metric::Single, &tables).unwrap();
    assert!(matches!(
        cancelled.solve_near(&board, Effort::MAX),
        Err(Error::Cancelled)
    ));
}

#[test]
fn a_solution_is_shortened_or_kept() {
    let solver = solver(&first("6x6"));
    let board = random(solver.goal(), 4);
    let (quick, good) = (solved(&solver, &board, 1), solved(&solver, &board, 4));
    assert!(good.length() < quick.length());
    let from = |moves: &[Move], number| {
        let found = solver.shorten(&board, &Answer::Moves(moves.to_vec()), effort(number));
        found.unwrap().moves
    };
    assert_eq!(from(&good.moves, 1), good.moves);
    assert_eq!(from(&quick.moves, 4), good.moves);
    let dithering = [
        &good.moves[..9],
        &[good.moves[8].opposite()],
        &good.moves[8..],
    ]
    .concat();
    assert_eq!(from(&dithering, 1), good.moves);
}

#[test]
fn a_detour_that_is_no_loop_is_taken_out_of_a_good_solution() {
    let solver = solver(&first("10x10"));
    let board = random(solver.goal(), 5);
    let good = solved(&solver, &board, 4).moves;
    // Twelve moves around a block of four restore it, so where a solution turns a corner, ten moves
    // the other way round do what its two do.
    let is_corner = |pair: &[Move]| pair[0] != pair[1];
    let at = 400 + good[400..].windows(2).position(is_corner).unwrap();
    let (one, two) = (good[at], good[at + 1]);
    let around = [two, one, two.opposite(), one.opposite()].repeat(3);
    let longer = [&good[..at], &around[..10], &good[at + 2..]].concat();
    assert_eq!(played(&board, &longer).as_ref(), Some(solver.goal()));

    let found = solver
        .shorten(&board, &Answer::Moves(longer), Effort::MIN)
        .unwrap();
    assert_eq!(played(&board, &found.moves).as_ref(), Some(solver.goal()));
    assert!(found.moves.len() <= good.len());
}

#[test]
fn hints_that_pass_their_plan_on_come_nearer_with_every_move() {
    let solver = solver(&first("5x5"));
    let mut board = random(solver.goal(), 6);
    let mut plan = solved(&solver, &board, 1);
    while let Some(next) = plan.next_move(&board) {
        assert_eq!(board.cells()[next.from.0 * 5 + next.from.1], next.tile);
        board = board.moved(next.step).unwrap();
        let rest = Answer::Moves(plan.moves[1..].to_vec());
        let before = plan.length();
        plan = solver.shorten(&board, &rest, Effort::MIN).unwrap();
        assert!(plan.length() < before);
    }
    assert_eq!(&board, solver.goal());
}

#[test]
fn a_search_that_times_out_still_has_a_solution() {
    let (board, distance) = (KORF_FELNER[0].0.parse().unwrap(), KORF_FELNER[0].1 as usize);
    let solver = solver(&first("5x5")).timeout(Duration::from_millis(1));
    let errors = [
        solver.distance(&board).unwrap_err(),
        solver.hint(&board).unwrap_err(),
        solver.count_solutions(&board).unwrap_err(),
    ];
    for error in errors {
        let Error::Limit {
            best: Some(best), ..
        } = error
        else {
            panic!("{error}");
        };
        assert_eq!(played(&board, &best).as_ref(), Some(solver.goal()));
        assert!((distance..distance + 30).contains(&best.len()));
    }
}

#[test]
fn what_cannot_be_answered_is_told_apart() {
    let (goal, board) = (first("2x3"), "1 0 2/3 4 5".parse().unwrap());
    let near =
        |solver: &Solver, board: &str| solver.solve_near(&board.parse().unwrap(), Effort::MIN);
    assert_eq!(near(&solver(&goal), "0 2 1/3 4 5").unwrap(), None);
    assert!(matches!(
        near(&solver(&goal), "0 1/2 3"),
        Err(Error::Query(_))
    ));
    let multi = Solver::new(&goal, Metric::Multi, &bare()).unwrap();
    assert!(
        near(&multi, "1 0 2/3 4 5")
            .unwrap_err()
            .to_string()
            .contains("single metric")
    );

    let from = |moves| solver(&goal).shorten(&board, &answer(moves, &board), Effort::MIN);
    assert!(matches!(
        from("LL"),
        Err(Error::IllegalMove { number: 2, .. })
    ));
    let message = from("R").unwrap_err().to_string();
    assert_eq!(
        message,
        "the moves end at 1 2 0/3 4 5, which is not the goal"
    );
    assert_eq!(
        [0, 1, 9, 10].map(|number| Effort::new(number).is_some()),
        [false, true, true, false]
    );
}

#[test]
fn moves_are_applied_both_ways_and_an_illegal_one_is_named() {
    let goal = first("2x3");
    let board: Board = "1 2 5/3 4 0".parse().unwrap();
    for moves in ["U L2", "5 2 1"] {
        assert_eq!(apply(&board, &answer(moves, &goal)).unwrap(), goal);
        assert_eq!(apply_reversed(&goal, &answer(moves, &goal)).unwrap(), board);
    }
    let refused = |result: Result<Board, Error>| result.unwrap_err().to_string();
    assert_eq!(
        refused(apply(&goal, &answer("D R3", &goal))),
        "move 4 is illegal: on 3 1 2/4 5 0 the blank would cross the right edge"
    );
    assert_eq!(
        refused(apply(&goal, &answer("1 5", &goal))),
        "move 2 is illegal: on 1 0 2/3 4 5 tile 5 is not next to the blank"
    );
    assert_eq!(
        refused(apply_reversed(
            &goal,
            &Answer::Moves([Direction::Down, Direction::Left].map(Move::from).into())
        )),
        "move 1 is illegal: it cannot lead to 1 0 2/3 4 5, where the blank would have come from beyond the top edge"
    );
    assert!(refused(apply(&goal, &Answer::Unsolvable)).contains("no moves to play"));
}
