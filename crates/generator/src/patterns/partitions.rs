//! Which tiles make a pattern, for each class of goals. A file is found by these, so they must not
//! change.
//!
//! A database sees only the conflicts among its own tiles. So patterns are compact, and further
//! partitions put their borders elsewhere.

use tilebase::__private::Class;
use tilebase::Table;

use super::layout::{Layout, distinct};

/// The goal cells of each pattern, ascending.
type Partition = Vec<Vec<u8>>;

/// The 5x5 partitions for a blank in the corner, the most useful first. The first is Korf and
/// Felner's, 2002, transposed. Of 50 with compact patterns, each next one best predicted fewer
/// nodes on sampled boards, for the lookups that it adds.
const LARGE_5X5: [&str; 7] = [
    ".abbb/aabbb/aaacc/dddcc/dddcc",
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".abbb/aabbb/aacdd/accdd/cccdd",
    ".abbb/aabbb/aaccc/addcc/ddddc",
    ".aabb/aabbc/aabbc/dddcc/dddcc",
    ".abbb/aabbb/accdd/accdd/accdd",
    ".aabb/aabbb/aaccb/dddcc/dddcc",
];
/// The goal's blank is always among the `a`. A third partition costs more time than it saves.
const SMALL_4X4: [&str; 2] = ["aaaa/aaab/cccb/cccb", "aaab/aabb/aabb/cccb"];
const SMALL_5X5: [&str; 2] = [
    ".aabb/aaabb/cccbe/ccdee/dddee",
    ".aabb/aaabb/ccdbe/ccdee/cddee",
];
/// More databases than this would not build in about two seconds.
const MOST_SMALL: usize = 8;

/// The databases that `generate` builds, for 13 to 25 cells.
pub fn large(class: Class) -> Vec<Partition> {
    let shape = class.shape();
    let partitions = match (shape.rows(), shape.cols()) {
        (4, 4) => vec![drawn(class, "aaaa/aaaa/bbbb/bbbb")],
        (5, 5) => LARGE_5X5.map(|picture| fitted(class, picture)).into(),
        (5, 4) => cuts(class, shape.cols(), 7),
        _ if shape.cells() <= 18 => cuts(class, shape.cols(), 7),
        (_, 4) => [cuts(class, 2, 6), cuts(class, 4, 6)].concat(),
        _ => cuts(class, shape.cols(), 6),
    };
    within(partitions, Layout::MAX_PATTERNS)
}

/// The databases that are built on first need, for up to 25 cells.
pub fn small(class: Class) -> Vec<Partition> {
    let shape = class.shape();
    let tiles = match shape.cells() {
        cells if cells <= Table::MAX_CELLS => Layout::max_tiles(shape).min(4),
        ..=18 => 6,
        _ => 5,
    };
    let partitions = match (shape.rows(), shape.cols()) {
        (4, 4) => SMALL_4X4.map(|picture| drawn(class, picture)).into(),
        (5, 5) => SMALL_5X5.map(|picture| fitted(class, picture)).into(),
        (_, 4) => cuts(class, 2, tiles),
        _ => cuts(class, shape.cols(), tiles),
    };
    within(partitions, MOST_SMALL)
}

/// The small databases of 4x4 in format version 1. They serve where they are found.
pub fn small_in_version_1(class: Class) -> Option<Vec<Partition>> {
    let picture = match class.blank() {
        ..4 => "aaaa/bbcc/bbcc/bbcc",
        _ => "bbbb/acbb/accc/accc",
    };
    let shape = class.shape();
    ((shape.rows(), shape.cols()) == (4, 4)).then(|| vec![drawn(class, picture)])
}

/// The first of the partitions, and each later one that leaves at most so many databases.
pub(super) fn within(partitions: Vec<Partition>, databases: usize) -> Vec<Partition> {
    let mut kept = Vec::new();
    for partition in partitions {
        kept.push(partition);
        if kept.len() > Layout::MAX_PARTITIONS
            || kept.len() > 1 && distinct(&kept).len() > databases
        {
            kept.pop();
        }
    }
    kept
}

/// Lists the cells row by row in bands of `width` columns, down one band and up the next, and cuts
/// the list into patterns of `tiles`. Each place of the one shorter pattern gives a partition.
fn cuts(class: Class, width: usize, tiles: usize) -> Vec<Partition> {
    let shape = class.shape();
    let mut cells: Vec<u8> = (0..shape.cells() as u8).collect();
    cells.remove(class.blank());
    cells.sort_by_key(|&cell| {
        let (row, col) = shape.position(cell.into());
        let band = col / width;
        (
            band,
            if band.is_multiple_of(2) {
                row
            } else {
                shape.rows() - row
            },
        )
    });
    let (whole, rest) = (cells.len() / tiles, cells.len() % tiles);
    let cut = |place: usize| {
        let (before, after) = cells.split_at(place * tiles);
        let (short, after) = after.split_at(rest);
        let patterns = before
            .chunks(tiles)
            .chain(short.chunks(tiles))
            .chain(after.chunks(tiles));
        patterns.map(sorted).collect()
    };
    (0..=if rest == 0 { 0 } else { whole }).map(cut).collect()
}

/// The cells of each letter, without the goal's blank.
fn drawn(class: Class, picture: &str) -> Partition {
    let letters = picture.bytes().filter(|&letter| letter != b'/');
    let mut patterns = Partition::new();
    for (cell, letter) in (0..).zip(letters) {
        if letter != b'.' && usize::from(cell) != class.blank() {
            let pattern = usize::from(letter - b'a');
            patterns.resize(patterns.len().max(pattern + 1), Vec::new());
            patterns[pattern].push(cell);
        }
    }
    patterns
}

/// A picture for a blank in the corner, for any blank. The corner joins the pattern `a`, whose cell
/// that is nearest to the blank makes up for the blank in its pattern.
fn fitted(class: Class, picture: &str) -> Partition {
    let mut letters: Vec<u8> = picture.bytes().filter(|&letter| letter != b'/').collect();
    let (shape, blank) = (class.shape(), class.blank());
    let steps = |&cell: &usize| {
        let ((row, col), (to_row, to_col)) = (shape.position(cell), shape.position(blank));
        row.abs_diff(to_row) + col.abs_diff(to_col)
    };
    letters[0] = b'a';
    let nearest = (0..letters.len())
        .filter(|&cell| letters[cell] == b'a')
        .min_by_key(steps);
    letters.swap(nearest.unwrap_or(blank), blank);
    drawn(class, &String::from_utf8_lossy(&letters))
}

fn sorted(cells: &[u8]) -> Vec<u8> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}
