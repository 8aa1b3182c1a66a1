//! Maps a generated table and answers a board from it.
//!
//! ```text
//! cargo run -p tilebase --example map -- tables/3x3-single-0.tbl last 867254301
//! ```

use std::process::ExitCode;

use tilebase::{Board, Error, Goal, Table};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, goal, board] = &arguments[..] else {
        eprintln!("usage: map FILE GOAL BOARD");
        return ExitCode::from(2);
    };
    if let Err(error) = answer(path, goal, board) {
        eprintln!("{error}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

#[allow(unsafe_code)]
fn answer(path: &str, goal: &str, board: &str) -> Result<(), Error> {
    let board: Board = board.parse()?;
    let goal = goal.parse::<Goal>()?.board(board.shape())?;
    // SAFETY: the generator replaces a table by a rename, and never writes into one.
    let table = unsafe { Table::map(path, &goal) }?;
    match table.solve(&board)? {
        Some(solution) => println!("{} moves: {solution}", solution.len()),
        None => println!("unsolvable"),
    }
    Ok(())
}
