//! What every command works with.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;

use tilebase_solver::{Control, Tables};

use crate::args::GlobalArgs;
use crate::failure::{Failure, Result, Status, advice, tell};
use crate::output::Output;
use crate::progress;

pub struct Context {
    pub out: Output,
    pub tables: Tables,
    pub control: Control,
    status: Status,
}

impl Context {
    pub fn new(args: &GlobalArgs) -> Context {
        let mut control = Control::new().on_progress(|progress| {
            progress::show(progress);
            ControlFlow::Continue(())
        });
        if let Some(threads) = args.threads {
            control = control.threads(threads);
        }
        let tables = args
            .tables
            .as_ref()
            .map_or_else(Tables::new, Tables::in_folder);
        let tables = tables
            .control(control.clone())
            .on_notice(|notice| tell(notice.worded(advice)));
        Context {
            out: Output::new(args.format),
            tables: if args.no_generate {
                tables.no_generate()
            } else {
                tables
            },
            control,
            status: Status::Answered,
        }
    }

    /// Lets the run go on, but end with at least this status.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Raises the status and says why, after the answers so far.
    pub fn warn(&mut self, status: Status, message: impl Display) -> Result {
        self.raise(status);
        self.out.flush()?;
        tell(message);
        Ok(())
    }

    pub fn finish(mut self, outcome: Result) -> ExitCode {
        progress::clear();
        let flushed = self.out.flush();
        if let Err(Failure::Message(status, message)) = outcome.and_then(|()| Ok(flushed?)) {
            self.raise(status);
            tell(message);
        }
        ExitCode::from(self.status as u8)
    }
}
