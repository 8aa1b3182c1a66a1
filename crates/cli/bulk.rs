//! Whole batches answered from a complete table, and printed without a record a board.
//!
//! The lines are the same as those of the records, which the tests compare them with.

use tilebase::{Board, Table};
use tilebase_notation::MoveStyle;

use crate::failure::Result;
use crate::input::Boards;
use crate::memo::{Memo, Spelling};
use crate::output::{Format, Output};
use crate::spelling;

/// So many rows at a time stay in the cache on their way out.
const ROWS: usize = 1024;

/// The text of a record around its board, up to its distance.
struct Opening {
    before: &'static [u8],
    after: Vec<u8>,
}

impl Opening {
    fn new(format: Format, goal: &Board) -> Option<Opening> {
        let (before, after) = match format {
            Format::Text | Format::Plain => return None,
            Format::Json => (
                "{\"board\":\"",
                format!("\",\"goal\":\"{goal}\",\"distance\":"),
            ),
            Format::Csv => ("", format!(",{goal},")),
        };
        Some(Opening {
            before: before.as_bytes(),
            after: after.into_bytes(),
        })
    }

    #[inline]
    fn write(&self, goal: &Board, cells: &[u8], text: &mut Vec<u8>) {
        if !self.before.is_empty() {
            text.extend_from_slice(self.before);
        }
        spelling::board(goal.shape(), cells, text);
        text.extend_from_slice(&self.after);
    }
}

/// Appends a distance, and no line end.
#[inline]
fn distance(distance: i8, text: &mut Vec<u8>) {
    let (line, used) = LINES[usize::from(distance as u8)];
    text.extend_from_slice(&line);
    text.truncate(text.len() - line.len() + usize::from(used) - 1);
}

/// Prints the distances, unless the table is damaged: then the boards are to be taken one by one, so
/// that those before the damage are still answered.
pub fn distances(out: &mut Output, table: &Table, boards: &Boards<'_>) -> Result<bool> {
    let mut distances = vec![0; boards.len()];
    if table.distances(boards.cells, &mut distances).is_err() {
        return Ok(false);
    }
    let Some(opening) = Opening::new(out.format, table.goal()) else {
        out.in_bulk(&[], |text| lines(&distances, text))?;
        return Ok(true);
    };
    let (size, is_json) = (boards.goal.shape().cells(), out.format == Format::Json);
    for (cells, distances) in boards.cells.chunks(size * ROWS).zip(distances.chunks(ROWS)) {
        out.in_bulk(&["board", "goal", "distance"], |text| {
            for (cells, &found) in cells.chunks_exact(size).zip(distances) {
                opening.write(table.goal(), cells, text);
                distance(found, text);
                text.extend(is_json.then_some(b'}'));
                text.push(b'\n');
            }
        })?;
    }
    Ok(true)
}

fn lines(distances: &[i8], text: &mut Vec<u8>) {
    let mut end = text.len();
    text.resize(end + 4 * distances.len(), 0);
    let room = &mut text[..];
    for &distance in distances {
        let (line, used) = LINES[usize::from(distance as u8)];
        room[end..end + 4].copy_from_slice(&line);
        end += usize::from(used);
    }
    text.truncate(end);
}

/// Prints a solution for each board, in the single metric and in letters.
pub fn solutions(
    out: &mut Output,
    table: &Table,
    boards: &Boards<'_>,
    style: MoveStyle,
    memo: &mut Memo,
) -> Result {
    let (size, letters) = (
        boards.goal.shape().cells(),
        memo.serves(table, boards.len())
            .then(|| Spelling::new(style)),
    );
    let row = Row::new(out.format, table.goal());
    for cells in boards.cells.chunks(size * ROWS) {
        let part: Vec<Board> = Boards { cells, ..*boards }.iter().collect();
        // On damage the boards are taken one by one, so that those before it are still answered.
        if let Some(letters) = &letters
            && let Ok(solutions) = memo.solve(table, &part)
        {
            out.in_bulk(&Row::COLUMNS, |text| {
                for (cells, moves) in cells.chunks_exact(size).zip(solutions) {
                    row.write(
                        cells,
                        moves.map(|moves| {
                            (moves.len(), move |text: &mut _| moves.write(letters, text))
                        }),
                        text,
                    );
                }
            })?;
            continue;
        }
        for board in &part {
            let moves = table.solve(board)?;
            let moves = moves.as_ref().map(|moves| {
                (moves.len(), |text: &mut _| {
                    spelling::letters(moves, style, text)
                })
            });
            out.in_bulk(&Row::COLUMNS, |text| row.write(board.cells(), moves, text))?;
        }
    }
    Ok(())
}

/// The text of a solution's record.
struct Row<'a> {
    goal: &'a Board,
    opening: Option<Opening>,
    /// Before the moves, after them, and in place of all three.
    marks: [&'static [u8]; 3],
}

impl Row<'_> {
    const COLUMNS: [&'static str; 4] = ["board", "goal", "distance", "moves"];

    fn new(format: Format, goal: &Board) -> Row<'_> {
        Row {
            goal,
            opening: Opening::new(format, goal),
            marks: match format {
                Format::Json => [b",\"moves\":\"", b"\"}\n", b",\"moves\":null}\n"],
                Format::Csv => [b",", b"\n", b",unsolvable\n"],
                Format::Text | Format::Plain => [b"", b"\n", b"unsolvable\n"],
            },
        }
    }

    /// A solution is its length and what appends its moves.
    #[inline]
    fn write(
        &self,
        cells: &[u8],
        solution: Option<(usize, impl FnOnce(&mut Vec<u8>))>,
        text: &mut Vec<u8>,
    ) {
        let [open, close, unsolvable] = self.marks;
        if let Some(opening) = &self.opening {
            opening.write(self.goal, cells, text);
            distance(solution.as_ref().map_or(-1, |found| found.0 as i8), text);
        }
        let Some((_, moves)) = solution else {
            return text.extend_from_slice(unsolvable);
        };
        open.iter().for_each(|&byte| text.push(byte));
        moves(text);
        close.iter().for_each(|&byte| text.push(byte));
    }
}

/// The line for each distance as a byte, and its length. Negative ones are unsolvable.
static LINES: [([u8; 4], u8); 256] = {
    let mut lines = [(*b"-1\n ", 3); 256];
    let mut distance = 0u8;
    while distance < 128 {
        let [hundreds, tens, ones] = [
            b'0' + distance / 100,
            b'0' + distance / 10 % 10,
            b'0' + distance % 10,
        ];
        lines[distance as usize] = match distance {
            0..10 => ([ones, b'\n', 0, 0], 2),
            10..100 => ([tens, ones, b'\n', 0], 3),
            _ => ([hundreds, tens, ones, b'\n'], 4),
        };
        distance += 1;
    }
    lines
};
