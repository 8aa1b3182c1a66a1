//! What a line or a field is for. These are functions of the text and the hints alone.

pub(crate) mod cells;
mod label;
pub(crate) mod names;
pub(crate) mod prose;
pub(crate) mod schema;

use std::ops::Range;

use tilebase::{Board, Goal, Shape};

use self::label::{Labels, is_goal_name};
pub(crate) use self::label::{may_begin_goal, mentions_goal};
use crate::Error;
use crate::boards::grid::{
    Hints, Row, Side, Stated, partial_tokens, read_goal, read_in_words, read_line, read_tokens,
    read_with_goal,
};
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::lex::tiles::MOST_CELLS;
use crate::boards::lex::tokens::tokenize;
use crate::text::trim;

pub(crate) enum Role {
    /// An empty line, or an empty row of a spreadsheet.
    Empty,
    Border,
    Comment,
    /// The `# goal` line that `scramble` prints.
    Heading(Result<Goal, Error>),
    /// Labels above a start and a goal side by side, the left one's first, and any first row.
    Heads(Side, Option<Row>),
    /// A start and its goal.
    Pair(Result<Board, Error>, Stated),
    /// A label of several goals.
    Goals,
    /// A goal's board, with its label after it.
    LateLabel(Result<Board, Error>),
    Text(Option<Side>, Content),
}

/// What follows the label, if there is one.
pub(crate) enum Content {
    /// Nothing, or one small number: `Start:`, `moves = 4`.
    Note,
    /// A size, and the tiles that it is for if they are on this line.
    Size(Shape, Option<Row>),
    Name(Goal),
    /// A board that takes no other line.
    Whole(Result<Board, Error>),
    /// Words, and the row that they may be all the same.
    Caption(Row),
    Tiles(Row),
}

pub(crate) fn classify(text: &str, hints: Hints) -> Role {
    if prose::is_empty_row(text) {
        Role::Empty
    } else if let Some(board) = hash_for_blank(text, hints) {
        Role::Text(None, Content::Whole(Ok(board)))
    } else if prose::is_border(text) {
        Role::Border
    } else if prose::is_ordinal(text) {
        Role::Text(None, Content::Note)
    } else if prose::is_arrow(text) {
        Role::Text(Some(Side::Goal), Content::Note)
    } else if let Some(comment) = prose::comment(text) {
        heading(comment, hints).map_or(Role::Comment, Role::Heading)
    } else {
        labelled(text, hints)
    }
}

/// `#` starts a comment, unless the line needs it as its blank: `1 2 3 4 # 5 6 7 8`.
fn hash_for_blank(text: &str, hints: Hints) -> Option<Board> {
    (text.contains('#') && could_be_board(text)).then_some(())?;
    let figure = read_tokens(&[&tokenize(&text.replacen('#', "_", 1))], hints).ok()?;
    // `# 0 1 2 3 4 5 6 7` is a comment that numbers some columns.
    Some(figure.board).filter(|_| !figure.is_renumbered)
}

fn heading(comment: &str, hints: Hints) -> Option<Result<Goal, Error>> {
    let (goal, _) = trim(comment).strip_prefix("goal ")?.split_once(", seed ")?;
    let goal = goal.split(" (").next()?;
    Some(read_goal(goal, hints, || read_line(goal, hints)))
}

/// Whether a line is the label of a goal and whatever follows its colon, and has no start.
pub(crate) fn starts_with_goal(text: &str) -> bool {
    let label = text.find([':', '=']).map(|end| &text[..=end]);
    label.is_some_and(|label| matches!(label::find(label), Labels::Before(Side::Goal, _)))
}

/// The role of a line that is no comment, or of what a comment says.
pub(crate) fn labelled(text: &str, hints: Hints) -> Role {
    let plain = || {
        let body = prose::after_label(text)
            .or_else(|| prose::after_title(text))
            .unwrap_or(text);
        content(text, text.len() - body.len(), hints)
    };
    match label::find(text) {
        Labels::None => Role::Text(None, plain()),
        Labels::Goals => Role::Goals,
        Labels::GoalAfter(label) => Role::LateLabel(part(&text[..label], hints)),
        Labels::Before(Side::Start, 0) => match plain() {
            Content::Caption(row)
                if !row.tokens.words.is_empty() && !text.contains(char::is_numeric) =>
            {
                Role::Text(Some(Side::Start), Content::Note)
            }
            content => Role::Text(Some(Side::Start), content),
        },
        Labels::Before(Side::Start, body) => {
            Role::Text(Some(Side::Start), content(text, body, hints))
        }
        Labels::Before(Side::Goal, body) => {
            goal(text, body, hints).unwrap_or_else(|| Role::Text(None, plain()))
        }
        Labels::Both(left, parts) => both(text, left, parts, hints),
    }
}

/// A goal's label and what follows it, unless that is prose or a number: `Goal: learn A*`.
fn goal(text: &str, body: usize, hints: Hints) -> Option<Role> {
    let rest = trim(&text[body..]);
    let name = rest.split(['#', '(']).next().unwrap_or(rest);
    let is_remark = rest.starts_with('(') && !could_be_board(rest) && stretches(rest).len() > 1;
    let content = match content(text, body, hints) {
        _ if partial_tokens(rest).is_some() => Content::Tiles(blanked(text, body)),
        _ if partial_tokens(name).is_some() => Content::Tiles(Row::new(name.into())),
        _ if is_goal_name(name) => {
            Content::Name(read_goal(name, hints, || read_line(name, hints)).ok()?)
        }
        _ if is_remark => Content::Note,
        Content::Note if rest.contains(char::is_numeric) && text[..body].contains([':', '=']) => {
            return None;
        }
        Content::Caption(row) if !row.tokens.words.is_empty() => return None,
        content => content,
    };
    Some(Role::Text(Some(Side::Goal), content))
}

/// The board of a part of a line, which may have a label of its own.
fn part(text: &str, hints: Hints) -> Result<Board, Error> {
    let text = prose::after_label(text).unwrap_or(text);
    read_line(
        text.trim_end_matches([' ', '-', '=', '<', '>', '→', '←', '(']),
        hints,
    )
    .or_else(|error| read_line(text, hints).or(Err(error)))
}

fn both(text: &str, left: Side, parts: [Range<usize>; 2], hints: Hints) -> Role {
    let [first, second] = parts.clone().map(|part| &text[part]);
    let (start, goal) = if left == Side::Start {
        (first, second)
    } else {
        (second, first)
    };
    let (board, stated) = read_with_goal(
        |hints| part(start, hints),
        |hints, _| read_goal(goal, hints, || part(goal, hints)).map(Some),
        hints,
    );
    let is_whole = |board: &Board| {
        board.shape().cells() > 4 || start.contains(['/', ']', ';']) || hints.shape.is_some()
    };
    if board
        .as_ref()
        .map_or(could_be_board(start) || is_goal_name(goal), is_whole)
    {
        return Role::Pair(board, stated);
    }
    let kept = |(at, c)| {
        if parts.iter().any(|part| part.contains(&at)) {
            c
        } else {
            ' '
        }
    };
    let row = Row::new(text.char_indices().map(kept).collect());
    Role::Heads(
        left,
        Some(row).filter(|row| row.text.contains(char::is_numeric)),
    )
}

/// `text` with spaces in place of its first `length` bytes.
fn blanked(text: &str, length: usize) -> Row {
    Row::new(" ".repeat(text[..length].chars().count()) + &text[length..])
}

fn content(text: &str, body: usize, hints: Hints) -> Content {
    let row = blanked(text, body);
    let is_board = || read_tokens(&[&row.tokens], hints).is_ok();
    let is_decoration = row.text.contains('=') && !row.text.contains(char::is_alphanumeric);
    // Beside boards of another shape, `Nodes: 1023` is no 2x2 board.
    let is_count = body > 0
        && row.tiles.compact
        && row.tiles.values.len() == 4
        && hints.goal_shape.is_some_and(|shape| shape.cells() > 4);
    // `13x2` is a board.
    if let Some((rest, shape)) = prose::stated_shape(&text[body..]).filter(|_| !is_board()) {
        return Content::Size(
            shape,
            Some(rest)
                .filter(|rest| !rest.is_empty())
                .map(|rest| Row::new(rest.into())),
        );
    } else if body > 0
        && (is_decoration || (prose::is_note(&row.tokens) && !could_be_board(&row.text)))
    {
        return Content::Note;
    } else if prose::is_caption(text, &row.tokens, body > 0)
        && (is_count || !is_board())
        && !has_expected_board(&row.text, hints)
    {
        return Content::Caption(after_words(&row.text, true).unwrap_or(row));
    } else if !row.text.contains(char::is_alphabetic) || is_board() {
        return Content::Tiles(row);
    }
    match (
        read_in_words(&row.text, &row.tokens, hints),
        after_words(&row.text, false),
    ) {
        // Four tiles may be the first row of a 4x4.
        (Some(Ok(board)), Some(row)) if board.shape().cells() == 4 => Content::Tiles(row),
        (Some(board), _) => Content::Whole(board),
        (None, Some(tiles)) if !could_be_board(text) => Content::Tiles(tiles),
        (None, _) => Content::Tiles(row),
    }
}

/// Whether a word is a board of the shape that the caller has given: `my try 120345`.
fn has_expected_board(text: &str, hints: Hints) -> bool {
    let is_board = |word: &str| read_tokens(&[&tokenize(word)], hints).is_ok();
    hints.shape.is_some() && text.split([' ', ',', ';', '\t']).any(is_board)
}

/// The tiles after the last word of a line, if there are several.
fn after_words(text: &str, may_have_numbers: bool) -> Option<Row> {
    // Most captions end in a word or in one number.
    text.rsplit([' ', ',', '\t'])
        .filter(|word| word.contains(char::is_numeric))
        .nth(1)?;
    let (start, rest) = stretches(text).pop().filter(|last| last.0 > 0)?;
    let is_apart = rest.starts_with([' ', '\t']);
    let row = blanked(text, start);
    let has_numbers = text[..start].contains(char::is_numeric);
    let is_row = row.tokens.words.is_empty()
        && row.tiles.values.iter().flatten().count() > 1
        && row
            .tiles
            .values
            .iter()
            .all(|&tile| tile <= Some(MOST_CELLS));
    Some(row).filter(|_| is_apart && is_row && (may_have_numbers || !has_numbers))
}
