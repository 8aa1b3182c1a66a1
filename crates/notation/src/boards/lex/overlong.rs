//! Passes over a row that is too long to hold, so that it costs no other.

use super::delimited::State;
use crate::text::is_line_end;

/// How far the row has been passed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Overlong {
    Delimited(u8, State),
    /// A line, or an object that may have several.
    Bracketed {
        depth: usize,
        is_quoted: bool,
        is_escaped: bool,
    },
}

impl Overlong {
    /// At the start of a row of a table with this delimiter, or else of an object.
    pub(super) fn new(delimiter: Option<u8>) -> Overlong {
        let bracketed = Overlong::Bracketed {
            depth: 0,
            is_quoted: false,
            is_escaped: false,
        };
        delimiter.map_or(bracketed, |own| Overlong::Delimited(own, State::default()))
    }

    /// Passes `text`, or as much of it as the row has left, which it then gives.
    pub(super) fn end(&mut self, text: &[u8]) -> Option<usize> {
        let last = text.iter().position(|&byte| self.ends_with(byte))?;
        Some(last + 1)
    }

    fn ends_with(&mut self, byte: u8) -> bool {
        match self {
            Overlong::Delimited(delimiter, state) => {
                *state = state.after(byte, byte == *delimiter);
                is_line_end(byte) && *state != State::Quoted
            }
            Overlong::Bracketed {
                depth,
                is_quoted,
                is_escaped,
            } => {
                let was_escaped = std::mem::take(is_escaped);
                match byte {
                    // No string has a line end, so that row was cut short.
                    b'\n' | b'\r' => return *is_quoted || *depth == 0,
                    _ if was_escaped => {}
                    b'"' => *is_quoted = !*is_quoted,
                    _ if *is_quoted => *is_escaped = byte == b'\\',
                    b'{' | b'[' => *depth += 1,
                    b'}' | b']' if *depth == 1 => return true,
                    b'}' | b']' => *depth = depth.saturating_sub(1),
                    _ => {}
                }
                false
            }
        }
    }
}
