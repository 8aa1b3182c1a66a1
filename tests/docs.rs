//! The commands in the README and the manual print what they are shown to print.
//!
//! A page shows what a terminal shows. `for_trycmd` adds what the runner needs:
//!
//! - The words after `console` are the exit statuses of the block's commands, where one is not 0.
//! - `~/.cache/tilebase` stands for the folder of tables, and a time for any time.
//! - `...` on a line of its own stands for any lines.
//!
//! A page's commands start with the files in `PAGE.in`, and must write those in `PAGE.out`.

mod harness;

use std::fs;
use std::path::Path;

/// The line with `[..]`, which matches anything, for the folder of tables and for a time.
fn with_wildcards(line: &str) -> String {
    let line = line.replace("~/.cache/tilebase", "[..]");
    let around_time = |unit: &str| {
        let (before, after) = line.split_once(unit)?;
        let start = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_time = start.ends_with("  ") && (after.is_empty() || after.starts_with("  "));
        is_time.then(|| format!("{} [..]{after}", start.trim_end()))
    };
    [" ms", " s", " µs"]
        .into_iter()
        .find_map(around_time)
        .unwrap_or(line)
}

fn for_trycmd(page: &str) -> String {
    let (mut text, mut lines) = (String::new(), page.lines());
    while let Some(fence) = lines.next() {
        let Some(statuses) = fence.strip_prefix("```console") else {
            continue;
        };
        let (mut statuses, mut last) = (statuses.split_whitespace(), "");
        text += "```console\n";
        for line in lines.by_ref().take_while(|&line| line != "```") {
            text += &match line.starts_with("$ ") {
                true => format!("{line}\n? {}\n", statuses.next().unwrap_or("0")),
                false => with_wildcards(line) + "\n",
            };
            last = line;
        }
        text += if last == "..." { "```\n" } else { "\n```\n" };
    }
    text
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// Runs the commands of one page, with a folder of tables of its own.
fn run_page(page: &Path) {
    let text = for_trycmd(&fs::read_to_string(page).unwrap());
    let runs_python = |line: &str| line.starts_with("$ ") && line.contains("python3");
    let examples = format!("the examples of {}", page.display());
    if text.lines().any(runs_python) && harness::skips_without("python3", &examples) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(page.file_name().unwrap());
    for files in ["in", "out"] {
        if page.with_extension(files).is_dir() {
            copy_folder(&page.with_extension(files), &copy.with_extension(files));
        }
    }
    fs::write(&copy, text).unwrap();
    trycmd::TestCases::new()
        .env(
            "TILEBASE_TABLES",
            folder.path().join("tables").to_str().unwrap(),
        )
        .env("TILEBASE_GOAL", "")
        .case(copy)
        .run();
}

#[test]
fn the_examples_run_as_shown() {
    let files = fs::read_dir("docs").unwrap().map(|it| it.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|it| it == "md"));
    std::thread::scope(|scope| {
        for page in pages.chain(["README.md".into()]) {
            scope.spawn(move || run_page(&page));
        }
    });
}
