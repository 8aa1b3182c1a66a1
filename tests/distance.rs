//! `tilebase distance`: answers, streams, arguments and bad input.

mod harness;

use std::io::{BufRead, BufReader, Read, Write};

use harness::{Run, Sandbox, json_lines};
use serde_json::json;

#[test]
fn prints_a_bare_integer_a_board() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("distance 312475680").ok(), "4\n");
    assert_eq!(sandbox.run("distance 021345678").ok(), "-1\n");
    assert_eq!(
        sandbox.run("distance 867254301 647850321 --goal last").ok(),
        "31\n31\n"
    );
    assert_eq!(sandbox.run("distance 187432650 --goal snail").ok(), "24\n");
    assert_eq!(
        sandbox.run("distance 012345678 --goal 312/475/680").ok(),
        "4\n"
    );
    assert!(!sandbox.path("tables").exists(), "3x3 needs no file");
}

#[test]
fn other_shapes_and_the_multi_metric_are_answered() {
    let sandbox = Sandbox::blank_first();
    assert_eq!(
        sandbox.run("distance [[4,1,2],[5,0,3]] --goal last").ok(),
        "5\n"
    );
    assert_eq!(
        sandbox
            .run("distance 867254301 147208365 --goal last --metric multi")
            .ok(),
        "20\n24\n"
    );
    assert_eq!(
        sandbox.feed("distance", "10/23\n312475680\n102/345\n").ok(),
        "1\n4\n1\n"
    );
}

#[test]
fn one_board_may_be_spread_over_arguments() {
    let sandbox = Sandbox::new();
    for board in [
        "1 2 3 4 0 5 7 8 6",
        "1 2 3 4 - 5 7 8 6",
        "1 2 3 4 -1 5 7 8 6",
        "123 405 786",
    ] {
        assert_eq!(
            sandbox.run(&format!("distance {board} --goal last")).ok(),
            "2\n"
        );
    }
}

#[test]
fn boards_files_and_standard_input_mix_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "724506831\n");
    assert_eq!(
        sandbox
            .feed("distance 312475680 - boards 012345678", "021345678\n")
            .ok(),
        "4\n-1\n26\n0\n"
    );
    assert_eq!(
        sandbox
            .run("distance 312475680 lost.txt")
            .exits(2, &["lost.txt", "cannot read"]),
        "4\n"
    );
    sandbox
        .run("distance data/boards")
        .exits(2, &["\"data/boards\" is neither a file nor a board"]);
    sandbox.run("distance .").exits(2, &["folder"]);
}

#[test]
fn the_environment_sets_the_default_goal() {
    let sandbox = Sandbox::new();
    let run = |arguments, goal| {
        Run::from(
            sandbox
                .command(arguments)
                .env("TILEBASE_GOAL", goal)
                .output()
                .unwrap(),
        )
    };
    assert_eq!(run("distance 123405786", "last").ok(), "2\n");
    assert_eq!(run("distance 312475680 --goal first", "last").ok(), "4\n");
    run("distance 312475680", "lost").exits(2, &["TILEBASE_GOAL", "lost"]);
}

#[test]
fn every_sample_input_is_read_or_refused_as_stated() {
    let sandbox = Sandbox::blank_first();
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("data/inputs.json")).unwrap();
    assert_eq!(cases.len(), 50);
    for case in cases {
        let strings = |key: &str| -> Vec<&str> {
            case[key]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|word| word.as_str())
                .collect()
        };
        let text = case["text"].as_str().unwrap();
        let bytes: Vec<u8> = match case["encoding"].as_str() {
            Some(_) => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            None => text.into(),
        };
        let run = sandbox.feed(&format!("distance {}", strings("args").join(" ")), bytes);
        match case["distances"].as_array() {
            Some(distances) => assert_eq!(&json_lines(&run.ok()), distances, "{}", case["name"]),
            None => drop(run.exits(2, &strings("error"))),
        }
    }
}

#[test]
fn a_bad_board_stops_the_run_after_the_earlier_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "312475680\n012345678\n312455680\n724506831\n");
    let words = ["boards.txt:3: tile 5 appears twice and 7 is missing"];
    assert_eq!(
        sandbox.run("distance boards.txt").exits(2, &words),
        "4\n0\n"
    );
    assert_eq!(
        sandbox
            .run("distance boards.txt --keep-going")
            .exits(2, &words),
        "4\n0\n?\n26\n"
    );
    let records = json_lines(
        &sandbox
            .run("distance boards.txt --keep-going --format json")
            .exits(2, &words),
    );
    assert_eq!(
        records[2],
        json!({"board": null, "goal": null, "distance": null, "error": words[0]})
    );
    sandbox
        .feed("distance --goal 012345678", "312475680\n10/23\n")
        .exits(2, &["stdin:2", "2x2", "3x3"]);
}

#[test]
fn a_program_that_waits_for_each_answer_gets_it() {
    let sandbox = Sandbox::blank_first();
    let mut child = sandbox.command("distance").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (board, distance) in [
        ("312475680", "4"),
        ("7 2 4 5 0 6 8 3 1", "26"),
        ("10/23", "1"),
    ] {
        writeln!(stdin, "{board}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), distance);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_silent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("export").spawn().unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_row_s_own_goal_outranks_the_default_and_yields_to_the_flag() {
    let sandbox = Sandbox::new();
    let csv = "board,Goal State,target\n867254301,last,31\n187432650,snail,24\n312475680,,4\n\
               412503,1 2 3/4 5 0,5\n012345678,312475680,4\n";
    assert_eq!(sandbox.feed("distance", csv).ok(), "31\n24\n4\n5\n4\n");

    let json = "{\"board\": \"123405786\", \"goal\": [[1,2,3],[4,5,6],[7,8,0]]}\n\
                {\"board\": \"187432650\", \"goal\": null}\n";
    sandbox.write("set.jsonl", json);
    let mut with_default = sandbox.command("distance set.jsonl");
    let run = Run::from(with_default.env("TILEBASE_GOAL", "snail").output().unwrap());
    assert_eq!(run.ok(), "2\n24\n");
    assert_eq!(
        sandbox.run("distance set.jsonl --goal 123405786").ok(),
        "0\n-1\n"
    );
}

#[test]
fn scrambles_are_read_back_with_their_goal() {
    let sandbox = Sandbox::new();
    for format in ["csv", "json"] {
        let draw = format!("scramble --goal last --distance 31 --count 2 --format {format}");
        let set = sandbox.run(&draw).ok();
        assert_eq!(sandbox.feed("distance", &set).ok(), "31\n31\n");
        assert!(!sandbox.feed("solve", &set).ok().contains("nearer"));
    }
    let one = "board,goal\n123405786,last\n";
    assert_eq!(
        sandbox.feed("grade --answer RD --format plain", one).ok(),
        "optimal\n"
    );
}

#[test]
fn a_bad_goal_in_a_row_is_a_bad_board_unless_the_flag_replaces_it() {
    let sandbox = Sandbox::new();
    let csv = "board,goal\n312475680,first\n312475680,win\n312475680,win\n3,1,2,4,7,5,6,8,0,last\n";
    let run = sandbox.feed("distance", csv);
    assert_eq!(run.exits(2, &["stdin:3: goal: \"win\""]), "4\n");
    let run = sandbox.feed("distance --keep-going", csv);
    assert_eq!(
        run.exits(2, &["stdin:4:", "stdin:5: goal: the row has 10 fields"]),
        "4\n?\n?\n?\n"
    );
    assert_eq!(
        sandbox.feed("distance --goal first", csv).ok(),
        "4\n4\n4\n4\n"
    );
}
