//! Boards and goals given as strings.

use std::io::Read;

use tilebase::{Board, Goal};

use crate::boards::grid::{self, Stated, is_unstated, labelled};
use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::{MAX_TEXT, too_long};
use crate::boards::{Document, Entry, Origin, Purpose, as_printed, read_value, several_boards};
use crate::text::read_all;
use crate::{Error, OtherFields, ReadOptions};

/// A board, and the goal that its text gives it.
#[derive(Clone, Debug)]
pub struct Question {
    board: Board,
    goal: Stated,
    others: Option<OtherFields>,
    overruled: Option<Error>,
}

impl Question {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal, if the text gives one.
    ///
    /// # Errors
    ///
    /// If it is bad.
    pub fn goal(&self) -> Result<Option<&Goal>, Error> {
        self.goal.as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    /// The other fields of its row or object, under [`keep_fields`](ReadOptions::keep_fields).
    pub fn other_fields(&self) -> Option<&OtherFields> {
        self.others.as_ref()
    }

    /// The warning that the text states a goal other than the [settled](ReadOptions::settled_goal) one.
    pub fn overruled_goal(&self) -> Option<&Error> {
        self.overruled.as_ref()
    }
}

/// Ends `document` and gives its questions. Text that is parsed on its own has no lines.
fn questions(mut document: Document) -> Vec<Result<Question, Error>> {
    document.finish();
    let overruled = document.overruled_goal();
    let question = |entry| match entry {
        Entry::One(asked) => Ok(Question {
            board: asked.board.map_err(Error::unplaced)?,
            goal: asked.goal,
            others: asked.others,
            overruled: overruled.clone(),
        }),
        Entry::Fault(error) => Err(error.unplaced()),
        Entry::Run(_) => unreachable!("only a stream runs plans"),
    };
    std::iter::from_fn(|| document.pop())
        .map(question)
        .collect()
}

/// Reads text as a file if it has several lines, since it may then have a header or numbered lines.
/// On one line, a tile too many would pass for the line's number.
fn document(text: &str, options: &ReadOptions) -> Document {
    if Origin::of_value(text) == (Origin::Value { has_lines: false }) {
        return Document::read_values(&[text], options);
    }
    let mut document = Document::new(options, Origin::Stream, Purpose::Boards);
    if let Err(error) = document.read_whole(text) {
        document.fail(error);
    }
    document
}

fn only(questions: Vec<Result<Question, Error>>) -> Result<Question, Error> {
    let mut questions = questions.into_iter();
    let first = questions
        .next()
        .unwrap_or_else(|| Err(Error::new("no board found")))?;
    match questions.next().transpose()? {
        None => Ok(first),
        Some(_) => Err(several_boards()),
    }
}

/// Whether text is a board in labels and nothing else.
fn is_bare(text: &str, options: &ReadOptions) -> bool {
    options.hints.has_labels && !text.contains([':', '=', '\n']) && !text.contains(" -> ")
}

/// Reads exactly one board in any form, with its goal if the text states one.
///
/// ```
/// use tilebase::Goal;
/// use tilebase_notation::{ReadOptions, parse_question};
///
/// let question = parse_question("Start: 123405786\nGoal: last", &ReadOptions::default())?;
/// assert_eq!(question.board().to_string(), "1 2 3/4 0 5/7 8 6");
/// assert_eq!(question.goal()?, Some(&Goal::Last));
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no board, can be read in two ways, or holds several boards.
pub fn parse_question(text: &str, options: &ReadOptions) -> Result<Question, Error> {
    let board = match is_bare(text, options) {
        true => Some(labelled::board(text, options.hints)),
        false => as_printed(text, options.hints).map(Ok),
    };
    match board.filter(|_| !options.pairs && !options.names_fields()) {
        Some(board) => Ok(Question {
            board: board?,
            goal: Ok(None),
            others: None,
            overruled: None,
        }),
        None => only(questions(document(text, options)))
            .map_err(|error| labelled::walls(text, options.hints).unwrap_or(error)),
    }
}

/// Reads exactly one board, in any form.
///
/// ```
/// use tilebase_notation::{ReadOptions, parse_board};
///
/// for text in ["312 475 68b", "[3 1 2; 4 7 5; 6 8 0]", "3 1 2\n4 7 5\n6 8 _"] {
///     assert_eq!(parse_board(text, &ReadOptions::default())?.to_string(), "3 1 2/4 7 5/6 8 0");
/// }
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no board, can be read in two ways, or holds several boards. The goal in an
/// object is left out: [`parse_question`] gives both.
pub fn parse_board(text: &str, options: &ReadOptions) -> Result<Board, Error> {
    match parse_question(text, options) {
        Ok(question) if is_unstated(&question.goal) || text.contains('{') => Ok(question.board),
        Ok(_) => Err(Error::new(
            "this is a board with its goal, where one board is expected",
        )),
        // A board may be labelled as a goal.
        Err(error) => read_value(text, options.hints).0.or(Err(error)),
    }
}

/// Reads a program's arguments: one board spread over them all, or boards in each.
///
/// A bad board is one error in its place. The list is never empty.
pub fn parse_questions(
    arguments: &[impl AsRef<str>],
    options: &ReadOptions,
) -> Vec<Result<Question, Error>> {
    let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
    // Arguments that each hold several tiles are rows: `"1 2 3" "4 5 0"`.
    let is_row =
        |argument: &&str| argument.contains(' ') && !argument.contains(['[', '(', '{', '/']);
    let joint = if arguments.iter().all(is_row) {
        "/"
    } else {
        " "
    };
    let joined = parse_question(&arguments.join(joint), options);
    // A bad board in labels, or one with walls, has a better error than the lines would give.
    let is_bad_as_a_whole =
        |text: &str| is_bare(text, options) || labelled::walls(text, options.hints).is_some();
    let is_whole = joined.is_err() && matches!(arguments[..], [text] if is_bad_as_a_whole(text));
    if is_whole
        || joined
            .as_ref()
            .is_ok_and(|question| arguments.len() == 1 || question.goal.is_ok())
    {
        return vec![joined];
    }
    let apart = questions(match arguments[..] {
        [text] => document(text, options),
        _ => Document::read_values(&arguments, options),
    });
    let is_board = |question: &Result<Question, Error>| {
        question
            .as_ref()
            .is_ok_and(|question| question.board.shape().cells() > 4)
    };
    let several = arguments.len() == 1
        || apart.iter().any(is_board)
        || arguments.iter().any(|argument| could_be_board(argument))
        || apart.iter().all(Result::is_ok);
    if several { apart } else { vec![joined] }
}

/// Reads the name of a [`Goal`], or a board in any form, which may have `?` for tiles. Of a start
/// and its goal, it reads the goal. A board that does not read as numbers is one in labels, which may
/// repeat: give it to [`ReadOptions::labels_of`] to read boards in the same.
///
/// ```
/// use tilebase::Goal;
/// use tilebase_notation::{ReadOptions, parse_goal};
///
/// let options = ReadOptions::default();
/// assert_eq!(parse_goal("Snail", &options)?, Goal::Snail);
/// assert_eq!(parse_goal("[[1, 2], [3, _]]", &options)?.to_string(), "1 2/3 0");
/// assert_eq!(parse_goal("123/???", &options)?.to_string(), "1 2 3/? ? ?");
/// # Ok::<(), tilebase_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is neither.
pub fn parse_goal(text: &str, options: &ReadOptions) -> Result<Goal, Error> {
    goal_in_numbers(text, options).or_else(|error| match labelled::goal(text, options.hints) {
        Some(Ok(goal)) => Ok(goal),
        // Of a slip in digits, the error about numbers says more.
        Some(Err(own)) if text.contains(|c: char| c.is_alphabetic() || c == '#') => Err(own),
        _ => Err(error),
    })
}

fn goal_in_numbers(text: &str, options: &ReadOptions) -> Result<Goal, Error> {
    let options = ReadOptions {
        hints: options.hints.in_numbers(),
        has_fallback_goal: true,
        ..ReadOptions::default()
    };
    if let Some(goal) = grid::read_partial(text, options.hints) {
        return goal;
    }
    let is_name = !text.contains(char::is_numeric)
        && !text.contains([':', '=', '\n'])
        && !could_be_board(text);
    let name = grid::read_goal(text, options.hints, || Err(Error::new("no goal found")));
    if is_name || name.is_ok() {
        return name;
    }
    let mut document = document(text, &options);
    if let Some(goal) = document.take_unused_goal() {
        return goal;
    }
    let questions: Vec<Question> = questions(document).into_iter().collect::<Result<_, _>>()?;
    match &questions[..] {
        [only] if only.goal == Ok(None) => Ok(Goal::Board(only.board.clone())),
        [first, rest @ ..] if rest.iter().all(|other| other.goal == first.goal) => {
            first.goal.clone()?.ok_or_else(several_boards)
        }
        _ => Err(several_boards()),
    }
}

/// Reads a file that holds one goal, as [`parse_goal`] reads text.
///
/// # Errors
///
/// If it cannot be read, or holds anything else. The error calls it `name`.
pub fn read_goal(reader: impl Read, name: &str, options: &ReadOptions) -> Result<Goal, Error> {
    let read = || parse_goal(&read_all(reader, options, MAX_TEXT, too_long)?, options);
    read().map_err(|error| error.named(name))
}
