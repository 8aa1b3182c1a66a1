//! Goals with `?`, and the named partial goals.

use tilebase_notation::{ReadOptions, parse_board, parse_goal};

use crate::{A, B, questions, shaped, unplaced};

const TOP: &str = "1 2 3/? ? ?/? ? ?";

#[test]
fn a_goal_with_open_cells_is_read_in_the_forms_of_a_board() {
    let plain = ReadOptions::default;
    for (text, options, goal) in [
        (TOP, plain(), TOP),
        ("123??????", plain(), TOP),
        ("123 ??? ???", plain(), TOP),
        ("1 2 3/???/???", plain(), TOP),
        ("# the top row?\n1 2 3\n? ? ?\n? ? ?\n", plain(), TOP),
        ("Goal:\n1 2 3\n? ? ?\n? ? ?\n", plain(), TOP),
        ("1 ? ? 2 ? ? 3 ? ?", plain().column_major(true), TOP),
        ("[[1, 2], ['?', '?'], ['?', None]]", plain(), "1 2/? ?/? _"),
        ("1 2 3/??_", plain(), "1 2 3/? ? _"),
        ("1,?,?,?,?,-", shaped("2x3"), "1 ? ?/? ? _"),
        ("1234/????/????", plain(), "1 2 3 4/? ? ? ?/? ? ? ?"),
        ("11 10 ? ?/????/????", plain(), "11 10 ? ?/? ? ? ?/? ? ? ?"),
        ("1 2/3 ?", plain(), "1 2/3 ?"),
        ("Rows", plain(), "rows"),
        ("fringe", plain(), "fringe"),
    ] {
        let read = parse_goal(text, &options).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(read.to_string(), goal, "{text}");
    }
}

#[test]
fn a_bad_goal_with_open_cells_says_what_is_wrong() {
    let plain = ReadOptions::default;
    for (text, options, cause) in [
        ("1 _ _/? ? ?", plain(), "the blank appears more than once"),
        ("1 2 3/? ?", plain(), "row 2 has 2 tiles"),
        ("1 2 ? ? ? ?", plain(), "6 tiles fit 2x3 and 3x2"),
        ("123456789a??????", plain(), "is not a tile"),
        (TOP, plain().positions(true), "cannot be read as positions"),
    ] {
        let error = parse_goal(text, &options).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let error = parse_board(TOP, &plain()).unwrap_err().to_string();
    assert!(error.contains("only in a goal"), "{error}");
}

#[test]
fn the_input_may_state_a_partial_goal() {
    let grid = "1 2 3\n? ? ?\n? ? ?";
    let list = r#"[[1, 2, 3], ["?", "?", "?"], ["?", "?", "?"]]"#;
    let pairs = ReadOptions::default().pairs(true);
    let plain = ReadOptions::default();
    for (text, options, goal) in [
        (format!("board,goal\n{A},{TOP}\n{B},{TOP}\n"), &plain, TOP),
        (
            format!("board,target\n{A},rows\n{B},rows\n"),
            &plain,
            "rows",
        ),
        (
            format!(r#"{{"goal": {list}, "boards": ["{A}", "{B}"]}}"#),
            &plain,
            TOP,
        ),
        (format!("goal = {list}\n{A}\n{B}\n"), &plain, TOP),
        (format!("Goal: fringe\n{A}\n{B}\n"), &plain, "fringe"),
        (
            format!("Goal: {TOP} (the top row)\n{A}\n{B}\n"),
            &plain,
            TOP,
        ),
        (format!("# goal: {TOP}\n{A}\n{B}\n"), &plain, TOP),
        (
            format!("# Goal:\n# 1 2 3\n# ? ? ?\n# ? ? ?\n{A}\n{B}\n"),
            &plain,
            TOP,
        ),
        (format!("Goal:\n{TOP}\n{A}\n{B}\n"), &plain, TOP),
        (format!("Goal: {grid}\n{A}\n{B}\n"), &plain, TOP),
        (
            format!("Goal: ? ? ?\n? ? ?\n3 2 1\n{A}\n{B}\n"),
            &plain,
            "? ? ?/? ? ?/3 2 1",
        ),
        (
            format!("Start:\n{A}\nGoal:\n{grid}\nStart:\n{B}\nGoal:\n{grid}"),
            &plain,
            TOP,
        ),
        (
            format!("start: {A} goal: {TOP}\nstart: {B} goal: {TOP}\n"),
            &plain,
            TOP,
        ),
        (format!("{A}\n{TOP}\n{B}\n{grid}\n"), &pairs, TOP),
    ] {
        let found = questions(text.as_bytes(), options);
        let found = Vec::from_iter(found.iter().map(|found| unplaced(found)));
        assert_eq!(
            found,
            [A, B].map(|board| format!("{board} -> {goal}")),
            "{text}"
        );
    }
}

#[test]
fn open_cells_that_are_not_read_as_a_goal_are_an_error() {
    for text in [
        format!("{TOP}\n{A}\n"),
        "Start   Goal\n3 1 2   1 2 3\n4 7 5   ? ? ?\n6 8 0   ? ? ?\n".to_owned(),
        format!("Start: {A}\nGoal:\n1 2 3\n? ? ?\n? ? 3\n"),
    ] {
        let found = questions(text.as_bytes(), &ReadOptions::default());
        assert!(found[0].contains('!'), "{text}: {found:?}");
    }
}
