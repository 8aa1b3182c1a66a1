//! The beam's score, as tables: lower is nearer to the goal. It is a guess, never a bound.

use tilebase::{Direction, Shape};

use super::drift::{self, Drift};
use super::permutation::apart;
use super::terms::{self, AROUND, Offset};
use super::tile::{AT_HOME, Tile};
use super::weights::Weights;

/// A board and whatever follows it, so long that no cell needs its bounds checked.
pub type Window = [Tile; WINDOW];
pub const WINDOW: usize = 512;

/// What the score needs to know of a cell.
#[derive(Clone, Copy, Default)]
struct Cell {
    around: [u16; 8],
    /// Its row in the high half, and its column in the low.
    place: u8,
    /// Its place in `Score::order`.
    rank: u8,
}

/// What a move does to the score.
pub struct Change {
    /// To the terms of tiles, which add up from move to move.
    pub tiles: i32,
    /// The new terms of the blank and the front, which replace the old.
    pub blank: i32,
    /// The new number of cells behind the front.
    pub placed: u8,
    /// The new way home of the tile that has moved.
    pub way: u8,
}

/// The score for one shape and one home of the blank.
pub struct Score<'a> {
    weights: &'a Weights,
    shape: Shape,
    cells: Box<[Cell; 256]>,
    /// The cells, those most remote from the blank's home first.
    order: Vec<u8>,
    /// By a tile's cell and its home: its own terms, shifted up to make room for its way home.
    tiles: Vec<[i32; 256]>,
    /// By the number of cells behind the front, and the blank's cell.
    fronts: Vec<[i32; 256]>,
}

impl<'a> Score<'a> {
    pub fn new(weights: &'a Weights, shape: Shape, blank_home: usize) -> Score<'a> {
        let count = shape.cells();
        let weight = |term: usize| i32::from(weights.terms[term]);
        let order = order(shape, blank_home);
        let mut cells = Box::new([Cell::default(); 256]);
        for (rank, cell) in order.iter().map(|&cell| usize::from(cell)).enumerate() {
            cells[cell] = Cell {
                around: AROUND.map(|toward| beside(shape, cell, toward) as u16),
                place: Tile::new(shape, cell, cell).home,
                rank: rank as u8,
            };
        }
        let mut tiles = vec![[0; 256]; count];
        for (cell, tiles) in tiles.iter_mut().enumerate() {
            for home in 0..count {
                let (tile, mut sum) = (Tile::new(shape, cell, home), 0);
                terms::tile(shape, cell, home, blank_home, |term, times| {
                    sum += weight(term) * times
                });
                tiles[usize::from(tile.home)] = sum << 8 | i32::from(tile.way);
            }
        }
        let mut fronts = vec![[0; 256]; count];
        for (placed, fronts) in fronts.iter_mut().enumerate() {
            let from_front = |cell| apart(shape, order[placed].into(), cell);
            for (blank, sum) in fronts[..count].iter_mut().enumerate() {
                let (remote, away) = (from_front(blank_home), from_front(blank));
                terms::front(placed, remote, away, |term, times| {
                    *sum += weight(term) * times
                });
            }
        }
        Score {
            weights,
            shape,
            cells,
            order,
            tiles,
            fronts,
        }
    }

    pub fn drift(&self, board: &[Tile]) -> Drift {
        let blank_home = self.order[self.order.len() - 1];
        Drift::of(self.shape, &board[..self.shape.cells()], blank_home.into())
    }

    /// What `drift` adds to the score, by the blank's cell.
    pub fn pulls(&self, drift: &Drift) -> [i32; 256] {
        let weights = &self.weights.terms[terms::DRIFT..];
        let weigh = |times: &[i32; terms::DRIFTS]| {
            let terms = times
                .iter()
                .zip(weights)
                .map(|(times, &weight)| times * i32::from(weight));
            terms.sum::<i32>() / drift::PARTS
        };
        let (rows, cols) = (
            drift.rows.each_ref().map(weigh),
            drift.cols.each_ref().map(weigh),
        );
        let mut pulls = [0; 256];
        for (pull, cell) in pulls.iter_mut().zip(&self.cells[..self.shape.cells()]) {
            *pull = rows[usize::from(cell.place >> 4)] + cols[usize::from(cell.place & 15)];
        }
        pulls
    }

    /// The number of cells behind the front, given that there are at least `known`. When it is that
    /// of the tiles, the board is solved.
    #[inline]
    pub fn placed(&self, board: &[Tile], known: usize) -> usize {
        let is_placed = |&&cell: &&u8| board[usize::from(cell)].way == AT_HOME;
        known + self.order[known..].iter().take_while(is_placed).count()
    }

    /// The change when the blank moves in `direction`, from the cell `blank` to the cell `next`.
    #[inline(always)]
    pub fn change(
        &self,
        board: &Window,
        placed: u8,
        blank: u8,
        next: u8,
        direction: Direction,
    ) -> Change {
        let (from, to) = (
            &self.cells[usize::from(next)],
            &self.cells[usize::from(blank)],
        );
        let Tile { way, home } = board[usize::from(next)];
        let own = |cell: u8| self.tiles[usize::from(cell)][usize::from(home)];
        let tile = Tile {
            way: own(blank) as u8,
            home,
        };
        let (old, new) = (usize::from(way), usize::from(tile.way));
        let Weights {
            pairs, by_blank, ..
        } = self.weights;

        // The loop reads the board as it was, so it finds the tile and the blank in each other's places.
        let (ahead, behind) = (direction as usize, direction.opposite() as usize);
        let mut tiles = (own(blank) >> 8) - (own(next) >> 8) - i32::from(pairs[new][ahead][old]);
        let mut around = i32::from(by_blank[behind][new])
            - i32::from(by_blank[behind][usize::from(Tile::NONE.way)]);
        for side in 0..AROUND.len() {
            let left = usize::from(board[usize::from(from.around[side]) % WINDOW].way);
            let joined = usize::from(board[usize::from(to.around[side]) % WINDOW].way);
            tiles += i32::from(pairs[new][side][joined]) - i32::from(pairs[old][side][left]);
            around += i32::from(by_blank[side][left]);
        }

        // A vertical move changes the tile's row, and keeps the order in its column.
        let in_row = matches!(direction, Direction::Down | Direction::Up);
        let line = if in_row { 0xF0 } else { 0x0F };
        let (leaves, enters) = (
            (from.place ^ home) & line == 0,
            (to.place ^ home) & line == 0,
        );
        if leaves | enters {
            let (cell, sign) = if enters { (to, 1) } else { (from, -1) };
            tiles += sign * self.reversals(board, cell, home, in_row);
        }

        let mut placed = placed;
        if (tile.way == AT_HOME) & (to.rank == placed) {
            placed = self.placed(board, usize::from(placed) + 1) as u8;
        }
        placed = placed.min(from.rank);
        let blank = around + self.fronts[usize::from(placed)][usize::from(next)];
        Change {
            tiles,
            blank,
            placed,
            way: tile.way,
        }
    }

    /// The weight of the tiles that are in the wrong order with one in `cell`, in the row or the
    /// column of its `home`.
    #[inline(always)]
    fn reversals(&self, board: &Window, cell: &Cell, home: u8, in_row: bool) -> i32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (row, col) = (usize::from(cell.place >> 4), usize::from(cell.place & 15));
        let (first, stride, length, place, line, term) = if in_row {
            (row * cols, 1, cols, col, 0xF0, terms::reversed(row, rows))
        } else {
            (col, cols, rows, row, 0x0F, terms::reversed(col, cols))
        };
        // The blank is in the tile's place or in the next line, so it is never counted.
        let mut count = 0;
        for other in 0..length {
            let tile = board[(first + other * stride) % WINDOW];
            let is_reversed = ((other < place) != (tile.home < home)) & (other != place);
            count += i32::from(((tile.home ^ home) & line == 0) & is_reversed);
        }
        count * i32::from(self.weights.terms[term])
    }
}

/// The cells, those most remote from the blank's home first.
pub fn order(shape: Shape, blank_home: usize) -> Vec<u8> {
    let mut order: Vec<u8> = (0..shape.cells()).map(|cell| cell as u8).collect();
    order.sort_by_key(|&cell| std::cmp::Reverse(apart(shape, cell.into(), blank_home)));
    order
}

/// The cell that lies `toward` from `cell`, or the one that stands for all beyond the edge.
pub fn beside(shape: Shape, cell: usize, (down, right): Offset) -> usize {
    let (row, col) = shape.position(cell);
    let (row, col) = (
        row.wrapping_add_signed(down as isize),
        col.wrapping_add_signed(right as isize),
    );
    if row < shape.rows() && col < shape.cols() {
        row * shape.cols() + col
    } else {
        shape.cells()
    }
}
