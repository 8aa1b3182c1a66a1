//! Estimating a board of up to 25 cells by additive pattern databases.
//!
//! The databases are looked up in two *views*: the canonical board, and its transpose where that
//! keeps the goal. A database in a view is a *lane*. Each partition in each view gives a *sum* of
//! lanes, and the estimate is the largest. A move changes one lane of each sum, by one.

use std::sync::Arc;

use tilebase::__private::{Class, TableFile, prefetch};
use tilebase::{Board, Direction, Error};

use super::layout::Layout;
use super::slide::{Edge, Part, Slider};
use super::slots::{Grid, Size, cells_of, set_of};

/// The lanes are the bits of a `u32`.
const LANES: usize = 2 * Layout::MAX_PATTERNS;
/// The sums are the bytes of a `u128`.
const SUMS: usize = 2 * Layout::MAX_PARTITIONS;
/// Room for the cells of a board; a power of two, so that an index needs no check.
const CELLS: usize = Layout::MAX_CELLS.next_power_of_two();

/// A database in a view.
#[derive(Clone, Copy, Default)]
struct Lane {
    /// A byte for each sum: 1 if the lane is in it.
    sums: u128,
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
    file: Arc<TableFile>,
    layout: Layout,
    goal: Board,
    views: [View; 2],
    lanes: [Lane; LANES],
    /// The user's goal cells of the tiles of each lane.
    homes: Vec<u32>,
    /// The lanes of each sum.
    sums: Vec<u32>,
    /// The lanes of each of the user's tiles.
    by_tile: [u32; CELLS],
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
    /// The user's cell of the blank.
    pub blank: u8,
}

/// The lookup of a lane after a move.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    part: Part,
    bit: u64,
    edge: Edge,
    set: u32,
    lane: u8,
}

impl Probe {
    /// Which lane.
    #[inline(always)]
    pub fn lane(&self) -> usize {
        usize::from(self.lane) % LANES
    }

    /// The lane's tiles: after the move, once it has been weighed.
    #[inline(always)]
    pub fn part(&self) -> Part {
        self.part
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
                    cells_of(sum).for_each(|lane| lanes[lane].sums |= 1 << (8 * sums.len()));
                    sums.push(sum);
                }
            }
        }
        let mut by_tile = [0; CELLS];
        for (lane, &home) in homes.iter().enumerate() {
            cells_of(home).for_each(|cell| by_tile[usize::from(goal.cells()[cell])] |= 1 << lane);
        }
        let lanes_of = |set: usize| {
            let members = cells_of(set as u32).filter_map(|sum| sums.get(sum));
            members.fold(0, |all, lanes| all | lanes)
        };
        Ok(Patterns {
            by_sums: [0, 8].map(|first| std::array::from_fn(|set| lanes_of(set << first))),
            slider: Slider::new(shape, Layout::max_tiles(shape)),
            goal: goal.clone(),
            file,
            layout,
            views,
            lanes,
            homes,
            sums,
            by_tile,
        })
    }

    /// The error for entries that do not lead to the goal.
    pub fn misleading(&self) -> Error {
        self.file.damaged("its entries do not lead to the goal")
    }

    /// The file that holds the databases.
    #[inline]
    pub fn file(&self) -> &TableFile {
        &self.file
    }

    /// The entries, to be passed back to [`Patterns::locate`] and [`Patterns::weigh`].
    #[inline]
    pub fn payload(&self) -> &[u8] {
        self.file.payload()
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

    /// A board as the databases see it.
    pub fn parts(&self, board: &Board) -> Result<Parts, Error> {
        let mut parts = Parts {
            cells: [0; CELLS],
            lanes: Default::default(),
            blank: board.blank() as u8,
        };
        parts.cells[..board.cells().len()].copy_from_slice(board.cells());
        for lane in 0..self.lanes() {
            parts.lanes[lane] = self.part(lane, board)?;
        }
        Ok(parts)
    }

    /// A lower bound on the distance, unless the entries lie.
    pub fn estimate(&self, parts: &Parts) -> u32 {
        self.sums(parts).max().unwrap_or(0)
    }

    /// A byte for each sum: how many more moves may raise it on a way to the goal in `left` moves,
    /// which must be at least the estimate.
    pub fn slack(&self, parts: &Parts, left: u32) -> u128 {
        let mut slack = [0; SUMS];
        for (slack, sum) in slack.iter_mut().zip(self.sums(parts)) {
            *slack = (left.saturating_sub(sum) / 2) as u8;
        }
        u128::from_le_bytes(slack)
    }

    /// The lanes that must not rise, as bits: those of the sums that have no slack.
    #[inline(always)]
    pub fn tight(&self, slack: u128) -> u32 {
        const LOW: u64 = u64::from_le_bytes([0x7f; 8]);
        /// A product with this has the top bits of all eight bytes in its last.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let zeros = |bytes: u64| {
            let tops = !(((bytes & LOW) + LOW) | bytes | LOW);
            (tops.wrapping_mul(GATHER) >> 56) as usize
        };
        self.by_sums[0][zeros(slack as u64)] | self.by_sums[1][zeros((slack >> 64) as u64)]
    }

    /// What it takes off the [slack](Patterns::slack) when `lane` rises.
    #[inline(always)]
    pub fn cost(&self, lane: usize) -> u128 {
        self.lanes[lane % LANES].sums
    }

    /// The lanes that change when `tile` moves, as bits.
    #[inline(always)]
    pub fn lanes_of(&self, tile: u8) -> u32 {
        self.by_tile[usize::from(tile) % CELLS]
    }

    /// Starts the lookup of a lane one of whose tiles moves. The move is four times the blank's
    /// cell, plus the direction. [`Patterns::slide`] and [`Patterns::locate`] follow.
    ///
    /// Each of the three is a short chain of loads, so that a loop over one overlaps many.
    #[inline(always)]
    pub fn start(&self, probe: &mut Probe, lane: usize, part: Part, step: u8) {
        probe.part = part;
        let view = &self.views[usize::from(self.lanes[lane % LANES].view % 2)];
        probe.edge = view.edges[usize::from(step) % (4 * CELLS)];
        probe.lane = lane as u8;
    }

    /// Moves the tile.
    #[inline(always)]
    pub fn slide(&self, probe: &mut Probe) {
        let size = self.lanes[probe.lane()].size;
        let part = self.slider.slide(probe.part, &probe.edge);
        (probe.part, probe.set) = (part, self.layout.slots.set(size, part.occupied));
    }

    /// Finds the entry, and asks for it without waiting.
    #[inline(always)]
    pub fn locate(&self, payload: &[u8], probe: &mut Probe) {
        let lane = &self.lanes[probe.lane()];
        let slot = self.layout.slots.slot_in(probe.set, probe.edge.field) as u64;
        probe.bit = lane.start + slot * u64::from(lane.slot_bits) + u64::from(probe.part.rank);
        prefetch(payload, (probe.bit / 8) as usize);
    }

    /// Reads the entry, and says whether the lane has risen.
    #[inline(always)]
    pub fn weigh(&self, payload: &[u8], probe: &mut Probe) -> Result<bool, Error> {
        // One further if the entry is bit 1 of `distance + 1`, else one nearer.
        let has_risen = self.entry(payload, probe)? == ((probe.part.distance + 1) & 2 != 0);
        probe.part.distance += 2 * i16::from(has_risen) - 1;
        Ok(has_risen)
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
            let mut probe = Probe::default();
            self.start(
                &mut probe,
                lane,
                from.lanes[lane],
                4 * from.blank + direction as u8,
            );
            self.slide(&mut probe);
            self.locate(self.payload(), &mut probe);
            self.weigh(self.payload(), &mut probe)?;
            parts.lanes[lane] = probe.part;
        }
        parts.cells.swap(blank, to);
        parts.blank = to as u8;
        Ok(parts)
    }

    fn sums(&self, parts: &Parts) -> impl Iterator<Item = u32> {
        let distances = |&lanes: &u32| cells_of(lanes).map(|lane| parts.lanes[lane].distance);
        (self.sums.iter())
            .map(move |lanes| distances(lanes).map(i32::from).sum::<i32>().max(0) as u32)
    }

    /// An entry tells only whether a move leads nearer, so the distance is found by walking home.
    fn part(&self, number: usize, board: &Board) -> Result<Part, Error> {
        let (lane, shape) = (&self.lanes[number], self.file.header().class.shape());
        let (view, grid) = (&self.views[usize::from(lane.view)], Grid::new(shape));
        let of = |board: &Board| {
            let mut cells = [0; CELLS];
            for (&tile, &cell) in board.cells().iter().zip(&view.cell) {
                cells[usize::from(tile)] = cell;
            }
            let homes = cells_of(self.homes[number]);
            let tiles =
                homes.map(|home| (cells[usize::from(self.goal.cells()[home])], view.cell[home]));
            self.probe(
                number,
                Part::new(tiles),
                Edge::new(shape, cells[0], cells[0]),
            )
        };
        let colours = |probe: &Probe| {
            let places = cells_of(probe.part.occupied).map(|cell| shape.position(cell));
            places.map(|(row, col)| row + col).sum::<usize>()
        };
        let (start, home) = (of(board), of(&self.goal));

        let (payload, mut here) = (self.payload(), start);
        let odd = (colours(&start) + colours(&home)) % 2;
        let mut modulo_4 = 2 * usize::from(self.entry(payload, &start)?) + odd;
        'walk: for distance in 0..Patterns::DEEPEST as i16 {
            if here.bit == home.bit {
                return Ok(Part {
                    distance,
                    ..start.part
                });
            }
            modulo_4 = (modulo_4 + 3) % 4;
            let occupied = here.part.occupied;
            let region = grid
                .regions(occupied)
                .find(|region| region >> here.edge.to & 1 == 1);
            for from in cells_of(region.unwrap_or(0) & grid.around(occupied)) {
                for to in cells_of(grid.around(1 << from) & occupied) {
                    let edge = Edge::new(shape, from as u8, to as u8);
                    let next = self.probe(number, self.slider.slide(here.part, &edge), edge);
                    if self.entry(payload, &next)? == (modulo_4 >= 2) {
                        here = next;
                        continue 'walk;
                    }
                }
            }
            break;
        }
        Err(self.misleading())
    }

    /// The located probe of a part, with the blank where `edge` ends.
    fn probe(&self, lane: usize, part: Part, edge: Edge) -> Probe {
        let set = self.layout.slots.set(self.lanes[lane].size, part.occupied);
        let mut probe = Probe {
            part,
            bit: 0,
            edge,
            set,
            lane: lane as u8,
        };
        self.locate(self.payload(), &mut probe);
        probe
    }

    #[inline(always)]
    fn entry(&self, payload: &[u8], probe: &Probe) -> Result<bool, Error> {
        let byte = (probe.bit / 8) as usize;
        self.file.check(byte)?;
        Ok(payload[byte] >> (probe.bit % 8) & 1 == 1)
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
