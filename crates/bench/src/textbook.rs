//! What a textbook would have you write: a nested-loop Lehmer rank, a byte a state, a queue.
//!
//! The shape is a compile-time constant, so the compiler may unroll all it likes.

use std::collections::{HashMap, VecDeque};

const UNSEEN: u8 = u8::MAX;

/// The distances of a board of `N` cells that is `COLS` wide.
pub struct Textbook<const N: usize, const COLS: usize>(Vec<u8>);

/// Compiled once for arrays, where the loops unroll, and once for slices.
fn rank(cells: &(impl AsRef<[u8]> + ?Sized)) -> usize {
    let cells = cells.as_ref();
    let mut rank = 0;
    for i in 0..cells.len() {
        let mut smaller = 0;
        for j in i + 1..cells.len() {
            smaller += usize::from(cells[j] < cells[i]);
        }
        rank = rank * (cells.len() - i) + smaller;
    }
    rank
}

/// The boards one move away.
pub fn neighbours<const N: usize, const COLS: usize>(
    cells: [u8; N],
) -> impl Iterator<Item = [u8; N]> {
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let moves = [
        (blank + COLS < N, blank + COLS),
        (blank % COLS > 0, blank.wrapping_sub(1)),
        (blank % COLS + 1 < COLS, blank + 1),
        (blank >= COLS, blank.wrapping_sub(COLS)),
    ];
    moves
        .into_iter()
        .filter(|&(legal, _)| legal)
        .map(move |(_, to)| {
            let mut next = cells;
            next.swap(blank, to);
            next
        })
}

impl<const N: usize, const COLS: usize> Textbook<N, COLS> {
    pub fn generate(goal: [u8; N]) -> Self {
        let mut table = vec![UNSEEN; (1..=N).product()];
        table[rank(&goal)] = 0;
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((cells, distance)) = queue.pop_front() {
            for next in neighbours::<N, COLS>(cells) {
                let entry = &mut table[rank(&next)];
                if *entry == UNSEEN {
                    *entry = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Textbook(table)
    }

    /// -1 if unsolvable.
    #[inline]
    pub fn distance(&self, cells: &(impl AsRef<[u8]> + ?Sized)) -> i8 {
        self.0[rank(cells)] as i8
    }
}

/// The same search, into a hash map.
pub fn hash_map(goal: [u8; 9]) -> HashMap<[u8; 9], u8> {
    let mut table = HashMap::from([(goal, 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        for next in neighbours::<9, 3>(cells) {
            table.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    table
}
