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
    let sandbox = Sandbox::blank_first();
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

#[test]
fn the_order_of_successors_reproduces_a_courses_count() {
    let run = |flags: &str| Sandbox::new().run(&format!("search 142358607 -a bfs {flags}"));
    assert!(run("--order UDLR").ok().contains("expanded   55\n"));
    run("--order UDLL").exits(2, &["\"UDLL\" is not an order"]);
}

#[test]
fn a_search_that_need_not_be_optimal_gives_its_length_beside_the_distance() {
    let sandbox = Sandbox::blank_first();
    // The only other way round the twelve boards of 2x2 is ten moves long.
    let run = |flags: &str| sandbox.run(&format!("search 13/20 -a dfs {flags}")).ok();
    assert_eq!(run("--format plain"), "2 10 11 2 10 LURDLURDLU\n");
    assert!(
        run("").contains("length     10 moves, 8 longer than the distance\ndistance   2 moves\n")
    );
    let record = json_lines(&run("--format json")).remove(0);
    let fields = ["distance", "length", "optimal", "lower_bound"].map(|name| record[name].clone());
    assert_eq!(fields, [json!(2), json!(10), json!(false), json!(null)]);
    assert!(run("--format csv").contains(",seconds,length,optimal,weight\n"));
    assert!(run("--order UDLR").contains("2 moves, which is optimal"));
}

#[test]
fn a_distance_that_is_not_proved_is_not_given() {
    let sandbox = Sandbox::blank_first();
    // The first of Korf and Felner's 50 boards, whose distance is 95.
    let board = "14,5,9,2,18,8,23,19,12,17,15,0,10,20,4,6,11,21,1,7,24,3,16,22,13";
    let flags = "--weight 5 --heuristic linear-conflict --no-generate --format json";
    let record = json_lines(&sandbox.run(&format!("search {board} {flags}")).ok()).remove(0);
    assert_eq!(
        (&record["distance"], &record["weight"]),
        (&json!(null), &json!(5.0))
    );
    assert!((71..=95).contains(&record["lower_bound"].as_u64().unwrap()));
    assert!((95..=5 * 95).contains(&record["length"].as_u64().unwrap()));
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (flags, words) in [
        ("-a greedy --weight 2", "only astar takes a weight"),
        ("--weight -1", "at least 0"),
        ("--weight nan", "finite"),
        ("-a bfs --command cat", "bfs uses no heuristic"),
        ("--command cat --heuristic zero", "cannot be used with"),
        ("--all", "--compare"),
        ("--compare --tree t.svg", "cannot be used with"),
        ("--tree t.png", "must end in .svg"),
        ("--tree t.svg --tree-nodes 2001", "2..=2000"),
        ("--tree-nodes 9", "--tree"),
        ("--tree missing/t.svg", "missing/t.svg: cannot write"),
        ("012345678 --tree t.svg", "draws one board"),
    ] {
        Sandbox::new()
            .run(&format!("search {FOUR_AWAY} {flags}"))
            .exits(2, &[words]);
    }
}

#[test]
fn compare_all_runs_five_blind_searches_and_four_with_each_of_eight_heuristics() {
    let run = Sandbox::new().run(&format!("search {FOUR_AWAY} --compare --all --format json"));
    let records = json_lines(&run.ok());
    assert_eq!(records.len(), 5 + 4 * 8);
    for record in records {
        assert_eq!(record["distance"], 4);
        assert_eq!(record["optimal"], record["length"] == 4);
    }
}

#[test]
fn a_json_trace_has_each_nodes_parent_and_move() {
    let run = |flags: &str| {
        let run = Sandbox::new().run(&format!("search {FOUR_AWAY} --trace --format json {flags}"));
        let fields =
            |row: &serde_json::Value| json!([row["parent"], row["parent_expansion"], row["move"]]);
        json_lines(&run.ok())
            .iter()
            .take(3)
            .map(fields)
            .collect::<Vec<_>>()
    };
    let expected = [
        json!([null, null, null]),
        json!(["3 1 2/4 7 5/6 8 0", 1, "L"]),
        json!(["3 1 2/4 7 5/6 0 8", 2, "U"]),
    ];
    assert_eq!(run(""), expected);
    assert_eq!(run("--moves number")[2][2], "7");
}

#[test]
fn a_trace_keeps_fractions() {
    let run = Sandbox::blank_first()
        .run("search 13/20 --heuristic euclidean --weight 1.5 --trace --format plain");
    assert!(run.ok().starts_with("0 2 3 1 3/2 0\n1 1 2.5 1 0/2 3\n"));
    assert!(
        Sandbox::blank_first()
            .run("search 13/02 --heuristic euclidean --trace")
            .ok()
            .contains("  3  1 3/0 2")
    );
    assert!(
        Sandbox::blank_first()
            .run("search 03/12 --heuristic euclidean --trace")
            .ok()
            .contains("3.414")
    );
}

#[test]
fn the_tree_is_written_in_the_format_of_its_name() {
    let sandbox = Sandbox::new();
    let drawn = |name: &str, flags: &str| {
        let text = sandbox
            .run(&format!("search {FOUR_AWAY} --tree {name} {flags}"))
            .ok();
        (text, std::fs::read_to_string(sandbox.path(name)).unwrap())
    };
    let (text, svg) = drawn("t.svg", "");
    assert!(text.contains("t.svg: every node") && svg.starts_with("<svg"));
    let (text, dot) = drawn("t.DOT", "--tree-nodes 4");
    assert!(text.contains("4 of the 10 nodes") && dot.starts_with("digraph"));
    sandbox
        .run("search 021345678 --tree u.svg")
        .exits(0, &["u.svg: not written"]);
}

#[cfg(unix)]
mod programs {
    use super::*;
    use crate::harness::Run;

    /// The misplaced tiles of a 3x3 board, times `k`.
    const MISPLACED: &str = r#"awk -v k=$k '{ gsub("/", " "); h = 0; for (i = 1; i <= 9; i++) h += $i && $i != i - 1; print k * h }'"#;

    fn script(body: &str, arguments: &str) -> Run {
        let sandbox = Sandbox::new();
        sandbox.write("h.sh", body);
        sandbox.run(&format!("search --command 'sh h.sh' {arguments}"))
    }

    #[test]
    fn any_way_of_buffering_gives_the_counts_of_the_built_in_heuristic() {
        let arguments = "142358607 320615748 --format json";
        let counts = |text: String| {
            let counts =
                |row: &serde_json::Value| json!([row["moves"], row["expanded"], row["generated"]]);
            json_lines(&text).iter().map(counts).collect::<Vec<_>>()
        };
        let expected = counts(
            Sandbox::new()
                .run(&format!("search {arguments} --heuristic misplaced"))
                .ok(),
        );
        let line_by_line = format!("k=1; while read board; do echo $board | {MISPLACED}; done");
        assert_eq!(
            counts(script(&line_by_line, arguments).exits(0, &[])),
            expected
        );
        let all_at_once = format!("k=1; cat > boards; {MISPLACED} boards");
        assert_eq!(
            counts(script(&all_at_once, arguments).exits(0, &["flush each line"])),
            expected
        );
    }

    #[test]
    fn a_solution_longer_than_the_distance_is_called_so() {
        let run = |format: &str| {
            script(
                &format!("k=9; {MISPLACED}"),
                &format!("724506831 --format {format}"),
            )
        };
        let record = json_lines(&run("json").exits(0, &["longer than the distance"])).remove(0);
        assert_eq!(
            (&record["distance"], &record["optimal"]),
            (&json!(26), &json!(false))
        );
        assert!(run("text").exits(0, &[]).contains("overestimates"));
    }

    #[test]
    fn a_comparison_gains_rows_for_the_program() {
        let run = script(
            "while read b; do echo 0; done",
            "102345678 --compare --format plain",
        );
        let text = run.exits(0, &[]);
        assert_eq!(text.lines().count(), 9 + 2);
        // By hand: the start has 3 successors in the first iteration; in the second it has 2, and the
        // first of those has 3.
        assert!(text.ends_with("idastar command 1 3 8 2 1 L\n"), "{text}");
    }

    #[test]
    fn a_program_that_misbehaves_at_any_time_gets_an_error_that_says_how() {
        let after_two =
            |then: &str| format!("for n in 1 2; do read b || exit 0; echo 0; done; {then}");
        let cases: [(&str, &[&str]); 9] = [
            ("exec sleep 600", &["timed out", "--timeout"]),
            ("exec yes 0", &["too many lines"]),
            ("echo h", &["\"h\" on line 1", "3 1 2/4 7 5/6 8 0"]),
            (
                &after_two("echo oops >&2; exit 3"),
                &["exit status: 3", "oops"],
            ),
            (&after_two("read b; echo nan"), &["\"nan\" on line 3"]),
            (&after_two("exit 0"), &["too few lines"]),
            (
                &after_two("exec sleep 600"),
                &["timed out", "2 of 3 boards"],
            ),
            (
                &after_two("while read b; do echo 0; done; echo 0"),
                &["too many lines"],
            ),
            (
                &after_two("while read b; do echo 0; done; exit 4"),
                &["exit status: 4"],
            ),
        ];
        for (body, words) in cases {
            let timeout = if body.contains("sleep") { 1 } else { 30 };
            script(body, &format!("{FOUR_AWAY} --timeout {timeout}")).exits(2, words);
        }
    }
}
