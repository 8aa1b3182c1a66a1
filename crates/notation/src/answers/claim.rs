//! Claims that need no moves: the board has no solution, or is solved already.

use tilebase::Answer;

use super::prose::{self, has_any, words};
use super::words::is_label;

const UNSOLVABLE: [&str; 7] = [
    "-1",
    "-1.0",
    "unsolvable",
    "insoluble",
    "impossible",
    "not solvable",
    "no solution",
];
const NO_MOVES: [&str; 6] = [
    "solved",
    "already solved",
    "no moves",
    "no moves needed",
    "no moves required",
    "none: this is the goal",
];

/// Ways to say that there is no solution, once `n't` and `cannot` are spelt with `not`.
const DENIALS: [&str; 27] = [
    "unsolvable",
    "unsolveable",
    "insolvable",
    "insoluble",
    "unreachable",
    "non solvable",
    "not solvable",
    "not reachable",
    "not a solvable",
    "not be solved",
    "not be reached",
    "never be solved",
    "not possible to solve",
    "not possible to reach",
    "impossible to solve",
    "impossible to reach",
    "puzzle is impossible",
    "board is impossible",
    "it is impossible",
    "not have a solution",
    "solution does not exist",
    "no solution",
    "no solutions",
    "no valid solution",
    "no possible solution",
    "no sequence of moves",
    "no path",
];
/// With one of these, a sentence gives up or states a rule, and claims nothing of this board.
const RESERVATIONS: [&str; 20] = [
    "within", "limit", "timeout", "timed", "time", "memory", "yet", "far", "shorter", "fewer",
    "less", "under", "than", "when", "half", "some", "seems", "likely", "thought", "false",
];
/// What follows one of these is the reason for a claim, and may deny or compare as it likes.
const REASONS: [&str; 4] = [" because ", " since ", " as ", " due to "];
/// What precedes one of these is the reason.
const CONCLUSIONS: [&str; 5] = [" so ", " therefore ", " hence ", " thus ", " which means "];

/// The claim that the text is, perhaps after a label such as `Answer:`.
pub(super) fn bare(text: &str) -> Option<Answer> {
    let is_padding = |c: char| c.is_whitespace() || "\"'`*.![]()$".contains(c);
    let said = match text.split_once([':', '=']) {
        Some((label, rest)) if words(label).all(is_label) => rest,
        _ => text,
    };
    match said.trim_matches(is_padding) {
        said if UNSOLVABLE.contains(&said) => Some(Answer::Unsolvable),
        said if NO_MOVES.contains(&said) => Some(Answer::Moves(Vec::new())),
        _ => None,
    }
}

/// The claim of the last sentence that makes one, unless moves or second thoughts follow it.
pub(super) fn in_sentence(text: &str) -> Option<Answer> {
    for sentence in text.split_inclusive(['.', '!', '?', '\n', ';']).rev() {
        let spelt = sentence.replace("can't", "can not");
        let spelt = spelt.replace("cannot", "can not").replace("n't", " not");
        let spaced = words(&spelt).fold(String::from(" "), |all, word| all + word + " ");
        let main = main_clause(&spaced);
        if let Some((answer, rest)) = claim_in(main) {
            let is_firm = !prose::doubts(&rest) && !has_any(&rest, &RESERVATIONS);
            if is_firm && !sentence.ends_with('?') && !prose::names_direction(&rest) {
                return Some(answer);
            } else if !has_any(&rest, &["if", "when"]) {
                return None;
            }
        }
        let is_rule = has_any(main, &["if", "when", "only", "would", "swap", "swapping"]);
        let objects = has_any(main, &["solvable"]) || prose::names_direction(main);
        if prose::retracts(sentence) || (objects && !is_rule) {
            return None;
        }
    }
    None
}

/// A sentence without its reasons.
fn main_clause(spaced: &str) -> &str {
    let ends = CONCLUSIONS.iter().filter_map(|word| {
        let at = spaced
            .rfind(word)
            .filter(|_| !spaced.contains(" so far "))?;
        Some(at + word.len() - 1).filter(|_| !has_any(&spaced[..at], &["if", "whether"]))
    });
    let clause = &spaced[ends.max().unwrap_or(0)..];
    let reasons = REASONS.iter().filter_map(|word| clause.find(word));
    let end = reasons.filter(|&at| at > 0).min();
    end.map_or(clause, |at| &clause[..=at])
}

/// The claim in words that have a space on each side, and the other words.
fn claim_in(clause: &str) -> Option<(Answer, String)> {
    let without = |phrase: &&str| {
        let is_there = clause.contains(phrase);
        let rest = is_there.then(|| clause.replace(&format!(" {phrase} "), " "));
        rest.filter(|rest| rest.len() < clause.len())
    };
    let flags = ["solvable false", "solvable no"];
    if let Some(mut rest) = DENIALS.iter().chain(&flags).find_map(without) {
        // A second denial is no doubt of the first.
        for denial in DENIALS {
            rest = rest.replace(denial, "");
        }
        return Some((Answer::Unsolvable, rest)).filter(|_| !clause.ends_with("unsolvable no "));
    }
    let solved = ["is already solved", "is already in the goal state"];
    let rest = solved.iter().find_map(without)?;
    let is_whole =
        has_any(&rest, &["puzzle", "board", "it"]) && !has_any(&rest, &["row", "column"]);
    is_whole.then_some((Answer::Moves(Vec::new()), rest))
}
