//! `--near`, `apply`, and what a search that times out still tells. The 5x5 board and its distance
//! are from R. E. Korf and A. Felner, 2002.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::{Value, json};
use tilebase::{Board, Direction, Goal};

const BOARD: &str = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13";
const DISTANCE: u64 = 95;

fn record(sandbox: &Sandbox, arguments: &str, status: i32) -> Value {
    let output = sandbox.run(&format!("{arguments} --format json"));
    json_lines(&output.exits(status, &[])).remove(0)
}

#[track_caller]
fn assert_solves(board: &str, letters: &str) {
    let board: Board = board.parse().unwrap();
    let step = |board: Board, letter| {
        let named = |step: &Direction| step.letter() == letter;
        board.moved(Direction::ALL.into_iter().find(named)?)
    };
    let goal = Goal::First.board(board.shape()).ok();
    assert_eq!(letters.chars().try_fold(board, step), goal);
}

#[test]
fn an_unproved_solution_has_a_length_and_a_bound_but_no_distance() {
    let sandbox = Sandbox::blank_first();
    let solve = format!("solve '{BOARD}' --near --effort 2");
    let found = record(&sandbox, &solve, 0);
    let moves = found["moves"].as_str().unwrap();
    assert_solves(BOARD, moves);
    let (length, bound) = (moves.len() as u64, found["lower_bound"].as_u64().unwrap());
    assert!(bound < DISTANCE && DISTANCE <= length);
    assert!(found["distance"].is_null() && found["length"] == length);

    assert_eq!(
        sandbox.run(&format!("{solve} --format plain")).ok(),
        format!("{moves}\n")
    );
    let csv = sandbox.run(&format!("{solve} --format csv")).ok();
    assert!(csv.starts_with("board,goal,distance,moves,length,lower_bound\n"));
    assert!(csv.ends_with(&format!(",,{moves},{length},{bound}\n")));
    let text = sandbox.run(&solve).ok();
    assert!(text.contains(&format!(
        "{length} moves; the best possible is at least {bound}"
    )));
    assert!(!text.contains("distance") && !text.contains("optimal"));
    let steps = sandbox.run(&format!("{solve} --steps --format plain")).ok();
    assert_eq!(steps.lines().count() as u64, length + 1);
}

#[test]
fn proved_unsolvable_and_bad_boards_each_get_their_row() {
    let rows = "312475680\n021345678\n012345678\n012345677\n";
    let run = Sandbox::blank_first().feed("solve --near --keep-going --format csv", rows);
    let goal = "0 1 2/3 4 5/6 7 8";
    assert_eq!(
        run.exits(2, &["stdin:4"])
            .lines()
            .skip(1)
            .collect::<Vec<_>>(),
        [
            format!("3 1 2/4 7 5/6 8 0,{goal},4,LULU,4,4"),
            format!("0 2 1/3 4 5/6 7 8,{goal},-1,unsolvable,,"),
            format!("{goal},{goal},0,,0,0"),
            ",,,,,".to_owned(),
        ]
    );
}

#[test]
fn a_timeout_under_near_still_answers() {
    let sandbox = Sandbox::blank_first();
    let board = sandbox.run("scramble --shape 16x16 --format plain").ok();
    let run = sandbox.feed(
        "solve --near --effort 9 --timeout 0.01 --format plain",
        &board,
    );
    assert_solves(board.trim(), run.ok().trim());
}

#[test]
fn a_hint_has_the_whole_plan_and_takes_the_rest_of_it_back() {
    let sandbox = Sandbox::blank_first();
    let hint = record(&sandbox, &format!("hint '{BOARD}' --near --effort 3"), 0);
    let plan = hint["moves"].as_str().unwrap();
    assert_solves(BOARD, plan);
    let (first, rest) = plan.split_at(1);
    assert_eq!(hint["next_move"]["direction"], first);

    let next = sandbox.run(&format!("apply {first} '{BOARD}'")).ok();
    let again = sandbox
        .feed(
            &format!("hint --near --effort 1 --from {rest} --format plain"),
            &next,
        )
        .ok();
    assert_solves(next.trim(), again.trim());
    assert!(again.trim().len() <= rest.len());
}

#[test]
fn flags_that_do_not_fit_are_refused_by_name() {
    let sandbox = Sandbox::blank_first();
    for (arguments, words) in [
        ("--effort 3", "--near"),
        ("--from L", "--near"),
        ("--near --effort 10", "from 1 to 9"),
        ("--near --all", "cannot be used with"),
        ("--near --metric multi", "only in the single metric"),
        ("--near --from U", "--from: move 1 is illegal"),
        ("--near --from R", "--from: the moves end at 1 2 0/"),
        ("--near --from sideways", "--from: "),
    ] {
        sandbox
            .run(&format!("solve 102345678 {arguments}"))
            .exits(2, &[words]);
    }
}

#[test]
fn apply_plays_from_a_board_or_the_goal_and_backward() {
    let sandbox = Sandbox::blank_first();
    for (arguments, board) in [
        ("LU 312475680", "3 1 2/4 0 5/6 7 8"),
        ("DR --shape 2x3", "3 1 2/4 0 5"),
        ("LULU --reverse", "3 1 2/4 7 5/6 8 0"),
        ("'5 6' --goal last --reverse", "1 2 3/4 0 5/7 8 6"),
        ("D --goal last --moves tile", "1 2 3/4 5 0/7 8 6"),
    ] {
        assert_eq!(
            sandbox.run(&format!("apply {arguments}")).ok(),
            format!("{board}\n")
        );
    }
    assert_eq!(
        record(&sandbox, "apply R 01/23", 0),
        json!({"board": "1 0/2 3", "goal": "0 1/2 3", "given": "0 1/2 3"})
    );
    sandbox.run("apply RRR").exits(2, &["move 3", "right edge"]);
    let rows = sandbox.feed("apply L - --keep-going", "01/23\n10/23\n");
    assert_eq!(
        rows.exits(2, &["0 1/2 3: move 1", "left edge"]),
        "?\n0 1/2 3\n"
    );
}

#[test]
fn a_search_that_times_out_shows_the_best_solution_known() {
    let sandbox = Sandbox::blank_first();
    for command in ["distance", "solve", "hint"] {
        let timed_out = record(&sandbox, &format!("{command} '{BOARD}' --timeout 0.01"), 1);
        assert!(timed_out["distance"].is_null() && timed_out["moves"].is_null());
        assert!(timed_out["upper_bound"].as_u64() >= Some(DISTANCE));
    }
    let text = sandbox
        .run(&format!("solve '{BOARD}' --timeout 0.01"))
        .exits(1, &["--near"]);
    let moves = text.lines().find_map(|line| line.strip_prefix("moves"));
    assert_solves(BOARD, moves.unwrap().split_whitespace().next().unwrap());
}

#[test]
fn grade_knows_a_longer_answer_without_the_distance_and_where_an_unfinished_one_ends() {
    let sandbox = Sandbox::blank_first();
    let quick = sandbox
        .run(&format!("solve '{BOARD}' --near --effort 1 --format plain"))
        .ok();
    let grade = format!("grade '{BOARD}' --timeout 0.01 --answer {}", quick.trim());
    let longer = record(&sandbox, &grade, 1);
    assert!(longer["verdict"] == "longer" && longer["distance"].is_null());
    assert!(longer["upper_bound"].as_u64() < longer["length"].as_u64());

    let rows = "board,moves,ends_at\n312475680,LU,noon\n";
    let unfinished = json_lines(&sandbox.feed("grade --format json", rows).exits(1, &[])).remove(0);
    assert_eq!(unfinished["ends_at"], "3 1 2/4 0 5/6 7 8");
    assert_eq!(unfinished["input_ends_at"], "noon");
    assert!(
        sandbox
            .feed("grade", rows)
            .exits(1, &[])
            .contains("it ends at 3 1 2/4 0 5/6 7 8")
    );
}
