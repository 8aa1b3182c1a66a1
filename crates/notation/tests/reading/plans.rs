//! The fast path against the general one, which alone reads input that comes a byte at a time.

use tilebase::{Board, Shape};
use tilebase_notation::ReadOptions;

use crate::dice::{DIGITS, Dice, FLAT, GRIDS, MARKED, print};
use crate::{Trickle, questions, read};

/// `read` compares the two paths. The damage is what a layout could mistake for a board.
#[test]
fn the_fast_path_agrees_with_the_general_path_on_damaged_lines() {
    let mut dice = Dice::new(3);
    for _ in 0..600 {
        let shape: Shape = dice
            .pick(&[
                "3x3", "3x3", "2x2", "2x3", "2x4", "2x5", "3x4", "4x4", "7x9",
            ])
            .parse()
            .unwrap();
        let digits = if shape.cells() <= 10 { DIGITS } else { FLAT[0] };
        let form = dice.pick(&[digits, FLAT[0], FLAT[1], FLAT[4], MARKED[0], MARKED[4]]);
        let end = dice.pick(&["\n", "\r\n"]);
        let boards: Vec<Board> = (0..30).map(|_| dice.board(shape)).collect();
        let lines = boards.iter().map(|board| print(board, form, "0") + end);
        let mut bytes = lines.collect::<String>().into_bytes();
        let needs_shape = shape.rows() != shape.cols() || dice.below(2) == 0;
        let options = ReadOptions::default().shape(needs_shape.then_some(shape));
        assert_eq!(
            read(&bytes, &options),
            Vec::from_iter(boards.iter().map(Board::to_string))
        );
        for _ in 0..8 {
            let (at, other) = (dice.below(bytes.len() - 1), dice.below(bytes.len()));
            match dice.below(3) {
                0 => bytes.swap(at, at + 1),
                1 => bytes[at] = bytes[other],
                _ => bytes[at] = dice.pick(b"0189:/ -.x\r\n\xB1"),
            }
        }
        assert!(!read(&bytes, &options.column_major(dice.below(4) == 0)).is_empty());
    }
}

/// The text before the records, and a record, in which `B` is the board, `G` the same as a grid,
/// `C` its cells between commas, and `V` any value.
const RECORDS: [[&str; 2]; 16] = [
    ["id,board,note\n", "V,B,V\n"],
    ["board;target\r\n", "B;V\r\n"],
    ["note,board,goal\n", "V,\"C\",last\n"],
    ["| id | board |\n|---|---|\n", "| V | B |\n"],
    ["0,1,2,3,4,5,6,7,8,cost\n", "C,V\n"],
    ["c9,c8,c7,c6,c5,c4,c3,c2,c1\n", "C\n"],
    ["", "V,B,V\n"],
    ["", "{\"id\": V, \"board\": \"B\", \"target\": V}\n"],
    [
        "",
        "{\"meta\":{\"a\":V},\"layout\":[C],\"goal\":\"last\"}\r\n",
    ],
    ["{\"goal\":\"snail\",\"data\":[", "{\"board\":B,\"n\":V},"],
    ["[", "\"B\",\n"],
    ["[", "[C], "],
    ["", "G\n"],
    ["", "G"],
    ["Goal: last\n", "Board:\nG"],
    ["", "G---\n"],
];
const VALUES: [&str; 18] = [
    "7",
    "1234",
    "-0.5e3",
    "null",
    "\"a, b\"",
    "\"\"",
    "[1, 2]",
    "{\"goal\": \"first\"}",
    "\"last\"",
    "last",
    "goal",
    "cost",
    "# 1",
    "#1",
    "",
    "\"1 0 2/3 4 5/6 7 8\"",
    "\"a\nb\"",
    "Goal: last",
];

#[test]
fn the_fast_path_agrees_with_the_general_path_on_records() {
    let mut dice = Dice::new(5);
    for _ in 0..1500 {
        let ([start, record], grid) = (dice.pick(&RECORDS), dice.pick(&GRIDS[..3]));
        let shapes = if record.contains('G') {
            ["3x3", "2x3", "2x4", "3x4", "3x2"]
        } else {
            ["3x3"; 5]
        };
        let shape: Shape = dice.pick(&shapes).parse().unwrap();
        let mut text = start.to_owned();
        for _ in 0..25 {
            // The goal's own order is the one that looks most like a header or a size.
            let board = match dice.below(8) {
                0 => tilebase::Goal::First.board(shape).unwrap(),
                _ => dice.board(shape),
            };
            for part in record.replace("Board", "\0").chars() {
                match part {
                    'B' => text += &print(&board, DIGITS, "0"),
                    'C' => text += &print(&board, FLAT[1], "0"),
                    'G' => text += &print(&board, grid, "0"),
                    'V' if dice.below(6) == 0 => text += dice.pick(&VALUES),
                    'V' => text += dice.pick(&VALUES[..2]),
                    '\0' => text += "Board",
                    _ => text.push(part),
                }
            }
        }
        let has_label = text[start.len()..].to_lowercase().matches("goal").count()
            > 25 * record.matches("goal").count();
        let mut bytes = text.into_bytes();
        let slips = dice.below(3);
        for _ in 0..slips {
            let at = start.len() + dice.below(bytes.len() - start.len());
            bytes[at] = dice.pick(b"01 ,\"x\n\r[}");
        }
        // A goal that stands after its board depends on when it comes, unless it is outranked.
        let options = ReadOptions::default()
            .settled_goal((slips > 0 || has_label).then_some(tilebase::Goal::Last));
        assert_eq!(
            questions(&bytes[..], &options),
            questions(Trickle(&bytes), &options),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_size_line_ends_the_layout_of_the_lines_before_it() {
    let text = format!("2 3\n{0}3 2\n{0}", "1 2 0 3 4 5\n".repeat(40));
    let expected = [["1 2 0/3 4 5"; 40], ["1 2/0 3/4 5"; 40]].concat();
    assert_eq!(read(text, &ReadOptions::default()), expected);
}
