//! The commands in the README and the manual print what they are shown to print.

#[test]
fn the_examples_run_as_shown() {
    let tables = tempfile::tempdir().unwrap();
    trycmd::TestCases::new()
        .env("TILEBASE_TABLES", tables.path().to_str().unwrap())
        .env("TILEBASE_GOAL", "")
        .case("README.md")
        .case("docs/*.md");
}
