//! Boards that a program holds as integers.

use tilebase::{Board, Shape};

use crate::boards::grid::{counted_from_zero, flat_shape};
use crate::{Error, ReadOptions};

/// The board with these tiles, in rows of `cols` if they were nested. Unlike text, they are taken as
/// they stand: 0 is the blank, and of the options only the shapes count.
///
/// ```
/// use tilebase_notation::{ReadOptions, board_from_integers};
///
/// let options = ReadOptions::default();
/// let board = board_from_integers(&[1, 2, 3, 4, 5, 0], Some(3), &options)?;
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// let error = board_from_integers(&[1, 2, 259, 0], None, &options).unwrap_err();
/// assert_eq!(error.cause(), "tile 259 is out of range: a 2x2 board has 0 to 3");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If they are no board, their shape is unknown, or it is not that of the options.
pub fn board_from_integers<T: Copy + Into<i128>>(
    tiles: &[T],
    cols: Option<usize>,
    options: &ReadOptions,
) -> Result<Board, Error> {
    let shape = match cols {
        Some(cols) => Shape::new(tiles.len().checked_div(cols).unwrap_or(0), cols)?,
        None => flat_shape(tiles.len(), options.hints)?,
    };
    if let Some(asked) = options.hints.shape.filter(|&asked| asked != shape) {
        return Err(Error::new(format_args!(
            "the board is {shape}, not {asked}"
        )));
    }
    let narrow = |&tile: &T| {
        let (tile, last) = (tile.into(), shape.cells() - 1);
        u8::try_from(tile).map_err(|_| {
            Error::new(format_args!(
                "tile {tile} is out of range: a {shape} board has 0 to {last}"
            ))
        })
    };
    let cells = tiles.iter().map(narrow).collect::<Result<Vec<u8>, _>>()?;
    Ok(Board::new(shape, &cells)?)
}

/// As [`board_from_integers`], where `None` is the blank. Beside it the tiles may count from 0.
pub fn board_from_cells(
    cells: &[Option<i64>],
    cols: Option<usize>,
    options: &ReadOptions,
) -> Result<Board, Error> {
    let is_each_once = |tile| cells.contains(&Some(tile));
    let counts_from_zero = cells.contains(&None) && (0..cells.len() as i64 - 1).all(is_each_once);
    let tile = |cell: &Option<i64>| cell.map_or(0, |tile| tile + i64::from(counts_from_zero));
    let board = board_from_integers(&Vec::from_iter(cells.iter().map(tile)), cols, options)?;
    match counts_from_zero {
        true => counted_from_zero(&board),
        false => Ok(board),
    }
}
