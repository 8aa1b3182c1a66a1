//! Lines of boards in labels, which follow their goal.
//!
//! A caption could not be told from a board with a slip, so only one that ends in a colon is skipped.

use tilebase::Goal;

use super::Lines;
use crate::Error;
use crate::boards::classify::{self, Role, prose};
use crate::boards::grid::labelled::{self, LabelRows};
use crate::boards::grid::{Asked, Side, Statement, read_goal, read_line};
use crate::text::trim;

impl Lines {
    /// Whether the text so far has had labels.
    pub(crate) fn has_labels(&self) -> bool {
        self.hints().has_labels || self.has_labelled_pair
    }

    /// Takes a line that states a goal in labels, with or without its start. The error is fatal.
    pub(crate) fn labelled_statement(&mut self, text: &str, line: u64) -> Result<bool, Error> {
        if let Some((start, at)) = &self.labelled_start.clone()
            && self.labelled_pair(&format!("{start} {text}"), *at)
        {
            self.labelled_start = None;
            return Ok(true);
        }
        self.refuse_lone_start();
        if self.labelled_pair(text, line) {
            return Ok(true);
        } else if self.is_start_in_labels(text) {
            self.labelled_start = Some((trim(text).to_owned(), line));
            return Ok(true);
        }
        let was_in_numbers = !self.hints().has_labels;
        let is_goal = self.labelled_goal(text, line);
        if is_goal && was_in_numbers && self.has_passed_blank {
            return Err(Error::new("a goal in labels must come before its boards"));
        }
        self.has_passed_blank |= prose::comment(text).is_none() && labelled::has_blank(text);
        Ok(is_goal)
    }

    /// Whether a line is `Start: ab/_c` with no goal before it, so that the next line must have one.
    fn is_start_in_labels(&self, text: &str) -> bool {
        let hints = self.hints();
        let is_in_labels = |board: &str| {
            let has_rows = board.contains('/') && board.matches(char::is_alphabetic).count() > 1;
            has_rows && labelled::has_blank(board) && read_line(board, hints).is_err()
        };
        let is_start = || {
            matches!(
                classify::labelled(text, hints),
                Role::Text(Some(Side::Start), _)
            )
        };
        !hints.has_labels
            && text
                .split_once(": ")
                .is_some_and(|parts| is_in_labels(parts.1))
            && is_start()
    }

    /// Gives the error of a start in labels that no goal has followed.
    pub(super) fn refuse_lone_start(&mut self) {
        if let Some((_, line)) = self.labelled_start.take() {
            let cause = "this is not a board of numbers: if its tiles are labels, put a goal with the same labels on the next line";
            self.bad(Error::new(cause), line);
        }
    }

    /// Takes `Start: ab/_c Goal: ab/c_` or `ab/_c -> ab/c_`.
    fn labelled_pair(&mut self, text: &str, line: u64) -> bool {
        let by_label = || {
            let colon = text.rfind(':')?;
            let (start, label) = text[..colon].rsplit_once(' ')?;
            classify::starts_with_goal(&format!("{label}:")).then(|| (start, &text[colon + 1..]))
        };
        let Some((start, goal)) = text.split_once(" -> ").or_else(by_label) else {
            return false;
        };
        let start = start.split_once(": ").map_or(start, |parts| parts.1);
        let hints = self.hints().in_numbers();
        match labelled::pair(start, goal, hints) {
            Some(Ok((board, goal))) if goal.needs_labels() && read_line(start, hints).is_err() => {
                self.end_labelled_rows();
                self.whole(Asked::new((Ok(board), Ok(Some(goal))), line));
                self.has_labelled_pair = true;
                true
            }
            _ => false,
        }
    }

    /// Takes a goal by itself. The lines after it are then read in labels.
    fn labelled_goal(&mut self, text: &str, line: u64) -> bool {
        let body = trim(prose::comment(text).unwrap_or(text));
        let heading = body.strip_prefix("goal ");
        let heading = heading.and_then(|rest| Some(rest.split_once(", seed ")?.0));
        let stated = || prose::after_label(body).filter(|_| classify::starts_with_goal(body));
        let Some(written) = heading.or_else(stated) else {
            return false;
        };
        let hints = self.hints().in_numbers();
        let is_numbers = || read_goal(written, hints, || read_line(written, hints)).is_ok();
        let is_whole = |goal: &Goal| goal.needs_labels() && labelled::cells(written).len() > 1;
        let goal = labelled::goal(written, hints).and_then(Result::ok);
        let Some(goal) = goal.filter(|goal| is_whole(goal) && !is_numbers()) else {
            return false;
        };
        self.end_labelled_rows();
        let hints = &mut self.stack.context.hints;
        (hints.has_labels, hints.goal_shape) = (true, goal.shape());
        self.stack.goal(match heading {
            Some(_) => Statement::LeadingGoal(Ok(goal), line),
            None => Statement::Goal(Ok(goal), line),
        });
        true
    }

    /// Takes a line that is a board in labels, or a row of one.
    pub(super) fn labelled_line(&mut self, text: &str, line: u64) -> bool {
        let hints = self.hints();
        let Some(shape) = hints.goal_shape.filter(|_| hints.has_labels) else {
            return false;
        };
        let (height, width) = hints.written(shape);
        let mut rows = cells_of_line(text, shape.cells());
        let is_row = matches!(&rows[..], [row] if row.len() == width);
        // In the midst of a grid, a `#` is a wall.
        let is_comment = prose::comment(text).is_some() && (self.labelled.is_none() || !is_row);
        let is_rule = text.chars().all(|c| "+-=| \t┌┐└┘─".contains(c));
        if is_rule && self.labelled.is_some() && !trim(text).is_empty() {
            return true;
        } else if is_comment
            || is_rule
            || trim(text).ends_with(':')
            || classify::starts_with_goal(text)
        {
            self.end_labelled_rows();
            return false;
        } else if !is_row {
            self.end_labelled_rows();
        }
        let (grid, _) = self.labelled.get_or_insert((Vec::new(), line));
        grid.append(&mut rows);
        if !is_row || grid.len() == height {
            self.end_labelled_rows();
        }
        true
    }

    /// Makes a board of the rows that wait, or the error in its place.
    pub(super) fn end_labelled_rows(&mut self) {
        if let Some((rows, line)) = self.labelled.take() {
            let board = match rows.concat().len() {
                ..4 => Err(Error::new("this is too few tiles for a board")),
                _ => labelled::board_of(&rows, self.hints()),
            };
            self.whole(Asked::new((board, Ok(None)), line));
        }
    }
}

/// The cells of a line, without a label before them or a comment after a whole board.
fn cells_of_line(text: &str, count: usize) -> LabelRows {
    let text = text.split_once(": ").map_or(text, |parts| parts.1);
    let before_comment = text.split_once(" #").map(|parts| labelled::cells(parts.0));
    let whole = before_comment.filter(|rows| rows.concat().len() == count);
    let rows = whole.unwrap_or_else(|| labelled::cells(text));
    match &labelled::words(text)[..] {
        // A row of equally long words is no board with a character a cell.
        [words] if words.len() > 1 && rows.concat().len() != count => vec![words.clone()],
        _ => rows,
    }
}
