//! Fits every weight so that, in each layer of a beam, the board that turned out to lead to the goal
//! scores better than its rivals. The loss is the softmax's, and the descent is Adam's.

use std::ops::ControlFlow;

use tilebase::Shape;

use crate::boards::Boards;
use crate::near::beam::Beam;
use crate::near::drift::{Drift, PARTS};
use crate::near::pass;
use crate::near::permutation::{Permutation, apart};
use crate::near::score::{Score, beside, order};
use crate::near::terms::{self, AROUND, DRIFT, DRIFTS, FACTORS, Offset, TORN, WEIGHTS};
use crate::near::tile::{self, AT_HOME, Tile};
use crate::near::weights::Weights;

/// The boards drawn from a layer to stand for it.
const RIVALS: usize = 8;
/// Layers in a row teach much the same, so only one in this many is used.
const EVERY: usize = 2;
const LAYERS_A_STEP: usize = 1500;
/// The last moves of a beam that stalled led nowhere.
const MOVES_BEFORE_A_STALL: usize = 30;
/// The first step's size, which falls to nothing. A factor counts many times, and moves less.
const RATE: f32 = 0.012;
const FACTORS_RATE: f32 = RATE / 5.0;
/// Draws the weights of cases that are rarely seen toward zero.
const DECAY: f32 = 0.002;
/// Keeps a case that is rarely seen from taking a whole step.
const DAMPING: f32 = 2.0;

/// A board, and its blank.
type Sample = (Vec<Tile>, usize);

pub fn fit(weights: &mut [f32], boards: &mut Boards, width: usize, steps: usize) {
    let (mut mean, mut square) = (vec![0.0; WEIGHTS], vec![0.0; WEIGHTS]);
    for step in 0..steps {
        let tables = crate::tables(weights);
        let mut gradient = vec![0.0; WEIGHTS];
        let mut layers = 0;
        while layers < LAYERS_A_STEP {
            layers += learn(boards, &tables, weights, width, &mut gradient);
        }
        let left = 1.0 - step as f32 / steps as f32;
        let seen = 1.0 - 0.99f32.powi(step as i32 + 1);
        for (term, weight) in weights.iter_mut().enumerate() {
            mean[term] = 0.7 * mean[term] + 0.3 * gradient[term];
            square[term] = 0.99 * square[term] + 0.01 * gradient[term] * gradient[term];
            let way = mean[term] / (f32::sqrt(square[term] / seen) + DAMPING);
            *weight += left
                * if term < FACTORS {
                    FACTORS_RATE * way
                } else {
                    RATE * (way - DECAY * *weight)
                };
        }
    }
}

/// Solves a board, and adds to `gradient` what its layers teach. Says how many they were.
fn learn(
    boards: &mut Boards,
    tables: &Weights,
    weights: &[f32],
    width: usize,
    gradient: &mut [f32],
) -> usize {
    let mut permutation = boards.draw();
    let score = Score::new(tables, permutation.shape(), permutation.blank_home());
    let mut layers = Vec::new();
    let path = pass::descend(Beam::new(&score, &permutation, width), |beam| {
        let count = beam.layer().len();
        if beam.depth().is_multiple_of(EVERY) && count >= width / 2 {
            let draw = |_| {
                beam.layer()
                    .nth(boards.below(count))
                    .map(|(board, blank)| (board.to_vec(), blank))
            };
            let rivals: Vec<Sample> = (0..RIVALS).filter_map(draw).collect();
            layers.push((beam.depth(), beam.drift.clone(), rivals));
        }
        ControlFlow::Continue(())
    });

    let mut end = permutation.clone();
    path.iter().for_each(|&step| end.play(step));
    let useful = path.len().saturating_sub(if end.is_solved() {
        1
    } else {
        MOVES_BEFORE_A_STALL
    });
    let (lister, mut played) = (Lister::new(&permutation), 0);
    for (depth, drift, rivals) in layers.iter().take_while(|(depth, ..)| *depth <= useful) {
        path[played..*depth]
            .iter()
            .for_each(|&step| permutation.play(step));
        played = *depth;
        let winner = (tile::board(&permutation), permutation.blank());
        let rivals = rivals.iter().map(|rival| {
            let mut more = Vec::new();
            lister.list(rival, &winner.0, drift, |term, times| {
                more.push((term, times))
            });
            lister.list(&winner, &rival.0, drift, |term, times| {
                more.push((term, -times))
            });
            let worse: f32 = more
                .iter()
                .map(|&(term, times)| weights[term] * times)
                .sum();
            (f32::exp(-worse.max(-20.0)), more)
        });
        let rivals: Vec<_> = rivals.collect();
        let total = 1.0 + rivals.iter().map(|(odds, _)| odds).sum::<f32>();
        for (odds, more) in rivals {
            more.iter()
                .for_each(|&(term, times)| gradient[term] += odds / total * times);
        }
    }
    path.len()
}

/// Lists the terms of a board plainly, which `Score` only adds up move by move.
struct Lister {
    shape: Shape,
    blank_home: usize,
    order: Vec<u8>,
}

impl Lister {
    fn new(permutation: &Permutation) -> Lister {
        let (shape, blank_home) = (permutation.shape(), permutation.blank_home());
        let order = order(shape, blank_home);
        Lister {
            shape,
            blank_home,
            order,
        }
    }

    /// Leaves out the terms of tiles that lie the same on `other`.
    fn list(
        &self,
        (board, blank): &Sample,
        other: &[Tile],
        drift: &Drift,
        mut term: impl FnMut(usize, f32),
    ) {
        let shape = self.shape;
        let (row, col) = shape.position(*blank);
        for kind in 0..DRIFTS {
            term(
                DRIFT + kind,
                (drift.rows[row][kind] + drift.cols[col][kind]) as f32 / PARTS as f32,
            );
        }
        let mut term = |index, times| term(index, times as f32);
        for toward in AROUND {
            term(
                terms::by_blank(self.way(board, beside(shape, *blank, toward)), toward),
                1,
            );
        }
        let placed = self
            .order
            .iter()
            .take_while(|&&cell| board[usize::from(cell)].way == AT_HOME)
            .count();
        let front = self.order[placed].into();
        terms::front(
            placed,
            apart(shape, front, self.blank_home),
            apart(shape, front, *blank),
            &mut term,
        );

        for cell in (0..shape.cells()).filter(|&cell| board[cell] != other[cell] && cell != *blank)
        {
            terms::tile(
                shape,
                cell,
                self.home(board[cell]),
                self.blank_home,
                &mut term,
            );
            // A pair that differs in both cells is listed from the first.
            let counts = |second: usize| second > cell || board[second] == other[second];
            self.list_pairs(board, cell, counts, &mut term);
        }
    }

    fn list_pairs(
        &self,
        board: &[Tile],
        cell: usize,
        counts: impl Fn(usize) -> bool,
        mut term: impl FnMut(usize, i32),
    ) {
        let shape = self.shape;
        let way_of = |second: usize| self.way(board, second).filter(|_| counts(second));
        let first = self.way(board, cell).expect("a tile");
        for toward in AROUND {
            if let Some(second) = way_of(beside(shape, cell, toward)) {
                term(terms::pair(first, second, toward), 1);
                term(
                    terms::tear((second.0 - first.0, second.1 - first.1), toward),
                    1,
                );
            }
        }
        let (row, col) = shape.position(cell);
        let is_reversed =
            |second: usize| (second < cell) != (board[second].home < board[cell].home);
        for second in (0..shape.cols())
            .map(|col| row * shape.cols() + col)
            .filter(|_| first.0 == 0)
        {
            if way_of(second).is_some_and(|way| way.0 == 0) && is_reversed(second) {
                term(terms::reversed(row, shape.rows()), 1);
            }
        }
        for second in (0..shape.rows())
            .map(|row| row * shape.cols() + col)
            .filter(|_| first.1 == 0)
        {
            if way_of(second).is_some_and(|way| way.1 == 0) && is_reversed(second) {
                term(terms::reversed(col, shape.cols()), 1);
            }
        }
    }

    fn home(&self, tile: Tile) -> usize {
        usize::from(tile.home >> 4) * self.shape.cols() + usize::from(tile.home & 15)
    }

    /// The way home of the tile in `cell`, cut back as the tables of neighbours have it.
    fn way(&self, board: &[Tile], cell: usize) -> Option<Offset> {
        let tile = Some(board[cell]).filter(|&tile| tile != Tile::NONE)?;
        let (down, right) = terms::offset(self.shape, cell, self.home(tile));
        Some((down.clamp(-TORN, TORN), right.clamp(-TORN, TORN)))
    }
}
