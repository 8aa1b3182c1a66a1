//! The marked answer in free text. Of several, the last counts.

use std::borrow::Cow;
use std::ops::Range;

use tilebase::Answer;

use super::directions::{starts_with_direction, ways_in};
use super::found::Found;
use super::{Known, prose, report};
use crate::Error;

const THOUGHTS: [&str; 4] = ["think", "thinking", "reasoning", "scratchpad"];
const TAGS: [&str; 5] = ["answer", "final_answer", "solution", "moves", "action"];
const FENCES: [&str; 2] = ["```", "~~~"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A tag or a box, which holds the answer.
    Holder,
    /// `Final answer:`, which it follows.
    Label,
    /// `The final answer is`, which may go on `correct`.
    Phrase,
    /// A fenced block, which may as well hold a picture or a program.
    Fence,
}

struct Mark {
    kind: Kind,
    content: Range<usize>,
}

/// The answer of a text that has marks, or thoughts in tags.
pub(super) fn answer(text: &str, known: Known) -> Option<Result<Found, Error>> {
    let reply = match after_thoughts(text) {
        Ok(reply) => without_programs(reply),
        Err(error) => return Some(Err(error)),
    };
    let reply = &*reply;
    let unmarked = |text| report::unmarked(text, known).map(|found| found.0);
    let marks = marks(reply);
    let mut pictures = None;
    for (at, mark) in marks.iter().enumerate().rev() {
        let (content, after) = (&reply[mark.content.clone()], &reply[mark.content.end..]);
        let found = match mark.kind {
            Kind::Phrase | Kind::Fence if content.trim().is_empty() => continue,
            Kind::Holder | Kind::Fence => unmarked(content),
            Kind::Label | Kind::Phrase => report::following(content, known),
        };
        let is_stated = matches!(mark.kind, Kind::Holder | Kind::Label);
        match found {
            // Boards illustrate the moves, so they are the answer only where no moves are marked.
            Ok(Found {
                answer: Answer::Boards(ref boards),
                ..
            }) if mark.kind == Kind::Fence => {
                if boards.len() > 1 && pictures.is_none() {
                    pictures = found.ok();
                }
            }
            Err(_) if !is_stated && !starts_with_direction(content) => {}
            found => {
                // Each of several marks may hold one step.
                let is_step = |earlier: &Mark| {
                    earlier.kind == Kind::Fence
                        && starts_with_direction(&reply[earlier.content.clone()])
                };
                let is_repeated = |opening| reply.matches(opening).count() > 1;
                let is_one_move = ways_in(content).len() == 1;
                let has_steps = is_repeated("<action>")
                    || (is_one_move && (is_repeated("\\boxed{") || is_repeated("<answer>")))
                    || (mark.kind == Kind::Fence && marks[..at].iter().any(is_step));
                let found = found.map(|found| {
                    found.doubted_if(has_steps, "only the last of several marks is read")
                });
                return Some(found.and_then(|found| found.beside(after)));
            }
        }
    }
    match pictures {
        Some(pictures) => Some(report::in_lines(reply, false, known).unwrap_or(Ok(pictures))),
        None if !reply.contains(char::is_alphanumeric) => None,
        None => (reply.len() < text.len()).then(|| unmarked(reply)),
    }
}

/// The text without its fenced programs, whose lists of moves are no answer.
fn without_programs(text: &str) -> Cow<'_, str> {
    if !text.contains(FENCES[0]) || !prose::is_code(text) {
        return text.into();
    }
    let pieces = text.split(FENCES[0]).enumerate();
    let kept = pieces.map(|(at, piece)| {
        if at % 2 == 1 && prose::is_code(piece) {
            "\n"
        } else {
            piece
        }
    });
    Vec::from_iter(kept).join(FENCES[0]).into()
}

/// What follows a model's thoughts.
fn after_thoughts(text: &str) -> Result<&str, Error> {
    if !text.contains('<') {
        return Ok(text);
    }
    let ends = THOUGHTS.iter().filter_map(|name| {
        let tag = format!("</{name}>");
        Some(text.rfind(&tag)? + tag.len())
    });
    let reply = &text[ends.max().unwrap_or(0)..];
    let is_open = |name: &&str| reply.contains(&format!("<{name}>"));
    let has_tag = TAGS.iter().any(is_open);
    match THOUGHTS.iter().any(is_open) && !has_tag
        || reply.len() < text.len() && reply.trim().is_empty()
    {
        true => Err(Error::new(
            "no answer follows the model's reasoning: is the text cut short?",
        )),
        false => Ok(reply),
    }
}

/// The marks that may count, in order.
fn marks(text: &str) -> Vec<Mark> {
    let mut marks = labels(text);
    marks.extend(TAGS.iter().filter_map(|name| tag(text, name)));
    marks.extend(boxed(text));
    FENCES
        .iter()
        .for_each(|fence| fences(text, fence, &mut marks));
    marks.sort_by_key(|mark| mark.content.start);
    marks
}

/// The last tag of a name. A model that is stopped at the closing tag leaves it out.
fn tag(text: &str, name: &str) -> Option<Mark> {
    let opening = text.contains('<').then(|| format!("<{name}>"))?;
    let closing = text.rfind(&format!("</{name}>"));
    let start = text[..closing.unwrap_or(text.len())].rfind(&opening)? + opening.len();
    Some(Mark {
        kind: Kind::Holder,
        content: start..closing.unwrap_or(text.len()),
    })
}

fn boxed(text: &str) -> Option<Mark> {
    // In a JSON string that forgot to escape it, `\b` has become a backspace.
    let after = |opening: &str| Some(text.rfind(opening)? + opening.len());
    let start = after("\\boxed{").max(after("\u{8}oxed{"))?;
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    Some(Mark {
        kind: Kind::Holder,
        content: start..start + text[start..].find(closes)?,
    })
}

fn fences(text: &str, fence: &str, marks: &mut Vec<Mark>) {
    let mut ends = text.match_indices(fence).map(|(at, _)| at);
    while let Some(opening) = ends.next() {
        let (start, end) = (opening + fence.len(), ends.next().unwrap_or(text.len()));
        let language = text[start..end].split_once('\n').map(|lines| lines.0);
        let is_name = |line: &&str| {
            line.trim().chars().all(char::is_alphabetic) && !starts_with_direction(line)
        };
        marks.push(Mark {
            kind: Kind::Fence,
            content: start + language.filter(is_name).map_or(0, str::len)..end,
        });
    }
}

/// `Final answer` anywhere, and `Answer` at the start of a line.
fn labels(text: &str) -> Vec<Mark> {
    let (mut marks, mut end) = (Vec::new(), text.len());
    for (at, word) in text.rmatch_indices("answer") {
        let before = text[..at].trim_end_matches([' ', '*', '#', '_']);
        let lead = before
            .strip_suffix("final")
            .map(|lead| lead.trim_end_matches([' ', '*', '#', '_']));
        let starts_line = |before: &str| before.is_empty() || before.ends_with('\n');
        let mut after = text[at + word.len()..end].trim_start_matches([' ', '*', '_']);
        if let Some(note) = after
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
        {
            after = note.1.trim_start_matches([' ', '*']);
        }
        let is_named = lead.is_some() || starts_line(before);
        let (kind, content) = match (after.strip_prefix([':', '=']), after.strip_prefix("is")) {
            (Some(content), _) if is_named => (Kind::Label, content),
            (_, Some(content)) if lead.is_some() && content.starts_with([' ', ':', '\n']) => {
                (Kind::Phrase, content)
            }
            _ if after.starts_with('\n') && starts_line(lead.unwrap_or(before)) => {
                (Kind::Label, after)
            }
            _ => continue,
        };
        let start = end - content.len();
        marks.push(Mark {
            kind,
            content: start..start + content.find("</").unwrap_or(content.len()),
        });
        if kind == Kind::Label {
            break;
        }
        end = at;
    }
    marks
}
