//! The boards on the way to the goal: listed, drawn in text, or drawn as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use tilebase::{Board, Metric, Replay, Solution};
use tilebase_notation::{MoveStyle, draw_steps, format_moves, svg_stages, svg_steps};
use tilebase_solver::Stage;
use tilebase_solver::records::{Record, Value};

use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::InputArgs;
use crate::output::Output;
use crate::output::picture::Picture;

#[derive(clap::Args)]
pub struct StepsArgs {
    /// Show the boards on the way to the goal
    #[arg(long)]
    steps: bool,
    /// Draw one board's solution as a picture, in a file whose name ends in .svg
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub struct Steps {
    pub are_shown: bool,
    picture: Option<Picture>,
    metric: Metric,
    style: MoveStyle,
}

impl StepsArgs {
    pub fn open(&self, input: &InputArgs, metric: Metric, style: MoveStyle) -> Result<Steps> {
        let picture = self
            .svg
            .as_ref()
            .map(|path| Picture::new("--svg", path, &["svg"], input.files()));
        Ok(Steps {
            are_shown: self.steps,
            picture: picture.transpose()?,
            metric,
            style,
        })
    }
}

impl Steps {
    /// Draws the boards in text, under `--steps`.
    pub fn draw(&self, out: &mut Output, board: &Board, solution: &Solution) -> io::Result<()> {
        if !self.are_shown {
            return Ok(());
        }
        let drawing = draw_steps(board, solution, self.style, out.has_colour(), out.width());
        write!(out, "\n{drawing}")
    }

    /// Prints the moves on a line, or under `--steps` a line for each board.
    pub fn plain(&self, out: &mut Output, board: &Board, solution: &Solution) -> io::Result<()> {
        match self.are_shown {
            true => self
                .replay(board, solution)
                .boards()
                .try_for_each(|board| writeln!(out, "{board}")),
            false => writeln!(out, "{}", format_moves(board, solution, self.style)),
        }
    }

    /// Adds the field `steps`, under `--steps`.
    pub fn add_to(&self, record: Record, board: &Board, solution: Option<&Solution>) -> Record {
        let boards = |solution| Value::list(self.replay(board, solution).boards());
        match self.are_shown {
            true => record.with("steps", solution.map(boards)),
            false => record,
        }
    }

    /// Writes the picture, under `--svg`.
    pub fn picture(
        &self,
        context: &mut Context,
        board: &Board,
        solution: Option<&Solution>,
        stages: &[Stage],
    ) -> Result {
        let Some(picture) = &self.picture else {
            return Ok(());
        };
        picture.claim()?;
        match solution {
            Some(solution) if stages.is_empty() => {
                picture.write(&svg_steps(board, solution, self.style))
            }
            Some(solution) => {
                let lengths = Vec::from_iter(stages.iter().map(|stage| stage.moves.len()));
                picture.write(&svg_stages(board, solution, &lengths, self.style))
            }
            None => {
                let name = picture.path.display();
                context.warn(
                    Status::Answered,
                    format_args!("{name}: not written, since there is no solution"),
                )
            }
        }
    }

    fn replay(&self, board: &Board, solution: &Solution) -> Replay {
        Replay::new(board, self.metric).moves(solution.iter().copied())
    }
}
