//! Proving that a table is right, not only undamaged.
//!
//! If the goal has distance 0 and every other board is one further than its nearest neighbour, the
//! entries are the true distances. The proof moves real tiles and ranks the result, so it shares
//! none of the search's shortcuts.

use std::path::Path;

use tilebase::__private::{Header, Kind, Order, TableFile};
use tilebase::{Board, Direction, Metric};

use crate::alike::Colouring;
use crate::patterns::Layout;
use crate::workers::Workers;
use crate::{Control, Error, Spec, Task};

/// Checks every checksum of a table file, and then proves every entry.
///
/// Pattern databases and tables of alike tiles are proved by building them again and comparing the bytes.
///
/// # Errors
///
/// [`Error::Table`] if the file is unreadable, damaged or wrong.
pub fn verify(path: impl AsRef<Path>, control: &Control) -> Result<(), Error> {
    verify_file(&TableFile::read(path.as_ref())?, control)
}

/// As [`verify`], for a file that is open.
pub fn verify_file(file: &TableFile, control: &Control) -> Result<(), Error> {
    file.check_all()?;
    match &file.header().kind {
        Kind::Complete => Proof::new(file).run(control),
        Kind::Patterns(_) | Kind::Partitions(_) => {
            Layout::of(file)?;
            rebuild(file, "pattern databases", control)
        }
        Kind::Alike(_) => {
            Colouring::of(file)?;
            rebuild(file, "table", control)
        }
    }
}

fn rebuild(file: &TableFile, what: &str, control: &Control) -> Result<(), Error> {
    let fresh = Spec::of(file.header()).generate(control)?;
    if *fresh.payload != *file.payload() || fresh.head != file.header().encode(file.payload()) {
        return Err(file
            .damaged(format_args!("it differs from the same {what} built again"))
            .into());
    }
    Ok(())
}

struct Proof<'a> {
    file: &'a TableFile,
    header: &'a Header,
    payload: &'a [u8],
    /// For each blank cell, the parity of its solvable orders, and of its distances.
    parities: Vec<(u32, bool)>,
    /// For each blank cell, the cells that one move takes the blank to.
    moves: Vec<Vec<Reach>>,
}

enum Reach {
    /// Along the row, to this cell.
    Across(usize),
    /// Along the column, through these cells.
    Along(Vec<usize>),
}

/// The number of boards at each distance that an entry can hold.
type Counts = [u64; 128];

impl<'a> Proof<'a> {
    fn new(file: &'a TableFile) -> Proof<'a> {
        let header = file.header();
        let shape = header.class.shape();
        let longest = if header.metric == Metric::Single {
            1
        } else {
            shape.rows()
        };
        let slides = |blank, direction| {
            let next = move |&cell: &usize| shape.neighbour(cell, direction);
            let line: Vec<_> = std::iter::successors(next(&blank), next)
                .take(longest)
                .collect();
            (0..line.len()).map(move |last| match direction {
                Direction::Left | Direction::Right => Reach::Across(line[last]),
                Direction::Down | Direction::Up => Reach::Along(line[..=last].to_vec()),
            })
        };
        Proof {
            file,
            header,
            payload: file.payload(),
            parities: (0..shape.cells())
                .map(|blank| (header.class.parity(blank), header.class.is_odd(blank)))
                .collect(),
            moves: (0..shape.cells())
                .map(|blank| {
                    Direction::ALL
                        .into_iter()
                        .flat_map(|direction| slides(blank, direction))
                        .collect()
                })
                .collect(),
        }
    }

    fn run(&self, control: &Control) -> Result<(), Error> {
        const TASK: u32 = 1 << 12;
        const ROUND: u32 = 64 * TASK;
        let halves = Order::count(self.moves.len() - 1) / 2;
        let workers = Workers::new(control, self.header.entries, 0);
        let mut total: Counts = [0; _];
        for first in (0..halves).step_by(ROUND as usize) {
            let end = halves.min(first + ROUND);
            let results = workers.map((first..end).step_by(TASK as usize), |first| {
                let mut counts: Counts = [0; _];
                (first..end.min(first + TASK))
                    .try_for_each(|half| self.prove(half, &mut counts))
                    .map(|()| counts)
            });
            for counts in results {
                total
                    .iter_mut()
                    .zip(counts?)
                    .for_each(|(total, count)| *total += count);
            }
            control.report(Task::Verify, end.into(), halves.into())?;
        }
        if !total.starts_with(&self.header.histogram) {
            return Err(self
                .file
                .damaged("its histogram does not count its entries")
                .into());
        }
        Ok(())
    }

    /// Proves the entries of one half rank.
    fn prove(&self, half: u32, counts: &mut Counts) -> Result<(), tilebase::Error> {
        let cells = self.moves.len();
        let Order { items, inversions } = Order::unrank(2 * half, cells - 1);
        for (blank, moves) in self.moves.iter().enumerate() {
            // The solvable board of this slot, a nibble a cell.
            let mut order = items;
            if inversions % 2 != self.parities[blank].0 {
                order.swap(cells - 3, cells - 2);
            }
            let board = (0..cells - 1).fold(0u64, |board, place| {
                board | u64::from(order[place] + 1) << (4 * (place + usize::from(place >= blank)))
            });
            let neighbours = moves.iter().map(|slide| match slide {
                Reach::Across(to) => self.distance(half, *to),
                Reach::Along(line) => {
                    let (mut board, mut blank) = (board, blank);
                    for &from in line {
                        let tile = board >> (4 * from) & 15;
                        board ^= tile << (4 * from) | tile << (4 * blank);
                        blank = from;
                    }
                    let tiles = (0..cells - 1).map(|place| {
                        (board >> (4 * (place + usize::from(place >= blank)))) as u8 & 15
                    });
                    self.distance(Order::rank(tiles).0 / 2, blank)
                }
            });
            let is_goal = (half, blank) == (0, self.header.class.blank());
            let expected = if is_goal {
                0
            } else {
                neighbours.min().unwrap_or(0) + 1
            };
            let found = self.distance(half, blank);
            if found != expected {
                let tiles: Vec<u8> = (0..cells)
                    .map(|cell| (board >> (4 * cell)) as u8 & 15)
                    .collect();
                let (board, goal) = (
                    Board::new(self.header.class.shape(), &tiles)?,
                    self.header.class.goal(),
                );
                return Err(self.file.damaged(format_args!(
                    "it puts {board} at {found} moves from {goal}, but by its neighbours that is {expected}"
                )));
            }
            counts[found] += 1;
        }
        Ok(())
    }

    fn distance(&self, half: u32, blank: usize) -> usize {
        let bits = usize::from(self.header.entry_bits);
        let at = (half as usize * self.moves.len() + blank) * bits;
        let word = u16::from_le_bytes([self.payload[at / 8], self.payload[at / 8 + 1]]);
        let entry = usize::from(word) >> (at % 8) & ((1 << bits) - 1);
        match self.header.metric {
            Metric::Single => 2 * entry + usize::from(self.parities[blank].1),
            Metric::Multi => entry,
        }
    }
}
