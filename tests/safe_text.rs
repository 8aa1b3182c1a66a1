//! Users' text stays text in a spreadsheet and on a terminal, and costs what it weighs.

mod harness;

use harness::{Sandbox, json_lines};
use serde_json::json;

fn has_controls(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && c != '\n' && c != '\t')
}

#[test]
fn no_cell_is_a_formula_under_any_separator() {
    for (answer, cell) in [
        ("x;=1+1;", "\"x;'=1+1;\""),
        ("x\n=2+2", "\"x\n'=2+2\""),
        ("x\t @a\r\n+b", "\"x\t' @a\r\n'+b\""),
        ("x;\"=1\"", "\"x;'\"\"=1\"\"\""),
        ("x;-1;y", "\"x;-1;y\""),
    ] {
        let text = json!({"board": "312475680", "moves": answer}).to_string();
        let table = Sandbox::new()
            .feed("grade --format csv", text)
            .exits(1, &[]);
        assert!(table.contains(&format!(",{cell},unreadable,")), "{table}");
    }
}

#[test]
fn control_characters_in_fields_reach_no_output() {
    let note = "a\u{0}b\u{1b}[2J\u{9b}\u{7f}";
    let text = json!({"board": "312475680", "moves": note, note: note}).to_string();
    for format in ["text", "csv", "json"] {
        let run = Sandbox::new().feed(&format!("grade --format {format}"), &text);
        assert!(
            !has_controls(&run.stdout) && !has_controls(&run.stderr),
            "{run:?}"
        );
        match format {
            "csv" => assert!(
                run.stdout.contains(r"a\u{0}b\u{1b}[2J\u{9b}\u{7f},"),
                "{run:?}"
            ),
            "json" => assert_eq!(json_lines(&run.stdout)[0][note], note),
            _ => {}
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_forges_no_row_and_sends_no_escape() {
    let (sandbox, name) = (Sandbox::new(), "a\nb\u{1b}[2J");
    sandbox.write(&format!("{name}.csv"), "board,moves\n312475680,LULU\n");
    sandbox.write(&format!("{name}.txt"), "312455680\n");
    let shown = r"a\nb\u{1b}[2J";
    for (command, lines) in [
        (format!("grade '{name}.csv'"), 2),
        (format!("distance '{name}.txt'"), 0),
        (format!("solve '{name}.txt' --keep-going"), 1),
        (
            format!("generate --shape 2x2 --tables '{name}' --format plain"),
            1,
        ),
        (format!("generate --shape 2x2 --tables '{name}'"), 1),
        (format!("list --tables '{name}' --format plain"), 1),
        (format!("list --tables '{name}'"), 2),
        (format!("verify --shape 2x2 --tables '{name}'"), 3),
    ] {
        let run = sandbox.run(&command);
        let all = format!("{}{}", run.stdout, run.stderr);
        assert!(
            all.contains(shown) && !has_controls(&all) && run.stdout.lines().count() == lines,
            "{run:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_dumb_terminal_gets_no_colour() {
    if harness::skips_without("script", "the test of colour") {
        return;
    }
    let has_colour = |terminal| {
        Sandbox::new()
            .on_terminal("solve 312475680 --steps", terminal)
            .contains('\u{1b}')
    };
    assert!(has_colour("xterm") && !has_colour("dumb"));
}

/// The limit on memory is far below what a field for each column of each row would take.
#[cfg(target_os = "linux")]
#[test]
fn short_rows_under_a_wide_header_are_graded_in_little_memory() {
    const COLUMNS: usize = 16_384;
    let sandbox = Sandbox::new();
    sandbox.write(
        "wide.csv",
        format!(
            "board,moves{}\n{}",
            ",".repeat(COLUMNS - 2),
            "312475680,LULU,x\n".repeat(2000)
        ),
    );
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 200000; exec \"$0\" grade wide.csv --format csv",
        env!("CARGO_BIN_EXE_tilebase"),
    ]);
    let run = harness::Run::from(
        shell
            .current_dir(sandbox.path(""))
            .env_remove("TILEBASE_GOAL")
            .output()
            .unwrap(),
    );
    let row = format!("x{}3 1 2/4 7 5/6 8 0,", ",".repeat(COLUMNS - 2));
    assert_eq!(
        run.ok()
            .lines()
            .filter(|line| line.starts_with(&row))
            .count(),
        2000
    );
}
