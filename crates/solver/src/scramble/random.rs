//! Seeded random numbers that are the same on every platform and in every release.
//!
//! Only the ChaCha8 stream comes from a library. How it becomes choices is promised to users, so
//! it is fixed here.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilebase::{Board, Direction, Target};

/// A seed that differs from run to run, short enough to note down.
///
/// wasm32-unknown-unknown has no source of randomness, so each run gets the same sequence there:
/// take a seed from the host.
pub fn fresh_seed() -> u64 {
    // The process id tells forked workers apart, which inherit the hasher's keys.
    #[cfg(feature = "os")]
    let salt = std::process::id();
    #[cfg(not(feature = "os"))]
    let salt = ();
    RandomState::new().hash_one(salt) >> 16
}

#[derive(Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number below `limit`.
    pub fn below(&mut self, limit: u64) -> u64 {
        let fair = u64::MAX - u64::MAX % limit;
        loop {
            let value = self.0.next_u64();
            if value < fair {
                return value % limit;
            }
        }
    }

    /// `count` distinct uniform numbers below `limit`. A larger count only adds to the end.
    pub fn distinct(&mut self, count: u64, limit: u64) -> Vec<u64> {
        // A Fisher-Yates shuffle of `0..limit` that stores only what it has displaced.
        let mut displaced = HashMap::new();
        let draw = |drawn: u64| {
            let chosen = drawn + self.below(limit - drawn);
            let first = displaced.remove(&drawn).unwrap_or(drawn);
            if chosen == drawn {
                first
            } else {
                displaced.insert(chosen, first).unwrap_or(chosen)
            }
        };
        (0..count).map(draw).collect()
    }

    /// A walk of `steps` moves that never turns straight back, and then goes on until `may_end`.
    pub fn walk(
        &mut self,
        mut board: Board,
        mut steps: u64,
        may_end: impl Fn(&Board) -> bool,
    ) -> Board {
        let mut back = None;
        while steps > 0 || !may_end(&board) {
            let direction = Direction::ALL[self.below(4) as usize];
            if let Some(next) = board.moved(direction).filter(|_| back != Some(direction)) {
                (board, back, steps) = (next, Some(direction.opposite()), steps.saturating_sub(1));
            }
        }
        board
    }

    pub fn shuffle(&mut self, tiles: &mut [u8]) {
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A uniform board among those that can meet `goal`.
    pub fn board(&mut self, goal: &Target) -> Board {
        let mut cells = goal.example().cells().to_vec();
        loop {
            self.shuffle(&mut cells);
            if let Some(board) = Board::new(goal.shape(), &cells)
                .ok()
                .filter(|board| goal.can_be_met_from(board))
            {
                return board;
            }
        }
    }
}
