//! Answers as they are handed in. `answers.txt` has the texts, and what each is to be read as.

use std::io::{self, Read};

use tilebase_notation::{Error, MoveStyle, ReadOptions, RecordReader, read_answer};

/// The boards from `1 2 3/4 0 5/7 8 6` to the goal `last`.
const BOARDS: [(&str, &str); 3] = [
    ("@0", "1 2 3/4 0 5/7 8 6"),
    ("@1", "1 2 3/4 5 0/7 8 6"),
    ("@2", "1 2 3/4 5 6/7 8 0"),
];

fn read(text: &str, style: MoveStyle, shape: &str) -> Result<String, Error> {
    let options = ReadOptions::default();
    read_answer(text, style, shape.parse().unwrap(), &options).map(|read| read.to_string())
}

/// A section starts with `=== SHAPE READING`, or with `=== SHAPE ! part of the error`. Its texts
/// are parted by `~` on a line of its own.
#[test]
fn each_text_is_read_as_its_writer_meant_it() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for section in include_str!("answers.txt").split("\n=== ").skip(1) {
        let (head, texts) = section.split_once('\n').unwrap();
        let (shape, expected) = head.split_once(' ').unwrap_or((head, ""));
        let expected =
            (BOARDS.iter()).fold(expected.to_owned(), |all, one| all.replace(one.0, one.1));
        for text in texts.split("\n~\n") {
            for text in [text.to_owned(), text.replace('\n', "\r\n")] {
                let found = read(&text, MoveStyle::Blank, shape);
                let is_right = match (&found, expected.strip_prefix('!')) {
                    (Err(error), Some(cause)) => error.cause().contains(cause.trim()),
                    (Ok(found), None) => *found == expected,
                    _ => false,
                };
                if !is_right {
                    faults.push(format!("{text:?}\n  is {found:?}, not {expected}"));
                    break;
                }
                if let Ok(found) = found {
                    assert_eq!(read(&found, MoveStyle::Blank, shape).as_ref(), Ok(&found));
                }
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 200);
}

#[test]
fn text_that_says_whose_its_directions_are_outranks_the_style() {
    let as_tile = |text| read(text, MoveStyle::Tile, "3x3").unwrap();
    assert_eq!(as_tile("Final answer: left, up"), "LU");
    assert_eq!(as_tile("move the blank right, then down"), "LU");
    assert_eq!(as_tile("moves      RD (where the blank goes)"), "LU");
    assert_eq!(as_tile("5 left, 6 up"), "5 left, 6 up");
}

#[test]
fn colours_of_a_terminal_are_dropped() {
    let text = "\x1b[1;32mSolved!\x1b[0m\nPath: \x1b[33mright down\x1b[0m";
    assert_eq!(read(text, MoveStyle::Blank, "3x3").unwrap(), "RD");
}

#[test]
fn the_boards_of_an_answer_are_listed_as_the_options_say() {
    let options = ReadOptions::default().column_major(true);
    let text = "147208356 -> 147258306";
    let read = read_answer(text, MoveStyle::Blank, "3x3".parse().unwrap(), &options);
    assert_eq!(
        read.unwrap().to_string(),
        format!("{} -> {}", BOARDS[0].1, BOARDS[1].1)
    );
}

/// Gives text in pieces, after each of which the reader must expect a pause.
struct Pipe<'a>(&'a [u8]);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(16 << 10).read(buffer)
    }
}

/// The answer of each row, or the cause of its error; and the warnings.
fn rows(text: &str, options: &ReadOptions) -> (Vec<String>, String) {
    let mut reader = RecordReader::new(Pipe(text.as_bytes()), "-", options);
    let moves = |record: Result<tilebase_notation::Submission, Error>| match record {
        Ok(record) => (record.moves()).map_or_else(
            |error| error.cause().into(),
            |moves| moves.unwrap().to_owned(),
        ),
        Err(error) => error.to_string(),
    };
    let rows = reader.by_ref().map(moves).collect();
    let warnings = reader.take_warnings();
    (rows, warnings.iter().map(Error::to_string).collect())
}

#[test]
fn the_one_field_that_holds_moves_is_the_answer() {
    for text in [
        "name,board,score,try\nLulu,123405786,5,RD\nDru,123405786,6,no idea\n",
        "input,output\n123405786,RD\n123405786,no idea\n",
        r#"{"id": "d", "board": "123405786", "a": "RD", "b": "2024-05-06"}
           {"board": "123405786", "a": "no idea", "b": "LL"}"#,
        r#"{"prompt": "End with Final answer: UL", "board": "123405786", "reply": {"text": "RD"}}
           {"board": "123405786", "reply": {"text": "no idea"}}"#,
    ] {
        let (rows, warnings) = rows(text, &ReadOptions::default());
        assert_eq!(rows, ["RD", "no idea"], "{text}");
        assert!(warnings.contains("the answers are taken from"), "{text}");
    }
}

#[test]
fn a_model_solution_is_never_taken_for_the_reply_beside_it() {
    for text in [
        "board,reference,response\n123405786,RD,no idea\n",
        r#"{"board": "123405786", "reference": "RD", "response": "no idea"}"#,
    ] {
        let doubt = "both \"reference\" and \"response\" could hold the answer; name the field to grade with ReadOptions::moves_field";
        assert!(
            rows(text, &ReadOptions::default()).0[0].ends_with(doubt),
            "{text}"
        );
        let named = |name| rows(text, &ReadOptions::default().moves_field(Some(name))).0;
        assert_eq!(named("response"), ["no idea"]);
        assert!(named("reply")[0].contains("no column or key is named \"reply\""));
    }
    let text = r#"{"board": "123405786", "moves": "R"} {"board": "123405786", "key": "RD"}"#;
    let lacking = "no column or key is named \"moves\"";
    assert_eq!(rows(text, &ReadOptions::default()).0, ["R", lacking]);
}

#[test]
fn a_long_answer_is_read_and_a_longer_one_costs_its_own_row() {
    let line = "Then, \\\"perhaps\\\", the blank could go {up}. ".repeat(20);
    let csv = |reply: &str| {
        let reply = reply.replace("\\\"", "\"\"").replace("\\n", "\n");
        format!("board,moves\n123405786,\"{reply}\"\n123405786,U\n")
    };
    let object = |reply: &str| format!("{{\"board\": \"123405786\",\n  \"moves\": \"{reply}\"}}");
    let lines = |reply: &str| format!("{}\n{}\n", object(reply).replace('\n', ""), object("U"));
    let list = |reply: &str| format!("{{\"rows\": [{},\n{}]}}", object(reply), object("U"));
    let forms: [&dyn Fn(&str) -> String; 3] = [&csv, &lines, &list];
    for (megabytes, expected) in [(2, "RD"), (65, "the answer is longer than 16 MiB")] {
        let reply =
            format!("{line}\\n").repeat((megabytes << 20) / line.len()) + "Final answer: RD";
        for form in forms {
            let rows = rows(&form(&reply), &ReadOptions::default()).0;
            assert_eq!(rows[1..], ["U"]);
            let first = read(&rows[0], MoveStyle::Blank, "3x3").unwrap_or_else(|_| rows[0].clone());
            assert!(first.ends_with(expected), "{first:.100}");
        }
    }
    let most = "R".repeat(16 << 20);
    assert!(read(&most, MoveStyle::Blank, "3x3").is_ok());
    let error = read(&(most + "R"), MoveStyle::Blank, "3x3").unwrap_err();
    assert_eq!(error.cause(), "the answer is longer than 16 MiB");
}
