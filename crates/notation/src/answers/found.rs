//! An answer that has been read, and how the rest of its text bears on it.

use tilebase::{Answer, Board, Direction};

use super::directions::{has_list, ways_in};
use super::prose::{self, has_any};
use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Found {
    pub(super) answer: Answer,
    /// Why the author may have meant another answer.
    pub(super) doubt: Option<&'static str>,
    /// The start that the first move implies, where the boards leave it out.
    pub(super) start: Option<Board>,
}

/// One tile's move: the tile, and the blank's direction, as far as an answer tells them.
type Step = (Option<u8>, Option<Direction>);

pub(super) fn differ() -> Error {
    Error::new(
        "two parts of the text give different answers: mark the one to grade with \"Final answer:\"",
    )
}

impl Found {
    pub(super) fn sure(answer: Answer) -> Found {
        Found {
            answer,
            doubt: None,
            start: None,
        }
    }

    #[must_use]
    pub(super) fn doubted_if(mut self, is_doubtful: bool, why: &'static str) -> Found {
        self.doubt = self.doubt.or(is_doubtful.then_some(why));
        self
    }

    /// The answer, if another part of the text says the same. Neither is then in doubt.
    pub(super) fn and(self, other: Found) -> Result<Found, Error> {
        let start = match READINGS
            .iter()
            .any(|&turn| agree(&self.answer, &other.answer, turn))
        {
            true => None,
            false => Some(start_between(&self.answer, &other.answer).ok_or_else(differ)?),
        };
        if start.is_some() && other.start.is_some() && start != other.start {
            return Err(differ());
        }
        let start = start.or(other.start).or(self.start);
        let doubt = self.doubt.and(other.doubt);
        // Boards say more than moves do: they leave no doubt whose the directions are.
        let answer = match other.answer {
            Answer::Boards(_) => other.answer,
            _ => self.answer,
        };
        Ok(Found {
            answer,
            doubt,
            start,
        })
    }

    /// The answer, unless `remarks`, which no grammar has read, take it back or give another.
    pub(super) fn beside(self, remarks: &str) -> Result<Found, Error> {
        let ways = ways_in(remarks);
        let has_other_ways = !ways.is_empty() && !self.is_repeated_by(&ways);
        if prose::retracts(remarks) || (has_other_ways && prose::has_second_thoughts(remarks)) {
            return Err(Error::new(
                "the text takes its answer back: put \"Final answer:\" before the moves that count",
            ));
        } else if has_other_ways && has_list(remarks) {
            return Err(differ());
        }
        let goes_on = has_any(remarks, &["then", "next", "finally"]);
        Ok(self.doubted_if(
            has_other_ways || goes_on,
            "the rest of the text may hold more moves",
        ))
    }

    /// Whether `ways` are the directions of the answer, the blank's or the tiles', once or more.
    fn is_repeated_by(&self, ways: &[Direction]) -> bool {
        let own = Vec::from_iter(
            steps(&self.answer)
                .into_iter()
                .flatten()
                .filter_map(|step| step.1),
        );
        let turned = Vec::from_iter(own.iter().map(|way| way.opposite()));
        !own.is_empty()
            && ways
                .chunks(own.len())
                .all(|round| round == own || round == turned)
    }
}

/// The directions beside boards are the blank's, or failing that the tiles'.
const READINGS: [Turn; 2] = [|way| way, Direction::opposite];

/// What a reading makes of a direction.
type Turn = fn(Direction) -> Direction;

/// Whether two answers are the same, if `turn` is applied to the directions that boards show.
fn agree(first: &Answer, second: &Answer, turn: Turn) -> bool {
    let (Some(own), Some(mut other)) = (steps(first), steps(second)) else {
        return first == second;
    };
    if matches!(second, Answer::Boards(_)) {
        other.iter_mut().for_each(|step| step.1 = step.1.map(turn));
    }
    let is_same_step = |(own, other): (&Step, &Step)| {
        let tiles = own.0.zip(other.0).map(|(own, other)| own == other);
        let ways = own.1.zip(other.1).map(|(own, other)| own == other);
        tiles.or(ways) == Some(true) && ways != Some(false)
    };
    own.len() == other.len() && own.iter().zip(&other).all(is_same_step)
}

/// The board that has to come before those that are `shown`, for `moves` to agree with them.
fn start_between(moves: &Answer, shown: &Answer) -> Option<Board> {
    let Answer::Boards(boards) = shown else {
        return None;
    };
    let starts = Direction::ALL.map(|way| boards.first()?.moved(way));
    let agrees = |start: &Board, turn| {
        let all = [std::slice::from_ref(start), boards].concat();
        agree(moves, &Answer::Boards(all), turn)
    };
    let start_for = |turn| starts.iter().flatten().find(|start| agrees(start, turn));
    READINGS.into_iter().find_map(start_for).cloned()
}

/// The steps of an answer. A claim has none, and nor have boards that are not a move apart.
pub(super) fn steps(answer: &Answer) -> Option<Vec<Step>> {
    Some(match answer {
        Answer::Moves(moves) => {
            let ways = moves
                .iter()
                .flat_map(|step| std::iter::repeat_n(step.direction(), step.tiles()));
            ways.map(|way| (None, Some(way))).collect()
        }
        Answer::Tiles(tiles) => tiles.iter().map(|&tile| (Some(tile), None)).collect(),
        Answer::Slides(slides) => slides
            .iter()
            .map(|&(tile, way)| (Some(tile), Some(way.opposite())))
            .collect(),
        Answer::Boards(boards) => {
            let steps = |pair: &[Board]| steps_between(&pair[0], &pair[1]);
            boards
                .windows(2)
                .map(steps)
                .collect::<Option<Vec<_>>>()?
                .concat()
        }
        _ => return None,
    })
}

/// The steps of the one move, of any number of tiles, that leads from a board to the next.
pub(super) fn steps_between(from: &Board, to: &Board) -> Option<Vec<Step>> {
    let along = |way: Direction| {
        let (mut board, mut steps) = (from.clone(), Vec::new());
        while steps.is_empty() || board != *to {
            let next = board.moved(way)?;
            steps.push((Some(board.cells()[next.blank()]), Some(way)));
            board = next;
        }
        Some(steps)
    };
    Direction::ALL.into_iter().find_map(along)
}
