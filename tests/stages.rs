//! `--stages`, and `grade --steps`.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

/// Tile 3 is a move from home, and tile 6 one more.
const BOARD: &str = "120453786 --goal last";

#[test]
fn the_record_is_that_of_near_with_its_stages() {
    let sandbox = Sandbox::new();
    let record = |command: &str| {
        json_lines(&sandbox.run(&format!("{command} --format json")).ok()).remove(0)
    };
    let solved = record(&format!(
        "solve {BOARD} --stages rows --moves number --svg s.svg"
    ));
    assert_eq!(
        solved["stages"],
        json!([{"tiles": [1, 2, 3], "moves": "3"}, {"tiles": [4, 5, 6, 7, 8], "moves": "6"}])
    );
    assert_eq!([&solved["length"], &solved["lower_bound"]], [2, 2]);
    assert!(
        std::fs::read_to_string(sandbox.path("s.svg"))
            .unwrap()
            .contains("in stages")
    );
    let hint = record("hint 123450786 --goal last --stages");
    assert_eq!(
        hint["stages"],
        json!([{"tiles": [4, 5, 6, 7, 8], "moves": "D"}])
    );
    assert!(record("solve 213456780 --goal last --stages")["stages"].is_null());
    assert!(!sandbox.path("tables").exists());
}

#[test]
fn what_has_no_stages_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve {BOARD} --stages --metric multi"))
        .exits(2, &["single metric"]);
    sandbox
        .run("solve 120453786 --stages --goal rows")
        .exits(2, &["partial"]);
    sandbox
        .run(&format!("solve {BOARD} --stages columns"))
        .exits(2, &["rows or fringe"]);
    sandbox
        .run(&format!("grade {BOARD} --answer DD --steps --format csv"))
        .exits(2, &["--format json"]);
}

#[test]
fn a_review_has_null_where_nothing_is_proved() {
    let sandbox = Sandbox::new();
    let board = sandbox
        .run("scramble --shape 7x7 --goal last --seed 1 --format plain")
        .ok();
    let moves = sandbox
        .feed("solve --near --effort 1 --goal last --format plain", &board)
        .ok();
    let grade = format!(
        "grade --goal last --answer {} --steps --timeout 0.2 --format json",
        moves.trim()
    );
    let record = json_lines(&sandbox.feed(&grade, &board).exits(1, &[])).remove(0);
    let steps = record["steps"].as_array().unwrap();
    assert_eq!(steps.len(), moves.trim().len());
    assert!(steps[0]["distance"].is_null() && steps[0]["wasted"].is_null());
    assert_eq!(steps[steps.len() - 1]["distance"], 0);
}
