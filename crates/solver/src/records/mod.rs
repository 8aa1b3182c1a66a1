//! Each result as named fields. JSON, CSV, Python and JavaScript are all written from these, so a
//! field is defined here and nowhere else. A front end decides only how a value and a name are spelt.
//!
//! A record leaves out the question, which the command puts first as `board` and `goal`.

mod answers;
mod study;
mod tables;
mod value;

pub use self::answers::{
    best_move, best_move_row, check, distance, hint, label, limit, near, next_move, review,
    solution, stages, stats,
};
pub use self::study::{attempt, audit, audit_depth, grade, node, tally};
pub use self::tables::table;
pub use self::value::{Field, Record, Shown, Value};
