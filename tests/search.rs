//! `tilebase search`: what it prints, and its exit status.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

/// By hand: each of the four boards on the path is expanded, and has 2, 2, 3 and 2 successors.
const FOUR_AWAY: &str = "312475680";

#[test]
fn reports_the_solution_and_the_work_in_each_format() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("search {FOUR_AWAY} {flags}")).ok();
    assert_eq!(run("--format plain"), "4 4 9 6 LULU\n");
    assert_eq!(run("--format plain --moves number"), "4 4 9 6 8 7 4 3\n");
    assert!(run("").contains("expanded   4 (any correct A*: exactly 4)\n"));
    assert!(run("--format csv").contains(",astar,manhattan,4,LULU,,4,9,6,4,4,"));
    let mut record = json_lines(&run("--format json")).remove(0);
    assert!(record["seconds"].take().is_f64());
    let expected = json!({
        "board": "3 1 2/4 7 5/6 8 0", "goal": "0 1 2/3 4 5/6 7 8", "algorithm": "astar",
        "heuristic": "manhattan", "distance": 4, "moves": "LULU", "lower_bound": null, "expanded": 4,
        "generated": 9, "max_frontier": 6, "expanded_min": 4, "expanded_max": 4, "seconds": null,
    });
    assert_eq!(record, expected);
}

#[test]
fn a_trace_has_g_h_and_f_for_each_expansion() {
    let sandbox = Sandbox::new();
    let run = |format: &str| {
        sandbox
            .run(&format!("search {FOUR_AWAY} --trace --format {format}"))
            .ok()
    };
    assert_eq!(
        run("plain"),
        "0 4 4 3 1 2/4 7 5/6 8 0\n1 3 4 3 1 2/4 7 5/6 0 8\n2 2 4 3 1 2/4 0 5/6 7 8\n\
         3 1 4 3 1 2/0 4 5/6 7 8\n4 4 9 6 LULU\n"
    );
    assert_eq!(json_lines(&run("json")).len(), 5);
    let csv = run("csv");
    assert_eq!(
        csv.lines()
            .map(|row| row.split(',').count())
            .collect::<Vec<_>>(),
        [7; 5]
    );
}

#[test]
fn compare_runs_every_search_that_the_shape_allows() {
    let sandbox = Sandbox::new();
    for (board, searches, distance) in [
        ("724506831", 9, 26),
        ("'1 2 3 0/4 5 6 7/8 9 10 11/12 13 14 15'", 7, 3),
    ] {
        let records = json_lines(
            &sandbox
                .run(&format!("search {board} --compare --format json"))
                .ok(),
        );
        assert_eq!(records.len(), searches);
        assert!(records.iter().all(|record| record["distance"] == distance));
        assert_eq!(
            (&records[0]["algorithm"], &records[0]["heuristic"]),
            (&json!("bfs"), &json!(null))
        );
    }
}

#[test]
fn the_limit_gives_a_bound_and_no_distance() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("search 724506831 --max-nodes 1 --format json");
    let record = json_lines(&run.exits(1, &["--max-nodes 1", "at least 18 moves"])).remove(0);
    assert_eq!(
        (&record["distance"], &record["lower_bound"]),
        (&json!(null), &json!(18))
    );
    let run = sandbox.run("search 724506831 012345678 --max-nodes 1 --format plain");
    assert_eq!(run.exits(1, &[]), "? 1 1 1\n0 0 0 1\n");
}

#[test]
fn an_unsolvable_board_is_an_answer() {
    let run = Sandbox::new()
        .run("search '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0' -g last -a bfs --format plain");
    assert_eq!(run.ok(), "-1 0 0 0\n");
}
