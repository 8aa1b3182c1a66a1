//! Boards, goals and moves, which need no table.

use tilebase::{Board, Direction, Goal, Move, Shape};

#[test]
fn the_plain_forms_are_read_and_printed() {
    for text in [
        "312475680",
        "312/475/680",
        "3 1 2 4 7 5 6 8 0",
        " 3,1,2 / 4, 7, 5/6 8 0\n",
    ] {
        assert_eq!(
            text.parse::<Board>().unwrap().to_string(),
            "3 1 2/4 7 5/6 8 0"
        );
    }
    let largest = Goal::Snail.board(Shape::new(16, 16).unwrap()).unwrap();
    assert_eq!(largest.to_string().parse::<Board>().unwrap(), largest);
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (text, cause) in [
        ("312455680", "tile 5 appears twice and 7 is missing"),
        ("312405680", "the blank appears twice and 7 is missing"),
        ("3 1 2 4 17 5 6 8 0", "tile 17 is out of range"),
        ("3 1 2 4 264 5 6 8 0", "\"264\" is not a tile"),
        ("312/47/5680", "row 2 has 2 tiles"),
        ("012345", "put / between the rows"),
        ("0/1", "each side must be from 2 to 16"),
        ("", "0 tiles"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn named_goals_fit_every_shape() {
    let goal = |goal: Goal, shape: &str| goal.board(shape.parse().unwrap()).unwrap().to_string();
    assert_eq!(goal(Goal::First, "2x3"), "0 1 2/3 4 5");
    assert_eq!(goal(Goal::Last, "3x2"), "1 2/3 4/5 0");
    assert_eq!(goal(Goal::Snail, "3x2"), "1 2/0 3/5 4");
    assert_eq!(
        goal(Goal::Snail, "4x4"),
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"
    );
}

#[test]
fn a_move_slides_tiles_or_leaves_the_board() {
    let board: Board = "012/345/678".parse().unwrap();
    let two = Move::new(Direction::Right, 2).unwrap();
    assert_eq!(
        (two.to_string(), board.moved(two)),
        ("R2".into(), "120/345/678".parse().ok())
    );
    assert_eq!(board.moved(Move::new(Direction::Right, 3).unwrap()), None);
    assert_eq!(board.moved(Direction::Up), None);
    assert_eq!(Move::new(Direction::Up, 0), None);
}
