//! `solve`, `hint`, `check`, `scramble`, `export` and `completions`.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

#[test]
fn solve_names_moves_in_each_style() {
    let sandbox = Sandbox::new();
    let solve = |more: &str| {
        sandbox.run(&format!(
            "solve 123405786 --goal last --format plain {more}"
        ))
    };
    assert_eq!(solve("").ok(), "RD\n");
    assert_eq!(solve("--moves tile").ok(), "LU\n");
    assert_eq!(solve("--moves number").ok(), "5 6\n");
    assert_eq!(
        solve("--steps").ok(),
        "1 2 3/4 0 5/7 8 6\n1 2 3/4 5 0/7 8 6\n1 2 3/4 5 6/7 8 0\n"
    );
    solve("--moves number --metric multi").exits(2, &["single metric"]);
    assert_eq!(
        sandbox
            .run("solve 123456078 --goal last --metric multi --format plain")
            .ok(),
        "R2\n"
    );
}

#[test]
fn solve_lists_and_counts_optimal_solutions() {
    let sandbox = Sandbox::new();
    let solve = |more: &str| {
        sandbox
            .run(&format!("solve --goal last --format plain {more}"))
            .ok()
    };
    assert_eq!(
        solve("867254301 087632541 021345678 123456780 --count-solutions"),
        "40\n64\n0\n1\n"
    );
    let all = solve("867254301 --all");
    let all: Vec<_> = all.lines().collect();
    assert!(
        all.len() == 40
            && all.windows(2).all(|pair| pair[0] < pair[1])
            && all.iter().all(|moves| moves.len() == 31)
    );
    assert!(
        solve("867254301 --all --limit 3")
            .lines()
            .eq(all[..3].iter().copied())
    );
}

#[test]
fn solve_explains_an_unsolvable_board() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("solve 187432650").ok();
    assert!(
        ["unsolvable", "15 inversions", "--goal snail", "swap tiles"]
            .iter()
            .all(|word| text.contains(word)),
        "{text}"
    );
    assert_eq!(
        sandbox
            .run("solve 187432650 --goal last --format plain")
            .ok(),
        "unsolvable\n"
    );
}

#[test]
fn solve_draws_steps_without_colour_in_a_pipe_and_one_picture() {
    let sandbox = Sandbox::new();
    let text = sandbox
        .run("solve 123405786 --goal last --steps --svg steps.svg")
        .ok();
    assert!(
        text.contains("[5]") && text.contains("[6]") && !text.contains('\x1b'),
        "{text}"
    );
    assert!(
        std::fs::read_to_string(sandbox.path("steps.svg"))
            .unwrap()
            .contains("</svg>")
    );
    sandbox
        .run("solve 312475680 724506831 --svg steps.svg")
        .exits(2, &["one board"]);
    sandbox
        .run("solve 312475680 --svg missing/steps.svg")
        .exits(2, &["missing/steps.svg"]);
}

#[test]
fn hint_gives_each_best_move_by_tile_from_and_to() {
    let sandbox = Sandbox::new();
    let hint = |more: &str| {
        json_lines(
            &sandbox
                .run(&format!("hint --goal last --format json {more}"))
                .ok(),
        )
        .remove(0)
    };
    assert_eq!(
        hint("123405786")["best_moves"],
        json!([{"direction": "R", "tile": 5, "from": [1, 2], "to": [1, 1]}])
    );
    assert_eq!(
        hint("123456078 --metric multi")["best_moves"],
        json!([{"direction": "R2", "tile": 8, "from": [2, 2], "to": [2, 1]}])
    );
    assert_eq!(
        (
            &hint("021345678")["distance"],
            &hint("123456780")["best_moves"]
        ),
        (&json!(-1), &json!([]))
    );
}

#[test]
fn check_gives_its_verdict_as_the_exit_status() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run("check 187432650 --goal snail --format plain")
            .ok(),
        "solvable\n"
    );
    assert_eq!(
        sandbox
            .run("check 187432650 312475680 --format plain")
            .exits(1, &[]),
        "unsolvable\nsolvable\n"
    );
    let last = sandbox.run("check 187432650 --goal last --format plain");
    assert_eq!(last.exits(1, &[]), "unsolvable\n");
}

#[test]
fn every_format_of_scramble_is_read_back_at_its_distance() {
    let sandbox = Sandbox::blank_first();
    for format in ["text", "plain", "json", "csv"] {
        let boards = sandbox
            .run(&format!(
                "scramble --distance 17 --count 3 --goal snail --format {format}"
            ))
            .ok();
        assert_eq!(
            sandbox.feed("distance --goal snail", boards).ok(),
            "17\n17\n17\n"
        );
    }
    let boards = sandbox.run("scramble --shape 7x6 --count 2").ok();
    assert_eq!(
        sandbox.feed("check --format plain", boards).ok(),
        "solvable\nsolvable\n"
    );
    sandbox
        .run("scramble --distance 31 --count 3")
        .exits(2, &["only 2"]);
    sandbox
        .run("scramble --distance 9..3")
        .exits(2, &["smaller"]);
}

#[test]
fn export_streams_every_board_with_its_solutions() {
    let csv = Sandbox::new().run("export --goal last --format csv").ok();
    let mut lines = csv.lines();
    assert_eq!(
        lines.next(),
        Some("board,goal,distance,best_moves,solutions")
    );
    let counts: Vec<u64> = lines
        .map(|line| line.rsplit(',').next().unwrap().parse().unwrap())
        .collect();
    assert_eq!((counts.len(), counts.iter().sum()), (181_440, 500_881u64));
}

#[test]
fn export_keeps_to_the_distances_asked_for() {
    let sandbox = Sandbox::new();
    // Published: 221 boards are at distance 30, and 2 at 31.
    let deepest = sandbox.run("export --distance 30..40 --format plain").ok();
    assert_eq!(deepest.lines().count(), 221 + 2);
    (sandbox.run("export --distance 32")).exits(2, &["the greatest distance is 31"]);
}

#[test]
fn what_a_shape_cannot_do_names_the_shapes_that_can() {
    let sandbox = Sandbox::blank_first();
    for command in [
        "export --shape 4x4",
        "generate --shape 6x6",
        "scramble --shape 4x5 --metric multi --distance 3",
    ] {
        sandbox.run(command).exits(2, &["2x6", "3x4"]);
    }
}

#[test]
fn a_search_that_times_out_gives_a_bound_and_the_run_goes_on() {
    let sandbox = Sandbox::blank_first();
    let boards = sandbox
        .run("scramble --shape 7x7 --seed 1 --format plain")
        .ok()
        + "312475680\n";
    assert_eq!(
        sandbox
            .feed("distance --timeout 0.05", &boards)
            .exits(1, &["at least"]),
        "?\n4\n"
    );
    let records = json_lines(
        &sandbox
            .feed("solve --timeout 0.05 --format json", &boards)
            .exits(1, &[]),
    );
    assert!(
        records[0]["distance"].is_null()
            && records[0]["moves"].is_null()
            && records[0]["lower_bound"].is_u64()
    );
}

#[test]
fn every_command_has_examples_in_its_help_and_is_completed() {
    let sandbox = Sandbox::new();
    let (help, script) = (
        sandbox.run("--help").ok(),
        sandbox.run("completions bash").ok(),
    );
    let listed = help.lines().skip_while(|line| !line.ends_with(':'));
    let listed = listed.take_while(|line| !line.starts_with("  help"));
    let commands: Vec<_> = listed
        .filter(|line| line.starts_with("  ") && !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 10 && script.contains("--count-solutions"));
    for command in commands {
        assert!(
            sandbox
                .run(&format!("{command} --help"))
                .ok()
                .contains(&format!("tilebase {command} "))
                && script.contains(command)
        );
        assert!(
            sandbox
                .run(&format!("{command} -h"))
                .ok()
                .contains("Examples:"),
            "{command}"
        );
    }
}

#[test]
fn the_help_groups_the_commands_however_it_is_asked_for() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").ok();
    for group in [
        "Solve boards:\n  distance ",
        "Make boards:\n  scramble ",
        "Teach and study:\n  search ",
        "Manage tables:\n  generate ",
        "Other:\n  completions ",
    ] {
        assert!(help.contains(&format!("\n\n{group}")), "{group}\n{help}");
    }
    assert_eq!(sandbox.run("-h").ok(), help);
    assert_eq!(sandbox.run("help").ok(), help);
    sandbox.run("").exits(2, &[&help]);
}

#[test]
fn check_gives_the_same_verdict_in_both_metrics() {
    let sandbox = Sandbox::new();
    for metric in ["single", "multi"] {
        let run = sandbox.run(&format!(
            "check 312475680 021345678 --metric {metric} --format plain"
        ));
        assert_eq!(run.exits(1, &[]), "solvable\nunsolvable\n");
    }
}
