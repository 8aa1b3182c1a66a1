//! Partial goals at the command line.

mod harness;

use harness::{Sandbox, json_lines};

const TOP: &str = "'1 2 3/? ? ?/? ? ?'";
/// The blank must go down to bring 3 home, and need do no more.
const BOARD: &str = "120453876";

#[test]
fn each_command_that_answers_takes_a_partial_goal() {
    let sandbox = Sandbox::new();
    for metric in ["single", "multi"] {
        let run = |command: &str| {
            sandbox.run(&format!(
                "{command} {BOARD} --goal {TOP} --metric {metric} --format plain"
            ))
        };
        assert_eq!(run("distance").ok(), "1\n");
        assert_eq!(run("solve").ok(), "D\n");
        let all = if metric == "single" { "D\n" } else { "D\nD2\n" };
        assert_eq!(run("solve --all").ok(), all);
        assert_eq!(
            run("solve --steps --svg steps.svg").ok(),
            "1 2 0/4 5 3/8 7 6\n1 2 3/4 5 0/8 7 6\n"
        );
        assert!(run("hint").ok().starts_with("1\tD 3 1,2 0,2"));
        assert_eq!(run("check").ok(), "solvable\n");
        assert_eq!(run("grade --answer D").ok(), "optimal\n");
        assert_eq!(run("grade --answer DL").exits(1, &[]), "longer\n");
        assert_eq!(run("grade --answer L").exits(1, &[]), "unfinished\n");
    }
    assert!(sandbox.path("steps.svg").is_file());
}

#[test]
fn records_name_the_partial_goal_and_are_read_back() {
    let sandbox = Sandbox::new();
    for (goal, printed) in [(TOP, "1 2 3/? ? ?/? ? ?"), ("rows", "rows")] {
        let solve = |format| {
            sandbox
                .run(&format!("solve 867254301 -g {goal} --format {format}"))
                .ok()
        };
        assert_eq!(json_lines(&solve("json"))[0]["goal"], printed);
        for format in ["json", "csv"] {
            let graded = sandbox.feed("grade --format plain", solve(format));
            assert_eq!(graded.ok(), "optimal\n");
        }
    }
}

#[test]
fn the_environment_may_name_a_partial_goal() {
    let output = (Sandbox::new().command("distance 213456780"))
        .env("TILEBASE_GOAL", "rows")
        .output();
    assert_eq!(output.unwrap().stdout, b"0\n");
}

#[test]
fn parity_still_bars_a_goal_whose_tiles_all_differ() {
    let sandbox = Sandbox::new();
    let run = |command: &str| sandbox.run(&format!("{command} 213456780 -g 123/456/7??"));
    assert_eq!(run("distance").ok(), "-1\n");
    assert!(run("check").exits(1, &[]).contains("swap tiles 1 and 2"));
}

#[test]
fn commands_that_need_one_board_say_so() {
    let sandbox = Sandbox::new();
    for command in [
        "export",
        "apply R",
        "audit --heuristic manhattan",
        "search 120453876",
    ] {
        let run = sandbox.run(&format!("{command} --goal rows"));
        assert_eq!(run.exits(2, &["the goal rows is partial"]), "", "{command}");
    }
}

#[test]
fn a_search_at_its_limit_gives_a_lower_bound() {
    let sandbox = Sandbox::blank_first();
    let board = sandbox
        .run("scramble --shape 9x9 --seed 1 --format plain")
        .ok();
    let run = sandbox.feed("distance --goal rows --timeout 0.02 --format json", board);
    let record = &json_lines(&run.exits(1, &["a solution needs at least"]))[0];
    assert!(record["distance"].is_null() && record["lower_bound"].as_u64() > Some(100));
    assert!(record["upper_bound"].as_u64() > record["lower_bound"].as_u64());
}

#[test]
fn the_table_of_a_partial_goal_is_generated_listed_and_proved() {
    let sandbox = Sandbox::new();
    let missing = sandbox.run("verify --goal rows --shape 4x4 --no-generate");
    missing.exits(2, &["tilebase generate --shape 4x4 --goal \"rows\""]);
    sandbox
        .run("generate --goal rows --shape 5x5")
        .exits(2, &["searched for"]);

    sandbox.run("generate --goal rows").ok();
    let listed = &json_lines(&sandbox.run("list --format json").ok())[0];
    assert_eq!(
        (&listed["kind"], &listed["version"]),
        (&"alike".into(), &2.into())
    );
    assert_eq!(listed["entries"], 362_880 / (6 * 6 * 2));
    assert_eq!(
        sandbox.run("verify --goal rows --format plain").ok(),
        "ok\n"
    );
}
