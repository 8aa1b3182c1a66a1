//! Estimating a board of up to 25 cells by additive pattern databases.
//!
//! The databases are looked up in two *views*: the canonical board, and its transpose where that
//! keeps the goal. A database in a view is a *lane*. Each partition in each view gives a *sum* of
//! lanes, and the estimate is the largest. A move changes one lane of each sum, by one.

use std::hint::select_unpredictable;
use std::sync::Arc;

use tilebase::__private::{Class, TableFile};
use tilebase::{Board, Direction, Error};

use super::entries::Entries;
use super::layout::Layout;
use super::slide::{Edge, Part, Passing, Slider};
use super::slots::{Field, Grid, Size, cells_of, set_of};
use crate::source::Source;

/// The lanes are the bits of a `u32`.
const LANES: usize = 2 * Layout::MAX_PATTERNS;
/// The sums are the bits of a `u16`.
const SUMS: usize = 2 * Layout::MAX_PARTITIONS;
/// Room for the cells of a board; a power of two, so that an index needs no check.
const CELLS: usize = Layout::MAX_CELLS.next_power_of_two();

/// A database in a view.
#[derive(Clone, Copy, Default)]
struct Lane {
    /// The sums that it is in.
    sums: u16,
    /// Where the database starts in the payload, and the length of a slot, in bits.
    start: u64,
    slot_bits: u16,
    view: u8,
    size: Size,
}

struct View {
    /// For each of the user's blank cells and directions.
    edges: [Edge; 4 * CELLS],
    /// The view's cell for each of the user's.
    cell: [u8; CELLS],
}

/// The pattern databases of a file, seen from one goal.
pub struct Patterns {
    source: Arc<Source>,
    layout: Layout,
    goal: Board,
    views: [View; 2],
    lanes: [Lane; LANES],
    /// The user's goal cells of the tiles of each lane.
    homes: Vec<u32>,
    /// The lanes of each of the user's tiles.
    by_tile: [u32; CELLS],
    /// By tile and lane, the tile's other lanes; the last byte counts them. A tile is in at most one
    /// lane of each sum.
    others: Box<[[[u8; SUMS]; LANES]; CELLS]>,
    /// The lanes of each set of the first eight sums, and of the others.
    by_sums: [[u32; 256]; 2],
    slider: Slider,
}

/// A board as the databases see it.
#[derive(Clone, Copy)]
pub struct Parts {
    /// The user's tile in each of the user's cells.
    pub cells: [u8; CELLS],
    /// By lane.
    pub lanes: [Part; LANES],
    /// The value of each sum. It is signed, since a table that lies can take it below zero.
    sums: [i16; SUMS],
    /// The user's cell of the blank.
    pub blank: u8,
}

impl Parts {
    /// The value of each sum.
    pub fn sums(&self) -> [u32; SUMS] {
        self.sums.map(|sum| sum.max(0) as u32)
    }

    /// A lower bound on the distance, unless the entries lie.
    pub fn estimate(&self) -> u32 {
        self.sums().into_iter().max().unwrap_or(0)
    }
}

/// The lookup of a lane after a move.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    part: Part,
    bit: u64,
    set: u32,
    passing: Passing,
    blank: Field,
    lane: u8,
}

impl Probe {
    /// Which lane.
    #[inline(always)]
    pub(super) fn lane(&self) -> usize {
        usize::from(self.lane) % LANES
    }
}

impl Patterns {
    /// No search could prove so long a solution on any of these shapes.
    pub const DEEPEST: u32 = 384;

    /// The databases in `file`, which must be those of the class of `goal`.
    pub fn new(goal: &Board, file: Arc<TableFile>) -> Result<Patterns, Error> {
        let layout = Layout::of(&file)?;
        let shape = Class::of(goal).shape();
        let views = [false, true].map(|is_transposed| View::new(goal, is_transposed));
        let (mut lanes, mut homes, mut sums) = ([Lane::default(); LANES], Vec::new(), Vec::new());
        for partition in file.header().kind.partitions() {
            for (number, view) in (0..).zip(&views) {
                let mut sum = 0u32;
                for pattern in (layout.patterns.iter()).filter(|own| partition.contains(&own.cells))
                {
                    let is_home =
                        |&cell: &u8| pattern.cells.contains(&view.cell[usize::from(cell)]);
                    let home = set_of((0..shape.cells() as u8).filter(is_home));
                    // The same tiles have the same distance in either view.
                    let known = homes.iter().position(|&known| known == home);
                    let lane = known.unwrap_or(homes.len());
                    if known.is_none() {
                        homes.push(home);
                        lanes[lane] = Lane {
                            sums: 0,
                            start: 8 * pattern.offset as u64,
                            slot_bits: 8 * pattern.slot_len as u16,
                            view: number,
                            size: layout.slots.size(pattern.cells.len()),
                        };
                    }
                    sum |= 1 << lane;
                }
                if !sums.contains(&sum) {
                    cells_of(sum).for_each(|lane| lanes[lane].sums |= 1 << sums.len());
                    sums.push(sum);
                }
            }
        }
        let mut by_tile = [0; CELLS];
        for (lane, &home) in homes.iter().enumerate() {
            cells_of(home).for_each(|cell| by_tile[usize::from(goal.cells()[cell])] |= 1 << lane);
        }
        let mut others = Box::new([[[0; SUMS]; LANES]; CELLS]);
        for (others, &lanes) in others.iter_mut().zip(&by_tile) {
            for lane in cells_of(lanes) {
                let list = others[lane].iter_mut().zip(cells_of(lanes ^ 1 << lane));
                others[lane][SUMS - 1] =
                    list.map(|(item, other)| *item = other as u8).count() as u8;
            }
        }
        let lanes_of = |set: usize| {
            let members = cells_of(set as u32).filter_map(|sum| sums.get(sum));
            members.fold(0, |all, lanes| all | lanes)
        };
        Ok(Patterns {
            by_sums: [0, 8].map(|first| std::array::from_fn(|set| lanes_of(set << first))),
            slider: Slider::new(shape, Layout::max_tiles(shape)),
            goal: goal.clone(),
            source: Source::of(file),
            others,
            layout,
            views,
            lanes,
            homes,
            by_tile,
        })
    }

    /// The error for entries that do not lead to the goal.
    pub fn misleading(&self) -> Error {
        self.file().damaged("its entries do not lead to the goal")
    }

    /// The file that holds the databases.
    #[inline]
    pub fn file(&self) -> &TableFile {
        self.source.file()
    }

    /// The entries.
    #[inline]
    pub(super) fn entries(&self) -> Entries<'_> {
        Entries::new(&self.source)
    }

    /// Counts generated boards, as [`Source::spend`] does.
    pub fn spend(&self, nodes: u64) {
        self.source.spend(nodes);
    }

    /// The goal.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The number of lanes.
    pub fn lanes(&self) -> usize {
        self.homes.len()
    }

    /// Whether a search gains by remembering its lookups. With as few lanes as 4x4 has, a move
    /// changes so many of them that it does not.
    #[inline(always)]
    pub(super) fn is_worth_remembering(&self) -> bool {
        self.lanes() > 12
    }

    /// A board as the databases see it.
    pub fn parts(&self, board: &Board) -> Result<Parts, Error> {
        let mut parts = Parts {
            cells: [0; CELLS],
            lanes: Default::default(),
            sums: [0; SUMS],
            blank: board.blank() as u8,
        };
        parts.cells[..board.cells().len()].copy_from_slice(board.cells());
        for lane in 0..self.lanes() {
            let (part, distance) = self.part(lane, board)?;
            parts.lanes[lane] = part.further(distance as u32);
            cells_of(self.lanes[lane].sums.into()).for_each(|sum| parts.sums[sum] += distance);
        }
        Ok(parts)
    }

    /// The lanes of a set of sums, as bits.
    #[inline(always)]
    pub fn lanes_in(&self, sums: u16) -> u32 {
        let [low, high] = sums.to_le_bytes().map(usize::from);
        self.by_sums[0][low] | self.by_sums[1][high]
    }

    /// The lanes that change when `tile` moves, as bits.
    #[inline(always)]
    pub fn lanes_of(&self, tile: u8) -> u32 {
        self.by_tile[usize::from(tile) % CELLS]
    }

    /// The lanes of `tile` but `lane`, listed, and their number.
    #[inline(always)]
    pub fn other_lanes(&self, tile: u8, lane: usize) -> (&[u8; SUMS], usize) {
        let others = &self.others[usize::from(tile) % CELLS][lane % LANES];
        (others, usize::from(others[SUMS - 1]))
    }

    /// Starts the lookup of a lane one of whose tiles moves. The move is four times the blank's
    /// cell, plus the direction.
    ///
    /// [`Patterns::locate`] and [`Patterns::weigh`] follow. Each reads what the one before has asked
    /// for, so that a loop over one overlaps many waits.
    #[inline(always)]
    pub(super) fn slide(&self, lane: usize, part: Part, step: u8) -> Probe {
        let view = &self.views[usize::from(self.lanes[lane % LANES].view % 2)];
        let edge = &view.edges[usize::from(step) % (4 * CELLS)];
        self.probe_after(lane, part, edge)
    }

    /// Finds the entry, and asks for it without waiting.
    #[inline(always)]
    pub(super) fn locate(&self, entries: Entries<'_>, probe: &mut Probe) {
        self.slider.reorder(&mut probe.part, probe.passing);
        let lane = &self.lanes[probe.lane()];
        let slot = self.layout.slots.slot_in(probe.set, probe.blank) as u64;
        probe.bit = lane.start + slot * u64::from(lane.slot_bits) + u64::from(probe.part.rank());
        entries.prefetch(probe.bit);
    }

    /// Reads the entry. It gives the lane's tiles after the move, and the sums that have risen.
    #[inline(always)]
    pub(super) fn weigh(&self, entries: Entries<'_>, probe: &Probe) -> Result<(Part, u16), Error> {
        // One further if the entry is bit 1 of `distance + 1`, else one nearer.
        let has_risen = entries.get(probe.bit)? == ((probe.part.phase() + 1) & 2 != 0);
        let risen = select_unpredictable(has_risen, self.lanes[probe.lane()].sums, 0);
        Ok((probe.part.further(3 - 2 * u32::from(has_risen)), risen))
    }

    /// The board after a legal move.
    pub fn moved(&self, from: &Parts, direction: Direction) -> Result<Parts, Error> {
        let (mut parts, blank) = (*from, usize::from(from.blank));
        let to = self
            .goal
            .shape()
            .neighbour(blank, direction)
            .unwrap_or(blank);
        for lane in cells_of(self.lanes_of(from.cells[to])) {
            let mut probe = self.slide(lane, from.lanes[lane], 4 * from.blank + direction as u8);
            self.locate(self.entries(), &mut probe);
            let (part, risen) = self.weigh(self.entries(), &probe)?;
            parts.lanes[lane] = part;
            for sum in cells_of(self.lanes[lane].sums.into()) {
                parts.sums[sum] += if risen == 0 { -1 } else { 1 };
            }
        }
        parts.cells.swap(blank, to);
        parts.blank = to as u8;
        Ok(parts)
    }

    /// An entry tells only whether a move leads nearer, so the distance is found by walking home.
    fn part(&self, number: usize, board: &Board) -> Result<(Part, i16), Error> {
        let (lane, shape) = (&self.lanes[number], self.file().header().class.shape());
        let (view, grid) = (&self.views[usize::from(lane.view)], Grid::new(shape));
        let entries = self.entries();
        let located = |mut probe: Probe| {
            self.locate(entries, &mut probe);
            probe
        };
        let of = |board: &Board| {
            let mut cells = [0; CELLS];
            for (&tile, &cell) in board.cells().iter().zip(&view.cell) {
                cells[usize::from(tile)] = cell;
            }
            let homes = cells_of(self.homes[number]);
            let tiles =
                homes.map(|home| (cells[usize::from(self.goal.cells()[home])], view.cell[home]));
            let blank = Field::new(shape, cells[0].into());
            (
                located(self.probe(number, Part::new(tiles), blank)),
                usize::from(cells[0]),
            )
        };
        let colours = |probe: &Probe| {
            let places = cells_of(probe.part.occupied()).map(|cell| shape.position(cell));
            places.map(|(row, col)| row + col).sum::<usize>()
        };
        let ((start, mut blank), (home, _)) = (of(board), of(&self.goal));

        let mut here = start;
        let odd = (colours(&start) + colours(&home)) % 2;
        let mut modulo_4 = 2 * usize::from(entries.get(start.bit)?) + odd;
        'walk: for distance in 0..Patterns::DEEPEST as i16 {
            if here.bit == home.bit {
                return Ok((start.part, distance));
            }
            modulo_4 = (modulo_4 + 3) % 4;
            let occupied = here.part.occupied();
            let region = grid
                .regions(occupied)
                .find(|region| region >> blank & 1 == 1);
            for from in cells_of(region.unwrap_or(0) & grid.around(occupied)) {
                for to in cells_of(grid.around(1 << from) & occupied) {
                    let edge = Edge::new(shape, from as u8, to as u8);
                    let next = located(self.probe_after(number, here.part, &edge));
                    if entries.get(next.bit)? == (modulo_4 >= 2) {
                        (here, blank) = (next, to);
                        continue 'walk;
                    }
                }
            }
            break;
        }
        Err(self.misleading())
    }

    #[inline(always)]
    fn probe_after(&self, lane: usize, mut part: Part, edge: &Edge) -> Probe {
        let passing = self.slider.slide(&mut part, edge);
        Probe {
            passing,
            ..self.probe(lane, part, edge.field)
        }
    }

    #[inline(always)]
    fn probe(&self, lane: usize, part: Part, blank: Field) -> Probe {
        let size = self.lanes[lane % LANES].size;
        Probe {
            part,
            bit: 0,
            set: self.layout.slots.set(size, part.occupied()),
            passing: Passing::default(),
            blank,
            lane: lane as u8,
        }
    }
}

impl View {
    /// Where transposing would not keep the goal, both views are the canonical board.
    fn new(goal: &Board, is_transposed: bool) -> View {
        let (class, shape) = (Class::of(goal), goal.shape());
        let transposed = |cell: usize| cell % shape.cols() * shape.cols() + cell / shape.cols();
        let keeps_goal = shape.rows() == shape.cols() && transposed(class.blank()) == class.blank();
        let cell = std::array::from_fn(|cell| Class::canonical_cell(goal, cell % shape.cells()))
            .map(|cell| if is_transposed && keeps_goal { transposed(cell) } else { cell } as u8);
        let edge = |step: usize| {
            let from = step / 4 % shape.cells();
            let to = shape
                .neighbour(from, Direction::ALL[step % 4])
                .unwrap_or(from);
            Edge::new(class.shape(), cell[from], cell[to])
        };
        View {
            edges: std::array::from_fn(edge),
            cell,
        }
    }
}
