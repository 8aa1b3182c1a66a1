//! Labels that say which is the start and which the goal: `Goal:`, `goal_state =`, `(setq goal`.

use std::ops::Range;

use tilebase::Goal;

use super::names::{names_goals, plain_name};
use super::prose::after_label;
use crate::boards::grid::Side;
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::lex::tiles::Tiles;
use crate::boards::lex::tokens::{is_blank_word, tokenize};
use crate::vocabulary::{self, Sense, is_unspaced};

/// A line with one of these may be about the way to the goal: `Steps to the goal:`.
const WAYS: [&str; 9] = [
    "steps", "moves", "path", "distance", "cost", "solution", "reached", "found", "not",
];

/// Each word that may start a label costs a look at the whole line.
const MOST_CANDIDATES: usize = 8;
/// So does each word between a goal and its start.
const MOST_WORDS_BETWEEN: usize = 64;
/// A label may number its puzzle: `Goal 12:`.
const NUMBER_DIGITS: usize = 2;

#[derive(Debug, PartialEq)]
pub(super) enum Labels {
    None,
    /// A label, and where the text after it starts.
    Before(Side, usize),
    /// A goal's label after its tiles, and where the label starts: `123456780 # goal`.
    GoalAfter(usize),
    /// Two labels: which is the first, and the text of each.
    Both(Side, [Range<usize>; 2]),
    /// A label of several goals.
    Goals,
}

struct Word {
    span: Range<usize>,
    /// In lower case.
    text: String,
    sense: Option<Sense>,
}

impl Word {
    fn is(&self, sense: Sense) -> bool {
        self.sense == Some(sense)
    }

    fn may_name_goal(&self) -> bool {
        self.is(Sense::Goal) || self.is(Sense::Last)
    }

    /// `final puzzle` is the last of several, and no goal.
    fn is_state(&self) -> bool {
        self.is(Sense::Noun) && self.text != "puzzle"
    }

    fn is_idle(&self) -> bool {
        self.is(Sense::Noun) || self.is(Sense::Filler)
    }
}

/// The words of two letters or more. `goalState` and `goal_state` are two each.
fn words(text: &str) -> Vec<Word> {
    let chars = Vec::from_iter(text.char_indices());
    let is_same_word = |&(_, a): &(usize, char), &(_, b): &(usize, char)| {
        let is_hump = a.is_lowercase() && b.is_uppercase();
        a.is_alphabetic() && b.is_alphabetic() && is_unspaced(a) == is_unspaced(b) && !is_hump
    };
    let mut words = Vec::new();
    for run in chars.chunk_by(is_same_word) {
        if let [(start, _), .., (last, c)] = *run {
            let parts = vocabulary::parts(&text[start..last + c.len_utf8()]);
            words.extend(parts.into_iter().map(|(part, sense)| {
                let span = start + part.start..start + part.end;
                Word {
                    text: vocabulary::lower(&text[span.clone()]),
                    span,
                    sense,
                }
            }));
        }
    }
    words
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

pub(super) fn is_goal_name(text: &str) -> bool {
    plain_name(text)
        .parse::<Goal>()
        .is_ok_and(|goal| goal.shape().is_none())
}

/// Whether `text` may state a goal in words. `The distance to the goal` states none.
pub(crate) fn mentions_goal(text: &str) -> bool {
    let words = words(text);
    let is_goal_state =
        |pair: &[Word]| pair.iter().any(Word::may_name_goal) && pair.iter().any(Word::is_state);
    // A target may be any column of a data set.
    let is_goal = |word: &Word| word.is(Sense::Goal) && word.text != "target";
    let is_about_way =
        words.iter().any(|word| WAYS.contains(&&*word.text)) && digits(text) <= NUMBER_DIGITS;
    (words.iter().any(is_goal) || words.windows(2).any(is_goal_state)) && !is_about_way
}

/// Whether `text` may grow into a line with a goal's label.
pub(crate) fn may_begin_goal(text: &str) -> bool {
    words(text).iter().any(Word::may_name_goal)
}

pub(super) fn find(text: &str) -> Labels {
    let line = Line {
        text,
        words: words(text),
    };
    if line.words.is_empty() {
        return Labels::None;
    }
    let candidates = (0..line.words.len()).filter(|&at| line.words[at].may_name_goal());
    let goal = candidates
        .take(MOST_CANDIDATES)
        .find_map(|at| Some((at, line.goal_label(at)?)));
    let start = line.words.iter().position(|word| word.is(Sense::Start));
    let label = text
        .split([':', '='])
        .next()
        .filter(|label| label.len() < text.len());
    match (goal, start) {
        _ if label.is_some_and(|label| {
            label.trim_end().ends_with(['s', 'S']) && names_goals(&plain_name(label))
        }) =>
        {
            Labels::Goals
        }
        (Some((goal, body)), _) => line.around_goal(goal, body, start),
        (None, Some(start)) if !could_be_board(&text[..line.words[start].span.start]) => {
            Labels::Before(Side::Start, line.after_colon(start).unwrap_or(0))
        }
        (None, Some(_)) => Labels::Before(Side::Start, 0),
        (None, None) => Labels::None,
    }
}

struct Line<'a> {
    text: &'a str,
    words: Vec<Word>,
}

impl Line<'_> {
    /// Where the text after the label ends, if the word `at` is in one that ends in `:` or `=`.
    fn after_colon(&self, at: usize) -> Option<usize> {
        let rest = after_label(&self.text[self.words[at].span.start..])?;
        Some(self.text.len() - rest.strip_prefix("**").unwrap_or(rest).len())
    }

    /// The text between the word `at` and the next.
    fn gap(&self, at: usize) -> &str {
        let end = self
            .words
            .get(at + 1)
            .map_or(self.text.len(), |next| next.span.start);
        &self.text[self.words[at].span.end..end]
    }

    fn is_joined(&self, at: usize) -> bool {
        at + 1 < self.words.len() && ["", " ", "_", "-"].contains(&self.gap(at))
    }

    /// Where the text after the label starts, if the word `at` makes one that has no colon.
    fn after_words(&self, at: usize) -> Option<usize> {
        let last = (at..).find(|&at| !self.is_joined(at) || !self.words[at + 1].is_idle())?;
        let rest = &self.text[self.words[last].span.end..];
        if self.is_joined(last) {
            let next = &self.words[last + 1];
            let is_content = next.is(Sense::Start)
                || next.text == "np"
                || is_blank_word(&next.text)
                || is_goal_name(rest)
                || (digits(rest) == 0 && could_be_board(rest));
            is_content.then_some(())?;
        }
        let number = rest
            .find(|c: char| !c.is_ascii_digit())
            .filter(|&length| length <= NUMBER_DIGITS);
        let rest = rest[number.unwrap_or(0)..].trim_start_matches(['*', '"']);
        let marks = [",", ";", "->", "=>", "→"];
        let rest = marks
            .iter()
            .find_map(|mark| rest.trim_start_matches(' ').strip_prefix(mark))
            .unwrap_or(rest);
        Some(self.text.len() - rest.len())
    }

    /// Where the goal starts, if the goal's word `at` makes a label.
    fn goal_label(&self, at: usize) -> Option<usize> {
        let word = &self.words[at];
        // Between the word and the colon, what is in brackets or is a type says nothing.
        let is_idle = |&end: &usize| {
            let between = self.text[word.span.end..end]
                .split([':', '(', '['])
                .next()
                .unwrap_or("");
            digits(between) <= NUMBER_DIGITS && words(between).iter().all(Word::is_idle)
        };
        let colon = self.after_colon(at).filter(is_idle);
        let body = colon.or_else(|| self.after_words(at))?;
        let before = &self.words[..at];
        let is_bare = before.iter().all(Word::is_idle);
        let has_noun = (self.is_joined(at) && self.words[at + 1].is_state())
            || before
                .last()
                .is_some_and(|noun| noun.is_state() && self.is_joined(at - 1));
        // The type of a variable stands before its name: `int final[3][3] =`.
        let is_declared = colon.is_some_and(|end| self.text[..end].ends_with('='));
        let is_sole = !self.is_joined(at)
            && (at == 0 || is_declared || before.iter().any(|word| word.is(Sense::Start)));
        let is_label = match &*word.text {
            _ if before
                .first()
                .is_some_and(|first| WAYS.contains(&&*first.text)) =>
            {
                false
            }
            _ if word.is(Sense::Goal) => {
                colon.is_some()
                    || is_bare
                    || has_noun
                    || digits(self.text) > NUMBER_DIGITS
                    || is_sole
            }
            _ if has_noun => true,
            "final" => is_sole,
            "solved" | "desired" | "ending" => is_sole && is_declared,
            // `End` may close a file.
            _ => is_sole && (colon.is_some() || at > 0 || could_be_board(self.text)),
        };
        is_label.then_some(body)
    }

    /// Where the tiles after the word `at` start.
    fn body(&self, at: usize) -> usize {
        self.after_colon(at)
            .or_else(|| self.after_words(at))
            .unwrap_or(self.words[at].span.end)
    }

    /// Looks for a start on either side of the label at the word `goal`, which ends at `body`.
    fn around_goal(&self, goal: usize, body: usize, start: Option<usize>) -> Labels {
        let (text, label) = (self.text, self.words[goal].span.start);
        let has_goal = |text: &str| digits(text) > 1 || is_goal_name(text) || could_be_board(text);
        let left = start
            .filter(|&start| start < goal)
            .map(|start| self.body(start))
            .map(|at| if at > label { 0 } else { at });
        if could_be_board(&text[..label]) || left.is_some_and(|left| has_row(&text[left..label])) {
            let is_bare = self.words[..goal]
                .last()
                .is_none_or(|word| word.is_idle() || digits(self.gap(goal - 1)) > 0);
            return match has_goal(&text[body..]) {
                true => Labels::Both(Side::Start, [left.unwrap_or(0)..label, body..text.len()]),
                false
                    if is_bare && words(&text[body..]).is_empty() && digits(&text[body..]) == 0 =>
                {
                    Labels::GoalAfter(label)
                }
                false => Labels::None,
            };
        }
        let follows_goal = |&at: &usize| {
            let word = &self.words[at];
            let between = text.get(body..word.span.start);
            between.is_some_and(|between| {
                word.is(Sense::Start) || (word.is(Sense::Noun) && could_be_board(between))
            })
        };
        if let Some(right) = (goal + 1..self.words.len())
            .take(MOST_WORDS_BETWEEN)
            .find(follows_goal)
        {
            let parts = [
                body..self.words[right].span.start,
                self.body(right)..text.len(),
            ];
            if has_goal(&text[parts[0].clone()]) == has_goal(&text[parts[1].clone()]) {
                return Labels::Both(Side::Goal, parts);
            }
        }
        let is_wide = |gap: &str| gap.contains("  ") || gap.contains('\t');
        let is_second_head = left.is_some()
            || (goal > 0 && self.words[goal - 1].is(Sense::Noun) && is_wide(self.gap(goal - 1)));
        let is_whole_label = after_label(text).is_some_and(|rest| text.len() - rest.len() > label);
        if is_second_head && !has_goal(&text[body..]) {
            Labels::Both(Side::Start, [0..0, 0..0])
        } else if is_whole_label || !has_row(&text[..label]) {
            Labels::Before(Side::Goal, body)
        } else {
            Labels::None
        }
    }
}

/// Whether some words of `text` are followed by, or follow, what may be a row of tiles.
fn has_row(text: &str) -> bool {
    let is_row = |&(_, stretch): &(usize, &str)| {
        let tiles = Tiles::of(&tokenize(stretch).cells);
        let numbers = tiles.values.iter().flatten().count();
        numbers > if tiles.compact { NUMBER_DIGITS } else { 1 }
    };
    stretches(text).iter().any(is_row)
}
