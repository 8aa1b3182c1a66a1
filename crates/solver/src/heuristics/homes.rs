//! Where each tile belongs, and the lower bounds that follow from it without a table.

use tilebase::{Board, Shape};

/// Where each tile belongs in a goal.
#[derive(Clone, Debug)]
pub(crate) struct Homes {
    shape: Shape,
    /// The row and the column of each tile's home.
    of_tile: [[u8; 2]; 256],
    /// The row and the column of each cell, to spare a division.
    of_cell: [[u8; 2]; 256],
}

/// A row or a column.
#[derive(Clone, Copy)]
enum Axis {
    Row,
    Column,
}

impl Homes {
    pub fn new(goal: &Board) -> Homes {
        let mut homes = Homes {
            shape: goal.shape(),
            of_tile: [[0; 2]; 256],
            of_cell: [[0; 2]; 256],
        };
        for (cell, &tile) in goal.cells().iter().enumerate() {
            let (row, col) = goal.shape().position(cell);
            homes.of_cell[cell] = [row as u8, col as u8];
            homes.of_tile[usize::from(tile)] = homes.of_cell[cell];
        }
        homes
    }

    /// The cell where `tile` belongs.
    pub fn cell(&self, tile: u8) -> usize {
        let [row, col] = self.of_tile[usize::from(tile)];
        usize::from(row) * self.shape.cols() + usize::from(col)
    }

    /// The rows plus the columns between `cell` and the home of `tile`.
    #[inline]
    pub fn steps(&self, tile: u8, cell: usize) -> u32 {
        let (home, here) = (self.of_tile[usize::from(tile)], self.of_cell[cell % 256]);
        u32::from(home[0].abs_diff(here[0]) + home[1].abs_diff(here[1]))
    }

    /// The steps of all tiles from their homes. The blank is not a tile.
    pub fn manhattan(&self, cells: &[u8]) -> u32 {
        let tiles = cells.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| self.steps(tile, cell)).sum()
    }

    /// Manhattan distance, plus two moves for each tile that must leave its home row or column to
    /// let the others there pass.
    pub fn linear_conflict(&self, cells: &[u8]) -> u32 {
        let lines = |axis, count| {
            (0..count).map(move |line| self.must_leave(axis, line, |cell| cells[cell]))
        };
        let leaving: u32 = lines(Axis::Row, self.shape.rows())
            .chain(lines(Axis::Column, self.shape.cols()))
            .sum();
        self.manhattan(cells) + 2 * leaving
    }

    /// [`Homes::linear_conflict`] after the tile in cell `from` slides into `blank`, given that it
    /// is `before` now.
    #[inline]
    pub fn linear_conflict_after(
        &self,
        cells: &[u8],
        before: u32,
        from: usize,
        blank: usize,
    ) -> u32 {
        let tile = cells[from];
        let after = before + self.steps(tile, blank) - self.steps(tile, from);
        // Only the tile's own home line can change, and only if the tile enters or leaves it.
        let (old, new) = (self.of_cell[from % 256], self.of_cell[blank % 256]);
        let axis = if old[0] == new[0] {
            Axis::Column
        } else {
            Axis::Row
        };
        let home = self.of_tile[usize::from(tile)][axis as usize];
        let (cell, enters) = match home {
            _ if home == new[axis as usize] => (blank, true),
            _ if home == old[axis as usize] => (from, false),
            _ => return after,
        };
        let with = |held: u8| {
            self.must_leave(
                axis,
                home.into(),
                |at| if at == cell { held } else { cells[at] },
            )
        };
        let change = 2 * (with(tile) - with(0));
        if enters {
            after + change
        } else {
            after - change
        }
    }

    /// Of the tiles in a line that belong there, how many are outside a longest run that is
    /// already in order. Counting reversed pairs instead would overestimate.
    #[inline]
    fn must_leave(&self, axis: Axis, line: usize, tile_in: impl Fn(usize) -> u8) -> u32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (first, stride, len) = match axis {
            Axis::Row => (line * cols, 1, cols),
            Axis::Column => (line, cols, rows),
        };
        // Patience sorting, with the tops of the piles as bits: a tile covers the next higher top,
        // and then has to leave, or it starts a pile.
        let (mut tops, mut leaving) = (0u32, 0);
        for tile in (0..len).map(|step| tile_in(first + step * stride)) {
            let home = self.of_tile[usize::from(tile)];
            let belongs = (tile != 0) & (usize::from(home[axis as usize]) == line);
            let place = u32::from(belongs) << home[1 - axis as usize];
            let higher = tops & place.wrapping_neg();
            tops ^= higher & higher.wrapping_neg() | place;
            leaving += u32::from(higher != 0);
        }
        leaving
    }
}
