//! Playing moves from a board, or back from it.

use tilebase::{Answer, Board, Direction, Metric, Move, Replay, Shape};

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
    if matches!(moves, Answer::Boards(_)) {
        let cause = "a sequence of boards cannot be played in reverse: give its moves";
        return Err(Error::Impossible(cause.into()));
    }
    let mut steps = steps(board, moves).ok_or_else(no_moves)?;
    steps.reverse();
    for step in &mut steps {
        if let Instruction::Blank(direction) | Instruction::Slide(_, direction) = step {
            *direction = direction.opposite();
        }
    }
    let (replay, illegal) = play_steps(board, &steps, Metric::Single);
    let Some(illegal) = illegal else {
        return Ok(replay.board());
    };
    let why = match illegal {
        Instruction::Blank(back) => format!(
            "the blank would have come from beyond the {} edge",
            edge(back)
        ),
        Instruction::Slide(tile, _) => {
            format!("tile {} cannot have come that way", board.label(tile))
        }
        step => step.fault(&replay),
    };
    Err(Error::IllegalMove {
        number: steps.len() - replay.played().len(),
        cause: format!("it cannot lead to {}, where {why}", replay.board()),
    })
}

/// Moves the blank of each board one way. `cells` holds boards of `shape` back to back, and there is
/// a direction for each. A board whose blank would leave it stays as it is.
///
/// ```
/// use tilebase::Direction::{Right, Up};
///
/// let mut cells = [0, 1, 2, 3, 0, 1, 2, 3];
/// tilebase_solver::step("2x2".parse()?, &mut cells, &[Right, Up])?;
/// assert_eq!(cells, [1, 0, 2, 3, 0, 1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the lengths disagree, or a row is not a board. The rows before it have then been moved.
pub fn step(shape: Shape, cells: &mut [u8], directions: &[Direction]) -> Result<(), Error> {
    if directions.len().checked_mul(shape.cells()) != Some(cells.len()) {
        let (cells, directions) = (cells.len(), directions.len());
        return Err(Error::Impossible(format!(
            "{cells} cells are not {directions} {shape} boards"
        )));
    }
    for (cells, &direction) in cells.chunks_mut(shape.cells()).zip(directions) {
        let blank = Board::new(shape, cells)?.blank();
        cells.swap(blank, shape.neighbour(blank, direction).unwrap_or(blank));
    }
    Ok(())
}

/// All of `moves`, played from `board` a tile at a time.
///
/// # Errors
///
/// As [`apply`].
pub fn play(board: &Board, moves: &Answer) -> Result<Replay, Error> {
    let steps = steps(board, moves).ok_or_else(no_moves)?;
    match play_steps(board, &steps, Metric::Single) {
        (replay, None) => Ok(replay),
        (replay, Some(illegal)) => Err(Error::IllegalMove {
            number: replay.played().len() + 1,
            cause: format!("on {} {}", replay.board(), illegal.fault(&replay)),
        }),
    }
}

/// Plays an answer as far as it is legal. The claim that there is no solution gives `None`.
pub(crate) fn replay(board: &Board, answer: &Answer, metric: Metric) -> Option<Replay> {
    Some(match answer {
        Answer::Moves(moves) => Replay::new(board, metric).moves(moves.iter().copied()),
        Answer::Tiles(tiles) => Replay::new(board, metric).tiles(tiles),
        _ => play_steps(board, &steps(board, answer)?, metric).0,
    })
}

/// Why an answer that says more than its moves is illegal, if it is.
pub(crate) fn disagreement(board: &Board, answer: &Answer, metric: Metric) -> Option<String> {
    matches!(answer, Answer::Slides(_) | Answer::Boards(_)).then_some(())?;
    let (replay, illegal) = play_steps(board, &steps(board, answer)?, metric);
    Some(format!("on {} {}", replay.board(), illegal?.fault(&replay)))
}

/// Why a list of tiles does not say which move is meant, where labels repeat.
pub(crate) fn ambiguity(board: &Board, answer: &Answer, metric: Metric) -> Option<String> {
    board.labels()?;
    match play_steps(board, &steps(board, answer)?, metric) {
        (replay, Some(step @ Instruction::Tile(tile)))
            if replay.moves_of(tile).next().is_some() =>
        {
            Some(format!("on {} {}", replay.board(), step.fault(&replay)))
        }
        _ => None,
    }
}

fn no_moves() -> Error {
    Error::Impossible("the claim that a board is unsolvable has no moves to play".into())
}

/// One item of an answer.
#[derive(Clone, Copy)]
enum Instruction<'a> {
    Blank(Direction),
    Tile(u8),
    Slide(u8, Direction),
    To(&'a Board),
}

impl Instruction<'_> {
    /// What is wrong with it, given that it cannot be made.
    fn fault(self, replay: &Replay) -> String {
        let label = |tile| replay.board().label(tile);
        match self {
            Instruction::Blank(direction) => {
                format!("the blank would cross the {} edge", edge(direction))
            }
            Instruction::Tile(tile) if replay.moves_of(tile).next().is_some() => {
                format!(
                    "more than one tile {} can slide, so its direction is needed",
                    label(tile)
                )
            }
            Instruction::Tile(tile) => format!("tile {} is not next to the blank", label(tile)),
            Instruction::Slide(tile, way) => {
                format!("tile {} cannot go toward the {}", label(tile), edge(way))
            }
            Instruction::To(next) => format!("no single move leads to {next}"),
        }
    }
}

fn steps<'a>(start: &Board, moves: &'a Answer) -> Option<Vec<Instruction<'a>>> {
    let singly =
        |step: &Move| std::iter::repeat_n(Instruction::Blank(step.direction()), step.tiles());
    Some(match moves {
        Answer::Moves(moves) => moves.iter().flat_map(singly).collect(),
        Answer::Tiles(tiles) => tiles.iter().copied().map(Instruction::Tile).collect(),
        Answer::Slides(slides) => (slides
            .iter()
            .map(|&(tile, way)| Instruction::Slide(tile, way)))
        .collect(),
        Answer::Boards(boards) => {
            let after = boards.strip_prefix(std::slice::from_ref(start));
            after
                .unwrap_or(boards)
                .iter()
                .map(Instruction::To)
                .collect()
        }
        _ => return None,
    })
}

/// The legal steps played, and the first that is not.
fn play_steps<'a>(
    board: &Board,
    steps: &[Instruction<'a>],
    metric: Metric,
) -> (Replay, Option<Instruction<'a>>) {
    let mut replay = Replay::new(board, metric);
    for &step in steps {
        replay = match step {
            Instruction::Blank(direction) => replay.moves([direction]),
            Instruction::Tile(tile) => replay.tiles(&[tile]),
            Instruction::Slide(tile, way) => replay.tile(tile, way),
            Instruction::To(next) => replay.to(next),
        };
        if replay.illegal_move().is_some() {
            return (replay, Some(step));
        }
    }
    (replay, None)
}

fn edge(direction: Direction) -> &'static str {
    match direction {
        Direction::Down => "bottom",
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Up => "top",
    }
}
