//! What a heuristic's values say about it.

use tilebase::Board;

use super::survey::Survey;
use crate::Error;
use crate::heuristics::homes::Homes;

/// Forgives single-precision floats, and the six digits that C++ prints by default.
const ROUNDING: f64 = 1e-4;
/// The counterexamples that are kept of each kind.
const EXAMPLES: usize = 10;

/// The findings of an [`Audit`](crate::Audit).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditReport {
    /// The number of boards that were checked.
    pub boards: u64,
    /// Whether the audit chose every solvable board. Otherwise the verdicts speak only for the
    /// boards that were checked.
    pub is_complete: bool,
    /// The seed, if they were a sample.
    pub seed: Option<u64>,
    /// Whether h is never above the distance.
    pub admissible: bool,
    /// Whether h is 0 at the goal, and no move changes it by more than 1.
    pub consistent: bool,
    /// The number of boards where h is above the distance.
    pub overestimated: u64,
    /// The number of pairs of neighbours whose values differ by more than 1.
    pub inconsistent: u64,
    /// The value at the goal.
    pub goal_h: f64,
    /// Up to ten overestimated boards: the nearest to the goal, and of those the worst.
    pub overestimates: Vec<Overestimate>,
    /// Up to ten inconsistent pairs, the nearest to the goal.
    pub inconsistencies: Vec<Inconsistency>,
    /// The means at each distance that a board was checked at, from 0.
    pub depths: Vec<Depth>,
    /// The mean difference between h and the distance, whichever is greater.
    pub mean_absolute_error: f64,
    /// How often the move to the neighbour with the lowest h is optimal, from 0 to 1, with ties broken
    /// at random. The goal does not count. It is `None` if no other board was checked, or a search
    /// timed out.
    pub move_accuracy: Option<f64>,
}

/// A board whose distance the heuristic overestimates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub h: f64,
    /// The true distance.
    pub distance: u32,
}

/// Two boards one move apart, whose values differ by more than 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// One board.
    pub board: Board,
    /// Its value.
    pub h: f64,
    /// Its true distance.
    pub distance: u32,
    /// The other board.
    pub neighbour: Board,
    /// The other board's value.
    pub neighbour_h: f64,
}

/// The boards that were checked at one distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Depth {
    /// The true distance.
    pub distance: u32,
    /// The number of boards.
    pub boards: u64,
    /// How many of them are overestimated.
    pub overestimated: u64,
    /// The mean of the heuristic.
    pub mean_h: f64,
    /// The mean of Manhattan distance on the same boards.
    pub mean_manhattan: f64,
    /// [`AuditReport::mean_absolute_error`] for these boards.
    pub mean_absolute_error: f64,
    /// [`AuditReport::move_accuracy`] for these boards.
    pub move_accuracy: Option<f64>,
}

impl AuditReport {
    /// `values` has a finite number for each of the survey's boards.
    pub(super) fn new(goal: &Board, survey: &Survey, values: &[f64]) -> Result<AuditReport, Error> {
        let homes = Homes::new(goal);
        let accuracies = survey.move_accuracies(values)?;
        let checked = survey.distances.len();
        let has_goal = survey.goal < checked;
        let (mut overestimates, mut depths, mut first) = (Vec::new(), Vec::new(), 0);
        for level in survey.distances.chunk_by(|a, b| a == b) {
            let (distance, count) = (level[0], level.len() as f64);
            let positions = first..first + level.len();
            first = positions.end;
            let move_accuracy = mean(&accuracies[positions.clone()]);
            let (boards, values) = (&survey.boards[positions.clone()], &values[positions]);
            let mut over: Vec<(&Board, &f64)> = (boards.iter().zip(values))
                .filter(|&(_, &h)| h > f64::from(distance) + ROUNDING)
                .collect();
            let manhattan = |board: &Board| f64::from(homes.manhattan(board.cells()));
            depths.push(Depth {
                distance,
                boards: level.len() as u64,
                overestimated: over.len() as u64,
                mean_h: values.iter().sum::<f64>() / count,
                mean_manhattan: boards.iter().map(manhattan).sum::<f64>() / count,
                mean_absolute_error: mean_error(values, level),
                move_accuracy,
            });
            let wanted = EXAMPLES - overestimates.len();
            if wanted > 0 {
                over.sort_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
                let example = |(board, &h): (&Board, &f64)| Overestimate {
                    board: board.clone(),
                    h,
                    distance,
                };
                overestimates.extend(over.into_iter().take(wanted).map(example));
            }
        }

        let mut pairs = inconsistent_pairs(survey, values);
        let example = |(one, other): (usize, usize)| Inconsistency {
            board: survey.boards[one].clone(),
            h: values[one],
            distance: survey.distances[one],
            neighbour: survey.boards[other].clone(),
            neighbour_h: values[other],
        };
        let inconsistencies: Vec<_> = pairs.by_ref().take(EXAMPLES).map(example).collect();
        Ok(AuditReport {
            boards: checked as u64,
            is_complete: survey.is_complete,
            seed: survey.seed,
            admissible: overestimates.is_empty(),
            // Consistency implies admissibility. An overestimate proves that some pair on the way
            // to the goal is inconsistent, though a sample may not hold that pair.
            consistent: inconsistencies.is_empty()
                && values[survey.goal].abs() <= ROUNDING
                && overestimates.is_empty(),
            overestimated: depths.iter().map(|depth| depth.overestimated).sum(),
            inconsistent: (inconsistencies.len() + pairs.count()) as u64,
            goal_h: values[survey.goal],
            overestimates,
            inconsistencies,
            depths,
            mean_absolute_error: mean_error(&values[..checked], &survey.distances),
            move_accuracy: mean(&accuracies[usize::from(has_goal)..]),
        })
    }
}

fn mean_error(values: &[f64], distances: &[u32]) -> f64 {
    let error = |(h, &distance): (&f64, &u32)| (h - f64::from(distance)).abs();
    values.iter().zip(distances).map(error).sum::<f64>() / values.len() as f64
}

/// The mean of some shares, if there are any and all are known.
fn mean(shares: &[Option<f64>]) -> Option<f64> {
    let total: Option<f64> = shares.iter().copied().sum();
    (total.filter(|_| !shares.is_empty())).map(|total| total / shares.len() as f64)
}

/// Each pair once, as positions in the survey, from the goal outward.
fn inconsistent_pairs(survey: &Survey, values: &[f64]) -> impl Iterator<Item = (usize, usize)> {
    (0..survey.distances.len())
        .flat_map(|one| survey.neighbours(one).map(move |other| (one, other)))
        .filter(|&(one, other)| one < other && (values[one] - values[other]).abs() > 1.0 + ROUNDING)
}
