//! Timing, and the table of results.

use std::hint::black_box;
use std::time::Instant;

/// What a row's ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times faster than the baseline.
    Faster(f64),
    /// At most this many times the baseline's time.
    Within(f64),
    None,
}

/// The seconds that `work` takes, and its result.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The least seconds that each side takes in `rounds` turns. They alternate, so that a busy moment
/// hurts both alike.
pub fn race<A, B>(
    rounds: usize,
    mut ours: impl FnMut() -> A,
    mut baseline: impl FnMut() -> B,
) -> [f64; 2] {
    let turns = (0..rounds).map(|_| [time(&mut ours).0, time(&mut baseline).0]);
    turns.fold([f64::MAX; 2], |best, turn| {
        [best[0].min(turn[0]), best[1].min(turn[1])]
    })
}

/// The times for one of `count` items.
pub fn each(times: [f64; 2], count: usize) -> [f64; 2] {
    times.map(|seconds| seconds / count as f64)
}

pub fn header() {
    println!(
        "| Work | tilebase | Baseline | Its time | Ratio | Target |\n|---|---|---|---|---|---|"
    );
}

pub fn row(work: &str, baseline: &str, [ours, theirs]: [f64; 2], target: Target) {
    let ratio = match target {
        Target::Within(_) => format!("{:.2}x the time", ours / theirs),
        _ => format!("{:.1}x faster", theirs / ours),
    };
    let mark = |met: bool| if met { "" } else { ", MISSED" };
    let target = match target {
        Target::Faster(factor) => format!("{factor}x{}", mark(theirs / ours >= factor)),
        Target::Within(factor) => format!("at most {factor}x{}", mark(ours / theirs <= factor)),
        Target::None => String::new(),
    };
    println!(
        "| {work} | {} | {baseline} | {} | {ratio} | {target} |",
        duration(ours),
        duration(theirs)
    );
}

/// A row for a figure that has no baseline.
pub fn figure(work: &str, value: &str) {
    println!("| {work} | {value} | | | | |");
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")];
    let (scale, unit) = units
        .into_iter()
        .find(|&(scale, _)| seconds >= scale)
        .unwrap_or(units[3]);
    let value = seconds / scale;
    format!(
        "{value:.0$} {unit}",
        2 - (value.log10().max(0.0) as usize).min(2)
    )
}
