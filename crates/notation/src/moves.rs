//! Moves written out, in the style that was asked for.

use std::fmt;
use std::str::FromStr;

use tilebase::{Board, Labels, Metric, Move, Position, Replay};

use crate::Error;
use crate::error::quoted;

/// The names of the directions, in the order of [`tilebase::Direction::ALL`].
pub(crate) const NAMES: [&str; 4] = ["down", "left", "right", "up"];

/// What a written move names. Written `blank`, `tile`, `number` or `action`.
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
    /// The number or the label on the tile.
    Number,
    /// Where the blank goes, as an index: 0 is down, 1 left, 2 right and 3 up.
    Action,
}

impl MoveStyle {
    /// This style, if it can name the moves of `metric`.
    ///
    /// # Errors
    ///
    /// For tile numbers or actions in the multi metric, where a list of them would not show the moves.
    pub fn in_metric(self, metric: Metric) -> Result<MoveStyle, Error> {
        match (self, metric) {
            (MoveStyle::Number | MoveStyle::Action, Metric::Multi) => Err(Error::new(
                format_args!("{self} needs the single metric: choose blank or tile"),
            )),
            _ => Ok(self),
        }
    }

    /// Whether moves are written as numbers, which need spaces between them.
    #[doc(hidden)]
    pub fn is_numeric(self) -> bool {
        matches!(self, MoveStyle::Number | MoveStyle::Action)
    }
}

impl fmt::Display for MoveStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            MoveStyle::Blank => "blank",
            MoveStyle::Tile => "tile",
            MoveStyle::Number => "number",
            MoveStyle::Action => "action",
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
            "action" => Ok(MoveStyle::Action),
            _ => Err(Error::new(format_args!(
                "{} is not a style of moves: choose blank, tile, number or action",
                quoted(text)
            ))),
        }
    }
}

/// A move that has been played.
pub(crate) struct PlayedMove {
    pub(crate) played: Move,
    pub(crate) board: Board,
    /// The tiles that slid, from the one nearest the blank.
    pub(crate) tiles: Vec<u8>,
}

impl PlayedMove {
    /// Each tile with the way that it goes.
    fn slides(&self) -> impl Iterator<Item = String> {
        let way = NAMES[self.played.direction().opposite() as usize];
        (self.tiles.iter()).map(move |&tile| format!("{} {way}", self.board.label(tile)))
    }

    pub(crate) fn written(&self, style: MoveStyle) -> String {
        match style {
            MoveStyle::Blank => self.played.to_string(),
            MoveStyle::Tile => self.played.opposite().to_string(),
            MoveStyle::Action => actions(&[self.played]),
            MoveStyle::Number => {
                let tiles: Vec<String> = self
                    .tiles
                    .iter()
                    .map(|&tile| self.board.label(tile))
                    .collect();
                tiles.join(" ")
            }
        }
    }
}

/// Plays `moves`, up to the first that would take the blank off the board.
pub(crate) fn play(start: &Board, moves: &[Move]) -> Vec<PlayedMove> {
    let mut position = Position::new(start);
    let step = |&played: &Move| {
        let slide = |_| {
            let tile = position.cells()[position.neighbour(played.direction())?];
            position.play(played.direction()).then_some(tile)
        };
        let tiles = (0..played.tiles()).map(slide).collect::<Option<_>>()?;
        let board = position.board().with_labels(start.labels());
        Some(PlayedMove {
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
/// If a label would ever leave two tiles to choose from, each has its direction: `A left, B up`.
pub fn format_moves(board: &Board, moves: &[Move], style: MoveStyle) -> String {
    match style {
        MoveStyle::Blank => letters(moves.iter().copied()),
        MoveStyle::Tile => letters(moves.iter().map(|step| step.opposite())),
        MoveStyle::Action => actions(moves),
        MoveStyle::Number => {
            let steps = play(board, moves);
            if is_ambiguous(board, &steps) {
                return Vec::from_iter(steps.iter().flat_map(PlayedMove::slides)).join(", ");
            }
            let numbers: Vec<String> = steps.iter().map(|step| step.written(style)).collect();
            numbers.join(" ")
        }
    }
}

/// An index for each tile that slides.
pub(crate) fn actions(moves: &[Move]) -> String {
    let indices = |step: &Move| vec![(step.direction() as u8).to_string(); step.tiles()];
    Vec::from_iter(moves.iter().flat_map(indices)).join(" ")
}

fn is_ambiguous(start: &Board, steps: &[PlayedMove]) -> bool {
    let has_choice = |(board, step): (&Board, &PlayedMove)| {
        let replay = Replay::new(board, Metric::Single);
        replay.moves_of(step.tiles[0]).nth(1).is_some()
    };
    let boards = std::iter::once(start).chain(steps.iter().map(|step| &step.board));
    start.labels().is_some_and(Labels::repeat) && boards.zip(steps).any(has_choice)
}

fn letters(moves: impl Iterator<Item = Move> + Clone) -> String {
    let mut most_tiles = 1;
    let letters = Vec::from_iter(moves.clone().map(|step| {
        most_tiles = step.tiles().max(most_tiles);
        step.direction().letter() as u8
    }));
    match most_tiles {
        1 => String::from_utf8(letters).expect("the letters are ASCII"),
        _ => moves.map(|step| step.to_string()).collect(),
    }
}
