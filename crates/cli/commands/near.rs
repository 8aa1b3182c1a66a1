//! `solve --near` and `hint --near`.

use std::io::Write;

use tilebase::{Board, Metric, Target};
use tilebase_notation::{MoveStyle, format_moves, parse_answer};
use tilebase_solver::{Bounded, Effort, Error, Solver};

use crate::answers::Question;
use crate::context::Context;
use crate::failure::Result;
use crate::next_move::{self, NextMove};
use crate::output::{Format, Output, Value};
use crate::steps::StepsArgs;
use crate::wording::{Standing, distance_text, explain, heading, moves_text, note_nearer_goal};

#[derive(clap::Args)]
pub struct NearArgs {
    /// Find a short solution at any size, and prove how far from optimal it can be; at --timeout,
    /// give the best so far
    #[arg(long)]
    near: bool,
    /// The work of --near: 1 takes milliseconds, 5 under a second, 9 up to half a minute; a higher
    /// one is never longer
    #[arg(long, value_name = "1..9", default_value_t, requires = "near")]
    effort: Effort,
    /// With --near, start from this solution, and give none longer
    #[arg(long, value_name = "MOVES", requires = "near")]
    from: Option<String>,
}

impl NearArgs {
    /// The question of `--near`, if it was given.
    pub fn question<'a>(&'a self, style: MoveStyle, with: Extra<'a>) -> Option<Near<'a>> {
        self.near.then_some(Near {
            args: self,
            style,
            with,
        })
    }
}

/// What a command prints beside the solution.
#[derive(Clone, Copy)]
pub enum Extra<'a> {
    Steps(&'a StepsArgs),
    NextMove,
}

pub struct Near<'a> {
    args: &'a NearArgs,
    style: MoveStyle,
    with: Extra<'a>,
}

impl Question for Near<'_> {
    type Answer = Option<Bounded>;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Option<Bounded>, Error> {
        let Some(from) = &self.args.from else {
            return solver.solve_near(board, self.args.effort);
        };
        let blame = |cause: &str| Error::Impossible(format!("--from: {cause}"));
        let from =
            parse_answer(from, self.style, board.shape()).map_err(|error| blame(error.cause()))?;
        match solver.shorten(board, &from, self.args.effort) {
            Err(error @ (Error::IllegalMove { .. } | Error::Unfinished { .. })) => {
                Err(blame(&error.cause()))
            }
            found => found.map(Some),
        }
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        found: Option<Bounded>,
    ) -> Result {
        let (out, found) = (&mut context.out, found.as_ref());
        match (out.format, found) {
            (Format::Text, _) => self.text(out, solver, standing, board, found)?,
            (Format::Plain, None) => writeln!(out, "unsolvable")?,
            (Format::Plain, Some(found)) => match self.steps(board, found) {
                Some(boards) => writeln!(out, "{}", boards.join("\n"))?,
                None => writeln!(out, "{}", format_moves(board, &found.moves, self.style))?,
            },
            (Format::Json | Format::Csv, _) => self.record(out, solver.target(), board, found)?,
        }
        // A board may take long even where there is no search for the optimum.
        context.out.flush()?;
        match self.with {
            Extra::Steps(steps) if standing != Standing::Usual => {
                steps.picture(context, board, found.map(|found| &found.moves), self.style)
            }
            _ => Ok(()),
        }
    }

    fn columns(&self, format: Format) -> Vec<&'static str> {
        let extra: &[&str] = match self.with {
            Extra::Steps(args) if args.is_shown => &["steps"],
            Extra::Steps(_) => &[],
            Extra::NextMove if format == Format::Csv => &next_move::CSV_COLUMNS,
            Extra::NextMove => &["next_move"],
        };
        [&["distance", "moves", "length", "lower_bound"], extra].concat()
    }

    fn proof_style(&self) -> Option<MoveStyle> {
        None
    }
}

impl Near<'_> {
    fn steps(&self, board: &Board, found: &Bounded) -> Option<Vec<String>> {
        match self.with {
            Extra::Steps(args) => args.list(board, &found.moves, Metric::Single),
            Extra::NextMove => None,
        }
    }

    fn next_move(&self, board: &Board, found: &Bounded) -> Option<NextMove> {
        let next = found
            .next_move(board)
            .filter(|_| matches!(self.with, Extra::NextMove))?;
        Some(NextMove::new(board, next, self.style))
    }

    fn text(
        &self,
        out: &mut Output,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        found: Option<&Bounded>,
    ) -> Result {
        heading(out, board, solver.target(), standing)?;
        let Some(found) = found else {
            return explain(out, board, solver.target(), standing);
        };
        match found.distance() {
            Some(distance) => out.line("distance", distance_text(distance, Metric::Single))?,
            None => out.line("length", found)?,
        }
        if matches!(standing, Standing::Default | Standing::Doubted) {
            note_nearer_goal(out, solver, board, found.lower_bound)?;
        }
        if let Some(next) = self.next_move(board, found) {
            out.line("next", next.text())?;
        }
        out.line("moves", moves_text(board, &found.moves, self.style))?;
        if let Extra::Steps(steps) = self.with {
            steps.draw(out, board, &found.moves, self.style)?;
        }
        Ok(())
    }

    fn record(
        &self,
        out: &mut Output,
        goal: &Target,
        board: &Board,
        found: Option<&Bounded>,
    ) -> Result {
        let moves = found.map(|found| format_moves(board, &found.moves, self.style));
        // An empty cell would read as the goal's empty solution.
        let moves = moves.or((out.format == Format::Csv).then(|| "unsolvable".into()));
        let count = |count: Option<u32>| count.map_or(Value::Null, Value::count);
        let mut fields = vec![
            ("board", Value::Board(board)),
            ("goal", Value::goal(goal)),
            (
                "distance",
                found.map_or(Value::distance(None), |found| count(found.distance())),
            ),
            ("moves", Value::optional_text(moves.as_ref())),
            ("length", count(found.map(Bounded::length))),
            ("lower_bound", count(found.map(|found| found.lower_bound))),
        ];
        let steps = found.and_then(|found| self.steps(board, found)).into();
        let next = found.and_then(|found| self.next_move(board, found));
        let object = next.as_ref().map(NextMove::json).into();
        match self.with {
            Extra::Steps(args) => {
                fields.extend(args.is_shown.then_some(("steps", Value::Json(&steps))))
            }
            Extra::NextMove if out.format == Format::Csv => {
                fields.extend(NextMove::csv(next.as_ref()))
            }
            Extra::NextMove => fields.push(("next_move", Value::Json(&object))),
        }
        Ok(out.record(&fields)?)
    }
}
