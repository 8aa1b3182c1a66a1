//! The commands, one file each, and what several of them share.

mod answering;
mod apply;
mod audit;
mod check;
mod completions;
mod distance;
mod export;
mod generate;
mod grade;
mod hint;
mod info;
mod list;
mod near;
mod scramble;
mod search;
mod solve;
mod stages;
mod steps;
mod table;
mod verify;

use clap::Subcommand;

use crate::context::Context;
use crate::failure::Result;

// Deferring builds the flags of only the command that is run, which halves the start-up time.
// The order is that of the groups in `help`.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the fewest moves from each board to the goal, or -1 if it is unsolvable
    Distance(distance::Args),
    /// Print a shortest solution of each board
    Solve(solve::Args),
    /// Print the distance to the goal and every best next move
    Hint(hint::Args),
    /// Play moves on a board, and print the result
    Apply(apply::Args),
    /// Say whether a board is solvable, and why
    Check(check::Args),
    /// Draw random boards, at a given distance if you like
    Scramble(scramble::Args),
    /// List every solvable board with its distance, best moves and number of solutions
    Export(export::Args),
    /// Run a textbook search, such as BFS or A*, and count its work
    Search(search::Args),
    /// Check whether a heuristic is admissible and consistent
    Audit(audit::Args),
    /// Grade answers by playing their moves
    Grade(grade::Args),
    /// Build a table and save it in the tables folder
    Generate(generate::Args),
    /// Describe a table, with the number of boards at each distance
    Info(info::Args),
    /// List the tables on disk
    List(list::Args),
    /// Check a table's checksums, then prove that every entry is right
    Verify(verify::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(&self, context: &mut Context) -> Result {
        match self {
            Command::Distance(args) => args.run(context),
            Command::Solve(args) => args.run(context),
            Command::Hint(args) => args.run(context),
            Command::Apply(args) => args.run(context),
            Command::Check(args) => args.run(context),
            Command::Scramble(args) => args.run(context),
            Command::Export(args) => args.run(context),
            Command::Search(args) => args.run(context),
            Command::Audit(args) => args.run(context),
            Command::Grade(args) => args.run(context),
            Command::Generate(args) => args.run(context),
            Command::Info(args) => args.run(context),
            Command::List(args) => args.run(context),
            Command::Verify(args) => args.run(context),
            Command::Completions(args) => args.run(context),
        }
    }
}
