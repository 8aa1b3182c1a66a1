//! Which goal a user means.

use tilebase::{Board, Goal, Shape, Target};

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
