//! Which goal a user means. This is the only place that decides it.

use tilebase::{Board, Goal, Shape, Target};
use tilebase_notation::{Error as ReadError, ReadOptions};

use crate::Error;

/// The goal for each board of a run: the one that was asked for, or else the board's own, or else
/// the environment's. Failing those, a 3x3 board has [`Goal::First`], and any other has none.
///
/// ```
/// use tilebase::Goal;
/// use tilebase_solver::{Error, Goals};
///
/// let (unasked, asked) = (Goals::default(), Goals::asked(Goal::Last));
/// assert_eq!(unasked.given(None), None);
/// assert_eq!(unasked.given(Some(&Goal::Snail)), Some(&Goal::Snail));
/// assert_eq!(asked.given(Some(&Goal::Snail)), Some(&Goal::Last));
/// assert_eq!(unasked.board(None)?.to_string(), "0 1 2/3 4 5/6 7 8");
/// assert!(matches!(unasked.board(Some("4x4".parse()?)), Err(Error::NoGoal { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goals {
    asked: Option<Goal>,
    environment: Option<Goal>,
}

/// The goal that a reader found for a board.
type Stated<'a> = Result<Option<&'a Goal>, ReadError>;

impl Goals {
    /// The environment variable that gives the goal of boards that have none.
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

    /// The goal for a board that comes with `own`, or `None` if the user gave none in any way.
    #[inline]
    pub fn given<'a>(&'a self, own: Option<&'a Goal>) -> Option<&'a Goal> {
        self.asked.as_ref().or(own).or(self.environment.as_ref())
    }

    /// The goal for a board that has none of its own. Without `shape` it has the goal's shape, or
    /// else is 3x3.
    ///
    /// # Errors
    ///
    /// If there is no goal, or it is partial, of another shape, or in labels that are not numbers in order.
    pub fn board(&self, shape: Option<Shape>) -> Result<Board, Error> {
        Ok(self.target(shape)?.numbered()?)
    }

    /// As [`Goals::board`], for a goal that may be partial or have labels.
    ///
    /// # Errors
    ///
    /// If there is no goal, or it is of another shape.
    pub fn target(&self, shape: Option<Shape>) -> Result<Target, Error> {
        Goals::resolve(self.given(None), self.shape_for(shape))
    }

    fn shape_for(&self, shape: Option<Shape>) -> Shape {
        let of_goal = self.given(None).and_then(Goal::shape);
        shape.or(of_goal).unwrap_or_else(eight_puzzle)
    }
}

fn eight_puzzle() -> Shape {
    Shape::new(3, 3).expect("3x3 is a shape")
}

/// What the front ends share.
#[doc(hidden)]
impl Goals {
    /// The goal of a board of `shape`, for which `given` is all that the user gave.
    ///
    /// On 3x3, `first` and `last` agree on which boards are solvable. On other shapes either is a
    /// guess that is wrong for about half of all users.
    pub fn resolve(given: Option<&Goal>, shape: Shape) -> Result<Target, Error> {
        match given {
            Some(goal) => Ok(goal.target(shape)?),
            None if shape == eight_puzzle() => Ok(Goal::First.target(shape)?),
            None => Err(Error::NoGoal {
                shape,
                may_be_pairs: false,
            }),
        }
    }

    /// The same in the labels of `board`, which the goal must suit.
    pub fn resolve_for(given: Option<&Goal>, board: &Board) -> Result<Target, Error> {
        if given.is_none() {
            Goals::resolve(None, board.shape())?;
        }
        Ok(given.unwrap_or(&Goal::First).target_for(board)?)
    }

    /// Checks that a board which was read in the labels of the goal has the same.
    pub fn check_labels(&self, board: &Board) -> Result<(), Error> {
        let labelled = self.given(None).filter(|goal| goal.needs_labels());
        Ok(labelled.map_or(Ok(()), |goal| goal.target_for(board).map(drop))?)
    }

    /// Tells a reader what is known of the goal.
    pub fn inform(&self, options: ReadOptions) -> ReadOptions {
        options
            .labels_of(self.given(None))
            .settled_goal(self.asked.clone())
            .fallback_goal(self.environment.is_some())
    }

    /// [`Goals::given`] for what a reader found. A fault in that counts only if the goal would.
    pub fn for_board<'a>(&'a self, own: Stated<'a>) -> Result<Option<&'a Goal>, ReadError> {
        let own = match own {
            Err(_) if self.asked.is_some() => None,
            own => own?,
        };
        Ok(self.given(own))
    }

    /// The same in grading. An answer is judged against the goal that it was given for, so the `goal`
    /// field of its row, which is all that an [informed](Goals::inform) reader gives beside a goal that
    /// was asked for, outranks that one.
    pub fn for_answer<'a>(&'a self, own: Stated<'a>) -> Result<Option<&'a Goal>, ReadError> {
        match self.asked {
            Some(_) => Ok(own?.or(self.asked.as_ref())),
            None => self.for_board(own),
        }
    }

    /// The goal that names a table. One table serves both `first` and `last`, so none need be given.
    pub fn for_table(&self, shape: Option<Shape>) -> Result<Target, Error> {
        Goals::resolve(
            self.given(None).or(Some(&Goal::First)),
            self.shape_for(shape),
        )
    }

    /// Reads a board beside goals that were given apart, where either, or `shape`, may tell the shape
    /// of the other. `goals` reads those for a shape, if one is known, and `board` reads the board.
    pub fn read_with_board<T, E>(
        shape: Option<Shape>,
        goals: impl Fn(Option<Shape>) -> Result<Goals, E>,
        board: impl Fn(&ReadOptions) -> Result<(Board, T), E>,
    ) -> Result<(Goals, Board, T), E> {
        let options = ReadOptions::default().shape(shape);
        let goals = match goals(shape) {
            Ok(goals) => goals,
            // A flat goal takes the shape of the board.
            Err(error) => match board(&options) {
                Ok((board, _)) => goals(Some(board.shape()))?,
                // A board in labels cannot be read without its goal.
                Err(_) => return Err(error),
            },
        };
        let (board, rest) = board(&goals.inform(options))?;
        Ok((goals, board, rest))
    }
}
