//! Partial goals, against a plain search from every board that meets them.

use std::collections::HashMap;
use std::time::Duration;

use tilebase::{Answer, Board, Direction, Goal, Metric, Move, Replay, Shape, Solution, Target};
use tilebase_solver::{Check, Error, Solver, Spec, Staging, Tables, Verdict, random_boards};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn shuffled(&mut self, count: usize) -> Vec<u8> {
        let mut items = Vec::from_iter((0..count).map(|item| item as u8));
        (1..count).for_each(|at| items.swap(at, self.below(at + 1)));
        items
    }

    fn walk(&mut self, from: &Board, moves: usize) -> Board {
        (0..moves).fold(from.clone(), |board, _| {
            let next = neighbours(&board, Metric::Multi);
            next[self.below(next.len())].1.clone()
        })
    }
}

fn neighbours(board: &Board, metric: Metric) -> Vec<(Move, Board)> {
    let longest = if metric == Metric::Single { 1 } else { 15 };
    let steps = |direction| (1..=longest).filter_map(move |tiles| Move::new(direction, tiles));
    let steps = Direction::ALL.into_iter().flat_map(steps);
    steps
        .filter_map(|step| Some((step, board.moved(step)?)))
        .collect()
}

fn target(goal: &str, shape: &str) -> Target {
    let goal: Goal = goal.parse().unwrap();
    goal.target(shape.parse().unwrap()).unwrap()
}

fn solver(target: &Target, metric: Metric) -> Solver {
    Solver::for_target(target, metric, &Tables::in_memory()).unwrap()
}

/// The definition of each kind of goal, apart from the library's.
fn meets(goal: &str, board: &Board) -> bool {
    let (cols, last) = (board.shape().cols(), board.shape().cells() - 1);
    let mut tiles = board
        .cells()
        .iter()
        .map(|&tile| usize::from(tile))
        .enumerate();
    let mut keeps = |part: &dyn Fn(usize) -> usize| {
        board.blank() == last && tiles.all(|(cell, tile)| tile == 0 || part(cell) == part(tile - 1))
    };
    match goal {
        "rows" => keeps(&|cell| cell / cols),
        "fringe" => keeps(&|cell| (cell / cols).min(cell % cols)),
        _ => (goal.split([' ', '/']).zip(board.cells()))
            .all(|(word, tile)| word == "?" || word.parse() == Ok(*tile)),
    }
}

fn all_boards(shape: Shape) -> Vec<Board> {
    let mut orders = vec![vec![]];
    for tile in 0..shape.cells() {
        let with =
            |order: &Vec<u8>, at: usize| [&order[..at], &[tile as u8], &order[at..]].concat();
        let longer = |order| (0..=tile).map(move |at| with(order, at));
        orders = orders.iter().flat_map(longer).collect();
    }
    let board = |cells: &Vec<u8>| Board::new(shape, cells).unwrap();
    orders.iter().map(board).collect()
}

/// The distance of every board that can meet the goal.
fn plain_search(goal: &str, boards: &[Board], metric: Metric) -> HashMap<Board, u32> {
    let mut level = Vec::from_iter(boards.iter().filter(|board| meets(goal, board)).cloned());
    let mut distances = HashMap::new();
    for distance in 0.. {
        level.retain(|board| {
            !distances.contains_key(board) && distances.insert(board.clone(), distance).is_none()
        });
        if level.is_empty() {
            break;
        }
        let next = level.iter().flat_map(|board| neighbours(board, metric));
        level = next.map(|(_, board)| board).collect();
    }
    distances
}

/// Every solution of exactly so many moves, in alphabetical order. `may` prunes.
fn plain_solutions(
    board: &Board,
    moves: u32,
    metric: Metric,
    may: &dyn Fn(&Board, u32) -> bool,
) -> Vec<Solution> {
    if !may(board, moves) {
        return vec![];
    } else if moves == 0 {
        return vec![Solution::default()];
    }
    let onward = |(step, next): (Move, Board)| {
        let rests = plain_solutions(&next, moves - 1, metric, may).into_iter();
        rests.map(move |rest| Solution::from([&[step], &rest[..]].concat()))
    };
    neighbours(board, metric)
        .into_iter()
        .flat_map(onward)
        .collect()
}

/// Holds every query against the list of optimal solutions.
fn assert_answers(solver: &Solver, board: &Board, all: &[Solution]) {
    let about = format!("{board} for {solver:?}");
    let distance = all.first().map(|first| first.len() as u32);
    assert_eq!(solver.distance(board).unwrap(), distance, "{about}");
    assert_eq!(
        solver.solve(board).unwrap().as_ref(),
        all.first(),
        "{about}"
    );
    assert_eq!(solver.solutions(board, usize::MAX).unwrap(), all, "{about}");
    assert_eq!(solver.solutions(board, 2).unwrap(), all[..all.len().min(2)]);
    assert_eq!(solver.count_solutions(board).unwrap(), all.len() as u64);
    let mut firsts = Vec::from_iter(all.iter().filter_map(|moves| moves.first().copied()));
    firsts.dedup();
    let best = solver
        .hint(board)
        .unwrap()
        .map_or(vec![], |hint| hint.best_moves);
    assert_eq!(
        Vec::from_iter(best.iter().map(|best| best.step)),
        firsts,
        "{about}"
    );
    let check = Check::for_target(board, solver.target()).unwrap();
    assert_eq!(check.solvable, distance.is_some(), "{about}");
    let answer = all
        .last()
        .map_or(Answer::Unsolvable, |last| Answer::Moves(last.to_vec()));
    assert_eq!(
        solver.grade(board, &answer).unwrap().verdict,
        Verdict::Optimal,
        "{about}"
    );
}

/// A random goal with so many open cells.
fn random_goal(shape: Shape, open: usize, dice: &mut Dice) -> String {
    let mut words = Vec::from_iter(dice.shuffled(shape.cells()).iter().map(u8::to_string));
    for &cell in &dice.shuffled(shape.cells())[..open] {
        words[usize::from(cell)] = "?".into();
    }
    Vec::from_iter(words.chunks(shape.cols()).map(|row| row.join(" "))).join("/")
}

#[test]
fn random_goals_on_small_shapes_agree_with_a_plain_search() {
    let mut dice = Dice(15);
    for (name, rounds) in [("2x2", 6), ("2x3", 4), ("3x2", 4), ("2x4", 1)] {
        let shape: Shape = name.parse().unwrap();
        let boards = all_boards(shape);
        let opens = (1..=shape.cells()).cycle().take(rounds * shape.cells());
        let goals = Vec::from_iter(opens.map(|open| random_goal(shape, open, &mut dice)));
        for goal in goals.iter().map(String::as_str).chain(["rows", "fringe"]) {
            for metric in METRICS {
                let solver = solver(&target(goal, name), metric);
                let distances = plain_search(goal, &boards, metric);
                for board in boards.iter().step_by(boards.len() / 720 + 1) {
                    let distance = distances.get(board).copied();
                    assert_eq!(
                        solver.distance(board).unwrap(),
                        distance,
                        "{board} to {goal}"
                    );
                    assert_eq!(solver.target().is_met_by(board), distance == Some(0));
                }
                for _ in 0..12 {
                    let board = &boards[dice.below(boards.len())];
                    let may = |board: &Board, moves| distances[board] == moves;
                    let all = (distances.get(board))
                        .map_or(vec![], |&moves| plain_solutions(board, moves, metric, &may));
                    assert_answers(&solver, board, &all);
                }
            }
        }
    }
}

#[test]
fn parity_holds_only_if_the_goals_boards_reach_each_other() {
    let swapped: Board = "2 1 3/4 5 0".parse().unwrap();
    for (goal, is_solvable) in [
        ("1 2 3/4 ? ?", false),
        ("1 2 3/? 5 ?", true),
        ("1 2 3/? ? 0", true),
    ] {
        let check = Check::for_target(&swapped, &target(goal, "2x3")).unwrap();
        assert_eq!(check.solvable, is_solvable, "{goal}");
    }
}

#[test]
fn searched_goals_agree_with_trying_every_sequence() {
    let mut dice = Dice(4);
    for (goal, shape) in [
        ("1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?", "4x4"),
        ("1 2 3 4 5/6 7 8 9 10/11 ? ? ? 0", "3x5"),
        ("1 2 3 4 5/6 7 8 9 10/11 12 13 ? ?", "3x5"),
        ("rows", "5x5"),
        ("fringe", "6x7"),
        ("? 2 3 4 5 6/7 8 ? ? 0 ?/? ? ? ? ? 9", "3x6"),
    ] {
        let target = target(goal, shape);
        for (metric, walk, deepest) in [(Metric::Single, 4, 8), (Metric::Multi, 4, 4)] {
            let solver = solver(&target, metric);
            assert!(solver.searches(), "{goal}");
            let may = |board: &Board, moves| moves > 0 || meets(goal, board);
            let mut compared = 0;
            while compared < 4 {
                let board = dice.walk(target.example(), walk);
                let lists = (0..=deepest).map(|moves| plain_solutions(&board, moves, metric, &may));
                if let Some(all) = lists.into_iter().find(|all| !all.is_empty()) {
                    assert_answers(&solver, &board, &all);
                    compared += 1;
                }
            }
        }
    }
}

#[test]
fn a_deep_search_is_as_short_as_the_nearest_board_that_meets_the_goal() {
    // Five open cells are too many for the solver to ask for each board, as this test does.
    let (goal, tables) = (
        "1 2 3 4 5/6 7 8 9 10/? ? ? ? ?",
        Tables::in_memory().no_generate(),
    );
    let target = target(goal, "3x5");
    let solver = Solver::for_target(&target, Metric::Single, &tables).unwrap();
    let (mut dice, tables) = (Dice(9), Tables::in_memory());
    let mut goals = std::collections::BTreeSet::new();
    while goals.len() < 120 {
        let rest = dice
            .shuffled(5)
            .into_iter()
            .map(|at| [0, 11, 12, 13, 14][usize::from(at)]);
        goals.insert(Board::new(target.shape(), &Vec::from_iter((1..=10).chain(rest))).unwrap());
    }
    let board = dice.walk(target.example(), 150);
    let to = |goal| {
        Solver::new(goal, Metric::Single, &tables)
            .unwrap()
            .distance(&board)
            .unwrap()
    };
    let nearest = goals.iter().filter_map(to).min().unwrap();
    let solution = solver.solve(&board).unwrap().unwrap();
    assert!(nearest > 30, "{nearest}");
    assert_eq!(solution.len() as u32, nearest);
    assert!(meets(
        goal,
        &Replay::new(&board, Metric::Single)
            .moves(solution.iter().copied())
            .board()
    ));
}

#[test]
fn a_search_that_times_out_gives_a_lower_bound() {
    let target = target("rows", "8x8");
    let board = random_boards(target.example(), 1, 3)
        .unwrap()
        .next()
        .unwrap();
    let rows_away = |(cell, &tile): (usize, &u8)| (cell / 8).abs_diff((usize::from(tile) - 1) / 8);
    let tiles = board
        .cells()
        .iter()
        .enumerate()
        .filter(|(_, tile)| **tile != 0);
    let least: usize = tiles.map(rows_away).sum();
    let solver = solver(&target, Metric::Single).timeout(Duration::from_millis(20));
    match solver.solve(&board) {
        Err(Error::Limit {
            lower_bound,
            best: Some(best),
            ..
        }) => assert!((least..best.len()).contains(&(lower_bound as usize))),
        other => panic!("{other:?}"),
    }
}

#[test]
fn grading_finds_the_first_wasted_move_and_what_is_unfinished() {
    let solver = solver(&target("1 2 3/? ? ?/? ? ?", "3x3"), Metric::Single);
    let grade = |tiles: &[u8]| {
        let board = "1 2 0/4 5 3/8 7 6".parse().unwrap();
        solver.grade(&board, &Answer::Tiles(tiles.into())).unwrap()
    };
    let longer = grade(&[3, 5]);
    assert_eq!(
        (longer.verdict, longer.extra, longer.first_wasted),
        (Verdict::Longer, Some(1), Some(2))
    );
    assert_eq!(grade(&[2]).verdict, Verdict::Unfinished);
}

#[test]
fn too_many_solutions_are_counted_but_not_listed() {
    // The blank crosses 15 rows and 15 columns in any order.
    let shape: Shape = "16x16".parse().unwrap();
    let cells = [vec![None; 255], vec![Some(0)]].concat();
    let target = Goal::partial(shape, &cells).unwrap().target(shape).unwrap();
    let (solver, board) = (
        solver(&target, Metric::Single),
        Goal::First.board(shape).unwrap(),
    );
    assert_eq!(solver.count_solutions(&board).unwrap(), 155_117_520);
    assert_eq!(solver.solutions(&board, 3).unwrap().len(), 3);
    let error = solver.solutions(&board, usize::MAX).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("too many optimal solutions to list"),
        "{error}"
    );
}

#[test]
fn what_needs_one_board_refuses_a_partial_goal() {
    let target = target("rows", "3x3");
    let solver = solver(&target, Metric::Single);
    for error in [
        solver
            .solve_in_stages(target.example(), Staging::Rows)
            .unwrap_err(),
        Goal::Rows.board(target.shape()).unwrap_err().into(),
    ] {
        assert!(
            error.to_string().starts_with("the goal rows is partial"),
            "{error}"
        );
    }
    assert!(solver.table().unwrap().is_none());
}

#[test]
fn a_table_is_built_only_once_searching_has_cost_as_much() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    let solver = |target: &Target, tables: &Tables| {
        Solver::for_target(target, Metric::Single, tables).unwrap()
    };
    let large = target("1 2 3 4 5/? ? ? ? ?/? ? ? ? ?", "3x5");
    assert_eq!(
        solver(&large, &tables).distance(large.example()).unwrap(),
        Some(0)
    );
    assert!(tables.list().unwrap().is_empty());

    let boards = Vec::from_iter(tilebase_solver::random_boards(large.example(), 60, 1).unwrap());
    let distances = |tables: &Tables| {
        // Each board has a solver of its own, and all count toward one table.
        Vec::from_iter(
            boards
                .iter()
                .map(|board| solver(&large, tables).distance(board).unwrap()),
        )
    };
    let searched = distances(&Tables::in_folder(folder.path()).no_generate());
    assert!(tables.list().unwrap().is_empty());
    assert_eq!(distances(&tables), searched);
    let [Ok(info)] = &tables.list().unwrap()[..] else {
        panic!("one table")
    };
    assert_eq!(
        info.spec(),
        Spec::for_target(&large, Metric::Single).unwrap()
    );
    assert_eq!(
        (info.entries(), info.version()),
        (15 * 14 * 13 * 12 * 11 * 10, 2)
    );

    let mirrored = target("? ? ? ? ?/? ? ? ? ?/9 2 14 7 1", "3x5");
    let mirrored = solver(&mirrored, &Tables::in_folder(folder.path()).no_generate());
    assert_eq!(mirrored.distance(mirrored.goal()).unwrap(), Some(0));
    assert!(mirrored.is_instant());
}

#[test]
fn a_small_table_is_kept_in_memory_for_the_goals_that_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    let ask = |goal: &str| {
        let solver = Solver::for_target(&target(goal, "3x3"), Metric::Single, &tables).unwrap();
        solver.distance(&"867/254/301".parse().unwrap()).unwrap();
        solver.is_instant()
    };
    assert!((0..100).any(|_| ask("1 2 3/? ? ?/? ? ?")));
    assert!(ask("8 4 6/? ? ?/? ? ?"));
    assert!(tables.list().unwrap().is_empty());
}
