//! The `tilebase` command: arguments in, text out. The puzzle logic is in the library crates.

mod args;
mod commands;
mod context;
mod failure;
mod help;
mod input;
mod output;

use std::ffi::OsString;

use clap::Parser;

use crate::args::GlobalArgs;
use crate::commands::Command;
use crate::context::Context;
use crate::failure::Failure;
use crate::output::Format;

/// Exact answers for sliding-tile puzzles
#[derive(Parser)]
#[command(name = "tilebase", version, max_term_width = 100, after_help = ABOUT)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

const ABOUT: &str = "\
A board is its tiles row by row, with 0 for the blank. U, D, L and R say where the blank goes.
Give the goal with --goal: last is the usual puzzle, and first is the one in search papers.
Only 3x3 has a default, which is first: 0 1 2/3 4 5/6 7 8.

Examples:
  tilebase solve 312475680
  tilebase solve '1 2 3/4 0 5/7 8 6' --goal last --steps
  tilebase solve large.txt --goal last --near
  tilebase distance boards.csv

The exit status is 0 for an answer, and 1 for a negative verdict or a search that reached its limit.
It is 2 for bad usage, bad input or a file that cannot be used.";

/// Runs the command and gives its exit status. The first argument is the program's name.
///
/// This is a library only so that the Python package can hold the command too.
pub fn run(arguments: &[OsString]) -> u8 {
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| help::exit(error, arguments));
    let mut context = Context::new(&cli.global);
    let outcome = match cli.global.bom && cli.global.format != Format::Csv {
        true => Err(Failure::new("--bom needs --format csv")),
        false => cli.command.run(&mut context),
    };
    context.finish(outcome)
}
