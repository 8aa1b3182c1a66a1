//! Playing moves from a board, or back from it.

use tilebase::{Answer, Board, Direction, Metric, Move, Replay};

use crate::Error;

/// The board that `moves` reach from `board`.
///
/// ```
/// use tilebase::{Answer, Board, Direction};
/// use tilebase_solver::{apply, apply_reversed};
///
/// let goal: Board = "123/456/780".parse()?;
/// let moves = Answer::Moves(vec![Direction::Right.into(), Direction::Down.into()]);
/// let board = apply_reversed(&goal, &moves)?;
/// assert_eq!(board.to_string(), "1 2 3/4 0 5/7 8 6");
/// assert_eq!(apply(&board, &moves)?, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::IllegalMove`], which counts moves of one tile: `R2` is two.
pub fn apply(board: &Board, moves: &Answer) -> Result<Board, Error> {
    Ok(play(board, moves)?.board())
}

/// The board from which `moves` reach `board`: if that is the goal, the board that they solve.
///
/// # Errors
///
/// As [`apply`]. The move that is named is the last that cannot have been made.
pub fn apply_reversed(board: &Board, moves: &Answer) -> Result<Board, Error> {
    let mut steps = steps(moves)?;
    steps.reverse();
    for step in &mut steps {
        if let Step::Blank(direction) = step {
            *direction = direction.opposite();
        }
    }
    let replay = replay(board, &steps);
    let Some(number) = replay.illegal_move() else {
        return Ok(replay.board());
    };
    let why = match steps[number - 1] {
        Step::Blank(back) => format!(
            "the blank would have come from beyond the {} edge",
            edge(back)
        ),
        Step::Tile(tile) => format!("tile {tile} is not next to the blank"),
    };
    Err(Error::IllegalMove {
        number: steps.len() + 1 - number,
        cause: format!("it cannot lead to {}, where {why}", replay.board()),
    })
}

/// Plays all of `moves`, or names the one that is illegal.
pub(crate) fn play(board: &Board, moves: &Answer) -> Result<Replay, Error> {
    let steps = steps(moves)?;
    let replay = replay(board, &steps);
    let Some(number) = replay.illegal_move() else {
        return Ok(replay);
    };
    let why = match steps[number - 1] {
        Step::Blank(direction) => format!("the blank would cross the {} edge", edge(direction)),
        Step::Tile(tile) => format!("tile {tile} is not next to the blank"),
    };
    let cause = format!("on {} {why}", replay.board());
    Err(Error::IllegalMove { number, cause })
}

/// A move of one tile.
#[derive(Clone, Copy)]
enum Step {
    Blank(Direction),
    Tile(u8),
}

fn steps(moves: &Answer) -> Result<Vec<Step>, Error> {
    let singly = |step: &Move| std::iter::repeat_n(Step::Blank(step.direction()), step.tiles());
    match moves {
        Answer::Moves(moves) => Ok(moves.iter().flat_map(singly).collect()),
        Answer::Tiles(tiles) => Ok(tiles.iter().copied().map(Step::Tile).collect()),
        _ => Err(Error::Impossible(
            "the claim that a board is unsolvable has no moves to play".into(),
        )),
    }
}

fn replay(board: &Board, steps: &[Step]) -> Replay {
    let mut replay = Replay::new(board, Metric::Single);
    for &step in steps {
        replay = match step {
            Step::Blank(direction) => replay.moves([direction]),
            Step::Tile(tile) => replay.tiles(&[tile]),
        };
    }
    replay
}

fn edge(direction: Direction) -> &'static str {
    match direction {
        Direction::Down => "bottom",
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Up => "top",
    }
}
