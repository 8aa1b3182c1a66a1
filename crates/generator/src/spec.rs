//! Which table to build, and the result of building it.

use std::fmt;

use tilebase::__private::{Class, Header, Kind};
use tilebase::{Board, Metric, Shape, Table, Target};

use crate::alike::{self, Colouring};
use crate::memory::Zeroed;
use crate::patterns::drawing::{self, Partition};
use crate::patterns::{Layout, partitions};
use crate::{Control, Error, bfs, patterns};

/// Names a table. Goals whose blanks mirror or transpose into each other have the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    class: Class,
    metric: Metric,
    kind: Kind,
}

impl Spec {
    /// The table that serves `goal`: a complete one up to 12 cells, or the large pattern
    /// databases up to 25. In the multi metric, 4x4 has one table of alike tiles for every goal.
    ///
    /// # Errors
    ///
    /// If the shape has no table in this metric.
    pub fn new(goal: &Board, metric: Metric) -> Result<Spec, Error> {
        Spec::for_class(goal.shape(), Class::of(goal), metric)
    }

    /// As [`Spec::new`], for a goal that may be partial. Such a goal shares its table with its
    /// mirror images and transposes, whatever tiles they name.
    ///
    /// # Errors
    ///
    /// As for [`Spec::new`], or if a partial goal has no table of its own: it has over 2²⁹ states,
    /// or only two boards meet it and they differ in the blank.
    pub fn for_target(target: &Target, metric: Metric) -> Result<Spec, Error> {
        let Some(colouring) = Colouring::for_target(target) else {
            return Spec::new(target.example(), metric);
        };
        Spec::alike(&colouring, metric).ok_or_else(|| Error::NoTableForGoal {
            goal: target.clone(),
            reason: match colouring.has_alike_tiles() {
                true => format!(
                    "it has more than {} states, so its answers are searched for",
                    Colouring::MOST_STATES
                ),
                false => {
                    "only two boards meet it, so the tables for those two goals give its answers"
                        .to_owned()
                }
            },
        })
    }

    /// The pattern databases of your own partitions of `goal`. A search takes the largest of their sums.
    ///
    /// # Errors
    ///
    /// If a partition has another shape than the goal, or they are too many or too large. A pattern
    /// may have 8 tiles where a side is at most 4 and 6 on 5x5, and must leave out two.
    pub fn for_partitions(goal: &Board, partitions: &[Partition]) -> Result<Spec, Error> {
        let partitions = drawing::canonical(goal, partitions)?;
        Ok(Spec::partitions(Class::of(goal), partitions))
    }

    /// The partitions of its pattern databases, drawn over `goal`. There are none for another kind of
    /// table, or for a goal that it does not serve.
    pub fn drawn_over(&self, goal: &Board) -> Vec<Partition> {
        let served = (self.kind.partitions().iter()).filter(|_| Class::of(goal) == self.class);
        served
            .map(|patterns| Partition::of(goal, patterns))
            .collect()
    }

    /// The tables that together serve every goal of a shape.
    ///
    /// # Errors
    ///
    /// If the shape has no table in this metric.
    pub fn all(shape: Shape, metric: Metric) -> Result<Vec<Spec>, Error> {
        let specs = Class::all(shape).into_iter();
        let specs = specs.map(|class| Spec::for_class(shape, class, metric));
        let mut specs = specs.collect::<Result<Vec<_>, _>>()?;
        specs.dedup();
        Ok(specs)
    }

    fn for_class(shape: Shape, class: Class, metric: Metric) -> Result<Spec, Error> {
        if shape.cells() <= Table::MAX_CELLS {
            let kind = Kind::Complete;
            Ok(Spec {
                class,
                metric,
                kind,
            })
        } else if shape.cells() <= Layout::MAX_CELLS && metric == Metric::Single {
            Ok(Spec::partitions(class, partitions::large(class)))
        } else {
            let [slides, _] = Colouring::for_slides(0);
            let spec = Spec::alike(&slides, metric).filter(|_| shape == slides.shape());
            spec.ok_or(Error::Unsupported { shape, metric })
        }
    }

    /// The table's name in a tables folder, such as `3x3-single-0.tbl`: the canonical shape, the
    /// metric, the canonical goal's blank cell and, for pattern databases, the sizes in their
    /// first partition and the number of partitions, with a hash of them unless they are built in;
    /// for alike tiles, their colours.
    pub fn file_name(&self) -> String {
        let mut name = format!(
            "{}-{}-{}",
            self.class.shape(),
            self.metric,
            self.class.blank()
        );
        let partitions = self.kind.partitions();
        if let Some(first) = partitions.first() {
            name += "-patterns";
            name.extend(first.iter().map(|cells| format!("-{}", cells.len())));
        }
        if partitions.len() > 1 {
            name += &format!("-best-of-{}", partitions.len());
        }
        if !partitions.is_empty() && !self.has_known_patterns() {
            name += &format!("-{:016x}", hash(partitions));
        }
        if let Some(colouring) = self.colouring() {
            name += &format!("-alike-{}", colouring.name());
        }
        name + ".tbl"
    }

    fn has_known_patterns(&self) -> bool {
        self.class.shape().cells() <= Layout::MAX_CELLS
            && Spec::known_patterns(self.class).any(|known| known == *self)
    }

    /// One of the goals that the table serves: the one with its tiles in order.
    pub fn goal(&self) -> Board {
        self.class.goal()
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The most bytes of memory that building the table takes.
    pub fn memory(&self) -> u64 {
        match (&self.kind, self.colouring()) {
            (_, Some(colouring)) => alike::memory(&colouring),
            (Kind::Complete, _) => bfs::memory(self.class),
            (kind, _) => patterns::memory(self.class, kind),
        }
    }

    /// Builds the table in memory.
    ///
    /// # Errors
    ///
    /// If the system refuses the [memory](Spec::memory), or the work is cancelled.
    pub fn generate(&self, control: &Control) -> Result<Generated, Error> {
        let (header, payload) = match (&self.kind, self.colouring()) {
            (_, Some(colouring)) => alike::generate(&colouring, self.metric, control)?,
            (Kind::Complete, _) => bfs::generate(self.class, self.metric, control)?,
            (kind, _) => patterns::generate(self.class, kind, control)?,
        };
        Ok(Generated {
            name: self.file_name(),
            head: header.encode(&payload),
            payload,
        })
    }
}

/// FNV-1a of the cells, with a mark after each pattern. Files are found by it, so it must not change.
fn hash(partitions: &[Vec<Vec<u8>>]) -> u64 {
    let patterns = partitions.iter().flatten();
    let bytes = patterns.flat_map(|cells| cells.iter().chain(&[u8::MAX]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// For the other tilebase crates, like `__private`.
#[doc(hidden)]
impl Spec {
    /// Pattern databases for the tiles that belong in these cells of the canonical goal.
    pub fn partitions(class: Class, partitions: Vec<Vec<Vec<u8>>>) -> Spec {
        Spec {
            class,
            metric: Metric::Single,
            kind: Layout::kind(class.shape(), partitions),
        }
    }

    /// The table of alike tiles that serves a colouring, if it [has one](Colouring::has_table).
    pub fn alike(colouring: &Colouring, metric: Metric) -> Option<Spec> {
        let (colouring, _) = colouring.has_table().then(|| colouring.canonical())?;
        Some(Spec {
            class: Class::new(colouring.shape(), colouring.first_blank()),
            metric,
            kind: Kind::Alike(colouring.colours().to_vec()),
        })
    }

    /// The colours of a table of alike tiles.
    pub fn colouring(&self) -> Option<Colouring> {
        Colouring::stated(self.class, &self.kind)
    }

    /// The pattern databases that build in a moment, for a goal of up to 25 cells.
    pub fn small_patterns(class: Class) -> Spec {
        Spec::partitions(class, partitions::small(class))
    }

    /// The pattern databases that may be in a folder, the best first, for 13 to 25 cells.
    pub fn known_patterns(class: Class) -> impl Iterator<Item = Spec> {
        let built = [partitions::large(class), partitions::small(class)];
        let all = built
            .into_iter()
            .chain(partitions::small_in_version_1(class));
        all.map(move |partitions| Spec::partitions(class, partitions))
    }

    /// The number of tiles in each pattern database.
    pub fn pattern_sizes(&self) -> Vec<usize> {
        let patterns = patterns::distinct(self.kind.partitions());
        patterns.into_iter().map(<[u8]>::len).collect()
    }

    /// The table that a header describes.
    pub fn of(header: &Header) -> Spec {
        Spec {
            class: header.class,
            metric: header.metric,
            kind: header.kind.clone(),
        }
    }
}

/// Builds the complete table for `goal` in memory, and opens it. A program that calls only this links
/// no code for the other kinds of table.
///
/// ```
/// use tilebase::Metric;
/// use tilebase_generator::{Control, complete_table};
///
/// let table = complete_table(&"123/450".parse()?, Metric::Single, &Control::new())?;
/// assert_eq!(table.distance(&"412/503".parse()?)?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Above 12 cells, or as [`Spec::generate`].
pub fn complete_table(goal: &Board, metric: Metric, control: &Control) -> Result<Table, Error> {
    let shape = goal.shape();
    if shape.cells() > Table::MAX_CELLS {
        return Err(Error::Unsupported { shape, metric });
    }
    let (header, payload) = bfs::generate(Class::of(goal), metric, control)?;
    let bytes = [&header.encode(&payload)[..], &payload].concat();
    Ok(Table::from_bytes(bytes, goal)?)
}

/// The bytes of a table that has just been built.
pub struct Generated {
    pub(crate) name: String,
    pub(crate) head: Vec<u8>,
    pub(crate) payload: Zeroed,
}

impl Generated {
    /// The size of the file in bytes.
    pub fn size(&self) -> u64 {
        (self.head.len() + self.payload.len()) as u64
    }

    /// The whole file, as [`tilebase::Table::from_bytes`] takes it.
    pub fn into_bytes(self) -> Vec<u8> {
        [&self.head[..], &self.payload].concat()
    }
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generated")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
