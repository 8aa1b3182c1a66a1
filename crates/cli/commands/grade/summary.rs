//! The line that counts the verdicts.

use std::collections::BTreeMap;
use std::fmt;

use tilebase_notation::MoveStyle;
use tilebase_solver::Verdict;

use super::finding::{Finding, other_style};
use crate::wording::{counted, legend};

pub struct Summary {
    style: MoveStyle,
    verdicts: BTreeMap<Option<Verdict>, u64>,
    /// The answers that would reach the goal in the other style.
    mirrored: u64,
    nulls: u64,
    optimal_nulls: u64,
}

impl Summary {
    pub fn new(style: MoveStyle) -> Summary {
        Summary {
            style,
            verdicts: BTreeMap::new(),
            mirrored: 0,
            nulls: 0,
            optimal_nulls: 0,
        }
    }

    pub fn add(&mut self, finding: &Finding, is_null: bool) {
        let verdict = finding.verdict();
        *self.verdicts.entry(verdict).or_default() += 1;
        self.mirrored +=
            u64::from(matches!(finding, Finding::Graded(grade) if grade.other_convention));
        self.nulls += u64::from(is_null);
        self.optimal_nulls += u64::from(is_null && verdict == Some(Verdict::Optimal));
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.verdicts.iter().map(|(verdict, count)| match verdict {
            Some(verdict) => format!("{count} {verdict}"),
            None => format!("{count} undecided within --timeout"),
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
        // A model that gave no reply earns these marks too.
        if self.nulls > 0 {
            let (nulls, optimal) = (counted(self.nulls, "null answer"), self.optimal_nulls);
            write!(
                f,
                "; {nulls}, read as unsolvable, of which {optimal} scored"
            )?;
        }
        Ok(())
    }
}
