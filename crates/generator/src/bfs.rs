//! The backward breadth-first search that fills a complete table, without ranking any board.
//!
//! The frontier is a bitset of half ranks for each blank cell, called a slice. A horizontal move
//! keeps the order of the tiles, so it ORs one slice into the next; a vertical one is a
//! [`Shuffle`]. Each chunk of a slice pulls from its sources, so threads never share a write.

use tilebase::__private::{Class, Header, Kind, Order, Rotation};
use tilebase::{Direction, Metric, Shape};

use crate::memory::{Refused, Zeroed};
use crate::pack::{PLANES, Record, pack};
use crate::shuffle::{Run, Shuffle, keep_new, unite};
use crate::workers::Workers;
use crate::{Control, Error, Task};

/// A chunk holds the orders of the last eight places: 315 words exactly, which stay in the cache.
/// Shuffles that move single bits never leave it.
const CHUNK_PLACES: usize = 8;

type Slice = Zeroed;

/// A vertical move into a cell.
struct Arrival {
    from: usize,
    /// One shuffle; or two, for chunks whose leading digits have an even and an odd sum.
    shuffles: Vec<Shuffle>,
}

struct Search {
    shape: Shape,
    /// Bytes in a chunk.
    chunk: usize,
    /// For each chunk, the parity of the sum of the digits that lead to it.
    chunk_parity: Vec<usize>,
    /// For each cell, how the blank arrives by going down, and by going up.
    arrivals: Vec<[Option<Arrival>; 2]>,
    workers: Workers,
}

/// The number of solvable boards.
fn entries(class: Class) -> u64 {
    u64::from(Order::count(class.shape().cells()) / 2)
}

/// The most bytes that [`generate`] holds at once: for each board a bit that says whether it was
/// seen, its planes, and at the end its packed entry, which outweighs the frontiers.
pub fn memory(class: Class) -> u64 {
    entries(class) * (1 + 2 * PLANES as u64) / 8
}

pub fn generate(
    class: Class,
    metric: Metric,
    control: &Control,
) -> Result<(Header, Zeroed), Error> {
    let (entries, cells) = (entries(class), class.shape().cells());
    let refused = |Refused| Error::Memory {
        needed: memory(class),
    };
    let search = Search::new(class, Workers::new(control, entries, memory(class)));
    let records = (0..cells).map(|_| Record::new(search.chunk, search.chunk_parity.len()));
    let mut records = records.collect::<Result<Vec<_>, _>>().map_err(refused)?;
    let histogram = search.run(class, metric, &mut records, control)?;

    let largest = stored(metric, histogram.len() - 1);
    assert!(
        largest >> PLANES == 0,
        "no table of up to 12 cells is this deep"
    );
    let bits = largest.ilog2() as usize + 1;
    let payload =
        pack(&records, entries as usize / cells, bits, &search.workers).map_err(refused)?;
    let header = Header {
        kind: Kind::Complete,
        class,
        metric,
        entry_bits: bits as u8,
        entries,
        payload_len: payload.len(),
        histogram,
    };
    Ok((header, payload))
}

/// In the single metric the blank's cell tells the low bit of a distance, so it is left out.
fn stored(metric: Metric, distance: usize) -> usize {
    if metric == Metric::Single {
        distance / 2
    } else {
        distance
    }
}

impl Search {
    fn new(class: Class, workers: Workers) -> Search {
        let shape = class.shape();
        let tiles = shape.cells() - 1;
        let span = tiles.min(CHUNK_PLACES);
        let chunk = (Order::count(span) as usize / 2).div_ceil(64) * 8;
        let arrival = |to: usize, back: Direction, rotation: Rotation| {
            let from = shape.neighbour(to, back)?;
            let run = Run {
                places: tiles - from.min(to),
                run: shape.cols(),
                rotation,
            };
            let shuffles = if run.places - run.run >= 2 {
                vec![Shuffle::new(run, 2, chunk)]
            } else {
                let parities = 0..if tiles > span { 2 } else { 1 };
                parities
                    .map(|leading| Shuffle::at_the_end(run, span, class.parity(from) ^ leading))
                    .collect()
            };
            Some(Arrival { from, shuffles })
        };
        let starts = (0..Order::count(tiles)).step_by(Order::count(span) as usize);
        Search {
            shape,
            chunk,
            chunk_parity: starts
                .map(|rank| Order::unrank(rank, tiles).inversions as usize % 2)
                .collect(),
            arrivals: (0..shape.cells())
                .map(|to| {
                    [
                        arrival(to, Direction::Up, Rotation::LastToFront),
                        arrival(to, Direction::Down, Rotation::FirstToBack),
                    ]
                })
                .collect(),
            workers,
        }
    }

    /// Searches level by level, and returns the size of each.
    fn run(
        &self,
        class: Class,
        metric: Metric,
        records: &mut [Record],
        control: &Control,
    ) -> Result<Vec<u64>, Error> {
        let (total, cells) = (entries(class), self.shape.cells());
        let slices = |count| {
            let slices = (0..count).map(|_| Zeroed::new(self.chunk * self.chunk_parity.len()));
            let slices = slices.collect::<Result<Vec<Slice>, _>>();
            slices.map_err(|Refused| Error::Memory {
                needed: memory(class),
            })
        };
        let sweeps = if metric == Metric::Multi { cells } else { 0 };
        let (mut frontier, mut next) = (slices(cells)?, slices(cells)?);
        let mut swept = [slices(sweeps)?, slices(sweeps)?];
        frontier[class.blank()][0] = 1;
        records[class.blank()].mark_first();

        let (mut histogram, mut done) = (vec![1], 1);
        while done < total {
            let depth = histogram.len();
            let targets = (0..self.shape.cells())
                .filter(|&cell| metric == Metric::Multi || class.is_odd(cell) == (depth % 2 == 1));
            if metric == Metric::Multi {
                self.sweep(&frontier, &mut swept);
            }
            let mut count = 0;
            for (cell, slice) in targets.clone().zip(&mut next) {
                let chunks = slice
                    .chunks_mut(self.chunk)
                    .zip(records[cell].chunks_mut())
                    .enumerate();
                let counts = self
                    .workers
                    .map(chunks, |(number, (reached, (seen, planes)))| {
                        reached.fill(0);
                        match metric {
                            Metric::Single => self.pull_single(&frontier, cell, number, reached),
                            Metric::Multi => {
                                self.pull_multi(&frontier, &swept, cell, number, reached)
                            }
                        }
                        let count = keep_new(reached, seen);
                        for (bit, plane) in planes.chunks_mut(self.chunk).enumerate() {
                            if count > 0 && stored(metric, depth) >> bit & 1 == 1 {
                                unite(plane, reached);
                            }
                        }
                        count
                    });
                count += counts.iter().sum::<u64>();
            }
            targets
                .zip(&mut next)
                .for_each(|(cell, slice)| std::mem::swap(&mut frontier[cell], slice));
            assert!(count > 0, "every solvable board is reachable");
            histogram.push(count);
            done += count;
            control.report(Task::Generate, done, total)?;
        }
        Ok(histogram)
    }

    fn pull_single(&self, frontier: &[Slice], cell: usize, number: usize, reached: &mut [u8]) {
        for side in [Direction::Left, Direction::Right] {
            if let Some(from) = self.shape.neighbour(cell, side) {
                unite(reached, &frontier[from][number * self.chunk..]);
            }
        }
        for arrival in self.arrivals[cell].iter().flatten() {
            self.pull_vertical(arrival, &frontier[arrival.from], number, reached);
        }
    }

    fn pull_multi(
        &self,
        frontier: &[Slice],
        swept: &[Vec<Slice>; 2],
        cell: usize,
        number: usize,
        reached: &mut [u8],
    ) {
        let row = &frontier[cell - cell % self.shape.cols()..][..self.shape.cols()];
        for source in row.iter().chain([&swept[0][cell], &swept[1][cell]]) {
            unite(reached, &source[number * self.chunk..]);
        }
    }

    fn pull_vertical(&self, arrival: &Arrival, source: &[u8], number: usize, reached: &mut [u8]) {
        let shuffle = &arrival.shuffles[self.chunk_parity[number] % arrival.shuffles.len()];
        shuffle.pull(source, number * self.chunk, reached);
    }

    /// Carries the frontier down each column into `swept[0]`, and up into `swept[1]`, so that a
    /// cell holds what slides of any length bring to it.
    fn sweep(&self, frontier: &[Slice], swept: &mut [Vec<Slice>; 2]) {
        let cells = self.shape.cells();
        for (way, swept) in swept.iter_mut().enumerate() {
            for cell in (0..cells).map(|step| if way == 0 { step } else { cells - 1 - step }) {
                let mut slice = std::mem::take(&mut swept[cell]);
                self.workers.map(
                    slice.chunks_mut(self.chunk).enumerate(),
                    |(number, reached)| {
                        reached
                            .copy_from_slice(&frontier[cell][number * self.chunk..][..self.chunk]);
                        if let Some(arrival) = &self.arrivals[cell][way] {
                            self.pull_vertical(arrival, &swept[arrival.from], number, reached);
                        }
                    },
                );
                swept[cell] = slice;
            }
        }
    }
}
