//! Claims that need no moves: the board has no solution, or is solved already.
//!
//! A claim is a clause that has one of a few phrases, and otherwise only words about the puzzle.

use tilebase::Answer;

use super::prose::{self, has_any, words};

/// `docs/grading.md` lists these.
const UNSOLVABLE: [&str; 13] = [
    "unsolvable",
    "insoluble",
    "not solvable",
    "not be solved",
    "impossible to solve",
    "impossible to reach",
    "puzzle is impossible",
    "unreachable",
    "not reachable",
    "not be reached",
    "no solution",
    "no path",
    "no sequence",
];
const SOLVED: [&str; 3] = ["already solved", "already in the goal", "no moves needed"];
/// The other words that the clause of a claim may have.
const ABOUT_PUZZLE: &str = "the this that a it its there is s has can exists exist was found puzzle \
    board state configuration position problem instance given initial start goal target from to \
    for of moves solves reaches reach solve leads sorry verdict result";
/// Words that change nothing within a phrase: `no valid path`.
const IDLE: [&str; 5] = ["valid", "legal", "such", "definitely", "mathematically"];
/// Words that start another clause.
const JOINTS: [&str; 9] = [
    "because",
    "since",
    "as",
    "due",
    "so",
    "therefore",
    "hence",
    "thus",
    "means",
];
/// A sentence with one of these states a rule or asks, and claims nothing of this board.
const CONDITIONS: [&str; 5] = ["if", "when", "whether", "unless", "suppose"];
/// A text with one of these may only say that a search gave up.
const LIMITS: [&str; 5] = ["limit", "timeout", "timed", "cutoff", "exceeded"];

/// Other spellings of the phrases, which are replaced in this order.
const SPELLINGS: [(&str, &str); 8] = [
    ("cannot", "can not"),
    ("can't", "can not"),
    ("n't", " not"),
    ("not possible", "impossible"),
    ("no possible", "no"),
    ("no solutions", "no solution"),
    ("does not have a", "has no"),
    ("solution does not exist", "no solution"),
];
/// The values that deny a field, as in `solvable: no`, and those that leave it open.
const DENIALS: [&str; 3] = ["no", "false", "0"];
const UNKNOWNS: [&str; 4] = ["unknown", "none", "null", "maybe"];

/// The claim that is the whole text, in the short forms that need no sentence.
pub(super) fn bare(text: &str) -> Option<Answer> {
    let is_padding = |c: char| c.is_whitespace() || "\"'`*.![]()$".contains(c);
    let text = text.trim_matches(is_padding);
    let text = text
        .strip_prefix("\\text{")
        .and_then(|rest| rest.strip_suffix('}'))
        .unwrap_or(text);
    match text {
        "-1" | "-1.0" | "impossible" => Some(Answer::Unsolvable),
        "solved" | "no moves" | "no moves required" | "none: this is the goal" => {
            Some(Answer::Moves(Vec::new()))
        }
        _ => claim_of(text),
    }
}

fn claim_of(phrase: &str) -> Option<Answer> {
    match phrase {
        _ if UNSOLVABLE.contains(&phrase) => Some(Answer::Unsolvable),
        _ if SOLVED.contains(&phrase) => Some(Answer::Moves(Vec::new())),
        _ => None,
    }
}

/// The last claim in the text, and the sentences after it.
pub(super) fn in_text(text: &str) -> Option<(Answer, &str)> {
    let mut start = text.len();
    for sentence in text.split_inclusive(['.', '!', '?', '\n']).rev() {
        let after = &text[start..];
        start -= sentence.len();
        if sentence.ends_with('?') || has_any(sentence, &CONDITIONS) {
            continue;
        }
        let spelt = SPELLINGS
            .iter()
            .fold(sentence.to_owned(), |text, (from, to)| {
                text.replace(from, to)
            });
        let pieces = spelt.split([',', ';', ':', '=', '(']);
        let mut fields = pieces.clone().zip(pieces.skip(1).chain([""]));
        if let Some(answer) = fields.find_map(|(name, value)| in_field(name, value)) {
            let is_firm = !prose::has_second_thoughts(sentence) && !has_any(text, &LIMITS);
            return is_firm.then_some((answer, after));
        } else if has_any(&spelt, &["solvable"]) {
            return None;
        }
    }
    None
}

/// The claim in some words, given the words after the next punctuation, which may be their value.
fn in_field(name: &str, value: &str) -> Option<Answer> {
    let value = value.trim_matches(|c: char| !c.is_alphanumeric());
    match in_clauses(name) {
        Some(_) if DENIALS.contains(&value) || UNKNOWNS.contains(&value) => None,
        None if DENIALS.contains(&value) => in_clauses(&name.replace("solvable", "unsolvable")),
        claim => claim,
    }
}

/// The claim among words that no punctuation parts.
fn in_clauses(text: &str) -> Option<Answer> {
    let words = Vec::from_iter(words(text).filter(|word| !IDLE.contains(word)));
    words
        .split(|word| JOINTS.contains(word))
        .find_map(|clause| {
            let clause = clause.join(" ");
            let is_about_puzzle = |word| ABOUT_PUZZLE.split(' ').any(|known| known == word);
            let is_all = |phrase: &&&str| {
                let around = clause.split_once(**phrase);
                around.is_some_and(|(before, after)| {
                    prose::words(before)
                        .chain(prose::words(after))
                        .all(is_about_puzzle)
                })
            };
            claim_of(UNSOLVABLE.iter().chain(&SOLVED).find(is_all)?)
        })
}
