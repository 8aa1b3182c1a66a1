//! 4x4 in the multi metric, against a plain breadth-first search near the goal, and further out
//! against the same question asked backward.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use tilebase::{Answer, Board, Direction, Goal, Metric, Move, Replay, Solution};
use tilebase_solver::{Control, Error, Solver, Spec, Tables, Verdict, random_boards};

/// One table serves all the tests.
static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let (tables, spec) = (Tables::in_memory(), Spec::new(&last(), Metric::Multi));
    tables.generate(&spec.unwrap(), false).unwrap();
    tables.no_generate()
});

fn last() -> Board {
    Goal::Last.board("4x4".parse().unwrap()).unwrap()
}

fn solver(goal: &Board, threads: usize) -> Solver {
    let control = Control::new().threads(threads.try_into().unwrap());
    let solver = Solver::new(goal, Metric::Multi, &TABLES.clone().control(control));
    solver.unwrap().timeout(Duration::MAX)
}

/// In alphabetical order.
fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    let moves = (Direction::ALL.into_iter())
        .flat_map(|direction| (1..5).filter_map(move |tiles| Move::new(direction, tiles)));
    moves.filter_map(|step| Some((step, board.moved(step)?)))
}

/// The distances up to `depth`, and the boards in the order in which they were found.
fn plain_search(goal: &Board, depth: u32) -> (HashMap<Board, u32>, Vec<Board>) {
    let (mut distances, mut found) = (HashMap::from([(goal.clone(), 0)]), vec![goal.clone()]);
    let mut done = 0;
    while let Some(board) = found
        .get(done)
        .filter(|&own| distances[own] < depth)
        .cloned()
    {
        let further = distances[&board] + 1;
        for (_, next) in neighbours(&board) {
            distances.entry(next.clone()).or_insert_with(|| {
                found.push(next);
                further
            });
        }
        done += 1;
    }
    (distances, found)
}

fn plain_solutions(board: &Board, distances: &HashMap<Board, u32>) -> Vec<Vec<Move>> {
    let Some(nearer) = distances[board].checked_sub(1) else {
        return vec![Vec::new()];
    };
    let mut solutions = Vec::new();
    for (step, next) in neighbours(board).filter(|(_, next)| distances.get(next) == Some(&nearer)) {
        let rests = plain_solutions(&next, distances).into_iter();
        solutions.extend(rests.map(|rest| [vec![step], rest].concat()));
    }
    solutions
}

#[test]
#[ignore = "builds the table"]
fn answers_are_those_of_a_plain_search_wherever_the_goal_has_its_blank() {
    let mut goals: Vec<Board> = random_boards(&last(), 200, 1).unwrap().collect();
    goals.sort_by_key(Board::blank);
    goals.dedup_by_key(|goal| goal.blank());
    assert_eq!(goals.len(), 16);
    for goal in goals {
        let (solver, (distances, found)) = (solver(&goal, 1), plain_search(&goal, 10));
        for board in found.iter().take(100).chain(found.iter().step_by(97)) {
            let expected = plain_solutions(board, &distances);
            let mut firsts: Vec<Move> = expected
                .iter()
                .flat_map(|own| own.first())
                .copied()
                .collect();
            firsts.dedup();
            let expected: Vec<Solution> = expected.into_iter().map(Solution::from).collect();
            assert_eq!(solver.solutions(board, usize::MAX).unwrap(), expected);
            let counted = solver.solve_and_count(board).unwrap().unwrap();
            assert_eq!(counted, (expected[0].clone(), expected.len() as u64));
            let hint = solver.hint(board).unwrap().unwrap();
            assert_eq!(hint.distance, distances[board], "{board} for {goal}");
            assert!(hint.best_moves.iter().map(|best| best.step).eq(firsts));
        }
    }
}

#[test]
#[ignore = "builds the table"]
fn a_random_board_is_as_far_from_the_goal_as_the_goal_from_it_on_any_threads() {
    for board in random_boards(&last(), 24, 2).unwrap() {
        let solution = solver(&last(), 1).solve(&board).unwrap().unwrap();
        let replay = Replay::new(&board, Metric::Multi).moves(solution.iter().copied());
        assert!(replay.ends_at(&last()) && replay.played().len() == solution.len());
        let back = solver(&board, 2).distance(&last()).unwrap();
        assert_eq!(back, Some(solution.len() as u32), "{board}");
        assert_eq!(solver(&last(), 3).solve(&board).unwrap(), Some(solution));
    }
}

#[test]
#[ignore = "builds the table"]
fn scrambles_have_their_distance_in_multi_tile_moves() {
    let (solver, (distances, _)) = (solver(&last(), 1), plain_search(&last(), 9));
    for (distance, count) in [(1, 6), (3, 54), (9, 20)] {
        for scramble in solver.scramble(distance..=distance, count, 3).unwrap() {
            assert_eq!(
                (scramble.distance, distances[&scramble.board]),
                (distance, distance)
            );
        }
    }
    let shortage = solver.scramble(1..=1, 7, 3).unwrap_err().to_string();
    assert!(shortage.contains("only 6"), "{shortage}");
    let beyond = solver.scramble(44..=44, 1, 3).unwrap_err().to_string();
    assert!(beyond.contains("no further than 43"), "{beyond}");
    let far = solver.scramble(33..=33, 1, 3).unwrap().remove(0).board;
    assert_eq!(self::solver(&far, 1).distance(&last()).unwrap(), Some(33));
}

#[test]
#[ignore = "builds the table"]
fn a_timeout_gives_bounds_in_multi_tile_moves() {
    // B. Norskog and M. Davidson: it needs 43 moves.
    let board: Board = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0".parse().unwrap();
    let hasty = solver(&last(), 1).timeout(Duration::from_millis(10));
    let Err(Error::Limit {
        lower_bound,
        best: Some(best),
        ..
    }) = hasty.solve(&board)
    else {
        panic!("it was solved in time");
    };
    let replay = Replay::new(&board, Metric::Multi).moves(best.iter().copied());
    assert!(replay.ends_at(&last()) && replay.played() == &best[..]);
    assert!(lower_bound <= 43 && best.len() >= 43);

    // Eleven rounds of the eleven outer tiles change nothing.
    let detour = [
        Direction::Up,
        Direction::Left,
        Direction::Down,
        Direction::Right,
    ];
    let detour = detour
        .map(|direction| Move::new(direction, 3).unwrap())
        .repeat(11);
    let grade = hasty.grade(&board, &Answer::Moves([&best[..], &detour].concat()));
    assert_eq!(grade.unwrap().verdict, Verdict::Longer);
}

#[test]
fn without_its_table_a_board_is_refused_with_the_remedy_that_builds_it() {
    let solver = Solver::new(&last(), Metric::Multi, &Tables::in_memory().no_generate()).unwrap();
    let error = solver.distance(&last()).unwrap_err();
    assert!(matches!(error, Error::Missing { .. }));
    assert_eq!(
        error.remedy(),
        Some(tilebase::Remedy::Generate(last().into(), Metric::Multi))
    );
}

#[test]
fn other_large_shapes_are_graded_and_not_solved() {
    for shape in ["3x5", "5x5"] {
        let goal = Goal::Snail.board(shape.parse().unwrap()).unwrap();
        let tables = Tables::in_memory().no_generate();
        let grader = Solver::for_target(&goal.clone().into(), Metric::Multi, &tables).unwrap();
        let (distances, found) = plain_search(&goal, 6);
        for board in found.iter().step_by(53) {
            let moves = plain_solutions(board, &distances).pop().unwrap();
            let grade = grader.grade(board, &Answer::Moves(moves)).unwrap();
            assert_eq!(
                (grade.verdict, grade.distance()),
                (Verdict::Optimal, Some(distances[board]))
            );
        }

        let far = random_boards(&goal, 1, 4).unwrap().next().unwrap();
        let there_and_back = neighbours(&far)
            .map(|(step, _)| vec![step, step.opposite()])
            .next();
        let grade = grader
            .grade(&far, &Answer::Moves(there_and_back.unwrap()))
            .unwrap();
        assert_eq!(
            (grade.verdict, grade.length),
            (Verdict::Unfinished, Some(2))
        );
        assert!(grade.distance().is_none() && grade.bounds.map(|it| it.lower) > Some(6));

        let refusals = [
            grader.distance(&goal).unwrap_err(),
            Solver::new(&goal, Metric::Multi, &tables).unwrap_err(),
        ];
        for error in refusals.map(|error| error.to_string()) {
            assert!(error.contains("too large for the multi metric"), "{error}");
        }
    }
}
