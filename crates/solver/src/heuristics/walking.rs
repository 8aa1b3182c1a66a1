//! Ken'ichiro Takahashi's walking distance.
//!
//! Forget everything about a board but how many tiles of each home row are in each row, and let any
//! tile of a neighbouring row change places with the blank. The fewest such moves to the goal bound
//! the vertical moves of a solution. The columns bound the horizontal ones, so the two add up.

use std::collections::HashMap;

use tilebase::{Board, Shape};

use crate::{Error, Estimate, Guarantee, Slide};

/// 4x4 has 24,964 tallies for each axis, and a side of five would have millions.
const LONGEST_SIDE: usize = 4;

/// For each line and each home line, a hexadecimal digit that counts the tiles.
type Tally = u64;

/// The tally of one tile.
fn one(line: usize, home: usize) -> Tally {
    1 << (4 * (LONGEST_SIDE * line + home))
}

/// The rows, or the columns.
struct Axis {
    line_of_cell: Vec<usize>,
    home_of_tile: Vec<usize>,
    distances: HashMap<Tally, u8>,
}

impl Axis {
    /// Searches breadth first from the goal.
    fn new(goal: &Board, lines: usize, line_of: impl Fn(usize) -> usize) -> Axis {
        let mut axis = Axis {
            line_of_cell: (0..goal.cells().len()).map(&line_of).collect(),
            home_of_tile: vec![0; goal.cells().len()],
            distances: HashMap::new(),
        };
        for (cell, &tile) in goal.cells().iter().enumerate() {
            axis.home_of_tile[usize::from(tile)] = line_of(cell);
        }
        let solved = axis.tally(goal.cells());
        axis.distances.insert(solved, 0);
        let (mut queue, mut done) = (vec![(solved, line_of(goal.blank()), 0)], 0);
        while let Some(&(tally, blank, distance)) = queue.get(done) {
            done += 1;
            for from in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
                for home in (0..lines).filter(|&home| tally & (0xf * one(from, home)) != 0) {
                    let next = tally - one(from, home) + one(blank, home);
                    axis.distances.entry(next).or_insert_with(|| {
                        queue.push((next, from, distance + 1));
                        distance + 1
                    });
                }
            }
        }
        axis
    }

    fn tally(&self, cells: &[u8]) -> Tally {
        let tiles = cells.iter().zip(&self.line_of_cell);
        (tiles.filter(|&(&tile, _)| tile != 0))
            .map(|(&tile, &line)| one(line, self.home_of_tile[usize::from(tile)]))
            .sum()
    }

    /// Every tally can be reached, since tiles of one home are alike and so parity bars nothing.
    fn distance(&self, tally: Tally) -> u32 {
        self.distances[&tally].into()
    }
}

pub(crate) struct Walking {
    goal: Board,
    rows: Axis,
    cols: Axis,
}

impl Walking {
    pub fn suits(shape: Shape) -> bool {
        shape.rows().max(shape.cols()) <= LONGEST_SIDE
    }

    pub fn new(goal: &Board) -> Result<Walking, Error> {
        let shape = goal.shape();
        if !Walking::suits(shape) {
            return Err(Error::Impossible(format!(
                "{shape} is too large for walking-distance, which needs at most 4 rows and 4 columns"
            )));
        }
        Ok(Walking {
            goal: goal.clone(),
            rows: Axis::new(goal, shape.rows(), |cell| shape.position(cell).0),
            cols: Axis::new(goal, shape.cols(), |cell| shape.position(cell).1),
        })
    }
}

impl Estimate for Walking {
    fn of(&self, board: &Board) -> Result<u32, Error> {
        board.fits(&self.goal)?;
        let distance = |axis: &Axis| axis.distance(axis.tally(board.cells()));
        Ok(distance(&self.rows) + distance(&self.cols))
    }

    fn after(&self, slide: Slide<'_>, before: u32) -> Result<u32, Error> {
        let is_horizontal = slide.from().abs_diff(slide.to()) == 1;
        let axis = if is_horizontal {
            &self.cols
        } else {
            &self.rows
        };
        let home = axis.home_of_tile[usize::from(slide.tile)];
        let [from, to] = [slide.from(), slide.to()].map(|cell| one(axis.line_of_cell[cell], home));
        let tally = axis.tally(slide.cells());
        Ok(before + axis.distance(tally - from + to) - axis.distance(tally))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
