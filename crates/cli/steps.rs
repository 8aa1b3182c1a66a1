//! The boards on the way to the goal: listed, drawn in text, or drawn as a picture.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilebase::{Board, Metric, Replay, Solution};
use tilebase_notation::{MoveStyle, draw_steps, svg_steps};

use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::output::Output;

#[derive(clap::Args)]
pub struct StepsArgs {
    /// Show the boards on the way; text draws a long solution of a large board in stages
    #[arg(id = "steps", long)]
    pub is_shown: bool,
    /// Draw one board's solution as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[arg(skip)]
    is_drawn: AtomicBool,
}

impl StepsArgs {
    pub fn is_wanted(&self) -> bool {
        self.is_shown || self.svg.is_some()
    }

    /// Draws the boards in text, under `--steps`.
    pub fn draw(
        &self,
        out: &mut Output,
        board: &Board,
        solution: &Solution,
        style: MoveStyle,
    ) -> io::Result<()> {
        if !self.is_shown {
            return Ok(());
        }
        let drawing = draw_steps(board, solution, style, out.has_colour(), out.width());
        write!(out, "\n{drawing}")
    }

    /// Every board from `start` to the goal, under `--steps`.
    pub fn list(&self, start: &Board, solution: &Solution, metric: Metric) -> Option<Vec<String>> {
        let replay = || Replay::new(start, metric).moves(solution.iter().copied());
        (self.is_shown).then(|| replay().boards().map(|board| board.to_string()).collect())
    }

    /// Writes the picture, under `--svg`.
    pub fn picture(
        &self,
        context: &mut Context,
        board: &Board,
        solution: Option<&Solution>,
        style: MoveStyle,
    ) -> Result {
        let Some(path) = &self.svg else {
            return Ok(());
        };
        let name = path.display();
        if self.is_drawn.swap(true, Relaxed) {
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
        std::fs::write(path, svg_steps(board, solution, style))
            .map_err(|error| Failure::new(format_args!("{name}: cannot write: {error}")))
    }
}
