//! What a table says about itself.

use super::value::{Record, Shown, Value};
use crate::Info;

/// The header of a table.
pub fn table(info: &Info) -> Record {
    let (goal, metric) = (info.spec().goal(), info.spec().metric());
    let colours = info
        .colours()
        .map(|colours| Value::list(colours.iter().copied()));
    Record::new()
        .with("path", info.path().map(|path| Value::text(path.display())))
        .with("size", info.size())
        .with("version", info.version())
        .with("kind", info.kind())
        .with("patterns", Value::list(info.patterns()))
        .with("shape", Value::text(goal.shape()))
        .with("goal", goal)
        .with("metric", Value::text(metric))
        .with("entries", info.entries())
        .with("entry_bits", info.entry_bits())
        .showing(Shown::WhereSet, "colours", colours)
}
