//! The libraries on a host with no files, threads or clock of its own. `run.mjs` calls each check.
#![cfg(target_family = "wasm")]

use std::ops::ControlFlow;
use std::time::Duration;

use tilebase::{Board, Goal, Metric, Replay};
use tilebase_notation::{MoveStyle, ReadOptions, format_moves, parse_answer, parse_board};
use tilebase_solver::{Control, Error, Search, Solver, Tables, Verdict, fresh_seed, random_boards};

#[allow(unsafe_code, reason = "the host's functions are foreign")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn report(text: *const u8, length: usize);
}

/// Exports each function, and lets its panic reach the host.
macro_rules! checks {
    ($(fn $name:ident() $body:block)*) => {$(
        #[allow(unsafe_code, reason = "the host finds it by name")]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            std::panic::set_hook(Box::new(|panic| {
                let message = panic.to_string();
                report(message.as_ptr(), message.len());
            }));
            $body
        }
    )*};
}

fn board(text: &str) -> Board {
    parse_board(text, &ReadOptions::default()).unwrap()
}

fn clocked() -> Control {
    Control::new().clock(|| Duration::from_secs_f64(milliseconds() / 1000.0))
}

/// More threads than the host has are asked for, which must do no harm.
fn solver(shape: &str, control: Control) -> Solver {
    let goal = Goal::First.board(shape.parse().unwrap()).unwrap();
    let tables = Tables::new().control(control.threads(4.try_into().unwrap()));
    Solver::new(&goal, Metric::Single, &tables).unwrap()
}

fn assert_solves(solver: &Solver, board: &Board, distance: u32) {
    let solution = solver.solve(board).unwrap().unwrap();
    let replay = Replay::new(board, Metric::Single).moves(solution.iter().copied());
    assert!(replay.ends_at(solver.goal()));
    assert_eq!(solution.len() as u32, distance);
}

/// A 5x5 board that no search proves in a lifetime.
fn hopeless() -> Board {
    let cells: Vec<u8> = [0].into_iter().chain((1..25).rev()).collect();
    Board::new("5x5".parse().unwrap(), &cells).unwrap()
}

checks! {
    fn solves_3x3_from_the_built_in_table() {
        // Reinefeld, 1993: one of the two hardest boards.
        assert_solves(&solver("3x3", clocked()), &board("[[8,0,6],[5,4,7],[2,3,1]]"), 31);
    }

    fn solves_from_a_table_that_is_given_as_bytes() {
        let tables = Tables::in_memory().no_generate();
        let info = tables.insert(&include_bytes!("../golden/v1-multi.tbl")[..]).unwrap();
        let table = tables.table(&info.spec().goal(), Metric::Multi).unwrap();
        assert_eq!(table.boards_at(0).unwrap().next(), Some(info.spec().goal()));
        info.verify(&clocked()).unwrap();
    }

    fn solves_4x4_with_databases_that_it_builds_in_memory() {
        // Korf, 1985: boards 12 and 55.
        let boards = [
            board("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"),
            board("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11"),
        ];
        let (solver, mut distances) = (solver("4x4", clocked()), Vec::new());
        assert_solves(&solver, &boards[0], 45);
        let each = |_: &Board, distance: Result<_, Error>| distance.map(|d| distances.push(d));
        solver.batch(&boards, Solver::distance, each).unwrap();
        assert_eq!(distances, [Some(45), Some(41)]);
    }

    fn solves_5x5_near_the_goal() {
        // The blank has gone along two edges, which leaves eight tiles a step from home.
        let near = board("1 2 3 4 9/5 6 7 8 14/10 11 12 13 19/15 16 17 18 24/20 21 22 23 0");
        assert_solves(&solver("5x5", clocked()), &near, 8);
    }

    fn finds_the_near_optimal_solution_that_other_hosts_find() {
        // From docs/near.md, whose commands run natively.
        let start = board("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13");
        let found = solver("5x5", Control::new()).solve_near(&start, "2".parse().unwrap());
        let found = found.unwrap().unwrap();
        let manual = include_str!("../../docs/near.md");
        assert!(manual.contains(&format!("length     {found}\nmoves      {} ", found.moves)));
    }

    fn scrambles_at_exact_distances() {
        for shape in ["3x3", "2x4", "5x5"] {
            let solver = solver(shape, clocked());
            for drawn in solver.scramble(20..=20, 3, fresh_seed()).unwrap() {
                assert_solves(&solver, &drawn.board, 20);
            }
        }
    }

    fn draws_the_boards_that_a_seed_draws_elsewhere() {
        // From tests/golden/seeds.trycmd.
        let drawn = random_boards(&Goal::Last.board("4x4".parse().unwrap()).unwrap(), 1, 1).unwrap();
        assert!(drawn.eq([board("14 8 0 6/10 4 9 7/5 2 15 13/3 1 12 11")]));
    }

    fn grades_written_answers() {
        let (solver, start) = (solver("3x3", clocked()), board("312475680"));
        for (text, verdict) in [
            ("left, up, left, up", Verdict::Optimal),
            ("LRLULU", Verdict::Longer),
            ("D", Verdict::Illegal),
        ] {
            let answer = parse_answer(text, MoveStyle::Blank, start.shape()).unwrap();
            assert_eq!(solver.grade(&start, &answer).unwrap().verdict, verdict);
        }
    }

    fn runs_every_textbook_search_without_a_clock() {
        let start = board("312475680");
        for search in Search::new(&board("012345678"), &Tables::new()).compare() {
            let Some(moves) = search.run(&start).unwrap().solution else {
                panic!("{search:?}");
            };
            assert_eq!(format_moves(&start, &moves, MoveStyle::Number), "8 7 4 3");
        }
    }

    fn stops_at_a_deadline_on_the_hosts_clock() {
        let (solver, started) = (solver("5x5", clocked()), milliseconds());
        let stopped = solver.timeout(Duration::from_millis(200)).solve(&hopeless());
        assert!(matches!(stopped, Err(Error::Limit { .. })), "{stopped:?}");
        assert!(milliseconds() - started >= 199.0);
    }

    fn stops_at_a_deadline_without_a_clock() {
        let solver = solver("5x5", Control::new()).timeout(Duration::from_millis(50));
        let stopped = solver.solve(&hopeless());
        assert!(matches!(stopped, Err(Error::Limit { .. })), "{stopped:?}");
    }

    fn stops_when_it_is_cancelled() {
        let control = clocked().on_progress(|progress| match progress.done {
            ..100_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        let stopped = solver("5x5", control).solve(&hopeless());
        assert!(matches!(stopped, Err(Error::Cancelled)), "{stopped:?}");
    }
}
