use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use tilebase::{Board, Metric, Solution, Target};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Error, Solver};

use super::near::{Extra, NearArgs};
use crate::answers::{Question, answer_all};
use crate::args::{MovesArgs, SolverArgs};
use crate::bulk;
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::memo::Memo;
use crate::output::{Format, Output, Value};
use crate::steps::StepsArgs;
use crate::wording::{Standing, distance_text, explain, heading, moves_text, note_nearer_goal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase solve 312475680
  tilebase solve '1 2 3/4 0 5/7 8 6' --goal last --steps --svg steps.svg
  tilebase solve 867254301 --goal last --all --limit 5
  tilebase solve boards.txt --goal '1 2 3/? ? ?/? ? ?'
  tilebase solve boards.txt --moves number --format json
  tilebase scramble --shape 10x10 | tilebase solve --near")]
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
    /// List every optimal solution, in alphabetical order of blank moves
    #[arg(long, conflicts_with = "near")]
    all: bool,
    /// With --all, stop after this many
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Count the optimal solutions, without listing them
    #[arg(long, conflicts_with_all = ["all", "steps", "near"])]
    count_solutions: bool,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let input = self.input.open()?;
        let style = self.moves.style(self.solver.metric())?;
        match self.near.question(style, Extra::Steps(&self.steps)) {
            Some(near) => answer_all(context, &input, &self.solver, &near),
            None => answer_all(
                context,
                &input,
                &self.solver,
                &Solve {
                    args: self,
                    style,
                    memo: Mutex::default(),
                },
            ),
        }
    }
}

struct Solve<'a> {
    args: &'a Args,
    style: MoveStyle,
    memo: Mutex<Memo>,
}

struct Answer {
    /// None if the board is unsolvable.
    solutions: Vec<Solution>,
    count: Option<u64>,
}

impl Question for Solve<'_> {
    type Answer = Answer;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Answer, Error> {
        if self.args.count_solutions {
            let (first, count) = solver.solve_and_count(board)?.unzip();
            return Ok(Answer {
                solutions: Vec::from_iter(first),
                count: count.or(Some(0)),
            });
        }
        let limit = self.args.limit.map_or(usize::MAX, NonZeroUsize::get);
        Ok(Answer {
            solutions: match self.args.all {
                true => solver.solutions(board, limit)?,
                false => Vec::from_iter(solver.solve(board)?),
            },
            count: None,
        })
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        answer: Answer,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text => self.text(out, solver, standing, board, &answer)?,
            Format::Plain => self.plain(out, board, &answer)?,
            Format::Json | Format::Csv => self.records(out, solver.target(), board, &answer)?,
        }
        match standing {
            Standing::Usual => Ok(()),
            _ => (self.args.steps).picture(context, board, answer.solutions.first(), self.style),
        }
    }

    fn columns(&self, _: Format) -> Vec<&'static str> {
        let extra = [
            self.args.count_solutions.then_some("solutions"),
            self.args.steps.is_shown.then_some("steps"),
        ];
        ["distance", "moves"]
            .into_iter()
            .chain(extra.into_iter().flatten())
            .collect()
    }

    fn proof_style(&self) -> Option<MoveStyle> {
        Some(self.style)
    }

    fn in_bulk(&self, out: &mut Output, solver: &Solver, boards: &Boards<'_>) -> Result<bool> {
        let is_simple = !self.args.all
            && !self.args.count_solutions
            && !self.args.steps.is_wanted()
            && self.style != MoveStyle::Number
            && solver.metric() == Metric::Single;
        if is_simple
            && out.format != Format::Text
            && let Some(table) = solver.table_for(boards.cells)?
        {
            let mut memo = self.memo.lock().unwrap_or_else(PoisonError::into_inner);
            bulk::solutions(out, table, boards, self.style, &mut memo)?;
            return Ok(true);
        }
        Ok(false)
    }
}

impl Solve<'_> {
    fn text(
        &self,
        out: &mut Output,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        answer: &Answer,
    ) -> Result {
        heading(out, board, solver.target(), standing)?;
        let Some(first) = answer.solutions.first() else {
            return explain(out, board, solver.target(), standing);
        };
        let distance = first.len() as u32;
        out.line("distance", distance_text(distance, solver.metric()))?;
        if matches!(standing, Standing::Default | Standing::Doubted) {
            note_nearer_goal(out, solver, board, distance)?;
        }
        if let Some(count) = answer.count {
            return Ok(out.line("solutions", count)?);
        }
        for (number, solution) in answer.solutions.iter().enumerate() {
            let moves = || format_moves(board, solution, self.style);
            match number {
                0 => out.line("moves", moves_text(board, solution, self.style))?,
                _ if self.args.steps.is_shown => {
                    out.paragraph().and_then(|()| out.line("moves", moves()))?
                }
                _ => out.line("", moves())?,
            }
            self.args.steps.draw(out, board, solution, self.style)?;
        }
        Ok(())
    }

    fn plain(&self, out: &mut Output, board: &Board, answer: &Answer) -> Result {
        if let Some(count) = answer.count {
            return Ok(writeln!(out, "{count}")?);
        }
        if answer.solutions.is_empty() {
            writeln!(out, "unsolvable")?;
        }
        for solution in &answer.solutions {
            match self.steps(board, solution) {
                Some(boards) => writeln!(out, "{}", boards.join("\n"))?,
                None => writeln!(out, "{}", format_moves(board, solution, self.style))?,
            }
        }
        Ok(())
    }

    fn records(&self, out: &mut Output, goal: &Target, board: &Board, answer: &Answer) -> Result {
        let unsolvable = answer.solutions.is_empty().then_some(None);
        for solution in answer.solutions.iter().map(Some).chain(unsolvable) {
            let moves = solution.map(|solution| format_moves(board, solution, self.style));
            // An empty cell would read as the goal's empty solution.
            let moves = moves.or((out.format == Format::Csv).then(|| "unsolvable".into()));
            let boards = solution
                .and_then(|solution| self.steps(board, solution))
                .into();
            let mut fields = vec![
                ("board", Value::Board(board)),
                ("goal", Value::goal(goal)),
                (
                    "distance",
                    Value::distance(solution.map(|solution| solution.len() as u32)),
                ),
                ("moves", Value::optional_text(moves.as_ref())),
            ];
            fields.extend(answer.count.map(|count| ("solutions", Value::count(count))));
            fields.extend(
                self.args
                    .steps
                    .is_shown
                    .then_some(("steps", Value::Json(&boards))),
            );
            out.record(&fields)?;
        }
        Ok(())
    }

    fn steps(&self, board: &Board, solution: &Solution) -> Option<Vec<String>> {
        self.args
            .steps
            .list(board, solution, self.args.solver.metric())
    }
}
