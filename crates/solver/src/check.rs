//! Whether a board is solvable, and why.

use std::cmp::Reverse;

use tilebase::{Board, Goal, Labels, Target};

use crate::Error;
use crate::heuristics::homes::Homes;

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
    /// For a partial goal, the board that meets it which the inversions are counted against. It is
    /// in reach if any is.
    pub against: Option<Board>,
    /// Two tiles that a partial goal does not tell apart. Every board is then solvable.
    pub alike: Option<(u8, u8)>,
    /// The labels of the board, if it has any.
    pub labels: Option<Labels>,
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
        let reachable = |named: &&Goal| {
            named
                .target_for(board)
                .is_ok_and(|goal| goal.can_be_met_from(board))
        };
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
            against: None,
            alike: None,
            labels: board.labels().cloned(),
        })
    }

    /// Checks `board` against a goal that may be partial.
    ///
    /// # Errors
    ///
    /// If their shapes differ.
    pub fn for_target(board: &Board, target: &Target) -> Result<Check, Error> {
        target.admits(board)?;
        let goal = target.in_reach_of(board);
        let goal = goal.as_ref().unwrap_or(target.example());
        Ok(Check {
            against: target.is_partial().then(|| goal.clone()),
            alike: target.alike_tiles(),
            ..Check::new(board, goal)?
        })
    }

    /// The grounds of the verdict, in one line for people.
    pub fn because(&self) -> String {
        if let Some((a, b)) = self.alike {
            let label = |tile: u8| self.against.as_ref().map(|goal| goal.label(tile));
            let [a, b] = [a, b].map(|tile| label(tile).unwrap_or_default());
            return match a == b {
                true => {
                    format!("two tiles {a} may end in either order, so every board is solvable")
                }
                false => {
                    format!("tiles {a} and {b} may end in either order, so every board is solvable")
                }
            };
        }
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let goal = match (&self.against, self.solvable) {
            (None, _) => "the goal".to_owned(),
            (Some(goal), true) => format!("{goal}, which meets the goal"),
            (Some(goal), false) => {
                format!("{goal}, which can reach every board that meets the goal")
            }
        };
        let inversions = format!("{} against {goal}", counted(self.inversions, "inversion"));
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
