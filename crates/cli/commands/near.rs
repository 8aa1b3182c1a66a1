//! Solutions that need not be the shortest: `--near` and `--stages` of `solve` and `hint`.

use std::io::Write;

use tilebase::{Board, Metric};
use tilebase_notation::{MoveStyle, format_moves, parse_answer_for};
use tilebase_solver::records::{self, Record};
use tilebase_solver::{Bounded, Effort, Solver, Staging};

use super::answering::{Brief, Found, Query};
use super::stages::print_stage;
use super::steps::Steps;
use crate::context::Context;
use crate::failure::Result;
use crate::output::wording::{best_move_text, distance_text, explain, heading, moves_text};
use crate::output::{Format, Output};

#[derive(clap::Args)]
pub struct NearArgs {
    /// Find a short solution quickly, for a board of any size. It may not be the shortest
    #[arg(long)]
    near: bool,
    /// How hard --near tries. 1 takes milliseconds, 5 under a second, and 9 up to half a minute
    #[arg(long, value_name = "1..9", default_value_t, requires = "near")]
    effort: Effort,
    /// Make --near start from this solution. The answer is never longer
    #[arg(long, value_name = "MOVES", requires = "near")]
    from: Option<String>,
    /// Solve as people do: a row at a time (rows), or rows and columns in turn (fringe). It works at any size
    #[arg(long, value_name = "rows|fringe", num_args = 0..=1, default_missing_value = "rows", conflicts_with = "near")]
    stages: Option<Staging>,
}

impl NearArgs {
    /// The query of `--near` or `--stages`, if one was given.
    pub fn query<'a>(
        &'a self,
        style: MoveStyle,
        with: Extra<'a>,
        brief: Brief,
    ) -> Option<Near<'a>> {
        (self.near || self.stages.is_some()).then_some(Near {
            args: self,
            style,
            with,
            brief,
        })
    }
}

/// What a command prints beside the solution.
#[derive(Clone, Copy)]
pub enum Extra<'a> {
    Steps(&'a Steps),
    NextMove,
}

pub struct Near<'a> {
    args: &'a NearArgs,
    style: MoveStyle,
    with: Extra<'a>,
    brief: Brief,
}

impl Query for Near<'_> {
    type Answer = Option<Bounded>;

    fn ask(&self, solver: &Solver, board: &Board) -> Found<Option<Bounded>> {
        if let Some(staging) = self.args.stages {
            let found = solver.solve_in_stages(board, staging)?;
            return Ok(match self.with {
                Extra::Steps(_) => found,
                Extra::NextMove => found.map(Bounded::without_finished_stages),
            });
        }
        let read = |text| parse_answer_for(text, self.style, board).map_err(Into::into);
        let from = self.args.from.as_deref().map(|text| ("--from", read(text)));
        solver.solve_near_from(board, from, self.args.effort)
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        board: &Board,
        found: Option<Bounded>,
    ) -> Result {
        let (out, found) = (&mut context.out, found.as_ref());
        match (out.format, found, self.with) {
            (Format::Text, ..) => self.text(out, solver, board, found)?,
            (Format::Plain, None, _) => writeln!(out, "unsolvable")?,
            (Format::Plain, Some(found), Extra::Steps(steps)) => {
                steps.plain(out, board, &found.moves)?
            }
            (Format::Plain, Some(found), _) => {
                writeln!(out, "{}", format_moves(board, &found.moves, self.style))?
            }
            (format, ..) => {
                out.answer(board, solver.target(), &self.record(board, found, format))?
            }
        }
        // A board may take long even where there is no search for the optimum.
        context.out.flush()?;
        match self.with {
            Extra::Steps(steps) => {
                let stages = found.map_or(&[][..], |found| &found.stages);
                steps.picture(context, board, found.map(|found| &found.moves), stages)
            }
            Extra::NextMove => Ok(()),
        }
    }

    fn unsolvable(&self, board: &Board, format: Format) -> Record {
        self.record(board, None, format)
    }

    fn brief(&self) -> Option<Brief> {
        Some(self.brief)
    }

    fn style(&self) -> MoveStyle {
        self.style
    }

    fn proves(&self) -> bool {
        false
    }
}

impl Near<'_> {
    fn text(
        &self,
        out: &mut Output,
        solver: &Solver,
        board: &Board,
        found: Option<&Bounded>,
    ) -> Result {
        heading(out, board, solver.target())?;
        let Some(found) = found else {
            return explain(out, board, solver.target());
        };
        match found.distance() {
            Some(distance) => out.line("distance", distance_text(distance, Metric::Single))?,
            None => out.line("length", found)?,
        }
        if let (Extra::NextMove, Some(next)) = (self.with, found.next_move(board)) {
            out.line("next", best_move_text(board, &next, self.style))?;
        }
        match (&found.stages[..], self.with) {
            ([], _) => out.line("moves", moves_text(board, &found.moves, self.style))?,
            ([current, ..], Extra::NextMove) => print_stage(out, "stage", current, self.style)?,
            (stages, Extra::Steps(_)) => {
                for (number, stage) in (1..).zip(stages) {
                    print_stage(out, &format!("stage {number}"), stage, self.style)?;
                }
            }
        }
        if let Extra::Steps(steps) = self.with {
            steps.draw(out, board, &found.moves)?;
        }
        Ok(())
    }

    fn record(&self, board: &Board, found: Option<&Bounded>, format: Format) -> Record {
        let mut record = records::near(board, found, self.style);
        if self.args.stages.is_some() {
            record = record.and(records::stages(found, self.style));
        }
        match self.with {
            Extra::Steps(steps) => steps.add_to(record, board, found.map(|found| &found.moves)),
            Extra::NextMove if format == Format::Csv => {
                let next = found.and_then(|found| found.next_move(board));
                record.and(records::best_move_row(board, next.as_ref(), self.style))
            }
            Extra::NextMove => record.and(records::next_move(board, found, self.style)),
        }
    }
}
