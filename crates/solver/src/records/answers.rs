//! The answers about one board. Where an answer is `None`, the board is unsolvable.

use tilebase::{Board, Move, Solution};
use tilebase_notation::{MoveStyle, format_moves};

use super::value::Shown::{InBindings, InJson, WhereSet};
use super::value::{Record, Value};
use crate::{
    BestMove, Bounded, Bounds, Check, Hint, Label, Review, ReviewedMove, ReviewedStage, Stage,
    Stats,
};

/// The distance as far as it is known: null if the bounds do not meet, and -1 if there are none.
pub(super) fn known_distance(bounds: Option<Bounds>) -> Value {
    bounds.map_or(Value::distance(None), |bounds| bounds.distance().into())
}

fn moves(board: &Board, moves: Option<&[Move]>, style: MoveStyle) -> Value {
    moves.map_or(Value::Unsolvable, |moves| {
        format_moves(board, moves, style).into()
    })
}

/// A distance.
#[inline]
pub fn distance(distance: Option<u32>) -> Record {
    Record::new().with("distance", Value::distance(distance))
}

/// An optimal solution.
#[inline]
pub fn solution(board: &Board, solution: Option<&Solution>, style: MoveStyle) -> Record {
    distance(solution.map(|solution| solution.len() as u32)).with(
        "moves",
        moves(board, solution.map(|solution| &solution[..]), style),
    )
}

/// A solution that may not be optimal.
pub fn near(board: &Board, found: Option<&Bounded>, style: MoveStyle) -> Record {
    Record::new()
        .with("distance", known_distance(found.map(Bounded::bounds)))
        .with(
            "moves",
            moves(board, found.map(|found| &found.moves[..]), style),
        )
        .with("length", found.map(Bounded::length))
        .with("lower_bound", found.map(|found| found.lower_bound))
}

/// What a hint adds to such a solution.
pub fn next_move(board: &Board, found: Option<&Bounded>, style: MoveStyle) -> Record {
    let next = found.and_then(|found| found.next_move(board));
    Record::new().with("next_move", next.map(|next| best_move(board, &next, style)))
}

/// The moves left, and the best next ones.
pub fn hint(board: &Board, hint: Option<&Hint>, style: MoveStyle) -> Record {
    let best = hint.iter().flat_map(|hint| &hint.best_moves);
    distance(hint.map(|hint| hint.distance)).with(
        "best_moves",
        Value::list(best.map(|best| best_move(board, best, style))),
    )
}

/// A move, and the tile that makes it.
pub fn best_move(board: &Board, best: &BestMove, style: MoveStyle) -> Record {
    Record::new()
        .with("direction", format_moves(board, &[best.step], style))
        .with("from", best.from)
        .with("tile", Value::tile(board.labels(), best.tile))
        .with("to", best.to)
        .showing(InBindings, "board", board.moved(best.step))
}

/// The same as the cells of a row, which are empty if there is no move.
pub fn best_move_row(board: &Board, best: Option<&BestMove>, style: MoveStyle) -> Record {
    Record::new()
        .with(
            "direction",
            best.map(|best| format_moves(board, &[best.step], style)),
        )
        .with(
            "tile",
            best.map(|best| Value::tile(board.labels(), best.tile)),
        )
        .with("from_row", best.map(|best| best.from.0))
        .with("from_col", best.map(|best| best.from.1))
        .with("to_row", best.map(|best| best.to.0))
        .with("to_col", best.map(|best| best.to.1))
}

/// What a search had found when it reached its limit.
pub fn limit(board: &Board, lower_bound: u32, best: Option<&Solution>, style: MoveStyle) -> Record {
    Record::new()
        .showing(InJson, "lower_bound", lower_bound)
        .showing(InJson, "upper_bound", best.map(|best| best.len()))
        .showing(
            InBindings,
            "moves",
            best.map(|best| format_moves(board, best, style)),
        )
}

/// The work that an answer took.
pub fn stats(stats: Stats) -> Record {
    Record::new()
        .with("generated", stats.generated)
        .with("seconds", stats.time.as_secs_f64())
}

/// Whether a board is solvable, and why.
pub fn check(check: &Check) -> Record {
    // A partial goal has no one order to count against.
    let is_whole = check.against.is_none();
    let tile = |tile| Value::tile(check.labels.as_ref(), tile);
    Record::new()
        .with("solvable", check.solvable)
        .with("inversions", is_whole.then_some(check.inversions))
        .with("blank_rows", check.blank_rows.filter(|_| is_whole))
        .with(
            "reaches",
            Value::list(check.reaches.iter().map(Value::text)),
        )
        .with("swap", check.swap.map(|(a, b)| (tile(a), tile(b))))
        .showing(InBindings, "because", check.because())
}

/// A board's row of an export.
pub fn label(label: &Label, style: MoveStyle) -> Record {
    let record = distance(Some(label.distance)).with("best_moves", label.written_moves(style));
    match label.solutions {
        Some(solutions) => record.with("solutions", solutions),
        None => record,
    }
}

impl Label {
    /// The best moves as text: letters run together, or numbers with spaces between them.
    #[doc(hidden)]
    pub fn written_moves(&self, style: MoveStyle) -> String {
        let written = |step| format_moves(&self.board, &[step], style);
        let joint = if style.is_numeric() { " " } else { "" };
        Vec::from_iter(self.best_moves.iter().map(written)).join(joint)
    }
}

/// What a solution in stages adds to [`near`].
pub fn stages(found: Option<&Bounded>, style: MoveStyle) -> Record {
    let stages = |found: &Bounded| {
        Value::list(
            found
                .stages
                .iter()
                .map(|own| stage(own, Some(&own.moves), style)),
        )
    };
    Record::new().showing(InJson, "stages", found.map(stages))
}

fn stage(stage: &Stage, moves: Option<&Solution>, style: MoveStyle) -> Record {
    Record::new()
        .with(
            "tiles",
            Value::list(
                stage
                    .tiles
                    .iter()
                    .map(|&tile| Value::tile(stage.start.labels(), tile)),
            ),
        )
        .with(
            "moves",
            moves.map(|moves| format_moves(&stage.start, moves, style)),
        )
}

/// What a review adds to a grade. An unreadable answer has none.
pub fn review(review: Option<&Review>, style: MoveStyle) -> Record {
    let step = |step: &ReviewedMove| {
        Record::new()
            .with("move", format_moves(&step.start, &[step.step], style))
            .with("distance", step.distance)
            .with("wasted", step.is_wasted)
    };
    let played = |own: &ReviewedStage| {
        stage(&own.best, own.moves.as_ref(), style)
            .with("length", own.moves.as_ref().map(|moves| moves.len()))
            .with("fewest", own.best.moves.len())
    };
    let stages = review.and_then(|review| review.stages.as_ref());
    Record::new()
        .showing(
            InJson,
            "steps",
            review.map(|review| Value::list(review.steps.iter().map(step))),
        )
        .showing(
            WhereSet,
            "stages",
            stages.map(|stages| Value::list(stages.iter().map(played))),
        )
}
