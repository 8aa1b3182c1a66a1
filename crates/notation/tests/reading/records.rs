//! Tables of answers.

use tilebase_notation::{Error, ReadOptions, RecordReader, Submission};

use crate::{A, B, Trickle};

fn records(bytes: &[u8]) -> Vec<Result<Submission, Error>> {
    RecordReader::new(Trickle(bytes), "in", &ReadOptions::default()).collect()
}

/// Each record as `line|board|moves|goal|other fields in JSON`, with `?` for what is bad.
fn summary(text: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |record: Submission| {
        let board = record.board().map_or("?".into(), ToString::to_string);
        let goal = record.goal().map(|goal| goal.map(ToString::to_string));
        let goal = goal.map_or("?".into(), Option::unwrap_or_default);
        let others = record
            .others()
            .names()
            .zip(record.others().jsons())
            .map(|(name, json)| format!("{name}={json}"));
        let others = others.collect::<Vec<_>>().join(" ");
        format!(
            "{}|{board}|{}|{goal}|{others}",
            record.line(),
            record.moves().map_or("?", |moves| moves.unwrap_or("null"))
        )
    };
    let records = records(text.as_ref()).into_iter();
    records
        .map(|record| record.map_or_else(|error| error.to_string(), summary))
        .collect()
}

#[test]
fn a_spreadsheet_export_keeps_its_other_columns() {
    let text = b"Week 3;;;\r\n\r\nName;Moves;Board;Goal\r\nZo\xC3\xAB;LULU;312475680;\r\n;;;\r\n\
                 \"B \"\"o\"\"\nb\";;724506831;Last\r\n";
    let second = format!(r#"6|{B}||last|Name="B \"o\"\nb""#);
    assert_eq!(summary(text), [format!("4|{A}|LULU||Name=\"Zoë\""), second]);
}

#[test]
fn json_values_keep_their_order_type_and_digits() {
    let object = "{\"z\": 12345678901234567890123, \"board\": [3,1,2,4,7,5,6,8,0],\n\
                  \"moves\": [\"Up\"], \"a\": {\"y\": null,\n\"x\": \"a b\"}}";
    let expected = format!(r#"1|{A}|["Up"]||z=12345678901234567890123 a={{"y":null,"x":"a b"}}"#);
    for text in [
        object.to_owned(),
        format!("[{object}]"),
        format!("{{\"data\": [{object}]}}"),
    ] {
        assert_eq!(summary(text), [&*expected]);
    }
    let fenced = "```json\n{\"board\": 312475680, \"moves\": null}\n```";
    assert_eq!(summary(fenced), [format!("2|{A}|null||")]);
}

#[test]
fn a_bad_row_never_stops_the_rest() {
    let found = summary(
        "id,board,moves\n1,312455680,U\n2,312475680,L,U\n3,312475680,\"L\n4,724506831,\"U,L\"\n",
    );
    assert_eq!(
        found[..2],
        ["2|?|U||id=\"1\"".into(), format!("3|{A}|?||id=\"2\"")]
    );
    assert!(found[2].starts_with("in:4: a bracket or a quote is never closed"));
    assert_eq!(found[3..], [format!("5|{B}|U,L||id=\"4\"")]);

    let found = summary(
        "{\"board\": 1 2}\n{\"id\": 2}\n{\"board\": 312475680, \"moves\": \"\", \"goal\": 5}",
    );
    assert!(found[0].starts_with("in:1: the object is not valid JSON"));
    assert_eq!(found[1..], ["2|?|?||id=2".into(), format!("3|{A}||?|")]);
}

#[test]
fn a_flat_board_or_goal_takes_the_shape_of_the_other() {
    let found = summary("board,goal,moves\n123054,12/34/50,U\n123/054,123450,U");
    assert_eq!(
        found,
        [
            "2|1 2/3 0/5 4|U|1 2/3 4/5 0|",
            "3|1 2 3/0 5 4|U|1 2 3/4 5 0|"
        ]
    );
}

#[test]
fn a_table_without_the_columns_is_refused() {
    for (text, cause) in [
        ("", "no header found"),
        ("312475680,LULU\n", "no header found"),
        ("id,board\n1,312475680\n", "no field is named \"moves\""),
        (
            "board,answer,solution\n312475680,U,U\n",
            "both \"answer\" and \"solution\"",
        ),
        ("board,moves\n", "no answer found"),
    ] {
        let [Err(error)] = &records(text.as_bytes())[..] else {
            panic!("{text} is not refused once");
        };
        assert!(error.is_fatal() && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_header_goes_on_after_braces() {
    let found = summary("board,{n: 1} note,moves\n312475680,x,LULU\n");
    assert_eq!(found, [format!("2|{A}|LULU||{{n: 1}} note=\"x\"")]);
}
