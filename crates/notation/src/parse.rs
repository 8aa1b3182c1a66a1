//! Boards and goals given as strings.

use tilebase::{Board, Goal};

use crate::error::quoted;
use crate::parser::Origin;
use crate::token::fold;
use crate::{BoardReader, Error, ReadOptions, prose};

fn boards<'a>(
    text: &'a str,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Board, Error>> + use<'a> {
    let reader = BoardReader::with_origin(text.as_bytes(), "", options, Origin::Value);
    reader.map(|board| board.map_err(|error| Error::new(error.cause())))
}

/// Reads exactly one board, in any form.
///
/// ```
/// use tilebase_notation::{ReadOptions, parse_board};
///
/// for text in ["312 475 68b", "[3 1 2; 4 7 5; 6 8 0]", "3 1 2\n4 7 5\n6 8 _"] {
///     assert_eq!(parse_board(text, &ReadOptions::default())?.to_string(), "3 1 2/4 7 5/6 8 0");
/// }
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no board, can be read in two ways, or holds several boards.
pub fn parse_board(text: &str, options: &ReadOptions) -> Result<Board, Error> {
    if let Some(board) = as_printed(text, options) {
        return Ok(board);
    }
    let mut boards = boards(text, options);
    let board = boards
        .next()
        .unwrap_or_else(|| Err(Error::new("no board found")))?;
    match boards.next().transpose()? {
        None => Ok(board),
        Some(_) => Err(Error::new("this is several boards, where one is expected")),
    }
}

/// A short cut for `312475680` and `3 1 2/4 7 5/6 8 0`, which fill most columns of boards.
fn as_printed(text: &str, options: &ReadOptions) -> Option<Board> {
    let is_plain = |byte| matches!(byte, b'0'..=b'9' | b' ' | b'/');
    if options.column_major || text.len() > 64 || !text.bytes().all(is_plain) {
        return None;
    }
    let board: Board = text.parse().ok()?;
    let is_printed = match text.contains(' ') {
        true => text.contains('/'),
        false => text.len() == 9,
    };
    (is_printed && options.shape.is_none_or(|shape| shape == board.shape())).then_some(board)
}

/// Reads a program's arguments: one board spread over them all, or boards in each.
///
/// ```
/// use tilebase_notation::{ReadOptions, parse_boards};
///
/// let options = ReadOptions::default();
/// assert_eq!(parse_boards(&["312", "475", "680"], &options).len(), 1);
/// assert_eq!(parse_boards(&["312475680", "724506831"], &options).len(), 2);
/// ```
///
/// A bad board is one error in its place. The list is never empty.
pub fn parse_boards(
    arguments: &[impl AsRef<str>],
    options: &ReadOptions,
) -> Vec<Result<Board, Error>> {
    let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
    // Arguments that each hold several tiles are rows: `"1 2 3" "4 5 0"`.
    let is_row =
        |argument: &&str| argument.contains(' ') && !argument.contains(['[', '(', '{', '/']);
    let joint = if arguments.iter().all(is_row) {
        "/"
    } else {
        " "
    };
    let joined = parse_board(&arguments.join(joint), options);
    if joined.is_ok() {
        return vec![joined];
    }
    let apart: Vec<_> = arguments
        .iter()
        .flat_map(|argument| boards(argument, options))
        .collect();
    let is_board =
        |board: &Result<Board, Error>| board.as_ref().is_ok_and(|board| board.shape().cells() > 4);
    let several = arguments.len() == 1
        || apart.iter().any(is_board)
        || arguments
            .iter()
            .any(|argument| prose::might_be_board(argument))
        || (!apart.is_empty() && apart.iter().all(Result::is_ok));
    if several { apart } else { vec![joined] }
}

/// Reads `first`, `last` or `snail`, or a board in any form.
///
/// ```
/// use tilebase::Goal;
/// use tilebase_notation::{ReadOptions, parse_goal};
///
/// let options = ReadOptions::default();
/// assert_eq!(parse_goal("Snail", &options)?, Goal::Snail);
/// assert_eq!(parse_goal("[[1, 2], [3, _]]", &options)?.to_string(), "1 2/3 0");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is neither.
pub fn parse_goal(text: &str, options: &ReadOptions) -> Result<Goal, Error> {
    if text.contains(char::is_numeric) {
        return parse_board(text, options).map(Goal::Board);
    }
    let name: String = text.chars().map(fold).collect();
    name.trim().to_lowercase().parse().map_err(|_| {
        Error::new(format_args!(
            "{} is not a goal: choose first, last or snail, or give a board",
            quoted(text)
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_reads_what_the_long_way_does() {
        let shapes = ["2x2", "2x3", "3x2", "3x3"].map(|shape| shape.parse().ok());
        let mut taken = 0;
        for tiles in ["3210", "412503", "31247560", "312475680", "012345678"] {
            // Every way to put nothing, a space or a slash after each tile.
            for joints in 0..3usize.pow(tiles.len() as u32) {
                let joint = |at: usize| ["", " ", "/"][joints / 3usize.pow(at as u32) % 3];
                let parts = (0..tiles.len()).flat_map(|at| [&tiles[at..=at], joint(at)]);
                let text: String = parts.collect();
                for shape in shapes.into_iter().chain([None]) {
                    let options = ReadOptions::default().shape(shape);
                    if let Some(board) = as_printed(&text, &options) {
                        assert_eq!(
                            Vec::from_iter(boards(&text, &options)),
                            [Ok(board)],
                            "{text}"
                        );
                        taken += 1;
                    }
                }
            }
        }
        assert!(taken > 20);
    }
}
