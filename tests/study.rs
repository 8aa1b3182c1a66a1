//! The flags for studying the optimal search: `--at-most`, `--stats` and `--partition`.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

/// Russell and Norvig's board, 26 moves from the goal.
const BOOK: &str = "724506831";

#[test]
fn a_board_beyond_at_most_is_reported_as_a_limit() {
    let run = |flags| Sandbox::new().run(&format!("distance {BOOK} 312475680 021345678 {flags}"));
    assert_eq!(run("--at-most 26").ok(), "26\n4\n-1\n");
    let words = ["beyond --at-most", "at least 26 moves"];
    assert_eq!(run("--at-most 25").exits(1, &words), "?\n4\n-1\n");
    let records = json_lines(&run("--at-most 25 --format json").exits(1, &words));
    assert_eq!(
        json!([records[0]["distance"], records[0]["lower_bound"]]),
        json!([null, 26])
    );
}

#[test]
fn stats_end_every_record() {
    let sandbox = Sandbox::new();
    for command in ["distance", "solve"] {
        let run = |flags| sandbox.run(&format!("{command} {BOOK} 021345678 --stats {flags}"));
        let searched = json_lines(&run("--partition .aa/aab/bbb --format json").exits(0, &[]));
        assert!(searched[0]["generated"].as_u64() >= Some(26) && searched[0]["seconds"].is_f64());
        assert_eq!(searched[1]["generated"], 0);
        assert_eq!(json_lines(&run("--format json").ok())[0]["generated"], 0);
        let csv = run("--format csv").ok();
        assert!(csv.lines().next().unwrap().ends_with(",generated,seconds"));
        run("--format plain").exits(0, &["generated 0 in"]);
    }
    let csv = sandbox.feed(
        "distance --stats --keep-going --format csv",
        format!("{BOOK}\n112345678\n"),
    );
    assert!(csv.exits(2, &[]).ends_with("\n,,,,\n"));
}

#[test]
fn each_command_takes_partitions_and_info_draws_them() {
    let (sandbox, own) = (
        Sandbox::new(),
        "--partition .aa/bbb/bbb --partition .ab/aab/bbb",
    );
    let missing = sandbox.run(&format!("distance {BOOK} {own} --no-generate"));
    missing.exits(2, &["with the same goal and partitions"]);
    let path = sandbox.run(&format!("generate {own} --format plain")).ok();
    let run = |command: &str| sandbox.run(&format!("{command} {own} --no-generate")).ok();
    assert_eq!(run(&format!("distance {BOOK}")), "26\n");
    assert!(run(&format!("solve {BOOK}")).contains("26 moves"));
    assert!(run(&format!("search {BOOK}")).contains("astar with patterns"));
    assert_eq!(
        run(&format!("audit {BOOK} --format plain")),
        "admissible consistent 0\n"
    );
    let info = sandbox
        .command("info")
        .arg(path.trim())
        .output()
        .unwrap()
        .stdout;
    let drawn = "partition  .aa/bbb/bbb\npartition  .ab/aab/bbb\n";
    assert!(String::from_utf8(info).unwrap().contains(drawn));
}

#[test]
fn a_partition_that_cannot_serve_is_refused_with_its_size() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        (
            "--partition aaa/bb",
            "one row has 3 cells and another has 2",
        ),
        ("--partition aA/bb", "'A' is not a letter"),
        ("--partition aa/bb", "is 2x2, but the goal is 3x3"),
        ("--partition aaa/aab/bb.", "has a . where the goal"),
        (
            "--partition aaa/aab/bbb --metric multi",
            "in the single metric",
        ),
        // 16! / 7! bits.
        (
            "--shape 4x4 --partition .aaa/aaaa/aabb/bbbb",
            "9 tiles, which would take at least 518.9 MB",
        ),
        (
            "--shape 5x5 --partition abcde/fghij/klmno/pqrst/uvwxy",
            "these are 1 with 24",
        ),
    ] {
        sandbox
            .run(&format!("generate --goal first {flags}"))
            .exits(2, &[words]);
    }
    let other = format!("search {BOOK} --heuristic manhattan --partition .aa/aab/bbb");
    sandbox
        .run(&other)
        .exits(2, &["is for --heuristic patterns"]);
}

#[test]
fn a_textbook_search_says_that_its_timeout_stopped_it() {
    let korf_1 = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";
    let run = Sandbox::new().feed("search -a iddfs --goal first --timeout 0.01", korf_1);
    run.exits(1, &["iddfs stopped at --timeout"]);
}
