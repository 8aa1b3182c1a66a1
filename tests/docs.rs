//! The commands in the README and the manual print what they are shown to print.

mod harness;

use std::fs;

#[test]
fn the_examples_run_as_shown() {
    let tables = tempfile::tempdir().unwrap();
    let cases = trycmd::TestCases::new();
    cases
        .env("TILEBASE_TABLES", tables.path().to_str().unwrap())
        .env("TILEBASE_GOAL", "")
        .case("README.md");
    let files = fs::read_dir("docs").unwrap().map(|it| it.unwrap().path());
    for page in files.filter(|file| file.extension().is_some_and(|it| it == "md")) {
        let runs_python = |line: &str| line.starts_with("$ ") && line.contains("python3");
        let needs_python = fs::read_to_string(&page).unwrap().lines().any(runs_python);
        let examples = format!("the examples of {}", page.display());
        if !(needs_python && harness::skips_without("python3", &examples)) {
            cases.case(page);
        }
    }
    cases.run();
}
