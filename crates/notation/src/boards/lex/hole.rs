//! The parts of a record that may differ from one to the next.

use std::ops::Range;

use super::{delimited, json};
use crate::text::is_line_end;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    /// A field that this delimiter ends.
    Field(u8),
    /// A JSON value other than an object, at most so deep.
    Json(usize),
}

/// What a value must be like, so that it changes nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guard {
    None,
    /// It starts no comment and no label, and is no board.
    NoRemark,
    Number,
    /// It is too short for a board or a goal's name.
    NoGoal,
    /// It is no 3x3 board.
    NoBoard,
}

impl Guard {
    /// The guard of a field that holds data, such as `sample`. A later record may have a second
    /// board there, unless the field repeats the first.
    pub(crate) fn for_data(sample: &[u8]) -> Guard {
        if has_tiles(sample) {
            Guard::None
        } else {
            Guard::NoBoard
        }
    }
}

/// Whether each of the digits 1 to 8 is there once, as in a 3x3 board.
#[inline]
fn has_tiles(text: &[u8]) -> bool {
    // Each digit adds 1 to a byte of its own.
    let one = |&byte: &u8| {
        1u64.checked_shl(8 * u32::from(byte.wrapping_sub(b'1')))
            .unwrap_or(0)
    };
    text.len() >= 9 && text.iter().map(one).fold(0, u64::wrapping_add) == u64::from_ne_bytes([1; 8])
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hole {
    pub(crate) value: Value,
    pub(crate) guard: Guard,
}

impl Hole {
    /// The length of the value that `text` starts with, if it fits.
    #[inline]
    pub(crate) fn length(&self, text: &[u8]) -> Option<usize> {
        let length = match (self.value, text.first()?) {
            (Value::Field(delimiter), _) => delimited::field_length(text, delimiter)?,
            (Value::Json(_), b'{') => return None,
            (Value::Json(room), b'"' | b'0'..=b'9') => json::value_length(text, room)?,
            (Value::Json(room), _) => {
                json::value_length(text, room).filter(|&length| is_one_line(&text[..length]))?
            }
        };
        let value = &text[..length];
        let fits = match self.guard {
            Guard::None => true,
            Guard::NoRemark => {
                value
                    .trim_ascii_start()
                    .first()
                    .is_none_or(|&first| first.is_ascii_alphanumeric() || first == b'"')
                    && !value.contains(&b':')
                    && !has_tiles(value)
            }
            Guard::Number => value
                .iter()
                .all(|byte| byte.is_ascii_digit() || b" .-".contains(byte)),
            Guard::NoBoard => !has_tiles(value),
            Guard::NoGoal => length <= 2 || (length == 3 && value.iter().all(u8::is_ascii_digit)),
        };
        fits.then_some(length)
    }
}

fn is_one_line(text: &[u8]) -> bool {
    !text.iter().any(|&byte| is_line_end(byte))
}

/// Where the board and the holes are in a row or an object.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// The offset in the input that the other places count from.
    pub(crate) offset: u64,
    pub(crate) board: Range<usize>,
    /// In the order of the text.
    pub(crate) holes: Vec<(Range<usize>, Hole)>,
}
