//! `tilebase grade`: files of answers, and what is passed through.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

const CLASS: &str = "\
student,board,moves
s01,312475680,lulu
s02,312475680,LRLULU
s03,312475680,LU
s04,312475680,RDRD
s05,312475680,no idea
s06,312475688,LULU
s07,312475680,left, up
s08,021345678,-1
";

#[test]
fn one_bad_row_never_stops_the_rest() {
    let run = Sandbox::new().feed("grade --format plain", CLASS);
    let summary = "8 answers: 2 optimal, 1 longer, 1 unfinished, 1 illegal, 3 unreadable; \
                   1 would reach the goal with --moves tile";
    assert_eq!(
        run.exits(1, &[summary]),
        "optimal\nlonger\nunfinished\nillegal\nunreadable\nunreadable\nunreadable\noptimal\n"
    );
}

#[test]
fn a_record_has_the_grounds_and_the_other_columns() {
    let records = json_lines(
        &Sandbox::new()
            .feed("grade --format json", CLASS)
            .exits(1, &[]),
    );
    let longer = json!({
        "student": "s02", "board": "3 1 2/4 7 5/6 8 0", "goal": "0 1 2/3 4 5/6 7 8", "moves": "LRLULU",
        "verdict": "longer", "distance": 4, "lower_bound": null, "length": 6, "extra": 2,
        "first_wasted": 2, "illegal_move": null, "other_convention": false, "other_goal": null,
        "read": "LRLULU", "file": "stdin", "line": 3,
        "detail": "6 moves, 2 more than needed; move 2 is the first wasted", "score": 4.0 / 6.0,
    });
    assert_eq!(records[1], longer);
    assert_eq!(
        (&records[3]["illegal_move"], &records[3]["other_convention"]),
        (&json!(1), &json!(true))
    );
    assert_eq!(records[5]["student"], "s06");
    assert_eq!(records[7]["distance"], -1);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    for answer in [
        "ull",
        "UL2",
        "['Up', 'Left', 'Left']",
        "up, left, left",
        "↑←←",
        "5 2 1",
    ] {
        let text = sandbox
            .run(&format!("grade 1 2 5 3 4 0 6 7 8 --answer \"{answer}\""))
            .ok();
        assert!(text.contains("verdict    optimal\n"), "{answer}");
    }
    let plain = |flags: &str| sandbox.run(&format!("grade --format plain {flags}"));
    assert_eq!(
        plain("125340678 --answer DRR --moves tile").ok(),
        "optimal\n"
    );
    assert_eq!(plain("021345678 --answer -1").ok(), "optimal\n");
    assert_eq!(
        plain("125340678 --answer unsolvable").exits(1, &[]),
        "unfinished\n"
    );
    assert_eq!(
        plain("125340678 --answer sideways").exits(1, &[]),
        "unreadable\n"
    );
    let text = sandbox
        .run("grade 125340678 --answer ULL --moves tile")
        .exits(1, &[]);
    assert!(
        text.contains("read the opposite way (--moves blank)"),
        "{text}"
    );
}

#[test]
fn a_row_may_have_its_own_goal_and_shape() {
    let rows = "board,goal,moves\n123456708,last,R\n102345678,,L\n1 2 3 4 5/6 7 8 9 10/11 12 0 13 14,last,13 14\n";
    assert_eq!(
        Sandbox::new().feed("grade --format plain", rows).ok(),
        "optimal\n".repeat(3)
    );
    let run = Sandbox::new().feed("grade --format plain --metric multi", rows);
    assert_eq!(run.ok(), "optimal\n".repeat(3));
}

#[test]
fn the_output_of_solve_is_graded_optimal() {
    let sandbox = Sandbox::new();
    for flags in [
        "--format json",
        "--format csv --moves number",
        "--format csv --metric multi",
    ] {
        let key = sandbox
            .run(&format!("solve 724506831 012345678 {flags}"))
            .ok();
        sandbox
            .feed(&format!("grade {flags}"), key)
            .exits(0, &["2 answers: 2 optimal"]);
    }
}

#[test]
fn a_spreadsheet_export_is_read() {
    let text = "\u{FEFF}Week 3;;\r\n;;\r\nStudent;Board;Moves\r\ns01;012345678;\r\ns02;312475680;left, up, left, up\r\n;;\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(
            Sandbox::new().feed("grade --format plain", bytes).ok(),
            "optimal\noptimal\n"
        );
    }
}

#[test]
fn no_text_becomes_a_formula_in_csv() {
    let rows = "=a,b,c,d,board,moves\n=1+1,+1+1,@SUM(A1),\"x,=1\",312475680,-1+1\n";
    let csv = Sandbox::new()
        .feed("grade --format csv", rows)
        .exits(1, &[]);
    assert!(csv.starts_with("'=a,b,c,d,board,"), "{csv}");
    assert!(
        csv.contains("\n'=1+1,'+1+1,'@SUM(A1),\"x,=1\",") && csv.contains(",'-1+1,unreadable,"),
        "{csv}"
    );
}

#[test]
fn passed_fields_are_kept_and_cannot_stand_in_for_the_verdict() {
    let rows = r#"{"id": 12345678901234567890123, "verdict": "optimal", "board": "312475680", "moves": "L"}
{"board": "312475680", "moves": ["Left", "Up", "Left", "Up"], "late": true}
"#;
    let sandbox = Sandbox::new();
    let text = sandbox.feed("grade --format json", rows).exits(1, &[]);
    assert!(
        text.starts_with(r#"{"id":12345678901234567890123,"input_verdict":"optimal","#),
        "{text}"
    );
    assert_eq!(json_lines(&text)[0]["verdict"], "unfinished");
    let csv = sandbox.feed("grade --format csv", rows).exits(1, &[]);
    assert!(
        csv.starts_with("id,input_verdict,late,board,") && csv.contains("\n,,true,"),
        "{csv}"
    );
}

#[test]
fn a_file_that_cannot_be_used_is_an_error_and_the_others_are_graded() {
    let sandbox = Sandbox::new();
    sandbox.write("s01.csv", "board\n312475680\n");
    sandbox.write("s03.csv", "board,moves\n312475680,LULU\n");
    let run = sandbox.run("grade s01.csv s02.csv s03.csv");
    let text = run.exits(
        2,
        &[
            "s01.csv:",
            "\"moves\"",
            "s02.csv: cannot read",
            "1 answer: 1 optimal",
        ],
    );
    assert_eq!(
        text,
        "goal 0 1 2/3 4 5/6 7 8 (first)\ns03.csv:2  3 1 2/4 7 5/6 8 0  optimal     4 moves\n"
    );
    sandbox.run("grade 312475680").exits(2, &["--answer"]);
    sandbox
        .run("grade 312475688 --answer L")
        .exits(2, &["twice"]);
}

#[test]
fn the_fifteen_puzzle_is_graded_exactly() {
    // Each of the six tiles out of place is one step from home, so RRRDDD is optimal.
    let board = "0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12";
    let rows = format!("board,moves\n{board},R3D3\n{board},RRRDLRDD\n");
    let run = Sandbox::new().feed("grade --goal last --format json", rows);
    let records = json_lines(&run.exits(1, &["1 optimal, 1 longer"]));
    assert_eq!(
        [
            &records[1]["distance"],
            &records[1]["extra"],
            &records[1]["first_wasted"]
        ],
        [6, 2, 5]
    );
}

/// Past the first thousand rows, another thread reads.
#[test]
fn a_long_file_is_graded_alike_on_one_thread_and_on_two() {
    let sandbox = Sandbox::new();
    let rows = "312475680,LULU\n312475680,LU\n# 312475680,U\n312455680,U\n".repeat(4000);
    sandbox.write("long.csv", format!("board,moves\n{rows}"));
    for threads in [1, 2] {
        let run = sandbox.run(&format!(
            "grade long.csv gone.csv --format plain --threads {threads}"
        ));
        let verdicts = run.exits(
            2,
            &[
                "long.csv:4: this line is skipped as a comment",
                "gone.csv: cannot read",
                "12000 answers",
            ],
        );
        assert_eq!(verdicts, "optimal\nunfinished\nunreadable\n".repeat(4000));
    }
}

/// The verdict and the grounds of an answer for a board that R and D solve.
fn judged(flags: &str, answer: &str) -> (String, String) {
    let row = json!({"board": "123405786", "moves": answer}).to_string();
    let run = Sandbox::new().feed(&format!("grade --goal last --format json {flags}"), row);
    let record = &json_lines(&run.stdout)[0];
    let text = |name: &str| record[name].as_str().unwrap().to_owned();
    (text("verdict"), text("detail"))
}

#[test]
fn tiles_with_directions_and_boards_must_agree_with_the_play() {
    for (answer, verdict, grounds) in [
        ("Move 5 Left\nMove 6 Up", "optimal", "2 moves"),
        (
            "5 right, 6 up",
            "illegal",
            "move 1 cannot be made: on 1 2 3/4 0 5/7 8 6 tile 5 cannot go",
        ),
        ("5 left, 8 up", "illegal", "move 2 cannot be made"),
        ("123405786 -> 123450786 -> 123456780", "optimal", "2 moves"),
        ("123450786 -> 123456780", "optimal", "2 moves"),
        (
            "123450786 123405786 123450786 123456780",
            "longer",
            "move 2 is the first wasted",
        ),
        ("123405786 -> 123450786", "unfinished", "after 1 move"),
        (
            "123405786 -> 123456780",
            "illegal",
            "no single move leads to 1 2 3/4 5 6/7 8 0",
        ),
        (
            "123450786 -> 123450786 -> 123456780",
            "illegal",
            "move 2 cannot be made",
        ),
        ("213450786 -> 123456780", "illegal", "move 1 cannot be made"),
        (
            "Not up. Final answer: right, down",
            "optimal",
            "2 moves; read as \"RD\"",
        ),
    ] {
        // A tile's direction is its own in any style.
        for flags in ["", "--moves tile"]
            .iter()
            .take(2 - usize::from(answer.contains("Final")))
        {
            let found = judged(flags, answer);
            assert!(
                found.0 == verdict && found.1.contains(grounds),
                "{answer}: {found:?}"
            );
        }
    }
}

#[test]
fn a_step_of_two_tiles_is_one_move_only_in_the_multi_metric() {
    for answer in ["'123450786 123456780'", "'5 left, 6 up'"] {
        let grade = format!("grade 123045786 --goal last --format plain --answer {answer}");
        assert_eq!(Sandbox::new().run(&grade).exits(1, &[]), "illegal\n");
        assert_eq!(
            Sandbox::new().run(&(grade + " --metric multi")).ok(),
            "optimal\n"
        );
    }
}

#[test]
fn whatever_solve_prints_is_an_optimal_answer() {
    let sandbox = Sandbox::new();
    let mut rows = String::new();
    for board in [
        "867254301",
        "123456780",
        "123456708",
        "213456780",
        "413/025",
        "41/03/25",
    ] {
        for flags in [
            "",
            "--steps",
            "--steps --moves tile",
            "--steps --moves number",
            "--steps --format plain",
            "--steps --format json",
            "--format csv",
            "--near",
        ] {
            let printed = sandbox
                .run(&format!("solve {board} --goal last {flags}"))
                .stdout;
            let drawing = printed.find("\nstart").map(|at| &printed[at..]);
            for answer in [&*printed].into_iter().chain(drawing) {
                rows += &format!("{}\n", json!({"board": board, "moves": answer}));
            }
        }
    }
    let run = sandbox.feed("grade --goal last --format json", rows);
    for record in json_lines(&run.stdout) {
        assert_eq!(record["verdict"], "optimal", "{record}");
    }
    run.exits(0, &["optimal"]);
}

#[test]
fn no_reply_earns_nothing_unless_solve_wrote_the_record() {
    let rows = r#"{"board": "021345678", "moves": null}
{"board": "312475680", "moves": null, "distance": 4}
{"board": "021345678", "moves": null, "distance": -1}
{"board": "021345678", "moves": "unsolvable"}
"#;
    let run = Sandbox::new().feed("grade --format plain", rows);
    assert_eq!(
        run.exits(1, &[]),
        "unreadable\nunreadable\noptimal\noptimal\n"
    );
}

#[test]
fn two_fields_named_like_an_answer_are_an_error() {
    let sandbox = Sandbox::new();
    for (key, reply) in [
        ("moves", "response"),
        ("solution", "model_answer"),
        ("Answer", "Answer 2"),
    ] {
        let table = format!("board,{key},{reply}\n312475680,LULU,R\n");
        let object = json!({"board": "312475680", key: "LULU", reply: "R"}).to_string();
        for text in [table, object] {
            assert_eq!(
                sandbox
                    .feed("grade", &text)
                    .exits(2, &[key, reply, "--moves-field"]),
                ""
            );
            let run = sandbox.feed(
                &format!("grade --format plain --moves-field '{reply}'"),
                &text,
            );
            assert_eq!(run.exits(1, &[]), "illegal\n");
        }
    }
}

#[test]
fn only_an_answer_that_was_read_whole_is_blamed() {
    let sandbox = Sandbox::new();
    for (answer, verdict) in [
        ("1 Right\n2 Down", "unreadable"),
        ("1 5\n2 6", "unreadable"),
        ("(1,1) (1,2) (2,2)", "unreadable"),
        ("The length is \\boxed{2}", "unreadable"),
        (
            "Final answer: right\nAfter that the blank goes down.",
            "unreadable",
        ),
        ("<action>right</action> <action>down</action>", "unreadable"),
        ("Last move: down", "unreadable"),
        ("Final answer: 5, 6", "optimal"),
        ("Step  Move\n1     Right\n2     Down", "optimal"),
        ("path: ['Left']\nnodes: 4", "unfinished"),
        ("Step 1: Right\nStep 2: Right\nDone in 3 ms", "illegal"),
        ("Final answer: LL\nThis slides two tiles.", "illegal"),
    ] {
        let row = json!({"board": "123405786", "moves": answer}).to_string();
        let run = sandbox.feed("grade --goal last --format plain", row);
        assert_eq!(run.stdout.trim(), verdict, "{answer}");
    }
}
