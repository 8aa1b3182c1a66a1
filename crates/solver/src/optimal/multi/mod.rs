//! 4x4 in the multi metric.
//!
//! One move may slide tiles of several patterns, so pattern databases do not add here. The estimate
//! is one table of alike tiles, read for the board and for its transpose. Two moves along one axis
//! are one move or none, so the axes alternate.
//!
//! The table has the blank's home in a corner, and serves every goal. The last move of a solution
//! might as well go to either side of the board, and from there one more reaches a corner. So for
//! each axis of the last move there are two [`End`]s: boards with the blank in a corner, which are
//! no further than the goal, but for that one move. The two group the tiles differently, so each
//! rules out boards that the other lets pass.

pub mod short;
mod stack;

use std::sync::Arc;

use tilebase::__private::TableFile;
use tilebase::{Board, Direction, Error, Metric, Move, MoveSet, Position};
use tilebase_generator::__private::{Alike, Colouring, PackedRanks, Source};

use self::stack::{Lines, SlideStack};
use super::descent::{DepthFirst, Flow, Halt, Round, Subtree};
use super::pruning::State;
use crate::budget::Stop;

/// The cells in a row, and in a column.
const SIDE: usize = 4;

/// 0 along a row, 1 along a column.
fn axis_of(step: Move) -> usize {
    usize::from(matches!(step.direction(), Direction::Down | Direction::Up))
}

/// The moves of the blank along one axis, in alphabetical order.
fn moves_along(blank: usize, axis: usize) -> impl Iterator<Item = Move> {
    let (row, col) = (blank / SIDE, blank % SIDE);
    let room = [
        [(Direction::Left, col), (Direction::Right, SIDE - 1 - col)],
        [(Direction::Down, SIDE - 1 - row), (Direction::Up, row)],
    ];
    let up_to = |(direction, most)| (1..=most).filter_map(move |tiles| Move::new(direction, tiles));
    room[axis].into_iter().flat_map(up_to)
}

/// A board that the table measures to, in place of the goal.
struct End {
    /// By axis, the view of the table whose rows lie along it.
    views: [Alike; 2],
    /// How much further than the goal it may be. That is the same for both ends of an axis.
    spare: u32,
    lines: Lines,
}

impl End {
    /// For solutions whose last move is along `axis`, which may as well take the blank to `last`.
    fn new(goal: &Board, axis: usize, last: usize, file: &Arc<TableFile>) -> Result<End, Error> {
        let place = |board: &Board, axis: usize| [board.blank() % SIDE, board.blank() / SIDE][axis];
        let slide = |board: &Board, axis: usize, to: usize| {
            let slid = moves_along(board.blank(), axis).filter_map(|step| board.moved(step));
            (std::iter::once(board.clone()).chain(slid))
                .find(|slid| place(slid, axis) == to)
                .expect("a line has two ends")
        };
        let side = slide(goal, axis, last);
        let nearer_edge = place(goal, 1 - axis) / 2 * (SIDE - 1);
        let corner = slide(&side, 1 - axis, nearer_edge);
        let view = |colouring| Alike::new(&corner, &colouring, Arc::clone(file));
        let [one, other] = Colouring::for_slides(corner.blank()).map(view);
        let mut views = [one?, other?];
        if views[0].cell(0) / SIDE != views[0].cell(1) / SIDE {
            views.reverse();
        }
        Ok(End {
            spare: u32::from(corner != side),
            lines: Lines::new(&views),
            views,
        })
    }
}

/// The table, seen from one goal.
pub struct Slides {
    goal: Board,
    /// By the axis of the last move.
    ends: [[End; 2]; 2],
    ranks: PackedRanks,
    source: Arc<Source>,
}

impl Slides {
    /// No goal is so far: 43 moves reach one with its blank in a corner (B. Norskog and
    /// M. Davidson), and two more any other. Only a table that lies leads a search here.
    pub const DEEPEST: u32 = 48;

    pub fn new(goal: &Board, file: Arc<TableFile>) -> Result<Slides, Error> {
        file.check_all()?;
        let end = |axis, last| End::new(goal, axis, last, &file);
        let both = |axis| Ok::<_, Error>([end(axis, 0)?, end(axis, SIDE - 1)?]);
        let ends = [both(0)?, both(1)?];
        let ranks = ends[0][0].views[0].packed_ranks();
        Ok(Slides {
            goal: goal.clone(),
            ranks: ranks.expect("the colouring has 15 tiles in four colours"),
            source: Source::of(file),
            ends,
        })
    }

    /// By the axis of the last move, end and view.
    fn views(&self) -> impl Iterator<Item = &Alike> {
        self.ends.as_flattened().iter().flat_map(|end| &end.views)
    }

    /// Counts generated boards.
    pub fn spend(&self, nodes: u64) {
        self.source.spend(nodes);
    }

    /// By the rank of a string of colours, its entries: two bits for each cell of the blank.
    /// No read checks them, since `new` has checked the whole file.
    fn words(&self) -> &[[u8; 4]] {
        self.source.payload().as_chunks().0
    }

    /// The error for entries that do not lead to the goal.
    pub fn misleading(&self) -> Error {
        let file = self.source.file();
        file.damaged("its entries do not lead to the goal")
    }
}

#[derive(Clone)]
pub struct Multi<'a> {
    slides: &'a Slides,
    position: Position,
    /// In each of [`Slides::views`].
    depths: [u8; 8],
    /// The axis of the next move, once one has been made.
    axis: Option<usize>,
}

impl<'a> Multi<'a> {
    pub fn new(slides: &'a Slides, board: &Board) -> Result<Multi<'a>, Error> {
        let mut depths = [0; 8];
        for (depth, view) in depths.iter_mut().zip(slides.views()) {
            *depth = view.solve(board)?.len().min(stack::OUT.into()) as u8;
        }
        Ok(Multi {
            slides,
            position: Position::new(board),
            depths,
            axis: None,
        })
    }

    /// A lower bound on the length of a solution whose last move is along `axis`.
    fn least(&self, axis: usize) -> u32 {
        let deepest = self.depths_for(axis).as_flattened().iter().max();
        u32::from(*deepest.unwrap_or(&0)).saturating_sub(self.slides.ends[axis][0].spare)
    }

    /// By end and view, for solutions whose last move is along `axis`.
    fn depths_for(&self, axis: usize) -> &[[u8; 2]] {
        &self.depths.as_chunks().0[2 * axis..][..2]
    }

    /// The ways to the goal in exactly `left` moves, after those of `path`. The first is along `axis`.
    fn along(&self, descent: &mut DepthFirst<'_>, path: &[Move], axis: usize, left: u32) -> Flow {
        let Some(before_last) = left.checked_sub(1) else {
            return match self.position == self.slides.goal {
                true => descent.solved(path.iter().copied()),
                false => Ok(()),
            };
        };
        let last = (axis + before_last as usize) % 2;
        if self.least(last) > left {
            return Ok(());
        }
        SlideStack::new(self, path, [axis, last], left).search(descent)
    }
}

impl Subtree for Multi<'_> {
    const METRIC: Metric = Metric::Multi;

    fn blank(&self) -> u8 {
        self.position.blank() as u8
    }

    fn estimate(&self) -> u32 {
        match self.position == self.slides.goal {
            true => 0,
            false => self.least(0).min(self.least(1)),
        }
    }

    fn moves(&self, _: &Round<'_>, _: State) -> MoveSet {
        let axes = (0..2).filter(|&axis| self.axis.is_none_or(|next| next == axis));
        axes.flat_map(|axis| moves_along(self.position.blank(), axis))
            .collect()
    }

    fn moved(&self, step: Move) -> Result<Self, Stop> {
        let mut next = self.clone();
        next.position.play(step);
        next.axis = Some(1 - axis_of(step));
        for (depth, view) in next.depths.iter_mut().zip(self.slides.views()) {
            *depth = stack::depth_after(*depth, view.residue(&next.position)?);
        }
        Ok(next)
    }

    fn descend(&self, descent: &mut DepthFirst<'_>, left: u32, state: State) -> Flow {
        if self.axis.is_some() || left == 0 {
            return self.along(descent, &[], self.axis.unwrap_or(0), left);
        }
        // In alphabetical order the two axes are mixed.
        self.moves(descent.round, state)
            .iter()
            .try_for_each(|step| {
                let next = self.moved(step).map_err(Halt::Stop)?;
                next.along(descent, &[step], 1 - axis_of(step), left - 1)
            })
    }
}
