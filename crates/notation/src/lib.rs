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
//! | read one board or goal | [`parse_board`], [`parse_goal`] |
//! | read a file or a stream of boards | [`BoardReader`] |
//! | read a table of answers | [`RecordReader`] |
//! | read and write moves | [`parse_answer`], [`format_moves`] |
//! | draw | [`draw_board`], [`draw_steps`], [`svg_steps`] |

// Text flows one way: `source` decodes it, `split` cuts it into pieces, and `parser` hands each to
// `table`, `object` or `token`. `grid` groups lines of tokens, and `figure` makes each group a
// board. `layout` is a short cut past all that, for a line laid out like the one before.
mod delimited;
mod draw;
mod error;
mod figure;
mod grid;
mod layout;
mod moves;
mod object;
mod options;
mod own_goal;
mod parse;
mod parser;
mod prose;
mod reader;
mod record;
mod row;
mod scan;
mod source;
mod split;
mod style_rule;
mod table;
mod token;

pub use draw::{draw_board, draw_steps, svg_steps};
pub use error::Error;
pub use moves::{MoveStyle, format_moves, parse_answer};
pub use options::ReadOptions;
pub use parse::{parse_board, parse_boards, parse_goal};
pub use reader::{Batch, BoardReader};
pub use record::{Field, Record, RecordReader};
