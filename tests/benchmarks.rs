//! Drawing a benchmark for a model, and scoring its answers.

mod harness;

use std::collections::HashSet;

use harness::{Sandbox, json_lines};

/// The distinct boards that `scramble` draws at each distance, which `distance` confirms.
fn strata(sandbox: &Sandbox, arguments: &str) -> Vec<(i64, usize)> {
    let drawn = sandbox
        .run(&format!("scramble {arguments} --format json"))
        .ok();
    let measured = sandbox.feed("distance --format json", &drawn).ok();
    assert_eq!(json_lines(&drawn), json_lines(&measured));
    assert_eq!(
        HashSet::<&str>::from_iter(drawn.lines()).len(),
        drawn.lines().count()
    );
    let records = json_lines(&drawn);
    let levels = records.chunk_by(|a, b| a["distance"] == b["distance"]);
    Vec::from_iter(levels.map(|level| (level[0]["distance"].as_i64().unwrap(), level.len())))
}

#[test]
fn each_distance_gives_so_many_boards_or_all_that_it_has() {
    let sandbox = Sandbox::blank_first();
    // The sizes of the levels are OEIS A089473 for 3x3, and A089484 for 4x4.
    assert_eq!(
        strata(&sandbox, "-d 1..3 --each 5"),
        [(1, 2), (2, 4), (3, 5)]
    );
    assert_eq!(strata(&sandbox, "-d 30..99 --each 5"), [(30, 5), (31, 2)]);
    assert_eq!(
        strata(&sandbox, "-d 2..4 --each 12 --shape 4x4"),
        [(2, 4), (3, 10), (4, 12)]
    );
    let beyond = sandbox.run("scramble -d 32..40 --each 1");
    beyond.exits(2, &["the greatest distance is 31"]);
}

#[test]
fn unsolvable_boards_are_the_other_half() {
    let sandbox = Sandbox::blank_first();
    assert_eq!(
        strata(&sandbox, "--unsolvable --shape 2x2 -n 12"),
        [(-1, 12)]
    );
    let more = sandbox.run("scramble --unsolvable --shape 2x2 -n 13");
    more.exits(2, &["only 12 unsolvable"]);
}

#[test]
fn what_solve_writes_as_actions_is_graded_as_actions() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("solve 312475680 --moves action --format plain");
    assert_eq!(plain.ok(), "1 3 1 3\n");
    sandbox.write(
        "said.txt",
        sandbox.run("solve 312475680 --moves action").ok(),
    );
    let graded = sandbox.run("grade 312475680 --answer said.txt --moves action --format plain");
    assert_eq!(graded.ok(), "optimal\n");
}

#[test]
fn a_record_has_its_score_and_where_its_legal_moves_ended() {
    let rows = "board,moves\n312475680,LULU\n312475680,LRLRLULU\n312475680,LD\n312475680,?\n";
    let records = json_lines(&Sandbox::new().feed("grade --format json", rows).stdout);
    let scores = records
        .iter()
        .map(|record| record["score"].as_f64().unwrap());
    assert_eq!(Vec::from_iter(scores), [1.0, 0.5, 0.0, 0.0]);
    assert_eq!(records[2]["ends_at"], "3 1 2/4 7 5/6 0 8");
}

#[test]
fn an_audit_gives_its_accuracy_on_request() {
    let audit = "audit --heuristic zero --shape 2x2 --goal last --accuracy --format json";
    let report = &json_lines(&Sandbox::new().run(audit).ok())[0];
    // The 12 boards are a ring. Of two moves one is optimal, but at the far end both are.
    assert_eq!(report["mean_absolute_error"], 3.0);
    assert_eq!(report["move_accuracy"], 6.0 / 11.0);
    assert_eq!(report["depths"][6]["move_accuracy"], 1.0);
}
