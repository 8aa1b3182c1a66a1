//! 4x4 in the multi metric.
//!
//! One move may slide tiles of several patterns, so pattern databases do not add here. The estimate
//! is one table of alike tiles, read for the board and for its transpose. Two moves along one axis
//! are one move or none, so the axes alternate.
//!
//! The table has the blank's home in a corner, and serves every goal. The last move of a solution
//! might as well go on to the side of the board, and from there one more reaches a corner. So for
//! each axis of the last move there is an [`End`]: a board with its blank in a corner, which is no
//! further than the goal, but for that one move.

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
    /// How much further than the goal it may be.
    spare: u32,
    lines: Lines,
}

impl End {
    /// For solutions whose last move is along `axis`.
    fn new(goal: &Board, axis: usize, file: &Arc<TableFile>) -> Result<End, Error> {
        let to_side = |board: &Board, axis: usize| {
            let place = |board: &Board| [board.blank() % SIDE, board.blank() / SIDE][axis];
            let slid = moves_along(board.blank(), axis).filter_map(|step| board.moved(step));
            (std::iter::once(board.clone()).chain(slid))
                .find(|slid| place(slid) == place(board) / 2 * (SIDE - 1))
                .expect("a line has two ends")
        };
        let side = to_side(goal, axis);
        let corner = to_side(&side, 1 - axis);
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
    ends: [End; 2],
    ranks: PackedRanks,
    source: Arc<Source>,
}

impl Slides {
    /// No goal is so far: 43 moves reach one with its blank in a corner (B. Norskog and
    /// M. Davidson), and two more any other. Only a table that lies leads a search here.
    pub const DEEPEST: u32 = 48;

    pub fn new(goal: &Board, file: Arc<TableFile>) -> Result<Slides, Error> {
        file.check_all()?;
        let ends = [End::new(goal, 0, &file)?, End::new(goal, 1, &file)?];
        let ranks = ends[0].views[0].packed_ranks();
        Ok(Slides {
            goal: goal.clone(),
            ranks: ranks.expect("the colouring has 15 tiles in four colours"),
            source: Source::of(file),
            ends,
        })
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
    /// By end and view.
    depths: [[u32; 2]; 2],
    /// The axis of the next move, once one has been made.
    axis: Option<usize>,
}

impl<'a> Multi<'a> {
    pub fn new(slides: &'a Slides, board: &Board) -> Result<Multi<'a>, Error> {
        let mut depths = [[0; 2]; 2];
        let views = slides.ends.iter().flat_map(|end| &end.views);
        for (depth, view) in depths.as_flattened_mut().iter_mut().zip(views) {
            *depth = view.solve(board)?.len() as u32;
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
        let [one, other] = self.depths[axis];
        one.max(other).saturating_sub(self.slides.ends[axis].spare)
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
        let views = self.slides.ends.iter().flat_map(|end| &end.views);
        for (depth, view) in next.depths.as_flattened_mut().iter_mut().zip(views) {
            let residue = view.residue(&next.position)?;
            *depth = stack::depth_after(*depth as u8, residue).into();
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
