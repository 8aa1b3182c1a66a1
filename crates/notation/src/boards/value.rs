//! The text of one field or one argument.

use tilebase::{Board, Goal, Shape};

use crate::boards::grid::{Hints, Stated, Statement, labelled};
use crate::boards::lex::{Frames, Next};
use crate::boards::lines::{Lines, Origin};
use crate::text::Window;
use crate::{Error, ReadOptions};

/// Reads exactly one board, and the goal if the text labels one beside it.
///
/// A goal by itself counts as the board, since the field may be that of a goal.
pub(crate) fn read(text: &str, hints: Hints) -> (Result<Board, Error>, Stated) {
    if let Some(board) = as_printed(text, hints) {
        return (Ok(board), Ok(None));
    } else if hints.has_labels {
        return (labelled::board(text, hints), Ok(None));
    }
    let (mut boards, mut goals) = (Vec::new(), Vec::new());
    for statement in statements(text, hints) {
        match statement {
            Statement::Board(asked) => {
                boards.push(asked.board);
                goals.extend(asked.goal.transpose());
            }
            Statement::Goal(goal, _) | Statement::LeadingGoal(goal, _) => goals.push(goal),
            Statement::Fault(error) => boards.push(Err(error)),
            Statement::Label(..) | Statement::Mention(_) | Statement::Warning(_) => {}
        }
    }
    if boards.is_empty() {
        boards.extend(goals.drain(..).filter_map(|goal| match goal {
            Ok(Goal::Board(board)) => Some(Ok(board)),
            goal => goal.err().map(Err),
        }));
    }
    let board = match &boards[..] {
        [] => Err(Error::new("no board found")),
        [Err(error), ..] | [_, Err(error), ..] => Err(error.clone().unplaced()),
        [Ok(board)] if goals.len() < 2 => Ok(board.clone()),
        _ => Err(several_boards()),
    };
    (board, goals.pop().transpose())
}

/// All that the text says, in its order.
pub(crate) fn statements(text: &str, hints: Hints) -> Vec<Statement> {
    let options = ReadOptions {
        hints,
        ..ReadOptions::default()
    };
    let mut lines = Lines::new(&options, Origin::of_value(text));
    if let Err(error) = read_lines(text, &mut lines) {
        lines.say(Statement::Fault(error));
    }
    lines.stack.statements
}

pub(crate) fn several_boards() -> Error {
    Error::new("this is several boards, where one is expected")
}

fn read_lines(text: &str, lines: &mut Lines) -> Result<(), Error> {
    let mut frames = Frames::new();
    while let Next::Frame(frame) = frames.next(Window::whole(text))? {
        lines.frame(&frame, &mut frames)?;
    }
    lines.finish();
    Ok(())
}

/// A short cut for a 3x3 board as `312475680` or `3 1 2/4 7 5/6 8 0`, and for any other as it
/// prints. These fill most columns of boards.
pub(crate) fn as_printed(text: &str, hints: Hints) -> Option<Board> {
    let digits = |cells: [u8; 9]| {
        Board::new(
            Shape::new(3, 3).ok()?,
            &cells.map(|cell| cell.wrapping_sub(b'0')),
        )
        .ok()
    };
    let is_plain = |byte| matches!(byte, b'0'..=b'9' | b' ' | b'/');
    let board = match *text.as_bytes() {
        _ if hints.column_major || hints.positions => None,
        [a, b, c, d, e, f, g, h, i] if !text.contains('/') => digits([a, b, c, d, e, f, g, h, i]),
        [
            a,
            b' ',
            b,
            b' ',
            c,
            b'/',
            d,
            b' ',
            e,
            b' ',
            f,
            b'/',
            g,
            b' ',
            h,
            b' ',
            i,
        ] => digits([a, b, c, d, e, f, g, h, i]),
        _ if text.len() <= 64
            && text.contains(' ')
            && text.contains('/')
            && text.bytes().all(is_plain) =>
        {
            text.parse().ok()
        }
        _ => None,
    };
    board.filter(|board| hints.shape.is_none_or(|shape| shape == board.shape()))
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
                    let hints = Hints {
                        shape,
                        ..Hints::default()
                    };
                    if let Some(board) = as_printed(&text, hints) {
                        // A comment keeps the short cut out.
                        assert_eq!(read(&format!("{text} # x"), hints).0, Ok(board), "{text}");
                        taken += 1;
                    }
                }
            }
        }
        assert!(taken > 20);
    }
}
