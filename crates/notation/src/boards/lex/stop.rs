//! What ends a scan, and the limits on its text.

use tilebase::{ErrorKind, Remedy};

use crate::Error;

/// The most text that one board or row may take.
pub(crate) const MAX_TEXT: usize = 64 << 10;

/// The most that a row of answers may take: the longest answer, with room for its escapes.
pub(crate) const MAX_ANSWER_ROW: usize = 64 << 20;

pub(crate) fn too_long() -> Error {
    Error::of(ErrorKind::TooLong, "more than 64 KiB of text for one board").into_fatal()
}

/// Refuses a byte of binary data.
pub(super) fn check(byte: u8) -> Result<(), Error> {
    match byte {
        // Half the bytes of UTF-16 are NUL, and without its mark nothing else tells it.
        0 => Err(
            Error::fatal("this is binary data, or UTF-16 without a byte-order mark")
                .advising(Remedy::NameEncoding),
        ),
        1..=8 | 14..=25 | 28..=31 => Err(Error::fatal(
            "this is binary data, not text: save the boards as plain text, CSV or JSON",
        )),
        _ => Ok(()),
    }
}

/// What ends a scan. Positions count from the start of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// The byte here parts the frame from the next.
    Separator(usize),
    /// Its last bracket closes just before here.
    Closed(usize),
    /// The bracket here closes the list that it is in.
    ListEnd(usize),
    /// It is a list of boards. The first starts at `at`, within `depth` brackets.
    List { at: usize, depth: usize },
    /// Its first line ends here, with a bracket open. The scan can go on.
    OpenLine(usize),
    /// It leaves a bracket or a quote open, and the next frame starts here.
    Broken(usize),
    /// A bracket is still open here, at a limit or at the end of the input.
    Open(usize),
    /// The row has not ended here, at the limit.
    Overlong(usize),
}
