//! Turning any goal into the canonical goal of its class, so that few tables serve all goals.

use crate::{Board, Direction, Shape};

/// The goals that share a table: those whose blanks mirror or transpose into each other.
///
/// Its canonical goal has the tiles in order around the blank, the narrow side as its width, and
/// the blank in the lowest cell that a symmetry can bring it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    shape: Shape,
    blank: u8,
}

impl Class {
    /// The class of the goals of `shape` that have the blank in cell `blank`.
    pub fn new(shape: Shape, blank: usize) -> Class {
        Turn::to_canonical(shape, blank).class(blank)
    }

    /// The class of `goal`.
    pub fn of(goal: &Board) -> Class {
        Class::new(goal.shape(), goal.blank())
    }

    /// Every class of a shape.
    pub fn all(shape: Shape) -> Vec<Class> {
        let mut classes: Vec<_> = (0..shape.cells())
            .map(|blank| Class::new(shape, blank))
            .collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// The canonical shape.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The cell of the canonical goal's blank.
    #[inline]
    pub fn blank(self) -> usize {
        self.blank.into()
    }

    /// The parity of the inversions of the canonical boards that are solvable with this blank.
    pub fn parity(self, blank: usize) -> u32 {
        let row = |cell| self.shape.position(cell).0;
        // A vertical move takes a tile past `cols - 1` others.
        ((self.shape.cols() - 1) * (row(blank) + row(self.blank())) % 2) as u32
    }

    /// Whether the canonical boards with this blank are an odd number of single moves from the goal.
    pub fn is_odd(self, blank: usize) -> bool {
        self.shape.colour(blank) != self.shape.colour(self.blank())
    }

    /// Where a cell of `goal` lies on the canonical board of its class.
    pub fn canonical_cell(goal: &Board, cell: usize) -> usize {
        Turn::to_canonical(goal.shape(), goal.blank()).cell(cell)
    }

    /// The canonical goal.
    pub fn goal(self) -> Board {
        let mut cells: Vec<u8> = (1..self.shape.cells()).map(|tile| tile as u8).collect();
        cells.insert(self.blank(), 0);
        Board::trusted(self.shape, &cells)
    }
}

/// One of the eight symmetries of a rectangle: mirror, then transpose.
#[derive(Clone, Copy)]
struct Turn {
    shape: Shape,
    mirror_rows: bool,
    mirror_cols: bool,
    transpose: bool,
}

impl Turn {
    /// Which of several equally good turns is taken fixes the order of `Table::boards_at`, and
    /// with it the boards that a seed draws. It must never change.
    fn to_canonical(shape: Shape, blank: usize) -> Turn {
        let (row, col) = shape.position(blank);
        let (rows_below, cols_right) = (shape.rows() - 1 - row, shape.cols() - 1 - col);
        Turn {
            shape,
            mirror_rows: rows_below < row,
            mirror_cols: cols_right < col,
            transpose: if shape.rows() == shape.cols() {
                row.min(rows_below) > col.min(cols_right)
            } else {
                shape.rows() < shape.cols()
            },
        }
    }

    fn class(self, blank: usize) -> Class {
        Class {
            shape: if self.transpose {
                self.shape.transposed()
            } else {
                self.shape
            },
            blank: self.cell(blank) as u8,
        }
    }

    fn cell(self, cell: usize) -> usize {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (row, col) = self.shape.position(cell);
        let row = if self.mirror_rows {
            rows - 1 - row
        } else {
            row
        };
        let col = if self.mirror_cols {
            cols - 1 - col
        } else {
            col
        };
        if self.transpose {
            col * rows + row
        } else {
            row * cols + col
        }
    }

    fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let mirrored = match direction {
            Down | Up if self.mirror_rows => direction.opposite(),
            Left | Right if self.mirror_cols => direction.opposite(),
            _ => direction,
        };
        if self.transpose {
            [Right, Up, Down, Left][mirrored as usize]
        } else {
            mirrored
        }
    }
}

/// The map from a user's boards to canonical ones, for a goal of up to 16 cells.
///
/// For the goal `1 2 3/4 5 6/7 8 0` it turns the board by half, to `0 8 7/6 5 4/3 2 1`, and
/// renames tile `t` to `9 - t`. That gives `0 1 2/3 4 5/6 7 8`, and swaps U with D and L with R.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    class: Class,
    shape: Shape,
    /// The canonical cell of each of the user's cells.
    pub(crate) cell: [u8; 16],
    /// The user's cell for each canonical cell.
    pub(crate) source: [u8; 16],
    /// The canonical tile for each of the user's tiles. A number that is no tile stays itself.
    pub(crate) label: [u8; 16],
    /// The user's tile for each canonical tile.
    name: [u8; 16],
    direction: [Direction; 4],
}

impl Symmetry {
    /// The map that takes `goal` to the canonical goal of its class.
    pub fn new(goal: &Board) -> Symmetry {
        let turn = Turn::to_canonical(goal.shape(), goal.blank());
        let class = turn.class(goal.blank());
        let mut symmetry = Symmetry {
            class,
            shape: goal.shape(),
            cell: [0; 16],
            source: [0; 16],
            label: std::array::from_fn(|tile| tile as u8),
            name: [0; 16],
            direction: Direction::ALL.map(|direction| turn.direction(direction)),
        };
        let canonical = class.goal();
        for (from, &tile) in goal.cells().iter().enumerate() {
            let to = turn.cell(from);
            let label = canonical.cells()[to];
            symmetry.cell[from] = to as u8;
            symmetry.source[to] = from as u8;
            symmetry.label[usize::from(tile)] = label;
            symmetry.name[usize::from(label)] = tile;
        }
        symmetry
    }

    /// The class of the goal.
    pub fn class(&self) -> Class {
        self.class
    }

    /// The user's board that has these canonical cells.
    pub(crate) fn restore(&self, canonical: &[u8; 16]) -> Board {
        let cells = self
            .cell
            .map(|from| self.name[usize::from(canonical[usize::from(from)])]);
        Board::trusted(self.shape, &cells[..self.shape.cells()])
    }

    /// What the user's `direction` is on the canonical board.
    #[inline]
    pub fn direction(&self, direction: Direction) -> Direction {
        self.direction[direction as usize]
    }
}
