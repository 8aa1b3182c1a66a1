//! Random boards, printed in every form and read back.

use serde_json::{Value, json};
use tilebase::{Board, Shape};
use tilebase_notation::{ReadOptions, draw_board, parse_board};

use crate::dice::{BLANKS, DIGITS, Dice, FLAT, GRIDS, MARKED, print};
use crate::{check_with, read};

fn encode(dice: &mut Dice, text: &str) -> Vec<u8> {
    let text = text.replace('\n', dice.pick(&["\n", "\n", "\r\n", "\r", "\r\r\n"]));
    let marked = format!("\u{FEFF}{text}");
    match dice.below(8) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

#[test]
fn boards_in_every_form_read_back() {
    let mut dice = Dice::new(1);
    for _ in 0..3000 {
        let shape = dice.shape();
        let boards: Vec<Board> = (0..=dice.below(3)).map(|_| dice.board(shape)).collect();
        let highest = shape.cells().to_string();
        let mut blank = if dice.below(10) == 0 {
            &highest
        } else {
            dice.pick(&BLANKS)
        };
        let mut needs_shape = dice.below(4) == 0;
        let form = match dice.below(4) {
            0 => dice.pick(&MARKED),
            1 => dice.pick(&GRIDS),
            kind => {
                needs_shape |= shape.rows() != shape.cols();
                if kind == 2 && shape.cells() <= 10 {
                    blank = dice.pick(&["0", "x", "_"]);
                    DIGITS
                } else {
                    dice.pick(&FLAT)
                }
            }
        };
        let options = ReadOptions::default().shape(needs_shape.then_some(shape));
        let texts: Vec<String> = boards
            .iter()
            .map(|board| print(board, form, blank))
            .collect();
        assert_eq!(
            parse_board(&texts[0], &options).as_ref(),
            Ok(&boards[0]),
            "{}",
            texts[0]
        );

        let quoted = |text: &String| format!("\"{}\"", text.replace('"', "\"\""));
        let text = match dice.below(6) {
            0 => texts
                .iter()
                .fold("Title\nid,board,n\n".to_owned(), |table, text| {
                    format!("{table}7,{},8\n", quoted(text))
                }),
            1 => Value::from_iter(texts.iter().map(|text| json!({ "board": text }))).to_string(),
            _ => texts.join("\n") + dice.pick(&["", "\n"]),
        };
        let expected: Vec<String> = boards.iter().map(Board::to_string).collect();
        let expected: Vec<&str> = expected.iter().map(String::as_str).collect();
        check_with(&options, encode(&mut dice, &text), &expected);
    }
}

#[test]
fn lists_drawings_and_columns_read_back() {
    let mut dice = Dice::new(2);
    for _ in 0..300 {
        let shapes = [dice.shape(), dice.shape(), dice.shape()];
        let boards = shapes.map(|shape| dice.board(shape));
        let expected = boards.each_ref().map(Board::to_string);
        let options = ReadOptions::default();
        let nested = boards.each_ref().map(|board| print(board, MARKED[4], "0"));
        assert_eq!(read(format!("[{}]", nested.join(", ")), &options), expected);
        assert_eq!(
            read(boards.each_ref().map(draw_board).join("\n"), &options),
            expected
        );

        let (board, shape) = (&boards[0], shapes[0]);
        let columns =
            (0..shape.cols()).flat_map(|col| board.cells()[col..].iter().step_by(shape.cols()));
        let text: String = columns.map(|tile| format!("{tile} ")).collect();
        let options = options.shape(Some(shape)).column_major(true);
        assert_eq!(
            read(format!("{text}\n").repeat(3), &options),
            [&*expected[0]; 3]
        );
    }
}

#[test]
fn a_gap_or_an_empty_cell_is_the_blank_in_any_cell() {
    let mut dice = Dice::new(4);
    for _ in 0..4000 {
        let shape: Shape = dice
            .pick(&["3x3", "3x3", "2x2", "2x3", "3x2", "3x4", "4x3", "4x4"])
            .parse()
            .unwrap();
        let board = dice.board(shape);
        let [open, gap, close] = dice.pick(&[
            ["", " ", ""],
            ["  ", "   ", ""],
            ["", "\t", ""],
            ["", ",", ""],
            ["| ", " | ", " |"],
        ]);
        let (width, is_left) = (if shape.cells() > 10 { 2 } else { 1 }, dice.below(2) == 0);
        let cell = |&tile: &u8| {
            let text = if tile == 0 {
                String::new()
            } else {
                tile.to_string()
            };
            match is_left {
                _ if !gap.contains(' ') => text,
                true => format!("{text:<width$}"),
                false => format!("{text:>width$}"),
            }
        };
        let row = |row: &[u8]| {
            format!(
                "{open}{}{close}\n",
                Vec::from_iter(row.iter().map(cell)).join(gap)
            )
        };
        let grid: String = board.cells().chunks(shape.cols()).map(row).collect();
        check_with(
            &ReadOptions::default(),
            format!("{grid}\n{grid}"),
            &[&*board.to_string(); 2],
        );
    }
}
