//! Boards in labels, held against a plain breadth-first search over their text.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use tilebase::{Board, Metric, Replay, Solution, Target};
use tilebase_notation::{MoveStyle, ReadOptions, format_moves, parse_board, parse_goal};
use tilebase_solver::{Effort, Error, Solver, Tables, Verdict, random_boards_for};

/// The text of a board, a character a cell, without the marks between its rows.
type Cells = Vec<char>;

fn cells(text: &str) -> Cells {
    text.chars().filter(|c| !"/ ".contains(*c)).collect()
}

fn text(cells: &[char], cols: usize) -> String {
    Vec::from_iter(cells.chunks(cols).map(String::from_iter)).join("/")
}

fn arrangements(tiles: &[char]) -> HashSet<Cells> {
    let mut all = HashSet::from([Vec::new()]);
    for &tile in tiles {
        let with = |row: &Cells, at: usize| [&row[..at], &[tile], &row[at..]].concat();
        let longer = |row: Cells| (0..=row.len()).map(move |at| with(&row, at));
        all = all.into_iter().flat_map(longer).collect();
    }
    all
}

/// The distance of every arrangement of `tiles` that can meet `goal`.
fn reference(tiles: &str, goal: &str) -> HashMap<Cells, u32> {
    let (cols, goal) = (goal.chars().position(|c| c == '/').unwrap(), cells(goal));
    let meets = |board: &Cells| board.iter().zip(&goal).all(|(a, b)| a == b || *b == '?');
    let mut queue = VecDeque::from_iter(arrangements(&cells(tiles)).into_iter().filter(meets));
    let mut distances = HashMap::from_iter(queue.iter().map(|board| (board.clone(), 0)));
    while let Some(board) = queue.pop_front() {
        let (blank, distance) = (
            board.iter().position(|&c| c == '_').unwrap(),
            distances[&board],
        );
        let apart = |cell: usize| {
            (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols)
        };
        for cell in (0..board.len()).filter(|&cell| apart(cell) == 1) {
            let mut next = board.clone();
            next.swap(cell, blank);
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn question(board: &str, goal: &str) -> (Board, Target) {
    let goal = parse_goal(goal, &ReadOptions::default()).unwrap();
    let board = parse_board(board, &ReadOptions::default().labels_of(Some(&goal))).unwrap();
    let target = goal.target_for(&board).unwrap();
    (board, target)
}

fn solver(target: &Target) -> Solver {
    Solver::for_target(target, Metric::Single, &Tables::in_memory()).unwrap()
}

fn solves(board: &Board, moves: &Solution, target: &Target) -> bool {
    let replay = Replay::new(board, Metric::Single).moves(moves.iter().copied());
    replay.illegal_move().is_none() && target.is_met_by(&replay.board())
}

/// The tiles, and a goal for them.
const PUZZLES: [(&str, &str); 10] = [
    ("CAT/OW_", "CAT/OW_"),
    ("aab/bb_", "aab/_bb"),
    ("xx/xx/x_", "xx/_x/xx"),
    ("012/34_", "4_3/210"),
    ("012/34_", "01?/???"),
    ("012/34_", "0??/??_"),
    ("012/34_", "012/34?"),
    ("TOO/LS_", "OO?/T??"),
    ("CAT/OW_", "?AT/?OW"),
    ("天地/人_", "人_/天地"),
];

#[test]
fn every_small_board_has_the_distance_of_a_plain_search() {
    for (tiles, goal) in PUZZLES {
        let (distances, cols) = (
            reference(tiles, goal),
            goal.chars().position(|c| c == '/').unwrap(),
        );
        let solver = solver(&question(tiles, goal).1);
        for own in arrangements(&cells(tiles)) {
            let (board, target) = question(&text(&own, cols), goal);
            let expected = distances.get(&own).copied();
            assert_eq!(cells(&board.to_string()), own);
            assert_eq!(
                solver.distance(&board).unwrap(),
                expected,
                "{board} to {goal}"
            );
            let near = solver.solve_near(&board, Effort::MIN).unwrap();
            assert_eq!(
                near.as_ref().and_then(|near| near.distance()),
                expected,
                "{board} to {goal}"
            );
            assert!(near.is_none_or(|near| solves(&board, &near.moves, &target)));
        }
    }
}

#[test]
fn scrambles_are_all_the_boards_that_a_plain_search_finds() {
    for (tiles, goal) in PUZZLES {
        let (distances, target) = (reference(tiles, goal), question(tiles, goal).1);
        let at = |is_wanted: &dyn Fn(u32) -> bool| {
            let wanted = distances.iter().filter(|entry| is_wanted(*entry.1));
            HashSet::<Cells>::from_iter(wanted.map(|entry| entry.0.clone()))
        };
        let look = |board: Board| cells(&board.to_string());
        let unsolved = at(&|distance| distance > 0);
        let drawn = random_boards_for(&target, unsolved.len(), 1).unwrap();
        assert_eq!(HashSet::from_iter(drawn.map(look)), unsolved, "{goal}");
        assert!(random_boards_for(&target, unsolved.len() + 1, 1).is_err());

        let (near, solver) = (at(&|distance| (1..=3).contains(&distance)), solver(&target));
        let drawn = solver.scramble(1..=3, near.len(), 1).unwrap().into_iter();
        assert_eq!(
            HashSet::from_iter(drawn.map(|it| look(it.board))),
            near,
            "{goal}"
        );
        let error = solver.scramble(1..=3, near.len() + 1, 1).unwrap_err();
        assert!(
            error.to_string().contains(&format!("only {}", near.len())),
            "{error}"
        );
    }
}

#[test]
fn far_scrambles_and_near_bounds_agree_with_a_plain_search() {
    let goal = "aab/bcc/de_";
    let (distances, target) = (reference(goal, goal), question(goal, goal).1);
    let solver = solver(&target);
    for drawn in solver.scramble(18..=22, 20, 3).unwrap() {
        assert_eq!(distances[&cells(&drawn.board.to_string())], drawn.distance);
        let near = solver
            .solve_near(&drawn.board, Effort::MIN)
            .unwrap()
            .unwrap();
        assert!((near.lower_bound..=near.length()).contains(&drawn.distance));
    }
}

#[test]
fn a_large_board_gets_a_solution_and_a_bound_even_after_a_timeout() {
    let stripes = Vec::from_iter("abcdefghijklmnop".chars().map(|c| c.to_string().repeat(16)));
    let stripes = stripes.join("/").replacen('p', "_", 1);
    for (goal, shape) in [(&*stripes, "16x16"), ("rows", "7x7"), ("fringe", "6x8")] {
        let goal = parse_goal(goal, &ReadOptions::default()).unwrap();
        let target = goal.target(shape.parse().unwrap()).unwrap();
        let board = random_boards_for(&target, 1, 5).unwrap().next().unwrap();
        let near = solver(&target)
            .solve_near(&board, Effort::MIN)
            .unwrap()
            .unwrap();
        assert!(solves(&board, &near.moves, &target));
        assert!((1..near.length()).contains(&near.lower_bound));
        match solver(&target)
            .timeout(Duration::from_millis(20))
            .solve(&board)
        {
            Err(Error::Limit {
                best: Some(best), ..
            }) => assert!(solves(&board, &best, &target)),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn answers_are_read_in_the_labels_of_their_board() {
    let grade = |board, goal, answer: &str, style| {
        let (board, target) = question(board, goal);
        let grade = solver(&target).grade_text(&board, answer, style, &ReadOptions::default());
        grade.unwrap().verdict
    };
    for (board, goal, answer, verdict) in [
        ("_01/234", "01_/234", "0 1", Verdict::Optimal),
        ("_01/234", "01_/234", "0 left, 1 left", Verdict::Optimal),
        ("_01/234", "01_/234", "1 2", Verdict::Illegal),
        (
            "_01/234",
            "01_/234",
            "I think so.\nFinal answer: 0, 1",
            Verdict::Optimal,
        ),
        ("_CA/TOW", "CA_/TOW", "C A", Verdict::Optimal),
        ("_CA/TOW", "CA_/TOW", "RR", Verdict::Optimal),
        (
            "_CA/TOW",
            "CA_/TOW",
            "Well.\nFinal answer: C left, A left",
            Verdict::Optimal,
        ),
        ("_CA/TOW", "CA_/TOW", "C_A/TOW -> CA_/TOW", Verdict::Optimal),
        ("_CA/TOW", "CA_/TOW", "2 1", Verdict::Unreadable),
        ("_ab/abb", "a_b/abb", "a", Verdict::Unreadable),
        ("_ab/abb", "a_b/abb", "a left", Verdict::Optimal),
        ("b_b/aba", "bbb/a_a", "b up", Verdict::Optimal),
    ] {
        assert_eq!(
            grade(board, goal, answer, MoveStyle::Blank),
            verdict,
            "{answer}"
        );
    }
    // The tiles R and D are not the directions.
    let (board, target) = question("_DR/TOW", "DR_/TOW");
    let moves = solver(&target).solve(&board).unwrap().unwrap();
    assert_eq!(format_moves(&board, &moves, MoveStyle::Number), "D R");
    assert_eq!(
        grade("_DR/TOW", "DR_/TOW", "D R", MoveStyle::Number),
        Verdict::Optimal
    );
    assert_eq!(
        grade("_DR/TOW", "DR_/TOW", "D R", MoveStyle::Blank),
        Verdict::Unreadable
    );
}
