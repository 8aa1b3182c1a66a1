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
//! | draw | [`draw_board`], [`draw_steps`], [`svg_steps`]; a search tree with [`svg_tree`], [`dot_tree`] |

// Text flows one way, a folder a stage: `text` decodes it, `frame` cuts it up, `role` says what each
// piece is for, `reading` makes boards of tiles, and `resolve` matches them with their goals. `plan`
// is a short cut past all that, for records that are laid out like the one before.
mod answer;
mod draw;
mod error;
mod field;
mod frame;
mod integers;
mod moves;
mod options;
mod parse;
mod plan;
mod reader;
mod reading;
mod record;
mod resolve;
mod role;
mod stream;
mod text;

pub use answer::{Reading, parse_answer, read_answer};
pub use draw::{Branch, Node, Tree, dot_tree, draw_board, draw_steps, svg_steps, svg_tree};
pub use error::Error;
pub use field::{Field, OtherFields};
pub use integers::board_from_integers;
pub use moves::{MoveStyle, format_moves};
pub use options::ReadOptions;
pub use parse::{
    Question, parse_board, parse_boards, parse_goal, parse_question, parse_questions, read_goal,
};
pub use reader::{Batch, BoardReader};
pub use record::{Record, RecordReader};
