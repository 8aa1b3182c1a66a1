use std::io::Write;

use tilebase::Board;
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::records::{self, Record};
use tilebase_solver::{BestMove, Hint, Solver};

use super::answering::{Brief, Found, Query, answer_all};
use super::near::{Extra, NearArgs};
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::input::InputArgs;
use crate::output::wording::{best_move_text, distance_text, explain, heading};
use crate::output::{Format, Output};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase hint 312475680
  tilebase hint 867254301 --goal last --format json
  tilebase hint game.txt --goal last --near --effort 3 --from REST_OF_THE_LAST_PLAN")]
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
        match self.near.query(style, Extra::NextMove, brief) {
            Some(near) => answer_all(context, &input, &self.solver, &near),
            None => answer_all(context, &input, &self.solver, &BestMoves(style)),
        }
    }
}

fn brief(solver: &Solver, board: &Board, style: MoveStyle) -> Found<String> {
    Ok(match solver.hint(board)? {
        None => "unsolvable".into(),
        Some(hint) if hint.distance == 0 => "already solved".into(),
        Some(hint) => {
            let names = hint
                .best_moves
                .iter()
                .map(|best| format_moves(board, &[best.step], style));
            let distance = distance_text(hint.distance, solver.metric());
            format!(
                "{distance}, starting with {}",
                Vec::from_iter(names).join(" or ")
            )
        }
    })
}

struct BestMoves(MoveStyle);

impl Query for BestMoves {
    type Answer = Option<Hint>;

    fn ask(&self, solver: &Solver, board: &Board) -> Found<Option<Hint>> {
        solver.hint(board)
    }

    fn print(
        &self,
        context: &mut Context,
        solver: &Solver,
        board: &Board,
        hint: Option<Hint>,
    ) -> Result {
        let (out, hint, goal) = (&mut context.out, hint.as_ref(), solver.target());
        let (distance, best) = (
            hint.map(|hint| hint.distance),
            hint.map_or(&[][..], |hint| &hint.best_moves),
        );
        match out.format {
            Format::Text => self.text(out, solver, board, hint)?,
            Format::Plain => {
                write!(out, "{}", distance.map_or(-1, i64::from))?;
                for BestMove {
                    step,
                    tile,
                    from,
                    to,
                    ..
                } in best
                {
                    let name = format_moves(board, &[*step], self.0);
                    let tile = board.label(*tile);
                    write!(
                        out,
                        "\t{name} {tile} {},{} {},{}",
                        from.0, from.1, to.0, to.1
                    )?;
                }
                writeln!(out)?;
            }
            Format::Json => out.answer(board, goal, &records::hint(board, hint, self.0))?,
            Format::Csv => {
                for best in best.iter().map(Some).chain(best.is_empty().then_some(None)) {
                    out.answer(board, goal, &self.row(board, distance, best))?;
                }
            }
        }
        Ok(())
    }

    fn unsolvable(&self, board: &Board, format: Format) -> Record {
        match format {
            Format::Csv => self.row(board, None, None),
            _ => records::hint(board, None, self.0),
        }
    }

    fn brief(&self) -> Option<Brief> {
        Some(brief)
    }

    fn style(&self) -> MoveStyle {
        self.0
    }
}

impl BestMoves {
    /// CSV has a row for each best move.
    fn row(&self, board: &Board, distance: Option<u32>, best: Option<&BestMove>) -> Record {
        records::distance(distance).and(records::best_move_row(board, best, self.0))
    }

    fn text(
        &self,
        out: &mut Output,
        solver: &Solver,
        board: &Board,
        hint: Option<&Hint>,
    ) -> Result {
        heading(out, board, solver.target())?;
        let Some(hint) = hint else {
            return explain(out, board, solver.target());
        };
        out.line("distance", distance_text(hint.distance, solver.metric()))?;
        for (number, best) in hint.best_moves.iter().enumerate() {
            let label = if number == 0 { "best" } else { "" };
            out.line(label, best_move_text(board, best, self.0))?;
        }
        Ok(())
    }
}
