//! Partitions as users draw them, and the limits that they must keep.

use std::fmt;
use std::str::FromStr;

use tilebase::__private::Class;
use tilebase::{Board, Shape};

use super::layout::{Layout, distinct};
use crate::Error;

const BLANK: u8 = b'.';
/// Building takes up to three times the file's size in memory.
const MOST_BYTES: u64 = 8_000_000_000;

/// A way to share out a goal's tiles among pattern databases, drawn over the goal's cells.
///
/// The cells of one letter are a pattern, and `/` ends a row. The cell of the goal's blank belongs to
/// no pattern, and may hold any letter or a `.`.
///
/// ```
/// let partition: tilebase_generator::Partition = "aaaa/aaaa/bbbb/bbbb".parse()?;
/// # Ok::<(), tilebase_generator::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    shape: Shape,
    letters: Vec<u8>,
}

impl Partition {
    /// Draws patterns of canonical cells over `goal`.
    pub(crate) fn of(goal: &Board, patterns: &[Vec<u8>]) -> Partition {
        let letter = |cell| {
            let cell = Class::canonical_cell(goal, cell) as u8;
            let mut lettered = patterns.iter().zip(b'a'..=b'z');
            let found = lettered.find(|(cells, _)| cells.contains(&cell));
            found.map_or(BLANK, |(_, letter)| letter)
        };
        Partition {
            shape: goal.shape(),
            letters: (0..goal.shape().cells()).map(letter).collect(),
        }
    }

    /// The canonical cells of each pattern. They are sorted, so the choice of letters does not matter.
    fn patterns(&self, goal: &Board) -> Result<Vec<Vec<u8>>, Error> {
        let refused = |cause: String| Error::Partition(format!("the partition {self} {cause}"));
        if self.shape != goal.shape() {
            let (own, wanted) = (self.shape, goal.shape());
            return Err(refused(format!("is {own}, but the goal is {wanted}")));
        }
        let (cells, most) = (
            self.letters.len(),
            Layout::max_tiles(Class::of(goal).shape()),
        );
        let mut patterns = Vec::new();
        for letter in (b'a'..=b'z').chain([BLANK]) {
            let tiles =
                (0..cells).filter(|&cell| self.letters[cell] == letter && cell != goal.blank());
            let mut pattern =
                Vec::from_iter(tiles.map(|cell| Class::canonical_cell(goal, cell) as u8));
            if pattern.is_empty() {
                continue;
            } else if letter == BLANK {
                return Err(refused(format!("has a . where the goal {goal} has a tile")));
            } else if pattern.len() > most {
                let entries: f64 = (0..pattern.len())
                    .map(|placed| (cells - placed) as f64)
                    .product();
                return Err(refused(format!(
                    "is too large: its pattern {} has {} tiles, which would take at least {}, and \
                     a pattern of {} may have {most}",
                    char::from(letter),
                    pattern.len(),
                    size(entries / 8.0),
                    self.shape,
                )));
            }
            pattern.sort_unstable();
            patterns.push(pattern);
        }
        patterns.sort();
        Ok(patterns)
    }
}

/// The distinct partitions in canonical cells, if one file can hold them.
pub fn canonical(goal: &Board, drawn: &[Partition]) -> Result<Vec<Vec<Vec<u8>>>, Error> {
    let mut partitions = Vec::new();
    for partition in drawn {
        let patterns = partition.patterns(goal)?;
        if !partitions.contains(&patterns) {
            partitions.push(patterns);
        }
    }
    let Some(layout) = Layout::new(Class::of(goal), &partitions) else {
        return Err(Error::Partition(format!(
            "a file holds 1 to {} partitions, with at most {} different patterns, none of which \
             can cut the board into more than 8 regions; these are {} with {}",
            Layout::MAX_PARTITIONS,
            Layout::MAX_PATTERNS,
            partitions.len(),
            distinct(&partitions).len(),
        )));
    };
    if layout.payload_len as u64 > MOST_BYTES {
        return Err(Error::Partition(format!(
            "the databases of these partitions are too large: they would take {}, and a file may \
             have {}",
            size(layout.payload_len as f64),
            size(MOST_BYTES as f64),
        )));
    }
    Ok(partitions)
}

fn size(bytes: f64) -> String {
    match bytes {
        ..1e3 => format!("{} bytes", bytes.ceil() as u64),
        ..1e6 => format!("{:.1} kB", bytes / 1e3),
        ..1e9 => format!("{:.1} MB", bytes / 1e6),
        _ => format!("{:.1} GB", bytes / 1e9),
    }
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Partition, Error> {
        let refused = |cause: String| {
            Error::Partition(format!(
                "{cause}; draw a partition over the goal's cells, such as aaaa/aaaa/bbbb/bbbb"
            ))
        };
        if let Some(stray) = text.chars().find(|c| !matches!(c, 'a'..='z' | '.' | '/')) {
            return Err(refused(format!("{stray:?} is not a letter from a to z")));
        }
        let rows = Vec::from_iter(text.split('/'));
        let (cols, letters) = (rows[0].len(), rows.concat().into_bytes());
        if let Some(row) = rows.iter().find(|row| row.len() != cols) {
            let cause = format!("one row has {cols} cells and another has {}", row.len());
            return Err(refused(cause));
        }
        match Shape::new(rows.len(), cols) {
            Ok(shape) if shape.cells() <= Layout::MAX_CELLS => Ok(Partition { shape, letters }),
            _ => Err(refused(format!(
                "{}x{cols} has no pattern databases, which need sides of at least 2 and at most {} cells",
                rows.len(),
                Layout::MAX_CELLS
            ))),
        }
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.letters.chunks(self.shape.cols());
        f.pad(&Vec::from_iter(rows.map(String::from_utf8_lossy)).join("/"))
    }
}
