//! An answer among a program's other lines: after a label, or on lines of its own.

use tilebase::Answer;

use super::prose::{self, has_any, words};
use super::words::starts_with_direction;
use super::{Known, boards, claim, keyed, list};
use crate::Error;

/// A label has one of these words.
const NOUNS: [&str; 12] = [
    "moves",
    "path",
    "solution",
    "answer",
    "actions",
    "sequence",
    "directions",
    "steps",
    "plan",
    "route",
    "result",
    "output",
];
/// With one of these it is the label of something else.
const OTHERS: &str = "possible legal available allowed next explored visited expanded example \
    format reversed remaining rejected candidate partial far";
const MOST_LABEL_WORDS: usize = 12;
/// No label is longer.
const LABEL_BYTES: usize = 120;
/// Where a line may go on from its moves to a remark on them.
const CLAUSES: [&str; 9] = [
    ". ", "! ", "; ", " - ", ", which", ", so ", ", for ", " because", " solves",
];

/// Reads text that is an answer and nothing else, except the captions of boards.
pub(super) fn whole(text: &str, known: Known) -> Result<Answer, Error> {
    let listed = list::read(text, known);
    shown(text, &listed, known).unwrap_or(listed)
}

/// The boards that the text shows, unless it reads better as it was `listed`.
fn shown(
    text: &str,
    listed: &Result<Answer, Error>,
    known: Known,
) -> Option<Result<Answer, Error>> {
    let cells = known.shape.cells();
    let are_tiles = match listed {
        Ok(Answer::Tiles(tiles)) => tiles.iter().all(|&tile| (1..cells).contains(&tile.into())),
        Ok(_) => return None,
        Err(_) => false,
    };
    // A mark that parts tiles may be the blank of a board: `1 2 3/4 * 5/7 8 6`.
    let has_blank = !are_tiles || text.contains(['*', '.', '-', '|', '\n']);
    let boards =
        (has_blank && boards::may_be_shown(text, known)).then(|| boards::read(text, known))??;
    let is_meant = match &boards {
        Ok(boards) if boards.len() > 1 => true,
        // One board is an answer only by itself. Beside words it is the question, or the goal.
        Ok(_) => {
            let is_bare =
                !text.contains(':') && !has_any(text, &["goal", "board", "state", "puzzle", "the"]);
            is_bare && (!are_tiles || text.contains(['/', '\n']))
        }
        Err(_) => !are_tiles,
    };
    is_meant.then(|| boards.map(Answer::Boards))
}

/// Reads text that has no marked answer, and says whether it took only a part of it.
pub(super) fn answer(text: &str, known: Known) -> Result<(Answer, bool), Error> {
    let listed = list::read(text, known);
    let is_clear = match &listed {
        Ok(Answer::Tiles(_)) => !boards::may_be_shown(text, known),
        other => other.is_ok(),
    };
    let keyed = || {
        let part = keyed::member(text).map(|part| whole(&part, known));
        part.or_else(|| keyed::column(text).map(|part| whole(&part, known)))
    };
    let excerpt = || {
        keyed()
            .or_else(|| labelled(text, known))
            .or_else(|| claim::in_sentence(text).map(Ok))
    };
    if is_clear {
        return Ok((listed?, false));
    } else if let Some(answer) = excerpt() {
        return Ok((answer?, true));
    } else if let Some(answer) = shown(text, &listed, known) {
        return Ok((answer?, false));
    }
    match listed {
        Ok(answer) => Ok((answer, false)),
        Err(error) => match unlabelled(text, known) {
            Some(answer) => Ok((answer?, true)),
            None if is_list_like(text) => Err(error),
            None => Err(Error::new(
                "no answer is marked in this text: write \"Final answer:\" before the moves",
            )),
        },
    }
}

/// Whether the word that is no move says more of the fault than that the text is prose.
fn is_list_like(text: &str) -> bool {
    let is_short = words(text).nth(5).is_none();
    is_short || (starts_with_direction(text) && !prose::doubts(text))
}

/// The answer after the last label that has one, unless the text goes on to take it back.
pub(super) fn labelled(text: &str, known: Known) -> Option<Result<Answer, Error>> {
    if prose::is_code(text) {
        return None;
    }
    let (mut end, mut is_withdrawn) = (text.len(), false);
    for (label, start) in labels(text).into_iter().rev() {
        let value = &text[start.min(end)..end];
        let above = text[..start]
            .trim_end_matches([':', '='])
            .strip_suffix(label);
        end = above
            .filter(|above| above.ends_with('\n'))
            .map_or(start, str::len)
            .min(end);
        is_withdrawn |= prose::retracts(value);
        let line = value
            .lines()
            .find(|line| line.contains(char::is_alphanumeric));
        let is_figure = line.is_some_and(|line| {
            let first = line.trim_start_matches([' ', '*']);
            let rest = first.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_alone = rest.trim_matches([' ', '*', '.']).is_empty();
            is_alone
                && (first.len() - rest.len() < known.shape.cells().min(4) || !is_list_label(label))
        });
        let is_count = is_figure && value.lines().next() == line;
        let is_empty = line.is_none() && !value.contains(']');
        match following(value, known) {
            _ if is_withdrawn => return None,
            _ if is_count || is_empty => {}
            Ok(answer) => return Some(Ok(answer)),
            Err(error) if starts_with_direction(value) => return Some(Err(error)),
            Err(_) => {}
        }
    }
    None
}

fn is_list_label(label: &str) -> bool {
    words(label)
        .next_back()
        .is_some_and(|last| ["path", "solution", "answer"].contains(&last))
}

/// Each label of an answer, and where its value starts.
fn labels(text: &str) -> Vec<(&str, usize)> {
    let mut ends: Vec<(usize, usize)> = Vec::new();
    for joint in [":", "=", " is ", " are "] {
        ends.extend(
            text.match_indices(joint)
                .map(|(at, _)| (at, at + joint.len())),
        );
    }
    // As `solve` prints it.
    let columns = text.match_indices("moves  ").map(|(at, _)| at);
    let columns = columns.filter(|&at| at == 0 || text[..at].ends_with('\n'));
    ends.extend(columns.map(|at| (at + "moves".len(), at + "moves".len())));
    ends.sort_unstable();
    let label = |(end, start): (usize, usize)| {
        let near = &text[text.ceil_char_boundary(end.saturating_sub(LABEL_BYTES))..end];
        let label = near
            .rsplit(['\n', ',', ';', '.', '|', ':', '=', '!'])
            .next()?;
        let is_verb = start - end > 1;
        let names_answer = match is_verb {
            true => words(label)
                .next_back()
                .is_some_and(|last| NOUNS.contains(&last)),
            false => has_any(label, &NOUNS),
        };
        let is_label = names_answer
            && !label.starts_with("moves  ")
            && !text[start..].starts_with(['>', ':'])
            && words(label).nth(MOST_LABEL_WORDS).is_none()
            && !words(label).any(|word| OTHERS.split(' ').any(|other| other == word))
            && !prose::doubts(label);
        is_label.then_some((label, start))
    };
    ends.into_iter().filter_map(label).collect()
}

/// Whether a line has moves, and then whether they are directions.
fn has_directions(line: &str, known: Known) -> Result<Option<bool>, Error> {
    Ok(match list::read(line, known)? {
        Answer::Moves(moves) if moves.is_empty() => None,
        Answer::Tiles(_) => Some(false),
        _ => Some(true),
    })
}

/// The number of an item of a list, `2.` or `Step 2:`, and the item.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '*', '#', '-']);
    let line = ["step ", "move "]
        .iter()
        .find_map(|word| line.strip_prefix(word))
        .unwrap_or(line);
    let item = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = line[..line.len() - item.len()].parse().ok()?;
    let item = item.trim_start_matches('*').strip_prefix(['.', ')', ':'])?;
    item.starts_with([' ', '*']).then_some((number, item))
}

/// The answer that the text after a label starts with. Remarks may follow it.
pub(super) fn following(text: &str, known: Known) -> Result<Answer, Error> {
    let text = text.trim_start_matches([' ', '*', ':', '_']);
    let head = text.lines().next().unwrap_or_default();
    let leading = leading(text, known);
    // The rows of a grid may start beside the label.
    let is_top_row = |head: &str| {
        let count = head
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
            .count();
        count == known.shape.cols()
            && matches!(&leading, Ok(Answer::Tiles(tiles)) if tiles.len() >= known.shape.cells() - 1)
    };
    let is_whole_list = |answer: &Answer| match answer {
        Answer::Moves(moves) => moves.len() > 1 || starts_with_direction(head),
        Answer::Slides(slides) => slides.len() > 1 || prose::names_direction(head),
        Answer::Tiles(_) => {
            head.contains(char::is_numeric)
                && shown(head, &leading, known).is_none()
                && !is_top_row(head)
        }
        _ => true,
    };
    match leading {
        Ok(ref answer) if is_whole_list(answer) => leading,
        // One move may be the caption of the first of many boards.
        Ok(Answer::Moves(_) | Answer::Slides(_)) => match whole(text, known) {
            Ok(Answer::Boards(boards)) if boards.len() > 1 => Ok(Answer::Boards(boards)),
            _ => leading,
        },
        _ => shown(text, &leading, known)
            .or_else(|| claim::in_sentence(first_words(text)).map(Ok))
            .unwrap_or(leading),
    }
}

fn first_words(text: &str) -> &str {
    let mut lines = text.lines();
    lines
        .find(|line| line.contains(char::is_alphabetic))
        .unwrap_or_default()
}

/// The list that the text starts with.
fn leading(text: &str, known: Known) -> Result<Answer, Error> {
    let is_idle = |line: &str| {
        !line.contains(|c: char| c.is_alphanumeric() || !c.is_ascii() || "[<>^".contains(c))
    };
    let mut lines = text.lines().skip_while(|line| is_idle(line)).peekable();
    let Some(first) = lines.next() else {
        return list::read(text, known);
    };
    if let Some(claim) = claim::bare(first) {
        return Ok(claim);
    }
    if let Some((start, _)) = numbered(first).filter(|item| item.0 <= 1) {
        // Boards and remarks may stand between the items.
        let items = lines.filter_map(|line| Some((numbered(line)?.0, line)));
        let items = items
            .zip(start + 1..)
            .take_while(|(item, due)| item.0 == *due || (item.0, *due) == (1, 2));
        let all = items.fold(first.to_owned(), |all, (item, _)| all + "\n" + item.1);
        return list::read(text, known).or_else(|_| list::read(&all, known));
    }
    let mut kind = match has_directions(first, known) {
        Ok(kind) => kind,
        Err(error) => {
            return list::read(text, known).or_else(|_| before_remark(first, known).ok_or(error));
        }
    };
    let mut all = first.to_owned();
    while let Some(line) = lines.next() {
        match has_directions(line, known) {
            // Only a list of a move a line goes on after an empty one.
            _ if line.is_empty() && is_whole_list(first, known) && !all.ends_with(',') => break,
            Ok(None) if all.trim_end().ends_with(']') || line.contains("```") => break,
            Ok(None) => {}
            Ok(own) if kind.is_none() || own == kind => kind = own,
            Ok(_) => break,
            // A bad move in the middle of a list does not end it.
            Err(error) => match lines.peek().map(|next| has_directions(next, known)) {
                Some(Ok(Some(true))) if !all.ends_with('\n') && !line.contains(':') => {
                    return Err(error);
                }
                _ if kind.is_none() && !all.contains(']') => return Err(error),
                _ if all.trim_end().ends_with(',') || is_next_bullet(first, line, &all) => {
                    return Err(error);
                }
                _ => break,
            },
        }
        all = all + "\n" + line;
    }
    list::read(&all, known)
}

/// Whether a line is a whole list: it has several moves, or ends as those of `solve` do.
fn is_whole_list(line: &str, known: Known) -> bool {
    match list::read(line, known) {
        _ if line.contains(" (where the ") || line.ends_with("to slide)") => true,
        Ok(Answer::Moves(moves)) => moves.len() > 1,
        Ok(Answer::Tiles(tiles)) => tiles.len() > 1,
        Ok(Answer::Slides(slides)) => slides.len() > 1,
        _ => false,
    }
}

fn is_next_bullet(first: &str, line: &str, above: &str) -> bool {
    let has_bullet = |line: &str| matches!(line.trim_start().as_bytes(), [b'-' | b'*', b' ', ..]);
    has_bullet(first) && has_bullet(line) && !above.ends_with('\n') && !line.contains(':')
}

/// The moves of a line that goes on to a remark, or to the next of a program's figures.
fn before_remark(line: &str, known: Known) -> Option<Answer> {
    let key = line.find([':', '=']).map(|at| {
        let before = &line[..at];
        let field = before
            .rfind([',', ';', '|'])
            .or_else(|| before.trim_end().rfind(' '));
        field.unwrap_or(0)
    });
    let clauses = CLAUSES.iter().filter_map(|joint| line.find(joint));
    let mut ends: Vec<usize> = clauses
        .chain(key)
        .chain(line.find(']').map(|at| at + 1))
        .collect();
    ends.sort_unstable();
    ends.into_iter().rev().find_map(|end| {
        let (moves, remark) = line.split_at(end);
        let goes_on = words(remark)
            .next()
            .is_some_and(|word| ["then", "and", "next", "finally", "after"].contains(&word));
        let is_remark = !goes_on && !starts_with_direction(remark) && !prose::doubts(remark);
        let has_moves = moves.contains(|c: char| c.is_alphanumeric() || c == ']' || !c.is_ascii());
        list::read(moves, known)
            .ok()
            .filter(|_| is_remark && has_moves)
    })
}

/// The one list of directions among lines that are all captions and figures.
fn unlabelled(text: &str, known: Known) -> Option<Result<Answer, Error>> {
    let (mut moves, mut is_apart, mut is_scattered, mut has_list) =
        (String::new(), false, false, false);
    for line in text.lines() {
        let item = numbered(line).map_or(line, |item| item.1);
        let count = match list::read(item, known) {
            Ok(Answer::Moves(moves)) if words(item).next().is_some() || !item.is_ascii() => {
                moves.len()
            }
            Ok(Answer::Slides(slides)) => slides.len(),
            Ok(Answer::Tiles(tiles)) if has_any(item, &["tile", "move", "slide"]) => tiles.len(),
            Ok(_) => 0,
            Err(_) => {
                let is_sentence = line.trim_end().ends_with('.')
                    && !line.contains(|c: char| c.is_ascii_digit())
                    && words(line).nth(4).is_some();
                let is_spoilt = item.len() < line.len() || (is_one_word(line) && !moves.is_empty());
                if !prose::is_caption(line)
                    || prose::names_direction(line)
                    || is_sentence
                    || is_spoilt
                {
                    return None;
                }
                0
            }
        };
        if count > 0 {
            is_scattered |= is_apart;
            has_list |= count > 1;
            moves = moves + item + "\n";
        }
        is_apart = count == 0 && !moves.is_empty();
    }
    let is_one = !(moves.is_empty() || prose::is_code(text) || is_scattered && has_list);
    is_one.then(|| list::read(&moves, known))
}

/// Whether a line is one bare word, as a misspelt move is. `Solved` is none.
fn is_one_word(line: &str) -> bool {
    let word = line.trim();
    word.chars().all(char::is_alphabetic) && !["success", "finished", "true"].contains(&word)
}
