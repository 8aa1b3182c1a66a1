//! What the caller knows about the text.

use tilebase::Shape;

/// Settles what the text alone cannot. The default assumes nothing.
///
/// ```
/// use tilebase_notation::{ReadOptions, parse_board};
///
/// let options = ReadOptions::default().shape(Some("3x2".parse()?));
/// assert_eq!(parse_board("1 2 3 0 5 4", &options)?.to_string(), "1 2/3 0/5 4");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) shape: Option<Shape>,
    pub(crate) goal_shape: Option<Shape>,
    pub(crate) column_major: bool,
    pub(crate) header: Option<bool>,
}

impl ReadOptions {
    /// The shape of every board. One written in another shape is an error.
    #[must_use]
    pub fn shape(mut self, shape: Option<Shape>) -> ReadOptions {
        self.shape = shape;
        self
    }

    /// The shape of the goal, which a flat list takes if it fits and its length is not a square.
    #[must_use]
    pub fn goal_shape(mut self, shape: Option<Shape>) -> ReadOptions {
        self.goal_shape = shape;
        self
    }

    /// Whether tiles are listed column by column, so that what looks like a row is a column.
    #[must_use]
    pub fn column_major(mut self, column_major: bool) -> ReadOptions {
        self.column_major = column_major;
        self
    }

    /// Whether the first row is a header. With `None` it is one if it holds a word.
    #[must_use]
    pub fn header(mut self, header: Option<bool>) -> ReadOptions {
        self.header = header;
        self
    }

    /// The shape of a flat list of `count` tiles, for the Python binding.
    #[doc(hidden)]
    pub fn flat_shape(&self, count: usize) -> Result<Shape, crate::Error> {
        crate::figure::flat_shape(count, self)
    }

    /// How many rows a board of `shape` is written in, and how long they are.
    pub(crate) fn written(&self, shape: Shape) -> (usize, usize) {
        match self.column_major {
            false => (shape.rows(), shape.cols()),
            true => (shape.cols(), shape.rows()),
        }
    }

    /// The cell of the tile that is written at `position`.
    pub(crate) fn cell(&self, shape: Shape, position: usize) -> usize {
        match self.column_major {
            false => position,
            true => position % shape.rows() * shape.cols() + position / shape.rows(),
        }
    }
}
