//! Whether some of the boards in an input that states no goal might be goals all the same.
//!
//! The default goal is used only if none might. The first few boards decide.

use std::collections::VecDeque;

use tilebase::{ErrorKind, Remedy};

use crate::Error;
use crate::boards::grid::{Asked, Label};

/// So many boards are looked at.
pub(super) const WATCHED: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Doubts {
    /// The labels whose boards have not come, with their lines.
    waiting: VecDeque<(Label, u64)>,
    /// The label of each of the first boards.
    labels: Vec<Option<Label>>,
    has_flat_board: bool,
    /// The first line that speaks of a goal.
    mention: Option<u64>,
}

impl Doubts {
    pub(super) fn add_label(&mut self, label: Label, line: u64) {
        if self.labels.len() < WATCHED {
            self.waiting.push_back((label, line));
        }
    }

    pub(super) fn add_mention(&mut self, line: u64) {
        self.mention.get_or_insert(line);
    }

    pub(super) fn add_board(&mut self, asked: &Asked) {
        if self.labels.len() < WATCHED {
            let above = self.waiting.partition_point(|label| label.1 <= asked.line);
            self.labels
                .push(self.waiting.drain(..above).next_back().map(|label| label.0));
            self.has_flat_board |= !asked.is_grid;
        }
    }

    /// The doubt that a line of words raises.
    pub(super) fn of_words(&self) -> Option<Error> {
        let line = self.mention?;
        let cause = format!("line {line} speaks of a goal, but none could be read from it");
        Some(Error::of(ErrorKind::NoGoal, cause).advising(Remedy::PairsOrGoal))
    }

    /// Any doubt so far. Two grids raise one only if they `are_all` that will come together.
    pub(super) fn any(&self, are_all: bool) -> Option<Error> {
        let cause = match self.labels[..] {
            [_, None] if are_all && !self.has_flat_board => {
                "there are two grids and no goal, so the second may be the goal of the first"
            }
            _ if self.labels_alternate() || self.one_grid_stands_out() => {
                "the boards have two kinds of label, and one of them may mean the goal"
            }
            _ => return self.of_words(),
        };
        Some(Error::of(ErrorKind::NoGoal, cause).advising(Remedy::PairsOrGoal))
    }

    /// Whether every second board has the same label, which none of the others has.
    fn labels_alternate(&self) -> bool {
        let [first, second, ..] = self.labels[..] else {
            return false;
        };
        let firsts = || self.labels.iter().step_by(2);
        let mut seconds = self.labels.iter().skip(1).step_by(2);
        let are_pairs = match second {
            Some(_) => self.labels.len().is_multiple_of(2) || firsts().all(|&own| own == first),
            None => self.labels.len() >= 4,
        };
        are_pairs && seconds.all(|&own| own == second) && firsts().all(|&own| own != second)
    }

    /// Whether all grids but the first or the last have the same label, as starts with one goal do.
    fn one_grid_stands_out(&self) -> bool {
        let stands_out = |odd: &Option<Label>, rest: &[Option<Label>]| {
            odd.is_some() && rest.iter().all(|own| own == &rest[0] && own != odd)
        };
        let labels = &self.labels[..];
        let [first, second, .., last] = labels else {
            return false;
        };
        // A title above unlabelled grids is no label of the first.
        let leads = second.is_some() && stands_out(first, &labels[1..]);
        !self.has_flat_board && (leads || stands_out(last, &labels[..labels.len() - 1]))
    }
}
