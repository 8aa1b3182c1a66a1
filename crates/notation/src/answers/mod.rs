//! Answers as people, programs and language models hand them in.
//!
//! No stage sees the board, only its shape. So what is read never depends on whether it works.
//!
//! `marks` finds a marked answer in free text, and `report` chooses the grammar that reads it: a
//! `list` of `words`, `boards`, a `keyed` field, a `transcript` or a `claim`. What is `found` must
//! agree with the rest of the text. All take [`plain`] text.

mod boards;
mod claim;
mod directions;
mod found;
mod keyed;
pub(crate) mod labelled;
mod list;
mod marks;
mod prose;
mod report;
mod transcript;
mod words;

use std::fmt::{self, Write};

use tilebase::{Answer, Board, Direction, ErrorKind, Labels, Move, Shape};

use self::found::Found;
use crate::boards::grid::Hints;
use crate::moves::{NAMES, actions};
use crate::text::{fold, read_all};
use crate::{Error, MoveStyle, ReadOptions};

/// The most text of one answer.
const MAX_ANSWER: usize = 16 << 20;

pub(crate) fn overlong() -> Error {
    Error::of(ErrorKind::TooLong, "the answer is longer than 16 MiB")
}

/// The answer that some text holds. It prints as what was read, in a form that reads the same
/// again: `RD`, `5 6`, `5 left, 6 up`, boards with `->` between them, or `unsolvable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    answer: Answer,
    style: MoveStyle,
    is_excerpt: bool,
    doubt: Option<&'static str>,
    /// The start that the text implies, without showing it.
    start: Option<Board>,
    labels: Option<Labels>,
}

impl Reading {
    fn of(answer: Answer, style: MoveStyle) -> Reading {
        Reading {
            answer,
            style,
            is_excerpt: false,
            doubt: None,
            start: None,
            labels: None,
        }
    }

    /// The answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether the answer was taken out of a text that says more.
    pub fn is_excerpt(&self) -> bool {
        self.is_excerpt
    }

    /// Why the author may have meant another answer. One that fails is then not theirs to answer for.
    pub fn doubt(&self) -> Option<&str> {
        self.doubt
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn parted<T>(
            f: &mut fmt::Formatter<'_>,
            (items, joint): (&[T], &str),
            write: impl Fn(&mut fmt::Formatter<'_>, &T) -> fmt::Result,
        ) -> fmt::Result {
            items.iter().enumerate().try_for_each(|(at, item)| {
                f.write_str(if at == 0 { "" } else { joint })?;
                write(f, item)
            })
        }
        let label = |tile: u8| match &self.labels {
            Some(labels) => labels.of(tile).to_owned(),
            None => tile.to_string(),
        };
        match &self.answer {
            Answer::Moves(moves) if self.style == MoveStyle::Action => f.write_str(&actions(moves)),
            Answer::Moves(moves) => moves.iter().try_for_each(|&step| {
                let step = turned(step, self.style);
                match step.tiles() {
                    1 => f.write_char(step.direction().letter()),
                    _ => write!(f, "{step}"),
                }
            }),
            Answer::Tiles(tiles) => parted(f, (tiles, " "), |f, &tile| f.write_str(&label(tile))),
            Answer::Slides(slides) => parted(f, (slides, ", "), |f, &(tile, way)| {
                write!(f, "{} {}", label(tile), NAMES[way as usize])
            }),
            Answer::Boards(boards) => parted(f, (boards, " -> "), |f, board| write!(f, "{board}")),
            _ => f.write_str("unsolvable"),
        }
    }
}

/// A move of the blank as `style` writes it, and the reverse.
fn turned(step: Move, style: MoveStyle) -> Move {
    match style {
        MoveStyle::Tile => step.opposite(),
        _ => step,
    }
}

/// What the caller knows of an answer.
#[derive(Clone, Copy)]
struct Known {
    style: MoveStyle,
    shape: Shape,
    hints: Hints,
}

impl Known {
    fn new(style: MoveStyle, shape: Shape, options: &ReadOptions) -> Known {
        let hints = Hints {
            shape: Some(shape),
            ..options.hints
        };
        Known {
            style,
            shape,
            hints,
        }
    }
}

/// Reads text that is an answer for a board of `shape`, and nothing else.
///
/// ```
/// use tilebase::{Answer, Direction::{Left, Up}};
/// use tilebase_notation::{MoveStyle, parse_answer};
///
/// let read = |text| parse_answer(text, MoveStyle::Blank, "3x3".parse()?);
/// for text in ["ul", "['Up', 'Left']", "up, left (2 moves)", "↑←", "[Move.UP, Move.LEFT]"] {
///     assert_eq!(read(text)?, Answer::Moves(vec![Up.into(), Left.into()]));
/// }
/// assert_eq!(read("8743")?, Answer::Tiles(vec![8, 7, 4, 3]));
/// assert_eq!(read("Move 7 Left")?, Answer::Slides(vec![(7, Left)]));
/// assert_eq!(read("-1")?, Answer::Unsolvable);
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// Directions are those of the tile under [`MoveStyle::Tile`], and otherwise those of the blank,
/// unless the text says whose they are; [`Answer::Moves`] always has the blank's. `U2` is one move
/// of two tiles. Numbers are actions under [`MoveStyle::Action`]. In any other style they are tiles,
/// a digit each on boards of up to 10 cells, unless they are whole boards. Empty text is no moves.
///
/// # Errors
///
/// If the text holds anything else, or has a number that may be a tile or a count.
pub fn parse_answer(text: &str, style: MoveStyle, shape: Shape) -> Result<Answer, Error> {
    let known = Known::new(style, shape, &ReadOptions::default());
    capitals(text, style).map_or_else(|| Ok(report::whole(&plain(text), known)?.answer), Ok)
}

/// Finds the answer in what was handed in for a board of `shape`: anything that [`parse_answer`]
/// takes, a program's output, or free text that marks its answer. `options` are for its boards.
///
/// ```
/// use tilebase_notation::{MoveStyle, ReadOptions, read_answer};
///
/// let read = |text| read_answer(text, MoveStyle::Blank, "3x3".parse()?, &ReadOptions::default());
/// assert_eq!(read("path: ['Right', 'Down']\nnodes: 5")?.to_string(), "RD");
/// assert_eq!(read("Going up would waste a move.\n**Final answer:** R, D")?.to_string(), "RD");
/// let error = read("I could go left, or perhaps right and then down.").unwrap_err();
/// assert!(error.cause().starts_with("no answer is marked"));
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// The marks are `Final answer:`, `<answer>`, `<action>`, `\boxed{}` and a fenced block. The last one counts.
///
/// # Errors
///
/// For prose with no marked answer, a marked one that cannot be read, or more than 16 MiB of text.
pub fn read_answer(
    text: &str,
    style: MoveStyle,
    shape: Shape,
    options: &ReadOptions,
) -> Result<Reading, Error> {
    let (found, is_excerpt) = match capitals(text, style) {
        _ if text.len() > MAX_ANSWER => return Err(overlong()),
        Some(answer) => (Found::sure(answer), false),
        None => {
            let (text, known) = (plain(text), Known::new(style, shape, options));
            match marks::answer(&text, known) {
                Some(answer) => (answer?, true),
                None => report::unmarked(&text, known)?,
            }
        }
    };
    Ok(Reading {
        is_excerpt,
        start: found.start,
        // A number that is the whole answer can only be its tiles.
        doubt: (found.doubt).filter(|&doubt| is_excerpt || doubt != list::LONE_NUMBER),
        ..Reading::of(found.answer, style)
    })
}

/// The text of a file that holds one answer.
///
/// # Errors
///
/// If it cannot be read, or is longer than an answer may be. The error calls it `name`.
pub fn answer_text(
    reader: impl std::io::Read,
    name: &str,
    options: &ReadOptions,
) -> Result<String, Error> {
    read_all(reader, options, MAX_ANSWER, overlong).map_err(|error| error.named(name))
}

/// Reads `ULLD`. What `solve` prints needs no more than this.
fn capitals(text: &str, style: MoveStyle) -> Option<Answer> {
    static LETTERS: [Option<Direction>; 256] = {
        let mut letters = [None; 256];
        letters[b'D' as usize] = Some(Direction::Down);
        letters[b'L' as usize] = Some(Direction::Left);
        letters[b'R' as usize] = Some(Direction::Right);
        letters[b'U' as usize] = Some(Direction::Up);
        letters
    };
    let ways = || text.bytes().map(|byte| LETTERS[usize::from(byte)]);
    let step = |way: Option<Direction>| turned(way.unwrap_or(Direction::Down).into(), style);
    (ways().all(|way| way.is_some())).then(|| Answer::Moves(ways().map(step).collect()))
}

/// The text folded and in lower case, without a terminal's colours.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            '\x1b' if chars.peek() == Some(&'[') => _ = chars.find(char::is_ascii_alphabetic),
            '×' if chars.peek().is_some_and(char::is_ascii_digit) => plain.push('x'),
            'İ' => plain.push('i'),
            ' '..='~' => plain.push(c.to_ascii_lowercase()),
            _ => plain.extend(fold(c).to_lowercase()),
        }
    }
    plain
}
