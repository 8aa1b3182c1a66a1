//! What many grades come to.

use std::collections::BTreeMap;

use super::{Grade, Verdict};

/// The counts of some grades' verdicts, and their mean score.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How many grades have each verdict that any has.
    pub verdicts: BTreeMap<Verdict, u64>,
    total_score: f64,
}

impl Tally {
    /// Counts a grade.
    pub fn add(&mut self, grade: &Grade) {
        *self.verdicts.entry(grade.verdict).or_default() += 1;
        self.total_score += grade.score().unwrap_or_default();
    }

    /// The number of grades.
    pub fn answers(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// The number of grades with this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts.get(&verdict).copied().unwrap_or_default()
    }

    /// The mean over the grades that have a score, if any has.
    pub fn mean_score(&self) -> Option<f64> {
        let scored = self.answers() - self.count(Verdict::Undecided);
        (scored > 0).then(|| self.total_score / scored as f64)
    }
}
