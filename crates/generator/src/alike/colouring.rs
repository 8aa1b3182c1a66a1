//! Which tiles are alike, and where they belong.

use std::fmt::Write;

use tilebase::__private::{Class, Header, Kind, TableFile};
use tilebase::{Error, Shape, Target};

/// An entry is a distance modulo 3.
pub const ENTRY_BITS: u8 = 2;

/// A colour for each cell. A tile has the colour of its cell in the goal, and is at home in any
/// cell of that colour.
///
/// The blank has colour 0. So `1122/3322/3344/3440` gives it one home, and `123/000/000` six.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Colouring {
    shape: Shape,
    colours: Vec<u8>,
}

impl Colouring {
    /// The most states of a table: 134 MB on disk, and 336 MB to build. It admits seven named tiles
    /// on 4x4, which are the top row and the left column.
    pub const MOST_STATES: u64 = 1 << 29;

    /// Colours other than 0 are renumbered from 1, in the order in which they first appear.
    ///
    /// # Panics
    ///
    /// Unless there is a colour for each cell, and one of them is 0.
    pub fn new(shape: Shape, colours: &[u8]) -> Colouring {
        assert!(colours.len() == shape.cells() && colours.contains(&0));
        let mut seen = vec![0];
        let mut number = |colour: &u8| {
            let known = seen.iter().position(|known| known == colour);
            known.unwrap_or_else(|| {
                seen.push(*colour);
                seen.len() - 1
            }) as u8
        };
        Colouring {
            shape,
            colours: colours.iter().map(&mut number).collect(),
        }
    }

    /// The colouring of a target, if that is partial.
    pub fn for_target(target: &Target) -> Option<Colouring> {
        Some(Colouring::new(target.shape(), target.colours()?))
    }

    /// The colouring of a file of this kind, once its header is found to agree with it.
    pub(crate) fn of(file: &TableFile) -> Result<Colouring, Error> {
        let header = file.header();
        let fits = |colouring: &Colouring| {
            colouring.has_table()
                && header.kind == Kind::Alike(colouring.canonical().0.colours)
                && (header.entries, header.entry_bits) == (colouring.states(), ENTRY_BITS)
                && header.payload_len == Header::padded(header.entries * u64::from(ENTRY_BITS))
        };
        (Colouring::stated(header.class, &header.kind).filter(fits))
            .ok_or_else(|| file.damaged("its header describes no possible table of alike tiles"))
    }

    /// The colouring that a header states, if it is of this kind.
    pub(crate) fn stated(class: Class, kind: &Kind) -> Option<Colouring> {
        match kind {
            Kind::Alike(colours) => Some(Colouring::new(class.shape(), colours)),
            _ => None,
        }
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The colour of each cell, row by row.
    pub fn colours(&self) -> &[u8] {
        &self.colours
    }

    /// The number of tiles of each colour. The blank is not one.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; usize::from(*self.colours.iter().max().unwrap_or(&0)) + 1];
        (self.colours.iter()).for_each(|&colour| counts[usize::from(colour)] += 1);
        counts[0] -= 1;
        counts
    }

    /// The number of boards that the colours tell apart, or `u64::MAX` if that is less.
    pub fn states(&self) -> u64 {
        let nths = self.counts().into_iter().flat_map(|count| 1..=count as u64);
        // After each tile this is a multinomial coefficient, so the division is exact.
        let states = (2..).zip(nths).try_fold(1u64, |states, (cells, nth)| {
            Some(states.checked_mul(cells)? / nth)
        });
        states.unwrap_or(u64::MAX)
    }

    /// Whether two tiles have one colour. Swapping them changes the parity of a board and not its
    /// state, so every board can then be solved.
    pub fn has_alike_tiles(&self) -> bool {
        self.counts().iter().any(|&count| count > 1)
    }

    /// Whether a table can be built.
    pub fn has_table(&self) -> bool {
        self.has_alike_tiles() && self.states() <= Colouring::MOST_STATES
    }

    /// The colouring of the table that serves this one, and the cell there of each cell here.
    ///
    /// Of the mirror images and transposes that are no wider than tall, it is the one whose first 0
    /// comes earliest, and then the least.
    pub fn canonical(&self) -> (Colouring, Vec<u8>) {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let upright = Class::new(self.shape, 0).shape();
        let turned = |turn: u8| {
            let [flips_rows, flips_cols, transposes] = [1, 2, 4].map(|bit| turn & bit != 0);
            let cell = |from| {
                let (row, col) = self.shape.position(from);
                let row = if flips_rows { rows - 1 - row } else { row };
                let col = if flips_cols { cols - 1 - col } else { col };
                (if transposes {
                    col * rows + row
                } else {
                    row * cols + col
                }) as u8
            };
            let cells: Vec<u8> = (0..rows * cols).map(cell).collect();
            let mut colours = vec![0; cells.len()];
            for (&to, &colour) in cells.iter().zip(&self.colours) {
                colours[usize::from(to)] = colour;
            }
            (Colouring::new(upright, &colours), cells)
        };
        let turns = if cols > rows { 4 } else { 0 }..if cols < rows { 4 } else { 8 };
        let key = |(turned, _): &(Colouring, _)| (turned.first_blank(), turned.colours.clone());
        (turns.map(turned).min_by_key(key)).expect("there are at least four turns")
    }

    /// The first cell in which the blank may end.
    pub(crate) fn first_blank(&self) -> usize {
        self.colours
            .iter()
            .take_while(|&&colour| colour != 0)
            .count()
    }

    /// The colours as letters, with the length of each run: `ab3c4` for `0111/2222`. A digit for
    /// each cell of a large board would be too long for a file name.
    pub(crate) fn name(&self) -> String {
        let mut name = String::new();
        for run in self.colours.chunk_by(u8::eq) {
            name.push(char::from(b'a' + run[0] % 26));
            if run.len() > 1 {
                let _ = write!(name, "{}", run.len());
            }
        }
        name
    }
}
