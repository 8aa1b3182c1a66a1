//! Playing moves that may not be legal, and counting them.

use crate::{Board, Direction, Metric, Move, Position};

/// Moves played from a board, as far as they are legal.
///
/// How a slide is spelt makes no difference: `R2` and `RR` are both two moves in the single
/// metric, and both one in the multi metric.
///
/// ```
/// use tilebase::Direction::{Down, Left};
/// use tilebase::{Metric, Replay};
///
/// let replay = Replay::new(&"312/475/680".parse()?, Metric::Multi).moves([Left, Left, Down]);
/// assert_eq!(replay.board().to_string(), "3 1 2/4 7 5/0 6 8");
/// assert_eq!((replay.played().len(), replay.illegal_move()), (1, Some(2)));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    start: Board,
    position: Position,
    metric: Metric,
    played: Vec<Move>,
    illegal_move: Option<usize>,
}

impl Replay {
    /// Starts at `board`, with no move played.
    #[inline]
    pub fn new(board: &Board, metric: Metric) -> Replay {
        Replay {
            start: board.clone(),
            position: Position::new(board),
            metric,
            played: Vec::new(),
            illegal_move: None,
        }
    }

    /// Plays moves of the blank, up to the first that is illegal.
    #[must_use]
    #[inline]
    pub fn moves(mut self, moves: impl IntoIterator<Item: Into<Move>>) -> Replay {
        let mut moves = moves.into_iter();
        self.played.reserve(moves.size_hint().0.min(1 << 10));
        if self.illegal_move.is_none() {
            self.illegal_move = moves.try_for_each(|step| self.slide(step.into())).err();
        }
        self
    }

    /// Slides tiles by their numbers, up to the first that cannot move. In the multi metric a tile
    /// that is further from the blank in its row or column pushes those between.
    ///
    /// A number stands for any tile with the same label, and that is illegal unless only one can move.
    #[must_use]
    pub fn tiles(mut self, tiles: &[u8]) -> Replay {
        if self.illegal_move.is_none() {
            let slide = |&tile: &u8| {
                let step = only(self.moves_of(tile)).ok_or(self.played.len() + 1)?;
                self.slide(step)
            };
            self.illegal_move = tiles.iter().try_for_each(slide).err();
        }
        self
    }

    /// Slides one tile as [`Replay::tiles`] does. That is illegal unless the tile goes `toward`.
    #[must_use]
    pub fn tile(self, tile: u8, toward: Direction) -> Replay {
        let step = only(
            self.moves_of(tile)
                .filter(|step| step.direction() == toward.opposite()),
        );
        self.play(step)
    }

    /// Makes the move that leads to `next`. That is illegal unless one move does.
    #[must_use]
    pub fn to(self, next: &Board) -> Replay {
        let board = self.board();
        let leads = |&step: &Move| {
            board
                .moved(step)
                .is_some_and(|after| after.looks_like(next))
        };
        let tile = board.cells().get(next.blank());
        let step = tile.and_then(|&tile| self.moves_of(tile).find(leads));
        self.play(step)
    }

    fn play(mut self, step: Option<Move>) -> Replay {
        let illegal = step.is_none().then_some(self.played.len() + 1);
        self.illegal_move = self.illegal_move.or(illegal);
        self.moves(step)
    }

    /// The legal moves, as the metric counts them.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The number of the move that could not be made, from 1, as the metric counts.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal_move
    }

    /// The board that the legal moves reach.
    pub fn board(&self) -> Board {
        self.position.board().with_labels(self.start.labels())
    }

    /// Every board on the way: the start, and then one for each move played.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.played.iter();
        let next = move |board: &Board| board.moved(*moves.next()?);
        std::iter::successors(Some(self.start.clone()), next)
    }

    /// Whether every move was legal, and the last one reached `goal`.
    #[inline]
    pub fn ends_at(&self, goal: &Board) -> bool {
        self.illegal_move.is_none() && self.position == *goal
    }

    /// The moves of the metric that would now slide `tile`, or a tile with the same label.
    pub fn moves_of(&self, tile: u8) -> impl Iterator<Item = Move> {
        let shape = self.position.shape();
        let reach = match self.metric {
            Metric::Single => 1,
            Metric::Multi => usize::MAX,
        };
        Direction::ALL.into_iter().flat_map(move |direction| {
            let next = move |&cell: &usize| shape.neighbour(cell, direction);
            let line = std::iter::successors(next(&self.position.blank()), next);
            (1..)
                .zip(line.take(reach))
                .filter(move |&(_, cell)| self.start.are_alike(self.position.cells()[cell], tile))
                .filter_map(move |(tiles, _)| Move::new(direction, tiles))
        })
    }

    /// Plays `step` a tile at a time. The error is the number of the move that leaves the board.
    #[inline]
    fn slide(&mut self, step: Move) -> Result<(), usize> {
        if self.metric == Metric::Single
            && step.tiles() == 1
            && self.position.play(step.direction())
        {
            self.played.push(step);
            return Ok(());
        }
        self.slide_by_tiles(step)
    }

    fn slide_by_tiles(&mut self, step: Move) -> Result<(), usize> {
        let direction = step.direction();
        for _ in 0..step.tiles() {
            let goes_on =
                |last: &mut Move| self.metric == Metric::Multi && last.direction() == direction;
            let begun = self.played.pop_if(goes_on);
            let longer = Move::new(direction, begun.map_or(0, Move::tiles) + 1);
            match longer {
                Some(longer) if self.position.play(direction) => self.played.push(longer),
                _ => {
                    // A move is made whole or not at all.
                    begun.into_iter().for_each(|part| self.position.undo(part));
                    return Err(self.played.len() + 1);
                }
            }
        }
        Ok(())
    }
}

fn only(mut moves: impl Iterator<Item = Move>) -> Option<Move> {
    moves.next().filter(|_| moves.next().is_none())
}
