//! A short search in the multi metric, on the shapes that have no table for it. It lets an answer
//! be graded: exactly near the goal, and by bounds further out.
//!
//! A move along a row takes fewer tiles than a row has one column nearer their home, and likewise
//! along a column. That is too weak an estimate for a long search to pay.

use std::time::Duration;

use tilebase::{Board, Direction, Move, Position, Solution};

use super::axis_of;
use crate::Error;
use crate::budget::{Budget, Stop};

/// For each second of the timeout, of which they take about a thousandth. Ten times as many would
/// prove little more than one move more.
const NODES_A_SECOND: u64 = 1 << 15;
/// However short the timeout, these may be tried within it.
const FEWEST_NODES: u64 = 1 << 21;
const NODES_BETWEEN_POLLS: u64 = 1 << 12;

struct Short {
    position: Position,
    /// By axis: the column or row of each tile's home, and the most tiles in a move.
    homes: [[u8; 256]; 2],
    longest: [u32; 2],
    path: Vec<Move>,
    budget: Budget,
    nodes: u64,
}

/// The first optimal solution, if it is shorter than `below`. `board` must be able to reach `goal`.
pub fn solve(
    board: &Board,
    goal: &Board,
    below: u32,
    timeout: Duration,
    budget: &Budget,
) -> Result<Option<Solution>, Error> {
    let shape = goal.shape();
    let nodes = timeout.as_secs().saturating_mul(NODES_A_SECOND);
    let mut search = Short {
        position: Position::new(board),
        homes: [[0; 256]; 2],
        longest: [shape.cols(), shape.rows()].map(|side| side as u32 - 1),
        path: Vec::new(),
        budget: budget.part(nodes.max(FEWEST_NODES)),
        nodes: 0,
    };
    for (cell, &tile) in goal.cells().iter().enumerate() {
        for axis in 0..2 {
            search.homes[axis][usize::from(tile)] = search.place(cell, axis);
        }
    }
    let cells = (0..shape.cells()).filter(|&cell| cell != board.blank());
    let steps = [0, 1].map(|axis| {
        cells
            .clone()
            .map(|cell| search.steps(board.cells()[cell], cell, axis))
            .sum()
    });
    for bound in search.estimate(steps)..below {
        let is_solved = search.visit(steps, bound, None);
        if is_solved.map_err(|stop| stop.into_error(bound))? {
            return Ok(Some(search.path.into()));
        }
    }
    Ok(None)
}

impl Short {
    fn place(&self, cell: usize, axis: usize) -> u8 {
        let (row, col) = self.position.shape().position(cell);
        [col, row][axis] as u8
    }

    /// How far `tile` in `cell` is from its home along `axis`.
    fn steps(&self, tile: u8, cell: usize, axis: usize) -> u32 {
        let home = self.homes[axis][usize::from(tile)];
        self.place(cell, axis).abs_diff(home).into()
    }

    /// The axes alternate, so one has at most a move more than the other.
    fn estimate(&self, steps: [u32; 2]) -> u32 {
        let [along_rows, along_cols] = [0, 1].map(|axis| steps[axis].div_ceil(self.longest[axis]));
        (along_rows + along_cols).max((2 * along_rows.max(along_cols)).saturating_sub(1))
    }

    /// Whether the goal is within `left` moves, which then end the path. `steps` are those of all
    /// the tiles, by axis.
    fn visit(&mut self, steps: [u32; 2], left: u32, last: Option<usize>) -> Result<bool, Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.budget.spend(NODES_BETWEEN_POLLS);
            self.budget.poll()?;
        }
        if steps == [0, 0] || self.estimate(steps) > left {
            return Ok(steps == [0, 0]);
        }
        for direction in Direction::ALL {
            let (axis, mut steps, mut tiles) = (axis_of(direction.into()), steps, 0);
            while let Some(from) = self
                .position
                .neighbour(direction)
                .filter(|_| last != Some(axis))
            {
                let (tile, to) = (self.position.cells()[from], self.position.blank());
                steps[axis] =
                    steps[axis] + self.steps(tile, to, axis) - self.steps(tile, from, axis);
                self.position.play(direction);
                tiles += 1;
                self.path.extend(Move::new(direction, tiles));
                if self.visit(steps, left - 1, Some(axis))? {
                    return Ok(true);
                }
                self.path.pop();
            }
            (0..tiles).for_each(|_| self.position.undo(direction));
        }
        Ok(false)
    }
}
