//! Divides a goal into the parts that are finished one after another.

use std::ops::Range;

use tilebase::{Board, Shape};

use super::Staging;

/// Two rows or columns of up to this many cells are finished at once.
pub(super) const MOST_AT_ONCE: usize = 10;
/// A table of up to this many entries takes some tens of milliseconds to build.
const SMALL_TABLE: usize = 1 << 22;
/// A line of five tiles is searched for whole among up to this many cells.
const MOST_SEARCHED: usize = 25;

/// The rectangle of a board that is not yet finished.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    rows: Range<usize>,
    cols: Range<usize>,
    /// The columns of the whole board.
    stride: usize,
}

/// Some tiles of the line along one side of a region.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// The cells of the region a line at a time, starting with this line.
    pub(super) cells: Vec<usize>,
    /// The cells in a line.
    pub(super) length: usize,
    /// The places in the line that are to be filled. Those before them are finished.
    pub(super) places: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Layer(Layer),
    /// All that is left.
    End(Region),
}

impl Part {
    pub(crate) fn cells(&self) -> Vec<usize> {
        match self {
            Part::Layer(layer) => layer.cells[layer.places.clone()].to_vec(),
            Part::End(region) => region.cells().collect(),
        }
    }

    pub(crate) fn tiles(&self, goal: &Board) -> Vec<u8> {
        let tiles = self.cells().into_iter().map(|cell| goal.cells()[cell]);
        tiles.filter(|&tile| tile != 0).collect()
    }
}

impl Region {
    fn cells(&self) -> impl Iterator<Item = usize> {
        let row = move |row: usize| self.cols.clone().map(move |col| row * self.stride + col);
        self.rows.clone().flat_map(row)
    }

    /// The region of `board` as a board of its own, with its tiles numbered in the order of `goal`.
    pub(super) fn cut(&self, board: &Board, goal: &Board) -> Board {
        let mut numbers = [0; 256];
        let tiles = self
            .cells()
            .map(|cell| goal.cells()[cell])
            .filter(|&tile| tile != 0);
        tiles
            .zip(1..)
            .for_each(|(tile, number)| numbers[usize::from(tile)] = number);
        let cells = Vec::from_iter(
            self.cells()
                .map(|cell| numbers[usize::from(board.cells()[cell])]),
        );
        let shape = Shape::new(self.rows.len(), self.cols.len()).expect("no side is under 2");
        Board::new(shape, &cells).expect("the other tiles are in place")
    }

    /// Takes a row off the region, and gives all the cells, with that row's first.
    fn peel_row(&mut self, blank_row: usize) -> Vec<usize> {
        let (cols, stride) = (self.cols.clone(), self.stride);
        let row = |row: usize| cols.clone().map(move |col| row * stride + col);
        peel(&mut self.rows, blank_row)
            .into_iter()
            .flat_map(row)
            .collect()
    }

    fn peel_column(&mut self, blank_col: usize) -> Vec<usize> {
        let (rows, stride) = (self.rows.clone(), self.stride);
        let column = |col: usize| rows.clone().map(move |row| row * stride + col);
        peel(&mut self.cols, blank_col)
            .into_iter()
            .flat_map(column)
            .collect()
    }
}

/// Takes the first line off, or the last if the blank belongs in the first. It gives all the lines,
/// from the one that it took.
fn peel(lines: &mut Range<usize>, blank: usize) -> Vec<usize> {
    let mut all = Vec::from_iter(lines.clone());
    if blank == lines.start {
        all.reverse();
        lines.end -= 1;
    } else {
        lines.start += 1;
    }
    all
}

pub(crate) fn parts(goal: &Board, staging: Staging) -> Vec<Part> {
    let shape = goal.shape();
    let (blank_row, blank_col) = shape.position(goal.blank());
    let mut region = Region {
        rows: 0..shape.rows(),
        cols: 0..shape.cols(),
        stride: shape.cols(),
    };
    let (mut parts, mut was_row) = (Vec::new(), false);
    loop {
        let (height, width) = (region.rows.len(), region.cols.len());
        if height == 2 && height * width <= MOST_AT_ONCE {
            parts.push(Part::End(region));
            return parts;
        }
        let is_columns_turn = staging == Staging::Fringe && was_row && width > 2;
        was_row = height > 2 && !is_columns_turn;
        let (cells, length) = match was_row {
            true => (region.peel_row(blank_row), width),
            false => (region.peel_column(blank_col), height),
        };
        for places in groups(length, cells.len()) {
            parts.push(Part::Layer(Layer {
                cells: cells.clone(),
                length,
                places,
            }));
        }
    }
}

/// Splits a line into groups that a small table or a short search can place. The last has at least
/// two tiles, since a lone tile cannot enter a corner past its finished neighbour.
fn groups(length: usize, cells: usize) -> Vec<Range<usize>> {
    let has_small_table = |&tiles: &usize| cells.saturating_pow(tiles as u32 + 1) <= SMALL_TABLE;
    let most = match length {
        5 if cells <= MOST_SEARCHED => length,
        _ => (1..=4).rev().find(has_small_table).unwrap_or(1),
    };
    let even = length.div_ceil(length.div_ceil(most));
    let last = length - even.max(2);
    let starts = (0..last).step_by(even);
    let groups = starts.map(|start| start..last.min(start + even));
    groups.chain(std::iter::once(last..length)).collect()
}
