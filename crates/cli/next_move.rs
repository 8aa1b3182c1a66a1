//! A move that is given as a hint, in each format.

use serde_json::json;
use tilebase::{Board, Direction};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::BestMove;

use crate::output::{Field, Value};

pub const CSV_COLUMNS: [&str; 6] = [
    "direction",
    "tile",
    "from_row",
    "from_col",
    "to_row",
    "to_col",
];

pub struct NextMove {
    /// In the style that was asked for.
    name: String,
    best: BestMove,
}

impl NextMove {
    pub fn new(board: &Board, best: BestMove, style: MoveStyle) -> NextMove {
        let name = format_moves(board, &[best.step], style);
        NextMove { name, best }
    }

    pub fn text(&self) -> String {
        let BestMove {
            step,
            tile,
            from,
            to,
            ..
        } = self.best;
        let way = match step.direction().opposite() {
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
            Direction::Up => "up",
        };
        let [from, to] = [from, to].map(|(row, col)| format!("row {} column {}", row + 1, col + 1));
        format!(
            "{}: slide tile {tile} {way}, from {from} to {to}",
            self.name
        )
    }

    pub fn plain(&self) -> String {
        let BestMove { tile, from, to, .. } = self.best;
        format!(
            "{} {tile} {},{} {},{}",
            self.name, from.0, from.1, to.0, to.1
        )
    }

    pub fn json(&self) -> serde_json::Value {
        let BestMove { tile, from, to, .. } = self.best;
        json!({"direction": self.name, "tile": tile, "from": from, "to": to})
    }

    /// The cells of [`CSV_COLUMNS`], which are empty if there is no move.
    pub fn csv(next: Option<&NextMove>) -> impl Iterator<Item = Field<'_>> {
        let values = next.map_or([Value::Null; 6], |NextMove { name, best }| {
            let BestMove { tile, from, to, .. } = *best;
            let [tile, a, b, c, d] = [tile.into(), from.0, from.1, to.0, to.1].map(Value::count);
            [Value::Text(name), tile, a, b, c, d]
        });
        CSV_COLUMNS.into_iter().zip(values)
    }
}
