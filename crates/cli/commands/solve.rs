use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilebase::{Board, Metric, Replay, Solution};
use tilebase_notation::{MoveStyle, draw_steps, format_moves, svg_steps};
use tilebase_solver::{Error, Solver};

use crate::answers::{Question, answer_all};
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, Value};
use crate::wording::{distance_text, explain, heading, legend};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase solve 312475680
  tilebase solve '1 2 3/4 0 5/7 8 6' --goal last --steps --svg steps.svg
  tilebase solve 867254301 --goal last --all --limit 5
  tilebase solve boards.txt --moves number --format json")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
    /// Show every board on the way
    #[arg(long)]
    steps: bool,
    /// Draw one board's solution as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// List every optimal solution, in alphabetical order of blank moves
    #[arg(long)]
    all: bool,
    /// With --all, stop after this many
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Count the optimal solutions, without listing them
    #[arg(long, conflicts_with_all = ["all", "steps"])]
    count_solutions: bool,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let input = self.input.open()?;
        let solve = Solve {
            args: self,
            style: self.moves.style(self.solver.metric())?,
            drawn: AtomicBool::new(false),
        };
        answer_all(context, &input, &self.solver, &solve)
    }
}

struct Solve<'a> {
    args: &'a Args,
    style: MoveStyle,
    drawn: AtomicBool,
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
        among: &Boards<'_>,
        board: &Board,
        answer: Answer,
    ) -> Result {
        let out = &mut context.out;
        match out.format {
            Format::Text => self.text(out, solver, among, board, &answer)?,
            Format::Plain => self.plain(out, board, &answer)?,
            Format::Json | Format::Csv => self.records(out, solver.goal(), board, &answer)?,
        }
        self.picture(context, board, answer.solutions.first())
    }

    fn columns(&self, _: Format) -> Vec<&'static str> {
        let extra = [
            self.args.count_solutions.then_some("solutions"),
            self.args.steps.then_some("steps"),
        ];
        ["distance", "moves"]
            .into_iter()
            .chain(extra.into_iter().flatten())
            .collect()
    }
}

impl Solve<'_> {
    fn text(
        &self,
        out: &mut Output,
        solver: &Solver,
        among: &Boards<'_>,
        board: &Board,
        answer: &Answer,
    ) -> Result {
        heading(out, board, solver.goal())?;
        let Some(first) = answer.solutions.first() else {
            return explain(out, board, solver.goal());
        };
        let distance = first.len() as u32;
        out.line("distance", distance_text(distance, solver.metric()))?;
        if let Some((goal, nearer)) = (!among.goal_given)
            .then(|| solver.nearer_goal(board, distance))
            .flatten()
        {
            out.line(
                "note",
                format_args!(
                    "--goal {goal} is nearer: {}",
                    distance_text(nearer, solver.metric())
                ),
            )?;
        }
        if let Some(count) = answer.count {
            return Ok(out.line("solutions", count)?);
        }
        for (number, solution) in answer.solutions.iter().enumerate() {
            let moves = format_moves(board, solution, self.style);
            match number {
                _ if solution.is_empty() => out.line("moves", "none: this is the goal")?,
                0 => out.line("moves", format_args!("{moves} ({})", legend(self.style)))?,
                _ if self.args.steps => out.paragraph().and_then(|()| out.line("moves", moves))?,
                _ => out.line("", moves)?,
            }
            if self.args.steps {
                let drawing =
                    draw_steps(board, solution, self.style, out.has_colour(), out.width());
                write!(out, "\n{drawing}")?;
            }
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
            let moves = || format_moves(board, solution, self.style);
            writeln!(
                out,
                "{}",
                if self.args.steps {
                    steps(board, solution, self.args.solver.metric()).join("\n")
                } else {
                    moves()
                }
            )?;
        }
        Ok(())
    }

    fn records(&self, out: &mut Output, goal: &Board, board: &Board, answer: &Answer) -> Result {
        let unsolvable = answer.solutions.is_empty().then_some(None);
        for solution in answer.solutions.iter().map(Some).chain(unsolvable) {
            let moves = solution.map(|solution| format_moves(board, solution, self.style));
            // An empty cell would read as the goal's empty solution.
            let moves = moves.or((out.format == Format::Csv).then(|| "unsolvable".into()));
            let boards = solution
                .filter(|_| self.args.steps)
                .map(|solution| steps(board, solution, self.args.solver.metric()))
                .into();
            let mut fields = vec![
                ("board", Value::Text(board)),
                ("goal", Value::Text(goal)),
                (
                    "distance",
                    Value::distance(solution.map(|solution| solution.len() as u32)),
                ),
                ("moves", Value::optional_text(moves.as_ref())),
            ];
            fields.extend(answer.count.map(|count| ("solutions", Value::count(count))));
            fields.extend(self.args.steps.then_some(("steps", Value::Json(&boards))));
            out.record(&fields)?;
        }
        Ok(())
    }

    fn picture(&self, context: &mut Context, board: &Board, solution: Option<&Solution>) -> Result {
        let Some(path) = &self.args.svg else {
            return Ok(());
        };
        let name = path.display();
        if self.drawn.swap(true, Relaxed) {
            return Err(Failure::new(format_args!(
                "{name}: --svg draws one board, and the input has more"
            )));
        }
        let Some(solution) = solution else {
            return context.warn(
                Status::Answered,
                format_args!("{name}: not written, since there is no solution"),
            );
        };
        std::fs::write(path, svg_steps(board, solution, self.style))
            .map_err(|error| Failure::new(format_args!("{name}: cannot write: {error}")))
    }
}

/// Every board on the way, from `start` to the goal.
fn steps(start: &Board, solution: &Solution, metric: Metric) -> Vec<String> {
    let replay = Replay::new(start, metric).moves(solution.iter().copied());
    replay.boards().map(|board| board.to_string()).collect()
}
