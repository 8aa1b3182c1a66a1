//! The whole question reaches the solver: its goal, its other fields, and the goal that was meant.

mod harness;

use std::io::{BufRead, BufReader, Write};

use harness::{Run, Sandbox, json_lines};
use serde_json::{Value, json};

fn strings(list: &Value) -> Vec<&str> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect()
}

/// Runs a case from a file and from a pipe. One that `may_refuse` passes too if it is refused.
fn check(case: &Value, sandbox: &Sandbox) {
    let (name, text) = (&case["name"], case["text"].as_str().unwrap());
    for (name, text) in case["files"].as_object().into_iter().flatten() {
        sandbox.write(name, text.as_str().unwrap());
    }
    sandbox.write("input", text);
    let words = [
        &[case["command"].as_str().unwrap()],
        &strings(&case["args"])[..],
    ]
    .concat();
    let command = shlex::try_join(words).unwrap();
    let from_file = (!text.is_empty()).then(|| sandbox.run(&format!("{command} input")));
    for mut run in from_file.into_iter().chain([sandbox.feed(&command, text)]) {
        run.stderr = run.stderr.to_lowercase();
        let (expected, printed) = (strings(&case["prints"]), Vec::from_iter(run.stdout.lines()));
        let is_refused =
            printed == ["unreadable"] || (run.status == Some(2) && expected.starts_with(&printed));
        if case["may_refuse"] == true && is_refused {
            continue;
        }
        if case["prints"].is_array() {
            assert_eq!(printed, expected, "{name}: {}", run.stderr);
            run.exits(
                case["status"].as_i64().unwrap_or(0) as i32,
                &strings(&case["warns"]),
            );
        } else {
            run.exits(2, &strings(&case["error"]));
        }
    }
}

#[test]
fn every_sample_question_is_answered_or_refused_as_stated() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("data/questions.json")).unwrap();
    assert_eq!(cases.len(), 40);
    cases
        .iter()
        .for_each(|case| check(case, &Sandbox::blank_first()));
}

#[test]
fn every_exercise_is_answered_rightly_or_refused() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("data/exercises.json")).unwrap();
    assert!(cases.len() >= 38);
    cases.iter().for_each(|case| check(case, &Sandbox::new()));
}

#[test]
fn the_flag_outranks_the_input_which_outranks_the_environment() {
    let (sandbox, text) = (Sandbox::new(), "Start: 123405786\nGoal: last\n");
    sandbox.write("puzzle.txt", text);
    for input in [
        "puzzle.txt".to_owned(),
        shlex::try_quote(text).unwrap().into(),
        "start 123405786 goal last".into(),
    ] {
        let run = |flags: &str| {
            Run::from(
                sandbox
                    .command(&format!("{flags} {input}"))
                    .env("TILEBASE_GOAL", "snail")
                    .output()
                    .unwrap(),
            )
        };
        assert_eq!(run("distance").ok(), "2\n");
        assert_eq!(run("distance --goal 123405786").ok(), "0\n");
        assert_eq!(run("grade --format plain --answer RD").ok(), "optimal\n");
        assert_eq!(
            run("grade --format plain --answer R --goal 123450786").ok(),
            "optimal\n"
        );
    }
}

#[test]
fn in_grade_only_a_rows_own_goal_column_outranks_the_flag() {
    let grade = |text| {
        Sandbox::new()
            .feed("grade --format plain --goal 123450786", text)
            .ok()
    };
    assert_eq!(grade("board,goal,moves\n123405786,last,RD\n"), "optimal\n");
    assert_eq!(grade("board,target,moves\n123405786,last,R\n"), "optimal\n");
    assert_eq!(grade("Goal: last\nboard,moves\n123405786,R\n"), "optimal\n");
}

#[test]
fn what_scramble_prints_reads_back_with_its_goal() {
    let sandbox = Sandbox::new();
    for goal in ["last", "snail", "102345678", "last --shape 2x3"] {
        let text = sandbox
            .run(&format!("scramble --distance 12 --count 3 --goal {goal}"))
            .ok();
        assert_eq!(sandbox.feed("distance", text).ok(), "12\n".repeat(3));
    }
}

#[test]
fn a_goal_after_an_answer_on_a_live_pipe_is_an_error() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("distance").spawn().unwrap();
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(b"312475680\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut answer)
        .unwrap();
    assert_eq!(answer, "4\n");
    stdin.write_all(b"Goal: last\n").unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(2, &["stdin:2: this goal comes too late"]);
}

#[test]
fn a_goal_file_that_cannot_be_used_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "123456788");
    sandbox
        .run("distance 312475680 --goal bad.txt")
        .exits(2, &["--goal bad.txt: tile 8 appears twice"]);
    sandbox
        .run("distance 312475680 --goal gone.txt")
        .exits(2, &["gone.txt: cannot read"]);
    sandbox.write("first", "last");
    assert_eq!(sandbox.run("distance 312475680 --goal first").ok(), "4\n");
}

#[test]
fn other_fields_are_carried_into_every_record() {
    let sandbox = Sandbox::new();
    let text = "id,board,distance\n1,312475680,=x\n2,312455680,y\n3,021345678\n";
    assert_eq!(
        sandbox
            .feed("distance --keep-fields --keep-going --format csv", text)
            .exits(2, &["stdin:3"]),
        "id,input_distance,board,goal,distance\n\
         1,'=x,3 1 2/4 7 5/6 8 0,0 1 2/3 4 5/6 7 8,4\n\
         2,y,,,\n\
         3,,0 2 1/3 4 5/6 7 8,0 1 2/3 4 5/6 7 8,-1\n"
    );
    let text = "{\"id\": 1.5, \"board\": 102345678}\n{\"board\": 123456708, \"goal\": \"last\", \"tag\": [1]}\n";
    for command in ["distance", "solve", "solve --near", "hint", "check"] {
        let records = json_lines(
            &sandbox
                .feed(&format!("{command} --keep-fields --format json"), text)
                .ok(),
        );
        assert_eq!(
            (&records[0]["id"], &records[1]["tag"]),
            (&json!(1.5), &json!([1])),
            "{command}"
        );
        let table = sandbox
            .feed(&format!("{command} --keep-fields --format csv"), text)
            .ok();
        let starts = ["id,tag,board,", "1.5,,1 0 2/", ",[1],1 2 3/"];
        assert!(
            table.lines().count() == 3
                && table
                    .lines()
                    .zip(starts)
                    .all(|(row, start)| row.starts_with(start)),
            "{table}"
        );
    }
    sandbox
        .feed("distance --keep-fields", text)
        .exits(2, &["--format json"]);
}

#[test]
fn a_field_that_comes_too_late_for_the_header_is_an_error() {
    let text = "{\"board\": 102345678}\n".repeat(10_000) + "{\"board\": 102345678, \"late\": 1}\n";
    let run = Sandbox::new().feed("distance --keep-fields --format csv", text);
    assert_eq!(
        run.exits(2, &["\"late\" first appears too late"])
            .lines()
            .count(),
        10_002
    );
}

/// Under `--keep-fields` each board goes through a record, and otherwise whole batches do not.
#[test]
fn whole_batches_print_as_their_records_do() {
    let sandbox = Sandbox::blank_first();
    for (shape, count) in [("3x3", 3000), ("2x3", 300)] {
        let boards = sandbox
            .run(&format!(
                "scramble --count {count}  --seed 1 --format plain --shape {shape}"
            ))
            .ok();
        let text = boards.repeat(2) + "0 2 1/3 4 5/6 7 8\n0 1 2/3 4 5/6 7 8\n";
        for command in ["distance", "solve", "solve --moves tile --goal last"] {
            for format in ["csv", "json"] {
                let run = |flag| {
                    sandbox
                        .feed(&format!("{command} --format {format} {flag}"), &text)
                        .ok()
                };
                assert_eq!(run(""), run("--keep-fields"));
            }
        }
    }
}
