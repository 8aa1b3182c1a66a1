//! Solutions in stages, and reviews of an answer, against a plain breadth-first search.

use std::collections::{HashSet, VecDeque};

use tilebase::{Answer, Board, Direction, Goal, Metric, Move, Shape};
use tilebase_solver::{Solver, Staging, Tables, random_boards};

fn solver(goal: &Board) -> Solver {
    Solver::new(goal, Metric::Single, &Tables::in_memory()).unwrap()
}

fn are_home(board: &Board, goal: &Board, tiles: &[u8]) -> bool {
    let mut cells = board.cells().iter().zip(goal.cells());
    cells.all(|(own, due)| own == due || !tiles.contains(due))
}

/// The fewest moves that bring `tiles` home and move none of those that are `finished`.
fn fewest(board: &Board, goal: &Board, finished: &[u8], tiles: &[u8]) -> usize {
    let key = |board: &Board| {
        let blurred = |&tile: &u8| {
            if tile == 0 || tiles.contains(&tile) {
                tile
            } else {
                u8::MAX
            }
        };
        Vec::from_iter(board.cells().iter().map(blurred))
    };
    let (mut seen, mut queue) = (
        HashSet::from([key(board)]),
        VecDeque::from([(board.clone(), 0)]),
    );
    let is_last = finished.len() + tiles.len() + 1 == board.cells().len();
    loop {
        let (board, moves) = queue.pop_front().unwrap();
        if are_home(&board, goal, tiles) && (!is_last || board == *goal) {
            return moves;
        }
        for next in Direction::ALL
            .into_iter()
            .filter_map(|way| board.moved(way))
        {
            if are_home(&next, goal, finished) && seen.insert(key(&next)) {
                queue.push_back((next, moves + 1));
            }
        }
    }
}

/// Replays the solution of a random board for a random goal.
fn check(shape: Shape, staging: Staging, seed: u64, is_shortest_checked: bool) {
    let first = Goal::First.board(shape).unwrap();
    let goal = random_boards(&first, 1, seed).unwrap().next().unwrap();
    let mut board = random_boards(&goal, 1, seed + 1).unwrap().next().unwrap();
    let found = solver(&goal)
        .solve_in_stages(&board, staging)
        .unwrap()
        .unwrap();
    let (mut finished, mut all) = (Vec::new(), Vec::new());
    for stage in &found.stages {
        assert_eq!(stage.start, board);
        if is_shortest_checked {
            assert_eq!(
                stage.moves.len(),
                fewest(&board, &goal, &finished, &stage.tiles),
                "{board}"
            );
        }
        for &step in stage.moves.iter() {
            board = board.moved(step).unwrap();
            assert!(are_home(&board, &goal, &finished), "{shape} {staging}");
            all.push(step);
        }
        finished.extend(&stage.tiles);
        assert!(are_home(&board, &goal, &finished));
    }
    assert_eq!((board, finished.len() + 1), (goal, shape.cells()));
    assert!(all == found.moves[..] && found.lower_bound <= found.length());
}

fn check_shapes(is_wanted: impl Fn(usize, usize) -> bool) {
    for (rows, cols) in (2..=16).flat_map(|rows| (2..=16).map(move |cols| (rows, cols))) {
        let staging = [Staging::Rows, Staging::Fringe][(rows + cols / 2) % 2];
        if is_wanted(rows, cols) {
            check(
                Shape::new(rows, cols).unwrap(),
                staging,
                (rows * 16 + cols) as u64,
                false,
            );
        }
    }
}

#[test]
fn every_stage_of_a_small_board_is_the_shortest() {
    for shape in ["2x2", "2x4", "4x2", "3x3", "4x3", "3x4", "2x6"] {
        for seed in 0..if shape == "2x6" { 1 } else { 4 } {
            let staging = [Staging::Rows, Staging::Fringe][seed as usize % 2];
            check(shape.parse().unwrap(), staging, seed, true);
        }
    }
}

#[test]
fn a_finished_part_is_never_disturbed() {
    check_shapes(|rows, cols| {
        rows * cols <= 20 || [(5, 5), (7, 6), (2, 16), (16, 3)].contains(&(rows, cols))
    });
}

#[test]
#[ignore = "builds the tables of every shape"]
fn boards_of_every_shape_are_solved() {
    check_shapes(|rows, cols| rows * cols <= 64 || (rows + cols) % 7 == 4);
}

#[test]
#[ignore = "searches 3.6 million states a board"]
fn a_row_of_five_is_the_shortest() {
    check("3x5".parse().unwrap(), Staging::Rows, 1, true);
}

#[test]
fn a_review_gives_the_distance_that_each_move_leaves() {
    let goal = Goal::Last.board("3x3".parse().unwrap()).unwrap();
    let (table, search) = (
        solver(&goal),
        Solver::searching(&goal, &Tables::in_memory()).unwrap(),
    );
    for board in random_boards(&goal, 5, 3).unwrap() {
        let staged = table
            .solve_in_stages(&board, Staging::Rows)
            .unwrap()
            .unwrap();
        let answer = Answer::Moves(staged.moves.to_vec());
        let review = search.review(&board, &answer, Some(Staging::Rows)).unwrap();
        assert_eq!(review.steps.len(), staged.moves.len());
        for step in &review.steps {
            let before = table.distance(&step.start).unwrap();
            let after = table
                .distance(&step.start.moved(step.step).unwrap())
                .unwrap();
            assert_eq!(
                (step.distance, step.is_wasted),
                (after, Some(after > before))
            );
        }
        let stages = review.stages.unwrap();
        assert!(
            stages.len() == 2
                && stages
                    .iter()
                    .all(|stage| stage.moves.as_ref() == Some(&stage.best.moves))
        );
    }
}

#[test]
fn a_review_ends_at_the_stage_that_was_not_finished() {
    let board: Board = "120/453/786".parse().unwrap();
    let ways = [
        Direction::Left,
        Direction::Right,
        Direction::Down,
        Direction::Right,
    ];
    let answer = Answer::Moves(ways.map(Move::from).into());
    let solver = solver(&"123/456/780".parse().unwrap());
    let review = solver.review(&board, &answer, Some(Staging::Rows)).unwrap();
    let spent = |stage: &tilebase_solver::ReviewedStage| {
        (
            stage.moves.as_ref().map(|moves| moves.len()),
            stage.best.moves.len(),
        )
    };
    assert_eq!(
        Vec::from_iter(review.stages.unwrap().iter().map(spent)),
        [(Some(3), 1), (None, 1)]
    );
    assert_eq!(review.steps.len(), 3);
}
