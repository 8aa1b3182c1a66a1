//! Goals that the input states: in generated files, on a live pipe, and far from their boards.

use std::io::{self, Read};

use serde_json::{Value, json};
use tilebase::{Board, Goal, Shape};
use tilebase_notation::{
    BoardReader, ReadOptions, RecordReader, parse_board, parse_goal, parse_questions, read_goal,
};

use crate::dice::{DIGITS, Dice, FLAT, Form, GRIDS, MARKED, print};
use crate::streams::Waiting;
use crate::{A, B, questions, unplaced};

const TITLES: [&str; 6] = [
    "",
    "",
    "Week 3\n",
    "Homework 2: sliding puzzles\n\n",
    "# made by hand\n",
    "Exported 2024-03-05 12:00\n",
];
const CAPTIONS: [&str; 7] = [
    "",
    "",
    "\n",
    "Next one:\n",
    "\nPuzzle 7\n",
    "# hard\n",
    "\nA harder one\n\n",
];
const ENDINGS: [&str; 4] = ["", "", "END OF FILE", "\nThat is all.\n"];
const STARTS: [&str; 6] = [
    "",
    "Start:\n",
    "Initial state: ",
    "start_state = ",
    "START\n",
    "Puzzle 3: ",
];
const GOALS: [&str; 7] = [
    "Goal:\n",
    "Goal state: ",
    "goal_state = ",
    "Target\n",
    "Final state\n",
    "goalBoard = ",
    "Target configuration:\n",
];
const NAMES: [[&str; 2]; 4] = [
    ["board", "goal"],
    ["initial_state", "target_state"],
    ["Start", "Final State"],
    ["layout", "target"],
];

/// A goal, if there is one, and its boards.
type Group = (Option<Board>, Vec<Board>);

fn form(dice: &mut Dice, shape: Shape) -> Form {
    match dice.below(4) {
        0 => dice.pick(&GRIDS[..3]),
        1 if shape.cells() == 9 => DIGITS,
        2 if shape.rows() == shape.cols() && shape.cells() >= 9 => dice.pick(&FLAT[..2]),
        _ => dice.pick(&[MARKED[0], MARKED[1], MARKED[3], MARKED[4], MARKED[7]]),
    }
}

fn labelled(dice: &mut Dice, groups: &[Group], form: Form) -> String {
    let (goal_first, mut text) = (dice.below(2) == 0, String::new());
    for (goal, boards) in groups {
        let goal = goal.as_ref().map_or(String::new(), |goal| {
            format!("{}{}\n", dice.pick(&GOALS), print(goal, form, "0"))
        });
        let board = |board| {
            format!(
                "{}{}{}\n",
                dice.pick(&CAPTIONS),
                dice.pick(&STARTS),
                print(board, form, "0")
            )
        };
        let boards: String = boards.iter().map(board).collect();
        text += &if goal_first {
            goal + &boards
        } else {
            boards + &goal
        };
    }
    text + dice.pick(&ENDINGS)
}

fn document(dice: &mut Dice, groups: &[Group], form: Form) -> String {
    let ([board_key, goal_key], is_nested) = (dice.pick(&NAMES), dice.below(2) == 0);
    let text = |board: &Board| print(board, form, "0");
    let group = |(goal, boards): &Group| {
        let goal = goal.as_ref().map(text);
        match is_nested {
            true => vec![
                json!({goal_key: goal, "puzzles": Value::from_iter(boards.iter().map(|board| json!({board_key: text(board)})))}),
            ],
            false => boards
                .iter()
                .map(|board| json!({board_key: text(board), goal_key: goal, "id": 5}))
                .collect(),
        }
    };
    let objects: Vec<Value> = groups.iter().flat_map(group).collect();
    match dice.below(3) {
        0 => objects.iter().map(|object| format!("{object}\n")).collect(),
        1 => format!("{:#}", Value::from(objects)),
        _ => json!({"data": objects, "version": 2}).to_string(),
    }
}

#[test]
fn the_questions_that_come_out_are_those_that_went_in() {
    let mut dice = Dice::new(7);
    for _ in 0..3000 {
        let shape: Shape = dice
            .pick(&[
                "3x3", "3x3", "3x3", "4x4", "2x2", "2x3", "3x2", "3x4", "5x5",
            ])
            .parse()
            .unwrap();
        let (form, has_goals) = (form(&mut dice, shape), dice.below(5) > 0);
        let mut groups: Vec<Group> = Vec::new();
        for _ in 0..=dice.below(3) {
            let boards = (0..=dice.below(3)).map(|_| dice.board(shape)).collect();
            groups.push((has_goals.then(|| dice.board(shape)), boards));
        }
        let pairs = || {
            groups
                .iter()
                .flat_map(|(goal, boards)| boards.iter().map(move |board| (board, goal.as_ref())))
        };
        let text =
            |board: Option<&Board>| board.map_or(String::new(), |board| print(board, form, "0"));
        let (kind, [board_name, goal_name]) = (dice.below(7), dice.pick(&NAMES));
        let body = match kind {
            0 => document(&mut dice, &groups, form),
            1 => pairs().fold(
                format!("id,{goal_name},{board_name}\n"),
                |table, (board, goal)| {
                    let [board, goal] = [Some(board), goal].map(|board| {
                        text(board)
                            .trim()
                            .replace('\n', if form[2] == "\n" { "/" } else { "" })
                    });
                    format!("{table}1,\"{goal}\",\"{board}\"\n")
                },
            ),
            2 if has_goals => pairs()
                .map(|(board, goal)| format!("{}\n{}\n", text(Some(board)), text(goal)))
                .collect(),
            3 if has_goals && form[2] == "\n" => {
                pairs().fold("Start      Goal\n".to_owned(), |all, (board, goal)| {
                    let (left, right) = (text(Some(board)), text(goal));
                    left.lines()
                        .zip(right.lines())
                        .fold(all + "\n", |all, (left, right)| {
                            format!("{all}{left:20}{right}\n")
                        })
                })
            }
            _ => labelled(&mut dice, &groups, form),
        };
        let file = dice.pick(&TITLES).to_owned() + &body;
        let options = ReadOptions::default().pairs(kind == 2 && has_goals);
        let expected = Vec::from_iter(pairs().map(|(board, goal)| {
            goal.map_or(board.to_string(), |goal| format!("{board} -> {goal}"))
        }));
        assert_eq!(
            unplaced_questions(&file, &options.clone().fallback_goal(true)),
            expected,
            "{file}"
        );

        // With text that the reader does not know, each question is the same or is refused.
        let file = with_unknown_text(&mut dice, &file, shape);
        let found = unplaced_questions(&file, &options);
        let is_refused = found.iter().any(|found| found.contains('!'));
        assert!(
            is_refused || found == expected,
            "{file}\n gave {found:?}\n not {expected:?}"
        );
    }
}

fn unplaced_questions(file: &str, options: &ReadOptions) -> Vec<String> {
    let found = questions(file.as_bytes(), options);
    let found = found.iter().filter(|found| !found.starts_with('?'));
    found.map(|found| unplaced(found).to_owned()).collect()
}

/// The file with a footer, an extra field, or a foreign name for its goals' field.
fn with_unknown_text(dice: &mut Dice, file: &str, shape: Shape) -> String {
    const FOOTERS: [&str; 4] = [
        "Sivu 3",
        "Laatinut: opettaja",
        "Hyvää päivää!",
        "(c) 2024 kurssi",
    ];
    let is_flat_json = file.contains("\"id\":");
    match dice.below(3) {
        0 if is_flat_json => file.replace("\"id\":", "\"huomautus\": \"helppo 12\", \"id\":"),
        1 if is_flat_json && shape.cells() >= 9 => file.replace("\"goal\"", "\"tavoite\""),
        1 if shape.cells() >= 9 => file.replace("id,goal,", "id,tavoite,"),
        _ => format!("{file}\n{}\n", dice.pick(&FOOTERS)),
    }
}

#[test]
fn goals_under_unknown_labels_never_get_the_default_goal() {
    let (mut dice, shape) = (Dice::new(11), "3x3".parse().unwrap());
    let labels = [
        ["Alkutila:\n", "Tavoitetila:\n"],
        ["Početak\n", "Cilj\n"],
        ["# αρχή\n", "# στόχος\n"],
        ["A = ", "B = "],
        ["Start:\n", "Cél:\n"],
        ["", "Mål:\n"],
    ];
    for _ in 0..500 {
        let (form, labels) = (form(&mut dice, shape), dice.pick(&labels));
        let mut file = dice.pick(&TITLES).to_owned();
        for label in labels.repeat(1 + dice.below(12)) {
            file += &format!("{label}{}\n", print(&dice.board(shape), form, "0"));
        }
        let found = unplaced_questions(&file, &ReadOptions::default());
        assert!(
            found.iter().all(|found| found.contains('!')),
            "{file}\n gave {found:?}"
        );
    }
}

#[test]
fn starts_and_goals_are_labelled_in_many_languages() {
    for [start, goal] in [
        ["Estado inicial", "Estado final"],
        ["Tabuleiro inicial", "Meta"],
        ["État initial ", "État but "],
        ["Anfangszustand", "Zielzustand"],
        ["Stato iniziale", "Stato finale"],
        ["Начальное состояние", "Целевое состояние"],
        ["Başlangıç durumu", "Hedef durum"],
        ["Keadaan awal", "Keadaan akhir"],
        ["Trạng thái ban đầu", "Trạng thái đích"],
        ["请输入初始状态", "请输入目标状态"],
        ["初期状態", "ゴール"],
        ["초기 상태", "목표 상태"],
    ] {
        for file in [
            format!("{start}:\n3 1 2\n4 7 5\n6 8 0\n{goal}:\n7 2 4\n5 0 6\n8 3 1\n"),
            format!("{start}: 312475680\n{goal}: 724506831\n"),
        ] {
            let found = unplaced_questions(&file, &ReadOptions::default());
            assert_eq!(found, [format!("{A} -> {B}")], "{file}");
        }
    }
}

/// Gives each of its texts in a read of its own, as a pipe does whose writer pauses.
struct Pausing<'a>(&'a [&'a str]);

impl Read for Pausing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .split_off_first()
            .map_or(Ok(0), |text| text.as_bytes().read(buffer))
    }
}

#[track_caller]
fn check(input: impl Read, options: &ReadOptions, expected: &[&str]) {
    let found = questions(input, options);
    let is_right = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, start)| {
            found == start || (start.starts_with('!') && found.starts_with(start))
        });
    assert!(
        is_right,
        "{:?} is not {expected:?}",
        &found[found.len().saturating_sub(4)..]
    );
}

#[test]
fn a_board_and_its_goal_are_given_without_waiting() {
    let plain = ReadOptions::default();
    for (text, options) in [
        ("Start: 312475680\nGoal: last\n", &plain),
        ("Goal: last\n312475680\n", &plain),
        (
            "Start:\n3 1 2\n4 7 5\n6 8 0\nGoal:\n1 2 3\n4 5 6\n7 8 0\n",
            &plain,
        ),
        (
            "Start  Goal\n3 1 2  1 2 3\n4 7 5  4 5 6\n6 8 0  7 8 0\n",
            &plain,
        ),
        ("312475680\n123456780\n", &plain.clone().pairs(true)),
    ] {
        let mut reader = BoardReader::new(text.as_bytes().chain(Waiting), "", options);
        assert!(
            reader
                .next_batch()
                .unwrap()
                .unwrap()
                .goal()
                .unwrap()
                .is_some(),
            "{text}"
        );
        assert!(reader.may_wait(), "{text}");
    }
}

#[test]
fn a_goal_after_an_answer_is_an_error_unless_it_had_begun_or_is_outranked() {
    let (plain, first) = (ReadOptions::default(), format!("1: {A}"));
    check(
        Pausing(&["312475680\n", "Goal: last\n"]),
        &plain,
        &[&first, "!:2: this goal comes too late"],
    );
    check(
        Pausing(&["312475680\n", "Goal: last\n"]),
        &plain.clone().settled_goal(Some(Goal::Last)),
        &[&first],
    );
    check(
        Pausing(&["312475680\nGoal", ": last\n"]),
        &plain,
        &[&format!("{first} -> last")],
    );
    check(
        Pausing(&["312475680\nGoal:\n", "123456780\n"]),
        &plain,
        &[&format!("{first} -> 1 2 3/4 5 6/7 8 0")],
    );
    let texts = ["312475680\nGoal: last\n", "724506831\n", "Goal: snail\n"];
    check(
        Pausing(&texts),
        &plain,
        &[&format!("{first} -> last"), &format!("3: {B} -> snail")],
    );
}

#[test]
fn a_goal_is_honoured_within_64_kib_and_refused_beyond() {
    let lines = |count| format!("{}Goal: last\n", "312475680\n".repeat(count));
    let list = |count| {
        format!(
            "{{\"boards\":[{}0],\"goal\":\"last\"}}",
            "312475680,".repeat(count)
        )
        .replace(",0]", "]")
    };
    for file in [lines, list] {
        let found = questions(file(6500).as_bytes(), &ReadOptions::default());
        assert!(found.len() == 6500 && found.iter().all(|found| found.ends_with("-> last")));
        for count in [6600, 30_000] {
            let found = questions(file(count).as_bytes(), &ReadOptions::default());
            assert!(
                found.len() == count + 1 && found[count].contains("too late"),
                "{:?}",
                found.last()
            );
        }
    }
}

#[test]
fn goals_that_follow_their_boards_are_matched_across_reads() {
    let text = "312475680\nGoal: last\n724506831\nGoal: snail\n".repeat(10_000);
    let found = questions(text.as_bytes(), &ReadOptions::default());
    let expected = [format!("{A} -> last"), format!("{B} -> snail")];
    assert!(
        found
            .iter()
            .map(|found| unplaced(found))
            .eq(expected.iter().cycle().take(20_000))
    );
}

#[test]
fn arguments_state_goals_as_files_do() {
    let read = |arguments: &[&str], pairs| -> Vec<String> {
        let questions = parse_questions(arguments, &ReadOptions::default().pairs(pairs))
            .into_iter()
            .map(Result::unwrap);
        questions
            .map(|question| {
                format!(
                    "{} -> {}",
                    question.board(),
                    question.goal().unwrap().unwrap()
                )
            })
            .collect()
    };
    let [to_last, to_b] = ["last", B].map(|goal| format!("{A} -> {goal}"));
    assert_eq!(
        read(&["start", "312475680", "goal", "last"], false),
        [&*to_last]
    );
    assert_eq!(
        read(&["Week 3\nGoal: last\nPuzzle 1\n312475680"], false),
        [&*to_last]
    );
    assert_eq!(read(&["goal=last", A, A], false), [&*to_last; 2]);
    assert_eq!(read(&[A, B], true), [&*to_b]);
    assert_eq!(read(&[A, B, "312475680", "724506831"], true), [&*to_b; 2]);
    let error = parse_board("Start: 312475680 Goal: last", &ReadOptions::default()).unwrap_err();
    assert!(error.cause().starts_with("this is a board with its goal"));
}

#[test]
fn a_goal_is_read_from_its_own_text_or_from_an_exercise() {
    let (options, goal) = (ReadOptions::default(), Goal::Board(B.parse().unwrap()));
    for text in [
        "724506831",
        "Week 3\n7 2 4\n5 0 6\n8 3 1\n",
        "Goal:\n724506831",
        "Start: 312475680\nGoal: 724506831",
        "{\"goal\": \"724506831\"}",
    ] {
        assert_eq!(parse_goal(text, &options).as_ref(), Ok(&goal), "{text}");
    }
    assert_eq!(
        parse_board("Goal: 724506831", &options)
            .unwrap()
            .to_string(),
        B
    );
    assert_eq!(
        read_goal(&b"\xFF\xFEl\0a\0s\0t\0\n\0"[..], "g", &options),
        Ok(Goal::Last)
    );
    let error = read_goal(&b"312475680\n724506831"[..], "g", &options).unwrap_err();
    assert_eq!(
        error.to_string(),
        "g: this is several boards, where one is expected"
    );
}

#[test]
fn answers_take_their_goal_as_boards_do() {
    for text in [
        "Goal: last\nboard,moves\n312475680,U",
        "board,moves\n312475680,U\n# goal: last",
        "# board,target,moves\n312475680,last,U",
        "layout,final_state,moves\n312475680,last,U",
        "       board  goal moves\n0  312475680  last     U",
        "{\"answers\": [{\"board\": 312475680, \"moves\": \"U\"}], \"goal\": \"last\"}",
        "{\"puzzle\": {\"board\": 312475680, \"goal\": \"last\"}, \"moves\": \"U\"}",
    ] {
        let records: Vec<_> =
            RecordReader::new(text.as_bytes(), "", &ReadOptions::default()).collect();
        let [Ok(record)] = &records[..] else {
            panic!("{text}: {records:?}")
        };
        assert_eq!(
            (record.goal(), record.moves()),
            (Ok(Some(&Goal::Last)), Ok(Some("U"))),
            "{text}"
        );
    }
}

#[test]
fn a_list_of_goals_is_refused_whatever_its_escapes() {
    for goals in [r#""1\t2\n3\t4\n5\t0""#, r#"["1\t2\n3\t4\n5\t0"]"#] {
        let text = format!(r#"{{"board": "1 2/3 4/0 5", "goals": {goals}}}"#);
        let mut reader = BoardReader::new(text.as_bytes(), "", &ReadOptions::default());
        let batch = reader.next_batch().unwrap().unwrap();
        let error = batch.goal().unwrap_err();
        assert!(error.cause().contains("is not supported"), "{text}");
    }
}
