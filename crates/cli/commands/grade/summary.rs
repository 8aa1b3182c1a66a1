//! The line that counts the verdicts.

use std::fmt;

use tilebase::Goal;
use tilebase_notation::MoveStyle;
use tilebase_solver::{Grade, Tally, Verdict};

use super::marked::other_style;
use crate::output::wording::{counted, legend};

pub struct Summary {
    style: MoveStyle,
    tally: Tally,
    /// The answers that would reach the goal in the other style.
    mirrored: u64,
    /// The answers that end at another named goal, for each such goal. Under `--by`, nothing else
    /// shows that a class was graded against the wrong goal.
    elsewhere: Vec<(Goal, u64)>,
}

impl Summary {
    pub fn new(style: MoveStyle) -> Summary {
        Summary {
            style,
            tally: Tally::default(),
            mirrored: 0,
            elsewhere: Vec::new(),
        }
    }

    pub fn add(&mut self, grade: &Grade) {
        self.tally.add(grade);
        self.mirrored += u64::from(grade.other_convention);
        if let Some(goal) = &grade.other_goal {
            match self.elsewhere.iter_mut().find(|(seen, _)| seen == goal) {
                Some((_, count)) => *count += 1,
                None => self.elsewhere.push((goal.clone(), 1)),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tally.answers() == 0
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self
            .tally
            .verdicts
            .iter()
            .map(|(verdict, count)| match verdict {
                Verdict::Undecided => format!("{count} undecided within --timeout"),
                _ => format!("{count} {verdict}"),
            });
        let total = counted(self.tally.answers(), "answer");
        write!(f, "{total}: {}", counts.collect::<Vec<_>>().join(", "))?;
        if self.mirrored > 0 {
            let (count, other) = (self.mirrored, other_style(self.style));
            write!(
                f,
                "; {count} would reach the goal with --moves {other} ({})",
                legend(other)
            )?;
        }
        for (goal, count) in &self.elsewhere {
            write!(f, "; {count} would reach the goal with --goal {goal}")?;
        }
        Ok(())
    }
}
