//! The loop of the commands that put boards to the solver.

use std::io::Write;

use tilebase::{Board, Goal, Metric, Target};
use tilebase_notation::MoveStyle;
use tilebase_solver::records::Record;
use tilebase_solver::{Bounds, Error, Solver};

use crate::args::SolverArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, Chosen, Input, Item};
use crate::output::{Format, Output, no_answer, preview};

pub type Found<T> = std::result::Result<T, Error>;

/// What one command asks about a board, and how it prints the answer.
pub trait Query: Sync {
    type Answer: Send;

    fn ask(&self, solver: &Solver, board: &Board) -> Found<Self::Answer>;

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        board: &Board,
        answer: Self::Answer,
    ) -> Result;

    /// The record of `board` if it is unsolvable. Every record has its fields.
    fn unsolvable(&self, board: &Board, format: Format) -> Record;

    /// The answer in a few words. It is `None` where text output is a line a board, like plain output.
    fn brief(&self) -> Option<Brief>;

    /// The style in which moves are written.
    fn style(&self) -> MoveStyle;

    /// Whether the answer waits for a proof, so that the best solution known is worth showing meanwhile.
    fn proves(&self) -> bool {
        true
    }

    /// Answers all of `boards` at once, if there is a faster way. Says whether it has.
    fn in_bulk(&self, _out: &mut Output, _solver: &Solver, _boards: &Boards<'_>) -> Result<bool> {
        Ok(false)
    }
}

/// Answers for a board in a few words.
pub type Brief = fn(&Solver, &Board, MoveStyle) -> Found<String>;

/// Any board, for a record that is wanted only for its fields.
pub fn any_board() -> Board {
    "01/23".parse().expect("it is a board")
}

pub fn answer_all(
    context: &mut Context,
    input: &Input<'_>,
    args: &SolverArgs,
    query: &impl Query,
) -> Result {
    let format = context.out.format;
    let printer = Printer {
        query,
        blank: query.unsolvable(&any_board(), format).blank(),
    };
    let mut solvers = args.solvers(&context.tables);
    input.for_each(context, &printer.blank, |context, item| {
        let boards = match item {
            Item::Boards(boards) => boards,
            Item::Bad(_) if printer.is_bare(format) => return Ok(writeln!(context.out, "?")?),
            Item::Bad(message) => {
                return Ok(no_answer::bad(&mut context.out, &printer.blank, message)?);
            }
        };
        let usual = match boards.chosen {
            Chosen::Default(_) if format == Format::Text && query.brief().is_some() => Some(
                solvers
                    .get(boards.shape, Some(&Goal::Last), args.metric())?
                    .clone(),
            ),
            _ => None,
        };
        let solver = solvers.for_target(boards.goal()?, args.metric())?;
        // Its table may take long to generate, so the answers before it are shown now.
        if !solver.is_instant() {
            context.out.flush()?;
        }
        if boards.others.is_empty() && query.in_bulk(&mut context.out, solver, &boards)? {
            return Ok(());
        }
        printer.answer(context, solver, usual.as_ref(), &boards)
    })
}

struct Printer<'a, Q> {
    query: &'a Q,
    blank: Record,
}

impl<Q: Query> Printer<'_, Q> {
    fn is_bare(&self, format: Format) -> bool {
        format == Format::Text && self.query.brief().is_none()
    }

    /// `usual` answers for `--goal last`, where the user has given no goal.
    fn answer(
        &self,
        context: &mut Context,
        solver: &Solver,
        usual: Option<&Solver>,
        boards: &Boards<'_>,
    ) -> Result {
        let (query, all) = (self.query, Vec::from_iter(boards.iter()));
        let ask = |solver: &Solver, board: &Board| match all.len() == 1 && query.proves() {
            true => preview::during(solver, board, query.style(), || query.ask(solver, board)),
            false => query.ask(solver, board),
        };
        let mut indices = 0..;
        solver.batch(&all, ask, |board, answer| {
            boards.carry(indices.next().unwrap_or(0), context);
            match answer {
                Ok(answer) => query.print(context, solver, board, answer)?,
                Err(error) => {
                    return self.fall_short(
                        context,
                        board,
                        solver.target(),
                        solver.metric(),
                        error,
                    );
                }
            }
            if let Some((usual, brief)) = usual.zip(query.brief()) {
                let answer = brief(usual, board, query.style())?;
                context
                    .out
                    .line("note", format_args!("with --goal last: {answer}"))?;
            }
            // The next search may be long, so its predecessor is shown now.
            if solver.searches() {
                context.out.flush()?;
            }
            Ok(())
        })
    }

    /// Marks a board whose search timed out. Any other error ends the run.
    fn fall_short(
        &self,
        context: &mut Context,
        board: &Board,
        goal: &Target,
        metric: Metric,
        error: Error,
    ) -> Result {
        let (Some(bounds), Error::Limit { best, .. }) = (error.bounds(), &error) else {
            return Err(error.into());
        };
        let (out, style) = (&mut context.out, self.query.style());
        match self.is_bare(out.format) {
            true => writeln!(out, "?")?,
            false => no_answer::limit(
                out,
                &self.blank,
                (board, goal),
                bounds.lower,
                best.as_ref(),
                style,
            )?,
        }
        context.warn(Status::Negative, timeout_warning(board, bounds, metric))
    }
}

fn timeout_warning(board: &Board, bounds: Bounds, metric: Metric) -> String {
    let advice = match metric {
        Metric::Single => "; solve --near skips the proof",
        Metric::Multi => "",
    };
    let known = bounds
        .upper
        .map(|length| format!(", and the best known has {length}{advice}"));
    format!(
        "{board}: no answer within --timeout; a solution needs at least {} moves{}",
        bounds.lower,
        known.unwrap_or_default()
    )
}
