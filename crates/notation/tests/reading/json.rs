//! The JSON lexer against serde_json.

use serde_json::{Value, json};
use tilebase_notation::{ReadOptions, RecordReader};

use crate::A;
use crate::dice::Dice;

fn string(dice: &mut Dice) -> String {
    let characters = [
        'a', '"', '\\', '/', '\n', '\t', '\0', '\u{1F}', '\u{8}', '\'', '#', '[', '}', 'é', '😀',
    ];
    (0..dice.below(6)).map(|_| dice.pick(&characters)).collect()
}

fn value(dice: &mut Dice, depth: usize) -> Value {
    match dice.below(if depth == 0 { 4 } else { 6 }) {
        0 => json!(dice.pick(&[None, Some(true), Some(false)])),
        1 => json!(dice.pick(&[0.0, -1.5, 1e300, 2.5e-9])),
        2 => json!(dice.below(1000)),
        3 => json!(string(dice)),
        4 => (0..dice.below(4)).map(|_| value(dice, depth - 1)).collect(),
        _ => Value::Object(
            (0..dice.below(4))
                .map(|_| (string(dice), value(dice, depth - 1)))
                .collect(),
        ),
    }
}

/// The same JSON with every letter and slash in its strings escaped, and the rest of Unicode too.
fn escaped(json: &str) -> String {
    let escape = |c: char| {
        c.encode_utf16(&mut [0; 2])
            .iter()
            .map(|unit| format!("\\u{unit:04X}"))
            .collect()
    };
    let json = json.replace('/', "\\/").replace("board", "\\u0062oard");
    json.chars()
        .map(|c| {
            if c.is_ascii() {
                c.to_string()
            } else {
                escape(c)
            }
        })
        .collect()
}

#[test]
fn other_fields_keep_their_values_whatever_the_escapes_and_the_order() {
    let mut dice = Dice::new(6);
    for _ in 0..2000 {
        // The keys are sorted, so these two fall on either side of the board.
        let (first, last) = (
            format!("a{}", string(&mut dice)),
            format!("z{}", string(&mut dice)),
        );
        let object = json!({&first: value(&mut dice, 3), "board": A, "moves": "U", &last: value(&mut dice, 3)});
        let text = if dice.below(2) == 0 {
            object.to_string()
        } else {
            format!("{object:#}")
        };
        let text = if dice.below(2) == 0 {
            escaped(&text)
        } else {
            text
        };
        let records: Vec<_> =
            RecordReader::new(text.as_bytes(), "", &ReadOptions::default()).collect();
        let [Ok(record)] = &records[..] else {
            panic!("{text}: {records:?}")
        };
        assert_eq!(record.board().unwrap().to_string(), A, "{text}");
        assert_eq!(record.others().names().count(), 2, "{text}");
        for (name, json) in record.others().names().zip(record.others().jsons()) {
            let expected = &object[name];
            assert_eq!(
                &serde_json::from_str::<Value>(&json).unwrap(),
                expected,
                "{text}"
            );
            assert!(
                expected.as_str().is_none_or(|expected| expected
                    == record
                        .others()
                        .texts()
                        .nth(record.others().names().position(|own| own == name).unwrap())
                        .unwrap()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_cell_becomes_the_string_that_serde_json_writes() {
    let cell = "a\u{1B}\"\\/\t\n\u{C}é";
    let text = format!("board,moves,note\n{A},U,\"{}\"", cell.replace('"', "\"\""));
    let record = RecordReader::new(text.as_bytes(), "", &ReadOptions::default())
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        record.others().jsons().next().unwrap(),
        json!(cell).to_string()
    );
}

#[test]
fn what_python_prints_becomes_json() {
    let text = "{'board': '312475680', 'moves': '', 'a': (np.int64(1), None, True,), 'b': 'it\\'s', 'c': 007, 'd': array([1., 2.])}";
    let record = RecordReader::new(text.as_bytes(), "", &ReadOptions::default())
        .next()
        .unwrap()
        .unwrap();
    let values: Vec<_> = record.others().jsons().collect();
    assert_eq!(
        values,
        [
            "[1,null,true]",
            "\"it's\"",
            "\"007\"",
            "\"array([1., 2.])\""
        ]
    );
}
