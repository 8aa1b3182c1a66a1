//! `tilebase audit`: its reports, and programs that misbehave.
#![cfg(unix)]

mod harness;

use harness::{Run, Sandbox, json_lines};
use serde_json::json;

/// Audits a shell script on the 20,160 boards of 2x4, which are more than a pipe holds.
fn script(body: &str, flags: &str) -> Run {
    let sandbox = Sandbox::blank_first();
    sandbox.write("my h.sh", body);
    sandbox.run(&format!(
        "audit --shape 2x4 --command 'sh \"my h.sh\"' {flags}"
    ))
}

#[test]
fn a_sound_heuristic_passes_in_each_format() {
    let sandbox = Sandbox::blank_first();
    let run = |format: &str| {
        sandbox
            .run(&format!(
                "audit --heuristic manhattan --shape 2x3 --format {format}"
            ))
            .ok()
    };
    assert_eq!(run("plain"), "admissible consistent 0\n");
    assert!(run("text").contains("all 360 solvable boards\nadmissible yes\nconsistent yes\n"));
    // The 2x3 puzzle has distances from 0 to 21.
    assert_eq!(run("csv").lines().count(), 1 + 22);
    assert_eq!(
        json_lines(&run("json"))[0]["depths"]
            .as_array()
            .unwrap()
            .len(),
        22
    );
}

#[test]
fn a_program_that_counts_the_blank_fails_with_counterexamples() {
    let sandbox = Sandbox::blank_first();
    sandbox.write(
        "h.awk",
        r#"{ gsub("/", " "); h = 0; for (i = 1; i <= 9; i++) h += $i != i % 9; print h }"#,
    );
    let run = |format: &str| {
        let command = format!("audit --goal last --command 'awk -f h.awk' --format {format}");
        sandbox.run(&command).exits(1, &[])
    };
    let records = json_lines(&run("json"));
    let [record] = &records[..] else {
        panic!("{records:?}")
    };
    assert_eq!(
        [
            &record["admissible"],
            &record["consistent"],
            &record["sampled"]
        ],
        [false; 3]
    );
    assert_eq!(record["overestimated"], 78);
    assert_eq!(
        record["overestimates"][0],
        json!({"board": "1 2 3/4 5 0/7 8 6", "h": 2.0, "distance": 1})
    );
    let text = run("text");
    assert!(
        text.contains("h 2 > distance 1") && text.contains("│ 4  5  · │"),
        "{text}"
    );
}

#[test]
fn any_way_of_buffering_and_of_writing_numbers_works() {
    for body in [
        "cat > boards; sed 's/.*/0/' boards",
        "yes 0 | head -n 20160",
        "awk '{ print > \"/dev/stderr\"; print 0 }'",
        "awk '{ printf \" 0.0e0 \\r\\n\" } END { print \"\" }'",
        "awk '{ printf \"%s0\", (NR > 1 ? \"\\n\" : \"\") }'",
    ] {
        assert_eq!(
            script(body, "--format plain").ok(),
            "admissible consistent 0\n",
            "{body}"
        );
    }
}

#[test]
fn a_program_that_misbehaves_gets_an_error_that_says_how() {
    let cases: [(&str, &[&str]); 9] = [
        (
            "echo 0; echo 'no such tile' >&2; exit 3",
            &[
                "exit status: 3",
                "1 of 20160",
                "\n  its standard error ends:\n  no such tile",
            ],
        ),
        ("sed 's/.*/0/'; exit 1", &["failed", "20160 of 20160"]),
        ("kill -9 $$", &["failed", "signal"]),
        ("echo 0; echo 1", &["too few lines", "2 of 20160"]),
        ("exec yes 0", &["too many lines"]),
        ("echo 'h = 0'", &["\"h = 0\" on line 1", "0 1 2 3/4 5 6 7"]),
        (
            "echo 0; echo nan",
            &["\"nan\" on line 2", "not a finite number"],
        ),
        ("echo 0; echo; echo 0", &["\"\" on line 2"]),
        ("yes 0 | tr -d '\\n'", &["on line 1"]),
    ];
    for (body, words) in cases {
        assert_eq!(script(body, "").exits(2, words), "", "{body}");
    }
}

#[test]
fn a_program_that_hangs_is_stopped() {
    script("exec sleep 600", "--timeout 0.2").exits(2, &["timed out", "0 of 20160", "--timeout"]);
    script("exec sleep 600 >&-", "--timeout 0.2").exits(2, &["timed out"]);
}

#[test]
fn a_quoted_operator_is_an_argument() {
    let audit = r#"audit --shape 2x2 --format plain --command "awk -F '|' '{print 0}'""#;
    assert_eq!(
        Sandbox::blank_first().run(audit).ok(),
        "admissible consistent 0\n"
    );
}

#[test]
fn a_command_that_cannot_run_is_refused() {
    let sandbox = Sandbox::blank_first();
    sandbox
        .run("audit --command ./missing")
        .exits(2, &["./missing", "cannot be started"]);
    sandbox
        .run("audit --command 'cat | cat'")
        .exits(2, &["sh -c"]);
    sandbox.run("audit --command ''").exits(2, &["empty"]);
    sandbox.run("audit").exits(2, &["--heuristic", "--command"]);
}

#[test]
fn above_ten_cells_it_says_that_it_sampled() {
    let sandbox = Sandbox::blank_first();
    let run = |flags: &str| {
        sandbox.run(&format!(
            "audit --heuristic linear-conflict --shape 3x5 --seed 7 {flags}"
        ))
    };
    assert!(
        run("--sample 50")
            .ok()
            .contains("a sample of 50 boards (seed 7)")
    );
    run("--sample 50 --format plain").exits(0, &["a sample of 50 boards"]);
    let record = json_lines(&run("--sample 50 --format json").ok()).remove(0);
    assert_eq!(
        [&record["sampled"], &record["seed"], &record["boards"]],
        [&json!(true), &json!(7), &json!(50)]
    );
    run("--sample 0").exits(2, &["not 0"]);
}

#[test]
fn given_boards_are_checked_and_no_others() {
    let sandbox = Sandbox::blank_first();
    // They are 4 and 26 moves from the goal.
    sandbox.write("boards.txt", "312475680\n724506831\n312475680\n");
    let audit = |flags: &str| sandbox.run(&format!("audit --command 'sed s/.*/5/' {flags}"));
    let record = json_lines(&audit("boards.txt --format json").exits(1, &[])).remove(0);
    let fields =
        ["boards", "overestimated", "sampled", "seed", "goal_h"].map(|name| record[name].clone());
    assert_eq!(
        fields,
        [json!(2), json!(1), json!(true), json!(null), json!(5.0)]
    );
    assert!(
        audit("724506831")
            .exits(1, &[])
            .contains("the 1 board given\nadmissible yes, on these boards")
    );
    audit("021345678").exits(2, &["0 2 1/3 4 5/6 7 8 cannot reach the goal"]);
    audit("boards.txt 10/23").exits(2, &["one goal"]);
    audit("boards.txt --sample 5").exits(2, &["cannot be used with"]);
    audit("-").exits(2, &["no board"]);
}
