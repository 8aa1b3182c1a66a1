use std::io::Write;

use serde_json::json;
use tilebase::{Board, Direction};
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{BestMove, Error, Hint, Solver};

use crate::answers::{Question, answer_all};
use crate::args::{MovesArgs, SolverArgs};
use crate::context::Context;
use crate::failure::Result;
use crate::input::{Boards, InputArgs};
use crate::output::{Format, Output, Value};
use crate::wording::{distance_text, explain, heading};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase hint 312475680
  tilebase hint 867254301 --goal last --format json")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    moves: MovesArgs,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        let hints = Hints(self.moves.style(self.solver.metric())?);
        answer_all(context, &self.input.open()?, &self.solver, &hints)
    }
}

/// CSV has a row for each best move.
const CSV_COLUMNS: [&str; 7] = [
    "distance",
    "direction",
    "tile",
    "from_row",
    "from_col",
    "to_row",
    "to_col",
];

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
        _: &Boards<'_>,
        board: &Board,
        hint: Option<Hint>,
    ) -> Result {
        let out = &mut context.out;
        let distance = hint.as_ref().map(|hint| hint.distance);
        let best = hint.map(|hint| hint.best_moves).unwrap_or_default();
        let moves: Vec<_> = best
            .into_iter()
            .map(|best| (format_moves(board, &[best.step], self.0), best))
            .collect();
        let start = [
            ("board", Value::Text(board)),
            ("goal", Value::Text(solver.goal())),
            ("distance", Value::distance(distance)),
        ];
        match out.format {
            Format::Text => text(out, solver, board, distance, &moves)?,
            Format::Plain => {
                write!(out, "{}", distance.map_or(-1, i64::from))?;
                for (name, BestMove { tile, from, to, .. }) in &moves {
                    write!(
                        out,
                        "\t{name} {tile} {},{} {},{}",
                        from.0, from.1, to.0, to.1
                    )?;
                }
                writeln!(out)?;
            }
            Format::Json => {
                let object = |(name, BestMove { tile, from, to, .. }): &(String, BestMove)| json!({"direction": name, "tile": tile, "from": from, "to": to});
                let list = moves.iter().map(object).collect();
                out.record(&[&start[..], &[("best_moves", Value::Json(&list))]].concat())?;
            }
            Format::Csv => {
                let rows = moves.iter().map(|(name, BestMove { tile, from, to, .. })| {
                    let [tile, a, b, c, d] =
                        [usize::from(*tile), from.0, from.1, to.0, to.1].map(Value::count);
                    [Value::Text(name), tile, a, b, c, d]
                });
                for row in rows.chain(moves.is_empty().then_some([Value::Null; 6])) {
                    let rest = CSV_COLUMNS[1..].iter().copied().zip(row);
                    out.record(&start.into_iter().chain(rest).collect::<Vec<_>>())?;
                }
            }
        }
        Ok(())
    }

    fn columns(&self, format: Format) -> Vec<&'static str> {
        if format == Format::Csv {
            CSV_COLUMNS.into()
        } else {
            vec!["distance", "best_moves"]
        }
    }
}

fn text(
    out: &mut Output,
    solver: &Solver,
    board: &Board,
    distance: Option<u32>,
    moves: &[(String, BestMove)],
) -> Result {
    heading(out, board, solver.goal())?;
    let Some(distance) = distance else {
        return explain(out, board, solver.goal());
    };
    out.line("distance", distance_text(distance, solver.metric()))?;
    for (
        number,
        (
            name,
            BestMove {
                step,
                tile,
                from,
                to,
                ..
            },
        ),
    ) in moves.iter().enumerate()
    {
        let way = match step.direction().opposite() {
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
            Direction::Up => "up",
        };
        let [from, to] = [from, to].map(|(row, col)| format!("row {} column {}", row + 1, col + 1));
        out.line(
            if number == 0 { "best" } else { "" },
            format_args!("{name}: slide tile {tile} {way}, from {from} to {to}"),
        )?;
    }
    Ok(())
}
