//! Optimal answers for sliding-tile boards of any shape.
//!
//! ```
//! use tilebase::{Goal, Metric};
//! use tilebase_solver::{Solver, Tables};
//!
//! let board: tilebase::Board = "1 2 3 4 5/6 7 8 9 10/11 0 12 13 14".parse()?;
//! let goal = Goal::Last.board(board.shape())?;
//! let solver = Solver::new(&goal, Metric::Single, &Tables::new())?;
//! assert_eq!(solver.solve(&board)?.unwrap().to_string(), "RRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Solver`] looks boards of up to 12 cells up in a complete table, searches 4x4 with pattern
//! databases, and searches anything else with Manhattan distance and linear conflicts. [`Tables`]
//! finds the files that it needs, and generates them on first use.
//!
//! [`Solver::for_target`] answers for a partial goal, such as one row in place.
//!
//! Where an optimal answer would take too long, [`Solver::solve_near`] gives a short one at any
//! size, with a proved bound, and [`Solver::solve_in_stages`] one that a person can follow.
//!
//! For teaching, [`Search`] runs the textbook algorithms and counts their work, [`Audit`] checks a
//! heuristic, and [`Solver::grade`] judges an answer. Both kinds of search take an [`Estimate`] of
//! your own. [`Solvers`] and [`Goals`] are what a front end starts from.
//!
//! # Features
//!
//! `os`, on by default, adds folders of tables, threads, and heuristics that are other programs. Turn it off
//! for wasm32-unknown-unknown, and give [`Control::clock`] the host's clock.
//!
//! `builtin`, on by default, links the 3x3 tables. Without it each is generated on first use, in a
//! few milliseconds, and a program is 274 kB smaller.

mod apply;
mod audit;
mod batch;
mod bounds;
mod budget;
mod check;
mod distance;
mod episodes;
mod error;
mod exits;
mod export;
mod grading;
mod heuristics;
mod hint;
mod near;
mod optimal;
mod partial;
#[doc(hidden)]
pub mod records;
mod scramble;
mod session;
mod solver;
mod stages;
mod stats;
mod tables;
mod textbook;
mod workers;

pub use apply::{apply, apply_reversed, play, step};
pub use audit::{Audit, AuditReport, Depth, Inconsistency, Overestimate};
pub use bounds::Bounds;
pub use check::Check;
#[doc(hidden)]
pub use episodes::{Episodes, Observation, Reward, Rules};
pub use error::Error;
pub use export::{Export, Label};
#[doc(hidden)]
pub use grading::Tally;
pub use grading::review::{Review, ReviewedMove, ReviewedStage};
pub use grading::{Grade, Verdict};
pub use heuristics::built_in::Heuristic;
pub use heuristics::estimate::{Estimate, Guarantee, Slide};
#[cfg(feature = "os")]
pub use heuristics::program::Program;
pub use hint::{BestMove, Hint};
pub use near::{Bounded, Effort};
pub use scramble::random::fresh_seed;
pub use scramble::sample::{Sampler, Scramble};
pub use scramble::{random_boards, random_boards_for, unsolvable_boards};
#[doc(hidden)]
pub use session::timeout_of;
pub use session::{Goals, Solvers};
pub use solver::Solver;
pub use stages::{Stage, Staging};
pub use stats::Stats;
pub use tables::{Info, Notice, Tables};
pub use textbook::{Algorithm, Attempt, Order, Search, Trial};
pub use tilebase_generator::{Control, Partition, Progress, Spec, Task};
pub use tilebase_notation::{Branch, Node, Tree};
