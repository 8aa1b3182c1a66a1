//! The tiles that are alike in the table for 4x4 in the multi metric.

use tilebase::Shape;

use super::colouring::Colouring;

/// T. Rokicki's, for the blank in the last cell. A file is found by it, so it must not change.
const COLOURS: &[u8; 16] = b"1122332233443440";

impl Colouring {
    /// The colouring for 4x4 in the multi metric with the blank's home in the cell `corner`, and its
    /// transpose. One table serves both.
    pub fn for_slides(corner: usize) -> [Colouring; 2] {
        let shape = Shape::new(4, 4).expect("4x4 is a shape");
        // Flipping both bits of a row or a column mirrors it.
        let mirrored = |cell: usize| cell ^ corner ^ 15;
        let transposed = |cell: usize| cell % 4 * 4 + cell / 4;
        let colouring =
            |cells: [usize; 16]| Colouring::new(shape, &cells.map(|cell| COLOURS[cell] - b'0'));
        let cells = std::array::from_fn(mirrored);
        [cells, cells.map(transposed)].map(colouring)
    }
}
