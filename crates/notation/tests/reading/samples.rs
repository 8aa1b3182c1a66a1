//! The sample inputs that the end-to-end tests use too.

use serde_json::Value;
use tilebase_notation::{BoardReader, ReadOptions};

use crate::{A, B};

/// What each sample says, read off its text.
fn meaning(name: &str) -> &'static [&'static str] {
    match name {
        "leading zero" => &["0 1 2/3 4 5/6 7 8"],
        "grid under a size line"
        | "underscore"
        | "minus one"
        | "nine for the blank"
        | "hyphens between tiles"
        | "hyphen for the blank"
        | "pasted assignment"
        | "None for the blank" => &["1 2 3/4 0 5/7 8 6"],
        "comments, size line, snail goal" => &["2 8 3/1 0 4/7 6 5"],
        "x for the blank, wide gaps" => &["2 3 4/1 5 0/7 6 8"],
        "a board a line, one unsolvable" => &[A, "0 2 1/3 4 5/6 7 8", B],
        "grids parted by empty lines"
        | "a case count, then grids back to back"
        | "numbered lines"
        | "JSON list of flat boards"
        | "JSON Lines"
        | "CSV with a board column"
        | "numbered lines, one of them numbered 9" => &[A, B],
        "2x3" => &["4 1 2/5 0 3"],
        "flat 3x2" => &["1 2/3 0/5 4"],
        "2x2 under a size line" => &["0 1/3 2"],
        "a grid whose first two rows are a 2x3 board" => &["1 2 3/4 5 6/0 7 8"],
        _ => &[A],
    }
}

/// What the command line makes of these flags.
pub fn options(args: &[&str]) -> ReadOptions {
    let value = |flag| args.iter().skip_while(|&&arg| arg != flag).nth(1).copied();
    ReadOptions::default()
        .shape(value("--shape").map(|shape| shape.parse().unwrap()))
        .header(value("--header").map(|header| header == "yes"))
        .column_major(args.contains(&"--column-major"))
        .positions(args.contains(&"--positions"))
        .pairs(args.contains(&"--pairs"))
        .strict_rows(args.contains(&"--keep-going"))
        .board_field(value("--board-field"))
        .goal_field(value("--goal-field"))
}

pub fn strings(list: &Value) -> Vec<&str> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(Value::as_str).collect()
}

#[test]
fn every_sample_reads_as_it_means() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/inputs.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(cases.len() >= 50);
    for case in cases {
        let (name, text) = (
            case["name"].as_str().unwrap(),
            case["text"].as_str().unwrap(),
        );
        let options = options(&strings(&case["args"]));
        let bytes: Vec<u8> = match case["encoding"].as_str() {
            Some(_) => format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            None => text.into(),
        };
        let reader = BoardReader::new(&bytes[..], "in", &options);
        let boards: Result<Vec<String>, _> =
            reader.map(|board| board.map(|b| b.to_string())).collect();
        match (boards, strings(&case["error"])) {
            (Ok(boards), words) if words.is_empty() => assert_eq!(boards, meaning(name), "{name}"),
            (Err(error), words) if !words.is_empty() => {
                let message = error.to_string();
                assert!(
                    words.iter().all(|word| crate::says(&message, word)),
                    "{name}: {message}"
                );
            }
            (outcome, _) => panic!("{name}: {outcome:?}"),
        }
    }
}
