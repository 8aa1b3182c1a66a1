//! What the caller knows about the text.

use tilebase::{Board, Goal, Shape};

use crate::boards::grid::Hints;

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
    pub(crate) hints: Hints,
    pub(crate) header: Option<bool>,
    pub(crate) pairs: bool,
    pub(crate) board: Option<Board>,
    pub(crate) board_field: Option<String>,
    pub(crate) goal_field: Option<String>,
    pub(crate) moves_field: Option<String>,
    pub(crate) keep_fields: bool,
    pub(crate) settled_goal: Option<Goal>,
    pub(crate) has_fallback_goal: bool,
    pub(crate) keeps_goal_field: bool,
    #[cfg(feature = "decode")]
    pub(crate) encoding: Option<&'static crate::Encoding>,
    pub(crate) strict_rows: bool,
}

impl ReadOptions {
    /// The shape of every board. One written in another shape is an error.
    #[must_use]
    pub fn shape(mut self, shape: Option<Shape>) -> ReadOptions {
        self.hints.shape = shape;
        self
    }

    /// The shape of the goal, which a flat list takes if it fits and its length is not a square.
    #[must_use]
    pub fn goal_shape(mut self, shape: Option<Shape>) -> ReadOptions {
        self.hints.goal_shape = shape;
        self
    }

    /// Whether tiles are listed column by column, so that what looks like a row is a column.
    #[must_use]
    pub fn column_major(mut self, column_major: bool) -> ReadOptions {
        self.hints.column_major = column_major;
        self
    }

    /// Whether a board lists the cell of each tile, the blank's first, and not the tile in each cell.
    #[must_use]
    pub fn positions(mut self, positions: bool) -> ReadOptions {
        self.hints.positions = positions;
        self
    }

    /// Whether the first row is a header. With `None` it is one if it holds a word.
    #[must_use]
    pub fn header(mut self, header: Option<bool>) -> ReadOptions {
        self.header = header;
        self
    }

    /// Whether unlabelled boards come as start, goal, start, goal.
    #[must_use]
    pub fn pairs(mut self, pairs: bool) -> ReadOptions {
        self.pairs = pairs;
        self
    }

    /// The column or key that holds the board, or the start of the names of its cells' columns.
    #[must_use]
    pub fn board_field(mut self, name: Option<&str>) -> ReadOptions {
        self.board_field = name.map(str::to_owned);
        self
    }

    /// The like for the goal.
    #[must_use]
    pub fn goal_field(mut self, name: Option<&str>) -> ReadOptions {
        self.goal_field = name.map(str::to_owned);
        self
    }

    /// The like for the answer that a [`RecordReader`](crate::RecordReader) reads.
    #[must_use]
    pub fn moves_field(mut self, name: Option<&str>) -> ReadOptions {
        self.moves_field = name.map(str::to_owned);
        self
    }

    /// The board of every row that a [`RecordReader`](crate::RecordReader) reads from a table that has none.
    #[must_use]
    pub fn board(mut self, board: Option<Board>) -> ReadOptions {
        self.board = board;
        self
    }

    /// Whether to keep each row's [`OtherFields`](crate::OtherFields), which is slower.
    #[must_use]
    pub fn keep_fields(mut self, keep: bool) -> ReadOptions {
        self.keep_fields = keep;
        self
    }

    /// The caller's own goal. Then no board waits for a goal, and none is given one. The first stated
    /// goal that differs from it gets a warning.
    #[must_use]
    pub fn settled_goal(mut self, goal: Option<Goal>) -> ReadOptions {
        self.settled_goal = goal;
        self
    }

    /// The goal of the boards. If it [needs labels](Goal::needs_labels), they are read in those. Whether
    /// they have the same is for [`Goal::target_for`] to say.
    #[must_use]
    pub fn labels_of(mut self, goal: Option<&Goal>) -> ReadOptions {
        self.hints.has_labels = goal.is_some_and(Goal::needs_labels);
        self.hints = self.hints.like(goal.and_then(Goal::shape));
        self
    }

    /// Whether boards are read in the labels of their goal.
    #[doc(hidden)]
    pub fn has_labels(&self) -> bool {
        self.hints.has_labels
    }

    /// Whether the caller has a goal for boards that the text gives none, or needs none. If not, and
    /// something in the text might be a goal, asking for a board's goal is an error that says what.
    #[must_use]
    pub fn fallback_goal(mut self, has_one: bool) -> ReadOptions {
        self.has_fallback_goal = has_one;
        self
    }

    /// Whether a row's own `goal` field is given even beside a settled goal, as grading needs.
    #[doc(hidden)]
    #[must_use]
    pub fn keep_goal_field(mut self, keep: bool) -> ReadOptions {
        self.keeps_goal_field = keep;
        self
    }

    /// The encoding of a file that has no byte-order mark. The default is UTF-8.
    #[cfg(feature = "decode")]
    #[must_use]
    pub fn encoding(mut self, encoding: Option<&'static crate::Encoding>) -> ReadOptions {
        self.encoding = encoding;
        self
    }

    /// Whether answers must line up with the input, so that stray words in a list of one-line
    /// boards are a bad row, and no caption.
    #[must_use]
    pub fn strict_rows(mut self, strict: bool) -> ReadOptions {
        self.strict_rows = strict;
        self
    }

    /// Whether a record's tiles are all that is wanted of it, and are its board as they stand.
    pub(crate) fn allows_plans(&self) -> bool {
        !self.pairs && !self.keep_fields && !self.hints.positions
    }

    pub(crate) fn names_encoding(&self) -> bool {
        #[cfg(feature = "decode")]
        return self.encoding.is_some();
        #[cfg(not(feature = "decode"))]
        false
    }

    /// Whether a board that the text gives no goal would get the default.
    pub(crate) fn may_use_default(&self) -> bool {
        self.settled_goal.is_none() && !self.has_fallback_goal
    }

    pub(crate) fn names_fields(&self) -> bool {
        self.board_field.is_some() || self.goal_field.is_some()
    }
}
