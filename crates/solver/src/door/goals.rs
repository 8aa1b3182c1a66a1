//! Which goal a user means.

use tilebase::{Board, Goal, Shape, Target};
use tilebase_notation::ReadOptions;

/// The goal for each board of a run: the one that was asked for, or else the board's own, or else
/// the environment's. If there is none, [`Goal::default`] serves.
///
/// ```
/// use tilebase::Goal;
/// use tilebase_solver::Goals;
///
/// let (unasked, asked) = (Goals::default(), Goals::asked(Goal::Last));
/// assert_eq!(unasked.given(None), None);
/// assert_eq!(unasked.given(Some(&Goal::Snail)), Some(&Goal::Snail));
/// assert_eq!(asked.given(Some(&Goal::Snail)), Some(&Goal::Last));
/// assert_eq!(unasked.board(None)?.to_string(), "0 1 2/3 4 5/6 7 8");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goals {
    asked: Option<Goal>,
    environment: Option<Goal>,
}

impl Goals {
    /// The environment variable that changes the default goal.
    pub const VARIABLE: &str = "TILEBASE_GOAL";

    /// This goal, whatever a board or the environment says.
    pub fn asked(goal: Goal) -> Goals {
        Goals {
            asked: Some(goal),
            environment: None,
        }
    }

    /// For a user who has asked for no goal: `read` is given the text of [`Goals::VARIABLE`], unless
    /// that is unset or empty.
    ///
    /// # Errors
    ///
    /// That of `read`.
    pub fn from_environment<E>(read: impl FnOnce(&str) -> Result<Goal, E>) -> Result<Goals, E> {
        let text = std::env::var_os(Goals::VARIABLE).filter(|text| !text.is_empty());
        Ok(Goals {
            asked: None,
            environment: text.map(|text| read(&text.to_string_lossy())).transpose()?,
        })
    }

    /// Reads a board beside goals that were given apart, where either, or `shape`, may tell the shape
    /// of the other. It gives the board, and its goal as [`Goals::given`] does.
    ///
    /// `goals` reads them for a shape, if one is known, and `is_asked` says that the user named one.
    /// `board` reads the board, and the goal that its own text states.
    ///
    /// # Errors
    ///
    /// Those of the two readers. A fault in the board's own goal counts only if that goal would.
    pub fn read_with_board<E>(
        shape: Option<Shape>,
        is_asked: bool,
        goals: impl Fn(Option<Shape>) -> Result<Goals, E>,
        board: impl FnOnce(&ReadOptions) -> Result<(Board, Result<Option<Goal>, E>), E>,
    ) -> Result<(Board, Option<Goal>), E> {
        let given = goals(shape);
        let options = ReadOptions::default()
            .shape(shape)
            .goal_shape(given.as_ref().ok().and_then(Goals::shape))
            .goal_is_settled(is_asked);
        let (board, own) = board(&options)?;
        // A flat goal takes the shape of the board.
        let given = given.or_else(|_| goals(Some(board.shape())))?;
        let own = if given.is_asked() { None } else { own? };
        Ok((board, given.given(own.as_ref()).cloned()))
    }

    /// Whether a goal was asked for, so that no board's own matters.
    pub fn is_asked(&self) -> bool {
        self.asked.is_some()
    }

    /// The goal for a board that comes with `own`, or `None` if the user gave none in any way.
    #[inline]
    pub fn given<'a>(&'a self, own: Option<&'a Goal>) -> Option<&'a Goal> {
        self.asked.as_ref().or(own).or(self.environment.as_ref())
    }

    /// The shape of a goal that was given cell by cell.
    pub fn shape(&self) -> Option<Shape> {
        self.given(None).and_then(Goal::shape)
    }

    /// The goal for a board that has none of its own. Without `shape` it has the goal's shape, or
    /// else is 3x3.
    ///
    /// # Errors
    ///
    /// If the goal is partial, or a board of another shape.
    pub fn board(&self, shape: Option<Shape>) -> Result<Board, tilebase::Error> {
        self.target(shape)?.board().cloned()
    }

    /// As [`Goals::board`], for a goal that may be partial.
    ///
    /// # Errors
    ///
    /// If the goal is of another shape.
    pub fn target(&self, shape: Option<Shape>) -> Result<Target, tilebase::Error> {
        let shape = shape
            .or(self.shape())
            .map_or_else(|| Shape::new(3, 3), Ok)?;
        self.given(None).unwrap_or(&Goal::default()).target(shape)
    }
}
