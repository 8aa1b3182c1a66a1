//! The solutions that a run has printed, since a long list of 3x3 boards must repeat them.

use tilebase::{Board, Direction, Error, Table};
use tilebase_notation::MoveStyle;

/// Fewer boards than this at a time would not earn back the memory's page faults.
const FEWEST_BOARDS: usize = 1000;
/// A solution of up to this many moves fits one word, at two bits a move and one to mark its end.
const MOST_MOVES: usize = 31;

/// For each index of one table its solution, the first move lowest, or 0 while that is unknown.
#[derive(Default)]
pub struct Memo {
    goal: Option<Board>,
    solutions: Vec<u64>,
}

impl Memo {
    /// Whether the memo serves so many boards of a table in the single metric.
    pub fn serves(&mut self, table: &Table, boards: usize) -> bool {
        let is_worthwhile = boards >= FEWEST_BOARDS && table.histogram().len() <= MOST_MOVES + 1;
        if is_worthwhile && self.goal.as_ref() != Some(table.goal()) {
            self.goal = Some(table.goal().clone());
            self.solutions = vec![0; table.histogram().iter().sum::<u64>() as usize];
        }
        self.goal.as_ref() == Some(table.goal())
    }

    /// The solution of each board, unless it is unsolvable.
    pub fn solve(&mut self, table: &Table, boards: &[Board]) -> Result<Vec<Option<Packed>>, Error> {
        // In passes of their own, the reads of the memo overlap.
        let indices: Vec<_> = boards
            .iter()
            .map(|board| table.index_of(board).map(|index| index as usize))
            .collect();
        let mut found: Vec<_> = indices
            .iter()
            .map(|index| index.map(|index| Packed(self.solutions[index])))
            .collect();
        for at in 0..boards.len() {
            if let (Some(index), Some(Packed(unknown @ 0))) = (indices[at], &mut found[at]) {
                let moves = table.solve(&boards[at])?.unwrap_or_default();
                *unknown = moves
                    .iter()
                    .rev()
                    .fold(1, |word, step| word << 2 | step.direction() as u64);
                self.solutions[index] = *unknown;
            }
        }
        Ok(found)
    }
}

#[derive(Clone, Copy)]
pub struct Packed(u64);

/// The letters of every four moves, as a byte holds them.
pub struct Spelling([[u8; 4]; 256]);

impl Spelling {
    pub fn new(style: MoveStyle) -> Spelling {
        let letter = |bits: usize| match (Direction::ALL[bits % 4], style) {
            (way, MoveStyle::Tile) => way.opposite().letter() as u8,
            (way, _) => way.letter() as u8,
        };
        Spelling(std::array::from_fn(|byte| {
            std::array::from_fn(|at| letter(byte >> (2 * at)))
        }))
    }
}

impl Packed {
    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    #[inline]
    pub fn write(self, spelling: &Spelling, text: &mut Vec<u8>) {
        let (letters, end) = (
            self.0
                .to_le_bytes()
                .map(|byte| spelling.0[usize::from(byte)]),
            text.len() + self.len(),
        );
        text.extend_from_slice(letters.as_flattened());
        text.truncate(end);
    }
}
