//! The backward breadth-first search that fills pattern databases.
//!
//! The frontier is a bitset of orders for each slot. A tile that passes no other tile of its
//! pattern keeps the order, so most moves are a plain OR; the rest are a [`Shuffle`].

use tilebase::__private::{Class, Header, Kind, Order, Rotation};
use tilebase::Metric;

use super::layout::{Layout, Pattern};
use super::slots::{Field, Grid, cells_of, set_of};
use crate::memory::{Refused, Zeroed, has_room};
use crate::shuffle::{Run, Shuffle, keep_new, unite};
use crate::workers::Workers;
use crate::{Control, Error, Task};

/// A move into a slot.
struct Arrival {
    from: u32,
    /// Its position in [`Graph::shuffles`], if it changes the order.
    shuffle: Option<u8>,
}

/// The moves between the slots of the patterns of one size.
struct Graph {
    arrivals: Vec<Box<[Arrival]>>,
    shuffles: Vec<Shuffle>,
}

/// The most bytes that [`generate`] holds at once.
pub fn memory(class: Class, kind: &Kind) -> u64 {
    need(&Layout::new(class, kind.partitions()).expect("a spec holds sound partitions"))
}

/// Beside the payload, the search of one pattern has a bitset of what it has seen, and two
/// frontiers. Each move changes a tile's colour, so a frontier is in only half of the slots.
fn need(layout: &Layout) -> u64 {
    /// The moves into a slot, and its places in the lists of the search.
    const BYTES_A_SLOT: usize = 768;
    let search = |pattern: &Pattern| pattern.slots * (2 * pattern.slot_len + BYTES_A_SLOT);
    (layout.payload_len + layout.patterns.iter().map(search).max().unwrap_or(0)) as u64
}

pub fn generate(class: Class, kind: &Kind, control: &Control) -> Result<(Header, Zeroed), Error> {
    let layout = Layout::new(class, kind.partitions()).expect("a spec holds sound partitions");
    // The frontiers are many small allocations, which cannot be refused one by one.
    let need = need(&layout);
    let refused = |Refused| Error::Memory { needed: need };
    if !has_room(need as usize) {
        return Err(refused(Refused));
    }
    let workers = Workers::new(control, layout.entries, need);
    let mut payload = Zeroed::new(layout.payload_len).map_err(refused)?;
    let (mut histogram, mut done) = (Vec::new(), 0);
    let mut count_level = |depth: usize, count| {
        histogram.resize(histogram.len().max(depth + 1), 0);
        histogram[depth] += count;
        done += count;
        control.report(Task::Generate, done, layout.entries)
    };
    let mut patterns: Vec<&Pattern> = layout.patterns.iter().collect();
    patterns.sort_by_key(|pattern| pattern.cells.len());
    for alike in patterns.chunk_by(|a, b| a.cells.len() == b.cells.len()) {
        let graph = Graph::new(class, &layout, alike[0]);
        for pattern in alike {
            let entries = &mut payload[pattern.offset..][..pattern.slots * pattern.slot_len];
            let seen = Zeroed::new(entries.len()).map_err(refused)?;
            let goal = layout.slots.slot(
                layout.slots.size(pattern.cells.len()),
                set_of(pattern.cells.iter().copied()),
                Field::new(class.shape(), class.blank()),
            );
            graph.search(pattern, goal, entries, seen, &workers, &mut count_level)?;
        }
    }
    let header = Header {
        kind: kind.clone(),
        class,
        metric: Metric::Single,
        entry_bits: 1,
        entries: layout.entries,
        payload_len: payload.len(),
        histogram,
    };
    Ok((header, payload))
}

impl Graph {
    fn new(class: Class, layout: &Layout, pattern: &Pattern) -> Graph {
        let (grid, tiles) = (Grid::new(class.shape()), pattern.cells.len());
        let size = layout.slots.size(tiles);
        let slot = |occupied, blank| {
            layout
                .slots
                .slot(size, occupied, Field::new(class.shape(), blank))
        };
        let mut runs = Vec::new();
        // The move that takes a tile from `from` to `to`, which leaves the cells `occupied`.
        let mut arrival = |occupied: u32, from: usize, to: usize| {
            let others = occupied & !(1 << to);
            let before = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
            let run = Run {
                places: tiles - before(from.min(to)),
                run: before(from).abs_diff(before(to)) + 1,
                rotation: if to < from {
                    Rotation::LastToFront
                } else {
                    Rotation::FirstToBack
                },
            };
            let shuffle = (run.run > 1).then(|| {
                runs.iter()
                    .position(|known| *known == run)
                    .unwrap_or_else(|| {
                        runs.push(run);
                        runs.len() - 1
                    }) as u8
            });
            Arrival {
                from: slot(others | 1 << from, to) as u32,
                shuffle,
            }
        };
        let mut arrivals = Vec::with_capacity(pattern.slots);
        for occupied in grid.sets(tiles) {
            for region in grid.regions(occupied) {
                let moves = cells_of(region).flat_map(|from| {
                    cells_of(grid.around(1 << from) & occupied).map(move |to| (from, to))
                });
                arrivals.push(
                    moves
                        .map(|(from, to)| arrival(occupied, from, to))
                        .collect(),
                );
            }
        }
        Graph {
            arrivals,
            shuffles: runs
                .into_iter()
                .map(|run| Shuffle::new(run, 1, pattern.slot_len))
                .collect(),
        }
    }

    /// Sets bit 1 of every state's distance in `entries`, and tells `level` each depth and its size.
    fn search(
        &self,
        pattern: &Pattern,
        goal: usize,
        entries: &mut [u8],
        mut seen: Zeroed,
        workers: &Workers,
        mut level: impl FnMut(usize, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let len = pattern.slot_len;
        let mut unseen = vec![u64::from(Order::count(pattern.cells.len())); pattern.slots];
        // For each slot its new states and their number; most have none, and then no bitset.
        let mut frontier: Vec<Option<(Vec<u8>, u64)>> = vec![None; pattern.slots];
        let mut start = vec![0; len];
        (start[0], seen[goal * len]) = (1, 1);
        unseen[goal] -= 1;
        frontier[goal] = Some((start, 1));

        for depth in 0.. {
            match frontier.iter().flatten().map(|(_, count)| count).sum() {
                0 => break,
                count => level(depth, count)?,
            }
            let slots = entries
                .chunks_mut(len)
                .zip(seen.chunks_mut(len))
                .zip(&mut unseen)
                .zip(&self.arrivals);
            frontier = workers.map(slots, |(((entries, seen), unseen), arrivals)| {
                let mut reached = None;
                for arrival in arrivals.iter().filter(|_| *unseen > 0) {
                    let Some((source, _)) = &frontier[arrival.from as usize] else {
                        continue;
                    };
                    let reached = reached.get_or_insert_with(|| vec![0; len]);
                    match arrival.shuffle {
                        None => unite(reached, source),
                        Some(shuffle) => {
                            self.shuffles[usize::from(shuffle)].pull(source, 0, reached)
                        }
                    }
                }
                let mut reached = reached?;
                let count = keep_new(&mut reached, seen);
                *unseen -= count;
                if (depth + 1) & 2 != 0 {
                    unite(entries, &reached);
                }
                (count > 0).then_some((reached, count))
            });
        }
        Ok(())
    }
}
