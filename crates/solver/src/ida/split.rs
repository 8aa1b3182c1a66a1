//! Sharing one round among threads without changing its result.
//!
//! The top of the tree is cut into branches, which threads take in order. A branch is given up
//! only when an earlier one has all that is wanted, so the solutions are those of a lone thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Stop;
use super::descent::{Branch, Found, Halt, Position, Round};
use super::pruning::State;

/// A search that has not yet generated this many boards is likely to end before threads would pay.
const NODES_BEFORE_SPLITTING: u64 = 1 << 15;
/// Subtrees differ vastly in size, so each thread gets many.
const BRANCHES_PER_THREAD: usize = 256;

pub fn run<P: Position>(round: &Round<'_>, start: &P) -> Result<Found, Stop> {
    let root = Branch {
        position: start.clone(),
        path: Vec::new(),
        state: State::START,
    };
    let alone = || round.search(&root, &|| round.limits.poll().map_err(Halt::Stop));
    if round.limits.nodes() < NODES_BEFORE_SPLITTING {
        return alone();
    }
    round.limits.with_helpers(|helpers| match helpers {
        0 => alone(),
        _ => share(
            round,
            &cut(round, root.clone(), (helpers + 1) * BRANCHES_PER_THREAD)?,
            helpers + 1,
        ),
    })
}

/// Expands level by level, keeping the order, until there are `enough` branches.
fn cut<P: Position>(
    round: &Round<'_>,
    root: Branch<P>,
    enough: usize,
) -> Result<Vec<Branch<P>>, Stop> {
    let mut branches = vec![root];
    while branches.len() < enough
        && branches
            .first()
            .is_some_and(|branch| (branch.path.len() as u32) < round.bound)
    {
        let mut next = Vec::new();
        branches
            .iter()
            .try_for_each(|branch| round.children(branch, &mut next))?;
        branches = next;
    }
    Ok(branches)
}

/// Searches the branches on `threads` threads, while this one watches the limits.
fn share<P: Position>(
    round: &Round<'_>,
    branches: &[Branch<P>],
    threads: usize,
) -> Result<Found, Stop> {
    let (next, last_needed, stopped) = (
        AtomicUsize::new(0),
        AtomicUsize::new(usize::MAX),
        AtomicBool::new(false),
    );
    let work = || {
        let mut results = Vec::new();
        loop {
            let number = next.fetch_add(1, Relaxed);
            let poll = || match (number > last_needed.load(Relaxed), stopped.load(Relaxed)) {
                (true, _) => Err(Halt::Enough),
                (_, true) => Err(Halt::Stop(Stop::Cancelled)),
                _ => Ok(()),
            };
            let Some(branch) = branches
                .get(number)
                .filter(|_| number <= last_needed.load(Relaxed))
            else {
                return results;
            };
            let result = round.search(branch, &poll);
            if result
                .as_ref()
                .map_or(true, |found| round.wanted.is_met(found))
            {
                last_needed.fetch_min(number, Relaxed);
            }
            results.push((number, result));
        }
    };

    let (mut results, mut watched) = (Vec::new(), Ok(()));
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; threads] {
            scope.spawn(move || sender.send(work()));
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(more) => results.extend(more),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if watched.is_ok() => watched = round.limits.poll(),
                Err(RecvTimeoutError::Timeout) => {}
            }
            stopped.store(watched.is_err(), Relaxed);
        }
    });
    watched?;

    results.sort_unstable_by_key(|&(number, _)| number);
    let mut all = Found::default();
    for (_, result) in results {
        let found = result?;
        all.count += found.count;
        all.solutions.extend(found.solutions);
        if round.wanted.is_met(&all) {
            break;
        }
    }
    all.solutions.truncate(round.wanted.kept());
    Ok(all)
}
