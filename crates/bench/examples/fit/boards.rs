//! The boards to fit on.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilebase::{Board, Shape};

use crate::near::permutation::Permutation;

pub struct Boards {
    shapes: Vec<Shape>,
    drawn: usize,
    random: ChaCha8Rng,
}

impl Boards {
    pub fn new(shapes: Vec<Shape>, seed: u64) -> Boards {
        let random = ChaCha8Rng::seed_from_u64(seed);
        Boards {
            shapes,
            drawn: 0,
            random,
        }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit as u64) as usize
    }

    /// A random board of the next shape. Half the goals have the blank in a corner, as most users'
    /// do, and the rest anywhere.
    pub fn draw(&mut self) -> Permutation {
        self.drawn += 1;
        let shape = self.shapes[self.drawn % self.shapes.len()];
        let board = |cells: &[u8]| Board::new(shape, cells).expect("a permutation");
        let mut cells: Vec<u8> = (0..shape.cells()).map(|tile| tile as u8).collect();
        cells.swap(0, self.below(2) * self.below(shape.cells()));
        let goal = board(&cells);
        loop {
            for last in 1..cells.len() {
                cells.swap(last, self.below(last + 1));
            }
            if board(&cells).can_reach(&goal) {
                return Permutation::between(&board(&cells), &goal);
            }
        }
    }
}
