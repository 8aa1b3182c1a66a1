//! Grading, on answers whose worth can be seen by hand or by a plain scan.

use std::time::Duration;

use tilebase::{Answer, Board, Direction, Goal, Metric, Move};
use tilebase_solver::{Effort, Error, Grade, Solver, Tables, Verdict, random_boards};

/// `R2` is one move of two tiles.
fn answer(text: &str) -> Answer {
    let mut moves: Vec<Move> = Vec::new();
    for letter in text.chars() {
        let step = match letter.to_digit(10) {
            Some(tiles) => Move::new(moves.pop().unwrap().direction(), tiles as usize).unwrap(),
            None => Direction::ALL["DLRU".find(letter).unwrap()].into(),
        };
        moves.push(step);
    }
    Answer::Moves(moves)
}

fn grade(metric: Metric, board: &str, answer: &Answer) -> Grade {
    let (board, folder): (Board, _) = (board.parse().unwrap(), tempfile::tempdir().unwrap());
    let goal = Goal::First.board(board.shape()).unwrap();
    let solver = Solver::new(&goal, metric, &Tables::in_folder(folder.path())).unwrap();
    solver.grade(&board, answer).unwrap()
}

/// Grades for a board whose one optimal solution is LULU.
fn four_away(moves: &str) -> Grade {
    grade(Metric::Single, "312/475/680", &answer(moves))
}

#[test]
fn every_optimal_solution_is_accepted() {
    let solver = Solver::new(
        &"123456780".parse().unwrap(),
        Metric::Single,
        &Tables::new(),
    )
    .unwrap();
    let board = "867254301".parse().unwrap();
    let solutions = solver.solutions(&board, usize::MAX).unwrap();
    assert_eq!(solutions.len(), 40);
    for solution in solutions {
        let grade = solver
            .grade(&board, &Answer::Moves(solution.to_vec()))
            .unwrap();
        assert_eq!(
            (grade.verdict, grade.distance(), grade.length),
            (Verdict::Optimal, Some(31), Some(31))
        );
    }
}

#[test]
fn a_longer_answer_has_its_excess_and_its_first_wasted_move() {
    for (moves, extra, first) in [
        ("UDLULU", 2, 1),
        ("LRLULU", 2, 2),
        ("LULDUU", 2, 4),
        ("LULURLDU", 4, 5),
    ] {
        let grade = four_away(moves);
        assert_eq!(
            (grade.verdict, grade.extra, grade.first_wasted),
            (Verdict::Longer, Some(extra), Some(first))
        );
    }
}

#[test]
fn an_answer_must_end_at_the_goal() {
    for moves in ["", "LUL", "LULUR"] {
        let grade = four_away(moves);
        assert_eq!(
            (grade.verdict, grade.length),
            (Verdict::Unfinished, Some(moves.len()))
        );
    }
    assert_eq!(
        grade(Metric::Single, "012345678", &answer("")).verdict,
        Verdict::Optimal
    );
}

#[test]
fn an_illegal_answer_names_the_move() {
    assert_eq!(four_away("LULUU").illegal_move, Some(5));
    assert_eq!(four_away("L3").illegal_move, Some(3));
    for tiles in [[8, 4], [8, 0], [8, 9]] {
        let grade = grade(Metric::Single, "312/475/680", &Answer::Tiles(tiles.into()));
        assert_eq!(
            (grade.verdict, grade.illegal_move),
            (Verdict::Illegal, Some(2))
        );
    }
}

#[test]
fn unsolvable_is_the_one_right_answer_to_an_unsolvable_board() {
    let verdict = |board, answer| grade(Metric::Single, board, &answer).verdict;
    assert_eq!(verdict("021345678", Answer::Unsolvable), Verdict::Optimal);
    assert_eq!(verdict("021345678", answer("")), Verdict::Unfinished);
    assert_eq!(
        verdict("312475680", Answer::Unsolvable),
        Verdict::Unfinished
    );
}

#[test]
fn the_other_convention_and_another_goal_are_noticed() {
    assert!(four_away("RDRD").other_convention);
    assert!(!four_away("RDRR").other_convention);
    let grade = grade(Metric::Single, "123/456/708", &answer("R"));
    assert_eq!(
        (grade.verdict, grade.other_goal),
        (Verdict::Unfinished, Some(Goal::Last))
    );
}

#[test]
fn the_metric_and_not_the_spelling_counts_the_moves() {
    let board = "125/340";
    for answer in [answer("UL2"), answer("ULL"), Answer::Tiles(vec![5, 2, 1])] {
        for (metric, length) in [(Metric::Single, 3), (Metric::Multi, 2)] {
            let grade = grade(metric, board, &answer);
            assert_eq!(
                (grade.verdict, grade.length),
                (Verdict::Optimal, Some(length))
            );
        }
    }
    let pushed = Answer::Tiles(vec![5, 1]);
    assert_eq!(
        grade(Metric::Multi, board, &pushed).verdict,
        Verdict::Optimal
    );
    assert_eq!(grade(Metric::Single, board, &pushed).illegal_move, Some(2));
    assert_eq!(
        grade(Metric::Multi, board, &answer("ULLL")).illegal_move,
        Some(2)
    );
    let detour = grade(Metric::Multi, board, &answer("ULRL2"));
    assert_eq!((detour.extra, detour.first_wasted), (Some(2), Some(2)));
}

#[test]
fn bisection_finds_the_wasted_move_that_a_scan_does_with_or_without_a_table() {
    for shape in ["3x3", "3x5", "6x6"] {
        let goal = Goal::Snail.board(shape.parse().unwrap()).unwrap();
        let solver = Solver::new(&goal, Metric::Single, &Tables::new()).unwrap();
        let distance = |board: &Board| solver.distance(board).unwrap().unwrap();
        for (scramble, detour) in solver
            .scramble(12..=12, 12, 5)
            .unwrap()
            .into_iter()
            .zip(0..)
        {
            // Play well for a while, then twice take the first move that there is, then finish well.
            let (mut boards, mut moves) = (vec![scramble.board.clone()], Vec::new());
            while boards[moves.len()] != goal {
                let at = &boards[moves.len()];
                let step = match moves.len().checked_sub(detour) {
                    Some(0 | 1) => Direction::ALL
                        .into_iter()
                        .find(|&to| at.moved(to).is_some())
                        .unwrap()
                        .into(),
                    _ => solver.solve(at).unwrap().unwrap()[0],
                };
                boards.push(at.moved(step).unwrap());
                moves.push(step);
            }
            let wasted = boards
                .windows(2)
                .position(|pair| distance(&pair[1]) > distance(&pair[0]));
            let grade = solver
                .grade(&scramble.board, &Answer::Moves(moves))
                .unwrap();
            assert_eq!(grade.first_wasted, wasted.map(|index| index + 1));
        }
    }
}

#[test]
fn after_a_timeout_only_a_shorter_solution_makes_an_answer_longer() {
    let goal = Goal::Last.board("6x6".parse().unwrap()).unwrap();
    let solver = Solver::new(&goal, Metric::Single, &Tables::new())
        .unwrap()
        .timeout(Duration::ZERO);
    // Another board's tiles serve as random numbers for a walk that no search could retrace.
    let (mut board, mut back) = (goal.clone(), Vec::new());
    for &number in random_boards(&goal, 100, 1)
        .unwrap()
        .collect::<Vec<_>>()
        .iter()
        .flat_map(Board::cells)
    {
        let direction = Direction::ALL[usize::from(number) % 4];
        if let Some(next) = board.moved(direction) {
            board = next;
            back.insert(0, direction.opposite().into());
        }
    }
    let walked = back.len();
    let grade = solver.grade(&board, &Answer::Moves(back)).unwrap();
    assert_eq!(
        (grade.verdict, grade.distance(), grade.extra),
        (Verdict::Longer, None, None)
    );
    let shorter = grade.bounds.and_then(|it| it.upper).unwrap();
    assert!(grade.bounds.map(|it| it.lower) < Some(shorter));
    let extra = walked - shorter as usize;
    assert_eq!(
        grade.to_string(),
        format!("{walked} moves, at least {extra} more than needed")
    );

    let unlimited = solver.clone().timeout(Duration::MAX);
    let good = unlimited
        .solve_near(&board, Effort::DEFAULT)
        .unwrap()
        .unwrap();
    let undecided = solver.grade(&board, &Answer::Moves(good.moves.to_vec()));
    assert!(matches!(undecided, Err(Error::Limit { best: Some(best), .. }) if best == good.moves));

    let wrong = solver.grade(&board, &Answer::Unsolvable).unwrap();
    assert_eq!(
        (wrong.verdict, wrong.distance()),
        (Verdict::Unfinished, None)
    );
    assert!(wrong.bounds.map(|it| it.lower) > Some(0));
}

#[test]
fn an_unfinished_answer_says_where_it_ends() {
    let goal: Board = "012/345/678".parse().unwrap();
    let solver = Solver::new(&goal, Metric::Single, &Tables::new()).unwrap();
    let ends_at = |tiles: &[u8]| {
        let grade = solver.grade(
            &"312/475/680".parse().unwrap(),
            &Answer::Tiles(tiles.into()),
        );
        grade.unwrap().ends_at.map(|board| board.to_string())
    };
    assert_eq!(ends_at(&[8, 7]).as_deref(), Some("3 1 2/4 0 5/6 7 8"));
    assert_eq!(ends_at(&[8, 1]).as_deref(), Some("3 1 2/4 7 5/6 0 8"));
    assert_eq!(ends_at(&[8, 7, 4, 3]), None);
}
