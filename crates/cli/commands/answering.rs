//! The loop of the commands that put boards to the solver.

use std::io::Write;

use tilebase::{Board, Goal, Metric, Target};
use tilebase_notation::MoveStyle;
use tilebase_solver::records::{self, Record};
use tilebase_solver::{Bounds, Error, Solver, Stats};

use crate::args::{SolverArgs, StudyArgs};
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, Chosen, Input, Item};
use crate::output::wording::counted;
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

    /// The flags for studying the search, if the command has them.
    fn study(&self) -> Option<&StudyArgs> {
        None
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
    let own = query
        .study()
        .map(|study| study.databases.tables(&context.tables));
    let mut solvers = args.solvers(own.as_ref().unwrap_or(&context.tables));
    let mut usual_solvers = args.solvers(&context.tables);
    if printer.has_stats() {
        context.out.appended = records::stats(Stats::default()).blank();
    }
    let fields = printer.blank.clone().and(context.out.appended.clone());
    input.for_each(context, &fields, |context, item| {
        let boards = match item {
            Item::Boards(boards) => boards,
            Item::Bad(_) if printer.is_bare(format) => return Ok(writeln!(context.out, "?")?),
            Item::Bad(message) => {
                return Ok(no_answer::bad(&mut context.out, &printer.blank, message)?);
            }
        };
        let usual = match boards.chosen {
            Chosen::Default(_) if format == Format::Text && query.brief().is_some() => Some(
                usual_solvers
                    .for_goal(
                        &Goal::Last.board(boards.shape)?.with_labels(boards.labels),
                        args.metric(),
                    )?
                    .clone(),
            ),
            _ => None,
        };
        let solver = solvers.for_target(boards.goal()?, args.metric())?;
        // Its table may take long to generate, so the answers before it are shown now.
        if !solver.is_instant() {
            context.out.flush()?;
        }
        if boards.others.is_empty()
            && boards.labels.is_none()
            && !printer.has_stats()
            && query.in_bulk(&mut context.out, solver, &boards)?
        {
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

    fn has_stats(&self) -> bool {
        self.query.study().is_some_and(|study| study.stats)
    }

    #[inline]
    fn ask(&self, solver: &Solver, board: &Board) -> (Found<Q::Answer>, Option<Stats>) {
        if !self.has_stats() {
            return (self.query.ask(solver, board), None);
        }
        let (answer, stats) = solver.measure(board, |solver, board| self.query.ask(solver, board));
        (answer, Some(stats))
    }

    /// Ends an answer that is not a record with its work. A line a board has no room for that.
    fn tell_stats(&self, context: &mut Context, board: &Board, stats: Stats) -> Result {
        let (format, seconds) = (context.out.format, stats.time.as_secs_f64());
        if format.is_for_records() {
            context.out.appended = records::stats(stats).blank();
        } else if format == Format::Plain || self.is_bare(format) {
            let work = format_args!("{board}: generated {} in {seconds:.6} s", stats.generated);
            context.warn(Status::Answered, work)?;
        } else {
            context.out.line("generated", stats.generated)?;
            context.out.line("seconds", format_args!("{seconds:.6}"))?;
        }
        Ok(())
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
            true => preview::during(solver, board, query.style(), || self.ask(solver, board)),
            false => self.ask(solver, board),
        };
        let mut indices = 0..;
        solver.batch(&all, ask, |board, (answer, stats)| {
            boards.carry(indices.next().unwrap_or(0), context);
            if let Some(stats) = stats {
                context.out.appended = records::stats(stats);
            }
            let usual = usual.filter(|_| answer.is_ok());
            match answer {
                Ok(answer) => query.print(context, solver, board, answer)?,
                Err(error) => {
                    self.fall_short(context, board, solver.target(), solver.metric(), error)?
                }
            }
            if let Some(stats) = stats {
                self.tell_stats(context, board, stats)?;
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

    /// Marks a board whose search timed out, or that is beyond --at-most. Any other error ends the run.
    fn fall_short(
        &self,
        context: &mut Context,
        board: &Board,
        goal: &Target,
        metric: Metric,
        error: Error,
    ) -> Result {
        let Some(bounds) = error.bounds() else {
            return Err(error.into());
        };
        let (best, warning) = match error {
            Error::Limit { best, .. } => (best, timeout_warning(board, bounds, metric)),
            _ => {
                let least = counted(bounds.lower, "move");
                (
                    None,
                    format!("{board}: beyond --at-most; a solution needs at least {least}"),
                )
            }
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
        context.warn(Status::Negative, warning)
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
