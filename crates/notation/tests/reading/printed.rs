//! Random boards, printed in every form and read back.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};
use tilebase::{Board, Shape};
use tilebase_notation::{ReadOptions, draw_board, parse_board};

use crate::{check_with, read};

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn shape(&mut self) -> Shape {
        let widest = self.pick(&[3, 3, 4, 4, 5, 16]);
        Shape::new(2 + self.below(widest - 1), 2 + self.below(widest - 1)).unwrap()
    }

    fn board(&mut self, shape: Shape) -> Board {
        let mut cells: Vec<u8> = (0..shape.cells()).map(|tile| tile as u8).collect();
        (1..cells.len()).for_each(|at| cells.swap(at, self.below(at + 1)));
        Board::new(shape, &cells).unwrap()
    }
}

/// The text before a board, between its tiles, between its rows and after it.
type Form = [&'static str; 4];

const MARKED: [Form; 11] = [
    ["", " ", "/", ""],
    ["", ",", ";", ""],
    ["", "\u{A0}", " / ", " # note"],
    ["[", " ", "; ", "]"],
    ["[[", ", ", "], [", "]]"],
    ["start = ((", ", ", "), (", "))"],
    ["int b[4][4] = {{", ",", "},{", "}};"],
    ["array([[", ", ", "],\n       [", "]], dtype=uint8)"],
    ["[[", " ", "]\n [", "]]"],
    ["[['", "', '", "'], ['", "']]"],
    ["{\"board\": \"", " ", "/", "\", \"id\": 12}"],
];
const GRIDS: [Form; 6] = [
    ["", " ", "\n", "\n"],
    ["", ",", "\n", "\n"],
    ["", "\t", "\n", "\n"],
    ["Board:\n  ", "  ", "\n  ", ""],
    ["[", ", ", "]\n[", "]\n"],
    ["+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+\n"],
];
const FLAT: [Form; 6] = [
    ["", " ", " ", ""],
    ["", ",", ",", ""],
    ["", ";", ";", ""],
    ["", "|", "|", ""],
    ["(", ", ", ", ", ")"],
    ["\"", "\t", "\t", "\""],
];
const DIGITS: Form = ["", "", "", ""];
const BLANKS: [&str; 10] = ["0", "0", "x", "B", "_", "*", ".", "-", "-1", "None"];

fn print(board: &Board, [open, gap, row_gap, close]: Form, blank: &str) -> String {
    let tile = |&tile: &u8| {
        if tile == 0 {
            blank.to_owned()
        } else {
            tile.to_string()
        }
    };
    let row = |row: &[u8]| row.iter().map(tile).collect::<Vec<_>>().join(gap);
    let rows: Vec<String> = board
        .cells()
        .chunks(board.shape().cols())
        .map(row)
        .collect();
    format!("{open}{}{close}", rows.join(row_gap))
}

fn encode(dice: &mut Dice, text: &str) -> Vec<u8> {
    let text = text.replace('\n', dice.pick(&["\n", "\n", "\r\n", "\r", "\r\r\n"]));
    let marked = format!("\u{FEFF}{text}");
    match dice.below(8) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

#[test]
fn boards_in_every_form_read_back() {
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(1));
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
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(2));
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

/// `read` compares the two paths. The damage is what a layout could mistake for a board.
#[test]
fn the_fast_path_agrees_with_the_general_path_on_damaged_lines() {
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(3));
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
