//! Where the blank is best placed, judged from the whole board.
//!
//! On a shuffled board the tiles near an edge mostly belong further in, so the blank gains score by
//! running outward, and would stay in a corner. It has to pay that gain back to reach the other
//! tiles, and these terms charge it at once. They also draw it to where most work is left.

use tilebase::Shape;

use super::terms::DRIFTS;
use super::tile::Tile;

/// The terms count in these parts of one.
pub const PARTS: i32 = 16;

/// How many times each term counts, by the blank's row and by its column.
#[derive(Clone, Default)]
pub struct Drift {
    pub rows: [[i32; DRIFTS]; 16],
    pub cols: [[i32; DRIFTS]; 16],
}

/// Sums over the tiles of a row or a column.
#[derive(Clone, Copy, Default)]
struct Line {
    /// Of their ways home, across the line.
    across: i32,
    /// Of the squares of those.
    squares: i32,
    /// Of their steps from home.
    steps: i32,
}

impl Drift {
    pub fn of(shape: Shape, board: &[Tile], blank_home: usize) -> Drift {
        let (mut rows, mut cols) = ([Line::default(); 16], [Line::default(); 16]);
        for (row, tiles) in board.chunks_exact(shape.cols()).enumerate() {
            for (col, tile) in tiles
                .iter()
                .enumerate()
                .filter(|(_, tile)| **tile != Tile::NONE)
            {
                let down = i32::from(tile.home >> 4) - row as i32;
                let right = i32::from(tile.home & 15) - col as i32;
                for (line, across) in [(&mut rows[row], down), (&mut cols[col], right)] {
                    line.across += across;
                    line.squares += across * across;
                    line.steps += down.abs() + right.abs();
                }
            }
        }
        let (row, col) = shape.position(blank_home);
        Drift {
            rows: along(&rows[..shape.rows()], shape.cols() as i32, row as i32),
            cols: along(&cols[..shape.cols()], shape.rows() as i32, col as i32),
        }
    }
}

/// The terms along one axis, whose `lines` have `length` cells. The blank belongs in line `home`.
fn along(lines: &[Line], length: i32, home: i32) -> [[i32; DRIFTS]; 16] {
    let count = lines.len() as i32;
    let squares: i32 = lines.iter().map(|line| line.squares).sum();
    let steps: i32 = lines.iter().map(|line| line.steps).sum();
    let when_shuffled = length * count * (count * count - 1) / 6;
    let mut terms = [[0; DRIFTS]; 16];
    let mut crossed = 0;
    for (at, (line, terms)) in (0..).zip(lines.iter().zip(&mut terms)) {
        let from_middle = 2 * at - (count - 1);
        let to_work: i32 = (0..)
            .zip(lines)
            .map(|(other, line): (i32, _)| line.steps * (other - at).abs())
            .sum();
        *terms = [
            // Outward, as far as the board is still shuffled.
            PARTS / 4 * squares * from_middle * from_middle / when_shuffled,
            // Against the way of the tiles in the lines that the blank has crossed.
            -PARTS * (2 * crossed + line.across) / length,
            // Away from the work that is left, relative to its amount and outright.
            PARTS * to_work / steps.max(1),
            PARTS * to_work / (count * length),
            // Away from home.
            PARTS * (at - home).abs(),
        ];
        crossed += line.across;
    }
    terms
}
