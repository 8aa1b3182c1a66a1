//! Sharing one round among threads without changing its result.
//!
//! The top of the tree is cut into branches, which threads take in order. A branch is given up
//! only when an earlier one has all that is wanted, so the solutions are those of a lone thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::time::Duration;

use super::descent::{Branch, Found, Halt, Memory, Round, Subtree};
use super::pruning::State;
use crate::budget::Stop;
use crate::{Error, workers};

/// A search that has not yet generated this many boards is likely to end before threads would pay.
const NODES_BEFORE_SPLITTING: u64 = 1 << 15;
/// Subtrees differ vastly in size, so each thread gets many.
const BRANCHES_PER_THREAD: usize = 256;

pub fn run<P: Subtree>(round: &Round<'_>, start: &P) -> Result<Found, Stop> {
    let root = Branch {
        position: start.clone(),
        path: Vec::new(),
        state: State::START,
    };
    let alone = || {
        round.search(&root, &mut Memory::default(), &|| {
            round.budget.poll().map_err(Halt::Stop)
        })
    };
    if round.budget.nodes() < NODES_BEFORE_SPLITTING {
        return alone();
    }
    round.budget.with_helpers(|helpers| {
        if helpers == 0 {
            return alone();
        }
        let branches = cut(round, root.clone(), (helpers + 1) * BRANCHES_PER_THREAD)?;
        share(round, &branches, helpers + 1).unwrap_or_else(alone)
    })
}

/// Expands level by level, keeping the order, until there are `enough` branches.
fn cut<P: Subtree>(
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

/// Searches the branches on `threads` threads, while this one watches the budget. It is `None`
/// if no thread starts.
fn share<P: Subtree>(
    round: &Round<'_>,
    branches: &[Branch<P>],
    threads: usize,
) -> Option<Result<Found, Stop>> {
    let (next, last_needed, stopped) = (
        AtomicUsize::new(0),
        AtomicUsize::new(usize::MAX),
        AtomicBool::new(false),
    );
    let work = |sender: Sender<Vec<Searched>>| {
        let (mut results, mut memory) = (Vec::new(), Memory::default());
        loop {
            let number = next.fetch_add(1, Relaxed);
            let poll = || match (number > last_needed.load(Relaxed), stopped.load(Relaxed)) {
                (true, _) => Err(Halt::Enough),
                (_, true) => Err(Halt::Stop(Error::Cancelled.into())),
                _ => Ok(()),
            };
            let Some(branch) = branches
                .get(number)
                .filter(|_| number <= last_needed.load(Relaxed))
            else {
                return drop(sender.send(results));
            };
            let result = round.search(branch, &mut memory, &poll);
            if result
                .as_ref()
                .map_or(true, |found| round.wanted.is_met(found))
            {
                last_needed.fetch_min(number, Relaxed);
            }
            results.push((number, result));
        }
    };

    workers::run(threads, work, |receiver| {
        let (mut results, mut watched) = (Vec::new(), Ok(()));
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(more) => results.extend(more),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if watched.is_ok() => watched = round.budget.poll(),
                Err(RecvTimeoutError::Timeout) => {}
            }
            stopped.store(watched.is_err(), Relaxed);
        }
        watched.and_then(|()| gather(round, results))
    })
}

/// The number of a branch, and what its search found.
type Searched = (usize, Result<Found, Stop>);

/// What one thread would have found, going through the branches in order.
fn gather(round: &Round<'_>, mut results: Vec<Searched>) -> Result<Found, Stop> {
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
