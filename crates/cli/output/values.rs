//! The values of records as JSON and as cells of CSV.

use std::io;

use tilebase::{Board, Shape};
use tilebase_solver::records::{Field, Shown, Value};

use super::{Format, printable};

#[inline]
pub fn number(number: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// The board with these cells, as it prints: `3 1 2/4 7 5/6 8 0`.
#[inline]
pub fn board(shape: Shape, cells: &[u8], out: &mut Vec<u8>) {
    if let (3, Ok(cells)) = (shape.cols(), <&[u8; 9]>::try_from(cells)) {
        let [a, b, c, d, e, f, g, h, i] = cells.map(|tile| b'0' + tile);
        return out.extend_from_slice(&[
            a, b' ', b, b' ', c, b'/', d, b' ', e, b' ', f, b'/', g, b' ', h, b' ', i,
        ]);
    }
    for (at, row) in cells.chunks(shape.cols()).enumerate() {
        out.extend((at > 0).then_some(b'/'));
        for &tile in row {
            number(tile, out);
            out.push(b' ');
        }
        out.pop();
    }
}

/// Appends the members of an object, without its braces.
pub fn members<'a>(fields: impl Iterator<Item = &'a Field>, out: &mut Vec<u8>) -> io::Result<()> {
    let is_shown = |field: &&Field| match field.shown {
        Shown::Always | Shown::InJson => true,
        Shown::WhereSet => field.value != Value::Null,
        Shown::InBindings => false,
    };
    for (at, field) in fields.filter(is_shown).enumerate() {
        out.extend((at > 0).then_some(b','));
        serde_json::to_writer(&mut *out, field.name)?;
        out.push(b':');
        json(&field.value, out)?;
    }
    Ok(())
}

fn json(value: &Value, out: &mut Vec<u8>) -> io::Result<()> {
    match value {
        Value::Null | Value::Unsolvable => out.extend_from_slice(b"null"),
        Value::Bool(value) => serde_json::to_writer(out, value)?,
        Value::Int(value) => number(*value, out),
        Value::Number(value) if f64::from(*value as i32) == *value => number(*value as i32, out),
        Value::Float(value) | Value::Number(value) => serde_json::to_writer(out, value)?,
        Value::Text(text) => serde_json::to_writer(out, text)?,
        Value::Board(it) if it.labels().is_some() => serde_json::to_writer(out, &it.to_string())?,
        Value::Board(it) => {
            out.push(b'"');
            board(it.shape(), it.cells(), out);
            out.push(b'"');
        }
        Value::List(items) => {
            out.push(b'[');
            for (at, item) in items.iter().enumerate() {
                out.extend((at > 0).then_some(b','));
                json(item, out)?;
            }
            out.push(b']');
        }
        Value::Record(record) => {
            out.push(b'{');
            members(record.0.iter(), out)?;
            out.push(b'}');
        }
    }
    Ok(())
}

/// Appends the cells of the fields that CSV shows, each with a comma after it.
#[inline]
pub fn cells(fields: &[Field], out: &mut Vec<u8>) {
    for field in fields.iter().filter(|field| Format::Csv.has(field)) {
        cell(&field.value, out);
        out.push(b',');
    }
}

/// Appends a board as a cell of CSV. Only labels can need quotes.
#[inline]
pub fn board_cell(it: &Board, out: &mut Vec<u8>) {
    match it.labels() {
        None => board(it.shape(), it.cells(), out),
        Some(_) => printable::csv(&it.to_string(), out),
    }
}

/// Appends a cell of CSV, which cannot become a formula. A list is its items parted by `;`.
#[inline]
pub fn cell(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => {}
        Value::Int(value) => number(*value, out),
        Value::Board(it) => board_cell(it, out),
        Value::Text(text) => printable::csv(text, out),
        Value::Bool(value) => out.extend_from_slice(if *value { b"true" } else { b"false" }),
        Value::Float(_) | Value::Number(_) => out.extend(bare(value).bytes()),
        _ => printable::csv(&bare(value), out),
    }
}

/// A value as text without quotes.
pub fn bare(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Board(board) => board.to_string(),
        Value::Unsolvable => "unsolvable".into(),
        Value::List(items) => Vec::from_iter(items.iter().map(bare)).join(";"),
        _ => {
            let mut text = Vec::new();
            json(value, &mut text).expect("memory takes any bytes");
            String::from_utf8_lossy(&text).into_owned()
        }
    }
}
