//! Boards drawn from a complete table, for their distances.
//!
//! The boards at the wanted distances are numbered, nearest first and in the table's order. Numbers
//! are drawn, and their boards fetched. That fixes what a seed draws, for ever.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use tilebase::{Board, Table};

use crate::scramble::random::Random;
use crate::{Control, Error, Task};

/// Boards between two reports of progress, where they come quickly.
pub(crate) const REPORT_EVERY: usize = 4096;

/// A board that was drawn for its distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The board.
    pub board: Board,
    /// Its exact distance from the goal.
    pub distance: u32,
}

impl Scramble {
    /// What [`Solver::scramble`](crate::Solver::scramble) gives, for a program that links no search.
    ///
    /// # Errors
    ///
    /// If there are fewer such boards, or the table is damaged.
    pub fn from_table(
        table: &Table,
        distances: RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Scramble>, Error> {
        from_table(
            table,
            distances,
            count,
            &mut Random::new(seed),
            &Control::new(),
        )
    }
}

/// Draws boards at given distances from a table. The first draw at a distance scans the table, and
/// each later one takes about a microsecond, from any sampler of that table or of a clone of it.
///
/// ```
/// # use tilebase::{Goal, Table};
/// use tilebase_solver::Sampler;
///
/// let table = Table::builtin(&Goal::Last.board("3x3".parse()?)?)?;
/// let drawn = Sampler::new(&table, 7).each(&[5, 20, 5])?;
/// assert_eq!(table.distance(&drawn[1].board)?, Some(20));
/// assert_eq!(Sampler::new(&table, 7).replace(true).among(&[31], 100)?.len(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A draw fails if the table has too few such boards, which the message counts, or is damaged.
#[derive(Debug)]
pub struct Sampler<'a> {
    table: &'a Table,
    random: Random,
    replace: bool,
    control: Control,
}

impl Sampler<'_> {
    /// A sampler whose draws are the same for a seed on every platform and in every release.
    pub fn new(table: &Table, seed: u64) -> Sampler<'_> {
        Sampler {
            table,
            random: Random::new(seed),
            replace: false,
            control: Control::new(),
        }
    }

    /// Whether one draw may have a board more than once.
    #[must_use]
    pub fn replace(self, replace: bool) -> Self {
        Sampler { replace, ..self }
    }

    /// Reports progress to `control`, which may cancel.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Sampler { control, ..self }
    }

    /// `count` boards, uniform among all at any of `distances`.
    pub fn among(&mut self, distances: &[u32], count: usize) -> Result<Vec<Scramble>, Error> {
        let distances = BTreeSet::from_iter(distances.iter().copied());
        let levels = Levels::new(self.table, |distance| distances.contains(&distance));
        let which = match (distances.first(), distances.last()) {
            (Some(&from), Some(&to)) if (to - from) as usize == distances.len() - 1 => {
                at(&(from..=to))
            }
            _ => "at those distances".to_owned(),
        };
        let numbers = self.numbers(count, levels.total(), &which)?;
        // A later draw may come to any of them.
        for &(distance, _) in &levels.0 {
            self.control.report(Task::Scramble, 0, count as u64)?;
            self.table.board_at(distance, 0)?;
        }
        let places = numbers.into_iter().map(|number| levels.place(number));
        fetch(self.table, places, &self.control)
    }

    /// A board for each of `distances`, in their order, uniform among all at its distance.
    pub fn each(&mut self, distances: &[u32]) -> Result<Vec<Scramble>, Error> {
        let mut counts = BTreeMap::new();
        (distances.iter()).for_each(|&distance| *counts.entry(distance).or_insert(0) += 1);
        let mut numbers = BTreeMap::new();
        for (distance, count) in counts {
            let size = self.table.histogram().get(distance as usize).copied();
            let drawn = self.numbers(count, size.unwrap_or(0), &at(&(distance..=distance)))?;
            numbers.insert(distance, drawn.into_iter());
        }
        let place = |&distance: &u32| {
            let number = numbers.get_mut(&distance).and_then(Iterator::next);
            (distance, number.expect("one was drawn for each"))
        };
        fetch(self.table, distances.iter().map(place), &self.control)
    }

    fn numbers(&mut self, count: usize, available: u64, which: &str) -> Result<Vec<u64>, Error> {
        if available == 0 || (!self.replace && count as u64 > available) {
            return Err(shortage(self.table, count, available, which));
        } else if !self.replace {
            return Ok(self.random.distinct(count as u64, available));
        }
        let mut numbers = with_room(count)?;
        numbers.extend((0..count).map(|_| self.random.below(available)));
        Ok(numbers)
    }
}

/// Some distances of a table, each with the number of boards up to and at it.
struct Levels(Vec<(u32, u64)>);

impl Levels {
    fn new(table: &Table, is_wanted: impl Fn(u32) -> bool) -> Levels {
        let levels = (0..)
            .zip(table.histogram())
            .filter(|level| is_wanted(level.0));
        let add = |total: &mut u64, (distance, &size): (u32, &u64)| {
            *total = total.saturating_add(size);
            Some((distance, *total))
        };
        Levels(levels.scan(0, add).collect())
    }

    fn total(&self) -> u64 {
        self.0.last().map_or(0, |last| last.1)
    }

    /// The distance of a board, and its number among those at it.
    fn place(&self, number: u64) -> (u32, u64) {
        let at = self.0.partition_point(|level| level.1 <= number);
        let before = at.checked_sub(1).map_or(0, |nearer| self.0[nearer].1);
        (self.0[at].0, number - before)
    }
}

/// `count` distinct boards in a range, as [`Sampler::among`] draws them. It scans the table only
/// for the distances that come up.
pub(crate) fn from_table(
    table: &Table,
    distances: RangeInclusive<u32>,
    count: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<Scramble>, Error> {
    let levels = Levels::new(table, |distance| distances.contains(&distance));
    if count as u64 > levels.total() {
        return Err(shortage(table, count, levels.total(), &at(&distances)));
    }
    let numbers = random.distinct(count as u64, levels.total());
    fetch(
        table,
        numbers.into_iter().map(|number| levels.place(number)),
        control,
    )
}

fn fetch(
    table: &Table,
    places: impl ExactSizeIterator<Item = (u32, u64)>,
    control: &Control,
) -> Result<Vec<Scramble>, Error> {
    let count = places.len();
    let (mut found, mut scanned) = (with_room(count)?, BTreeSet::new());
    for (distance, number) in places {
        let may_scan = scanned.insert(distance);
        if may_scan || found.len() % REPORT_EVERY == 0 {
            control.report(Task::Scramble, found.len() as u64, count as u64)?;
        }
        let board = board_at(table, distance, number)?;
        found.push(Scramble { board, distance });
    }
    Ok(found)
}

/// A board that the table's histogram has counted.
pub(crate) fn board_at(table: &Table, distance: u32, number: u64) -> Result<Board, Error> {
    let damaged = || (table.file()).damaged("its histogram does not count its entries");
    Ok(table.board_at(distance, number)?.ok_or_else(damaged)?)
}

fn with_room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    match items.try_reserve_exact(count) {
        Ok(()) => Ok(items),
        Err(_) => Err(Error::Impossible(format!(
            "{count} boards do not fit in memory"
        ))),
    }
}

/// `count` distinct numbers of the boards that are `available` at `distances`.
pub(crate) fn choose(
    count: usize,
    available: u64,
    distances: &RangeInclusive<u32>,
    random: &mut Random,
) -> Result<Vec<u64>, Error> {
    match count as u64 <= available {
        true => Ok(random.distinct(count as u64, available)),
        false => Err(too_few(count, available, &at(distances))),
    }
}

pub(crate) fn at(distances: &RangeInclusive<u32>) -> String {
    match (distances.start(), distances.end()) {
        (from, to) if from == to => format!("at distance {from}"),
        (from, to) => format!("at distances {from} to {to}"),
    }
}

pub(crate) fn shortage(table: &Table, count: usize, available: u64, which: &str) -> Error {
    let (error, greatest) = (
        too_few(count, available, which),
        table.histogram().len() - 1,
    );
    match available {
        0 => Error::Impossible(format!("{error}; the greatest distance is {greatest}")),
        _ => error,
    }
}

pub(crate) fn too_few(count: usize, available: u64, which: &str) -> Error {
    Error::Impossible(match available {
        0 => format!("there is no board {which}"),
        1 => format!("asked for {count} boards, but there is only 1 {which}"),
        _ => format!("asked for {count} boards, but there are only {available} {which}"),
    })
}
