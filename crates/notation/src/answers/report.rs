//! Which grammar reads a text: a list, boards, a table, a transcript or a claim.

use tilebase::Answer;

use super::directions::starts_with_direction;
use super::found::{Found, differ};
use super::prose::{self, has_any, words};
use super::{Known, boards, claim, keyed, list, transcript};
use crate::{Error, MoveStyle};

/// Reads text that is an answer and nothing else, except the captions of boards.
pub(super) fn whole(text: &str, known: Known) -> Result<Found, Error> {
    let listed = list::read(text, known);
    shown(text, &listed, known).unwrap_or(listed)
}

/// The boards that the text shows, unless it reads better as it was `listed`.
fn shown(text: &str, listed: &Result<Found, Error>, known: Known) -> Option<Result<Found, Error>> {
    let cells = known.shape.cells();
    let are_tiles = match listed.as_ref().map(|found| &found.answer) {
        Ok(Answer::Tiles(tiles)) => tiles.iter().all(|&tile| usize::from(tile) < cells),
        Ok(_) => return None,
        Err(_) => false,
    };
    // A mark that parts tiles may be the blank of a board: `1 2 3/4 * 5/7 8 6`.
    let has_blank = !are_tiles || text.contains(['*', '.', '-', '|', '\n']);
    let boards = has_blank.then(|| boards::read(text, known))??;
    let is_meant = match boards.as_ref().map(|found| &found.answer) {
        Ok(Answer::Boards(boards)) if boards.len() > 1 => true,
        // One board is an answer only by itself. Beside words it is the question, or the goal.
        Ok(_) => {
            let is_bare =
                !text.contains(':') && !has_any(text, &["goal", "board", "state", "puzzle", "the"]);
            is_bare && (!are_tiles || text.contains(['/', '\n']))
        }
        Err(_) => !are_tiles,
    };
    is_meant.then_some(boards)
}

/// The answer under the keys of an object, or in a table of steps.
fn in_fields(text: &str, known: Known) -> Option<Result<Found, Error>> {
    let members = keyed::members(text);
    if let [first, others @ ..] = &members[..] {
        let mut others = others.iter().filter_map(|other| whole(other, known).ok());
        return Some(whole(first, known).and_then(|found| others.try_fold(found, Found::and)));
    }
    let steps = keyed::steps(text)?;
    let style = if steps.are_of_tiles {
        MoveStyle::Tile
    } else {
        known.style
    };
    let found = whole(&steps.moves, Known { style, ..known });
    let why = "a column of the table may mean that a move is made several times";
    let found = found.map(|found| found.doubted_if(steps.has_counts, why));
    Some(found.and_then(|found| found.beside(&steps.around)))
}

/// The answer of the lines of a text that have moves, or its claim. If it has both, they must agree.
pub(super) fn in_lines(text: &str, is_marked: bool, known: Known) -> Option<Result<Found, Error>> {
    let claim = claim::in_text(text);
    match (transcript::read(text, is_marked, known), claim) {
        (Some(Ok(found)), Some((claim, _))) if found.answer != claim => Some(Err(differ())),
        (None, Some((claim, after))) => Some(Found::sure(claim).beside(after)),
        (found, _) => found,
    }
}

/// Reads text that has no marked answer, and says whether it took only a part of it.
pub(super) fn unmarked(text: &str, known: Known) -> Result<(Found, bool), Error> {
    if let Some(found) = in_fields(text, known) {
        return Ok((found?, true));
    }
    let listed = list::read(text, known);
    // Lines with labels may hold the moves twice, which a list would read as one long answer.
    let may_repeat = text.trim().contains('\n') && text.contains([':', ']']);
    let is_clear = match listed.as_ref().map(|found| &found.answer) {
        Ok(Answer::Tiles(_)) if boards::may_be_shown(text, known) => false,
        listed => listed.is_ok() && !may_repeat,
    };
    if is_clear {
        return Ok((listed?, false));
    } else if let Some(found) = in_lines(text, false, known) {
        let found = found?;
        let is_all = listed.is_ok_and(|listed| listed.answer == found.answer);
        return Ok((found, !is_all));
    } else if let Some(found) = shown(text, &listed, known) {
        return Ok((found?, false));
    }
    // Of a short text, the word that is no move says more than that it is prose.
    let is_list_like =
        words(text).nth(5).is_none() || (starts_with_direction(text) && !prose::doubts(text));
    match listed {
        Err(_) if !is_list_like => Err(Error::new(
            "no answer is marked in this text: write \"Final answer:\" before the moves",
        )),
        listed => Ok((listed?, false)),
    }
}

/// The answer that the text after a mark starts with. Remarks may follow it.
pub(super) fn following(text: &str, known: Known) -> Result<Found, Error> {
    let text = text.trim_start_matches([' ', '*', ':', '_']).trim_start();
    if let Some(found) = in_fields(text, known) {
        return found;
    }
    let lines = in_lines(text, true, known);
    if let Some(Ok(found)) = lines {
        return Ok(found);
    }
    let (head, below) = text.split_once('\n').unwrap_or((text, ""));
    let is_row = |found: &Found| {
        matches!(&found.answer, Answer::Tiles(tiles) if tiles.len() <= known.shape.cols())
            && boards::may_be_shown(below, known)
    };
    match transcript::leading(head, known) {
        // Boards after the moves may show any part of the way.
        Some((found, moves, remark)) if !is_row(&found) && !boards::may_be_shown(moves, known) => {
            let found = found.beside(&[remark, below].join("\n"))?;
            match lines {
                Some(Err(error)) if !boards::may_be_shown(below, known) => Err(error),
                Some(Err(_)) => {
                    Ok(found.doubted_if(true, "the boards after the answer show other moves"))
                }
                _ => Ok(found),
            }
        }
        _ => lines.unwrap_or_else(|| whole(text, known)),
    }
}
