//! The distances of whole batches, printed without a record a board.
//!
//! The lines are the same as those of the records, which the tests compare them with.

use tilebase::Table;

use super::{Format, Output, values};
use crate::failure::Result;

/// So many rows at a time stay in the cache on their way out.
const ROWS: usize = 1024;

/// Prints the distances of boards that lie back to back, unless the table is damaged: then they are
/// to be taken one by one, so that those before the damage are still answered.
pub fn distances(out: &mut Output, table: &Table, cells: &[u8]) -> Result<bool> {
    let (goal, shape) = (table.goal(), table.goal().shape());
    let mut distances = vec![0; cells.len() / shape.cells()];
    if table.distances(cells, &mut distances).is_err() {
        return Ok(false);
    }
    let (before, between, after) = match out.format {
        Format::Json => (
            "{\"board\":\"",
            format!("\",\"goal\":\"{goal}\",\"distance\":"),
            "}\n",
        ),
        Format::Csv => ("", format!(",{goal},"), "\n"),
        Format::Text | Format::Plain => {
            out.in_bulk(&[], |text| lines(&distances, text))?;
            return Ok(true);
        }
    };
    for (cells, distances) in cells
        .chunks(shape.cells() * ROWS)
        .zip(distances.chunks(ROWS))
    {
        out.in_bulk(&["board", "goal", "distance"], |text| {
            for (cells, &distance) in cells.chunks_exact(shape.cells()).zip(distances) {
                text.extend(before.bytes());
                values::board(shape, cells, text);
                text.extend_from_slice(between.as_bytes());
                let (line, used) = LINES[usize::from(distance as u8)];
                text.extend_from_slice(&line);
                text.truncate(text.len() - line.len() + usize::from(used) - 1);
                text.extend(after.bytes());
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
