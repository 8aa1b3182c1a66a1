//! Reads sliding-tile boards and moves as people write them, and draws them.
//!
//! ```
//! use tilebase::Answer;
//! use tilebase_notation::{MoveStyle, ReadOptions, format_moves, parse_answer, parse_board};
//!
//! let board = parse_board("start = [[3, 1, 2], [4, 7, 5], [6, 8, None]]", &ReadOptions::default())?;
//! assert_eq!(board.to_string(), "3 1 2/4 7 5/6 8 0");
//!
//! let answer = parse_answer("left, up, left, up", MoveStyle::Blank, board.shape())?;
//! let Answer::Moves(moves) = answer else { panic!("these are directions") };
//! assert_eq!(format_moves(&board, &moves, MoveStyle::Number), "8 7 4 3");
//! # Ok::<(), tilebase_notation::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read one board or goal | [`parse_board`], [`parse_goal`], [`read_goal`] |
//! | read a board with the goal that its text states | [`parse_question`] |
//! | take a board that is already numbers | [`board_from_integers`] |
//! | read a file or a stream of boards | [`BoardReader`] |
//! | read a table of answers | [`RecordReader`] |
//! | read and write moves | [`parse_answer`], [`format_moves`] |
//! | find the answer in a program's output or a model's reply | [`read_answer`] |
//! | read either in the labels of a board | [`parse_answer_for`], [`read_answer_for`] |
//! | draw | [`draw_board`], [`draw_steps`], [`svg_steps`]; a search tree with [`svg_tree`], [`dot_tree`] |
//!
//! # Features
//!
//! `decode`, on by default, reads UTF-16 and any [`Encoding`] that is named. Without it, input is UTF-8.

mod answers;
mod boards;
mod draw;
mod error;
mod moves;
mod options;
mod text;
mod tree;
mod vocabulary;

#[doc(hidden)]
pub use answers::answer_text;
pub use answers::labelled::{parse_answer_for, read_answer_for};
pub use answers::{Reading, parse_answer, read_answer};
#[doc(hidden)]
pub use boards::integers::board_from_cells;
pub use boards::integers::board_from_integers;
pub use boards::other_fields::OtherFields;
#[doc(hidden)]
pub use boards::parse::parse_questions;
pub use boards::parse::{Question, parse_board, parse_goal, parse_question, read_goal};
pub use boards::reader::{Batch, BoardReader};
pub use boards::record::{RecordReader, Submission};
pub use draw::{dot_tree, draw_board, draw_steps, svg_stages, svg_steps, svg_tree};
#[cfg(feature = "decode")]
pub use encoding_rs::Encoding;
pub use error::Error;
pub use moves::{MoveStyle, format_moves};
pub use options::ReadOptions;
pub use tree::{Branch, Node, Tree};
