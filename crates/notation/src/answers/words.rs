//! Cuts a list of moves into directions and numbers, and drops what only dresses them.

use tilebase::Direction;

use super::directions::{Spelling, direction, spell, starts_with_direction};
use super::prose;
use crate::error::quoted;
use crate::vocabulary::{Sense, sense};
use crate::{Error, MoveStyle};

/// Words of a label, which may stand before the first move.
const LABELS: [&str; 14] = [
    "moves",
    "answer",
    "solution",
    "path",
    "actions",
    "directions",
    "steps",
    "sequence",
    "plan",
    "tiles",
    "final",
    "optimal",
    "shortest",
    "my",
];
/// Words that join moves, or that go with one, and change nothing.
const FILLERS: &str = "then and move moved moving slide slides slid shift push swap step action \
    direction dir go goes the it to into with in of total first next finally start initial goal end \
    done none space square cell position";
const BLANKS: [&str; 5] = ["blank", "empty", "gap", "hole", "zero"];
/// Words before a count of the moves, and after one.
const MEASURES: [&str; 6] = ["length", "cost", "count", "distance", "depth", "len"];
const UNITS: [&str; 4] = ["moves", "steps", "slides", "actions"];
/// Calls that print a list.
const CONTAINERS: [&str; 7] = ["array", "tensor", "deque", "list", "tuple", "some", "vec"];
/// A remark in brackets is no longer than this.
const LONGEST_REMARK: usize = 200;

/// What shows that a number may count the items of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ordinal {
    No,
    /// `1.` or `1)`.
    Dotted,
    /// `1:` or `1 -`, which a tile may have too.
    Headed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word<'a> {
    Way(Direction, Spelling),
    /// `→`: to the right, or only on to the next move.
    Arrow,
    Number(&'a str, Ordinal),
    /// Digits that follow a direction with nothing between.
    Run(&'a str),
    /// `x2`, `twice`.
    Times(&'a str),
    /// A number that is called the number of moves.
    Count(&'a str),
    /// The directions from here on are the blank's.
    Blank,
    /// Whose all the directions are, as `solve` says after them.
    Legend(MoveStyle),
    /// Punctuation between items.
    Pause,
    Line,
}

pub(super) fn is_label(word: &str) -> bool {
    LABELS.contains(&word)
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word)
}

pub(super) fn not_a_move(word: &str) -> Error {
    Error::new(format_args!(
        "{} is not a move: write U, D, L and R, their words or arrows, or tile numbers",
        quoted(word)
    ))
}

/// The run that `text` starts with, and what follows it.
fn run(text: &str, within: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !within(c)).unwrap_or(text.len()))
}

fn digits(text: &str) -> (&str, &str) {
    run(text, |c| c.is_ascii_digit())
}

fn letters(text: &str) -> (&str, &str) {
    run(text, char::is_alphabetic)
}

/// The text within a bracket that ends soon, and the text after it.
fn until(text: &str, closer: char) -> Option<(&str, &str)> {
    let near = &text[..text.floor_char_boundary(LONGEST_REMARK)];
    let end = near.find(closer)?;
    Some((&text[..end], &text[end + 1..]))
}

pub(super) fn cut(text: &str) -> Result<Vec<Word<'_>>, Error> {
    let mut cutter = Cutter {
        text,
        rest: text,
        words: Vec::new(),
        has_begun: false,
        is_glued: false,
        is_in_item: false,
        last_word: "",
    };
    while let Some(c) = cutter.rest.chars().next() {
        cutter.step(c)?;
    }
    Ok(cutter.words)
}

struct Cutter<'a> {
    text: &'a str,
    rest: &'a str,
    words: Vec<Word<'a>>,
    /// Whether a direction or a number has come.
    has_begun: bool,
    /// Whether a direction ends just before the rest.
    is_glued: bool,
    /// Whether this line is an item of a numbered list.
    is_in_item: bool,
    /// The word before the rest, if no number or line end has come since.
    last_word: &'a str,
}

impl<'a> Cutter<'a> {
    fn push(&mut self, word: Word<'a>) {
        self.is_glued = matches!(word, Word::Way(..) | Word::Arrow);
        self.has_begun |= matches!(word, Word::Way(..) | Word::Number(..));
        let is_break = |word: &Word<'_>| matches!(word, Word::Pause | Word::Line);
        match self.words.last_mut().filter(|last| is_break(last)) {
            Some(last) if word == Word::Line => *last = word,
            Some(_) if word == Word::Pause => {}
            _ => self.words.push(word),
        }
    }

    fn step(&mut self, c: char) -> Result<(), Error> {
        let was_glued = std::mem::take(&mut self.is_glued);
        let (here, after) = (self.rest, &self.rest[c.len_utf8()..]);
        let before = self.text[..self.text.len() - here.len()]
            .chars()
            .next_back();
        let starts_number = !digits(after).0.is_empty();
        if let Some(after) = self.remark(c, after) {
            self.rest = after;
            return Ok(());
        }
        self.rest = after;
        match c {
            '0'..='9' => self.number(here, was_glued, before),
            _ if c.is_alphabetic() => self.word(here)?,
            '\\' => self.command(here)?,
            '\n' => {
                (self.is_in_item, self.last_word) = (false, "");
                self.push(Word::Line);
            }
            '-' | '=' if after.starts_with('>') => {
                self.rest = &after[1..];
                self.push(Word::Pause);
            }
            '-' if starts_number && !before.is_some_and(char::is_alphanumeric) => {
                return Err(not_a_move(here));
            }
            '.' if starts_number && before.is_some_and(|c| c.is_ascii_digit()) => {
                return Err(not_a_move(here));
            }
            '<' if self.member(after) => {}
            '>' | '→' | '⇒' => self.push(Word::Arrow),
            '=' if !self.last_word.is_empty() => self.push(Word::Pause),
            '_' if before.is_some_and(char::is_alphabetic) || !letters(after).0.is_empty() => {}
            '#' if starts_number => self.rest = digits(after).1,
            _ if ",;:|/-.!()[]{}。".contains(c) => self.push(Word::Pause),
            _ if c.is_whitespace() || "\"'`*$\u{FE0F}".contains(c) => {}
            _ => {
                let sign = &here[..c.len_utf8()];
                let (way, spelling) = direction(sign).ok_or_else(|| not_a_move(sign))?;
                self.push(Word::Way(way, spelling));
            }
        }
        Ok(())
    }

    /// The text after a remark on the move just read, if one starts at `c`: `R (right)`,
    /// `Right (swap with 5)`, or the rest of a numbered line after a dash.
    fn remark(&mut self, c: char, after: &'a str) -> Option<&'a str> {
        let last = *self.words.last().filter(|_| "(-:".contains(c))?;
        let (inner, after) = match (c, last) {
            ('(', Word::Way(..) | Word::Run(_) | Word::Number(..)) => until(after, ')')?,
            ('-' | ':', Word::Way(..)) if self.is_in_item && after.starts_with(' ') => {
                let line = run(after, |c| c != '\n');
                Some(line).filter(|line| !starts_with_direction(line.0))?
            }
            _ => return None,
        };
        if let (Word::Way(way, spelling), Some(gloss)) = (last, direction(inner.trim())) {
            return (gloss.0 == way && gloss.1 != spelling).then_some(after);
        }
        let mut words = prose::words(inner);
        let goes_on = |word: &str| ["then", "and", "x", "twice", "times"].contains(&word);
        if words.clone().next().is_none_or(goes_on)
            || words.all(|word| spell(word).is_some())
            || prose::doubts(inner)
        {
            return None;
        }
        match inner {
            "where the blank goes" => self.words.push(Word::Legend(MoveStyle::Blank)),
            "where the tile goes" => self.words.push(Word::Legend(MoveStyle::Tile)),
            _ => {}
        }
        Some(after)
    }

    /// Takes the member of an enum as Python shows it, `<Move.UP: 0>`, if that is what follows.
    fn member(&mut self, after: &'a str) -> bool {
        let found = until(after, '>').and_then(|(inner, after)| {
            let name = inner.split_once(':')?.0.rsplit_once('.')?.1;
            Some((direction(name.rsplit('_').next()?)?, after))
        });
        if let Some(((way, spelling), after)) = found {
            self.words.push(Word::Way(way, spelling));
            (self.rest, self.has_begun) = (after, true);
        }
        found.is_some()
    }

    /// Takes a command of LaTeX, or a line end that was escaped once too often.
    fn command(&mut self, here: &'a str) -> Result<(), Error> {
        let (name, after) = letters(&here[1..]);
        self.rest = after;
        match name {
            "" | "left" | "right" | "quad" | "qquad" => {}
            "to" => self.push(Word::Pause),
            "rightarrow" | "longrightarrow" => self.push(Word::Arrow),
            "leftarrow" => self.push(Word::Way(Direction::Left, Spelling::Sign)),
            "uparrow" => self.push(Word::Way(Direction::Up, Spelling::Sign)),
            "downarrow" => self.push(Word::Way(Direction::Down, Spelling::Sign)),
            _ if name.starts_with("text") || name.starts_with("math") => {}
            _ if name.starts_with('n') => {
                self.rest = &here[2..];
                self.push(Word::Line);
            }
            _ => return Err(not_a_move(&here[..=name.len()])),
        }
        Ok(())
    }

    fn number(&mut self, here: &'a str, is_glued: bool, before: Option<char>) {
        let (number, after) = digits(here);
        let named = std::mem::take(&mut self.last_word);
        let (unit, after_unit) = letters(after.trim_start_matches([' ', '-']));
        let is_one = number == "1"
            && ["move", "step"].contains(&unit)
            && !after_unit
                .trim_start_matches(' ')
                .starts_with(char::is_alphanumeric);
        let is_tile = ["tile", "with"].contains(&named);
        let ends = after.trim_start_matches('*');
        let is_spaced = |rest: &str| rest.trim_start_matches('*').starts_with([' ', '\n']);
        let ordinal = match ends.split_at_checked(1) {
            _ if is_tile => Ordinal::No,
            Some((".", rest)) if is_spaced(rest) || !letters(rest).0.is_empty() => Ordinal::Dotted,
            Some((")", rest)) if is_spaced(rest) && before != Some('(') => Ordinal::Dotted,
            Some((":", rest)) if is_spaced(rest) => Ordinal::Headed,
            _ if ends.starts_with(" - ") && !unit.is_empty() => Ordinal::Headed,
            _ => Ordinal::No,
        };
        self.rest = after;
        if is_glued {
            self.push(Word::Run(number));
        } else if unit == "times" {
            self.rest = after_unit;
            self.push_times(number);
        } else if !is_tile && (UNITS.contains(&unit) || is_one) && !after_unit.starts_with('=') {
            self.rest = after_unit;
            self.push(Word::Count(number));
        } else if MEASURES.contains(&named) || (self.has_begun && UNITS.contains(&named)) {
            self.push(Word::Count(number));
        } else if named == "step" {
            self.is_in_item = true;
        } else {
            let ordinal =
                if self.is_in_item && after.trim_start_matches(['.', '*']).starts_with('\n') {
                    Ordinal::No
                } else {
                    ordinal
                };
            self.is_in_item |= ordinal != Ordinal::No;
            self.push(Word::Number(number, ordinal));
        }
    }

    fn push_times(&mut self, number: &'a str) {
        self.words.pop_if(|last| *last == Word::Pause);
        self.push(Word::Times(number));
    }

    fn word(&mut self, here: &'a str) -> Result<(), Error> {
        let (word, after) = letters(here);
        let before = std::mem::replace(&mut self.last_word, word);
        self.rest = after;
        if let Some(ways) = spell(word) {
            ways.into_iter()
                .for_each(|(way, spelling)| self.push(Word::Way(way, spelling)));
            self.last_word = "";
        } else if let Some(after) = qualifier(word, after) {
            (self.rest, self.last_word) = (after, "");
        } else if word == "twice" {
            self.push_times("2");
        } else if let ("x", (number @ ("2" | "3" | "4" | "5"), after)) = (word, digits(after)) {
            self.rest = after;
            self.push_times(number);
        } else if BLANKS.contains(&word) {
            // In `5 left into the blank` it is where a tile goes.
            if !["to", "into", "with"].contains(&before) {
                self.push(Word::Blank);
            }
        } else if ["tile", "piece"].contains(&word) {
            if !BLANKS.contains(&before) {
                self.last_word = "tile";
            }
        } else if word == "the" {
            self.last_word = before;
        } else {
            let counts = || {
                !digits(after.trim_start_matches([' ', ':', '=', '*']))
                    .0
                    .is_empty()
            };
            let is_label = is_label(word) && !self.has_begun;
            let joins = word == "moves" && !after.starts_with(':');
            let measures = (MEASURES.contains(&word) || UNITS.contains(&word)) && counts();
            // `a` leads to `la derecha`, but may itself be short for `arriba`.
            let is_foreign = |next| matches!(direction(next), Some((_, Spelling::Foreign)));
            let leads_to_foreign = || {
                let is_filler = |word: &&str| sense(word) == Some(Sense::Filler);
                let next = after
                    .split(' ')
                    .skip(1)
                    .take(3)
                    .find(|next| !is_filler(next));
                is_filler(&word)
                    && after.starts_with(' ')
                    && next.is_some_and(|next| is_foreign(letters(next).0))
            };
            if !(is_filler(word) || is_label || joins || measures || leads_to_foreign()) {
                return Err(not_a_move(word));
            }
        }
        Ok(())
    }
}

/// The text after what a program prints around its values: `Action.`, `Dir::`, `np.int64(`,
/// `array(`, `dtype=int64`.
fn qualifier<'a>(word: &str, after: &'a str) -> Option<&'a str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if word == "dtype" {
        return Some(run(after, |c| c != ')').1);
    } else if CONTAINERS.contains(&word) {
        return after.strip_prefix('(');
    } else if ["np", "numpy"].contains(&word) {
        return run(after.strip_prefix('.')?, is_name).1.strip_prefix('(');
    }
    let mut rest = after;
    // A module, a class and an enum.
    for _ in 0..3 {
        let end = run(rest, is_name).1;
        rest = end.strip_prefix('.').or_else(|| end.strip_prefix("::"))?;
        let name = run(rest, is_name).0;
        if name
            .rsplit('_')
            .next()
            .is_some_and(|last| spell(last).is_some_and(|ways| ways.len() == 1))
        {
            return Some(rest);
        }
    }
    None
}
