use std::ffi::OsString;
use std::io::Write;

use tilebase::Board;
use tilebase_solver::{Error, Solver};

use crate::answers::{Question, answer_all};
use crate::args::SolverArgs;
use crate::bulk;
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, Value};
use crate::wording::Standing;

#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  tilebase distance 312475680
  tilebase distance 1 2 3 4 0 5 7 8 6 --goal last
  tilebase distance boards.txt --format csv
  my-program | tilebase distance        each line is answered as it arrives")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    /// What the program's `words` come to, if they ask for distances and have no flag. Scripts start
    /// that once a board, and building clap's parser would be an eighth of each run.
    pub fn without_flags(mut words: impl Iterator<Item = OsString>) -> Option<Args> {
        words.nth(1).filter(|command| command == "distance")?;
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let boards: Option<_> = words
            .map(|word| (!is_flag(&word)).then_some(word))
            .collect();
        Some(Args {
            input: InputArgs::bare(boards?),
            solver: SolverArgs::default(),
        })
    }

    pub fn run(&self, context: &mut Context) -> Result {
        answer_all(context, &self.input.open()?, &self.solver, self)
    }
}

impl Question for Args {
    type Answer = Option<u32>;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Option<u32>, Error> {
        solver.distance(board)
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        _: Standing,
        board: &Board,
        distance: Option<u32>,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text | Format::Plain => writeln!(out, "{}", distance.map_or(-1, i64::from))?,
            Format::Json | Format::Csv => out.record(&[
                ("board", Value::Board(board)),
                ("goal", Value::goal(solver.target())),
                ("distance", Value::distance(distance)),
            ])?,
        }
        Ok(())
    }

    fn columns(&self, _: Format) -> Vec<&'static str> {
        vec!["distance"]
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn in_bulk(&self, out: &mut Output, solver: &Solver, boards: &Boards<'_>) -> Result<bool> {
        solver
            .table_for(boards.cells)?
            .map_or(Ok(false), |table| bulk::distances(out, table, boards))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Cli;
    use crate::args::GlobalArgs;
    use crate::commands::Command;

    fn words(line: &str) -> impl Iterator<Item = OsString> {
        line.split(' ').map(OsString::from)
    }

    #[test]
    fn words_without_flags_mean_what_they_do_to_clap() {
        for line in [
            "t distance",
            "t distance 312475680",
            "t distance a.txt  help 1",
        ] {
            let cli = Cli::parse_from(words(line));
            let Command::Distance(parsed) = cli.command else {
                panic!("{line} asks for distances");
            };
            let direct = Args::without_flags(words(line)).unwrap();
            assert_eq!(
                format!("{direct:?} {:?}", GlobalArgs::default()),
                format!("{parsed:?} {:?}", cli.global)
            );
        }
        for line in [
            "t",
            "t solve 1",
            "t distance 1 -g last",
            "t distance -",
            "t --no-generate distance",
        ] {
            assert!(Args::without_flags(words(line)).is_none(), "{line}");
        }
    }
}
