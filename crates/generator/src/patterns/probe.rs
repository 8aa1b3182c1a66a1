//! Estimating a board of up to 16 cells by additive pattern databases.
//!
//! The databases are looked up in two *views*: the canonical board, and its transpose where that
//! keeps the goal. The estimate is the larger sum. A move changes one pattern in each view.

use std::sync::Arc;

use tilebase::__private::{Class, Jump, Order, Rotation, TableFile, prefetch};
use tilebase::{Board, Direction, Error};

use super::layout::Layout;

/// The set bits of each byte. A portable build has no instruction for them.
const ONES: [u8; 256] = {
    let mut ones = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        ones[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    ones
};

/// One move of the blank, as a view sees it. Sets of cells are bits.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The blank's two cells.
    ends: u16,
    /// The cells after the first of the two.
    after: u16,
    /// The cell after the first of the two, and from there on the cells between them.
    gap_start: u8,
    gap: u8,
    /// Where the blank arrives.
    to: u8,
    rotation: u8,
}

struct View {
    /// For each of the user's blank cells and directions.
    edges: [[Edge; 4]; 16],
    /// The view's cell for each of the user's.
    cell: [u8; 16],
    /// The view's goal cell for each of the user's tiles.
    home: [u8; 16],
    /// The pattern of each of the user's tiles.
    pattern: [u8; 16],
}

/// One pattern's tiles on the board.
#[derive(Clone, Copy, Default)]
struct Part {
    occupied: u16,
    rank: u16,
    /// Signed, since a table that lies can take it below zero.
    distance: i16,
}

/// The pattern databases of a file, seen from one goal.
pub struct Patterns {
    file: Arc<TableFile>,
    layout: Layout,
    /// The offset and the slot length of each pattern.
    spans: [(u32, u32); 4],
    goal: Board,
    views: [View; 2],
    /// The user's cell that each direction takes the blank to.
    neighbours: [[u8; 4]; 16],
    /// By rotation, tiles passed, and other tiles from the run's start to the end of the order.
    jumps: [[[Jump; 8]; 4]; 2],
}

impl Patterns {
    /// No board that has pattern databases is this far away. A search that gets here has been misled.
    pub const DEEPEST: u32 = 96;

    /// The databases in `file`, which must be those of the class of `goal`.
    pub fn new(goal: &Board, file: Arc<TableFile>) -> Result<Patterns, Error> {
        let layout = Layout::of(&file)?;
        let (class, shape) = (Class::of(goal), goal.shape());
        let transposed = |cell: usize| {
            let (row, col) = class.shape().position(cell);
            col * class.shape().cols() + row
        };
        let has_mirror = shape.rows() == shape.cols() && transposed(class.blank()) == class.blank();
        let neighbours = std::array::from_fn(|cell| {
            Direction::ALL.map(|direction| shape.neighbour(cell, direction).unwrap_or(cell) as u8)
        });
        let view = |mirrored: bool| {
            let cell =
                std::array::from_fn(|cell| Class::canonical_cell(goal, cell % shape.cells()))
                    .map(|cell| if mirrored { transposed(cell) } else { cell } as u8);
            View::new(goal, &layout, cell, &neighbours)
        };
        let jump = |rotation, passed: usize, later: usize| match passed {
            1.. if passed <= later => Jump::new(later + 1, passed + 1, rotation),
            _ => Jump::default(),
        };
        let mut spans = [(0, 0); 4];
        for (span, pattern) in spans.iter_mut().zip(&layout.patterns) {
            *span = (pattern.offset as u32, pattern.slot_len as u32);
        }
        Ok(Patterns {
            views: [view(false), view(has_mirror)],
            jumps: [Rotation::LastToFront, Rotation::FirstToBack].map(|rotation| {
                std::array::from_fn(|passed| {
                    std::array::from_fn(|later| jump(rotation, passed, later))
                })
            }),
            goal: goal.clone(),
            file,
            layout,
            spans,
            neighbours,
        })
    }

    /// The error for entries that do not lead to the goal.
    pub fn misleading(&self) -> Error {
        self.file.damaged("its entries do not lead to the goal")
    }

    /// Says that much of the file is about to be read.
    pub fn read_ahead(&self) {
        self.file.read_ahead();
    }

    /// The entries, to be passed back to [`Patterns::weigh`] and [`Probe::prefetch`].
    #[inline]
    pub fn payload(&self) -> &[u8] {
        self.file.payload()
    }

    /// Whether the board is the goal, whatever the entries say.
    #[inline]
    pub fn is_goal(&self, parts: &Parts) -> bool {
        parts.cells.starts_with(self.goal.cells())
    }

    /// A board as the databases see it.
    pub fn parts(&self, board: &Board) -> Result<Parts, Error> {
        let mut parts = Parts {
            cells: [0; 16],
            parts: Default::default(),
            sums: [0; 2],
            blank: board.blank() as u8,
        };
        parts.cells[..board.cells().len()].copy_from_slice(board.cells());
        for (number, view) in self.views.iter().enumerate() {
            for pattern in 0..self.layout.patterns.len() {
                let part = self.part(view, pattern, board)?;
                parts.parts[number][pattern] = part;
                parts.sums[number] += part.distance;
            }
        }
        Ok(parts)
    }

    /// Finds the entries for a legal move, without reading them.
    #[inline(always)]
    pub fn look(&self, from: &Parts, direction: u8) -> Probe {
        let (blank, direction) = (usize::from(from.blank % 16), usize::from(direction % 4));
        let mut probe = Probe {
            blank: self.neighbours[blank][direction],
            ..Probe::default()
        };
        let tile = usize::from(from.cells[usize::from(probe.blank % 16)] % 16);
        for (number, view) in self.views.iter().enumerate() {
            let (pattern, edge) = (view.pattern[tile], &view.edges[blank][direction]);
            probe.patterns[number] = pattern;
            probe.parts[number] = self.slide(from.parts[number][usize::from(pattern)], edge);
            probe.bits[number] = self.bit(pattern.into(), probe.parts[number], edge.to);
        }
        probe
    }

    /// Reads the entries for a move, and returns the estimate after it.
    #[inline(always)]
    pub fn weigh(&self, payload: &[u8], from: &Parts, probe: &mut Probe) -> Result<i16, Error> {
        for view in 0..2 {
            let (bit, distance) = (probe.bits[view], probe.parts[view].distance);
            self.file.check(bit as usize / 8)?;
            let entry = i16::from(payload[bit as usize / 8] >> (bit % 8));
            // One further if the entry is bit 1 of `distance + 1`, else one nearer.
            let change = 1 - 2 * ((entry ^ (distance + 1) >> 1) & 1);
            probe.parts[view].distance += change;
            probe.sums[view] = from.sums[view] + change;
        }
        Ok(probe.sums[0].max(probe.sums[1]))
    }

    /// An entry tells only whether a move leads nearer, so the distance is found by walking home.
    fn part(&self, view: &View, pattern: usize, board: &Board) -> Result<Part, Error> {
        let of = |tiles: &[u8]| {
            let members = (0..tiles.len()).filter(|&cell| {
                tiles[cell] != 0 && usize::from(view.pattern[usize::from(tiles[cell])]) == pattern
            });
            let mut placed: Vec<_> = members
                .map(|cell| (view.cell[cell], view.home[usize::from(tiles[cell])]))
                .collect();
            placed.sort_unstable();
            Part {
                occupied: placed.iter().fold(0, |set, (cell, _)| set | 1 << cell),
                rank: Order::rank(placed.iter().map(|&(_, home)| home)).0 as u16,
                distance: 0,
            }
        };
        let shape = self.file.header().class.shape();
        let colours = |part: Part| {
            (0..16)
                .filter(|cell| part.occupied >> cell & 1 == 1)
                .map(|cell| shape.position(cell))
                .map(|(row, col)| row + col)
                .sum::<usize>()
        };
        let (start, home) = (of(board.cells()), of(self.goal.cells()));
        let home_bit = self.bit(pattern, home, view.cell[self.goal.blank()]);

        let (mut part, mut blank) = (start, view.cell[board.blank()]);
        let odd = (colours(start) + colours(home)) % 2;
        let mut modulo_4 = 2 * usize::from(self.entry(self.bit(pattern, part, blank))?) + odd;
        for distance in 0..Patterns::DEEPEST as i16 {
            if self.bit(pattern, part, blank) == home_bit {
                return Ok(Part { distance, ..start });
            }
            modulo_4 = (modulo_4 + 3) % 4;
            (part, blank) = self.step_home(view, pattern, part, blank, modulo_4 >= 2)?;
        }
        Err(self.misleading())
    }

    /// A state one counted move away whose entry is `wanted`.
    fn step_home(
        &self,
        view: &View,
        pattern: usize,
        part: Part,
        blank: u8,
        wanted: bool,
    ) -> Result<(Part, u8), Error> {
        let slots = self.layout.slots[usize::from(part.occupied)];
        let is_free = |cell: u8| part.occupied >> cell & 1 == 0;
        let in_region = |cell: u8| {
            is_free(cell) && slots.with_blank(cell.into()) == slots.with_blank(blank.into())
        };
        let cells = view
            .cell
            .iter()
            .zip(&view.edges)
            .take(self.goal.shape().cells());
        for edge in cells
            .filter(|&(&cell, _)| in_region(cell))
            .flat_map(|(_, edges)| edges)
            .filter(|edge| !is_free(edge.to))
        {
            let next = self.slide(part, edge);
            if self.entry(self.bit(pattern, next, edge.to))? == wanted {
                return Ok((next, edge.to));
            }
        }
        Err(self.misleading())
    }

    /// The part after one of its tiles slides along `edge`, with the distance not yet changed.
    #[inline]
    fn slide(&self, part: Part, edge: &Edge) -> Part {
        let others = part.occupied & !edge.ends;
        let later = (others & edge.after)
            .to_le_bytes()
            .map(|byte| ONES[usize::from(byte)]);
        let passed = ONES[usize::from((u32::from(others) >> edge.gap_start) as u8 & edge.gap)];
        let jump = &self.jumps[usize::from(edge.rotation % 2)][usize::from(passed % 4)]
            [usize::from((later[0] + later[1]) % 8)];
        Part {
            occupied: part.occupied ^ edge.ends,
            rank: jump.apply(part.rank.into()) as u16,
            distance: part.distance,
        }
    }

    /// Where a state's entry lies in the payload, in bits.
    #[inline]
    fn bit(&self, pattern: usize, part: Part, blank: u8) -> u32 {
        let (offset, slot_len) = self.spans[pattern % 4];
        let slot =
            self.layout.slots[usize::from(part.occupied)].with_blank(usize::from(blank % 16));
        (offset + slot as u32 * slot_len) * 8 + u32::from(part.rank)
    }

    fn entry(&self, bit: u32) -> Result<bool, Error> {
        self.file.check(bit as usize / 8)?;
        Ok(self.file.payload()[bit as usize / 8] >> (bit % 8) & 1 == 1)
    }
}

impl View {
    fn new(goal: &Board, layout: &Layout, cell: [u8; 16], neighbours: &[[u8; 4]; 16]) -> View {
        let (mut home, mut pattern) = ([0; 16], [0; 16]);
        for (&tile, &cell) in goal.cells().iter().zip(&cell) {
            home[usize::from(tile)] = cell;
            pattern[usize::from(tile)] = layout
                .patterns
                .iter()
                .position(|pattern| pattern.cells.contains(&cell))
                .unwrap_or(0) as u8;
        }
        let edge = |from: u8, to: u8| Edge {
            ends: 1 << from | 1 << to,
            after: !1 << from.min(to),
            gap_start: from.min(to) + 1,
            gap: (1 << from.abs_diff(to).saturating_sub(1)) - 1,
            to,
            rotation: if to > from {
                Rotation::LastToFront
            } else {
                Rotation::FirstToBack
            } as u8,
        };
        View {
            edges: std::array::from_fn(|from| {
                neighbours[from].map(|to| edge(cell[from], cell[usize::from(to)]))
            }),
            cell,
            home,
            pattern,
        }
    }
}

/// A board as the databases see it.
#[derive(Clone, Copy)]
pub struct Parts {
    /// The user's tile in each of the user's cells.
    cells: [u8; 16],
    /// By view and pattern.
    parts: [[Part; Layout::MAX_PATTERNS]; 2],
    sums: [i16; 2],
    /// The user's cell of the blank.
    pub blank: u8,
}

/// A move's effect on each view.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    parts: [Part; 2],
    bits: [u32; 2],
    sums: [i16; 2],
    patterns: [u8; 2],
    blank: u8,
}

impl Probe {
    /// Asks for the entries, without waiting for them.
    #[inline]
    pub fn prefetch(&self, payload: &[u8]) {
        prefetch(payload, self.bits[0] as usize / 8);
        prefetch(payload, self.bits[1] as usize / 8);
    }
}

impl Parts {
    /// A lower bound on the distance, unless the entries lie.
    #[inline]
    pub fn estimate(&self) -> i16 {
        self.sums[0].max(self.sums[1])
    }

    /// Makes a move that has been weighed.
    #[inline(always)]
    pub fn play(&mut self, probe: &Probe) {
        self.cells
            .swap(usize::from(self.blank % 16), usize::from(probe.blank % 16));
        (self.blank, self.sums) = (probe.blank, probe.sums);
        for view in 0..2 {
            self.parts[view][usize::from(probe.patterns[view])] = probe.parts[view];
        }
    }
}
