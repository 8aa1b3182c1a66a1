//! Random boards, and the forms that they are printed in.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilebase::{Board, Shape};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shape(&mut self) -> Shape {
        let widest = self.pick(&[3, 3, 4, 4, 5, 16]);
        Shape::new(2 + self.below(widest - 1), 2 + self.below(widest - 1)).unwrap()
    }

    pub fn board(&mut self, shape: Shape) -> Board {
        let mut cells: Vec<u8> = (0..shape.cells()).map(|tile| tile as u8).collect();
        (1..cells.len()).for_each(|at| cells.swap(at, self.below(at + 1)));
        Board::new(shape, &cells).unwrap()
    }
}

/// The text before a board, between its tiles, between its rows and after it.
pub type Form = [&'static str; 4];

pub const MARKED: [Form; 11] = [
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
pub const GRIDS: [Form; 6] = [
    ["", " ", "\n", "\n"],
    ["", ",", "\n", "\n"],
    ["", "\t", "\n", "\n"],
    ["Board:\n  ", "  ", "\n  ", ""],
    ["[", ", ", "]\n[", "]\n"],
    ["+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+\n"],
];
pub const FLAT: [Form; 6] = [
    ["", " ", " ", ""],
    ["", ",", ",", ""],
    ["", ";", ";", ""],
    ["", "|", "|", ""],
    ["(", ", ", ", ", ")"],
    ["\"", "\t", "\t", "\""],
];
pub const DIGITS: Form = ["", "", "", ""];
pub const BLANKS: [&str; 10] = ["0", "0", "x", "B", "_", "*", ".", "-", "-1", "None"];

pub fn print(board: &Board, [open, gap, row_gap, close]: Form, blank: &str) -> String {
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
