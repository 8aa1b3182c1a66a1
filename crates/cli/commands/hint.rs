use std::io::Write;

use tilebase::Board;
use tilebase_notation::MoveStyle;
use tilebase_solver::{Error, Hint, Solver};

use super::near::{Extra, NearArgs};
use crate::answers::{Question, answer_all};
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::input::InputArgs;
use crate::next_move::{self, NextMove};
use crate::output::{Format, Output, Value};
use crate::wording::{Standing, distance_text, explain, heading};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase hint 312475680
  tilebase hint 867254301 --goal last --format json
  tilebase hint game.txt --near --effort 3 --from REST_OF_THE_LAST_PLAN")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
    #[command(flatten)]
    near: NearArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let style = self.moves.style(self.solver.metric())?;
        let input = self.input.open()?;
        match self.near.question(style, Extra::NextMove) {
            Some(near) => answer_all(context, &input, &self.solver, &near),
            None => answer_all(context, &input, &self.solver, &Hints(style)),
        }
    }
}

struct Hints(MoveStyle);

impl Question for Hints {
    type Answer = Option<Hint>;

    fn ask(&self, solver: &Solver, board: &Board) -> std::result::Result<Option<Hint>, Error> {
        solver.hint(board)
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        standing: Standing,
        board: &Board,
        hint: Option<Hint>,
    ) -> Result {
        let out = &mut context.out;
        let distance = hint.as_ref().map(|hint| hint.distance);
        let best = hint.map(|hint| hint.best_moves).unwrap_or_default();
        let moves: Vec<_> = best
            .into_iter()
            .map(|best| NextMove::new(board, best, self.0))
            .collect();
        let start = [
            ("board", Value::Board(board)),
            ("goal", Value::goal(solver.target())),
            ("distance", Value::distance(distance)),
        ];
        match out.format {
            Format::Text => text(out, solver, standing, board, distance, &moves)?,
            Format::Plain => {
                write!(out, "{}", distance.map_or(-1, i64::from))?;
                for next in &moves {
                    write!(out, "\t{}", next.plain())?;
                }
                writeln!(out)?;
            }
            Format::Json => {
                let list = moves.iter().map(NextMove::json).collect();
                out.record(&[&start[..], &[("best_moves", Value::Json(&list))]].concat())?;
            }
            // A row for each best move.
            Format::Csv => {
                for next in moves
                    .iter()
                    .map(Some)
                    .chain(moves.is_empty().then_some(None))
                {
                    out.record(
                        &start
                            .into_iter()
                            .chain(NextMove::csv(next))
                            .collect::<Vec<_>>(),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn columns(&self, format: Format) -> Vec<&'static str> {
        if format == Format::Csv {
            [&["distance"][..], &next_move::CSV_COLUMNS].concat()
        } else {
            vec!["distance", "best_moves"]
        }
    }

    fn proof_style(&self) -> Option<MoveStyle> {
        Some(self.0)
    }
}

fn text(
    out: &mut Output,
    solver: &Solver,
    standing: Standing,
    board: &Board,
    distance: Option<u32>,
    moves: &[NextMove],
) -> Result {
    heading(out, board, solver.target(), standing)?;
    let Some(distance) = distance else {
        return explain(out, board, solver.target(), standing);
    };
    out.line("distance", distance_text(distance, solver.metric()))?;
    for (number, next) in moves.iter().enumerate() {
        out.line(if number == 0 { "best" } else { "" }, next.text())?;
    }
    Ok(())
}
