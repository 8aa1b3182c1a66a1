//! A board and its goal in one: where the occupant of each cell belongs.

use std::ops::Range;

use tilebase::{Board, Direction, Shape};

/// What is left to do, whatever the tiles are called. Any board can be the goal, so a solution can
/// be sought from either end, or between two of its boards.
#[derive(Clone, PartialEq, Eq)]
pub struct Permutation {
    shape: Shape,
    /// For each cell, the cell where its occupant belongs. The blank is an occupant too.
    homes: Vec<u8>,
    blank: usize,
}

impl Permutation {
    pub fn between(board: &Board, goal: &Board) -> Permutation {
        let homes = inverse(goal.cells());
        let home = |&tile: &u8| homes[usize::from(tile)];
        Permutation {
            shape: board.shape(),
            homes: board.cells().iter().map(home).collect(),
            blank: board.blank(),
        }
    }

    /// The goal itself, with the blank in the cell `blank`.
    pub fn solved(shape: Shape, blank: usize) -> Permutation {
        let homes = (0..shape.cells()).map(|cell| cell as u8).collect();
        Permutation {
            shape,
            homes,
            blank,
        }
    }

    /// The way from the goal to the board.
    pub fn reversed(&self) -> Permutation {
        Permutation {
            shape: self.shape,
            homes: inverse(&self.homes),
            blank: self.blank_home(),
        }
    }

    /// The part in `rows` and `cols`. Every tile outside it must be at home.
    pub fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Permutation {
        let inside = |cell: usize| {
            let (row, col) = self.shape.position(cell);
            (row - rows.start) * cols.len() + col - cols.start
        };
        let line = |row: usize| cols.clone().map(move |col| row * self.shape.cols() + col);
        let cells = rows.clone().flat_map(line);
        Permutation {
            shape: Shape::new(rows.len(), cols.len()).expect("two lines are left each way"),
            homes: cells.map(|cell| inside(self.home(cell)) as u8).collect(),
            blank: inside(self.blank),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Where the occupant of `cell` belongs.
    pub fn home(&self, cell: usize) -> usize {
        self.homes[cell].into()
    }

    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    /// Where the tile is that belongs in `home`.
    pub fn find(&self, home: usize) -> usize {
        let found = self.homes.iter().position(|&at| usize::from(at) == home);
        found.expect("each cell is the home of one occupant")
    }

    pub fn is_solved(&self) -> bool {
        (0..self.homes.len()).all(|cell| self.home(cell) == cell)
    }

    /// The Manhattan distance.
    pub fn manhattan(&self) -> usize {
        let tiles = (0..self.homes.len()).filter(|&cell| cell != self.blank);
        tiles
            .map(|cell| apart(self.shape, cell, self.home(cell)))
            .sum()
    }

    /// Moves the blank, which must stay on the board.
    pub fn play(&mut self, direction: Direction) {
        let next = self.shape.neighbour(self.blank, direction);
        let next = next.expect("the move is legal");
        self.homes.swap(self.blank, next);
        self.blank = next;
    }
}

/// The steps from one cell to another.
pub fn apart(shape: Shape, one: usize, other: usize) -> usize {
    let (one, other) = (shape.position(one), shape.position(other));
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

fn inverse(permutation: &[u8]) -> Vec<u8> {
    let mut inverse = vec![0; permutation.len()];
    for (from, &to) in permutation.iter().enumerate() {
        inverse[usize::from(to)] = from as u8;
    }
    inverse
}
