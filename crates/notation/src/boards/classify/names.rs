//! The names of the fields that hold a board, a goal or an answer.

use std::borrow::Cow;

use crate::vocabulary::{self, Sense};

/// Names of the field that holds the board. The first outranks the others.
pub(crate) const BOARD_NAMES: [&str; 12] = [
    "board",
    "puzzle",
    "state",
    "start",
    "tiles",
    "grid",
    "scramble",
    "initial",
    "initialstate",
    "startstate",
    "initialboard",
    "startboard",
];

/// Names of a field that must hold a goal. The first outranks the others.
pub(crate) const GOAL_NAMES: [&str; 3] = ["goal", "goalstate", "goalboard"];

/// The usual names of the field that holds the answer.
pub(crate) const MOVES_NAMES: [&str; 5] = ["moves", "answer", "solution", "path", "actions"];

/// The ends of other names of a field that holds an answer: `model_output`.
const REPLIES: [&str; 18] = [
    "responses",
    "resps",
    "pred",
    "predicted",
    "assistant",
    "actions",
    "attempt",
    "response",
    "output",
    "completion",
    "prediction",
    "reply",
    "generation",
    "submission",
    "answer",
    "solution",
    "moves",
    "path",
];

/// What may follow one of those in a name: `response_text`.
const REPLY_FORMS: [&str; 5] = ["text", "content", "raw", "key", "string"];

/// The ends of names of fields that hold none, although a name such as Lulu spells moves.
const NO_REPLIES: [&str; 14] = [
    "id",
    "name",
    "student",
    "user",
    "group",
    "section",
    "grade",
    "verdict",
    "model",
    "prompt",
    "question",
    "instruction",
    "instructions",
    "date",
];

/// Keys under which an object wraps a list of boards or records.
pub(crate) const LIST_NAMES: [&str; 9] = [
    "boards", "puzzles", "states", "data", "records", "items", "rows", "results", "answers",
];

/// A name without case, spaces or punctuation: `Start State` and `start_state` are the same.
pub(crate) fn plain_name(name: &str) -> Cow<'_, str> {
    if name
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        return name.into();
    }
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether a plain name is that of an answer or a reply: `response`, `output2`, `answerkey`.
pub(crate) fn names_answer(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut stems = REPLY_FORMS
        .iter()
        .filter_map(|form| name.strip_suffix(form));
    let stem = stems.next().unwrap_or(name);
    let is_file = ["filepath", "imagepath"]
        .iter()
        .any(|end| stem.ends_with(end));
    // `generated` cannot be one of the ends, since by itself it counts the nodes of a search.
    (REPLIES.iter().any(|end| stem.ends_with(end)) && !is_file) || name == "generatedtext"
}

pub(crate) fn names_no_answer(name: &str) -> bool {
    // `grade` repeats the answer in these fields of its own.
    NO_REPLIES.iter().any(|end| name.ends_with(end)) || ["read", "detail"].contains(&name)
}

/// Whether a plain name may be that of a goal: `target`, `goalname`, `estadoobjetivo`.
pub(crate) fn may_name_goal(name: &str) -> bool {
    let mut stems = ["name", "type", "kind"]
        .iter()
        .filter_map(|end| name.strip_suffix(end));
    let parts = vocabulary::parts(stems.next().unwrap_or(name));
    let is_goal = |sense| matches!(sense, Some(Sense::Goal | Sense::Last));
    let is_known = |sense| is_goal(sense) || sense == Some(Sense::Noun);
    // `meta` is a goal in Spanish, but far more often metadata.
    name != "meta"
        && parts.iter().any(|part| is_goal(part.1))
        && parts.iter().all(|part| is_known(part.1))
}

/// Whether a plain name is that of several goals: `goals`, `targetstates`.
pub(crate) fn names_goals(name: &str) -> bool {
    let singular = name.strip_suffix('s').unwrap_or_default();
    let mut stems = ["state", "board", ""]
        .iter()
        .filter_map(|noun| singular.strip_suffix(noun));
    stems.any(|stem| ["goal", "target", "destination"].contains(&stem))
}
