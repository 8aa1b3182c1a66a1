//! The WebAssembly half of the npm package. `ts/engine.ts` is the other end of `host`.
//!
//! A call is a function's name and its named arguments, each a piece of bytes. Its reply is JSON, or
//! the bytes of an array.
#![cfg(target_family = "wasm")]

mod answers;
mod arguments;
mod asking;
mod boards;
mod error;
#[cfg(feature = "full")]
mod grade;
mod host;
mod json;
#[cfg(feature = "full")]
mod near;
mod problem;
#[cfg(feature = "full")]
mod reading;
#[cfg(feature = "full")]
mod search;
mod solvers;
#[cfg(feature = "full")]
mod tables;
mod text;

use arguments::Arguments;
use error::{Error, Result};
use host::Reply;

/// A name, the options that it takes, and the work.
type Function = (
    &'static str,
    &'static str,
    fn(&mut Arguments) -> Result<Reply>,
);

#[rustfmt::skip]
const FUNCTIONS: &[Function] = &[
    ("apply", "goal, shape, moves, reverse", boards::apply),
    ("check", "goal, shape", boards::check),
    ("distance", "goal, shape, metric, timeout, atMost", answers::distance),
    ("distances", "goal, shape, metric", answers::distances),
    ("explore", "goal, shape, metric, moves, timeout", answers::explore),
    ("format", "goal, shape", boards::format),
    ("goalBoard", "shape", boards::goal_board),
    ("goalName", "shape", boards::goal_name),
    ("hint", "goal, shape, metric, moves, timeout, near, effort, from, stages", answers::hint),
    ("isSolvable", "goal, shape", boards::is_solvable),
    ("legalMoves", "goal, shape, metric, moves", boards::legal_moves),
    ("scramble", "distance, count, seed, goal, shape, metric, timeout", answers::scramble),
    ("solutions", "goal, shape, metric, moves, timeout, limit", answers::solutions),
    ("solve", "goal, shape, metric, moves, timeout, near, effort, from, stages", answers::solve),
    ("spell", "goal, shape, moves, from", boards::spell),
    #[cfg(feature = "full")]
    ("addTable", "", tables::add),
    #[cfg(feature = "full")]
    ("estimate", "goal, shape, heuristic", search::estimate),
    #[cfg(feature = "full")]
    ("generate", "goal, shape, metric", tables::generate),
    #[cfg(feature = "full")]
    ("grade", "goal, shape, metric, moves, timeout, steps, stages", grade::grade),
    #[cfg(feature = "full")]
    ("readBoards", "goal, shape, pairs, positions, columnMajor, header, boardField, goalField", reading::read_boards),
    #[cfg(feature = "full")]
    ("search", "goal, shape, moves, algorithm, heuristic, weight, order, maxNodes, timeout, trace, tree, range", search::search),
    #[cfg(feature = "full")]
    ("tableInfo", "goal, shape, metric", tables::info),
];

fn answer(pieces: Vec<Vec<u8>>) -> Result<Reply> {
    let (name, mut arguments) = Arguments::new(pieces);
    let Some((_, options, work)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
        return Err(Error::invalid(format_args!("{name} is not a function")));
    };
    arguments.allow(&name, options)?;
    work(&mut arguments)
}
