//! Labels at the command line. `crates/solver/tests/labels.rs` checks the distances.

mod harness;

use harness::{Sandbox, json_lines};

/// The blank goes right twice, past two tiles `sea`.
const PICTURE: &str = "'sky sky sun/_ sea sea' --goal 'sky sky sun/sea sea _'";

#[test]
fn the_known_puzzles_have_their_distances() {
    let distance = |question: &str| Sandbox::new().run(&format!("distance {question}")).ok();
    // The classic word puzzle is solvable because its two letters R change places.
    assert_eq!(
        distance("RATE/YOUR/MIND/PLA_ --goal RATE/YOUR/MIND/PAL_"),
        "26\n"
    );
    assert_eq!(
        distance("'1 1 1/2 2 2/3 3 0' --goal '3 3 2/2 2 1/1 1 0'"),
        "24\n"
    );
    assert_eq!(
        distance("'0 1 2/3 4 5/6 _ 7' --goal '0 1 2/? ? ?/? ? ?'"),
        "0\n"
    );
}

#[test]
fn every_output_is_in_the_labels() {
    for (arguments, expected) in [
        (
            format!("solve {PICTURE} --moves number"),
            "sea left, sea left (the tiles",
        ),
        (format!("solve {PICTURE} --steps"), "[sea]"),
        (
            format!("solve {PICTURE} --near --format csv"),
            "sky sky sun/_ sea sea,sky sky sun/sea sea _,2",
        ),
        (format!("hint {PICTURE}"), "slide tile sea left"),
        (format!("hint {PICTURE} --format json"), r#""tile":"sea""#),
        (format!("apply R {PICTURE}"), "sky sky sun/sea _ sea"),
        (
            "hint '0 1/_ 2' --goal '_ 1/0 2' --format json".into(),
            r#""tile":0"#,
        ),
        ("solve '0 1/_ 2' --goal last".into(), "0 1/2 _ (last)"),
        (
            "solve ABC/_DE --goal last --moves number".into(),
            "D E (the tiles",
        ),
        (
            "solve TAC/_WO --goal CAT/OW_ --stages rows".into(),
            "tiles C A T O W",
        ),
        (
            "search CAT/_OW --goal CAT/OW_ --trace".into(),
            "C A T/O _ W",
        ),
        ("solve CAT/OW_ --goal ACT/OW_".into(), "swap tiles A and C"),
        (
            "solve _ab/abb --goal a_b/abb --moves number".into(),
            "a left (the tiles",
        ),
    ] {
        let printed = Sandbox::new().run(&arguments).stdout;
        assert!(printed.contains(expected), "{arguments}: {printed}");
    }
}

#[test]
fn files_hold_boards_in_labels() {
    for (goal, text) in [
        ("--goal aac/bb_", "aac/_bb\n# a remark\naac/b_b\n"),
        ("--goal aac/bb_", "a a c\n_ b b\n\nNext:\naac\nb_b\n"),
        ("--goal aac/bb_", "id,board\n1,aac/_bb\n2,aac/b_b\n"),
        ("--goal 112/330", "[[1,1,2],[0,3,3]]\n[1,1,2,3,0,3]\n"),
        ("", "Goal: aac/bb_\nStart: aac/_bb\nStart: aac/b_b\n"),
        (
            "",
            "Start: aac/_bb\nGoal: aac/bb_\nStart: xy/_z\nGoal: xy/z_\n",
        ),
        ("", "Start: aac/_bb Goal: aac/bb_\nxy/_z -> xy/z_\n"),
        ("", "board,goal\naac/_bb,aac/bb_\n11/02,11/20\n"),
        (
            "",
            r#"{"board": [["é", "a", "a"], ["_", "b", "b"]], "goal": ["\u00e9", "a", "a", "b", "b", null]}
                {"board": "xy/_z", "goal": "x y/z ?"}"#,
        ),
    ] {
        let printed = Sandbox::new().feed(&format!("distance {goal}"), text).ok();
        assert_eq!(printed, "2\n1\n", "{text}");
    }
}

#[test]
fn what_is_printed_is_read_back() {
    let sandbox = Sandbox::new();
    for goal in [
        "'sky sky sun/sea sea _'",
        "111/222/330",
        "'0 1 2/3 4 _'",
        "'1 2 3/???/???'",
    ] {
        for format in ["text", "csv", "json"] {
            let scramble = format!("scramble --goal {goal} -d 5 -n 3 --seed 1 --format {format}");
            let solved = sandbox.feed(
                "solve --moves number --format json",
                sandbox.run(&scramble).ok(),
            );
            let graded = sandbox.feed("grade - --moves number --format json", solved.ok());
            let grades = json_lines(&graded.ok());
            assert_eq!(grades.len(), 3);
            assert!(
                grades
                    .iter()
                    .all(|it| it["verdict"] == "optimal" && it["distance"] == 5),
                "{grades:?}"
            );
        }
    }
}

#[test]
fn a_board_that_may_be_another_puzzle_is_refused() {
    for (arguments, cause) in [
        (
            "112/330 --goal last",
            "tile 1 appears twice and 4 is missing",
        ),
        (
            "aac/bc_ --goal aac/bb_",
            "tile c appears twice on the board, but once in the goal",
        ),
        (
            "aac/bd_ --goal 'a??/???'",
            "tile a appears twice on the board, but once in the goal",
        ),
        (
            "aac/bd_ --goal 'c??/???'",
            "tile a appears twice on the board, but nowhere in the goal",
        ),
        (
            "123/450 --goal CAT/OW_",
            "tile 1 appears once on the board, but nowhere in the goal",
        ),
        ("'1 # 2/3 0 4' --goal last", "walls are not supported"),
        (
            "'a # b/c _ d' --goal 'a # b/c d _'",
            "walls are not supported",
        ),
        ("'1 X 2/3 0 4' --goal '1 X 2/3 4 0'", "may be a wall"),
        (
            "'1 0 2/3 0 4' --goal last",
            "several blanks are not supported",
        ),
        ("a_b/c_d --goal a_b/cd_", "several blanks are not supported"),
        (
            "'Start: aac/_bb\nGoal: aac/bb_\nStart: aac/b_b'",
            "put a goal with the same labels",
        ),
        ("'a\u{1b} b/c _' --goal 'a\u{1b} b/_ c'", "is not a label"),
    ] {
        Sandbox::new()
            .run(&format!("distance {arguments}"))
            .exits(2, &[cause]);
    }
    Sandbox::new()
        .run("export --goal CAT/OW_")
        .exits(2, &["has labels, which this operation does not support"]);
}

#[test]
fn labels_stay_text_in_csv_and_in_pictures() {
    let (sandbox, question) = (
        Sandbox::new(),
        "'=a <b>/_ &' --goal '=a <b>/& _' --moves number",
    );
    let printed = sandbox
        .run(&format!("solve {question} --format csv --svg steps.svg"))
        .ok();
    assert!(
        printed.ends_with("'=a <b>/_ &,'=a <b>/& _,1,&\n"),
        "{printed}"
    );
    sandbox
        .run(&format!("search {question} --tree tree.svg"))
        .ok();
    sandbox
        .run(&format!("search {question} --tree tree.dot"))
        .ok();
    for name in ["steps.svg", "tree.svg", "tree.dot"] {
        let picture = std::fs::read_to_string(sandbox.path(name)).unwrap();
        assert!(
            picture.contains(">&lt;b&gt;<") && !picture.contains("a <b>"),
            "{name}"
        );
        let has_entity = |rest: &str| ["amp;", "lt;", "gt;"].iter().any(|it| rest.starts_with(it));
        assert!(picture.split('&').skip(1).all(has_entity), "{name}");
    }
}
