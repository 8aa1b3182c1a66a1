//! Searches with estimates of the caller's, held against the complete table.

use std::hash::{DefaultHasher, Hash, Hasher};

use tilebase::{Board, Goal, Metric, Replay, Table};
use tilebase_solver::Algorithm::{AStar, IdaStar};
use tilebase_solver::Guarantee::{Admissible, Consistent, Nothing};
use tilebase_solver::{
    Attempt, Control, Error, Estimate, Guarantee, Heuristic, Search, Solver, Tables,
};

/// A function of the true distance and of a number that is random for each board.
#[derive(Clone, Copy)]
struct Shaped(Guarantee, fn(u32, u32) -> u32);

impl Estimate for Shaped {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        thread_local!(static TABLE: Table = table());
        let mut hasher = DefaultHasher::new();
        board.hash(&mut hasher);
        let distance = TABLE.with(|table| table.distance(board))?.unwrap();
        Ok(self.1(distance, hasher.finish() as u32))
    }

    fn guarantee(&self) -> Guarantee {
        self.0
    }
}

const ZERO: Shaped = Shaped(Consistent, |_, _| 0);
/// It has the wrong parity, and is zero next to the goal.
const ONE_SHORT: Shaped = Shaped(Consistent, |distance, _| distance.saturating_sub(1));
const INCONSISTENT: Shaped = Shaped(Admissible, |distance, random| distance * (random % 2));

fn goal() -> Board {
    Goal::Snail.board("3x3".parse().unwrap()).unwrap()
}

fn table() -> Table {
    Table::builtin(&goal()).unwrap()
}

fn search() -> Search {
    Search::new(&goal(), &Tables::in_memory())
}

/// Up to four boards at each distance from 0 to `furthest`.
fn boards(furthest: u32) -> impl Iterator<Item = (Board, u32)> {
    (0..=furthest).flat_map(|distance| {
        let level = table().boards_at(distance).unwrap();
        level.step_by(7).take(4).map(move |board| (board, distance))
    })
}

/// The length of the solution, which must reach the goal.
fn replayed(board: &Board, attempt: &Attempt) -> u32 {
    let moves = attempt.solution.as_ref().unwrap();
    let replay = Replay::new(board, Metric::Single).moves(moves.iter().copied());
    assert!(replay.ends_at(&goal()), "{board}: {moves}");
    moves.len() as u32
}

#[test]
fn the_textbook_searches_are_optimal_with_any_admissible_estimate() {
    for (board, distance) in boards(16) {
        for estimate in [ZERO, ONE_SHORT, INCONSISTENT] {
            for algorithm in [AStar, IdaStar] {
                let attempt = search().algorithm(algorithm).attempt(&board, &estimate);
                let attempt = attempt.unwrap();
                assert_eq!(replayed(&board, &attempt), distance, "{algorithm} {board}");
                assert_eq!(attempt.distance(), Some(distance));
            }
        }
    }
}

#[test]
fn a_star_stays_optimal_and_its_bound_true_where_it_must_reopen_boards() {
    let mostly_zero = Shaped(Admissible, |distance, random| distance * (random % 8 / 7));
    for (board, distance) in boards(24).skip(70) {
        let attempt = search().attempt(&board, &mostly_zero).unwrap();
        assert_eq!(replayed(&board, &attempt), distance, "{board}");
        let stopped = search().max_nodes(50).attempt(&board, &mostly_zero);
        let stopped = stopped.unwrap();
        assert!(stopped.solution.is_none() && stopped.bounds.map(|it| it.lower) <= Some(distance));
    }
}

#[test]
fn a_guarantee_changes_the_queue_but_not_the_work() {
    let manhattan = Heuristic::Manhattan.estimate(&goal(), &Tables::in_memory());
    let manhattan = manhattan.unwrap();
    let undeclared = |board: &Board| manhattan.of(board).unwrap();
    for (board, _) in boards(24) {
        for search in [search(), search().algorithm(IdaStar)] {
            let known = search.run(&board).unwrap();
            let own = search.attempt(&board, &undeclared).unwrap();
            assert_eq!(
                (own.expanded, own.generated, own.max_frontier),
                (known.expanded, known.generated, known.max_frontier)
            );
            assert_eq!(own.solution, known.solution);
        }
    }
}

#[test]
fn an_overestimate_gives_a_solution_that_is_not_called_optimal() {
    let noisy = Shaped(Nothing, |distance, random| distance + random % 12);
    let vast = Shaped(Nothing, |distance, _| u32::MAX - 1000 + 3 * distance);
    for algorithm in [AStar, IdaStar] {
        let mut longer = 0;
        for (board, distance) in boards(20) {
            for estimate in [noisy, vast] {
                let attempt = search().algorithm(algorithm).attempt(&board, &estimate);
                let attempt = attempt.unwrap();
                let is_longer = replayed(&board, &attempt) > distance;
                longer += u32::from(is_longer);
                assert_eq!(attempt.distance(), Some(distance));
                assert_eq!(attempt.is_optimal(), Some(!is_longer));
            }
        }
        assert!(longer > 0, "{algorithm}");
    }
}

#[test]
fn an_estimate_that_leads_ever_deeper_ends_at_a_limit() {
    let (board, distance) = boards(20).last().unwrap();
    let endless = Shaped(Nothing, |distance, _| u32::MAX * u32::from(distance == 20));
    let search = search().algorithm(IdaStar).max_nodes(1_000_000);
    let attempt = search.attempt(&board, &endless).unwrap();
    assert!(attempt.solution.is_none() && attempt.bounds.map(|it| it.lower) <= Some(distance));
}

#[test]
fn a_false_guarantee_is_an_error_where_it_would_derail_a_solver() {
    let (board, _) = boards(12).last().unwrap();
    let vast = Shaped(Consistent, |_, _| u32::MAX);
    let solver = Solver::with_estimate(&goal(), vast, &Tables::in_memory()).unwrap();
    let error = solver.solve(&board).unwrap_err();
    assert!(matches!(error, Error::Heuristic(cause) if cause.contains("is said to be")));
}

#[test]
fn an_estimates_error_ends_the_search() {
    struct Failing;
    impl Estimate for Failing {
        fn of(&self, board: &Board) -> Result<u32, Error> {
            (board.blank() == 4)
                .then_some(0)
                .ok_or(Error::Heuristic("mine".into()))
        }
        fn guarantee(&self) -> Guarantee {
            Admissible
        }
    }
    let board = "283/104/765".parse().unwrap();
    let solver = Solver::with_estimate(&goal(), Failing, &Tables::in_memory()).unwrap();
    for error in [
        search().attempt(&board, &Failing).unwrap_err(),
        (search().algorithm(IdaStar).attempt(&board, &Failing)).unwrap_err(),
        solver.solve(&board).unwrap_err(),
    ] {
        assert!(matches!(error, Error::Heuristic(cause) if cause == "mine"));
    }
}

#[test]
fn a_solver_gives_the_tables_answers_with_any_admissible_estimate() {
    let tables = Tables::in_memory().control(Control::new().threads(3.try_into().unwrap()));
    let by_table = Solver::new(&goal(), Metric::Single, &tables).unwrap();
    for estimate in [ZERO, ONE_SHORT, INCONSISTENT] {
        let solver = Solver::with_estimate(&goal(), estimate, &tables).unwrap();
        // The last is far enough for threads to share the search.
        for (board, _) in boards(14).chain(boards(20).last()) {
            let counted = solver.solve_and_count(&board).unwrap();
            assert_eq!(counted, by_table.solve_and_count(&board).unwrap());
            assert_eq!(solver.hint(&board).unwrap(), by_table.hint(&board).unwrap());
        }
        assert!(solver.nodes() > 0);
    }
}

#[test]
fn a_solver_refuses_an_estimate_that_may_overestimate() {
    let refused = Solver::with_estimate(&goal(), |_: &Board| 0, &Tables::in_memory());
    assert!(matches!(refused, Err(Error::Impossible(cause)) if cause.contains("admissible")));
}
