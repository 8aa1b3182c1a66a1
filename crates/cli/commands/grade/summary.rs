//! The line that counts the verdicts.

use std::collections::BTreeMap;
use std::fmt;

use tilebase_notation::MoveStyle;
use tilebase_solver::{Grade, Verdict};

use super::marked::other_style;
use crate::output::wording::{counted, legend};

pub struct Summary {
    style: MoveStyle,
    verdicts: BTreeMap<Verdict, u64>,
    /// The answers that would reach the goal in the other style.
    mirrored: u64,
}

impl Summary {
    pub fn new(style: MoveStyle) -> Summary {
        Summary {
            style,
            verdicts: BTreeMap::new(),
            mirrored: 0,
        }
    }

    pub fn add(&mut self, grade: &Grade) {
        *self.verdicts.entry(grade.verdict).or_default() += 1;
        self.mirrored += u64::from(grade.other_convention);
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.verdicts.iter().map(|(verdict, count)| match verdict {
            Verdict::Undecided => format!("{count} undecided within --timeout"),
            _ => format!("{count} {verdict}"),
        });
        let total = counted(self.verdicts.values().sum::<u64>(), "answer");
        write!(f, "{total}: {}", counts.collect::<Vec<_>>().join(", "))?;
        if self.mirrored > 0 {
            let (count, other) = (self.mirrored, other_style(self.style));
            write!(
                f,
                "; {count} would reach the goal with --moves {other} ({})",
                legend(other)
            )?;
        }
        Ok(())
    }
}
