//! Rows of numbers become a board: its shape, its blank and the order of its cells.

use tilebase::{Board, Remedy, Shape};

use crate::Error;
use crate::boards::lex::tiles::{MOST_CELLS, Seen, Tile};

pub(crate) const MAX_SIDE: usize = 16;
/// A line with this many tiles is taken for a board, and not for a row of a wide one.
pub(super) const SURE_CELLS: usize = 9;

/// What is known about a board before it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    /// The shape that it must have.
    pub(crate) shape: Option<Shape>,
    /// The shape that a flat list takes if it fits.
    pub(crate) goal_shape: Option<Shape>,
    pub(crate) column_major: bool,
    pub(crate) positions: bool,
    /// Whether its goal is in labels that do not read as numbers.
    pub(crate) has_labels: bool,
}

impl Hints {
    /// The same, where `shape`, if any, is that of the board's start or goal.
    pub(crate) fn like(self, shape: Option<Shape>) -> Hints {
        let goal_shape = shape.or(self.goal_shape);
        Hints { goal_shape, ..self }
    }

    pub(crate) fn in_numbers(self) -> Hints {
        Hints {
            has_labels: false,
            ..self
        }
    }

    /// How many rows a board of `shape` is written in, and how long they are.
    pub(crate) fn written(self, shape: Shape) -> (usize, usize) {
        match self.column_major {
            false => (shape.rows(), shape.cols()),
            true => (shape.cols(), shape.rows()),
        }
    }

    /// The cell that is written at `position`.
    pub(super) fn cell(self, shape: Shape, position: usize) -> usize {
        match self.column_major {
            false => position,
            true => position % shape.rows() * shape.cols() + position / shape.rows(),
        }
    }
}

/// A board, and how it was written.
pub(crate) struct Figure {
    pub(crate) board: Board,
    /// Whether the text showed where its rows end.
    pub(crate) is_marked: bool,
    /// Whether its tiles counted from 0 beside a mark for the blank, so that they have labels.
    pub(crate) is_renumbered: bool,
}

impl Figure {
    /// Whether the line that it was read from cannot be taken for a row of a larger board.
    pub(crate) fn is_sure(&self, hints: Hints) -> bool {
        let shape = self.board.shape();
        let is_expected = [hints.shape, hints.goal_shape].contains(&Some(shape));
        self.is_marked || shape.cells() >= SURE_CELLS || is_expected
    }
}

pub(super) fn build(rows: &[Vec<Tile>], hints: Hints) -> Result<Figure, Error> {
    let tiles = rows.concat();
    let shape = shape_of(rows, hints).map_err(|error| explain(error, rows, &tiles, hints))?;
    let count = shape.cells() as u64;
    let (has_mark, has_zero) = (tiles.contains(&None), tiles.contains(&Some(0)));
    let is_renumbered = has_mark && has_zero && is_each_once(&tiles, count - 2);
    let mut cells = [0; MOST_CELLS as usize];
    if hints.positions {
        let first = u64::from(!has_zero);
        if has_mark || !is_each_once(&tiles, count - 1 + first) {
            return Err(Error::new(format_args!(
                "a list of positions needs each of the cells 0 to {} once, or 1 to {count}",
                count - 1
            )));
        }
        for (tile, position) in tiles.iter().flatten().enumerate() {
            cells[hints.cell(shape, (position - first) as usize)] = tile as u8;
        }
    } else {
        for (position, &tile) in tiles.iter().enumerate() {
            cells[hints.cell(shape, position)] = match tile {
                None => 0,
                Some(tile) if tile < count => tile as u8 + u8::from(is_renumbered),
                Some(tile) if tile == count && !has_mark && !has_zero => 0,
                Some(tile) => return Err(out_of_range(tile, shape)),
            };
        }
    }
    let board = Board::new(shape, &cells[..shape.cells()])?;
    Ok(Figure {
        board: if is_renumbered {
            counted_from_zero(&board)?
        } else {
            board
        },
        is_marked: rows.len() > 1,
        is_renumbered,
    })
}

/// `board` with each tile labelled one lower.
pub(crate) fn counted_from_zero(board: &Board) -> Result<Board, Error> {
    relabelled(board, |tile| (tile - 1).to_string())
}

/// `board` with a label for each tile, in the order of their numbers.
pub(super) fn relabelled(board: &Board, label: impl Fn(u8) -> String) -> Result<Board, Error> {
    let labels = Vec::from_iter(
        board
            .cells()
            .iter()
            .map(|&tile| (tile > 0).then(|| label(tile))),
    );
    let cells = Vec::from_iter(labels.iter().map(Option::as_deref));
    Ok(Board::labelled(board.shape(), &cells)?)
}

fn is_each_once(tiles: &[Tile], highest: u64) -> bool {
    tiles.iter().all(|&tile| tile <= Some(highest)) && Seen::default().add_all(tiles)
}

pub(super) fn out_of_range(tile: u64, shape: Shape) -> Error {
    let more = if tile == u64::MAX { " or more" } else { "" };
    Error::new(format_args!(
        "tile {tile}{more} is out of range: a {shape} board has 0 to {}",
        shape.cells() - 1
    ))
}

pub(super) fn shape_of(rows: &[Vec<Tile>], hints: Hints) -> Result<Shape, Error> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        return Err(Error::new(format_args!(
            "row {} has {}, but row 1 has {width}",
            at + 1,
            count_tiles(rows[at].len())
        )));
    }
    let shape = match rows.len() {
        0 | 1 => flat_shape(width, hints)?,
        height if hints.column_major => Shape::new(width, height)?,
        height => Shape::new(height, width)?,
    };
    match hints.shape.filter(|&expected| expected != shape) {
        None => Ok(shape),
        Some(expected) => Err(Error::new(format_args!(
            "the board is {shape}, but {expected} is expected"
        ))),
    }
}

/// Adds the likely reason why tiles fit no shape.
fn explain(error: Error, rows: &[Vec<Tile>], tiles: &[Tile], hints: Hints) -> Error {
    let count = tiles.len();
    let lacks_only_blank =
        tiles.iter().all(|&tile| tile > Some(0)) && is_each_once(tiles, count as u64);
    let is_one_short = match rows {
        [_] => count > 4 && flat_shape(count + 1, hints).is_ok(),
        _ => rows.iter().map(Vec::len).max().unwrap_or(0) * rows.len() == count + 1,
    };
    let reason = match rows {
        _ if lacks_only_blank && is_one_short => "the blank seems left out, so write 0 for it",
        [_] if count > MAX_SIDE && hints.shape.is_none() && count.isqrt().pow(2) != count => {
            "if this is one row, a side has at most 16 cells"
        }
        _ => return error,
    };
    error.adding(reason)
}

fn count_tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn flat_shape(count: usize, hints: Hints) -> Result<Shape, Error> {
    let side = count.isqrt();
    match (hints.shape, hints.goal_shape) {
        _ if count == 0 => Err(Error::new("no board found: there are no tiles here")),
        (Some(shape), _) if shape.cells() == count => Ok(shape),
        (Some(shape), _) => Err(Error::new(format_args!(
            "a {shape} board has {} cells, not {count}",
            shape.cells()
        ))),
        _ if side * side == count && side > 1 => Ok(Shape::new(side, side)?),
        (_, Some(shape)) if shape.cells() == count => Ok(shape),
        _ => Err(no_shape(count)),
    }
}

fn no_shape(count: usize) -> Error {
    let rows = (2..=MAX_SIDE).filter(|&rows| count.is_multiple_of(rows));
    let shapes = rows.filter_map(|rows| Shape::new(rows, count / rows).ok());
    let shapes: Vec<String> = shapes.map(|shape| shape.to_string()).collect();
    let is_short_of_square = count > 4 && (count + 1).isqrt().pow(2) == count + 1;
    let hint = if is_short_of_square {
        " (or is a tile or the blank missing?)"
    } else {
        ""
    };
    let Some((last, others)) = shapes.split_last() else {
        let tiles = count_tiles(count);
        return Error::new(format_args!(
            "{tiles} cannot fill a board: each side must be from 2 to 16"
        ));
    };
    let others = others.join(", ");
    Error::new(format_args!("{count} tiles fit {others} and {last}{hint}"))
        .advising(Remedy::GiveShape)
}
