//! A class's answers in forms and workbooks, and the marks that they come to.

mod harness;

use std::io::{Cursor, Write};

use harness::{Sandbox, json_lines};
use serde_json::json;

/// Some fields of each record that `grade` makes of a file. The goal is `last`.
fn graded(arguments: &str, file: &str, fields: &[&str]) -> Vec<String> {
    let run = Sandbox::new().feed(
        &format!("grade --goal last --format json {arguments}"),
        file,
    );
    assert_ne!(run.status, Some(2), "{run:?}");
    let line = |record: serde_json::Value| {
        let texts = fields
            .iter()
            .map(|&name| record[name].as_str().unwrap_or("none"));
        Vec::from_iter(texts).join("|")
    };
    json_lines(&run.stdout).into_iter().map(line).collect()
}

fn with_workbooks() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["marks.xlsx", "marks.ods", "sparse.xlsx"] {
        sandbox.write(name, std::fs::read(format!("tests/data/{name}")).unwrap());
    }
    sandbox
}

#[test]
fn each_answer_of_a_form_is_a_record_with_its_question() {
    let form =
        "Name,Q1: 123405786,Q2: 123456708\nAda,RD,L\n,,\nBo,\"left, right, right, down\",R\n";
    assert_eq!(
        graded("", form, &["Name", "question", "verdict"]),
        [
            "Ada|Q1: 123405786|optimal",
            "Ada|Q2: 123456708|unfinished",
            "Bo|Q1: 123405786|longer",
            "Bo|Q2: 123456708|optimal"
        ]
    );
}

#[test]
fn the_board_is_found_in_the_words_of_a_question() {
    for title in [
        "123405786",
        "1. Solve 1 2 3/4 0 5/7 8 6",
        "Question 3: 1 2 3 / 4 _ 5 / 7 8 6 (2 points)",
        "Question 3 - 123405786",
        "What is the shortest solution of 123405786?",
        "\"Solve [[1, 2, 3], [4, 0, 5], [7, 8, 6]] in the fewest moves.\"",
        "\"Solve this:\n1 2 3\n4 0 5\n7 8 6\"",
        "Which moves take 123405786 to the goal?",
    ] {
        let found = graded(
            "",
            &format!("Name,{title}\nAda,RD\n"),
            &["board", "verdict"],
        );
        assert_eq!(found, ["1 2 3/4 0 5/7 8 6|optimal"], "{title}");
    }
}

#[test]
fn the_scores_that_a_quiz_adds_are_no_questions() {
    let form =
        "Name,Solve 123405786,Solve 123405786 [Score],Points - Solve 123405786\nAda,RD,1 / 1,1\n";
    assert_eq!(graded("", form, &["verdict"]), ["optimal"]);
}

#[test]
fn a_board_may_stand_in_the_column_before_its_answer() {
    for (header, questions) in [
        (
            "Name;Board 1;Answer 1;Board 2;Answer 2",
            ["Board 1", "Board 2"],
        ),
        ("Name;Board;Answer;Board;Answer", ["Board 1", "Board 2"]),
        ("Name;Q1 puzzle;Q1;Q2 puzzle;Q2", ["Q1 puzzle", "Q2 puzzle"]),
    ] {
        let form = format!("{header}\nAda;123405786;RD;123456708;D\n");
        let [first, second] = questions;
        assert_eq!(
            graded("", &form, &["question", "verdict"]),
            [format!("{first}|optimal"), format!("{second}|illegal")]
        );
    }
}

#[test]
fn an_answer_is_never_matched_with_another_questions_board() {
    for header in [
        "Answer,Board,Answer,Board,Name",
        "Q1,Board 1,Q2,Board 2,Name",
    ] {
        let form = format!("{header}\nRD,123405786,R,123456708,Ada\n");
        let run = Sandbox::new().feed("grade --goal last", form);
        run.exits(2, &["could hold the board"]);
    }
}

#[test]
fn a_forms_own_goal_counts_and_one_that_is_unclear_is_refused() {
    for form in [
        "Name,Start: 102345678 Goal: 012345678\nAda,L\n",
        "Name,Goal,Solve 102345678\nAda,first,L\n",
        "Name,Board 1,Goal 1,Answer 1,Board 2,Goal 2,Answer 2\nAda,102345678,first,L,123456708,last,R\n",
    ] {
        assert!(
            graded("", form, &["verdict"])
                .iter()
                .all(|it| it == "optimal"),
            "{form}"
        );
    }
    let refusal = |form: &str, words| Sandbox::new().feed("grade", form).exits(2, &[words]);
    refusal("Name,Take 123405786 to the usual goal\nAda,RD\n", "--goal");
    refusal(
        "Name,Moves to the goal 123456780\nAda,RD\n",
        "may be a goal",
    );
    refusal(
        "Name,Mine,Moves to 123456780\nAda,123405786,RD\n",
        "\"Mine\" holds a board",
    );
}

#[test]
fn an_answer_key_in_a_form_is_never_graded() {
    let columns =
        "Name,Board 1,Key 1,Answer 1,Board 2,Key 2,Answer 2\nAda,123405786,RD,L,123456708,R,L\n";
    for form in [
        columns,
        "Name,Solve 123405786,Solution of 123405786\nAda,L,RD\n",
        "Name,Solution of 123405786,Response\nAda,RD,L\n",
        "Name,Key for 123405786,Q1\nAda,RD,L\n",
    ] {
        let run = Sandbox::new().feed("grade --goal last", form);
        assert_eq!(run.stdout, "");
        run.exits(2, &["--moves-field"]);
    }
    assert_eq!(
        graded("--moves-field Answer", columns, &["moves"]),
        ["L", "L"]
    );
    let keyed = Sandbox::new().feed(
        "grade --board 312475680",
        "name,solution,response\nAda,LULU,L\n",
    );
    keyed.exits(2, &["could hold the answer"]);
}

#[test]
fn a_title_or_a_row_that_has_a_board_is_no_header_of_a_form() {
    let titled = "Week 3,goal: 1 2 3/4 5 6/7 8 0\nstudent,board,moves\nAda,123456708,R\n";
    assert_eq!(graded("", titled, &["student", "verdict"]), ["Ada|optimal"]);
    let headless = Sandbox::new().feed("grade", "Ada,312475680,LULU\nBo,312475680,LULU\n");
    headless.exits(2, &["no header found"]);
}

#[test]
fn the_summary_names_the_goal_that_the_class_has_solved_for() {
    let form = "Name,Q1: 123405786,Q2: 123456708\nAda,RD,R\nBo,RD,L\n";
    let run = Sandbox::new().feed("grade --by Name", form);
    run.exits(1, &["; 3 would reach the goal with --goal last"]);
}

#[test]
fn one_board_serves_a_column_of_answers_but_overrules_no_other() {
    let verdicts = graded(
        "--board 123405786",
        "answer\nRD\nL\n",
        &["verdict", "question"],
    );
    assert_eq!(verdicts, ["optimal|none", "unfinished|none"]);
    let refusal = |file: &str, words| {
        Sandbox::new()
            .feed("grade --board 312475680", file)
            .exits(2, &[words])
    };
    refusal("board,moves\n102345678,L\n", "boards of its own");
    refusal(
        "{\"board\": \"102345678\", \"moves\": \"L\"}\n",
        "--board is for a table",
    );
}

#[test]
fn a_summary_counts_the_verdicts_and_averages_the_scores() {
    let rows = "who,board,moves\n=Zoë,312475680,LULU\nBo,102345678,?\n=Zoë,312475680,LRLRLULU\nBo,021345678,-1\n";
    let by = |arguments: &str| Sandbox::new().feed(&format!("grade --by {arguments}"), rows);
    assert_eq!(
        by("who --format csv --bom").stdout,
        "\u{FEFF}who,answers,optimal,longer,unfinished,illegal,unreadable,undecided,score\n\
         '=Zoë,2,1,1,0,0,0,0,0.75\nBo,2,1,0,0,0,1,0,0.5\n"
    );
    // The unreadable answer counts at the distance of its board.
    let records = json_lines(&by("distance --format json").stdout);
    let scores = records
        .iter()
        .map(|record| json!([record["distance"], record["score"]]));
    assert_eq!(
        json!(Vec::from_iter(scores)),
        json!([[-1, 1.0], [1, 0.0], [4, 0.75]])
    );
    by("student").exits(2, &["no row has a field \"student\""]);
    by("who --bom").exits(2, &["--bom needs --format csv"]);
}

#[test]
fn a_workbook_is_read_as_its_csv_would_be() {
    let sandbox = with_workbooks();
    for file in ["marks.ods", "marks.xlsx --sheet Answers --encoding gbk"] {
        let records = json_lines(&sandbox.run(&format!("grade {file} --format json")).stdout);
        let rows = records
            .iter()
            .map(|it| json!([it["student"], it["verdict"], it["line"]]));
        let due = json!([
            ["Zoë", "optimal", 4],
            ["Ben", "unreadable", 5],
            ["Chidi", "optimal", 6]
        ]);
        assert_eq!(json!(Vec::from_iter(rows)), due);
        assert!(
            records[1]["detail"]
                .as_str()
                .unwrap()
                .contains("leading zero")
        );
    }
    let distances = sandbox.run("distance marks.xlsx --sheet Boards --format plain");
    assert_eq!(distances.ok(), "4\n1\n");
}

#[test]
fn a_workbook_that_is_unclear_damaged_or_too_large_is_refused() {
    let sandbox = with_workbooks();
    let write = |name: &str, content: &[u8]| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file("content.xml", quickly).unwrap();
        archive.write_all(content).unwrap();
        sandbox.write(name, archive.finish().unwrap().into_inner());
    };
    write("large.ods", &vec![b' '; (32 << 20) + 1]);
    write(
        "repeated.ods",
        br#"<table:table-row table:number-rows-repeated="9000">
            <table:table-cell table:number-columns-repeated="9000" office:value-type="float"/>"#,
    );
    sandbox.write("text.xlsx", "board,moves\n");
    for (arguments, words) in [
        ("marks.xlsx", "several sheets"),
        ("marks.xlsx --sheet Key", "no sheet is named \"Key\""),
        ("text.xlsx", "not a workbook"),
        ("large.ods", "32 MiB"),
        ("repeated.ods", "4 million cells"),
        ("sparse.xlsx", "4 million cells"),
    ] {
        sandbox
            .run(&format!("grade {arguments}"))
            .exits(2, &[words]);
    }
}
