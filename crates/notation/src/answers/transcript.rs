//! An answer among a program's other lines: a list after a label, a step a line, or both.
//!
//! Each list and each run of steps is a part. All parts must give the same answer.

use tilebase::Answer;

use super::directions::{starts_with_direction, ways_in};
use super::found::Found;
use super::prose::{self, has_any, words};
use super::{Known, boards, list};
use crate::{Error, MoveStyle};

/// A label with one of these is that of a whole answer.
const LISTS: [&str; 12] = [
    "moves",
    "path",
    "solution",
    "answer",
    "actions",
    "sequence",
    "directions",
    "steps",
    "plan",
    "route",
    "result",
    "output",
];
/// After one of these a lone number is a tile. After any other it counts something.
const UNCOUNTED: [&str; 3] = ["path", "solution", "answer"];
/// With one of these a label is that of something else.
const OTHERS: [&str; 15] = [
    "possible",
    "legal",
    "available",
    "allowed",
    "next",
    "explored",
    "visited",
    "expanded",
    "example",
    "format",
    "reversed",
    "remaining",
    "rejected",
    "candidate",
    "partial",
];
/// What parts a label from its value. `solve` puts only spaces there.
const JOINTS: [&str; 5] = [":", "=", " is ", " are ", "moves  "];
/// Trying a value after each joint of a longer line would take too long.
const MOST_JOINTS: usize = 8;
/// Where a line may go on from its moves to a remark on them.
const CLAUSES: [&str; 9] = [
    ". ", "! ", "; ", " - ", ", which", ", so ", ", for ", " because", " solves",
];

/// The moves on one line.
struct Piece<'a> {
    label: &'a str,
    moves: &'a str,
    /// The rest of the line.
    remark: &'a str,
    /// The number of the step, if it has one.
    number: Option<usize>,
    /// Whether it is one move, and not called the whole answer.
    is_step: bool,
}

struct Part {
    moves: String,
    /// The letters before the move of its last line, which those of the next step repeat.
    lead: String,
    number: Option<usize>,
    is_steps: bool,
    doubt: Option<&'static str>,
}

struct Transcript {
    known: Known,
    has_boards: bool,
    parts: Vec<Part>,
    /// The text that is no moves, before the first part and after it.
    before: String,
    after: String,
    /// Whether any part is labelled or marked as the answer.
    has_label: bool,
    /// Whether the last line was a label with no value, or moves under one.
    is_under_label: bool,
    /// Whether the last line had moves.
    is_in_part: bool,
    /// The last line that seems to be a step or a list, but could not be read.
    spoilt: Option<Error>,
    /// Such a line, once it is clear that the answer lacks it.
    fault: Option<Error>,
}

/// The answer that the lines of `text` agree on, if any of them has moves. The text follows a mark if
/// it `is_marked`.
pub(super) fn read(text: &str, is_marked: bool, known: Known) -> Option<Result<Found, Error>> {
    let shown = boards::read(text, known);
    let mut transcript = Transcript {
        known,
        has_boards: shown.is_some(),
        parts: Vec::new(),
        before: String::new(),
        after: String::new(),
        has_label: false,
        is_under_label: is_marked,
        is_in_part: false,
        spoilt: None,
        fault: None,
    };
    text.lines()
        .flat_map(captions)
        .for_each(|line| transcript.line(line));
    let Transcript {
        parts,
        before,
        after,
        has_label,
        fault,
        ..
    } = transcript;
    let is_idle = |text: &str| text.lines().all(prose::is_caption) && ways_in(text).is_empty();
    let is_clear = has_label || shown.is_some() || (is_idle(&before) && is_idle(&after));
    if !is_clear || prose::is_code(text) {
        return None;
    } else if let Some(fault) = fault {
        return Some(Err(fault));
    }
    let mut answers = Vec::new();
    for part in parts {
        let found = list::read(&part.moves, known).ok()?;
        answers.push(Found {
            doubt: part.doubt.or(found.doubt),
            ..found
        });
    }
    let (first, others) = answers.split_first()?;
    let agreed = || {
        let with = |path: Found| {
            answers
                .iter()
                .try_fold(path, |path, part| part.clone().and(path))
        };
        let alone = || others.iter().cloned().try_fold(first.clone(), Found::and);
        let found = match shown {
            Some(Ok(path)) if boards::is_path(&path.answer) => match &path.answer {
                // Two boards may only be the start and the goal.
                Answer::Boards(ends) if ends.len() == 2 && has_any(text, &["goal"]) => {
                    with(path).or_else(|_| alone())?
                }
                _ => with(path)?,
            },
            Some(Err(_)) => alone()?.doubted_if(true, "the boards in the answer could not be read"),
            _ => alone()?,
        };
        let found = found.beside(&after)?;
        // What comes before the answer may be taken back by it, but may not be another.
        let doubt = found.clone().beside(&before).map_or(
            Some("the text has other moves before the answer"),
            |found| found.doubt,
        );
        Ok(Found { doubt, ..found })
    };
    Some(agreed())
}

/// The number of an item of a list, `2.` or `Step 2:`, and the item.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '*', '#', '-']);
    let line = ["step ", "move "]
        .iter()
        .find_map(|word| line.strip_prefix(word))
        .unwrap_or(line);
    let item = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = line[..line.len() - item.len()].parse().ok()?;
    let item = item.trim_start_matches('*');
    let item = item
        .strip_prefix(['.', ')', ':'])
        .or(item.strip_prefix(" -"))?;
    item.starts_with([' ', '*']).then_some((number, item))
}

/// The numbered captions that stand side by side above boards, or else the whole line.
fn captions(line: &str) -> Vec<&str> {
    let cells = Vec::from_iter(line.split("  ").filter(|cell| !cell.trim().is_empty()));
    let are_captions = cells.len() > 1 && cells[1..].iter().all(|cell| numbered(cell).is_some());
    if are_captions { cells } else { vec![line] }
}

/// Each way to cut a line into a label and its value.
fn labels(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let joints = JOINTS
        .iter()
        .flat_map(|joint| line.match_indices(joint).take(MOST_JOINTS));
    let mut joints = Vec::from_iter(joints);
    joints.sort_unstable();
    joints
        .into_iter()
        .take(MOST_JOINTS)
        .filter_map(move |(at, joint)| {
            let end = if joint == "moves  " {
                at + "moves".len()
            } else {
                at
            };
            let label = line[..end]
                .rsplit([',', ';', '.', '|', ':', '=', '!'])
                .next()?;
            let is_verb = joint.starts_with(' ');
            let is_other = has_any(label, &OTHERS)
                || prose::doubts(label)
                || (is_verb && !ends_with_any(label, &LISTS));
            (!is_other).then(|| (label, &line[at + joint.len()..]))
        })
}

fn ends_with_any(label: &str, among: &[&str]) -> bool {
    words(label)
        .next_back()
        .is_some_and(|last| among.contains(&last))
}

/// The moves that a line starts with, and the remark or the program's next figure after them.
pub(super) fn leading(line: &str, known: Known) -> Option<(Found, &str, &str)> {
    let next_key = line.find([':', '=']).and_then(|at| {
        let before = &line[..at];
        before
            .rfind([',', ';', '|'])
            .or_else(|| before.trim_end().rfind(' '))
    });
    let clauses = CLAUSES.iter().filter_map(|joint| line.find(joint));
    let list_end = line.find(']').map(|at| at + 1);
    let mut ends = Vec::from_iter(clauses.chain(next_key).chain(list_end).chain([line.len()]));
    ends.sort_unstable();
    ends.into_iter().rev().find_map(|end| {
        let (moves, remark) = line.split_at(end);
        let goes_on = starts_with_direction(remark)
            || words(remark)
                .next()
                .is_some_and(|word| ["then", "and", "after"].contains(&word));
        let has_moves =
            moves.contains(|c: char| c.is_alphanumeric() || "]<>^".contains(c) || !c.is_ascii());
        let found = (has_moves && !goes_on).then(|| list::read(moves, known).ok())??;
        Some((found, moves, remark))
    })
}

impl Transcript {
    fn line(&mut self, line: &str) {
        let lead = lead(line);
        match self.piece(line) {
            Some(piece) => self.add(&piece, lead),
            None if line.contains(char::is_alphanumeric) => self.skip(line, &lead),
            None if line.trim().is_empty() => self.is_in_part = false,
            None => {}
        }
    }

    fn piece<'a>(&self, line: &'a str) -> Option<Piece<'a>> {
        let (number, item) =
            numbered(line).map_or((None, line), |(number, item)| (Some(number), item));
        let whole = list::read(item, self.known)
            .ok()
            .map(|found| (found, item, ""));
        let whole = whole.or_else(|| number.and_then(|_| leading(item, self.known)));
        let own_label = labels(item).next().map_or("", |(label, _)| label);
        let labelled =
            labels(item).filter_map(|(label, value)| Some((label, leading(value, self.known)?)));
        let mut readings = whole
            .map(|whole| (own_label, whole))
            .into_iter()
            .chain(labelled);
        readings.find_map(|(label, (found, moves, remark))| {
            let count = self.count(&found.answer, label, moves, number)?;
            let number = number.or_else(|| {
                label
                    .split(|c: char| !c.is_ascii_digit())
                    .find_map(|run| run.parse().ok())
            });
            let is_whole = moves.contains('[') || (has_any(label, &LISTS) && number.is_none());
            Some(Piece {
                label,
                moves,
                remark,
                number,
                is_step: count == 1 && !is_whole,
            })
        })
    }

    /// How many moves the `text` of a line has, unless it only looks like an `answer`.
    fn count(
        &self,
        answer: &Answer,
        label: &str,
        text: &str,
        number: Option<usize>,
    ) -> Option<usize> {
        let are_actions = self.known.style == MoveStyle::Action && ways_in(text).is_empty();
        match answer {
            Answer::Moves(moves) if moves.is_empty() => {
                let says_none = text.contains("[]") || text.contains("this is the goal");
                (has_any(label, &LISTS) && says_none).then_some(0)
            }
            Answer::Moves(moves) if are_actions => self
                .are_moves(label, text, number, false)
                .then_some(moves.len()),
            // Among boards, an arrow only leads from one to the next.
            Answer::Moves(_) if self.has_boards && label.is_empty() && ways_in(text).is_empty() => {
                None
            }
            Answer::Moves(moves) => Some(moves.len()),
            Answer::Slides(slides) => Some(slides.len()),
            Answer::Tiles(tiles) => {
                let may_be_board = tiles.len() + 1 >= self.known.shape.cells()
                    || tiles.len() == self.known.shape.cols();
                self.are_moves(label, text, number, may_be_board)
                    .then_some(tiles.len())
            }
            _ => ends_with_any(label, &LISTS).then_some(0),
        }
    }

    /// Whether the numbers in `text` are moves, and not a count or a part of a board.
    fn are_moves(
        &self,
        label: &str,
        text: &str,
        number: Option<usize>,
        may_be_board: bool,
    ) -> bool {
        let runs = text.split(|c: char| !c.is_ascii_digit());
        let is_lone = runs.filter(|run| !run.is_empty()).count() == 1;
        let is_uncounted = ends_with_any(label, &UNCOUNTED) && !has_any(label, &["of", "in"]);
        let is_list =
            ends_with_any(label, &LISTS) && (!is_lone || text.contains('[') || is_uncounted);
        let is_item = self.is_under_label || number.is_some() || has_any(text, &["move"]);
        match self.has_boards {
            _ if has_any(text, &["tile", "slide", "swap"]) => true,
            true => is_list && !may_be_board,
            false => is_list || (label.is_empty() && is_item),
        }
    }

    fn add(&mut self, piece: &Piece<'_>, lead: String) {
        let is_named = has_any(piece.label, &LISTS);
        self.has_label |= is_named || self.is_under_label;
        self.after = std::mem::take(&mut self.after) + piece.remark + "\n";
        let goes_on = |part: &&mut Part| match (part.number, piece.number) {
            (Some(last), Some(own)) if part.is_steps => own > last && !piece.moves.contains('['),
            _ if part.is_steps && piece.is_step => self.is_in_part || part.lead == lead,
            // A long list is wrapped.
            _ => {
                self.is_in_part
                    && piece.label.is_empty()
                    && piece.number.is_none()
                    && (part.moves.trim_end().ends_with(',') || !(piece.is_step || part.is_steps))
            }
        };
        if let Some(part) = self.parts.last_mut().filter(goes_on) {
            self.fault = self.fault.take().or(self.spoilt.take());
            let is_whole = match part.number.zip(piece.number) {
                Some((last, own)) => own == last + 1,
                None => self.is_in_part,
            };
            part.doubt = part
                .doubt
                .or((!is_whole).then_some("a step may be missing between the lines"));
            part.moves = std::mem::take(&mut part.moves) + "\n" + piece.moves;
            (part.number, part.lead) = (piece.number, lead);
        } else {
            self.spoilt = None;
            let is_known = is_named
                || piece.number.is_some()
                || list::read(piece.label, self.known).is_ok()
                || words(piece.label).all(|word| ["move", "action", "direction"].contains(&word));
            let is_item = piece.is_step || (piece.number.is_some() && !is_named);
            self.parts.push(Part {
                moves: piece.moves.to_owned(),
                lead,
                number: piece.number,
                is_steps: is_item,
                doubt: match piece.number {
                    Some(2..) if is_item => Some("the first step seems to be missing"),
                    _ => (!is_known).then_some("the label before the moves may not mean an answer"),
                },
            });
        }
        self.is_in_part = true;
        self.is_under_label &= piece.label.is_empty();
    }

    /// Takes a line without moves.
    fn skip(&mut self, line: &str, lead: &str) {
        if let Some(part) = self.parts.last_mut().filter(|part| part.is_steps) {
            let is_one_word = line.trim().chars().all(char::is_alphabetic)
                && !has_any(line, &["solved", "success", "done", "finished"]);
            let is_like_step = match part.lead.is_empty() {
                true => {
                    is_one_word || numbered(line).is_some() || line.trim_start().starts_with("- ")
                }
                false => lead.starts_with(&part.lead),
            };
            part.doubt = part
                .doubt
                .or(is_like_step.then_some("one of the steps could not be read"));
            if is_like_step {
                self.spoilt =
                    list::read(numbered(line).map_or(line, |item| item.1), self.known).err();
            }
        }
        let is_bad_list = |(label, value): &(&str, &str)| {
            ends_with_any(label, &LISTS) && starts_with_direction(value)
        };
        if let Some((_, value)) = labels(line).find(is_bad_list) {
            self.fault = list::read(value, self.known).err();
        }
        let text = if self.parts.is_empty() {
            &mut self.before
        } else {
            &mut self.after
        };
        *text = std::mem::take(text) + line + "\n";
        let is_heading = |(label, value): (&str, &str)| {
            has_any(label, &LISTS) && !value.contains(char::is_alphanumeric)
        };
        // The count of the moves may stand between them and their label.
        let is_count = self.is_under_label && has_any(line, &LISTS);
        self.is_under_label = labels(line).any(is_heading) || is_count;
        self.is_in_part = false;
    }
}

/// The words before the first direction of a line. `After 1 move` and `After 2 moves` have the same.
fn lead(line: &str) -> String {
    let before = words(line).take_while(|word| ways_in(word).is_empty());
    before.map(|word| word.trim_end_matches('s')).collect()
}
