//! `Check`, held against a plain search and against random walks.

#[path = "../../query/tests/reference/mod.rs"]
mod reference;

use reference::{Reference, arrangements, goal_with_blank};
use tilebase::{Board, Direction, Goal, Metric, Shape};
use tilebase_solver::Check;

fn swapped(board: &Board, (a, b): (u8, u8)) -> Board {
    let other = |&tile: &u8| {
        if tile == a {
            b
        } else if tile == b {
            a
        } else {
            tile
        }
    };
    Board::new(
        board.shape(),
        &board.cells().iter().map(other).collect::<Vec<_>>(),
    )
    .unwrap()
}

/// The verdict is right, the stated reason implies it, and the swap mends the board.
fn assert_checks(board: &Board, goal: &Board, solvable: bool) -> Option<Board> {
    let check = Check::new(board, goal).unwrap();
    assert_eq!(check.solvable, solvable, "{board} to {goal}");
    assert_eq!(
        (check.inversions + check.blank_rows.unwrap_or(0)).is_multiple_of(2),
        solvable,
        "{board} to {goal}"
    );
    assert_eq!(check.swap.is_none(), solvable);
    check.swap.map(|swap| swapped(board, swap))
}

#[test]
fn agrees_with_a_plain_search_on_every_small_board() {
    for shape in
        ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"].map(|shape| shape.parse::<Shape>().unwrap())
    {
        let goal = goal_with_blank(shape, shape.cells() - 2);
        let reference = Reference::new(&goal, Metric::Single);
        for cells in arrangements(shape).chunks(shape.cells()) {
            let mended = assert_checks(
                &Board::new(shape, cells).unwrap(),
                &goal,
                reference.distance(cells).is_some(),
            );
            assert!(mended.is_none_or(|board| reference.distance(board.cells()).is_some()));
        }
    }
}

#[test]
fn agrees_with_random_walks_on_large_even_and_odd_widths() {
    let mut state = 7u32;
    for shape in ["4x4", "5x5", "3x8", "8x3", "2x16", "16x15", "16x16"]
        .map(|shape| shape.parse::<Shape>().unwrap())
    {
        for goal in Goal::NAMED {
            let home = goal.board(shape).unwrap();
            let mut board = home.clone();
            for _ in 0..10 {
                for _ in 0..333 {
                    state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    board = board
                        .moved(Direction::ALL[state as usize >> 30])
                        .unwrap_or(board);
                }
                assert_checks(&board, &home, true);
                assert_checks(&swapped(&board, (3, 14)), &home, false);
                assert!(Check::new(&board, &home).unwrap().reaches.contains(goal));
            }
        }
    }
}

#[test]
fn the_14_15_puzzle_is_mended_by_those_two_tiles() {
    let board: Board = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse().unwrap();
    let check = Check::new(&board, &Goal::Last.board(board.shape()).unwrap()).unwrap();
    assert_eq!(
        (check.inversions, check.blank_rows, check.swap),
        (1, Some(0), Some((14, 15)))
    );
}
