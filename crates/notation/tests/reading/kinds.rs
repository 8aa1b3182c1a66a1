//! The cases of `kinds.json`, each with the meaning that was read off its text.
//!
//! `reads` lists the boards as `board -> goal`. After `!` come some words of an error, and after `?`
//! some of a warning.

use serde_json::Value;
use tilebase_notation::ReadOptions;

use crate::samples::{options, strings};
use crate::{questions, says, unplaced};

fn matches(found: &str, expected: &str) -> bool {
    match expected.find(['!', '?']) {
        Some(at) => found.starts_with(&expected[..=at]) && says(found, &expected[at + 1..]),
        None => found == expected,
    }
}

#[track_caller]
fn check(text: &str, options: &ReadOptions, expected: &[&str], kind: &str) {
    let all = questions(text.as_bytes(), options);
    let found: Vec<&str> = all.iter().map(|found| unplaced(found)).collect();
    let is_right = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(found, expected)| matches(found, expected));
    assert!(
        is_right,
        "{kind}:\n{text}\n gave {found:?}\n not {expected:?}"
    );
}

#[test]
fn every_case_reads_as_it_means_with_any_line_ends() {
    let kinds: serde_json::Map<String, Value> =
        serde_json::from_str(include_str!("kinds.json")).unwrap();
    for (kind, cases) in &kinds {
        for case in cases.as_array().unwrap() {
            let text = case["text"].as_str().unwrap();
            // Doubts about the default goal have tests of their own.
            let options = options(&strings(&case["args"])).fallback_goal(true);
            let crlf = text.replace("\r\n", "\n").replace('\n', "\r\n");
            for text in [text, &format!("{text}\n"), &crlf] {
                check(text, &options, &strings(&case["reads"]), kind);
            }
        }
    }
}

#[test]
fn tiles_from_0_keep_their_numbers() {
    let expected = ["_ 0/1 2", "0 _/1 2", "0 1/2 _"];
    check(
        "* 0/1 2\n0 */1 2\n0 1/2 *\n",
        &ReadOptions::default(),
        &expected,
        "tiles from 0",
    );
}
