//! The questions in the header of a form's export, which has a row for each student.
//!
//! A question's board is in the header of its column, or in a column before its answer, or is given
//! by the caller. An answer key may stand beside the answers, so any doubt about a column is an error.

use tilebase::{Answer, Board, ErrorKind, Remedy, Shape};

use crate::boards::classify::may_begin_goal;
use crate::boards::classify::names::{BOARD_NAMES, may_name_goal, names_answer, plain_name};
use crate::boards::classify::schema::{Header, Part, ambiguity};
use crate::boards::grid::{Hints, Stated};
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::value;
use crate::error::quoted;
use crate::{Error, MoveStyle, ReadOptions, parse_answer};

/// What stands between a question's board and the number or the remark beside it.
const PARTINGS: [&str; 5] = [": ", ". ", ") ", " - ", " ("];

#[derive(Debug)]
pub(super) struct Question {
    /// What its records are called. A board that the caller gives is no named question.
    pub(super) name: Option<String>,
    pub(super) board: Posed,
    /// The column of its own goal.
    pub(super) goal: Option<usize>,
    /// The columns that may hold its answer. Only one is left once a row has been read.
    pub(super) answers: Vec<usize>,
}

#[derive(Debug)]
pub(super) enum Posed {
    ForAll(Board, Stated),
    InColumn(usize),
}

/// The questions under these names, if they are those of a form.
pub(super) fn find(names: &[&str], options: &ReadOptions) -> Option<Result<Vec<Question>, Error>> {
    let names_board = !matches!(Header::new(names).board(options), Ok(None));
    match &options.board {
        Some(board) => for_given(board, names, names_board, options),
        None if options.board_field.is_some() => None,
        None if names_board => in_columns(names, options).map(Ok),
        None => (in_columns(names, options).map(Ok)).or_else(|| in_header(names, options)),
    }
}

/// A name without its number: `Board 2` and `board` are the same.
fn stem(name: &str) -> String {
    plain_name(name).replace(|c: char| c.is_ascii_digit(), "")
}

fn digits(name: &str) -> String {
    name.matches(|c: char| c.is_ascii_digit()).collect()
}

/// Those of `columns` that the caller has named as the answer's, or all if none is named.
fn allowed(columns: Vec<usize>, names: &[&str], options: &ReadOptions) -> Vec<usize> {
    let Some(wanted) = options.moves_field.as_deref().map(plain_name) else {
        return columns;
    };
    let is_named = |&at: &usize| plain_name(names[at]) == wanted || stem(names[at]) == wanted;
    columns.into_iter().filter(is_named).collect()
}

fn for_given(
    board: &Board,
    names: &[&str],
    names_board: bool,
    options: &ReadOptions,
) -> Option<Result<Vec<Question>, Error>> {
    let answers = allowed((0..names.len()).collect(), names, options);
    let is_answer = |&at: &usize| options.moves_field.is_some() || names_answer(&stem(names[at]));
    answers.iter().any(is_answer).then_some(())?;
    Some(match names_board {
        true => Err(Error::new(
            "one board was given for all rows, but the table has boards of its own: give only one or the other",
        )),
        false => Ok(vec![Question {
            name: None,
            board: Posed::ForAll(board.clone(), Ok(None)),
            goal: None,
            answers,
        }]),
    })
}

/// `Board 1, Answer 1, Board 2, Answer 2`: each board has the columns up to the next.
fn in_columns(names: &[&str], options: &ReadOptions) -> Option<Vec<Question>> {
    let stems = Vec::from_iter(names.iter().map(|name| stem(name)));
    // `Q1 board` and `Question 1 board` are boards too.
    let names_board = |stem: &str| {
        let rest = stem.strip_prefix("question").or(stem.strip_prefix('q'));
        BOARD_NAMES.contains(&rest.unwrap_or(stem))
    };
    let first = stems.iter().find(|stem| names_board(stem))?;
    let boards = Vec::from_iter((0..names.len()).filter(|&at| stems[at] == *first));
    let is_goal = |&at: &usize| {
        may_name_goal(
            stems[at]
                .trim_start_matches("question")
                .trim_start_matches('q'),
        )
    };
    let has_own_goals = (0..names.len()).filter(is_goal).count() > 1;
    let question = |(number, &board): (usize, &usize)| {
        let own = board + 1..boards.get(number + 1).copied().unwrap_or(names.len());
        let goal = own.clone().find(is_goal).filter(|_| has_own_goals);
        let belongs = |&at: &usize| match (digits(names[at]), digits(names[board])) {
            (own, due) if own.is_empty() || due.is_empty() => !names[at].is_empty(),
            (own, due) => own == due,
        };
        let answers = own.filter(|at| !is_goal(at) && belongs(at));
        let answers = allowed(answers.collect(), names, options);
        let is_repeated = boards
            .iter()
            .any(|&other| other != board && names[other] == names[board]);
        let name = match is_repeated {
            true => format!("{} {}", names[board], number + 1),
            false => names[board].to_owned(),
        };
        (!answers.is_empty()).then_some(Question {
            name: Some(name),
            board: Posed::InColumn(board),
            goal,
            answers,
        })
    };
    // Answers that stand before their boards would be matched with the wrong ones.
    let leads = |stem: &String| names_answer(stem) && stems[boards[0]..].contains(stem);
    (boards.len() > 1 && !stems[..boards[0]].iter().any(leads)).then_some(())?;
    boards.iter().enumerate().map(question).collect()
}

/// `Name, Solve 312475680, Solve 724506831`.
fn in_header(names: &[&str], options: &ReadOptions) -> Option<Result<Vec<Question>, Error>> {
    let is_question = |&at: &usize| !is_remark(names[at]) && could_be_board(names[at]);
    let asking = Vec::from_iter((0..names.len()).filter(is_question));
    let chosen = allowed(asking.clone(), names, options);
    let is_title = names.iter().filter(|name| !name.is_empty()).count() < 2;
    let is_goal_line = may_begin_goal(names[0]);
    if chosen.is_empty() || is_title || is_goal_line || names.iter().any(|name| spells_moves(name))
    {
        return None;
    }
    let question = |&at: &usize| {
        let part = format!("the header {}", quoted(names[at]));
        let (board, goal) = posed(names[at], options).map_err(|error| error.in_part(&part))?;
        Ok(Question {
            name: Some(names[at].to_owned()),
            board: Posed::ForAll(board, goal),
            goal: None,
            answers: vec![at],
        })
    };
    let questions: Result<Vec<_>, _> = chosen.iter().map(question).collect();
    Some(questions.and_then(|questions| {
        if options.moves_field.is_none() {
            refuse_keys(&questions, names)?;
        }
        Ok(questions)
    }))
}

/// Whether a quiz has added this column to a question, whose text it repeats.
fn is_remark(name: &str) -> bool {
    ["[Score]", "[Feedback]"]
        .iter()
        .any(|end| name.ends_with(end))
        || ["Points - ", "Feedback - "]
            .iter()
            .any(|start| name.starts_with(start))
}

/// Whether a cell is an answer, so that its row is no header.
fn spells_moves(name: &str) -> bool {
    let shape = Shape::new(3, 3).expect("it is a shape");
    matches!(parse_answer(name, MoveStyle::Blank, shape), Ok(Answer::Moves(moves)) if !moves.is_empty())
}

/// Refuses a header in which a question's column may be its key, and not its answers.
fn refuse_keys(questions: &[Question], names: &[&str]) -> Result<(), Error> {
    let is_other_answer = |name: &&&str| !could_be_board(name) && names_answer(&plain_name(name));
    let other_answer = names.iter().find(is_other_answer).copied();
    for (number, question) in questions.iter().enumerate() {
        let name = names[question.answers[0]];
        let is_twin = |earlier: &&Question| match (&earlier.board, &question.board) {
            (Posed::ForAll(one, to), Posed::ForAll(other, also_to)) => {
                one == other && (to == also_to || *to == Ok(None) || *also_to == Ok(None))
            }
            _ => false,
        };
        let twin = questions[..number].iter().find(is_twin);
        if let Some(rival) = twin.map(|twin| names[twin.answers[0]]).or(other_answer) {
            return Err(ambiguity(rival, name, Part::Answer));
        }
        let mut words = name.split(|c: char| !c.is_alphabetic());
        if words.any(|word| word.eq_ignore_ascii_case("key")) {
            let cause = format!("{} may be an answer key", quoted(name));
            return Err(Error::new(cause).advising(Remedy::NameMovesField));
        }
    }
    Ok(())
}

/// The board in the text of a question, and its goal.
fn posed(text: &str, options: &ReadOptions) -> Result<(Board, Stated), Error> {
    let mut found = stretches(text);
    found.retain(|stretch| could_be_board(stretch.1));
    let [(start, stretch)] = found[..] else {
        let (board, goal) = value::read(text, options.hints);
        return Ok((board?, goal));
    };
    if may_begin_goal(&text[..start]) {
        return Err(Error::new(
            "its board may be a goal: put the board before any word about the goal",
        ));
    }
    let board = among_marks(stretch, options.hints)?;
    let goal = match value::read(text, options.hints) {
        (Ok(same), goal @ Ok(Some(_))) if same == board => goal,
        _ if may_begin_goal(text) && options.may_use_default() => {
            let cause = format!("{} speaks of a goal that cannot be read", quoted(text));
            Err(Error::of(ErrorKind::NoGoal, cause).advising(Remedy::GiveGoal))
        }
        _ => Ok(None),
    };
    Ok((board, goal))
}

/// The board in text that has no words, but may have a question's number and a sentence's marks.
fn among_marks(stretch: &str, hints: Hints) -> Result<Board, Error> {
    let parted = PARTINGS.iter().fold(stretch.to_owned(), |text, parting| {
        text.replace(parting, "\0")
    });
    let mut parts = parted.split('\0').filter(|part| could_be_board(part));
    let read = |text: &str| value::read(text.trim(), hints).0;
    read(stretch).or_else(|error| match (parts.next(), parts.next()) {
        (Some(part), None) => read(part.trim().trim_end_matches(['.', ',', '?', '!', ':'])),
        _ => Err(error),
    })
}
