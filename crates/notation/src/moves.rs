//! Moves as people write them.

use std::fmt;
use std::str::FromStr;

use tilebase::{Answer, Board, Direction, Metric, Move, Position, Shape};

use crate::Error;
use crate::error::quoted;
use crate::text::fold;

/// What a written move names. Written `blank`, `tile` or `number`.
///
/// ```
/// use tilebase::Direction;
/// use tilebase_notation::{MoveStyle, format_moves};
///
/// let (board, moves) = ("12/03".parse()?, [Direction::Right.into()]);
/// assert_eq!(format_moves(&board, &moves, MoveStyle::Blank), "R");
/// assert_eq!(format_moves(&board, &moves, "tile".parse()?), "L");
/// assert_eq!(format_moves(&board, &moves, MoveStyle::Number), "3");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveStyle {
    /// Where the blank goes.
    #[default]
    Blank,
    /// Where the tile goes.
    Tile,
    /// The number on the tile.
    Number,
}

impl MoveStyle {
    /// This style, if it can name the moves of `metric`.
    ///
    /// # Errors
    ///
    /// For tile numbers in the multi metric, where a list of them would not show the moves.
    pub fn in_metric(self, metric: Metric) -> Result<MoveStyle, Error> {
        match (self, metric) {
            (MoveStyle::Number, Metric::Multi) => Err(Error::new(
                "number needs the single metric: choose blank or tile",
            )),
            _ => Ok(self),
        }
    }
}

impl fmt::Display for MoveStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            MoveStyle::Blank => "blank",
            MoveStyle::Tile => "tile",
            MoveStyle::Number => "number",
        })
    }
}

impl FromStr for MoveStyle {
    type Err = Error;

    fn from_str(text: &str) -> Result<MoveStyle, Error> {
        match text {
            "blank" => Ok(MoveStyle::Blank),
            "tile" => Ok(MoveStyle::Tile),
            "number" => Ok(MoveStyle::Number),
            _ => Err(Error::new(format_args!(
                "{} is not a style of moves: choose blank, tile or number",
                quoted(text)
            ))),
        }
    }
}

/// A move that has been played.
pub(crate) struct Step {
    pub(crate) played: Move,
    pub(crate) board: Board,
    /// The tiles that slid, from the one nearest the blank.
    pub(crate) tiles: Vec<u8>,
}

impl Step {
    pub(crate) fn written(&self, style: MoveStyle) -> String {
        match style {
            MoveStyle::Blank => self.played.to_string(),
            MoveStyle::Tile => self.played.opposite().to_string(),
            MoveStyle::Number => {
                let tiles: Vec<String> = self.tiles.iter().map(u8::to_string).collect();
                tiles.join(" ")
            }
        }
    }
}

/// Plays `moves`, up to the first that would take the blank off the board.
pub(crate) fn play(start: &Board, moves: &[Move]) -> Vec<Step> {
    let mut position = Position::new(start);
    let step = |&played: &Move| {
        let slide = |_| {
            let tile = position.cells()[position.neighbour(played.direction())?];
            position.play(played.direction()).then_some(tile)
        };
        let tiles = (0..played.tiles()).map(slide).collect::<Option<_>>()?;
        let board = position.board();
        Some(Step {
            played,
            board,
            tiles,
        })
    };
    moves.iter().map_while(step).collect()
}

/// Writes `moves`, which start from `board`: `LULU`, `RDRD` or `8 7 4 3`, as [`MoveStyle`] shows.
///
/// By number, a move of several tiles lists each, and the list ends before a move that is illegal.
pub fn format_moves(board: &Board, moves: &[Move], style: MoveStyle) -> String {
    match style {
        MoveStyle::Blank => moves.iter().map(Move::to_string).collect(),
        MoveStyle::Tile => moves
            .iter()
            .map(|step| step.opposite().to_string())
            .collect(),
        MoveStyle::Number => {
            let steps = play(board, moves);
            let numbers: Vec<String> = steps.iter().map(|step| step.written(style)).collect();
            numbers.join(" ")
        }
    }
}

const UNSOLVABLE: [&str; 7] = [
    "-1",
    "-1.0",
    "unsolvable",
    "insoluble",
    "impossible",
    "not solvable",
    "no solution",
];
const NO_MOVES: [&str; 3] = ["solved", "already solved", "no moves"];
const LABELS: [&str; 8] = [
    "moves", "answer", "solution", "path", "actions", "final", "optimal", "my",
];
/// Words that join moves, or that go with one, and change nothing.
const FILLERS: [&str; 6] = ["then", "and", "move", "moves", "slide", "step"];

/// The direction of each capital, by its byte.
static LETTERS: [Option<Direction>; 256] = {
    let mut letters = [None; 256];
    letters[b'D' as usize] = Some(Direction::Down);
    letters[b'L' as usize] = Some(Direction::Left);
    letters[b'R' as usize] = Some(Direction::Right);
    letters[b'U' as usize] = Some(Direction::Up);
    letters
};

const INDEX_ENDS: [&str; 3] = [". ", ") ", ": "];

#[derive(Clone, Copy, PartialEq)]
enum Part<'a> {
    Way(Direction),
    /// Digits, and whether they follow a direction with nothing between.
    Digits(&'a str, bool),
}

/// Reads an answer for a board of `shape`.
///
/// ```
/// use tilebase::{Answer, Direction::{Left, Up}};
/// use tilebase_notation::{MoveStyle, parse_answer};
///
/// let read = |text| parse_answer(text, MoveStyle::Blank, "3x3".parse()?);
/// for text in ["ul", "['Up', 'Left']", "up, left", "↑←"] {
///     assert_eq!(read(text)?, Answer::Moves(vec![Up.into(), Left.into()]));
/// }
/// assert_eq!(read("8743")?, Answer::Tiles(vec![8, 7, 4, 3]));
/// assert_eq!(read("-1")?, Answer::Unsolvable);
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// Directions are those of the tile under [`MoveStyle::Tile`], and otherwise those of the blank;
/// the result always has the blank's. `U2` is one move of two tiles. Numbers are tiles in any
/// style, a digit each on boards of up to 10 cells. Empty text is no moves.
///
/// # Errors
///
/// If the text holds anything else, or mixes directions with tile numbers.
pub fn parse_answer(text: &str, style: MoveStyle, shape: Shape) -> Result<Answer, Error> {
    let by_blank = |step: Move| {
        if style == MoveStyle::Tile {
            step.opposite()
        } else {
            step
        }
    };
    // What `solve` prints needs no more than this.
    if text
        .bytes()
        .all(|byte| LETTERS[usize::from(byte)].is_some())
    {
        let way = |byte: u8| LETTERS[usize::from(byte)].unwrap_or(Direction::Down);
        return Ok(Answer::Moves(
            text.bytes()
                .map(|byte| by_blank(way(byte).into()))
                .collect(),
        ));
    }
    let text: String = text
        .chars()
        .map(fold)
        .flat_map(char::to_lowercase)
        .collect();
    let text = after_label(&text);
    let bare = text.trim_matches(|c: char| c.is_whitespace() || "\"'`*.![]()".contains(c));
    if UNSOLVABLE.contains(&bare) {
        return Ok(Answer::Unsolvable);
    } else if NO_MOVES.contains(&bare) {
        return Ok(Answer::Moves(Vec::new()));
    }
    let parts = parts(text)?;
    if parts.is_empty() || parts.iter().any(|part| matches!(part, Part::Way(_))) {
        let moves = directions(&parts)?.into_iter();

        return Ok(Answer::Moves(moves.map(by_blank).collect()));
    }
    let mut tiles = Vec::new();
    for part in parts {
        let Part::Digits(digits, _) = part else {
            continue;
        };
        if shape.cells() <= 10 {
            tiles.extend(digits.bytes().map(|digit| digit - b'0'));
        } else {
            let tile = digits
                .parse()
                .ok()
                .filter(|&tile| usize::from(tile) < shape.cells());
            tiles.push(tile.ok_or_else(|| {
                Error::new(format_args!(
                    "{} is not a tile of a {shape} board: put spaces between the numbers",
                    quoted(digits)
                ))
            })?);
        }
    }
    Ok(Answer::Tiles(tiles))
}

/// The text after a label such as `Moves:`.
fn after_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once([':', '=']) else {
        return text;
    };
    let mut words = label
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    if words.all(|word| LABELS.contains(&word)) && !rest.starts_with('>') {
        rest
    } else {
        text
    }
}

fn direction(word: &str) -> Option<Direction> {
    match word {
        "d" | "down" | "↓" | "⬇" | "⇩" | "⇓" | "▼" | "v" => Some(Direction::Down),
        "l" | "left" | "←" | "⬅" | "⇦" | "⇐" | "◀" | "<" => Some(Direction::Left),
        "r" | "right" | "→" | "➡" | "⇨" | "⇒" | "▶" | ">" => Some(Direction::Right),
        "u" | "up" | "↑" | "⬆" | "⇧" | "⇑" | "▲" | "^" => Some(Direction::Up),
        _ => None,
    }
}

/// Cuts folded, lower-case text into directions and numbers.
fn parts(text: &str) -> Result<Vec<Part<'_>>, Error> {
    // Among spelt directions or tile numbers, an arrow only leads from one move to the next.
    let words = || text.split(|c: char| !c.is_alphabetic());
    let is_spelt = words()
        .any(|word| word.contains(['d', 'l', 'r', 'u']) && !FILLERS.contains(&word))
        || (text.trim_start().starts_with(|c: char| c.is_ascii_digit()) && !is_numbered(text));
    let is_list = is_numbered(text);
    let (mut parts, mut rest, mut glued) = (Vec::new(), text, false);
    let mut before = ' ';
    while let Some(c) = rest.chars().next() {
        let run = |within: fn(char) -> bool| rest.find(|c| !within(c)).unwrap_or(rest.len());
        let length = match c {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if c.is_alphabetic() => run(char::is_alphabetic),
            '-' | '=' if rest[1..].starts_with('>') => 2,
            _ => c.len_utf8(),
        };
        let (word, after) = rest.split_at(length);
        let count = parts.len();
        let starts_number = after.starts_with(|c: char| c.is_ascii_digit());
        let is_index = is_list && !glued && INDEX_ENDS.iter().any(|end| after.starts_with(end));
        match c {
            '0'..='9' if is_index => {}
            '0'..='9' => parts.push(Part::Digits(word, glued)),
            '-' if starts_number && length == 1 && !before.is_alphanumeric() => {
                return Err(not_a_move(rest));
            }
            '.' if starts_number && before.is_ascii_digit() => return Err(not_a_move(rest)),
            '>' | '→' | '⇒' if is_spelt => {
                if !after
                    .trim_start()
                    .starts_with(|c: char| c.is_alphanumeric() || "'\"".contains(c))
                {
                    return Err(not_a_move(word));
                }
            }
            '=' if length == 2 => {}
            _ if c.is_whitespace() || ",;:|/-.[](){}\"'`*\u{FE0F}".contains(c) => {}
            _ if FILLERS.contains(&word) => {}
            _ => spell(word, &mut parts).ok_or_else(|| not_a_move(word))?,
        }
        glued = parts.len() > count;
        (before, rest) = (c, after);
    }
    Ok(parts)
}

/// Whether the text is a numbered list, whose `1.` is no tile.
fn is_numbered(text: &str) -> bool {
    let first = text
        .trim_start()
        .trim_start_matches("step ")
        .strip_prefix('1');
    first.is_some_and(|rest| INDEX_ENDS.iter().any(|end| rest.starts_with(end)))
}

/// Reads directions run together, as letters or as words: `ulld`, `upleft`.
fn spell(mut word: &str, parts: &mut Vec<Part<'_>>) -> Option<()> {
    while !word.is_empty() {
        let mut splits = (1..=5)
            .rev()
            .filter_map(|length| word.split_at_checked(length));
        let (way, rest) = splits.find_map(|(first, rest)| Some((direction(first)?, rest)))?;
        parts.push(Part::Way(way));
        word = rest;
    }
    Some(())
}

fn not_a_move(word: &str) -> Error {
    Error::new(format_args!(
        "{} is not a move: write U, D, L and R, their words or arrows, or tile numbers",
        quoted(word)
    ))
}

fn directions(parts: &[Part<'_>]) -> Result<Vec<Move>, Error> {
    let mut moves: Vec<Move> = Vec::new();
    for part in parts {
        match (*part, moves.last_mut()) {
            (Part::Way(way), _) => moves.push(way.into()),
            (Part::Digits(digits, true), Some(last)) => {
                let longer = digits
                    .parse()
                    .ok()
                    .and_then(|tiles| Move::new(last.direction(), tiles));
                *last = longer.ok_or_else(|| {
                    Error::new(format_args!(
                        "a move slides 1 to 15 tiles, not {}",
                        quoted(digits)
                    ))
                })?;
            }
            (Part::Digits(digits, _), _) => {
                return Err(Error::new(format_args!(
                    "{} may be a tile or a count: write R2 for two tiles, or only tile numbers",
                    quoted(digits)
                )));
            }
        }
    }
    Ok(moves)
}
