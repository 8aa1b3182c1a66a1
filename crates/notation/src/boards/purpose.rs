//! What an input is read for, and what does not serve that.

use tilebase::{ErrorKind, Remedy};

use crate::answers::overlong;
use crate::boards::classify::schema::{Part, no_such_field};
use crate::boards::classify::{Content, Role};
use crate::boards::grid::{Asked, Side};
use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::{Frame, Frames, Kind, MAX_ANSWER_ROW};
use crate::boards::lines::Lines;
use crate::boards::lines::captions::Captions;
use crate::boards::lines::recovery;
use crate::text::trim;
use crate::{Error, ReadOptions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Boards,
    /// Rows or objects that have moves too.
    Answers,
}

fn no_header() -> Error {
    Error::fatal(
        "no header found: the first row must name the columns \"board\" and \"moves\", or have a board in the title of each question",
    )
}

fn not_an_answer() -> Error {
    Error::new("this is not an object with \"board\" and \"moves\"")
}

/// Passes over a row of answers that is too long to hold, and says whether the frame is one. An open
/// bracket with whole rows under it is none.
pub(crate) fn pass_overlong(frame: &Frame<'_>, frames: &mut Frames, lines: &mut Lines) -> bool {
    let is_overlong = frame.kind == Kind::Open
        && frame.bytes.len() > MAX_ANSWER_ROW
        && (frames.is_delimited() || recovery::next_row(frame.bytes, false).is_none());
    if is_overlong {
        lines.bad(overlong(), frame.place.line);
        frames.pass_overlong();
    }
    is_overlong
}

impl Purpose {
    /// The error for an input that has nothing of the kind.
    pub(crate) fn nothing_found(self, has_table: bool, captions: &Captions) -> Error {
        match self {
            Purpose::Answers if has_table => Error::fatal("no answer found under the header"),
            Purpose::Answers => no_header(),
            Purpose::Boards if has_table || captions.has_title() => {
                Error::fatal("no board found, only a title or a header").advising(Remedy::SayHeader)
            }
            Purpose::Boards => Error::fatal("no board found"),
        }
    }

    /// The role of a line that is no row of a goal. Among answers, anything above the header that
    /// cannot be a board is a title, and anything between objects is a bad row.
    pub(crate) fn recast(self, role: Role, text: &str, is_first: bool) -> Role {
        let is_plain =
            self == Purpose::Answers && matches!(role, Role::Text(None | Some(Side::Start), _));
        match is_first {
            false if is_plain => Role::Text(None, Content::Whole(Err(not_an_answer()))),
            true if is_plain && !could_be_board(text) => Role::Text(None, Content::Note),
            _ => role,
        }
    }
}

/// Makes a board without fields a bad answer. The error, for one that `is_first`, is fatal.
pub(crate) fn refuse_as_answer(asked: &mut Asked, is_first: bool) -> Result<(), Error> {
    match &asked.board {
        Err(error) if matches!(error.kind(), ErrorKind::CutShort | ErrorKind::TooLong) => {}
        _ if is_first => return Err(no_header()),
        _ => asked.board = Err(not_an_answer()),
    }
    Ok(())
}

/// Refuses a board without fields if the caller has named one, unless that is a list or a column
/// by itself.
pub(crate) fn require_named_fields(
    asked: &Asked,
    options: &ReadOptions,
    captions: &Captions,
    is_in_list: bool,
) -> Result<(), Error> {
    let is_above = |name: &str| {
        captions
            .latest_first()
            .any(|caption| trim(caption).trim_matches('"') == name)
    };
    match (&options.board_field, &options.goal_field) {
        (Some(name), _) if !is_in_list && !is_above(name) => Err(no_such_field(Part::Board, name)),
        (_, Some(name)) if asked.goal == Ok(None) => Err(no_such_field(Part::Goal, name)),
        _ => Ok(()),
    }
}
