use std::io::Write;
use std::num::NonZeroUsize;

use tilebase::{Board, Solution};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::Solver;
use tilebase_solver::records::{self, Record};

use super::answering::{Brief, Found, Query, answer_all};
use super::near::{Extra, NearArgs};
use super::steps::{Steps, StepsArgs};
use crate::args::{MovesArgs, SolverArgs, StudyArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::input::InputArgs;
use crate::output::wording::{distance_text, explain, heading, moves_text};
use crate::output::{Format, Output};

#[derive(clap::Args)]
#[command(mut_arg("partition", |flag| flag.conflicts_with_all(["near", "stages"])),
    mut_arg("stats", |flag| flag.conflicts_with_all(["near", "stages"])),
    after_help = "\
Examples:
  tilebase solve 312475680
  tilebase solve '1 2 3/4 0 5/7 8 6' --goal last --steps --svg steps.svg
  tilebase solve 867254301 --goal last --all --limit 5
  tilebase solve boards.txt --goal '1 2 3/? ? ?/? ? ?'
  tilebase solve 867254301 --goal last --stages rows --moves number
  tilebase solve boards.txt --moves number --format json
  tilebase scramble --shape 10x10 --goal last | tilebase solve --near")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
    #[command(flatten)]
    steps: StepsArgs,
    #[command(flatten)]
    near: NearArgs,
    /// List every shortest solution, sorted alphabetically by the blank's moves
    #[arg(long, conflicts_with_all = ["near", "stages"])]
    all: bool,
    /// With --all, stop after this many solutions
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Count the shortest solutions, without listing them
    #[arg(long, conflicts_with_all = ["all", "steps", "near", "stages"])]
    count_solutions: bool,
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let input = self.input.open()?;
        let style = self.moves.style(self.solver.metric())?;
        let steps = self.steps.open(&self.input, self.solver.metric(), style)?;
        match self.near.query(style, Extra::Steps(&steps), brief) {
            Some(near) => answer_all(context, &input, &self.solver, &near),
            None => answer_all(
                context,
                &input,
                &self.solver,
                &Solve {
                    args: self,
                    steps,
                    style,
                },
            ),
        }
    }
}

fn brief(solver: &Solver, board: &Board, style: MoveStyle) -> Found<String> {
    Ok(match solver.solve(board)? {
        None => "unsolvable".into(),
        Some(moves) if moves.is_empty() => "already solved".into(),
        Some(moves) => {
            let distance = distance_text(moves.len() as u32, solver.metric());
            format!("{distance}, {}", format_moves(board, &moves, style))
        }
    })
}

struct Solve<'a> {
    args: &'a Args,
    steps: Steps,
    style: MoveStyle,
}

enum Solved {
    /// `None` if the board is unsolvable.
    First(Option<Solution>),
    All(Vec<Solution>),
    Counted(Option<(Solution, u64)>),
}

impl Solved {
    fn solutions(&self) -> &[Solution] {
        match self {
            Solved::First(first) => first.as_slice(),
            Solved::All(all) => all,
            Solved::Counted(found) => found
                .as_ref()
                .map_or(&[], |(first, _)| std::slice::from_ref(first)),
        }
    }

    fn count(&self) -> Option<u64> {
        match self {
            Solved::Counted(found) => Some(found.as_ref().map_or(0, |&(_, count)| count)),
            _ => None,
        }
    }
}

impl Query for Solve<'_> {
    type Answer = Solved;

    #[inline]
    fn ask(&self, solver: &Solver, board: &Board) -> Found<Solved> {
        Ok(if self.args.count_solutions {
            Solved::Counted(solver.solve_and_count(board)?)
        } else if self.args.all {
            Solved::All(
                solver.solutions(board, self.args.limit.map_or(usize::MAX, NonZeroUsize::get))?,
            )
        } else {
            Solved::First(solver.solve(board)?)
        })
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        board: &Board,
        answer: Solved,
    ) -> Result {
        let (out, solutions) = (&mut context.out, answer.solutions());
        match out.format {
            Format::Text => self.text(out, solver, board, &answer)?,
            Format::Plain => self.plain(out, board, &answer)?,
            Format::Json | Format::Csv => {
                let unsolvable = solutions.is_empty().then_some(None);
                for solution in solutions.iter().map(Some).chain(unsolvable) {
                    out.answer(
                        board,
                        solver.target(),
                        &self.record(board, solution, answer.count()),
                    )?;
                }
            }
        }
        self.steps.picture(context, board, solutions.first(), &[])
    }

    fn unsolvable(&self, board: &Board, _: Format) -> Record {
        self.record(board, None, self.args.count_solutions.then_some(0))
    }

    fn brief(&self) -> Option<Brief> {
        Some(brief)
    }

    fn style(&self) -> MoveStyle {
        self.style
    }

    fn study(&self) -> Option<&StudyArgs> {
        Some(&self.args.study)
    }
}

impl Solve<'_> {
    fn text(&self, out: &mut Output, solver: &Solver, board: &Board, answer: &Solved) -> Result {
        heading(out, board, solver.target())?;
        let Some(first) = answer.solutions().first() else {
            return explain(out, board, solver.target());
        };
        out.line(
            "distance",
            distance_text(first.len() as u32, solver.metric()),
        )?;
        if let Some(count) = answer.count() {
            return Ok(out.line("solutions", count)?);
        }
        for (number, solution) in answer.solutions().iter().enumerate() {
            let moves = || format_moves(board, solution, self.style);
            match number {
                0 => out.line("moves", moves_text(board, solution, self.style))?,
                _ if self.steps.are_shown => {
                    out.paragraph().and_then(|()| out.line("moves", moves()))?
                }
                _ => out.line("", moves())?,
            }
            self.steps.draw(out, board, solution)?;
        }
        Ok(())
    }

    fn plain(&self, out: &mut Output, board: &Board, answer: &Solved) -> Result {
        if let Some(count) = answer.count() {
            return Ok(writeln!(out, "{count}")?);
        } else if answer.solutions().is_empty() {
            writeln!(out, "unsolvable")?;
        }
        let mut solutions = answer.solutions().iter();
        Ok(solutions.try_for_each(|solution| self.steps.plain(out, board, solution))?)
    }

    fn record(&self, board: &Board, solution: Option<&Solution>, count: Option<u64>) -> Record {
        let record = match (records::solution(board, solution, self.style), count) {
            (record, Some(count)) => record.with("solutions", count),
            (record, None) => record,
        };
        self.steps.add_to(record, board, solution)
    }
}
