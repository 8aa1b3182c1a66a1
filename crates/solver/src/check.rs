//! Whether a board is solvable, and why.

use std::cmp::Reverse;

use tilebase::{Board, Goal};

use crate::Error;
use crate::homes::Homes;

/// Why a board can or cannot reach a goal. It needs no table, at any size.
///
/// A board is solvable if its inversions are even; where the width is even, its inversions plus
/// the rows between its blank and the goal's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// The pairs of tiles, read row by row, that are in the opposite order in the goal.
    pub inversions: usize,
    /// How many rows the blank is from its row in the goal, where that counts: on even widths.
    pub blank_rows: Option<usize>,
    /// The named goals that the board can reach.
    pub reaches: Vec<Goal>,
    /// Two tiles whose swap makes an unsolvable board solvable. Any two would; these leave it
    /// nearest the goal by Manhattan distance.
    pub swap: Option<(u8, u8)>,
}

impl Check {
    /// Checks `board` against `goal`.
    ///
    /// # Errors
    ///
    /// If their shapes differ.
    pub fn new(board: &Board, goal: &Board) -> Result<Check, Error> {
        let shape = board.shape();
        board.fits(goal)?;
        let homes = Homes::new(goal);
        let tiles: Vec<(usize, u8)> = board
            .cells()
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, tile)| tile != 0)
            .collect();
        let pairs = || {
            (0..tiles.len())
                .flat_map(|first| (first + 1..tiles.len()).map(move |second| (first, second)))
        };
        let pairs = || pairs().map(|(first, second)| (tiles[first], tiles[second]));
        let gain = |&((here, a), (there, b)): &((usize, u8), (usize, u8))| {
            let before = homes.steps(a, here) + homes.steps(b, there);
            Reverse(homes.steps(a, there) as i32 + homes.steps(b, here) as i32 - before as i32)
        };
        let solvable = board.can_reach(goal);
        let row = |board: &Board| shape.position(board.blank()).0;
        let reachable = |named: &&Goal| named.board(shape).is_ok_and(|goal| board.can_reach(&goal));
        Ok(Check {
            solvable,
            inversions: pairs()
                .filter(|&((_, a), (_, b))| homes.cell(a) > homes.cell(b))
                .count(),
            blank_rows: shape
                .cols()
                .is_multiple_of(2)
                .then(|| row(board).abs_diff(row(goal))),
            reaches: Goal::NAMED.iter().filter(reachable).cloned().collect(),
            swap: (!solvable)
                .then(|| pairs().max_by_key(gain))
                .flatten()
                .map(|((_, a), (_, b))| (a.min(b), a.max(b))),
        })
    }

    /// The grounds of the verdict, in one line for people.
    pub fn because(&self) -> String {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let inversions = counted(self.inversions, "inversion") + " against the goal";
        let (parity, sequel) = if self.solvable {
            ("even", "")
        } else {
            ("odd", ", and no move changes that")
        };
        match self.blank_rows {
            None => format!("{inversions}: an {parity} number{sequel}"),
            Some(rows) => format!(
                "{inversions}, and the blank is {} from its goal row: an {parity} sum{sequel}",
                counted(rows, "row")
            ),
        }
    }
}
