//! The loop of the commands that put boards to the solver.

use std::io::Write;

use tilebase::{Board, Metric};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Effort, Error, Solver, UsualGoal};

use crate::args::SolverArgs;
use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::{Boards, Input, Item};
use crate::no_answer::NoAnswer;
use crate::output::{Format, Output};
use crate::wording::{Standing, heading, moves_text};
use crate::{preview, usual};

type Found<T> = std::result::Result<T, Error>;

/// One command's question about a board, and how it prints the answer.
pub trait Question: Sync {
    type Answer: Send;

    fn ask(&self, solver: &Solver, board: &Board) -> Found<Self::Answer>;

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        answer: Self::Answer,
    ) -> Result;

    /// The fields of a record after `board` and `goal`.
    fn columns(&self, format: Format) -> Vec<&'static str>;

    /// If the answer waits for a proof, the style in which to show the best solution known meanwhile.
    fn proof_style(&self) -> Option<MoveStyle> {
        Some(MoveStyle::default())
    }

    /// Whether text output is a line a board, like plain output.
    fn is_bare(&self) -> bool {
        false
    }

    /// Answers all of `boards` at once, if there is a faster way. Says whether it has.
    fn in_bulk(&self, _out: &mut Output, _solver: &Solver, _boards: &Boards<'_>) -> Result<bool> {
        Ok(false)
    }
}

pub fn answer_all(
    context: &mut Context,
    input: &Input<'_>,
    args: &SolverArgs,
    question: &impl Question,
) -> Result {
    let run = Run {
        question,
        columns: question.columns(context.out.format),
    };
    let is_prose = context.out.format == Format::Text && !question.is_bare();
    let (mut solvers, mut watch) = (args.solvers(&context.tables), usual::Watch::new());
    input.for_each(context, &run.columns, |context, item| {
        let boards = match item {
            Item::Boards(boards) => boards,
            Item::Bad(message) => return run.mark(&mut context.out, NoAnswer::Bad(message)),
        };
        let solver = solvers.for_target(boards.goal, args.metric())?;
        // Its table may take long to generate, so the answers before it are shown now.
        if !solver.is_instant() {
            context.out.flush()?;
        }
        if question.is_bare() {
            watch.look_at(&boards);
        }
        if boards.others.is_empty() && question.in_bulk(&mut context.out, solver, &boards)? {
            return Ok(());
        }
        let all: Vec<Board> = boards.iter().collect();
        if boards.goal_given || !is_prose {
            return run.answer(context, solver, &all, Standing::Given, &boards);
        }
        let reasons: Vec<_> = all.iter().map(UsualGoal::of).collect();
        let mut rest = &all[..];
        for alike in reasons.chunk_by(|a, b| a.is_none() && b.is_none()) {
            let part = rest.split_off(..alike.len()).unwrap_or_default();
            match alike[0] {
                None => run.answer(context, solver, part, Standing::Default, &boards)?,
                Some(reason) => {
                    run.answer_for_usual_goal(context, solver, &part[0], reason)?;
                    let is_hopeless = reason == UsualGoal::Close && args.has_default_timeout();
                    let solver = if is_hopeless {
                        &solver.clone().timeout(usual::BRIEF)
                    } else {
                        solver
                    };
                    run.answer(context, solver, part, Standing::Doubted, &boards)?;
                }
            }
        }
        Ok(())
    })
}

struct Run<'a, Q> {
    question: &'a Q,
    columns: Vec<&'static str>,
}

impl<Q: Question> Run<'_, Q> {
    fn mark(&self, out: &mut Output, why: NoAnswer<'_>) -> Result {
        match out.format {
            Format::Text if self.question.is_bare() => Ok(writeln!(out, "?")?),
            _ => Ok(why.print(out, &self.columns)?),
        }
    }

    /// Answers `boards`, whose other fields are those `among` them.
    fn answer(
        &self,
        context: &mut Context,
        solver: &Solver,
        boards: &[Board],
        standing: Standing,
        among: &Boards<'_>,
    ) -> Result {
        let previewed = self
            .question
            .proof_style()
            .filter(|_| boards.len() == 1 && standing != Standing::Doubted);
        let ask = |solver: &Solver, board: &Board| match previewed {
            Some(style) => {
                preview::during(solver, board, style, || self.question.ask(solver, board))
            }
            None => self.question.ask(solver, board),
        };
        let mut indices = 0..;
        solver.batch(boards, ask, |board, answer| {
            among.carry(indices.next().unwrap_or(0), context);
            let warning = answer
                .as_ref()
                .err()
                .and_then(|error| timeout_warning(board, error, standing, solver.metric()));
            self.print(context, solver, standing, board, answer)?;
            match warning {
                Some(warning) => context.warn(Status::Negative, warning),
                // The next search may be long, so its predecessor is shown now.
                None if solver.searches() => Ok(context.out.flush()?),
                None => Ok(()),
            }
        })
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        answer: Found<Q::Answer>,
    ) -> Result {
        match answer {
            Ok(answer) => self
                .question
                .print(context, solver, standing, board, answer),
            Err(Error::Limit {
                lower_bound, best, ..
            }) => {
                let why = NoAnswer::Limit {
                    board,
                    goal: solver.target(),
                    lower_bound,
                    best: best.as_ref(),
                    style: self.question.proof_style().unwrap_or_default(),
                    standing,
                };
                self.mark(&mut context.out, why)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The answer that was not asked for. Nothing in it changes the exit status.
    fn answer_for_usual_goal(
        &self,
        context: &mut Context,
        asked: &Solver,
        board: &Board,
        reason: UsualGoal,
    ) -> Result {
        let goal = usual::announce(&mut context.out, board, reason)?;
        let Some(solver) = usual::solver(&goal, asked.metric(), &context.tables) else {
            return Ok(());
        };
        match self.question.ask(&solver, board) {
            answer @ (Ok(_) | Err(Error::Limit { .. })) => {
                self.print(context, &solver, Standing::Usual, board, answer)?
            }
            // Without its table, a short solution still shows the way.
            Err(_) => {
                if let Ok(Some(found)) = solver.solve_near(board, Effort::MIN) {
                    let (out, style) = (
                        &mut context.out,
                        self.question.proof_style().unwrap_or_default(),
                    );
                    heading(out, board, solver.target(), Standing::Usual)?;
                    out.line("length", &found)?;
                    out.line("moves", moves_text(board, &found.moves, style))?;
                }
            }
        }
        Ok(context.out.flush()?)
    }
}

fn timeout_warning(
    board: &Board,
    error: &Error,
    standing: Standing,
    metric: Metric,
) -> Option<String> {
    let Error::Limit {
        lower_bound, best, ..
    } = error
    else {
        return None;
    };
    let advice = match metric {
        Metric::Single => "; solve --near skips the proof",
        Metric::Multi => "",
    };
    let known = best.as_ref().map_or(String::new(), |best| {
        format!(", and the best known has {}{advice}", best.len())
    });
    Some(match standing {
        Standing::Doubted => format!(
            "{board}: no answer for the default goal in the time given to it; --goal first searches for all of --timeout"
        ),
        _ => format!(
            "{board}: no answer within --timeout; a solution needs at least {lower_bound} moves{known}"
        ),
    })
}
