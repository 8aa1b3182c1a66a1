//! Which boards of a solution are drawn: all of them, or one every so many moves.

use tilebase::Board;

use crate::MoveStyle;
use crate::moves::PlayedMove;

/// Every board is drawn if they have no more cells than this together: any good solution up to 5x5.
const CELLS_IN_FULL: usize = 4096;
/// Or if there are no more moves than this. It is also the most stages of a longer solution.
const MOST_STAGES: usize = 24;

/// The moves from one board that is drawn to the next.
pub struct Stage<'a> {
    /// The number of the first, from 1.
    first: usize,
    pub steps: &'a [PlayedMove],
}

/// The moves in a stage, for `moves` from `board`: 1, or else 5, 10, 20, 50, 100 and so on.
pub fn stride(board: &Board, moves: usize) -> usize {
    if moves <= MOST_STAGES || moves * board.shape().cells() <= CELLS_IN_FULL {
        return 1;
    }
    let mut round = (0..).flat_map(|power| [5, 10, 20].map(|lead| lead * 10usize.pow(power)));
    (round.find(|stride| stride * MOST_STAGES >= moves)).expect("the numbers go on for ever")
}

pub fn stages(steps: &[PlayedMove], stride: usize) -> impl Iterator<Item = Stage<'_>> {
    let firsts = (1..).step_by(stride);
    (firsts.zip(steps.chunks(stride))).map(|(first, steps)| Stage { first, steps })
}

/// Stages of these lengths. One without moves is left out.
pub fn stages_of<'a>(mut steps: &'a [PlayedMove], lengths: &[usize]) -> Vec<Stage<'a>> {
    let (mut stages, mut first) = (Vec::new(), 1);
    for &length in lengths {
        if let Some(steps) = steps.split_off(..length).filter(|steps| !steps.is_empty()) {
            stages.push(Stage { first, steps });
            first += length;
        }
    }
    stages
}

impl Stage<'_> {
    pub fn last(&self) -> &PlayedMove {
        &self.steps[self.steps.len() - 1]
    }

    pub fn has_moved(&self, tile: u8) -> bool {
        self.steps.iter().any(|step| step.tiles.contains(&tile))
    }

    /// `7. R` or `11-20. RDLU...`, in lines of at most `width` characters. A single move is never
    /// broken, and several are broken only between groups of five.
    pub fn caption(&self, style: MoveStyle, width: usize) -> Vec<String> {
        let written = |step: &PlayedMove| step.written(style);
        if let [step] = self.steps {
            return vec![format!("{}. {}", self.first, written(step))];
        }
        let group = if style.is_numeric() { 1 } else { 5 };
        let mut lines = Vec::new();
        let mut line = format!("{}-{}.", self.first, self.first + self.steps.len() - 1);
        for steps in self.steps.chunks(group) {
            let word: String = steps.iter().map(written).collect();
            if line.len() + 1 + word.len() > width {
                lines.push(std::mem::replace(&mut line, word));
            } else {
                line = line + " " + &word;
            }
        }
        lines.push(line);
        lines
    }
}
